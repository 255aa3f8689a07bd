//! The room that a party has at a given speed: bins to put things in, and the limits on them.

use super::knapsack::{Limit, Measure};
use crate::actions::moving::unsuitable;
use crate::party::{
    Carrier, CarrierId, CarrierKind, Factor, Item, Number, Party, Place, Result, Role, Speed, Spot,
    Weight,
};
use crate::rules::{Fill, Ledger};
use std::collections::HashMap;

pub struct Bin {
    pub spot: Spot,
    pub carrier: CarrierId,
    pub limits: Vec<usize>,
    /// Takes things from elsewhere, not only what is there already.
    pub open: bool,
}

/// The speed that each carrier must keep.
pub type Floor<'a> = dyn Fn(&Carrier) -> Speed + 'a;

pub struct Space {
    ledger: Ledger,
    pub limits: Vec<Limit>,
    pub bins: Vec<Bin>,
    /// The limit on each carrier's load. Its room is negative if the carrier is too slow.
    pub budgets: Vec<(CarrierId, usize)>,
    fills: HashMap<(Spot, bool), usize>,
    bin_at: HashMap<Spot, usize>,
}

/// Those who come along: the travellers, and whoever rides with them.
pub fn company(ledger: &Ledger) -> Vec<&Carrier> {
    let party = ledger.party();
    let travellers: Vec<_> = ledger.travellers().map(|carrier| carrier.id).collect();
    party
        .carriers()
        .filter(|c| {
            party.is_present(c)
                && party
                    .bearers(c)
                    .any(|bearer| travellers.contains(&bearer.id))
        })
        .collect()
}

/// Animals in harness, and their riders, take nothing more: it goes better in the vehicle.
pub fn takes_loads(party: &Party, carrier: &Carrier) -> bool {
    party.bearers(carrier).all(|bearer| bearer.pulls.is_none())
}

impl Space {
    /// Fails with the traveller who cannot reach the speed under any load.
    pub fn at(ledger: &Ledger, floor: &Floor) -> Result<Self, CarrierId> {
        let (limits, bins, budgets, fills, bin_at) = Default::default();
        let mut space = Self {
            ledger: ledger.clone(),
            limits,
            bins,
            budgets,
            fills,
            bin_at,
        };
        let company = company(ledger);
        for carrier in &company {
            let speed = floor(carrier);
            // A rider's own speed does not set the pace, so it need only stay as it is.
            let own = ledger
                .standing(carrier)
                .speed()
                .filter(|_| carrier.rides.is_some());
            let room = ledger
                .headroom(carrier, own.map_or(speed, |own| own.min(speed)))
                .ok_or(carrier.id)?;
            space.budgets.push((carrier.id, space.limits.len()));
            space.limits.push(Limit {
                measure: Measure::Weight,
                room: room.grains(),
            });
        }
        for carrier in company
            .into_iter()
            .filter(|carrier| takes_loads(ledger.party(), carrier))
        {
            space.open_bins(carrier);
        }
        Ok(space)
    }

    fn open_bins(&mut self, carrier: &Carrier) {
        let character = carrier.kind == CarrierKind::Character;
        let usable = carrier
            .hands
            .iter()
            .chain(&carrier.worn)
            .chain(carrier.carried.iter().filter(|_| !character));
        let mut rows: Vec<_> = usable.map(|row| (row, !character)).collect();
        while let Some((row, mut enclosed)) = rows.pop() {
            let Some(container) = row.kind.container.as_deref() else {
                continue;
            };
            rows.extend(row.outside.iter().map(|child| (child, enclosed)));
            // A sack inside a pack adds no room, and a container of no stated size is not guessed at.
            let sized = container.holds.is_some() || container.count.is_some();
            if row.qty == 1 && sized && (container.is_magic() || !enclosed) {
                let bin = self.bin(Spot::In(row.id));
                self.bins[bin].open = true;
            }
            enclosed |= sized && container.only.is_none();
            rows.extend(row.contents.iter().map(|child| (child, enclosed)));
        }
        if !character || self.ledger.free_hands(carrier) > 0 {
            let bin = self.bin(Spot::On(
                carrier.id,
                if character {
                    Place::Hands
                } else {
                    Place::Carried
                },
            ));
            self.bins[bin].open = true;
        }
    }

