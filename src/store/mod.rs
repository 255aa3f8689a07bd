//! The RON save, with its lock, history and backups. Many processes may share one.

pub mod backups;
pub mod files;
pub mod library;
mod log;
mod outside;
pub mod save;
mod undo;

pub use log::{Deed, Entry};
pub use undo::Direction;

use crate::actions::Draft;
use crate::party::{Error, Name, Result};
use crate::rules::Ledger;
use crate::{refusal, refuse};
use files::{Durability, Lock, Stamp, io_refusal};
use log::{Appender, History, Link};
use outside::Outside;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// What an action did.
#[derive(Clone, Debug)]
pub struct Receipt {
    /// None if the party was already as asked.
    pub sentence: Option<String>,
    pub before: Ledger,
    pub after: Ledger,
    /// Whatever else the user should hear.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Store {
    path: PathBuf,
    ledger: Ledger,
    newest: Option<Link>,
    checksum: u32,
    stamp: Option<Stamp>,
    /// How long to wait for a lock whose holder is doing nothing.
    pub patience: Duration,
    /// Why the file cannot be read just now. The last good state stays on show.
    pub trouble: Option<Error>,
    pub writable: bool,
    /// The last edit could not be written.
    pub write_failed: bool,
    /// Other processes' entries that have been picked up, oldest first, until someone takes them.
    pub news: Vec<Entry>,
}

pub const PATIENCE: Duration = Duration::from_secs(5);
const MOST_NEWS: usize = 20;

fn parse(path: &Path, bytes: &[u8]) -> Result<(Ledger, Option<Link>)> {
    files::ron_text(bytes)
        .and_then(|text| save::read(&text))
        .map_err(|why| why.at(path.display()))
}

impl Store {
    pub fn open(path: &Path) -> Result<Self> {
        // Through any link, so that everyone locks and replaces the same file.
        let real = fs::canonicalize(path).map_err(|error| match error.kind() {
            std::io::ErrorKind::NotFound => refusal!(
                NotFound,
                "There is no party at {}. Make one with `drudge new`, or try `drudge demo`.",
                path.display()
            ),
            _ => io_refusal("open", path)(error),
        })?;
        let (stamp, bytes) = (files::stamp(&real), files::read(&real)?);
        let (ledger, newest) = parse(path, &bytes)?;
        let (checksum, writable) = (crc32fast::hash(&bytes), files::is_writable(&real));
        Ok(Self {
            path: real,
            ledger,
            newest,
            checksum,
            stamp,
            patience: PATIENCE,
            trouble: None,
            write_failed: false,
            writable,
            news: Vec::new(),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// Picks up any change to the file, and says whether there was one.
    pub fn refresh(&mut self) -> bool {
        let changed = files::stamp(&self.path) != self.stamp;
        if changed {
            _ = self.reload();
        }
        changed
    }

    /// Reads the file, and parses it if it is not the one already held.
    fn reload(&mut self) -> Result<Vec<u8>> {
        (self.stamp, self.writable) = (files::stamp(&self.path), files::is_writable(&self.path));
        let reloaded = files::read(&self.path).and_then(|bytes| {
            let checksum = crc32fast::hash(&bytes);
            if checksum != self.checksum {
                let seen = self.newest;
                (self.ledger, self.newest) = parse(&self.path, &bytes)?;
                self.checksum = checksum;
                let unseen = self
                    .history()
                    .take_while(|entry| Some(entry.link()) != seen);
                let news: Vec<_> = unseen.take(MOST_NEWS).collect();
                self.news.extend(news.into_iter().rev());
            }
            Ok(bytes)
        });
        self.trouble = reloaded.as_ref().err().cloned();
        reloaded
    }

    fn logged(&self) -> History {
        History::from(&files::sidecar(&self.path, "log"), self.newest)
    }

    /// Every entry, newest first.
    pub fn history(&self) -> impl Iterator<Item = Entry> + use<> {
        let outside = self.outside_change();
        let newest = outside.as_ref().map_or(self.newest, |outside| {
            outside.follows.as_ref().map(Entry::link)
        });
        outside
            .map(|outside| outside.entry)
            .into_iter()
            .chain(History::from(&files::sidecar(&self.path, "log"), newest))
    }

    /// Runs an action on the newest state, and saves it before returning.
    pub fn commit(
        &mut self,
        author: &Name,
        action: impl FnOnce(&mut Draft) -> Result<String>,
    ) -> Result<Receipt> {
        self.write(author, |_, draft| Ok((action(draft)?, Deed::Edit)))
    }

    pub fn mark(&mut self, author: &Name, title: &str) -> Result<Receipt> {
        self.write(author, |_, _| {
            Ok((format!("marked the start of {title}"), Deed::Mark))
        })
    }

    fn write(
        &mut self,
        author: &Name,
        action: impl FnOnce(&Self, &mut Draft) -> Result<(String, Deed)>,
    ) -> Result<Receipt> {
        let model = fs::metadata(&self.path).map_err(io_refusal("open", &self.path))?;
        if !files::is_writable(&self.path) {
            refuse!(
                Forbidden,
                "{} is not yours to write, so this is only a view.",
                self.path.display()
            );
        }
        let _lock = Lock::take(&self.path, &model, self.patience)
            .inspect_err(|_| self.write_failed = true)?;
        let previous = self.reload()?;
        let outside = self.outside_change();
        self.ledger
            .retire_ids_below(outside.as_ref().map_or(0, |outside| outside.next_id));
        let (before, mut draft) = (self.ledger.clone(), Draft::new(&self.ledger));
        let (sentence, deed) = action(self, &mut draft)?;
        if deed == Deed::Edit && draft.is_unchanged_from(&before) {
            return Ok(Receipt {
                sentence: None,
                after: before.clone(),
                before,
                notes: Vec::new(),
            });
        }

        self.write_failed = true;
        let failed = |error| {
            refusal!(
                NotSaved,
                "Not saved, and nothing was changed: {error}. Check the disk and the folder {}.",
                self.path.parent().unwrap_or(&self.path).display()
            )
        };
        let mut log = Appender::open(&files::sidecar(&self.path, "log"), &model).map_err(failed)?;
        let was_changed_outside = outside.is_some();
        let newest = match outside {
            Some(Outside {
                mut entry, follows, ..
            }) => {
                log.place(&mut entry, follows.as_ref())
                    .and_then(|()| log.append(&entry, &Vec::new()))
                    .map_err(failed)?;
                Some(entry)
            }
            None => self.logged().next(),
        };
        let mut entry = Entry::new(author, sentence, deed).about(before.party(), &draft);
        log.place(&mut entry, newest.as_ref()).map_err(failed)?;
        let text = save::write(draft.party(), Some(entry.link()))?;
        entry.checksum = crc32fast::hash(text.as_bytes());
        log.append(&entry, &draft.inverse()).map_err(failed)?;
        files::replace(&self.path, text.as_bytes(), &model, Durability::Synced).map_err(failed)?;

        (self.ledger, self.newest, self.checksum) =
            (draft.ledger().clone(), Some(entry.link()), entry.checksum);
        (self.stamp, self.write_failed) = (files::stamp(&self.path), false);
        let unkept = backups::keep(&self.path, &previous, &text, &model, was_changed_outside).err();
        let notes =
            Vec::from_iter(unkept.map(|error| format!("Saved, but its backup was not: {error}.")));
        Ok(Receipt {
            sentence: Some(entry.text),
            before,
            after: self.ledger.clone(),
            notes,
        })
    }
}
