//! Where a thing is on its carrier, in the one word that its row begins with.

use crate::actions::readiness::{Readiness, readiness_at};
use crate::party::{Carrier, CarrierKind, Party, Place, Spot};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Berth {
    Hand,
    Worn,
    /// On a character, but not stowed.
    Loose,
    /// On an animal's back.
    Load,
    Dragged,
    Belt,
    Tied,
    Near,
    Deep,
}

impl Berth {
    /// None in a stash or a vehicle, where nothing is readier than the rest.
    pub fn of(party: &Party, carrier: &Carrier, spot: Spot) -> Option<Self> {
        if carrier.kind.places().len() == 1 {
            return None;
        }
        Some(match (spot, readiness_at(party, spot)) {
            (Spot::On(_, Place::Hands), _) => Self::Hand,
            (Spot::On(_, Place::Worn), _) => Self::Worn,
            (Spot::On(_, Place::Dragged), _) => Self::Dragged,
            (Spot::On(..), _) if carrier.kind == CarrierKind::Character => Self::Loose,
            (Spot::On(..), _) => Self::Load,
            (_, Readiness::Buried) => Self::Deep,
            (Spot::Outside(_), _) => Self::Tied,
            (_, Readiness::Near) => Self::Near,
            (_, Readiness::AtHand | Readiness::InHand) => Self::Belt,
        })
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Hand => "hand",
            Self::Worn => "worn",
            Self::Loose => "loose",
            Self::Load => "load",
            Self::Dragged => "drag",
            Self::Belt => "belt",
            Self::Tied => "tied",
            Self::Near => "near",
            Self::Deep => "deep",
        }
    }
}
