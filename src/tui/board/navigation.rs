//! Moving the cursor, and keeping it in view.

use super::drag::Grip;
use super::layout::Layout;
use super::state::Board;
use crate::party::Party;
use crate::rules::Ledger;
use crate::tui::drawing::BoardRow;
use crate::tui::keys::Action;
use std::mem;

impl Board {
    /// False if the action does not move the cursor. `nth` is which of its keys was pressed.
    pub fn navigate(&mut self, ledger: &Ledger, action: Action, nth: usize) -> bool {
        let count = self.panes.len();
        let focus = self.focus;
        let page = self.height.max(1) as isize;
        match (action, self.is_open_at_cursor(ledger.party())) {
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

    /// A drag arrives at a carrier's name, where it would be stowed. Otherwise the cursor is
    /// where it was left.
    fn visit(&mut self, pane: usize) {
        let arrives = self.drag.is_some() && pane != self.focus;
        self.go(pane, if arrives { 0 } else { self.panes[pane].cursor });
    }

    /// None unless the cursor's row is a container with something to show.
    fn is_open_at_cursor(&self, party: &Party) -> Option<bool> {
        let item = self.item(party).ok()?;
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

    /// Chooses the panes in view, and scrolls them.
    pub fn fit(&mut self, ledger: &Ledger, layout: &Layout) {
        if mem::replace(&mut self.height, layout.rows()) == 0 {
            self.rebuild(ledger);
        }
        self.choose_window(layout.slots().min(self.panes.len()));
        let has_ghost = self.drag().is_some_and(|drag| drag.grip == Grip::Keys);
        for (index, pane) in self.panes.iter_mut().enumerate() {
            let is_focused = index == self.focus;
            let below_cursor = usize::from(is_focused && has_ghost);
            let line = pane.cursor.saturating_sub(1);
            let is_out_of_sight =
                line < pane.scroll || line + below_cursor >= pane.scroll + self.height;
            // By half a page, which costs a slow link far less than a line at a time.
            if is_focused && self.follows_cursor && is_out_of_sight {
                pane.scroll = line.saturating_sub(self.height / 2);
            }
            let last_page = (pane.lines.len() - 1 + below_cursor).saturating_sub(self.height);
            pane.scroll = pane.scroll.min(last_page);
        }
    }

    /// Keeps the cursor's pane in view, and beside it the one that a drag came from.
    fn choose_window(&mut self, slots: usize) {
        let count = self.panes.len();
        let focus = self.focus;
        let source = self
            .drag()
            .and_then(|drag| self.pane_of(drag.source))
            .filter(|_| slots > 1);
        let still_fits = self.window.len() == slots && self.window.iter().all(|&pane| pane < count);
        if still_fits
            && source
                .iter()
                .chain([&focus])
                .all(|pane| self.window.contains(pane))
        {
            return;
        }
        let first = self.window.first().copied().unwrap_or(0);
        let first = first
            .clamp((focus + 1).saturating_sub(slots), focus)
            .min(count - slots);
        self.window = (first..first + slots).collect();
        if let Some(source) = source.filter(|source| !self.window.contains(source)) {
            let last = slots - 1;
            let takes_last = first == focus || (source > focus && self.window[last] != focus);
            self.window[if takes_last { last } else { 0 }] = source;
            self.window.sort();
        }
    }
}
