//! The screen. Each part imports only from those listed above it.

pub mod keys;

mod config;

mod drawing;

mod board;

mod dialogs;

mod screens;

mod terminal;

pub use config::{Config, Theme};
pub use keys::{Decoder, Input};
pub use screens::{PartyScreen, TerminalRequest, Tui};
pub use terminal::run;
