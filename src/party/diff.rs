//! The steps that lead from one state of a party to another.
//!
//! A restore and an edit by hand give only the result. Finding steps for them lets the log treat
//! them like any edit, at a size that follows what changed. Rows are told apart by their ids.

use super::carrier::Carrier;
use super::error::Result;
use super::ids::ItemId;
use super::item::{Item, ItemList};
use super::place::{Place, Spot};
use super::step::{Likeness, Step};
use super::tree::Party;
use std::collections::{HashMap, HashSet};
use std::iter;
use std::sync::Arc;

impl Party {
    pub fn steps_to(&self, target: &Self) -> Result<Vec<Step>> {
        // Some changes pass through a state that is not allowed, as when two carriers swap names.
        // Starting from nothing always avoids that.
        Route::from(self).leading_to(target).or_else(|_| {
            let empty = Self::assemble(self.settings().clone(), Vec::new(), 0)
                .map_err(|fault| fault.why)?;
            let mut steps = Route::from(self).leading_to(&empty)?;
            steps.extend(Route::from(&empty).leading_to(target)?);
            Ok(steps)
        })
    }
}

/// The steps found so far, and the party that they lead to.
struct Route {
    party: Party,
    steps: Vec<Step>,
}

impl Route {
    fn from(party: &Party) -> Self {
        Self {
            party: party.clone(),
            steps: Vec::new(),
        }
    }

    fn leading_to(mut self, target: &Party) -> Result<Vec<Step>> {
        for change in self.party.settings().changes_to(target.settings()) {
            self.take(Step::Set(change))?;
        }
        self.remove_rows(target, |row| {
            row.and_contents().all(|inner| !target.has(inner.id))
        })?;
        self.unlink_carriers(target)?;
        for (index, carrier) in target.carriers().enumerate() {
            self.admit(index, carrier)?;
        }
        for carrier in target.carriers() {
            for place in Place::ALL {
                self.arrange(Spot::On(carrier.id, place), carrier.place(place))?;
            }
        }
        self.remove_rows(target, |_| true)?;
        self.finish_carriers(target)?;
        Ok(self.steps)
    }

    fn take(&mut self, step: Step) -> Result<()> {
        self.party.apply(step.clone())?;
        self.steps.push(step);
        Ok(())
    }

    fn edit_carrier(&mut self, to: Carrier) -> Result<()> {
        let from = self.party.carrier(to.id)?.bare();
        if from == to {
            return Ok(());
        }
        self.take(Step::EditCarrier {
            from: from.into(),
            to: to.into(),
        })
    }

    /// Dismounts and unhitches whoever will ride or pull something else, or nothing.
    fn unlink_carriers(&mut self, target: &Party) -> Result<()> {
        for carrier in self.party.clone().carriers() {
            let links = |carrier: &Carrier| (carrier.rides, carrier.pulls);
            if target.carrier(carrier.id).ok().map(links) != Some(links(carrier)) {
                self.edit_carrier(carrier.bare().unlinked())?;
            }
        }
        Ok(())
    }

    /// Makes a carrier ready to take its things. Its links wait until everyone is there.
    fn admit(&mut self, index: usize, carrier: &Carrier) -> Result<()> {
        match self.party.carrier(carrier.id) {
            Ok(old) => self.edit_carrier(Carrier {
                rides: old.rides,
                pulls: old.pulls,
                ..carrier.bare()
            }),
            Err(_) => self.take(Step::Join {
                index,
                carrier: carrier.bare().unlinked().into(),
            }),
        }
    }

    fn finish_carriers(&mut self, target: &Party) -> Result<()> {
        for carrier in self.party.clone().carriers() {
            if target.carrier(carrier.id).is_err() {
                self.take(Step::Leave {
                    carrier: carrier.clone().into(),
                })?;
            }
        }
        for (index, carrier) in target.carriers().enumerate() {
            if self.party.carrier_position(carrier.id)? != index {
                self.take(Step::MoveCarrier {
                    id: carrier.id,
                    index,
                })?;
            }
            self.edit_carrier(carrier.bare())?;
        }
        Ok(())
    }

    /// Removes the outermost rows that the target lacks and that `may_go`.
    fn remove_rows(&mut self, target: &Party, may_go: impl Fn(&Item) -> bool) -> Result<()> {
        let before = self.party.clone();
        let mut rows: Vec<_> = before.carriers().flat_map(Carrier::top_items).collect();
        while let Some(row) = rows.pop() {
            if !target.has(row.id) && may_go(row) {
                self.take(Step::Remove {
                    at: before.spot_of(row.id)?,
                    item: row.clone(),
                })?;
            } else {
                rows.extend(row.children());
            }
        }
        Ok(())
    }

    /// Brings the wanted rows to a spot in their order, each with what it should hold.
    fn arrange(&mut self, spot: Spot, wanted: &ItemList) -> Result<()> {
        if self.party.list(spot) == wanted {
            return Ok(());
        }
        let staying = already_in_order(self.party.list(spot), wanted);
        let mut previous = None;
        for row in wanted.iter() {
            if !staying.contains(&row.id) {
                self.bring(row, spot, previous)?;
            }
            self.edit_row(row, spot)?;
            self.arrange(Spot::In(row.id), &row.contents)?;
            self.arrange(Spot::Outside(row.id), &row.outside)?;
            previous = Some(row.id);
        }
        Ok(())
    }

    fn bring(&mut self, row: &Arc<Item>, to: Spot, after: Option<ItemId>) -> Result<()> {
        let index = match after {
            Some(previous) => self.party.position(previous)?.1 + 1,
            None => 0,
        };
        let Ok((from, was)) = self.party.position(row.id) else {
            let is_all_new = row.and_contents().all(|inner| !self.party.has(inner.id));
            let item = if is_all_new {
                row.clone()
            } else {
                row.bare().into()
            };
            return self.take(Step::Insert {
                at: to,
                index,
                item,
            });
        };
        let qty = self.party.item(row.id)?.qty;
        let index = index - usize::from(from == to && was < index);
        self.take(Step::Move {
            id: row.id,
            qty,
            from,
            to,
            index,
        })
    }

    fn edit_row(&mut self, wanted: &Item, at: Spot) -> Result<()> {
        let old = self.party.item(wanted.id)?.clone();
        if old.qty != wanted.qty {
            let by = i64::from(wanted.qty) - i64::from(old.qty);
            self.take(Step::Count {
                id: old.id,
                at,
                of: Likeness::of(&old),
                by,
            })?;
        }
        let from = Item {
            qty: wanted.qty,
            ..old.bare()
        };
        if from == wanted.bare() {
            return Ok(());
        }
        self.take(Step::EditItem {
            from: from.into(),
            to: wanted.bare().into(),
        })
    }
}

/// The most rows that are in both lists and in the same order, and so need not move.
fn already_in_order(list: &ItemList, wanted: &ItemList) -> HashSet<ItemId> {
    let positions: HashMap<_, _> = list
        .iter()
        .enumerate()
        .map(|(index, row)| (row.id, index))
        .collect();
    // A longest rising run: `ends[n]` is the earliest row that ends a run of n + 1.
    let mut ends: Vec<ItemId> = Vec::new();
    let mut comes_after = HashMap::new();
    for row in wanted.iter().filter(|row| positions.contains_key(&row.id)) {
        let length = ends.partition_point(|end| positions[end] < positions[&row.id]);
        comes_after.insert(row.id, ends[..length].last().copied());
        match ends.get_mut(length) {
            Some(end) => *end = row.id,
            None => ends.push(row.id),
        }
    }
    iter::successors(ends.last().copied(), |id| comes_after[id]).collect()
}
