//! All that the board's views read.

use super::loads::Loads;
use super::state::Board;
use crate::party::{Party, Speed, Spot};
use crate::rules::{Ledger, Rules};
use crate::session::{SaveState, Session};
use crate::tui::keys::Keymap;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub session: &'a Session,
    pub board: &'a Board,
    pub loads: &'a Loads,
}

/// The party's pace, and what the drop would make it.
pub struct Pace {
    pub before: Speed,
    pub after: Speed,
}

impl<'a> Scene<'a> {
    pub fn ledger(self) -> &'a Ledger {
        self.session.ledger()
    }

    pub fn party(self) -> &'a Party {
        self.session.party()
    }

    pub fn rules(self) -> &'a Rules {
        self.ledger().rules()
    }

    pub fn may_edit(self) -> bool {
        self.session.save_state() != SaveState::ViewOnly
    }

    /// The letter that would put the drag down at a spot.
    pub(super) fn letter_of(self, spot: Spot) -> Option<char> {
        let mut places = self.loads.offers.here()?.places.iter();
        Some(places.find(|place| place.spot == spot)?.letter)
    }

    pub(super) fn pace(self) -> Option<Pace> {
        if !self.rules().has_speeds() {
            return None;
        }
        let travellers: Vec<_> = self
            .ledger()
            .travellers()
            .map(|carrier| carrier.id)
            .collect();
        let changes = || {
            self.loads
                .shown()
                .iter()
                .filter(|change| travellers.contains(&change.id))
        };
        Some(Pace {
            before: changes().filter_map(|change| change.before.speed()).min()?,
            after: changes().filter_map(|change| change.after.speed()).min()?,
        })
    }

    /// The key that jumps to a pane, with a space after it, if it has one.
    pub(super) fn jump_key(self, keymap: &Keymap, pane: usize) -> String {
        let key = self.board.jump_key(keymap, pane);
        key.map(|key| format!("{key} ")).unwrap_or_default()
    }
}
