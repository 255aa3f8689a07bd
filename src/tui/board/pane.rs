//! One carrier's things, laid out as rows: as a tree, or as a character sheet.

use super::berth::Berth;
use super::drag::Grip;
use crate::party::{Carrier, CarrierId, CarrierKind, Item, ItemId, Party, Place, Spot};
use crate::reports::sheet::sections;
use crate::rules::Ledger;
use crate::tui::drawing::BoardRow;
use std::collections::HashMap;
use std::ops::Range;

/// No screen has room for more things than this.
const MOST_COUNTED: usize = 500;

#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub row: BoardRow,
    /// How many containers it is in.
    pub depth: u8,
    pub berth: Option<Berth>,
    /// The top of a place is where a drag can stop, but it seldom takes room.
    pub is_drawn: bool,
}

#[derive(Clone, Debug)]
pub struct Pane {
    pub carrier: CarrierId,
    /// The first is the name.
    pub lines: Vec<Line>,
    /// The few lines that are not drawn, in order.
    undrawn: Vec<usize>,
    pub cursor: usize,
    /// How many rows are scrolled out of sight above.
    pub scroll: usize,
    /// The rows that it would take with everything unfolded.
    pub things: usize,
    /// Everything is unfolded if it all fits. Settled when the pane is first seen.
    pub is_roomy: Option<bool>,
}

/// What decides which rows a pane has.
pub struct Unfolding<'a> {
    /// The containers that have been opened or closed.
    pub folds: &'a HashMap<ItemId, bool>,
    /// A drag can stop at the empty places too, and the mouse needs to see them.
    pub grip: Option<Grip>,
    pub is_sheet: bool,
}

impl Pane {
    /// The cursor and the view stay on the rows that they had in the `old` pane, or else at their height.
    pub fn of(ledger: &Ledger, carrier: &Carrier, old: Option<&Self>, how: &Unfolding) -> Self {
        let mut pane = Self {
            carrier: carrier.id,
            lines: Vec::new(),
            undrawn: Vec::new(),
            cursor: 0,
            scroll: 0,
            things: carrier.items().take(MOST_COUNTED).count(),
            is_roomy: old.and_then(|old| old.is_roomy),
        };
        pane.add(BoardRow::Name, 0, None);
        if how.is_sheet {
            pane.add_sheet(ledger.party(), carrier);
        } else {
            for place in ledger.places(carrier) {
                pane.add_list(ledger.party(), carrier, Spot::On(carrier.id, place), 0, how);
            }
        }
        if let Some(old) = old {
            let same_height = old.cursor.min(pane.lines.len() - 1);
            pane.put_cursor(pane.position(old.line().row).unwrap_or(same_height));
            let above_view = old
                .lines
                .get(old.scroll)
                .and_then(|line| pane.position(line.row));
            pane.scroll = above_view.unwrap_or(old.scroll);
        }
        pane
    }

    fn add(&mut self, row: BoardRow, depth: u8, berth: Option<Berth>) -> &mut Line {
        self.lines.push_mut(Line {
            row,
            depth,
            berth,
            is_drawn: true,
        })
    }

    fn add_sheet(&mut self, party: &Party, carrier: &Carrier) {
        for (section, things) in sections(party, carrier) {
            self.add(BoardRow::Heading(section), 0, None);
            for item in things {
                let spot = party.spot_of(item.id).ok();
                let berth = spot.and_then(|spot| Berth::of(party, carrier, spot));
                self.add(BoardRow::Item(item.id), 0, berth);
            }
        }
    }

    fn add_list(&mut self, party: &Party, on: &Carrier, spot: Spot, depth: u8, how: &Unfolding) {
        let items = party.list(spot);
        let berth = Berth::of(party, on, spot);
        let has_free_hands = spot == Spot::On(on.id, Place::Hands)
            && on.kind == CarrierKind::Character
            && items.is_empty()
            && self.things > 0;
        let top = match spot {
            Spot::On(_, place) => berth.map(|_| BoardRow::Place(place)),
            Spot::Outside(id) => Some(BoardRow::Outside(id)),
            Spot::In(_) => None,
        };
        if let Some(top) = top.filter(|_| how.grip.is_some() || has_free_hands) {
            let is_aimed_at = items.is_empty() && how.grip == Some(Grip::Mouse);
            let is_drawn = has_free_hands || is_aimed_at;
            self.undrawn.extend((!is_drawn).then_some(self.lines.len()));
            self.add(top, depth, berth).is_drawn = is_drawn;
        }
        for item in items {
            self.add(BoardRow::Item(item.id), depth, berth);
            let container = item.kind.container.as_deref();
            let Some(container) = container.filter(|_| self.is_open(item, depth, how.folds)) else {
                continue;
            };
            self.add_list(party, on, Spot::In(item.id), depth + 1, how);
            if container.outside || !item.outside.is_empty() {
                self.add_list(party, on, Spot::Outside(item.id), depth + 1, how);
            }
        }
    }

    pub fn is_open(&self, item: &Item, depth: u8, folds: &HashMap<ItemId, bool>) -> bool {
        let by_default = self.is_roomy == Some(true) || (depth == 0 && !item.hangs_things());
        folds.get(&item.id).copied().unwrap_or(by_default)
    }

    pub fn drawn_among(&self, rows: Range<usize>) -> usize {
        let before = |end| self.undrawn.partition_point(|&row| row < end);
        rows.len() - (before(rows.end) - before(rows.start))
    }

    /// A heading is passed over.
    pub fn put_cursor(&mut self, row: usize) {
        self.cursor = row.min(self.lines.len() - 1);
        self.cursor += usize::from(self.is_heading(self.cursor));
    }

    pub fn is_heading(&self, row: usize) -> bool {
        let line = self.lines.get(row);
        line.is_some_and(|line| matches!(line.row, BoardRow::Heading(_)))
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

    /// The thing after the cursor's and all that it holds, or else the one before.
    pub fn neighbour(&self) -> BoardRow {
        let depth = self.line().depth;
        let mut after = self.lines[self.cursor + 1..].iter();
        let mut before = self.lines[..self.cursor].iter();
        let is_thing = |line: &&Line| matches!(line.row, BoardRow::Item(_));
        after
            .find(|line| line.depth <= depth && is_thing(line))
            .or_else(|| before.rfind(is_thing))
            .map_or(BoardRow::Name, |line| line.row)
    }
}
