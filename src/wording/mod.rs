//! Puts events, notices and hints into English. No other code looks inside a sentence.

mod hints;
mod standing;

pub use hints::{Edge, HintKeys, error};
pub use standing::{cause, effects, extra, feat, item_load, remark, rung_speed, up_to};
