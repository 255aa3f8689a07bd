//! Adding to the log. The lock must be held.

use super::reader::Reader;
use super::record::{Link, Record};
use crate::events::Entry;
use crate::party::Step;
use crate::store::files::{self, Durability};
use crate::store::sealed;
use jiff::Timestamp;
use std::fs::{File, Metadata, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

pub struct Appender(File);

impl Appender {
    pub fn open(save: &Path, model: &Metadata) -> io::Result<Self> {
        let path = files::sidecar(save, "log");
        let open = || files::open_sidecar(&path, OpenOptions::new().append(true), model);
        match open() {
            // The save was opened to the group after its log was made: take over a copy.
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                let old = files::open_sidecar(&path, OpenOptions::new().read(true), model)
                    .map_err(|_| error)?;
                files::replace(&path, old, model, Durability::Synced)?;
                open().map(Self)
            }
            opened => opened.map(Self),
        }
    }

    /// Makes an entry the successor of the newest, at the place where it will be appended.
    pub fn place(&self, entry: Entry, save: &Path, newest: Option<Link>) -> io::Result<Record> {
        let length = self.0.metadata()?.len();
        // Damaged entries keep their numbers.
        let mut readable = Reader::new(save, newest)
            .zip(1..)
            .filter_map(|(record, distance)| {
                Some(record.ok()?.entry.number.saturating_add(distance))
            });
        let entry = Entry {
            number: readable.next().unwrap_or(1),
            time: Timestamp::now(),
            ..entry
        };
        Ok(Record {
            entry,
            previous: newest.filter(|_| length > 0),
            checksum: 0,
            offset: length + 1,
        })
    }

    pub fn append(&mut self, record: &Record, way_back: Option<&[Step]>) -> io::Result<()> {
        // The first line break ends whatever a crash left half written.
        let lines = format!(
            "\n{}\n{}\n",
            sealed::seal(record)?,
            sealed::seal(&way_back)?
        );
        self.0.write_all(lines.as_bytes())?;
        self.0.sync_data()
    }
}
