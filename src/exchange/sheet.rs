//! Loot sheets: CSV, TSV, workbooks, and the tables in Markdown.

use super::columns::{self, Column, Decimal, Header, Scope};
use super::export::decimal_each;
use super::grid::{Cell, Table, no_header};
use super::import::{Import, Placed, Row, check_rows};
use crate::actions::phrase::{Figure, Reader, Said};
use crate::party::ron::read_ron;
use crate::party::{
    CarrierKind, Error, Exact, Item, Money, Place, Qty, Result, Role, Size, Weight, text,
};
use crate::refuse;
use crate::rules::{Ledger, names};
use clap::ValueEnum;

pub fn read(tables: Vec<Table>, ledger: &Ledger, decimal: Option<Decimal>) -> Result<Import> {
    let (mut import, mut rows) = (Import::default(), Vec::new());
    let reader = Reader::new(ledger.rules(), Size::Medium);
    if tables.iter().all(|table| table.header().is_none()) {
        return Err(no_header());
    }
    let several = tables
        .iter()
        .filter(|table| table.header().is_some())
        .count()
        > 1;
    for table in tables.iter().filter(|table| !table.rows.is_empty()) {
        match Sheet::new(table, ledger, &reader, decimal) {
            Some(sheet) if tables.len() > 1 => {
                // Of several sheets, one that is not called "Sheet2" or "Loot" is called after its owner.
                let is_owner = several
                    && !names::words(&table.name).iter().any(|word| {
                        ["sheet", "table"].contains(&word.trim_end_matches(char::is_numeric))
                    })
                    && !super::notes::is_category(&table.name);
                let owner = is_owner
                    .then(|| import.holder(Some(&table.name), None, ledger))
                    .transpose()?;
                sheet
                    .read(&mut import, &mut rows, owner)
                    .map_err(|why| why.at(format!("sheet {}", table.name)))?
            }
            Some(sheet) => sheet.read(&mut import, &mut rows, None)?,
            None => import.notes.push(format!(
                "The sheet {} has no Item or Name column, and was left out.",
                text::clean(&table.name)
            )),
        }
    }
    import.nest(rows)?;
    Ok(import)
}

pub(super) struct Sheet<'a> {
    table: &'a Table,
    body: &'a [(usize, Vec<Cell>)],
    headers: Vec<Header>,
    decimal: Option<Decimal>,
    pub ledger: &'a Ledger,
    reader: &'a Reader<'a>,
}

/// One row, read but not yet placed.
pub(super) struct Line<'a> {
    pub number: usize,
    pub cells: &'a [Cell],
    pub name: String,
    said: Said,
}

