//! Which edits are in force.
//!
//! An edit is in force from when it is made until an undo, a restore or an older save takes it
//! back, and may be put in force again. Each entry that does either says so, and the newest word
//! holds. The party is always its first state plus the edits in force, which is what lets the
//! recap add them up, and lets undo refuse to take anything back twice.

use super::entry::{Entry, Ruling};
use std::collections::BTreeMap;

/// Follows entries from the newest to the oldest.
#[derive(Default)]
pub struct Rulings(BTreeMap<u64, bool>);

impl Rulings {
    /// Takes note of the next older entry, and says whether it is an edit that is in force.
    pub fn admit(&mut self, entry: &Entry) -> bool {
        for Ruling { edit, in_force } in entry.rulings() {
            self.0.entry(edit).or_insert(in_force);
        }
        self.0.get(&entry.number) == Some(&true)
    }
}

/// What must be overruled to go back before some entries, given newest first, and then to have
/// the rulings that are `kept`, given oldest first.
pub fn going_back<'a>(
    entries: impl Iterator<Item = &'a Entry>,
    kept: Vec<Ruling>,
) -> BTreeMap<u64, bool> {
    let mut now = Rulings::default();
    let mut wanted = BTreeMap::new();
    // A mark changes nothing, and stays where it is.
    for entry in entries.filter(|entry| !entry.is_mark()) {
        now.admit(entry);
        wanted.extend(
            entry
                .rulings()
                .map(|ruling| (ruling.edit, !ruling.in_force)),
        );
    }
    wanted.extend(kept.iter().map(|ruling| (ruling.edit, ruling.in_force)));
    wanted.retain(|edit, in_force| now.0.get(edit) != Some(in_force));
    wanted
}
