//! The only way that a party changes: small steps, each of which has an inverse.
//!
//! A step says what it expects to find. Undoing it after other people's edits therefore
//! either works without disturbing theirs, or is refused.

use super::*;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Steps to apply in order, all or none.
pub type Edit = Vec<Step>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Insert {
        at: Spot,
        index: usize,
        item: Arc<Item>,
    },
    Remove {
        at: Spot,
        item: Arc<Item>,
    },
    Move {
        id: ItemId,
        qty: Qty,
        from: Spot,
        to: Spot,
        index: usize,
    },
    /// Adds or takes pieces, if the row is still the same thing.
    Count {
        id: ItemId,
        at: Spot,
        of: Likeness,
        by: i64,
    },
    /// Changes an item's own fields, other than its quantity.
    Revise {
        from: Box<Item>,
        to: Box<Item>,
    },
    Join {
        index: usize,
        carrier: Arc<Carrier>,
    },
    Leave {
        carrier: Arc<Carrier>,
    },
    /// Changes a carrier's own fields.
    Alter {
        from: Box<Carrier>,
        to: Box<Carrier>,
    },
    Settle {
        from: Box<Settings>,
        to: Box<Settings>,
    },
}

/// What must not have changed for more or fewer of a row to mean the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Likeness {
    name: Name,
    weight: Option<Weight>,
    value: Option<Money>,
    holds_anything: bool,
}

impl Likeness {
    pub fn of(item: &Item) -> Self {
        Self {
            name: item.name.clone(),
            weight: item.weight,
            value: item.value,
            holds_anything: item.holds_anything(),
        }
    }
}

impl Step {
    /// The item that this step is about.
    pub fn item(&self) -> Option<ItemId> {
        match self {
            Self::Insert { item, .. } | Self::Remove { item, .. } => Some(item.id),
            Self::Move { id, .. } | Self::Count { id, .. } => Some(*id),
            Self::Revise { to, .. } => Some(to.id),
            _ => None,
        }
    }

    /// The carrier that this step adds, removes or alters.
    pub fn carrier(&self) -> Option<CarrierId> {
        match self {
            Self::Join { carrier, .. } | Self::Leave { carrier } => Some(carrier.id),
            Self::Alter { to, .. } => Some(to.id),
            _ => None,
        }
    }

    /// The spots whose contents this step changes.
    pub fn spots(&self) -> Vec<Spot> {
        match *self {
            Self::Insert { at, .. } | Self::Remove { at, .. } | Self::Count { at, .. } => vec![at],
            Self::Move { from, to, .. } => vec![from, to],
            _ => Vec::new(),
        }
    }

    /// Maps every id, for steps that were made on a copy whose new ids have since been taken.
    pub fn renumber(&mut self, map: &impl Fn(u64) -> u64) {
        let spot = |spot: &mut Spot| match spot {
            Spot::On(CarrierId(id), _) | Spot::In(ItemId(id)) | Spot::Outside(ItemId(id)) => {
                *id = map(*id)
            }
        };
        let item = |item: &mut Item| {
            item.for_each_mut(&mut |item| {
                item.id.0 = map(item.id.0);
                for origin in &mut item.dropped {
                    origin.by.0 = map(origin.by.0);
                    spot(&mut origin.from);
                }
            });
        };
        let carrier = |carrier: &mut Carrier| {
            let links = carrier.rides.iter_mut().chain(&mut carrier.pulls);
            links
                .chain([&mut carrier.id])
                .for_each(|id| id.0 = map(id.0));
            for place in Place::ALL {
                carrier
                    .place_mut(place)
                    .iter_mut()
                    .map(Arc::make_mut)
                    .for_each(item);
            }
        };
        match self {
            Self::Insert { at, item: it, .. } | Self::Remove { at, item: it } => {
                spot(at);
                item(Arc::make_mut(it));
            }
            Self::Move { id, from, to, .. } => {
                id.0 = map(id.0);
                [from, to].into_iter().for_each(spot);
            }
            Self::Count { id, at, .. } => {
                id.0 = map(id.0);
                spot(at);
            }
            Self::Revise { from, to } => [&mut **from, to].into_iter().for_each(item),
            Self::Join { carrier: it, .. } | Self::Leave { carrier: it } => {
                carrier(Arc::make_mut(it))
            }
            Self::Alter { from, to } => [&mut **from, to].into_iter().for_each(carrier),
            Self::Settle { from, to } => {
                for slot in from
                    .loadouts
                    .iter_mut()
                    .chain(&mut to.loadouts)
                    .flat_map(|l| &mut l.slots)
                {
                    (slot.id.0, slot.on.0) = (map(slot.id.0), map(slot.on.0));
                    spot(&mut slot.at);
                }
            }
        }
    }
}
