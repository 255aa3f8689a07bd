//! What one row counts for, in a form that can be added up and taken away again.

use super::counting::{CoinCount, Within};
use super::load::Load;
use super::party_rules::Rules;
use super::pooling::Pools;
use super::ruleset::{Exemption, Which};
use crate::party::{Container, Factor, Item, ItemList, Name, Number, Qty, Role, Size, Weight};
use std::ops::{Add, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Tally {
    /// Of all that is not in `pools`.
    pub load: Load,
    /// The part of `load` that a character carries for nothing.
    pub free: Load,
    /// What magic bags keep out of `load`, but would not inside another.
    pub bagged: Load,
    pub pools: Pools,
    /// Rows that count, but whose weight is unknown.
    pub unknown: i32,
    /// Those of them that a character carries for nothing.
    pub free_unknown: i32,
    /// Rows covered by the flat figure for gear.
    pub gear: i32,
    /// Rows that could be the one free thing of their kind.
    pub singles: i32,
}

macro_rules! tally_op {
    ($op:ident, $method:ident) => {
        impl $op for Tally {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self {
                    load: self.load.$method(other.load),
                    free: self.free.$method(other.free),
                    bagged: self.bagged.$method(other.bagged),
                    pools: self.pools.$method(other.pools),
                    unknown: self.unknown.$method(other.unknown),
                    free_unknown: self.free_unknown.$method(other.free_unknown),
                    gear: self.gear.$method(other.gear),
                    singles: self.singles.$method(other.singles),
                }
            }
        }
    };
}
tally_op!(Add, add);
tally_op!(Sub, sub);

impl Tally {
    pub fn of_load(load: Load) -> Self {
        Self {
            load,
            ..Self::default()
        }
    }

    /// What is felt outside a magic bag that passes on this share of its contents' weight.
    fn through_magic_bag(self, passes: Factor) -> Self {
        let mut felt = Self {
            load: self.load * passes,
            free: self.free * passes,
            // An exemption is not spent on what is already lightened.
            singles: 0,
            ..self
        };
        if passes == Factor::ZERO {
            felt.unknown = 0;
            felt.free_unknown = 0;
        }
        felt
    }
}

impl Rules {
    /// Whether this ruleset adds up the weight of things like this.
    pub fn weighs(&self, item: &Item) -> bool {
        match &self.set.weighed {
            Some(roles) => {
                item.kind.coin.is_some() || roles.contains(&item.kind.role) || item.is_barding()
            }
            None => true,
        }
    }

    /// Whether this row falls under the flat figure for gear.
    pub fn is_flat_gear(&self, item: &Item) -> bool {
        self.set.flat_gear.is_some() && !self.weighs(item) && item.kind.role != Role::Ammo
    }

    pub fn flat_gear(&self) -> Load {
        let stated = self.set.flat_gear.and_then(|flat| self.stated_load(flat));
        stated.unwrap_or_default()
    }

    /// What a lot of an item weighs in this game's measure. A coin's weight is the ruleset's.
    pub fn lot_weight(&self, item: &Item) -> Option<Weight> {
        match item.kind.coin {
            Some(_) => Some(self.load_as_weight(self.coins_load(item.kind.lot))),
            None => item.kind.weight?.only(self.measure()),
        }
    }

    fn coins_load(&self, qty: Qty) -> Load {
        let counting = self.set.counting.as_ref();
        match counting.map(|counting| &counting.coins) {
            _ if !self.switches.coin_weight => Load::ZERO,
            Some(&CoinCount::PerUnit { coins, .. }) => Load::whole(qty).scaled(1, coins),
            Some(CoinCount::Purse { .. }) => Load::ZERO,
            None => {
                let each = self.set.coin_weight.and_then(|each| self.stated_load(each));
                each.unwrap_or_default().scaled(qty, 1)
            }
        }
    }

    /// What `qty` of an item are listed at, before contents, exemptions, sizes or rounding.
    pub fn load_of(&self, item: &Item, qty: Qty) -> Option<Load> {
        match item.kind.coin {
            Some(_) => Some(self.coins_load(qty)),
            None if self.weighs(item) => {
                let lot = self.stated_load(item.kind.weight?)?;
                Some(lot.scaled(qty, item.kind.lot) * self.awkwardness(item))
            }
            None => Some(Load::ZERO),
        }
    }

    /// Bulk and slots allow for a thing's shape already.
    pub(super) fn awkwardness(&self, item: &Item) -> Factor {
        if self.set.counting.is_some() {
            Factor::ONE
        } else {
            item.kind.bulk
        }
    }

    /// What `qty` of an item that is not pooled count for on a carrier of this size.
    pub(super) fn borne(&self, item: &Item, qty: Qty, size: Size, is_worn: bool) -> Option<Load> {
        let Some(counting) = &self.set.counting else {
            return self.load_of(item, qty);
        };
        let mut each = self.load_of(item, 1)?;
        if !is_worn {
            each = counting.unworn(item, each);
        }
        // Tack is listed at what it counts for on the animal that it fits.
        if counting.by_size && item.kind.role != Role::Tack {
            each = counting.resized(each, item.kind.size.unwrap_or(Size::Medium), size);
        }
        Some(each.scaled(qty, 1))
    }

