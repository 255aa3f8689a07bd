//! Can we go faster? The best pace that moving gear about can reach, in the fewest moves.

use super::knapsack::Measure;
use super::movable::is_movable;
use super::paces::{hindrance, paces};
use super::plan::Plan;
use super::space::{Space, company, takes_loads};
use crate::actions::{Portion, Position, Target, would_wear};
use crate::events::{Goal, Headline, PlanNote, Who};
use crate::party::{ItemId, Place, Qty, Result, Speed, Spot, Weight};
use crate::refuse;
use crate::rules::Ledger;

/// Moves that are weighed up for one pace.
const EFFORT: i64 = 3_000_000;
/// The longest plan that is searched for when the obvious moves fail.
const DEEPEST: usize = 6;

pub fn balance(ledger: &Ledger) -> Result<(Headline, Plan)> {
    let Some(pace) = ledger.pace() else {
        refuse!(
            Impossible,
            "Nobody is here to balance. Add a character first."
        )
    };
    let mut faster = paces(ledger).into_iter().filter(|&speed| speed > pace);
    let mut plan = faster
        .find_map(|speed| reach_pace(ledger, speed))
        .unwrap_or_else(|| Plan::new(ledger, Goal::Balance));
    let after = plan.after().clone();
    let reached = after.pace().unwrap_or(pace);
    for carrier in after
        .travellers()
        .filter(|carrier| after.standing(carrier).speed() == Some(reached))
    {
        plan.notes.push(
            match after.headroom(carrier, reached + Speed::from_grains(1)) {
                Some(room) => PlanNote::MustShed {
                    carrier: Who::of(carrier),
                    weight: Weight::ZERO - room,
                },
                None => PlanNote::Hindered(hindrance(&after, carrier)),
            },
        );
    }
    let headline = match plan.moves.len() {
        0 => Headline::NoFaster(pace),
        moves => Headline::Faster {
            from: pace,
            to: reached,
            moves,
        },
    };
    Ok((headline, plan))
}

struct Row {
    id: ItemId,
    left: i128,
    /// Of one piece, with its contents.
    weight: i128,
    hands: i128,
    bin: usize,
    /// The containers that it is in.
    within: Vec<ItemId>,
    allowed: Vec<bool>,
}

impl Row {
    fn takes(&self, measure: Measure) -> i128 {
        match measure {
            Measure::Weight => self.weight,
            Measure::Pieces => 1,
            Measure::Hands => self.hands,
        }
    }
}

struct Search {
    space: Space,
    rows: Vec<Row>,
    /// The containers that each bin is, or is in.
    bins_within: Vec<Vec<ItemId>>,
    /// Rows, bins and counts.
    moves: Vec<(usize, usize, i128)>,
    steps: i64,
}

fn reach_pace(ledger: &Ledger, speed: Speed) -> Option<Plan> {
    let mut search = Search::new(ledger, speed)?;
    let start = search.space.limits.clone();
    let obvious = search.obvious();
    (search.space.limits, search.steps) = (start, EFFORT);
    let deepest = obvious
        .as_ref()
        .map_or(DEEPEST, |moves| DEEPEST.min(moves.len().saturating_sub(1)));
    let moves = if (1..=deepest).any(|depth| search.within(depth)) {
        search.moves
    } else {
        obvious?
    };

    let mut plan = Plan::new(ledger, Goal::Balance);
    for (row, bin, count) in moves {
        let portion = Portion {
            id: search.rows[row].id,
            qty: count as Qty,
        };
        plan.push(
            portion,
            Target::At(search.space.bins[bin].spot, Position::Last),
        )
        .ok()?;
    }
    (plan.after().pace() >= Some(speed) && plan.draft.overfilled().is_empty()).then_some(plan)
}

impl Search {
    fn new(ledger: &Ledger, speed: Speed) -> Option<Self> {
        let party = ledger.party();
        let mut space = Space::at(ledger, &|_| speed).ok()?;
        let walkers = company(ledger)
            .into_iter()
            .filter(|carrier| takes_loads(party, carrier));
        let backs: Vec<_> = walkers
            .map(|carrier| (space.bin(Spot::On(carrier.id, Place::Worn)), carrier))
            .collect();
        let containers = |spot| {
            party
                .outward(spot)
                .filter_map(Spot::container)
                .collect::<Vec<_>>()
        };
        let mut rows = Vec::new();
        for carrier in company(ledger) {
            let scale = ledger.scale(carrier);
            for item in carrier
                .items()
                .filter(|item| is_movable(party, item) && scale.load(item) > Weight::ZERO)
            {
                let spot = party.spot_of(item.id).ok()?;
                let weight = if item.holds_anything() {
                    scale.load(item)
                } else {
                    ledger.rules().weight_of(item, 1)?
                };
                let left = if item.holds_anything() {
                    1
                } else {
                    scale.load(item).count_of(weight)
                };
                let mut allowed = space.welcomes(item);
                for &(back, wearer) in backs
                    .iter()
                    .filter(|_| item.kind.container.is_some() && item.qty == 1)
                {
                    allowed[back] = would_wear(wearer, item);
                }
                let hands = ledger.hands_for(item, 1).into();
                rows.push(Row {
                    hands,
                    id: item.id,
                    left,
                    weight: weight.grains(),
                    bin: space.bin(spot),
                    within: containers(spot),
                    allowed,
                });
            }
        }
        rows.sort_by_key(|row| -row.weight * row.left);
        let bins_within = space.bins.iter().map(|bin| containers(bin.spot)).collect();
        Some(Self {
            space,
            rows,
            bins_within,
            moves: Vec::new(),
            steps: EFFORT,
        })
    }

