//! A table whose header has been found, and what its cells say.

use super::cell::Cell;
use super::columns::{self, Column, Decimal, Header, Scope};
use super::labels::{CATEGORIES, could_be_person};

use super::table::{HeaderRow, Table, TableRow};
use crate::actions::phrase::{Reader, Source, Stated};
use crate::party::{Error, Measure, Money, Name, Note, Result, Rounding, Size, Weight};
use crate::refusal;
use crate::rules::Ledger;

pub struct Sheet<'a> {
    pub table: &'a Table,
    /// The rows under the header.
    pub body: &'a [TableRow],
    pub headers: Vec<Header>,
    pub decimal: Option<Decimal>,
    /// Its columns of coins are what each owner has, beside the things: "Who, GP, SP, Items".
    pub has_purses: bool,
    pub ledger: &'a Ledger,
}

/// A row that names a thing.
pub struct SheetRow<'a> {
    pub number: usize,
    pub cells: &'a [Cell],
    pub name: Name,
    /// The quantity, and any figures in the name's cell.
    pub stated: Stated,
    /// What else that cell says.
    pub note: Note,
    /// Why its quantity, or all of its figures, could not be read.
    pub flaw: Option<Error>,
}

/// Keeps the columns of weights that the game can use. Pounds are kept where it has none of its own.
fn choose_weights(headers: &mut [Header], own: Measure) {
    let has_own =
        own != Measure::Pounds && headers.iter().any(|header| header.measure() == Some(own));
    for header in headers {
        let is_wanted = match header.measure() {
            Some(measure) if measure == own => true,
            None | Some(Measure::Pounds) => !has_own,
            Some(_) => false,
        };
        if matches!(header.column, Column::Weight(_)) && !is_wanted {
            header.column = Column::Unknown;
        }
    }
}

