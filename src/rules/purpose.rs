//! What a thing is for: how long it burns, whom it feeds, and whether it gets used up.
//!
//! Like a coin's weight, these come from the rules and not from the row, and they go by the words
//! in a thing's name. So any torch burns for an hour, however it came into the party.

use super::names;
use super::party_rules::Rules;
use super::upkeep::Light;
use crate::party::{Item, Minutes, Result, Role};

const FEED: [&str; 5] = ["feed", "fodder", "oats", "hay", "grain"];
const DRINKS: [&str; 5] = ["ale", "beer", "mead", "wine", "water"];
const POTIONS: [&str; 3] = ["potion", "elixir", "philter"];
/// Has a thing of the user's own be used up by `use`.
pub const CONSUMABLE_TAG: &str = "consumable";

/// A day's food.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fare {
    Ration,
    Feed,
}

impl Rules {
    /// Reads a length of time, which may be in the game's own units.
    pub fn read_time(&self, text: &str) -> Result<Minutes> {
        let times = &self.upkeep().times;
        Minutes::read(text, |unit| {
            let (_, seconds) = times.iter().find(|(name, _)| names::same(name, unit))?;
            Some(*seconds)
        })
    }

    /// How a light burns, if the rules know it.
    pub fn light(&self, item: &Item) -> Option<&Light> {
        if item.kind.role != Role::Light {
            return None;
        }
        let mut lights = self.upkeep().lights.iter();
        lights.find(|light| names::has(&item.name, &light.name))
    }

    /// Whether it is a lamp or lantern, which stays when it goes out.
    pub fn takes_oil(&self, item: &Item) -> bool {
        self.light(item).is_some_and(|light| light.oil)
    }

    pub fn is_lit_by_use(&self, item: &Item) -> bool {
        self.light(item).is_some_and(|light| light.by_use)
    }

    pub fn has_lights_by_use(&self) -> bool {
        self.upkeep().lights.iter().any(|light| light.by_use)
    }

    pub fn is_endless(&self, item: &Item) -> bool {
        let never_goes_out = || self.light(item).is_some_and(|light| light.burns.is_none());
        !self.is_lit_by_use(item)
            && item.state.burns.is_none()
            && (item.state.lit || never_goes_out())
    }

    /// How long one piece will burn as it is, without more oil. None if that has no end or is unknown.
    pub fn burning_time(&self, item: &Item) -> Option<Minutes> {
        if item.state.lit || item.state.burns.is_some() {
            return item.state.burns;
        }
        let light = self.light(item)?;
        if light.oil {
            Some(Minutes::ZERO)
        } else {
            light.burns
        }
    }

    /// Whom one piece of a thing feeds for a day.
    pub fn fare(&self, item: &Item) -> Option<Fare> {
        if item.kind.role != Role::Food || item.holds_anything() {
            return None;
        }
        let is_called = |word: &str| names::has(&item.name, word);
        if FEED.into_iter().any(is_called) {
            return Some(Fare::Feed);
        }
        let is_snack = self.upkeep().snacks.iter().any(|snack| is_called(snack));
        (!is_snack && !is_drink(item)).then_some(Fare::Ration)
    }

    /// Whether using a thing is the end of it.
    pub fn is_consumable(&self, item: &Item) -> bool {
        if self.is_plainly_consumable(item) {
            return true;
        }
        match self.catalogue().base_of(&item.name) {
            // A row that was typed into the save may have no role.
            Some(entry) => {
                entry.consumable || (item.kind.role == Role::Gear && self.is_supply(&entry.item))
            }
            None => is_plain_stack(item),
        }
    }

    /// As far as it shows without the catalogue, which takes as long to read as a party.
    pub fn is_plainly_consumable(&self, item: &Item) -> bool {
        self.is_supply(item) || item.kind.tags.iter().any(|tag| tag.is(CONSUMABLE_TAG))
    }

    fn is_supply(&self, item: &Item) -> bool {
        let burns_away = |light: &Light| !light.oil && (light.burns.is_some() || light.by_use);
        matches!(item.kind.role, Role::Food | Role::Fuel | Role::Ammo)
            || self.light(item).is_some_and(burns_away)
    }
}

pub fn is_drink(item: &Item) -> bool {
    let is_called = |word: &str| names::has(&item.name, word);
    match item.kind.role {
        Role::Food => DRINKS.into_iter().any(is_called) && !is_called("ration"),
        _ => POTIONS.into_iter().any(is_called),
    }
}

/// Of things that the catalogue lacks, five smoke bombs are there to be used. One orrery is not.
fn is_plain_stack(item: &Item) -> bool {
    let kind = &item.kind;
    item.qty > 1 && kind.role == Role::Gear && !kind.wear && kind.container.is_none()
}
