//! The search for the fewest moves that bring a party to one pace.
//!
//! At that pace some limits on weight are exceeded. Every move takes something out from under the
//! first such limit. A greedy pass always makes the best move that fits. Then iterative deepening
//! looks for a shorter plan, or for any plan if that pass failed, and may overfill a bin if a later
//! move relieves it: that is how swaps are found. The room in `space` always reflects `moves`.
//! What has moved does not move again, and a container moves only as it is. The search is bounded
//! in depth and steps, and moves only as many pieces as are needed or fit, so finding nothing does
//! not prove that there is no plan.

use super::knapsack::Measure;
use super::movable::is_movable;
use super::space::{Space, company, takes_loads};
use crate::actions::stowing::would_wear;
use crate::actions::target::Portion;
use crate::party::{Carrier, Item, ItemId, Party, Place, Qty, Speed, Spot};
use crate::rules::{Ledger, Load, Scale};
use std::mem;

/// Rows and moves that each pass may look at. It is counted in steps, not seconds, so that a
/// party gets the same plan on any machine, and it keeps a hopeless pace from holding up the next.
const EFFORT: i64 = 3_000_000;
/// The longest plan that deepening looks for: three swaps. Each move more multiplies the work.
const DEEPEST: usize = 6;

pub struct Transfer {
    pub portion: Portion,
    pub to: Spot,
}

/// A row of the party that may move.
struct Movable {
    id: ItemId,
    /// The pieces that have not moved yet.
    left: i128,
    /// Of one piece, with its contents.
    weight: i128,
    hands: i128,
    bin: usize,
    /// The containers that it is in.
    within: Vec<ItemId>,
    /// For each bin, whether it may go there.
    allowed: Vec<bool>,
}

/// The bin for what a carrier wears.
struct Wearer<'a> {
    carrier: &'a Carrier,
    bin: usize,
}

/// Some pieces of a row, moved to a bin.
#[derive(Clone, Copy)]
struct Shift {
    row: usize,
    to: usize,
    count: i128,
}

#[derive(Clone, Copy)]
struct Candidate {
    shift: Shift,
    /// As things stand, with nothing moved out of its way.
    fits: bool,
}

/// The least is tried first. Earlier fields count for more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    overfills: bool,
    excess_left: i128,
    fills_a_hand: bool,
    weight: i128,
}

/// A limit that is exceeded.
#[derive(Clone, Copy)]
struct Excess {
    limit: usize,
    amount: i128,
}

struct Search {
    space: Space,
    rows: Vec<Movable>,
    /// The containers that each bin is, or is in.
    bins_within: Vec<Vec<ItemId>>,
    moves: Vec<Shift>,
    steps_left: i64,
}

pub fn find_moves(ledger: &Ledger, speed: Speed) -> Option<Vec<Transfer>> {
    let mut search = Search::new(ledger, speed)?;
    let greedy = search.greedy_moves();
    let deepest = match &greedy {
        Some(moves) => DEEPEST.min(moves.len().saturating_sub(1)),
        None => DEEPEST,
    };
    search.steps_left = EFFORT;
    let moves = if (1..=deepest).any(|depth| search.succeeds_within(depth)) {
        mem::take(&mut search.moves)
    } else {
        greedy?
    };
    let transfers = moves.into_iter().map(|shift| search.transfer(shift));
    Some(transfers.collect())
}

impl Movable {
    fn new(
        ledger: &Ledger,
        scale: &Scale,
        item: &Item,
        space: &mut Space,
        wearers: &[Wearer],
    ) -> Option<Self> {
        let spot = ledger.party().spot_of(item.id).ok()?;
        let mut weight = scale.load(item);
        let mut left = 1;
        if !item.holds_anything() {
            weight = ledger.rules().load_of(item, 1)?;
            left = scale.load(item).count_of(weight);
        }
        let mut allowed = space.welcomes(item);
        if item.kind.container.is_some() && item.qty == 1 {
            for wearer in wearers {
                allowed[wearer.bin] = would_wear(wearer.carrier, item);
            }
        }
        Some(Self {
            id: item.id,
            left,
            weight: weight.grains(),
            hands: ledger.hands_for(item, 1).into(),
            bin: space.bin(spot),
            within: containers_around(ledger.party(), spot),
            allowed,
        })
    }

    /// How much of a limit one piece uses.
    fn takes(&self, measure: Measure) -> i128 {
        match measure {
            Measure::Load => self.weight,
            Measure::Pieces => 1,
            Measure::Hands => self.hands,
        }
    }
}

fn containers_around(party: &Party, spot: Spot) -> Vec<ItemId> {
    party.outward(spot).filter_map(Spot::container).collect()
}

impl Search {
    fn new(ledger: &Ledger, speed: Speed) -> Option<Self> {
        let party = ledger.party();
        let mut space = Space::at(ledger, &|_| speed).ok()?;
        let company = company(ledger);
        let mut wearers = Vec::new();
        for &carrier in &company {
            if takes_loads(party, carrier) {
                let bin = space.bin(Spot::On(carrier.id, Place::Worn));
                wearers.push(Wearer { carrier, bin });
            }
        }
        let mut rows = Vec::new();
        for carrier in company {
            let scale = ledger.scale(carrier);
            for item in carrier.items() {
                if is_movable(party, item) && scale.load(item) > Load::ZERO {
                    rows.push(Movable::new(ledger, &scale, item, &mut space, &wearers)?);
                }
            }
        }
        rows.sort_by_key(|row| -row.weight * row.left);
        let spots = space.bins.iter().map(|bin| bin.spot);
        let bins_within = spots.map(|spot| containers_around(party, spot)).collect();
        Some(Self {
            space,
            rows,
            bins_within,
            moves: Vec::new(),
            steps_left: EFFORT,
        })
    }

