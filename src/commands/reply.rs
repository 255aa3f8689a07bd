//! What a command answers.

use crate::party::Result;
use crate::reports::{Table, outcome};
use crate::session::{Outcome, Session};
use crate::store::files;
use crate::wording::Tense;
use serde_json::Value;
use std::iter;
use std::path::Path;

#[derive(Debug)]
pub enum Reply {
    Done(Box<Outcome>),
    Table(Table),
    /// One line for people to read.
    Message(String),
    /// For other programs, and so never adapted to the terminal. A warning goes beside it.
    Data {
        text: String,
        warning: Option<String>,
    },
}

impl From<Outcome> for Reply {
    fn from(outcome: Outcome) -> Self {
        Self::Done(Box::new(outcome))
    }
}

impl From<Table> for Reply {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

impl From<Value> for Reply {
    fn from(json: Value) -> Self {
        Self::data(format!("{json:#}\n"))
    }
}

impl Reply {
    pub fn data(text: impl Into<String>) -> Self {
        Self::Data {
            text: text.into(),
            warning: None,
        }
    }

    pub(super) fn json_with(json: &Value, notices: &[String]) -> Self {
        Self::Data {
            text: format!("{json:#}\n"),
            warning: (!notices.is_empty()).then(|| notices.join(" ")),
        }
    }

    pub(super) fn dry_run(lines: Vec<String>) -> Self {
        let opening = "A dry run, so nothing was changed.".to_owned();
        Table::of_lines("Dry run", iter::once(opening).chain(lines)).into()
    }

    /// Writes a text to a new file, or with no file answers with it.
    pub fn of_export(session: &Session, text: String, file: Option<&Path>) -> Result<Self> {
        let Some(path) = file else {
            return Ok(Self::data(text));
        };
        session.check_may_use_files()?;
        files::create(path, text.as_bytes())?;
        Ok(Self::Message(format!("Wrote {}.", path.display())))
    }

    pub fn text(&self) -> String {
        match self {
            Self::Done(done) => outcome::lines(done, Tense::Past).join("\n") + "\n",
            Self::Table(table) => table.text(),
            Self::Message(line) => format!("{line}\n"),
            Self::Data { text, .. } => text.clone(),
        }
    }
}
