//! What happened, and what the user should know of it, as types.

mod import;

pub use import::ImportNotice;
