//! An edit in the making: a private copy of the party, and the way back from it.

use crate::party::{
    Carrier, CarrierId, Item, ItemId, Likeness, Money, Name, Party, Qty, Result, Role, Settings,
    Spot, Step, is_default, text,
};
use crate::refuse;
use crate::rules::{Ledger, Rules};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum FlowKind {
    Gained,
    Bought,
    Sold,
    Spent,
    Used,
    Lost,
}

/// Something that entered or left the party, for the recap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flow {
    pub kind: FlowKind,
    /// None for money.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<Name>,
    pub qty: Qty,
    /// A sum of money, or what one lot of the thing is worth.
    #[serde(default, skip_serializing_if = "is_default")]
    pub value: Option<Money>,
    pub lot: Qty,
    #[serde(default, skip_serializing_if = "is_default")]
    pub treasure: bool,
}

impl Flow {
    pub fn total(&self) -> Option<Money> {
        Some(self.value?.scaled(self.qty, self.lot.max(1)))
    }
}

/// Where in a list something goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Position {
    Index(usize),
    After(ItemId),
    Last,
}

#[derive(Clone, Debug)]
pub struct Draft {
    ledger: Ledger,
    /// The inverse of each step, in the order that the steps were taken.
    taken: Vec<Step>,
    pub flows: Vec<Flow>,
    /// Pieces that went from one row to another, so that the log can follow them.
    pub trails: Vec<(ItemId, ItemId)>,
}

impl Draft {
    pub fn new(ledger: &Ledger) -> Self {
        Self {
            ledger: ledger.clone(),
            taken: Vec::new(),
            flows: Vec::new(),
            trails: Vec::new(),
        }
    }

    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    pub fn party(&self) -> &Party {
        self.ledger.party()
    }

    pub fn rules(&self) -> Arc<Rules> {
        self.ledger.rules().clone()
    }

    pub fn item(&self, id: ItemId) -> Result<Arc<Item>> {
        self.party().item(id).cloned()
    }

    /// Whether the party is as it was, though steps may have been taken.
    pub fn is_unchanged_from(&self, before: &Ledger) -> bool {
        self.taken.is_empty() || self.party() == before.party()
    }

    /// The edit that takes this one back.
    pub fn inverse(&self) -> Vec<Step> {
        self.taken.iter().rev().cloned().collect()
    }

    /// The edit itself, found by taking it back on a copy.
    pub fn forward(&self) -> Result<Vec<Step>> {
        let mut back = Self::new(&self.ledger);
        back.apply(self.inverse())?;
        Ok(back.inverse())
    }

    /// The spots that this draft has made overfull, or fuller still.
    pub fn overfilled(&self, before: &Ledger) -> BTreeSet<Spot> {
        let touched: BTreeSet<_> = self.taken.iter().flat_map(Step::spots).collect();
        touched
            .into_iter()
            .filter_map(|spot| Some(self.ledger.excess_since(before, spot)?.spot))
            .collect()
    }

    pub fn steps(&self) -> &[Step] {
        &self.taken
    }

    pub fn step(&mut self, step: Step) -> Result<()> {
        self.taken.push(self.ledger.apply(step)?);
        Ok(())
    }

    pub fn apply(&mut self, steps: impl IntoIterator<Item = Step>) -> Result<()> {
        steps.into_iter().try_for_each(|step| self.step(step))
    }

    /// Keeps a trial that was begun from this draft's present state.
    pub fn absorb(&mut self, trial: Self) {
        self.ledger = trial.ledger;
        self.taken.extend(trial.taken);
        self.flows.extend(trial.flows);
        self.trails.extend(trial.trails);
    }

    pub fn record(&mut self, kind: FlowKind, item: &Item, qty: Qty) {
        let coin = self.ledger.rules().coin_of(item).map(|coin| coin.value);
        let name = coin.is_none().then(|| item.name.clone());
        let treasure = item.kind.role == Role::Treasure;
        self.flows.push(Flow {
            kind,
            name,
            qty,
            value: coin.or(item.kind.value),
            lot: item.kind.lot,
            treasure,
        });
    }

