//! Everyone's light, food, ammunition and wealth.

use super::table::Column::{Left, Right};
use super::table::{Link, RowKind, Table};
use crate::actions::dropping::speed_without_pack;
use crate::party::{Item, Money, Role, Speed, text};
use crate::rules::{Ledger, Rules};
use std::collections::BTreeMap;

const SUPPLIES: [(&str, &[Role]); 3] = [
    ("Light", &[Role::Light, Role::Fuel]),
    ("Food", &[Role::Food]),
    ("Ammo", &[Role::Ammo]),
];

pub fn supplies(ledger: &Ledger) -> Table {
    let party = ledger.party();
    let rules = ledger.rules();
    let speed = |speed: Option<Speed>| {
        speed
            .map(|speed| rules.show_speed(speed))
            .unwrap_or_default()
    };
    let mut table = Table::new(
        "Supplies and wealth, in gp",
        &[Left, Right, Right, Right, Right, Right, Right, Right, Right],
    );
    table.add(
        RowKind::Titles,
        [
            "", "Light", "Food", "Ammo", "Coins", "Treasure", "Gear", "Speed", "No pack",
        ],
    );
    for carrier in party.carriers() {
        let mut cells = vec![carrier.name.to_string()];
        cells.extend(counts(rules, &carrier.items().collect::<Vec<_>>()));
        cells.push(speed(ledger.standing(carrier).speed()));
        cells.push(speed(speed_without_pack(ledger, carrier)));
        table.row(cells).link = Some(Link::Carrier(carrier.id));
    }
    let all: Vec<_> = party.items().collect();
    let mut totals = vec!["In all".into()];
    totals.extend(counts(rules, &all));
    totals.push(speed(ledger.pace()));
    table.add(RowKind::Strong, totals);

    table.prose("");
    for (what, roles) in SUPPLIES {
        let mut kinds = BTreeMap::new();
        for item in all.iter().filter(|item| roles.contains(&item.kind.role)) {
            *kinds.entry(&item.name).or_insert(0) += u64::from(item.qty);
        }
        let kinds = text::short_list(
            kinds
                .into_iter()
                .map(|(name, count)| format!("{name} ×{}", text::grouped(count))),
        );
        table.prose(format!(
            "{what}: {}.",
            if kinds.is_empty() { "none" } else { &kinds }
        ));
    }
    table
}

/// The cells from Light to Gear.
fn counts(rules: &Rules, items: &[&Item]) -> Vec<String> {
    let pieces = |roles: &[Role]| {
        let supplies = items.iter().filter(|item| roles.contains(&item.kind.role));
        text::grouped(supplies.map(|item| u64::from(item.qty)).sum::<u64>())
    };
    let worth = |items: Vec<&Item>| {
        let values = items.iter().map(|item| rules.value(item));
        let unknown = if values.clone().any(|value| value.is_none()) {
            "+?"
        } else {
            ""
        };
        values.flatten().sum::<Money>().shown() + unknown
    };
    let (coins, things): (Vec<_>, Vec<_>) =
        items.iter().partition(|item| rules.coin_of(item).is_some());
    let (treasure, gear) = things
        .into_iter()
        .partition(|item: &&Item| item.kind.role == Role::Treasure);
    SUPPLIES
        .iter()
        .map(|(_, roles)| pieces(roles))
        .chain([coins, treasure, gear].map(worth))
        .collect()
}
