//! The cells of xlsx and ods workbooks, once it is known that they unpack to a sane size.

use super::grid::{Cell, Table};
use super::import::check_rows;
use crate::party::{Error, Result};
use crate::store::files::MAX_FILE;
use crate::{refusal, refuse};
use calamine::{Data, DataRef, Dimensions, Ods, Reader, Xlsx};
use quick_xml::events::{BytesStart, Event};
use std::io::{self, BufReader, Cursor, Read};

const MAX_CELLS: u64 = 2_000_000;
const MAX_COLUMNS: usize = 256;
const MAX_MERGES: usize = 1000;

fn unreadable(error: impl std::fmt::Display) -> Error {
    refusal!(
        Invalid,
        "this workbook cannot be read: {error}. Save it again as xlsx, ods or CSV."
    )
}

fn too_large() -> Error {
    refusal!(
        OverLimit,
        "this workbook unpacks to more than the limit of 64 MiB or 2,000,000 cells. Save the loot sheet alone."
    )
}

pub fn sheets(bytes: &[u8]) -> Result<Vec<Table>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    // Stated sizes can lie, so count what really comes out.
    let mut left = MAX_FILE as u64;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(unreadable)?.take(left + 1);
        left = left
            .checked_sub(io::copy(&mut part, &mut io::sink()).map_err(unreadable)?)
            .ok_or_else(too_large)?;
    }
    let mut book = Workbook::default();
    if let Ok(content) = archive.by_name("content.xml") {
        check_ods_size(content)?;
        for (name, range) in Ods::new(Cursor::new(bytes))
            .map_err(unreadable)?
            .worksheets()
        {
            book.tables.push(Table {
                name,
                ..Table::default()
            });
            let (top, left) = range.start().unwrap_or_default();
            range.used_cells().try_for_each(|(row, column, data)| {
                book.add(top as usize + row, left as usize + column, data.clone())
            })?;
        }
    } else {
        let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
        let worksheets = workbook
            .sheets_metadata()
            .iter()
            .filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
        for name in worksheets
            .map(|sheet| sheet.name.clone())
            .collect::<Vec<_>>()
        {
            let merged = workbook
                .merge_cells_by_sheet_name(&name)
                .map_err(unreadable)?;
            // Cell by cell: a whole range would be as large as its farthest cell is far.
            let mut cells = workbook.worksheet_cells_reader(&name).map_err(unreadable)?;
            book.tables.push(Table {
                name,
                ..Table::default()
            });
            while let Some(cell) = cells.next_cell_with_formula().map_err(unreadable)? {
                let unsaved = cell.formula.is_some() && cell.value == DataRef::Empty;
                let data = if unsaved {
                    Data::String("a formula with no saved result".into())
                } else {
                    cell.value.into()
                };
                book.add(cell.pos.0 as usize, cell.pos.1 as usize, data)?;
            }
            book.fill_down(&merged);
        }
    }
    Ok(book.tables)
}

#[derive(Default)]
struct Workbook {
    tables: Vec<Table>,
    cells: u64,
    text: usize,
}

impl Workbook {
    /// A name merged down several rows, such as an owner's, belongs to each of them.
    fn fill_down(&mut self, merged: &[Dimensions]) {
        let Some(Table { rows, .. }) = self.tables.last_mut() else {
            return;
        };
        for Dimensions {
            start: (top, column),
            end: (bottom, _),
        } in merged
            .iter()
            .filter(|area| area.start.0 < area.end.0)
            .take(MAX_MERGES)
        {
            let [first, end] = [*top as usize, *bottom as usize + 1]
                .map(|row| rows.partition_point(|(number, _)| *number <= row));
            let Some(((_, cells), below)) =
                rows.get_mut(first..end).and_then(<[_]>::split_first_mut)
            else {
                continue;
            };
            let Some(name) = cells
                .get(*column as usize)
                .filter(|cell| !cell.is_number && cell.text.len() <= 200)
            else {
                continue;
            };
            for (_, cells) in below {
                cells.resize(cells.len().max(*column as usize + 1), Cell::default());
                cells[*column as usize] = name.clone();
            }
        }
    }

