//! Views across the whole party: `find` and `supplies`.

use super::{Link, RowKind, Table};
use crate::actions::dropping::speed_without_pack;
use crate::party::{Item, Money, Role, Weight, text};
use crate::rules::{Ledger, names};
use clap::{Args, ValueEnum};
use std::cmp::Reverse;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Order {
    Weight,
    Value,
    /// Value for weight
    Density,
}

#[derive(Clone, Debug, Args)]
pub struct Find {
    /// Words in a name, tag or note [default: everything]
    words: Vec<String>,
    /// Greatest first
    #[arg(long)]
    sort: Option<Order>,
}

impl Find {
    pub fn table(&self, ledger: &Ledger) -> Table {
        let (party, rules) = (ledger.party(), ledger.rules());
        let wanted = self.words.join(" ").to_lowercase();
        let stems = names::words(&wanted);
        let remarks = |item: &Item| {
            item.kind
                .tags
                .iter()
                .map(|tag| &**tag)
                .chain([&*item.state.note])
                .filter(|text| !text.is_empty())
                .collect::<Vec<_>>()
                .join(", ")
        };
        let matches = |item: &&Item| {
            let text = || {
                format!(
                    "{} {} {}",
                    item.name,
                    item.kind.coin.as_deref().unwrap_or_default(),
                    remarks(item)
                )
                .to_lowercase()
            };
            wanted.is_empty()
                || text().contains(&wanted)
                || (!stems.is_empty()
                    && stems
                        .iter()
                        .all(|stem| names::words(&text()).iter().any(|word| word.contains(stem))))
        };
        let density = |weight: Option<Weight>, value: Option<Money>| match (weight?, value?) {
            (_, Money::ZERO) => Some(Money::ZERO),
            (Weight::ZERO, _) => Some(Money::LARGEST),
            (weight, value) => Some(
                value
                    .scaled(Weight::whole(1).grains() / 1_000_000, weight.grains())
                    .scaled(1_000_000, 1),
            ),
        };
        let mut found: Vec<_> = party
            .items()
            .filter(matches)
            .map(|item| (item, rules.weight_of(item, item.qty), rules.value(item)))
            .collect();
        let title = match self.sort {
            None => "Find",
            Some(Order::Weight) => "Everything, by weight",
            Some(Order::Value) => "Everything, by value",
            Some(Order::Density) => "Everything, by value for weight",
        };
        found.sort_by_cached_key(|&(_, weight, value)| {
            Reverse(self.sort.and_then(|order| match order {
                Order::Weight => weight.map(Weight::grains),
                Order::Value => value.map(Money::grains),
                Order::Density => density(weight, value).map(Money::grains),
            }))
        });

        let mut table = Table::new(title, "lrrll");
        if found.is_empty() {
            table.prose("Nothing matches.");
            return table;
        }
        table.add(RowKind::Titles, ["Item", "Weight", "Value", "Where"]);
        for (item, weight, value) in found {
            let weight = weight.map_or("?".into(), |weight| rules.show_weight(weight));
            let value = value.map_or("?".into(), |value| rules.show_money(value));
            let path = party
                .spot_of(item.id)
                .map(|spot| party.path(spot))
                .unwrap_or_default();
            table
                .row([item.label(), weight, value, path, remarks(item)])
                .link = Some(Link::Item(item.id));
        }
        table
    }
}

const SUPPLIES: [(&str, &[Role]); 3] = [
    ("Light", &[Role::Light, Role::Fuel]),
    ("Food", &[Role::Food]),
    ("Ammo", &[Role::Ammo]),
];

pub fn supplies(ledger: &Ledger) -> Table {
    let (party, rules) = (ledger.party(), ledger.rules());
    let mut table = Table::new("Supplies and wealth, in gp", "lrrrrrrrr");
    table.add(
        RowKind::Titles,
        [
            "", "Light", "Food", "Ammo", "Coins", "Treasure", "Gear", "Speed", "No pack",
        ],
    );
    let counts = |items: &[&Item]| {
        let cash: Money = items
            .iter()
            .filter(|item| rules.coin_of(item).is_some())
            .filter_map(|item| rules.value(item))
            .sum();
        let count = |roles: &[Role]| {
            text::grouped(
                items
                    .iter()
                    .filter(|item| roles.contains(&item.kind.role))
                    .map(|item| u64::from(item.qty))
                    .sum::<u64>(),
            )
        };
        let worth = |treasure: bool| {
            let values = items
                .iter()
                .filter(|item| {
                    rules.coin_of(item).is_none() && (item.kind.role == Role::Treasure) == treasure
                })
                .map(|item| rules.value(item));
            values.clone().flatten().sum::<Money>().shown()
                + if values.clone().any(|value| value.is_none()) {
                    "+?"
                } else {
                    ""
                }
        };
        SUPPLIES
            .iter()
            .map(|(_, roles)| count(roles))
            .chain([cash.shown(), worth(true), worth(false)])
            .collect::<Vec<_>>()
    };
    for carrier in party.carriers() {
        let items: Vec<_> = carrier.items().collect();
        let speeds = [
            ledger.standing(carrier).speed(),
            speed_without_pack(ledger, carrier),
        ];
        let speeds = speeds.map(|speed| {
            speed
                .map(|speed| rules.show_speed(speed))
                .unwrap_or_default()
        });
        table
            .row(
                [
                    vec![carrier.name.to_string()],
                    counts(&items),
                    speeds.into(),
                ]
                .concat(),
            )
            .link = Some(Link::Carrier(carrier.id));
    }
    let all: Vec<_> = party.items().collect();
    let pace = ledger.pace().map(|pace| rules.show_speed(pace));
    table.add(
        RowKind::Strong,
        [vec!["In all".into()], counts(&all), Vec::from_iter(pace)].concat(),
    );
    table.prose("");
    for (what, roles) in SUPPLIES {
        let mut kinds = BTreeMap::new();
        all.iter()
            .filter(|item| roles.contains(&item.kind.role))
            .for_each(|item| *kinds.entry(&item.name).or_insert(0) += u64::from(item.qty));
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
