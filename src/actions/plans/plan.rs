//! A list of moves, made first on a copy and then for real.

use crate::actions::draft::Draft;
use crate::actions::target::{Portion, Target};
use crate::events::{Delivery, Event, Goal, Location, PlanNote, Thing, Trail};
use crate::party::{Item, ItemId, Missing, Result, Spot};
use crate::rules::Ledger;
use crate::{refusal, refuse, wording};
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Move {
    pub thing: Thing,
    pub source: Location,
    pub destinations: Vec<Location>,
    from: Spot,
    to: Target,
    /// The rows that the move made or added to, which later moves may name.
    made: Vec<ItemId>,
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub goal: Goal,
    pub notes: Vec<PlanNote>,
    pub moves: Vec<Move>,
    pub(super) draft: Draft,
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

    /// Adds a move, and returns the row that it ends up in.
    pub(super) fn push(&mut self, portion: Portion, to: Target) -> Result<ItemId> {
        let party = self.draft.party();
        let thing = Thing::of(party.item(portion.id)?, portion.qty);
        let from = party.spot_of(portion.id)?;
        let source = Location::of(party, from)?;
        let (landed, made) = make(&mut self.draft, portion, to)?;
        let destinations = Location::of_rows(self.draft.party(), &landed);
        self.moves.push(Move {
            thing,
            source,
            destinations,
            from,
            to,
            made,
        });
        Ok(landed.last().copied().unwrap_or(portion.id))
    }

    /// Notes what the plan could not weigh up.
    pub(super) fn note_unknown<'a>(&mut self, items: impl IntoIterator<Item = &'a Item>) {
        let things: Vec<_> = items.into_iter().map(Thing::all_of).collect();
        if !things.is_empty() {
            self.notes.push(PlanNote::Unknown(things));
        }
    }
}

/// Makes a plan's moves, but for those left out and those that need a sack that they would put in
/// place. The party may have changed since the plan was made, so all is checked again.
#[derive(Clone, Debug)]
pub struct CarryOut {
    pub plan: Arc<Plan>,
    pub left_out: BTreeSet<usize>,
}

impl CarryOut {
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let Self { plan, left_out } = self;
        // The real ids of the rows that the plan's own moves made.
        let mut rows = HashMap::new();
        let mut moves = Vec::new();
        for (_, step) in plan
            .moves
            .iter()
            .enumerate()
            .filter(|(index, _)| !left_out.contains(index))
        {
            let row = |id| {
                rows.get(&id)
                    .copied()
                    .or(plan.before().party().has(id).then_some(id))
            };
            let spot = |spot: Spot| match spot.container() {
                Some(id) => row(id).map(|id| spot.map_container(|_| id)),
                None => Some(spot),
            };
            let (Some(id), Some(from), Some(to)) =
                (row(step.thing.id), spot(step.from), spot(step.to.spot()))
            else {
                continue;
            };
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
            let (_, made) = make(
                draft,
                Portion {
                    id,
                    qty: step.thing.qty,
                },
                to,
            )?;
            rows.extend(step.made.iter().copied().zip(made));
            moves.push(Delivery {
                thing: Thing {
                    id,
                    ..step.thing.clone()
                },
                to: step.destinations.clone(),
            });
        }
        if let Some(&spot) = draft
            .overfilled()
            .difference(&plan.draft.overfilled())
            .next()
        {
            refuse!(
                NoRoom,
                "That would overfill {}.",
                wording::location(&Location::of(draft.party(), spot)?)
            );
        }
        Ok(Event::CarriedOut {
            goal: plan.goal.clone(),
            moves,
        })
    }
}

/// The rows that a move ends in, and every row that it split off or merged into.
fn make(draft: &mut Draft, portion: Portion, to: Target) -> Result<(Vec<ItemId>, Vec<ItemId>)> {
    let trails = draft.trails.len();
    let landed = match to {
        Target::Stow(carrier) => draft.stow(portion, carrier)?,
        Target::At(spot, position) => vec![draft.relocate(portion, spot, position)?],
    };
    let split_off = draft.trails[trails..].iter().map(|&Trail(_, to)| to);
    Ok((
        landed.clone(),
        landed.into_iter().chain(split_off).collect(),
    ))
}
