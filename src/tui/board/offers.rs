//! Where a drag could go, worked out once for each carrier that it visits.

use super::destinations::{Destinations, prospect};
use super::drag::Grip;
use super::state::Board;
use crate::actions::{Portion, Target};
use crate::party::CarrierId;
use crate::session::Session;
use crate::tui::drawing::Remark;
use crate::tui::keys::{Action, Keymap};
use std::collections::HashMap;

#[derive(Default)]
pub struct Offers {
    /// What they are for. Empty unless the keys are dragging.
    held: Vec<Portion>,
    pages: HashMap<(CarrierId, usize), Destinations>,
    /// The cursor's carrier, and which of its pages has the letters.
    current: Option<(CarrierId, usize)>,
    /// What stowing it would do to each carrier that has a key, by its pane.
    takers: Vec<(usize, Remark)>,
}

impl Offers {
    pub fn update(&mut self, session: &Session, board: &Board, keymap: &Keymap) {
        let Some(drag) = board.drag().filter(|drag| drag.grip == Grip::Keys) else {
            *self = Self::default();
            return;
        };
        let held = drag.held.iter().map(|held| held.portion());
        if !held.clone().eq(self.held.iter().copied()) {
            let keys = keymap.keys(Action::Jump).len();
            let takers = board.panes.iter().enumerate().filter(|(pane, other)| {
                pane + 1 < keys && ![drag.source, CarrierId::GROUND].contains(&other.carrier)
            });
            let takers = takers.filter_map(|(pane, taker)| {
                let to = Target::Stow(taker.carrier);
                Some((pane, prospect(session, drag, to, taker.carrier)?))
            });
            self.forget();
            self.held = held.collect();
            self.takers = takers.collect();
        }
        let Ok(carrier) = session.party().carrier(board.carrier()) else {
            return;
        };
        let same = self.current.filter(|(id, _)| *id == carrier.id);
        let (_, page) = *self.current.insert(same.unwrap_or((carrier.id, 0)));
        self.pages.entry((carrier.id, page)).or_insert_with(|| {
            Destinations::on(session, drag, carrier, &keymap.spare_letters(), page)
        });
    }

    /// After an edit. The letters stay on the page that they were on.
    pub fn forget(&mut self) {
        *self = Self {
            current: self.current,
            ..Self::default()
        };
    }

    /// On the cursor's carrier.
    pub fn here(&self) -> Option<&Destinations> {
        self.pages.get(&self.current?)
    }

    pub fn takers(&self) -> &[(usize, Remark)] {
        &self.takers
    }

    /// After the last page comes the first.
    pub fn turn_page(&mut self) {
        let is_last = self.here().is_none_or(|here| here.is_last_page);
        if let Some((_, page)) = &mut self.current {
            *page = if is_last { 0 } else { *page + 1 };
        }
    }
}
