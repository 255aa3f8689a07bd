//! Things across the whole party, by name, tag or note.

use super::table::Column::{Left, Right};
use super::table::{Link, RowKind, Table};
use crate::party::{Item, Money};
use crate::rules::{Ledger, Load, Rules, names};
use crate::wording;
use clap::ValueEnum;
use std::cmp::Reverse;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Order {
    Weight,
    Value,
    /// Value for weight
    Density,
}

/// With no order, they stay in the party's.
pub fn find(ledger: &Ledger, words: &str, order: Option<Order>) -> Table {
    let party = ledger.party();
    let rules = ledger.rules();
    let words = words.to_lowercase();
    let stems = names::words(&words);
    let mut found: Vec<_> = party
        .items()
        .filter(|item| words.is_empty() || is_match(item, &words, &stems))
        .collect();
    if let Some(order) = order {
        found.sort_by_cached_key(|item| Reverse(measure(rules, item, order)));
    }

    let noun = rules.measure().noun();
    let title = match order {
        None => "Find".into(),
        Some(Order::Weight) => format!("Everything, by {noun}"),
        Some(Order::Value) => "Everything, by value".into(),
        Some(Order::Density) => format!("Everything, by value for {noun}"),
    };
    let mut table = Table::new(title, &[Left, Right, Right, Left, Left]);
    if found.is_empty() {
        table.prose("Nothing matches.");
        return table;
    }
    table.add(
        RowKind::Titles,
        ["Item", rules.measure().title(), "Value", "Where"],
    );
    for item in found {
        let weight = rules
            .load_of(item, item.qty)
            .map_or("?".into(), |weight| rules.show_load(weight));
        let value = rules
            .value(item)
            .map_or("?".into(), |value| rules.show_money(value));
        let path = party
            .spot_of(item.id)
            .map(|spot| party.path(spot))
            .unwrap_or_default();
        let row = table.row([item.label(), weight, value, path, tags_and_note(item)]);
        row.link = Some(Link::Item(item.id));
        row.name = item.kind.coin.is_none().then(|| item.name.clone());
    }
    table
}

fn tags_and_note(item: &Item) -> String {
    let texts = item
        .kind
        .tags
        .iter()
        .map(|tag| &**tag)
        .chain([&*item.state.note])
        .map(String::from)
        .chain(wording::secrets::of_item(item));
    texts
        .filter(|text| !text.is_empty())
        .collect::<Vec<_>>()
        .join(", ")
}

/// Whether it has the words as they were typed, or else each of them in some form.
fn is_match(item: &Item, words: &str, stems: &[String]) -> bool {
    let coin = item.kind.coin.as_deref().unwrap_or_default();
    let text = format!("{} {coin} {}", item.name, tags_and_note(item)).to_lowercase();
    if text.contains(words) {
        return true;
    }
    let own = names::words(&text);
    !stems.is_empty()
        && stems
            .iter()
            .all(|stem| own.iter().any(|word| word.contains(stem)))
}

fn measure(rules: &Rules, item: &Item, order: Order) -> Option<i128> {
    // Scaled in two parts, so that neither overflows.
    const PART: i128 = 1_000_000;
    let weight = rules.load_of(item, item.qty);
    let value = rules.value(item);
    match order {
        Order::Weight => weight.map(Load::grains),
        Order::Value => value.map(Money::grains),
        Order::Density => Some(match (weight?, value?) {
            (_, Money::ZERO) => 0,
            (Load::ZERO, _) => Money::LARGEST.grains(),
            (weight, value) => value
                .scaled(Load::whole(1).grains() / PART, weight.grains())
                .scaled(PART, 1)
                .grains(),
        }),
    }
}
