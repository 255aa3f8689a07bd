//! Rows of cells: finding their header, and splitting delimited text into them.

use super::columns::{Column, Header};
use super::export::unguarded;
use super::import::check_rows;
use crate::party::{Error, MAX_ROWS, Result, text};
use crate::{refusal, refuse};
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub text: String,
    /// A workbook's own number, whose decimal mark is not in doubt.
    pub is_number: bool,
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self {
            text: unguarded(text::clean(text).trim()).nfc().collect(),
            is_number: false,
        }
    }
}

#[derive(Debug, Default)]
pub struct Table {
    pub name: String,
    /// With their numbers in the file.
    pub rows: Vec<(usize, Vec<Cell>)>,
    /// Semicolons are the sign of a language that may write decimals with a comma.
    pub semicolons: bool,
    /// For a table in notes, whose weights are often for the whole line.
    pub in_notes: bool,
}

impl Table {
    pub const HEADER_WITHIN: usize = 50;

    /// The row that looks most like a header, the number of columns known, and its headers.
    pub(super) fn header(&self) -> Option<(usize, usize, Vec<Header>)> {
        let candidates = self
            .rows
            .iter()
            .take(Self::HEADER_WITHIN)
            .enumerate()
            .filter_map(|(index, (_, cells))| {
                let headers = Header::of_row(cells)?;
                Some((
                    index,
                    headers
                        .iter()
                        .filter(|header| header.column != Column::Unknown)
                        .count(),
                    headers,
                ))
            });
        candidates.min_by_key(|(index, known, headers)| {
            (
                std::cmp::Reverse(*known),
                !headers
                    .iter()
                    .any(|h| ["item", "name"].contains(&&*h.title.to_lowercase())),
                *index,
            )
        })
    }
}

pub fn no_header() -> Error {
    refusal!(
        Invalid,
        "no header row names a column Item or Name. Add one, such as Item,Qty,Weight."
    )
}

/// Delimited text as a table, split by whichever separator shows the best header.
pub fn from_text(text: &str, ending: &str) -> Result<Option<Table>> {
    let split = |delimiter, most| {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let records = reader
            .records()
            .map_while(Result::ok)
            .filter(|record| record.iter().any(|cell| !cell.trim().is_empty()));
        // The reader's own line numbers leave out the empty lines just before a record.
        let (mut line, mut counted) = (1, 0);
        let rows = records.take(most).map(|record| {
            let start = record
                .position()
                .map_or(0, |position| position.byte() as usize);
            let start = start
                + text.as_bytes()[start..]
                    .iter()
                    .take_while(|byte| b"\r\n".contains(byte))
                    .count();
            line += text.as_bytes()[counted..start]
                .iter()
                .filter(|&&byte| byte == b'\n')
                .count();
            counted = start;
            (line, record.iter().map(Cell::from).collect())
        });
        Table {
            rows: rows.collect(),
            semicolons: delimiter == b';',
            ..Table::default()
        }
    };
    let is_sheet = matches!(ending, "csv" | "tsv");
    let delimiters = [b',', b';', b'\t', b'|']
        .into_iter()
        .filter(|&delimiter| is_sheet || (delimiter != b'|' && ending != "md"));
    let scored = delimiters.filter_map(|delimiter| {
        let (_, known, headers) = split(delimiter, Table::HEADER_WITHIN).header()?;
        (is_sheet || known > 1).then_some((known, headers.len(), delimiter))
    });
    let Some((_, columns, delimiter)) = scored.max() else {
        return Ok(None);
    };
    let table = split(
        if columns == 1 { b',' } else { delimiter },
        MAX_ROWS + 2 * Table::HEADER_WITHIN,
    );
    check_rows(table.rows.len().saturating_sub(Table::HEADER_WITHIN))?;
    let open_quote = table.rows.last().filter(|(line, _)| {
        text.matches('"').count() % 2 == 1 && text.trim_end().lines().count() > *line + 1
    });
    if let Some((line, _)) = open_quote.filter(|(_, cells)| {
        cells
            .iter()
            .any(|cell| cell.text.contains(char::from(delimiter)))
    }) {
        refuse!(
            Invalid,
            "row {line}: a quotation mark is never closed, and swallows the rows after it. Close it."
        );
    }
    Ok(Some(table))
}
