//! D&D Beyond character JSON.

use super::Import;
use super::character::{Sheet, code, key, list, number, whole};
use super::import::Holder;
use crate::actions::phrase::quantity;
use crate::party::{
    ArmourClass, Body, Carrier, CarrierKind, Number, Result, Role, Size, Strength, text,
};
use crate::rules::Rules;
use serde_json::Value;
use std::collections::{HashMap, HashSet};

const IN_AN_ITEM: i64 = 1_439_493_548;
const IN_THE_PARTY: i64 = 618_115_330;
const STRENGTH: i64 = 1;
/// The `typeId` of each field that a player can override.
const NAME: i64 = 8;
const COST: i64 = 19;
const WEIGHT: i64 = 22;

type Overrides<'a> = HashMap<(String, i64), &'a Value>;

pub fn read(character: &Value, rules: &Rules) -> Result<Import> {
    let (race, inventory) = (&character["race"], list(&character["inventory"]));
    let modifiers = active_modifiers(character);
    let sizes = [
        (2, Size::Tiny),
        (3, Size::Small),
        (4, Size::Medium),
        (5, Size::Large),
    ];
    let size = sizes
        .iter()
        .find(|(id, _)| code(&race["sizeId"]) == Some(*id))
        .map(|(_, size)| *size);
    let body = Body {
        strength: strength(character, &modifiers),
        size,
        powerful: modifiers
            .iter()
            .any(|modifier| modifier["type"] == "carrying-capacity"),
        speed: whole(&race["weightSpeeds"]["normal"]["walk"])
            .map(|feet| rules.speed_from_feet(feet)),
        ..Body::default()
    };
    let mut sheet = Sheet::new(
        rules,
        &character["name"],
        body,
        race["baseRaceName"].as_str().or(race["fullName"].as_str()),
    )?;
    if size.is_none() && !race["sizeId"].is_null() {
        sheet
            .import
            .notes
            .push("The file's size is not a definite one, so the race's usual size counts.".into());
    }
    let party_stash = Carrier::new("Party inventory".parse()?, CarrierKind::Stash);
    sheet.import.holders.push(Holder {
        carrier: Some(party_stash),
        ..Holder::default()
    });

    let values = list(&character["characterValues"])
        .iter()
        .filter(|value| !value["value"].is_null());
    let overrides: Overrides = values
        .filter_map(|value| {
            Some((
                (key(&value["valueId"])?, code(&value["typeId"])?),
                &value["value"],
            ))
        })
        .collect();
    // A custom item may stand in both lists.
    let listed: HashSet<_> = inventory
        .iter()
        .filter(|row| row["definition"]["isCustomItem"] == true)
        .filter_map(|row| key(&row["definition"]["id"]))
        .collect();
    let custom = list(&character["customItems"])
        .iter()
        .filter(|row| key(&row["id"]).is_none_or(|id| !listed.contains(&id)));
    let no_overrides = Overrides::new();
    let rows = inventory
        .iter()
        .map(|row| (row, &row["definition"], &overrides))
        .chain(custom.map(|row| (row, row, &no_overrides)));
    for (row, definition, overrides) in rows {
        let name = definition["name"].as_str().unwrap_or("Unnamed");
        add_item(&mut sheet, name, row, definition, overrides)
            .map_err(|why| why.at(text::excerpt(name)))?;
    }
    sheet.add_coins(&character["currencies"], None)?;
    sheet.finish()
}

/// Those of race, class and so on, and those of items that are equipped and, if need be, attuned.
fn active_modifiers(character: &Value) -> Vec<&Value> {
    let in_use = |row: &&Value| {
        row["equipped"] == true
            && (row["isAttuned"] == true || row["definition"]["canAttune"] != true)
    };
    let items: HashSet<_> = list(&character["inventory"])
        .iter()
        .filter(in_use)
        .filter_map(|row| key(&row["definition"]["id"]))
        .collect();
    let groups = character["modifiers"].as_object().into_iter().flatten();
    let modifiers = groups.flat_map(|(group, modifiers)| {
        list(modifiers)
            .iter()
            .map(move |modifier| (group, modifier))
    });
    let active = modifiers.filter(|(group, modifier)| {
        *group != "item" || key(&modifier["componentId"]).is_none_or(|id| items.contains(&id))
    });
    active.map(|(_, modifier)| modifier).collect()
}

