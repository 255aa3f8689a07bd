//! The history: a file beside the save that is only ever appended to.
//!
//! Each entry takes two lines. The first says who did what. The second holds the steps that take
//! it back, and is read only when they are needed. The save links to its newest entry, and each
//! entry to the one before, so opening and editing cost the same however long the log is.
//!
//! An entry is written before the save that links to it. After a crash it is therefore either
//! linked and whole, or unreachable. Every line names its version, so a log that an earlier
//! release began is simply carried on, and its old lines are migrated as they are read.

mod appender;
mod reader;
mod record;
mod version_1;

pub use appender::Appender;
pub use reader::{Damage, Reader};
pub use record::{Link, Record};
