//! Reading, locking and replacing files so that a crash or a second writer loses nothing.

use crate::party::ron::on_line_of;
use crate::party::{Error, Result};
use crate::{platform, refusal, refuse};
use std::borrow::Cow;
use std::fs::{self, File, Metadata, OpenOptions, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

pub const MAX_FILE: usize = 64 << 20;

pub fn io_refusal(doing: &str, path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| refusal!(File, "Cannot {doing} {}: {error}.", path.display())
}

/// A whole file, if it is within the limit.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let failed = io_refusal("read", path);
    let file = File::open(path).map_err(&failed)?;
    let stated = file.metadata().map_err(&failed)?.len();
    let mut bytes = Vec::new();
    if stated <= MAX_FILE as u64 {
        bytes.reserve(stated as usize + 1);
        file.take(MAX_FILE as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(&failed)?;
    }
    if stated.max(bytes.len() as u64) > MAX_FILE as u64 {
        refuse!(
            OverLimit,
            "{} is larger than the limit of 64 MiB. Split it.",
            path.display()
        );
    }
    Ok(bytes)
}

/// Without holding the whole file in memory.
pub fn checksum(path: &Path) -> io::Result<u32> {
    let mut file = File::open(path)?.take(MAX_FILE as u64);
    let mut hasher = crc32fast::Hasher::new();
    let mut buffer = [0; 1 << 14];
    while let count @ 1.. = file.read(&mut buffer)? {
        hasher.update(&buffer[..count]);
    }
    Ok(hasher.finalize())
}

/// The text of a RON file: UTF-8, or whatever a byte-order mark says.
pub fn ron_text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        (text, ..) => Err(on_line_of(
            &text,
            "\u{fffd}",
            refusal!(Invalid, "this is not UTF-8. Save the file as UTF-8."),
        )),
    }
}

/// `party.ron` and `log` give `party.ron.log`.
pub fn sidecar(save: &Path, ending: &str) -> PathBuf {
    save.with_added_extension(ending)
}

/// Changes whenever the file does, without reading it.
#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    file_id: u64,
    length: u64,
    modified: Option<SystemTime>,
    permissions: fs::Permissions,
}

pub fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok()?;
    Some(Stamp {
        file_id: platform::file_id(&metadata),
        length: metadata.len(),
        modified: metadata.modified().ok(),
        permissions: metadata.permissions(),
    })
}

pub fn is_writable(path: &Path) -> bool {
    let file = OpenOptions::new().append(true).open(path);
    file.and_then(|file| file.metadata())
        .is_ok_and(|metadata| !metadata.permissions().readonly())
}

/// Opens a sidecar, making it if need be. It never follows a link, which another user of a
/// shared folder could aim at a file of ours.
pub fn open_sidecar(path: &Path, options: &OpenOptions, model: &Metadata) -> io::Result<File> {
    _ = File::create_new(path);
    let (file, named) = (options.open(path)?, fs::symlink_metadata(path)?);
    if !named.is_file() || platform::file_id(&named) != platform::file_id(&file.metadata()?) {
        return Err(io::Error::other("it is a link, not a plain file"));
    }
    platform::share_like(&file, model);
    Ok(file)
}

/// Held from before a save is re-read until it is written. The system frees it if its holder dies.
pub struct Lock(#[expect(dead_code, reason = "closing the file unlocks it")] File);

impl Lock {
    /// Waits while others are making progress, and for `patience` beyond that.
    pub fn take(save: &Path, model: &Metadata, patience: Duration) -> Result<Self> {
        let path = sidecar(save, "lock");
        let failed = |error| refusal!(NotSaved, "Cannot lock {}: {error}.", path.display());
        let mut since = Instant::now();
        let mut seen = stamp(save);
        loop {
            // A lock file that another user has just made is not shared until a moment later.
            let attempt = open_sidecar(&path, OpenOptions::new().read(true), model);
            let waited_out = since.elapsed() > patience;
            match attempt.map(|file| (file.try_lock(), file)) {
                Ok((Ok(()), file)) => return Ok(Self(file)),
                Ok((Err(TryLockError::WouldBlock), _)) if waited_out => {
                    refuse!(
                        NotSaved,
                        "Another program holds the lock on this party, so nothing was changed. Try again, or look for a stopped drudge."
                    )
                }
                Ok((Err(TryLockError::WouldBlock), _)) => {}
                Err(error) if error.kind() == io::ErrorKind::PermissionDenied && !waited_out => {}
                Ok((Err(TryLockError::Error(error)), _)) | Err(error) => return Err(failed(error)),
            }
            std::thread::sleep(Duration::from_millis(2));
            if stamp(save) != seen {
                since = Instant::now();
                seen = stamp(save);
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Durability {
    /// On disk before this returns.
    Synced,
    Lazy,
}

/// Replaces a file all at once, sharing it as `model` is shared. Call it with the lock held:
/// the temporary file has a fixed name, so that crashes leave no litter behind.
pub fn replace(
    path: &Path,
    mut content: impl Read,
    model: &Metadata,
    durability: Durability,
) -> io::Result<()> {
    let temporary = sidecar(path, "tmp");
    _ = fs::remove_file(&temporary);
    let written = File::create_new(&temporary).and_then(|mut file| {
        platform::share_like(&file, model);
        io::copy(&mut content, &mut file)?;
        if durability == Durability::Synced {
            file.sync_all()?;
        }
        fs::rename(&temporary, path)
    });
    match (&written, path.parent()) {
        (Err(_), _) => _ = fs::remove_file(&temporary),
        // The new file is in place by now, so a folder that cannot be synced is no failure.
        (Ok(()), Some(folder)) if durability == Durability::Synced => {
            _ = File::open(folder).and_then(|folder| folder.sync_all())
        }
        _ => {}
    }
    written
}

/// Writes a file that must not exist yet.
pub fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    let failed = io_refusal("create", path);
    fs::create_dir_all(folder).map_err(&failed)?;
    let mut file = File::create_new(path).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => {
            refusal!(
                File,
                "{} exists already. Choose another name.",
                path.display()
            )
        }
        _ => failed(error),
    })?;
    let shared =
        fs::metadata(folder).and_then(|folder| platform::share_with_folder(&file, &folder));
    shared
        .and_then(|()| file.write_all(bytes))
        .and_then(|()| file.sync_all())
        .map_err(|error| {
            _ = fs::remove_file(path);
            failed(error)
        })
}
