//! Imports loot sheets: CSV, TSV, workbooks, and the tables in Markdown.

use super::cell::Cell;
use super::columns::{Column, Decimal, Scope};
use super::import::{Import, ImportRow, Placed};
use super::labels::is_category;
use super::limits::check_rows;
use super::locating::locate;
use super::sheet::{Sheet, SheetRow};
use super::sheet_items::item_of;
use super::table::{Table, no_header};
use super::totals::{bare_scopes, is_totals_row};
use crate::actions::phrase::Reader;
use crate::events::ImportNotice;
use crate::party::{CarrierKind, Error, Item, Place, Result, Role, Size, text};
use crate::rules::{Ledger, names};
use clap::ValueEnum;

pub fn read(tables: Vec<Table>, ledger: &Ledger, decimal: Option<Decimal>) -> Result<Import> {
    let with_header = tables.iter().filter_map(Table::header).count();
    if with_header == 0 {
        return Err(no_header());
    }
    let reader = Reader::new(ledger.rules(), Size::Medium);
    let mut import = Import::default();
    let mut rows = Vec::new();
    for table in tables.iter().filter(|table| !table.rows.is_empty()) {
        let Some(sheet) = Sheet::new(table, ledger, &reader, decimal) else {
            let sheet = text::clean(&table.name);
            import.notes.push(ImportNotice::SheetWithoutNames { sheet });
            continue;
        };
        let mut owner = None;
        if with_header > 1 && could_be_owner(&table.name) {
            owner = Some(import.holder(Some(&table.name), None, ledger)?);
        }
        add_rows(&sheet, &mut import, &mut rows, owner).map_err(|why| match tables.len() {
            1 => why,
            _ => why.at(format_args!("sheet {}", table.name)),
        })?;
    }
    import.nest(rows)?;
    Ok(import)
}

/// Of several sheets, one that is not called "Sheet2" or "Loot" is called after its owner.
fn could_be_owner(sheet_name: &str) -> bool {
    let is_default =
        |word: &String| ["sheet", "table"].contains(&word.trim_end_matches(char::is_numeric));
    !names::words(sheet_name).iter().any(is_default) && !is_category(sheet_name)
}

/// `owner` is the holder of the rows that name none.
pub fn add_rows(
    sheet: &Sheet,
    import: &mut Import,
    rows: &mut Vec<ImportRow>,
    owner: Option<usize>,
) -> Result<()> {
    let Body { things, totals } = Body::of(sheet, import, rows.len())?;
    let bare = bare_scopes(sheet, &things, totals);
    if bare.weights == Scope::Total {
        import.notes.push(ImportNotice::WeightsAreTotals);
    }
    if bare.values == Scope::Total {
        import.notes.push(ImportNotice::ValuesAreTotals);
    }
    let first = rows.len();
    for row in &things {
        let item = item_of(sheet, row, bare).map_err(at_row(row.number))?;
        let holder = holder_of(sheet, row, import, owner).map_err(at_row(row.number))?;
        let placed = equipped(sheet.text(row.cells, Column::Equipped), &item);
        for rounding in sheet.roundings(row.cells) {
            let row = row.number;
            import.notes.push(ImportNotice::Rounded { row, rounding });
        }
        rows.push(ImportRow {
            item,
            holder,
            placed,
        });
    }
    locate(sheet, &things, import, rows, first)
}

fn at_row(number: usize) -> impl Fn(Error) -> Error {
    move |why| why.at(format_args!("row {number}"))
}

/// The rows of a sheet that mean something.
struct Body<'a> {
    things: Vec<SheetRow<'a>>,
    totals: Option<&'a [Cell]>,
}

impl<'a> Body<'a> {
    fn of(sheet: &Sheet<'a>, import: &mut Import, earlier_rows: usize) -> Result<Self> {
        let mut things = Vec::new();
        let mut totals = None;
        for row in sheet.body {
            match sheet.text(&row.cells, Column::Name) {
                _ if is_totals_row(sheet, &row.cells) => totals = Some(&row.cells[..]),
                Some(_) if sheet.is_decoration(&row.cells) => {}
                Some(name) => things.push(sheet.row(row, name).map_err(at_row(row.number))?),
                None if row.cells.iter().all(|cell| cell.text.is_empty()) => {}
                None => import
                    .notes
                    .push(ImportNotice::RowWithoutName { row: row.number }),
            }
            check_rows(earlier_rows + things.len())?;
        }
        Ok(Self { things, totals })
    }
}

/// The row's owner, or a carrier that it gives as its container, or else the sheet's owner.
fn holder_of(
    sheet: &Sheet,
    row: &SheetRow,
    import: &mut Import,
    sheet_owner: Option<usize>,
) -> Result<usize> {
    let text = |column| sheet.text(row.cells, column);
    let kind = text(Column::OwnerKind).and_then(|kind| CarrierKind::from_str(kind, true).ok());
    let owner =
        text(Column::Owner).filter(|name| name.contains(char::is_alphanumeric) || kind.is_some());
    let is_carrier = |name: &&str| sheet.ledger.party().carrier_named(name).is_some();
    let name = owner.or(text(Column::Container).filter(is_carrier));
    match (name, sheet_owner) {
        (None, Some(holder)) => Ok(holder),
        _ => import.holder(name, kind, sheet.ledger),
    }
}

fn equipped(cell: Option<&str>, item: &Item) -> Placed {
    match cell.map(str::to_lowercase).as_deref() {
        None => Placed::Unsaid,
        Some("no" | "n" | "false" | "0" | "-") => Placed::On(Place::Carried),
        Some(_) if item.kind.role == Role::Shield => Placed::On(Place::Hands),
        Some(_) => Placed::On(Place::Worn),
    }
}
