//! How a game that does not simply add weights up counts them, as its ruleset describes it.

use super::mistake::Mistake;
use crate::party::{Money, Name, Number, Qty};
use serde::Deserialize;

/// Kinds of small thing that a ruleset can pool apart.
pub(super) const MOST_KINDS: usize = 6;

/// Figures are in the ruleset's unit.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Counting {
    /// The least that anything counts for. Pieces that are no multiple of it are pooled, then rounded.
    pub step: Number,
    pub round: Round,
    pub within: Within,
    /// Small things with one of these words in their name pool apart. All others share a pool.
    #[serde(default)]
    pub kinds: Vec<Name>,
    pub coins: CoinCount,
    /// What is left over of this is dropped before a load is held against a limit.
    #[serde(default)]
    pub compared_in: Option<Number>,
    /// A thing doubles for each size that it is above its carrier, and halves for each below.
    #[serde(default)]
    pub by_size: bool,
    /// Armour, tack and packs are listed as worn, and are a step bulkier when they are not.
    #[serde(default)]
    pub bulkier_unworn: bool,
    /// A pack or magic bag lightens nothing while it is overfull, nor a magic bag inside another.
    #[serde(default)]
    pub strict_bags: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(super) enum Round {
    Down,
    Up,
}

/// How far a pool reaches.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(super) enum Within {
    /// Belts and pouches, which have no capacity, are no containers for this.
    Container,
    Carrier,
}

/// Coins of all kinds are one pool.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum CoinCount {
    /// One unit for so many, after the first few.
    PerUnit {
        coins: Qty,
        #[serde(default)]
        free: Qty,
    },
    /// One unit, however many there are, unless they are worth less than this.
    Purse { petty_under: Money },
}

impl Counting {
    pub fn check(&self) -> Result<(), Mistake> {
        if self.step == Number::ZERO || self.compared_in.is_some_and(|unit| unit < self.step) {
            let why = "step must be above 0, and compared_in no less than step.";
            return Err(Mistake::new("step:", why));
        }
        if self.kinds.len() > MOST_KINDS {
            let why = format!("at most {MOST_KINDS} kinds can be pooled apart.");
            return Err(Mistake::new("kinds:", &why));
        }
        if matches!(self.coins, CoinCount::PerUnit { coins: 0, .. }) {
            return Err(Mistake::new("PerUnit", "coins must be above 0."));
        }
        Ok(())
    }
}
