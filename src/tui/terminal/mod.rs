//! The real terminal.

mod event_loop;
mod modes;
mod watchdog;

pub use event_loop::run;
