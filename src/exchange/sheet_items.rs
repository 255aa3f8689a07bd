//! From a sheet's row to an item.

use super::cell::Cell;
use super::columns::{Column, Scope, scope_in};
use super::export::decimal_each;
use super::purses::has_a_sum;
use super::sheet::{Sheet, SheetRow};
use super::totals::BareScopes;
use crate::actions::phrase::{Figure, Reader, Stated};
use crate::party::ron::read_ron;
use crate::party::text::capitalised;
use crate::party::{Error, Item, Money, Name, Note, Result};
use crate::refusal;
use crate::rules::names;

/// What a row gives, and why any of its cells could not be read.
#[derive(Default)]
pub struct RowItems {
    pub items: Vec<Item>,
    pub flaws: Vec<Error>,
}

impl RowItems {
    /// Coins, or else a row with no figures that keeps the cell's text.
    fn add_coins(&mut self, coins: Result<Vec<Item>>, text: impl FnOnce() -> String) {
        match coins {
            Ok(coins) => self.items.extend(coins),
            Err(why) => {
                self.flaws.push(why);
                self.items.push(Item::new(Name::cut(&text())));
            }
        }
    }
}

pub fn purse_of<'a>(sheet: &Sheet<'a>, row: &SheetRow<'a>) -> RowItems {
    let mut purse = RowItems::default();
    for (header, cell, coins) in sheet.purse(row.cells) {
        let coins = row.flaw.clone().map_or(coins, Err);
        purse.add_coins(coins, || format!("{}: {}", header.title, cell.text));
    }
    if let Some(first) = purse.items.first_mut().filter(|_| sheet.is_of_purses()) {
        first.state.note = note(sheet, row.cells, "");
        first.state.as_found = !first.state.note.is_empty();
    }
    purse
}

/// Refuses only an export whose own last column is damaged.
pub fn items_of<'a>(
    sheet: &Sheet<'a>,
    reader: &Reader,
    row: &SheetRow<'a>,
    bare: BareScopes,
) -> Result<RowItems> {
    let cells = row.cells;
    let mut read = RowItems::default();
    let exported = sheet.text(cells, Column::Figures);
    if exported.is_none()
        && let Some(coins) = coins_of(sheet, reader, row)
    {
        read.add_coins(coins, || whole_row(cells));
        for stack in &mut read.items {
            stack.state.note = note(sheet, cells, &stack.state.note);
            stack.state.as_found = stack.kind.coin.is_some() && !stack.state.note.is_empty();
        }
        return Ok(read);
    }
    let weight = figure(
        sheet,
        cells,
        Column::Weight,
        |scope| sheet.weight(cells, scope),
        bare.weights,
    );
    let value = figure(
        sheet,
        cells,
        Column::Value,
        |scope| sheet.value(cells, scope),
        bare.values,
    );
    let stated = Stated {
        qty: row.stated.qty.or(Some(1)),
        weight: weight.clone().unwrap_or_default().or(row.stated.weight),
        value: value
            .clone()
            .unwrap_or_default()
            .or(row.stated.value)
            .or_else(|| value_in_notes(sheet, reader, row)),
        ..row.stated
    };
    let named = match exported {
        Some(figures) => Ok(vec![exported_item(sheet, row, figures, stated)?]),
        None => as_written(reader, &row.name, stated),
    };
    let tags = sheet.text(cells, Column::Tags).unwrap_or_default();
    read.flaws.extend(
        [
            &row.flaw.as_ref(),
            &weight.as_ref().err(),
            &value.as_ref().err(),
            &named.as_ref().err(),
        ]
        .into_iter()
        .flatten()
        .map(|&why| why.clone()),
    );
    read.items = named.unwrap_or_else(|_| vec![Item::new(row.name.clone())]);
    for item in &mut read.items {
        if tags != item.tag_line() && (exported.is_some() || !tags.is_empty()) {
            item.kind.tags = tags
                .split(',')
                .map(Name::cut)
                .filter(|tag| !tag.is_empty())
                .collect();
        }
        item.state.note = if read.flaws.is_empty() {
            note(sheet, cells, &row.note)
        } else {
            Note::cut(&whole_row(cells))
        };
        item.kind
            .weight
            .take_if(|_| row.flaw.is_some() || weight.is_err());
        item.kind
            .value
            .take_if(|_| row.flaw.is_some() || value.is_err());
        item.check()?;
    }
    Ok(read)
}

/// "Worth 10 gp each", in a sheet that has no column for values.
fn value_in_notes<'a>(
    sheet: &Sheet<'a>,
    reader: &Reader,
    row: &SheetRow<'a>,
) -> Option<Figure<Money>> {
    let note = sheet
        .text(row.cells, Column::Note)
        .or(sheet.text(row.cells, Column::Description))?;
    let has_values = sheet
        .headers
        .iter()
        .any(|header| matches!(header.column, Column::Value(_)));
    let said = note
        .to_ascii_lowercase()
        .find("worth ")
        .filter(|_| !has_values)?;
    let loot = reader.read(
        &format!("{} things ({})", row.stated.qty.unwrap_or(1), &note[said..]),
        None,
    );
    loot.parts.first()?.reading.as_ref().ok()?.stated.value
}

