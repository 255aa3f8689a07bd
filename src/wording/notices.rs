//! Notices and obstacles, each as whole sentences.

use super::bonds::bond_words;
use super::doubts::wrong_total;
use super::events::played_meanwhile;
use super::import::import_notice;
use super::subjects::{location, locations, things};
use super::upkeep::{rolls, whose, worn_limit};
use crate::events::{Conversion, Notice, Obstacle};
use crate::party::text::{capitalised, counted, list, short_list};
use crate::party::{Rounding, Strength};
use crate::rules::Rules;

pub fn notice(notice: &Notice, rules: &Rules) -> String {
    let weight = rules.measure().noun();
    match notice {
        Notice::Overfull(places) => format!("Overfull: {}.", locations(places)),
        Notice::NotStowed {
            carrier,
            things: loose,
        } => format!("Loose on {}: {}.", carrier.name, things(loose)),
        Notice::BecameGm(name) => {
            format!("You, {name}, are now this party's GM, and any other login is a player.")
        }
        Notice::NowThePartys(stash) => format!("{} now counts as the party's own.", stash.name),
        Notice::NotGathered(who, sum) => format!(
            "{} that {} carried is spent or away, and not shared.",
            rules.show_money(*sum),
            who.name
        ),
        Notice::UnidentifiedUnsold(finds) => {
            format!("Not for sale until identified: {}.", things(finds))
        }
        Notice::TooHeavyAShare => {
            "To move again, exchange the coins or put them in a stash.".into()
        }
        Notice::Unseen => "Players see nothing of this.".into(),
        Notice::BecamePlayer(name) => format!("You, {name}, are now a player in this party."),
        Notice::NowSeen(found) => format!("Players now see {}.", things(found)),
        Notice::Misplaced(why) => obstacle(why, rules),
        Notice::CountsLike { name, entry } => format!(
            "{name} counts like the catalogue's {}.",
            entry.to_lowercase()
        ),
        Notice::UnknownWeight {
            name,
            near_miss: Some(near),
        } => {
            format!(
                "{name} is not in the catalogue, so its {weight} is unknown (?). Did you mean {near}?"
            )
        }
        Notice::UnknownWeight {
            name,
            near_miss: None,
        } => format!("{name} has no known {weight} (?)."),
        Notice::Rounded(Rounding { typed, kept }) => format!("{typed} is rounded to {kept}."),
        Notice::Holds { name, money } => format!("{name} holds {}.", things(money)),
        Notice::WrongTotal(total) => wrong_total(*total, rules),
        Notice::Rolled(rolled) => rolls(rolled) + ".",
        Notice::NotAttuned(name) => {
            let words = bond_words(rules);
            format!(
                "{name} needs {}, but nobody is {} {} it.",
                words.noun, words.past, words.to
            )
        }
        Notice::NotWorn(name) => format!("{name} works only when it is worn."),
        Notice::TooManyWorn {
            who,
            limit,
            stops_all,
        } => format!(
            "{} wears more than {} with magic, so {}.",
            who.name,
            worn_limit(limit),
            if *stops_all {
                "none of them works"
            } else {
                "the last does not work"
            }
        ),
        Notice::LastCharge(fate) => format!("That was its last charge: by the rules, {fate}."),
        Notice::Strengthened {
            who,
            strength,
            lasts,
        } => format!(
            "{} has Strength {strength}{}.",
            who.name,
            lasts
                .map(|lasts| format!(" for {lasts}"))
                .unwrap_or_default()
        ),
        Notice::OutOfFeed => "The feed runs short, so the animals graze.".into(),
        Notice::BurningLow(light, left) => {
            format!("{} goes out in {left}.", capitalised(&whose(light)))
        }
        Notice::UnknownBurningTime(name) => format!(
            "{name} has no known burning time, so it burns until it is doused or given one."
        ),
        Notice::SpareFood(fed) => format!(
            "Still with food to hand round: {}.",
            short_list(fed.iter().map(|who| &who.name))
        ),
        Notice::Converted(what) => conversion(what),
        Notice::Import(what) => import_notice(what, rules),
        Notice::More(count) => format!("And {} like these.", counted(*count, "more note")),
        Notice::ImportedUnweighed(names) => {
            format!("Of unknown {weight} (?): {}.", short_list(names))
        }
        Notice::ImportedWithoutStrength(names) => {
            format!(
                "The file gives no Strength for {}, so it is {} until you set it.",
                short_list(names),
                rules.show_strength(Strength::AVERAGE)
            )
        }
        Notice::BackupNotKept(why) => format!("Saved, but its backup was not: {why}."),
        Notice::TrialNotKept(why) => format!("This trial ends with the connection: {why}."),
        Notice::SetAside(path) => {
            format!("The file that could not be read is now {}.", path.display())
        }
        Notice::LogDamaged => "Part of the log is damaged, and is left out.".into(),
        Notice::CopiedBack(edits) => format!(
            "An older save was copied back, and {} taken back. `--as Someone undo` reverses that.",
            counted(*edits, "edit")
        ),
        Notice::StaleSave(edit) => format!(
            "A text editor saved over the party. {}.",
            played_meanwhile(edit, rules)
        ),
    }
}

