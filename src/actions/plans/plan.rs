//! A list of moves, made first on a copy and then for real.

use super::floors::Floors;
use super::gain::{Gain, is_find};
use crate::actions::draft::Draft;
use crate::actions::target::{Portion, Position, Target};
use crate::events::{Delivery, Event, Goal, Location, PlanNote, Thing, Trail};
use crate::party::{Item, ItemId, Missing, Qty, Result, Role, Spot};
use crate::rules::{Ledger, Rules};
use crate::{refusal, refuse, wording};
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

/// What kind of thing is moved, as far as a reader cares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Coins,
    Find,
    Valuable,
    Container,
    Gear,
}

impl Sort {
    fn of(rules: &Rules, item: &Item) -> Self {
        match () {
            () if item.kind.coin.is_some() => Self::Coins,
            () if is_find(rules, item) => Self::Find,
            () if item.kind.container.is_some() => Self::Container,
            () if item.kind.role == Role::Treasure => Self::Valuable,
            () => Self::Gear,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Move {
    pub thing: Thing,
    pub source: Location,
    pub destinations: Vec<Location>,
    pub(super) sort: Sort,
    /// What it takes up from a stash. Negative if it leaves something in one.
    pub(super) gain: Gain,
    pub(super) leaves_it: bool,
    from: Spot,
    to: Target,
    /// The rows that the move made or added to, which later moves may name.
    made: Vec<ItemId>,
}

impl Move {
    pub(super) fn to(&self) -> Spot {
        self.to.spot()
    }
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub goal: Goal,
    /// What its making has to report, whichever moves are kept.
    pub(super) notes: Vec<PlanNote>,
    pub moves: Vec<Move>,
    pub(super) draft: Draft,
}

/// The greatest count up to `most` for which something holds, given that it holds for any less. 0 if none.
pub fn most_that(most: Qty, mut holds: impl FnMut(Qty) -> bool) -> Qty {
    if most == 0 || !holds(1) {
        return 0;
    }
    if most == 1 || holds(most) {
        return most;
    }
    let (mut low, mut high) = (1, most);
    while low + 1 < high {
        let middle = low + (high - low) / 2;
        *if holds(middle) { &mut low } else { &mut high } = middle;
    }
    low
}

impl Plan {
    pub(super) fn new(ledger: &Ledger, goal: Goal) -> Self {
        Self {
            goal,
            notes: Vec::new(),
            moves: Vec::new(),
            draft: Draft::new(ledger),
        }
    }

    pub fn before(&self) -> &Ledger {
        self.draft.start()
    }

    /// The party once every move is made.
    pub fn after(&self) -> &Ledger {
        self.draft.ledger()
    }

    /// Of what is taken up, less what is left behind.
    pub(super) fn gain(&self) -> Gain {
        self.moves.iter().map(|step| step.gain).sum()
    }

    pub(super) fn taken(&self) -> Gain {
        let taking = self.moves.iter().filter(|step| !step.leaves_it);
        taking.map(|step| step.gain).sum()
    }

    /// Whether it keeps everyone's speed and overfills nothing.
    pub(super) fn is_sound(&self, floors: &Floors) -> bool {
        floors.are_kept(self.after()) && self.draft.overfilled().is_empty()
    }

    /// Adds a move, and returns the row that it ends up in.
    pub(super) fn push(&mut self, portion: Portion, to: Target) -> Result<ItemId> {
        let (step, row) = make(&mut self.draft, portion, to)?;
        self.moves.push(step);
        Ok(row)
    }

    pub(super) fn put(&mut self, portion: Portion, spot: Spot) -> Result<ItemId> {
        self.push(portion, Target::At(spot, Position::Last))
    }

    fn would_be_sound(&self, portion: Portion, spot: Spot, floors: &Floors) -> bool {
        let mut draft = Draft::new(self.after());
        let taker = draft.party().root(spot).map(|(taker, _)| taker.id);
        draft.relocate(portion, spot, Position::Last).is_ok()
            && draft.overfilled().is_empty()
            && taker.is_ok_and(|taker| floors.are_kept_by(draft.ledger(), taker))
    }

    /// Adds a move if the ledger allows all of it.
    pub(super) fn put_if_sound(&mut self, portion: Portion, spot: Spot, floors: &Floors) -> bool {
        self.would_be_sound(portion, spot, floors) && self.put(portion, spot).is_ok()
    }

    /// Adds a move of as many pieces as the ledger allows, and returns how many that is.
    pub(super) fn put_what_is_sound(
        &mut self,
        portion: Portion,
        spot: Spot,
        floors: &Floors,
    ) -> Result<Qty> {
        let qty = most_that(portion.qty, |qty| {
            self.would_be_sound(Portion { qty, ..portion }, spot, floors)
        });
        if qty > 0 {
            self.put(Portion { qty, ..portion }, spot)?;
        }
        Ok(qty)
    }

    /// Makes the moves on a party that may have changed since, but for those left out and those that
    /// need a sack that they would put in place. Returns each with its index.
    fn replay(&self, left_out: &BTreeSet<usize>, draft: &mut Draft) -> Result<Vec<(usize, Move)>> {
        // The real ids of the rows that the plan's own moves made.
        let mut rows = HashMap::new();
        let mut made = Vec::new();
        for (index, step) in self
            .moves
            .iter()
            .enumerate()
            .filter(|(index, _)| !left_out.contains(index))
        {
            let row = |id| {
                rows.get(&id)
                    .copied()
                    .or(self.before().party().has(id).then_some(id))
            };
            let spot = |spot: Spot| match spot.container() {
                Some(id) => row(id).map(|id| spot.map_container(|_| id)),
                None => Some(spot),
            };
            let (Some(id), Some(from), Some(to)) =
                (row(step.thing.id), spot(step.from), spot(step.to()))
            else {
                continue;
            };
            let puts_in_place = |&earlier: &usize| {
                earlier < index
                    && to
                        .container()
                        .is_some_and(|sack| self.moves[earlier].made.contains(&sack))
            };
            if step.to().container() == to.container() && left_out.iter().any(puts_in_place) {
                continue;
            }
            if draft.party().spot_of(id)? != from {
                let moved = refusal!(
                    Conflict,
                    "{} has moved since the plan was made.",
                    wording::thing(&step.thing)
                );
                return Err(moved.with_missing(Missing::Id(id)));
            }
            let to = match step.to {
                Target::At(_, position) => Target::At(to, position),
                stow => stow,
            };
            let (again, _) = make(
                draft,
                Portion {
                    id,
                    qty: step.thing.qty,
                },
                to,
            )?;
            rows.extend(step.made.iter().copied().zip(again.made.iter().copied()));
            made.push((index, again));
        }
        if let Some(&spot) = draft
            .overfilled()
            .difference(&self.draft.overfilled())
            .next()
        {
            let place = Location::of(draft.party(), spot)?;
            refuse!(NoRoom, "That would overfill {}.", wording::location(&place));
        }
        Ok(made)
    }

    /// The plan without some moves, and the indexes of those that it still has.
    pub(super) fn without(&self, left_out: &BTreeSet<usize>) -> Result<(Self, BTreeSet<usize>)> {
        let mut draft = Draft::new(self.before());
        let (kept, moves) = self.replay(left_out, &mut draft)?.into_iter().unzip();
        Ok((
            Self {
                goal: self.goal.clone(),
                notes: self.notes.clone(),
                moves,
                draft,
            },
            kept,
        ))
    }
}

/// Makes a plan's moves, but for those left out.
#[derive(Clone, Debug)]
pub struct CarryOut {
    pub plan: Arc<Plan>,
    pub left_out: BTreeSet<usize>,
}

impl CarryOut {
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let made = self.plan.replay(&self.left_out, draft)?.into_iter();
        let moves = made.map(|(_, step)| Delivery {
            thing: step.thing,
            to: step.destinations,
        });
        Ok(Event::CarriedOut {
            goal: self.plan.goal.clone(),
            moves: moves.collect(),
        })
    }
}

/// Returns the move, and the row that it ends in.
fn make(draft: &mut Draft, portion: Portion, to: Target) -> Result<(Move, ItemId)> {
    let (party, rules) = (draft.party(), draft.rules());
    let item = draft.item(portion.id)?;
    let from = party.spot_of(portion.id)?;
    let source = Location::of(party, from)?;
    let in_stashes = (
        party.root(from)?.0.is_stash(),
        party.root(to.spot())?.0.is_stash(),
    );
    let gain = match in_stashes {
        (true, false) if item.holds_anything() && !item.state.dropped.is_empty() => Gain::default(),
        (true, false) => Gain::of(&rules, &item, portion.qty),
        (false, true) => -Gain::of(&rules, &item, portion.qty),
        _ => Gain::default(),
    };
    let trails = draft.trails.len();
    let mut made = match to {
        Target::Stow(carrier) => draft.stow(portion, carrier)?,
        Target::At(spot, position) => vec![draft.relocate(portion, spot, position)?],
    };
    let row = made.last().copied().unwrap_or(portion.id);
    let destinations = Location::of_rows(draft.party(), &made);
    made.extend(draft.trails[trails..].iter().map(|&Trail(_, to)| to));
    let step = Move {
        thing: Thing::of(&item, portion.qty),
        source,
        destinations,
        sort: Sort::of(&rules, &item),
        gain,
        leaves_it: in_stashes == (false, true),
        from,
        to,
        made,
    };
    Ok((step, row))
}
