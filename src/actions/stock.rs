//! Telling a catalogue's figures, which a change of game replaces, from the user's own, which it keeps.

use crate::party::{Armour, Body, Measure, Weight};

/// The figures that some catalogues give for one thing.
pub struct Stock<T>(pub Vec<T>);

impl<T> Stock<T> {
    fn field<F: PartialEq>(&self, own: &T, now: &T, of: impl Fn(&T) -> F) -> F {
        let is_stock = self.0.iter().any(|listed| of(listed) == of(own));
        of(if is_stock { now } else { own })
    }
}

impl Stock<Armour> {
    /// `own`, with `now`'s figures for those that nobody has changed.
    pub fn restate(&self, own: &Armour, now: &Armour) -> Armour {
        if self.0.is_empty() {
            return *now;
        }
        Armour {
            class: self.field(own, now, |armour| armour.class),
            speed: self.field(own, now, |armour| armour.speed),
            max_dex: self.field(own, now, |armour| armour.max_dex),
            check: self.field(own, now, |armour| armour.check),
            strength: self.field(own, now, |armour| armour.strength),
            slows: self.field(own, now, |armour| armour.slows),
        }
    }
}

impl Stock<Body> {
    /// The same for an animal or vehicle. Its own weight and limits in other measures stay, for the way back.
    pub fn restate(&self, own: &Body, now: &Body, measure: Measure) -> Body {
        let is_stock_limit = |measure| {
            self.0
                .iter()
                .any(|listed| listed.limits_in(measure).eq(own.limits_in(measure)))
        };
        let is_own = |limit: &&Weight| limit.figures().any(|(measure, _)| !is_stock_limit(measure));
        let mut limits: Vec<_> = own.limits.iter().filter(is_own).copied().collect();
        if limits.iter().all(|limit| limit.figure(measure).is_none()) {
            limits.extend(&now.limits);
        }
        let listed_weights = self
            .0
            .iter()
            .filter_map(|listed| listed.weight)
            .flat_map(Weight::figures);
        let weight = listed_weights.fold(own.weight, |weight, (measure, figure)| {
            match weight?.figure(measure) {
                Some(own) if own == figure => weight?.without(measure),
                _ => weight,
            }
        });
        Body {
            strength: self.field(own, now, |body| body.strength),
            size: self.field(own, now, |body| body.size),
            quadruped: self.field(own, now, |body| body.quadruped),
            powerful: self.field(own, now, |body| body.powerful),
            speed: self.field(own, now, |body| body.speed),
            weight: weight.map(|own| own.or(now.weight)).or(now.weight),
            limits,
            ..own.clone()
        }
    }
}
