//! What a wait did, and what dice gave.

use super::subjects::{Located, Thing, Who};
use crate::party::{Charges, Clock, Dice, Minutes, Name, Qty, is_default};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TimePassed {
    pub span: Minutes,
    pub until: Clock,
    /// By the characters.
    #[serde(skip_serializing_if = "is_default")]
    pub eaten: Vec<Thing>,
    /// To the animals.
    #[serde(skip_serializing_if = "is_default")]
    pub fed: Vec<Thing>,
    #[serde(skip_serializing_if = "is_default")]
    pub short: Vec<Shortage>,
    #[serde(skip_serializing_if = "is_default")]
    pub gone_out: Vec<Located>,
    /// Each with the charges that it then had.
    #[serde(skip_serializing_if = "is_default")]
    pub recharged: Vec<(Thing, Charges)>,
    /// The labels of changes to Strength.
    #[serde(skip_serializing_if = "is_default")]
    pub worn_off: Vec<(Who, Name)>,
    /// Those who lost their Fatigue.
    #[serde(skip_serializing_if = "is_default")]
    pub rested: Vec<Who>,
}

/// Someone went without food for so many days.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shortage {
    pub who: Who,
    pub days: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    pub dice: Dice,
    pub result: Qty,
    /// The thing whose charges it was for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub of: Option<Name>,
}

impl TimePassed {
    pub(super) fn things(&self) -> impl Iterator<Item = &Thing> {
        let gone_out = self.gone_out.iter().map(|light| &light.thing);
        let recharged = self.recharged.iter().map(|(thing, _)| thing);
        self.eaten
            .iter()
            .chain(&self.fed)
            .chain(gone_out)
            .chain(recharged)
    }
}
