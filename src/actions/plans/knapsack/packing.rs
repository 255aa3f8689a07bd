//! Pieces in bins, and the bookkeeping that keeps them within every limit.

use super::one_bin::{Lot, Room};
use super::problem::{BinSet, Measure, Problem};
use super::scaling::{Piece, UNLIMITED};
use std::mem;

#[derive(Clone)]
pub struct Packing {
    /// What each bin holds. A piece may stand in several lots.
    pub bins: Vec<Vec<Lot>>,
    /// For each piece, how many are in no bin.
    pub left: Vec<i64>,
    /// For each limit, what is still free.
    room: Vec<i64>,
    pub value: i64,
}

/// A bin's limit on pieces or hands.
#[derive(Clone, Copy)]
pub struct SlotLimit {
    index: usize,
    pub measure: Measure,
}

/// What all packings of one problem share.
#[derive(Clone, Copy)]
pub struct Packer<'a> {
    pub problem: &'a Problem,
    /// By falling value for weight.
    pub pieces: &'a [Piece],
    /// The bins that anything may go in.
    pub usable: BinSet,
}

impl Packer<'_> {
    pub fn empty(&self, room: Vec<i64>) -> Packing {
        let count = |piece: &Piece| self.problem.goods[piece.good].count;
        Packing {
            bins: vec![Vec::new(); self.problem.bins.len()],
            left: self.pieces.iter().map(count).collect(),
            room,
            value: 0,
        }
    }

    pub fn put(&self, packing: &mut Packing, piece: usize, bin: usize, count: i64) {
        if count > 0 {
            packing.bins[bin].push(Lot { piece, count });
            self.account(packing, piece, bin, count);
        }
    }

    /// Undoes the last [`Self::put`] into a bin.
    pub fn take_back(&self, packing: &mut Packing, bin: usize) {
        if let Some(lot) = packing.bins[bin].pop() {
            self.account(packing, lot.piece, bin, -lot.count);
        }
    }

    pub fn empty_bin(&self, packing: &mut Packing, bin: usize) {
        for lot in mem::take(&mut packing.bins[bin]) {
            self.account(packing, lot.piece, bin, -lot.count);
        }
    }

    /// Takes all of a piece out, and returns how many each bin had.
    pub fn take_out(&self, packing: &mut Packing, piece: usize) -> Vec<(usize, i64)> {
        let mut had = Vec::new();
        for bin in 0..packing.bins.len() {
            let lots = packing.bins[bin].extract_if(.., |lot| lot.piece == piece);
            let count: i64 = lots.map(|lot| lot.count).sum();
            if count > 0 {
                self.account(packing, piece, bin, -count);
                had.push((bin, count));
            }
        }
        had
    }

    /// Books pieces into a bin, or with a negative count out of it, but lists nothing.
    fn account(&self, packing: &mut Packing, piece: usize, bin: usize, count: i64) {
        packing.left[piece] -= count;
        let piece = &self.pieces[piece];
        packing.value += piece.value * count;
        for &limit in &self.problem.bins[bin] {
            packing.room[limit] -= piece.takes(self.measure(limit)) * count;
        }
    }

    /// How many more of a piece a bin can take.
    pub fn most(&self, packing: &Packing, piece: usize, bin: usize) -> i64 {
        let is_allowed =
            packing.left[piece] > 0 && self.problem.goods[self.pieces[piece].good].allowed.has(bin);
        if is_allowed {
            self.fitting(packing, piece, bin)
        } else {
            0
        }
    }

    /// The same, whether or not it may go there.
    pub fn fitting(&self, packing: &Packing, piece: usize, bin: usize) -> i64 {
        let left = packing.left[piece];
        let piece = &self.pieces[piece];
        let fits =
            |&limit: &usize| packing.room[limit].checked_div(piece.takes(self.measure(limit)));
        let limits = self.problem.bins[bin].iter();
        limits.filter_map(fits).fold(left, i64::min)
    }

    fn measure(&self, limit: usize) -> Measure {
        self.problem.limits[limit].measure
    }

    fn weight_limits(&self, bin: usize) -> impl Iterator<Item = usize> {
        let limits = self.problem.bins[bin].iter().copied();
        limits.filter(|&limit| self.measure(limit) == Measure::Load)
    }

    fn weight_room(&self, room: &[i64], bin: usize) -> i64 {
        let rooms = self.weight_limits(bin).map(|limit| room[limit]);
        rooms.min().unwrap_or(UNLIMITED)
    }

    pub fn slot_limit(&self, bin: usize) -> Option<SlotLimit> {
        let mut limits = self.problem.bins[bin].iter().copied();
        let index = limits.find(|&limit| self.measure(limit) != Measure::Load)?;
        Some(SlotLimit {
            index,
            measure: self.measure(index),
        })
    }

    pub fn room(&self, packing: &Packing, bin: usize) -> Room {
        let slots = self.slot_limit(bin);
        Room {
            weight: self.weight_room(&packing.room, bin),
            slots: slots.map_or(0, |limit| packing.room[limit.index]),
        }
    }

    /// How much weight these bins could take together if loot could be poured.
    pub fn joint_room(&self, packing: &Packing, bins: &[usize]) -> i64 {
        let mut room = packing.room.clone();
        let mut joint = 0;
        for &bin in bins.iter().filter(|&&bin| self.usable.has(bin)) {
            let mut poured = self.weight_room(&room, bin);
            if let Some(slots) = self.slot_limit(bin) {
                let heaviest = self.most_weight_in_a_slot(packing, bin, slots.measure);
                poured = poured.min(heaviest.saturating_mul(room[slots.index].max(1)));
            }
            for limit in self.weight_limits(bin) {
                room[limit] -= poured;
            }
            joint = (joint + poured).min(UNLIMITED);
        }
        joint
    }

    fn most_weight_in_a_slot(&self, packing: &Packing, bin: usize, measure: Measure) -> i64 {
        let mut heaviest = 0;
        for (index, piece) in self.pieces.iter().enumerate() {
            if self.most(packing, index, bin) > 0 {
                let weight = match piece.takes(measure) {
                    0 => UNLIMITED,
                    _ => piece.weight,
                };
                heaviest = heaviest.max(weight);
            }
        }
        heaviest
    }
}
