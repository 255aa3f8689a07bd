//! Words that sort things or say where they are, and are not the names of things or owners.

use crate::party::Place;
use crate::rules::names;

/// Headings and labels that sort things, and name nobody.
const CATEGORIES: &str = "loot treasure inventory hoard gear equipment items weapons armour coins coin money cash currency \
    gold wealth misc miscellaneous supplies other magic consumables valuables gems potions tools notes session list party";

pub fn is_category(text: &str) -> bool {
    let categories = names::words(CATEGORIES);
    names::words(text)
        .iter()
        .any(|word| categories.contains(word))
}

pub fn place_named(name: &str) -> Option<Place> {
    match name.trim().to_lowercase().as_str() {
        "hand" | "in hand" | "in hands" | "held" | "wielded" => Some(Place::Hands),
        "equipped" | "wearing" | "body" | "on body" | "back" => Some(Place::Worn),
        "loose" | "person" | "on person" => Some(Place::Carried),
        name => Place::named(name),
    }
}
