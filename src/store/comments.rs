//! Keeping the comments that someone typed into a save, each beside its row.
//!
//! They are no part of the party. Each write finds them in the text that it replaces. One whose
//! row has gone moves to the foot of the file, and says what it was beside.

use super::outline::{Mark, Outline};
use crate::party::ron::read_ron;
use crate::party::{CarrierId, ItemId, Name, Party};
use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::mem;

#[derive(Default)]
pub struct Comments<'a> {
    /// Above the party's settings, or among them.
    pub head: Vec<&'a str>,
    pub foot: Vec<String>,
    rows: HashMap<u64, Row<'a>>,
}

/// A carrier or item of the old text.
#[derive(Default)]
struct Row<'a> {
    id: Option<u64>,
    /// In its quotes.
    name: &'a str,
    above: Vec<&'a str>,
    beside: Vec<&'a str>,
    below: Vec<&'a str>,
}

impl<'a> Comments<'a> {
    /// Finds the comments in an old text, and the rows of a party that they belong to.
    pub fn of(text: &'a str, party: &Party) -> Self {
        let mut comments = Self::default();
        let rows = comments.read(text);
        let mut stated = HashSet::new();
        let ids: Vec<_> = rows
            .iter()
            .map(|row| row.id.filter(|&id| stated.insert(id)))
            .collect();
        for (row, id) in rows
            .into_iter()
            .zip(ids)
            .filter(|(row, _)| row.all().next().is_some())
        {
            let name: Name = read_ron(row.name).unwrap_or_default();
            let is_free = |id: &u64| !stated.contains(id) && !comments.rows.contains_key(id);
            let is_there =
                |&id: &u64| party.has(ItemId(id)) || party.carrier(CarrierId(id)).is_ok();
            // A row that was typed without an id, or with another's, is known by its name.
            match id
                .or_else(|| ids_called(party, &name).find(is_free))
                .filter(is_there)
            {
                Some(id) => _ = comments.rows.insert(id, row),
                None => comments.foot.extend(
                    row.all()
                        .map(|comment| format!("{comment} // was beside {name}")),
                ),
            }
        }
        comments
    }

    /// Keeps the comments that belong to no row, and returns the rows.
    fn read(&mut self, text: &'a str) -> Vec<Row<'a>> {
        let mut rows: Vec<Row> = Vec::new();
        let mut open = Vec::new();
        // Comments on lines of their own, until it is known what follows them.
        let mut waiting = Vec::new();
        let mut in_carriers = false;
        for mark in Outline::of(text) {
            match mark {
                Mark::Section(section) => {
                    self.keep_loose(&mut waiting, !rows.is_empty());
                    in_carriers = section == "carriers";
                }
                Mark::Comment { text, is_alone } => match rows.last_mut() {
                    Some(row) if in_carriers && !is_alone => row.beside.push(text),
                    _ => waiting.push(text),
                },
                _ if !in_carriers => {}
                Mark::Row => {
                    open.push(rows.len());
                    rows.push(Row {
                        above: mem::take(&mut waiting),
                        ..Row::default()
                    });
                }
                Mark::Id(id) if let Some(&row) = open.last() => rows[row].id = Some(id),
                Mark::Name(name) if let Some(&row) = open.last() => rows[row].name = name,
                Mark::Id(_) | Mark::Name(_) => {}
                Mark::RowEnd => {
                    open.pop();
                    if let Some(last) = rows.last_mut() {
                        last.below.append(&mut waiting);
                    }
                }
            }
        }
        self.keep_loose(&mut waiting, true);
        rows
    }

    fn keep_loose(&mut self, waiting: &mut Vec<&'a str>, is_after_rows: bool) {
        if is_after_rows {
            self.foot.extend(waiting.drain(..).map(String::from));
        } else {
            self.head.append(waiting);
        }
    }

    /// Puts the comments into the carriers' new text, which has one row to a line.
    pub fn added_to(&self, carriers: String) -> String {
        if self.rows.is_empty() {
            return carriers;
        }
        let mut text = String::new();
        for line in carriers.lines() {
            let code = line.trim_start();
            let indent = &line[..line.len() - code.len()];
            let id = code
                .strip_prefix("(id: ")
                .and_then(|rest| rest.split_once(',')?.0.parse().ok());
            let row = id.and_then(|id| self.rows.get(&id));
            for comment in row.iter().flat_map(|row| &row.above) {
                _ = writeln!(text, "{indent}{comment}");
            }
            text += line;
            let mut gap = " ";
            for comment in row.iter().flat_map(|row| &row.beside) {
                _ = write!(text, "{gap}{comment}");
                // A block comment must not begin inside a line comment.
                gap = if comment.starts_with("//") { "\n" } else { " " };
            }
            text += "\n";
            for comment in row.iter().flat_map(|row| &row.below) {
                _ = writeln!(text, "{indent}{comment}");
            }
        }
        text.trim_end().into()
    }
}

impl<'a> Row<'a> {
    fn all(&self) -> impl Iterator<Item = &'a str> {
        self.above
            .iter()
            .chain(&self.beside)
            .chain(&self.below)
            .copied()
    }
}

fn ids_called(party: &Party, name: &Name) -> impl Iterator<Item = u64> {
    let carriers = party
        .carriers()
        .filter(move |carrier| carrier.name == *name)
        .map(|carrier| carrier.id.0);
    carriers.chain(
        party
            .items()
            .filter(move |item| item.name == *name)
            .map(|item| item.id.0),
    )
}
