//! `import` and `export`.

use super::reply::Reply;
use crate::actions::path;
use crate::actions::typed::word_for;
use crate::events::{Guess, OwnerKind};
use crate::exchange::export::Format;
use crate::exchange::{Clash, Decimal, ReadOptions};
use crate::party::{Result, text};
use crate::refuse;
use crate::reports::outcome;
use crate::session::{ImportFile, Session};
use clap::{Args, ValueEnum};
use std::path::PathBuf;

#[derive(Clone, Debug, Args)]
pub struct ImportArgs {
    /// JSON from Foundry, D&D Beyond, Pathbuilder or Shadowdarklings, CSV, TSV, xlsx, ods, Markdown, a plain list, or a drudge file
    file: PathBuf,
    /// Where things go that the file gives to nobody [default: the Ground]
    #[arg(long, value_name = "PLACE")]
    into: Option<String>,
    /// Say what would be added, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Replace a character who is in the party already
    #[arg(long, conflicts_with = "add")]
    replace: bool,
    /// Add a second character of the same name
    #[arg(long)]
    add: bool,
    /// The decimal mark, for a sheet that leaves it in doubt
    #[arg(long)]
    decimal: Option<Decimal>,
    /// What a heading or owner is, in place of the guess: character, stash, container, mount, item, nothing or left-out
    #[arg(long = "owner", value_name = "NAME=KIND", value_parser = owner)]
    owners: Vec<Guess>,
}

fn owner(text: &str) -> Result<Guess> {
    let chosen = text
        .rsplit_once('=')
        .and_then(|(name, kind)| Some((name, OwnerKind::from_str(kind.trim(), true).ok()?)));
    let Some((name, kind)) = chosen else {
        let kinds: Vec<_> = OwnerKind::value_variants().iter().map(word_for).collect();
        refuse!(
            Invalid,
            "Write it like Ana=character. The kinds are {}.",
            text::list(kinds)
        );
    };
    Ok(Guess {
        name: name.parse()?,
        kind,
    })
}

impl ImportArgs {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let clash = if self.replace {
            Clash::Replace
        } else if self.add {
            Clash::Add
        } else {
            Clash::Ask
        };
        let into = self.into.as_deref().filter(|place| !place.is_empty());
        let into = into
            .map(|place| path::place(session.party(), place))
            .transpose()?;
        let merge = session.read_import(&ImportFile {
            path: self.file.clone(),
            clash,
            options: ReadOptions {
                into,
                decimal: self.decimal,
                owners: self.owners.clone(),
            },
        })?;
        let guessed = || merge.import.guesses.iter().map(|guess| &guess.name);
        if let Some(owner) = self
            .owners
            .iter()
            .find(|owner| !guessed().any(|name| name.is(&owner.name)))
        {
            refuse!(
                NotFound,
                "The file has no heading or new owner called {}. It has: {}.",
                owner.name,
                text::short_list(guessed())
            );
        }
        if self.dry_run {
            return Ok(Reply::dry_run(outcome::import_preview(
                &session.preview(merge)?,
            )));
        }
        session.submit(merge).map(Reply::from)
    }
}

#[derive(Clone, Debug, Args)]
pub struct Output {
    /// Write a new file instead of printing
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    pub fn deliver(&self, session: &Session, text: String) -> Result<Reply> {
        Reply::of_export(session, text, self.output.as_deref())
    }
}

#[derive(Clone, Debug, Args)]
pub struct ExportArgs {
    /// JSON and CSV can be imported again
    #[arg(long, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    output: Output,
}

impl ExportArgs {
    pub fn run(&self, session: &Session) -> Result<Reply> {
        self.output.deliver(session, session.export(self.format)?)
    }
}
