//! How things, places and times are named.

use crate::events::{Bag, Location, Part, Thing};
use crate::party::text::{self, short_list};
use crate::party::{CarrierId, Money, Name, Place, Speed};
use crate::rules::Rules;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use std::collections::HashSet;

/// "Torch ×7", "800 gp".
pub fn thing(thing: &Thing) -> String {
    text::label(&thing.name, thing.coin.as_deref(), thing.qty)
}

pub fn things(all: &[Thing]) -> String {
    short_list(all.iter().map(thing))
}

/// As many as there is room for, in characters: "Ruby, Opal ×2 and 3 more".
pub fn things_within(all: &[Thing], room: usize) -> String {
    let first = |count: usize| {
        let more = (count < all.len()).then(|| format!("{} more", all.len() - count));
        text::list(all[..count].iter().map(thing).chain(more))
    };
    let fitting =
        (2..=all.len().min(room)).take_while(|&count| first(count).chars().count() <= room);
    first(fitting.last().unwrap_or(all.len().min(1)))
}

/// "Dimwall's backpack", "the Ground".
pub fn location(location: &Location) -> String {
    let owner = &location.carrier.name;
    let container = |bag: &Bag| {
        let name = bag.name.to_lowercase();
        if bag.in_stash {
            format!("the {name} ({owner})")
        } else {
            format!("{owner}'s {name}")
        }
    };
    match &location.part {
        Part::Whole if location.carrier.id == CarrierId::GROUND => "the Ground".into(),
        Part::Whole => owner.to_string(),
        Part::Place(Place::Hands) => format!("{owner}'s hands"),
        Part::Place(place) => format!("{owner} ({})", place.word()),
        Part::Inside(bag) => container(bag),
        Part::Outside(bag) => format!("the outside of {}", container(bag)),
    }
}

pub fn locations(all: &[Location]) -> String {
    short_list(distinct_names(all))
}

/// Two sacks are two places with one name.
fn distinct_names(all: &[Location]) -> Vec<String> {
    let mut seen = HashSet::new();
    let names = all.iter().map(location);
    names.filter(|name| seen.insert(name.clone())).collect()
}

/// Several places on one carrier: "Dimwall's backpack, purse and hands".
pub fn places(all: &[Location]) -> String {
    let names = distinct_names(all);
    let owner = all
        .first()
        .map(|first| format!("{}'s ", first.carrier.name))
        .unwrap_or_default();

    let is_theirs = |name: &String| name.starts_with(&owner);
    if names.len() > 1 && !names.iter().all(is_theirs) {
        return owner.trim_end_matches("'s ").into();
    }
    let bare = names.iter().enumerate().map(|(index, name)| {
        if index == 0 {
            name
        } else {
            &name[owner.len()..]
        }
    });
    short_list(bare)
}

/// "the start of Night 12".
pub fn night(title: Option<&Name>) -> String {
    format!(
        "the start of {}",
        title.map_or("a game night", |title| title)
    )
}

/// Without the time, where room is short.
pub fn day(time: Timestamp) -> String {
    TimeZone::system()
        .to_datetime(time)
        .strftime("%Y-%m-%d")
        .to_string()
}

/// A moment in the user's own time zone.
pub fn when(time: impl TryInto<Timestamp>) -> String {
    let local = time
        .try_into()
        .map(|time| TimeZone::system().to_datetime(time));
    local
        .map(|time| time.strftime("%Y-%m-%d %H:%M").to_string())
        .unwrap_or_default()
}

/// Coins where room is short, to the last one: "18 gp 5 sp", or else "1,218.53 gp".
pub fn purse(coins: Money, rules: &Rules) -> String {
    let in_coins = Some(rules.show_money(coins)).filter(|text| text.len() <= 10);
    in_coins.unwrap_or_else(|| rules.show_price(coins))
}

/// What a hoard would fetch, where nobody counts the small change: "800 gp".
pub fn rough_worth(worth: Money, rules: &Rules) -> String {
    let whole = Some(worth.floor_to(rules.usual_coin().value));
    purse(
        whole.filter(|&whole| whole > Money::ZERO).unwrap_or(worth),
        rules,
    )
}

/// A speed where room is short: 30' for 30 ft.
pub fn terse_speed(speed: Speed, rules: &Rules) -> String {
    rules.show_speed(speed).replace(" ft", "'")
}