    /// What a thing counts for before it is in any party, with its contents. None if that is unknown.
    pub fn load_with_contents(&self, item: &Item) -> Option<Load> {
        let tally = self.tally_afresh(item, Size::Medium);
        (tally.unknown == 0).then(|| self.settled(tally, Size::Medium).load)
    }

    /// Whether a container that is not yet in any party would be too full to lighten what it holds, on a carrier of this size.
    pub fn is_too_full_alone(&self, bag: &Item, size: Size) -> bool {
        bag.kind.container.as_ref().is_some_and(|container| {
            let held = self.held_by(container, self.total_afresh(&bag.contents, size), size);
            self.is_too_full_to_help(container, held.load)
        })
    }

    fn total_afresh(&self, list: &ItemList, size: Size) -> Tally {
        let rows = list.iter().map(|row| self.tally_afresh(row, size));
        rows.fold(Tally::default(), Tally::add)
    }

    pub(super) fn tally_afresh(&self, item: &Item, size: Size) -> Tally {
        let sum = |list| self.total_afresh(list, size);
        let mut tally = self.own_tally(item, size) + sum(&item.outside);
        if let Some(container) = &item.kind.container {
            tally = tally + self.felt_outside(container, sum(&item.contents), size);
        }
        tally
    }

    /// With its pools rounded, as if it were all that someone carried.
    pub(super) fn settled(&self, tally: Tally, size: Size) -> Tally {
        self.settled_as(tally, size, true)
    }

    pub(super) fn settled_as(&self, tally: Tally, size: Size, is_carried: bool) -> Tally {
        Tally {
            load: tally.load + self.settle(&tally.pools, size, is_carried),
            pools: Pools::default(),
            ..tally
        }
    }

    pub(super) fn has_strict_bags(&self) -> bool {
        let counting = self.set.counting.as_ref();
        counting.is_some_and(|counting| counting.strict_bags)
    }

    /// What a container's contents take of its capacity.
    pub(super) fn held_by(&self, container: &Container, inside: Tally, size: Size) -> Tally {
        let mut held = self.settled_as(inside, size, !container.is_magic());
        if container.is_magic() {
            held.load += held.bagged;
            held.bagged = Load::ZERO;
        }
        held
    }

    /// None if nothing limits it by weight in this game.
    pub fn capacity(&self, container: &Container) -> Option<Load> {
        self.stated_load(container.holds?)
    }

    /// Whether being overfull keeps a pack or magic bag from lightening what it holds.
    pub(super) fn is_too_full_to_help(&self, container: &Container, held: Load) -> bool {
        let is_over = |holds| held > holds + self.slack();
        self.has_strict_bags() && self.capacity(container).is_some_and(is_over)
    }

    /// What is felt outside a container of the things inside it.
    pub(super) fn felt_outside(&self, container: &Container, inside: Tally, size: Size) -> Tally {
        if container.is_magic() {
            let held = self.held_by(container, inside, size);
            if self.is_too_full_to_help(container, held.load) {
                return held;
            }
            let mut felt = held.through_magic_bag(container.passes);
            felt.load = self.in_steps(felt.load);
            if self.has_strict_bags() {
                felt.bagged = held.load - felt.load;
            }
            return felt;
        }
        let counting = self.set.counting.as_ref();
        let ends_pools = counting.is_some_and(|counting| counting.within == Within::Container);
        if ends_pools && self.capacity(container).is_some() {
            return self.settled(inside, size);
        }
        inside
    }

    /// Why a character carries every such item for nothing, if they do.
    pub(super) fn always_free(&self, item: &Item) -> Option<&Name> {
        let rule = self.exemption(item, Which::AllButBulky)?;
        let bulky = item.kind.bulk.number() > Number::whole(1)
            || item.kind.tags.iter().any(|tag| tag.is("bulky"));
        (!bulky).then_some(&rule.why)
    }

    /// Whether a row could be the one free thing of its kind.
    pub(super) fn is_single(&self, item: &Item) -> bool {
        self.exemption(item, Which::One).is_some() && item.qty > 0
    }

    fn exemption(&self, item: &Item, which: Which) -> Option<&Exemption> {
        let mut rules = self.set.exempt.iter();
        rules.find(|rule| rule.which == which && rule.covers(item))
    }

    /// A row without what it holds, and not worn, on a carrier of this size.
    pub(super) fn own_tally(&self, item: &Item, size: Size) -> Tally {
        if item.qty == 0 {
            return Tally::default();
        }
        if let Some(pools) = self.pooled(item, item.qty, size) {
            return Tally {
                pools,
                ..Tally::default()
            };
        }
        let load = self.borne(item, item.qty, size, false);
        let free = self.always_free(item).is_some();
        Tally {
            load: load.unwrap_or_default(),
            free: load.filter(|_| free).unwrap_or_default(),
            unknown: load.is_none().into(),
            free_unknown: (load.is_none() && free).into(),
            gear: self.is_flat_gear(item).into(),
            singles: self.is_single(item).into(),
            ..Tally::default()
        }
    }
}
