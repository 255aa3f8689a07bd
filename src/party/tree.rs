//! The party as a persistent tree: a copy is cheap, and shares whatever it does not change.

use super::*;
use crate::{refusal, refuse};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::sync::Arc;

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

#[derive(Clone, Debug)]
pub struct Party {
    pub(super) settings: Arc<Settings>,
    /// The Ground is always last.
    pub(super) carriers: Vec<Arc<Carrier>>,
    pub(super) index: imbl::OrdMap<ItemId, (Spot, Arc<Item>)>,
    /// Items and carriers draw their ids from this one counter, which never goes back.
    pub(super) next_id: u64,
}

impl PartialEq for Party {
    fn eq(&self, other: &Self) -> bool {
        self.settings == other.settings && self.carriers == other.carriers
    }
}

/// A refusal, with the item or carrier that is at fault.
#[derive(Debug)]
pub struct Fault {
    pub id: u64,
    pub name: Name,
    pub why: Refusal,
}

impl Fault {
    pub(super) fn of(id: u64, name: &Name) -> impl Fn(Refusal) -> Self + Copy {
        move |why| Self {
            id,
            name: name.clone(),
            why,
        }
    }
}

/// Ids stay exact as JSON numbers.
pub(super) const MAX_ID: u64 = 1 << 53;

