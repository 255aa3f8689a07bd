//! What a ruleset says that a thing or a carrier counts for.
//!
//! A weight is a fact about a thing. A load is what is left of it after bulk, exemptions and magic
//! bags, and is what limits are held against. Only this module turns one into the other.

use super::party_rules::Rules;
use crate::party::{Exact, Number, Unit, Weight};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Counted;

pub type Load = Exact<Counted>;

/// A weight that counts in full.
pub(super) fn in_full(weight: Weight) -> Load {
    weight.cast()
}

fn figure_in(unit: Unit, load: Load) -> Number {
    unit.figure(load.cast())
}

impl Rules {
    /// A capacity or a load that is stated as a weight.
    pub fn stated_load(&self, weight: Weight) -> Load {
        in_full(weight)
    }

    /// In the ruleset's own unit, as JSON has it.
    pub fn load_figure(&self, load: Load) -> Number {
        figure_in(self.unit(), load)
    }

    /// "1,117 gp".
    pub fn show_load(&self, load: Load) -> String {
        format!("{} {}", self.show_bare_load(load), self.shown_unit())
    }

    pub fn show_bare_load(&self, load: Load) -> String {
        self.show_load_against(load, [])
    }

    /// A bare figure that stays on its side of each limit.
    pub fn show_load_against(&self, load: Load, limits: impl IntoIterator<Item = Load>) -> String {
        let figure = |load| figure_in(self.shown_unit(), load);
        figure(load).shown_against(limits.into_iter().map(figure))
    }
}
