//! One of a ruleset's coins.

use crate::party::{Item, ItemKind, Money, Name, Number, Qty, Result, Role};
use crate::refuse;
use serde::Deserialize;

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Coin {
    pub code: Name,
    pub metal: Name,
    pub value: Money,
    /// Accepted, but not handed out as change.
    #[serde(default)]
    pub rare: bool,
    /// Known only from other games' treasure, so no money-changer has it.
    #[serde(default)]
    pub foreign: bool,
}

impl Coin {
    pub fn worth_of(&self, count: Number) -> Money {
        self.value.scaled(count.grains(), Number::whole(1).grains())
    }

    pub fn stack(&self, qty: Qty) -> Item {
        let name = format!("{} pieces", self.metal)
            .parse()
            .unwrap_or_else(|_| self.code.clone());
        let kind = ItemKind {
            coin: Some(self.code.clone()),
            role: Role::Treasure,
            ..ItemKind::default()
        };
        Item {
            qty,
            ..Item::of_kind(name, kind)
        }
    }

    /// Change can always be made if each coin is a whole number of the last, which is common.
    pub(super) fn check_all(coins: &[Self]) -> Result<()> {
        if !Self::can_make_change(coins) {
            refuse!(
                Invalid,
                "list coins from the most valuable to the least, each with a code and worth a whole number of the last, which is not rare."
            );
        }
        Ok(())
    }

    fn can_make_change(coins: &[Self]) -> bool {
        let Some(least) = coins.last() else {
            return false;
        };
        let is_multiple = |coin: &Self| coin.value.floor_to(least.value) == coin.value;
        least.value > Money::ZERO
            && !least.rare
            && coins.is_sorted_by(|a, b| a.value > b.value)
            && coins.iter().all(is_multiple)
            && coins.iter().all(|coin| !coin.code.is_empty())
    }
}
