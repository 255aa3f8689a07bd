//! The search for few, plain moves that bring everyone up to a speed, with nothing left behind.
//!
//! At those speeds some limits on weight are exceeded. Every move takes something out from under the
//! first such limit. A greedy pass always makes the best move that fits. Iterative deepening looks
//! for a cheaper plan, or for any if that pass failed, and may overfill a bin if a later move
//! relieves it: that is how swaps are found. What has moved does not move again, and a container
//! moves only as it is. The search is bounded, so finding nothing does not prove that there is no plan.

use super::asker::Asker;
use super::bins::Takes;
use super::floors::Floors;
use super::knapsack::{Limit, Measure};
use super::movable::{Movable, movables};
use super::plan::Plan;
use super::space::Space;
use crate::actions::target::Portion;
use crate::party::{CarrierId, ItemId, Qty, Result, Spot};

/// Moves looked at in finding out whether some speeds can be had at all.
const EFFORT_FOR_ANY: i64 = 20_000;
/// And in finding the best way to those that were chosen.
const EFFORT_FOR_THE_BEST: i64 = 100_000;
/// Making a plan on the ledger to check it costs about so many looks for each move.
const STEPS_TO_CHECK_A_MOVE: i64 = 500;
/// The dearest plan that deepening looks for: three swaps. Each move more multiplies the work.
const DEEPEST: usize = 6;
/// Handing over what is dear, or filling a hand, is as bad as so many moves more.
const RELUCTANCE: usize = 2;
/// With more rows than this, the heavy ones are first moved without comparing them.
const MOST_COMPARED: usize = 300;

/// Some lots of a row, moved to a bin.
#[derive(Clone, Copy)]
struct Shift {
    row: usize,
    to: usize,
    count: i128,
}

/// The least is tried first. Earlier fields count for more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    overfills: bool,
    cost: usize,
    excess_left: i128,
    takes: Takes,
    /// A whole row is plainer than a part of one.
    splits_a_row: bool,
    weight: i128,
}

/// A limit that is exceeded.
#[derive(Clone, Copy)]
struct Excess {
    limit: usize,
    amount: i128,
}

/// What stays the same whatever speeds are asked for.
pub struct Lightener<'a> {
    start: &'a Plan,
    asker: &'a Asker,
    space: Space,
    rows: Vec<Movable>,
    /// The containers that each open bin is, or is in.
    bins_within: Vec<Vec<ItemId>>,
}

impl<'a> Lightener<'a> {
    /// Its plans go on from `start`.
    pub fn new(start: &'a Plan, company: &[CarrierId], asker: &'a Asker) -> Result<Self> {
        let party = start.after().party();
        let mut space = Space::new(start.after(), company);
        let rows = movables(&mut space, company, asker)?;
        let around = |spot| party.outward(spot).filter_map(Spot::container).collect();
        let bins_within = space
            .open_bins()
            .iter()
            .map(|bin| around(bin.host.spot))
            .collect();
        Ok(Self {
            start,
            asker,
            space,
            rows,
            bins_within,
        })
    }

    pub fn any_plan(&self, floors: &Floors) -> Option<Plan> {
        let mut search = self.search(floors, EFFORT_FOR_ANY)?;
        search
            .greedy()
            .map(|(plan, _)| plan)
            .or_else(|| search.deepen(DEEPEST, EFFORT_FOR_ANY))
    }

    pub fn best_plan(&self, floors: &Floors) -> Option<Plan> {
        let mut search = self.search(floors, EFFORT_FOR_THE_BEST)?;
        match search.greedy() {
            Some((plan, cost)) => search
                .deepen(DEEPEST.min(cost.saturating_sub(1)), EFFORT_FOR_THE_BEST)
                .or(Some(plan)),
            None => search.deepen(DEEPEST, 2 * EFFORT_FOR_ANY),
        }
    }

    fn search<'b>(&'b self, floors: &'b Floors, effort: i64) -> Option<Search<'b>> {
        Some(Search {
            all: self,
            floors,
            limits: self.space.limits_at(floors)?,
            left: self.rows.iter().map(|row| row.lots).collect(),
            moves: Vec::new(),
            steps_left: effort,
        })
    }

    fn draws_on(&self, bin: usize, limit: usize) -> bool {
        self.space.bins[bin].limits.contains(&limit)
    }
}

