//! Choosing, of what is on offer, the most that a company can carry, and where each thing goes.

use super::asker::Stop;
use super::floors::Floors;
use super::gain::Gain;
use super::knapsack::{self, BinSet, Limit, Problem};
use super::movable::load_of;
use super::offers::{Offer, Stock, parcels, worth_for_its_room};
use super::plan::most_that;
use super::space::Space;
use crate::actions::draft::Draft;
use crate::actions::target::{Position, Target};
use crate::party::{CarrierId, Money, Qty, Result, Role};
use crate::rules::{Bundling, Ledger};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The best so many rows of small things are tried in the room that costs nothing.
const MOST_SLIPPED_IN: usize = 12;

/// One part in this many of a haul may be given up, to spare the counting of odd coins.
const DRIBBLES: u16 = 1000;

/// Whether small things first fill the room that rounding leaves, such as a slot with 30 coins in it.
/// That carries more, but scatters them.
#[derive(Clone, Copy, PartialEq)]
pub enum OddRoom {
    Left,
    Filled,
}

pub struct Loading<'a> {
    pub offers: &'a [Offer],
    pub odd_room: OddRoom,
    /// In the solver's steps.
    pub effort: i64,
    /// Less than this is of no use.
    pub wanted: Option<Gain>,
    pub stop: &'a Stop,
}

pub struct Loaded {
    /// How many pieces go in each bin of each offer, both by their index.
    pub placed: BTreeMap<(usize, usize), Qty>,
    /// For each offer.
    pub left: Vec<Qty>,
    pub proven_best: bool,
}

impl Loaded {
    /// Nobody counts out a few coppers from a heap to fill a corner.
    pub fn leave_dribbles(&mut self, offers: &[Offer]) {
        let worth =
            |(&(_, offer), &qty): (&(usize, usize), &Qty)| offers[offer].gain.value.scaled(qty, 1);
        let mut spare = self
            .placed
            .iter()
            .map(worth)
            .sum::<Money>()
            .scaled(1, DRIBBLES);
        let is_of_a_heap = |((_, offer), _): &(&(usize, usize), &Qty)| {
            offers[*offer].item.kind.coin.is_some() && self.left[*offer] > 0
        };
        let mut lots: Vec<_> = self
            .placed
            .iter()
            .filter(is_of_a_heap)
            .map(|lot| (worth(lot), *lot.0))
            .collect();
        lots.sort();
        for (value, key @ (_, offer)) in lots {
            spare -= value;
            if spare < Money::ZERO {
                break;
            }
            self.left[offer] += self.placed.remove(&key).unwrap_or(0);
            self.proven_best = false;
        }
    }
}

