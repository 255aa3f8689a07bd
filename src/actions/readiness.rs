//! How ready to hand a thing is.

use crate::party::{CarrierKind, Item, ItemId, Party, Place, Spot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Readiness {
    InHand,
    /// Worn, carried, or hanging from a belt.
    AtHand,
    /// In a pouch, a quiver or a held sack, or lashed to the pack.
    Near,
    Buried,
}

impl Readiness {
    pub fn is_within_reach(self) -> bool {
        self < Self::Buried
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::InHand => "in hand",
            Self::AtHand => "at hand",
            Self::Near => "within reach",
            Self::Buried => "buried",
        }
    }
}

/// The containers around a spot that have to be opened, outermost first.
pub(super) fn wrappings(party: &Party, spot: Spot) -> Vec<&Item> {
    let around = party.outward(spot).filter_map(|spot| party.inside(spot));
    let mut wrappings: Vec<_> = around.filter(|item| !item.hangs_things()).collect();
    wrappings.reverse();
    wrappings
}

/// Worn on a character's back, so that it has to come off before it is opened.
pub(super) fn is_slung(party: &Party, bag: &Item) -> bool {
    let worn = matches!(party.spot_of(bag.id), Ok(Spot::On(_, Place::Worn)));
    worn && bag.takes_lashings()
}

pub fn readiness_at(party: &Party, spot: Spot) -> Readiness {
    match (spot, &wrappings(party, spot)[..]) {
        (Spot::On(_, Place::Hands), _) => Readiness::InHand,
        (Spot::Outside(_), []) => Readiness::Near,
        (_, []) => Readiness::AtHand,
        (_, [bag]) if !is_slung(party, bag) => Readiness::Near,
        _ => Readiness::Buried,
    }
}

/// On a character, who would have to dig for it.
pub fn is_out_of_reach(party: &Party, id: ItemId) -> bool {
    let holder = party.holder(id);
    holder.is_ok_and(|holder| holder.kind == CarrierKind::Character)
        && !readiness(party, id).is_within_reach()
}

pub fn readiness(party: &Party, id: ItemId) -> Readiness {
    party
        .spot_of(id)
        .map_or(Readiness::Buried, |spot| readiness_at(party, spot))
}
