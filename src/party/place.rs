//! Where an item can be.

use super::ids::{CarrierId, ItemId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Place {
    Hands,
    Worn,
    Carried,
    Dragged,
}

impl Place {
    pub const ALL: [Self; 4] = [Self::Hands, Self::Worn, Self::Carried, Self::Dragged];

    pub fn word(self) -> &'static str {
        match self {
            Self::Hands => "hands",
            Self::Worn => "worn",
            Self::Carried => "carried",
            Self::Dragged => "dragged",
        }
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|place| place.word().eq_ignore_ascii_case(word.trim()))
    }
}

/// A list of items: one of a carrier's places, or the inside or outside of a container.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Spot {
    On(CarrierId, Place),
    In(ItemId),
    Outside(ItemId),
}

impl Spot {
    pub const GROUND: Self = Self::On(CarrierId::GROUND, Place::Carried);

    pub fn container(self) -> Option<ItemId> {
        match self {
            Self::On(..) => None,
            Self::In(id) | Self::Outside(id) => Some(id),
        }
    }

    pub fn map_container(self, map: impl FnOnce(ItemId) -> ItemId) -> Self {
        match self {
            Self::On(..) => self,
            Self::In(id) => Self::In(map(id)),
            Self::Outside(id) => Self::Outside(map(id)),
        }
    }
}
