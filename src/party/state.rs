//! What is true of one row just now, and what only a GM knows of it.

use super::ids::CarrierId;
use super::limits::Qty;
use super::merge::merge_by_field;
use super::name::{Name, Note};
use super::place::Spot;
use super::stored::is_default;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ItemState {
    pub note: Note,
    /// Plans leave it where it is.
    pub pinned: bool,
    /// Plans keep it within reach.
    pub handy: bool,
    pub dropped: Vec<Origin>,
}

merge_by_field!(ItemState {
    note,
    pinned,
    handy,
    dropped
});

impl ItemState {
    /// The state of pieces that are split off the row.
    pub fn of_pieces(&self) -> Self {
        let Self {
            note,
            pinned,
            handy,
            dropped: _,
        } = self;
        Self {
            note: note.clone(),
            pinned: *pinned,
            handy: *handy,
            dropped: Vec::new(),
        }
    }
}

/// Where part of a stack on the Ground was before it was dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    pub by: CarrierId,
    pub from: Spot,
    pub index: usize,
    pub qty: Qty,
}

/// Goes wherever the thing goes, and keeps it from merging with one that has other secrets.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Secrets {
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// The stand-in name of a thing that is not identified.
    #[serde(skip_serializing_if = "is_default")]
    pub looks: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub gm_note: Note,
}
