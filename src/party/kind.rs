//! What a thing is: the figures that a catalogue entry has too.

use super::body::Size;
use super::error::Result;
use super::exact::{Factor, Money, Number};
use super::limits::{MAX_QTY, Qty};
use super::magic::Magic;
use super::merge::merge_by_field;
use super::name::Name;
use super::stored::is_default;
use super::weight::Weight;
use crate::refuse;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ItemKind {
    /// How many pieces `weight` and `value` are for.
    pub lot: Qty,
    pub weight: Option<Weight>,
    pub value: Option<Money>,
    pub bulk: Factor,
    /// Whom it is made for, in a game that counts by that.
    pub size: Option<Size>,
    pub hands: u8,
    pub role: Role,
    /// Worn as a rule, though its role does not say so: a belt or a cloak.
    pub wear: bool,
    /// The coin's short name. Its weight and rate come from the ruleset.
    pub coin: Option<Name>,
    pub armour: Option<Armour>,
    pub container: Option<Box<Container>>,
    pub magic: Option<Box<Magic>>,
    pub tags: Vec<Name>,
}

merge_by_field!(ItemKind {
    lot,
    weight,
    value,
    bulk,
    size,
    hands,
    role,
    wear,
    coin,
    armour,
    container,
    magic,
    tags
});

impl Default for ItemKind {
    fn default() -> Self {
        Self {
            lot: 1,
            weight: None,
            value: None,
            bulk: Factor::ONE,
            size: None,
            hands: 1,
            role: Role::Gear,
            wear: false,
            coin: None,
            armour: None,
            container: None,
            magic: None,
            tags: Vec::new(),
        }
    }
}

impl ItemKind {
    /// Checks the figures against the limits of a save.
    pub(super) fn check(&self) -> Result<()> {
        if !(1..=MAX_QTY).contains(&self.lot) {
            refuse!(OverLimit, "a lot is from 1 to 1,000,000,000 pieces.");
        }
        let container = self.container.iter();
        let limits = container.flat_map(|bag| bag.holds.iter().chain(&bag.ignores));
        let mut weights = self.weight.iter().chain(limits);
        if !(weights.all(|weight| weight.is_storable())
            && self.value.is_none_or(Money::is_storable))
        {
            refuse!(OverLimit, "weights and values go from 0 to 1,000,000,000.");
        }
        if self.bulk == Factor::ZERO || self.bulk.number() > Number::whole(10) {
            refuse!(Invalid, "bulk is a factor above 0 and up to 10.");
        }
        if self.hands > 2 {
            refuse!(Invalid, "an item needs 0, 1 or 2 hands.");
        }
        match &self.container {
            Some(_) if self.coin.is_some() => refuse!(Invalid, "coins hold nothing."),
            Some(bag) if bag.passes.number() > Number::whole(1) => {
                refuse!(
                    Invalid,
                    "a container passes on at most all of its contents' weight."
                )
            }
            _ => Ok(()),
        }
    }
}

/// What an item is, as far as rules and supplies care.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
pub enum Role {
    #[default]
    Gear,
    Weapon,
    Ammo,
    #[value(alias = "armor")]
    Armour,
    Shield,
    Helm,
    GreatHelm,
    Clothing,
    Hindering,
    Component,
    ThievesTools,
    Light,
    Fuel,
    Food,
    Treasure,
    Tack,
    /// Takes room as a thing does, but cannot be put down.
    Fatigue,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
pub enum ArmourClass {
    #[default]
    #[value(alias = "non-bulky")]
    Light,
    #[value(alias = "fairly-bulky")]
    Medium,
    #[value(alias = "bulky")]
    Heavy,
}

/// The figures of armour or a shield. Each ruleset reads those that it knows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Armour {
    pub class: ArmourClass,
    #[serde(skip_serializing_if = "is_default")]
    pub speed: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub max_dex: Option<i8>,
    #[serde(skip_serializing_if = "is_default")]
    pub check: i8,
    #[serde(skip_serializing_if = "is_default")]
    pub strength: Option<u8>,
    /// What it takes off its wearer's speed.
    #[serde(skip_serializing_if = "is_default")]
    pub slows: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Container {
    #[serde(skip_serializing_if = "is_default")]
    pub holds: Option<Weight>,
    /// So much of its contents does not count while it is worn.
    #[serde(skip_serializing_if = "is_default")]
    pub ignores: Option<Weight>,
    #[serde(skip_serializing_if = "is_default")]
    pub count: Option<Qty>,
    /// Words with commas between them, one of which the name of everything inside must contain.
    #[serde(skip_serializing_if = "is_default")]
    pub only: Option<Name>,
    /// Things hang from it, as from a belt.
    #[serde(skip_serializing_if = "is_default")]
    pub hung: bool,
    /// Gear can be lashed to it.
    #[serde(skip_serializing_if = "is_default")]
    pub outside: bool,
    /// The share of its contents' weight that is felt outside: 0 for a bag of holding.
    #[serde(skip_serializing_if = "is_default")]
    pub passes: Factor,
}

impl Container {
    /// The words of `only`.
    pub fn made_for(&self) -> impl Iterator<Item = &str> {
        self.only
            .iter()
            .flat_map(|words| words.split(','))
            .map(str::trim)
    }

    pub fn is_magic(&self) -> bool {
        self.passes != Factor::ONE
    }
}

impl Role {
    /// Armour and clothes.
    pub fn is_worn(self) -> bool {
        matches!(
            self,
            Self::Armour | Self::Shield | Self::Helm | Self::GreatHelm | Self::Clothing
        )
    }
}