fn strength(character: &Value, modifiers: &[&Value]) -> Option<Strength> {
    let stat = |name: &str| {
        code(
            &list(&character[name])
                .iter()
                .find(|stat| code(&stat["id"]) == Some(STRENGTH))?["value"],
        )
    };
    let of_type = |kind: &'static str| {
        let matching = modifiers.iter().filter(move |modifier| {
            modifier["type"] == kind && modifier["subType"] == "strength-score"
        });
        matching.filter_map(|modifier| code(&modifier["value"]))
    };
    let built = || {
        Some(
            of_type("bonus")
                .chain(stat("bonusStats"))
                .fold(stat("stats")?, i64::saturating_add),
        )
    };
    let score = stat("overrideStats")
        .filter(|&score| score > 0)
        .or_else(|| built().into_iter().chain(of_type("set")).max())?;
    Some(Strength::plain(score.clamp(0, u8::MAX.into()) as u8))
}

fn add_item(
    sheet: &mut Sheet,
    name: &str,
    row: &Value,
    definition: &Value,
    overrides: &Overrides,
) -> Result<()> {
    let id = key(&row["id"]).filter(|_| !std::ptr::eq(row, definition));
    let field = |kind, own: &str| {
        id.clone()
            .and_then(|id| overrides.get(&(id, kind)).copied())
            .unwrap_or(&definition[own])
    };
    let qty = number(&row["quantity"])?.map_or(Ok(1), |qty| quantity(&qty.decimal()))?;
    let bundle = whole(&definition["bundleSize"]).unwrap_or(1).max(1);
    let (weight, cost) = (
        number(field(WEIGHT, "weight"))?,
        number(field(COST, "cost"))?,
    );
    let mut item = sheet.item(
        name,
        qty,
        bundle,
        weight.map(Number::cast),
        cost.map(Number::cast),
    )?;
    if let Some(own_name) = field(NAME, "name")
        .as_str()
        .filter(|name| !name.trim().is_empty())
    {
        item.name = own_name.parse()?;
    }
    let kind = match code(&definition["armorTypeId"]) {
        Some(1) => Some((Role::Armour, ArmourClass::Light)),
        Some(2) => Some((Role::Armour, ArmourClass::Medium)),
        Some(3) => Some((Role::Armour, ArmourClass::Heavy)),
        Some(4) => Some((Role::Shield, ArmourClass::Light)),
        _ => None,
    };
    if kind.is_some()
        || definition["filterType"]
            .as_str()
            .is_some_and(|kind| kind != "Armor")
    {
        Sheet::dress(&mut item, kind, whole(&definition["strengthRequirement"]));
    }
    if definition["isContainer"] == true {
        let container = item.kind.container.get_or_insert_default();
        container.holds = number(&definition["capacityWeight"])?
            .filter(|&holds| holds > Number::ZERO)
            .map(Number::cast)
            .or(container.holds);
        if let Some(multiplier) = number(&definition["weightMultiplier"])? {
            container.passes = multiplier.decimal().parse()?;
        }
    }
    let place = code(&row["containerEntityTypeId"]);
    let parent = key(&row["containerEntityId"]).filter(|_| place == Some(IN_AN_ITEM));
    let is_container = item.kind.container.is_some();
    let index = sheet.add(
        item,
        usize::from(place == Some(IN_THE_PARTY)),
        row["equipped"] == true,
        id,
        parent,
    )?;
    sheet.add_coins(&row["currency"], is_container.then_some(index))
}
