//! File names as people type them, where no shell stands in between.

use std::path::{MAIN_SEPARATOR, PathBuf, is_separator};
use std::{env, fs};

/// A file that is dragged onto a terminal arrives in quotes.
pub fn typed_path(text: &str) -> PathBuf {
    let path = PathBuf::from(text.trim().trim_matches(['\'', '"']));
    match (path.strip_prefix("~"), env::home_dir()) {
        (Ok(within), Some(home)) => home.join(within),
        _ => path,
    }
}

/// As much more of the name as all the files that begin with it share. None if there is no more.
pub fn completed(text: &str) -> Option<String> {
    let (folder, start) = text.split_at(text.rfind(is_separator).map_or(0, |at| at + 1));
    let entries = fs::read_dir(PathBuf::from(".").join(typed_path(folder))).ok()?;
    let name_of = |entry: fs::DirEntry| {
        let mut name = entry.file_name().into_string().ok()?;
        name.extend(entry.path().is_dir().then_some(MAIN_SEPARATOR));
        name.starts_with(start).then_some(name)
    };
    let shared = entries.flatten().filter_map(name_of).reduce(|one, other| {
        let alike = one.chars().zip(other.chars()).take_while(|(a, b)| a == b);
        alike.map(|(letter, _)| letter).collect()
    })?;
    (shared.len() > start.len()).then(|| format!("{folder}{shared}"))
}
