//! Where each action stands in the menus, and under which letter.
//!
//! No letter is j, k or q, which move and close there as they do everywhere.

use super::bindings::{Action, Topic};

pub struct Entry {
    pub letter: char,
    pub action: Action,
    pub label: &'static str,
}

/// A menu that a letter of another menu opens.
pub struct Submenu {
    pub letter: char,
    pub topic: Topic,
    /// A few of the things in it.
    pub about: &'static str,
    pub entries: &'static [Entry],
}

macro_rules! entries {
    ($($letter:literal $action:ident $label:literal;)+) => {
        &[$(Entry { letter: $letter, action: Action::$action, label: $label }),+]
    };
}

/// Opens what is seldom wanted of a thing or a carrier.
pub const MORE: char = 'm';

/// From the likeliest, of those that suit a thing.
pub const OF_THING: &[Entry] = entries! {
    'p' PickUp "Take back";
    'l' Activate "Light";
    'x' Use "Use";
    'h' Sheathe "Sheathe";
    'a' Wear "Wear";
    'w' Wield "Wield";
    'r' Reach "Reach for it";
    'b' Ready "Put within reach";
    'g' Give "Give";
    'f' TakeOff "Take off";
    't' Stow "Stow";
    'd' Drop "Drop";
    's' Part "Take some";
    'o' Sort "Sort";
    'v' Sell "Sell";
    'u' Identify "Secrets";
    'c' Hide "Hide";
    'e' Edit "Edit";
};

pub const MORE_OF_THING: &[Entry] = entries! {
    'i' Details "Details";
    'm' Mark "Mark, to move with others";
    'p' Pin "Pin, for plans to leave";
    'h' Handy "Keep handy in plans";
    'f' Follow "Follow through the log";
    'K' Raise "Move up";
    'J' Lower "Move down";
    'X' Delete "Delete";
};

/// Only a stash is hidden, and only the others have a sheet, so those two can share a letter.
pub const OF_CARRIER: &[Entry] = entries! {
    'a' Add "Add things";
    'h' Pack "Plan the best haul";
    's' Split "Split the coins";
    'v' Deal "Deal out the valuables";
    'c' Sheet "Character sheet";
    'i' Details "Explain the load";
    'p' Pay "Pay";
    'b' Buy "Buy";
    't' Stow "Stow the loose things";
    'd' DropPack "Drop the pack";
    'g' PickUp "Take back what was dropped";
    'l' Shed "Lighten the load";
    'o' Sort "Sort";
    'c' Hide "Hide";
    'e' Edit "Edit";
};

pub const MORE_OF_CARRIER: &[Entry] = entries! {
    'u' Identify "Player and GM's note";
    'x' Exchange "Exchange coins";
    's' Statement "Coins in and out";
    'f' Follow "Follow through the log";
    'K' Raise "Move up";
    'J' Lower "Move down";
    'X' Delete "Delete";
};

/// What is wanted too often to be under a topic.
pub const OF_PARTY: &[Entry] = entries! {
    'o' Overview "Overview";
    'c' Sheet "Character sheet";
    'w' Wait "Wait, rest, travel";
};

pub const TOPICS: &[Submenu] = &[
    Submenu {
        letter: 'l',
        topic: Topic::Loot,
        about: "add, haul, split, town",
        entries: entries! {
            'a' Add "Add loot or gear";
            'h' Pack "Plan the best haul";
            's' Split "Split the coins";
            'd' Deal "Deal out the valuables";
            't' Town "Back in town: sell and share";
            'n' New "Make a custom item";
            'w' Weigh "Fill in unknown weights";
        },
    },
    Submenu {
        letter: 'm',
        topic: Topic::Money,
        about: "pay, buy, exchange",
        entries: entries! {
            'p' Pay "Pay";
            'b' Buy "Buy";
            'x' Exchange "Exchange heavy coins";
            's' Statement "Coins in and out";
        },
    },
    Submenu {
        letter: 'p',
        topic: Topic::Packing,
        about: "go faster, flee, loadouts",
        entries: entries! {
            'b' Balance "Go faster: balance the loads";
            'l' Shed "Lighten this load";
            'd' DropPack "Drop the pack";
            'p' PickUp "Take back what was dropped";
            'f' Flee "Everyone drops their pack";
            'e' Regroup "Everyone takes theirs back";
            'r' Loadouts "Return to a loadout";
            's' SaveLoadout "Save as a loadout";
            't' Try "Try moves in private";
            'x' Discard "Discard what was tried";
        },
    },
    Submenu {
        letter: 'n',
        topic: Topic::People,
        about: "mounts, stashes, import",
        entries: entries! {
            'c' NewCarrier "Character";
            'm' NewMount "Mount or vehicle";
            's' NewStash "Stash, fund or hoard";
            'i' Import "Import from a file";
        },
    },
    Submenu {
        letter: 'r',
        topic: Topic::Records,
        about: "undo, log, recap, export",
        entries: entries! {
            'u' Undo "Undo";
            'U' Redo "Redo";
            'l' Log "Log";
            'n' MarkNight "Start a game night";
            'r' Recap "Recap the night";
            's' Supplies "Supplies and wealth";
            'w' Everything "Everything by weight";
            'e' Export "Export";
        },
    },
    Submenu {
        letter: 'g',
        topic: Topic::Game,
        about: "secrets, house rules",
        entries: entries! {
            'v' Turn "Show the players' view";
            'h' Hide "Hide or reveal this";
            'u' Identify "Secrets of this";
            'i' IdentifyAll "Identify all that they have";
            'r' Switches "House rules";
            's' Ruleset "Switch ruleset";
        },
    },
];

/// The action that opens a menu, and the letters that lead from there to `action`.
pub(super) fn route_to(action: Action) -> Option<(Action, Vec<char>)> {
    let letter_in = |entries: &[Entry]| {
        let entry = entries.iter().find(|entry| entry.action == action);
        entry.map(|entry| entry.letter)
    };
    let under_topic = |menu: &Submenu| Some(vec![menu.letter, letter_in(menu.entries)?]);
    let in_party = || {
        letter_in(OF_PARTY)
            .map(|letter| vec![letter])
            .or_else(|| TOPICS.iter().find_map(under_topic))
    };
    match (letter_in(OF_THING), letter_in(MORE_OF_THING)) {
        (Some(letter), _) => Some((Action::RowMenu, vec![letter])),
        (_, Some(letter)) => Some((Action::RowMenu, vec![MORE, letter])),
        _ => Some((Action::PartyMenu, in_party()?)),
    }
}
