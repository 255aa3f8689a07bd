//! The ways to get empty sacks out, and hang them up, tie them on or hold them, to make room for a haul.

use super::asker::Asker;
use super::bins::{Takes, takes_loads};
use super::floors::Floors;
use super::keeping::holdings;
use super::space::Space;
use crate::actions::coins::own_rows;
use crate::actions::draft::Draft;
use crate::actions::target::Position;
use crate::party::{
    Carrier, CarrierId, CarrierKind, Container, Item, ItemId, Party, Place, Result, Spot,
};
use crate::rules::{Ledger, Load, Rules};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::iter;
use std::sync::Arc;

/// Each adds a bin for the solver.
const MOST_SACKS: usize = 40;
/// If there are no more ways than this to share the sacks out, each is tried.
const MOST_WAYS: usize = 16;

/// An empty container that adds no room where it is.
#[derive(Clone)]
pub struct Spare {
    sack: Arc<Item>,
    owner: CarrierId,
    holds: Load,
}

/// One sack put in place on a working copy of the party.
#[derive(Clone, PartialEq)]
pub struct Rigged {
    /// The row that it came from.
    pub source: ItemId,
    pub to: Spot,
    /// Its id on the working copy.
    pub sack: ItemId,
}

/// The party with some sacks in place.
#[derive(Clone)]
pub struct Rigging {
    pub work: Ledger,
    pub sacks: Vec<Rigged>,
    /// How much more each carrier could bear than it has anywhere to put.
    unused: BTreeMap<CarrierId, Load>,
}

/// The rule of thumb's ways come first.
pub struct Ways {
    pub riggings: Vec<Rigging>,
    pub are_all: bool,
}

/// One for each sack of the company's and the stash's: magic bags first, then the largest.
pub fn spares(
    ledger: &Ledger,
    company: &[CarrierId],
    stash: &Carrier,
    asker: &Asker,
) -> Result<Vec<Spare>> {
    let space = Space::new(ledger, company);
    let is_open = |sack: &Item| {
        space
            .open_bins()
            .iter()
            .any(|bin| bin.host.spot == Spot::In(sack.id) && bin.host.takes != Takes::Nothing)
    };
    let mut rows = Vec::new();
    for &id in company {
        let held = holdings(ledger.party().carrier(id)?, asker)?;
        rows.extend(held.iter().map(|held| (held.item, held.free, id)));
    }
    let is_free = |row: &&Item| row.state.dropped.is_empty() && !row.state.pinned;
    rows.extend(
        own_rows(stash)
            .filter(is_free)
            .map(|row| (row, row.qty, stash.id)),
    );
    let mut spares = Vec::new();
    for (sack, qty, owner) in rows {
        if let Some(holds) = empty_capacity(ledger.rules(), sack).filter(|_| !is_open(sack)) {
            let spare = Spare {
                sack: Arc::new(sack.clone()),
                owner,
                holds,
            };
            spares.extend(iter::repeat_n(spare, MOST_SACKS.min(qty as usize)));
        }
        if spares.len() > MOST_SACKS * MOST_SACKS {
            break;
        }
    }
    spares.sort_by_key(|spare| Reverse((spare.sack.is_magic_bag(), spare.holds)));
    spares.truncate(MOST_SACKS);
    Ok(spares)
}

/// What an empty container of known weight holds, if it takes things of any kind.
fn empty_capacity(rules: &Rules, item: &Item) -> Option<Load> {
    let container = item.kind.container.as_deref()?;
    rules.load_of(item, 1)?;
    rules
        .capacity(container)
        .filter(|_| container.only.is_none() && !item.holds_anything())
}

pub struct Rigger<'a> {
    /// The party before any gear was set aside or any sack put in place.
    pub real: &'a Party,
    pub company: &'a [CarrierId],
    pub floors: &'a Floors,
    pub spares: &'a [Spare],
}

