//! Forms. Each asks only for what the party's ruleset uses, and builds the same request as flags do.

pub mod carriers;
mod fields;
mod form;
pub mod items;
pub mod money;
pub mod party;
mod paths;
mod picker;
pub mod secrets;
pub mod sharing;

pub use fields::{Field, Fields};
