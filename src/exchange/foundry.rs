//! Foundry VTT actors of the dnd5e system, from version 2.4 on. Shapes tell versions apart.

use super::character::{
    CHARACTER, CharacterSheet, Figures, Whereabouts, key, list, number, qty, whole,
};
use super::import::Import;
use crate::party::{
    ArmourClass, Body, Container, Factor, Number, Result, Role, Size, Strength, Weight, text,
};
use crate::refuse;
use crate::rules::Rules;
use serde_json::Value;

pub fn read(actor: &Value, rules: &Rules) -> Result<Import> {
    let system = &actor["system"];
    let items = list(&actor["items"]);
    let race = items.iter().find(|item| item["type"] == "race");
    let body = body(actor, race, rules);
    let race = race
        .map_or(&system["details"]["race"], |race| &race["name"])
        .as_str();
    let mut sheet = CharacterSheet::new(rules, &actor["name"], body, race)?;
    for json in items
        .iter()
        .filter(|item| item["system"].get("weight").is_some())
    {
        let name = json["name"].as_str().unwrap_or("Unnamed");
        add_item(&mut sheet, name, json).map_err(|why| why.at(text::excerpt(name)))?;
    }
    sheet.finish(&system["currency"])
}

fn body(actor: &Value, race: Option<&Value>, rules: &Rules) -> Body {
    let system = &actor["system"];
    let walk = |movement: &Value| {
        whole::<u16>(&movement["walk"])
            .filter(|_| movement["units"].as_str().is_none_or(|units| units == "ft"))
    };
    let feet =
        walk(&system["attributes"]["movement"]).or_else(|| walk(&race?["system"]["movement"]));
    let sizes = [
        ("tiny", Size::Tiny),
        ("sm", Size::Small),
        ("med", Size::Medium),
        ("lg", Size::Large),
        ("huge", Size::Huge),
        ("grg", Size::Gargantuan),
    ];
    Body {
        strength: whole(&system["abilities"]["str"]["value"]).map(Strength::plain),
        size: sizes
            .iter()
            .find(|(code, _)| system["traits"]["size"] == *code)
            .map(|(_, size)| *size),
        powerful: actor["flags"]["dnd5e"]["powerfulBuild"] == true,
        speed: feet
            .filter(|&feet| feet > 0)
            .map(|feet| rules.speed_from_feet(feet)),
        ..Body::default()
    }
}

/// A bare number of pounds, or `{value, units}`. Foundry's kilogram is 2.5 lb.
fn weight(json: &Value) -> Result<Option<Weight>> {
    let (times, over) = match json["units"].as_str().unwrap_or("lb") {
        "lb" | "" => (1, 1),
        "kg" => (5, 2),
        "tn" => (2000, 1),
        "Mg" => (2500, 1),
        other => refuse!(
            Invalid,
            "\"{}\" is not a unit of weight that Foundry has.",
            text::excerpt(other)
        ),
    };
    Ok(number(json.get("value").unwrap_or(json))?.map(|figure| figure.scaled(times, over).cast()))
}

fn add_item(sheet: &mut CharacterSheet, name: &str, json: &Value) -> Result<()> {
    let system = &json["system"];
    let price = &system["price"];
    let rate = sheet.rate(price["denomination"].as_str().unwrap_or("gp"));
    let value = number(price.get("value").unwrap_or(price))?
        .zip(rate)
        .map(|(figure, rate)| rate.scaled(figure.grains(), Number::whole(1).grains()));
    let figures = Figures {
        qty: qty(&system["quantity"])?,
        lot: 1,
        weight: weight(&system["weight"])?,
        value,
    };
    let mut item = sheet.item(name, figures)?;

    let kind = match system["type"]["value"]
        .as_str()
        .or(system["armor"]["type"].as_str())
        .filter(|_| json["type"] == "equipment")
    {
        Some("light") => Some((Role::Armour, ArmourClass::Light)),
        Some("medium") => Some((Role::Armour, ArmourClass::Medium)),
        Some("heavy") => Some((Role::Armour, ArmourClass::Heavy)),
        Some("shield") => Some((Role::Shield, ArmourClass::Light)),
        _ => None,
    };
    CharacterSheet::dress(&mut item, kind, whole(&system["strength"]));
    if json["type"] == "weapon" {
        item.kind.role = Role::Weapon;
    }
    if json["type"] == "backpack" || json["type"] == "container" || system["capacity"].is_object() {
        set_capacity(item.kind.container.get_or_insert_default(), system)?;
    }
    let whereabouts = Whereabouts {
        holder: CHARACTER,
        equipped: system["equipped"] == true,
        id: key(&json["_id"]),
        parent: key(&system["container"]),
    };
    sheet.add(item, whereabouts, &system["currency"])
}

/// The catalogue's capacity stays if the file gives none.
fn set_capacity(container: &mut Container, system: &Value) -> Result<()> {
    let capacity = &system["capacity"];
    let old_style = |kind: &str| {
        if capacity["type"] == kind {
            &capacity["value"]
        } else {
            &Value::Null
        }
    };
    let holds = weight(&capacity["weight"])?
        .or(weight(old_style("weight"))?)
        .filter(|&holds| holds > Weight::ZERO);
    let count = whole(&capacity["count"])
        .or(whole(old_style("items")))
        .filter(|&count| count > 0);
    let weightless = capacity["weightless"] == true
        || list(&system["properties"])
            .iter()
            .any(|property| property == "weightlessContents");
    container.passes = if weightless {
        Factor::ZERO
    } else {
        Factor::ONE
    };
    if holds.is_some() || count.is_some() {
        container.holds = holds;
        container.count = count;
    }
    Ok(())
}
