//! `log`, `mark` and `backup`.

use super::{Reply, RowKind, Session, Table};
use crate::actions::path;
use crate::party::{Error, Missing, Name, Result, text};
use crate::store::{Deed, Entry, backups};
use clap::{Args, Subcommand};
use jiff::Timestamp;
use serde_json::{Value, json};
use std::collections::HashSet;
use std::path::Path;

/// A moment in the user's own time zone.
pub fn when(time: impl TryInto<Timestamp>) -> String {
    time.try_into()
        .map(|time| {
            jiff::tz::TimeZone::system()
                .to_datetime(time)
                .strftime("%Y-%m-%d %H:%M")
                .to_string()
        })
        .unwrap_or_default()
}

#[derive(Clone, Debug, Args)]
pub struct Log {
    /// Only what touched this carrier
    #[arg(long)]
    carrier: Option<String>,
    /// Follow this item back to where it was found
    #[arg(long)]
    item: Option<String>,
    /// Only the last N entries
    #[arg(long, value_name = "N")]
    last: Option<usize>,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
}

impl Log {
    fn entries(&self, session: &Session) -> Result<Vec<Entry>> {
        let carrier = self
            .carrier
            .as_deref()
            .map(|name| path::carrier(session.party(), name))
            .transpose()?
            .map(|carrier| carrier.id);
        // What is gone from the party can still be followed, by its id or its name.
        let (mut rows, name) = match self
            .item
            .as_deref()
            .map(|item| path::item(session.party(), item))
        {
            Some(Ok(item)) => (HashSet::from([item.id]), None),
            Some(Err(Error {
                missing: Some(name),
                ..
            })) => match name {
                Missing::Id(id) => (HashSet::from([id]), None),
                Missing::Named(name) => (HashSet::new(), Some(name)),
            },
            Some(Err(why)) => return Err(why),
            None => Default::default(),
        };
        let follows = |entry: &Entry| {
            let touched = entry.items.iter().any(|id| rows.contains(id));
            for (from, to) in entry.trails.iter().rev() {
                rows.extend(rows.contains(to).then_some(*from));
            }
            self.item.is_none()
                || touched
                || name
                    .as_ref()
                    .is_some_and(|name| entry.text.to_lowercase().contains(name))
        };
        let entries = session
            .store
            .history()
            .filter(follows)
            .filter(|entry| carrier.is_none_or(|id| entry.carriers.contains(&id)));
        let mut entries: Vec<_> = entries.take(self.last.unwrap_or(usize::MAX)).collect();
        entries.reverse();
        Ok(entries)
    }

    pub fn run(&self, session: &Session) -> Result<Reply> {
        let entries = self.entries(session)?;
        if self.json {
            let json = |entry: Entry| {
                let kind = match entry.deed {
                    Deed::Edit | Deed::Outside => "edit",
                    Deed::Undo(_) => "undo",
                    Deed::Redo(_) => "redo",
                    Deed::Mark => "mark",
                };
                json!({"number": entry.number, "time": entry.time, "author": entry.by, "kind": kind, "text": entry.text, "items": entry.items})
            };
            return Ok(entries.into_iter().map(json).collect::<Value>().into());
        }
        let mut table = Table::new("Log", "rw");
        for entry in &entries {
            table.add(
                if entry.deed == Deed::Mark {
                    RowKind::Strong
                } else {
                    RowKind::Cells
                },
                [when(entry.time), entry.sentence() + "."],
            );
        }
        if entries.is_empty() {
            table.prose("Nothing is logged yet.");
        }
        Ok(table.into())
    }
}

#[derive(Clone, Debug, Args)]
pub struct Mark {
    /// What to call it [default: a game night]
    title: Vec<String>,
}

impl Mark {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let title: Name = self.title.join(" ").parse()?;
        session
            .mark(if title.is_empty() {
                "a game night"
            } else {
                &title
            })
            .map(Reply::Done)
    }
}

#[derive(Clone, Debug, Subcommand)]
pub enum BackupCommand {
    /// List the backups, newest first
    List,
    /// Go back to a backup, as one edit that can be undone
    Restore {
        /// Its number in the list
        number: u8,
    },
}

impl BackupCommand {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let Self::Restore { number } = *self else {
            return Ok(listing(session.store.path()));
        };
        let backup = backups::read(session.store.path(), number)?;
        let sentence = format!("restored the backup of {}", when(backup.time));
        session
            .commit(|draft| draft.replace_with(backup.ledger.party()).map(|()| sentence))
            .map(Reply::Done)
    }

    /// For a save that is gone or cannot be read.
    pub fn rescue(&self, save: &Path) -> Result<Reply> {
        let Self::Restore { number } = *self else {
            return Ok(listing(save));
        };
        let aside = backups::rescue(save, number)?.map(|aside| {
            format!(
                " The file that could not be read is now {}.",
                aside.display()
            )
        });
        Ok(Reply::Text(format!(
            "Restored backup {number}.{}\n",
            aside.unwrap_or_default()
        )))
    }
}

fn listing(save: &Path) -> Reply {
    let mut table = Table::new("Backups", "rrrl");
    for backup in backups::list(save) {
        let last = backup.entry.map_or("before any edit".into(), |entry| {
            format!("after {}", entry.sentence())
        });
        table.row([
            backup.number.to_string(),
            when(backup.time),
            text::counted(backup.ledger.party().rows(), "row"),
            last,
        ]);
    }
    if table.rows.is_empty() {
        table.prose("There are no backups yet. The first edit makes one.");
    }
    table.into()
}
