//! The carriers' trees as rows: what is folded, where the cursor is, and what is in view.

use crate::party::{CarrierId, CarrierKind, Item, ItemId, Party, Place, Spot};
use crate::rules::Ledger;
use std::collections::{BTreeSet, HashMap};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Row {
    /// Drawn as the pane's title.
    Name,
    Place(Place),
    Item(ItemId),
    Outside(ItemId),
}

#[derive(Clone, Debug)]
pub struct Pane {
    pub carrier: CarrierId,
    /// With their depths. The first is the name.
    pub rows: Vec<(Row, u8)>,
    pub cursor: usize,
    /// How many rows are scrolled out of sight above.
    pub scroll: usize,
    /// Everything starts unfolded if it all fits. Settled when the height is first known.
    roomy: Option<bool>,
}

#[derive(Clone, Debug, Default)]
pub struct Board {
    pub panes: Vec<Pane>,
    pub focus: usize,
    /// The panes in view, left to right.
    pub window: Vec<usize>,
    pub marks: BTreeSet<ItemId>,
    /// The rows that a pane has room for.
    pub height: usize,
    /// The view keeps the cursor in sight, until the wheel takes it elsewhere.
    following: bool,
    folds: HashMap<ItemId, bool>,
}

impl Board {
    pub fn new(ledger: &Ledger) -> Self {
        let mut board = Self {
            following: true,
            ..Self::default()
        };
        board.rebuild(ledger, false);
        let pane = &mut board.panes[0];
        pane.cursor = pane
            .rows
            .iter()
            .position(|(row, _)| matches!(row, Row::Item(_)))
            .unwrap_or(0);
        board
    }

    pub fn pane(&self) -> &Pane {
        &self.panes[self.focus]
    }

    pub fn carrier(&self) -> CarrierId {
        self.pane().carrier
    }

    pub fn row(&self) -> Row {
        self.pane().rows[self.pane().cursor].0
    }

    pub fn item(&self) -> Option<ItemId> {
        if let Row::Item(id) = self.row() {
            Some(id)
        } else {
            None
        }
    }

    /// Lays the rows out again. Each cursor stays on its row, or else at its height.
    pub fn rebuild(&mut self, ledger: &Ledger, dragging: bool) {
        let focused = self.panes.get(self.focus).map(|pane| pane.carrier);
        let old = std::mem::take(&mut self.panes);
        for carrier in ledger.party().carriers() {
            let old = old.iter().find(|pane| pane.carrier == carrier.id);
            let fits = || {
                carrier
                    .items()
                    .map(|item| 1 + usize::from(!item.outside.is_empty()))
                    .take(self.height)
                    .sum::<usize>()
                    + 3
                    <= self.height
            };
            let roomy = old
                .and_then(|pane| pane.roomy)
                .or((self.height > 0).then(fits));
            let mut pane = Pane {
                carrier: carrier.id,
                rows: vec![(Row::Name, 0)],
                cursor: 0,
                scroll: 0,
                roomy,
            };
            for place in ledger.places(carrier) {
                let always = matches!(place, Place::Hands | Place::Worn)
                    || (carrier.kind, place) == (CarrierKind::Mount, Place::Carried);
                if carrier.kind.places().len() > 1
                    && (always || dragging || !carrier.place(place).is_empty())
                {
                    pane.rows.push((Row::Place(place), 0));
                }
                carrier
                    .place(place)
                    .iter()
                    .for_each(|item| self.lay_out(&mut pane, item, 0, dragging));
            }
            if let Some(old) = old {
                let same = pane
                    .rows
                    .iter()
                    .position(|(row, _)| *row == old.rows[old.cursor].0);
                (pane.cursor, pane.scroll) = (
                    same.unwrap_or(old.cursor.min(pane.rows.len() - 1)),
                    old.scroll,
                );
            }
            self.panes.push(pane);
        }
        let same = self
            .panes
            .iter()
            .position(|pane| Some(pane.carrier) == focused);
        self.focus = same.unwrap_or(self.focus.min(self.panes.len() - 1));
        self.marks.retain(|&id| ledger.party().item(id).is_ok());
    }

    fn lay_out(&self, pane: &mut Pane, item: &Item, depth: u8, dragging: bool) {
        pane.rows.push((Row::Item(item.id), depth));
        let Some(container) = item
            .kind
            .container
            .as_deref()
            .filter(|_| self.is_open(pane, item, depth))
        else {
            return;
        };
        item.contents
            .iter()
            .for_each(|child| self.lay_out(pane, child, depth + 1, dragging));
        if !item.outside.is_empty() || (dragging && container.outside) {
            pane.rows.push((Row::Outside(item.id), depth + 1));
            item.outside
                .iter()
                .for_each(|child| self.lay_out(pane, child, depth + 2, dragging));
        }
    }

