//! Carrying one thing or carrier over to another ruleset, without losing anything.
//!
//! Items keep their weights and values. In a game of another measure they gain its catalogue's
//! figure, and keep any of their own for the way back. Armour and animals take the new catalogue's
//! figures, since the old ones mean nothing there, and speeds are restated in the new unit.

use crate::events::Conversion;
use crate::party::{Carrier, Container, Item, Measure, Name, Role, Weight};
use crate::rules::Rules;
use std::collections::BTreeSet;

pub struct Converter<'a> {
    old: &'a Rules,
    new: &'a Rules,
    conversions: BTreeSet<Conversion>,
    unweighed: BTreeSet<Name>,
}

impl<'a> Converter<'a> {
    pub fn new(old: &'a Rules, new: &'a Rules) -> Self {
        Self {
            old,
            new,
            conversions: BTreeSet::new(),
            unweighed: BTreeSet::new(),
        }
    }

    /// What did not carry over as it was.
    pub fn conversions(mut self) -> BTreeSet<Conversion> {
        if !self.unweighed.is_empty() {
            self.conversions
                .insert(Conversion::NowWeighed(self.unweighed));
        }
        self.conversions
    }

    /// One game's slot is not another's.
    fn changes_measure(&self) -> bool {
        self.old.measure() != self.new.measure() || self.new.measure() == Measure::Slots
    }

    fn note(&mut self, conversion: Conversion) {
        self.conversions.insert(conversion);
    }

    fn coins(&mut self, item: &mut Item) {
        let coin = item.name.clone();
        match (self.old.coin_of(item), self.new.coin_of(item)) {
            (Some(was), Some(now)) if was.value != now.value => {
                self.note(Conversion::CoinRate {
                    coin,
                    was: was.value,
                    now: now.value,
                });
            }
            (Some(was), None) => {
                item.kind.value = Some(was.value);
                self.note(Conversion::ForeignCoin(coin));
            }
            (None, Some(_)) => item.kind.value = None,
            _ => {}
        }
    }

    pub fn item(&mut self, item: &mut Item) {
        if item.kind.coin.is_some() {
            return self.coins(item);
        }
        let is_known = |rules: &Rules, item: &Item| rules.load_of(item, 1).is_some();
        let is_newly_weighed = is_known(self.old, item) && !is_known(self.new, item);
        if item.kind.armour.is_none() && !is_newly_weighed && !self.changes_measure() {
            return;
        }
        let was = self.old.catalogue().figures_of(&item.name);
        let now = self.listed_now(&item.name);
        self.armour(item, was.as_ref(), now.as_ref());
        match &now {
            Some(now) if self.changes_measure() => self.measure(item, was.as_ref(), now),
            Some(now) if is_newly_weighed => {
                item.kind.weight =
                    self.carried_over(item.kind.weight, None, now.plain_weight(item.kind.lot))
            }
            _ => {}
        }
        if is_newly_weighed && !is_known(self.new, item) {
            self.unweighed.insert(item.name.clone());
        }
    }

    /// By its own name or, between measures, by any other that the old catalogue has for it.
    fn listed_now(&self, name: &str) -> Option<Item> {
        let catalogue = self.new.catalogue();
        let by_another_name = || {
            let was = self
                .old
                .catalogue()
                .entry(name)
                .filter(|_| self.changes_measure())?;
            Some(
                was.also
                    .iter()
                    .find_map(|name| catalogue.entry(name))?
                    .item
                    .bare(),
            )
        };
        let exactly = catalogue.entry(name).map(|entry| entry.item.bare());
        exactly
            .or_else(by_another_name)
            .or_else(|| catalogue.figures_of(name))
    }