/// A row whose name is a coin's, or is itself a sum: "800 gp", "Currency (6 gp, 2 sp)".
fn coins_of<'a>(
    sheet: &Sheet<'a>,
    reader: &Reader,
    row: &SheetRow<'a>,
) -> Option<Result<Vec<Item>>> {
    let name = sheet.text(row.cells, Column::Name)?;
    if let Some(coins) = sheet.coins_of_row(row.cells, name) {
        let is_shifted = row
            .cells
            .iter()
            .skip(sheet.headers.len())
            .any(|cell| !cell.text.is_empty());
        return Some(row.flaw.clone().filter(|_| is_shifted).map_or(coins, Err));
    }
    if !has_a_sum(name, sheet.ledger.rules()) {
        return None;
    }
    let loot = reader.read(name, None);
    let things: Vec<_> = loot.things().into_iter().map(|thing| thing.item).collect();
    let has_coins = things
        .iter()
        .flat_map(Item::and_contents)
        .any(|item| item.kind.coin.is_some());
    // "98 gp" may have 98 beside it.
    let is_restated =
        |qty| matches!(&things[..], [only] if only.kind.coin.is_some() && only.qty == qty);
    if row
        .stated
        .qty
        .is_some_and(|qty| qty != 1 && !is_restated(qty))
    {
        return has_coins.then(|| {
            Err(refusal!(
                Ambiguous,
                "It has both a sum of coins and a quantity. Are the coins for each, or in all?"
            ))
        });
    }
    (has_coins || loot.check().is_err()).then(|| loot.check().map(|()| things))
}

/// A thing that the catalogue calls something else keeps its name.
fn as_written(reader: &Reader, name: &Name, stated: Stated) -> Result<Vec<Item>> {
    let mut items: Vec<_> = reader
        .all_named(name, stated)?
        .into_iter()
        .map(|reading| reading.item)
        .collect();
    if let [item] = &mut items[..]
        && item.kind.coin.is_none()
        && !item.holds_anything()
        && !item.name.is(name)
        && !names::same(name, &item.name)
    {
        item.name = Name::cut(&capitalised(name));
    }
    Ok(items)
}

fn whole_row(cells: &[Cell]) -> String {
    let filled: Vec<_> = cells
        .iter()
        .map(|cell| &*cell.text)
        .filter(|text| !text.is_empty())
        .collect();
    filled.join(", ")
}

/// From the column for one piece, or else the one that does not say, or else the total.
fn figure<'a, T>(
    sheet: &Sheet<'a>,
    cells: &'a [Cell],
    column: fn(Scope) -> Column,
    read: impl Fn(Scope) -> Result<Option<T>>,
    bare_means: Scope,
) -> Result<Option<Figure<T>>> {
    for (scope, means) in [
        (Scope::Each, Scope::Each),
        (Scope::Bare, bare_means),
        (Scope::Total, Scope::Total),
    ] {
        if let Some(figure) = read(scope)? {
            return Ok(Some(
                match sheet
                    .text(cells, column(scope))
                    .and_then(scope_in)
                    .unwrap_or(means)
                {
                    Scope::Total => Figure::Total(figure),
                    Scope::Each | Scope::Bare => Figure::Each(figure),
                },
            ));
        }
    }
    Ok(None)
}

/// `figures` is an export's last column, which has the item exactly.
fn exported_item<'a>(
    sheet: &Sheet<'a>,
    row: &SheetRow<'a>,
    figures: &str,
    mut stated: Stated,
) -> Result<Item> {
    let rules = sheet.ledger.rules();
    let exported = read_ron::<Item>(figures)?;
    let mut item = exported.pieces(1);
    item.state.attuned = exported.state.attuned;
    item.name = row.name.clone();
    // Before any sum is done with them: a lot of 0 would be divided by.
    item.check()?;
    // The readable columns are rounded, so they count only where someone changed them.
    let is_changed = |column, figure| {
        let exported = decimal_each(figure, item.kind.lot);
        item.kind.coin.is_none() && sheet.text(row.cells, column) != exported.as_deref()
    };
    let weight = item
        .kind
        .weight
        .and_then(|weight| rules.unit().figure(weight));
    if !is_changed(Column::Weight(Scope::Each), weight) {
        stated.weight = None;
    }
    if !is_changed(Column::Value(Scope::Each), item.kind.value.map(Money::cast)) {
        stated.value = None;
    }
    stated.apply(rules, &mut item);
    Ok(item)
}

/// The notes, with whatever stands in columns of no known meaning.
fn note(sheet: &Sheet, cells: &[Cell], first: &str) -> Note {
    let mut parts: Vec<_> = [first.to_owned()]
        .into_iter()
        .filter(|first| !first.is_empty())
        .collect();
    for (cell, header) in cells.iter().zip(&sheet.headers) {
        match header.column {
            _ if cell.text.is_empty() => {}
            Column::Note | Column::Description => parts.push(cell.text.clone()),
            // "9 gp; lights fires".
            Column::Value(_) => parts.extend(
                cell.text
                    .split_once(';')
                    .map(|(_, remark)| remark.trim().into()),
            ),
            Column::Unknown if header.title.is_empty() => parts.push(cell.text.clone()),
            Column::Unknown | Column::Status | Column::Gone if header.title != "#" => {
                parts.push(format!("{}: {}", header.title, cell.text))
            }
            _ => {}
        }
    }
    Note::cut(&parts.join("; "))
}
