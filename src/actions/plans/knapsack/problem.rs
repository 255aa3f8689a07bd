//! What the solver is asked, and what it answers.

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

/// Equal pieces, any number of which may be taken.
#[derive(Clone, Debug)]
pub struct Good {
    pub weight: i128,
    pub value: i128,
    pub count: i64,
    pub hands: i64,
    /// For each bin, whether it may go there.
    pub allowed: Vec<bool>,
}

pub struct Problem {
    pub limits: Vec<Limit>,
    /// The limits that each bin draws on. Any two limits are nested or apart.
    pub bins: Vec<Vec<usize>>,
    pub goods: Vec<Good>,
    /// The bins in the order that they should be used, where it makes no difference to the value.
    pub preferred: Vec<usize>,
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
