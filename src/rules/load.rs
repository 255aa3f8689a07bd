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
        let unit = self.unit();
        Some(
            unit.in_full(unit.figure(weight)?)
                .replace(unit.label(), unit.caption()),
        )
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

    /// "1,117 gp wt", "5 Bulk 3 L".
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

    /// A bare figure to a tenth of a pound or to a whole coin, unless that would take it to a
    /// limit or past one.
    pub fn glance_at_load(&self, load: Load, limits: impl Iterator<Item = Load> + Clone) -> String {
        let Some(step) = self.step_of_a_glance() else {
            return self.show_load_against(load, limits);
        };
        let rounded = load.round_to(step);
        let misleads = |limit: Load| rounded.cmp(&limit) != load.cmp(&limit);
        match limits.clone().any(misleads) {
            true => self.show_load_against(load, limits),
            false if misleads(Load::ZERO) => format!("<{}", self.show_bare_load(step)),
            false => self.show_bare_load(rounded),
        }
    }

    /// Rounded down as finely as a glance needs, unless nothing would be left.
    pub fn floor_to_glance(&self, load: Load) -> Load {
        let step = self.step_of_a_glance().filter(|&step| load >= step);
        step.map_or(load, |step| load.floor_to(step))
    }

    /// None for Bulk and slots, which are coarse already.
    fn step_of_a_glance(&self) -> Option<Load> {
        let unit = self.shown_unit();
        let step = Number::whole(1).scaled(1, if unit.is_coarse() { 10 } else { 1 });
        (unit.measure() == Measure::Pounds).then(|| unit.in_measure(step).cast())
    }

    /// [`Self::show_load_against`], with the unit.
    pub fn show_load_within(&self, load: Load, limits: impl IntoIterator<Item = Load>) -> String {
        match self.measure() {
            Measure::Pounds => {
                let figure = self.show_load_against(load, limits);
                format!("{figure} {}", self.shown_unit().caption())
            }
            Measure::Bulk | Measure::Slots => self.show_load(load),
        }
    }
}
