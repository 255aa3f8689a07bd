//! A ruleset together with one party's own choices.

use super::builtin::{builtin_ids, builtin_text};
use super::catalogue::Catalogue;
use super::ruleset::Ruleset;
use super::switches::{Switch, Switches};
use super::upkeep::Upkeep;
use crate::party::{Item, Name, Result, Settings, Speed, Weight};
use std::sync::{Arc, OnceLock};

/// The rules that one party plays by: a ruleset, its switches and its catalogue.
#[derive(Debug)]
pub struct Rules {
    pub(super) set: Ruleset,
    pub(super) switches: Switches,
    upkeep: Upkeep,
    own_entries: Vec<Arc<Item>>,
    /// Read on first use, since opening a party does not need it.
    catalogue: OnceLock<Catalogue>,
}

impl Rules {
    pub fn for_party(settings: &Settings) -> Result<Self> {
        let mut set = match &settings.house_rules {
            Some(text) => Ruleset::read(text).map_err(|why| why.at("the house rules"))?,
            None => Ruleset::read(builtin_text(&settings.rules)?)?,
        };
        Ok(Self {
            switches: Switches::read(&settings.switches)?,
            upkeep: set
                .upkeep
                .take()
                .unwrap_or_else(|| usual_upkeep(set.catalogue.as_ref())),
            set,
            own_entries: settings.catalogue.clone(),
            catalogue: OnceLock::new(),
        })
    }

    pub fn builtin(id: &str) -> Result<Self> {
        Self::for_party(&Settings {
            rules: id.parse()?,
            ..Settings::default()
        })
    }

    pub fn id(&self) -> &str {
        &self.set.id
    }

    pub fn name(&self) -> &str {
        &self.set.name
    }

    /// The switches that make a difference under this ruleset.
    pub fn switches(&self) -> impl Iterator<Item = &'static Switch> {
        Switch::all_for(&self.set)
    }

    pub fn catalogue(&self) -> &Catalogue {
        self.catalogue
            .get_or_init(|| Catalogue::new(&self.set, &self.own_entries))
    }

    pub(super) fn upkeep(&self) -> &Upkeep {
        &self.upkeep
    }

    /// What a thing that the catalogue lacks weighs, where the rules say.
    pub fn usual_weight(&self) -> Option<Weight> {
        self.set.usual_weight
    }

    /// Whether a character needs a container, a belt or a hand for each thing.
    pub fn needs_stowing(&self) -> bool {
        !self.set.carried_loose
    }

    pub fn riders_weigh(&self) -> bool {
        self.set.body_weight.is_some()
    }

    /// Whether load makes any difference to speed. If not, speeds are not worth showing.
    pub fn has_speeds(&self) -> bool {
        self.set.tiers.iter().any(|tier| tier.slows())
    }

    pub fn show_speed(&self, speed: Speed) -> String {
        speed.shown() + &self.set.speed_unit
    }

    pub fn bags_clash(&self) -> bool {
        self.set.bags_clash
    }

    /// A speed in these rules, from a game whose usual speed is `usual`. Games whose usual speeds
    /// are close count in the same unit, so between them it stays.
    pub fn speed_from(&self, speed: u16, usual: u16) -> u16 {
        if self.base_speed().abs_diff(usual) < self.base_speed().min(usual) {
            return speed;
        }
        // Feet come in fives.
        let step = if self.base_speed().is_multiple_of(5) {
            5
        } else {
            1
        };
        let (exact, over) = (
            u64::from(speed) * u64::from(self.base_speed()),
            u64::from(usual) * step,
        );
        let scaled = (exact + over / 2) / over * step;
        scaled.try_into().unwrap_or(u16::MAX)
    }

    /// A fifth-edition speed in these rules, where 30 feet is the usual one.
    pub fn speed_from_feet(&self, feet: u16) -> u16 {
        self.speed_from(feet, 30)
    }

    pub fn base_speed(&self) -> u16 {
        self.set.base_speed
    }
}

fn usual_upkeep(catalogue: Option<&Name>) -> Upkeep {
    let mut sets = builtin_ids().filter_map(|id| Ruleset::read(builtin_text(id).ok()?).ok());
    let game = sets.find(|set| {
        set.catalogue
            .iter()
            .zip(catalogue)
            .any(|(own, id)| own.is(id))
    });
    game.and_then(|set| set.upkeep).unwrap_or_default()
}
