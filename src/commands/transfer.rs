//! `import` and `export`.

use super::{Reply, Session, receipt_lines};
use crate::actions::path;
use crate::exchange::export::{Format, export};
use crate::exchange::{self, Clash, Decimal};
use crate::party::{CarrierKind, Item, Result, text};
use crate::store::files;
use crate::wording;
use clap::Args;
use std::path::PathBuf;

/// Notes past this many are only counted.
const MOST_NOTES: usize = 200;

#[derive(Clone, Debug, Args)]
pub struct Import {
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

impl Import {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        session.check_may_use_files()?;
        let import = exchange::read_file(&self.file, session.ledger(), self.decimal)?;
        let source = text::clean(&self.file.file_name().unwrap_or_default().to_string_lossy());
        let clash = if self.replace {
            Clash::Replace
        } else if self.add {
            Clash::Add
        } else {
            Clash::Ask
        };
        let mut notes = import.conversions.clone();
        notes.extend(import.notes.iter().map(wording::import_notice));
        let mut rehearsal = self.dry_run.then(|| session.rehearsal());
        let mut receipt = rehearsal.as_mut().unwrap_or(session).commit(|draft| {
            let into = self
                .into
                .as_deref()
                .filter(|place| !place.is_empty())
                .map(|place| path::place(draft.party(), place))
                .transpose()?;
            exchange::merge(draft, &import, into, clash, &source)
        })?;
        let (before, after) = (receipt.before.party(), &receipt.after);
        let gained = |item: &Item| {
            item.qty
                .saturating_sub(before.item(item.id).map_or(0, |was| was.qty))
        };
        let added = || {
            after
                .party()
                .items()
                .filter(|item| before.item(item.id).is_err() || gained(item) > 0)
        };
        let unweighed = text::short_list(
            added()
                .filter(|item| after.rules().weight_of(item, 1).is_none())
                .map(|item| &item.name),
        );
        let more = notes.len().saturating_sub(MOST_NOTES);
        notes.truncate(MOST_NOTES);
        notes.extend(
            (more > 0).then(|| format!("And {} like these.", text::counted(more, "more note"))),
        );
        notes.extend(
            (!unweighed.is_empty()).then(|| format!("Of unknown weight (?): {unweighed}.")),
        );
        let newcomers = after
            .party()
            .carriers()
            .filter(|c| c.kind == CarrierKind::Character && before.carrier(c.id).is_err());
        let average = text::short_list(
            newcomers
                .filter(|c| c.body.strength.is_none() && after.rules().traits().strength)
                .map(|c| &c.name),
        );
        notes.extend((!average.is_empty()).then(|| {
            format!("The file gives no Strength for {average}, so it is 10 until you set it.")
        }));
        receipt.notes.extend(notes);
        if !self.dry_run {
            return Ok(Reply::Done(receipt));
        }
        let rows = added().map(|item| {
            format!(
                "  + {} ({})",
                item.label_of(gained(item)),
                after
                    .party()
                    .spot_of(item.id)
                    .map(|spot| after.party().path(spot))
                    .unwrap_or_default()
            )
        });
        let lines = ["A dry run, so nothing was changed.".into()]
            .into_iter()
            .chain(receipt_lines(&receipt))
            .chain(rows);
        Ok(Reply::Text(lines.map(|line| line + "\n").collect()))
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
        let Some(path) = &self.output else {
            return Ok(Reply::Data(text));
        };
        session.check_may_use_files()?;
        files::create(path, text.as_bytes())?;
        Ok(Reply::Text(format!("Wrote {}.\n", path.display())))
    }
}

#[derive(Clone, Debug, Args)]
pub struct Export {
    /// JSON and CSV can be imported again
    #[arg(long, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    output: Output,
}

impl Export {
    pub fn run(&self, session: &Session) -> Result<Reply> {
        self.output
            .deliver(session, export(session.ledger(), self.format)?)
    }
}
