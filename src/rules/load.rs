//! What a ruleset says that a thing or a carrier counts for.
//!
//! A weight is a fact about a thing. A load is what is left of it after pooling, sizes, exemptions
//! and magic bags, and is what limits are held against. Only `rules` turns one into the other.

use super::party_rules::Rules;
use crate::party::{Exact, Measure, Number, Result, Unit, Weight};
use crate::refuse;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Counted;

/// In the measure of its ruleset.
pub type Load = Exact<Counted>;

impl Rules {
    pub fn measure(&self) -> Measure {
        self.set.unit.measure()
    }

    /// The unit of bare weights and of JSON.
    pub fn unit(&self) -> Unit {
        self.set.unit
    }

    /// The unit that people are shown.
    pub fn shown_unit(&self) -> Unit {
        let chosen = self.switches.unit;
        let fitting = chosen.filter(|unit| unit.measure() == self.measure());
        fitting.unwrap_or(self.set.unit)
    }

    /// Reads a weight that is typed for this game: "2.5lb", "L", or a bare figure in its unit.
    pub fn read_weight(&self, text: &str) -> Result<Weight> {
        let weight = self.unit().read(text)?;
        if self.stated_load(weight).is_none() {
            refuse!(
                Invalid,
                "{} counts in {}. Write it like {}.",
                self.name(),
                self.unit().label(),
                self.measure().examples()
            );
        }
        Ok(weight)
    }

    /// A weight as it could be typed again, never rounded. None if it is unknown in this game.
    pub fn weight_in_full(&self, weight: Weight) -> Option<String> {
        Some(self.unit().in_full(self.unit().figure(weight)?))
    }

    /// A weight that counts in full. None if it has no figure in this game's measure.
    pub fn stated_load(&self, weight: Weight) -> Option<Load> {
        Some(weight.figure(self.measure())?.cast())
    }

    /// A load as a weight, so that it can be stored.
    pub fn load_as_weight(&self, load: Load) -> Weight {
        Weight::new(self.measure(), load.cast())
    }

    /// In the ruleset's own unit, as JSON has it.
    pub fn load_figure(&self, load: Load) -> Number {
        self.unit().of_measure(load.cast())
    }

    /// In this game's measure or, failing that, in one that it has.
    pub fn show_weight(&self, weight: Weight) -> String {
        let own = self.stated_load(weight).map(|load| self.show_load(load));
        own.unwrap_or_else(|| weight.to_string())
    }

    /// "1,117 gp", "5 Bulk 3 L".
    pub fn show_load(&self, load: Load) -> String {
        let unit = self.shown_unit();
        unit.show(unit.of_measure(load.cast()))
    }

    pub fn show_bare_load(&self, load: Load) -> String {
        self.show_load_against(load, [])
    }

    /// A bare figure that stays on its side of each limit.
    pub fn show_load_against(&self, load: Load, limits: impl IntoIterator<Item = Load>) -> String {
        let unit = self.shown_unit();
        let figure = |load: Load| unit.of_measure(load.cast());
        unit.show_bare(figure(load), limits.into_iter().map(figure))
    }

    /// The same with its unit.
    pub fn show_load_within(&self, load: Load, limits: impl IntoIterator<Item = Load>) -> String {
        match self.measure() {
            Measure::Pounds => {
                let figure = self.show_load_against(load, limits);
                format!("{figure} {}", self.shown_unit().label())
            }
            Measure::Bulk | Measure::Slots => self.show_load(load),
        }
    }
}
