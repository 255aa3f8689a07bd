//! The common house rules, which a party can set without a file.

use super::ruleset::Ruleset;
use crate::party::{Measure, Name, Result, Unit, text};
use crate::refuse;
use std::collections::BTreeMap;

pub struct Switch {
    pub name: &'static str,
    pub about: &'static str,
    /// The first is the default.
    pub choices: &'static [&'static str],
    applies: fn(&Ruleset) -> bool,
}

const SWITCHES: [Switch; 5] = [
    Switch {
        name: "coin-weight",
        about: "Coins weigh",
        choices: &["on", "off"],
        applies: |_| true,
    },
    Switch {
        name: "unit",
        about: "Show weights in",
        choices: &["default", "lb", "kg"],
        applies: |set| set.unit.measure() == Measure::Pounds,
    },
    Switch {
        name: "ground",
        about: "Dragging ground",
        choices: &["ordinary", "good", "bad"],
        applies: |set| {
            set.feats
                .as_ref()
                .is_some_and(|feats| feats.ground.is_some())
        },
    },
    Switch {
        name: "straight-line",
        about: "Straight line",
        choices: &["off", "on"],
        applies: |set| set.capacity.is_by_body_weight(),
    },
    Switch {
        name: "by-height",
        about: "By height",
        choices: &["off", "on"],
        applies: |set| set.capacity.is_by_body_weight(),
    },
];

impl Switch {
    pub(super) fn all_for(set: &Ruleset) -> impl Iterator<Item = &'static Self> {
        SWITCHES.iter().filter(|switch| (switch.applies)(set))
    }

    fn named(name: &str) -> Result<&'static Self> {
        if let Some(switch) = SWITCHES.iter().find(|switch| switch.name == name) {
            return Ok(switch);
        }
        let known = text::list(SWITCHES.iter().map(|switch| switch.name));
        refuse!(
            NotFound,
            "There is no switch \"{name}\". There are {known}."
        )
    }

    fn check(&self, choice: &str) -> Result<()> {
        if !self.choices.contains(&choice) {
            refuse!(
                Invalid,
                "{} cannot be \"{choice}\". Choose from {}.",
                self.name,
                self.choices.join(", ")
            );
        }
        Ok(())
    }
}

/// What things are dragged over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ground {
    Ordinary,
    Good,
    Bad,
}

#[derive(Debug)]
pub struct Switches {
    pub(super) coin_weight: bool,
    pub(super) unit: Option<Unit>,
    pub(super) ground: Ground,
    pub(super) straight_line: bool,
    pub(super) by_height: bool,
}

impl Switches {
    pub(super) fn read(set: &BTreeMap<Name, Name>) -> Result<Self> {
        for (name, choice) in set {
            Switch::named(name)?.check(choice)?;
        }
        let chosen = |wanted: &str| {
            set.iter()
                .find(|(name, _)| name.is(wanted))
                .map_or("", |(_, choice)| choice)
        };
        Ok(Self {
            coin_weight: chosen("coin-weight") != "off",
            unit: chosen("unit").parse().ok(),
            ground: match chosen("ground") {
                "good" => Ground::Good,
                "bad" => Ground::Bad,
                _ => Ground::Ordinary,
            },
            straight_line: chosen("straight-line") == "on",
            by_height: chosen("by-height") == "on",
        })
    }
}
