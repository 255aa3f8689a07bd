//! A party under its rules, with a running total for every list of items.
//!
//! A step updates only the totals on the path above it, so an edit, or its preview, never adds
//! the whole party up again.

use super::Rules;
use super::ruleset::Which;
use crate::party::{
    Carrier, Factor, Item, ItemId, ItemList, Name, Number, Party, Place, Qty, Result, Role,
    SettingChange, Spot, Step, Weight,
};
use std::ops::{Add, Sub};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Tally {
    pub weight: Weight,
    /// The part of `weight` that a character carries for nothing.
    pub free: Weight,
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
                    weight: self.weight.$method(other.weight),
                    free: self.free.$method(other.free),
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

impl Rules {
    /// Whether this ruleset adds up the weight of things like this.
    pub fn weighs(&self, item: &Item) -> bool {
        item.kind.coin.is_some()
            || self
                .set
                .weighed
                .as_ref()
                .is_none_or(|roles| roles.contains(&item.kind.role))
    }

    /// Whether this row falls under the flat figure for gear.
    pub fn is_flat_gear(&self, item: &Item) -> bool {
        self.set.flat_gear.is_some() && !self.weighs(item) && item.kind.role != Role::Ammo
    }

    pub fn flat_gear(&self) -> Weight {
        self.set.flat_gear.unwrap_or_default()
    }

    /// What `qty` of an item count for, with bulk but without contents or exemptions.
    pub fn weight_of(&self, item: &Item, qty: Qty) -> Option<Weight> {
        match item.kind.coin {
            Some(_) if self.switches.coin_weight => Some(self.set.coin_weight.scaled(qty, 1)),
            None if self.weighs(item) => Some(item.plain_weight(qty)? * item.kind.bulk),
            _ => Some(Weight::ZERO),
        }
    }

    /// Why a character carries every such item for nothing, if they do.
    pub(super) fn always_free(&self, item: &Item) -> Option<&Name> {
        let rule = self
            .set
            .exempt
            .iter()
            .find(|rule| rule.role == item.kind.role && rule.which == Which::AllButBulky)?;
        let bulky = item.kind.bulk.number() > Number::whole(1)
            || item.kind.tags.iter().any(|tag| tag.is("bulky"));
        (!bulky).then_some(&rule.why)
    }

    fn own_tally(&self, item: &Item) -> Tally {
        if item.qty == 0 {
            return Tally::default();
        }
        let weight = self.weight_of(item, item.qty);
        let free = self.always_free(item).is_some();
        Tally {
            weight: weight.unwrap_or_default(),
            free: weight.filter(|_| free).unwrap_or_default(),
            unknown: weight.is_none().into(),
            free_unknown: (weight.is_none() && free).into(),
            gear: self.is_flat_gear(item).into(),
            singles: self
                .set
                .exempt
                .iter()
                .any(|rule| rule.role == item.kind.role && rule.which == Which::One)
                .into(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Ledger {
    party: Party,
    rules: Arc<Rules>,
    totals: imbl::OrdMap<Spot, Tally>,
}

impl Ledger {
    pub fn new(party: Party) -> Result<Self> {
        let rules = Arc::new(Rules::for_party(party.settings())?);
        let mut ledger = Self {
            party,
            rules,
            totals: imbl::OrdMap::new(),
        };
        ledger
            .party
            .clone()
            .carriers()
            .for_each(|carrier| ledger.total_carrier(carrier));
        Ok(ledger)
    }

    pub fn party(&self) -> &Party {
        &self.party
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub fn fresh_id(&mut self) -> u64 {
        self.party.fresh_id()
    }

    pub fn retire_ids_below(&mut self, next_id: u64) {
        self.party.retire_ids_below(next_id);
    }

    /// Applies a step and returns its inverse. After a refusal, discard this copy.
    pub fn apply(&mut self, step: Step) -> Result<Step> {
        let id = step.item();
        let before = id.and_then(|id| self.placed_tally(id));
        if let Some((spot, tally)) = before {
            self.shift(spot, Tally::default() - tally);
        }
        let inverse = self.party.apply(step)?;
        match &inverse {
            Step::Remove { item, .. } => self.total_contents(item),
            Step::Leave { carrier } => self.total_carrier(carrier),
            Step::Insert { item, .. } => self.forget(item.and_contents()),
            Step::Join { carrier, .. } => self.forget(carrier.items()),
            Step::Set(SettingChange::Name { .. } | SettingChange::Loadout(_)) => {}
            Step::Set(_) => *self = Self::new(self.party.clone())?,
            _ => {}
        }
        if let Some((spot, tally)) = id.and_then(|id| self.placed_tally(id)) {
            self.shift(spot, tally);
        }
        Ok(inverse)
    }

    pub(super) fn total(&self, spot: Spot) -> Tally {
        self.totals.get(&spot).copied().unwrap_or_default()
    }

    /// An item with everything that it holds.
    pub(super) fn tally(&self, item: &Item) -> Tally {
        let own = self.rules.own_tally(item);
        let Some(container) = &item.kind.container else {
            return own;
        };
        let mut inside = self.total(Spot::In(item.id));
        if container.is_magic() {
            let passes = container.passes;
            let felt = Tally {
                weight: inside.weight * passes,
                free: inside.free * passes,
                singles: 0,
                ..inside
            };
            inside = if passes == Factor::ZERO {
                Tally {
                    unknown: 0,
                    free_unknown: 0,
                    ..felt
                }
            } else {
                felt
            };
        }
        own + inside + self.total(Spot::Outside(item.id))
    }

    fn placed_tally(&self, id: ItemId) -> Option<(Spot, Tally)> {
        Some((
            self.party.spot_of(id).ok()?,
            self.tally(self.party.item(id).ok()?),
        ))
    }

    /// Adds to a list's total, and carries what is felt of it out through each container.
    fn shift(&mut self, mut spot: Spot, mut change: Tally) {
        loop {
            let container = |ledger: &Self| spot.container().and_then(|id| ledger.placed_tally(id));
            let before = container(self);
            self.totals.insert(spot, self.total(spot) + change);
            let (Some((_, before)), Some((around, after))) = (before, container(self)) else {
                return;
            };
            (spot, change) = (around, after - before);
        }
    }

    fn forget<'a>(&mut self, items: impl Iterator<Item = &'a Item>) {
        for container in items.filter(|item| item.kind.container.is_some()) {
            self.totals.remove(&Spot::In(container.id));
            self.totals.remove(&Spot::Outside(container.id));
        }
    }

    fn total_carrier(&mut self, carrier: &Carrier) {
        for place in Place::ALL {
            self.total_list(Spot::On(carrier.id, place), carrier.place(place));
        }
    }

    fn total_contents(&mut self, item: &Item) {
        if item.kind.container.is_some() {
            self.total_list(Spot::In(item.id), &item.contents);
            self.total_list(Spot::Outside(item.id), &item.outside);
        }
    }

    fn total_list(&mut self, spot: Spot, items: &ItemList) {
        let mut total = Tally::default();
        for item in items.iter() {
            self.total_contents(item);
            total = total + self.tally(item);
        }
        if total != self.total(spot) {
            self.totals.insert(spot, total);
        }
    }
}
