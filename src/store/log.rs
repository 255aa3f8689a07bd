//! The history: a file beside the save that is only ever appended to.
//!
//! The save links to its newest entry, and each entry to the one before. An entry is written
//! before the save that links to it, so after a crash it is either linked and whole, or
//! unreachable. Opening and editing read one entry at most, however long the log is.

use super::files::{self, Durability};
use crate::actions::{Draft, Flow};
use crate::party::ron::{read_ron, ron_options};
use crate::party::{CarrierId, ItemId, Name, Party, Step, is_default, text};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fs::{File, Metadata, OpenOptions};
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::Path;

/// Where an entry starts. The time guards against a log that belongs to some other save.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Link {
    offset: u64,
    time: Timestamp,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Deed {
    #[default]
    Edit,
    /// Of the edit with this number.
    Undo(u64),
    Redo(u64),
    /// The start of a game night.
    Mark,
    /// A change made to the save by some other program.
    Outside,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    pub number: u64,
    pub time: Timestamp,
    pub by: Name,
    pub text: String,
    #[serde(skip_serializing_if = "is_default")]
    pub deed: Deed,
    #[serde(skip_serializing_if = "is_default")]
    pub carriers: BTreeSet<CarrierId>,
    #[serde(skip_serializing_if = "is_default")]
    pub items: BTreeSet<ItemId>,
    #[serde(skip_serializing_if = "is_default")]
    pub trails: Vec<(ItemId, ItemId)>,
    #[serde(skip_serializing_if = "is_default")]
    pub flows: Vec<Flow>,
    pub(super) previous: Option<Link>,
    /// Of the save as it was written with this entry.
    pub(super) checksum: u32,
    #[serde(skip)]
    offset: u64,
}

impl Entry {
    pub(super) fn new(by: &Name, text: String, deed: Deed) -> Self {
        Self {
            time: Timestamp::now(),
            by: by.clone(),
            text,
            deed,
            ..Self::default()
        }
    }

    /// Notes what a draft touched, with whatever it carried along to another carrier.
    pub(super) fn about(mut self, before: &Party, draft: &Draft) -> Self {
        let after = draft.party();
        let holder = |party: &Party, id| party.holder(id).map(|carrier| carrier.id).ok();
        let touched: BTreeSet<_> = draft.steps().iter().filter_map(Step::item).collect();
        for &id in &touched {
            let holders = [holder(before, id), holder(after, id)];
            self.carriers.extend(holders.into_iter().flatten());
            if let Ok(item) = after.item(id).or(before.item(id))
                && holders[0] != holders[1]
            {
                self.items.extend(item.and_contents().map(|item| item.id));
            }
        }
        self.carriers
            .extend(draft.steps().iter().filter_map(Step::carrier));
        self.items.extend(touched);
        Self {
            trails: draft.trails.clone(),
            flows: draft.flows.clone(),
            ..self
        }
    }

    pub(super) fn link(&self) -> Link {
        Link {
            offset: self.offset,
            time: self.time,
        }
    }

    /// "alice moved the rope".
    pub fn sentence(&self) -> String {
        format!("{} {}", self.by, self.text)
    }
}

/// Entries from the newest to the oldest.
pub struct History {
    file: Option<BufReader<File>>,
    next: Option<Link>,
}

impl History {
    pub(super) fn from(path: &Path, newest: Option<Link>) -> Self {
        Self {
            file: File::open(path)
                .ok()
                .map(|file| BufReader::with_capacity(1024, file)),
            next: newest,
        }
    }

    fn line_at(&mut self, offset: u64, skip: usize) -> Option<String> {
        let file = self.file.as_mut()?;
        file.seek(SeekFrom::Start(offset)).ok()?;
        file.lines().nth(skip)?.ok()
    }

    /// The edit that takes an entry back. It has a line of its own, read only for an undo.
    pub(super) fn inverse_of(&mut self, entry: &Entry) -> Option<Vec<Step>> {
        read_ron(&self.line_at(entry.offset, 1)?).ok()
    }
}

impl Iterator for History {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let link = self.next.take()?;
        let entry: Entry = read_ron(&self.line_at(link.offset, 0)?).ok()?;
        let entry = Some(entry).filter(|entry| entry.time == link.time)?;
        self.next = entry
            .previous
            .filter(|previous| previous.offset < link.offset);
        Some(Entry {
            offset: link.offset,
            text: text::clean(&entry.text),
            ..entry
        })
    }
}

pub(super) struct Appender(File);

impl Appender {
    pub fn open(path: &Path, model: &Metadata) -> io::Result<Self> {
        let open = || files::open_sidecar(path, OpenOptions::new().append(true), model);
        match open() {
            // The save was opened to the group after its log was made: take over a copy.
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                let old = files::open_sidecar(path, OpenOptions::new().read(true), model)
                    .map_err(|_| error)?;
                files::replace(path, old, model, Durability::Synced)?;
                open().map(Self)
            }
            opened => opened.map(Self),
        }
    }

    /// Makes an entry the successor of another, at the place where it will be appended.
    pub fn place(&self, entry: &mut Entry, previous: Option<&Entry>) -> io::Result<()> {
        entry.offset = self.0.metadata()?.len() + 1;
        entry.number = previous
            .map_or(0, |previous| previous.number)
            .saturating_add(1);
        entry.previous = previous.map(Entry::link);
        Ok(())
    }

    pub fn append(&mut self, entry: &Entry, inverse: &Vec<Step>) -> io::Result<()> {
        let header = ron_options().to_string(entry).map_err(io::Error::other)?;
        let inverse = ron_options().to_string(inverse).map_err(io::Error::other)?;
        // The first line break ends whatever a crash left half written.
        self.0
            .write_all(format!("\n{header}\n{inverse}\n").as_bytes())?;
        self.0.sync_data()
    }
}
