//! Where the cursor is, and what is folded, marked, held and in view.

use super::drag::{Drag, Grip};
use super::layout::Slot;
use super::pane::{Pane, Unfolding};
use crate::actions::dropping::pack_of;
use crate::actions::moving::Held;
use crate::actions::{Portion, Position, Target};
use crate::events::Roll;
use crate::party::{Carrier, CarrierId, CarrierKind, Item, ItemId, Party, Place, Result, Spot};
use crate::refuse;
use crate::rules::Ledger;
use crate::tui::drawing::BoardRow;
use crate::tui::keys::{Action, Key, Keymap};
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum View {
    /// Side by side, each as a tree.
    #[default]
    Carriers,
    /// One carrier, by what a player looks for.
    Sheet,
    /// One line for each.
    Overview,
}

#[derive(Clone, Debug, Default)]
pub struct Board {
    pub(super) view: View,
    pub(super) panes: Vec<Pane>,
    pub(super) focus: usize,
    /// The columns in view, left to right, and their panes.
    pub(super) window: Vec<usize>,
    pub(super) slots: Vec<Slot>,
    pub(super) marks: BTreeSet<ItemId>,
    pub(super) drag: Option<Drag>,
    pub(super) folds: HashMap<ItemId, bool>,

    /// The view keeps the cursor in sight, until the mouse takes it elsewhere.
    pub(super) follows_cursor: bool,
}

impl Board {
    /// Opens on the login's own character, if it has one.
    pub fn new(ledger: &Ledger, login: &str) -> Self {
        let mut board = Self::default();
        board.rebuild(ledger);
        let own = ledger
            .party()
            .carriers()
            .enumerate()
            .filter(|(_, carrier)| carrier.is_played_by(login));
        board.focus = own
            .min_by_key(|(_, carrier)| carrier.kind != CarrierKind::Character)
            .map_or(0, |(pane, _)| pane);
        let first_item = board
            .pane()
            .lines
            .iter()
            .position(|line| matches!(line.row, BoardRow::Item(_)));
        board.go(board.focus, first_item.unwrap_or(0));
        board
    }

    pub(super) fn pane(&self) -> &Pane {
        &self.panes[self.focus]
    }

    pub fn carrier(&self) -> CarrierId {
        self.pane().carrier
    }

    pub fn row(&self) -> BoardRow {
        match self.view {
            View::Overview => BoardRow::Name,
            View::Carriers | View::Sheet => self.pane().line().row,
        }
    }

    /// All that says what an action would be done to.
    pub fn subject(&self) -> (CarrierId, BoardRow, usize) {
        (self.carrier(), self.row(), self.marks.len())
    }

    pub fn view(&self) -> View {
        self.view
    }

    /// The cursor stays on its thing.
    pub fn show(&mut self, ledger: &Ledger, view: View) {
        let row = self.row();
        self.view = view;
        match row {
            BoardRow::Item(id) => self.reveal(ledger, id),
            _ => self.rebuild(ledger),
        }
    }

    pub fn jump_key(&self, keymap: &Keymap, pane: usize) -> Option<Key> {
        let nth = (pane + 1) % self.panes.len();
        keymap.keys(Action::Jump).get(nth).copied()
    }

