//! The one error type: a sentence for the user that says why, and what to do instead.

use std::fmt;

pub type Result<T, E = Refusal> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub(crate) reason: String,
    /// The name or `#id` of an item that was not found, so that the log can say where it went.
    pub missing: Option<String>,
}

impl Refusal {
    /// Refusals quote what was typed or loaded, so the text is cleaned here.
    pub fn new(reason: impl fmt::Display) -> Self {
        Self {
            reason: super::text::clean_lines(&reason.to_string()),
            missing: None,
        }
    }

    pub fn for_want_of(self, item: impl fmt::Display) -> Self {
        Self {
            missing: Some(item.to_string()),
            ..self
        }
    }

    /// Says where the trouble is, such as a file and line.
    pub fn at(self, place: impl fmt::Display) -> Self {
        Self::new(format_args!("{place}: {self}"))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

impl std::error::Error for Refusal {}

/// A [`Refusal`] from a format string.
#[macro_export]
macro_rules! refusal {
    ($($reason:tt)+) => { $crate::party::Refusal::new(format_args!($($reason)+)) };
}

/// Returns a [`Refusal`] from a format string.
#[macro_export]
macro_rules! refuse {
    ($($reason:tt)+) => { return Err($crate::refusal!($($reason)+)) };
}
