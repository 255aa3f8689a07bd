//! Rotating copies of a save. The first is always the last state that drudge wrote.

use super::files::{self, Durability, Lock, io_refusal};
use super::log::{Entry, History};
use super::save;
use crate::party::Result;
use crate::refuse;
use crate::rules::Ledger;
use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const KEPT: u8 = 6;
const SPACING: Duration = Duration::from_secs(10 * 60);

pub struct Backup {
    pub number: u8,
    pub time: SystemTime,
    pub ledger: Ledger,
    /// The last edit that it holds.
    pub entry: Option<Entry>,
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

/// Called with the lock held, just after `text` has replaced `previous` in the save. After a
/// change from outside, what drudge wrote before it is kept too, since that may have undone edits.
pub(super) fn keep(
    save: &Path,
    previous: &[u8],
    text: &str,
    model: &Metadata,
    after_outside_change: bool,
) -> io::Result<()> {
    let age = fs::metadata(path_of(save, 2))
        .and_then(|second| second.modified())
        .ok()
        .and_then(|time| time.elapsed().ok());
    if after_outside_change {
        shift_from(save, 1);
    } else if age.is_none_or(|age| age > SPACING) {
        shift_from(save, 2);
        files::replace(&path_of(save, 2), previous, model, Durability::Lazy)?;
    }
    files::replace(&path_of(save, 1), text.as_bytes(), model, Durability::Lazy)
}

/// For a new save, so that even a first edit by hand can be told.
pub(super) fn begin(save: &Path, text: &str) -> io::Result<()> {
    shift_from(save, 1);
    files::replace(
        &path_of(save, 1),
        text.as_bytes(),
        &fs::metadata(save)?,
        Durability::Lazy,
    )
}

/// What drudge last wrote, if that is not the file with this checksum.
pub(super) fn last_written_unless(save: &Path, checksum: u32) -> Option<Backup> {
    (crc32fast::hash(&files::read(&path_of(save, 1)).ok()?) != checksum)
        .then(|| read(save, 1).ok())?
}

pub fn read(save: &Path, number: u8) -> Result<Backup> {
    let path = path_of(save, number);
    let Ok(time) = fs::metadata(&path).and_then(|metadata| metadata.modified()) else {
        refuse!(
            NotFound,
            "There is no backup {number}. See them with `backup list`."
        );
    };
    let (ledger, link) = save::read(&files::ron_text(&files::read(&path)?)?)
        .map_err(|why| why.at(path.display()))?;
    Ok(Backup {
        number,
        time,
        ledger,
        entry: History::from(&files::sidecar(save, "log"), link).next(),
    })
}

/// The backups that can be read, newest first.
pub fn list(save: &Path) -> Vec<Backup> {
    (1..=KEPT)
        .filter_map(|number| read(save, number).ok())
        .collect()
}

/// Puts a backup in the place of a save that is gone or cannot be read. Returns where that
/// save was set aside.
pub fn rescue(save: &Path, number: u8) -> Result<Option<PathBuf>> {
    read(save, number)?;
    let (backup, failed) = (path_of(save, number), io_refusal("restore", save));
    let model = fs::metadata(&backup).map_err(&failed)?;
    let _lock = Lock::take(save, &model, super::PATIENCE)?;
    let aside = (1..)
        .map(|n| files::sidecar(save, &format!("broken{n}")))
        .find(|path| !path.exists())
        .filter(|_| save.exists());
    if let Some(aside) = &aside {
        if !files::is_writable(save) {
            refuse!(Forbidden, "{} is not yours to write.", save.display());
        }
        fs::rename(save, aside).map_err(&failed)?;
    }
    files::replace(save, &files::read(&backup)?[..], &model, Durability::Synced)
        .map_err(&failed)?;
    Ok(aside)
}
