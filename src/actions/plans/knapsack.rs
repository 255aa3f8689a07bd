//! The multiple knapsack problem with nested limits, in whole numbers.
//!
//! A few bins at a time are emptied and refilled: the best load for their joint room is
//! chosen, then dealt out among them. A small problem is then searched to the end. Effort is
//! counted in steps, not seconds, so the same party always gets the same plan.

use super::single::{Offer, UNLIMITED, poured_gain, single};
use num_integer::Integer;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Weight,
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

pub struct Solution {
    /// For each bin, goods and their counts.
    pub bins: Vec<Vec<(usize, i64)>>,
    pub proven_best: bool,
}

struct Piece {
    good: usize,
    weight: i64,
    value: i64,
    hands: i64,
}

impl Piece {
    fn takes(&self, measure: Measure) -> i64 {
        match measure {
            Measure::Weight => self.weight,
            Measure::Pieces => 1,
            Measure::Hands => self.hands,
        }
    }
}

#[derive(Clone)]
struct Packing {
    bins: Vec<Vec<(usize, i64)>>,
    left: Vec<i64>,
    room: Vec<i64>,
    value: i64,
}

struct Solver<'a> {
    problem: &'a Problem,
    /// By falling value for weight.
    pieces: Vec<Piece>,
    steps: i64,
    random: fastrand::Rng,
}

/// The unit that makes all figures whole and keeps their sum small, and whether it is exact.
fn common_unit(figures: impl Iterator<Item = (i128, i64)>) -> (i128, bool) {
    let (gcd, sum) = figures.fold((0, 0_i128), |(gcd, sum), (figure, count)| {
        (
            figure.gcd(&gcd),
            sum.saturating_add(figure.saturating_mul(count.into())),
        )
    });
    let least = sum / i128::from(UNLIMITED / 4) + 1;
    (gcd.max(least), gcd >= least || sum == 0)
}

pub fn solve(problem: &Problem, effort: i64) -> Solution {
    let goods = &problem.goods;
    let (weight_unit, exact_weights) =
        common_unit(goods.iter().map(|good| (good.weight, good.count)));
    let (value_unit, exact_values) = common_unit(goods.iter().map(|good| (good.value, good.count)));
    let mut pieces: Vec<_> = (goods.iter().enumerate())
        .map(|(i, good)| Piece {
            good: i,
            weight: Integer::div_ceil(&good.weight, &weight_unit) as i64,
            value: (good.value / value_unit) as i64,
            hands: good.hands,
        })
        .collect();
    let cross = |a: &Piece, b: &Piece| i128::from(a.value) * i128::from(b.weight);
    pieces.sort_by(|a, b| {
        (a.weight > 0)
            .cmp(&(b.weight > 0))
            .then(cross(b, a).cmp(&cross(a, b)))
            .then(b.weight.cmp(&a.weight))
    });
    let room = problem.limits.iter().map(|limit| {
        let unit = if limit.measure == Measure::Weight {
            weight_unit
        } else {
            1
        };
        (limit.room / unit).clamp(0, UNLIMITED.into()) as i64
    });
    let left = pieces.iter().map(|piece| goods[piece.good].count).collect();
    let empty = Packing {
        bins: vec![Vec::new(); problem.bins.len()],
        left,
        room: room.collect(),
        value: 0,
    };
    let mut solver = Solver {
        problem,
        pieces,
        steps: effort,
        random: fastrand::Rng::with_seed(1),
    };
    let (mut best, proven) = solver.search(empty);

    solver.tidy(&mut best);
    // Worthless things still come along where there is room.
    for piece in 0..solver.pieces.len() {
        for bin in 0..problem.bins.len() {
            let count = solver.most(&best, piece, bin);
            solver.put(&mut best, piece, bin, count);
        }
    }
    let by_good = |bin: &Vec<(usize, i64)>| {
        let mut counts = std::collections::BTreeMap::new();
        bin.iter().for_each(|&(piece, count)| {
            *counts.entry(solver.pieces[piece].good).or_insert(0) += count
        });
        counts.into_iter().collect()
    };
    Solution {
        bins: best.bins.iter().map(by_good).collect(),
        proven_best: proven && exact_weights && exact_values,
    }
}

