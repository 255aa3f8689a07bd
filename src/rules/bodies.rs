//! A body as the rules see it: what it leaves out comes from its race, or from the usual.

use super::load::Load;
use super::party_rules::Rules;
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
    pub armour_slows: bool,
    /// What a powerful build is called, where it makes a difference.
    pub powerful: Option<Name>,
    /// Riders weigh on those who bear them, and their weight is not just a matter of size.
    pub body_weight: bool,
}

impl Rules {
    pub fn traits(&self) -> Traits {
        let set = &self.set;
        let by_body = set.capacity.is_by_body_weight();
        let sets_size_or_speed = |race: &Race| race.size.is_some() || race.speed.is_some();
        let mut armour_effects = set.armour.effects.iter();
        let armour_slows = set.armour.strength_eases.is_some();
        let legs = set.sizes.iter().any(|row| row.two_legs != row.four_legs);
        Traits {
            strength: set.strength.is_some(),
            size: !set.sizes.is_empty(),
            legs,
            sex: by_body,
            height: by_body,
            races: set.races.iter().map(|race| race.name.clone()).collect(),
            race_matters: by_body || set.races.iter().any(sets_size_or_speed),
            armour_move: set.armour.own_move,
            armour_penalties: set.armour.swim_times.is_some() || armour_slows,
            armour_strength: armour_slows
                || armour_effects.any(|effect| matches!(effect.when, Wearing::TooHeavy)),
            armour_slows,
            powerful: match &set.powerful {
                Some((name, _)) => Some(name.clone()),
                None if legs || set.sizes.is_empty() => None,
                None => "Powerful build".parse().ok(),
            },
            body_weight: set.body_weight.is_some() && set.body_weights.is_empty(),
        }
    }

    pub fn strength_is_a_modifier(&self) -> bool {
        self.set.capacity.is_by_modifier()
    }

    /// A score or, in a game of modifiers, "+4". There a bare figure under 8 is a modifier too.
    pub fn read_strength(&self, text: &str) -> Result<Strength> {
        let text = text.trim().replace('−', "-");
        match text.parse() {
            Ok(modifier)
                if self.strength_is_a_modifier() && (modifier < 8 || text.starts_with('+')) =>
            {
                if modifier < -5 {
                    refuse!(Invalid, "A Strength modifier is -5 at the least.");
                }
                Ok(Strength::of_modifier(modifier))
            }
            Err(_) if self.strength_is_a_modifier() => refuse!(
                Invalid,
                "\"{}\" is not a Strength. Give a modifier such as +4, or a score such as 18.",
                text::excerpt(&text)
            ),
            Ok(_) if text.starts_with(['+', '-']) => refuse!(
                Invalid,
                "Give the Strength score, such as 14, and not its modifier."
            ),
            _ => text.parse(),
        }
    }

    pub fn show_strength(&self, strength: Strength) -> String {
        if self.strength_is_a_modifier() {
            return format!("{:+}", strength.modifier());
        }
        strength.to_string()
    }

    pub fn check_strength(&self, strength: Strength) -> Result<()> {
        let Some((lowest, highest)) = self.set.strength else {
            return Ok(());
        };
        let has_exceptional = self.set.capacity.has_exceptional_strength();
        let is_in_range = (lowest..=highest).contains(&strength.score);
        if is_in_range && (strength.percentile == 0 || has_exceptional) {
            return Ok(());
        }
        let also = if has_exceptional {
            ", with 18/01 to 18/00"
        } else {
            ""
        };
        refuse!(
            Invalid,
            "{} has no Strength {strength}. It goes from {lowest} to {highest}{also}.",
            self.name()
        )
    }

    /// The ruleset's own spelling of a race.
    pub fn race_named(&self, name: &Name) -> Result<Name> {
        match self.find_race(name) {
            Some(race) => Ok(race.name.clone()),
            None if self.set.races.is_empty() => Ok(name.clone()),
            None => refuse!(
                NotFound,
                "{} has no race \"{name}\". It has {}.",
                self.name(),
                text::list(self.traits().races)
            ),
        }
    }

    fn find_race(&self, name: &str) -> Option<&Race> {
        let letters = |name: &str| name.to_lowercase().replace([' ', '-'], "");
        let races = || self.set.races.iter();
        let exactly = races().find(|race| race.name.is(name));
        exactly.or_else(|| races().find(|race| letters(&race.name) == letters(name)))
    }

    pub(super) fn race(&self, body: &Body) -> Option<&Race> {
        self.find_race(body.race.as_ref()?)
    }

    /// With worn magic and temporary changes, within the ruleset's range. None where it plays no part.
    pub fn strength(&self, carrier: &Carrier) -> Option<Strength> {
        let (lowest, highest) = self.set.strength?;
        let body = &carrier.body;
        let own = body.strength.unwrap_or(Strength::AVERAGE);
        let points = if self.strength_is_a_modifier() { 2 } else { 1 };
        let boosts = body.boosts.iter();
        let boosted = boosts.fold(own, |strength, boost| boost.applied_to(strength, points));
        let now = self.strengthened(carrier, boosted);
        if (lowest..=highest).contains(&now.score) {
            return Some(now);
        }
        Some(Strength::plain(now.score.clamp(lowest, highest)))
    }

    pub(super) fn height(&self, body: &Body) -> Option<u16> {
        body.height.or_else(|| self.race(body)?.height)
    }

    pub fn size(&self, body: &Body) -> Size {
        body.size
            .or_else(|| self.race(body)?.size)
            .unwrap_or(Size::Medium)
    }

    pub fn is_powerful(&self, body: &Body) -> bool {
        body.powerful || self.race(body).is_some_and(|race| race.powerful)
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
        match body.sex {
            Some(Sex::Female) => Some(female),
            _ => Some(male),
        }
    }

    /// What a carrier weighs without its load, if that is known.
    pub(super) fn body_load(&self, carrier: &Carrier) -> Option<Load> {
        let own = carrier.body.weight.and_then(|own| self.stated_load(own));
        own.or_else(|| self.stated_load(self.usual_body_weight(carrier)?))
    }

    fn usual_body_weight(&self, carrier: &Carrier) -> Option<Weight> {
        let body = &carrier.body;
        let mut by_size = self.set.body_weights.iter();
        if let Some(&(_, weight)) = by_size.find(|(size, _)| *size == self.size(body)) {
            return (carrier.kind != CarrierKind::Vehicle).then_some(weight);
        }
        let race_size = self.race(body).and_then(|race| race.size);
        let usual_size = race_size.unwrap_or(Size::Medium);
        // An average says nothing of an animal, or of someone enlarged.
        if carrier.kind != CarrierKind::Character || self.size(body) != usual_size {
            return None;
        }
        let medium = self.set.body_weight.filter(|_| usual_size == Size::Medium);
        self.average_weight(body).or(medium)
    }
}
