//! From the terminal's events to actions.

mod bindings;
mod decoder;
mod key;
mod keymap;
pub mod menus;

pub use bindings::{Action, BINDINGS, Binding, Context, Topic};
pub use decoder::{Decoder, Input};
pub use key::Key;
pub use keymap::Keymap;