impl Solver<'_> {
    fn search(&mut self, empty: Packing) -> (Packing, bool) {
        const SMALL: usize = 300;
        let effort = self.steps;
        let mut bins: Vec<_> = (0..self.problem.bins.len()).collect();
        let (ceiling, _) = self.joint_best(&empty, &bins, effort / 10);
        let mut best = empty.clone();
        let mut current = empty.clone();
        let mut tries = 0;
        while best.value < ceiling
            && (tries == 0 || (self.steps > 0 && tries < 100 * bins.len().pow(2)))
        {
            self.random.shuffle(&mut bins);
            let few = if tries == 0 {
                bins.len()
            } else {
                self.random.usize(2..=4).min(bins.len())
            };
            let trial = self.refill(current.clone(), &mut bins[..few]);
            // A small step back gets out of a rut.
            if trial.value >= current.value - (ceiling - best.value) / 16
                && trial.value >= best.value - (ceiling - best.value) / 2
            {
                current = trial;
            }
            if current.value > best.value {
                best = current.clone();
            }
            tries += 1;
        }
        if best.value >= ceiling || self.pieces.len() * bins.len() > SMALL {
            let proven = best.value >= ceiling;
            return (best, proven);
        }
        self.steps = effort / 2;
        self.exhaust(&mut empty.clone(), 0, 0, &mut best);
        (best, self.steps > 0)
    }

    /// Moves each lot into bins that are preferred to its own, if all of it will go.
    fn tidy(&self, packing: &mut Packing) {
        let preferred = &self.problem.preferred;
        for (rank, &bin) in preferred.iter().enumerate().rev() {
            for (piece, count) in std::mem::take(&mut packing.bins[bin]) {
                self.account(packing, piece, bin, -count);
                let whole = preferred[..rank]
                    .iter()
                    .filter(|&&to| self.most(packing, piece, to) >= count);
                let (mut left, mut parts) = (count, Vec::new());
                for &to in whole.take(1).chain(&preferred[..rank]).collect::<Vec<_>>() {
                    let part = self.most(packing, piece, to).min(left);
                    self.account(packing, piece, to, part);
                    parts.push((to, part));
                    left -= part;
                }
                parts
                    .iter()
                    .for_each(|&(to, part)| self.account(packing, piece, to, -part));
                let parts = if left == 0 { parts } else { vec![(bin, count)] };
                parts
                    .into_iter()
                    .for_each(|(to, part)| self.put(packing, piece, to, part));
            }
        }
    }

    fn put(&self, packing: &mut Packing, piece: usize, bin: usize, count: i64) {
        if count > 0 {
            packing.bins[bin].push((piece, count));
            self.account(packing, piece, bin, count);
        }
    }

    fn account(&self, packing: &mut Packing, piece: usize, bin: usize, count: i64) {
        packing.left[piece] -= count;
        packing.value += self.pieces[piece].value * count;
        for &limit in &self.problem.bins[bin] {
            packing.room[limit] -=
                self.pieces[piece].takes(self.problem.limits[limit].measure) * count;
        }
    }

    /// How many more of a piece a bin can take.
    fn most(&self, packing: &Packing, index: usize, bin: usize) -> i64 {
        let piece = &self.pieces[index];
        if packing.left[index] == 0 || !self.problem.goods[piece.good].allowed[bin] {
            return 0;
        }
        let fits = |&limit: &usize| {
            packing.room[limit].checked_div(piece.takes(self.problem.limits[limit].measure))
        };
        self.problem.bins[bin]
            .iter()
            .filter_map(fits)
            .fold(packing.left[index], i64::min)
    }

    fn weight_limits(&self, bin: usize) -> impl Iterator<Item = usize> {
        self.problem.bins[bin]
            .iter()
            .copied()
            .filter(|&limit| self.problem.limits[limit].measure == Measure::Weight)
    }

    fn weight_room(&self, room: &[i64], bin: usize) -> i64 {
        self.weight_limits(bin)
            .map(|limit| room[limit])
            .min()
            .unwrap_or(UNLIMITED)
    }

    /// A bin's limit on pieces or hands.
    fn slots(&self, bin: usize) -> Option<(usize, Measure)> {
        let measured = self.problem.bins[bin]
            .iter()
            .map(|&limit| (limit, self.problem.limits[limit].measure));
        measured
            .into_iter()
            .find(|(_, measure)| *measure != Measure::Weight)
    }

    /// How much weight these bins could take together if loot could be poured.
    fn joint_room(&self, packing: &Packing, bins: &[usize]) -> i64 {
        let mut room = packing.room.clone();
        let poured = bins.iter().map(|&bin| {
            let mut poured = self.weight_room(&room, bin);
            if let Some((limit, measure)) = self.slots(bin) {
                let fitting = self
                    .pieces
                    .iter()
                    .enumerate()
                    .filter(|(i, _)| self.most(packing, *i, bin) > 0);
                let heaviest = fitting
                    .map(|(_, piece)| {
                        if piece.takes(measure) == 0 {
                            UNLIMITED
                        } else {
                            piece.weight
                        }
                    })
                    .max();
                poured = poured.min(heaviest.unwrap_or(0).saturating_mul(room[limit].max(1)));
            }
            self.weight_limits(bin)
                .for_each(|limit| room[limit] -= poured);
            poured
        });
        poured.fold(0, |sum, poured| (sum + poured).min(UNLIMITED))
    }

    fn offer(&self, piece: usize, count: i64, bin: Option<usize>) -> Offer {
        let slots = bin
            .and_then(|bin| self.slots(bin))
            .map_or(0, |(_, measure)| self.pieces[piece].takes(measure));
        Offer {
            piece,
            count,
            weight: self.pieces[piece].weight,
            gain: self.pieces[piece].value,
            slots,
        }
    }

    /// The best load for some bins taken as one, and a value that no packing of them exceeds.
    fn joint_best(
        &mut self,
        packing: &Packing,
        bins: &[usize],
        steps: i64,
    ) -> (i64, Vec<(usize, i64)>) {
        let wanted = (0..self.pieces.len()).filter(|&piece| self.pieces[piece].value > 0);
        let offers: Vec<_> = (wanted
            .filter(|&piece| bins.iter().any(|&bin| self.most(packing, piece, bin) > 0)))
        .map(|piece| self.offer(piece, packing.left[piece], None))
        .collect();
        self.steps -= (self.pieces.len() * bins.len()) as i64 / 2;
        single(
            &offers,
            self.joint_room(packing, bins),
            0,
            steps,
            &mut self.steps,
        )
    }

    fn fill(
        &mut self,
        packing: &mut Packing,
        bin: usize,
        offers: &[Offer],
        steps: i64,
    ) -> Vec<(usize, i64)> {
        let slots = self.slots(bin).map_or(0, |(limit, _)| packing.room[limit]);
        let (_, chosen) = single(
            offers,
            self.weight_room(&packing.room, bin),
            slots,
            steps,
            &mut self.steps,
        );
        chosen
            .iter()
            .for_each(|&(piece, count)| self.put(packing, piece, bin, count));
        chosen
    }

    fn refill(&mut self, mut packing: Packing, bins: &mut [usize]) -> Packing {
        const STEPS: i64 = 150;
        for &bin in bins.iter() {
            for (piece, count) in std::mem::take(&mut packing.bins[bin]) {
                self.account(&mut packing, piece, bin, -count);
            }
        }
        // Hands first, since they alone can take the largest things.
        bins.sort_by_key(|&bin| self.slots(bin).is_none());
        if self.random.u8(..4) > 0 {
            let (_, mut wanted) = self.joint_best(&packing, bins, 2 * STEPS);
            wanted.sort_by_cached_key(|&(piece, _)| {
                -self.pieces[piece]
                    .weight
                    .saturating_mul(self.random.i64(4..8))
            });
            for &bin in bins.iter() {
                let offers = wanted.iter().map(|&(piece, count)| {
                    self.offer(piece, count.min(self.most(&packing, piece, bin)), Some(bin))
                });
                let offers: Vec<_> = offers
                    .filter(|offer| offer.count > 0)
                    .map(|offer| Offer {
                        gain: offer.weight,
                        ..offer
                    })
                    .collect();
                let chosen: std::collections::HashMap<_, _> = self
                    .fill(&mut packing, bin, &offers, STEPS)
                    .into_iter()
                    .collect();
                wanted
                    .iter_mut()
                    .for_each(|(piece, count)| *count -= chosen.get(piece).unwrap_or(&0));
            }
        }
        for &bin in bins.iter() {
            let offers =
                (0..self.pieces.len()).map(|piece| (piece, self.most(&packing, piece, bin)));
            let offers = offers.filter(|&(piece, count)| count > 0 && self.pieces[piece].value > 0);
            let offers: Vec<_> = offers
                .map(|(piece, count)| self.offer(piece, count, Some(bin)))
                .collect();
            self.steps -= self.pieces.len() as i64 / 2 + 20;
            self.fill(&mut packing, bin, &offers, STEPS);
        }
        packing
    }

    /// Tries every count of every piece in every bin, short of those that cannot beat `best`.
    fn exhaust(&mut self, packing: &mut Packing, piece: usize, bin: usize, best: &mut Packing) {
        let bins = self.problem.bins.len();
        if packing.value > best.value {
            *best = packing.clone();
        }
        if piece == self.pieces.len() || self.steps <= 0 {
            return;
        }
        if bin == bins {
            let all: Vec<_> = (0..bins).collect();
            let (mut room, mut ceiling) = (self.joint_room(packing, &all), packing.value);
            for (next, &left) in self.pieces.iter().zip(&packing.left).skip(piece + 1) {
                ceiling += poured_gain(next.value * left, next.weight * left, room);
                room = (room - next.weight * left).max(0);
            }
            self.steps -= (self.pieces.len() + bins) as i64 / 2;
            if ceiling > best.value {
                self.exhaust(packing, piece + 1, 0, best);
            }
            return;
        }
        for count in (1..=self.most(packing, piece, bin)).rev() {
            self.steps -= 1;
            if self.steps <= 0 {
                return;
            }
            self.put(packing, piece, bin, count);
            self.exhaust(packing, piece, bin + 1, best);
            packing.bins[bin].pop();
            self.account(packing, piece, bin, -count);
        }
        self.exhaust(packing, piece, bin + 1, best);
    }
}
