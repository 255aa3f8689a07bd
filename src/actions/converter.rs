//! Carrying one thing or carrier over to another ruleset, without losing anything.
//!
//! Items keep their weights and values. In a game of another measure they gain its catalogue's
//! figure, and keep any of their own for the way back. Armour and animals take the new catalogue's
//! figures but for those that the user has changed, and speeds are restated in the new unit.

use super::stock::Stock;
use crate::events::Conversion;
use crate::party::{Body, Carrier, Container, Item, Measure, Name, Role, Size, Weight};
use crate::rules::{Rules, builtin_ids};
use clap::ValueEnum;
use std::cell::OnceCell;
use std::collections::BTreeSet;

pub struct Converter<'a> {
    old: &'a Rules,
    new: &'a Rules,
    /// Where figures may have come from, if the old game has none for a thing.
    earlier: OnceCell<Vec<Rules>>,
    conversions: BTreeSet<Conversion>,
    unweighed: BTreeSet<Name>,
}

impl<'a> Converter<'a> {
    pub fn new(old: &'a Rules, new: &'a Rules) -> Self {
        Self {
            old,
            new,
            earlier: OnceCell::new(),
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
    fn counts_otherwise(&self) -> bool {
        self.old.measure() != self.new.measure() || self.new.measure() == Measure::Slots
    }

    fn stock<T>(&self, listed: impl Fn(&Rules) -> Option<T>) -> Stock<T> {
        let builtin = || {
            builtin_ids()
                .filter_map(|id| Rules::builtin(id).ok())
                .collect()
        };
        let earlier = || {
            self.earlier
                .get_or_init(builtin)
                .iter()
                .filter_map(&listed)
                .collect()
        };
        Stock(listed(self.old).map_or_else(earlier, |was| vec![was]))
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
        self.flame(item);
        let is_known = |rules: &Rules, item: &Item| rules.load_of(item, 1).is_some();
        let is_newly_weighed = is_known(self.old, item) && !is_known(self.new, item);
        if item.kind.armour.is_none() && !is_newly_weighed && !self.counts_otherwise() {
            return;
        }
        let was = self.listed(self.old, self.new, item);
        let now = self.listed(self.new, self.old, item);
        self.armour(item, was.as_ref(), now.as_ref());
        match &now {
            Some(now) if self.counts_otherwise() => {
                self.weight(item, was.as_ref(), now);
                self.capacity(item, was.as_ref(), now);
            }
            Some(now) if is_newly_weighed => {
                item.kind.weight =
                    self.carried_over(item.kind.weight, None, now.plain_weight(item.kind.lot))
            }
            _ => {}
        }
        if self.counts_otherwise() {
            uses(item, was.as_ref(), now.as_ref());
        }
        if is_newly_weighed && !is_known(self.new, item) {
            self.unweighed.insert(item.name.clone());
        }
    }

    /// A light that burned until it was put out starts on its hours.
    fn flame(&self, item: &mut Item) {
        if item.state.lit && item.state.burns.is_none() && self.old.is_lit_by_use(item) {
            item.state.burns = self.new.light(item).and_then(|light| light.burns);
        }
    }

    /// By its own name or, between measures, by any that the `other` game has for it.
    fn listed(&self, rules: &Rules, other: &Rules, item: &Item) -> Option<Item> {
        let (catalogue, size) = (rules.catalogue(), made_for(item));
        let by_another_name = || {
            let there = other
                .catalogue()
                .entry(&item.name)
                .filter(|_| self.counts_otherwise())?;
            let mut names = there.also.iter().chain([&there.item.name]);
            names.find_map(|name| catalogue.entry(name))
        };
        match catalogue.entry(&item.name).or_else(by_another_name) {
            Some(entry) => Some(entry.made_for(size)),
            None => Some(catalogue.named_after(&item.name, size)?.item),
        }
    }

    fn armour(&mut self, item: &mut Item, was: Option<&Item>, now: Option<&Item>) {
        let figures = |listed: Option<&Item>| listed.and_then(|listed| listed.kind.armour);
        let is_armour =
            matches!(item.kind.role, Role::Armour | Role::Shield) && self.counts_otherwise();
        if item.kind.armour.is_none() && !is_armour {
            return;
        }
        if now.is_none() && was.is_some() {
            self.note(Conversion::UnlistedArmour(item.name.clone()));
        } else if was.is_none() || figures(was) != figures(now) {
            let stock = || self.stock(|rules| self.listed(rules, self.new, item)?.kind.armour);
            item.kind.armour = match (item.kind.armour, figures(now)) {
                (Some(own), Some(now)) => Some(stock().restate(&own, &now)),
                (own, now) => now.or(own),
            };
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

    fn weight(&self, item: &mut Item, was: Option<&Item>, now: &Item) {
        let is_food = item.kind.role == Role::Food;
        // A day's food stays a day's, though one game's ration is a week of them.
        let days = |item: &Item| item.uses().filter(|_| is_food).map_or(1, |uses| uses.max());
        let weight = |listed: &Item| {
            Some(
                listed
                    .plain_weight(item.kind.lot)?
                    .scaled(days(item), days(listed)),
            )
        };
        item.kind.weight = self.carried_over(item.kind.weight, was.and_then(weight), weight(now));
        let is_told_by_tag = size_by_tag(item).is_some();
        item.kind.size = now.kind.size.or(item.kind.size.filter(|_| !is_told_by_tag));
    }

    fn capacity(&self, item: &mut Item, was: Option<&Item>, now: &Item) {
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
        let had_limits = !self.old.limits_by_hand(&carrier.body).is_empty();
        let restated = |body: &Body, rules: &Rules| Body {
            speed: body
                .speed
                .map(|speed| self.new.speed_from(speed, rules.base_speed())),
            ..body.clone()
        };
        let listed = |rules: &Rules| {
            Some(restated(
                &rules.catalogue().beast(carrier.like.as_ref()?)?.body,
                rules,
            ))
        };
        let own = restated(&carrier.body, self.old);
        let (was, now) = (listed(self.old), listed(self.new));
        carrier.body = match &now {
            Some(now) => self.stock(listed).restate(&own, now, self.new.measure()),
            None => own,
        };
        if was.is_some() && now.is_none() {
            self.note(Conversion::UnlistedAnimal(name.clone()));
        }
        if now.is_none() && had_limits && self.new.limits_by_hand(&carrier.body).is_empty() {
            self.note(Conversion::NoLimits(name.clone()));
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

/// Games of weight tag what is made for another size.
fn size_by_tag(item: &Item) -> Option<Size> {
    item.kind
        .tags
        .iter()
        .find_map(|tag| Size::from_str(tag, true).ok())
}

fn made_for(item: &Item) -> Size {
    item.kind
        .size
        .or_else(|| size_by_tag(item))
        .unwrap_or(Size::Medium)
}

/// A torch or a can of oil has uses only in a game that gives it some.
fn uses(item: &mut Item, was: Option<&Item>, now: Option<&Item>) {
    let now = now
        .filter(|now| now.kind.role == item.kind.role)
        .and_then(Item::uses);
    let was = was.and_then(Item::uses);
    match (item.uses(), was) {
        _ if item.kind.role == Role::Food => {}
        (Some(own), Some(was)) if own.max() == was.max() && now.is_none() => {
            item.state.charges = None
        }
        (None, None) => item.state.charges = item.state.charges.or(now),
        _ => {}
    }
}
