//! Dropping the pack, and picking things up again where they were.

use super::draft::Draft;
use super::target::{Portion, Position};
use crate::events::{Event, Thing, Who};
use crate::party::{Carrier, CarrierId, Item, ItemId, Origin, Party, Result, Speed, Spot};
use crate::refuse;
use crate::rules::{Ledger, Rules};

/// What a carrier would shrug off in a fight: the roomiest thing worn that is not a purse or belt.
pub fn pack_of<'a>(rules: &Rules, carrier: &'a Carrier) -> Option<&'a Item> {
    let packs = carrier
        .worn
        .iter()
        .filter_map(|item| Some((item, item.kind.container.as_deref()?)));
    let packs = packs.filter(|(_, container)| !container.hung && container.count.is_none());
    packs
        .rev()
        .max_by_key(|(_, container)| (container.outside, rules.capacity(container)))
        .map(|(item, _)| item.as_ref())
}

#[derive(Clone, Copy, Debug)]
pub struct DropPack(pub CarrierId);

impl DropPack {
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let carrier = draft.party().carrier(self.0)?;
        let Some(pack) = pack_of(draft.ledger().rules(), carrier) else {
            refuse!(Impossible, "{} wears no pack.", carrier.name)
        };
        let event = Event::DroppedPack {
            carrier: Who::of(carrier),
            pack: Thing::all_of(pack),
        };
        draft.relocate(Portion::all(pack), Spot::GROUND, Position::Last)?;
        Ok(event)
    }
}

pub fn speed_without_pack(ledger: &Ledger, carrier: &Carrier) -> Option<Speed> {
    let mut draft = Draft::new(ledger);
    DropPack(carrier.id).apply(&mut draft).ok()?;
    draft
        .ledger()
        .standing(draft.party().carrier(carrier.id).ok()?)
        .speed()
}

/// Puts back all that a carrier dropped, last first. What no longer fits in its place is stowed.
#[derive(Clone, Copy, Debug)]
pub struct PickUp(pub CarrierId);

impl PickUp {
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let carrier = Who::of(draft.party().carrier(self.0)?);
        let mut things = Vec::new();
        for (row, origin) in self.dropped(draft.party()) {
            let Ok(item) = draft.item(row) else { continue };
            let portion = Portion {
                id: row,
                qty: origin.qty.min(item.qty),
            };
            self.put_back(draft, portion, origin)?;
            things.push(Thing::of(&item, portion.qty));
        }
        if things.is_empty() {
            refuse!(
                Impossible,
                "Nothing of {}'s lies on the Ground.",
                carrier.name
            );
        }
        Ok(Event::PickedUp { carrier, things })
    }

    pub fn finds_anything(self, party: &Party) -> bool {
        !self.dropped(party).is_empty()
    }

    fn dropped(self, party: &Party) -> Vec<(ItemId, Origin)> {
        let mut dropped = Vec::new();
        for item in party
            .list(Spot::GROUND)
            .iter()
            .rev()
            .filter(|item| !item.is_hidden())
        {
            let own = item
                .state
                .dropped
                .iter()
                .rev()
                .filter(|origin| origin.by == self.0);
            dropped.extend(own.map(|&origin| (item.id, origin)));
        }
        // Containers come back before what was in them.
        dropped.sort_by_key(|(_, origin)| {
            party
                .root(origin.from)
                .is_ok_and(|(holder, _)| holder.id != self.0)
        });
        dropped
    }

    fn put_back(self, draft: &mut Draft, portion: Portion, origin: Origin) -> Result<()> {
        let is_still_theirs = draft
            .party()
            .root(origin.from)
            .is_ok_and(|(holder, _)| holder.id == self.0);
        let mut fits = 0;
        if is_still_theirs {
            fits = draft
                .fitting(portion, origin.from)
                .map_or(0, |fit| fit.count);
        }
        if fits > 0 {
            draft.relocate(
                Portion {
                    qty: fits,
                    ..portion
                },
                origin.from,
                Position::Index(origin.index),
            )?;
        }
        if fits < portion.qty {
            draft.stow(
                Portion {
                    qty: portion.qty - fits,
                    ..portion
                },
                self.0,
            )?;
        }
        Ok(())
    }
}
