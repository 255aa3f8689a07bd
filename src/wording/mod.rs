//! Puts events, notices and hints into English. No other code looks inside a sentence.

mod hints;

pub use hints::{Edge, HintKeys, error};
