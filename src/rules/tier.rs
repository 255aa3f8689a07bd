//! A band of load, such as Encumbered, as a ruleset describes it.

use super::pace::Pace;
use crate::party::{Factor, Name};
use serde::Deserialize;
use std::sync::Arc;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tier {
    pub name: Name,
    #[serde(default)]
    short: Option<Name>,
    #[serde(default)]
    pub(super) speed: Pace,
    /// A load exactly at this tier's bound is already in the next tier.
    #[serde(default)]
    pub exclusive: bool,
    /// Though it may not slow anyone, nobody would choose it: plans keep clear of it.
    #[serde(default)]
    pub barred: bool,
    /// For a tier past the maximum load: its bound, as a multiple of that maximum.
    #[serde(default)]
    pub(super) times_max: Option<Factor>,
    #[serde(default)]
    pub effects: Vec<Name>,
    #[serde(default)]
    pub(super) max_dex: Option<i8>,
    #[serde(default)]
    pub(super) check: i8,
    /// If left out, the multiple of `check` that armour has too.
    #[serde(default)]
    pub(super) swim: Option<i8>,
    #[serde(default)]
    pub(super) run: Option<u8>,
}

impl Tier {
    pub fn slows(&self) -> bool {
        !matches!(self.speed, Pace::Full)
    }

    pub fn short(&self) -> &str {
        self.short.as_ref().unwrap_or(&self.name)
    }
}

/// How many of these tiers take their bound from the capacity.
pub(super) fn bounded(tiers: &[Arc<Tier>]) -> usize {
    tiers
        .iter()
        .take_while(|tier| tier.times_max.is_none())
        .count()
        .min(tiers.len().saturating_sub(1))
}
