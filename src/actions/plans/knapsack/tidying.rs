//! The same choice of goods in fewer lots and better bins, and worthless ones where there is room.

use super::one_bin::Lot;
use super::packing::{Packer, Packing};
use std::cmp::Reverse;

impl Packer<'_> {
    /// Packs afresh, each good whole in the first bin that takes it. If not all then fit, it moves
    /// only the goods that can go whole into a better bin, or a single one.
    pub fn tidy(&self, packing: &mut Packing) {
        let mut lots = self.totals(packing);
        lots.sort_by_key(|lot| {
            let bins = self.problem.goods[self.pieces[lot.piece].good]
                .allowed
                .iter()
                .count();
            (bins > 1, Reverse(self.pieces[lot.piece].weight))
        });
        let mut afresh = packing.clone();
        (0..afresh.bins.len()).for_each(|bin| self.empty_bin(&mut afresh, bin));
        let all_fit = lots
            .iter()
            .all(|&lot| self.put_whole(&mut afresh, lot) || self.spread(&mut afresh, lot));
        let count = |packing: &Packing| packing.bins.iter().map(Vec::len).sum::<usize>();
        for lot in lots {
            let was = self.take_out(packing, lot.piece);
            if !self.put_whole(packing, lot) {
                was.into_iter()
                    .for_each(|(bin, count)| self.put(packing, lot.piece, bin, count));
            }
        }
        if all_fit && count(&afresh) <= count(packing) {
            *packing = afresh;
        }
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
