//! The verb that each event's clause begins with.

use super::bonds::bond_words;
use crate::events::{Event, Goal};
use crate::party::Role;
use crate::rules::Rules;

/// In the past and in the present. Empty where the clause brings its own.
pub(super) fn verb(event: &Event, rules: &Rules) -> (&'static str, &'static str) {
    match event {
        Event::Added { .. } | Event::AddedCarrier { .. } => ("added", "add"),
        Event::EditedItem { .. }
        | Event::EditedCarrier { .. }
        | Event::Exchanged { .. }
        | Event::EditedByHand(_) => ("changed", "change"),
        Event::Removed(_) | Event::RemovedCarrier { .. } | Event::RemovedLoadout(_) => {
            ("removed", "remove")
        }
        Event::SpentCharges { .. } => ("spent", "spend"),
        Event::Attuned { .. } => (bond_words(rules).past, bond_words(rules).verb),
        Event::EndedAttunement { .. } => ("ended", "end"),
        Event::Lit { was_lit: true, .. } => ("refilled", "refill"),
        Event::Lit { .. } => ("lit", "light"),
        Event::Doused { .. } => ("doused", "douse"),
        Event::Waited(_) => ("waited", "wait"),
        Event::Used { is_drink: true, .. } => ("drank", "drink"),
        Event::Used { role, .. } => match role {
            Role::Light | Role::Fuel => ("burned", "burn"),
            Role::Food => ("ate", "eat"),
            Role::Ammo => ("shot", "shoot"),
            _ => ("used", "use"),
        },
        Event::Moved(_) | Event::Reordered { .. } | Event::MovedCarrier { .. } => ("moved", "move"),
        Event::Sorted { .. } => ("sorted", "sort"),
        Event::DroppedPack { .. } => ("dropped", "drop"),
        Event::PickedUp { .. } => ("picked up", "pick up"),
        Event::Reached { .. } => ("got", "get"),
        Event::CarriedOut { goal, .. } => match goal {
            Goal::Haul => ("packed", "pack"),
            Goal::Balance => ("balanced", "balance"),
            Goal::Shed(_) => ("lightened", "lighten"),
            Goal::Loadout(_) => ("returned", "return"),
        },
        Event::Paid { .. } => ("paid", "pay"),
        Event::Bought { .. } => ("spent", "spend"),
        Event::Sold(_) => ("sold", "sell"),
        Event::Split { .. } => ("split", "split"),
        Event::SharedOut { .. } => ("shared out", "share out"),
        Event::Dealt { .. } => ("dealt out", "deal out"),
        Event::Hid(_) => ("hid", "hide"),
        Event::Revealed(_) => ("revealed", "reveal"),
        Event::Identified { .. } => ("identified", "identify"),
        Event::NamedGm(_) | Event::RemovedGm(_) => ("made", "make"),
        Event::Renamed(_) => ("renamed", "rename"),
        Event::SavedLoadout(_) => ("saved", "save"),
        Event::AddedToCatalogue(_) => ("put", "put"),
        Event::RemovedFromCatalogue(_) => ("took", "take"),
        Event::SwitchedRules { .. } => ("switched", "switch"),
        Event::SetSwitches(_) => ("set", "set"),
        Event::Imported { .. } | Event::ImportedParty { .. } => ("imported", "import"),
        Event::Marked(_) => ("marked", "mark"),
        Event::Restored(_) => ("restored", "restore"),
        Event::CopiedBack { .. } => ("copied", "copy"),
        Event::KeptTrial { .. } | Event::Several(_) | Event::Worded(_) => ("", ""),
    }
}
