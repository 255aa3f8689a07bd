//! The two screens, which join the board and the dialogs to a session.

mod foot;
mod footer;
mod menus;
mod party;
mod request;
mod shortcuts;
mod start;
mod tui;

pub use party::PartyScreen;
pub use request::TerminalRequest;
pub use tui::Tui;