impl Rigger<'_> {
    /// By rule of thumb, each sack goes to whoever could bear most beyond the room that they have:
    /// once with hands left free, and once with sacks held.
    pub fn ways(&self, work: &Ledger) -> Ways {
        let mut bare = Rigging {
            work: work.clone(),
            sacks: Vec::new(),
            unused: BTreeMap::new(),
        };
        if self.spares.is_empty() {
            return Ways {
                riggings: vec![bare],
                are_all: true,
            };
        }
        let space = Space::new(work, self.company);
        let limits = space.limits_at(self.floors).unwrap_or_default();
        let bearers = self.company.iter().filter(|_| !limits.is_empty());
        bare.unused = bearers
            .map(|&id| (id, space.unused_strength(&limits, id)))
            .collect();
        let mut riggings: Vec<_> = [false, true]
            .map(|in_hands| self.by_thumb(bare.clone(), in_hands))
            .into();
        let all = self.every_way(bare);
        let are_all = all.is_some();
        riggings.extend(all.into_iter().flatten());
        Ways {
            riggings: without_repeats(riggings),
            are_all,
        }
    }

    fn by_thumb(&self, mut rigging: Rigging, in_hands: bool) -> Rigging {
        for spare in self.spares {
            let is_allowed =
                |(_, to): &(CarrierId, Spot)| in_hands || !matches!(to, Spot::On(_, Place::Hands));
            let mut places = self.places(&rigging, spare).into_iter().filter(is_allowed);
            if let Some(next) = places.find_map(|(taker, to)| self.give(&rigging, spare, taker, to))
            {
                rigging = next;
            }
        }
        rigging
    }

    /// None if there are too many.
    fn every_way(&self, bare: Rigging) -> Option<Vec<Rigging>> {
        let mut ways = vec![bare];
        for spare in self.spares {
            for rigging in ways.clone() {
                let places = self.places(&rigging, spare).into_iter();
                ways.extend(places.filter_map(|(taker, to)| self.give(&rigging, spare, taker, to)));
            }
            ways = without_repeats(ways);
            if ways.len() > MOST_WAYS {
                return None;
            }
        }
        Some(ways)
    }

    /// Where a sack would add room, for those who would gain most first. Of equals, its owner.
    fn places(&self, rigging: &Rigging, spare: &Spare) -> Vec<(CarrierId, Spot)> {
        let party = rigging.work.party();
        let gain = |id: CarrierId| {
            let unused = rigging.unused.get(&id).copied().unwrap_or_default();
            (unused - self.added_by(rigging, spare, id)).min(spare.holds)
        };
        let mut takers: Vec<_> = self
            .company
            .iter()
            .filter_map(|&id| party.carrier(id).ok())
            .collect();
        takers.retain(|taker| {
            takes_loads(party, taker) && (spare.sack.is_magic_bag() || gain(taker.id) > Load::ZERO)
        });
        takers.sort_by_key(|taker| (Reverse(gain(taker.id)), taker.id != spare.owner));
        let place =
            |taker: &Carrier| Some((taker.id, self.place_on(&rigging.work, taker, &spare.sack)?));
        takers.into_iter().filter_map(place).collect()
    }

    fn added_by(&self, rigging: &Rigging, spare: &Spare, taker: CarrierId) -> Load {
        let own = rigging.work.rules().load_of(&spare.sack, 1);
        own.filter(|_| taker != spare.owner).unwrap_or_default()
    }

    /// None if the taker would be slowed by it.
    fn give(
        &self,
        rigging: &Rigging,
        spare: &Spare,
        taker: CarrierId,
        to: Spot,
    ) -> Option<Rigging> {
        let mut draft = Draft::new(&rigging.work);
        draft.take(spare.sack.id, 1).ok()?;
        let sack = draft
            .insert(spare.sack.pieces(1), to, Position::Last)
            .ok()?;
        if !draft.overfilled().is_empty() || !self.floors.are_kept_by(draft.ledger(), taker) {
            return None;
        }
        let mut next = rigging.clone();
        next.work = draft.ledger().clone();
        next.sacks.push(Rigged {
            source: spare.sack.id,
            to,
            sack,
        });
        let room = if spare.sack.is_magic_bag() {
            Load::ZERO
        } else {
            spare.holds
        };
        *next.unused.entry(taker).or_default() -= room + self.added_by(rigging, spare, taker);
        Some(next)
    }

    /// Where a carrier could have a sack so that it adds room.
    fn place_on(&self, work: &Ledger, carrier: &Carrier, sack: &Item) -> Option<Spot> {
        let on = |place| Spot::On(carrier.id, place);
        if carrier.kind != CarrierKind::Character || !work.rules().needs_stowing() {
            return Some(on(Place::Carried));
        }
        let pack = worn_container(carrier, |container| container.outside);
        let wears_one = carrier.worn.named(&sack.name).next().is_some();
        if sack.kind.wear && pack.is_none() && !wears_one {
            return Some(on(Place::Worn));
        }
        let belt = worn_container(carrier, |container| container.hung);
        // A pack that is itself only rigged may never be put on.
        let hook = belt
            .map(Spot::In)
            .or(pack.map(Spot::Outside))
            .filter(|&hook| self.real.root(hook).is_ok());
        let has_hands = !self.floors.keeps_hands_free
            && work.free_hands(carrier) >= u64::from(sack.kind.hands.max(1));
        hook.filter(|_| sack.kind.hands < 2)
            .or(has_hands.then_some(on(Place::Hands)))
    }
}

fn without_repeats(riggings: Vec<Rigging>) -> Vec<Rigging> {
    let mut seen = Vec::new();
    let is_new = |rigging: &Rigging| {
        let mut key: Vec<_> = rigging
            .sacks
            .iter()
            .map(|rigged| (rigged.source, rigged.to))
            .collect();
        key.sort();
        let is_new = !seen.contains(&key);
        seen.push(key);
        is_new
    };
    riggings.into_iter().filter(is_new).collect()
}

fn worn_container(carrier: &Carrier, test: fn(&Container) -> bool) -> Option<ItemId> {
    let mut worn = carrier.worn.containers();
    let item =
        worn.find(|item| item.qty == 1 && item.kind.container.as_deref().is_some_and(test))?;
    Some(item.id)
}
