//! The forms and fields that are a GM's.

use super::fields::Field;
use super::form::{Form, FormBuilder, shown};
use crate::actions::carrier_patch::{CarrierField, CarrierPatch};
use crate::actions::carriers::EditCarrier;
use crate::actions::editing::EditItem;
use crate::actions::identifying::Identify;
use crate::actions::item_patch::{ItemField, ItemPatch};
use crate::actions::stand_ins::stand_in;
use crate::party::{Carrier, Item};
use crate::rules::Rules;

const NOTE: &str = "GM's note";
const FOR_GMS: &str = "players never see it";

impl FormBuilder<ItemPatch> {
    pub(super) fn add_secrets(&mut self, item: &Item) {
        if item.kind.coin.is_none() {
            self.add_looks(&shown(item.looks()));
        }
        self.add_gm_note(item);
    }

    fn add_looks(&mut self, looks: &str) {
        let field = Field::of_text("Players see", looks, "another name, until it is identified");
        self.text(field, |patch, text, ledger| {
            patch.set(ItemField::Looks, text, ledger.rules())
        });
    }

    fn add_gm_note(&mut self, item: &Item) {
        let notes: Vec<_> = item
            .secrets
            .iter()
            .flat_map(|secrets| secrets.notes())
            .map(|note| &**note)
            .collect();
        self.text(
            Field::of_text(NOTE, &notes.join("; "), FOR_GMS),
            |patch, text, ledger| patch.set(ItemField::GmNote, text, ledger.rules()),
        );
    }
}

impl FormBuilder<CarrierPatch> {
    pub(super) fn add_player_and_note(&mut self, carrier: &Carrier) {
        let fields = [
            (
                CarrierField::Player,
                Field::of_text(
                    "Player",
                    &shown(carrier.player.as_ref()),
                    "a login; with none, anyone",
                ),
            ),
            (
                CarrierField::GmNote,
                Field::of_text(NOTE, &carrier.gm_note, FOR_GMS),
            ),
        ];
        for (part, field) in fields {
            self.text(field, move |patch, text, ledger| {
                patch.set(part, text, ledger.rules())
            });
        }
    }
}

/// Identifies a thing, or else offers to make it unidentified.
pub fn of_item(rules: &Rules, item: &Item) -> Form {
    let id = item.id;
    if let Some(looks) = item.looks() {
        let mut form = FormBuilder::new(format!("Identify {looks}"), Identify { id, name: None });
        form.text(
            Field::of_text(
                "It is",
                &item.name,
                "a name from the catalogue brings its figures",
            ),
            |identify, name, _| {
                identify.name = Some(name.parse()?);
                Ok(())
            },
        );
        return form.submitting(|identify| identify);
    }
    let looks = item.kind.coin.is_none().then(|| stand_in(item, rules));
    let mut start = ItemPatch::default();
    start.secrets.looks = Some(looks.clone());
    let mut form = FormBuilder::new(format!("Secrets of {}", item.name), start);
    if let Some(looks) = looks {
        form.add_looks(&looks);
    }
    form.add_gm_note(item);
    form.submitting(move |patch| EditItem { id, patch })
}

pub fn of_carrier(carrier: &Carrier) -> Form {
    let id = carrier.id;
    let mut form = FormBuilder::new(
        format!("{}: player and GM's note", carrier.name),
        CarrierPatch::default(),
    );
    form.add_player_and_note(carrier);
    form.submitting(move |patch| EditCarrier { id, patch })
}
