//! What the solver is asked, and what it answers.

use std::ops::BitOr;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Load,
    Pieces,
    Hands,
}

#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub measure: Measure,
    pub room: i128,
}

/// Some of the first [`Self::MOST`] bins, by their index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct BinSet(u128);

impl BinSet {
    pub const MOST: usize = u128::BITS as usize;

    pub fn has(self, bin: usize) -> bool {
        bin < Self::MOST && self.0 >> bin & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        let end = Self::MOST - self.0.leading_zeros() as usize;
        (0..end).filter(move |&bin| self.has(bin))
    }
}

impl FromIterator<usize> for BinSet {
    fn from_iter<I: IntoIterator<Item = usize>>(bins: I) -> Self {
        Self(bins.into_iter().fold(0, |set, bin| set | 1 << bin))
    }
}

impl BitOr for BinSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Equal pieces, any number of which may be taken.
#[derive(Clone, Debug)]
pub struct Good {
    pub weight: i128,
    pub value: i128,
    pub count: i64,
    pub hands: i64,
    pub allowed: BinSet,
    /// Where it may also go, in room that is left over.
    pub last_resort: BinSet,
}

pub struct Problem {
    pub limits: Vec<Limit>,
    /// The limits that each bin draws on, with the bins that are best to use first. Any two limits
    /// are nested or apart.
    pub bins: Vec<Vec<usize>>,
    pub goods: Vec<Good>,
    /// There is no search if this value is plainly out of reach.
    pub wanted: i128,
}

/// So many pieces of one good.
pub struct Packed {
    /// An index into the problem's goods.
    pub good: usize,
    pub count: i64,
}

pub struct Solution {
    /// What each bin holds.
    pub bins: Vec<Vec<Packed>>,
    pub proven_best: bool,
}
