//! A Shadowdarklings character. The file gives each row's slots and cost, and the character's totals.

use super::character::sheet::{CharacterSheet, Keeper, Whereabouts};
use super::character::shown::{Shown, score};
use super::character::values::{code, list, name, number, pieces, words};
use super::import::Import;
use crate::actions::phrase::{Figure, Stated};
use crate::events::character::Tool;
use crate::party::{Carrier, CarrierKind, Item, Note, Number, Place, Result, Role, Unit};
use crate::rules::Rules;
use serde_json::{Value, json};

pub fn read(character: &Value, rules: &Rules) -> Result<Import> {
    let mut sheet = CharacterSheet::new(rules)?;
    let mut items = Vec::new();
    // The coins have fields of their own.
    for row in list(&character["gear"])
        .iter()
        .filter(|row| row["name"] != "Coins")
    {
        items.push(item(row, &sheet)?);
    }
    for row in list(&character["treasures"]) {
        let mut treasure = item(row, &sheet)?;
        treasure.kind.role = Role::Treasure;
        items.push(treasure);
    }
    for row in list(&character["magicItems"]) {
        let mut magic = item(row, &sheet)?;
        magic.kind.magic.get_or_insert_default();
        items.push(magic);
    }
    add_all(items, &mut sheet)?;
    let shown = Shown {
        slots_used: number(&character["gearSlotsUsed"]),
        ..Shown::by(Tool::Shadowdarklings)
    };
    let purse =
        json!({"gp": character["gold"], "sp": character["silver"], "cp": character["copper"]});
    sheet.finish(carrier(character, rules), shown, &purse)
}

/// Its slots follow its Strength, unless a class or talent has given it more.
fn carrier(character: &Value, rules: &Rules) -> Carrier {
    let mut carrier = Carrier::new(name(&character["name"]), CarrierKind::Character);
    carrier.body.strength = code(&character["stats"]["STR"]).map(score);
    let usual = rules
        .limits(&carrier)
        .max_load()
        .map(|most| rules.load_figure(most));
    let own = number(&character["gearSlotsTotal"]).filter(|&slots| Some(slots) != usual);
    carrier
        .body
        .limits
        .extend(own.map(|slots| Unit::Slots.weight(slots)));
    carrier
}

fn item(row: &Value, sheet: &CharacterSheet) -> Result<Item> {
    let rules = sheet.rules();
    let name = name(&row["name"]);
    let listed = rules
        .catalogue()
        .entry(&name)
        .filter(|entry| !entry.is_general());
    let mut item = rules
        .catalogue()
        .figures_of(&name)
        .unwrap_or_else(|| Item::new(name.clone()));
    if listed.is_none() {
        item.name = name;
    }
    // Older files count three rations as one unit.
    let bought = pieces(&row["quantity"]).unwrap_or(1);
    let units = pieces(&row["totalUnits"]).filter(|&units| units > bought);
    item.qty = units.unwrap_or(bought.saturating_mul(item.kind.lot));
    item.kind.weight = item.kind.weight.or(rules.usual_weight());
    // The first backpack is free by the rules, and not by its own figure.
    let is_as_listed = |slots: &Number| {
        item.kind.container.is_some() && listed.is_some()
            || rules
                .load_with_contents(&item)
                .map(|load| rules.load_figure(load))
                == Some(*slots)
    };
    let slots = number(&row["slots"]).filter(|slots| !is_as_listed(slots));
    let cost = number(&row["cost"]).zip(sheet.rate(words(&row["currency"])));
    let stated = Stated {
        weight: slots.map(|slots| Figure::Total(Unit::Slots.weight(slots))),
        value: cost.map(|(count, rate)| {
            Figure::Total(rate.scaled(count.grains(), Number::whole(1).grains()))
        }),
        ..Stated::default()
    };
    stated.apply(rules, &mut item);
    match words(&row["type"]) {
        "weapon" => item.kind.role = Role::Weapon,
        "armor" if item.kind.role != Role::Shield => item.kind.role = Role::Armour,
        _ => {}
    }
    item.state.note = Note::cut(words(&row["desc"]));
    item.check()?;
    Ok(item)
}

/// Arms and the first pack are worn, and the rest goes in that pack.
fn add_all(items: Vec<Item>, sheet: &mut CharacterSheet) -> Result<()> {
    let is_pack = |item: &Item| item.kind.wear && item.kind.container.is_some() && item.qty == 1;
    let pack = items
        .iter()
        .position(is_pack)
        .map(|index| index.to_string());
    for (index, item) in items.into_iter().enumerate() {
        let id = Some(index.to_string());
        let is_worn = id == pack || item.kind.role == Role::Weapon || item.kind.role.is_worn();
        let whereabouts = Whereabouts {
            id,
            parent: pack.clone().filter(|_| !is_worn),
            ..Whereabouts::loose(Keeper::Character)
        };
        sheet.put(
            item,
            if is_worn { Place::Worn } else { Place::Carried },
            whereabouts,
        )?;
    }
    Ok(())
}
