//! Putting pieces at an exact spot: splitting and merging stacks, and finding out what fits.

use super::draft::{Draft, check_enough};
use super::room::{no_room, unsuitable};
use super::target::{Portion, Position};
use crate::events::{Obstacle, Trail};
use crate::party::{
    CarrierId, Item, ItemId, MAX_QTY, Origin, Place, Qty, Result, Role, Spot, Step,
};
use crate::refuse;
use crate::rules::Excess;

/// How much of a portion there is room for.
pub struct Fit {
    pub count: Qty,
    /// What stops the rest.
    pub obstacle: Option<Obstacle>,
}

impl Fit {
    pub fn all(portion: Portion) -> Self {
        Self {
            count: portion.qty,
            obstacle: None,
        }
    }
}

impl Draft {
    /// Asks the real rules about the real move, so that exemptions and nested containers need no
    /// second formula.
    pub fn fitting(&self, portion: Portion, spot: Spot) -> Result<Fit> {
        self.fitting_given(self.excess_of(portion, spot)?, portion, spot)
    }

    fn excess_of(&self, portion: Portion, spot: Spot) -> Result<Option<Excess>> {
        let mut attempt = Self::new(self.ledger());
        attempt.relocate(portion, spot, Position::Last)?;
        Ok(attempt.ledger().excess_since(self.ledger(), spot))
    }

    /// `excess` is what moving the whole portion would make.
    fn fitting_given(&self, excess: Option<Excess>, portion: Portion, spot: Spot) -> Result<Fit> {
        let item = self.item(portion.id)?;
        if self.party().spot_of(item.id)? == spot {
            return Ok(Fit::all(portion));
        }
        if let Some(obstacle) = unsuitable(self.ledger(), &item, spot) {
            return Ok(Fit {
                count: 0,
                obstacle: Some(obstacle),
            });
        }
        let Some(mut excess) = excess else {
            return Ok(Fit::all(portion));
        };
        let mut fits = 0;
        let mut too_many = portion.qty;
        while fits + 1 < too_many {
            let middle = fits + (too_many - fits) / 2;
            match self.excess_of(
                Portion {
                    qty: middle,
                    ..portion
                },
                spot,
            )? {
                Some(tighter) => {
                    too_many = middle;
                    excess = tighter;
                }
                None => fits = middle,
            }
        }
        Ok(Fit {
            count: fits,
            obstacle: Some(no_room(self.ledger(), &item, excess)?),
        })
    }

    /// Moves as much of a portion as fits, and adds the row that it ends up in to those `landed`.
    pub fn move_what_fits(
        &mut self,
        portion: Portion,
        to: Spot,
        position: Position,
        landed: &mut Vec<ItemId>,
    ) -> Result<Fit> {
        // Mostly all of it does, and then the move that shows so is the one to keep.
        let mut whole = Self::new(self.ledger());
        let row = whole.relocate(portion, to, position)?;
        let excess = whole.ledger().excess_since(self.ledger(), to);
        let fit = self.fitting_given(excess, portion, to)?;
        if fit.obstacle.is_none() {
            self.absorb(whole);
            landed.push(row);
        } else if fit.count > 0 {
            landed.push(self.relocate(
                Portion {
                    qty: fit.count,
                    ..portion
                },
                to,
                position,
            )?);
        }
        Ok(fit)
    }

    /// Moves a portion whether or not it fits, and returns the row that it ends up in.
    pub fn relocate(&mut self, portion: Portion, to: Spot, position: Position) -> Result<ItemId> {
        let Portion { id, qty } = portion;
        if self.party().item(id)?.state.as_found && !self.party().root(to)?.0.is_stash() {
            self.edit_item(id, |row| _ = row.state.take_up())?;
        }
        // What leaves the top of a stash has been found.
        let is_found = self.party().item(id)?.is_hidden()
            && (to.container().is_some() || !self.party().root(to)?.0.is_stash());
        let set_hidden =
            |row: &mut Item, hidden| row.change_secrets(|secrets| secrets.hidden = hidden);
        if is_found {
            self.edit_item(id, |row| set_hidden(row, false))?;
        }
        let item = self.item(id)?;
        check_enough(&item, qty)?;
        if self.party().is_within(to, id) {
            refuse!(Impossible, "{} cannot go inside itself.", item.name);
        }
        let holder = self.party().holder(id)?;
        if item.kind.role == Role::Fatigue
            && !holder.is_stash()
            && to != Spot::On(holder.id, Place::Worn)
        {
            refuse!(
                Impossible,
                "{} cannot be put down. A night's rest clears it, or you can remove it.",
                item.name
            );
        }
        self.single_out(to)?;

        let holder = self.party().holder(id)?;
        let (kept, mut origins) = split_origins(&item, qty, self.party().root(to)?.0.id);
        if to != Spot::GROUND {
            origins.clear();
        } else if !holder.is_stash() {
            let (from, index) = self.party().position(id)?;
            origins = vec![Origin {
                by: holder.id,
                from,
                index,
                qty,
            }];
        }

        let landed = self.move_pieces(&item, qty, to, position)?;
        self.edit_item(landed, |row| {
            if landed == id {
                row.state.dropped.clear();
            }
            row.state.dropped.extend(origins);
        })?;
        if qty < item.qty {
            self.edit_item(id, |row| {
                row.state.dropped = kept;
                set_hidden(row, is_found || item.is_hidden());
            })?;
        }
        if landed != id {
            self.trails.push(Trail(id, landed));
        }
        Ok(landed)
    }

