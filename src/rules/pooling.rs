//! Small things that count only together, such as coins and arrows.

use super::counting::{CoinCount, Counting, MOST_KINDS, Round};
use super::load::Load;
use super::party_rules::Rules;
use crate::party::{Item, Number, Qty, Size};
use std::{array, ops};

const COINS: usize = 0;
const OTHER_THINGS: usize = 1;
const FIRST_KIND: usize = 2;

/// What has yet to be rounded. Coins are a count or a worth, and the rest are in the ruleset's unit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Pools([Number; FIRST_KIND + MOST_KINDS]);

impl Pools {
    fn of(pool: usize, amount: Number) -> Self {
        let mut pools = Self::default();
        pools.0[pool] = amount;
        pools
    }

    /// The first pool that has anything in it, and how much.
    pub fn first(&self) -> Option<(usize, Number)> {
        self.0
            .into_iter()
            .enumerate()
            .find(|(_, amount)| *amount != Number::ZERO)
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl ops::Add for Pools {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(array::from_fn(|pool| self.0[pool] + other.0[pool]))
    }
}

impl ops::Sub for Pools {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|pool| self.0[pool] - other.0[pool]))
    }
}

impl Counting {
    pub fn rounded(&self, amount: Number, step: Number) -> Number {
        match self.round {
            Round::Down => amount.floor_to(step),
            Round::Up => amount.ceil_to(step),
        }
    }

    /// `are_carried` is false for coins that get none of a carrier's free ones.
    fn coin_units(&self, pooled: Number, are_carried: bool) -> Number {
        match self.coins {
            CoinCount::PerUnit { coins, free } => {
                let free = Number::whole(if are_carried { free } else { 0 });
                let counted = (pooled - free).max(Number::ZERO);
                self.rounded(counted, Number::whole(coins)).scaled(1, coins)
            }
            CoinCount::Purse { petty_under } => {
                Number::whole(pooled > Number::ZERO && pooled >= petty_under.cast())
            }
        }
    }

    /// What pools count for on a carrier of this size.
    pub fn settle(&self, pools: &Pools, size: Size, are_carried: bool) -> Load {
        if pools.is_empty() {
            return Load::ZERO;
        }
        let things = pools.0[OTHER_THINGS..].iter();
        let things = things.filter(|&&amount| amount > Number::ZERO);
        let things = things.map(|&amount| self.rounded(amount, self.step).cast());
        let coins = self
            .coin_units(pools.0[COINS], are_carried)
            .count_of(Number::whole(1));
        self.resized(Load::whole(1), Size::Medium, size)
            .scaled(coins, 1)
            + things.sum()
    }
}

impl Rules {
    /// What `qty` of a thing add to the pools of a carrier of this size. None if each piece counts by itself.
    pub(super) fn pooled(&self, item: &Item, qty: Qty, size: Size) -> Option<Pools> {
        let counting = self.set.counting.as_ref()?;
        if item.kind.coin.is_some() {
            let amount = match counting.coins {
                _ if !self.switches.coin_weight => Number::ZERO,
                CoinCount::PerUnit { .. } => Number::whole(qty),
                CoinCount::Purse { .. } => self.value_of(item, qty)?.cast(),
            };
            return Some(Pools::of(COINS, amount));
        }
        let each: Number = self.load_of(item, 1)?.cast();
        if each.floor_to(counting.step) == each {
            return None;
        }
        // The name that players know, so that they get the GM's total.
        let name = item.known_name().to_lowercase();
        let kind = counting
            .kinds
            .iter()
            .position(|kind| name.contains(&kind.to_lowercase()));
        let pool = kind.map_or(OTHER_THINGS, |kind| FIRST_KIND + kind);
        // Every piece counts the same however a stack is split, and a whole lot is never rounded past its figure.
        let lot = self.load_of(item, item.kind.lot)?.grains();
        let each = Number::from_grains(match counting.round {
            Round::Down => num_integer::div_ceil(lot, item.kind.lot.into()),
            Round::Up => each.grains(),
        });
        let made_for = item
            .kind
            .size
            .filter(|_| counting.by_size)
            .unwrap_or(Size::Medium);
        let step = counting.resized(counting.step.cast(), made_for, size);
        Some(Pools::of(
            pool,
            each.scaled(qty, 1)
                .scaled(step.count_of(counting.step.cast()), 1),
        ))
    }

    pub(super) fn settle(&self, pools: &Pools, size: Size, are_carried: bool) -> Load {
        let counting = self.set.counting.as_ref();
        counting.map_or(Load::ZERO, |rule| rule.settle(pools, size, are_carried))
    }
}