struct Search<'a> {
    all: &'a Lightener<'a>,
    floors: &'a Floors,
    /// These, and the lots of each row that are `left`, always reflect `moves`.
    limits: Vec<Limit>,
    left: Vec<i128>,
    moves: Vec<Shift>,
    steps_left: i64,
}

impl Search<'_> {
    /// Always takes the best move that fits. Returns the plan with its cost.
    fn greedy(&mut self) -> Option<(Plan, usize)> {
        if self.all.rows.len() > MOST_COMPARED {
            self.move_heavy_rows();
        }
        while self.has_steps()
            && let Some(excess) = self.first_excess()
        {
            match self.candidates(excess).first() {
                Some((rank, shift)) if !rank.overfills => self.make(*shift),
                _ => break,
            }
        }
        let plan = self
            .first_excess()
            .is_none()
            .then(|| self.checked())
            .flatten();
        let cost = self.moves.iter().map(|&shift| self.cost(shift)).sum();
        while !self.moves.is_empty() {
            self.take_back();
        }
        Some((plan?, cost))
    }

    fn move_heavy_rows(&mut self) {
        let all = self.all;
        for (index, row) in all.rows.iter().enumerate().filter(|(_, row)| !row.is_dear) {
            let is_far_over =
                |&limit: &usize| -self.limits[limit].room >= row.relief.saturating_mul(row.lots);
            let Some(limit) = all.space.bins[row.bin]
                .limits
                .iter()
                .copied()
                .find(is_far_over)
            else {
                continue;
            };
            let takes_all = |&to: &usize| {
                !all.draws_on(to, limit)
                    && self.lots_that_fit(index, to) >= row.lots
                    && !self.clashes(row, to)
            };
            if let Some(to) = row
                .allowed
                .iter()
                .find(takes_all)
                .filter(|_| self.has_steps())
            {
                self.make(Shift {
                    row: index,
                    to,
                    count: row.lots,
                });
            }
        }
    }

    fn has_steps(&self) -> bool {
        self.steps_left > 0 && !self.all.asker.stop.is_called()
    }

    fn deepen(&mut self, deepest: usize, effort: i64) -> Option<Plan> {
        self.steps_left = effort;
        (1..=deepest).find_map(|depth| self.plan_within(depth))
    }

    /// A plan whose further moves cost no more than `depth`.
    fn plan_within(&mut self, depth: usize) -> Option<Plan> {
        let Some(excess) = self.first_excess() else {
            return self.checked();
        };
        if depth == 0 || !self.has_steps() {
            return None;
        }
        let candidates = self.candidates(excess);
        let heaviest = candidates.iter().map(|(rank, _)| rank.weight).max()?;
        if heaviest.saturating_mul(depth as i128) < excess.amount {
            return None;
        }
        for (rank, shift) in candidates {
            // A move that overfills, or does not do enough, needs another after it.
            let least = rank.cost + usize::from(rank.overfills || rank.excess_left > 0);
            if least > depth || !self.has_steps() {
                continue;
            }
            self.make(shift);
            let plan = self.plan_within(depth - rank.cost);
            self.take_back();
            if plan.is_some() {
                return plan;
            }
        }
        None
    }

    /// The moves as a plan, if the real rules bear it out.
    fn checked(&mut self) -> Option<Plan> {
        let all = self.all;
        self.steps_left -= STEPS_TO_CHECK_A_MOVE * self.moves.len() as i64;
        let mut transfers: Vec<(Portion, Spot)> = Vec::new();
        for shift in &self.moves {
            let row = &all.rows[shift.row];
            let qty = Qty::try_from(shift.count).ok()?.checked_mul(row.pieces)?;
            let to = all.space.bins[shift.to].host.spot;
            match transfers
                .iter_mut()
                .find(|(other, spot)| other.id == row.id && *spot == to)
            {
                Some((other, _)) => other.qty = other.qty.checked_add(qty)?,
                None => transfers.push((Portion { id: row.id, qty }, to)),
            }
        }
        let mut plan = all.start.clone();
        for (portion, to) in transfers {
            all.asker
                .stop
                .check()
                .and_then(|()| plan.put(portion, to))
                .ok()?;
        }
        plan.is_sound(self.floors).then_some(plan)
    }

    fn first_excess(&self) -> Option<Excess> {
        let limit = self.limits.iter().position(|limit| limit.room < 0)?;
        Some(Excess {
            limit,
            amount: -self.limits[limit].room,
        })
    }

    fn make(&mut self, shift: Shift) {
        self.move_lots(shift, shift.count);
        self.moves.push(shift);
    }

    fn take_back(&mut self) {
        if let Some(shift) = self.moves.pop() {
            self.move_lots(shift, -shift.count);
        }
    }

    fn move_lots(&mut self, shift: Shift, count: i128) {
        let (space, row) = (&self.all.space, &self.all.rows[shift.row]);
        self.left[shift.row] -= count;
        for &limit in &space.bins[row.bin].limits {
            let limit = &mut self.limits[limit];
            limit.room += row.frees(limit.measure) * count;
        }
        for &limit in &space.bins[shift.to].limits {
            let limit = &mut self.limits[limit];
            limit.room -= row.takes(limit.measure, space, shift.to) * count;
        }
    }

    /// Each move that relieves a limit, the best first.
    fn candidates(&mut self, excess: Excess) -> Vec<(Rank, Shift)> {
        let all = self.all;
        let mut candidates = Vec::new();
        if self.limits[excess.limit].measure != Measure::Load {
            return candidates;
        }
        for (index, row) in all.rows.iter().enumerate() {
            if self.left[index] > 0 && all.draws_on(row.bin, excess.limit) && self.has_steps() {
                self.add_candidates(index, excess, &mut candidates);
            }
        }
        candidates.sort_by(|a, b| a.0.cmp(&b.0));
        self.steps_left -=
            (all.rows.len() / 4 + candidates.len() * (1 + self.moves.len() / 16)) as i64;
        candidates
    }

    /// For each bin, as many lots as fit. If that is too few, also as many as are needed.
    fn add_candidates(&self, index: usize, excess: Excess, candidates: &mut Vec<(Rank, Shift)>) {
        let (space, row) = (&self.all.space, &self.all.rows[index]);
        let needed = num_integer::div_ceil(excess.amount, row.relief.max(1)).min(self.left[index]);
        for to in row.allowed.iter() {
            let adds_load = row.takes(Measure::Load, space, to) > 0;
            if to == row.bin
                || adds_load && self.all.draws_on(to, excess.limit)
                || self.clashes(row, to)
            {
                continue;
            }
            let fitting = self.lots_that_fit(index, to).min(needed);
            let counts = [
                (fitting > 0).then_some(fitting),
                (fitting < needed).then_some(needed),
            ];
            for count in counts.into_iter().flatten() {
                let shift = Shift {
                    row: index,
                    to,
                    count,
                };
                let rank = Rank {
                    overfills: count > fitting,
                    cost: self.cost(shift),
                    excess_left: (excess.amount - row.relief * count).max(0),
                    takes: space.bins[to].host.takes,
                    splits_a_row: count < row.lots,
                    weight: row.relief * count,
                };
                candidates.push((rank, shift));
            }
        }
    }

    fn cost(&self, shift: Shift) -> usize {
        let (from, to) = (&self.all.rows[shift.row], &self.all.space.bins[shift.to]);
        let changes_hands = self.all.space.bins[from.bin].carrier != to.carrier;
        let reluctances = [
            from.is_dear && changes_hands,
            to.host.takes == Takes::WhatIsHeld,
        ];
        1 + RELUCTANCE * reluctances.into_iter().map(usize::from).sum::<usize>()
    }

    /// A limit that both bins share does not feel the move.
    fn lots_that_fit(&self, index: usize, to: usize) -> i128 {
        let (space, row) = (&self.all.space, &self.all.rows[index]);
        let felt = space.bins[to]
            .limits
            .iter()
            .filter(|&&limit| !self.all.draws_on(row.bin, limit));
        let fits = |&limit: &usize| {
            let limit = self.limits[limit];
            limit.room.checked_div(row.takes(limit.measure, space, to))
        };
        felt.filter_map(fits).fold(self.left[index], i128::min)
    }

    /// A container moves only as it is, so nothing else goes in or out of it. Nobody wears two packs.
    fn clashes(&self, row: &Movable, to: usize) -> bool {
        let all = self.all;
        let goes_in_or_out = |row: &Movable, to: usize, container| {
            row.within.contains(&container) || all.bins_within[to].contains(&container)
        };
        let is_for_a_pack = all.space.bins[to].host.takes == Takes::APack;
        all.bins_within[to].contains(&row.id)
            || self.moves.iter().any(|earlier| {
                let other = &all.rows[earlier.row];
                goes_in_or_out(row, to, other.id)
                    || goes_in_or_out(other, earlier.to, row.id)
                    || is_for_a_pack && earlier.to == to
            })
    }
}
