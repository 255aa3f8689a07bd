//! What is moved, and where to.

use crate::party::{CarrierId, Item, ItemId, Place, Qty, Spot};

/// Some or all of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Portion {
    pub id: ItemId,
    pub qty: Qty,
}

impl Portion {
    pub fn all(item: &Item) -> Self {
        Self {
            id: item.id,
            qty: item.qty,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// Wherever is sensible on this carrier.
    Stow(CarrierId),
    At(Spot, Position),
}

impl Target {
    pub fn spot(self) -> Spot {
        match self {
            Self::Stow(carrier) => Spot::On(carrier, Place::Carried),
            Self::At(spot, _) => spot,
        }
    }
}

/// Where in a list something goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Position {
    Index(usize),
    After(ItemId),
    Last,
}
