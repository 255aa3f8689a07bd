//! The save format: versioned RON, one item to a line.

use super::comments::Comments;
use super::files;
use super::log::Link;
use super::outline::{Outline, Piece};
use crate::party::ron::{on_line_of, read_ron, ron_options};
use crate::party::{Carrier, Fault, MAX_ROWS, Party, Result, Settings};
use crate::rules::Ledger;
use crate::{refusal, refuse};
use ron::ser::PrettyConfig;
use serde::{Deserialize, Deserializer, Serialize, de};
use std::path::{Path, PathBuf};

/// Version 1 has the same fields. The number keeps that release from writing to today's log.
const VERSION: u32 = 2;
const HEADING: &str = "// A drudge party. You may edit it: a row needs only a name.";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    party: Settings,
    #[serde(default)]
    carriers: Vec<Carrier>,
    #[serde(default)]
    next_id: u64,
    #[serde(default, skip_serializing, deserialize_with = "stated")]
    log: Option<Option<Link>>,
}

fn known_version<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    match u32::deserialize(from)? {
        1..=VERSION => Ok(VERSION),
        0 => Err(de::Error::custom(format_args!(
            "there is no save version 0. Use {VERSION}."
        ))),
        newer => Err(de::Error::custom(format_args!(
            "this save is version {newer}, from a newer drudge than this one, which reads up to version {VERSION}. Upgrade drudge."
        ))),
    }
}

fn stated<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Option<Link>>, D::Error> {
    Option::deserialize(from).map(Some)
}

impl Save {
    pub fn of(party: &Party) -> Self {
        Self {
            version: VERSION,
            party: party.settings().clone(),
            carriers: party.carriers().cloned().collect(),
            next_id: party.next_id(),
            log: None,
        }
    }

    /// Checks everything that an edit would. `text` is where the save came from.
    pub fn into_ledger(self, text: &str) -> Result<Ledger> {
        for entry in &self.party.catalogue {
            entry
                .check()
                .map_err(|why| on_line_of(text, "catalogue:", why))?;
        }
        let rules_field = if self.party.house_rules.is_some() {
            "house_rules:"
        } else {
            "rules:"
        };
        let party = Party::assemble(self.party, self.carriers, self.next_id).map_err(
            |Fault { id, name, why }| {
                let by_id = Some(format!("(id: {id},")).filter(|clue| text.contains(clue));
                on_line_of(text, &by_id.unwrap_or_else(|| format!("\"{name}\"")), why)
            },
        )?;
        Ledger::new(party).map_err(|why| on_line_of(text, rules_field, why))
    }

    fn parse(text: &str) -> Result<Self> {
        // Far too many rows are refused before any is built. The exact limit is checked later.
        const TOO_MANY: usize = 2 * MAX_ROWS;
        const SHORTEST_ROW: usize = r#"(name:"a")"#.len();
        if text.len() > TOO_MANY * SHORTEST_ROW && text.matches('(').count() > TOO_MANY {
            let mut outline = Outline::of(text);
            if outline
                .by_ref()
                .filter(|piece| matches!(piece, Piece::Row))
                .nth(TOO_MANY)
                .is_some()
            {
                let line = text[..outline.offset].lines().count();
                refuse!(
                    OverLimit,
                    "line {line}: A party holds at most 100,000 rows. Keep the rest in a second party."
                );
            }
        }
        read_ron(text)
    }
}

/// A save or backup as it was read from its file.
#[derive(Clone, Debug)]
pub(super) struct Saved {
    pub path: PathBuf,
    pub ledger: Ledger,
    /// The newest entry of the log that belongs to this state. None if the line is missing.
    pub log: Option<Option<Link>>,
    /// Ids from here on were not in the save when drudge wrote it.
    pub first_new_id: u64,
    pub checksum: u32,
}

impl Saved {
    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self> {
        let parse = || -> Result<Self> {
            let text = files::ron_text(bytes)?;
            let save = Save::parse(&text)?;
            Ok(Self {
                path: path.into(),
                log: save.log,
                first_new_id: save.next_id.max(1),
                checksum: crc32fast::hash(bytes),
                ledger: save.into_ledger(&text)?,
            })
        };
        parse().map_err(|why| why.at(path.display()))
    }

    pub fn link(&self) -> Option<Link> {
        self.log.flatten()
    }
}

pub fn read(text: &str) -> Result<Ledger> {
    Save::parse(text)?.into_ledger(text)
}

/// The text of a party that has no log.
pub fn text_of(party: &Party) -> Result<String> {
    write(party, None, "")
}

/// Keeps the comments of the text that it is `replacing`.
pub(super) fn write(party: &Party, log: Option<Link>, replacing: &str) -> Result<String> {
    let comments = Comments::of(
        if has_comments(replacing) {
            replacing
        } else {
            ""
        },
        party,
    );
    let head: String = comments
        .head
        .iter()
        .filter(|&&comment| comment != HEADING)
        .map(|comment| format!("{comment}\n"))
        .collect();
    let foot: String = comments
        .foot
        .iter()
        .map(|comment| format!("{comment}\n"))
        .collect();
    let text = format!(
        "{HEADING}\n{head}(\nversion: {VERSION},\nparty: {},\ncarriers: {},\nnext_id: {},\nlog: {},\n)\n{foot}",
        pretty(party.settings())?,
        comments.added_to(pretty(&party.carriers().collect::<Vec<_>>())?),
        party.next_id(),
        pretty(&log)?,
    );
    if text.len() > files::MAX_FILE {
        refuse!(
            OverLimit,
            "The save would be larger than its limit of 64 MiB. Keep some things in a second party."
        );
    }
    Ok(text)
}

fn pretty(value: &impl Serialize) -> Result<String> {
    // Unescaped, so that house rules keep their lines.
    let style = PrettyConfig::new()
        .new_line("\n")
        .indentor(" ")
        .compact_structs(true)
        .compact_maps(true)
        .escape_strings(false);
    ron_options()
        .to_string_pretty(value, style)
        .map_err(|error| refusal!(NotSaved, "The party cannot be written: {error}."))
}

/// A quick test, which a note with a web address passes too.
pub(super) fn has_comments(text: &str) -> bool {
    let typed = text
        .strip_prefix(HEADING)
        .filter(|rest| rest.starts_with(['\n', '\r']))
        .unwrap_or(text);
    typed.contains("//") || typed.contains("/*")
}
