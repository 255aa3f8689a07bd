//! What a ruleset file says of the teams that vehicles need.

use crate::party::{Factor, Name, Size, Weight};
use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Teams {
    pub draught: Draught,
    pub vehicles: Vec<Harness>,
}

/// How many points an animal pulls.
#[derive(Debug, Deserialize)]
pub(super) enum Draught {
    /// One for each full so much of its maximum load.
    PerLoad(Weight),
    /// Each row holds from its size up to the next row's.
    BySize(Vec<(Size, u16)>),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Harness {
    /// The catalogue's name for it.
    pub name: Name,
    /// 0 for one that moves by itself.
    pub needs: u16,
    /// With so many points, its limit is multiplied by so much.
    #[serde(default)]
    pub more: Vec<(u16, Factor)>,
}
