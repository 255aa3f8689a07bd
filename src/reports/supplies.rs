//! Everyone's food, light, ammunition and wealth.

use super::table::Column::{Left, Right};
use super::table::{Link, RowKind, Table};
use crate::actions::dropping::speed_without_pack;
use crate::party::{Carrier, Item, Minutes, Number, Role, Speed, text};
use crate::rules::{Fare, Ledger};
use serde_json::{Value, json};
use std::collections::BTreeMap;

const SUPPLIES: [(&str, &[Role]); 3] = [
    ("Food", &[Role::Food]),
    ("Light", &[Role::Light, Role::Fuel]),
    ("Ammo", &[Role::Ammo]),
];

pub fn supplies_json(ledger: &Ledger) -> Value {
    let light = ledger.light_supply(ledger.party().present());
    json!({
        "food_days": ledger.food_days(Fare::Ration).unwrap_or(0),
        "feed_days": ledger.food_days(Fare::Feed),
        "light_minutes": light.minutes,
        "endless_light": light.is_endless,
        "lightings": light.lightings,
    })
}

pub fn supplies(ledger: &Ledger) -> Table {
    let party = ledger.party();
    let rules = ledger.rules();
    let speed = |speed: Option<Speed>| {
        speed
            .filter(|_| rules.has_speeds())
            .map(|speed| rules.show_speed(speed))
            .unwrap_or_default()
    };
    let light = if rules.has_lights_by_use() {
        "lightings"
    } else {
        "hours of light"
    };
    let mut table = Table::new(
        format!(
            "Days of food, {light}, and wealth in {}",
            rules.usual_coin().code
        ),
        &[Left, Right, Right, Right, Right, Right, Right, Right, Right],
    );
    let titles = ["", "Food", "Light", "Ammo", "Coins", "Treasure", "Gear"];
    let speeds = ["Speed", "No pack"]
        .into_iter()
        .filter(|_| rules.has_speeds());
    table.add(RowKind::Titles, titles.into_iter().chain(speeds));
    for carrier in party.carriers() {
        let mut cells = vec![carrier.name.to_string()];
        cells.extend(counts(ledger, &[carrier]));
        cells.push(speed(ledger.standing(carrier).speed()));
        cells.push(speed(speed_without_pack(ledger, carrier)));
        table.row(cells).link = Some(Link::Carrier(carrier.id));
    }
    let mut totals = vec!["The party's".into()];
    let ours = party.carriers().filter(|carrier| carrier.is_the_partys());
    totals.extend(counts(ledger, &ours.collect::<Vec<_>>()));
    totals.push(speed(ledger.pace()));
    table.add(RowKind::Strong, totals);
    table.prose("");
    table.prose(how_long(ledger));
    for (what, roles) in SUPPLIES {
        let mut kinds = BTreeMap::new();
        for item in party.items().filter(|item| roles.contains(&item.kind.role)) {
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

/// "The party has food for 5 days (if shared) and light for 40 h."
pub fn how_long(ledger: &Ledger) -> String {
    let days = |days: u64| text::counted(days as usize, "day");
    let mut parts = Vec::new();
    if let Some(food) = ledger.food_days(Fare::Ration) {
        let within_a_wait = u32::try_from(food)
            .unwrap_or(u32::MAX)
            .min(Minutes::LONGEST.days());
        let must_share = !ledger.meals(Fare::Ration, within_a_wait).short.is_empty();
        parts.push(format!(
            "food for {}{}",
            days(food),
            if must_share { " (if shared)" } else { "" }
        ));
    }
    if let Some(feed @ 1..) = ledger.food_days(Fare::Feed) {
        parts.push(format!("feed for {}", days(feed)));
    }
    let light = ledger.light_supply(ledger.party().present());
    parts.push(match (light.minutes / 60, light.minutes % 60) {
        _ if light.is_endless => "endless light".into(),
        (0, 0) if light.lightings > 0 => text::counted(light.lightings as usize, "lighting"),
        (0, 0) => "no light".into(),
        (hours, 0) => format!("light for {} h", text::grouped(hours)),
        (0, minutes) => format!("light for {minutes} min"),
        (hours, minutes) => format!("light for {} h {minutes} min", text::grouped(hours)),
    });
    format!("The party has {}.", text::list(parts))
}

/// The cells from Food to Gear.
fn counts(ledger: &Ledger, carriers: &[&Carrier]) -> Vec<String> {
    let rules = ledger.rules();
    let carriers = || carriers.iter().copied();
    let worth = |is_counted: &dyn Fn(&Item) -> bool| {
        let items = carriers()
            .flat_map(Carrier::items)
            .filter(|item| is_counted(item));
        let values: Vec<_> = items.map(|item| rules.value(item)).collect();
        let unknown = if values.contains(&None) { "+?" } else { "" };
        rules.show_bare_price(values.into_iter().flatten().sum()) + unknown
    };
    let is_coin = |item: &Item| rules.coin_of(item).is_some();
    let ammo = carriers()
        .flat_map(Carrier::items)
        .filter(|item| item.kind.role == Role::Ammo);
    let light = ledger.light_supply(carriers());
    let hours = Number::whole(light.minutes / 6).scaled(1, 10) + Number::whole(light.lightings);
    vec![
        text::grouped(ledger.food(Fare::Ration, carriers())),
        if light.is_endless {
            "endless".into()
        } else {
            hours.shown()
        },
        text::grouped(ammo.map(|item| u64::from(item.qty)).sum::<u64>()),
        worth(&is_coin),
        worth(&|item| !is_coin(item) && item.kind.role == Role::Treasure),
        worth(&|item| !is_coin(item) && item.kind.role != Role::Treasure),
    ]
}
