//! What a party keeps besides its carriers. `rules` gives the ruleset's part its meaning.

use super::{CarrierId, Item, ItemId, Name, Qty, Spot, adopt_fields, is_default};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub name: Name,
    /// The id of the ruleset.
    pub rules: Name,
    /// The ruleset's switches that were set.
    #[serde(default, skip_serializing_if = "is_default")]
    pub switches: BTreeMap<Name, Name>,
    /// The party's own catalogue entries.
    #[serde(default, skip_serializing_if = "is_default")]
    pub catalogue: Vec<Item>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub loadouts: Vec<Loadout>,
    /// The text of a ruleset file, used in place of the built-in one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub house_rules: Option<String>,
}

impl Settings {
    adopt_fields!(name, rules, switches, catalogue, loadouts, house_rules);
}

/// A named arrangement of gear, each container before its contents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Loadout {
    pub name: Name,
    pub slots: Vec<Slot>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Slot {
    pub id: ItemId,
    pub name: Name,
    pub qty: Qty,
    pub on: CarrierId,
    pub at: Spot,
}
