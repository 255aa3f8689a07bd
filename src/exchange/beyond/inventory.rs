//! A character's things, with what the player typed over.

use super::modifiers::{Dress, ItemModifiers, Modifiers};
use super::uses::uses;
use crate::events::CharacterNotice;
use crate::events::character::Figure;
use crate::exchange::character::sheet::{CharacterSheet, Keeper, Whereabouts};
use crate::exchange::character::thing::{Class, Room, Thing};
use crate::exchange::character::values::{
    Doubts, code, is_blank, key, list, name, number, pieces, whole,
};
use crate::exchange::limits::check_rows;
use crate::party::{ArmourClass, Factor, Number, Result, Weight};
use serde_json::Value;
use std::collections::{HashMap, HashSet};

const IN_AN_ITEM: i64 = 1_439_493_548;
const IN_THE_PARTY: i64 = 618_115_330;
/// The `typeId` of each field that a player can override.
const NAME: i64 = 8;
const COST: i64 = 19;
const WEIGHT: i64 = 22;
const CAPACITY: i64 = 50;

/// What a player typed over in one item, by the `typeId` of the field.
type Typed<'a> = HashMap<i64, &'a Value>;

struct Row<'a> {
    json: &'a Value,
    definition: &'a Value,
    typed: Typed<'a>,
}

/// Returns the modifiers of the things that are in use. `own` are the character's.
pub fn add_inventory(
    sheet: &mut CharacterSheet,
    character: &Value,
    granted: &ItemModifiers,
    own: Modifiers,
) -> Result<Modifiers> {
    let inventory = list(&character["inventory"]);
    check_rows(inventory.len())?;
    let mut overrides = overrides(character);
    let solid: HashSet<_> = inventory
        .iter()
        .filter(|row| row["definition"]["isContainer"] == false)
        .filter_map(|row| key(&row["id"]))
        .collect();
    let mut stranded = Vec::new();
    let mut in_use = Modifiers::default();
    for json in inventory {
        let typed = key(&json["id"]).and_then(|id| overrides.remove(&id));
        let row = Row {
            json,
            definition: &json["definition"],
            typed: typed.unwrap_or_default(),
        };
        let mut thing = row.thing();
        let mut whereabouts = row.whereabouts();
        // Such a row is in none of the sheet's lists, and so in no load.
        if whereabouts
            .parent
            .take_if(|id| solid.contains(id))
            .is_some()
        {
            whereabouts.keeper = Keeper::Stash;
            stranded.push(thing.name.clone());
        }
        // A potion in a pack is for drinking, not for wearing.
        if row.definition["isConsumable"] != true || whereabouts.equipped {
            let modifiers = granted.granted_by(row.definition);
            thing.gifts = modifiers.powers(own, sheet.rules());
            let is_on = whereabouts.equipped || row.definition["canEquip"] == false;
            whereabouts.equipped |= is_on && !thing.gifts.is_empty();
            if is_on && (thing.is_attuned || thing.needs_attunement != Some(true)) {
                in_use = in_use.and(modifiers);
            }
        }
        sheet.add(thing, whereabouts, &json["currency"])?;
    }
    if !stranded.is_empty() {
        sheet.report(CharacterNotice::Stranded(stranded));
    }
    for json in custom_items(character) {
        let row = Row {
            json,
            definition: json,
            typed: Typed::new(),
        };
        // Its id is not one of the inventory's.
        let whereabouts = Whereabouts {
            id: None,
            ..row.whereabouts()
        };
        sheet.add(row.thing(), whereabouts, &Value::Null)?;
    }
    Ok(in_use)
}

pub fn dress(character: &Value) -> Dress {
    let worn = || {
        let rows = list(&character["inventory"]).iter();
        rows.filter(|row| row["equipped"] == true)
            .filter_map(|row| class(&row["definition"]))
    };
    Dress {
        is_armoured: worn().any(|class| matches!(class, Class::Armour(_) | Class::Shield)),
        is_heavily_armoured: worn().any(|class| class == Class::Armour(ArmourClass::Heavy)),
    }
}

/// By the id of the item.
fn overrides(character: &Value) -> HashMap<String, Typed<'_>> {
    let mut overrides = HashMap::<_, Typed>::new();
    for typed in list(&character["characterValues"]) {
        if let Some(item) = key(&typed["valueId"])
            && let Some(field) = code(&typed["typeId"])
            && !is_blank(&typed["value"])
        {
            let of_item = overrides.entry(item).or_default();
            of_item.insert(field, &typed["value"]);
        }
    }
    overrides
}

