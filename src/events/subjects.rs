//! The things, carriers and places that an event is about, with the names that they had then.

use crate::party::{
    Carrier, CarrierId, Item, ItemId, Name, Party, Place, Qty, Result, Spot, is_default,
};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

/// Some pieces of a row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thing {
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: ItemId,
    pub name: Name,
    pub qty: Qty,
    #[serde(default, skip_serializing_if = "is_default")]
    pub coin: Option<Name>,
}

impl Thing {
    pub fn of(item: &Item, qty: Qty) -> Self {
        Self {
            id: item.id,
            name: item.name.clone(),
            qty,
            coin: item.kind.coin.clone(),
        }
    }

    pub fn all_of(item: &Item) -> Self {
        Self::of(item, item.qty)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Who {
    pub id: CarrierId,
    pub name: Name,
}

impl Who {
    pub fn of(carrier: &Carrier) -> Self {
        Self {
            id: carrier.id,
            name: carrier.name.clone(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Location {
    pub carrier: Who,
    pub part: Part,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part {
    /// Of a stash or vehicle, which has only the one place.
    Whole,
    Place(Place),
    Inside(Bag),
    Outside(Bag),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bag {
    pub id: ItemId,
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub in_stash: bool,
}

impl Location {
    pub fn spot(&self) -> Spot {
        match &self.part {
            Part::Whole => Spot::On(self.carrier.id, Place::Carried),
            Part::Place(place) => Spot::On(self.carrier.id, *place),
            Part::Inside(bag) => Spot::In(bag.id),
            Part::Outside(bag) => Spot::Outside(bag.id),
        }
    }

    pub fn of(party: &Party, spot: Spot) -> Result<Self> {
        let (carrier, _) = party.root(spot)?;
        let bag = |id| -> Result<Bag> {
            Ok(Bag {
                id,
                name: party.item(id)?.name.clone(),
                in_stash: carrier.is_stash(),
            })
        };
        let part = match spot {
            Spot::On(..) if carrier.kind.places().len() == 1 => Part::Whole,
            Spot::On(_, place) => Part::Place(place),
            Spot::In(id) => Part::Inside(bag(id)?),
            Spot::Outside(id) => Part::Outside(bag(id)?),
        };
        Ok(Self {
            carrier: Who::of(carrier),
            part,
        })
    }

    pub fn of_item(party: &Party, id: ItemId) -> Result<Self> {
        Self::of(party, party.spot_of(id)?)
    }

    /// The places where these rows are, each once.
    pub fn of_rows(party: &Party, rows: &[ItemId]) -> Vec<Self> {
        let mut seen = HashSet::new();
        rows.iter()
            .filter_map(|&id| party.spot_of(id).ok())
            .filter(|&spot| seen.insert(spot))
            .filter_map(|spot| Self::of(party, spot).ok())
            .collect()
    }
}

/// A whole row, and where it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Located {
    pub thing: Thing,
    pub at: Location,
}

impl Located {
    pub fn of(party: &Party, id: ItemId) -> Result<Self> {
        Ok(Self {
            thing: Thing::all_of(party.item(id)?),
            at: Location::of_item(party, id)?,
        })
    }
}
