//! What an edit brought to the party or took from it. `books` writes these and adds them up.

use super::any_size;
use crate::party::{CarrierId, ItemId, Money, Name, Note, Qty, is_default};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum FlowKind {
    /// Taken up from a hoard or the Ground, or typed onto a carrier.
    #[default]
    Gained,
    /// Taken up again, after somebody dropped it.
    Retrieved,
    /// With a newcomer.
    Brought,
    Bought,
    /// A thing goes, or its price comes.
    Sold,
    Spent,
    Used,
    Lost,
    /// Put in a hoard, or gone with a carrier.
    Left,
    /// On the Ground, which keeps who dropped it.
    Dropped,
    /// A thing as it stood before it was valued, renamed or identified. Its `Became` follows.
    Was,
    Became,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Flow {
    pub kind: FlowKind,
    /// A row that it came into or went from. Unknown for money, and in the first release's entries.
    #[serde(skip_serializing_if = "is_default")]
    pub id: ItemId,
    /// The hoard, or the Ground, that it came from or was left in. Of what is dropped, who dropped it.
    #[serde(skip_serializing_if = "is_default")]
    pub at: Option<CarrierId>,
    /// None for money.
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub qty: Qty,
    /// Of one lot. The first release counted money this way too.
    #[serde(skip_serializing_if = "is_default")]
    pub value: Option<Money>,
    #[serde(skip_serializing_if = "is_default")]
    pub lot: Qty,
    #[serde(skip_serializing_if = "is_default")]
    pub treasure: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub magic: bool,
    /// The money, or what a sold thing fetched.
    #[serde(skip_serializing_if = "is_default", with = "any_size")]
    pub sum: Money,
    #[serde(skip_serializing_if = "is_default")]
    pub reason: Note,
}

/// By how much one of the party's carriers has more in one kind of coin than before.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cash {
    pub who: CarrierId,
    /// What one such coin is worth.
    pub coin: Money,
    #[serde(with = "any_size")]
    pub by: Money,
}

impl Flow {
    pub fn of_money(kind: FlowKind, sum: Money) -> Self {
        Self {
            kind,
            sum,
            ..Self::default()
        }
    }

    /// Nothing, if that is not known.
    pub fn worth(&self) -> Money {
        match (self.value, &self.name) {
            (Some(value), _) => value.scaled(self.qty, self.lot.max(1)),
            (None, Some(_)) => Money::ZERO,
            (None, None) => self.sum,
        }
    }

    pub fn dropper(&self) -> Option<CarrierId> {
        self.at
            .filter(|_| matches!(self.kind, FlowKind::Dropped | FlowKind::Retrieved))
    }

    pub fn is_inward(&self) -> bool {
        use FlowKind::{
            Became, Bought, Brought, Dropped, Gained, Left, Lost, Retrieved, Sold, Spent, Used, Was,
        };
        match self.kind {
            Gained | Retrieved | Brought | Bought | Became => true,
            Sold => self.name.is_none(),
            Spent | Used | Lost | Left | Dropped | Was => false,
        }
    }
}
