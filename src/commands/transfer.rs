//! `import` and `export`.

use super::reply::Reply;
use crate::actions::path;
use crate::exchange::Clash;
use crate::exchange::Decimal;
use crate::exchange::export::{Format, export};
use crate::party::Result;
use crate::reports::outcome;
use crate::session::{ImportFile, Session};
use clap::Args;
use std::path::PathBuf;

#[derive(Clone, Debug, Args)]
pub struct ImportArgs {
    /// Foundry or D&D Beyond JSON, CSV, TSV, xlsx, ods, Markdown, a plain list, or a drudge file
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
            into,
            clash,
            decimal: self.decimal,
        })?;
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
        self.output
            .deliver(session, export(session.ledger(), self.format)?)
    }
}
