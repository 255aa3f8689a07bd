//! The room that a company has, as plain sums: bins to put things in, and the limits on them.
//!
//! A pack that ignores some of its contents is two limits on its wearer: one on everything, which
//! is higher by what the pack can ignore, and one on all that is not in the pack.

use super::bins::{Guest, Host, Takes, open_spots};
use super::floors::Floors;
use super::knapsack::{BinSet, Limit, Measure};
use crate::party::{Carrier, CarrierId, Factor, Number, Size, Spot};
use crate::rules::{Fill, Ledger, Load, PackDiscount, Scale};
use std::cmp::Reverse;
use std::collections::HashMap;

/// In a larger party only the roomiest are used. The rest of a [`BinSet`] is for where gear lies.
const MOST_OPEN: usize = 96;
/// Things that a plan adds to the outside of one pack.
const MOST_LASHED: i128 = 4;

pub struct Bin {
    pub host: Host,
    pub carrier: CarrierId,
    /// What its things are measured against.
    pub size: Size,
    /// Indexes into the limits of its [`Space`], from the inside out.
    pub limits: Vec<usize>,
}

/// The limits on one carrier's load, as indexes.
struct Budget {
    carrier: CarrierId,
    limit: usize,
    /// With the limit on all that is not in the pack.
    pack: Option<(PackDiscount, usize)>,
}

/// A bag through which a share of its contents' weight is felt.
struct Leak {
    limit: usize,
    passes: Factor,
    outer: Vec<usize>,
}

/// A spot has at most one limit on weight, and one on pieces or hands.
#[derive(PartialEq, Eq, Hash)]
enum LimitKey {
    Load(Spot),
    Count(Spot),
}

pub struct Space {
    pub ledger: Ledger,
    /// The open ones come first.
    pub bins: Vec<Bin>,
    open: usize,
    /// A budget's room is set only by [`Self::limits_at`]. An overfull container's is negative.
    limits: Vec<Limit>,
    /// For each limit, what its things are measured against.
    sizes: Vec<Size>,
    budgets: Vec<Budget>,
    leaks: Vec<Leak>,
    limit_at: HashMap<LimitKey, usize>,
    bin_at: HashMap<Spot, usize>,
}

impl Space {
    pub fn new(ledger: &Ledger, company: &[CarrierId]) -> Self {
        let mut space = Self {
            ledger: ledger.clone(),
            bins: Vec::new(),
            open: 0,
            limits: Vec::new(),
            sizes: Vec::new(),
            budgets: Vec::new(),
            leaks: Vec::new(),
            limit_at: HashMap::new(),
            bin_at: HashMap::new(),
        };
        let company = company
            .iter()
            .filter_map(|&id| ledger.party().carrier(id).ok());
        let scales: Vec<_> = company
            .map(|carrier| (carrier, ledger.scale(carrier)))
            .collect();
        let mut spots = Vec::new();
        for (index, (carrier, scale)) in scales.iter().enumerate() {
            space.add_budget(carrier, scale);
            let mut own = open_spots(ledger, carrier);
            let room = |&(spot, takes): &(Spot, Takes)| {
                (
                    takes > Takes::LooseThings,
                    Reverse(scale.room(spot).unwrap_or(Load::LARGEST)),
                )
            };
            own.sort_by_cached_key(room);
            spots.extend(
                own.into_iter()
                    .enumerate()
                    .map(|(rank, spot)| (rank, index, spot)),
            );
        }
        spots.sort_by_key(|&(rank, ..)| rank);
        spots.truncate(MOST_OPEN);
        spots.sort_by_key(|&(rank, index, (_, takes))| (takes, index, rank));
        let rules = ledger.rules();
        let has_gear = |(carrier, _): &(&Carrier, Scale)| {
            rules.flat_gear() > Load::ZERO && carrier.items().any(|item| rules.is_flat_gear(item))
        };
        let have_gear: Vec<_> = scales.iter().map(has_gear).collect();
        for (_, index, (spot, takes)) in spots {
            let (carrier, scale) = &scales[index];
            space.add_bin(
                carrier,
                scale,
                Host::new(ledger, spot, takes, have_gear[index]),
            );
        }
        space.open = space.bins.len();
        space
    }

    fn add_limit(&mut self, measure: Measure, room: i128, size: Size) -> usize {
        self.limits.push(Limit { measure, room });
        self.sizes.push(size);
        self.limits.len() - 1
    }

