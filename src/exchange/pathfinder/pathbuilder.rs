//! Pathbuilder 2e's JSON export. It has no Bulk or prices, so everything is looked up by name.

use super::build::ancestry;
use super::runes::Runes;
use crate::actions::phrase::{Reader, Source};
use crate::events::character::Tool;
use crate::exchange::character::sheet::{CharacterSheet, Keeper, Whereabouts};
use crate::exchange::character::shown::{Shown, feet, score};
use crate::exchange::character::values::{code, key, list, name, pieces, whole, words};
use crate::exchange::import::Import;
use crate::party::{
    Body, Carrier, CarrierKind, Item, Name, Number, Place, Qty, Result, Role, Size, Unit,
};
use crate::rules::{Rules, names};
use serde_json::Value;

/// What the feat adds to a speed.
const FLEET: i64 = 5;

pub fn read(build: &Value, rules: &Rules) -> Result<Import> {
    let mut sheet = CharacterSheet::new(rules)?;
    let carrier = Carrier {
        body: body(build, &sheet),
        ..Carrier::new(name(&build["name"]), CarrierKind::Character)
    };
    let reader = Reader::new(rules, Size::Medium).fitting(&carrier);
    for json in list(&build["weapons"])
        .iter()
        .filter(|json| json["prof"] != "unarmed" || !is_a_body_part(json, rules))
    {
        let weapon = with_runes(json, Role::Weapon, &reader, rules)?;
        sheet.put(weapon, Place::Worn, Whereabouts::loose(Keeper::Character))?;
    }
    // Beside real armour there may be an entry that stands for wearing none.
    for json in list(&build["armor"])
        .iter()
        .filter(|json| json["display"] != "Unarmored" && json["name"] != "Unarmored")
    {
        let role = if json["prof"] == "shield" {
            Role::Shield
        } else {
            Role::Armour
        };
        let mut armour = with_runes(json, role, &reader, rules)?;
        let place = match role {
            _ if json["worn"] != true => Place::Carried,
            Role::Shield => Place::Hands,
            _ => Place::Worn,
        };
        invest(&mut armour, place);
        sheet.put(armour, place, Whereabouts::loose(Keeper::Character))?;
    }
    add_equipment(build, Keeper::Character, &reader, &mut sheet)?;
    for pet in list(&build["pets"])
        .iter()
        .filter(|pet| !list(&pet["equipment"]).is_empty())
    {
        let keeper = sheet.companion(Carrier::new(name(&pet["name"]), CarrierKind::Mount));
        add_equipment(pet, keeper, &Reader::new(rules, Size::Medium), &mut sheet)?;
    }
    sheet.finish(carrier, Shown::by(Tool::Pathbuilder), &build["money"])
}

fn body(build: &Value, sheet: &CharacterSheet) -> Body {
    let has_feat = |name: &str| list(&build["feats"]).iter().any(|feat| feat[0] == name);
    let attributes = &build["attributes"];
    // The bonus may have armour's penalty in it, which the rules take off by themselves.
    let bonus = code(&attributes["speedBonus"])
        .unwrap_or(0)
        .max(if has_feat("Fleet") { FLEET } else { 0 });
    Body {
        strength: code(&build["abilities"]["str"]).map(score),
        size: whole(&build["size"])
            .and_then(|index: usize| Size::TINY_TO_GARGANTUAN.get(index).copied()),
        speed: code(&attributes["speed"]).map(|speed| feet(speed.saturating_add(bonus))),
        race: ancestry(sheet, words(&build["ancestry"]), has_feat),
        powerful: has_feat("Hefty Hauler"),
        ..Body::default()
    }
}

/// A fist or a claw, unlike handwraps, which are unarmed weapons too.
fn is_a_body_part(weapon: &Value, rules: &Rules) -> bool {
    let name = name(&weapon["name"]);
    !names::has(&name, "handwraps") && rules.catalogue().entry(&name).is_none()
}

/// It keeps the file's name, unless that is just another for a listed thing.
fn listed(name: &Name, qty: Qty, reader: &Reader) -> Result<Item> {
    let reading = reader.named(name, Default::default())?;
    let mut item = reading.item;
    if matches!(reading.source, Source::Like(_)) {
        item.name = name.clone();
    }
    item.qty = if item.holds_anything() { 1 } else { qty };
    Ok(item)
}