impl<'a> Sheet<'a> {
    pub fn new(
        table: &'a Table,
        ledger: &'a Ledger,
        reader: &'a Reader,
        decimal: Option<Decimal>,
    ) -> Option<Self> {
        let (index, _, mut headers) = table.header()?;
        let body = &table.rows[index + 1..];
        let column = |index: usize| {
            body.iter()
                .filter_map(move |(_, cells)| cells.get(index))
                .filter(|cell| !cell.text.is_empty())
        };
        for (index, header) in headers
            .iter_mut()
            .enumerate()
            .filter(|(_, header)| header.column == Column::Hash)
        {
            let numbers_rows = column(index).count() > 3
                && column(index)
                    .zip(1..)
                    .all(|(cell, number)| cell.text == number.to_string());
            header.column = if numbers_rows {
                Column::Unknown
            } else {
                Column::Qty
            };
        }
        let figures = (0..headers.len())
            .filter(|&index| matches!(headers[index].column, Column::Weight(_) | Column::Value(_)))
            .flat_map(column);
        let shown: Vec<_> = figures
            .filter(|cell| !cell.is_number)
            .filter_map(|cell| Decimal::shown_by(&columns::figure_of(&cell.text)))
            .collect();
        let decimal = decimal.or(
            match (
                shown.contains(&Decimal::Point),
                shown.contains(&Decimal::Comma),
            ) {
                (false, true) => Some(Decimal::Comma),
                (true, false) => Some(Decimal::Point),
                (false, false) if !table.semicolons => Some(Decimal::Point),
                _ => None,
            },
        );
        Some(Self {
            table,
            body,
            headers,
            decimal,
            ledger,
            reader,
        })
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

    fn weight(&self, cells: &'a [Cell], scope: Scope) -> Result<Option<Weight>> {
        let Some((cell, header)) = self.cell(cells, Column::Weight(scope)) else {
            return Ok(None);
        };
        columns::weight(cell, header, self.decimal, self.ledger.rules())
            .map_err(|why| why.at(&header.title))
    }

    fn value(&self, cells: &'a [Cell], scope: Scope) -> Result<Option<Money>> {
        let columns = cells
            .iter()
            .zip(&self.headers)
            .filter(|(_, header)| header.column == Column::Value(scope));
        let read = |(cell, header): (&Cell, &Header)| {
            columns::value(cell, header, self.decimal, self.ledger.rules())
                .map_err(|why| why.at(&header.title))
        };
        Ok(columns
            .map(read)
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
            .reduce(|a, b| a + b))
    }

    fn is_totals(&self, cells: &'a [Cell]) -> bool {
        let says_total = |text: &str| {
            let words = names::words(text);
            let known = [
                "total", "subtotal", "sum", "grand", "weight", "value", "carried", "load", "all",
            ];
            words.iter().any(|word| known[..3].contains(&word.as_str()))
                && (words.iter().all(|word| known.contains(&word.as_str()))
                    || words.last().is_some_and(|last| last.ends_with("total")))
        };
        match self.text(cells, Column::Name) {
            Some(name) => says_total(name) && self.text(cells, Column::Figures).is_none(),
            None => {
                cells.iter().any(|cell| says_total(&cell.text))
                    || self.body.last().is_some_and(|(_, last)| {
                        std::ptr::eq(&last[..], cells) && self.text(cells, Column::Owner).is_none()
                    })
            }
        }
    }

    /// `owner` has the rows that name none.
    pub fn read(
        &self,
        import: &mut Import,
        rows: &mut Vec<Row>,
        owner: Option<usize>,
    ) -> Result<()> {
        let (mut lines, mut totals) = (Vec::new(), None);
        for (number, cells) in self.body {
            let repeats_header = || {
                cells
                    .iter()
                    .zip(&self.headers)
                    .all(|(cell, header)| cell.text == header.title)
            };
            match self.text(cells, Column::Name) {
                _ if self.is_totals(cells) => totals = Some(&cells[..]),
                Some(name) if repeats_header() || name.starts_with("```") && cells.len() == 1 => {}
                Some(name) => lines.push(
                    self.line(*number, cells, name)
                        .map_err(|why| why.at(format!("row {number}")))?,
                ),
                None if cells.iter().all(|cell| cell.text.is_empty()) => {}
                None => import
                    .notes
                    .push(format!("Row {number} names no item, and was left out.")),
            }
        }
        // A totals row may be no more than the sum of a column of single weights, which the catalogue can tell.
        let catalogue_says = self.catalogue_says_totals(&lines);
        let weights_add_up = self.sums_to(&lines, totals, |cells| self.weight(cells, Scope::Bare));
        let is_plain_sum = weights_add_up && catalogue_says == Some(false);
        let weights_are_totals = (weights_add_up && !is_plain_sum)
            || (self.table.in_notes && catalogue_says == Some(true));
        let values_are_totals =
            !is_plain_sum && self.sums_to(&lines, totals, |cells| self.value(cells, Scope::Bare));
        for (what, _) in [
            ("weights", weights_are_totals),
            ("values", values_are_totals),
        ]
        .into_iter()
        .filter(|(_, total)| *total)
        {
            import.notes.push(format!(
                "The {what} were read as each row's total, since that is how they add up. If they are for one piece, put \"each\" in the header."
            ));
        }
        let first = rows.len();
        for line in &lines {
            let at_row = |why: Error| why.at(format!("row {}", line.number));
            let item = self
                .item(line, weights_are_totals, values_are_totals)
                .map_err(at_row)?;
            let kind = self
                .text(line.cells, Column::OwnerKind)
                .and_then(|kind| CarrierKind::from_str(kind, true).ok());
            let located = self
                .text(line.cells, Column::Container)
                .filter(|name| self.ledger.party().carrier_named(name).is_some());
            let holder = match (
                self.text(line.cells, Column::Owner)
                    .filter(|name| name.contains(char::is_alphanumeric) || kind.is_some())
                    .or(located),
                owner,
            ) {
                (None, Some(owner)) => owner,
                (name, _) => import.holder(name, kind, self.ledger).map_err(at_row)?,
            };
            let placed = match self
                .text(line.cells, Column::Equipped)
                .map(str::to_lowercase)
                .as_deref()
            {
                None => Placed::Unsaid,
                Some("no" | "n" | "false" | "0" | "-") => Placed::On(Place::Carried),
                Some(_) => Placed::On(if item.kind.role == Role::Shield {
                    Place::Hands
                } else {
                    Place::Worn
                }),
            };
            rows.push(Row {
                item,
                holder,
                placed,
            });
            check_rows(rows.len())?;
        }
        self.locate(&lines, import, rows, first)
    }

    fn line(&self, number: usize, cells: &'a [Cell], name: &str) -> Result<Line<'a>> {
        if cells[self.headers.len().min(cells.len())..]
            .iter()
            .any(|cell| !cell.text.is_empty())
            && self.table.name.is_empty()
        {
            refuse!(
                Invalid,
                "there are more cells than the header has columns. Put quotation marks round text or figures with a comma."
            );
        }
        let qty = self
            .cell(cells, Column::Qty)
            .map_or(Ok(None), |(cell, header)| {
                columns::qty(cell).map_err(|why| why.at(&header.title))
            })?;
        let is_exported = self.text(cells, Column::Figures).is_some();
        let may_be_phrase = !is_exported
            && (qty.is_none() || (qty == Some(1) && name.starts_with(char::is_numeric)));
        let (name, said) = match may_be_phrase.then(|| self.reader.take_apart(name)) {
            Some(Ok(phrase)) if qty.is_none() || self.ledger.rules().coin(&phrase.0).is_some() => {
                phrase
            }
            _ => (
                name.into(),
                Said {
                    qty,
                    ..Said::default()
                },
            ),
        };
        Ok(Line {
            number,
            cells,
            name,
            said: Said {
                qty: said.qty.or(Some(1)),
                ..said
            },
        })
    }

    /// Whether a totals row adds up a bare column as it stands, without the quantities.
    fn sums_to<U: Copy + Ord>(
        &self,
        lines: &[Line<'a>],
        totals: Option<&'a [Cell]>,
        read: impl Fn(&'a [Cell]) -> Result<Option<Exact<U>>>,
    ) -> bool {
        let Some(Ok(Some(total))) = totals.map(&read) else {
            return false;
        };
        let figures = || {
            lines
                .iter()
                .filter_map(|line| Some((read(line.cells).ok()??, line.said.qty.unwrap_or(1))))
        };
        figures().map(|(figure, _)| figure).sum::<Exact<U>>() == total
            && figures()
                .map(|(figure, qty)| figure.scaled(qty, 1))
                .sum::<Exact<U>>()
                != total
    }

    fn catalogue_says_totals(&self, lines: &[Line<'a>]) -> Option<bool> {
        let vote = |line: &Line<'a>| {
            let (listed, given) = (
                &self.ledger.rules().catalogue().entry(&line.name)?.item,
                self.weight(line.cells, Scope::Bare).ok()??,
            );
            let matches = |qty: Qty| i32::from(listed.plain_weight(qty) == Some(given));
            Some(matches(line.said.qty?) - matches(1))
        };
        Some(lines.iter().filter_map(vote).sum::<i32>())
            .filter(|&votes| votes != 0)
            .map(|votes| votes > 0)
    }

    fn item(
        &self,
        line: &Line<'a>,
        weights_are_totals: bool,
        values_are_totals: bool,
    ) -> Result<Item> {
        fn figure<T>(
            read: impl Fn(Scope) -> Result<Option<T>>,
            bare_is_total: bool,
        ) -> Result<Option<Figure<T>>> {
            let bare = read(Scope::Bare)?.map(if bare_is_total {
                Figure::Total
            } else {
                Figure::Each
            });
            Ok(read(Scope::Each)?
                .map(Figure::Each)
                .or(bare)
                .or(read(Scope::Total)?.map(Figure::Total)))
        }
        let (cells, rules) = (line.cells, self.ledger.rules());
        let weight =
            figure(|scope| self.weight(cells, scope), weights_are_totals)?.or(line.said.weight);
        let value =
            figure(|scope| self.value(cells, scope), values_are_totals)?.or(line.said.value);
        let mut said = Said {
            weight,
            value,
            ..line.said
        };
        let mut item = match self.text(cells, Column::Figures) {
            Some(figures) => {
                // The readable columns are rounded, so they count only where someone changed them.
                let mut item = Item {
                    name: line.name.parse()?,
                    ..read_ron::<Item>(figures)?.pieces(1)
                };
                let changed = |column, figure| {
                    self.text(cells, column) != decimal_each(figure, item.kind.lot).as_deref()
                        && item.kind.coin.is_none()
                };
                said.weight = weight.filter(|_| {
                    changed(
                        Column::Weight(Scope::Each),
                        item.kind.weight.map(|weight| rules.unit().figure(weight)),
                    )
                });
                said.value = value.filter(|_| {
                    changed(Column::Value(Scope::Each), item.kind.value.map(Money::cast))
                });
                said.apply(rules, &mut item);
                item
            }
            None => self.reader.named_as_written(&line.name, said)?,
        };
        let notes = cells
            .iter()
            .zip(&self.headers)
            .filter(|(cell, _)| !cell.text.is_empty())
            .filter_map(|(cell, header)| match header.column {
                Column::Note | Column::Description => Some(cell.text.clone()),
                Column::Unknown if header.title.is_empty() => Some(cell.text.clone()),
                Column::Unknown if header.title != "#" => {
                    Some(format!("{}: {}", header.title, cell.text))
                }
                _ => None,
            });
        item.state.note = notes.collect::<Vec<_>>().join("; ").parse()?;
        let tags = self.text(cells, Column::Tags).unwrap_or_default();
        if tags != item.tag_line() {
            item.kind.tags = tags
                .split(',')
                .filter(|tag| !tag.trim().is_empty())
                .map(str::parse)
                .collect::<Result<_>>()?;
        }
        item.check().map(|()| item)
    }
}
