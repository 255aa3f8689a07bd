//! What switching a thing on or off means for it.

use super::lighting::{nearest_oil, wants_oil};
use crate::party::{Item, Role};
use crate::rules::{Ledger, Rules};
use crate::wording::bond_words;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activation {
    Light,
    Refill,
    Douse,
    Attune,
    EndAttunement,
}

impl Activation {
    /// None for a thing that is no light and needs no attunement.
    pub fn of(ledger: &Ledger, item: &Item) -> Option<Self> {
        Some(match item.kind.role {
            _ if item.state.lit
                && wants_oil(ledger.rules(), item)
                && nearest_oil(ledger.party(), item).is_ok() =>
            {
                Self::Refill
            }
            _ if item.state.lit => Self::Douse,
            Role::Light => Self::Light,
            _ if ledger.party().attuned_to(item).is_some() => Self::EndAttunement,
            _ if item.needs_attunement() => Self::Attune,
            _ => return None,
        })
    }

    pub fn word(self, rules: &Rules) -> &'static str {
        match self {
            Self::Light => "light",
            Self::Refill => "refill",
            Self::Douse => "douse",
            Self::Attune => bond_words(rules).verb,
            Self::EndAttunement => bond_words(rules).undo,
        }
    }
}
