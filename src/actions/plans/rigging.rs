//! Getting empty sacks out and hanging them up or holding them, to make room for a haul.

use super::is_movable;
use super::space::{Floor, Space, company, takes_loads};
use crate::actions::money::own_rows;
use crate::actions::{Draft, Position};
use crate::party::{
    Carrier, CarrierId, CarrierKind, Container, Item, ItemId, Party, Place, Qty, Result, Spot,
    Weight,
};
use std::cmp::Reverse;

const MOST_SACKS: usize = 40;

/// One sack put in place on a working copy of the party.
pub struct Rigged {
    /// The row that it came from.
    pub source: ItemId,
    pub to: Spot,
    /// Its id on the working copy.
    pub sack: ItemId,
}

#[derive(Default)]
pub struct Rigging {
    pub sacks: Vec<Rigged>,
    /// There were spare sacks, which might have been shared out another way.
    pub had_choices: bool,
}

fn capacity(item: &Item) -> Option<Weight> {
    let container = item
        .kind
        .container
        .as_deref()
        .filter(|container| container.only.is_none())?;
    container
        .holds
        .filter(|_| item.qty > 0 && !item.holds_anything())
}

/// Where a carrier could have a sack so that it adds room.
fn perch(
    work: &Draft,
    real: &Party,
    carrier: &Carrier,
    sack: &Item,
    in_hands: bool,
) -> Option<Spot> {
    let worn = |test: fn(&Container) -> bool| {
        carrier
            .worn
            .iter()
            .find(|item| item.qty == 1 && item.kind.container.as_deref().is_some_and(test))
    };
    let has_pack = worn(|container| container.outside).is_some();
    if carrier.kind != CarrierKind::Character {
        return sack
            .is_magic_bag()
            .then_some(Spot::On(carrier.id, Place::Carried));
    }
    if sack.kind.wear && !has_pack && !carrier.worn.iter().any(|item| item.name == sack.name) {
        return Some(Spot::On(carrier.id, Place::Worn));
    }
    let hook = worn(|container| container.hung)
        .map(|belt| Spot::In(belt.id))
        .or(worn(|container| container.outside).map(|pack| Spot::Outside(pack.id)));
    let held = in_hands && work.ledger().free_hands(carrier) >= u64::from(sack.kind.hands.max(1));
    // A pack that is itself only rigged may never be put on.
    let hook = hook.filter(|hook| real.root(*hook).is_ok());
    hook.filter(|_| sack.kind.hands < 2)
        .or(held.then_some(Spot::On(carrier.id, Place::Hands)))
}

/// Gives each spare sack, largest first, to whoever could bear most beyond the room that they
/// have. A weightless bag from the hoard always comes along. `real` is the party before `work`
/// set any gear aside.
pub fn rig(
    work: &mut Draft,
    real: &Party,
    stash: CarrierId,
    floor: &Floor,
    in_hands: bool,
) -> Result<Rigging> {
    let start = work.ledger().clone();
    let Ok(mut space) = Space::at(&start, floor) else {
        return Ok(Rigging::default());
    };
    let in_use = |item: &Item| {
        space
            .bins
            .iter()
            .any(|bin| bin.open && bin.spot == Spot::In(item.id))
    };
    let company: Vec<_> = company(&start)
        .into_iter()
        .filter_map(|carrier| real.carrier(carrier.id).ok())
        .collect();
    let own = company
        .iter()
        .flat_map(|carrier| carrier.items().map(|item| (carrier.id, item)));
    let found = own_rows(real.carrier(stash)?).map(|item| (stash, item));
    let mut spare: Vec<_> = own
        .chain(found)
        .filter(|(_, item)| capacity(item).is_some() && is_movable(real, item) && !in_use(item))
        .collect();
    spare.sort_by_key(|(_, item)| Reverse((item.is_magic_bag(), capacity(item))));

    let mut rigging = Rigging {
        sacks: Vec::new(),
        had_choices: !spare.is_empty(),
    };
    for (owner, sack) in spare.into_iter().take(MOST_SACKS) {
        let weight = work.rules().weight_of(sack, 1).unwrap_or(Weight::LARGEST);
        for _ in 0..sack.qty.min((MOST_SACKS - rigging.sacks.len()) as Qty) {
            let gain = |id| {
                let cost = if id == owner { Weight::ZERO } else { weight };
                (space.unused_strength(id) - cost).min(capacity(sack).unwrap_or_default())
            };
            let takers = company
                .iter()
                .filter(|carrier| takes_loads(real, carrier))
                .map(|carrier| carrier.id);
            let mut takers: Vec<_> = takers
                .filter(|&id| sack.is_magic_bag() || gain(id) > Weight::ZERO)
                .collect();
            takers.sort_by_key(|&id| (Reverse(gain(id)), id != owner));
            let give = |id| {
                let to = perch(work, real, work.party().carrier(id).ok()?, sack, in_hands)?;
                let mut trial = Draft::new(work.ledger());
                trial.take(sack.id, 1).ok()?;
                let placed = trial.insert(sack.pieces(1), to, Position::Last).ok()?;
                let roomier = Space::at(trial.ledger(), floor).ok()?;
                let rigged = Rigged {
                    source: sack.id,
                    to,
                    sack: placed,
                };
                roomier
                    .limits
                    .iter()
                    .all(|limit| limit.room >= 0)
                    .then_some((trial, rigged, roomier))
            };
            let Some((trial, rigged, roomier)) = takers.into_iter().find_map(give) else {
                break;
            };
            work.absorb(trial);
            rigging.sacks.push(rigged);
            space = roomier;
        }
    }
    Ok(rigging)
}
