//! A drag, and its preview: the real rules applied to the real move, on a copy of the party.

use super::App;
use super::board::{Board, Row};
use crate::actions::moving::{Moved, move_items};
use crate::actions::{Draft, Portion, Position, Target};
use crate::party::{CarrierId, ItemId, Missing, Party, Result, Spot, text};
use crate::refusal;
use crate::rules::Ledger;

#[derive(Clone, Debug)]
pub struct Drag {
    /// With where each was when it was picked up.
    held: Vec<(Portion, Spot)>,
    pub source: CarrierId,
    pub label: String,
    pub by_mouse: bool,
    pub preview: Result<Preview>,
}

#[derive(Clone, Debug)]
pub struct Preview {
    pub after: Ledger,
    pub moved: Moved,
    pub changes_anything: bool,
}

impl Drag {
    pub fn new(party: &Party, portions: Vec<Portion>, by_mouse: bool) -> Result<Self> {
        let held = portions
            .iter()
            .map(|&portion| Ok((portion, party.spot_of(portion.id)?)))
            .collect::<Result<Vec<_>>>()?;
        let label = match portions[..] {
            [] => return Err(refusal!(Impossible, "Move to an item first.")),
            [portion] => party.item(portion.id)?.label_of(portion.qty),
            _ => text::counted(portions.len(), "row"),
        };
        Ok(Self {
            source: party.holder(portions[0].id)?.id,
            held,
            label,
            by_mouse,
            preview: Err(refusal!(Impossible, "")),
        })
    }

    pub fn portions(&self) -> impl Iterator<Item = Portion> {
        self.held.iter().map(|(portion, _)| *portion)
    }

    pub fn holds(&self, id: ItemId) -> bool {
        self.portions().any(|portion| portion.id == id)
    }

    pub fn would_go_inside(&self, party: &Party, row: ItemId) -> bool {
        party
            .item(row)
            .is_ok_and(|item| item.kind.container.is_some())
            && !self.holds(row)
    }

    /// On a container's row, inside it; on a plain row, beside it; on a name, stowed.
    pub fn target(&self, party: &Party, board: &Board) -> Result<Target> {
        let first = Position::Index(0);
        Ok(match board.row() {
            Row::Name => Target::Stow(board.carrier()),
            Row::Place(place) => Target::At(Spot::On(board.carrier(), place), first),
            Row::Outside(id) => Target::At(Spot::Outside(id), first),
            Row::Item(id) if self.would_go_inside(party, id) => Target::At(Spot::In(id), first),
            Row::Item(id) => Target::At(party.spot_of(id)?, Position::After(id)),
        })
    }

    pub fn check_still_there(&self, party: &Party) -> Result<()> {
        let is_gone = |(portion, spot): &&(Portion, Spot)| {
            party.spot_of(portion.id) != Ok(*spot)
                || party
                    .item(portion.id)
                    .is_ok_and(|item| item.qty < portion.qty)
        };
        if let Some((portion, _)) = self.held.iter().find(is_gone) {
            return Err(refusal!(Conflict, "Too late for {}.", self.label)
                .with_missing(Missing::Id(portion.id)));
        }
        Ok(())
    }

    /// Makes the move, if nobody else has taken the things since they were picked up.
    pub fn put_down(&self, draft: &mut Draft, target: Target, force: bool) -> Result<Moved> {
        self.check_still_there(draft.party())?;
        move_items(draft, &self.portions().collect::<Vec<_>>(), target, force)
    }

    pub fn look_ahead(&self, ledger: &Ledger, board: &Board) -> Result<Preview> {
        let mut draft = Draft::new(ledger);
        let moved = self.put_down(&mut draft, self.target(ledger.party(), board)?, false)?;
        Ok(Preview {
            changes_anything: !draft.is_unchanged_from(ledger),
            after: draft.ledger().clone(),
            moved,
        })
    }
}

impl App {
    pub(super) fn pick_up(&mut self, portions: Option<Vec<Portion>>, by_mouse: bool) -> Result<()> {
        self.drag = Some(Drag::new(
            self.party(),
            portions.map_or_else(|| self.chosen(), Ok)?,
            by_mouse,
        )?);
        self.board.rebuild(self.session.ledger(), true);
        Ok(())
    }

    /// Puts the drag down at `target` or the cursor. After a refusal the drag goes on.
    pub(super) fn put_down(&mut self, target: Option<Target>, force: bool) -> Result<()> {
        let Some(drag) = self.drag.clone() else {
            return Ok(());
        };
        let (follows, mut landed) = (target.is_none(), None);
        let target = target.map_or_else(|| drag.target(self.party(), &self.board), Ok)?;
        self.commit(|draft| {
            let moved = drag.put_down(draft, target, force)?;
            landed = moved.landed.first().copied();
            moved.sentence()
        })
        .inspect_err(|_| {
            // There is nothing left to hold if someone else has taken it.
            if self
                .drag
                .take_if(|drag| drag.check_still_there(self.session.party()).is_err())
                .is_some()
            {
                self.end_drag(None);
            }
        })?;
        self.drag = None;
        self.board.marks.clear();
        self.end_drag(landed.filter(|_| follows));
        Ok(())
    }

    pub(super) fn end_drag(&mut self, cursor: Option<ItemId>) {
        self.board.rebuild(self.session.ledger(), false);
        cursor
            .into_iter()
            .for_each(|id| self.board.reveal(self.session.ledger(), id, false));
    }

    pub(super) fn drop_on_ground(&mut self) -> Result<()> {
        let was_dragging = self.drag.is_some();
        if !was_dragging {
            self.drag = Some(Drag::new(self.party(), self.chosen()?, false)?);
            self.drag.take_if(|drag| {
                drag.portions()
                    .all(|portion| self.session.party().spot_of(portion.id) == Ok(Spot::GROUND))
            });
        }
        let dropped = self.put_down(Some(Target::Stow(CarrierId::GROUND)), false);
        if dropped.is_err() && !was_dragging {
            self.drag = None;
            self.end_drag(None);
        }
        dropped
    }
}
