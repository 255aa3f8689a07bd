//! What is wrong with a ruleset that reads well but cannot be used.

use crate::party::Error;
use crate::refusal;

pub(super) struct Mistake {
    /// Some text from the line where it is, since reading keeps no positions.
    pub clue: String,
    pub why: Error,
}

impl Mistake {
    pub fn new(clue: &str, why: &str) -> Self {
        Self::from_error(clue, refusal!(Invalid, "{why}"))
    }

    pub fn from_error(clue: &str, why: Error) -> Self {
        Self {
            clue: clue.to_owned(),
            why,
        }
    }
}
