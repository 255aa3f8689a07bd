//! Rows of cells, and finding their header.

use super::cell::Cell;
use super::columns::{Column, Header};
use crate::party::Error;
use crate::refusal;
use std::cmp::Reverse;

#[derive(Debug, Default)]
pub struct Table {
    pub name: String,
    pub rows: Vec<TableRow>,
    /// Semicolons are the sign of a language that may write decimals with a comma.
    pub semicolons: bool,
    /// For a table in notes, whose weights are often for the whole line.
    pub in_notes: bool,
}

#[derive(Debug)]
pub struct TableRow {
    /// As the file counts it.
    pub number: usize,
    pub cells: Vec<Cell>,
}

pub struct HeaderRow {
    /// Among the table's rows.
    pub index: usize,
    pub headers: Vec<Header>,
}

impl HeaderRow {
    pub fn known_columns(&self) -> usize {
        let headers = self.headers.iter();
        headers
            .filter(|header| header.column != Column::Unknown)
            .count()
    }

    /// "Loot" or "Treasure" could be a title, but these could not.
    fn says_item_or_name(&self) -> bool {
        let mut titles = self
            .headers
            .iter()
            .map(|header| header.title.to_lowercase());
        titles.any(|title| title == "item" || title == "name")
    }
}

impl Table {
    /// Titles and remarks may come before the header.
    pub const HEADER_WITHIN: usize = 50;

    /// The row that looks most like a header. Of equals, the first.
    pub fn header(&self) -> Option<HeaderRow> {
        let rows = self.rows.iter().take(Self::HEADER_WITHIN).enumerate();
        let candidates = rows.filter_map(|(index, row)| {
            let headers = Header::of_row(&row.cells)?;
            Some(HeaderRow { index, headers })
        });
        candidates.min_by_key(|row| Reverse((row.known_columns(), row.says_item_or_name())))
    }
}

pub fn no_header() -> Error {
    refusal!(
        Invalid,
        "no header row names a column Item or Name. Add one, such as Item,Qty,Weight."
    )
}
