//! The search for the best packing: refilling a few bins at a time, then trying everything.

use super::one_bin::{self, Choice, Lot, Offer, Room, poured_gain};
use super::packing::{Packer, Packing};
use crate::actions::plans::asker::Stop;
use fastrand::Rng;
use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};

/// Any seed would do. It is fixed so that a plan can be made again.
const SEED: u64 = 1;

/// The ceiling gets one part in this many of the effort. A tight one ends the search early, but
/// packs nothing.
const CEILING_SHARE: i64 = 10;

/// The exhaustive search gets one part in this many, on top: it seldom finishes if not soon.
const EXHAUSTIVE_SHARE: i64 = 10;

/// Pieces × bins up to which the exhaustive search is tried. That is also how deep it recurses.
const MOST_FOR_EXHAUSTIVE: usize = 300;

/// With few bins the same groups keep coming up, so the search stops before its effort is spent.
const TRIES_PER_PAIR_OF_BINS: usize = 100;

/// Two is the fewest that can trade pieces. A larger group is seldom refilled as well as it was.
const BINS_AT_A_TIME: RangeInclusive<usize> = 2..=4;

/// A refill may lose one part in this many of the gap between the best packing and the ceiling,
/// since a small step back gets out of a rut.
const STEP_BACK_SHARE: i64 = 16;

/// All steps back together may lose one part in this many of that gap, so that they stay near.
const DRIFT_SHARE: i64 = 2;

/// For one bin's knapsack. Many quick refills find more than a few perfect ones.
const STEPS_PER_BIN: i64 = 150;

/// For a group's joint knapsack, on which the filling of all its bins depends.
const STEPS_PER_GROUP: i64 = 2 * STEPS_PER_BIN;

/// The cost of setting up a knapsack, so that effort bounds the time when there are few pieces.
const STEPS_TO_SET_UP: i64 = 20;

/// Asking whether a piece fits costs about half of a step of branch and bound.
const LOOKS_PER_STEP: i64 = 2;

/// One refill in this many skips the joint choice, which alone would keep picking the same load.
const PLAIN_REFILL_ODDS: u8 = 4;

/// Weights are multiplied by one of these before sorting. So heavy pieces are dealt first, but
/// those within a factor of two come in varying order.
const WEIGHT_JITTER: Range<i64> = 4..8;

pub struct Outcome {
    pub best: Packing,
    pub is_proven: bool,
}

pub fn search(
    packer: Packer,
    mut empty: Packing,
    wanted: i64,
    effort: i64,
    stop: &Stop,
) -> Option<Outcome> {
    let mut search = Search {
        packer,
        stop,
        all_bins: (0..packer.problem.bins.len()).collect(),
        steps: effort,
        random: Rng::with_seed(SEED),
    };
    let bins = search.all_bins.clone();
    let as_one_bin = search.choose_jointly(&empty, &bins, effort / CEILING_SHARE);
    if as_one_bin.ceiling < wanted {
        return None;
    }
    let mut best = search.improve(&empty, as_one_bin.ceiling);
    let mut is_proven = best.value >= as_one_bin.ceiling;
    if !is_proven && packer.pieces.len() * bins.len() <= MOST_FOR_EXHAUSTIVE {
        search.steps = effort / EXHAUSTIVE_SHARE;
        search.exhaust(&mut empty, 0, 0, &mut best);
        is_proven = search.steps > 0;
    }
    (!stop.is_called()).then_some(Outcome { best, is_proven })
}

struct Search<'a> {
    packer: Packer<'a>,
    stop: &'a Stop,
    all_bins: Vec<usize>,
    /// What is left of the effort.
    steps: i64,
    random: Rng,
}

