//! A plan's headline and notes.

use super::subjects::{location, things};
use crate::events::{Headline, Hindrance, PlanNote};
use crate::party::text::counted;
use crate::party::{CarrierKind, Money, Speed};
use crate::rules::Rules;

pub fn headline(headline: &Headline, rules: &Rules) -> String {
    let money = |amount: &Money| rules.show_money(*amount);
    let pace = |speed: &Speed| rules.show_speed(*speed);
    match headline {
        Headline::CarryOut { value, of, speed } => format!(
            "Carry out {} of {} at {}.",
            money(value),
            money(of),
            pace(speed)
        ),
        Headline::NothingOfValue(stash) => format!("{} holds nothing of known value.", stash.name),
        Headline::NothingMoreFits(speed) => {
            format!("Nothing more can be carried at {}.", pace(speed))
        }
        Headline::Faster { from, to, moves } => format!(
            "The party can go from {} to {} in {}.",
            pace(from),
            pace(to),
            counted(*moves, "move")
        ),
        Headline::NoFaster(speed) => format!(
            "No moves were found that make the party faster than {}.",
            pace(speed)
        ),
        Headline::Lightened {
            carrier,
            tier,
            cost,
        } => format!(
            "{} is {} again for {} of gear.",
            carrier.name,
            tier.to_lowercase(),
            money(cost)
        ),
        Headline::NoTierToRegain(carrier) => {
            format!("{} has no tier to regain by shedding things.", carrier.name)
        }
        Headline::TooLittleToShed { carrier, needed } => format!(
            "{} would have to shed {}, and has not so much that is loose and of known value.",
            carrier.name,
            rules.show_load(*needed)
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
        PlanNote::NotProvenBest => "The best found, but not proven best.".into(),
        PlanNote::LeavesBehind {
            things: gear,
            worth,
        } => format!(
            "Leaves behind {}, worth {}.",
            things(gear),
            rules.show_money(*worth)
        ),
        PlanNote::Unknown(unknown) => format!(
            "Left out for want of a weight or value: {}.",
            things(unknown)
        ),
        PlanNote::MustShed { carrier, weight } => format!(
            "{} would have to shed {} to go faster.",
            carrier.name,
            rules.show_load(*weight)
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
