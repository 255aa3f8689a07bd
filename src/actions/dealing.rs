//! Dealing out a stash's valuables, so that the richest and poorest shares differ least.
//!
//! The dearest lot goes first, each to whoever is poorest. That leaves a gap no larger than the
//! last lots, so only those are searched for a better answer.

use super::coins::own_rows;
use super::draft::Draft;
use super::moving::Held;
use super::sharing::{Share, check_shares};
use super::target::Portion;
use crate::events::{Event, Hand, Who};
use crate::party::{CarrierId, Item, Money, Qty, Result, Role};
use crate::refuse;
use crate::rules::Ledger;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Each lot is stowed by itself, so this bounds the time that a deal takes.
const MOST_LOTS: usize = 2000;
/// How many of the cheapest lots are searched. More would seldom be reached within the steps.
const SEARCHED: usize = 24;
/// Each is a look at one taker. It is enough to settle a usual hoard, in about a hundredth of a second.
const SEARCH_STEPS: usize = 1_200_000;

#[derive(Clone, Debug, Default)]
pub struct Deal {
    pub stash: CarrierId,
    pub shares: Vec<Share>,
    /// Plain gear is dealt too, besides valuables and magic.
    pub with_gear: bool,
}

/// Pieces that go to one taker together.
struct Lot {
    portion: Portion,
    value: Money,
}

/// Who gets what. It is worked out before the save is locked.
#[derive(Clone, Debug)]
pub struct HandOut {
    stash: CarrierId,
    hands: Vec<(CarrierId, Vec<Held>)>,
}

impl HandOut {
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let stash = Who::of(draft.party().carrier(self.stash)?);
        let mut hands = Vec::new();
        for (taker, things) in self.hands {
            let mut hand = Hand {
                who: Who::of(draft.party().carrier(taker)?),
                things: Vec::new(),
                value: Money::ZERO,
            };
            for held in things {
                held.check_still_there(draft.party())?;
                let portion = held.portion();
                hand.value += draft
                    .rules()
                    .value_of(&*draft.item(portion.id)?, portion.qty)
                    .unwrap_or_default();
                hand.things.push(held.thing);
                if taker != self.stash {
                    draft.pack_away(portion, taker)?;
                }
            }
            hands.push(hand);
        }
        Ok(Event::Dealt { stash, hands })
    }
}

impl Deal {
    pub fn work_out(&self, ledger: &Ledger) -> Result<HandOut> {
        check_shares(self.stash, &self.shares)?;
        let lots = self.lots(ledger)?;
        let mut rows = vec![BTreeMap::new(); self.shares.len()];
        for (lot, taker) in lots.iter().zip(Search::takers(&lots, &self.shares)) {
            *rows[taker].entry(lot.portion.id).or_insert(0) += lot.portion.qty;
        }
        let mut hands = Vec::new();
        for (share, rows) in self.shares.iter().zip(rows) {
            let held = rows
                .into_iter()
                .map(|(id, qty)| Held::of(ledger.party(), Portion { id, qty }));
            hands.push((share.carrier, held.collect::<Result<_>>()?));
        }
        Ok(HandOut {
            stash: self.stash,
            hands,
        })
    }

    /// The dearest first.
    fn lots(&self, ledger: &Ledger) -> Result<Vec<Lot>> {
        let stash = ledger.party().carrier(self.stash)?;
        let is_loot = |row: &&Item| {
            let is_free =
                row.state.dropped.is_empty() && !row.state.pinned && !row.holds_anything();
            let is_treasure = row.kind.role == Role::Treasure || row.kind.magic.is_some();
            is_free
                && row.state.attuned.is_none()
                && (is_treasure || self.with_gear)
                && row.looks().is_none()
                && row.kind.coin.is_none()
                && row.kind.value > Some(Money::ZERO)
        };
        let mut lots = Vec::new();
        for row in own_rows(stash).filter(is_loot) {
            // A big stack is dealt in shrinking handfuls, and its last pieces one by one.
            let mut left = row.qty;
            while left > 0 {
                let qty = (left / (4 * self.shares.len() as Qty)).max(1);
                let value = ledger.rules().value_of(row, qty).unwrap_or_default();
                lots.push(Lot {
                    portion: Portion { id: row.id, qty },
                    value,
                });
                left -= qty;
            }
            if lots.len() > MOST_LOTS {
                refuse!(
                    OverLimit,
                    "{} holds more than the 2,000 things that can be dealt at once. Move some to another stash.",
                    stash.name
                );
            }
        }
        if lots.is_empty() {
            refuse!(
                Impossible,
                "{} holds {} to deal out.",
                stash.name,
                if self.with_gear {
                    "nothing of known value but coins"
                } else {
                    "no valuables or magic of known value"
                }
            );
        }
        lots.sort_by_key(|lot| Reverse(lot.value));
        Ok(lots)
    }
}

struct Search {
    values: Vec<i128>,
    /// How fast each share fills: twice as fast for a half share.
    rates: Vec<i128>,
    held: Vec<i128>,
    /// Of the lots given so far.
    takers: Vec<usize>,
    best_gap: i128,
    best_takers: Vec<usize>,
    steps_left: usize,
}

impl Search {
    /// Which share each lot goes to.
    fn takers(lots: &[Lot], shares: &[Share]) -> Vec<usize> {
        let mut search = Self {
            values: lots.iter().map(|lot| lot.value.grains()).collect(),
            rates: shares
                .iter()
                .map(|share| if share.half { 2 } else { 1 })
                .collect(),
            held: vec![0; shares.len()],
            takers: Vec::new(),
            best_gap: i128::MAX,
            best_takers: Vec::new(),
            steps_left: SEARCH_STEPS,
        };
        for lot in &lots[..lots.len().saturating_sub(SEARCHED)] {
            let value = lot.value.grains();
            search.give(search.poorest_first(value)[0], value);
        }
        search.explore();
        search.best_takers
    }

    /// Of takers who are alike, only the first.
    fn poorest_first(&self, value: i128) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.held.len()).collect();
        order.sort_by_key(|&i| (self.held[i] + value * self.rates[i], self.rates[i]));
        order.dedup_by_key(|i| (self.held[*i], self.rates[*i]));
        order
    }

    fn give(&mut self, taker: usize, value: i128) {
        self.held[taker] += value * self.rates[taker];
        self.takers.push(taker);
    }

    fn explore(&mut self) {
        let gap = self.held.iter().max().unwrap_or(&0) - self.held.iter().min().unwrap_or(&0);
        let rest = &self.values[self.takers.len()..];
        let least_gap = gap - 2 * rest.iter().sum::<i128>();
        self.steps_left = self.steps_left.saturating_sub(self.held.len());
        if least_gap >= self.best_gap {
            return;
        }
        let Some(&value) = rest.first() else {
            self.best_gap = gap;
            self.best_takers = self.takers.clone();
            return;
        };
        for taker in self.poorest_first(value) {
            self.give(taker, value);
            self.explore();
            self.takers.pop();
            self.held[taker] -= value * self.rates[taker];
            if self.steps_left == 0 {
                return;
            }
        }
    }
}
