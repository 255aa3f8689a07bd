//! A Foundry pf2e actor's body. A character's Strength and speed are not stored, but worked out.

use crate::events::CharacterNotice;
use crate::exchange::character::sheet::CharacterSheet;
use crate::exchange::character::shown::feet;
use crate::exchange::character::values::{code, list, quoted, words};
use crate::party::{Body, Carrier, Name, Number, Power, Size, Strength, Unit};
use crate::rules::Load;
use serde_json::Value;
use std::collections::BTreeMap;

/// From this modifier on, it takes two boosts to add one.
const PARTIAL_FROM: i64 = 4;
const HEFTY_HAULER: [i64; 2] = [2, 2];

/// What an item's rule elements do, leaving out those that hold only at times.
#[derive(Default)]
pub struct Adjustments {
    /// To the limit for being encumbered, and to the maximum.
    bulk: [i64; 2],
    untyped_speed: i64,
    /// Bonuses of one type do not add up.
    typed_speed: BTreeMap<String, i64>,
    size: Option<Size>,
}

impl Adjustments {
    pub fn of<'a>(items: impl Iterator<Item = &'a Value>, sheet: &mut CharacterSheet) -> Self {
        let mut all = Self::default();
        for rule in items.flat_map(|item| list(&item["system"]["rules"])) {
            if rule["key"] == "CreatureSize" && list(&rule["predicate"]).is_empty() {
                all.size = size(words(&rule["value"])).or(all.size);
            }
            let is_speed = rule["key"] == "FlatModifier"
                && ["speed", "land-speed", "all-speeds"].contains(&words(&rule["selector"]));
            let limit = match words(&rule["path"]) {
                "inventory.bulk.encumberedAfterAddend" => Some(0),
                "inventory.bulk.maxAddend" => Some(1),
                _ if is_speed => None,
                _ => continue,
            };
            match (code(&rule["value"]).map(|by| by.clamp(-1000, 1000)), limit) {
                (None, _) => sheet.report(CharacterNotice::UnreadFormula(quoted(&rule["value"]))),
                _ if !list(&rule["predicate"]).is_empty() => {}
                (Some(by), Some(limit)) => all.bulk[limit] += by,
                (Some(by), None) => all.add_speed(words(&rule["type"]), by),
            }
        }
        all
    }

    fn add_speed(&mut self, kind: &str, by: i64) {
        if kind.is_empty() || kind == "untyped" {
            self.untyped_speed += by;
        } else {
            let best = self.typed_speed.entry(kind.into()).or_insert(by);
            *best = by.max(*best);
        }
    }

    fn speed(&self) -> i64 {
        self.untyped_speed + self.typed_speed.values().sum::<i64>()
    }

    /// As the powers of a worn thing.
    pub fn powers(&self) -> Vec<Power> {
        let more = self.bulk[0].min(self.bulk[1]);
        let powers = [
            (more > 0).then(|| Power::CarriesMore(Unit::Bulk.weight(Number::whole(more)))),
            (self.speed() > 0).then(|| Power::Faster(feet(self.speed()))),
        ];
        powers.into_iter().flatten().collect()
    }
}

pub fn size(word: &str) -> Option<Size> {
    Some(match word {
        "tiny" => Size::Tiny,
        "sm" | "small" => Size::Small,
        "med" | "medium" => Size::Medium,
        "lg" | "large" => Size::Large,
        "huge" => Size::Huge,
        "grg" | "gargantuan" => Size::Gargantuan,
        _ => return None,
    })
}

/// The ruleset's ancestry, with the one feat that it knows.
pub fn ancestry(
    sheet: &CharacterSheet,
    name: &str,
    has_feat: impl Fn(&str) -> bool,
) -> Option<Name> {
    const FEAT: &str = "Unburdened Iron";
    sheet.race(&format!(
        "{name} {}",
        if has_feat(FEAT) { FEAT } else { "" }
    ))
}

pub fn strength_of_modifier(modifier: i64) -> Strength {
    Strength::of_modifier(modifier.clamp(i8::MIN.into(), i8::MAX.into()) as i8)
}

