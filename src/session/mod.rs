//! One person at one party. Every change, from a key, a form or the shell, goes through
//! [`Session::submit`].

mod importing;
mod open_party;
mod outcome;
mod request;

pub use importing::ImportFile;
pub use open_party::{Login, SaveState, Session};
pub use outcome::{Done, Outcome};
pub use request::{Edit, Request};
