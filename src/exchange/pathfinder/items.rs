//! One of a Foundry pf2e actor's things.

use super::build::{Adjustments, size, strength_of_modifier};
use super::runes::Runes;
use crate::events::character::Figure;
use crate::exchange::character::sheet::CharacterSheet;
use crate::exchange::character::thing::{Class, Room, Thing, Uses};
use crate::exchange::character::values::{
    Doubts, code, is_blank, list, name, number, pieces, whole, words,
};
use crate::party::{
    ArmourClass, Charges, Factor, Item, Money, Name, Number, Qty, Recharge, Role, Size, Unit,
    Weight,
};
use crate::rules::CONSUMABLE_TAG;
use serde_json::Value;
use std::iter;

const PHYSICAL: [&str; 9] = [
    "weapon",
    "armor",
    "shield",
    "equipment",
    "consumable",
    "ammo",
    "treasure",
    "backpack",
    "book",
];
const COINS: [&str; 4] = ["pp", "gp", "sp", "cp"];
/// Their Bulk is for ten, even where their price is not.
const BY_THE_TEN: [&str; 6] = [
    "arrows",
    "bolts",
    "sling-bullets",
    "slingBullets",
    "blowgun-darts",
    "blowgunDarts",
];
const TRADITIONS: [&str; 5] = ["magical", "arcane", "divine", "occult", "primal"];

pub fn is_physical(item: &Value) -> bool {
    PHYSICAL.contains(&words(&item["type"]))
}

/// The code of the coin that a row is.
pub fn coin(item: &Value) -> Option<&'static str> {
    let system = &item["system"];
    let is_coin = system["category"] == "coin" || system["stackGroup"] == "coins";
    let price = &system["price"]["value"];
    let mut kinds = COINS
        .into_iter()
        .filter(|&kind| code(&price[kind]).is_some_and(|count| count != 0));
    match (kinds.next(), kinds.next()) {
        (Some(kind), None) if is_coin && code(&price[kind]) == Some(1) => Some(kind),
        _ => None,
    }
}

/// Usually one row. A stack whose top one is part used is two.
pub fn rows(json: &Value, sheet: &mut CharacterSheet) -> Vec<Item> {
    let system = &json["system"];
    let thing = thing(json, sheet);
    let mut item = sheet.item_of(thing);
    item.kind.size =
        size(words(&system["size"])).filter(|size| !matches!(size, Size::Small | Size::Medium));
    set_role(json, &mut item);
    set_armour(system, &mut item);
    if let Some(bag) = item
        .kind
        .container
        .as_mut()
        .filter(|_| json["type"] == "backpack")
    {
        bag.ignores = ignored(system).filter(|_| !bag.is_magic());
        if system["stowing"] == false {
            **bag = Default::default();
        }
    }
    if is_blank(&system["specific"]) || system["specific"]["value"] == false {
        runes(system).etch(&mut item, sheet.rules());
    }
    if item.needs_attunement() && system["equipped"]["invested"] == true {
        item.state.attuned = Some(Default::default());
    }
    match item.state.charges {
        Some(top) if top.spent() > 0 && item.qty > 1 => {
            let mut others = item.pieces(item.qty - 1);
            others.state.charges = Some(top.full());
            vec![item.pieces(1), others]
        }
        _ => vec![item],
    }
}

fn has_trait(system: &Value, wanted: &str) -> bool {
    list(&system["traits"]["value"])
        .iter()
        .any(|own| own == wanted)
}

/// Older files have it as text: "L", "1", "-".
fn bulk(json: &Value) -> Option<Weight> {
    match number(json) {
        Some(figure) => Some(Unit::Bulk.weight(figure)),
        None => Unit::Bulk.read(json.as_str()?).ok(),
    }
}

fn first_given<const N: usize>(fields: [&Value; N]) -> &Value {
    let given = fields.into_iter().find(|field| !is_blank(field));
    given.unwrap_or(&Value::Null)
}

fn ignored(system: &Value) -> Option<Weight> {
    let ignored = bulk(first_given([
        &system["bulk"]["ignored"],
        &system["negateBulk"]["value"],
    ]))?;
    (Unit::Bulk.figure(ignored)? > Number::ZERO).then_some(ignored)
}