pub fn obstacle(obstacle: &Obstacle, rules: &Rules) -> String {
    let subject = |place| capitalised(&location(place));
    match obstacle {
        Obstacle::LooseCoins => "Loose coins need a purse, a sack or a pack.".into(),
        Obstacle::NoneLeft(container) => format!("There is no {} left.", container.to_lowercase()),
        Obstacle::TakesOnly { container, words } => format!(
            "{container} takes only {}.",
            list(words.iter().map(|word| format!("{word}s")))
        ),
        Obstacle::BagInBag { inner, outer } => {
            format!("By the rules, putting {inner} inside {outer} destroys both.")
        }
        Obstacle::HandsFull(hands) => format!("{} are full.", subject(hands)),
        Obstacle::NeedsTwoHands(name) => format!("{name} needs two free hands."),
        Obstacle::HoldsNoMore(hands) => format!("{} can hold no more.", subject(hands)),
        Obstacle::RoomForWeight(place, room) => format!(
            "{} has room for {}.",
            subject(place),
            rules.show_load(*room)
        ),
        Obstacle::RoomForPieces(place, room) => format!("{} has room for {room}.", subject(place)),
        Obstacle::Full(place) => format!("{} is full.", subject(place)),
    }
}

fn conversion(conversion: &Conversion) -> String {
    match conversion {
        Conversion::CoinRate { coin, was, now } => {
            format!("{coin} are now worth {now} each, not {was}.")
        }
        Conversion::ForeignCoin(coin) => {
            format!("{coin} are not in these rules. They keep their worth, and can be sold.")
        }
        Conversion::UnlistedArmour(name) => {
            format!("{name} is not in this catalogue, and keeps its own class.")
        }
        Conversion::NowWeighed(names) => format!(
            "These now count, but for how much is unknown (?): {}.",
            short_list(names)
        ),
        Conversion::NoLimits(name) => format!(
            "{name}'s limits are for another kind of game. Until you set new ones, it has the usual."
        ),
        Conversion::UnlistedAnimal(name) => {
            format!("{name}'s kind is not in this catalogue, so its own figures stay.")
        }
        Conversion::Strength { carrier, strength } => {
            format!(
                "{carrier}'s Strength {strength} is not in these rules, and counts as the nearest that is."
            )
        }
        Conversion::Race { carrier, race } => {
            format!("{carrier}'s race, {race}, is not in these rules, and has no effect.")
        }
        Conversion::Limits(name) => {
            format!(
                "{name}'s limits do not match these tiers, which are spread evenly up to the same maximum."
            )
        }
    }
}
