//! The rules as plain sums, for planners. In games of weight that is exact. In the others it errs
//! on the heavy side but for rare cases, so a plan is checked on the ledger as well.

use super::counting::{CoinCount, Round};
use super::ledger::Ledger;
use super::load::Load;
use super::party_rules::Rules;
use crate::party::{Item, Measure, Number, Size};

/// How pieces that are pooled make up a bundle. A full one adds the same load wherever it goes.
#[derive(Clone, Copy, Debug)]
pub struct Bundling {
    /// Only things of one pool go in a bundle together.
    pub pool: usize,
    /// How much of `capacity` one piece takes.
    pub piece: Number,
    pub capacity: Number,
    pub load: Load,
}

impl Rules {
    /// Whether loads are nothing but sums, so that a plan can be proven best.
    pub fn is_linear(&self) -> bool {
        self.measure() == Measure::Pounds
    }

    /// None for a thing whose pieces each count by themselves.
    pub fn bundling(&self, item: &Item) -> Option<Bundling> {
        let counting = self.set.counting.as_ref()?;
        let (pool, amount) = self.pooled(item, 1, Size::Medium)?.first()?;
        let one = Number::whole(1);
        let (piece, capacity, load) = match counting.coins {
            _ if item.kind.coin.is_none() => (amount, counting.step, counting.step),
            CoinCount::PerUnit { coins, .. } => (one, Number::whole(coins), one),
            CoinCount::Purse { .. } => (Number::ZERO, one, one),
        };
        let load = load.cast();
        (piece < capacity).then_some(Bundling {
            pool,
            piece,
            capacity,
            load,
        })
    }

    /// Room on a carrier of this size, in loads as a Medium one would feel them.
    pub fn medium_room(&self, room: Load, size: Size) -> Load {
        match size {
            Size::Fine | Size::Diminutive | Size::Tiny => room.scaled(1, 2),
            Size::Small | Size::Medium => room,
            Size::Large => room.scaled(2, 1),
            Size::Huge => room.scaled(4, 1),
            Size::Gargantuan | Size::Colossal => room.scaled(8, 1),
        }
    }

    /// What a full bundle counts for on a carrier of this size.
    pub fn bundle_load(&self, bundling: Bundling, size: Size) -> Load {
        match &self.set.counting {
            Some(counting) if counting.by_size => {
                counting.resized(bundling.load, Size::Medium, size)
            }
            _ => bundling.load,
        }
    }
}

impl Ledger {
    /// The most that one piece, with all in it that is known, adds to a carrier of this size.
    pub fn most_added_by(&self, item: &Item, size: Size) -> Load {
        let rules = self.rules();
        let Some(counting) = &rules.set.counting else {
            if item.holds_anything() {
                return self.tally(item, size).load;
            }
            // Rounded up, for the rare lot that does not divide evenly.
            let lot = rules.load_of(item, item.kind.lot).unwrap_or_default();
            return Load::from_grains(num_integer::div_ceil(lot.grains(), item.kind.lot.into()));
        };
        let one = Item {
            qty: 1,
            ..item.clone()
        };
        let tally = rules.tally_afresh(&one, size);
        let may_complete_one = counting.round == Round::Down && !tally.pools.is_empty();
        let odd = if may_complete_one {
            counting.step.cast()
        } else {
            Load::ZERO
        };
        tally.load + rules.settle(&tally.pools, size, false) + odd
    }
}
