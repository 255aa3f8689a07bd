//! The party as JSON, CSV or Markdown. Users' text stays text in each.

use super::cell::guarded;
use crate::party::ron::ron_options;
use crate::party::{Carrier, CarrierId, Item, Money, Name, Note, Number, Qty, Result, Spot, text};
use crate::rules::{ItemLoad, Ledger, Scale};
use crate::store::save::Save;
use crate::{refusal, wording};
use clap::ValueEnum;
use std::error::Error;
use std::fmt::Write;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Format {
    Csv,
    #[value(alias = "markdown")]
    Md,
    Json,
}

pub(super) const LOAD_COLUMN: &str = "Load with contents";

pub fn export(ledger: &Ledger, format: Format) -> Result<String> {
    let failed = |error: &dyn Error| refusal!(Invalid, "The party cannot be exported: {error}.");
    match format {
        Format::Json => serde_json::to_string_pretty(&Save::of(ledger.party()))
            .map(|json| json + "\n")
            .map_err(|error| failed(&error)),
        Format::Csv => csv(ledger).map_err(|error| failed(&*error)),
        Format::Md => Ok(markdown(ledger)),
    }
}

pub(super) fn decimal_each(figure: Option<Number>, lot: Qty) -> Option<String> {
    figure.map(|figure| figure.scaled(1, lot).decimal())
}

type Failure = Box<dyn Error>;

fn csv(ledger: &Ledger) -> Result<String, Failure> {
    let mut out = csv::Writer::from_writer(Vec::new());
    let weight = format!("Weight each ({})", ledger.rules().unit());
    out.write_record([
        "Owner",
        "Place",
        "Container",
        "Item",
        "Qty",
        &weight,
        "Value each (gp)",
        "Notes",
        "Tags",
        "drudge owner",
        "drudge id",
        "drudge parent",
        "drudge item",
    ])?;
    for carrier in ledger.party().carriers() {
        for item in carrier.items() {
            let cells = csv_row(ledger, carrier, item)?;
            out.write_record(cells.map(|cell| guarded(&cell)))?;
        }
    }
    Ok(String::from_utf8(out.into_inner()?)?)
}

fn csv_row(ledger: &Ledger, carrier: &Carrier, item: &Item) -> Result<[String; 13], Failure> {
    let party = ledger.party();
    let rules = ledger.rules();
    let spot = party.spot_of(item.id)?;
    let bag = spot.container().map(|id| party.item(id)).transpose()?;
    let place = match spot {
        Spot::On(_, place) => place.word(),
        Spot::In(_) => "",
        Spot::Outside(_) => "outside",
    };
    let lot = item.kind.lot;
    let weight = rules.lot_weight(item);
    let mut value = item.kind.value;
    if item.kind.coin.is_some() {
        value = rules.value_of(item, lot);
    }
    let mut figures = item.pieces(1);
    figures.name = Name::default();
    // A sheet has no cell for a hidden stash.
    figures.change_secrets(|secrets| secrets.hidden |= carrier.hidden && bag.is_none());
    figures.state.attuned = party.attuned_to(item).map(|who| who.id);
    figures.state.note = Note::default();
    Ok([
        carrier.name.to_string(),
        place.into(),
        bag.map(|bag| bag.name.to_string()).unwrap_or_default(),
        item.name.to_string(),
        item.qty.to_string(),
        decimal_each(weight.and_then(|weight| rules.unit().figure(weight)), lot)
            .unwrap_or_default(),
        decimal_each(value.map(Money::cast), lot).unwrap_or_default(),
        item.state.note.to_string(),
        item.tag_line(),
        format!("{:?}", carrier.kind).to_lowercase(),
        item.id.0.to_string(),
        bag.map(|bag| bag.id.0.to_string()).unwrap_or_default(),
        ron_options().to_string(&figures)?,
    ])
}

/// Text that Markdown, and the chat programs that borrow from it, leave as it is.
pub fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    for (index, c) in text.char_indices() {
        let starts_list = (index == 0 && "-+=".contains(c))
            || (index == digits
                && index > 0
                && ".)".contains(c)
                && text[index + 1..].starts_with(' '));
        if starts_list || "\\`*_[]<>|#~&$@".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

fn markdown(ledger: &Ledger) -> String {
    let party = ledger.party();
    let rules = ledger.rules();
    let mut out = format!(
        "# {}\n\nRules: {}.",
        escaped(&party.settings().name),
        escaped(rules.name())
    );
    if let Some(pace) = ledger.pace().filter(|_| rules.has_speeds()) {
        _ = write!(
            out,
            " The party moves {}.",
            escaped(&rules.show_speed(pace))
        );
    }
    out.push('\n');
    for carrier in party.carriers() {
        if carrier.id != CarrierId::GROUND || !carrier.carried.is_empty() {
            markdown_carrier(&mut out, ledger, carrier);
        }
    }
    out
}

fn markdown_carrier(out: &mut String, ledger: &Ledger, carrier: &Carrier) {
    let rules = ledger.rules();
    let unit = rules.shown_unit().label();
    let standing = ledger.standing(carrier);
    let load = standing.shown_in_full(rules);
    _ = write!(out, "\n## {}\n\nLoad {load}", escaped(&carrier.name));
    if let Some(burden) = &standing.burden {
        let mut parts = vec![burden.tier.name.to_string()];
        parts.extend(
            rules
                .has_speeds()
                .then(|| format!("speed {}", burden.shown_speed(rules))),
        );
        parts.extend(wording::effects(burden, rules));
        _ = write!(out, ". {}", escaped(&parts.join(", ")));
    }
    _ = write!(
        out,
        ".\n\n| Item | Qty | Where | {LOAD_COLUMN} ({unit}) | Value | Notes |\n|---|--:|---|--:|--:|---|\n"
    );
    let scale = ledger.scale(carrier);
    for item in carrier.items() {
        markdown_row(out, ledger, &scale, item);
    }
    for extra in &standing.extras {
        let what = escaped(&wording::extra(&extra.kind));
        let load = extra.load.map_or(ItemLoad::Unknown, ItemLoad::Known);
        _ = writeln!(
            out,
            "| {what} | | | {} | | |",
            wording::item_load(load, rules)
        );
    }
}

fn markdown_row(out: &mut String, ledger: &Ledger, scale: &Scale, item: &Item) {
    let party = ledger.party();
    let rules = ledger.rules();
    let name = |id| {
        party
            .item(id)
            .map(|bag| bag.name.to_string())
            .unwrap_or_default()
    };
    let place = match party.spot_of(item.id) {
        Ok(Spot::On(_, place)) => place.word().into(),
        Ok(Spot::In(bag)) => name(bag),
        Ok(Spot::Outside(bag)) => name(bag) + ", outside",
        Err(_) => String::new(),
    };
    let load = wording::item_load(scale.item_load(item), rules);
    let value = rules
        .value(item)
        .map_or("?".into(), |value| rules.show_money(value));
    let charges = item
        .state
        .charges
        .map(|charges| format!(" ({charges} charges)"));
    let cells = [
        item.name.to_string() + &charges.unwrap_or_default(),
        text::grouped(item.qty),
        place,
        load,
        value,
        item.state.note.to_string(),
    ];
    _ = writeln!(out, "| {} |", cells.map(|cell| escaped(&cell)).join(" | "));
}
