//! The shape of a ruleset file.

use super::capacity::Capacity;
use super::coin::Coin;
use super::counting::Counting;
use super::entries::{Beast, Entry};
use super::harness::Teams;
use super::pace::Pace;
use super::tier::Tier;
use super::upkeep::Upkeep;
use crate::party::{ArmourClass, Factor, Item, Name, Qty, Role, Size, Unit, Weight, text};
use serde::{Deserialize, Deserializer};
use std::sync::Arc;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ruleset {
    pub id: Name,
    pub name: Name,
    /// The built-in ruleset that gives every field which this one leaves out.
    #[serde(default)]
    pub like: Option<Name>,
    pub(super) unit: Unit,
    /// Where weights are not simply added up.
    #[serde(default)]
    pub(super) counting: Option<Counting>,
    /// What a thing that the catalogue lacks weighs, where the rules say.
    #[serde(default)]
    pub(super) usual_weight: Option<Weight>,
    /// Things need no container to be carried.
    #[serde(default)]
    pub(super) carried_loose: bool,
    #[serde(deserialize_with = "suffix")]
    pub(super) speed_unit: String,
    pub(super) base_speed: u16,
    /// Other measures of speed, as shares of it.
    #[serde(default)]
    pub(super) also_moves: Vec<(Factor, Name)>,
    pub(super) coins: Vec<Coin>,
    /// Unless `counting` says how coins count.
    #[serde(default)]
    pub(super) coin_weight: Option<Weight>,
    /// How many loose coins fill a hand.
    pub(super) handful: Qty,
    /// The lowest and highest score, where Strength plays a part.
    #[serde(default)]
    pub(super) strength: Option<(u8, u8)>,
    pub(super) capacity: Capacity,
    #[serde(default)]
    pub(super) sizes: Vec<SizeFactors>,
    /// A feat that takes the place of a powerful build, and what it adds to every limit.
    #[serde(default)]
    pub(super) powerful: Option<(Name, Weight)>,
    pub(super) tiers: Vec<Arc<Tier>>,
    /// For mounts with limits of their own, where they do not use `tiers`.
    #[serde(default)]
    pub(super) animal_tiers: Vec<Arc<Tier>>,
    pub(super) vehicle_tiers: Vec<Arc<Tier>>,
    /// The first bound as a share of the second, where limits set by hand leave it out.
    #[serde(default)]
    pub(super) first_limit: Option<Factor>,
    /// The share of a vehicle and its cargo that its team feels. If left out, the vehicle alone in full.
    #[serde(default)]
    pub(super) pulled: Option<Factor>,
    #[serde(default)]
    pub(super) teams: Option<Teams>,
    /// The share of what is dragged that counts as load, in a game without `feats`.
    #[serde(default)]
    pub(super) dragged: Option<Factor>,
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
    /// A Medium rider of no known race. If left out, riders weigh on nobody.
    #[serde(default)]
    pub(super) body_weight: Option<Weight>,
    /// Any creature of these sizes.
    #[serde(default)]
    pub(super) body_weights: Vec<(Size, Weight)>,
    #[serde(default)]
    pub(super) races: Vec<Race>,
    /// If left out, that of the built-in game with the same catalogue.
    #[serde(default)]
    pub(super) upkeep: Option<Upkeep>,
    #[serde(default)]
    pub(super) catalogue: Option<Name>,
    /// Entries that add to the catalogue, or replace those of the same name.
    #[serde(default)]
    pub(super) items: Vec<Entry>,
    #[serde(default)]
    pub(super) carriers: Vec<Beast>,
}

/// Cleaned like a name, but keeps its leading space.
fn suffix<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    Ok(text::clean(&String::deserialize(from)?))
}

/// What a size multiplies the bounds by. A file has it as one row of a table.
#[derive(Debug, Deserialize)]
#[serde(from = "(Size, Factor, Factor)")]
pub(super) struct SizeFactors {
    pub size: Size,
    pub two_legs: Factor,
    pub four_legs: Factor,
}

impl From<(Size, Factor, Factor)> for SizeFactors {
    fn from((size, two_legs, four_legs): (Size, Factor, Factor)) -> Self {
        Self {
            size,
            two_legs,
            four_legs,
        }
    }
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
    /// If given, armour takes its own figure off the speed. The Strength that it asks for takes
    /// this much off that figure, and lifts its check penalty.
    pub strength_eases: Option<u8>,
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
    /// Only those whose name ends so.
    #[serde(default)]
    named: Option<Name>,
    pub which: Which,
    pub why: Name,
}

impl Exemption {
    pub fn covers(&self, item: &Item) -> bool {
        let is_named = |ending: &Name| {
            let name = item.known_name();
            let end = name.get(name.len().saturating_sub(ending.len())..);
            end.is_some_and(|end| ending.is(end))
        };
        self.role == item.kind.role && self.named.as_ref().is_none_or(is_named)
    }
}

/// Which of the things with a role are exempt.
#[derive(Debug, PartialEq, Deserialize)]
pub(super) enum Which {
    AllButBulky,
    /// The heaviest that is worn, or else the heaviest that is carried.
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
    /// So much less is taken off the speed by load.
    #[serde(default)]
    pub shrugs_off: u16,
}
