//! A plan's headline and notes.

use super::subjects::{location, things};
use crate::events::{Headline, Hindrance, PlanNote, Who};
use crate::party::text::{counted, short_list};
use crate::party::{CarrierKind, Money, Speed};
use crate::rules::Rules;

/// " at 30 ft", with `word` in place of " at". Nothing in a game without speeds.
pub fn at_pace(word: &str, speed: Speed, rules: &Rules) -> String {
    if rules.has_speeds() {
        format!("{word} {}", rules.show_speed(speed))
    } else {
        String::new()
    }
}

/// "Oswin is back at 30 ft".
fn regains(who: &Who, speed: Speed, rules: &Rules) -> String {
    if rules.has_speeds() {
        format!("{} is back at {}", who.name, rules.show_speed(speed))
    } else {
        format!("{} is unencumbered again", who.name)
    }
}

pub fn headline(headline: &Headline, rules: &Rules) -> String {
    let money = |amount: &Money| rules.show_money(*amount);
    let pace = |speed: &Speed| rules.show_speed(*speed);
    let in_moves = |moves: &usize| counted(*moves, "move");
    let has_speeds = rules.has_speeds();
    match headline {
        Headline::CarryOut {
            value,
            of,
            finds,
            speed,
        } => {
            let value = match () {
                () if *of == Money::ZERO && *finds > 0 => None,
                () if value >= of => Some(format!("all {}", money(value))),
                () => Some(format!("{} of {}", money(value), money(of))),
            };
            let finds = (*finds > 0).then(|| counted(*finds as usize, "find"));
            let parts: Vec<_> = value.into_iter().chain(finds).collect();
            format!(
                "Carry out {}{}.",
                parts.join(" and "),
                at_pace(" at", *speed, rules)
            )
        }
        Headline::NothingOfValue(stash) => format!("{} holds nothing to take.", stash.name),
        Headline::NothingMoreFits(speed) => format!(
            "Nothing more can be carried{}.",
            at_pace(" at", *speed, rules)
        ),
        Headline::Faster { moves, .. } if !has_speeds => {
            format!("Everyone is unencumbered after {}.", in_moves(moves))
        }
        Headline::Faster { from, to, moves } => format!(
            "The party can go from {} to {} in {}.",
            pace(from),
            pace(to),
            in_moves(moves)
        ),
        Headline::Quicker { quicker, moves } => {
            let each = quicker
                .iter()
                .map(|(who, speed)| regains(who, *speed, rules));
            format!("{} after {}.", short_list(each), in_moves(moves))
        }
        Headline::NobodyFaster { pace, moves } => format!(
            "Nobody is faster after {}{}.",
            in_moves(moves),
            at_pace(": still", *pace, rules)
        ),
        Headline::NoFaster(Speed::ZERO) if !has_speeds => {
            "No moves were found that unburden anyone.".into()
        }
        Headline::NoFaster(_) if !has_speeds => "Everyone is unencumbered already.".into(),
        Headline::NoFaster(speed) => format!(
            "No moves were found that make anyone faster. The pace stays {}.",
            pace(speed)
        ),
        Headline::Lightened {
            carrier,
            speed,
            cost,
        } => match cost {
            Some(cost) => format!(
                "{}, for {} left behind.",
                regains(carrier, *speed, rules),
                money(cost)
            ),
            None => format!(
                "{}, with nothing left behind.",
                regains(carrier, *speed, rules)
            ),
        },
        Headline::NoSpeedToGain(carrier) if !has_speeds => {
            format!("{} is unencumbered already.", carrier.name)
        }
        Headline::NoSpeedToGain(carrier) => {
            format!("{} can gain no speed by shedding things.", carrier.name)
        }
        Headline::NothingToSpare(carrier) => format!(
            "What {} can spare is too little, or nobody has room for it. No plan takes armour, a shield or the two readiest weapons, but you can give them away.",
            carrier.name
        ),
        Headline::BackToLoadout { name, moves: 0 } => {
            format!("Nothing needs moving for the loadout {name}.")
        }
        Headline::BackToLoadout { name, moves } => {
            format!("Back to the loadout {name} in {}.", counted(*moves, "move"))
        }
    }
}

pub fn plan_note(note: &PlanNote, rules: &Rules) -> String {
    match note {
        PlanNote::ProvenBest => "Proven best, short of repacking your own gear.".into(),
        PlanNote::TrifleLeft => "What is left is a trifle, for the room that it would take.".into(),
        PlanNote::NotProvenBest => "The best found, but not proven best.".into(),
        PlanNote::NoStrengthLeft(_) if !rules.has_speeds() => {
            "Nobody has a slot to spare for more.".into()
        }
        PlanNote::NoStrengthLeft(speed) => format!(
            "Nobody can take more and keep {}.",
            rules.show_speed(*speed)
        ),
        PlanNote::NoRoomLeft(strong) => format!(
            "{} could bear more, with something to carry it in.",
            short_list(strong.iter().map(|who| &who.name))
        ),
        PlanNote::LeavesBehind { worth } => format!(
            "The gear that is left is worth {}.",
            rules.show_money(*worth)
        ),
        PlanNote::FindsLeft(finds) => format!("Left, though magic or unvalued: {}.", things(finds)),
        PlanNote::Unknown(unknown) => format!(
            "Left for want of a {}: {}.",
            rules.measure().noun(),
            things(unknown)
        ),
        PlanNote::Dropped(dropped) => {
            format!("Left, since the party dropped it: {}.", things(dropped))
        }
        PlanNote::CutShort => {
            "Only the best 1,000 rows were looked at. Plan again for more.".into()
        }
        PlanNote::StillBuried(buried) => format!("Handy, but still buried: {}.", things(buried)),
        PlanNote::MustShed { carrier, weight } => format!(
            "{} would have to shed {}{}.",
            carrier.name,
            rules.show_load(*weight),
            if rules.has_speeds() {
                " to go faster"
            } else {
                ""
            }
        ),
        PlanNote::Hindered(why) => hindrance(why, rules),
        PlanNote::Short {
            name,
            lacking,
            wanted,
        } if lacking == wanted => format!("{name} is missing."),
        PlanNote::Short {
            name,
            lacking,
            wanted,
        } => format!("{name} is {lacking} short of {wanted}."),
        PlanNote::Overfills(place) => format!("This overfills {}.", location(place)),
    }
}

pub fn hindrance(hindrance: &Hindrance, rules: &Rules) -> String {
    let name = &hindrance.carrier.name;
    let burden = hindrance.at_best.as_deref();
    let speed = burden
        .map(|burden| burden.shown_speed(rules))
        .unwrap_or_default();
    match burden.and_then(|burden| burden.cause.as_ref()) {
        Some(cause) if hindrance.kind == CarrierKind::Character => format!(
            "{name}'s {} allows no more than {speed}.",
            super::standing::cause(cause)
        ),
        _ => format!("{name} moves at {speed} at best."),
    }
}
