//! What the user should hear about an edit, besides what it did. None of this is stored.

use super::doubt::WrongTotal;
use super::event::HandEdit;
use super::import::ImportNotice;
use super::subjects::{Located, Location, Thing, Who};
use super::time::Roll;
use crate::party::{Minutes, Money, Name, Rounding, Strength};
use crate::rules::{Load, WornLimit};
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Overfull(Vec<Location>),
    NotStowed {
        carrier: Who,
        things: Vec<Thing>,
    },
    /// It was added where it does not belong.
    Misplaced(Obstacle),
    CountsLike {
        name: Name,
        entry: Name,
    },
    UnknownWeight {
        name: Name,
        near_miss: Option<Name>,
    },
    /// The money in a container that was added, which its own name does not show.
    Holds {
        name: Name,
        money: Vec<Thing>,
    },
    WrongTotal(WrongTotal),
    Rounded(Rounding),
    Rolled(Vec<Roll>),
    /// It needs attunement, and has none.
    NotAttuned(Name),
    /// It is attuned, and works only when it is worn.
    NotWorn(Name),
    TooManyWorn {
        who: Who,
        limit: WornLimit,
        stops_all: bool,
    },
    /// With what the rules say of that.
    LastCharge(Name),
    Strengthened {
        who: Who,
        strength: Strength,
        lasts: Option<Minutes>,
    },
    BurningLow(Located, Minutes),
    UnknownBurningTime(Name),
    /// Some went short while these still have food.
    SpareFood(Vec<Who>),
    OutOfFeed,
    Converted(Conversion),

    /// The first secret or player has made this login the GM.
    BecameGm(Name),
    BecamePlayer(Name),
    /// Players are told nothing of the edit.
    Unseen,
    /// A stash, by being given something.
    NowThePartys(Who),
    /// Won coins that are spent, or with someone who is away.
    NotGathered(Who, Money),
    UnidentifiedUnsold(Vec<Thing>),
    /// A share that its taker cannot move with.
    TooHeavyAShare,
    /// They were hidden, and were moved to where they are not.
    NowSeen(Vec<Thing>),

    Import(ImportNotice),
    /// How many notices of an import were left out.
    More(usize),
    ImportedUnweighed(Vec<Name>),
    ImportedWithoutStrength(Vec<Name>),

    /// With the system's reason.
    BackupNotKept(String),
    TrialNotKept(String),
    /// Where a save that could not be read was put.
    SetAside(PathBuf),
    LogDamaged,
    /// An editor's stale save, and what was played meanwhile.
    StaleSave(HandEdit),
    /// An older save has taken this many edits back.
    CopiedBack(usize),
}

/// Why something does not go where it was sent.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    LooseCoins,
    /// The container's row has a quantity of 0.
    NoneLeft(Name),
    TakesOnly {
        container: Name,
        words: Vec<String>,
    },
    BagInBag {
        inner: Name,
        outer: Name,
    },
    HandsFull(Location),
    NeedsTwoHands(Name),
    HoldsNoMore(Location),
    RoomForWeight(Location, Load),
    RoomForPieces(Location, u64),
    Full(Location),
}

/// What did not carry over to another ruleset as it was.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Conversion {
    CoinRate {
        coin: Name,
        was: Money,
        now: Money,
    },
    ForeignCoin(Name),
    UnlistedArmour(Name),
    NowWeighed(BTreeSet<Name>),
    /// Its limits are in another measure.
    NoLimits(Name),
    UnlistedAnimal(Name),
    Strength {
        carrier: Name,
        strength: Strength,
    },
    Race {
        carrier: Name,
        race: Name,
    },
    Limits(Name),
}
