//! The party as JSON, CSV or Markdown. Users' text stays text in each.

use crate::party::ron::ron_options;
use crate::party::{CarrierId, Item, Money, Name, Note, Number, Qty, Result, Spot, text};
use crate::refusal;
use crate::rules::{Ledger, Scale};
use crate::store::save::Save;
use crate::wording;
use clap::ValueEnum;
use std::fmt::Write;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Format {
    Csv,
    #[value(alias = "markdown")]
    Md,
    Json,
}

pub fn export(ledger: &Ledger, format: Format) -> Result<String> {
    let failed =
        |error: &dyn std::error::Error| refusal!(File, "The party cannot be exported: {error}.");
    match format {
        Format::Json => serde_json::to_string_pretty(&Save::of(ledger.party()))
            .map(|json| json + "\n")
            .map_err(|error| failed(&error)),
        Format::Csv => csv(ledger).map_err(|error| failed(&*error)),
        Format::Md => Ok(markdown(ledger)),
    }
}

const FORMULA_MARKS: [char; 5] = ['=', '+', '-', '@', '\''];

/// A leading apostrophe keeps a spreadsheet from running a cell as a formula.
fn guarded(text: &str) -> String {
    if text.starts_with(FORMULA_MARKS) {
        format!("'{text}")
    } else {
        text.into()
    }
}

pub(super) fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'')
        .filter(|rest| rest.starts_with(FORMULA_MARKS))
        .unwrap_or(text)
}

pub(super) fn decimal_each(figure: Option<Number>, lot: Qty) -> Option<String> {
    figure.map(|figure| figure.scaled(1, lot).decimal())
}

fn csv(ledger: &Ledger) -> Result<String, Box<dyn std::error::Error>> {
    let (party, rules) = (ledger.party(), ledger.rules());
    let mut out = csv::Writer::from_writer(Vec::new());
    let weight = format!("Weight each ({})", rules.unit());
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
    for carrier in party.carriers() {
        for item in carrier.items() {
            let spot = party.spot_of(item.id)?;
            let bag = spot.container().map(|id| party.item(id)).transpose()?;
            let place = match spot {
                Spot::On(_, place) => place.word(),
                Spot::In(_) => "",
                Spot::Outside(_) => "outside",
            };
            let (weight, value) = if item.kind.coin.is_some() {
                (
                    rules.weight_of(item, item.kind.lot),
                    rules.value_of(item, item.kind.lot),
                )
            } else {
                (item.kind.weight, item.kind.value)
            };
            let mut figures = item.pieces(1);
            figures.name = Name::default();
            figures.state.note = Note::default();
            let record = [
                carrier.name.to_string(),
                place.into(),
                bag.map(|bag| bag.name.to_string()).unwrap_or_default(),
                item.name.to_string(),
                item.qty.to_string(),
                decimal_each(
                    weight.map(|weight| rules.unit().figure(weight)),
                    item.kind.lot,
                )
                .unwrap_or_default(),
                decimal_each(value.map(Money::cast), item.kind.lot).unwrap_or_default(),
                item.state.note.to_string(),
                item.tag_line(),
                format!("{:?}", carrier.kind).to_lowercase(),
                item.id.0.to_string(),
                bag.map(|bag| bag.id.0.to_string()).unwrap_or_default(),
                ron_options().to_string(&figures)?,
            ];
            out.write_record(record.map(|cell| guarded(&cell)))?;
        }
    }
    Ok(String::from_utf8(out.into_inner()?)?)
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
    let (party, rules) = (ledger.party(), ledger.rules());
    let mut out = format!(
        "# {}\n\nRules: {}.",
        escaped(&party.settings().name),
        escaped(rules.name())
    );
    out.extend(
        ledger
            .pace()
            .map(|pace| format!(" The party moves {}.", escaped(&rules.show_speed(pace)))),
    );
    out.push('\n');
    for carrier in party
        .carriers()
        .filter(|carrier| carrier.id != CarrierId::GROUND || !carrier.carried.is_empty())
    {
        let standing = ledger.standing(carrier);
        _ = write!(
            out,
            "\n## {}\n\nLoad {} {}",
            escaped(&carrier.name),
            standing.shown_load(rules),
            rules.shown_unit()
        );
        if let Some(burden) = &standing.burden {
            let parts = [
                burden.tier.name.to_string(),
                format!("speed {}", burden.shown_speed(rules)),
            ];
            _ = write!(
                out,
                ". {}",
                escaped(
                    &parts
                        .into_iter()
                        .chain(wording::effects(burden, rules))
                        .collect::<Vec<_>>()
                        .join(", ")
                )
            );
        }
        _ = write!(
            out,
            ".\n\n| Item | Qty | Where | Load with contents ({}) | Value | Notes |\n|---|--:|---|--:|--:|---|\n",
            rules.shown_unit()
        );
        let scale = ledger.scale(carrier);
        carrier
            .items()
            .for_each(|item| markdown_row(&mut out, ledger, &scale, item));
        for extra in &standing.extras {
            _ = writeln!(
                out,
                "| {} | | | {} | | |",
                escaped(&wording::extra(&extra.kind)),
                extra.weight.map_or("?".into(), |weight| rules
                    .shown_unit()
                    .figure(weight)
                    .shown())
            );
        }
    }
    out
}

fn markdown_row(out: &mut String, ledger: &Ledger, scale: &Scale, item: &Item) {
    let (party, rules) = (ledger.party(), ledger.rules());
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
    let cells = [
        item.name.to_string(),
        text::grouped(item.qty),
        place,
        load,
        value,
        item.state.note.to_string(),
    ];
    _ = writeln!(out, "| {} |", cells.map(|cell| escaped(&cell)).join(" | "));
}
