//! The parts that events are made of.

use super::any_size;
use super::subjects::{Location, Thing, Who};
use crate::party::{
    Boost, Charges, Factor, ItemId, Minutes, Money, Name, Qty, Size, Stake, Strength, Weight,
    is_default,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ItemChange {
    Name(Name),
    Qty { from: Qty, to: Qty },
    Weight(Option<Weight>),
    Value(Option<Money>),
    Lot(Qty),
    Bulk(Factor),
    Size(Option<Size>),
    Hands(u8),
    Role,
    Armour,
    Container,
    Note,
    Tags,
    Pinned(bool),
    Handy(bool),
    Magic,
    Charges(Option<Charges>),
    Burns(Option<Minutes>),
    Hidden(bool),
    Looks(Option<Name>),
    GmNote,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CarrierChange {
    Name(Name),
    Kind,
    Strength(Strength),
    Boosts(Vec<Boost>),
    Limits,
    Build,
    Away(bool),
    Fallen(bool),
    Share(Stake),
    Ours(bool),
    Rides(Option<Who>),
    Pulls(Option<Who>),
    Player(Option<Name>),
    Hidden(bool),
    GmNote,
}

/// What went out of the players' sight, or came into it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Concealed {
    Stash(Who, Vec<Thing>),
    Things(Vec<Thing>, Vec<Location>),
}

/// Something that left the party.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Taken {
    pub thing: Thing,
    pub from: Location,
    /// None if it held nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub contents: Option<Contents>,
}

/// What becomes of the things in a container that leaves the party.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Contents {
    MoveUp,
    GoToo,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Movement {
    pub things: Vec<Thing>,
    /// None if they came from several places.
    pub from: Option<Location>,
    pub to: Vec<Location>,
    /// The rows that they ended up in.
    pub landed: Vec<ItemId>,
    /// What did not fit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub left: Vec<Thing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Way {
    Up,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
pub enum SortBy {
    /// Coins, valuables, potions, magic, arms, light, food, gear and containers
    Kind,
    Name,
    /// The heaviest first
    Weight,
    /// The dearest first
    Value,
}

/// One of the things that it takes to get an item in hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ReachStep {
    Drop(Name),
    DropLight(Name),
    DropShield(Name),
    DropFilled(Name),
    Unsling(Name),
    Dig {
        wanted: Name,
        among: usize,
        bag: Name,
    },
    TakeFrom {
        wanted: Name,
        bag: Name,
    },
    Unlash(Name),
    PickUp(Name),
    Draw(Name),
    Take(Name),
}

/// What a plan is for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Goal {
    Haul,
    Balance,
    Shed(Who),
    Loadout(Name),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Delivery {
    pub thing: Thing,
    pub to: Vec<Location>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sale {
    pub taken: Taken,
    pub proceeds: Money,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Coins {
    pub code: Name,
    pub count: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sharer {
    pub who: Who,
    #[serde(default, skip_serializing_if = "is_default")]
    pub half: bool,
}

/// What one carrier was dealt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hand {
    pub who: Who,
    pub things: Vec<Thing>,
    #[serde(with = "any_size")]
    pub value: Money,
}