fn with_runes(json: &Value, role: Role, reader: &Reader, rules: &Rules) -> Result<Item> {
    let mut item = listed(
        &name(&json["name"]),
        pieces(&json["qty"]).unwrap_or(1),
        reader,
    )?;
    item.kind.role = role;
    let others = list(&json["runes"]).iter().chain([&json["mat"]]).map(words);
    let runes = Runes {
        potency: whole(&json["pot"]).unwrap_or(0),
        grade: Runes::grade_called(words(
            &json[if role == Role::Weapon { "str" } else { "res" }],
        )),
        others: others
            .filter(|other| !other.is_empty())
            .map(String::from)
            .collect(),
    };
    runes.etch(&mut item, rules);
    Ok(item)
}

/// The file marks everything as invested, so what is worn is taken to be.
fn invest(item: &mut Item, place: Place) {
    if place == Place::Worn && item.needs_attunement() {
        item.state.attuned = Some(Default::default());
    }
}

/// One of `equipment`.
struct Row {
    item: Item,
    /// Its id among the file's containers.
    id: Option<String>,
    parent: Option<String>,
}

fn add_equipment(
    owner: &Value,
    keeper: Keeper,
    reader: &Reader,
    sheet: &mut CharacterSheet,
) -> Result<()> {
    let mut rows = Vec::new();
    for json in list(&owner["equipment"]) {
        rows.push(Row {
            item: listed(&name(&json[0]), pieces(&json[1]).unwrap_or(1), reader)?,
            id: None,
            parent: key(&json[2]).filter(|id| id != "Invested"),
        });
    }
    for (id, json) in owner["equipmentContainers"]
        .as_object()
        .into_iter()
        .flatten()
    {
        if rows.iter().any(|row| row.parent.as_ref() == Some(id)) {
            claim_container(&mut rows, id, json, reader)?;
        }
    }
    let mut has_a_pack_on = false;
    for Row {
        mut item,
        id,
        parent,
    } in rows
    {
        let is_pack = item.ignores().is_some() && parent.is_none();
        let is_worn = if is_pack {
            !has_a_pack_on
        } else {
            item.kind.wear || matches!(item.kind.role, Role::Tack | Role::Clothing)
        };
        has_a_pack_on |= is_pack;
        let place = if is_worn && parent.is_none() {
            Place::Worn
        } else {
            Place::Carried
        };
        invest(&mut item, place);
        sheet.put(
            item,
            place,
            Whereabouts {
                id,
                parent,
                ..Whereabouts::loose(keeper)
            },
        )?;
    }
    Ok(())
}

/// A container is listed twice, tied only by its name or its kind. One with no row of its own is a mere folder.
fn claim_container(rows: &mut Vec<Row>, id: &str, json: &Value, reader: &Reader) -> Result<()> {
    let called = listed(&name(&json["containerName"]), 1, reader)?;
    let is_of_its_kind = |item: &Item| {
        json["backpack"] == true && item.ignores().is_some()
            || json["bagOfHolding"] == true && item.is_magic_bag()
    };
    let is_free =
        |row: &Row| row.id.is_none() && row.item.qty > 0 && row.parent.as_deref() != Some(id);
    let find = |wanted: &dyn Fn(&Item) -> bool| {
        rows.iter()
            .position(|row| is_free(row) && wanted(&row.item))
    };
    let mut row = match find(&|item| item.name == called.name).or_else(|| find(&is_of_its_kind)) {
        Some(index) if rows[index].item.qty == 1 => rows.remove(index),
        Some(index) => {
            rows[index].item.qty -= 1;
            Row {
                item: rows[index].item.pieces(1),
                id: None,
                parent: rows[index].parent.clone(),
            }
        }
        None => Row {
            item: folder(called, json, reader)?,
            id: None,
            parent: None,
        },
    };
    row.id = Some(id.into());
    // So that a pack with things in it is the one that is worn.
    rows.insert(0, row);
    Ok(())
}

fn folder(called: Item, json: &Value, reader: &Reader) -> Result<Item> {
    let mut folder = match () {
        () if called.kind.container.is_some() => return Ok(called),
        () if json["backpack"] == true => listed(&"Backpack".parse()?, 1, reader)?,
        () if json["bagOfHolding"] == true => listed(&"Spacious pouch".parse()?, 1, reader)?,
        () => Item::new(called.name.clone()),
    };
    folder.name = called.name;
    folder
        .kind
        .weight
        .get_or_insert(Unit::Bulk.weight(Number::ZERO));
    Ok(folder)
}