/// `features` are the actor's items that are no things.
pub fn set_body(
    carrier: &mut Carrier,
    actor: &Value,
    features: &[&Value],
    sheet: &mut CharacterSheet,
) {
    let system = &actor["system"];
    let lasting = features
        .iter()
        .filter(|item| !["effect", "condition"].contains(&words(&item["type"])));
    let own = Adjustments::of(lasting.copied(), sheet);
    let kin = first_of(actor, "ancestry");
    let has_feat = |name: &str| features.iter().any(|item| item["name"] == name);
    let speed = code(&kin["system"]["speed"]).or(code(&system["attributes"]["speed"]["value"]));
    let size =
        size(words(&kin["system"]["size"])).or(size(words(&system["traits"]["size"]["value"])));
    carrier.body = Body {
        strength: modifier(actor).map(strength_of_modifier),
        size: own.size.or(size),
        speed: speed.map(|speed| feet(speed.saturating_add(own.speed()))),
        race: ancestry(sheet, words(&kin["name"]), has_feat),
        powerful: own.bulk == HEFTY_HAULER,
        ..Body::default()
    };
    if own.bulk != HEFTY_HAULER && own.bulk != [0, 0] {
        let rules = sheet.rules();
        let bounds = rules.limits(carrier).bounds.into_iter().zip(own.bulk);
        let mut limits: Vec<_> = bounds
            .map(|(bound, by)| (bound + Load::whole(by)).max(Load::ZERO))
            .collect();
        limits.sort();
        let max_load = rules.show_load(limits.last().copied().unwrap_or_default());
        sheet.report(CharacterNotice::LimitsFixed { max_load });
        carrier.body.limits = limits
            .into_iter()
            .map(|limit| rules.load_as_weight(limit))
            .collect();
    }
}

/// Null if there is none.
fn first_of<'a>(actor: &'a Value, kind: &str) -> &'a Value {
    let mut items = list(&actor["items"]).iter();
    items
        .find(|item| item["type"] == kind)
        .unwrap_or(&Value::Null)
}

/// Of Strength. None if the actor has neither that nor an ancestry to start from.
fn modifier(actor: &Value) -> Option<i64> {
    let system = &actor["system"];
    let build = &system["build"]["attributes"];
    let kin = &first_of(actor, "ancestry")["system"];
    let stored = code(&system["abilities"]["str"]["mod"]);
    if kin.is_null() || stored.is_some() && build["manual"] != false {
        return stored;
    }
    let from_ancestry = match &kin["alternateAncestryBoosts"] {
        Value::Array(chosen) => count_in(chosen),
        _ => chosen_among(&kin["boosts"]) - chosen_among(&kin["flaws"]),
    };
    let by_choice =
        i64::from(kin["voluntary"]["boost"] == "str") - count_in(list(&kin["voluntary"]["flaws"]));
    let level = code(&system["details"]["level"]["value"]).unwrap_or(1);
    let levels = build["boosts"].as_object().into_iter().flatten();
    let reached = levels.filter(|(from, _)| from.parse().is_ok_and(|from: i64| from <= level));
    let boosts = from_ancestry
        + by_choice
        + chosen_among(&first_of(actor, "background")["system"]["boosts"])
        + i64::from(is_strength(
            &first_of(actor, "class")["system"]["keyAbility"],
        ))
        + reached
            .map(|(_, boosts)| count_in(list(boosts)))
            .sum::<i64>();
    let modifier = boosts.min(PARTIAL_FROM) + (boosts - PARTIAL_FROM).max(0) / 2;
    let is_apex = |item: &Value| {
        item["system"]["apex"]["attribute"] == "str" && item["system"]["apex"]["selected"] == true
    };
    if list(&actor["items"]).iter().any(is_apex) {
        return Some((modifier + 1).max(PARTIAL_FROM));
    }
    Some(modifier)
}

fn count_in(attributes: &[Value]) -> i64 {
    attributes.iter().filter(|&chosen| chosen == "str").count() as i64
}

fn chosen_among(choices: &Value) -> i64 {
    let choices = choices.as_object().into_iter().flatten();
    choices.filter(|(_, choice)| is_strength(choice)).count() as i64
}

/// What is selected, or else the only thing on offer.
fn is_strength(choice: &Value) -> bool {
    match (choice["selected"].as_str(), list(&choice["value"])) {
        (Some(selected), _) => selected == "str",
        (None, [only]) => only == "str",
        (None, _) => false,
    }
}
