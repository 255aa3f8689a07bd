//! The ways in which a ruleset can state how much a body carries.

use super::mistake::Mistake;
use crate::party::{Measure, Number, Strength, Weight};
use serde::Deserialize;

/// Each row holds from its Strength up to the next row's.
type Allowances = Vec<(Strength, i32)>;

/// Figures are in the ruleset's unit.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum Capacity {
    /// The same bounds for everyone, plus any allowance for Strength.
    Fixed {
        bounds: Vec<u32>,
        #[serde(default)]
        allowance: Allowances,
    },
    /// Bounds for each point of Strength.
    PerStrength(Vec<u32>),
    /// Each of these plus the Strength modifier. Strength is then shown as a modifier.
    PlusModifier(Vec<u32>),
    /// The Strength score itself, but no less than this.
    StrengthOrAtLeast(u32),
    /// A row for each score from 1. Ten more than a score of the last ten multiplies its row.
    Table {
        rows: Vec<(u8, Vec<u32>)>,
        ten_more: u8,
    },
    /// A free load from the race's average weight, then equal increments.
    BodyWeight {
        base: u32,
        increment: u32,
        for_weight: Weight,
        for_height: u16,
        allowance: Allowances,
    },
}

impl Capacity {
    /// `tiers` is the number of bounds that the ruleset's tiers need.
    pub fn check(&self, tiers: usize) -> Result<(), Mistake> {
        if !self.allowances().is_sorted_by_key(|(strength, _)| strength) {
            let why = "allowances must go from the lowest Strength to the highest.";
            return Err(Mistake::new("allowance:", why));
        }
        match self {
            Self::Fixed { bounds, .. } => check_bounds("bounds:", bounds, tiers),
            Self::PerStrength(bounds) => check_bounds("PerStrength", bounds, tiers),
            Self::PlusModifier(bounds) => check_bounds("PlusModifier", bounds, tiers),
            Self::StrengthOrAtLeast(least) => check_bounds("StrengthOrAtLeast", &[*least], tiers),
            Self::Table { rows, .. } => check_table(rows, tiers),
            Self::BodyWeight {
                for_weight,
                for_height,
                ..
            } => {
                if for_weight.figure(Measure::Pounds) < Some(Number::whole(1)) || *for_height == 0 {
                    let why = "for_weight and for_height must be at least 1.";
                    return Err(Mistake::new("for_weight:", why));
                }
                Ok(())
            }
        }
    }

    pub fn is_by_body_weight(&self) -> bool {
        matches!(self, Self::BodyWeight { .. })
    }

    pub fn is_by_modifier(&self) -> bool {
        matches!(self, Self::PlusModifier(_))
    }

    /// Whether scores such as 18/50 make a difference.
    pub fn has_exceptional_strength(&self) -> bool {
        self.allowances()
            .iter()
            .any(|(from, _)| from.percentile > 0)
    }

    fn allowances(&self) -> &[(Strength, i32)] {
        match self {
            Self::Fixed { allowance, .. } | Self::BodyWeight { allowance, .. } => allowance,
            _ => &[],
        }
    }

    pub fn allowance(&self, strength: Strength) -> i32 {
        let rows = self.allowances();
        let row = rows
            .iter()
            .rfind(|(from, _)| *from <= strength)
            .or(rows.first());
        row.map_or(0, |(_, allowance)| *allowance)
    }
}

fn check_table(rows: &[(u8, Vec<u32>)], tiers: usize) -> Result<(), Mistake> {
    if rows.len() < 10 {
        return Err(Mistake::new("rows:", "the table needs at least ten rows."));
    }
    for (expected, (score, bounds)) in (1..).zip(rows) {
        let clue = format!("({score}, [");
        if u32::from(*score) != expected {
            let why = format!("expected the row for Strength {expected}.");
            return Err(Mistake::new(&clue, &why));
        }
        check_bounds(&clue, bounds, tiers)?;
    }
    Ok(())
}

fn check_bounds(clue: &str, bounds: &[u32], tiers: usize) -> Result<(), Mistake> {
    if bounds.len() != tiers || !bounds.is_sorted() {
        let why = format!("give {tiers} rising bounds, one for each tier up to the maximum load.");
        return Err(Mistake::new(clue, &why));
    }
    Ok(())
}
