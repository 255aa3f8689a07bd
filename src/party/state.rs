//! What is true of one row just now.

use super::ids::CarrierId;
use super::limits::Qty;
use super::magic::Charges;
use super::merge::{Clash, Merge, merge_field};
use super::name::Note;
use super::place::Spot;
use super::time::Minutes;
use serde::{Deserialize, Serialize};
use std::mem;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ItemState {
    pub note: Note,
    /// The note says only how it was found, and goes when someone takes it.
    pub as_found: bool,
    /// Plans leave it where it is.
    pub pinned: bool,
    /// Plans keep it within reach.
    pub handy: bool,
    pub dropped: Vec<Origin>,
    pub charges: Option<Charges>,
    pub attuned: Option<CarrierId>,
    pub lit: bool,
    /// What is left of a light's time. None for one that is fresh, or lit and endless.
    pub burns: Option<Minutes>,
}

impl Merge for ItemState {
    fn merge(&mut self, from: &Self, to: &Self) -> Result<(), Clash> {
        let Self {
            note,
            as_found,
            pinned,
            handy,
            dropped,
            charges,
            attuned,
            lit,
            burns,
        } = self;
        merge_field(note, &from.note, &to.note)?;
        merge_field(as_found, &from.as_found, &to.as_found)?;
        merge_field(pinned, &from.pinned, &to.pinned)?;
        merge_field(handy, &from.handy, &to.handy)?;
        merge_field(dropped, &from.dropped, &to.dropped)?;
        merge_field(attuned, &from.attuned, &to.attuned)?;
        merge_field(lit, &from.lit, &to.lit)?;
        merge_field(burns, &from.burns, &to.burns)?;
        charges.merge(&from.charges, &to.charges)
    }
}

impl ItemState {
    /// The state of pieces that are split off the row.
    pub fn of_pieces(&self) -> Self {
        let Self {
            note,
            as_found,
            pinned,
            handy,
            dropped: _,
            charges,
            attuned: _,
            lit,
            burns,
        } = self;
        Self {
            note: note.clone(),
            as_found: *as_found,
            pinned: *pinned,
            handy: *handy,
            dropped: Vec::new(),
            charges: *charges,
            attuned: None,
            lit: *lit,
            burns: *burns,
        }
    }

    /// Returns the note that said how it was found, if it had one.
    pub fn take_up(&mut self) -> Option<Note> {
        mem::take(&mut self.as_found).then(|| mem::take(&mut self.note))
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
