//! What a sheet's headers and figures mean, however they are spelt.

use super::cell::Cell;
use crate::actions::phrase::quantity;
use crate::party::text::excerpt;
use crate::party::{Measure, Money, Number, Qty, Result, Unit, Weight};
use crate::refuse;
use crate::rules::Rules;
use clap::ValueEnum;

const COINS: [&str; 10] = [
    "pp", "gp", "ep", "sp", "cp", "platinum", "gold", "electrum", "silver", "copper",
];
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
    /// Ticked if it is.
    Gone,
    /// Such as "sold".
    Status,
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
            "status" | "state" => Self::Status,
            "sold" | "used" | "gone" => Self::Gone,
            "drudge owner" => Self::OwnerKind,
            "drudge id" => Self::Id,
            "drudge parent" => Self::ParentId,
            "drudge item" => Self::Figures,
            _ => Self::hinted(words, scope),
        }
    }

    /// For a longer header: "Estimated value", "Claimed by".
    fn hinted(words: &str, scope: Scope) -> Self {
        let has = |wanted: &[&str]| words.split(' ').any(|word| wanted.contains(&word));
        match () {
            () if words.split(' ').count() > 3
                || has(&["sold", "sale", "used", "max", "id", "type", "found"]) =>
            {
                Self::Unknown
            }
            () if has(&["value", "price", "cost", "worth"]) => Self::Value(scope),
            () if has(&["weight", "wt"]) => Self::Weight(scope),
            () if has(&["qty", "quantity"]) => Self::Qty,
            () if has(&[
                "owner",
                "holder",
                "owned",
                "claimed",
                "assigned",
                "carrying",
                "belongs",
                "character",
                "player",
                "member",
                "who",
            ]) =>
            {
                Self::Owner
            }
            () if words.ends_with(" item") || words.ends_with(" items") => Self::Name,
            () if words.ends_with(" name") && has(&["equipment", "gear", "loot", "treasure"]) => {
                Self::Name
            }
            () => Self::Unknown,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Header {
    pub column: Column,
    pub title: String,
    /// The unit or coin that the header names.
    pub unit: Option<String>,
    /// It names a coin and no more.
    pub is_coin: bool,
}

/// A column called "Slot" says where a thing is, and one letter says too little.
fn is_unit(word: &str) -> bool {
    word.len() > 1 && word != "slot" && word.parse::<Unit>().is_ok()
}

impl Header {
    /// What a column of weights is in, if its header says.
    pub fn measure(&self) -> Option<Measure> {
        let unit = self
            .unit
            .as_ref()
            .filter(|_| matches!(self.column, Column::Weight(_)))?;
        unit.parse().ok().map(Unit::measure)
    }

    pub fn read(title: &str) -> Self {
        let lower = title.to_lowercase();
        // "Weight (coins)" has a unit, but "Coins" has none.
        let is_only_coins = lower.starts_with("coin")
            || lower.ends_with(" coins") && !lower.contains("weight") && !lower.starts_with("enc");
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
        let unit = take(&|word| is_unit(word) && !is_only_coins || COINS.contains(&word));
        let is_metal = unit.as_deref().is_some_and(|unit| COINS.contains(&unit));
        take(&|word| is_metal && ["pieces", "coins", "current", "carried"].contains(&word));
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
        let is_coin = column == Column::Value(Scope::Bare) && words.is_empty();
        Self {
            column,
            title: title.into(),
            unit,
            is_coin,
        }
    }

    /// A row as headers. Of two columns with one meaning, the first counts.
    pub fn of_row(cells: &[Cell]) -> Vec<Self> {
        let mut headers: Vec<_> = cells.iter().map(|cell| Self::read(&cell.text)).collect();
        let has = |headers: &[Self], column| headers.iter().any(|header| header.column == column);
        for index in 0..headers.len() {
            headers[index].column = match headers[index].column {
                Column::Owner
                    if headers[index].title.eq_ignore_ascii_case("player")
                        && has(&headers[index + 1..], Column::Owner) =>
                {
                    Column::Unknown
                }
                Column::Hash if has(&headers, Column::Qty) => Column::Unknown,
                // A column for each coin: their sum is the value.
                column @ Column::Value(_)
                    if headers[..index].iter().all(|other| {
                        other.column != column || other.unit != headers[index].unit
                    }) =>
                {
                    column
                }
                // Which measure counts is the game's to say.
                column @ Column::Weight(_)
                    if headers[..index].iter().all(|other| {
                        other.column != column || other.measure() != headers[index].measure()
                    }) =>
                {
                    column
                }
                column if has(&headers[..index], column) => Column::Unknown,
                column => column,
            };
        }
        // "Item, Qty, Each, Total" is a list of prices.
        let titled = |title: &str| {
            headers
                .iter()
                .position(|header| header.title.eq_ignore_ascii_case(title))
        };
        let has_values = headers
            .iter()
            .any(|header| matches!(header.column, Column::Value(_)));
        if let (Some(each), Some(total), false) = (titled("each"), titled("total"), has_values) {
            headers[each].column = Column::Value(Scope::Each);
            headers[total].column = Column::Value(Scope::Total);
        }
        headers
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
    let figure = figure.trim_end_matches(['/', '(', ' ']);
    let figure = figure.trim_start_matches(['~', '≈']).trim_end_matches('.');
    if figure.contains('/') {
        figure.into()
    } else {
        figure.replace([' ', '\u{a0}', '\u{202f}', '\'', '’'], "")
    }
}

/// A cell as the program's own readers take it, or None if it says that nothing is known.
pub fn plain(cell: &Cell, decimal: Option<Decimal>, unit: Option<&str>) -> Result<Option<String>> {
    if NOTHING_KNOWN
        .iter()
        .any(|word| word.eq_ignore_ascii_case(&cell.text))
    {
        return Ok(None);
    }
    if cell.text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(Some([&cell.text, unit.unwrap_or_default()].join(" ")));
    }
    // What a spreadsheet makes of a typed 1/2.
    if cell.text.len() == 10 && cell.text.parse::<jiff::civil::Date>().is_ok() {
        refuse!(Invalid, "{} is a date, and not a figure.", cell.text);
    }
    if !Number::split(&cell.text).0.contains(char::is_numeric) {
        refuse!(Invalid, "\"{}\" is not a figure.", excerpt(&cell.text));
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
            refuse!(
                Ambiguous,
                "in \"{}\" the mark could be for thousands or for decimals. Import it again with its decimal mark named.",
                excerpt(&cell.text)
            )
        }
        _ => figure,
    };
    let unit = unit_in(&cell.text).or(unit).unwrap_or_default();
    Ok(Some(format!("{figure} {unit}")))
}

/// The unit after a cell's figure, without any "each" or remark.
fn unit_in(text: &str) -> Option<&str> {
    let (figure, rest) = Number::split(text);
    let rest = if figure.ends_with(['/', '(']) {
        ""
    } else {
        rest
    };
    let ends = [
        "/", "(", ";", "each", "ea.", " ea", "apiece", "per ", "total",
    ]
    .iter()
    .filter_map(|mark| rest.find(mark));
    let unit = rest[..ends.min().unwrap_or(rest.len())]
        .trim()
        .trim_end_matches('.');
    (!unit.is_empty()).then_some(unit)
}

/// What a cell itself says that its first figure is for: "5 gp each", "1,500/purse".
pub fn scope_in(text: &str) -> Option<Scope> {
    let rest = text.trim_start_matches(|c: char| !c.is_alphabetic());
    let is_per = text[..text.len() - rest.len()].trim_end().ends_with('/') && !rest.is_empty();
    let rest = rest
        .split(char::is_numeric)
        .next()
        .unwrap_or_default()
        .to_lowercase();
    let has = |wanted: &[&str]| {
        rest.split(|c: char| !c.is_alphabetic())
            .any(|word| wanted.contains(&word))
    };
    match () {
        () if is_per || rest.contains('/') || has(&["each", "ea", "apiece", "per"]) => {
            Some(Scope::Each)
        }
        () => has(&["total"]).then_some(Scope::Total),
    }
}

pub fn weight(
    cell: &Cell,
    header: &Header,
    decimal: Option<Decimal>,
    rules: &Rules,
) -> Result<Option<Weight>> {
    // "L", "bulky", "1B 3L".
    let is_in_words = rules.measure() != Measure::Pounds
        && header.measure() != Some(Measure::Pounds)
        && !cell.text.ends_with(char::is_numeric);
    if is_in_words && let Ok(weight) = rules.unit().read(&cell.text) {
        return Ok(Some(weight));
    }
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
