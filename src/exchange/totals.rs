//! Whether a column that does not say is for one piece, or for the whole row.

use super::cell::Cell;
use super::columns::{Column, Scope};
use super::sheet::{Sheet, SheetRow};
use crate::party::{Exact, Item, Qty, Result};
use crate::rules::names;
use std::cmp::Ordering;
use std::ptr;

const TOTAL_WORDS: [&str; 3] = ["total", "subtotal", "sum"];
const WORDS_BESIDE_TOTAL: [&str; 6] = ["grand", "weight", "value", "carried", "load", "all"];

/// What the [`Scope::Bare`] columns turn out to be.
#[derive(Clone, Copy)]
pub struct BareScopes {
    pub weights: Scope,
    pub values: Scope,
}

pub fn is_totals_row<'a>(sheet: &Sheet<'a>, cells: &'a [Cell]) -> bool {
    if let Some(name) = sheet.text(cells, Column::Name) {
        return sheet.text(cells, Column::Figures).is_none() && says_total(name);
    }
    let is_last = sheet
        .body
        .last()
        .is_some_and(|last| ptr::eq(&last.cells[..], cells));
    let is_figure = |column| matches!(column, Column::Qty | Column::Weight(_) | Column::Value(_));
    let has_only_figures = cells
        .iter()
        .zip(&sheet.headers)
        .all(|(cell, header)| cell.text.is_empty() || is_figure(header.column));
    cells.iter().any(|cell| says_total(&cell.text))
        || is_last && has_only_figures && (!sheet.is_of_purses() || sums_up_purses(sheet, cells))
}

/// Whether the last row has what several rows above it come to.
fn sums_up_purses<'a>(sheet: &Sheet<'a>, last: &'a [Cell]) -> bool {
    let worth = |cells| sheet.value(cells, Scope::Bare).ok().flatten();
    let above = &sheet.body[..sheet.body.len() - 1];
    let is_named = above
        .iter()
        .any(|row| sheet.text(&row.cells, Column::Owner).is_some());
    is_named
        && above.len() > 1
        && worth(last) == Some(above.iter().filter_map(|row| worth(&row.cells)).sum())
}

fn says_total(text: &str) -> bool {
    let lower = text.to_lowercase();
    if !TOTAL_WORDS.iter().any(|word| lower.contains(word)) {
        return false;
    }
    let words = names::words(text);
    let is_total = |word: &String| TOTAL_WORDS.contains(&word.as_str());
    let belongs = |word: &String| is_total(word) || WORDS_BESIDE_TOTAL.contains(&word.as_str());
    let ends_in_total = words.last().is_some_and(|last| last.ends_with("total"));
    words.iter().any(is_total) && (ends_in_total || words.iter().all(belongs))
}

pub fn bare_scopes<'a>(
    sheet: &Sheet<'a>,
    rows: &[SheetRow<'a>],
    totals: Option<&'a [Cell]>,
) -> BareScopes {
    let rules = sheet.ledger.rules();
    let weight_in = |cells| {
        Ok(sheet
            .weight(cells, Scope::Bare)?
            .and_then(|weight| weight.figures().next())
            .map(|(_, figure)| figure))
    };
    let weights_add_up = sums_to(rows, totals, weight_in);
    let values_add_up = sums_to(rows, totals, |cells| sheet.value(cells, Scope::Bare));
    let is_in_doubt = weights_add_up || sheet.table.in_notes;
    let by_catalogue = is_in_doubt.then(|| {
        by_vote(sheet, rows, weight_in, |item, qty| {
            item.plain_weight(qty)?.figure(rules.measure())
        })
    });
    let values_are_totals = values_add_up
        || sheet.table.in_notes
            && by_vote(
                sheet,
                rows,
                |cells| sheet.value(cells, Scope::Bare),
                |item, qty| rules.value_of(item, qty),
            ) == Scope::Total;
    // A totals row may be no more than the sum of a column of single weights.
    if weights_add_up && by_catalogue == Some(Scope::Each) {
        return BareScopes {
            weights: Scope::Each,
            values: Scope::Each,
        };
    }
    let weights_are_totals = weights_add_up || by_catalogue == Some(Scope::Total);
    BareScopes {
        weights: if weights_are_totals {
            Scope::Total
        } else {
            Scope::Each
        },
        values: if values_are_totals {
            Scope::Total
        } else {
            Scope::Each
        },
    }
}

/// Whether a totals row adds up a bare column as it stands, without the quantities.
fn sums_to<'a, U: Copy + Ord>(
    rows: &[SheetRow<'a>],
    totals: Option<&'a [Cell]>,
    read: impl Fn(&'a [Cell]) -> Result<Option<Exact<U>>>,
) -> bool {
    let Some(Ok(Some(total))) = totals.map(&read) else {
        return false;
    };
    let mut plain_sum = Exact::ZERO;
    let mut sum_by_qty = Exact::ZERO;
    for row in rows {
        if let Ok(Some(figure)) = read(row.cells) {
            plain_sum += figure;
            sum_by_qty += figure.scaled(row.stated.qty.unwrap_or(1), 1);
        }
    }
    plain_sum == total && sum_by_qty != total
}

/// Each row that the catalogue knows has a vote. Bare if they tie.
fn by_vote<'a, U: Copy + Ord>(
    sheet: &Sheet<'a>,
    rows: &[SheetRow<'a>],
    read: impl Fn(&'a [Cell]) -> Result<Option<Exact<U>>>,
    figure_of: impl Fn(&Item, Qty) -> Option<Exact<U>>,
) -> Scope {
    let vote = |row: &SheetRow<'a>| {
        let given = read(row.cells).ok()??;
        let listed = &sheet.ledger.rules().catalogue().entry(&row.name)?.item;
        let is_for = |qty: Qty| i32::from(figure_of(listed, qty) == Some(given));
        Some(is_for(row.stated.qty?) - is_for(1))
    };
    match rows.iter().filter_map(vote).sum::<i32>().cmp(&0) {
        Ordering::Greater => Scope::Total,
        Ordering::Less => Scope::Each,
        Ordering::Equal => Scope::Bare,
    }
}