impl Search<'_> {
    /// Fills all bins once, whatever the effort, and then refills a few at a time.
    fn improve(&mut self, empty: &Packing, ceiling: i64) -> Packing {
        let mut bins: Vec<_> = self.packer.usable.iter().collect();
        let mut best = empty.clone();
        let mut current = empty.clone();
        let most_tries = (TRIES_PER_PAIR_OF_BINS * bins.len().pow(2)).max(1);
        for tries in 0..most_tries {
            if best.value >= ceiling || (tries > 0 && self.steps <= 0) || self.stop.is_called() {
                break;
            }
            self.random.shuffle(&mut bins);
            let group = match tries {
                0 => bins.len(),
                _ => self.random.usize(BINS_AT_A_TIME).min(bins.len()),
            };
            let refilled = self.refill(current.clone(), &mut bins[..group]);
            let gap = ceiling - best.value;
            if refilled.value >= current.value - gap / STEP_BACK_SHARE
                && refilled.value >= best.value - gap / DRIFT_SHARE
            {
                current = refilled;
            }
            if current.value > best.value {
                best = current.clone();
            }
        }
        best
    }

    fn refill(&mut self, mut packing: Packing, bins: &mut [usize]) -> Packing {
        for &bin in bins.iter() {
            self.packer.empty_bin(&mut packing, bin);
        }
        // Hands first, since they alone can take the largest things.
        bins.sort_by_key(|&bin| self.packer.slot_limit(bin).is_none());
        if self.random.u8(..PLAIN_REFILL_ODDS) > 0 {
            let wanted = self.choose_jointly(&packing, bins, STEPS_PER_GROUP);
            self.deal_out(&mut packing, bins, wanted.lots);
        }
        for &bin in bins.iter() {
            self.fill_by_value(&mut packing, bin);
        }
        packing
    }

    /// The best load for some bins taken as one.
    fn choose_jointly(&mut self, packing: &Packing, bins: &[usize], steps: i64) -> Choice {
        let packer = self.packer;
        let mut offers = Vec::new();
        for (piece, figures) in packer.pieces.iter().enumerate() {
            let fits = |&bin: &usize| packer.most(packing, piece, bin) > 0;
            if figures.value > 0 && bins.iter().any(fits) {
                offers.push(self.offer(piece, packing.left[piece]));
            }
        }
        self.spend_on_looks(packer.pieces.len() * bins.len());
        let room = Room {
            weight: packer.joint_room(packing, bins),
            slots: 0,
        };
        self.choose(&offers, room, steps)
    }

    /// Fills each bin as full as it goes, since all of the load is wanted whatever its value.
    fn deal_out(&mut self, packing: &mut Packing, bins: &[usize], mut wanted: Vec<Lot>) {
        let packer = self.packer;
        wanted.sort_by_cached_key(|lot| {
            let jitter = self.random.i64(WEIGHT_JITTER);
            -packer.pieces[lot.piece].weight.saturating_mul(jitter)
        });
        for &bin in bins {
            let mut offers = Vec::new();
            for lot in &wanted {
                let count = lot.count.min(packer.most(packing, lot.piece, bin));
                if count > 0 {
                    let mut offer = self.offer_to_bin(lot.piece, count, bin);
                    offer.gain = offer.weight;
                    offers.push(offer);
                }
            }
            let dealt = self.fill(packing, bin, &offers);
            let dealt: HashMap<_, _> = dealt.iter().map(|lot| (lot.piece, lot.count)).collect();
            for lot in &mut wanted {
                lot.count -= dealt.get(&lot.piece).unwrap_or(&0);
            }
        }
    }

    fn fill_by_value(&mut self, packing: &mut Packing, bin: usize) {
        let mut offers = Vec::new();
        for (piece, figures) in self.packer.pieces.iter().enumerate() {
            let count = self.packer.most(packing, piece, bin);
            if count > 0 && figures.value > 0 {
                offers.push(self.offer_to_bin(piece, count, bin));
            }
        }
        self.spend_on_looks(self.packer.pieces.len());
        self.steps -= STEPS_TO_SET_UP;
        self.fill(packing, bin, &offers);
    }

    /// Puts the best of the offers into a bin, and returns them.
    fn fill(&mut self, packing: &mut Packing, bin: usize, offers: &[Offer]) -> Vec<Lot> {
        let room = self.packer.room(packing, bin);
        let choice = self.choose(offers, room, STEPS_PER_BIN);
        for lot in &choice.lots {
            self.packer.put(packing, lot.piece, bin, lot.count);
        }
        choice.lots
    }

    fn choose(&mut self, offers: &[Offer], room: Room, steps: i64) -> Choice {
        let choice = one_bin::choose(offers, room, steps);
        self.steps -= choice.steps_spent;
        choice
    }

    fn spend_on_looks(&mut self, looks: usize) {
        self.steps -= looks as i64 / LOOKS_PER_STEP;
    }

    fn offer(&self, piece: usize, count: i64) -> Offer {
        let figures = &self.packer.pieces[piece];
        Offer {
            piece,
            count,
            weight: figures.weight,
            gain: figures.value,
            slots: 0,
        }
    }

    fn offer_to_bin(&self, piece: usize, count: i64, bin: usize) -> Offer {
        let mut offer = self.offer(piece, count);
        if let Some(limit) = self.packer.slot_limit(bin) {
            offer.slots = self.packer.pieces[piece].takes(limit.measure);
        }
        offer
    }

    /// Tries every count of every piece in every bin, short of those that cannot beat `best`.
    fn exhaust(&mut self, packing: &mut Packing, piece: usize, bin: usize, best: &mut Packing) {
        let packer = self.packer;
        if packing.value > best.value {
            *best = packing.clone();
        }
        if piece == packer.pieces.len() || self.steps <= 0 || self.stop.is_called() {
            return;
        }
        if bin == self.all_bins.len() {
            self.spend_on_looks(packer.pieces.len() + self.all_bins.len());
            if self.ceiling_from(packing, piece + 1) > best.value {
                self.exhaust(packing, piece + 1, 0, best);
            }
            return;
        }
        for count in (1..=packer.most(packing, piece, bin)).rev() {
            self.steps -= 1;
            if self.steps <= 0 {
                return;
            }
            packer.put(packing, piece, bin, count);
            self.exhaust(packing, piece, bin + 1, best);
            packer.take_back(packing, bin);
        }
        self.exhaust(packing, piece, bin + 1, best);
    }

    /// A packing's value with the pieces from `first` on poured into its room.
    fn ceiling_from(&self, packing: &Packing, first: usize) -> i64 {
        let mut room = self.packer.joint_room(packing, &self.all_bins);
        let mut ceiling = packing.value;
        for (piece, &left) in self.packer.pieces.iter().zip(&packing.left).skip(first) {
            ceiling += poured_gain(piece.value * left, piece.weight * left, room);
            room = (room - piece.weight * left).max(0);
        }
        ceiling
    }
}