impl Loading<'_> {
    /// `work` is the party without what is on offer. The answer comes with the space that its bins are in.
    /// None if the floors cannot be kept, or what is wanted is out of reach.
    pub fn solve(
        &self,
        work: &Ledger,
        company: &[CarrierId],
        floors: &Floors,
    ) -> Result<Option<(Space, Loaded)>> {
        let mut space = Space::new(work, company);
        let homes = self.homes(&mut space)?;
        let limits = space.limits_at(floors);
        let Some(limits) = limits.filter(|limits| limits.iter().all(|limit| limit.room >= 0))
        else {
            return Ok(None);
        };
        let loaded = self.fill(&space, &homes, &limits)?;
        Ok(loaded.map(|loaded| (space, loaded)))
    }

    /// Adds the bins where the offers are at home, so limits are worked out after it.
    fn homes(&self, space: &mut Space) -> Result<Vec<Option<usize>>> {
        let ledger = space.ledger.clone();
        let mut scales = BTreeMap::new();
        let mut homes = Vec::new();
        for offer in self.offers {
            let Some((id, spot)) = offer.home() else {
                homes.push(None);
                continue;
            };
            let carrier = ledger.party().carrier(id)?;
            let scale = scales.entry(id).or_insert_with(|| ledger.scale(carrier));
            homes.push(Some(space.bin(carrier, scale, spot)).filter(|&bin| bin < BinSet::MOST));
        }
        Ok(homes)
    }

    fn fill(
        &self,
        space: &Space,
        homes: &[Option<usize>],
        limits: &[Limit],
    ) -> Result<Option<Loaded>> {
        let mut stocks = Vec::new();
        for (offer, &home) in self.offers.iter().zip(homes) {
            self.stop.check()?;
            let (allowed, last_resort) = offer.bins(space, home);
            stocks.push(Stock {
                offer,
                left: offer.qty,
                allowed,
                last_resort,
            });
        }
        let values = self
            .offers
            .iter()
            .map(|offer| offer.gain.value.scaled(offer.qty, 1));
        let above_all = (values.sum::<Money>().ceil_to(Money::whole(1)) + Money::whole(1))
            .min(Money::LARGEST.scaled(1000, 1));
        let mut placed = BTreeMap::new();
        if self.odd_room == OddRoom::Filled {
            placed = self.slip_in(space, &mut stocks, above_all)?;
        }
        let scores = placed.iter().map(|(&(_, offer), &qty)| {
            self.offers[offer]
                .gain
                .score(above_all)
                .saturating_mul(qty.into())
        });
        let slipped_in = scores.fold(0, i128::saturating_add);
        let parcels = parcels(space, &stocks, above_all);
        let problem = Problem {
            limits: space.for_medium_loads(limits),
            bins: space
                .bins
                .iter()
                .take(BinSet::MOST)
                .map(|bin| bin.limits.clone())
                .collect(),
            goods: parcels.iter().map(|parcel| parcel.good.clone()).collect(),
            wanted: self
                .wanted
                .map_or(0, |wanted| wanted.score(above_all) - slipped_in),
        };
        let solution = knapsack::solve(&problem, self.effort, self.stop);
        self.stop.check()?;
        let Some(solution) = solution else {
            return Ok(None);
        };
        for (bin, packed) in solution.bins.iter().enumerate() {
            for packed in packed {
                for &(offer, each) in &parcels[packed.good].shares {
                    let qty = each * packed.count as Qty;
                    *placed.entry((bin, offer)).or_default() += qty;
                    stocks[offer].left -= qty;
                }
            }
        }
        Ok(Some(Loaded {
            placed,
            left: stocks.iter().map(|stock| stock.left).collect(),
            proven_best: solution.proven_best && space.ledger.rules().is_linear(),
        }))
    }

    /// Puts the best of the small things wherever the real rules count them for nothing.
    fn slip_in(
        &self,
        space: &Space,
        stocks: &mut [Stock],
        above_all: Money,
    ) -> Result<BTreeMap<(usize, usize), Qty>> {
        let rules = space.ledger.rules();
        let bundling = |index: usize| Some((index, rules.bundling(&self.offers[index].item)?));
        let is_treasure = |&index: &usize| {
            self.offers[index].item.kind.role == Role::Treasure
                || self.offers[index].home().is_some()
                || self.offers[index].gain.finds > 0
        };
        let mut small: Vec<_> = (0..stocks.len())
            .filter(is_treasure)
            .filter_map(bundling)
            .collect();
        small.sort_by_key(|&(index, bundling)| {
            Reverse(worth_for_its_room(&self.offers[index], bundling, above_all))
        });
        let mut work = Draft::new(&space.ledger);
        let mut placed = BTreeMap::new();
        for (
            index,
            Bundling {
                piece, capacity, ..
            },
        ) in small.into_iter().take(MOST_SLIPPED_IN)
        {
            // No room that is free takes more than a bundle.
            let bundle = Qty::try_from(capacity.count_of(piece))
                .ok()
                .filter(|&pieces| pieces > 0)
                .unwrap_or(Qty::MAX);
            let stock = &mut stocks[index];
            for bin in stock.allowed.iter() {
                self.stop.check()?;
                let (spot, carrier) = (space.bins[bin].host.spot, space.bins[bin].carrier);
                let fullness = |draft: &Draft| {
                    let ledger = draft.ledger();
                    Some((
                        load_of(ledger, carrier),
                        ledger
                            .scale(ledger.party().carrier(carrier).ok()?)
                            .room(spot),
                    ))
                };
                let before = fullness(&work);
                let with = |qty| {
                    let mut draft = Draft::new(work.ledger());
                    draft
                        .put(
                            stock.offer.item.pieces(qty),
                            Target::At(spot, Position::Last),
                        )
                        .ok()?;
                    (fullness(&draft) == before && draft.overfilled().is_empty()).then_some(draft)
                };
                let qty = most_that(stock.left.min(bundle), |qty| with(qty).is_some());
                if let Some(draft) = with(qty).filter(|_| qty > 0) {
                    work.absorb(draft);
                    placed.insert((bin, index), qty);
                    stock.left -= qty;
                }
            }
        }
        Ok(placed)
    }
}
