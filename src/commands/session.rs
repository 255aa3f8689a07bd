//! One person at one party: their name, what they may do, and any private trial of theirs.

use crate::actions::{Draft, whereabouts};
use crate::party::{
    CarrierKind, Error, Item, ItemId, Missing, Name, Party, Renumbering, Result, text,
};
use crate::rules::Ledger;
use crate::store::{Direction, Receipt, Store};
use crate::{refusal, refuse};
use std::collections::BTreeSet;

#[derive(Clone, Debug)]
pub struct Session {
    pub store: Store,
    pub author: Name,
    pub read_only: bool,
    /// Kept away from every file but this party's.
    pub restricted: bool,
    scratch: Option<Scratch>,
}

/// Edits that stay private until all are kept or all dropped.
#[derive(Clone, Debug)]
struct Scratch {
    base: Ledger,
    done: imbl::Vector<(Draft, String)>,
    undone: Vec<(Draft, String)>,
}

impl Scratch {
    /// Makes the trial's edits again on the party as it is now.
    fn replay(&self, draft: &mut Draft) -> Result<String> {
        let start = draft.ledger().clone();
        let (first_new, shift) = (
            self.base.party().next_id(),
            start
                .party()
                .next_id()
                .saturating_sub(self.base.party().next_id()),
        );
        let renumbered = |id: u64| if id >= first_new { id + shift } else { id };
        let mut foreseen = BTreeSet::new();
        for (tried, _) in &self.done {
            for mut step in tried.forward()? {
                Renumbering(&renumbered).step(&mut step);
                let item = step.item();
                draft.step(step).map_err(|why| {
                    item.map(Missing::Id)
                        .into_iter()
                        .fold(why, Error::with_missing)
                })?;
            }
            let item = |id: ItemId| ItemId(renumbered(id.0));
            draft.flows.extend(tried.flows.clone());
            draft.trails.extend(
                tried
                    .trails
                    .iter()
                    .map(|&(from, to)| (item(from), item(to))),
            );
            foreseen.extend(
                tried
                    .overfilled(&self.base)
                    .into_iter()
                    .map(|spot| spot.map_container(item)),
            );
        }
        if let Some(spot) = draft.overfilled(&start).difference(&foreseen).next() {
            refuse!(
                Conflict,
                "Someone has filled {} meanwhile.",
                whereabouts(draft.party(), *spot)
            );
        }
        Ok(text::short_list(
            self.done.iter().map(|(_, sentence)| sentence),
        ))
    }
}

impl Session {
    pub fn new(store: Store, author: Name) -> Self {
        Self {
            store,
            author,
            read_only: false,
            restricted: false,
            scratch: None,
        }
    }

    pub fn ledger(&self) -> &Ledger {
        match &self.scratch {
            Some(scratch) => scratch
                .done
                .last()
                .map_or(&scratch.base, |(draft, _)| draft.ledger()),
            None => self.store.ledger(),
        }
    }

    pub fn party(&self) -> &Party {
        self.ledger().party()
    }

    pub fn is_view_only(&self) -> bool {
        self.read_only || !self.store.writable
    }

    /// A copy on which commands run for real, but are never saved.
    pub fn rehearsal(&self) -> Self {
        let mut copy = self.clone();
        copy.begin_scratch();
        copy
    }

    pub fn begin_scratch(&mut self) {
        let base = self.ledger().clone();
        self.scratch.get_or_insert(Scratch {
            base,
            done: imbl::Vector::new(),
            undone: Vec::new(),
        });
    }

    /// How many edits are being tried, if any trial is on.
    pub fn scratch_edits(&self) -> Option<usize> {
        self.scratch.as_ref().map(|scratch| scratch.done.len())
    }

    pub fn drop_scratch(&mut self) {
        self.scratch = None;
    }

    /// Saves a trial's edits as one. If others' edits are in the way, the trial goes on.
    pub fn keep_scratch(&mut self) -> Result<Receipt> {
        let Some(scratch) = self.scratch.take() else {
            refuse!(Impossible, "Nothing is being tried.")
        };
        let mut clashed = false;
        let kept = self.commit(|draft| scratch.replay(draft).inspect_err(|_| clashed = true));
        kept.map_err(|why| {
            self.scratch = Some(scratch);
            if !clashed {
                return why;
            }
            refusal!(
                Impossible,
                "{} Undo back past that, or drop the trial.",
                self.with_last_sighting(why)
            )
        })
    }

