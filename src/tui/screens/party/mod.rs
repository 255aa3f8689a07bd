//! The party's screen, which joins the board and the open dialog to a session.

mod input;
mod performing;
mod state;

pub use state::PartyScreen;
