//! An entry as the log keeps it.

use crate::events::Entry;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

/// Where an entry starts. Its time tells it from whatever else might lie there.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Link {
    pub(super) offset: u64,
    pub time: Timestamp,
}

/// Damage may shift an entry along the file, and it is still the same.
impl PartialEq for Link {
    fn eq(&self, other: &Self) -> bool {
        self.time == other.time
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub entry: Entry,
    pub previous: Option<Link>,
    /// Of the save as it was written with this entry.
    pub checksum: u32,

    #[serde(skip)]
    pub(super) offset: u64,
}

impl Record {
    pub fn link(&self) -> Link {
        Link {
            offset: self.offset,
            time: self.entry.time,
        }
    }
}
