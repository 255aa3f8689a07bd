//! Puts events, notices and hints into English. No other code looks inside a sentence.

mod hints;
mod import;
mod standing;

pub use hints::{Edge, HintKeys, error};
pub use import::import_notice;
pub use standing::{cause, effects, extra, feat, item_load, remark, rung_speed, up_to};
