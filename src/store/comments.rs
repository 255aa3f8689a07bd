//! Keeping the comments that someone typed into a save, each beside its row.
//!
//! They are no part of the party. Each write finds them in the text that it replaces. One whose
//! row has gone moves to the foot of the file, and says what it was beside.

use super::outline::{Outline, Piece};
use crate::party::ron::read_ron;
use crate::party::{CarrierId, ItemId, Name, Party};
use std::collections::{HashMap, HashSet, VecDeque};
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
        if rows.is_empty() {
            return comments;
        }
        let mut stated = HashSet::new();
        let ids: Vec<_> = rows
            .iter()
            .map(|row| row.id.filter(|&id| stated.insert(id)))
            .collect();
        let mut unstated = ids_by_name(party, &stated);
        for (row, id) in rows
            .into_iter()
            .zip(ids)
            .filter(|(row, _)| row.all().next().is_some())
        {
            let name: Name = read_ron(row.name).unwrap_or_default();

            let is_there =
                |&id: &u64| party.has(ItemId(id)) || party.carrier(CarrierId(id)).is_ok();
            // A row that was typed without an id, or with another's, is known by its name.
            match id
                .or_else(|| unstated.get_mut(&name)?.pop_front())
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
        for piece in Outline::of(text) {
            match piece {
                Piece::Section(section) => {
                    if rows.is_empty() {
                        self.head.append(&mut waiting);
                    }
                    self.foot.extend(waiting.drain(..).map(String::from));
                    in_carriers = section == "carriers";
                }
                Piece::Comment { text, is_alone } => match rows.last_mut() {
                    Some(row) if in_carriers && !is_alone => row.beside.push(text),
                    _ => waiting.push(text),
                },
                _ if !in_carriers => {}
                Piece::Row => {
                    open.push(rows.len());
                    rows.push(Row {
                        above: mem::take(&mut waiting),
                        ..Row::default()
                    });
                }
                Piece::Id(id) if let Some(&row) = open.last() => rows[row].id = Some(id),
                Piece::Name(name) if let Some(&row) = open.last() => rows[row].name = name,
                Piece::Id(_) | Piece::Name(_) => {}
                Piece::RowEnd => {
                    open.pop();
                    if let Some(last) = rows.last_mut() {
                        last.below.append(&mut waiting);
                    }
                }
            }
        }
        self.foot.extend(waiting.into_iter().map(String::from));
        rows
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

fn ids_by_name(party: &Party, but: &HashSet<u64>) -> HashMap<Name, VecDeque<u64>> {
    let carriers = party
        .carriers()
        .map(|carrier| (&carrier.name, carrier.id.0));
    let items = party.items().map(|item| (&item.name, item.id.0));
    let mut ids: HashMap<_, VecDeque<_>> = HashMap::new();
    for (name, id) in carriers.chain(items).filter(|(_, id)| !but.contains(id)) {
        ids.entry(name.clone()).or_default().push_back(id);
    }
    ids
}