    /// Merges pieces with their like, splits them off, or moves their whole row.
    fn move_pieces(
        &mut self,
        item: &Item,
        qty: Qty,
        to: Spot,
        position: Position,
    ) -> Result<ItemId> {
        let id = item.id;
        let from = self.party().spot_of(id)?;
        let part = (qty < item.qty).then(|| item.pieces(qty));
        // A stack that is split in place must not merge again.
        let may_merge = part.is_none() || from != to;
        if may_merge && let Some(twin) = self.twin(part.as_ref().unwrap_or(item), to) {
            self.take(id, qty)?;
            return self.stack_onto(twin, item, qty);
        }
        if let Some(part) = part {
            self.take(id, qty)?;
            return self.insert(part, to, position);
        }
        let mut index = self.index_of(position, to);
        // The row itself no longer counts among those before it.
        if from == to
            && !matches!(position, Position::Index(_))
            && self.party().position(id)?.1 < index
        {
            index -= 1;
        }
        self.step(Step::Move {
            id,
            qty,
            from,
            to,
            index,
        })?;
        Ok(id)
    }

    /// Adds pieces to the row that they stack with, and returns that.
    pub fn stack_onto(&mut self, twin: ItemId, pieces: &Item, qty: Qty) -> Result<ItemId> {
        self.count(twin, qty.into())?;
        if pieces.secrets != self.party().item(twin)?.secrets {
            let joining = pieces.secrets.clone().unwrap_or_default();
            self.edit_item(twin, |row| {
                row.change_secrets(|secrets| secrets.stack_with(&joining))
            })?;
        }
        Ok(twin)
    }

    /// The row at a spot that an item would merge with.
    pub(super) fn twin(&self, item: &Item, spot: Spot) -> Option<ItemId> {
        if item.is_individual() {
            return None;
        }
        let mut rows = self.party().list(spot).named(&item.name);
        let twin = rows.find(|row| {
            row.id != item.id
                && row.stacks_with(item)
                && row.qty.saturating_add(item.qty) <= MAX_QTY
        });
        twin.map(|row| row.id)
    }

    /// Gives one piece of a stack a row of its own, and returns that.
    pub fn split_one_off(&mut self, id: ItemId) -> Result<ItemId> {
        if self.party().item(id)?.qty == 1 {
            return Ok(id);
        }
        self.relocate(
            Portion { id, qty: 1 },
            self.party().spot_of(id)?,
            Position::After(id),
        )
    }

    /// Before something goes into one of a stack of sacks, the others become a row of their own.
    pub fn single_out(&mut self, spot: Spot) -> Result<()> {
        let Some(id) = spot.container() else {
            return Ok(());
        };
        let stack = self.item(id)?;
        if stack.kind.container.is_some() && stack.qty > 1 {
            let others = Portion {
                id,
                qty: stack.qty - 1,
            };
            self.relocate(others, self.party().spot_of(id)?, Position::After(id))?;
        }
        Ok(())
    }
}

/// The origins that stay with a row, and those that go with `qty` of it. Whoever takes
/// things from a pile takes their own first.
fn split_origins(item: &Item, qty: Qty, taker: CarrierId) -> (Vec<Origin>, Vec<Origin>) {
    let claimed = |own: bool| {
        item.state
            .dropped
            .iter()
            .filter(|o| (o.by == taker) == own)
            .fold(0, |sum: Qty, o| sum.saturating_add(o.qty))
    };
    let unclaimed = item
        .qty
        .saturating_sub(claimed(true))
        .saturating_sub(claimed(false));
    let mut own = qty;
    let mut others = qty.saturating_sub(claimed(true)).saturating_sub(unclaimed);
    let mut kept = Vec::new();
    let mut taken = Vec::new();
    for origin in &item.state.dropped {
        let wanted = if origin.by == taker {
            &mut own
        } else {
            &mut others
        };
        let gone = origin.qty.min(*wanted);
        *wanted -= gone;
        taken.extend((gone > 0).then_some(Origin {
            qty: gone,
            ..*origin
        }));
        kept.extend((gone < origin.qty).then_some(Origin {
            qty: origin.qty - gone,
            ..*origin
        }));
    }
    (kept, taken)
}
