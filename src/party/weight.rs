//! What a thing weighs, in pounds, Bulk or slots.
//!
//! No rate turns one of these into another. So a weight has a figure for each that is known, and a
//! game reads only its own: a party that changes games and comes back has lost nothing.

use super::error::{Error, Result};
use super::exact::{Factor, Number};
use super::stored::serde_as_text;
use super::text::excerpt;
use super::unit::{Measure, Unit};
use crate::refuse;
use std::str::FromStr;
use std::{array, fmt, ops};

/// By [`Measure`]. At least one figure is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weight([Option<Number>; 3]);

impl Weight {
    pub fn new(measure: Measure, figure: Number) -> Self {
        Self(Measure::ALL.map(|each| (each == measure).then_some(figure)))
    }

    pub fn pounds(figure: Number) -> Self {
        Self::new(Measure::Pounds, figure)
    }

    pub fn figure(self, measure: Measure) -> Option<Number> {
        self.0[measure as usize]
    }

    pub fn figures(self) -> impl Iterator<Item = (Measure, Number)> {
        let all = Measure::ALL.into_iter();
        all.filter_map(move |measure| Some((measure, self.figure(measure)?)))
    }

    pub fn scaled(self, times: impl Into<i128>, over: impl Into<i128>) -> Self {
        let (times, over) = (times.into(), over.into());
        Self(self.0.map(|figure| Some(figure?.scaled(times, over))))
    }

    /// With the other's figures where this has none.
    pub fn or(self, other: Option<Self>) -> Self {
        Self(array::from_fn(|index| {
            self.0[index].or_else(|| other?.0[index])
        }))
    }

    /// None if that was the only figure.
    pub fn without(mut self, measure: Measure) -> Option<Self> {
        self.0[measure as usize] = None;
        self.0.iter().any(Option::is_some).then_some(self)
    }

    pub fn only(self, measure: Measure) -> Option<Self> {
        Some(Self::new(measure, self.figure(measure)?))
    }

    /// `old` with a new figure or, given none, with its figure in `measure` unknown.
    pub fn restated(old: Option<Self>, new: Option<Self>, measure: Measure) -> Option<Self> {
        match new {
            Some(new) => Some(new.or(old)),
            None => old?.without(measure),
        }
    }

    pub fn is_storable(self) -> bool {
        self.figures().all(|(_, figure)| figure.is_storable())
    }
}

impl ops::Mul<Factor> for Weight {
    type Output = Self;

    fn mul(self, factor: Factor) -> Self {
        Self(self.0.map(|figure| Some(figure? * factor)))
    }
}

impl Unit {
    pub fn weight(self, figure: Number) -> Weight {
        Weight::new(self.measure(), self.in_measure(figure))
    }

    /// None if the weight is not known in this unit's measure.
    pub fn figure(self, weight: Weight) -> Option<Number> {
        Some(self.of_measure(weight.figure(self.measure())?))
    }

    /// Reads "2.5lb", "L", "1 Bulk 3 L", or a bare figure in this unit.
    pub fn read(self, text: &str) -> Result<Weight> {
        let text = text.trim();
        if let Some((measure, figure)) = self.word(text) {
            return Ok(Weight::new(measure, figure));
        }
        let (figure, rest) = Number::split(text);
        if !figure.contains(char::is_numeric) {
            refuse!(
                Invalid,
                "\"{}\" is not a weight. Write it like {}.",
                excerpt(text),
                self.measure().examples()
            );
        }
        let (word, light) = rest.split_at(rest.find(char::is_numeric).unwrap_or(rest.len()));
        let unit = match word.trim_end_matches([' ', ',', ';', '+']) {
            "" => self,
            "lb" => Self::Lb,
            other => other.parse()?,
        };
        let figure = figure.parse()?;
        let mut amount = unit.in_measure(figure);
        // A part of a small unit may be finer than a weight can be.
        if unit.of_measure(amount) != figure {
            amount = amount.to_last_decimal();
        }
        if !light.is_empty() {
            amount += light_items(unit, light, text)?;
        }
        if !amount.is_storable() {
            refuse!(
                OverLimit,
                "{text} is too heavy: weights go up to 1,000,000,000 {}.",
                unit.measure().unit()
            );
        }
        Ok(Weight::new(unit.measure(), amount))
    }

    /// The weights that a game has a word for.
    fn word(self, text: &str) -> Option<(Measure, Number)> {
        let tenths = |tenths: u8| Number::whole(tenths).scaled(1, 10);
        Some(match (self.measure(), &*text.to_lowercase()) {
            (_, "l" | "light") => (Measure::Bulk, tenths(1)),
            (Measure::Bulk, "-" | "–" | "—" | "negligible") => (Measure::Bulk, Number::ZERO),
            (Measure::Slots, "petty" | "free") => (Measure::Slots, Number::ZERO),
            (Measure::Slots, "bulky") => (Measure::Slots, Number::whole(2)),
            _ => return None,
        })
    }
}

/// The "3 L" of "1 Bulk 3 L".
fn light_items(first: Unit, light: &str, whole: &str) -> Result<Number> {
    let (count, unit) = Number::split(light);
    if first != Unit::Bulk || unit.parse() != Ok(Unit::Light) {
        refuse!(
            Invalid,
            "\"{}\" is more than one weight. Write it like {}.",
            excerpt(whole),
            first.measure().examples()
        );
    }
    Ok(Unit::Light.in_measure(count.parse()?))
}

/// A stored weight names its units, so that it means the same under every ruleset: "3 lb or 1 Bulk".
impl FromStr for Weight {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (first, others) = match text.split_once(" or ") {
            Some((first, others)) => (first, Some(others)),
            None => (text, None),
        };
        if Number::split(first).1.is_empty() {
            refuse!(
                Invalid,
                "the weight \"{}\" needs a unit, like \"2.5 lb\", \"25 gp\", \"1 Bulk\" or \"2 slots\".",
                excerpt(first)
            );
        }
        let mut weight = Unit::Lb.read(first)?;
        for other in others.iter().flat_map(|others| others.split(" or ")) {
            weight = weight.or(Some(other.parse()?));
        }
        Ok(weight)
    }
}

impl fmt::Display for Weight {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, (measure, figure)) in self.figures().enumerate() {
            let or = if index > 0 { " or " } else { "" };
            write!(f, "{or}{}", measure.unit().in_full(figure))?;
        }
        Ok(())
    }
}

serde_as_text!(Weight, "a weight in quotes, like \"2.5 lb\"");
