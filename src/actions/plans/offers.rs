//! What a plan may take or leave, and the same in the solver's terms.

use super::bins::{Guest, Takes, is_an_armful};
use super::gain::Gain;
use super::knapsack::{BinSet, Good};
use super::space::Space;
use crate::actions::target::Portion;
use crate::party::{CarrierId, Item, ItemId, Money, Number, Qty, Size, Spot};
use crate::rules::{Bundling, Load};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

/// In pounds: less than this is held, or tied on an animal, only if nothing else has room for it.
const SMALL: u8 = 5;

/// Pieces of one row.
#[derive(Clone)]
pub struct Offer {
    /// As it would move: without its contents, if those are on offer by themselves.
    pub item: Arc<Item>,
    pub qty: Qty,
    /// Of one piece.
    pub gain: Gain,
    pub range: Range,
}

/// Where a thing may end up.
#[derive(Clone, Copy, PartialEq)]
pub enum Range {
    Anywhere,
    /// It is not worth a hand.
    Stowed,
    /// Where it is now on this carrier, or elsewhere only in room that nothing else wants.
    Home(CarrierId, Spot),
    /// Where it is now, or anywhere else.
    HomeOrAway(CarrierId, Spot),
    /// Anywhere on this carrier.
    Person(CarrierId),
}

impl Offer {
    pub fn id(&self) -> ItemId {
        self.item.id
    }

    pub fn portion(&self, qty: Qty) -> Portion {
        Portion { id: self.id(), qty }
    }

    pub fn home(&self) -> Option<(CarrierId, Spot)> {
        match self.range {
            Range::Home(carrier, spot) | Range::HomeOrAway(carrier, spot) => Some((carrier, spot)),
            Range::Anywhere | Range::Stowed | Range::Person(_) => None,
        }
    }

    /// The bins that it may go in, and those that it may go in as a last resort.
    pub fn bins(&self, space: &Space, home: Option<usize>) -> (BinSet, BinSet) {
        let is_lashed = matches!(self.home(), Some((_, Spot::Outside(_))));
        let open = space.welcoming(&Guest::new(&space.ledger, &self.item, is_lashed));
        let home: BinSet = home.into_iter().collect();
        let but = |bins: BinSet, unwanted: &[Takes]| {
            bins.iter()
                .filter(|&bin| !unwanted.contains(&space.bins[bin].host.takes))
                .collect::<BinSet>()
        };
        let stowed = || but(open, &[Takes::WhatIsHeld]);
        let load = space
            .ledger
            .most_added_by(&self.item, Size::Medium)
            .scaled(self.qty, 1);
        let is_small = load < Load::whole(SMALL) && space.ledger.rules().needs_stowing();
        let usual = |bins| {
            let bags = but(bins, &[Takes::WhatIsHeld, Takes::WhatTiesOn]);
            if is_small && bags.iter().any(|bag| space.holds(bag, load)) {
                bags
            } else {
                bins
            }
        };
        match self.range {
            Range::Anywhere => (usual(open), open),
            Range::Stowed => (usual(stowed()), stowed()),
            Range::Home(..) => (home, open),
            Range::HomeOrAway(..) => (home | usual(stowed()), stowed()),
            Range::Person(carrier) => {
                let own = open
                    .iter()
                    .filter(|&bin| space.bins[bin].carrier == carrier)
                    .collect();
                (own, own)
            }
        }
    }
}

/// So many pieces of the offer with this index.
pub type Share = (usize, Qty);

/// One of the solver's goods, and what one piece of it is made of.
pub struct Parcel {
    pub good: Good,
    pub shares: Vec<Share>,
}

/// An offer as things stand.
pub struct Stock<'a> {
    pub offer: &'a Offer,
    pub left: Qty,
    pub allowed: BinSet,
    pub last_resort: BinSet,
}

/// `above_all` is as for [`Gain::score`].
pub fn parcels(space: &Space, stocks: &[Stock], above_all: Money) -> Vec<Parcel> {
    let ledger = &space.ledger;
    let mut parcels = Vec::new();
    let mut pools: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (index, stock) in stocks
        .iter()
        .enumerate()
        .filter(|(_, stock)| stock.left > 0)
    {
        let item = &stock.offer.item;
        if let Some(bundling) = ledger.rules().bundling(item) {
            pools
                .entry((bundling.pool, stock.allowed))
                .or_default()
                .push((index, bundling));
            continue;
        }
        let good = Good {
            weight: ledger.most_added_by(item, Size::Medium).grains(),
            value: stock.offer.gain.score(above_all),
            count: stock.left.into(),
            hands: if is_an_armful(ledger, item) {
                2
            } else {
                item.kind.hands.into()
            },
            allowed: stock.allowed,
            last_resort: stock.last_resort,
        };
        parcels.push(Parcel {
            good,
            shares: vec![(index, 1)],
        });
    }
    for mut rows in pools.into_values() {
        rows.sort_by_key(|&(index, bundling)| {
            Reverse(worth_for_its_room(stocks[index].offer, bundling, above_all))
        });
        parcels.extend(bundled(&rows, stocks, above_all));
    }
    parcels
}

pub fn worth_for_its_room(offer: &Offer, bundling: Bundling, above_all: Money) -> i128 {
    let pieces = bundling.capacity.count_of(bundling.piece).max(1);
    offer.gain.score(above_all).saturating_mul(pieces)
}

/// Makes the rows of one pool into bundles, in their order. Only the last may be part filled.
fn bundled(rows: &[(usize, Bundling)], stocks: &[Stock], above_all: Money) -> Vec<Parcel> {
    let Some(&(first, Bundling { capacity, load, .. })) = rows.first() else {
        return Vec::new();
    };
    let parcel = |shares: Vec<Share>, count: Qty| {
        let worth = |&(index, qty): &Share| {
            stocks[index]
                .offer
                .gain
                .score(above_all)
                .saturating_mul(qty.into())
        };
        let good = Good {
            weight: load.grains(),
            value: shares.iter().map(worth).fold(0, i128::saturating_add),
            count: count.into(),
            hands: 1,
            allowed: stocks[first].allowed,
            last_resort: stocks[first].last_resort,
        };
        Parcel { good, shares }
    };
    let mut parcels = Vec::new();
    let (mut begun, mut room) = (Vec::new(), capacity);
    for &(index, Bundling { piece, .. }) in rows {
        let fitting = |room: Number| match piece {
            Number::ZERO => Qty::MAX,
            piece => Qty::try_from(room.count_of(piece)).unwrap_or(Qty::MAX),
        };
        let mut left = stocks[index].left;
        if !begun.is_empty() {
            let qty = left.min(fitting(room));
            begun.extend((qty > 0).then_some((index, qty)));
            room -= piece.scaled(qty, 1);
            left -= qty;
            if left == 0 {
                continue;
            }
            parcels.push(parcel(std::mem::take(&mut begun), 1));
        }
        let full = fitting(capacity);
        if left >= full {
            parcels.push(parcel(vec![(index, full)], left / full));
        }
        begun.extend((!left.is_multiple_of(full)).then_some((index, left % full)));
        room = capacity - piece.scaled(left % full, 1);
    }
    parcels.extend((!begun.is_empty()).then(|| parcel(begun, 1)));
    parcels
}