fn thing(json: &Value, sheet: &mut CharacterSheet) -> Thing {
    let system = &json["system"];
    let mut doubts = Doubts::default();
    let sold_by = pieces(&system["price"]["per"]).unwrap_or(1).max(1);
    let is_by_the_ten = [&system["baseItem"], &system["stackGroup"]]
        .iter()
        .any(|kind| BY_THE_TEN.contains(&words(kind)))
        // A magazine is one thing.
        && code(&system["uses"]["max"]) <= Some(1);
    let is_ammo = json["type"] == "ammo" || system["category"] == "ammo" || is_by_the_ten;
    let lot = if is_by_the_ten && sold_by == 1 {
        10
    } else {
        sold_by
    };
    let listed = first_given([
        &system["bulk"]["value"],
        &system["equippedBulk"]["value"],
        &system["weight"]["value"],
    ]);
    let weight = match doubts.read(Figure::Weight, listed, bulk) {
        _ if system["stowing"] == false => Some(Unit::Bulk.weight(Number::ZERO)),
        Some(each) if !is_ammo => Some(each.scaled(lot, 1)),
        of_lot => of_lot,
    };
    let price = doubts
        .read(Figure::Value, &system["price"]["value"], |price| {
            price_of(price, sheet)
        })
        .flatten();
    let is_unidentified = system["identification"]["status"] == "unidentified";
    let looks = Name::cut(words(&system["identification"]["unidentified"]["name"]));
    Thing {
        name: name(&json["name"]),
        base_name: name(first_given([&system["baseItem"], &json["name"]])),
        looks: is_unidentified.then_some(looks),
        qty: doubts
            .read(Figure::Quantity, &system["quantity"], pieces)
            .unwrap_or(1),
        lot,
        weight: weight.filter(|weight| weight.is_storable()),
        value: price
            .map(|price| price.scaled(lot, sold_by))
            .filter(|price| price.is_storable()),
        class: Some(class(json)),
        strength: None,
        room: (json["type"] == "backpack").then(|| room(system, &mut doubts)),
        is_magic: Some(
            TRADITIONS
                .iter()
                .any(|tradition| has_trait(system, tradition)),
        ),
        needs_attunement: Some(has_trait(system, "invested")),
        is_attuned: false,
        gifts: Adjustments::of(iter::once(json), sheet).powers(),
        uses: uses(system),
        doubts,
    }
}

/// The inner None is for a price that names no coin.
fn price_of(price: &Value, sheet: &CharacterSheet) -> Option<Option<Money>> {
    let mut sum = None;
    for (coin, count) in price.as_object()? {
        let count = number(count)?.grains();
        *sum.get_or_insert(Money::ZERO) +=
            sheet.rate(coin)?.scaled(count, Number::whole(1).grains());
    }
    Some(sum)
}

fn class(json: &Value) -> Class {
    match (words(&json["type"]), words(&json["system"]["category"])) {
        ("shield", _) | ("armor", "shield") => Class::Shield,
        ("armor", "heavy" | "heavy-barding") => Class::Armour(ArmourClass::Heavy),
        ("armor", "medium") => Class::Armour(ArmourClass::Medium),
        ("armor", _) => Class::Armour(ArmourClass::Light),
        ("weapon", _) => Class::Weapon,
        _ => Class::Other,
    }
}

fn room(system: &Value, doubts: &mut Doubts) -> Room {
    let capacity = first_given([
        &system["bulk"]["capacity"],
        &system["bulkCapacity"]["value"],
    ]);
    let holds = doubts.read(Figure::Capacity, capacity, bulk);
    let is_weightless =
        has_trait(system, "extradimensional") && holds.is_some() && ignored(system) == holds;
    Room {
        holds,
        count: None,
        passes: Some(if is_weightless {
            Factor::ZERO
        } else {
            Factor::ONE
        }),
    }
}

fn uses(system: &Value) -> Option<Uses> {
    let uses = first_given([&system["uses"], &system["charges"]]);
    let (left, max): (Qty, Qty) = (whole(&uses["value"])?, whole(&uses["max"])?);
    let is_wand = system["category"] == "wand";
    Some(Uses {
        charges: Charges::new(left.min(max), max).ok(),
        recharge: is_wand.then_some(Recharge::All),
        returns_at_other_time: false,
        is_consumable: !is_wand,
    })
}

fn set_role(json: &Value, item: &mut Item) {
    let system = &json["system"];
    let kind = &mut item.kind;
    match words(&json["type"]) {
        "treasure" => kind.role = Role::Treasure,
        "ammo" => kind.role = Role::Ammo,
        "armor" if words(&system["category"]).ends_with("barding") => kind.role = Role::Tack,
        "consumable" if kind.role == Role::Gear && item.state.charges.is_none() => {
            kind.tags.extend(CONSUMABLE_TAG.parse())
        }
        _ => {}
    }
    if kind.role == Role::Weapon {
        kind.hands = 1 + u8::from(system["usage"]["value"] == "held-in-two-hands");
    }
}

fn set_armour(system: &Value, item: &mut Item) {
    let Some(armour) = &mut item.kind.armour else {
        return;
    };
    let small = |field: &str| code(&system[field]).and_then(|figure| i8::try_from(figure).ok());
    if let Some(asked) = system.get("strength") {
        armour.strength = code(asked).map(|modifier| strength_of_modifier(modifier).score);
    }
    armour.slows = small("speedPenalty").map_or(armour.slows, i8::unsigned_abs);
    armour.check = small("checkPenalty").unwrap_or(armour.check).min(0);
    armour.max_dex = small("dexCap").or(armour.max_dex);
}

fn runes(system: &Value) -> Runes {
    let runes = &system["runes"];
    let others = list(&runes["property"])
        .iter()
        .chain([&system["material"]["type"]]);
    Runes {
        potency: whole(&runes["potency"]).unwrap_or(0),
        grade: whole(first_given([&runes["striking"], &runes["resilient"]])).unwrap_or(0),
        others: others
            .filter_map(Value::as_str)
            .filter(|other| !other.is_empty())
            .map(String::from)
            .collect(),
    }
}