impl<'a> Sheet<'a> {
    /// None if the table has no header.
    pub fn new(table: &'a Table, ledger: &'a Ledger, decimal: Option<Decimal>) -> Option<Self> {
        let HeaderRow { body, mut headers } = table.header()?;
        let body = &table.rows[body..];
        find_owners(&mut headers, body, ledger);
        choose_weights(&mut headers, ledger.rules().measure());
        for (index, header) in headers.iter_mut().enumerate() {
            if header.column == Column::Hash {
                header.column = meaning_of_hash(body, index);
            }
        }
        let coins = headers.iter().rposition(|header| header.is_coin);
        let column = |column| headers.iter().position(|header| header.column == column);
        let has_purses = matches!((column(Column::Owner), coins, column(Column::Name)), (Some(owner), Some(coins), Some(name)) if owner < coins && coins < name);
        let mut sheet = Self {
            has_purses,
            table,
            body,
            headers,
            decimal,
            ledger,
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

    pub fn cell(&self, cells: &'a [Cell], column: Column) -> Option<(&'a Cell, &Header)> {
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
            if header.column == Column::Value(scope) && !(self.has_purses && header.is_coin) {
                let value = columns::value(cell, header, self.decimal, self.ledger.rules());
                if let Some(value) = value.map_err(|why| why.at(&header.title))? {
                    *sum.get_or_insert(Money::ZERO) += value;
                }
            }
        }
        Ok(sum)
    }

    pub fn is_of_purses(&self) -> bool {
        self.headers
            .iter()
            .all(|header| header.column != Column::Name)
    }

    /// Under a name that is merged over several rows, one with no count or owner of its own.
    pub fn is_more_of_the_last(&self, cells: &'a [Cell]) -> bool {
        let is_own = |column| {
            self.cell(cells, column)
                .is_some_and(|(cell, _)| !cell.is_copy)
        };
        ![Column::Name, Column::Qty, Column::Owner]
            .into_iter()
            .any(is_own)
    }

    /// The header again, as at the top of a printed page, or the fence of a block of code.
    pub fn is_decoration(&self, cells: &[Cell]) -> bool {
        let mut columns = cells.iter().zip(&self.headers);
        matches!(cells, [only] if only.text.starts_with("```"))
            || columns.all(|(cell, header)| cell.text == header.title)
    }

    /// `name` is the text of the row's name cell.
    pub fn row(&self, row: &'a TableRow, name: &str) -> SheetRow<'a> {
        let cells = &row.cells[..];
        let mut read = SheetRow {
            number: row.number,
            cells,
            name: Name::cut(name),
            stated: Stated::default(),
            note: Note::default(),
            flaw: None,
        };
        let is_from_workbook = !self.table.name.is_empty();
        if !is_from_workbook
            && cells
                .iter()
                .skip(self.headers.len())
                .any(|cell| !cell.text.is_empty())
        {
            read.flaw = Some(refusal!(
                Invalid,
                "It has more cells than the header has columns. Put quotation marks round text or figures with a comma."
            ));
            return read;
        }
        let mut phrase = name.to_owned();
        if let Some((cell, header)) = self.cell(cells, Column::Qty) {
            let (count, unit) = cell
                .text
                .split_once(char::is_whitespace)
                .unwrap_or_default();
            let bare_unit = unit.split('(').next().unwrap_or_default().trim();
            match (columns::qty(cell), count.trim_start_matches('~').parse()) {
                (Ok(qty), _) => read.stated.qty = qty,
                (_, Ok(_))
                    if ["ft", "feet", "lb"]
                        .iter()
                        .any(|measure| unit.starts_with(measure)) =>
                {
                    phrase = format!("{} of {name}", cell.text)
                }
                (_, Ok(count))
                    if !bare_unit.contains(char::is_numeric)
                        && self.ledger.rules().coin(bare_unit).is_none() =>
                {
                    read.stated.qty = Some(count);
                    read.note = Note::cut(&cell.text);
                }
                (Err(why), _) => read.flaw = Some(why.at(&header.title)),
            }
        }
        if self.text(cells, Column::Figures).is_none() {
            self.take_apart(&phrase, &mut read);
        }
        if read.name.len() < name.len() && name.chars().nth(Name::MOST).is_some() {
            read.note = Note::cut(name);
        }
        read
    }

    /// Takes the figures out of a name such as "3 torches" or "bell (3 lb)". Any other stays as it is.
    fn take_apart(&self, name: &str, row: &mut SheetRow) {
        let is_numbered = name.rsplit_once(' ').is_some_and(|(words, last)| {
            last.parse::<u32>().is_ok() && !words.contains(char::is_numeric)
        });
        if !name.contains(char::is_numeric) || is_numbered {
            return;
        }
        let loot = Reader::new(self.ledger.rules(), Size::Medium).read(name, None);
        let [part] = &loot.parts[..] else { return };
        let Some(reading) = part
            .reading
            .as_ref()
            .ok()
            .filter(|reading| reading.source != Source::Coins)
        else {
            return;
        };
        let qty = match (
            reading.stated.qty.filter(|&count| count != 1),
            row.stated.qty,
        ) {
            (None, qty) | (qty, None) => qty,
            (count, qty) if count == qty => qty,
            // "Arrows (20)" twice are forty, but "7 League Boots" once are one pair.
            (Some(count), Some(qty)) if reading.source == Source::Catalogue => {
                count.checked_mul(qty)
            }
            _ => return,
        };
        // "8x letter", but not "7 League Boots".
        let is_times = |word: &str| {
            word.strip_suffix('x')
                .or(word.strip_prefix('x'))
                .is_some_and(|count| count.parse::<u32>().is_ok())
        };
        if reading.stated.has_figures()
            || reading.source == Source::Catalogue
            || name.split(' ').any(is_times)
        {
            row.name = Name::cut(&part.name);
            row.stated = Stated {
                qty,
                ..reading.stated
            };
            if !reading.item.state.note.is_empty() {
                row.note = reading.item.state.note.clone();
            }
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

/// Makes a table's column of names one of owners, if the table is of purses.
fn find_owners(headers: &mut [Header], body: &[TableRow], ledger: &Ledger) {
    let coins = headers.iter().filter(|header| header.is_coin).count();
    let has_things = headers.iter().any(|header| {
        matches!(
            header.column,
            Column::Qty | Column::Weight(_) | Column::Owner
        )
    });
    let Some(names) = headers
        .iter()
        .position(|header| header.column == Column::Name)
        .filter(|_| coins > 0 && !has_things)
    else {
        return;
    };
    let cells = || {
        body.iter()
            .filter_map(|row| row.cells.get(names))
            .map(|cell| &*cell.text)
    };
    let is_person = |name| ledger.party().carrier_named(name).is_some();
    let has_coins_not_prices = coins > 1
        || headers
            .iter()
            .any(|header| header.is_coin && header.title.len() > 2);
    let are_people = cells().any(is_person) || has_coins_not_prices && cells().any(could_be_person);
    // A chest may have a purse of its own.
    let is_goods = |name| {
        ledger
            .rules()
            .catalogue()
            .base_of(name)
            .is_some_and(|entry| entry.item.kind.container.is_none())
    };
    let is_titled_for_things = CATEGORIES.any_in(&headers[names].title);
    if are_people && !is_titled_for_things && !cells().any(is_goods) {
        headers[names].column = Column::Owner;
    }
}
