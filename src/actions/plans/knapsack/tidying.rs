//! The same choice of goods in fewer lots and better bins, and worthless ones where there is room.

use super::one_bin::Lot;
use super::packing::{Packer, Packing};
use std::cmp::Reverse;

impl Packer<'_> {
    /// Moves each good that can go whole into a better bin, or a single one. Packing afresh may do
    /// better yet: the heaviest first, or the heaps, which only a container holds.
    pub fn tidy(&self, packing: &mut Packing) {
        let choices = |lot: &Lot| {
            self.problem.goods[self.pieces[lot.piece].good]
                .allowed
                .iter()
                .count()
        };
        let mut heaviest = self.totals(packing);
        heaviest.sort_by_key(|lot| (choices(lot) > 1, Reverse(self.pieces[lot.piece].weight)));
        let mut heaps_first = heaviest.clone();
        heaps_first.sort_by_key(|lot| (choices(lot) > 1, Reverse(lot.count)));
        for &lot in &heaviest {
            let was = self.take_out(packing, lot.piece);
            if !self.put_whole(packing, lot) {
                was.into_iter()
                    .for_each(|(bin, count)| self.put(packing, lot.piece, bin, count));
            }
        }
        let clutter = |packing: &Packing| {
            let lots = || packing.bins.iter().map(Vec::len).enumerate();
            (
                lots().map(|(_, lots)| lots).sum::<usize>(),
                lots().map(|(bin, lots)| bin * lots).sum::<usize>(),
            )
        };
        for order in [heaviest, heaps_first] {
            if let Some(afresh) = self
                .afresh(packing, &order)
                .filter(|afresh| clutter(afresh) <= clutter(packing))
            {
                *packing = afresh;
            }
        }
    }

    /// With each good whole in the first bin that takes it, or else spread. None if not all then fit.
    fn afresh(&self, packing: &Packing, lots: &[Lot]) -> Option<Packing> {
        let mut afresh = packing.clone();
        (0..afresh.bins.len()).for_each(|bin| self.empty_bin(&mut afresh, bin));
        let all_fit = lots
            .iter()
            .all(|&lot| self.put_whole(&mut afresh, lot) || self.spread(&mut afresh, lot));
        all_fit.then_some(afresh)
    }

    /// How many of each piece are packed.
    fn totals(&self, packing: &Packing) -> Vec<Lot> {
        let packed = |(piece, left): (usize, &i64)| Lot {
            piece,
            count: self.problem.goods[self.pieces[piece].good].count - left,
        };
        packing
            .left
            .iter()
            .enumerate()
            .map(packed)
            .filter(|lot| lot.count > 0)
            .collect()
    }

    fn put_whole(&self, packing: &mut Packing, lot: Lot) -> bool {
        let bin =
            (0..packing.bins.len()).find(|&bin| self.most(packing, lot.piece, bin) >= lot.count);
        bin.map(|bin| self.put(packing, lot.piece, bin, lot.count))
            .is_some()
    }

    /// Fills the roomiest bins until the rest goes whole into one.
    fn spread(&self, packing: &mut Packing, mut lot: Lot) -> bool {
        loop {
            let most = |bin: usize| (self.most(packing, lot.piece, bin), Reverse(bin));
            let Some((count @ 1.., Reverse(bin))) = (0..packing.bins.len()).map(most).max() else {
                return false;
            };
            self.put(packing, lot.piece, bin, count.min(lot.count));
            lot.count -= count.min(lot.count);
            if lot.count == 0 || self.put_whole(packing, lot) {
                return true;
            }
        }
    }

    pub fn top_up(&self, packing: &mut Packing) {
        for piece in 0..self.pieces.len() {
            let good = &self.problem.goods[self.pieces[piece].good];
            for bin in good.allowed.iter().chain(good.last_resort.iter()) {
                let count = self.fitting(packing, piece, bin);
                self.put(packing, piece, bin, count);
            }
        }
    }
}
