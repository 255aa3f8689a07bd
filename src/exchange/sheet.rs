//! A table whose header has been found, and what its cells say.

use super::cell::Cell;
use super::columns::{self, Column, Decimal, Header, Scope};
use super::table::{HeaderRow, Table, TableRow};
use crate::actions::phrase::{Reader, Stated};
use crate::party::{Money, Name, Qty, Result, Rounding, Weight};
use crate::refuse;
use crate::rules::Ledger;

pub struct Sheet<'a> {
    pub table: &'a Table,
    /// The rows under the header.
    pub body: &'a [TableRow],
    pub headers: Vec<Header>,
    decimal: Option<Decimal>,
    pub ledger: &'a Ledger,
    pub reader: &'a Reader<'a>,
}

/// A row that names a thing.
pub struct SheetRow<'a> {
    pub number: usize,
    pub cells: &'a [Cell],
    pub name: Name,
    /// The quantity, and any figures in the name's cell.
    pub stated: Stated,
}

impl<'a> Sheet<'a> {
    /// None if the table has no header.
    pub fn new(
        table: &'a Table,
        ledger: &'a Ledger,
        reader: &'a Reader,
        decimal: Option<Decimal>,
    ) -> Option<Self> {
        let HeaderRow { index, mut headers } = table.header()?;
        let body = &table.rows[index + 1..];
        for (index, header) in headers.iter_mut().enumerate() {
            if header.column == Column::Hash {
                header.column = meaning_of_hash(body, index);
            }
        }
        let mut sheet = Self {
            table,
            body,
            headers,
            decimal,
            ledger,
            reader,
        };
        sheet.decimal = decimal.or_else(|| sheet.decimal_shown());
        Some(sheet)
    }

    /// The decimal mark that the sheet's figures show. None if that is in doubt.
    fn decimal_shown(&self) -> Option<Decimal> {
        let shown: Vec<_> = self
            .body
            .iter()
            .flat_map(|row| self.typed_figures(&row.cells))
            .filter_map(|text| Decimal::shown_by(&columns::figure_of(text)))
            .collect();
        match shown.first() {
            Some(&first) => shown.iter().all(|&mark| mark == first).then_some(first),
            None if self.table.semicolons => None,
            None => Some(Decimal::Point),
        }
    }

    /// A row's weights and values, but for those that a workbook holds as numbers.
    fn typed_figures(&self, cells: &'a [Cell]) -> impl Iterator<Item = &'a str> {
        let is_figure =
            |header: &Header| matches!(header.column, Column::Weight(_) | Column::Value(_));
        let columns = cells.iter().zip(&self.headers);
        columns
            .filter(move |(cell, header)| is_figure(header) && !cell.is_number)
            .map(|(cell, _)| cell.text.as_str())
    }

    /// A row's fractions that are too fine to keep. Long decimals are only a spreadsheet's noise.
    pub fn roundings(&self, cells: &'a [Cell]) -> impl Iterator<Item = Rounding> {
        let fractions = self
            .typed_figures(cells)
            .filter(|text| text.contains(['/', '⁄']));
        fractions
            .flat_map(Rounding::all_in)
            .filter(|rounding| !rounding.typed.contains('.'))
    }

    fn cell(&self, cells: &'a [Cell], column: Column) -> Option<(&'a Cell, &Header)> {
        cells
            .iter()
            .zip(&self.headers)
            .find(|(cell, header)| header.column == column && !cell.text.is_empty())
    }

    pub fn text(&self, cells: &'a [Cell], column: Column) -> Option<&'a str> {
        self.cell(cells, column).map(|(cell, _)| cell.text.as_str())
    }

    pub fn weight(&self, cells: &'a [Cell], scope: Scope) -> Result<Option<Weight>> {
        let Some((cell, header)) = self.cell(cells, Column::Weight(scope)) else {
            return Ok(None);
        };
        columns::weight(cell, header, self.decimal, self.ledger.rules())
            .map_err(|why| why.at(&header.title))
    }

    pub fn value(&self, cells: &'a [Cell], scope: Scope) -> Result<Option<Money>> {
        let mut sum = None;
        for (cell, header) in cells.iter().zip(&self.headers) {
            if header.column == Column::Value(scope) {
                let value = columns::value(cell, header, self.decimal, self.ledger.rules());
                if let Some(value) = value.map_err(|why| why.at(&header.title))? {
                    *sum.get_or_insert(Money::ZERO) += value;
                }
            }
        }
        Ok(sum)
    }

    fn qty(&self, cells: &'a [Cell]) -> Result<Option<Qty>> {
        match self.cell(cells, Column::Qty) {
            Some((cell, header)) => columns::qty(cell).map_err(|why| why.at(&header.title)),
            None => Ok(None),
        }
    }

    /// The header again, as at the top of a printed page, or the fence of a block of code.
    pub fn is_decoration(&self, cells: &[Cell]) -> bool {
        let mut columns = cells.iter().zip(&self.headers);
        matches!(cells, [only] if only.text.starts_with("```"))
            || columns.all(|(cell, header)| cell.text == header.title)
    }

    /// `name` is the text of the row's name cell.
    pub fn row(&self, row: &'a TableRow, name: &str) -> Result<SheetRow<'a>> {
        let cells = &row.cells[..];
        let is_from_workbook = !self.table.name.is_empty();
        let mut surplus = cells.iter().skip(self.headers.len());
        if !is_from_workbook && surplus.any(|cell| !cell.text.is_empty()) {
            refuse!(
                Invalid,
                "there are more cells than the header has columns. Put quotation marks round text or figures with a comma."
            );
        }
        let qty = self.qty(cells)?;
        let (name, mut stated) = match self.phrase(cells, name, qty) {
            Some((name, stated)) => (name.parse()?, stated),
            None => (
                name.parse()?,
                Stated {
                    qty,
                    ..Stated::default()
                },
            ),
        };
        stated.qty.get_or_insert(1);
        Ok(SheetRow {
            number: row.number,
            cells,
            name,
            stated,
        })
    }

    /// A name cell as a phrase: "3 torches" with no quantity, or "800 gp" with a quantity of 1.
    fn phrase(&self, cells: &'a [Cell], text: &str, qty: Option<Qty>) -> Option<(String, Stated)> {
        if self.text(cells, Column::Figures).is_some() {
            return None;
        }
        match qty {
            None => self.reader.take_apart(text).ok(),
            Some(1) if text.starts_with(char::is_numeric) => {
                let phrase = self.reader.take_apart(text).ok();
                phrase.filter(|(name, _)| self.ledger.rules().coin(name).is_some())
            }
            Some(_) => None,
        }
    }
}

/// A column headed "#" holds quantities, unless it numbers more than three rows from 1.
fn meaning_of_hash(body: &[TableRow], column: usize) -> Column {
    let cells = body.iter().filter_map(|row| row.cells.get(column));
    let filled = cells.filter(|cell| !cell.text.is_empty());
    let numbers_rows = filled.clone().count() > 3
        && filled
            .zip(1..)
            .all(|(cell, number)| cell.text == number.to_string());
    if numbers_rows {
        Column::Unknown
    } else {
        Column::Qty
    }
}