    pub fn is_open(&self, pane: &Pane, item: &Item, depth: u8) -> bool {
        let by_default = pane.roomy == Some(true) || (depth == 0 && !item.hangs_things());
        self.folds.get(&item.id).copied().unwrap_or(by_default)
    }

    /// Whether the cursor's row is open, if it is a container with something to show.
    pub fn open_at_cursor(&self, party: &Party) -> Option<bool> {
        let item = party.item(self.item()?).ok()?;
        let opens = item.holds_anything() || item.kind.container.as_ref()?.outside;
        opens.then(|| self.is_open(self.pane(), item, self.pane().rows[self.pane().cursor].1))
    }

    /// Takes effect at the next rebuild.
    pub fn set_open(&mut self, id: ItemId, open: bool) {
        self.folds.insert(id, open);
    }

    pub fn go(&mut self, pane: usize, row: usize) {
        self.focus = pane.min(self.panes.len() - 1);
        let pane = &mut self.panes[self.focus];
        (pane.cursor, self.following) = (row.min(pane.rows.len() - 1), true);
    }

    /// Goes to a row, but nothing scrolls under the pointer.
    pub fn point(&mut self, carrier: CarrierId, row: Row) {
        self.go_to_row(carrier, row);
        self.following = false;
    }

    pub fn step(&mut self, by: isize) {
        self.go(self.focus, self.pane().cursor.saturating_add_signed(by));
    }

    /// To the carrier's name, if the row is gone.
    pub fn go_to_row(&mut self, carrier: CarrierId, row: Row) {
        if let Some(pane) = self.panes.iter().position(|pane| pane.carrier == carrier) {
            self.go(
                pane,
                self.panes[pane]
                    .rows
                    .iter()
                    .position(|(other, _)| *other == row)
                    .unwrap_or(0),
            );
        }
    }

    /// Unfolds the containers around an item, and puts the cursor on it.
    pub fn reveal(&mut self, ledger: &Ledger, id: ItemId, dragging: bool) {
        let party = ledger.party();
        let (Ok(spot), Ok(holder)) = (party.spot_of(id), party.holder(id)) else {
            return;
        };
        party
            .outward(spot)
            .filter_map(Spot::container)
            .for_each(|around| self.set_open(around, true));
        self.rebuild(ledger, dragging);
        self.go_to_row(holder.id, Row::Item(id));
    }

    /// The row that the cursor's row is nested in.
    pub fn parent(&self) -> Option<usize> {
        let pane = self.pane();
        pane.rows[..pane.cursor]
            .iter()
            .rposition(|(_, depth)| *depth < pane.rows[pane.cursor].1)
    }

    pub fn scroll(&mut self, carrier: CarrierId, by: isize) {
        if let Some(pane) = self.panes.iter_mut().find(|pane| pane.carrier == carrier) {
            (pane.scroll, self.following) = (pane.scroll.saturating_add_signed(by), false);
        }
    }

    /// Chooses the panes in view and scrolls them. `also` stays in view beside the cursor's
    /// pane, and `spare` rows stay free below the cursor.
    pub fn fit(&mut self, slots: usize, also: Option<CarrierId>, spare: usize) {
        let (count, slots) = (self.panes.len(), slots.min(self.panes.len()));
        let also = self
            .panes
            .iter()
            .position(|pane| Some(pane.carrier) == also)
            .filter(|_| slots > 1);
        let wanted = |window: &[usize]| {
            window.contains(&self.focus) && also.is_none_or(|also| window.contains(&also))
        };
        if !(self.window.len() == slots
            && self.window.iter().all(|&pane| pane < count)
            && wanted(&self.window))
        {
            let first = self.window.first().copied().unwrap_or(0);
            let first = first
                .clamp((self.focus + 1).saturating_sub(slots), self.focus)
                .min(count - slots);
            self.window = (first..first + slots).collect();
            if let Some(also) = also.filter(|also| !self.window.contains(also)) {
                let farthest = if self.window[0] == self.focus
                    || (also > self.focus && self.window[slots - 1] != self.focus)
                {
                    slots - 1
                } else {
                    0
                };
                self.window[farthest] = also;
                self.window.sort();
            }
        }
        for (index, pane) in self.panes.iter_mut().enumerate() {
            let spare = if index == self.focus { spare } else { 0 };
            let line = pane.cursor.saturating_sub(1);
            // By half a page, which costs a slow link far less than a line at a time.
            if index == self.focus
                && self.following
                && (line < pane.scroll || line + spare >= pane.scroll + self.height)
            {
                pane.scroll = line.saturating_sub(self.height / 2);
            }
            pane.scroll = pane
                .scroll
                .min((pane.rows.len() - 1 + spare).saturating_sub(self.height));
        }
    }
}
