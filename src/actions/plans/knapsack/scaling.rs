//! From exact figures to whole numbers that are small enough to add and multiply quickly.

use super::problem::{Good, Measure, Problem};
use num_integer::Integer;
use std::cmp::Ordering;

/// Room that nothing fills. Thousands of these still add up within an `i64`.
pub const UNLIMITED: i64 = 1 << 50;

/// What all weights, or all values, may add up to. Well under [`UNLIMITED`], so that it stays
/// so when each weight is rounded up.
const LARGEST_SUM: i64 = UNLIMITED / 4;

/// One of a good, in scaled figures.
pub struct Piece {
    /// Its index among the problem's goods.
    pub good: usize,
    pub weight: i64,
    pub value: i64,
    hands: i64,
}

impl Piece {
    /// How much of a limit it uses.
    pub fn takes(&self, measure: Measure) -> i64 {
        match measure {
            Measure::Load => self.weight,
            Measure::Pieces => 1,
            Measure::Hands => self.hands,
        }
    }

    /// The weightless first, then by falling value for weight, then the heavier.
    fn order(&self, other: &Self) -> Ordering {
        let own_worth = i128::from(self.value) * i128::from(other.weight);
        let other_worth = i128::from(other.value) * i128::from(self.weight);
        (self.weight > 0)
            .cmp(&(other.weight > 0))
            .then(other_worth.cmp(&own_worth))
            .then(other.weight.cmp(&self.weight))
    }
}

pub struct Scaled {
    /// By falling value for weight.
    pub pieces: Vec<Piece>,
    /// For each limit.
    pub room: Vec<i64>,
    pub wanted: i64,
    /// No figure was rounded.
    pub is_exact: bool,
}

impl Scaled {
    pub fn of(problem: &Problem) -> Self {
        let weight_unit = Unit::common_to(&problem.goods, |good| good.weight);
        let value_unit = Unit::common_to(&problem.goods, |good| good.value);
        let mut pieces = Vec::new();
        for (index, good) in problem.goods.iter().enumerate() {
            pieces.push(Piece {
                good: index,
                weight: Integer::div_ceil(&good.weight, &weight_unit.size) as i64,
                value: (good.value / value_unit.size) as i64,
                hands: good.hands,
            });
        }
        pieces.sort_by(Piece::order);
        let room = problem.limits.iter().map(|limit| {
            let room = match limit.measure {
                Measure::Load => limit.room / weight_unit.size,
                Measure::Pieces | Measure::Hands => limit.room,
            };
            room.clamp(0, UNLIMITED.into()) as i64
        });
        Self {
            pieces,
            room: room.collect(),
            wanted: if value_unit.is_exact {
                (problem.wanted / value_unit.size).clamp(0, UNLIMITED.into()) as i64
            } else {
                0
            },
            is_exact: weight_unit.is_exact && value_unit.is_exact,
        }
    }
}

struct Unit {
    size: i128,
    is_exact: bool,
}

impl Unit {
    /// The largest that makes all figures whole, or a coarser one if their sum needs it.
    fn common_to(goods: &[Good], figure: impl Fn(&Good) -> i128) -> Self {
        let mut divisor = 0;
        let mut sum = 0_i128;
        for good in goods {
            divisor = figure(good).gcd(&divisor);
            sum = sum.saturating_add(figure(good).saturating_mul(good.count.into()));
        }
        let least = sum / i128::from(LARGEST_SUM) + 1;
        Self {
            size: divisor.max(least),
            is_exact: divisor >= least || sum == 0,
        }
    }
}
