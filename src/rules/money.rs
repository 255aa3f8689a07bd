//! What things are worth, and sums of money in a ruleset's coins.

use super::coin::Coin;
use super::ledger::Ledger;
use super::party_rules::Rules;
use crate::party::text::{self, excerpt, grouped};
use crate::party::{Carrier, Error, Item, Money, Number, Qty, Result};
use crate::{refusal, refuse};

const COIN_NOUNS: [&str; 4] = ["piece", "pieces", "coin", "coins"];

impl Rules {
    /// From the most valuable to the least.
    pub fn coins(&self) -> &[Coin] {
        &self.set.coins
    }

    pub fn least_coin(&self) -> Money {
        self.coins().last().map_or(Money::ZERO, |coin| coin.value)
    }

    /// The coin that prices are given in: the greatest that is not rare.
    pub fn usual_coin(&self) -> &Coin {
        let coin = self.coins().iter().find(|coin| !coin.rare);
        coin.expect("the least coin is checked not to be rare")
    }

    /// The coin that "gp", "gold", "gold pieces" or "Gold coins" means.
    pub fn coin(&self, words: &str) -> Option<&Coin> {
        let words = words.trim().trim_end_matches('.');
        let is_coin_noun = |noun: &str| {
            COIN_NOUNS
                .iter()
                .any(|known| known.eq_ignore_ascii_case(noun))
        };
        let metal = match words.split_once(' ') {
            Some((metal, noun)) if is_coin_noun(noun) => metal,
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
            None => {
                let value = item.kind.value?.scaled(qty, item.kind.lot);
                let charges = item
                    .state
                    .charges
                    .filter(|_| self.upkeep().worth_its_charges && item.recharge().is_none());
                Some(charges.map_or(value, |charges| value.scaled(charges.left(), charges.max())))
            }
        }
    }

    pub fn value(&self, item: &Item) -> Option<Money> {
        self.value_of(item, item.qty)
    }

    /// Reads "12gp", "3gp 5sp", or a bare figure in the usual coin.
    pub fn read_money(&self, text: &str) -> Result<Money> {
        let mut total = Money::ZERO;
        let mut rest = text.trim();
        loop {
            let (figure, after) = Number::split(rest);
            let next_figure = after.find(|c: char| c.is_ascii_digit());
            let (unit, after) = after.split_at(next_figure.unwrap_or(after.len()));
            let unit = unit
                .trim_end_matches([' ', ',', '+'])
                .trim_end_matches(" and");
            let rate = match self.coin(unit) {
                Some(coin) if !figure.is_empty() => coin.value,
                None if unit.is_empty() && rest == text.trim() => self.usual_coin().value,
                _ => return Err(self.not_money(text)),
            };
            let count: Number = figure.parse()?;
            total += rate.scaled(count.grains(), Number::whole(1).grains());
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

    fn not_money(&self, text: &str) -> Error {
        let codes = text::list(self.coins().iter().map(|coin| &coin.code));
        refusal!(
            Invalid,
            "\"{}\" is not money. Write it like 12gp or 3gp 5sp, with {codes}.",
            excerpt(text)
        )
    }

    /// The fewest common coins for an amount. Less than the least coin is left out.
    pub fn change(&self, mut amount: Money) -> Vec<(&Coin, i128)> {
        let mut change = Vec::new();
        for coin in self.coins().iter().filter(|coin| !coin.rare) {
            let count = amount.count_of(coin.value);
            amount -= coin.value.scaled(count, 1);
            if count > 0 {
                change.push((coin, count));
            }
        }
        change
    }

    /// A bare decimal in the usual coin.
    pub fn show_bare_price(&self, amount: Money) -> String {
        let worth = self.usual_coin().value;
        let in_least = |sum: Money| sum.count_of(self.least_coin()).max(1);
        if worth == Money::whole(1) {
            return amount.shown();
        }
        amount
            .scaled(in_least(Money::whole(1)), in_least(worth))
            .shown()
    }

    /// "3.5 gp".
    pub fn show_price(&self, amount: Money) -> String {
        format!(
            "{} {}",
            self.show_bare_price(amount),
            self.usual_coin().code
        )
    }

    /// "3 gp 5 sp" where coins can pay it exactly, else a decimal in the usual coin.
    pub fn show_money(&self, amount: Money) -> String {
        if amount <= Money::ZERO || amount.floor_to(self.least_coin()) != amount {
            return self.show_price(amount);
        }
        let coins = self.change(amount).into_iter();
        coins
            .map(|(coin, count)| format!("{} {}", grouped(count.unsigned_abs()), coin.code))
            .collect::<Vec<_>>()
            .join(" ")
    }
}

impl Ledger {
    pub fn coins_of(&self, carrier: &Carrier) -> Money {
        let coins = carrier.items().filter(|row| row.kind.coin.is_some());
        coins.filter_map(|row| self.rules().value(row)).sum()
    }

    /// The known worth of all that is the party's.
    pub fn wealth(&self) -> Money {
        let ours = self
            .party()
            .carriers()
            .filter(|carrier| carrier.is_the_partys());
        ours.flat_map(Carrier::items)
            .filter_map(|item| self.rules().value(item))
            .sum()
    }
}
