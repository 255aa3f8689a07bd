//! Noticing that another program has changed the save, and saying what it did.

use super::{Deed, Entry, Store, backups, files};
use crate::party::{Party, text};

pub struct Outside {
    pub entry: Entry,
    /// The last entry that drudge wrote. An editor's stale copy of the save links to an earlier one.
    pub follows: Option<Entry>,
    /// Such a copy must not hand out ids again either.
    pub next_id: u64,
}

impl Store {
    pub(super) fn outside_change(&self) -> Option<Outside> {
        let (linked, written) = (
            self.logged().next(),
            backups::last_written_unless(&self.path, self.checksum),
        );
        let number = |entry: &Option<Entry>| entry.as_ref().map(|entry| entry.number);
        let is_stale = written
            .as_ref()
            .is_some_and(|written| number(&written.entry) > number(&linked));
        let is_as_written = linked
            .as_ref()
            .map_or(written.is_none(), |entry| entry.checksum == self.checksum);
        // Without the lock, a later backup may just be someone's edit of a moment ago.
        if (is_as_written && !is_stale) || files::stamp(&self.path) != self.stamp {
            return None;
        }
        let mut entry = Entry::new(
            &"Someone".parse().ok()?,
            "changed the save by hand".into(),
            Deed::Outside,
        );
        let was = written.as_ref().map(|written| written.ledger.party());
        match was {
            Some(was) if was == self.ledger.party() && !is_stale => return None,
            Some(was) => describe(&mut entry, was, self.ledger.party()),
            None => {}
        }
        let next_id = was.map_or(0, Party::next_id);
        let follows = if is_stale { written?.entry } else { linked };
        entry.number = number(&follows).unwrap_or(0).saturating_add(1);
        Some(Outside {
            entry,
            follows,
            next_id,
        })
    }
}

fn describe(entry: &mut Entry, was: &Party, now: &Party) {
    let state = |party: &Party, id| Some((party.item(id).ok()?.bare(), party.spot_of(id).ok()?));
    entry.items = was
        .items()
        .chain(now.items())
        .map(|item| item.id)
        .filter(|&id| state(was, id) != state(now, id))
        .collect();
    let holders = entry
        .items
        .iter()
        .flat_map(|&id| [was.holder(id), now.holder(id)])
        .flatten();
    entry.carriers = holders.map(|carrier| carrier.id).collect();
    let changes = entry
        .items
        .iter()
        .map(|&id| match (was.item(id), now.item(id)) {
            (Ok(was), Ok(now)) if was.label() != now.label() => {
                format!("{} became {}", was.label(), now.label())
            }
            (Ok(_), Ok(now)) => format!("{} changed", now.label()),
            (Ok(was), _) => format!("{} went", was.label()),
            (_, now) => format!("{} came", now.map(|item| item.label()).unwrap_or_default()),
        });
    if !entry.items.is_empty() {
        entry.text = format!("{}: {}", entry.text, text::short_list(changes));
    }
}
