//! Turns what each bin is to hold into moves on the real party.
//!
//! Gear is left or handed on first, to free its room. Then chests are tipped out, and the bins are
//! filled one at a time. A spare sack is got out only if something goes in it. If the ledger does
//! not bear the result out, it is all done again with each move cut to what the ledger allows.

use super::asker::Stop;
use super::bins::Takes;
use super::floors::Floors;
use super::loading::Loaded;
use super::offers::Offer;
use super::plan::Plan;
use super::rigging::Rigging;
use super::space::Space;
use crate::actions::target::Portion;
use crate::party::{CarrierId, ItemId, Place, Qty, Result, Size, Spot};
use crate::rules::Load;
use std::cmp::Reverse;
use std::collections::HashMap;

/// Where sums do not tell the whole story, so many of the best things that are left are tried on the ledger.
const MOST_TOPPED_UP: usize = 40;

/// The state of things that the solver's answer refers to.
pub struct Layout<'a> {
    pub start: &'a Plan,
    pub stash: CarrierId,
    pub floors: &'a Floors,
    pub offers: &'a [Offer],
    pub rigging: &'a Rigging,
    pub space: &'a Space,
    pub loaded: &'a Loaded,
    pub stop: &'a Stop,
}

#[derive(Clone, Copy, PartialEq)]
enum Care {
    Trusting,
    Checking,
}

/// A plan on its way.
struct Making {
    plan: Plan,
    care: Care,
    /// The rows that things ended up in when they were tipped out, since they may merge on the floor.
    tipped_out: HashMap<ItemId, ItemId>,
    /// For each bin that is a spare sack, the inside of the real one.
    sacks: HashMap<usize, Spot>,
    /// For each offer, what is not yet carried.
    left: Vec<Qty>,
}

