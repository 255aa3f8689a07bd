//! A Foundry pf2e actor as a character, an animal, a vehicle or a stash, with all that it has.

use super::build::set_body;
use super::items::{coin, is_physical, rows};
use crate::events::CharacterNotice;
use crate::events::character::Tool;
use crate::exchange::character::sheet::{CharacterSheet, Keeper, Whereabouts};
use crate::exchange::character::shown::Shown;
use crate::exchange::character::values::{key, list, name, words};
use crate::exchange::import::{Import, Placed};
use crate::party::{Carrier, CarrierKind, Item, Note, Place, Result, Role};
use crate::rules::Rules;
use serde_json::Value;

pub fn read(actor: &Value, rules: &Rules) -> Result<Import> {
    let mut sheet = CharacterSheet::new(rules)?;
    let mut carrier = carrier(actor, rules);
    let (things, features): (Vec<_>, Vec<_>) = list(&actor["items"])
        .iter()
        .partition(|item| is_physical(item));
    if matches!(carrier.kind, CarrierKind::Character | CarrierKind::Mount) {
        set_body(&mut carrier, actor, &features, &mut sheet);
    }
    let mut dropped = Vec::new();
    for json in things {
        let system = &json["system"];
        let parent = key(&system["containerId"]);
        let is_dropped =
            system["equipped"]["carryType"] == "dropped" && parent.is_none() && !carrier.is_stash();
        dropped.extend(is_dropped.then(|| name(&json["name"])));
        let at = |id| Whereabouts {
            keeper: if is_dropped {
                Keeper::Nobody
            } else {
                Keeper::Character
            },
            equipped: false,
            id,
            parent: parent.clone(),
        };
        if let Some(code) = coin(json) {
            sheet.add_stack(code, &system["quantity"], at(None))?;
            continue;
        }
        for item in rows(json, &mut sheet) {
            let place = place(system, &item);
            sheet.put(item, place, at(key(&json["_id"])))?;
        }
        for fitting in list(&system["subitems"]) {
            for mut item in rows(fitting, &mut sheet) {
                item.state.note = Note::cut(&format!("fixed to {}", name(&json["name"])));
                sheet.put(item, Place::Carried, at(None))?;
            }
        }
    }
    if !dropped.is_empty() {
        sheet.report(CharacterNotice::Dropped(dropped));
    }
    let size = rules.bearing_size(&carrier);
    let mut import = sheet.finish(carrier, Shown::by(Tool::Foundry), &Value::Null)?;
    // Foundry gives a pack its discount however it is marked, so one that can have it is put on.
    for (placed, item) in &mut import.holders[0].items {
        if item.ignores().is_some() && !rules.is_too_full_alone(item, size) {
            *placed = Placed::On(Place::Worn);
        }
    }
    Ok(import)
}

fn carrier(actor: &Value, rules: &Rules) -> Carrier {
    let is_animal = list(&actor["system"]["traits"]["value"])
        .iter()
        .any(|own| own == "animal");
    let kind = match words(&actor["type"]) {
        "party" | "loot" => CarrierKind::Stash,
        "vehicle" => CarrierKind::Vehicle,
        "familiar" => CarrierKind::Mount,
        "npc" if is_animal => CarrierKind::Mount,
        _ => CarrierKind::Character,
    };
    let name = name(&actor["name"]);
    match rules.catalogue().beast(&name) {
        Some(beast) if beast.kind == kind => beast.called(name),
        _ => Carrier {
            ours: (kind == CarrierKind::Stash).then_some(actor["type"] == "party"),
            ..Carrier::new(name, kind)
        },
    }
}

/// Foundry's "worn" means only that it is carried.
fn place(system: &Value, item: &Item) -> Place {
    let equipped = &system["equipped"];
    let is_on = equipped["inSlot"] == true
        || item.state.attuned.is_some() && item.kind.role != Role::Armour;
    match item.kind.role {
        _ if equipped["carryType"] == "held" => Place::Hands,
        Role::Weapon | Role::Shield => Place::Worn,
        _ if is_on => Place::Worn,
        _ => Place::Carried,
    }
}
