//! What a plan has to say for itself.

use super::subjects::{Location, Thing, Who};
use crate::party::{CarrierKind, Money, Name, Speed};
use crate::rules::{Burden, Load};

/// The answer in a line.
#[derive(Clone, Debug)]
pub enum Headline {
    CarryOut {
        value: Money,
        of: Money,
        speed: Speed,
    },
    NothingOfValue(Who),
    NothingMoreFits(Speed),
    Faster {
        from: Speed,
        to: Speed,
        moves: usize,
    },
    NoFaster(Speed),
    Lightened {
        carrier: Who,
        tier: Name,
        cost: Money,
    },
    NoTierToRegain(Who),
    TooLittleToShed {
        carrier: Who,
        needed: Load,
    },
    BackToLoadout {
        name: Name,
        moves: usize,
    },
}

#[derive(Clone, Debug)]
pub enum PlanNote {
    ProvenBest,
    NotProvenBest,
    LeavesBehind {
        things: Vec<Thing>,
        worth: Money,
    },
    /// Left out for want of a weight or value.
    Unknown(Vec<Thing>),
    MustShed {
        carrier: Who,
        weight: Load,
    },
    Hindered(Hindrance),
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
