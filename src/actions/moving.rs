//! Moving things to another place, or up and down their own.

use super::draft::{Draft, check_enough};
use super::relocating::Fit;
use super::target::{Portion, Position, Target};
use crate::events::{Event, Location, Movement, Obstacle, Thing, Way};
use crate::party::{Hint, ItemId, Missing, Party, Result, Spot, Step};
use crate::{refusal, refuse, wording};
use std::collections::{BTreeSet, HashSet};

/// Pieces that were picked up, and where they lay.
#[derive(Clone, Debug)]
pub struct Held {
    pub thing: Thing,
    pub from: Spot,
}

impl Held {
    pub fn of(party: &Party, portion: Portion) -> Result<Self> {
        let item = party.item(portion.id)?;
        check_enough(item, portion.qty)?;
        Ok(Self {
            thing: Thing::of(item, portion.qty),
            from: party.spot_of(portion.id)?,
        })
    }

    pub fn portion(&self) -> Portion {
        Portion {
            id: self.thing.id,
            qty: self.thing.qty,
        }
    }

    /// Refuses if someone else has taken them since.
    pub fn check_still_there(&self, party: &Party) -> Result<()> {
        let Portion { id, qty } = self.portion();
        if party.spot_of(id) == Ok(self.from) && party.item(id)?.qty >= qty {
            return Ok(());
        }
        Err(
            refusal!(Conflict, "Too late for {}.", wording::thing(&self.thing))
                .with_missing(Missing::Id(id)),
        )
    }
}

/// What to do when there is not room for all of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IfFull {
    Refuse,
    MoveWhatFits,
    Force,
}

#[derive(Clone, Debug)]
pub struct MoveItems {
    pub held: Vec<Held>,
    pub to: Target,
    pub if_full: IfFull,
}

/// What came of trying a move.
#[derive(Clone, Debug, Default)]
pub struct Attempt {
    pub movement: Movement,
    /// Why the first thing that stayed did so.
    pub obstacle: Option<Obstacle>,
}

impl MoveItems {
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let Attempt { movement, obstacle } = self.attempt(draft)?;
        let why = obstacle.map(|obstacle| wording::obstacle(&obstacle, &draft.rules()));
        match why {
            None if movement.things.is_empty() => refuse!(Impossible, "There is nothing to move."),
            Some(why) if movement.things.is_empty() => {
                Err(refusal!(NoRoom, "{why}").with_hint(Hint::Force))
            }
            Some(why) if self.if_full == IfFull::Refuse => {
                let fits = wording::things(&movement.things);
                Err(refusal!(NoRoom, "{why} That is just {fits}.").with_hint(Hint::FitOrForce))
            }
            _ => Ok(Event::Moved(movement)),
        }
    }

    /// Moves as much of each thing as may go.
    pub fn attempt(&self, draft: &mut Draft) -> Result<Attempt> {
        let before = draft.party().clone();
        let chosen: HashSet<_> = self.held.iter().map(|held| held.thing.id).collect();
        let mut attempt = Attempt::default();
        let mut sources = BTreeSet::new();
        for held in &self.held {
            held.check_still_there(&before)?;
            let mut around = before.outward(held.from).filter_map(Spot::container);
            if around.any(|container| chosen.contains(&container)) {
                continue;
            }
            let Fit { count, obstacle } =
                self.move_one(draft, held.portion(), &mut attempt.movement.landed)?;
            let some = |qty| Thing {
                qty,
                ..held.thing.clone()
            };
            if count > 0 || obstacle.is_none() {
                attempt.movement.things.push(some(count));
                sources.insert(held.from);
            }
            if let Some(obstacle) = obstacle {
                attempt.movement.left.push(some(held.thing.qty - count));
                attempt.obstacle.get_or_insert(obstacle);
            }
        }
        if let (Some(&from), 1) = (sources.first(), sources.len()) {
            attempt.movement.from = Some(Location::of(&before, from)?);
        }
        attempt.movement.to = Location::of_rows(draft.party(), &attempt.movement.landed);
        Ok(attempt)
    }

    /// Puts a portion after the rows that have `landed` so far, and adds its own to them.
    fn move_one(
        &self,
        draft: &mut Draft,
        portion: Portion,
        landed: &mut Vec<ItemId>,
    ) -> Result<Fit> {
        let (spot, position) = match self.to {
            Target::Stow(carrier) if self.if_full != IfFull::Force => {
                return draft.stow_what_is_held(portion, carrier, landed);
            }
            Target::Stow(carrier) => {
                landed.extend(draft.stow(portion, carrier)?);
                return Ok(Fit::all(portion));
            }
            Target::At(spot, first) => (
                spot,
                landed.last().map_or(first, |&last| Position::After(last)),
            ),
        };
        if self.if_full != IfFull::Force {
            return draft.move_what_fits(portion, spot, position, landed);
        }
        landed.push(draft.relocate(portion, spot, position)?);
        Ok(Fit::all(portion))
    }
}

/// Moves rows one place along their lists, unless one of them is at the end already.
#[derive(Clone, Debug)]
pub struct Reorder {
    /// In the party's order.
    pub ids: Vec<ItemId>,
    pub way: Way,
}

impl Reorder {
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let Self { mut ids, way } = self;
        if way == Way::Down {
            ids.reverse();
        }
        let mut moved = Draft::new(draft.ledger());
        let mut events = Vec::new();
        let mut has_room = true;
        for id in ids {
            let item = moved.item(id)?;
            let (spot, was) = moved.party().position(id)?;
            let index = match way {
                Way::Up => was.saturating_sub(1),
                Way::Down => was + 1,
            };
            moved.step(Step::Move {
                id,
                qty: item.qty,
                from: spot,
                to: spot,
                index,
            })?;
            has_room &= moved.party().position(id)?.1 != was;
            events.push(Event::Reordered {
                thing: Thing::all_of(&item),
                way,
            });
        }
        if has_room {
            draft.absorb(moved);
        }
        Ok(Event::of_all(events))
    }
}
