//! The changes to make to an item's secrets.

use super::stand_ins::stand_in;
use crate::party::{Item, Name, Note, Result};
use crate::refuse;
use crate::rules::Rules;
use std::mem;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SecretsPatch {
    pub hidden: Option<bool>,
    pub looks: Option<Option<Name>>,
    /// Under a name that is suggested from its kind, unless it has one.
    pub unidentified: Option<bool>,
    pub gm_note: Option<Note>,
}

impl SecretsPatch {
    pub(super) fn apply(&self, item: &mut Item, rules: &Rules) -> Result<()> {
        let looks = match (self.looks.clone(), self.unidentified) {
            (Some(Some(looks)), _) => Some(looks),
            (_, Some(true)) => looks_when_unidentified(item, rules),
            (Some(None), _) | (_, Some(false)) => None,
            (None, None) => item.looks().cloned(),
        };
        if looks.is_some() && item.kind.coin.is_some() {
            refuse!(
                Impossible,
                "Anyone knows coins. Hide them, or give them a GM's note."
            );
        }
        item.change_secrets(|secrets| {
            secrets.looks = looks;
            secrets.hidden = self.hidden.unwrap_or(secrets.hidden);
            if let Some(note) = &self.gm_note {
                secrets.gm_note = note.clone();
                secrets.on_some.clear();
            }
        });
        Ok(())
    }
}

/// None for coins, so that a whole hoard can be unidentified at once.
fn looks_when_unidentified(item: &Item, rules: &Rules) -> Option<Name> {
    let looks = || {
        item.looks()
            .cloned()
            .unwrap_or_else(|| stand_in(item, rules))
    };
    item.kind.coin.is_none().then(looks)
}

pub(super) fn disguise(item: &mut Item, rules: &Rules) {
    let looks = looks_when_unidentified(item, rules);
    item.change_secrets(|secrets| secrets.looks = looks);
}

/// For a thing that players are first to see unidentified: what was written of it may well say what it is.
pub fn keep_note_from_players(item: &mut Item) {
    item.state.as_found = false;
    let note = mem::take(&mut item.state.note);
    item.change_secrets(|secrets| {
        let both = [&*secrets.gm_note, &*note]
            .into_iter()
            .filter(|note| !note.is_empty());
        secrets.gm_note = Note::cut(&both.collect::<Vec<_>>().join("; "));
    });
}
