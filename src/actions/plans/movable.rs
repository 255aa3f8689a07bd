//! The party's own things as the search for a lighter load sees them.

use super::asker::Asker;
use super::bins::{Guest, Takes, is_an_armful};
use super::keeping::{Held, holdings};
use super::knapsack::{BinSet, Measure};
use super::plan::most_that;
use super::space::Space;
use crate::actions::draft::Draft;
use crate::actions::target::{Portion, Position};
use crate::party::{Carrier, CarrierId, ItemId, Place, Qty, Result, Role, Size, Spot};
use crate::rules::{Bundling, Ledger, Load, Scale};
use std::cmp::Reverse;

/// The heaviest so many are searched, shared evenly among the company.
const MOST_ROWS: usize = 2000;
/// For each carrier. Each is tried out on the ledger, in every bin.
const MOST_POOLED: usize = 8;

/// Equal lots of a row, any number of which may move.
pub struct Movable {
    pub id: ItemId,
    /// Pieces in a lot: one, unless they count only by the bundle.
    pub pieces: Qty,
    pub lots: i128,
    /// What moving one lot takes off the bin that it is in.
    pub relief: i128,
    /// What one lot adds to a bin, for each size in the company.
    burdens: Vec<(Size, i128)>,
    /// Where it adds nothing, since it joins its like.
    free_in: BinSet,
    hands: i128,
    pub bin: usize,
    /// The containers that it is in.
    pub within: Vec<ItemId>,
    pub allowed: BinSet,
    pub is_dear: bool,
    is_worn: bool,
}

impl Movable {
    /// How much of a limit one lot uses where it is.
    pub fn frees(&self, measure: Measure) -> i128 {
        match measure {
            Measure::Load => self.relief,
            Measure::Pieces => self.pieces.into(),
            Measure::Hands => self.hands,
        }
    }

    /// The same in another bin.
    pub fn takes(&self, measure: Measure, space: &Space, to: usize) -> i128 {
        let bin = &space.bins[to];
        let burden = self.burdens.iter().find(|(size, _)| *size == bin.size);
        match measure {
            Measure::Load if self.free_in.has(to) => 0,
            Measure::Load if self.is_worn && bin.host.takes == Takes::APack => self.relief,
            Measure::Load => burden.map_or(self.relief, |&(_, burden)| burden),
            Measure::Pieces | Measure::Hands => self.frees(measure),
        }
    }
}

/// The heaviest first. Each one's own bin is added to the space.
pub fn movables(space: &mut Space, company: &[CarrierId], asker: &Asker) -> Result<Vec<Movable>> {
    let ledger = space.ledger.clone();
    let mut sizes: Vec<_> = space.open_bins().iter().map(|bin| bin.size).collect();
    sizes.sort();
    sizes.dedup();
    let mut rows = Vec::new();
    for &id in company {
        let carrier = ledger.party().carrier(id)?;
        let mut maker = Maker {
            ledger: &ledger,
            scale: ledger.scale(carrier),
            carrier,
            space,
            sizes: &sizes,
        };
        let mut held = holdings(carrier, asker)?;
        held.retain(|held| held.free > 0);
        let (mut pooled, plain): (Vec<_>, Vec<_>) = held
            .into_iter()
            .partition(|held| ledger.rules().bundling(held.item).is_some());
        pooled.sort_by_key(|held| Reverse(ledger.rules().load_of(held.item, held.free)));
        for held in pooled.iter().take(MOST_POOLED) {
            asker.stop.check()?;
            rows.extend(maker.bundles(held));
        }
        let mut weighed = Vec::new();
        for held in plain {
            asker.stop.check()?;
            weighed.extend(
                Some((maker.scale.load(held.item), held)).filter(|(load, _)| *load > Load::ZERO),
            );
        }
        weighed.sort_by_key(|&(load, _)| Reverse(load));
        for (load, held) in weighed.iter().take(MOST_ROWS / company.len()) {
            asker.stop.check()?;
            rows.extend(maker.pieces(held, *load));
        }
    }
    rows.sort_by_key(|row| Reverse(row.relief.saturating_mul(row.lots)));
    Ok(rows)
}

struct Maker<'a, 'b> {
    ledger: &'a Ledger,
    scale: Scale<'a>,
    carrier: &'a Carrier,
    space: &'b mut Space,
    sizes: &'a [Size],
}

