//! One carrier's tree, laid out as rows.

use crate::party::{Carrier, CarrierId, CarrierKind, Item, ItemId, ItemList, Place};
use crate::rules::Ledger;
use crate::tui::drawing::BoardRow;
use std::collections::HashMap;

#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub row: BoardRow,
    /// How many containers it is in.
    pub depth: u8,
}

#[derive(Clone, Debug)]
pub struct Pane {
    pub carrier: CarrierId,
    /// The first is the name.
    pub lines: Vec<Line>,
    pub cursor: usize,
    /// How many rows are scrolled out of sight above.
    pub scroll: usize,
    /// Everything starts unfolded if it all fits. Settled when the height is first known.
    is_roomy: Option<bool>,
}

/// What decides which rows a pane has.
pub struct Unfolding<'a> {
    /// The containers that the user has opened or closed.
    pub folds: &'a HashMap<ItemId, bool>,
    /// A drag is shown the empty places too.
    pub is_dragging: bool,
    pub height: usize,
}

impl Pane {
    /// The cursor stays on the row that it had in the `old` pane, or else at its height.
    pub fn of(ledger: &Ledger, carrier: &Carrier, old: Option<&Self>, how: &Unfolding) -> Self {
        const HEADINGS: usize = 3;
        let fits = || {
            let rows = carrier
                .items()
                .map(|item| 1 + usize::from(!item.outside.is_empty()));
            rows.take(how.height).sum::<usize>() + HEADINGS <= how.height
        };
        let is_roomy = old
            .and_then(|old| old.is_roomy)
            .or_else(|| (how.height > 0).then(fits));
        let mut pane = Self {
            carrier: carrier.id,
            lines: Vec::new(),
            cursor: 0,
            scroll: 0,
            is_roomy,
        };
        pane.add(BoardRow::Name, 0);
        for place in ledger.places(carrier) {
            let is_usual = matches!(
                (carrier.kind, place),
                (_, Place::Hands | Place::Worn) | (CarrierKind::Mount, Place::Carried)
            );
            let has_heading = is_usual || how.is_dragging || !carrier.place(place).is_empty();
            if has_heading && carrier.kind.places().len() > 1 {
                pane.add(BoardRow::Place(place), 0);
            }
            pane.add_items(carrier.place(place), 0, how);
        }
        if let Some(old) = old {
            pane.cursor = pane
                .position(old.line().row)
                .unwrap_or(old.cursor.min(pane.lines.len() - 1));
            pane.scroll = old.scroll;
        }
        pane
    }

    fn add(&mut self, row: BoardRow, depth: u8) {
        self.lines.push(Line { row, depth });
    }

    fn add_items(&mut self, items: &ItemList, depth: u8, how: &Unfolding) {
        for item in items {
            self.add(BoardRow::Item(item.id), depth);
            let container = item.kind.container.as_deref();
            let Some(container) = container.filter(|_| self.is_open(item, depth, how.folds)) else {
                continue;
            };
            self.add_items(&item.contents, depth + 1, how);
            if !item.outside.is_empty() || (how.is_dragging && container.outside) {
                self.add(BoardRow::Outside(item.id), depth + 1);
                self.add_items(&item.outside, depth + 2, how);
            }
        }
    }

    pub fn is_open(&self, item: &Item, depth: u8, folds: &HashMap<ItemId, bool>) -> bool {
        let by_default = self.is_roomy == Some(true) || (depth == 0 && !item.hangs_things());
        folds.get(&item.id).copied().unwrap_or(by_default)
    }

    /// The cursor's.
    pub fn line(&self) -> Line {
        self.lines[self.cursor]
    }

    pub fn position(&self, row: BoardRow) -> Option<usize> {
        self.lines.iter().position(|line| line.row == row)
    }

    /// The row that the cursor's row is nested in.
    pub fn parent(&self) -> Option<usize> {
        self.lines[..self.cursor]
            .iter()
            .rposition(|line| line.depth < self.line().depth)
    }
}
