//! A line or two for the user to read.

use crate::reports::LoadChange;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Plain,
    Faint,
    Good,
    Bad,
    News,
}

#[derive(Clone, Debug)]
pub struct Remark {
    pub tone: Tone,
    pub text: String,
}

impl Tone {
    pub fn says(self, text: impl Into<String>) -> Remark {
        Remark {
            tone: self,
            text: text.into(),
        }
    }

    pub fn of_change(change: &LoadChange) -> Self {
        if change.slows() {
            Self::Bad
        } else {
            Self::Plain
        }
    }
}
