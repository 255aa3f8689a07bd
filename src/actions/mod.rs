//! What people mean (move, stow, split a hoard, pay, pack), checked and turned into steps.
//!
//! Each request is a struct whose `apply` works on a [`Draft`] and returns the event for the log.

pub mod activation;
pub mod adding;
pub mod attuning;
pub mod carrier_patch;
pub mod carriers;
mod cautions;
mod coins;
pub mod converter;
pub mod converting;
mod cup;
pub mod dealing;
mod draft;
pub mod dropping;
pub mod editing;
pub mod equipping;
pub mod hiding;
mod homes;
pub mod identifying;
pub mod item_patch;
pub mod lighting;
pub mod money;
pub mod moving;
pub mod path;
pub mod paying;
pub mod phrase;
pub mod plans;
pub mod reach;
pub mod readiness;
mod relocating;
pub mod removing;
pub mod room;
pub mod secrets_patch;
pub mod settings;
pub mod sharing;
pub mod sorting;
pub mod stand_ins;
mod stock;
mod stowing;
mod target;
pub mod town;
pub mod typed;
pub mod usage;
pub mod using;
pub mod waiting;
pub mod weighing;

pub use cup::Cup;
pub use draft::Draft;
pub use stowing::would_wear;
pub use target::{Portion, Position, Target};
