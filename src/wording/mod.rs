//! Puts events, notices and hints into English. No other code looks inside a sentence.

mod bonds;
mod changes;
pub mod character;
mod doubts;
mod events;
mod hints;
mod import;
mod money;
mod notices;
mod plans;
mod reach;
mod reworded;
pub mod secrets;
mod standing;
mod subjects;
mod tense;
mod upkeep;
mod verbs;

pub use bonds::{BondWords, bond_words};
pub use changes::{share, station};
pub use doubts::{doubt, question};
pub use events::{by_author, entry, event, logged, movement, own_moves, sort_order};
pub use hints::{Edge, HintKeys, error};
pub use import::{import_notice, owner_kind};
pub use notices::{notice, obstacle};
pub use plans::{at_pace, headline, hindrance, plan_note};
pub use reach::reach_step;
pub use reworded::{event_of_old_entry, title_of_old_mark, usage};
pub use standing::{cause, effects, extra, feat, item_load, remark, rung_speed, up_to};
pub use subjects::{
    day, location, locations, night, places, purse, rough_worth, terse_speed, thing, things,
    things_within, when,
};

pub use upkeep::{light_supply, magic, power, rolls, state, worn_limit};

pub use tense::Tense;