    /// Runs an action, and notes whatever it overfilled or left loose.
    pub fn commit(&mut self, action: impl FnOnce(&mut Draft) -> Result<String>) -> Result<Receipt> {
        let mut notes = Vec::new();
        let mut receipt = self.commit_quietly(|draft| {
            let before = draft.ledger().clone();
            let sentence = action(draft)?;
            notes = cautions(draft, &before);
            Ok(sentence)
        })?;
        receipt.notes.extend(notes);
        Ok(receipt)
    }

    fn commit_quietly(
        &mut self,
        action: impl FnOnce(&mut Draft) -> Result<String>,
    ) -> Result<Receipt> {
        let before = self.ledger().clone();
        let Some(scratch) = &mut self.scratch else {
            self.check_may_write()?;
            return self.store.commit(&self.author, action);
        };
        let mut draft = Draft::new(&before);
        let sentence = Some(action(&mut draft)?).filter(|_| !draft.is_unchanged_from(&before));
        if let Some(sentence) = &sentence {
            scratch.done.push_back((draft, sentence.clone()));
            scratch.undone.clear();
        }
        Ok(Receipt {
            sentence,
            before,
            after: self.ledger().clone(),
            notes: Vec::new(),
        })
    }

    pub fn rewind(&mut self, direction: Direction) -> Result<Receipt> {
        let before = self.ledger().clone();
        let Some(scratch) = &mut self.scratch else {
            self.check_may_write()?;
            return self.store.rewind(&self.author, direction);
        };
        let edit = match direction {
            Direction::Undo => scratch
                .done
                .pop_back()
                .inspect(|edit| scratch.undone.push(edit.clone())),
            Direction::Redo => scratch
                .undone
                .pop()
                .inspect(|edit| scratch.done.push_back(edit.clone())),
        };
        let Some((_, sentence)) = edit else {
            refuse!(
                Impossible,
                "This trial has nothing to {}.",
                direction.word()
            )
        };
        Ok(Receipt {
            sentence: Some(direction.sentence(&sentence)),
            before,
            after: self.ledger().clone(),
            notes: Vec::new(),
        })
    }

    pub fn mark(&mut self, title: &str) -> Result<Receipt> {
        self.check_may_write()?;
        if self.scratch.is_some() {
            refuse!(
                Impossible,
                "Keep or drop the trial before you mark the log."
            );
        }
        self.store.mark(&self.author, title)
    }

    fn check_may_write(&self) -> Result<()> {
        if self.read_only {
            refuse!(Forbidden, "This is a read-only view.");
        }
        Ok(())
    }

    pub fn check_may_use_files(&self) -> Result<()> {
        if self.restricted {
            refuse!(
                Forbidden,
                "Files are out of reach in a restricted login. Ask the GM."
            );
        }
        Ok(())
    }

    /// Adds who last touched an item that was not found, if that was lately.
    pub fn with_last_sighting(&self, why: Error) -> Error {
        const LATELY: usize = 30;
        let Some(missing) = &why.missing else {
            return why;
        };

        let mentions = |entry: &crate::store::Entry| match missing {
            Missing::Named(name) => entry.text.to_lowercase().contains(name),
            Missing::Id(id) => entry.items.contains(id),
        };
        match self.store.history().take(LATELY).find(mentions) {
            Some(entry) => refusal!(Impossible, "{why} Last seen: {}.", entry.sentence()),
            None => why,
        }
    }
}

fn cautions(draft: &Draft, before: &Ledger) -> Vec<String> {
    let party = draft.party();
    let overfull = text::short_list(
        draft
            .overfilled(before)
            .into_iter()
            .map(|spot| whereabouts(party, spot)),
    );
    let has_grown = |item: &&std::sync::Arc<Item>| {
        let was = before
            .party()
            .item(item.id)
            .ok()
            .filter(|_| before.party().spot_of(item.id) == party.spot_of(item.id));
        was.map_or(0, |was| was.qty) < item.qty
    };
    let loose = party
        .carriers()
        .filter(|carrier| carrier.kind == CarrierKind::Character)
        .map(|carrier| {
            let things = carrier
                .carried
                .iter()
                .filter(has_grown)
                .map(|item| item.label());
            (
                format!("Not stowed on {}", carrier.name),
                text::short_list(things),
            )
        });
    let cautions = [("Overfull".into(), overfull)].into_iter().chain(loose);
    cautions
        .filter(|(_, list)| !list.is_empty())
        .map(|(what, list)| format!("{what}: {list}."))
        .collect()
}
