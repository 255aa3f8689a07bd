//! The real terminal.

mod event_loop;
mod modes;

pub use event_loop::run;
