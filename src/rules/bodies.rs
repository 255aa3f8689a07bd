//! A body as the rules see it: what it leaves out comes from its race, or from the usual.

use super::Rules;
use super::capacity::Capacity;
use super::ruleset::{Race, Wearing};
use crate::party::{
    Body, Carrier, CarrierKind, Name, Result, Sex, Size, Speed, Strength, Weight, text,
};
use crate::refuse;

/// What a ruleset wants to know of bodies and armour, so that forms ask for nothing else.
pub struct Traits {
    pub strength: bool,
    pub size: bool,
    pub legs: bool,
    pub sex: bool,
    pub height: bool,
    pub races: Vec<Name>,
    /// Race does more than suggest what a rider weighs.
    pub race_matters: bool,
    pub armour_move: bool,
    pub armour_penalties: bool,
    pub armour_strength: bool,
}

impl Rules {
    pub fn traits(&self) -> Traits {
        let by_body = matches!(self.set.capacity, Capacity::BodyWeight { .. });
        Traits {
            strength: self.set.strength.is_some(),
            size: !self.set.sizes.is_empty(),
            legs: self
                .set
                .sizes
                .iter()
                .any(|(_, biped, quadruped)| biped != quadruped),
            armour_move: self.set.armour.own_move,
            armour_penalties: self.set.armour.swim_times.is_some(),
            armour_strength: self
                .set
                .armour
                .effects
                .iter()
                .any(|effect| matches!(effect.when, Wearing::TooHeavy)),
            race_matters: by_body
                || self
                    .set
                    .races
                    .iter()
                    .any(|race| race.size.is_some() || race.speed.is_some()),
            sex: by_body,
            height: by_body,
            races: self
                .set
                .races
                .iter()
                .map(|race| race.name.clone())
                .collect(),
        }
    }

    pub fn check_strength(&self, strength: Strength) -> Result<()> {
        let Some((lowest, highest)) = self.set.strength else {
            return Ok(());
        };
        let exceptional = self
            .set
            .capacity
            .allowances()
            .iter()
            .any(|(from, _)| from.percentile > 0);
        if !(lowest..=highest).contains(&strength.score)
            || (strength.percentile > 0 && !exceptional)
        {
            let also = if exceptional {
                ", with 18/01 to 18/00"
            } else {
                ""
            };
            refuse!(
                Invalid,
                "{} has no Strength {strength}. It goes from {lowest} to {highest}{also}.",
                self.name()
            );
        }
        Ok(())
    }

    /// The ruleset's own spelling of a race.
    pub fn race_named(&self, name: &Name) -> Result<Name> {
        match self.find_race(name) {
            Some(race) => Ok(race.name.clone()),
            None if self.set.races.is_empty() => Ok(name.clone()),
            None => refuse!(
                Invalid,
                "{} has no race \"{name}\". It has {}.",
                self.name(),
                text::list(self.traits().races)
            ),
        }
    }

    fn find_race(&self, name: &str) -> Option<&Race> {
        let letters = |name: &str| name.to_lowercase().replace([' ', '-'], "");
        self.set
            .races
            .iter()
            .find(|race| race.name.is(name) || letters(&race.name) == letters(name))
    }

    pub(super) fn race(&self, body: &Body) -> Option<&Race> {
        self.find_race(body.race.as_ref()?)
    }

    /// With temporary changes, and within the ruleset's range. None where it plays no part.
    pub fn strength(&self, body: &Body) -> Option<Strength> {
        let (lowest, highest) = self.set.strength?;
        let own = body.strength.unwrap_or(Strength::AVERAGE);
        let boosted = body
            .boosts
            .iter()
            .fold(own, |strength, boost| boost.applied_to(strength));
        Some(match boosted.score.clamp(lowest, highest) {
            score if score == boosted.score => boosted,
            score => Strength::plain(score),
        })
    }

    pub fn size(&self, body: &Body) -> Size {
        body.size
            .or_else(|| self.race(body)?.size)
            .unwrap_or(Size::Medium)
    }

    pub(super) fn own_speed(&self, body: &Body) -> Option<Speed> {
        body.speed
            .or_else(|| self.race(body)?.speed)
            .map(Speed::whole)
    }

    pub(super) fn average_weight(&self, body: &Body) -> Option<Weight> {
        let (male, female) = match body.race {
            Some(_) => self.race(body)?.weight?,
            None => self.set.races.first()?.weight?,
        };
        Some(if body.sex == Some(Sex::Female) {
            female
        } else {
            male
        })
    }

    /// What a carrier weighs without its load, if that is known.
    pub fn body_weight(&self, carrier: &Carrier) -> Option<Weight> {
        let body = &carrier.body;
        let usual_size = self
            .race(body)
            .and_then(|race| race.size)
            .unwrap_or(Size::Medium);
        let usual = carrier.kind == CarrierKind::Character && self.size(body) == usual_size;
        let medium = (usual_size == Size::Medium).then_some(self.set.body_weight);
        body.weight
            .or(self.average_weight(body).or(medium).filter(|_| usual))
    }
}
