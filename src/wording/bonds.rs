//! What a game calls the bond between a character and a magic thing.

use crate::rules::Rules;

pub struct BondWords {
    pub verb: &'static str,
    /// Also said of the thing itself.
    pub past: &'static str,
    pub noun: &'static str,
    /// What ends it.
    pub undo: &'static str,
    /// Between the bond and the thing: attuned *to* it.
    pub to: &'static str,
}

pub fn bond_words(rules: &Rules) -> BondWords {
    if rules.invests() {
        return BondWords {
            verb: "invest",
            past: "invested",
            noun: "investiture",
            undo: "uninvest",
            to: "in",
        };
    }
    BondWords {
        verb: "attune",
        past: "attuned",
        noun: "attunement",
        undo: "unattune",
        to: "to",
    }
}
