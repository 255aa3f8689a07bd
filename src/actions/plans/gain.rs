//! What loot is worth to a party.

use super::keeping::has_any;
use crate::party::{Item, Money, Qty, Role};
use crate::rules::{Rules, names};
use std::iter::Sum;
use std::ops::{Add, Neg};

/// More of one unvalued thing than this are goods by the load, and no find.
pub const MOST_FINDS_IN_A_ROW: Qty = 10;
/// Nobody wonders what these might fetch.
const JUNK: [&str; 10] = [
    "dead",
    "chewed",
    "rusty",
    "rusted",
    "broken",
    "ruined",
    "rotten",
    "mouldy",
    "moldy",
    "worthless",
];
/// A slower pace, or leaving gear, must add more than one part in this many to a haul.
const TRIFLE: u8 = 50;

/// The greatest is the best. Earlier fields count for more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gain {
    /// Magic things, and others that nobody has valued yet.
    pub finds: i64,
    pub magic: i64,
    pub value: Money,
}

pub fn is_find(rules: &Rules, item: &Item) -> bool {
    let is_plain =
        item.kind.container.is_some() || matches!(item.kind.role, Role::Food | Role::Clothing);
    // A book of the dead is no junk.
    let is_junk = || {
        names::phrases(&item.name)
            .next()
            .is_some_and(|noun| has_any(noun, &JUNK))
    };
    item.kind.magic.is_some()
        || item.looks().is_some()
        || rules.value(item).is_none() && !is_plain && !is_junk()
}

impl Gain {
    /// Of so many pieces, with all that they hold.
    pub fn of(rules: &Rules, item: &Item, qty: Qty) -> Self {
        let held = item.and_contents().skip(1);
        Self::of_bare(rules, item, qty) + held.map(|row| Self::of_bare(rules, row, row.qty)).sum()
    }

    fn of_bare(rules: &Rules, item: &Item, qty: Qty) -> Self {
        let finds = if is_find(rules, item) {
            qty.min(MOST_FINDS_IN_A_ROW).into()
        } else {
            0
        };
        Self {
            finds,
            magic: if item.kind.magic.is_some() { finds } else { 0 },
            value: rules.value_of(item, qty).unwrap_or_default(),
        }
    }

    /// What is still worth having instead of this, for the sake of keeping the pace, or gear.
    pub fn less_a_trifle(self) -> Self {
        self.less(self.value.scaled(1, TRIFLE))
    }

    /// The same for the sake of a faster pace than the party has now.
    pub fn less_a_quarter(self) -> Self {
        self.less(self.value.scaled(1, 4))
    }

    /// The same for the sake of one member's speed, or of fewer moves.
    pub fn less_small_change(self) -> Self {
        self.less(self.value.scaled(1, TRIFLE).min(Money::whole(1)))
    }

    fn less(self, amount: Money) -> Self {
        Self {
            value: self.value - amount.max(Money::ZERO),
            ..self
        }
    }

    /// As one figure, given a sum that no haul's value reaches.
    pub fn score(self, above_all: Money) -> i128 {
        (above_all.scaled(2 * self.finds + self.magic, 1) + self.value).grains()
    }
}

impl Add for Gain {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            finds: self.finds + other.finds,
            magic: self.magic + other.magic,
            value: self.value + other.value,
        }
    }
}

impl Neg for Gain {
    type Output = Self;

    fn neg(self) -> Self {
        Self {
            finds: -self.finds,
            magic: -self.magic,
            value: Money::ZERO - self.value,
        }
    }
}

impl Sum for Gain {
    fn sum<I: Iterator<Item = Self>>(gains: I) -> Self {
        gains.fold(Self::default(), Add::add)
    }
}