impl Layout<'_> {
    /// With how many pieces of each offer are left. None if no way was found to keep the floors.
    pub fn moves(&self) -> Result<Option<(Plan, Vec<Qty>)>> {
        for care in [Care::Trusting, Care::Checking] {
            let mut making = self.make(care)?;
            self.hand_on_empty_sacks(&mut making);
            if making.plan.is_sound(self.floors) {
                if care == Care::Checking || self.has_other_sizes() {
                    self.top_up(&mut making)?;
                }
                return Ok(Some((making.plan, making.left)));
            }
        }
        Ok(None)
    }

    /// A sack that stayed empty goes all the same, if its owner needs the room that it leaves.
    fn hand_on_empty_sacks(&self, making: &mut Making) {
        for rigged in &self.rigging.sacks {
            let is_filled = making
                .sacks
                .keys()
                .any(|&bin| self.space.bins[bin].host.spot == Spot::In(rigged.sack));
            let ledger = making.plan.after();
            let owner = ledger.party().holder(rigged.source);
            if !is_filled && owner.is_ok_and(|owner| !self.floors.are_kept_by(ledger, owner.id)) {
                making.plan.put_if_sound(
                    Portion {
                        id: rigged.source,
                        qty: 1,
                    },
                    rigged.to,
                    self.floors,
                );
            }
        }
    }

    fn has_other_sizes(&self) -> bool {
        self.space.bins.iter().any(|bin| bin.size != Size::Medium)
    }

    fn floor(&self) -> Spot {
        Spot::On(self.stash, Place::Carried)
    }

    fn make(&self, care: Care) -> Result<Making> {
        let mut making = Making {
            plan: self.start.clone(),
            care,
            tipped_out: HashMap::new(),
            sacks: HashMap::new(),
            left: self.loaded.left.clone(),
        };
        for (offer, &qty) in self.offers.iter().zip(&self.loaded.left) {
            if offer.home().is_some() && qty > 0 {
                self.stop.check()?;
                making.plan.put(offer.portion(qty), self.floor())?;
            }
        }
        self.tip_out_chests(&mut making)?;
        let mut placed: Vec<_> = self
            .loaded
            .placed
            .iter()
            .map(|(&(bin, offer), &qty)| (bin, offer, qty))
            .collect();
        placed.retain(|&(bin, offer, _)| {
            self.offers[offer].home().map(|(_, home)| home) != Some(self.space.bins[bin].host.spot)
        });
        placed.sort_by_key(|&(bin, offer, _)| {
            let is_loot = self.offers[offer].home().is_none();
            // A sack's going lightens its owner, which a check must see.
            let comes_first = care == Care::Checking && self.sack_in(bin).is_some();
            (is_loot, !comes_first, self.space.bins[bin].carrier, bin)
        });
        for (bin, offer, qty) in placed {
            self.stop.check()?;
            let moved = self.put(&mut making, bin, offer, qty)?;
            making.left[offer] += qty - moved;
        }
        Ok(making)
    }

    /// Empties the containers that were chosen for their own value.
    fn tip_out_chests(&self, making: &mut Making) -> Result<()> {
        let party = self.start.after().party();
        let mut contents = Vec::new();
        for &(_, offer) in self.loaded.placed.keys() {
            let offer = &self.offers[offer];
            if !offer.item.holds_anything() {
                contents.extend(party.item(offer.id())?.children());
            }
        }
        contents.sort_by_key(|item| item.depth());
        for item in contents {
            self.stop.check()?;
            let row = making.plan.put(Portion::all(item), self.floor())?;
            making.tipped_out.insert(item.id, row);
        }
        Ok(())
    }

    fn sack_in(&self, bin: usize) -> Option<(ItemId, Spot)> {
        let spot = self.space.bins[bin].host.spot;
        let mut sacks = self.rigging.sacks.iter();
        let rigged = sacks
            .find(|rigged| [Spot::In(rigged.sack), Spot::Outside(rigged.sack)].contains(&spot))?;
        Some((rigged.source, rigged.to))
    }

    /// Returns how many pieces went. A sack is filled as soon as it is in place, or it would merge with the next.
    fn put(&self, making: &mut Making, bin: usize, offer: usize, qty: Qty) -> Result<Qty> {
        let row_of = |id| making.tipped_out.get(&id).copied().unwrap_or(id);
        let portion = Portion {
            id: row_of(self.offers[offer].id()),
            qty,
        };
        let sack = self
            .sack_in(bin)
            .filter(|_| !making.sacks.contains_key(&bin));
        let before = (making.care == Care::Checking && sack.is_some()).then(|| making.plan.clone());
        if let Some((source, to)) = sack {
            let sack = making.plan.put(
                Portion {
                    id: row_of(source),
                    qty: 1,
                },
                to,
            )?;
            making.sacks.insert(bin, Spot::In(sack));
        }
        let spot = making
            .sacks
            .get(&bin)
            .copied()
            .unwrap_or(self.space.bins[bin].host.spot);
        if making.care == Care::Trusting {
            return making.plan.put(portion, spot).map(|_| qty);
        }
        let moved = making.plan.put_what_is_sound(portion, spot, self.floors)?;
        if let Some(before) = before.filter(|_| moved == 0) {
            making.plan = before;
            making.sacks.remove(&bin);
        }
        Ok(moved)
    }

    fn top_up(&self, making: &mut Making) -> Result<()> {
        let party = self.start.after().party();
        let is_wanted = |&index: &usize| {
            let offer = &self.offers[index];
            let is_emptied_chest = !offer.item.holds_anything()
                && party
                    .item(offer.id())
                    .is_ok_and(|item| item.holds_anything());
            making.left[index] > 0 && offer.home().is_none() && !is_emptied_chest
        };
        let mut wanted: Vec<_> = (0..self.offers.len()).filter(is_wanted).collect();
        wanted.sort_by_key(|&index| Reverse(self.offers[index].gain));
        making.care = Care::Checking;
        // For each bin, the lightest thing that it has had no room for.
        let mut refused = HashMap::new();
        for index in wanted.into_iter().take(MOST_TOPPED_UP) {
            let offer = &self.offers[index];
            let (bins, _) = offer.bins(self.space, None);
            let is_pooled = self.space.ledger.rules().bundling(&offer.item).is_some();
            let load = if is_pooled {
                Load::ZERO
            } else {
                self.space.ledger.most_added_by(&offer.item, Size::Medium)
            };
            for bin in bins
                .iter()
                .filter(|&bin| self.space.bins[bin].host.takes != Takes::APack)
            {
                self.stop.check()?;
                if making.left[index] == 0 || refused.get(&bin).is_some_and(|&least| load >= least)
                {
                    continue;
                }
                making.left[index] -= self.put(making, bin, index, making.left[index])?;
                if making.left[index] > 0 && !is_pooled {
                    refused.insert(bin, load);
                }
            }
        }
        Ok(())
    }
}