    fn add(&mut self, row: usize, column: usize, data: Data) -> Result<()> {
        let cell = match data {
            Data::Empty => return Ok(()),
            Data::Float(figure) => Cell {
                text: format!("{figure:.8}")
                    .trim_end_matches('0')
                    .trim_end_matches('.')
                    .into(),
                is_number: true,
            },
            Data::Int(figure) => Cell {
                text: figure.to_string(),
                is_number: true,
            },
            // What a spreadsheet makes of a typed 1/2.
            Data::DateTime(_) | Data::DateTimeIso(_) => Cell::from("a date"),
            other => Cell::from(&other.to_string()[..]),
        };
        let Some(table) = self.tables.last_mut() else {
            return Ok(());
        };
        if column >= MAX_COLUMNS {
            refuse!(
                OverLimit,
                "row {} goes past the limit of {MAX_COLUMNS} columns. Delete what lies so far right.",
                row + 1
            );
        }
        if table
            .rows
            .last()
            .is_none_or(|(number, _)| *number != row + 1)
        {
            table.rows.push((row + 1, Vec::new()));
            check_rows(table.rows.len().saturating_sub(Table::HEADER_WITHIN))?;
        }
        let cells = table
            .rows
            .last_mut()
            .map(|(_, cells)| cells)
            .ok_or_else(too_large)?;
        self.cells += (column + 1).saturating_sub(cells.len()) as u64;
        self.text += cell.text.len();
        cells.resize(cells.len().max(column + 1), Cell::default());
        cells[column] = cell;
        if self.cells > MAX_CELLS || self.text > MAX_FILE {
            Err(too_large())
        } else {
            Ok(())
        }
    }
}

/// In ods a row or cell can stand for a million copies of itself, which calamine would make.
fn check_ods_size(content: impl Read) -> Result<()> {
    let repeats = |tag: &BytesStart, name: &str| {
        tag.try_get_attribute(name)
            .ok()
            .flatten()
            .and_then(|count| count.value.parse().ok())
            .unwrap_or(1_u32)
    };
    let (mut xml, mut buffer) = (
        quick_xml::Reader::from_reader(BufReader::new(content)),
        Vec::new(),
    );
    let [
        mut done,
        mut rows,
        mut column,
        mut width,
        mut height,
        mut copies,
        mut row_copies,
        mut text,
    ] = [0_u64; 8];
    loop {
        match xml.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Start(tag) | Event::Empty(tag) => match tag.local_name().as_ref() {
                "table" => (done, rows, width, height) = (done + width * height, 0, 0, 0),
                "table-row" => {
                    row_copies = repeats(&tag, "table:number-rows-repeated").into();
                    (rows, column) = (rows + row_copies, 0);
                }
                "table-cell" | "covered-table-cell" => {
                    let across = u64::from(repeats(&tag, "table:number-columns-repeated"));
                    (column, copies) = (column + across, across * row_copies);
                    if tag.attributes().flatten().any(|given| {
                        given.key.as_ref().starts_with("office:")
                            || given.key.as_ref() == "table:formula"
                    }) {
                        (width, height) = (width.max(column), rows);
                        text = text.saturating_add(
                            copies.saturating_mul(tag.attributes_raw().len() as u64 / 4),
                        );
                    }
                }
                "s" => {
                    text =
                        text.saturating_add(copies.saturating_mul(repeats(&tag, "text:c").into()))
                }
                _ => {}
            },
            Event::Text(words) => {
                text = text.saturating_add(copies.saturating_mul(words.trim().len() as u64))
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
        if done.saturating_add(width.saturating_mul(height)) > MAX_CELLS || text > MAX_FILE as u64 {
            return Err(too_large());
        }
        buffer.clear();
    }
}
