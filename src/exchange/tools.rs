//! Tells which tool wrote a character, and refuses by name those that have no reader.

use super::character::values::list;
use crate::party::{Result, text};
use crate::refuse;
use serde_json::Value;

/// Where Foundry and its macros write the id of an actor's game system.
const SYSTEM_IDS: [&str; 4] = [
    "/_stats/systemId",
    "/_stats/exportSource/systemId",
    "/flags/exportSource/system",
    "/systemId",
];

#[derive(Clone, Copy)]
pub enum Format {
    FoundryFifth,
    FoundryPathfinder,
    Beyond,
    Pathbuilder,
    Shadowdarklings,
}

const READABLE: &str = "Foundry dnd5e and pf2e actors, and characters from D&D Beyond, Pathbuilder 2e and Shadowdarklings";

impl Format {
    /// `actor` is the whole `file`, or what it wraps.
    pub fn of(file: &Value, actor: &Value) -> Result<Self> {
        if actor.get("keyability").is_some() {
            return Ok(Self::Pathbuilder);
        }
        if actor.get("gearSlotsTotal").is_some() {
            return Ok(Self::Shadowdarklings);
        }
        let system = stated_system(actor).or_else(|| stated_system(file));
        let has_items = actor["items"].is_array();
        match system.or_else(|| system_by_shape(actor)) {
            Some(id) if id != "dnd5e" && id != "pf2e" => refuse!(
                Invalid,
                "this is from Foundry's {}, which drudge cannot read. It reads {READABLE}.",
                system_name(id)
            ),
            Some("pf2e") if has_items && actor["system"].is_object() => Ok(Self::FoundryPathfinder),
            _ if has_items && actor["system"].is_object() => Ok(Self::FoundryFifth),
            _ if actor["inventory"].is_array() => Ok(Self::Beyond),
            _ if has_items && actor["data"].is_object() => refuse!(
                Invalid,
                "this actor is from Foundry 9 or earlier. Export it again from a newer version."
            ),
            _ => refuse!(
                Invalid,
                "this JSON is not a character, or the output of `drudge export`. drudge reads {READABLE}."
            ),
        }
    }

    /// The ruleset that its figures belong to.
    pub fn game(self) -> &'static str {
        match self {
            Self::FoundryFifth | Self::Beyond => "5e",
            Self::FoundryPathfinder | Self::Pathbuilder => "pf2e",
            Self::Shadowdarklings => "shadowdark",
        }
    }
}

fn stated_system(json: &Value) -> Option<&str> {
    let mut ids = SYSTEM_IDS
        .iter()
        .filter_map(|path| json.pointer(path)?.as_str());
    ids.find(|id| !id.is_empty())
}

/// Files from a compendium may state no system.
fn system_by_shape(actor: &Value) -> Option<&'static str> {
    let has = |json: &Value, field| json["system"].get(field).is_some();
    let is_pf2e = |item| has(item, "bulk") || has(item, "equippedBulk");
    let is_pf2e_feature = |item: &Value| item["type"] == "ancestry" && has(item, "boosts");
    if list(&actor["items"])
        .iter()
        .any(|item| is_pf2e(item) || is_pf2e_feature(item))
        || has(actor, "lootSheetType")
        || actor["type"] == "familiar"
    {
        Some("pf2e")
    } else if has(actor, "altCurrency") {
        Some("pf1")
    } else if has(actor, "scores") || has(actor, "thac0") {
        Some("ose")
    } else {
        None
    }
}

fn system_name(id: &str) -> String {
    match id {
        "pf1" => "Pathfinder 1e system (pf1)".into(),
        "ose" => "Old-School Essentials system (ose)".into(),
        other => format!("\"{}\" system", text::excerpt(&text::clean(other))),
    }
}
