//! What a sheet's headers and figures mean, however they are spelt.

use super::cell::Cell;
use crate::actions::phrase::quantity;
use crate::party::text::excerpt;
use crate::party::{Hint, Money, Number, Qty, Result, Unit, Weight};
use crate::rules::Rules;
use crate::{refusal, refuse};
use clap::ValueEnum;

const COINS: [&str; 8] = ["pp", "gp", "ep", "sp", "cp", "gold", "silver", "copper"];
const NOTHING_KNOWN: [&str; 13] = [
    "", "-", "--", "—", "–", "?", "??", "n/a", "na", "unknown", "varies", "none", "tbd",
];

/// Whether a column's figures are for one piece or for the whole row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    /// The header does not say.
    Bare,
    Each,
    Total,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Column {
    Name,
    Qty,
    /// "#", which may be a quantity or a row number.
    Hash,
    Weight(Scope),
    Value(Scope),
    Owner,
    Container,
    Place,
    Equipped,
    Note,
    Description,
    Tags,
    /// The columns that let an export come back exactly.
    OwnerKind,
    Id,
    ParentId,
    Figures,
    Unknown,
}

impl Column {
    /// `words` is a header without its scope and unit.
    fn named(words: &str, scope: Scope, unit: Option<&str>) -> Self {
        match words {
            "item" | "items" | "name" | "item name" | "thing" | "object" | "what" | "loot"
            | "gear" | "equipment" | "treasure"
                if scope == Scope::Bare && unit.is_none() =>
            {
                Self::Name
            }
            "qty" | "quantity" | "quant" | "count" | "amount" | "amt" | "number" | "num"
            | "how many" | "pcs" | "x"
                if unit.is_none() =>
            {
                Self::Qty
            }
            "#" | "no" => Self::Hash,
            "weight" | "wt" | "wgt" | "enc" | "encumbrance" | "load" | "mass" | "item weight"
            | "weight item" | "wt item" => Self::Weight(scope),
            "value" | "val" | "cost" | "price" | "worth" | "item value" | "value item"
            | "cost item" | "price item" => Self::Value(scope),
            "" if unit.is_some_and(|unit| COINS.contains(&unit)) => Self::Value(scope),
            "" if unit.is_some() => Self::Weight(scope),
            "owner" | "holder" | "carried by" | "held by" | "who" | "who has it" | "carrier"
            | "character" | "bearer" | "pc" => Self::Owner,
            "container" | "location" | "where" | "in" | "inside" | "stored" | "kept" | "bag" => {
                Self::Container
            }
            "equipped" | "worn" | "equip" => Self::Equipped,
            "place" | "slot" => Self::Place,
            "notes" | "note" | "comment" | "comments" | "remarks" => Self::Note,
            "description" | "desc" | "item description" => Self::Description,
            "tags" | "tag" => Self::Tags,
            "drudge owner" => Self::OwnerKind,
            "drudge id" => Self::Id,
            "drudge parent" => Self::ParentId,
            "drudge item" => Self::Figures,
            _ => Self::Unknown,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Header {
    pub column: Column,
    pub title: String,
    /// The unit or coin that the header names.
    pub unit: Option<String>,
}

impl Header {
    pub fn read(title: &str) -> Self {
        let lower = title.to_lowercase();
        let mut words: Vec<_> = lower
            .split(|c: char| !c.is_alphanumeric() && c != '#')
            .filter(|word| !word.is_empty())
            .collect();
        let mut take = |wanted: &dyn Fn(&str) -> bool| {
            words
                .extract_if(.., |word| wanted(word))
                .last()
                .map(String::from)
        };
        let unit = take(&|word| word.parse::<Unit>().is_ok() || COINS.contains(&word));
        let each = take(&|word| ["each", "ea", "unit", "per", "apiece", "piece"].contains(&word));
        let total = take(&|word| ["total", "tot", "line", "sum", "subtotal"].contains(&word));
        let scope = match (total, each) {
            (Some(_), _) => Scope::Total,
            (None, Some(_)) => Scope::Each,
            (None, None) => Scope::Bare,
        };
        let column = Column::named(
            words.join(" ").trim_end_matches(" in"),
            scope,
            unit.as_deref(),
        );
        Self {
            column,
            title: title.into(),
            unit,
        }
    }

    /// A row's headers, if it is a header row. Of two columns with one meaning, the first counts.
    pub fn of_row(cells: &[Cell]) -> Option<Vec<Self>> {
        let mut headers: Vec<_> = cells.iter().map(|cell| Self::read(&cell.text)).collect();
        let has = |headers: &[Self], column| headers.iter().any(|header| header.column == column);
        for index in 0..headers.len() {
            headers[index].column = match headers[index].column {
                Column::Description if !has(&headers, Column::Name) => Column::Name,
                Column::Hash if has(&headers, Column::Qty) => Column::Unknown,
                // A column for each coin: their sum is the value.
                column @ Column::Value(_)
                    if headers[..index].iter().all(|other| {
                        other.column != column || other.unit != headers[index].unit
                    }) =>
                {
                    column
                }
                column if has(&headers[..index], column) => Column::Unknown,
                column => column,
            };
        }
        has(&headers, Column::Name).then_some(headers)
    }
}

/// The mark before a figure's decimals.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Decimal {
    Point,
    Comma,
}

impl Decimal {
    /// What a figure shows by itself. "1,200" and "1.200" show nothing.
    pub fn shown_by(figure: &str) -> Option<Self> {
        let (before, after) = figure.split_at(figure.rfind([',', '.'])?);
        let (own, other) = if after.starts_with(',') {
            (Self::Comma, Self::Point)
        } else {
            (Self::Point, Self::Comma)
        };
        let is_thousands = after.len() == 4 && !before.starts_with('0') && !before.is_empty();
        match before.rfind([',', '.']) {
            Some(mark) if before[mark..].starts_with(&after[..1]) => Some(other),
            None if is_thousands && before.len() <= 3 => None,
            _ => Some(own),
        }
    }
}

/// The cell's figure without its unit, or spaces between its thousands.
pub fn figure_of(text: &str) -> String {
    let (figure, _) = Number::split(text);
    let figure = figure.trim_start_matches(['~', '≈']).trim_end_matches('.');
    if figure.contains('/') {
        figure.into()
    } else {
        figure.replace([' ', '\u{a0}', '\u{202f}', '\'', '’'], "")
    }
}

/// A cell as the program's own readers take it, or None if it says that nothing is known.
fn plain(cell: &Cell, decimal: Option<Decimal>, unit: Option<&str>) -> Result<Option<String>> {
    if NOTHING_KNOWN.contains(&cell.text.to_lowercase().as_str()) {
        return Ok(None);
    }
    if !Number::split(&cell.text).0.contains(char::is_numeric) {
        refuse!(
            Invalid,
            "\"{}\" is not a figure. Mend it, or leave the cell empty.",
            excerpt(&cell.text)
        );
    }
    if let Some(figure) = cell
        .text
        .parse::<f64>()
        .ok()
        .filter(|_| cell.text.contains(['e', 'E']))
    {
        return Ok(Some(format!("{figure:.8} {}", unit.unwrap_or_default())));
    }
    let figure = figure_of(&cell.text);
    let decimal = if cell.is_number {
        Some(Decimal::Point)
    } else {
        Decimal::shown_by(&figure).or(decimal)
    };
    let figure = match decimal {
        Some(Decimal::Comma) => figure.replace('.', "").replace(',', "."),
        None if figure.contains([',', '.']) => {
            let why = refusal!(
                Ambiguous,
                "in \"{}\" the mark could be for thousands or for decimals.",
                excerpt(&cell.text)
            );
            return Err(why.with_hint(Hint::NameDecimalMark));
        }
        _ => figure,
    };
    let unit = unit_in(&cell.text).or(unit).unwrap_or_default();
    Ok(Some(format!("{figure} {unit}")))
}

/// The unit after a cell's figure, without any "each".
fn unit_in(text: &str) -> Option<&str> {
    let (_, unit) = Number::split(text);
    let unit = unit
        .trim_end_matches('.')
        .trim_end_matches("each")
        .trim_end_matches(" ea")
        .trim_end_matches([' ', '/']);
    (!unit.is_empty()).then_some(unit)
}

pub fn weight(
    cell: &Cell,
    header: &Header,
    decimal: Option<Decimal>,
    rules: &Rules,
) -> Result<Option<Weight>> {
    plain(cell, decimal, header.unit.as_deref())?
        .map(|text| rules.unit().read(text.trim()))
        .transpose()
}

pub fn value(
    cell: &Cell,
    header: &Header,
    decimal: Option<Decimal>,
    rules: &Rules,
) -> Result<Option<Money>> {
    plain(cell, decimal, header.unit.as_deref())?
        .map(|text| rules.read_money(&text))
        .transpose()
}

/// Pieces are whole, so the mark in "1,200" or "1.200" is for thousands.
pub fn qty(cell: &Cell) -> Result<Option<Qty>> {
    let bare = ["days", "day", "pcs", "pieces"]
        .iter()
        .find_map(|unit| cell.text.strip_suffix(unit))
        .unwrap_or(&cell.text);
    let cell = Cell {
        text: bare.trim_matches(['x', 'X', '×', ' ']).into(),
        ..*cell
    };
    let thousands = if cell.text.contains('.') && !cell.text.ends_with(".000") {
        Decimal::Comma
    } else {
        Decimal::Point
    };
    plain(&cell, Some(thousands), None)?
        .map(|text| quantity(&text))
        .transpose()
}
