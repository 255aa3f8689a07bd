//! What people mean (move, stow, split a hoard, pay, pack), checked and turned into edits.
//!
//! An action works on a [`Draft`] and returns the sentence for the log.

pub mod carriers;
mod draft;
pub mod dropping;
pub mod items;
pub mod money;
pub mod moving;
pub mod path;
pub mod phrase;
pub mod plans;
pub mod reach;
pub mod rulesets;
pub mod sharing;
mod stowing;

pub use draft::{Draft, Flow, FlowKind, Position};
pub use moving::{Portion, Target};
pub use stowing::would_wear;

use crate::party::{CarrierId, Party, Place, Spot};

/// A spot as it is spoken of: "Dimwall's backpack", "the Ground".
pub fn whereabouts(party: &Party, spot: Spot) -> String {
    let Ok((carrier, _)) = party.root(spot) else {
        return "nowhere".into();
    };
    let owner = &carrier.name;
    let container = |id| {
        let name = party
            .item(id)
            .map(|item| item.name.to_lowercase())
            .unwrap_or_default();
        match carrier.is_stash() {
            true => format!("the {name} ({owner})"),
            false => format!("{owner}'s {name}"),
        }
    };
    match spot {
        Spot::On(CarrierId::GROUND, _) => "the Ground".into(),
        Spot::On(_, Place::Hands) => format!("{owner}'s hands"),
        Spot::On(..) if carrier.kind.places().len() == 1 => owner.to_string(),
        Spot::On(_, place) => format!("{owner} ({})", place.word()),
        Spot::In(id) => container(id),
        Spot::Outside(id) => format!("the outside of {}", container(id)),
    }
}