    /// Always takes the best move that fits. Leaves the rows and the room as it found them.
    fn greedy_moves(&mut self) -> Option<Vec<Shift>> {
        while self.steps_left > 0
            && let Some(excess) = self.first_excess()
        {
            match self.candidates(excess).first() {
                Some(best) if best.fits => self.make(best.shift),
                _ => break,
            }
        }
        let moves = self.first_excess().is_none().then(|| self.moves.clone());
        while !self.moves.is_empty() {
            self.take_back();
        }
        moves
    }

    /// Whether `depth` more moves can do it. If so they are left made.
    fn succeeds_within(&mut self, depth: usize) -> bool {
        let Some(excess) = self.first_excess() else {
            return true;
        };
        if depth == 0 || self.steps_left <= 0 {
            return false;
        }
        let candidates = self.candidates(excess);
        let weights = candidates.iter().map(|one| self.load_of(one.shift));
        let most_relief = weights.max().unwrap_or(0) * depth as i128;
        if most_relief < excess.amount {
            return false;
        }
        for candidate in candidates {
            // A move that overfills needs another after it.
            if !candidate.fits && depth == 1 {
                continue;
            }
            self.make(candidate.shift);
            if self.succeeds_within(depth - 1) {
                return true;
            }
            self.take_back();
        }
        false
    }

    fn first_excess(&self) -> Option<Excess> {
        let limits = &self.space.limits;
        let limit = limits.iter().position(|limit| limit.room < 0)?;
        let amount = -limits[limit].room;
        Some(Excess { limit, amount })
    }

    fn make(&mut self, shift: Shift) {
        self.move_pieces(shift);
        self.moves.push(shift);
    }

    fn take_back(&mut self) {
        if let Some(mut shift) = self.moves.pop() {
            shift.count = -shift.count;
            self.move_pieces(shift);
        }
    }

    fn move_pieces(&mut self, shift: Shift) {
        let row = &mut self.rows[shift.row];
        row.left -= shift.count;
        for &limit in &self.space.bins[row.bin].limits {
            let limit = &mut self.space.limits[limit];
            limit.room += row.takes(limit.measure) * shift.count;
        }
        for &limit in &self.space.bins[shift.to].limits {
            let limit = &mut self.space.limits[limit];
            limit.room -= row.takes(limit.measure) * shift.count;
        }
    }

    /// Each move that relieves a limit, the best first.
    fn candidates(&mut self, excess: Excess) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        if self.space.limits[excess.limit].measure != Measure::Load {
            return candidates;
        }
        for (index, row) in self.rows.iter().enumerate() {
            if row.left > 0 && self.draws_on(row.bin, excess.limit) {
                self.add_candidates(index, excess, &mut candidates);
            }
        }
        candidates.sort_by_key(|&candidate| self.rank(candidate, excess));
        self.steps_left -= (self.rows.len() + candidates.len()) as i64;
        candidates
    }

    /// For each bin, as many pieces as fit. If that is too few, also as many as are needed.
    fn add_candidates(&self, row: usize, excess: Excess, candidates: &mut Vec<Candidate>) {
        let movable = &self.rows[row];
        for (to, &allowed) in movable.allowed.iter().enumerate() {
            if !allowed || self.draws_on(to, excess.limit) || self.clashes(movable, to) {
                continue;
            }
            let fitting = self.pieces_that_fit(movable, to);
            let enough = num_integer::div_ceil(excess.amount, movable.weight);
            let needed = enough.min(movable.left);
            if fitting > 0 {
                let count = needed.min(fitting);
                let shift = Shift { row, to, count };
                candidates.push(Candidate { shift, fits: true });
            }
            if fitting < needed {
                let count = needed;
                let shift = Shift { row, to, count };
                candidates.push(Candidate { shift, fits: false });
            }
        }
    }

    fn draws_on(&self, bin: usize, limit: usize) -> bool {
        self.space.bins[bin].limits.contains(&limit)
    }

    /// A limit that both bins share does not feel the move.
    fn pieces_that_fit(&self, row: &Movable, to: usize) -> i128 {
        let limits = self.space.bins[to].limits.iter();
        limits
            .filter(|&&limit| !self.draws_on(row.bin, limit))
            .map(|&limit| &self.space.limits[limit])
            .filter_map(|limit| limit.room.checked_div(row.takes(limit.measure)))
            .min()
            .unwrap_or(row.left)
    }

    /// A container moves only as it is, so nothing else goes in or out of it.
    fn clashes(&self, row: &Movable, to: usize) -> bool {
        let goes_in_or_out = |row: &Movable, to: usize, container| {
            row.within.contains(&container) || self.bins_within[to].contains(&container)
        };
        let goes_into_itself = self.bins_within[to].contains(&row.id);
        goes_into_itself
            || self.moves.iter().any(|earlier| {
                let other = &self.rows[earlier.row];
                goes_in_or_out(row, to, other.id) || goes_in_or_out(other, earlier.to, row.id)
            })
    }

    fn rank(&self, candidate: Candidate, excess: Excess) -> Rank {
        let weight = self.load_of(candidate.shift);
        let to = self.space.bins[candidate.shift.to].spot;
        Rank {
            overfills: !candidate.fits,
            excess_left: (excess.amount - weight).max(0),
            fills_a_hand: matches!(to, Spot::On(_, Place::Hands)),
            weight,
        }
    }

    fn load_of(&self, shift: Shift) -> i128 {
        self.rows[shift.row].weight * shift.count
    }

    fn transfer(&self, shift: Shift) -> Transfer {
        Transfer {
            portion: Portion {
                id: self.rows[shift.row].id,
                qty: shift.count as Qty,
            },
            to: self.space.bins[shift.to].spot,
        }
    }
}
