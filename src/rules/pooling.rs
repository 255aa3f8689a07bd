//! Small things that count only together, such as coins and arrows, and things of another size.

use super::counting::{CoinCount, Counting, MOST_KINDS, Round};
use super::load::Load;
use super::party_rules::Rules;
use crate::party::{Carrier, CarrierKind, Item, Number, Qty, Role, Size};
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
    fn rounded(&self, amount: Number, step: Number) -> Number {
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
        let count = |amount: Number, step: Number| {
            let each = self.resized(step.cast(), Size::Medium, size);
            each.scaled(amount.count_of(step), 1)
        };
        let things = pools.0[OTHER_THINGS..].iter();
        let things = things.filter(|&&amount| amount > Number::ZERO);
        let things = things.map(|&amount| count(self.rounded(amount, self.step), self.step));
        let coins = self.coin_units(pools.0[COINS], are_carried);
        count(coins, Number::whole(1)) + things.sum()
    }

    /// What one piece of a thing made for one size counts for on a carrier of another.
    pub fn resized(&self, mut load: Load, thing: Size, carrier: Size) -> Load {
        let step: Load = self.step.cast();
        let whole = Load::whole(1);
        for _ in rank(carrier)..rank(thing) {
            load = match load {
                Load::ZERO => step,
                load if load == step => whole,
                load => load.scaled(2, 1),
            };
        }
        for _ in rank(thing)..rank(carrier) {
            load = match load {
                load if load <= step => Load::ZERO,
                load if load == whole => step,
                load => load.scaled(1, 2).floor_to(step),
            };
        }
        load
    }

    /// What one piece counts for when it is not worn.
    pub fn unworn(&self, item: &Item, worn: Load) -> Load {
        let whole = Load::whole(1);
        match worn {
            _ if !self.is_bulkier_unworn(item) => worn,
            Load::ZERO if item.kind.container.is_some() => self.step.cast(),
            worn if worn < whole => whole,
            worn => worn + whole,
        }
    }

    pub fn is_bulkier_unworn(&self, item: &Item) -> bool {
        let is_gear = matches!(item.kind.role, Role::Armour | Role::Tack);
        self.bulkier_unworn && (is_gear || item.ignores().is_some())
    }
}

/// Small counts as Medium, and nothing as less than Tiny or more than Gargantuan.
fn rank(size: Size) -> u8 {
    match size {
        Size::Fine | Size::Diminutive | Size::Tiny => 0,
        Size::Small | Size::Medium => 1,
        Size::Large => 2,
        Size::Huge => 3,
        Size::Gargantuan | Size::Colossal => 4,
    }
}

impl Rules {
    /// The size that a carrier's things are measured against: Medium, where that makes no difference.
    pub fn bearing_size(&self, carrier: &Carrier) -> Size {
        let is_alive = matches!(carrier.kind, CarrierKind::Character | CarrierKind::Mount);
        match self.counts_by_size() && is_alive {
            true if self.size(&carrier.body) != Size::Small => self.size(&carrier.body),
            _ => Size::Medium,
        }
    }

    pub fn counts_by_size(&self) -> bool {
        let counting = self.set.counting.as_ref();
        counting.is_some_and(|counting| counting.by_size)
    }

    /// What `qty` of a thing add to the pools. None if each piece counts by itself.
    pub(super) fn pooled(&self, item: &Item, qty: Qty) -> Option<Pools> {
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
            .position(|kind| name.contains(&**kind));
        let pool = kind.map_or(OTHER_THINGS, |kind| FIRST_KIND + kind);
        Some(Pools::of(pool, self.load_of(item, qty)?.cast()))
    }

    pub(super) fn settle(&self, pools: &Pools, size: Size, are_carried: bool) -> Load {
        let counting = self.set.counting.as_ref();
        counting.map_or(Load::ZERO, |rule| rule.settle(pools, size, are_carried))
    }

    /// How far a load may pass a limit and still be within it: the odd light items.
    pub fn slack(&self) -> Load {
        let counting = self.set.counting.as_ref();
        let slack = counting.and_then(|rule| Some(rule.compared_in? - rule.step));
        slack.unwrap_or_default().cast()
    }

    /// A share of a load, such as half of what is dragged, as the game can count it.
    pub(super) fn in_steps(&self, load: Load) -> Load {
        match &self.set.counting {
            Some(counting) => counting.rounded(load.cast(), counting.step).cast(),
            None => load,
        }
    }

    /// A limit as the game can state it.
    pub(super) fn whole_limit(&self, limit: Load) -> Load {
        match &self.set.counting {
            Some(counting) => limit.floor_to(counting.compared_in.unwrap_or(counting.step).cast()),
            None => limit,
        }
    }
}
