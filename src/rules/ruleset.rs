//! The shape of a ruleset file, and the checks that make a house-ruled one safe to use.

use super::capacity::Capacity;
use super::pace::Pace;
use super::{Beast, Coin, Entry, builtin};
use crate::party::ron::{on_line_of, read_ron};
use crate::party::{
    ArmourClass, Error, Factor, Name, Number, Qty, Result, Role, Size, Unit, Weight, text,
};
use crate::refusal;
use serde::Deserialize;
use std::sync::Arc;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ruleset {
    pub id: Name,
    pub name: Name,
    pub(super) unit: Unit,
    #[serde(deserialize_with = "suffix")]
    pub(super) speed_unit: String,
    pub(super) base_speed: u16,
    /// Other measures of speed, as shares of it.
    #[serde(default)]
    pub(super) also_moves: Vec<(Factor, Name)>,
    pub(super) coins: Vec<Coin>,
    pub(super) coin_weight: Weight,
    /// How many loose coins fill a hand.
    pub(super) handful: Qty,
    /// The lowest and highest score, where Strength plays a part.
    #[serde(default)]
    pub(super) strength: Option<(u8, u8)>,
    pub(super) capacity: Capacity,
    /// Each size's multiplier on two legs and on four.
    #[serde(default)]
    pub(super) sizes: Vec<(Size, Factor, Factor)>,
    pub(super) tiers: Vec<Arc<Tier>>,
    /// For mounts with limits of their own, where they do not use `tiers`.
    #[serde(default)]
    pub(super) animal_tiers: Vec<Arc<Tier>>,
    pub(super) vehicle_tiers: Vec<Arc<Tier>>,
    /// The first bound as a share of the second, where limits set by hand leave it out.
    #[serde(default)]
    pub(super) first_limit: Option<Factor>,
    /// The share of a vehicle's weight that its team feels.
    pub(super) pulled: Factor,
    #[serde(default)]
    pub(super) feats: Option<FeatRules>,
    /// One weightless bag must not go inside another unasked.
    #[serde(default)]
    pub(super) bags_clash: bool,
    #[serde(default)]
    pub(super) armour: ArmourRules,
    #[serde(default)]
    pub(super) exempt: Vec<Exemption>,
    /// If given, only coins and these roles are weighed.
    #[serde(default)]
    pub(super) weighed: Option<Vec<Role>>,
    /// What all the gear that is not weighed comes to, if there is any.
    #[serde(default)]
    pub(super) flat_gear: Option<Weight>,
    /// A Medium rider of no known race.
    pub(super) body_weight: Weight,
    #[serde(default)]
    pub(super) races: Vec<Race>,
    pub(super) catalogue: Name,
    /// Entries that add to the catalogue, or replace those of the same name.
    #[serde(default)]
    pub(super) items: Vec<Entry>,
    #[serde(default)]
    pub(super) carriers: Vec<Beast>,
}

/// Cleaned like a name, but keeps its leading space.
fn suffix<'de, D: serde::Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    Ok(text::clean(&String::deserialize(from)?))
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tier {
    pub name: Name,
    #[serde(default)]
    short: Option<Name>,
    #[serde(default)]
    pub(super) speed: Pace,
    /// A load exactly at this tier's bound is already in the next tier.
    #[serde(default)]
    pub(super) exclusive: bool,
    /// For a tier past the maximum load: its bound, as a multiple of that maximum.
    #[serde(default)]
    pub(super) times_max: Option<Factor>,
    #[serde(default)]
    pub effects: Vec<Name>,
    #[serde(default)]
    pub(super) max_dex: Option<i8>,
    #[serde(default)]
    pub(super) check: i8,
    #[serde(default)]
    pub(super) swim: i8,
    #[serde(default)]
    pub(super) run: Option<u8>,
}

impl Tier {
    pub fn slows(&self) -> bool {
        !matches!(self.speed, Pace::Full)
    }

    pub fn short(&self) -> &str {
        self.short.as_ref().unwrap_or(&self.name)
    }
}

/// How many of these tiers take their bound from the capacity.
pub(super) fn bounded(tiers: &[Arc<Tier>]) -> usize {
    tiers
        .iter()
        .take_while(|tier| tier.times_max.is_none())
        .count()
        .min(tiers.len().saturating_sub(1))
}

