//! Changing an item's own fields.

use super::draft::Draft;
use super::item_patch::ItemPatch;
use super::secrets_patch::keep_note_from_players;
use crate::events::{Event, ItemChange, Location, Notice, Thing};
use crate::party::{Item, ItemId, ItemKind, ItemState, Result};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct EditItem {
    pub id: ItemId,
    pub patch: ItemPatch,
}

impl EditItem {
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let old = draft.item(self.id)?;
        let mut new = Item::clone(&old);
        self.patch.apply(&mut new, &draft.rules())?;
        let is_disguised_unseen =
            old.looks().is_none() && new.looks().is_some() && draft.party().is_hidden(old.id);
        if is_disguised_unseen && self.patch.note.is_none() {
            keep_note_from_players(&mut new);
        }
        draft
            .notices
            .extend(self.patch.rounded.into_iter().map(Notice::Rounded));

        if new.qty != old.qty {
            draft.count(old.id, i64::from(new.qty) - i64::from(old.qty))?;
        }
        draft.edit_item(old.id, |item| *item = new.bare())?;
        if let Some(looks) = new.looks().filter(|&looks| old.looks() != Some(looks)) {
            // A loadout keeps the name for when the row is gone.
            draft.edit_settings(|settings| {
                for loadout in &mut settings.loadouts {
                    if let Some(index) = loadout.rows.iter().position(|row| row.id == old.id) {
                        Arc::make_mut(loadout).rows[index].name = looks.clone();
                    }
                }
            })?;
        }
        Ok(Event::EditedItem {
            thing: Thing::all_of(&old),
            at: Location::of_item(draft.party(), old.id)?,
            changes: changes(&old, &new),
        })
    }
}

fn changes(old: &Item, new: &Item) -> Vec<ItemChange> {
    let ItemKind {
        lot,
        weight,
        value,
        bulk,
        size,
        hands,
        role,
        wear,
        coin: _,
        armour,
        container,
        magic,
        tags,
    } = new.kind.clone();
    let ItemState {
        note,
        as_found: _,
        pinned,
        handy,
        dropped: _,
        charges,
        attuned: _,
        lit: _,
        burns,
    } = new.state.clone();
    let was = &old.kind;
    let notes = |item: &Item| {
        item.secrets
            .iter()
            .flat_map(|secrets| secrets.notes())
            .cloned()
            .collect::<Vec<_>>()
    };
    let changes = [
        (new.name != old.name, ItemChange::Name(new.name.clone())),
        (
            new.qty != old.qty,
            ItemChange::Qty {
                from: old.qty,
                to: new.qty,
            },
        ),
        (weight != was.weight, ItemChange::Weight(weight)),
        (value != was.value, ItemChange::Value(value)),
        (lot != was.lot, ItemChange::Lot(lot)),
        (bulk != was.bulk, ItemChange::Bulk(bulk)),
        (size != was.size, ItemChange::Size(size)),
        (hands != was.hands, ItemChange::Hands(hands)),
        (role != was.role || wear != was.wear, ItemChange::Role),
        (armour != was.armour, ItemChange::Armour),
        (container != was.container, ItemChange::Container),
        (magic != was.magic, ItemChange::Magic),
        (charges != old.state.charges, ItemChange::Charges(charges)),
        (burns != old.state.burns, ItemChange::Burns(burns)),
        (note != old.state.note, ItemChange::Note),
        (tags != was.tags, ItemChange::Tags),
        (pinned != old.state.pinned, ItemChange::Pinned(pinned)),
        (handy != old.state.handy, ItemChange::Handy(handy)),
        (
            new.is_hidden() != old.is_hidden(),
            ItemChange::Hidden(new.is_hidden()),
        ),
        (
            new.looks() != old.looks(),
            ItemChange::Looks(new.looks().cloned()),
        ),
        (notes(new) != notes(old), ItemChange::GmNote),
    ];
    changes
        .into_iter()
        .filter_map(|(differs, change)| differs.then_some(change))
        .collect()
}
