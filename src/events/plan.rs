//! What a plan has to say for itself.

use super::subjects::{Location, Thing, Who};
use crate::party::{CarrierKind, Money, Name, Speed};
use crate::rules::{Burden, Load};

/// The answer in a line. A speed of 0 is also that of someone who is overloaded.
#[derive(Clone, Debug)]
pub enum Headline {
    CarryOut {
        value: Money,
        of: Money,
        /// Magic or unvalued things.
        finds: u64,
        speed: Speed,
    },
    NothingOfValue(Who),
    NothingMoreFits(Speed),
    Faster {
        from: Speed,
        to: Speed,
        moves: usize,
    },
    /// Some members gain, though the pace stays.
    Quicker {
        quicker: Vec<(Who, Speed)>,
        moves: usize,
    },
    NobodyFaster {
        pace: Speed,
        moves: usize,
    },
    NoFaster(Speed),
    Lightened {
        carrier: Who,
        speed: Speed,
        /// Of what is left behind, if anything is.
        cost: Option<Money>,
    },
    NoSpeedToGain(Who),
    NothingToSpare(Who),
    BackToLoadout {
        name: Name,
        moves: usize,
    },
}

#[derive(Clone, Debug)]
pub enum PlanNote {
    /// Nobody can bear more at this pace.
    NoStrengthLeft(Speed),
    /// These could bear more, but have nowhere to put it.
    NoRoomLeft(Vec<Who>),
    MustShed {
        carrier: Who,
        weight: Load,
    },
    Hindered(Hindrance),
    ProvenBest,
    NotProvenBest,
    TrifleLeft,
    LeavesBehind {
        worth: Money,
    },
    /// Magic or unvalued things that stay in the stash.
    FindsLeft(Vec<Thing>),
    /// Left out for want of a weight.
    Unknown(Vec<Thing>),
    /// Left out, since the party dropped them.
    Dropped(Vec<Thing>),
    /// Only the best rows of a vast hoard were searched.
    CutShort,
    /// Marked as handy.
    StillBuried(Vec<Thing>),
    Short {
        name: Name,
        lacking: u64,
        wanted: u64,
    },
    Overfills(Location),
}

/// Why a carrier cannot go faster even with nothing to carry.
#[derive(Clone, Debug)]
pub struct Hindrance {
    pub carrier: Who,
    pub kind: CarrierKind,
    pub at_best: Option<Box<Burden>>,
}
