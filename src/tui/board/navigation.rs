//! Moving the cursor.

use super::state::{Board, View};
use crate::party::Party;
use crate::rules::Ledger;
use crate::tui::drawing::BoardRow;
use crate::tui::keys::Action;

impl Board {
    /// False if the action does not move the cursor. `nth` is which of its keys was pressed.
    pub fn navigate(&mut self, ledger: &Ledger, action: Action, nth: usize) -> bool {
        let count = self.panes.len();
        let focus = self.focus;
        let slot = self.slots.iter().find(|slot| slot.pane == focus);
        let page = slot.map_or(1, |slot| slot.rows_in_column().max(1)) as isize;
        match (action, self.is_open_at_cursor(ledger.party())) {
            _ if self.view == View::Overview && self.walk_overview(action, page) => {}
            (Action::Left, _) if self.view == View::Sheet => self.go_to_section(-1),
            (Action::Right, _) if self.view == View::Sheet => self.go_to_section(1),
            (Action::Up, _) => self.step(-1),
            (Action::Down, _) | (Action::Right, Some(true)) => self.step(1),
            (Action::PageUp, _) => self.step(-page),
            (Action::PageDown, _) => self.step(page),
            (Action::Top, _) => self.go(focus, 0),
            (Action::Bottom, _) => self.go(focus, usize::MAX),
            (Action::Left, Some(true)) | (Action::Right, Some(false)) => self.toggle_fold(ledger),
            (Action::Left, _) => match self.pane().parent() {
                Some(parent) => self.go(focus, parent),
                None => self.visit(focus.saturating_sub(1)),
            },
            (Action::Right, _) => self.visit((focus + 1).min(count - 1)),
            (Action::NextCarrier, _) => self.visit((focus + 1) % count),
            (Action::PreviousCarrier, _) => self.visit((focus + count - 1) % count),
            (Action::Jump, _) if nth == 0 => self.go(count - 1, 0),
            (Action::Jump, _) if nth < count => self.go(nth - 1, 0),
            (Action::Jump, _) => {}
            _ => return false,
        }
        true
    }

    /// There each carrier is one row.
    fn walk_overview(&mut self, action: Action, page: isize) -> bool {
        let by = match action {
            Action::Up | Action::Left => -1,
            Action::Down | Action::Right => 1,
            Action::PageUp => -page,
            Action::PageDown => page,
            Action::Top => isize::MIN,
            Action::Bottom => isize::MAX,
            _ => return false,
        };
        self.go(self.focus.saturating_add_signed(by), 0);
        true
    }

    /// To the first thing of a sheet's next section, or of the one before.
    fn go_to_section(&mut self, way: isize) {
        let pane = self.pane();
        let headings: Vec<_> = (0..pane.lines.len())
            .filter(|&row| pane.is_heading(row))
            .collect();
        let passed = headings.partition_point(|&row| row < pane.cursor);
        let section = passed.checked_add_signed(way - 1);
        if let Some(&row) = section.and_then(|section| headings.get(section)) {
            self.go(self.focus, row);
        }
    }

    /// A drag arrives at a carrier's name, where it would be stowed. Otherwise the cursor is
    /// where it was left.
    fn visit(&mut self, pane: usize) {
        let arrives = self.drag.is_some() && pane != self.focus;
        self.go(pane, if arrives { 0 } else { self.panes[pane].cursor });
    }

    /// None unless the cursor's row is a container with something to show.
    pub(super) fn is_open_at_cursor(&self, party: &Party) -> Option<bool> {
        let item = self
            .item(party)
            .ok()
            .filter(|_| self.view == View::Carriers)?;
        let opens = item.holds_anything() || item.kind.container.as_ref()?.outside;
        opens.then(|| {
            self.pane()
                .is_open(item, self.pane().line().depth, &self.folds)
        })
    }

    pub(super) fn toggle_fold(&mut self, ledger: &Ledger) {
        if let (BoardRow::Item(id), Some(is_open)) =
            (self.row(), self.is_open_at_cursor(ledger.party()))
        {
            self.folds.insert(id, !is_open);
            self.rebuild(ledger);
        }
    }
}
