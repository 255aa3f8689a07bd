//! What has been picked up.

use crate::actions::moving::{Held, IfFull, MoveItems};
use crate::actions::{Portion, Target};
use crate::events::Roll;
use crate::party::{CarrierId, ItemId, Party, Result, text};
use crate::tui::drawing::BoardRow;
use crate::{refuse, wording};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    Keys,
    Mouse,
}

#[derive(Clone, Debug)]
pub struct Drag {
    pub held: Vec<Held>,
    pub source: CarrierId,
    pub grip: Grip,
    /// Of the dice that said how many, for the log.
    pub rolls: Vec<Roll>,
    /// The cursor's row when it began, and the row to go on from once that one has gone.
    pub(super) began_at: Option<(BoardRow, BoardRow)>,
}

impl Drag {
    pub fn new(party: &Party, portions: &[Portion], grip: Grip) -> Result<Self> {
        let Some(first) = portions.first() else {
            refuse!(Impossible, "Move to an item first.")
        };
        let held = portions.iter().map(|&portion| Held::of(party, portion));
        Ok(Self {
            held: held.collect::<Result<_>>()?,
            source: party.holder(first.id)?.id,
            grip,
            rolls: Vec::new(),
            began_at: None,
        })
    }

    pub fn label(&self) -> String {
        match &self.held[..] {
            [held] => wording::thing(&held.thing),
            several => text::counted(several.len(), "row"),
        }
    }

    pub fn holds(&self, id: ItemId) -> bool {
        self.held.iter().any(|held| held.thing.id == id)
    }

    pub fn would_go_inside(&self, party: &Party, row: ItemId) -> bool {
        party
            .item(row)
            .is_ok_and(|item| item.kind.container.is_some())
            && !self.holds(row)
    }

    /// False if someone else has taken any of it.
    pub fn is_still_there(&self, party: &Party) -> bool {
        self.held
            .iter()
            .all(|held| held.check_still_there(party).is_ok())
    }

    pub fn request(&self, to: Target, if_full: IfFull) -> MoveItems {
        MoveItems {
            held: self.held.clone(),
            to,
            if_full,
        }
    }
}