    fn armour(&mut self, item: &mut Item, was: Option<&Item>, now: Option<&Item>) {
        let figures = |listed: Option<&Item>| listed.and_then(|listed| listed.kind.armour);
        let is_armour =
            matches!(item.kind.role, Role::Armour | Role::Shield) && self.changes_measure();
        if item.kind.armour.is_none() && !is_armour {
            return;
        }
        if now.is_none() && was.is_some() {
            self.note(Conversion::UnlistedArmour(item.name.clone()));
        } else if was.is_none() || figures(was) != figures(now) {
            item.kind.armour = figures(now).or(item.kind.armour);
        }
    }

    /// `own` with the new catalogue's figure if it lacks one. A figure that is just the old
    /// catalogue's goes, since that can give it again.
    fn carried_over(
        &self,
        own: Option<Weight>,
        was: Option<Weight>,
        now: Option<Weight>,
    ) -> Option<Weight> {
        let old = self.old.measure();
        let is_stock = was.is_some() && own.and_then(|own| own.only(old)) == was;
        let own = if is_stock {
            own.and_then(|own| own.without(old))
        } else {
            own
        };
        own.map(|own| own.or(now)).or(now)
    }

    fn measure(&self, item: &mut Item, was: Option<&Item>, now: &Item) {
        let uses = |item: &Item| item.state.charges.filter(|_| item.has_uses());
        let is_food = item.kind.role == Role::Food;
        // A day's food stays a day's, though one game's ration is a week of them.
        let days = |item: &Item| uses(item).filter(|_| is_food).map_or(1, |uses| uses.max());
        let weight = |listed: &Item| {
            Some(
                listed
                    .plain_weight(item.kind.lot)?
                    .scaled(days(item), days(listed)),
            )
        };
        item.kind.weight = self.carried_over(item.kind.weight, was.and_then(weight), weight(now));
        if !is_food && item.kind.role == now.kind.role && item.state.charges == was.and_then(uses) {
            item.state.charges = uses(now).or(item.state.charges.filter(|_| !item.has_uses()));
        }
        let figure = |listed: Option<&Item>, of: fn(&Container) -> Option<Weight>| {
            of(listed?.kind.container.as_ref()?)
        };
        if let Some(bag) = &mut item.kind.container {
            bag.holds = self.carried_over(
                bag.holds,
                figure(was, |bag| bag.holds),
                figure(Some(now), |bag| bag.holds),
            );
            bag.ignores = self.carried_over(
                bag.ignores,
                figure(was, |bag| bag.ignores),
                figure(Some(now), |bag| bag.ignores),
            );
        }
    }

    pub fn carrier(&mut self, carrier: &mut Carrier) {
        let name = carrier.name.clone();
        let listed = |rules: &Rules| {
            Some(
                rules
                    .catalogue()
                    .beast(carrier.like.as_ref()?)?
                    .body
                    .clone(),
            )
        };
        match (listed(self.old), listed(self.new)) {
            (Some(was), Some(now)) if was == carrier.body => {
                carrier.body = now;
                return;
            }
            (_, Some(now))
                if self.changes_measure() && self.new.limits_by_hand(&carrier.body).is_empty() =>
            {
                carrier.body.limits.extend(now.limits);
            }
            (Some(_), None) => self.note(Conversion::UnlistedAnimal(name.clone())),
            _ => {}
        }
        let has_limits = |rules: &Rules| !rules.limits_by_hand(&carrier.body).is_empty();
        if has_limits(self.old) && !has_limits(self.new) {
            self.note(Conversion::NoLimits(name.clone()));
        }
        if let Some(speed) = &mut carrier.body.speed {
            *speed = self.new.speed_from(*speed, self.old.base_speed());
        }
        if let Some(strength) = carrier.body.strength
            && self.new.check_strength(strength).is_err()
        {
            self.note(Conversion::Strength {
                carrier: name.clone(),
                strength,
            });
        }
        if let Some(race) = carrier.body.race.clone()
            && self.new.race_named(&race).is_err()
        {
            self.note(Conversion::Race {
                carrier: name.clone(),
                race,
            });
        }
        if self.new.check_limits(carrier).is_err() {
            self.note(Conversion::Limits(name));
        }
    }
}
