//! Bringing what is marked as handy within reach.

use super::asker::Asker;
use super::floors::Floors;
use super::keeping::holdings;
use super::paces::going;
use super::plan::Plan;
use crate::actions::readiness::{is_slung, readiness, readiness_at};
use crate::actions::room::unsuitable;
use crate::actions::target::Portion;
use crate::party::{Carrier, CarrierKind, Item, Place, Result, Role, Spot};
use crate::rules::Ledger;

/// For each carrier. Nobody has more than this at their fingertips.
const MOST_MOVED: usize = 24;

/// Adds a move for each such thing that is buried on a character, where that slows nobody.
pub fn bring_within_reach(plan: &mut Plan, company: &[&Carrier], asker: &Asker) -> Result<()> {
    let start = plan.after().clone();
    let floors = Floors::of(company, |carrier| going(&start, carrier.id));
    for carrier in company
        .iter()
        .filter(|carrier| carrier.kind == CarrierKind::Character)
    {
        let carrier = start.party().carrier(carrier.id)?;
        if !carrier.items().any(|item| item.state.handy) {
            continue;
        }
        let mut rows = holdings(carrier, asker)?;
        rows.retain(|held| held.item.state.handy && !held.is_pinned && held.item.qty > 0);
        // A container first, since it may bring its contents with it.
        for held in rows.iter().rev().take(MOST_MOVED) {
            let party = plan.after().party();
            if readiness(party, held.item.id).is_within_reach() || !party.has(held.item.id) {
                continue;
            }
            for spot in ready_spots(plan.after(), party.carrier(carrier.id)?, held.item) {
                if plan.put_if_sound(Portion::all(held.item), spot, &floors) {
                    break;
                }
            }
        }
    }
    Ok(())
}

/// The best first: a pouch, then the belt or the outside of the pack, whichever suits the thing.
fn ready_spots(ledger: &Ledger, carrier: &Carrier, item: &Item) -> Vec<Spot> {
    let party = ledger.party();
    let worn = || carrier.worn.containers().filter(|bag| bag.qty == 1);
    let belts = || worn().filter(|belt| belt.hangs_things());
    let pouches = worn().chain(belts().flat_map(|belt| belt.contents.containers()));
    let pouches =
        pouches.filter(|pouch| !pouch.hangs_things() && pouch.qty == 1 && pouch.id != item.id);
    let pouches: Vec<_> = pouches
        .take(MOST_MOVED)
        .map(|pouch| Spot::In(pouch.id))
        .collect();
    let belt: Vec<_> = belts().take(1).map(|belt| Spot::In(belt.id)).collect();
    let pack: Vec<_> = worn()
        .filter(|pack| is_slung(party, pack))
        .take(1)
        .map(|pack| Spot::Outside(pack.id))
        .collect();
    let body = vec![Spot::On(carrier.id, Place::Worn)];
    let order = match item.kind.role {
        Role::Weapon => [belt, body, pack, pouches],
        _ if ledger.rules().needs_stowing() => [pouches, pack, belt, Vec::new()],
        _ => [pouches, belt, body, pack],
    };
    let suits = |&spot: &Spot| {
        readiness_at(party, spot).is_within_reach() && unsuitable(ledger, item, spot).is_none()
    };
    order.into_iter().flatten().filter(suits).collect()
}
