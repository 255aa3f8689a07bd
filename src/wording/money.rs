//! The parts of an event's clause that are about money.

use super::subjects::things;
use crate::events::{Coins, Hand, Sharer, Who};
use crate::party::text::{grouped, list};
use crate::party::{Measure, Money};
use crate::rules::{Load, Rules};

pub(super) struct Sums<'a>(pub &'a Rules);

impl Sums<'_> {
    pub fn sum(&self, amount: Money) -> String {
        self.0.show_money(amount)
    }

    pub fn paid(&self, from: &str, amount: Money, to: Option<&Who>, reason: &str) -> String {
        let mut clause = format!("{} from {from}", self.sum(amount));
        clause.extend(to.map(|payee| format!(" to {}", payee.name)));
        if !reason.is_empty() {
            clause += &format!(" for {reason}");
        }
        clause
    }

    /// Nothing for a bill that was shared `with` others.
    pub fn change(&self, change: Money, with: &[Who]) -> String {
        if change > Money::ZERO && with.is_empty() {
            format!(", with {} in change", self.sum(change))
        } else {
            String::new()
        }
    }

    pub fn spent(&self, payer: &Who, with: &[Who], price: Money, left: Money) -> String {
        let mut clause = format!("{} of {}", self.sum(price), purses(payer, with));
        if with.is_empty() {
            clause += &format!(", leaving {},", self.sum(left));
        }
        clause
    }

    pub fn saving(&self, lighter_by: Load) -> String {
        let of_what = if self.0.measure() == Measure::Pounds {
            " of weight"
        } else {
            ""
        };
        match lighter_by {
            Load::ZERO => String::new(),
            more if more < Load::ZERO => {
                format!(", adding {}{of_what}", self.0.show_load(Load::ZERO - more))
            }
            less => format!(", saving {}{of_what}", self.0.show_load(less)),
        }
    }

    pub fn split(&self, stash: &Who, among: &[Sharer], full_share: Money, left: Money) -> String {
        let mut clause = format!("{}'s coins {}", stash.name, self.shares(among, full_share));
        if left > Money::ZERO {
            clause += &format!(", leaving {}", self.sum(left));
        }
        clause
    }

    pub fn shares(&self, among: &[Sharer], full_share: Money) -> String {
        let name = |sharer: &Sharer| {
            format!(
                "{}{}",
                sharer.who.name,
                if sharer.half { " (half)" } else { "" }
            )
        };
        let mut clause = format!(
            "among {}: {} each",
            list(among.iter().map(name)),
            self.sum(full_share)
        );
        if among.iter().any(|sharer| sharer.half) {
            clause += &format!(
                " or {} for a half share",
                self.sum(full_share.scaled(1, 2).floor_to(self.0.least_coin()))
            );
        }
        clause
    }

    pub fn hand(&self, hand: &Hand) -> String {
        if hand.things.is_empty() {
            return format!("{} gets nothing", hand.who.name);
        }
        format!(
            "{} gets {} ({})",
            hand.who.name,
            things(&hand.things),
            self.sum(hand.value)
        )
    }
}

pub(super) fn purses(payer: &Who, with: &[Who]) -> String {
    let names = std::iter::once(payer).chain(with).map(|who| &who.name);
    if with.is_empty() {
        format!("{}'s coins", payer.name)
    } else {
        format!("the coins of {}", list(names))
    }
}

pub(super) fn coins(all: &[Coins]) -> String {
    list(
        all.iter()
            .map(|coins| format!("{} {}", grouped(coins.count), coins.code)),
    )
}
