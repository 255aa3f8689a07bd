//! Which panes are in view, how far they are scrolled, and how much of them starts unfolded.

use super::drag::Grip;
use super::layout::Layout;
use super::state::{Board, View};
use crate::rules::Ledger;
use crate::tui::drawing::BoardRow;
use ratatui::layout::Rect;

impl Board {
    /// `height` is the area's when no long message has pushed its foot up.
    pub fn fit(&mut self, ledger: &Ledger, area: Rect, height: u16) -> Layout {
        let things = self.panes.iter().map(|pane| pane.things);
        let layout = match self.view {
            View::Carriers => Layout::of(area, height, things),
            View::Sheet | View::Overview => Layout::one_at_a_time(area, self.panes.len()),
        };
        self.choose_window(&layout);
        self.slots = layout.slots(&self.window);
        if self.view == View::Carriers {
            self.unfold_newcomers(ledger, height - area.height);
        }
        self.scroll_to_cursor();
        layout
    }

    /// Keeps the cursor's column in view, and beside it the one that a drag came from.
    fn choose_window(&mut self, layout: &Layout) {
        let (across, count) = layout.columns();
        let focus = layout.column_of(self.focus);
        let source = self.drag().and_then(|drag| self.pane_of(drag.source));
        let source = source
            .map(|pane| layout.column_of(pane))
            .filter(|_| across > 1);
        let still_fits =
            self.window.len() == across && self.window.iter().all(|&column| column < count);
        let mut wanted = source.iter().chain([&focus]);
        if still_fits && wanted.all(|column| self.window.contains(column)) {
            return;
        }
        let first = self.window.first().copied().unwrap_or(0);
        let first = first
            .clamp((focus + 1).saturating_sub(across), focus)
            .min(count - across);
        self.window = (first..first + across).collect();
        if let Some(source) = source.filter(|source| !self.window.contains(source)) {
            let last = across - 1;
            let takes_last = first == focus || (source > focus && self.window[last] != focus);
            self.window[if takes_last { last } else { 0 }] = source;
            self.window.sort();
        }
    }

    /// A pane that is seen for the first time opens as many containers as it has rows for.
    fn unfold_newcomers(&mut self, ledger: &Ledger, lent_to_foot: u16) {
        for index in 0..self.slots.len() {
            let slot = self.slots[index];
            let pane = &mut self.panes[slot.pane];
            if pane.is_roomy.is_some() {
                continue;
            }
            let rows = slot.rows() + usize::from(lent_to_foot);
            pane.is_roomy = Some(pane.things < rows);
            let mut spare = (rows + 1).saturating_sub(pane.lines.len());
            for line in &pane.lines {
                if let BoardRow::Item(id) = line.row
                    && spare > 0
                    && let Ok(item) = ledger.party().item(id)
                    && item.holds_anything()
                    && !pane.is_open(item, line.depth, &self.folds)
                {
                    spare = spare.saturating_sub(item.contents.len() + item.outside.len());
                    self.folds.entry(id).or_insert(true);
                }
            }
            self.rebuild_pane(ledger, slot.pane);
        }
    }

    fn scroll_to_cursor(&mut self) {
        let has_ghost = self.drag().is_some_and(|drag| drag.grip == Grip::Keys);
        for slot in &self.slots {
            let pane = &mut self.panes[slot.pane];
            let rows = slot.rows().max(1);
            let is_focused = slot.pane == self.focus;
            let ghost = usize::from(is_focused && has_ghost);
            // Rows that are not drawn leave room for more.
            let reach = |from: usize| {
                let below = pane.lines.iter().enumerate().skip(from + 1);
                let mut drawn = below.filter(|(_, line)| line.is_drawn);
                let first_unseen = drawn.nth(rows.saturating_sub(ghost).max(1));
                first_unseen.map_or(usize::MAX, |(row, _)| row)
            };
            let is_in_sight = (pane.scroll + 1..reach(pane.scroll)).contains(&pane.cursor.max(1));
            // By half a page, which costs a slow link far less than a line at a time.
            if is_focused && self.follows_cursor && !is_in_sight {
                pane.scroll = pane.cursor.saturating_sub(1 + (rows - ghost) / 2);
            }
            let from_the_end = pane.lines.iter().enumerate().rev();
            let mut drawn = from_the_end.filter(|(_, line)| line.is_drawn);
            let last_page = drawn.nth(rows.saturating_sub(ghost).max(1));
            pane.scroll = pane.scroll.min(last_page.map_or(0, |(row, _)| row));
        }
    }
}
