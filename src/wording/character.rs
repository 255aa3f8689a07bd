//! Words for what the import of a character has to report.

use crate::events::CharacterNotice;
use crate::events::character::{Figure, Tool, Unread};
use crate::party::text::short_list;

pub const UNNAMED: &str = "Unnamed";
pub const PARTY_INVENTORY: &str = "Party inventory";

/// Where a character keeps what they do not carry.
pub fn stash_of(owner: &str) -> String {
    // Leaves room within the longest name.
    format!("{owner:.190}'s stash")
}

/// The note that keeps what a file had in place of an item's figures.
pub fn unread_note(unread: &[Unread]) -> String {
    let quoted = |unread: &Unread| format!("{}: {}", figure_name(unread.figure), unread.text);
    unread.iter().map(quoted).collect::<Vec<_>>().join("; ")
}

pub(super) fn character_notice(notice: &CharacterNotice) -> String {
    match notice {
        CharacterNotice::IndefiniteSize => {
            "The file's size is not a definite one, so the race's usual size counts.".into()
        }
        CharacterNotice::Dropped(names) => format!("Dropped in the file, and so on the Ground: {}.", short_list(names)),
        CharacterNotice::OtherGame(game) => format!("This is a character for {game}, so things count as this party's catalogue has them."),
        CharacterNotice::SlotsDiffer { tool, theirs, ours } => format!("{} counts {theirs} slots as used, and the rules here {ours}: coins and like things share theirs.", tool_name(*tool)),
        CharacterNotice::StrengthOutOfRange(why) => format!("{why} The nearest counts."),
        CharacterNotice::MissingContainer(name) => {
            format!("{name} is in a container that the file lacks, so it arrives loose.")
        }
        CharacterNotice::TakenOut(name) => format!(
            "{name} works only when worn, so it is out of its container, and its weight counts."
        ),
        CharacterNotice::UnreadFigure { item, unread } => format!(
            "{item}: its {} \"{}\" cannot be read, so {}. The text is in its note.",
            figure_name(unread.figure),
            unread.text,
            without(unread.figure)
        ),
        CharacterNotice::UnreadCoins { coin, text } => {
            format!("\"{text}\" is not a number of {coin}, so those coins are left out.")
        }
        CharacterNotice::UnreadFormula(text) => format!(
            "\"{text}\" cannot be worked out, so Strength, speed or capacity may differ from the sheet's."
        ),
        CharacterNotice::TemporaryEffect(name) => format!(
            "{name} is temporary, so what it does to Strength, speed or capacity is left out."
        ),
        CharacterNotice::Conditions => {
            "Conditions such as exhaustion are left out, so the sheet may show a lower speed.".into()
        }
        CharacterNotice::RechargeAtDawn(names) => format!(
            "Charges return at dawn here, not at a rest or at dusk: {}.",
            short_list(names)
        ),
        CharacterNotice::NotCargo(names) => format!(
            "Parts of the vehicle are not cargo, and are left out: {}.",
            short_list(names)
        ),
        CharacterNotice::Stranded(names) => format!(
            "The file has these inside something that is no container: {}.",
            short_list(names)
        ),
        CharacterNotice::Stashed { things, stash } => format!(
            "Only what is loose or in an equipped container is carried. The rest goes to {stash}: {}.",
            short_list(things)
        ),
        CharacterNotice::CoinWeightSet { tool, weigh } => coin_weight_set(*tool, *weigh).into(),
        CharacterNotice::CoinWeightDiffers { tool, coins_weigh } => {
            coin_weight_differs(*tool, *coins_weigh).into()
        }
        CharacterNotice::VariantEncumbrance => {
            "The sheet uses variant encumbrance and this party does not, so a load may slow them more there.".into()
        }
        CharacterNotice::StrengthDiffers { tool, theirs, ours } => format!(
            "Strength is {theirs} in {} and {ours} here, {ONLY_THE_BEST}",
            tool_name(*tool)
        ),
        CharacterNotice::SpeedDiffers { tool, theirs, ours } => format!(
            "Speed is {theirs} in {} and {ours} here, {ONLY_THE_BEST}",
            tool_name(*tool)
        ),
        CharacterNotice::SlowedByGear { gear, from, to } => {
            format!("Under this party's rules, {gear} slows its wearer from {from} to {to}.")
        }
        CharacterNotice::PowerfulByRace(race) => format!(
            "These rules give every {race} a powerful build, which the file lacks, so the limits are higher here."
        ),
        CharacterNotice::LimitsFixed { max_load } => format!(
            "The file changes carrying capacity, so the limits are set by hand, up to {max_load}. They do not follow Strength."
        ),
    }
}

const ONLY_THE_BEST: &str =
    "where only the best gift of a worn thing counts, whenever it is better than the wearer's own.";

fn coin_weight_set(tool: Tool, weigh: bool) -> &'static str {
    match (tool, weigh) {
        (_, false) => "Coins weigh nothing in this party, as on the sheet: coin-weight is off.",
        (Tool::Foundry, true) => {
            "Coins weigh in this party, as they usually do in Foundry: coin-weight is on."
        }
        (_, true) => "Coins weigh in this party, as on the sheet: coin-weight is on.",
    }
}

fn coin_weight_differs(tool: Tool, coins_weigh: bool) -> &'static str {
    match (tool, coins_weigh) {
        (_, true) => "Coins weigh in this party but not on the sheet, so the load is higher here.",
        (Tool::Foundry, false) => {
            "Coins usually weigh in Foundry but not in this party, so the load may be lower here."
        }
        (_, false) => "Coins weigh on the sheet but not in this party, so the load is lower here.",
    }
}

fn tool_name(tool: Tool) -> &'static str {
    match tool {
        Tool::Foundry => "Foundry",
        Tool::Beyond => "D&D Beyond",
        Tool::Pathbuilder => "Pathbuilder",
        Tool::Shadowdarklings => "Shadowdarklings",
    }
}

fn figure_name(figure: Figure) -> &'static str {
    match figure {
        Figure::Quantity => "quantity",
        Figure::Bundle => "bundle size",
        Figure::Weight => "weight",
        Figure::Value => "value",
        Figure::Capacity => "capacity",
        Figure::Charges => "number of charges",
        Figure::Recharge => "recharge",
    }
}

/// What becomes of an item that lacks a figure.
fn without(figure: Figure) -> &'static str {
    match figure {
        Figure::Quantity => "one arrives",
        Figure::Bundle => "its weight and value are unknown",
        Figure::Weight | Figure::Value => "that is unknown",
        Figure::Capacity | Figure::Charges | Figure::Recharge => "that is left out",
    }
}
