//! What a carrier is like. What is left out comes from the ruleset.

use super::error::{Error, Result};
use super::exact::Number;
use super::merge::merge_by_field;
use super::name::Name;
use super::stored::{is_default, serde_as_text};
use super::text::excerpt;
use super::time::Minutes;
use super::unit::Measure;
use super::weight::Weight;
use crate::{refusal, refuse};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Body {
    #[serde(skip_serializing_if = "is_default")]
    pub strength: Option<Strength>,
    #[serde(skip_serializing_if = "is_default")]
    pub boosts: Vec<Boost>,
    #[serde(skip_serializing_if = "is_default")]
    pub size: Option<Size>,
    #[serde(skip_serializing_if = "is_default")]
    pub quadruped: bool,
    /// Carries as if one size larger, or has the game's feat for carrying more.
    #[serde(skip_serializing_if = "is_default")]
    pub powerful: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub speed: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub race: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub sex: Option<Sex>,
    #[serde(skip_serializing_if = "is_default")]
    pub weight: Option<Weight>,
    /// The average height of the carrier's kind, in inches.
    #[serde(skip_serializing_if = "is_default")]
    pub height: Option<u16>,
    /// Tier bounds set by hand, in place of the ruleset's.
    #[serde(skip_serializing_if = "is_default")]
    pub limits: Vec<Weight>,
}

merge_by_field!(Body {
    strength,
    boosts,
    size,
    quadruped,
    powerful,
    speed,
    race,
    sex,
    weight,
    height,
    limits
});

impl Body {
    /// Limits that were set under another kind of game are kept, but say nothing in this one.
    pub fn limits_in(&self, measure: Measure) -> impl Iterator<Item = Number> {
        self.limits
            .iter()
            .filter_map(move |limit| limit.figure(measure))
    }

    pub fn check(&self) -> Result<()> {
        if !self
            .limits
            .iter()
            .chain(&self.weight)
            .all(|weight| weight.is_storable())
        {
            refuse!(OverLimit, "Weights go from 0 to 1,000,000,000.");
        }
        if !Measure::ALL
            .iter()
            .all(|&measure| self.limits_in(measure).is_sorted())
        {
            refuse!(
                Invalid,
                "Limits must rise from the lightest tier to the heaviest."
            );
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ValueEnum)]
pub enum Size {
    Fine,
    Diminutive,
    Tiny,
    Small,
    Medium,
    Large,
    Huge,
    Gargantuan,
    Colossal,
}

impl Size {
    /// Those that fifth edition and Pathfinder 2e have, as their tools number them.
    pub const TINY_TO_GARGANTUAN: [Self; 6] = [
        Self::Tiny,
        Self::Small,
        Self::Medium,
        Self::Large,
        Self::Huge,
        Self::Gargantuan,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
pub enum Sex {
    Male,
    Female,
}

/// A score, with the percentile of exceptional Strength: 18/00 is 100, and 0 is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Strength {
    pub score: u8,
    pub percentile: u8,
}

impl Strength {
    pub const AVERAGE: Self = Self::plain(10);

    pub const fn plain(score: u8) -> Self {
        Self {
            score,
            percentile: 0,
        }
    }

    /// The lower of the two scores that give it.
    pub fn of_modifier(modifier: i8) -> Self {
        Self::plain(10_u8.saturating_add_signed(modifier.saturating_mul(2)))
    }

    pub fn modifier(self) -> i8 {
        (self.score / 2).cast_signed() - 5
    }
}

impl FromStr for Strength {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let strength = match text.trim().split_once('/') {
            None => text.trim().parse().ok().map(Self::plain),
            Some(("18", "00" | "100")) => Some(Self {
                score: 18,
                percentile: 100,
            }),
            Some(("18", percentile)) => (percentile.parse().ok())
                .filter(|percentile| (1..100).contains(percentile))
                .map(|percentile| Self {
                    score: 18,
                    percentile,
                }),
            Some(_) => None,
        };
        strength.ok_or_else(|| {
            refusal!(
                Invalid,
                "\"{}\" is not a Strength. Give a score such as 14, or 18/01 to 18/99, or 18/00.",
                excerpt(text)
            )
        })
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.percentile {
            0 => write!(f, "{}", self.score),
            percentile => write!(f, "{}/{:02}", self.score, percentile % 100),
        }
    }
}

/// A labelled, temporary change to Strength: "poison -2", "gauntlets =18/00", "rage +4 for 1 min".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Boost {
    label: Name,
    change: StrengthChange,
    /// None if it lasts until it is taken off.
    pub lasts: Option<Minutes>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum StrengthChange {
    By(i8),
    To(Strength),
}

impl Boost {
    pub fn label(&self) -> &Name {
        &self.label
    }

    /// `points` is what each 1 of a change adds to the score.
    pub fn applied_to(&self, strength: Strength, points: i8) -> Strength {
        match self.change {
            StrengthChange::By(0) => strength,
            StrengthChange::By(change) => {
                let change = change.saturating_mul(points);
                Strength::plain(strength.score.saturating_add_signed(change))
            }
            StrengthChange::To(strength) => strength,
        }
    }
}

impl FromStr for Boost {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let unclear = || {
            refusal!(
                Invalid,
                "\"{}\" is not a change to Strength. Write it like \"rage +4\", \"poison -2\" or \"potion =21 for 1 h\".",
                excerpt(text)
            )
        };
        let (label, rest) = text.split_at(text.rfind(['+', '-', '=']).ok_or_else(unclear)?);
        let (change, lasts) = match rest.split_once(" for ") {
            Some((change, lasts)) => (change, Some(lasts.parse()?)),
            None => (rest, None),
        };
        let change = match change.strip_prefix('=') {
            Some(strength) => StrengthChange::To(strength.parse()?),
            None => StrengthChange::By(change.trim().parse().map_err(|_| unclear())?),
        };
        Ok(Self {
            label: label.parse()?,
            change,
            lasts,
        })
    }
}

impl fmt::Display for Boost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.change {
            StrengthChange::By(change) => write!(f, "{} {change:+}", self.label)?,
            StrengthChange::To(strength) => write!(f, "{} ={strength}", self.label)?,
        }
        self.lasts.map_or(Ok(()), |lasts| write!(f, " for {lasts}"))
    }
}

serde_as_text!(Strength, "a Strength in quotes, like \"14\" or \"18/40\"");
serde_as_text!(Boost, "a change to Strength in quotes, like \"rage +4\"");