    pub fn item<'a>(&self, party: &'a Party) -> Result<&'a Arc<Item>> {
        match self.row() {
            BoardRow::Item(id) => party.item(id),
            _ => refuse!(Impossible, "Move to an item first."),
        }
    }

    pub fn drag(&self) -> Option<&Drag> {
        self.drag.as_ref()
    }

    pub fn has_marks(&self) -> bool {
        !self.marks.is_empty()
    }

    pub fn is_marked(&self, id: ItemId) -> bool {
        self.marks.contains(&id)
    }

    pub fn clear_marks(&mut self) {
        self.marks.clear();
    }

    pub fn toggle_mark(&mut self, party: &Party) -> Result<()> {
        let id = self.item(party)?.id;
        if !self.marks.remove(&id) {
            self.marks.insert(id);
        }
        self.step(1);
        Ok(())
    }

    /// The marked rows in the party's order, or else the cursor's.
    pub fn chosen(&self, party: &Party) -> Result<Vec<Portion>> {
        if self.marks.is_empty() {
            return Ok(vec![Portion::all(self.item(party)?)]);
        }
        Ok(party
            .items()
            .filter(|item| self.marks.contains(&item.id))
            .map(Portion::all)
            .collect())
    }

    /// For what works on one row: the marked one, or else the cursor's.
    pub fn one_chosen<'a>(&self, party: &'a Party) -> Result<&'a Arc<Item>> {
        match self.chosen(party)?[..] {
            [one] => party.item(one.id),
            _ => refuse!(
                Impossible,
                "That works on one row, and several are marked. Clear the marks first."
            ),
        }
    }

    /// On a carrier's name with nothing marked: all that lies in a stash, or is carried loose.
    pub fn loose_things<'a>(&self, party: &'a Party) -> impl Iterator<Item = &'a Arc<Item>> {
        let applies = !matches!(self.row(), BoardRow::Item(_)) && self.marks.is_empty();
        let things = party.list(Spot::On(self.carrier(), Place::Carried)).iter();
        things.take_while(move |item| applies && !item.is_hidden())
    }

    /// A container that holds several things, or else the one that a thing is in. Of a carrier, its pack.
    pub fn list_to_sort(&self, ledger: &Ledger) -> Result<Spot> {
        let party = ledger.party();
        let carrier = party.carrier(self.carrier())?;
        match (self.one_chosen(party), pack_of(ledger.rules(), carrier)) {
            (Ok(item), _) if item.contents.len() > 1 => Ok(Spot::In(item.id)),
            (Ok(item), _) => party.spot_of(item.id),
            (Err(why), _) if self.has_marks() => Err(why),
            (_, Some(pack)) => Ok(Spot::In(pack.id)),
            (_, None) => Ok(Spot::On(carrier.id, Place::Carried)),
        }
    }

    /// Where new things go: into the cursor's container or place, or else stowed on its carrier.
    pub fn place_for_new(&self, party: &Party) -> Result<Target> {
        let spot = match self.row() {
            BoardRow::Name | BoardRow::Heading(_) => None,
            BoardRow::Place(place) => Some(Spot::On(self.carrier(), place)),
            BoardRow::Outside(id) => Some(Spot::Outside(id)),
            BoardRow::Item(id) if party.item(id)?.kind.container.is_some() => Some(Spot::In(id)),
            BoardRow::Item(id) => {
                Some(party.spot_of(id)?).filter(|spot| spot.container().is_some())
            }
        };
        Ok(spot.map_or(Target::Stow(self.carrier()), |spot| {
            Target::At(spot, Position::Last)
        }))
    }

    /// Lays the rows out again, after any change to the party, the folds or the drag.
    pub fn rebuild(&mut self, ledger: &Ledger) {
        let focused = self.panes.get(self.focus).map(|pane| pane.carrier);
        let how = self.unfolding();
        let pane_of = |carrier: &Carrier| {
            let old = self.panes.iter().find(|pane| pane.carrier == carrier.id);
            Pane::of(ledger, carrier, old, &how)
        };
        self.panes = ledger.party().carriers().map(pane_of).collect();
        let same = focused.and_then(|carrier| self.pane_of(carrier));
        self.focus = same.unwrap_or(self.focus.min(self.panes.len() - 1));
        self.marks.retain(|&id| ledger.party().has(id));
    }

    pub(super) fn rebuild_pane(&mut self, ledger: &Ledger, pane: usize) {
        let old = &self.panes[pane];
        if let Ok(carrier) = ledger.party().carrier(old.carrier) {
            self.panes[pane] = Pane::of(ledger, carrier, Some(old), &self.unfolding());
        }
    }

    fn unfolding(&self) -> Unfolding<'_> {
        Unfolding {
            folds: &self.folds,
            grip: self.drag().map(|drag| drag.grip),
            is_sheet: self.view == View::Sheet,
        }
    }

    pub(super) fn pane_of(&self, carrier: CarrierId) -> Option<usize> {
        self.panes.iter().position(|pane| pane.carrier == carrier)
    }

    pub(super) fn go(&mut self, pane: usize, row: usize) {
        self.focus = pane.min(self.panes.len() - 1);
        self.panes[self.focus].put_cursor(row);
        self.follows_cursor = true;
    }

    pub fn step(&mut self, by: isize) {
        let row = self.pane().cursor.saturating_add_signed(by);
        let passes_heading = by < 0 && self.pane().is_heading(row);
        self.go(self.focus, row - usize::from(passes_heading));
    }

    /// To the carrier's name, if the row is gone.
    pub fn go_to_row(&mut self, carrier: CarrierId, row: BoardRow) {
        if let Some(pane) = self.pane_of(carrier) {
            self.go(pane, self.panes[pane].position(row).unwrap_or(0));
        }
    }

    /// Unfolds the containers around an item, and puts the cursor on it.
    pub fn reveal(&mut self, ledger: &Ledger, id: ItemId) {
        let party = ledger.party();
        let (Ok(spot), Ok(holder)) = (party.spot_of(id), party.holder(id)) else {
            return;
        };
        self.folds.extend(
            party
                .outward(spot)
                .filter_map(Spot::container)
                .map(|around| (around, true)),
        );
        self.rebuild(ledger);
        self.go_to_row(holder.id, BoardRow::Item(id));
    }

    /// Takes a drag to the row where it would be put down at a spot.
    pub fn go_to_spot(&mut self, ledger: &Ledger, spot: Spot) {
        // A sheet has no rows for places.
        if self.view == View::Sheet {
            self.show(ledger, View::Carriers);
        }
        match spot {
            Spot::On(carrier, place) => self.go_to_row(carrier, BoardRow::Place(place)),
            Spot::In(id) => self.reveal(ledger, id),
            Spot::Outside(id) => {
                self.folds.insert(id, true);
                self.reveal(ledger, id);
                self.go_to_row(self.carrier(), BoardRow::Outside(id));
            }
        }
    }

    pub fn pick_up(&mut self, ledger: &Ledger, portions: &[Portion], grip: Grip) -> Result<()> {
        self.begin(ledger, Drag::new(ledger.party(), portions, grip)?);
        Ok(())
    }

    fn begin(&mut self, ledger: &Ledger, drag: Drag) {
        let earlier = self.drag.take().and_then(|earlier| earlier.began_at);
        let began_at = earlier.or_else(|| Some((self.row(), self.pane().neighbour())));
        self.drag = Some(Drag { began_at, ..drag });
        if self.view == View::Overview {
            self.view = View::Carriers;
            self.go(self.focus, 0);
        }
        self.rebuild(ledger);
    }

    /// Picks up part of a stack, by a count that may have been rolled.
    pub fn pick_up_part(
        &mut self,
        ledger: &Ledger,
        portion: Portion,
        rolls: Vec<Roll>,
    ) -> Result<()> {
        let drag = Drag::new(ledger.party(), &[portion], Grip::Keys)?;
        self.begin(ledger, Drag { rolls, ..drag });
        Ok(())
    }

    /// After someone else has taken part of a stack that is held.
    pub fn hold_what_is_left(&mut self, party: &Party) {
        for held in self.drag.iter_mut().flat_map(|drag| &mut drag.held) {
            if let Ok(row @ Item { qty: 1.., .. }) = party.item(held.thing.id).map(Arc::as_ref) {
                held.thing.qty = held.thing.qty.min(row.qty);
            }
        }
    }

    /// Ends any drag, and perhaps puts the cursor on a row.
    pub fn let_go(&mut self, ledger: &Ledger, cursor: Option<ItemId>) {
        self.drag = None;
        self.rebuild(ledger);
        if let Some(id) = cursor {
            self.reveal(ledger, id);
        }
    }

    /// Ends any drag, with the cursor back where it began: on what is left, or else on the next thing.
    pub fn let_go_and_return(&mut self, ledger: &Ledger) {
        let Some(drag) = self.drag.take() else { return };
        self.rebuild(ledger);
        let Some((first, next)) = drag.began_at else {
            return;
        };
        let has_gone = |held: &Held| {
            first == BoardRow::Item(held.thing.id)
                && ledger.party().spot_of(held.thing.id) != Ok(held.from)
        };
        let row = if drag.held.iter().any(has_gone) {
            next
        } else {
            first
        };
        self.go_to_row(drag.source, row);
    }

    /// Where the drag would be put down now.
    pub fn drop_target(&self, party: &Party) -> Result<Target> {
        let first = Position::Index(0);
        Ok(match self.row() {
            BoardRow::Name | BoardRow::Heading(_) => Target::Stow(self.carrier()),
            BoardRow::Place(place) => Target::At(Spot::On(self.carrier(), place), first),
            BoardRow::Outside(id) => Target::At(Spot::Outside(id), first),
            BoardRow::Item(id)
                if self
                    .drag()
                    .is_some_and(|drag| drag.would_go_inside(party, id)) =>
            {
                Target::At(Spot::In(id), first)
            }
            BoardRow::Item(id) => Target::At(party.spot_of(id)?, Position::After(id)),
        })
    }
}
