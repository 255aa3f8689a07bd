//! A drag, and its preview: the real rules applied to the real move, on a copy of the party.

use super::board::{Board, Row};
use crate::actions::moving::{Moved, move_items};
use crate::actions::{Draft, Portion, Position, Target};
use crate::party::*;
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
            [] => return Err(refusal!("Move to an item first.")),
            [portion] => party.item(portion.id)?.label_of(portion.qty),
            _ => text::counted(portions.len(), "row"),
        };
        Ok(Self {
            source: party.holder(portions[0].id)?.id,
            held,
            label,
            by_mouse,
            preview: Err(refusal!("")),
        })
    }

    pub fn portions(&self) -> impl Iterator<Item = Portion> {
        self.held.iter().map(|(portion, _)| *portion)
    }

    pub fn holds(&self, id: ItemId) -> bool {
        self.portions().any(|portion| portion.id == id)
    }

    /// On a container's row, inside it; on a plain row, beside it; on a name, stowed.
    pub fn target(&self, party: &Party, board: &Board) -> Result<Target> {
        let first = Position::Index(0);
        Ok(match board.row() {
            Row::Name => Target::Stow(board.carrier()),
            Row::Place(place) => Target::At(Spot::On(board.carrier(), place), first),
            Row::Outside(id) => Target::At(Spot::Outside(id), first),
            Row::Item(id) if party.item(id)?.container.is_some() && !self.holds(id) => {
                Target::At(Spot::In(id), first)
            }
            Row::Item(id) => Target::At(party.spot_of(id)?, Position::After(id)),
        })
    }

    pub fn check_still_there(&self, party: &Party) -> Result<()> {
        let is_gone = |(portion, spot): &&(Portion, Spot)| {
            party.spot_of(portion.id) != Ok(*spot)
                || party.item(portion.id).is_ok_and(|item| item.qty < portion.qty)
        };
        if let Some((portion, _)) = self.held.iter().find(is_gone) {
            return Err(refusal!("Too late for {}.", self.label).for_want_of(portion.id));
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
