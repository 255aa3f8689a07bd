//! Each author's own undo and redo, checked like any edit.

use super::{Deed, Entry, Receipt, Store};
use crate::actions::{Draft, whereabouts};
use crate::party::{Error, Name, Result, Spot};
use crate::{refusal, refuse};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Undo,
    Redo,
}

impl Direction {
    pub fn word(self) -> &'static str {
        match self {
            Self::Undo => "undo",
            Self::Redo => "redo",
        }
    }

    /// The log's sentence for undoing or redoing an edit.
    pub fn sentence(self, of: &str) -> String {
        let of = of
            .strip_prefix("undid: ")
            .or(of.strip_prefix("redid: "))
            .unwrap_or(of);
        format!(
            "{}: {of}",
            if self == Self::Undo { "undid" } else { "redid" }
        )
    }
}

impl Store {
    pub fn rewind(&mut self, author: &Name, direction: Direction) -> Result<Receipt> {
        self.write(author, |store, draft| {
            let (target, later) = store.rewind_target(author, direction)?;
            let Some(edit) = store.logged().inverse_of(&target) else {
                refuse!(
                    Impossible,
                    "The log is damaged there, so there is no way to {} it.",
                    direction.word()
                );
            };
            let blocked = |culprit: Option<&Entry>, why: Error| match culprit.or(later.first()) {
                Some(culprit) => refusal!(
                    Conflict,
                    "Cannot {}, because since then {}. {why}",
                    direction.word(),
                    culprit.sentence()
                ),
                None => refusal!(Conflict, "Cannot {}. {why}", direction.word()),
            };
            for step in edit {
                let involved: Vec<_> = step
                    .spots()
                    .into_iter()
                    .filter_map(Spot::container)
                    .chain(step.item())
                    .collect();
                let carrier = step.carrier();
                let touches = |entry: &&Entry| {
                    involved.iter().any(|id| entry.items.contains(id))
                        || carrier.is_some_and(|id| entry.carriers.contains(&id))
                };
                draft
                    .step(step)
                    .map_err(|why| blocked(later.iter().find(touches), why))?;
            }
            if let Some((culprit, spot)) = store.crowded_by(draft, &later) {
                return Err(blocked(
                    Some(culprit),
                    refusal!(
                        NotFound,
                        "There is no room left in {}.",
                        whereabouts(draft.party(), spot)
                    ),
                ));
            }
            let edit = match target.deed {
                Deed::Undo(number) | Deed::Redo(number) => number,
                _ => target.number,
            };
            let deed = if direction == Direction::Undo {
                Deed::Undo(edit)
            } else {
                Deed::Redo(edit)
            };
            Ok((direction.sentence(&target.text), deed))
        })
    }

    /// The author's entry to take back, and other people's entries since.
    fn rewind_target(&self, author: &Name, direction: Direction) -> Result<(Entry, Vec<Entry>)> {
        let (mut later, mut cancelled) = (Vec::new(), 0);
        for entry in self.history().filter(|entry| entry.deed != Deed::Mark) {
            if entry.by != *author || entry.deed == Deed::Outside {
                later.push(entry);
                continue;
            }
            match (direction, entry.deed) {
                (Direction::Undo, Deed::Undo(_)) | (Direction::Redo, Deed::Redo(_)) => {
                    cancelled += 1
                }
                (Direction::Redo, Deed::Edit) => break,
                _ if cancelled > 0 => cancelled -= 1,
                _ => return Ok((entry, later)),
            }
        }
        refuse!(Impossible, "{author} has nothing to {}.", direction.word())
    }

    /// A spot that the draft overfills because of what someone else has since put there.
    fn crowded_by<'a>(&self, draft: &Draft, later: &'a [Entry]) -> Option<(&'a Entry, Spot)> {
        draft
            .overfilled(self.ledger())
            .into_iter()
            .find_map(|spot| {
                let there = || {
                    self.ledger()
                        .party()
                        .list(spot)
                        .iter()
                        .flat_map(|item| item.and_contents())
                };
                Some((
                    later
                        .iter()
                        .find(|entry| there().any(|item| entry.items.contains(&item.id)))?,
                    spot,
                ))
            })
    }
}
