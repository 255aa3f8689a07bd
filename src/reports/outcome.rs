//! What came of an edit, or would.

use super::load_change::LoadChange;
use crate::exchange::arrivals;
use crate::party::text::capitalised;
use crate::session::Outcome;
use crate::wording::{self, Tense};
use std::iter;

pub fn sentence(outcome: &Outcome, tense: Tense) -> String {
    match (&outcome.done, tense) {
        (Some(done), _) => {
            capitalised(&wording::entry(
                done.kind,
                &done.event,
                tense,
                outcome.after.rules(),
            )) + "."
        }
        (None, Tense::Past) => "Nothing needed changing.".into(),
        (None, Tense::Present) => "Nothing needs changing.".into(),
    }
}

pub fn notices(outcome: &Outcome) -> impl Iterator<Item = String> {
    outcome
        .notices
        .iter()
        .map(|notice| wording::notice(notice, outcome.after.rules()))
}

/// The sentence, each carrier's change, and the notices.
pub fn lines(outcome: &Outcome, tense: Tense) -> Vec<String> {
    let changes = LoadChange::all(&outcome.before, &outcome.after);
    let changes = changes
        .iter()
        .map(|change| format!("  {}", change.summary()));
    iter::once(sentence(outcome, tense))
        .chain(changes)
        .chain(notices(outcome))
        .collect()
}

/// The same for an import that is not made yet, with each row that it would bring.
pub fn import_preview(outcome: &Outcome) -> Vec<String> {
    let party = outcome.after.party();
    let mut lines = lines(outcome, Tense::Present);
    for (item, gained) in arrivals(outcome.before.party(), party) {
        let path = party
            .spot_of(item.id)
            .map(|spot| party.path(spot))
            .unwrap_or_default();
        lines.push(format!("  + {} ({path})", item.label_of(gained)));
    }
    lines
}
