//! One change to an item, a carrier or a save, as a part of an event's clause.

use super::subjects::thing;
use crate::events::{CarrierChange, HandChange, ItemChange, Who};
use crate::party::text::{counted, grouped, list};
use crate::party::{Carrier, Measure, Name, Size, Stake};
use crate::rules::Rules;

pub(super) fn item_change(change: &ItemChange, rules: &Rules) -> String {
    match change {
        ItemChange::Name(name) => format!("name {name}"),
        ItemChange::Qty { from, to } => {
            format!("quantity {} to {}", grouped(*from), grouped(*to))
        }
        ItemChange::Weight(weight) => match weight.and_then(|weight| rules.stated_load(weight)) {
            Some(load) if rules.measure() != Measure::Pounds => rules.show_load(load),
            Some(load) => format!("weight {}", rules.show_load(load)),
            None => format!("{} unknown", rules.measure().noun()),
        },
        ItemChange::Size(size) => format!("made for a {:?} creature", size.unwrap_or(Size::Medium)),
        ItemChange::Value(Some(value)) => format!("value {}", rules.show_money(*value)),
        ItemChange::Value(None) => "value unknown".into(),
        ItemChange::Lot(lot) => format!("lot of {lot}"),
        ItemChange::Bulk(bulk) => format!("bulk ×{bulk}"),
        ItemChange::Hands(hands) => counted((*hands).into(), "hand"),
        ItemChange::Role => "its role".into(),
        ItemChange::Armour => "its armour figures".into(),
        ItemChange::Container => "what it holds".into(),
        ItemChange::Magic => "its magic".into(),
        ItemChange::Charges(Some(charges)) => format!("charges {charges}"),
        ItemChange::Charges(None) => "no charges".into(),
        ItemChange::Burns(Some(left)) => format!("{left} to burn"),
        ItemChange::Burns(None) => "no burning time of its own".into(),
        ItemChange::Hidden(true) => "hidden".into(),
        ItemChange::Hidden(false) => "revealed".into(),
        ItemChange::Looks(Some(looks)) => format!("players see {looks}"),
        ItemChange::Looks(None) => "identified".into(),
        ItemChange::GmNote => "the GM's note".into(),
        ItemChange::Note => "its note".into(),
        ItemChange::Tags => "its tags".into(),
        ItemChange::Pinned(true) => "pinned".into(),
        ItemChange::Pinned(false) => "not pinned".into(),
        ItemChange::Handy(true) => "kept within reach".into(),
        ItemChange::Handy(false) => "not kept within reach".into(),
    }
}

pub(super) fn carrier_change(change: &CarrierChange, rules: &Rules) -> String {
    let other = |other: &Option<Who>| {
        other
            .as_ref()
            .map_or("nothing".into(), |other| other.name.to_string())
    };
    match change {
        CarrierChange::Name(name) => format!("name {name}"),
        CarrierChange::Kind => "kind".into(),
        CarrierChange::Strength(strength) => format!("Strength {}", rules.show_strength(*strength)),
        CarrierChange::Boosts(boosts) if boosts.is_empty() => "no temporary Strength".into(),
        CarrierChange::Boosts(boosts) => list(boosts),
        CarrierChange::Player(Some(player)) => format!("played by {player}"),
        CarrierChange::Player(None) => "open to every player".into(),
        CarrierChange::Hidden(true) => "hidden".into(),
        CarrierChange::Hidden(false) => "revealed".into(),
        CarrierChange::GmNote => "the GM's note".into(),
        CarrierChange::Limits => "limits".into(),
        CarrierChange::Build => "speed, size or build".into(),
        CarrierChange::Away(true) => "away".into(),
        CarrierChange::Away(false) => "back with the party".into(),
        CarrierChange::Fallen(true) => "fallen".into(),
        CarrierChange::Fallen(false) => "alive again".into(),
        CarrierChange::Share(stake) => share(*stake).into(),
        CarrierChange::Ours(true) => "the party's own".into(),
        CarrierChange::Ours(false) => "a hoard".into(),
        CarrierChange::Rides(bearer) => format!("rides {}", other(bearer)),
        CarrierChange::Pulls(vehicle) => format!("pulls {}", other(vehicle)),
    }
}

pub(super) fn hand_change(change: &HandChange) -> String {
    match change {
        HandChange::Came(new) => format!("{} was added", thing(new)),
        HandChange::Went(old) => format!("{} was removed", thing(old)),
        HandChange::Became { from, to } => format!("{} became {}", thing(from), thing(to)),
        HandChange::Changed(row) => format!("{} changed", thing(row)),
        HandChange::Joined(carrier) => format!("{} joined", carrier.name),
        HandChange::Left(carrier) => format!("{} left", carrier.name),
        HandChange::CarrierChanged(carrier) => format!("{} changed", carrier.name),
        HandChange::Settings => "the settings changed".into(),
    }
}

pub fn share(stake: Stake) -> &'static str {
    match stake {
        Stake::Full => "full share",
        Stake::Half => "half share",
        Stake::Nothing => "no share",
    }
}

/// What is unusual about a carrier's part in the party.
pub fn station(carrier: &Carrier) -> Vec<&'static str> {
    let usual = Carrier::new(Name::default(), carrier.kind).stake();
    let parts = [
        carrier.fallen.then_some("fallen"),
        (carrier.stake() != usual).then(|| share(carrier.stake())),
    ];
    parts.into_iter().flatten().collect()
}