    fn add_budget(&mut self, carrier: &Carrier, scale: &Scale) {
        let size = self.ledger.rules().bearing_size(carrier);
        let limit = self.add_limit(Measure::Load, 0, size);
        let pack = scale
            .pack_discount()
            .map(|pack| (pack, self.add_limit(Measure::Load, 0, size)));
        self.budgets.push(Budget {
            carrier: carrier.id,
            limit,
            pack,
        });
    }

    /// The bin for a spot on this carrier, closed unless it was open.
    pub fn bin(&mut self, carrier: &Carrier, scale: &Scale, spot: Spot) -> usize {
        if let Some(&bin) = self.bin_at.get(&spot) {
            return bin;
        }
        self.add_bin(
            carrier,
            scale,
            Host::new(&self.ledger, spot, Takes::Nothing, true),
        )
    }

    fn add_bin(&mut self, carrier: &Carrier, scale: &Scale, host: Host) -> usize {
        let size = self.ledger.rules().bearing_size(carrier);
        let mut limits = self.limits_on(carrier, scale, host.spot, size);
        if host.takes == Takes::WhatIsLashed {
            limits.insert(0, self.add_limit(Measure::Pieces, MOST_LASHED, size));
        }
        self.bin_at.insert(host.spot, self.bins.len());
        self.bins.push(Bin {
            host,
            carrier: carrier.id,
            size,
            limits,
        });
        self.bins.len() - 1
    }

    /// The spot's own, its containers', and the loads of those who bear it. They end at a magic bag.
    fn limits_on(
        &mut self,
        carrier: &Carrier,
        scale: &Scale,
        spot: Spot,
        size: Size,
    ) -> Vec<usize> {
        let party = self.ledger.party().clone();
        let mut limits = Vec::new();
        let mut magic_bag = None;
        for around in party.outward(spot) {
            for fill in scale.fills(around) {
                // Load is felt all the way out, but pieces count only where they lie.
                if around == spot || matches!(fill, Fill::Weight { .. }) {
                    limits.push(self.limit_for(around, fill, size));
                }
            }
            let container = party
                .inside(around)
                .and_then(|bag| bag.kind.container.as_deref());
            if let Some(bag) = container.filter(|bag| bag.is_magic()) {
                magic_bag.get_or_insert((around, bag.passes, limits.len()));
            }
        }
        let bearers = party
            .bearers(carrier)
            .filter(|bearer| bearer.id == carrier.id || self.ledger.rules().riders_weigh());
        for budget in bearers.filter_map(|bearer| self.budget(bearer.id)) {
            let is_outside = |pack: &PackDiscount| {
                party
                    .outward(spot)
                    .all(|around| around != Spot::In(pack.id))
            };
            limits.extend(
                budget
                    .pack
                    .filter(|(pack, _)| is_outside(pack))
                    .map(|(_, limit)| limit),
            );
            limits.push(budget.limit);
        }
        if let Some((inside, passes, inner)) = magic_bag {
            let outer = limits.split_off(inner);
            if let Some(&limit) = limits
                .first()
                .filter(|_| inside == spot && passes != Factor::ZERO)
            {
                self.leaks.push(Leak {
                    limit,
                    passes,
                    outer,
                });
            }
        }
        limits
    }

    fn limit_for(&mut self, spot: Spot, fill: Fill, size: Size) -> usize {
        let (key, measure, room) = match fill {
            Fill::Weight { held, holds } => {
                (LimitKey::Load(spot), Measure::Load, (holds - held).grains())
            }
            Fill::Count { held, holds } => {
                let measure = if spot.container().is_some() {
                    Measure::Pieces
                } else {
                    Measure::Hands
                };
                (
                    LimitKey::Count(spot),
                    measure,
                    i128::from(holds) - i128::from(held),
                )
            }
        };
        if let Some(&limit) = self.limit_at.get(&key) {
            return limit;
        }
        let limit = self.add_limit(measure, room, size);
        self.limit_at.insert(key, limit);
        limit
    }

    fn budget(&self, carrier: CarrierId) -> Option<&Budget> {
        self.budgets.iter().find(|budget| budget.carrier == carrier)
    }

