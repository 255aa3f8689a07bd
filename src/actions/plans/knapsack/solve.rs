//! The solver's stages, in order.

use super::one_bin::Lot;
use super::packing::Packer;
use super::problem::{BinSet, Packed, Problem, Solution};
use super::scaling::{Piece, Scaled};
use super::search::{Outcome, search};
use crate::actions::plans::asker::Stop;
use std::collections::BTreeMap;

/// `effort` is in steps, each about the work of looking at one offer of a knapsack.
/// None if the value that is wanted is out of reach.
pub fn solve(problem: &Problem, effort: i64, stop: &Stop) -> Option<Solution> {
    let Scaled {
        pieces,
        room,
        wanted,
        is_exact,
    } = Scaled::of(problem);
    let packer = Packer {
        problem,
        pieces: &pieces,
        usable: problem
            .goods
            .iter()
            .fold(BinSet::default(), |bins, good| bins | good.allowed),
    };
    let Outcome {
        mut best,
        is_proven,
    } = search(packer, packer.empty(room), wanted, effort, stop)?;
    packer.tidy(&mut best);
    packer.top_up(&mut best);
    let bins = best.bins.iter().map(|lots| counts_by_good(lots, &pieces));
    Some(Solution {
        bins: bins.collect(),
        proven_best: is_proven && is_exact,
    })
}

fn counts_by_good(lots: &[Lot], pieces: &[Piece]) -> Vec<Packed> {
    let mut counts = BTreeMap::new();
    for lot in lots {
        *counts.entry(pieces[lot.piece].good).or_insert(0) += lot.count;
    }
    let packed = counts
        .into_iter()
        .map(|(good, count)| Packed { good, count });
    packed.collect()
}
