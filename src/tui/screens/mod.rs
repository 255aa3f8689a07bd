//! The two screens, which join the board and the dialogs to a session.

mod edits;
mod foot;
mod menus;
mod messages;
mod party;
mod request;
mod shortcuts;
mod start;
mod tui;

pub use party::PartyScreen;
pub use request::TerminalRequest;
pub use tui::Tui;
