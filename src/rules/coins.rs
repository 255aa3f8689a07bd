//! A ruleset's coins, and what things are worth.

use super::Rules;
use crate::party::text::{self, excerpt, grouped};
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
}

impl Coin {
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
        match coins.last() {
            Some(least)
                if least.value > Money::ZERO
                    && !least.rare
                    && coins.is_sorted_by(|a, b| a.value > b.value)
                    && coins.iter().all(|coin| {
                        coin.value.floor_to(least.value) == coin.value && !coin.code.is_empty()
                    }) =>
            {
                Ok(())
            }
            _ => refuse!(
                Invalid,
                "list coins from the most valuable to the least, each with a code and worth a whole number of the last, which is not rare."
            ),
        }
    }
}

impl Rules {
    /// From the most valuable to the least.
    pub fn coins(&self) -> &[Coin] {
        &self.set.coins
    }

    pub fn least_coin(&self) -> Money {
        self.coins().last().map_or(Money::ZERO, |coin| coin.value)
    }

    /// The coin that "gp", "gold", "gold pieces" or "Gold coins" means.
    pub fn coin(&self, words: &str) -> Option<&Coin> {
        let words = words.trim().trim_end_matches('.');
        let metal = match words.split_once(' ') {
            Some((metal, noun))
                if ["piece", "pieces", "coin", "coins"]
                    .iter()
                    .any(|n| n.eq_ignore_ascii_case(noun)) =>
            {
                metal
            }
            _ => words,
        };
        self.coins()
            .iter()
            .find(|coin| coin.code.is(metal) || coin.metal.is(metal))
    }

    /// The coin that a row is, if this ruleset knows it.
    pub fn coin_of(&self, item: &Item) -> Option<&Coin> {
        let code = item.kind.coin.as_ref()?;
        self.coins().iter().find(|coin| coin.code == *code)
    }

    /// What `qty` of an item are worth, without contents.
    pub fn value_of(&self, item: &Item, qty: Qty) -> Option<Money> {
        match self.coin_of(item) {
            Some(coin) => Some(coin.value.scaled(qty, 1)),
            None => Some(item.kind.value?.scaled(qty, item.kind.lot)),
        }
    }

    pub fn value(&self, item: &Item) -> Option<Money> {
        self.value_of(item, item.qty)
    }

    /// Reads "12gp", "3gp 5sp", or a bare figure in gold pieces.
    pub fn read_money(&self, text: &str) -> Result<Money> {
        let (mut total, mut rest) = (Money::ZERO, text.trim());
        loop {
            let (figure, after) = Number::split(rest);
            let (unit, after) = after.split_at(
                after
                    .find(|c: char| c.is_ascii_digit())
                    .unwrap_or(after.len()),
            );
            let unit = unit
                .trim_end_matches([' ', ',', '+'])
                .trim_end_matches(" and");
            let rate = match self.coin(unit) {
                Some(coin) if !figure.is_empty() => coin.value,
                None if unit.is_empty() && rest == text.trim() => Money::whole(1),
                _ => {
                    let codes = text::list(self.coins().iter().map(|coin| &coin.code));
                    refuse!(
                        Invalid,
                        "\"{}\" is not money. Write it like 12gp or 3gp 5sp, with {codes}.",
                        excerpt(text)
                    )
                }
            };
            total += rate.scaled(
                figure.parse::<Number>()?.grains(),
                Number::whole(1).grains(),
            );
            if !total.is_storable() {
                refuse!(
                    OverLimit,
                    "{} is too much: sums go up to 1,000,000,000 gp.",
                    excerpt(text)
                );
            }
            if after.is_empty() {
                return Ok(total);
            }
            rest = after;
        }
    }

    /// The fewest common coins for an amount. Less than the least coin is left out.
    pub fn change(&self, mut amount: Money) -> Vec<(&Coin, i128)> {
        let mut take = |coin: &Coin| {
            let count = amount.count_of(coin.value);
            amount -= coin.value.scaled(count, 1);
            count
        };
        let common = self.coins().iter().filter(|coin| !coin.rare);
        common
            .map(|coin| (coin, take(coin)))
            .filter(|(_, count)| *count > 0)
            .collect()
    }

    /// "3 gp 5 sp" where coins can pay it exactly, else a decimal in gold pieces.
    pub fn show_money(&self, amount: Money) -> String {
        if amount <= Money::ZERO || amount.floor_to(self.least_coin()) != amount {
            return format!("{} gp", amount.shown());
        }
        let coins = self.change(amount).into_iter();
        coins
            .map(|(coin, count)| format!("{} {}", grouped(count.unsigned_abs()), coin.code))
            .collect::<Vec<_>>()
            .join(" ")
    }
}