impl Maker<'_, '_> {
    fn movable(
        &mut self,
        held: &Held,
        pieces: Qty,
        relief: Load,
        burden: impl Fn(Size) -> Load,
    ) -> Movable {
        let ledger = self.ledger;
        let guest = Guest::new(ledger, held.item, matches!(held.spot, Spot::Outside(_)));
        let bin = self.space.bin(self.carrier, &self.scale, held.spot);
        // Nobody carries a friend's odds and ends about in their hand.
        let is_worth_a_hand = held.item.holds_anything()
            || held.item.kind.role == Role::Treasure
            || is_an_armful(ledger, held.item);
        let may_go_in =
            |&to: &usize| is_worth_a_hand || self.space.bins[to].host.takes != Takes::WhatIsHeld;
        Movable {
            id: held.item.id,
            pieces,
            lots: 1,
            relief: relief.grains(),
            burdens: self
                .sizes
                .iter()
                .map(|&size| (size, burden(size).grains()))
                .collect(),
            free_in: BinSet::default(),
            hands: ledger.hands_for(held.item, pieces).into(),
            bin,
            within: ledger
                .party()
                .outward(held.spot)
                .filter_map(Spot::container)
                .collect(),
            allowed: self
                .space
                .welcoming(&guest)
                .iter()
                .filter(may_go_in)
                .collect(),
            is_dear: held.is_dear,
            is_worn: matches!(held.spot, Spot::On(_, Place::Worn)),
        }
    }

    /// `load` is the whole row's. A piece that the rules let its carrier off relieves nothing.
    fn pieces(&mut self, held: &Held, load: Load) -> Option<Movable> {
        let (ledger, item) = (self.ledger, held.item);
        let own_size = ledger.rules().bearing_size(self.carrier);
        let (relief, lots) = match item.qty {
            1 => (load, 1),
            qty => {
                let each = ledger.most_added_by(item, own_size);
                (
                    each,
                    (load + Load::from_grains(qty.into()))
                        .count_of(each)
                        .min(held.free.into()),
                )
            }
        };
        let movable = self.movable(held, 1, relief, |size| ledger.most_added_by(item, size));
        (lots > 0).then_some(Movable { lots, ..movable })
    }

    /// The fewest pieces whose going lightens their carrier at all, and whole bundles.
    fn bundles(&mut self, held: &Held) -> Vec<Movable> {
        let ledger = self.ledger;
        let rules = ledger.rules();
        let Some(
            bundling @ Bundling {
                piece, capacity, ..
            },
        ) = rules.bundling(held.item)
        else {
            return Vec::new();
        };
        let saved_by = |qty| {
            let mut draft = Draft::new(ledger);
            let taken = draft.take(held.item.id, qty);
            taken.map_or(Load::ZERO, |()| {
                load_of(ledger, self.carrier.id) - load_of(draft.ledger(), self.carrier.id)
            })
        };
        let burden = |size| rules.bundle_load(bundling, size);
        let (all, step) = (
            saved_by(held.free),
            burden(rules.bearing_size(self.carrier)),
        );
        if all == Load::ZERO {
            return Vec::new();
        }
        let odd = 1 + most_that(held.free, |qty| saved_by(qty) == Load::ZERO);
        let mut first = self.movable(held, odd, step, burden);
        first.free_in = first
            .allowed
            .iter()
            .filter(|&bin| self.adds_nothing(held, odd, bin))
            .collect();
        let full = Qty::try_from(capacity.count_of(piece)).unwrap_or(Qty::MAX);
        let lots = all
            .count_of(step)
            .min(held.free.checked_div(full).unwrap_or(0).into());
        let others = (lots > 0).then(|| Movable {
            lots,
            ..self.movable(held, full, step, burden)
        });
        [first].into_iter().chain(others).collect()
    }

    fn adds_nothing(&self, held: &Held, qty: Qty, bin: usize) -> bool {
        let bin = &self.space.bins[bin];
        let mut draft = Draft::new(self.ledger);
        let moved = draft.relocate(
            Portion {
                id: held.item.id,
                qty,
            },
            bin.host.spot,
            Position::Last,
        );
        let taker = bin.carrier;
        let expected = match taker == self.carrier.id {
            true => load_of(self.ledger, taker) - Load::from_grains(1),
            false => load_of(self.ledger, taker),
        };
        moved.is_ok() && load_of(draft.ledger(), taker) <= expected
    }
}

pub fn load_of(ledger: &Ledger, carrier: CarrierId) -> Load {
    let carrier = ledger.party().carrier(carrier);
    carrier.map_or(Load::ZERO, |carrier| ledger.standing(carrier).load)
}
