//! What the import of another tool's character has to report.

use crate::party::{Error, Name, Number, Strength};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Foundry,
    Beyond,
    Pathbuilder,
    Shadowdarklings,
}

/// A figure of an item's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Quantity,
    Bundle,
    Weight,
    Value,
    Capacity,
    Charges,
    Recharge,
}

/// What a file has in place of a figure. The text is already cut short.
#[derive(Clone, Debug, PartialEq)]
pub struct Unread {
    pub figure: Figure,
    pub text: String,
}

/// Speeds and loads are as the party's rules show them. Quoted text is already cut short.
#[derive(Clone, Debug, PartialEq)]
pub enum CharacterNotice {
    /// A character's size is given as a choice, so the race's usual one counts.
    IndefiniteSize,
    /// The nearest Strength that the rules have counts.
    StrengthOutOfRange(Error),
    /// A character's item is in a container that the file lacks, and arrives loose.
    MissingContainer(Name),
    /// An equipped thing with a power is in a container in the file, where it would not work.
    TakenOut(Name),
    UnreadFigure {
        item: Name,
        unread: Unread,
    },
    /// They are left out.
    UnreadCoins {
        coin: Name,
        text: String,
    },
    /// A formula for Strength, speed or capacity, which is left out.
    UnreadFormula(String),
    /// A spell or the like that changes Strength, speed or capacity, and is left out.
    TemporaryEffect(Name),
    /// The character is exhausted, grappled or the like, which is left out.
    Conditions,
    /// These regain charges at a rest or at dusk in the file, and at dawn here.
    RechargeAtDawn(Vec<Name>),
    /// A vehicle's own parts, which are left out.
    NotCargo(Vec<Name>),
    /// The file has these inside something that is no container.
    Stranded(Vec<Name>),
    /// They arrive on the Ground.
    Dropped(Vec<Name>),
    /// The character's own game, whose measure is not the party's.
    OtherGame(Name),
    SlotsDiffer {
        tool: Tool,
        theirs: Number,
        ours: Number,
    },
    /// What the tool does not count as carried.
    Stashed {
        things: Vec<Name>,
        stash: Name,
    },

    /// The party follows its first character.
    CoinWeightSet {
        tool: Tool,
        weigh: bool,
    },
    /// `coins_weigh` is the party's choice, and the tool's is the other.
    CoinWeightDiffers {
        tool: Tool,
        coins_weigh: bool,
    },
    /// The sheet uses variant encumbrance, and the party does not.
    VariantEncumbrance,
    /// Worn things add up in another way in the tool.
    StrengthDiffers {
        tool: Tool,
        theirs: Strength,
        ours: Strength,
    },
    SpeedDiffers {
        tool: Tool,
        theirs: String,
        ours: String,
    },
    SlowedByGear {
        gear: Name,
        from: String,
        to: String,
    },
    /// The rules give the race a powerful build, and the file does not.
    PowerfulByRace(Name),
    /// The file changes capacity in a way that only limits set by hand can follow.
    LimitsFixed {
        max_load: String,
    },
}
