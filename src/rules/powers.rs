//! Which magic things work for a carrier just now, and how many may.

use super::load::Load;
use super::names;
use super::party_rules::Rules;
use super::upkeep::WornLimit;
use crate::party::{Carrier, Item, Power, Speed, Strength};
use std::sync::Arc;

/// Why a character cannot be attuned to one more thing.
pub enum BondLimit<'a> {
    InAll(usize),
    OfAKind(&'a WornLimit),
    /// No two copies of one thing.
    SameThing,
}

impl Rules {
    /// Whether a thing that a carrier wears is attuned if it must be, and not one too many of its kind.
    pub fn works_for(&self, carrier: &Carrier, item: &Item) -> bool {
        let is_bonded = !item.needs_attunement() || item.state.attuned == Some(carrier.id);
        is_bonded && item.qty > 0 && self.has_its_place(carrier, item)
    }

    /// The worn things that bear on a carrier's load, speed or needs.
    pub fn working<'a>(&'a self, carrier: &'a Carrier) -> impl Iterator<Item = &'a Item> {
        let worn = carrier.worn.iter().map(Arc::as_ref);
        worn.filter(|item| {
            item.powers()
                .iter()
                .any(|power| !matches!(power, Power::Drunk(_)))
                && self.works_for(carrier, item)
        })
    }

    pub(super) fn powers<'a>(&'a self, carrier: &'a Carrier) -> impl Iterator<Item = &'a Power> {
        self.working(carrier).flat_map(Item::powers)
    }

    pub fn has_power(&self, carrier: &Carrier, power: &Power) -> bool {
        self.powers(carrier).any(|other| other == power)
    }

    fn worn_limit(&self, item: &Item) -> Option<&WornLimit> {
        item.kind.magic.as_ref()?;
        let noun = names::noun(&item.name)?;
        let mut limits = self.upkeep().worn_magic.iter();
        limits.find(|limit| limit.names.iter().any(|name| names::same(name, &noun)))
    }

    /// How many pieces of these fall under a limit, counted no further than to pass it.
    fn count_under<'a>(&self, limit: &WornLimit, items: impl Iterator<Item = &'a Item>) -> u64 {
        let alike = items.filter(|item| item.qty > 0 && self.worn_limit(item) == Some(limit));
        alike
            .take((limit.most as usize).saturating_add(1))
            .map(|item| u64::from(item.qty))
            .sum()
    }

    fn has_its_place(&self, carrier: &Carrier, item: &Item) -> bool {
        let Some(limit) = self.worn_limit(item) else {
            return true;
        };
        let worn = carrier.worn.iter().map(Arc::as_ref);
        if self.upkeep().too_many_stop_all {
            return self.count_under(limit, worn) <= limit.most;
        }
        self.count_under(limit, worn.take_while(|other| other.id != item.id)) < limit.most
    }

    /// The limit that a carrier passes, or would pass, by wearing one of an item.
    pub fn worn_limit_passed(&self, carrier: &Carrier, item: &Item) -> Option<&WornLimit> {
        let limit = self.worn_limit(item)?;
        let worn = || carrier.worn.iter().map(Arc::as_ref);
        let is_on = worn().any(|other| other.id == item.id);
        (self.count_under(limit, worn()) + u64::from(!is_on) > limit.most).then_some(limit)
    }

    /// Whether the game speaks of investing where others speak of attuning.
    pub fn invests(&self) -> bool {
        self.upkeep().invests
    }

    pub fn too_many_stop_all(&self) -> bool {
        self.upkeep().too_many_stop_all
    }

    /// What keeps someone who is attuned to `bonded` from another thing. A game without
    /// attunement allows as many as can be worn.
    pub fn bond_limit(&self, bonded: &[&Item], item: &Item) -> Option<BondLimit<'_>> {
        match self.upkeep().attuned {
            Some(_)
                if !self.upkeep().invests
                    && bonded
                        .iter()
                        .any(|other| names::same(&other.name, &item.name)) =>
            {
                Some(BondLimit::SameThing)
            }
            Some(most) => (bonded.len() >= most).then_some(BondLimit::InAll(most)),
            None => {
                let limit = self.worn_limit(item)?;
                (self.count_under(limit, bonded.iter().copied()) >= limit.most)
                    .then_some(BondLimit::OfAKind(limit))
            }
        }
    }

    /// Such gifts never add up: the best counts.
    pub(super) fn strengthened(&self, carrier: &Carrier, own: Strength) -> Strength {
        let given = self.powers(carrier).filter_map(|power| match *power {
            Power::Strength(strength) => Some(strength),
            Power::Stronger(by, most) => {
                Some(Strength::plain(own.score.saturating_add(by).min(most)))
            }
            _ => None,
        });
        given.fold(own, Strength::max)
    }

    /// Nor do these.
    pub(super) fn quickened(&self, carrier: &Carrier, own: Speed) -> Speed {
        let given = self.powers(carrier).filter_map(|power| match *power {
            Power::Speed(speed) => Some(Speed::whole(speed)),
            Power::Faster(by) => Some(own + Speed::whole(by)),
            _ => None,
        });
        given.fold(own, Speed::max)
    }

    pub(super) fn extra_capacity(&self, carrier: &Carrier) -> Load {
        let given = self.powers(carrier).filter_map(|power| match *power {
            Power::CarriesMore(weight) => self.stated_load(weight),
            _ => None,
        });
        given.max().unwrap_or_default()
    }
}
