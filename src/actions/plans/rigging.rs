//! Getting empty sacks out and hanging them up or holding them, to make room for a haul.

use super::is_movable;
use super::space::{Space, company, takes_loads};
use crate::actions::money::own_rows;
use crate::actions::{Draft, Portion, Position};
use crate::party::*;

const MOST_SACKS: usize = 40;

/// One sack put in place on a working copy of the party.
pub struct Rigged {
    /// The row that it came from.
    pub source: ItemId,
    pub to: Spot,
    /// Its id on the working copy.
    pub sack: ItemId,
}

fn capacity(item: &Item) -> Option<Weight> {
    let container = item.container.as_deref().filter(|container| container.only.is_none())?;
    container.holds.filter(|_| item.qty > 0 && !item.holds_anything())
}

/// Where a carrier could have a sack so that it adds room.
fn perch(work: &Draft, carrier: &Carrier, sack: &Item, in_hands: bool) -> Option<Spot> {
    let worn = |test: fn(&Container) -> bool| {
        carrier
            .worn
            .iter()
            .find(|item| item.qty == 1 && item.container.as_deref().is_some_and(test))
    };
    let has_pack = worn(|container| container.outside).is_some();
    if carrier.kind != Kind::Character {
        return sack.is_magic_bag().then_some(Spot::On(carrier.id, Place::Carried));
    }
    if sack.wear && !has_pack && !carrier.worn.iter().any(|item| item.name == sack.name) {
        return Some(Spot::On(carrier.id, Place::Worn));
    }
    let hook = worn(|container| container.hung)
        .map(|belt| Spot::In(belt.id))
        .or(worn(|container| container.outside).map(|pack| Spot::Outside(pack.id)));
    let held = in_hands && work.ledger().free_hands(carrier) >= u64::from(sack.hands.max(1));
    hook.filter(|_| sack.hands < 2).or(held.then_some(Spot::On(carrier.id, Place::Hands)))
}

/// Gives sacks to those who could bear more than they have room for: their own first, then
/// anyone's. A weightless bag from the hoard always comes along.
pub fn rig(
    work: &mut Draft,
    stash: CarrierId,
    speed: Speed,
    in_hands: bool,
) -> Result<Vec<Rigged>> {
    let start = work.ledger().clone();
    let party = start.party();
    let Ok(mut space) = Space::at(&start, speed) else { return Ok(Vec::new()) };
    let in_use =
        |item: &Item| space.bins.iter().any(|bin| bin.open && bin.spot == Spot::In(item.id));
    let own = company(&start)
        .into_iter()
        .flat_map(|carrier| carrier.items().map(move |item| (carrier.id, item)));
    let found = own_rows(party.carrier(stash)?).map(|item| (stash, item));
    let spare = own
        .chain(found)
        .filter(|(_, item)| capacity(item).is_some() && is_movable(party, item) && !in_use(item));
    let mut spare: Vec<_> = spare.collect();
    spare.sort_by_key(|(_, item)| std::cmp::Reverse((item.is_magic_bag(), capacity(item))));

    let mut rigged = Vec::new();
    for own_only in [true, false] {
        for carrier in company(&start).into_iter().filter(|carrier| takes_loads(party, carrier)) {
            for (owner, sack) in
                spare.iter().filter(|(owner, _)| (*owner == carrier.id) == own_only)
            {
                while rigged.len() < MOST_SACKS && work.item(sack.id).is_ok() {
                    let cost = if *owner == carrier.id {
                        Weight::ZERO
                    } else {
                        work.rules().weight_of(sack, 1).unwrap_or(Weight::LARGEST)
                    };
                    let wanted = sack.is_magic_bag() || space.unused_strength(carrier.id) > cost;
                    let Some(to) = perch(work, work.party().carrier(carrier.id)?, sack, in_hands)
                        .filter(|_| wanted)
                    else {
                        break;
                    };
                    let mut trial = Draft::new(work.ledger());
                    trial.take(sack.id, 1)?;
                    let placed = trial.insert(sack.pieces(1), to, Position::Last)?;
                    let fits = |space: &Space| space.limits.iter().all(|limit| limit.room >= 0);
                    let Some(roomier) = Space::at(trial.ledger(), speed).ok().filter(fits) else {
                        break;
                    };
                    work.absorb(trial);
                    rigged.push(Rigged { source: sack.id, to, sack: placed });
                    space = roomier;
                }
            }
        }
    }
    Ok(rigged)
}

impl Rigged {
    pub fn portion(&self) -> Portion {
        Portion { id: self.source, qty: 1 }
    }
}
