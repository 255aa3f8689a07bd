//! An actor as a character, a mount, a vehicle or a stash, with all that it has.

use super::build::Build;
use super::effects::{Adjustments, Effects};
use super::enchantment::enchanted;
use super::formula::Variables;
use super::items::{is_on, is_part_of_body, is_part_of_vehicle, is_physical, thing};
use super::units::weight;
use crate::events::CharacterNotice;
use crate::events::character::{Figure, Tool};
use crate::exchange::character::sheet::{CharacterSheet, Keeper, Whereabouts};
use crate::exchange::character::shown::Shown;
use crate::exchange::character::values::{Doubts, code, key, list, name, words};
use crate::exchange::import::Import;
use crate::party::{Carrier, CarrierKind, Number, Result, Weight};
use crate::refuse;
use crate::rules::Rules;
use serde_json::Value;

const SLOWING_CONDITIONS: [&str; 7] = [
    "exhaustion",
    "grappled",
    "paralyzed",
    "petrified",
    "restrained",
    "stunned",
    "unconscious",
];

pub fn read(actor: &Value, rules: &Rules) -> Result<Import> {
    check_shape(actor)?;
    let mut sheet = CharacterSheet::new(rules)?;
    let mut carrier = carrier(actor, rules);
    let variables = Variables::of(actor);
    let build = Build::of(actor, &variables, &mut sheet);
    let Effects { loose, of_items } = Effects::of(actor, &variables, &mut sheet);
    let (gear, features): (Vec<_>, Vec<_>) = (list(&actor["items"]).iter().zip(of_items))
        .partition(|(item, _)| is_physical(item) && !is_part_of_body(item));
    let mut own = loose;
    for (_, adjustments) in features {
        own.add(adjustments);
    }
    let unaided = build.with(&own);

    let (parts, gear): (Vec<_>, Vec<_>) = gear
        .into_iter()
        .partition(|(item, _)| carrier.kind == CarrierKind::Vehicle && is_part_of_vehicle(item));
    if !parts.is_empty() {
        let names = parts.iter().map(|(part, _)| name(&part["name"]));
        sheet.report(CharacterNotice::NotCargo(names.collect()));
    }
    let mut all = own;
    all.add(add_gear(&mut sheet, gear, &unaided, &variables)?);

    let shown = match carrier.kind {
        CarrierKind::Character | CarrierKind::Mount => {
            if is_slowed(actor) {
                sheet.report(CharacterNotice::Conditions);
            }
            let aided = build.with(&all);
            carrier.body = unaided.body(&aided, carrier.body, &sheet);
            aided.shown(&all)
        }
        CarrierKind::Vehicle => {
            set_cargo_limit(&mut carrier, actor, &mut sheet);
            Shown::by(Tool::Foundry)
        }
        CarrierKind::Stash => Shown::by(Tool::Foundry),
    };
    sheet.finish(carrier, shown, &actor["system"]["currency"])
}

/// A file that names no game system could be of any.
fn check_shape(actor: &Value) -> Result<()> {
    let system = &actor["system"];
    let is_familiar = system["abilities"]["str"].get("value").is_some()
        || system["currency"].get("gp").is_some()
        || system["attributes"]["capacity"].get("cargo").is_some()
        || list(&actor["items"]).iter().any(is_physical);
    if !is_familiar {
        refuse!(
            Invalid,
            "this Foundry actor has no Strength, coins or gear in the shape that dnd5e gives them."
        );
    }
    Ok(())
}

/// An animal or vehicle that the catalogue knows starts from its figures.
fn carrier(actor: &Value, rules: &Rules) -> Carrier {
    let creature = words(&actor["system"]["details"]["type"]["value"]);
    let kind = match words(&actor["type"]) {
        "npc" if !["humanoid", "giant"].contains(&creature) => CarrierKind::Mount,
        "vehicle" => CarrierKind::Vehicle,
        "group" | "encounter" => CarrierKind::Stash,
        _ => CarrierKind::Character,
    };
    let name = name(&actor["name"]);
    match rules.catalogue().beast(&name) {
        Some(beast) if beast.kind == kind => beast.called(name),
        _ => Carrier::new(name, kind),
    }
}

/// Returns the adjustments of the things that are in use.
fn add_gear(
    sheet: &mut CharacterSheet,
    gear: Vec<(&Value, Adjustments)>,
    unaided: &Build,
    variables: &Variables,
) -> Result<Adjustments> {
    let mut in_use = Adjustments::default();
    for (json, adjustments) in gear {
        let item = enchanted(json, variables);
        let system = &item["system"];
        let mut thing = thing(&item, variables, sheet);
        thing.gifts = unaided.powers(&adjustments, sheet.rules());
        if is_on(&item) && (thing.is_attuned || thing.needs_attunement != Some(true)) {
            in_use.add(adjustments);
        }
        let whereabouts = Whereabouts {
            keeper: Keeper::Character,
            equipped: system["equipped"] == true || (is_on(&item) && !thing.gifts.is_empty()),
            id: key(&json["_id"]),
            parent: key(&system["container"]),
        };
        sheet.add(thing, whereabouts, &system["currency"])?;
    }
    Ok(in_use)
}

fn is_slowed(actor: &Value) -> bool {
    let effects = list(&actor["effects"]).iter();
    let mut statuses = effects
        .filter(|effect| effect["disabled"] != true)
        .flat_map(|effect| list(&effect["statuses"]));
    code(&actor["system"]["attributes"]["exhaustion"]) > Some(0)
        || statuses.any(|status| SLOWING_CONDITIONS.contains(&words(status)))
}

fn set_cargo_limit(vehicle: &mut Carrier, actor: &Value, sheet: &mut CharacterSheet) {
    let cargo = &actor["system"]["attributes"]["capacity"]["cargo"];
    let mut doubts = Doubts::default();
    // Foundry takes 0 for no limit.
    if let Some(limit) = weight(cargo, "tn", Figure::Capacity, &mut doubts)
        && limit != Weight::pounds(Number::ZERO)
    {
        vehicle.body.limits = vec![limit];
    }
    for unread in doubts.0 {
        sheet.report(CharacterNotice::UnreadFormula(unread.text));
    }
}