    /// The first limit that is exceeded, and by how much.
    fn excess(&self) -> Option<(usize, i128)> {
        self.space
            .limits
            .iter()
            .enumerate()
            .find(|(_, limit)| limit.room < 0)
            .map(|(index, limit)| (index, -limit.room))
    }

    fn shift(&mut self, (row, to, count): (usize, usize, i128)) {
        let row = &mut self.rows[row];
        row.left -= count;
        for (bin, freed) in [(row.bin, count), (to, -count)] {
            for &limit in &self.space.bins[bin].limits {
                let limit = &mut self.space.limits[limit];
                limit.room += row.takes(limit.measure) * freed;
            }
        }
    }

    /// A container moves only as it is, so nothing else goes in or out of it.
    fn clashes(&self, row: &Row, to: usize) -> bool {
        let involves = |row: &Row, to: usize, id| {
            row.within.contains(&id) || self.bins_within[to].contains(&id)
        };
        self.bins_within[to].contains(&row.id)
            || self.moves.iter().any(|&(other, other_to, _)| {
                involves(row, to, self.rows[other].id)
                    || involves(&self.rows[other], other_to, row.id)
            })
    }

    /// Each move that relieves a limit, with whether it fits as things stand.
    fn options(&mut self, limit: usize, excess: i128) -> Vec<((usize, usize, i128), bool)> {
        let (bins, limits, mut options) = (&self.space.bins, &self.space.limits, Vec::new());
        if limits[limit].measure != Measure::Weight {
            return options;
        }
        for (index, row) in self
            .rows
            .iter()
            .enumerate()
            .filter(|(_, row)| row.left > 0 && bins[row.bin].limits.contains(&limit))
        {
            for to in (0..row.allowed.len()).filter(|&to| {
                row.allowed[to] && !bins[to].limits.contains(&limit) && !self.clashes(row, to)
            }) {
                let own = bins[to]
                    .limits
                    .iter()
                    .filter(|limit| !bins[row.bin].limits.contains(limit));
                let fit = own
                    .filter_map(|&limit| {
                        limits[limit]
                            .room
                            .checked_div(row.takes(limits[limit].measure))
                    })
                    .min()
                    .unwrap_or(row.left);
                let needed = row.left.min(num_integer::div_ceil(excess, row.weight));
                options.extend((fit > 0).then_some(((index, to, needed.min(fit)), true)));
                options.extend((fit < needed).then_some(((index, to, needed), false)));
            }
        }
        // The most relief first, and among moves that give enough, the least that does.
        options.sort_by_key(|&((row, to, count), fits)| {
            let in_hand = matches!(bins[to].spot, Spot::On(_, Place::Hands));
            let weight = self.rows[row].weight * count;
            (!fits, -weight.min(excess), in_hand, weight)
        });
        self.steps -= (self.rows.len() + options.len()) as i64;
        options
    }

    /// Always takes the best move that fits. Leaves the rows as it found them.
    fn obvious(&mut self) -> Option<Vec<(usize, usize, i128)>> {
        while let Some((limit, excess)) = self.excess().filter(|_| self.steps > 0) {
            let Some(&(best, true)) = self.options(limit, excess).first() else {
                break;
            };
            self.shift(best);
            self.moves.push(best);
        }
        let moves = std::mem::take(&mut self.moves);
        moves
            .iter()
            .for_each(|&(row, _, count)| self.rows[row].left += count);
        self.excess().is_none().then_some(moves)
    }

    /// Whether `depth` more moves can do it, counting swaps and making room.
    fn within(&mut self, depth: usize) -> bool {
        let Some((limit, excess)) = self.excess() else {
            return true;
        };
        if depth == 0 || self.steps <= 0 {
            return false;
        }
        let options = self.options(limit, excess);
        let most = options
            .iter()
            .map(|&((row, _, count), _)| self.rows[row].weight * count)
            .max()
            .unwrap_or(0);
        for (step @ (row, to, count), _) in options
            .into_iter()
            .filter(|(_, fits)| most * depth as i128 >= excess && (*fits || depth > 1))
        {
            self.shift(step);
            self.moves.push(step);
            if self.within(depth - 1) {
                return true;
            }
            self.moves.pop();
            self.shift((row, to, -count));
        }
        false
    }
}
