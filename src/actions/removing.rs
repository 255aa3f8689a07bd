//! Things leaving the party.

use super::draft::Draft;
use super::target::{Portion, Position};
use crate::events::{Contents, Event, Location, Taken, Thing};
use crate::party::{ItemId, Place, Qty, Result, Spot};

#[derive(Clone, Debug)]
pub struct RemoveItems {
    pub portions: Vec<Portion>,
    pub contents: Contents,
}

impl RemoveItems {
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let before = draft.party().clone();
        let mut removed = Vec::new();
        for portion in self.portions {
            before.item(portion.id)?;
            // It may have gone already, with its container.
            if draft.party().has(portion.id) {
                removed.push(take_out(draft, portion, self.contents)?);
            }
        }
        Ok(Event::Removed(removed))
    }
}

/// Takes so many uses from a supply, or so many pieces from one that has no uses.
pub(super) fn consume(draft: &mut Draft, id: ItemId, count: Qty) -> Result<Taken> {
    let item = draft.item(id)?;
    let Some(each) = item.uses().filter(|each| each.left() > 0) else {
        return take_out(draft, Portion { id, qty: count }, Contents::MoveUp);
    };
    let taken = Taken {
        thing: Thing::of(&item, count),
        from: Location::of_item(draft.party(), id)?,
        contents: None,
    };
    if let whole @ 1.. = count / each.left() {
        draft.take(id, whole)?;
    }
    if let part @ 1.. = count % each.left() {
        let begun = draft.split_one_off(id)?;
        draft.edit_item(begun, |one| {
            one.state.charges = each.changed_by(-i64::from(part))
        })?;
    }
    Ok(taken)
}

pub(super) fn take_out(draft: &mut Draft, portion: Portion, contents: Contents) -> Result<Taken> {
    let item = draft.item(portion.id)?;
    let spot = draft.party().spot_of(portion.id)?;
    let taken = Taken {
        thing: Thing::of(&item, portion.qty),
        from: Location::of(draft.party(), spot)?,
        contents: (portion.qty == item.qty && item.holds_anything()).then_some(contents),
    };
    if taken.contents == Some(Contents::MoveUp) {
        let up = match spot {
            Spot::On(carrier, _) => Spot::On(carrier, Place::Carried),
            _ => spot,
        };
        draft.move_rows(item.children(), up, Position::After(item.id))?;
        if item.is_hidden() {
            draft.hide_all(item.children())?;
        }
    }
    draft.take(portion.id, portion.qty)?;
    Ok(taken)
}
