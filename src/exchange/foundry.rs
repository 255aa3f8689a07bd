//! Foundry VTT actors of the dnd5e system, from version 2.4 on. Shapes tell versions apart.

use super::Import;
use super::character::{Sheet, key, list, number, whole};
use crate::party::{
    ArmourClass, Body, Container, Factor, Number, Result, Role, Size, Strength, Weight, text,
};
use crate::refuse;
use crate::rules::Rules;
use serde_json::Value;

pub fn read(actor: &Value, rules: &Rules) -> Result<Import> {
    let (system, items) = (&actor["system"], list(&actor["items"]));
    let race = items.iter().find(|item| item["type"] == "race");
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
    let body = Body {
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
    };
    let race = race
        .map_or(&system["details"]["race"], |race| &race["name"])
        .as_str();
    let mut sheet = Sheet::new(rules, &actor["name"], body, race)?;
    for json in items
        .iter()
        .filter(|item| item["system"].get("weight").is_some())
    {
        let name = json["name"].as_str().unwrap_or("Unnamed");
        add_item(&mut sheet, name, json).map_err(|why| why.at(text::excerpt(name)))?;
    }
    sheet.add_coins(&system["currency"], None)?;
    sheet.finish()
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

fn add_item(sheet: &mut Sheet, name: &str, json: &Value) -> Result<()> {
    let (system, price) = (&json["system"], &json["system"]["price"]);
    let rate = sheet.rate(price["denomination"].as_str().unwrap_or("gp"));
    let value = number(price.get("value").unwrap_or(price))?
        .zip(rate)
        .map(|(figure, rate)| rate.scaled(figure.grains(), Number::whole(1).grains()));
    let qty = number(&system["quantity"])?.map_or(Ok(1), |qty| {
        crate::actions::phrase::quantity(&qty.decimal())
    })?;
    let mut item = sheet.item(name, qty, 1, weight(&system["weight"])?, value)?;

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
    Sheet::dress(&mut item, kind, whole(&system["strength"]));
    if json["type"] == "weapon" {
        item.kind.role = Role::Weapon;
    }
    if json["type"] == "backpack" || json["type"] == "container" || system["capacity"].is_object() {
        let (capacity, listed) = (
            &system["capacity"],
            item.kind.container.take().unwrap_or_default(),
        );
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
        let passes = if weightless {
            Factor::ZERO
        } else {
            Factor::ONE
        };
        item.kind.container = Some(Box::new(match holds.is_some() || count.is_some() {
            true => Container {
                holds,
                count,
                passes,
                ..*listed
            },
            false => Container { passes, ..*listed },
        }));
    }
    let is_container = item.kind.container.is_some();
    let row = sheet.add(
        item,
        0,
        system["equipped"] == true,
        key(&json["_id"]),
        key(&system["container"]),
    )?;
    sheet.add_coins(&system["currency"], is_container.then_some(row))
}