impl Party {
    /// Builds a party from stored carriers. Rows typed in by hand, whose id is missing or
    /// copied, get a new one.
    pub fn assemble(
        settings: Settings,
        mut carriers: Vec<Carrier>,
        next_id: u64,
    ) -> Result<Self, Fault> {
        let ids = carriers
            .iter()
            .flat_map(|c| c.items().map(|item| item.id.0).chain([c.id.0]));
        let highest = ids.chain([next_id.saturating_sub(1)]).max().unwrap_or(0);
        let mut party = Self {
            settings: Arc::new(settings),
            carriers: Vec::new(),
            index: imbl::OrdMap::new(),
            next_id: highest.min(MAX_ID) + 1,
        };
        if !carriers
            .iter()
            .any(|carrier| carrier.name.is(Carrier::GROUND))
        {
            let name = Carrier::GROUND.parse().unwrap_or_default();
            carriers.push(Carrier::new(name, Kind::Stash));
        }
        carriers.sort_by_key(|carrier| carrier.name.is(Carrier::GROUND));
        let mut ids = HashSet::from([0]);
        for mut carrier in carriers {
            if carrier.name.is(Carrier::GROUND) {
                (carrier.id, carrier.kind) = (CarrierId::GROUND, Kind::Stash);
            } else if !ids.insert(carrier.id.0) {
                carrier.id = CarrierId(party.fresh_id());
            }
            for place in Place::ALL {
                for item in carrier.place_mut(place) {
                    Arc::make_mut(item).for_each_mut(&mut |item| {
                        if !ids.insert(item.id.0) {
                            item.id = ItemId(party.fresh_id());
                        }
                    });
                }
            }
            party.join(party.carriers.len(), Arc::new(carrier))?;
        }
        for carrier in party.carriers() {
            party
                .check_links(carrier)
                .map_err(Fault::of(carrier.id.0, &carrier.name))?;
        }
        Ok(party)
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn next_id(&self) -> u64 {
        self.next_id
    }

    pub fn fresh_id(&mut self) -> u64 {
        self.next_id += 1;
        self.next_id - 1
    }

    pub fn retire_ids_below(&mut self, next_id: u64) {
        self.next_id = self.next_id.max(next_id);
    }

    pub fn rows(&self) -> usize {
        self.index.len()
    }

    pub fn carriers(
        &self,
    ) -> impl DoubleEndedIterator<Item = &Carrier> + ExactSizeIterator + Clone {
        self.carriers.iter().map(Arc::as_ref)
    }

    pub fn carrier(&self, id: CarrierId) -> Result<&Carrier> {
        (self.carriers().find(|carrier| carrier.id == id))
            .ok_or_else(|| refusal!("That carrier has left the party."))
    }

    pub fn carrier_named(&self, name: &str) -> Option<&Carrier> {
        self.carriers().find(|carrier| carrier.name.is(name))
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.carriers().flat_map(Carrier::items)
    }

    pub fn item(&self, id: ItemId) -> Result<&Arc<Item>> {
        Ok(&self.entry(id)?.1)
    }

    pub fn spot_of(&self, id: ItemId) -> Result<Spot> {
        Ok(self.entry(id)?.0)
    }

    fn entry(&self, id: ItemId) -> Result<&(Spot, Arc<Item>)> {
        (self.index.get(&id))
            .ok_or_else(|| refusal!("That item is not in the party any more.").for_want_of(id))
    }

    /// An item's spot and its position there.
    pub fn position(&self, id: ItemId) -> Result<(Spot, usize)> {
        let (spot, item) = self.entry(id)?;
        let index = self
            .list(*spot)
            .iter()
            .rposition(|other| Arc::ptr_eq(other, item));
        Ok((*spot, index.unwrap_or(0)))
    }

    /// The items at a spot: none, if the spot is gone.
    pub fn list(&self, spot: Spot) -> &[Arc<Item>] {
        let list = match spot {
            Spot::On(id, place) => self.carrier(id).map(|carrier| carrier.place(place)),
            Spot::In(id) => self.item(id).map(|item| &item.contents[..]),
            Spot::Outside(id) => self.item(id).map(|item| &item.outside[..]),
        };
        list.unwrap_or_default()
    }

    /// The container whose inside this spot is.
    pub fn inside(&self, spot: Spot) -> Option<&Item> {
        let Spot::In(id) = spot else { return None };
        self.item(id).ok().map(Arc::as_ref)
    }

    /// This spot, then each one around it, out to a carrier's place.
    pub fn outward(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        std::iter::successors(Some(spot), |spot| self.spot_of(spot.container()?).ok())
    }

    /// The carrier and place that a spot belongs to.
    pub fn root(&self, spot: Spot) -> Result<(&Carrier, Place)> {
        match self.outward(spot).last() {
            Some(Spot::On(id, place)) => Ok((self.carrier(id)?, place)),
            _ => refuse!("That container is not in the party any more."),
        }
    }

    pub fn holder(&self, id: ItemId) -> Result<&Carrier> {
        Ok(self.root(self.spot_of(id)?)?.0)
    }

    /// Whether a spot is in or on the given container, however deep.
    pub fn is_within(&self, spot: Spot, container: ItemId) -> bool {
        self.outward(spot)
            .any(|spot| spot.container() == Some(container))
    }

    pub fn riders(&self, bearer: CarrierId) -> impl Iterator<Item = &Carrier> {
        self.carriers()
            .filter(move |carrier| carrier.rides == Some(bearer))
    }

    pub fn team(&self, vehicle: CarrierId) -> impl Iterator<Item = &Carrier> + Clone {
        self.carriers()
            .filter(move |carrier| carrier.pulls == Some(vehicle))
    }

    /// This carrier, whoever bears it, whoever bears them, and so on.
    pub fn bearers<'a>(&'a self, carrier: &'a Carrier) -> impl Iterator<Item = &'a Carrier> {
        std::iter::successors(Some(carrier), |carrier| self.carrier(carrier.rides?).ok())
    }

    /// Travelling with the party: not a stash, not away, and not riding on anything away.
    pub fn is_present(&self, carrier: &Carrier) -> bool {
        !carrier.is_stash() && !self.bearers(carrier).any(|bearer| bearer.away)
    }

    /// The full path to a spot, as commands take it: "Dimwall/Belt/Purse".
    pub fn path(&self, spot: Spot) -> String {
        let name = |id| self.item(id).map_or("?", |item| &item.name);
        let mut parts = Vec::new();
        for step in self.outward(spot) {
            match step {
                Spot::In(id) => parts.push(name(id)),
                Spot::Outside(id) => parts.extend(["outside", name(id)]),
                Spot::On(id, place) => {
                    let carrier = self.carrier(id).ok();
                    if step == spot && carrier.is_some_and(|c| c.kind.places().len() > 1) {
                        parts.push(place.word());
                    }
                    parts.push(carrier.map_or("?", |carrier| &carrier.name));
                }
            }
        }
        parts.reverse();
        parts.join("/")
    }

    /// Changes the list at a spot, copying the path to it if another party shares it.
    pub(super) fn change_list<T>(
        &mut self,
        spot: Spot,
        change: impl FnOnce(&mut Vec<Arc<Item>>) -> T,
    ) -> Result<T> {
        let path: Vec<_> = self.outward(spot).collect();
        let Some((&Spot::On(carrier, place), nested)) = path.split_last() else {
            refuse!("That container is not in the party any more.");
        };
        let carrier = self.carrier_position(carrier)?;
        // Out of the index, a container that nothing else shares is changed in place.
        for id in nested.iter().filter_map(|spot| spot.container()) {
            self.index.remove(&id);
        }
        let mut list = Arc::make_mut(&mut self.carriers[carrier]).place_mut(place);
        let mut positions = Vec::new();
        for spot in nested.iter().rev() {
            let position = list
                .iter()
                .position(|item| Some(item.id) == spot.container());
            let position = position.expect("the index mirrors the tree");
            positions.push(position);
            let item = Arc::make_mut(&mut list[position]);
            list = if let Spot::In(_) = spot {
                &mut item.contents
            } else {
                &mut item.outside
            };
        }
        let result = change(list);
        for (&spot, position) in path.iter().rev().zip(positions) {
            let item = self.list(spot)[position].clone();
            self.index.insert(item.id, (spot, item));
        }
        Ok(result)
    }

    pub(super) fn carrier_position(&self, id: CarrierId) -> Result<usize> {
        self.carrier(id)?;
        Ok(self
            .carriers()
            .take_while(|carrier| carrier.id != id)
            .count())
    }
}
