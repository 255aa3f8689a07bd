//! What entered or left the party, for the recap.

use crate::party::{Item, Money, Name, Qty, Role, is_default};
use crate::rules::Rules;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum FlowKind {
    Gained,
    Bought,
    Sold,
    Spent,
    Used,
    Lost,
}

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
    pub fn of(kind: FlowKind, item: &Item, qty: Qty, rules: &Rules) -> Self {
        let coin = rules.coin_of(item);
        Self {
            kind,
            name: coin.is_none().then(|| item.name.clone()),
            qty,
            value: coin.map(|coin| coin.value).or(item.kind.value),
            lot: item.kind.lot,
            treasure: item.kind.role == Role::Treasure,
        }
    }

    pub fn of_money(kind: FlowKind, amount: Money) -> Self {
        Self {
            kind,
            name: None,
            qty: 1,
            value: Some(amount),
            lot: 1,
            treasure: false,
        }
    }

    pub fn total(&self) -> Option<Money> {
        Some(self.value?.scaled(self.qty, self.lot.max(1)))
    }
}