    /// A carrier who is too slow has negative room. None if one is too slow under any load.
    pub fn limits_at(&self, floors: &Floors) -> Option<Vec<Limit>> {
        let mut limits = self.limits.clone();
        for limit in &mut limits {
            let is_kept_free = limit.measure == Measure::Hands && floors.keeps_hands_free;
            limit.room = if is_kept_free { 0 } else { limit.room.max(0) };
        }
        for budget in &self.budgets {
            let carrier = self.ledger.party().carrier(budget.carrier).ok()?;
            let room = self.ledger.headroom(carrier, floors.get(carrier.id))?;
            limits[budget.limit].room = room.grains();
            let Some((pack, outside)) = budget.pack else {
                continue;
            };
            // Emptying an overfull pack a little gives it back its discount.
            let own = self.limit_at.get(&LimitKey::Load(Spot::In(pack.id)));
            let overfull = own.filter(|&&own| self.limits[own].room < 0);
            if let Some(&own) = overfull.filter(|_| room < Load::ZERO) {
                limits[own].room = self.limits[own].room;
            }
            let unused = if overfull.is_none() || room < Load::ZERO {
                pack.most - pack.ignored
            } else {
                Load::ZERO
            };
            limits[budget.limit].room += unused.grains();
            limits[outside].room = (room + pack.held - pack.ignored).grains();
        }
        self.leaks
            .iter()
            .for_each(|leak| leak.set_aside(&mut limits));
        Some(limits)
    }

    /// The same limits, in loads as a Medium carrier would feel them.
    pub fn for_medium_loads(&self, limits: &[Limit]) -> Vec<Limit> {
        let restated = |(limit, &size): (&Limit, &Size)| match limit.measure {
            Measure::Load => Limit {
                room: self
                    .ledger
                    .rules()
                    .medium_room(Load::from_grains(limit.room), size)
                    .grains(),
                ..*limit
            },
            Measure::Pieces | Measure::Hands => *limit,
        };
        limits.iter().zip(&self.sizes).map(restated).collect()
    }

    pub fn open_bins(&self) -> &[Bin] {
        &self.bins[..self.open]
    }

    /// The bins that a thing from elsewhere may go in.
    pub fn welcoming(&self, guest: &Guest) -> BinSet {
        let bins = self.open_bins().iter().enumerate();
        bins.filter(|(_, bin)| bin.host.welcomes(&self.ledger, guest))
            .map(|(index, _)| index)
            .collect()
    }

    /// Whether the bin itself has room for a load, whatever its carrier can bear.
    pub fn holds(&self, bin: usize, load: Load) -> bool {
        let own = self.limit_at.get(&LimitKey::Load(self.bins[bin].host.spot));
        own.is_none_or(|&limit| self.limits[limit].room >= load.grains())
    }

    pub fn headroom(&self, limits: &[Limit], carrier: CarrierId) -> Load {
        Load::from_grains(
            self.budget(carrier)
                .map_or(0, |budget| limits[budget.limit].room),
        )
    }

    /// How much more a carrier could bear than it has anywhere to pour coins into.
    pub fn unused_strength(&self, limits: &[Limit], carrier: CarrierId) -> Load {
        let is_weight = |&limit: &usize| limits[limit].measure == Measure::Load;
        let takes_coins = |bin: &&Bin| {
            let is_plain = matches!(
                bin.host.takes,
                Takes::Cargo | Takes::Anything | Takes::LooseThings
            );
            bin.carrier == carrier && is_plain && bin.limits.iter().all(is_weight)
        };
        let bins = self.open_bins().iter().filter(takes_coins);
        let held: i128 = bins.filter_map(|bin| least_room(limits, &bin.limits)).sum();
        self.headroom(limits, carrier) - Load::from_grains(held)
    }
}

fn least_room(limits: &[Limit], among: &[usize]) -> Option<i128> {
    among.iter().map(|&limit| limits[limit].room).min()
}

impl Leak {
    /// Keeps back from the limits around the bag what would be felt of it when full.
    fn set_aside(&self, limits: &mut [Limit]) {
        let spare = Load::from_grains(least_room(limits, &self.outer).unwrap_or(0).max(0));
        let allowed = spare.scaled(Number::whole(1).grains(), self.passes.number().grains());
        limits[self.limit].room = limits[self.limit].room.min(allowed.grains());
        let felt = Load::from_grains(limits[self.limit].room) * self.passes;
        for &limit in &self.outer {
            limits[limit].room -= felt.grains();
        }
    }
}