/// Lifting and dragging, as multiples of the maximum load.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FeatRules {
    #[serde(default)]
    pub overhead: Option<Factor>,
    pub lift: Factor,
    pub drag: Factor,
    /// What good and bad ground do to `drag`.
    #[serde(default)]
    pub ground: Option<(Factor, Factor)>,
    /// What is dragged counts as load.
    #[serde(default)]
    pub dragged_is_load: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ArmourRules {
    /// The share of its weight that worn armour counts for.
    pub worn_weight: Factor,
    /// Each armour's own move caps its wearer's.
    pub own_move: bool,
    /// If given, armour's max Dex and check penalty apply, and Swim takes this multiple of it.
    pub swim_times: Option<i8>,
    pub effects: Vec<ArmourEffect>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ArmourEffect {
    pub when: Wearing,
    /// The wearer is in this tier at best.
    #[serde(default)]
    pub tier: Option<Name>,
    /// The wearer moves at this pace at best.
    #[serde(default)]
    pub at_most: Option<Pace>,
    /// Changes the wearer's base speed, so that it adds to what load does.
    #[serde(default)]
    pub base: Option<Pace>,
    #[serde(default)]
    pub run: Option<u8>,
}

#[derive(Debug, Deserialize)]
pub(super) enum Wearing {
    Armour(ArmourClass),
    /// Held or slung.
    Shield(ArmourClass),
    /// This armour together with hindering gear.
    Hindered(ArmourClass),
    /// Armour that asks for more Strength than its wearer has.
    TooHeavy,
}

/// Something that a character carries for nothing.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Exemption {
    pub role: Role,
    pub which: Which,
    pub why: Name,
}

#[derive(Debug, PartialEq, Deserialize)]
pub(super) enum Which {
    AllButBulky,
    One,
    OneWornWithArmour,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Race {
    pub name: Name,
    /// The average male's and female's.
    #[serde(default)]
    pub weight: Option<(Weight, Weight)>,
    #[serde(default)]
    pub height: Option<u16>,
    #[serde(default)]
    pub size: Option<Size>,
    #[serde(default)]
    pub speed: Option<u16>,
    #[serde(default)]
    pub powerful: bool,
    /// Not slowed by armour.
    #[serde(default)]
    pub ignores_armour: bool,
    /// Not slowed by any load up to the maximum.
    #[serde(default)]
    pub ignores_load: bool,
}

impl Ruleset {
    pub fn read(text: &str) -> Result<Self> {
        let set: Self = read_ron(text)?;
        match set.first_mistake() {
            Some((clue, why)) => Err(on_line_of(text, &clue, why)),
            None => Ok(set),
        }
    }

    /// What is wrong, and some text from the line where it is.
    fn first_mistake(&self) -> Option<(String, Error)> {
        let mistake = |clue: &str, why: &str| Some((clue.to_owned(), refusal!(Invalid, "{why}")));
        if self.base_speed == 0 {
            return mistake("base_speed:", "base_speed must be above 0.");
        }
        if self
            .first_limit
            .is_some_and(|share| share.number() > Number::whole(1))
        {
            return mistake(
                "first_limit:",
                "first_limit is a share, so it is at most 1.",
            );
        }
        if self.handful == 0 {
            return mistake("handful:", "handful must be above 0.");
        }
        if self
            .strength
            .is_some_and(|(lowest, highest)| lowest > highest || highest > 99)
        {
            return mistake(
                "strength:",
                "strength is the lowest score, then the highest, up to 99.",
            );
        }
        if let Err(why) = Coin::check_all(&self.coins) {
            return Some(("coins:".into(), why));
        }
        if !self.sizes.is_sorted_by_key(|(size, ..)| size) {
            return mistake("sizes:", "sizes must go from the smallest to the largest.");
        }
        let ladders = [
            (" tiers:", &self.tiers),
            ("animal_tiers:", &self.animal_tiers),
            ("vehicle_tiers:", &self.vehicle_tiers),
        ];
        for (clue, tiers) in ladders {
            if clue == "animal_tiers:" && tiers.is_empty() {
                continue;
            }
            if bounded(tiers) == 0 {
                return mistake(
                    clue,
                    "give at least two tiers, the first without times_max.",
                );
            }
            let beyond = tiers[bounded(tiers)..tiers.len() - 1]
                .iter()
                .map(|tier| tier.times_max.map(Factor::number));
            if !std::iter::once(Some(Number::whole(1)))
                .chain(beyond)
                .is_sorted()
            {
                return mistake(
                    clue,
                    "tiers with times_max come just before the last tier, and rise from 1.",
                );
            }
        }
        if let Err((clue, why)) = self.capacity.check(bounded(&self.tiers)) {
            return Some((clue, why));
        }
        let mut named = self
            .armour
            .effects
            .iter()
            .filter_map(|effect| effect.tier.as_ref());
        if let Some(name) = named.find(|&name| !self.tiers.iter().any(|tier| tier.name == *name)) {
            let tiers = text::list(self.tiers.iter().map(|tier| &tier.name));
            return Some((
                format!("tier: \"{name}\""),
                refusal!(Invalid, "no tier is called {name}. There are {tiers}."),
            ));
        }
        if let Err(why) = builtin::catalogue_text(&self.catalogue) {
            return Some(("catalogue:".into(), why));
        }
        let items = self
            .items
            .iter()
            .map(|entry| (&entry.item.name, entry.item.check()));
        let carriers = self
            .carriers
            .iter()
            .map(|beast| (&beast.name, beast.body.check()));
        items
            .chain(carriers)
            .find_map(|(name, checked)| Some((format!("\"{name}\""), checked.err()?)))
    }
}
