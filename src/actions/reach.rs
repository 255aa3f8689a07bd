//! The steps that get a thing in hand.

use super::draft::Draft;
use super::readiness::{Readiness, is_slung, readiness_at, wrappings};
use super::target::{Portion, Position};
use crate::events::{Event, ReachStep, Thing};
use crate::party::{
    Carrier, CarrierId, CarrierKind, Hint, Item, ItemId, Party, Place, Result, Role, Spot,
};
use crate::{refusal, refuse};
use std::sync::Arc;

/// Gets one of an item into its holder's hand, or someone else's.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    pub id: ItemId,
    pub by: Option<CarrierId>,
}

impl Reach {
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let thing = Thing::of(&*draft.item(self.id)?, 1);
        Ok(Event::Reached {
            thing,
            steps: self.take_steps(draft)?,
        })
    }

    pub fn take_steps(self, draft: &mut Draft) -> Result<Vec<ReachStep>> {
        let before = draft.ledger().clone();
        let party = before.party();
        let item = party.item(self.id)?;
        let spot = party.spot_of(self.id)?;
        let who = self.reacher(party)?;
        if item.qty == 0 {
            refuse!(Impossible, "There is no {} left.", item.name.to_lowercase());
        }
        let hands = Spot::On(who.id, Place::Hands);
        if spot == hands {
            return Ok(Vec::new());
        }

        let is_own = party.holder(self.id)?.id == who.id;
        let pack = wrappings(party, spot)
            .into_iter()
            .next()
            .filter(|bag| is_own && is_slung(party, bag));
        let needed = if pack.is_some() {
            2
        } else {
            before.hands_for(item, 1)
        };
        let mut steps = free_hands(draft, who, needed, spot)?;
        if let Some(pack) = pack {
            draft.relocate(Portion::all(pack), Spot::GROUND, Position::Last)?;
            steps.push(ReachStep::Unsling(pack.name.clone()));
        }
        steps.extend(take_from(party, spot, item)?);
        draft.relocate(
            Portion {
                id: self.id,
                qty: 1,
            },
            hands,
            Position::Last,
        )?;
        Ok(steps)
    }

    /// Whoever was named, or dropped it, or has it.
    fn reacher(self, party: &Party) -> Result<&Carrier> {
        let around = party
            .outward(party.spot_of(self.id)?)
            .filter_map(Spot::container);
        let dropper = around
            .chain([self.id])
            .find_map(|id| Some(party.item(id).ok()?.state.dropped.first()?.by));
        let who = party.carrier(self.by.or(dropper).unwrap_or(party.holder(self.id)?.id))?;
        if who.kind != CarrierKind::Character {
            return Err(
                refusal!(Impossible, "{} has no hands.", who.name).with_hint(Hint::NameWhoReaches)
            );
        }
        Ok(who)
    }
}

/// Drops things until enough hands are free to reach into a spot.
fn free_hands(draft: &mut Draft, who: &Carrier, needed: u64, spot: Spot) -> Result<Vec<ReachStep>> {
    // A shield is strapped on, and a light is missed, so other things go first.
    let mut in_hand: Vec<_> = who.hands.iter().collect();
    in_hand.sort_by_key(|held| {
        let role = held.kind.role;
        (
            draft.party().is_within(spot, held.id),
            role == Role::Shield,
            role == Role::Light,
        )
    });
    let mut steps = Vec::new();
    for held in in_hand {
        if draft.ledger().free_hands(draft.party().carrier(who.id)?) >= needed {
            break;
        }
        draft.relocate(Portion::all(held), Spot::GROUND, Position::Last)?;
        let name = held.name.clone();
        steps.push(match held.kind.role {
            Role::Light => ReachStep::DropLight(name),
            Role::Shield => ReachStep::DropShield(name),
            _ if !held.contents.is_empty() => ReachStep::DropFilled(name),
            _ => ReachStep::Drop(name),
        });
    }
    Ok(steps)
}

/// Opens each container around an item, and takes it.
fn take_from(party: &Party, spot: Spot, item: &Item) -> Result<Vec<ReachStep>> {
    let bags = wrappings(party, spot);
    let is_buried = readiness_at(party, spot) == Readiness::Buried;
    let mut steps = Vec::new();
    for (bag, wanted) in bags.iter().zip(bags.iter().skip(1).chain([&item])) {
        let wanted = wanted.name.clone();
        let pieces = |row: &Arc<Item>| {
            if row.kind.coin.is_some() {
                1
            } else {
                row.qty as usize
            }
        };
        steps.push(if is_buried && bag.contents.len() > 1 {
            ReachStep::Dig {
                wanted,
                among: bag.contents.iter().map(pieces).sum(),
                bag: bag.name.clone(),
            }
        } else {
            ReachStep::TakeFrom {
                wanted,
                bag: bag.name.clone(),
            }
        });
    }
    let name = item.name.clone();
    steps.push(match spot {
        Spot::Outside(_) => ReachStep::Unlash(name),
        _ if !bags.is_empty() => return Ok(steps),
        _ if party.holder(item.id)?.is_stash() => ReachStep::PickUp(name),
        _ if item.kind.role == Role::Weapon => ReachStep::Draw(name),
        _ => ReachStep::Take(name),
    });
    Ok(steps)
}
