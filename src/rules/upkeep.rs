//! What a ruleset file says of time, light, food, worn magic and experience.

use crate::party::{Factor, Minutes, Name};
use serde::Deserialize;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Upkeep {
    /// The game's own units of time, each in seconds.
    pub times: Vec<(Name, u32)>,
    /// The first that fits a name counts.
    pub lights: Vec<Light>,
    /// Food of which one piece is less than a day's.
    pub snacks: Vec<Name>,
    /// How many things one character can be attuned to.
    pub attuned: Option<usize>,
    /// Attuning is called investing, and two copies of a thing may be invested.
    pub invests: bool,
    /// A thing's value is in proportion to the charges that it has left.
    pub worth_its_charges: bool,
    pub experience: Option<ForTreasure>,
    pub worn_magic: Vec<WornLimit>,
    /// One too many of a kind stops them all, and not just itself.
    pub too_many_stop_all: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Light {
    pub(super) name: Name,
    /// None if it never goes out. For one that takes oil, the time of one flask.
    #[serde(default)]
    pub burns: Option<Minutes>,
    #[serde(default)]
    pub oil: bool,
    /// It burns until it is put out, and each lighting spends a use of it, or of the oil.
    #[serde(default)]
    pub by_use: bool,
}

/// How many magic things of one kind work on one body.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WornLimit {
    pub most: u64,
    /// What such things are called. The first names the kind.
    pub names: Vec<Name>,
}

/// Experience for treasure.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ForTreasure {
    pub per_gp: Factor,
    /// What a magic item is sold for counts too.
    #[serde(default)]
    pub magic_sold: bool,
    /// What someone with less than a full share of the treasure keeps of their even part.
    pub hirelings: Factor,
}
