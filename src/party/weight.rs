//! Weights, and the units that they are typed and shown in.

use super::error::{Error, Result};
use super::exact::{Exact, Number};
use super::stored::serde_as_text;
use super::text::excerpt;
use crate::refuse;
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pounds;

pub type Weight = Exact<Pounds>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Lb,
    Gp,
    Cn,
    Kg,
    Oz,
}

impl Unit {
    /// One of this unit in pounds, as a fraction.
    fn pounds(self) -> (u8, u8) {
        match self {
            Self::Lb => (1, 1),
            Self::Gp | Self::Cn => (1, 10),
            Self::Kg => (11, 5),
            Self::Oz => (1, 16),
        }
    }

    pub fn weight(self, figure: Number) -> Weight {
        let (times, over) = self.pounds();
        figure.scaled(times, over).cast()
    }

    pub fn figure(self, weight: Weight) -> Number {
        let (over, times) = self.pounds();
        weight.scaled(times, over).cast()
    }

    /// Reads "2.5lb", or a bare figure in this unit.
    pub fn read(self, text: &str) -> Result<Weight> {
        let (figure, unit) = Number::split(text);
        if !figure.contains(char::is_numeric) {
            refuse!(
                Invalid,
                "\"{}\" is not a weight. Write it like 5, 2.5lb or 1kg.",
                excerpt(text)
            );
        }
        let unit = match unit {
            "" => self,
            "lb" => Self::Lb,
            other => other.parse()?,
        };
        let figure = figure.parse()?;
        let mut weight = unit.weight(figure);
        // A part of a small unit may be finer than a weight can be.
        if unit.figure(weight) != figure {
            weight = weight.to_last_decimal();
        }
        match weight {
            weight if weight.is_storable() => Ok(weight),
            _ => refuse!(
                OverLimit,
                "{text} is too heavy: weights go up to 1,000,000,000 lb."
            ),
        }
    }

    /// "1,117 gp".
    pub fn show(self, weight: Weight) -> String {
        format!("{} {self}", self.figure(weight).shown())
    }
}

impl FromStr for Unit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(
            match text.trim_end_matches('.').to_ascii_lowercase().as_str() {
                "lb" | "lbs" | "pound" | "pounds" => Self::Lb,
                "gp" => Self::Gp,
                "cn" | "coin" | "coins" => Self::Cn,
                "kg" | "kgs" | "kilo" | "kilos" | "kilogram" | "kilograms" => Self::Kg,
                "oz" | "ounce" | "ounces" => Self::Oz,
                _ => {
                    refuse!(
                        Invalid,
                        "\"{}\" is not a unit of weight. Use lb, gp, cn, kg or oz.",
                        excerpt(text)
                    )
                }
            },
        )
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Lb => "lb",
            Self::Gp => "gp",
            Self::Cn => "cn",
            Self::Kg => "kg",
            Self::Oz => "oz",
        })
    }
}

/// A stored weight names its unit, so that it means the same under every ruleset.
impl FromStr for Weight {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Number::split(text) {
            (_, "") => refuse!(
                Invalid,
                "the weight \"{}\" needs a unit, like \"2.5 lb\" or \"25 gp\".",
                excerpt(text)
            ),
            _ => Unit::Lb.read(text),
        }
    }
}

impl fmt::Display for Weight {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} lb", self.precise())
    }
}

serde_as_text!(Unit, "a unit in quotes, like \"lb\"");
serde_as_text!(Weight, "a weight in quotes, like \"2.5 lb\"");