    /// The bin for a spot, closed unless it was opened.
    pub fn bin(&mut self, spot: Spot) -> usize {
        if let Some(&bin) = self.bin_at.get(&spot) {
            return bin;
        }
        let ledger = self.ledger.clone();
        let party = ledger.party();
        let carrier = party.root(spot).map(|(carrier, _)| carrier).ok();
        let mut limits = Vec::new();
        let mut magic = None;
        for around in party.outward(spot) {
            for fill in carrier
                .iter()
                .flat_map(|carrier| ledger.scale(carrier).fills(around))
            {
                let (measure, room) = match fill {
                    Fill::Weight { held, holds } => {
                        (Measure::Weight, (holds - held).grains().max(0))
                    }
                    Fill::Count { .. } if around != spot => continue,
                    Fill::Count { held, holds } if spot.container().is_some() => {
                        (Measure::Pieces, holds.saturating_sub(held).into())
                    }
                    Fill::Count { held, holds } => {
                        (Measure::Hands, holds.saturating_sub(held).into())
                    }
                };
                limits.push(
                    *self
                        .fills
                        .entry((around, measure == Measure::Weight))
                        .or_insert_with(|| {
                            self.limits.push(Limit { measure, room });
                            self.limits.len() - 1
                        }),
                );
            }
            if let Spot::In(id) = around
                && let Some(bag) = party
                    .item(id)
                    .ok()
                    .and_then(|bag| bag.kind.container.as_deref())
                    .filter(|bag| bag.is_magic())
            {
                magic = magic.or(Some((limits.len(), bag.passes, around == spot)));
            }
        }
        let bearers = carrier
            .into_iter()
            .flat_map(|carrier| party.bearers(carrier));
        limits.extend(
            bearers
                .filter_map(|bearer| self.budgets.iter().find(|(id, _)| *id == bearer.id))
                .map(|(_, limit)| *limit),
        );
        if let Some((inner, passes, is_the_bag)) = magic {
            let outer = limits.split_off(inner);
            if let (Some(&own), true) = (limits.first(), is_the_bag && passes != Factor::ZERO) {
                self.set_aside(own, passes, &outer);
            }
        }
        self.bin_at.insert(spot, self.bins.len());
        self.bins.push(Bin {
            spot,
            carrier: carrier.map(|carrier| carrier.id).unwrap_or_default(),
            limits,
            open: false,
        });
        self.bins.len() - 1
    }

    /// Keeps back from the limits around a bag what would be felt of it when full.
    fn set_aside(&mut self, bag: usize, passes: Factor, outer: &[usize]) {
        let spare = outer
            .iter()
            .map(|&limit| self.limits[limit].room.max(0))
            .min()
            .unwrap_or(0);
        let allowed =
            Weight::from_grains(spare).scaled(Number::whole(1).grains(), passes.number().grains());
        self.limits[bag].room = self.limits[bag].room.min(allowed.grains());
        let felt = Weight::from_grains(self.limits[bag].room) * passes;
        outer
            .iter()
            .for_each(|&limit| self.limits[limit].room -= felt.grains());
    }

    /// For each bin, whether an item from elsewhere may go in it.
    pub fn welcomes(&self, item: &Item) -> Vec<bool> {
        let (ledger, rules) = (&self.ledger, self.ledger.rules());
        let has_gear = |id| {
            ledger
                .party()
                .carrier(id)
                .is_ok_and(|carrier| carrier.items().any(|item| rules.is_flat_gear(item)))
        };
        let is_gear = item.and_contents().any(|item| rules.is_flat_gear(item));
        let welcome = |bin: &Bin| {
            // A shield in hand would change the speed, and so would a carrier's first gear.
            let held = matches!(bin.spot, Spot::On(_, Place::Hands));
            let slows =
                (item.kind.role == Role::Shield && held) || (is_gear && !has_gear(bin.carrier));
            bin.open
                && !slows
                && !(held && item.kind.coin.is_some())
                && unsuitable(ledger, item, bin.spot).is_none()
        };
        self.bins.iter().map(welcome).collect()
    }

    /// How much more a carrier could bear than its containers can hold.
    pub fn unused_strength(&self, carrier: CarrierId) -> Weight {
        let Some(&(_, budget)) = self.budgets.iter().find(|(id, _)| *id == carrier) else {
            return Weight::ZERO;
        };
        let by_weight = |bin: &&Bin| {
            bin.limits
                .iter()
                .all(|&limit| self.limits[limit].measure == Measure::Weight)
        };
        let bins = self
            .bins
            .iter()
            .filter(|bin| bin.open && bin.carrier == carrier && bin.limits.contains(&budget))
            .filter(by_weight);
        let room: i128 = bins
            .filter_map(|bin| {
                bin.limits
                    .iter()
                    .map(|&limit| self.limits[limit].room)
                    .min()
            })
            .sum();
        Weight::from_grains(self.limits[budget].room - room)
    }
}
