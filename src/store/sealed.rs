//! Lines for files that are only appended to: a version, a checksum, and a value in RON.
//!
//! The checksum tells a line that was torn or damaged, even if it would still parse.

use crate::party::ron::{read_ron, ron_options};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io;

const VERSION: &str = "2";

/// Without a line break.
pub fn seal(value: &impl Serialize) -> io::Result<String> {
    let text = ron_options().to_string(value).map_err(io::Error::other)?;
    Ok(format!(
        "{VERSION} {:08x} {text}",
        crc32fast::hash(text.as_bytes())
    ))
}

pub fn unseal<T: DeserializeOwned>(line: &str) -> Option<T> {
    let (checksum, text) = line.strip_prefix(VERSION)?.trim().split_once(' ')?;
    let is_whole = u32::from_str_radix(checksum, 16) == Ok(crc32fast::hash(text.as_bytes()));
    is_whole.then(|| read_ron(text).ok())?
}