/// Those that do not also stand in the inventory.
fn custom_items(character: &Value) -> impl Iterator<Item = &Value> {
    let listed: HashSet<_> = list(&character["inventory"])
        .iter()
        .filter(|row| row["definition"]["isCustomItem"] == true)
        .filter_map(|row| key(&row["definition"]["id"]))
        .collect();
    list(&character["customItems"])
        .iter()
        .filter(move |row| key(&row["id"]).is_none_or(|id| !listed.contains(&id)))
}

fn class(definition: &Value) -> Option<Class> {
    match (
        code(&definition["armorTypeId"]),
        definition["filterType"].as_str(),
    ) {
        (Some(1), _) => Some(Class::Armour(ArmourClass::Light)),
        (Some(2), _) => Some(Class::Armour(ArmourClass::Medium)),
        (Some(3), _) => Some(Class::Armour(ArmourClass::Heavy)),
        (Some(4), _) => Some(Class::Shield),
        (_, None | Some("Armor")) => None,
        (_, Some("Weapon")) => Some(Class::Weapon),
        (_, Some(_)) => Some(Class::Other),
    }
}

impl Row<'_> {
    fn field(&self, type_id: i64, name: &str) -> &Value {
        let typed = self.typed.get(&type_id).copied();
        typed.unwrap_or(&self.definition[name])
    }

    fn thing(&self) -> Thing {
        let definition = self.definition;
        let mut doubts = Doubts::default();
        let bundle = &definition["bundleSize"];
        let lot = doubts.read(Figure::Bundle, bundle, pieces);
        let is_lot_known = lot.is_some() || is_blank(bundle);
        let weight = doubts.read(Figure::Weight, self.field(WEIGHT, "weight"), number);
        let value = doubts.read(Figure::Value, self.field(COST, "cost"), number);
        let qty = doubts.read(Figure::Quantity, &self.json["quantity"], pieces);
        let strength = definition.get("strengthRequirement");
        Thing {
            name: name(self.field(NAME, "name")),
            base_name: name(&definition["name"]),
            looks: None,
            qty: qty.unwrap_or(1),
            // A size of 0 means that the thing does not come in bundles.
            lot: lot.unwrap_or(1).max(1),
            weight: weight.filter(|_| is_lot_known).map(Weight::pounds),
            value: value.filter(|_| is_lot_known).map(Number::cast),
            class: class(definition),
            strength: strength.map(|least| whole(least).unwrap_or(0)),
            room: self.is_container().then(|| self.room(&mut doubts)),
            is_magic: definition["magic"].as_bool(),
            needs_attunement: definition["canAttune"].as_bool(),
            is_attuned: self.json["isAttuned"] == true,
            gifts: Vec::new(),
            uses: uses(self.json, &mut doubts),
            doubts,
        }
    }

    fn is_container(&self) -> bool {
        self.definition["isContainer"] == true
    }

    fn room(&self, doubts: &mut Doubts) -> Room {
        let share = |json: &Value| -> Option<Factor> {
            let share = number(json).filter(|&share| share <= Number::whole(1))?;
            share.decimal().parse().ok()
        };
        let holds = self.field(CAPACITY, "capacityWeight");
        let passes = &self.definition["weightMultiplier"];
        Room {
            holds: doubts
                .read(Figure::Capacity, holds, number)
                .map(Weight::pounds),
            count: None,
            passes: doubts.read(Figure::Capacity, passes, share),
        }
    }

    fn whereabouts(&self) -> Whereabouts {
        let place = code(&self.json["containerEntityTypeId"]);
        // Older files have containers that could not be equipped, and count them as carried.
        let is_left_behind = self.is_container()
            && self.json["equipped"] == false
            && self.definition["canEquip"] != false;
        Whereabouts {
            keeper: match place {
                Some(IN_THE_PARTY) => Keeper::Party,
                _ if is_left_behind => Keeper::Stash,
                _ => Keeper::Character,
            },
            equipped: self.json["equipped"] == true,
            id: key(&self.json["id"]),
            parent: key(&self.json["containerEntityId"]).filter(|_| place == Some(IN_AN_ITEM)),
        }
    }
}