    pub fn record_money(&mut self, kind: FlowKind, amount: Money) {
        self.flows.push(Flow {
            kind,
            name: None,
            qty: 1,
            value: Some(amount),
            lot: 1,
            treasure: false,
        });
    }

    /// Adds a new row with fresh ids, and merges it with nothing.
    pub fn insert(&mut self, mut item: Item, at: Spot, position: Position) -> Result<ItemId> {
        item.for_each_mut(&mut |item| item.id = ItemId(self.ledger.fresh_id()));
        let (id, index) = (item.id, self.index_of(position, at));
        self.step(Step::Insert {
            at,
            index,
            item: item.into(),
        })?;
        Ok(id)
    }

    pub fn join(&mut self, carrier: Carrier) -> Result<CarrierId> {
        let id = CarrierId(self.ledger.fresh_id());
        let carrier = Arc::new(Carrier {
            id,
            ..carrier.bare()
        });
        let index = self.party().carriers().len();
        self.step(Step::Join { index, carrier })?;
        Ok(id)
    }

    pub fn index_of(&self, position: Position, spot: Spot) -> usize {
        let list = self.party().list(spot);
        match position {
            Position::Index(index) => index,
            Position::After(id) => self
                .party()
                .item(id)
                .ok()
                .and_then(|item| list.position(item))
                .map_or(list.len(), |index| index + 1),
            Position::Last => list.len(),
        }
    }

    pub fn count(&mut self, id: ItemId, by: i64) -> Result<()> {
        let (at, of) = (
            self.party().spot_of(id)?,
            Likeness::of(self.party().item(id)?),
        );
        self.step(Step::Count { id, at, of, by })
    }

    /// Moves many rows to another list as they are, in their order and merging none.
    pub fn move_rows(&mut self, rows: &[&Arc<Item>], to: Spot, position: Position) -> Result<()> {
        let index = self.index_of(position, to);
        // Last first, which is where a list is quickest to take from.
        rows.iter().rev().try_for_each(|row| {
            self.step(Step::Move {
                id: row.id,
                qty: row.qty,
                from: self.party().spot_of(row.id)?,
                to,
                index,
            })
        })
    }

    /// Takes pieces out of a row, and the row itself, contents and all, when none are left.
    pub fn take(&mut self, id: ItemId, qty: Qty) -> Result<()> {
        let item = self.item(id)?;
        check_enough(&item, qty)?;
        match qty == item.qty {
            true => self.step(Step::Remove {
                at: self.party().spot_of(id)?,
                item,
            }),
            false => self.count(id, -i64::from(qty)),
        }
    }

    /// Changes an item's own fields.
    pub fn edit_item(&mut self, id: ItemId, change: impl FnOnce(&mut Item)) -> Result<()> {
        let from = Box::new(self.party().item(id)?.bare());
        let mut to = from.clone();
        change(&mut to);
        if from == to {
            Ok(())
        } else {
            self.step(Step::EditItem { from, to })
        }
    }

    /// Changes a carrier's own fields.
    pub fn edit_carrier(&mut self, id: CarrierId, change: impl FnOnce(&mut Carrier)) -> Result<()> {
        let from = Box::new(self.party().carrier(id)?.bare());
        let mut to = from.clone();
        change(&mut to);
        if from == to {
            Ok(())
        } else {
            self.step(Step::EditCarrier { from, to })
        }
    }

    pub fn edit_settings(&mut self, change: impl FnOnce(&mut Settings)) -> Result<()> {
        let mut settings = self.party().settings().clone();
        change(&mut settings);
        let changes = self.party().settings().changes_to(&settings);
        self.apply(changes.into_iter().map(Step::Set))
    }

    /// Makes the party equal to another, ids and all.
    pub fn replace_with(&mut self, other: &Party) -> Result<()> {
        self.apply(self.party().steps_to(other)?)
    }
}

pub(super) fn check_enough(item: &Item, qty: Qty) -> Result<()> {
    if qty > item.qty {
        refuse!(
            Impossible,
            "There are only {} of {}, not {}.",
            text::grouped(item.qty),
            item.name,
            text::grouped(qty)
        );
    }
    Ok(())
}
