//! Rotating copies of a save. The first is always the last state that drudge wrote.

use super::files::{self, Durability, io_refusal};
use super::log::{Link, Reader};
use super::save::Saved;
use crate::events::Entry;
use crate::party::{Hint, Result};
use crate::rules::Ledger;
use crate::{refusal, refuse};
use jiff::Timestamp;
use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

const KEPT: u8 = 6;
const SPACING: Duration = Duration::from_secs(10 * 60);

#[derive(Clone, Debug)]
pub struct Backup {
    pub number: u8,
    pub time: Timestamp,
    pub ledger: Ledger,
    /// The last edit that it holds.
    pub entry: Option<Entry>,
    pub(super) link: Option<Link>,
}

fn path_of(save: &Path, number: u8) -> PathBuf {
    files::sidecar(save, &format!("bak{number}"))
}

/// Makes room at `number`, by giving it and each older backup the next number.
fn shift_from(save: &Path, number: u8) {
    for number in (number..KEPT).rev() {
        _ = fs::rename(path_of(save, number), path_of(save, number + 1));
    }
}

/// Called with the lock held, before a change from outside is logged. It keeps what drudge wrote
/// last, since that change may have undone edits.
pub(super) fn keep_last_written(save: &Path) {
    shift_from(save, 1);
}

/// Called with the lock held: keeps the state that an edit replaced, if the last such is old.
pub(super) fn keep_now_and_then(save: &Path, replaced: &[u8], model: &Metadata) -> io::Result<()> {
    let kept_at = fs::metadata(path_of(save, 2)).and_then(|second| second.modified());
    if kept_at.is_ok_and(|time| time.elapsed().is_ok_and(|age| age <= SPACING)) {
        return Ok(());
    }
    shift_from(save, 2);
    files::replace(&path_of(save, 2), replaced, model, Durability::Lazy)
}

/// Called with the lock held, just after the save was written.
pub(super) fn note_written(save: &Path, text: &str, model: &Metadata) -> io::Result<()> {
    files::replace(&path_of(save, 1), text.as_bytes(), model, Durability::Lazy)
}

/// For a new save, so that even a first edit by hand can be told.
pub(super) fn begin(save: &Path, text: &str) -> io::Result<()> {
    keep_last_written(save);
    note_written(save, text, &fs::metadata(save)?)
}

pub(super) fn last_checksum(save: &Path) -> Option<u32> {
    files::checksum(&path_of(save, 1)).ok()
}

pub(super) fn read_saved(save: &Path, number: u8) -> Result<Saved> {
    let path = path_of(save, number);
    Saved::parse(&path, &files::read(&path)?)
}

pub(super) fn newest_readable(save: &Path) -> Option<Saved> {
    (1..=KEPT).find_map(|number| read_saved(save, number).ok())
}

pub(super) fn read(save: &Path, number: u8) -> Result<Backup> {
    let Ok(time) = fs::metadata(path_of(save, number)).and_then(|metadata| metadata.modified())
    else {
        return Err(refusal!(NotFound, "There is no backup {number}.").with_hint(Hint::ListBackups));
    };
    let saved = read_saved(save, number)?;
    let link = saved.link();
    let entry = Reader::new(save, link)
        .next()
        .and_then(Result::ok)
        .map(|record| record.entry);
    Ok(Backup {
        number,
        time: time.try_into().unwrap_or_default(),
        ledger: saved.ledger,
        entry,
        link,
    })
}

/// The backups that can be read, newest first.
pub(super) fn list(save: &Path) -> Vec<Backup> {
    (1..=KEPT)
        .filter_map(|number| read(save, number).ok())
        .collect()
}

/// Called with the lock held: puts the newest backup in the place of a save that is gone or
/// cannot be read. Returns where that save was set aside.
pub(super) fn rescue(save: &Path, model: &Metadata) -> Result<Option<PathBuf>> {
    let Some(backup) = newest_readable(save) else {
        refuse!(NotFound, "No backup can be read.")
    };
    let failed = io_refusal("restore", save);
    let mut unused = (1..)
        .map(|n| files::sidecar(save, &format!("broken{n}")))
        .filter(|path| !path.exists());
    let aside = unused.next().filter(|_| save.exists());
    if let Some(aside) = &aside {
        fs::rename(save, aside).map_err(&failed)?;
    }
    files::replace(
        save,
        &files::read(&backup.path)?[..],
        model,
        Durability::Synced,
    )
    .map_err(&failed)?;
    Ok(aside)
}
