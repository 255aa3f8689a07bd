//! The common house rules, which a party can set without a file.

use super::Rules;
use crate::party::{Name, Result, Unit, text};
use crate::refuse;
use std::collections::BTreeMap;

pub struct Switch {
    pub name: &'static str,
    pub about: &'static str,
    /// The first is the default.
    pub choices: &'static [&'static str],
    applies: fn(&Rules) -> bool,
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
        applies: |_| true,
    },
    Switch {
        name: "ground",
        about: "Dragging ground",
        choices: &["ordinary", "good", "bad"],
        applies: |rules| {
            rules
                .set
                .feats
                .as_ref()
                .is_some_and(|feats| feats.ground.is_some())
        },
    },
    Switch {
        name: "straight-line",
        about: "Straight line",
        choices: &["off", "on"],
        applies: |rules| rules.traits().height,
    },
    Switch {
        name: "by-height",
        about: "By height",
        choices: &["off", "on"],
        applies: |rules| rules.traits().height,
    },
];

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
            let Some(switch) = SWITCHES.iter().find(|switch| switch.name == &**name) else {
                refuse!(
                    NotFound,
                    "There is no switch \"{name}\". There are {}.",
                    text::list(SWITCHES.iter().map(|s| s.name))
                );
            };
            if !switch.choices.contains(&&**choice) {
                refuse!(
                    Invalid,
                    "{name} cannot be \"{choice}\". Choose from {}.",
                    switch.choices.join(", ")
                );
            }
        }
        let get = |wanted: &str| {
            set.iter()
                .find(|(name, _)| name.is(wanted))
                .map_or("", |(_, choice)| choice)
        };
        Ok(Self {
            coin_weight: get("coin-weight") != "off",
            unit: get("unit").parse().ok(),
            ground: match get("ground") {
                "good" => Ground::Good,
                "bad" => Ground::Bad,
                _ => Ground::Ordinary,
            },
            straight_line: get("straight-line") == "on",
            by_height: get("by-height") == "on",
        })
    }
}

impl Rules {
    /// The switches that make a difference under this ruleset.
    pub fn switches(&self) -> impl Iterator<Item = &'static Switch> {
        SWITCHES.iter().filter(|switch| (switch.applies)(self))
    }
}
