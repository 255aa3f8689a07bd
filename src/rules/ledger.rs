//! A party under its rules, with a running total for every list of items.
//!
//! The total of a list is always the sum of its rows' tallies, each with what is felt of its
//! contents; a list with no total is empty, or counts for nothing. A step keeps that true by
//! taking the item's tally out of its list, applying itself, and putting the new tally in. The
//! difference is then carried outward one container at a time, since a magic bag passes on only a
//! share. Figures are exact, so the totals never drift from what adding up afresh would give.
//!
//! So an edit, or its preview on a copy, costs as much as the item lies deep, however large the
//! party is, and copies share their totals. Only a new container's contents, a new carrier or a
//! change of rules is added up whole, and what passes to a carrier of another size in a game that
//! counts by size. Totals know nothing else of who carries a list, or of what is worn: `Scale` takes
//! off the exemptions that depend on that, and rounds the pools that reach the carrier.

use super::party_rules::Rules;
use super::tally::Tally;
use crate::party::{
    Carrier, Item, ItemId, ItemList, Loadout, Party, Place, Result, SettingChange, Size, Spot, Step,
};
use imbl::HashMap;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Ledger {
    party: Party,
    rules: Arc<Rules>,
    totals: HashMap<Spot, Tally>,
}

/// An item's tally, and the list that it counts in.
struct PlacedTally {
    spot: Spot,
    size: Size,
    tally: Tally,
}

impl Ledger {
    pub fn new(party: Party) -> Result<Self> {
        let rules = Arc::new(Rules::for_party(party.settings())?);
        let mut ledger = Self {
            party,
            rules,
            totals: HashMap::new(),
        };
        for carrier in ledger.party.clone().carriers() {
            ledger.total_carrier(carrier);
        }
        Ok(ledger)
    }

    pub fn party(&self) -> &Party {
        &self.party
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub fn fresh_id(&mut self) -> u64 {
        self.party.fresh_id()
    }

    pub fn change_loadouts(&mut self, change: impl FnMut(&mut Loadout)) {
        self.party.change_loadouts(change);
    }

    pub fn retire_ids_below(&mut self, next_id: u64) {
        self.party.retire_ids_below(next_id);
    }

    /// Applies a step and returns its inverse. After a refusal, discard this copy.
    pub fn apply(&mut self, step: Step) -> Result<Step> {
        let id = step.item();
        let before = id.and_then(|id| self.placed_tally(id));
        if let Some(before) = &before {
            self.add_at(before.spot, Tally::default() - before.tally, before.size);
        }
        let inverse = self.party.apply(step)?;
        // The inverse tells what happened: a Remove undoes an insertion, and so on.
        match &inverse {
            Step::Remove { item, at } => self.total_contents(item, self.size_at(*at)),
            Step::Move { id, from, .. }
                if before.is_some_and(|was| was.size != self.size_at(*from)) =>
            {
                let item = self.party.item(*id)?.clone();
                self.total_contents(&item, self.size_at(*from));
            }
            Step::EditCarrier { from, to }
                if self.rules.bearing_size(from) != self.rules.bearing_size(to) =>
            {
                self.total_carrier(&self.party.carrier(to.id)?.clone());
            }
            Step::Leave { carrier } => self.total_carrier(carrier),
            Step::Insert { item, .. } => self.forget(item.and_contents()),
            Step::Join { carrier, .. } => self.forget(carrier.items()),
            Step::Set(
                SettingChange::Name { .. }
                | SettingChange::Clock { .. }
                | SettingChange::Gm { .. }
                | SettingChange::Loadout(_),
            ) => {}
            Step::Set(_) => *self = Self::new(self.party.clone())?,
            _ => {}
        }
        if let Some(after) = id.and_then(|id| self.placed_tally(id)) {
            self.add_at(after.spot, after.tally, after.size);
        }
        Ok(inverse)
    }

    pub(super) fn total(&self, spot: Spot) -> Tally {
        self.totals.get(&spot).copied().unwrap_or_default()
    }

    /// The size that the things at a spot are measured against.
    pub(super) fn size_at(&self, spot: Spot) -> Size {
        let root = self.rules.counts_by_size().then(|| self.party.root(spot));
        match root {
            Some(Ok((carrier, _))) => self.rules.bearing_size(carrier),
            _ => Size::Medium,
        }
    }

    /// An item with everything that it holds. `size` is its carrier's.
    pub(super) fn tally(&self, item: &Item, size: Size) -> Tally {
        let own = self.rules.own_tally(item, size);
        let Some(container) = &item.kind.container else {
            return own;
        };
        let inside = self.total(Spot::In(item.id));
        own + self.rules.felt_outside(container, inside, size) + self.total(Spot::Outside(item.id))
    }

    /// The same for an item wherever it is, as if it were all that its carrier had.
    pub(super) fn lone_tally(&self, item: &Item) -> Tally {
        let spot = self.party.spot_of(item.id);
        let size = spot.map_or(Size::Medium, |spot| self.size_at(spot));
        self.rules.settled(self.tally(item, size), size)
    }

    /// The `singles` of [`Self::tally`], without the work of weighing.
    pub(super) fn singles(&self, item: &Item) -> i32 {
        let mut singles = i32::from(self.rules.is_single(item));
        if !item.contents.is_empty() && !item.is_magic_bag() {
            singles += self.total(Spot::In(item.id)).singles;
        }
        if !item.outside.is_empty() {
            singles += self.total(Spot::Outside(item.id)).singles;
        }
        singles
    }

    fn placed_tally(&self, id: ItemId) -> Option<PlacedTally> {
        let spot = self.party.spot_of(id).ok()?;
        let size = self.size_at(spot);
        Some(PlacedTally {
            spot,
            size,
            tally: self.tally(self.party.item(id).ok()?, size),
        })
    }

    /// Adds to a list's total, and carries what is felt of it out through each container.
    fn add_at(&mut self, mut spot: Spot, mut change: Tally, size: Size) {
        loop {
            let was = self.total(spot);
            let now = was + change;
            self.totals.insert(spot, now);
            let Some(Ok(outer)) = spot.container().map(|id| self.party.spot_of(id)) else {
                return;
            };
            if let Some(container) = self
                .party
                .inside(spot)
                .and_then(|bag| bag.kind.container.as_ref())
            {
                let felt = |inside| self.rules.felt_outside(container, inside, size);
                change = felt(now) - felt(was);
            }
            spot = outer;
        }
    }

    fn forget<'a>(&mut self, items: impl Iterator<Item = &'a Item>) {
        for container in items.filter(|item| item.kind.container.is_some()) {
            self.totals.remove(&Spot::In(container.id));
            self.totals.remove(&Spot::Outside(container.id));
        }
    }

    fn total_carrier(&mut self, carrier: &Carrier) {
        let size = self.rules.bearing_size(carrier);
        for place in Place::ALL {
            self.total_list(Spot::On(carrier.id, place), carrier.place(place), size);
        }
    }

    fn total_contents(&mut self, item: &Item, size: Size) {
        if item.kind.container.is_some() {
            self.total_list(Spot::In(item.id), &item.contents, size);
            self.total_list(Spot::Outside(item.id), &item.outside, size);
        }
    }

    fn total_list(&mut self, spot: Spot, items: &ItemList, size: Size) {
        let mut total = Tally::default();
        for item in items.iter() {
            self.total_contents(item, size);
            total = total + self.tally(item, size);
        }
        if total != self.total(spot) {
            self.totals.insert(spot, total);
        }
    }
}
