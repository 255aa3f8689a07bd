//! Who carries the coins that were won tonight.

use super::finds::Winnings;
use crate::events::Cash;
use crate::party::{CarrierId, Money};
use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct Purses {
    /// All of each carrier's coins.
    pub balances: BTreeMap<CarrierId, Money>,
    /// Those that stop being treasure if they are left behind.
    won: Sums,
    /// Those that are gathered in town.
    pub unshared: Sums,
    /// Shared and then left behind, so not to be shared when they are fetched. By who left them.
    shares_left: Sums,
}

/// Why coins changed hands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Passing {
    /// Of each kind of coin, the won ones go first.
    Carried,
    /// The payer's own money goes first.
    Paid,
    /// Won coins that are spent are still owed.
    Spent,
    /// They become their takers' own.
    Shared,
}

/// A part of each carrier's money, by the worth of the coin that it is in.
#[derive(Default)]
pub(super) struct Sums(BTreeMap<CarrierId, BTreeMap<Money, Money>>);

/// Returns how much there was to take.
fn take(from: &mut Money, most: Money) -> Money {
    let taken = most.min(*from).max(Money::ZERO);
    *from -= taken;
    taken
}

fn take_in_turn<'a>(sums: impl Iterator<Item = &'a mut Money>, most: Money) -> Money {
    sums.fold(Money::ZERO, |taken, sum| taken + take(sum, most - taken))
}

impl Sums {
    pub fn totals(&self) -> impl Iterator<Item = (CarrierId, Money)> {
        self.0.keys().map(|&who| (who, self.total(who)))
    }

    fn total(&self, who: CarrierId) -> Money {
        self.0
            .get(&who)
            .into_iter()
            .flat_map(BTreeMap::values)
            .copied()
            .sum()
    }

    fn at(&mut self, cash: &Cash) -> &mut Money {
        self.0
            .entry(cash.who)
            .or_default()
            .entry(cash.coin)
            .or_default()
    }

    pub fn take_any(&mut self, who: CarrierId, most: Money) -> Money {
        take_in_turn(self.0.entry(who).or_default().values_mut(), most)
    }

    fn take_anyones(&mut self, most: Money) -> Money {
        take_in_turn(self.0.values_mut().flat_map(BTreeMap::values_mut), most)
    }

    /// Gives takers what they have `retrieved` of their own and what was `passed` in their kind of
    /// coin, and then of the rest and of what is `new`.
    fn hand_out(
        &mut self,
        cash: &[Cash],
        mut retrieved: BTreeMap<CarrierId, Money>,
        mut passed: BTreeMap<Money, Money>,
        new: Money,
    ) {
        let alike = |cash: &Cash| {
            let own = take(retrieved.entry(cash.who).or_default(), cash.by);
            own + take(passed.entry(cash.coin).or_default(), cash.by - own)
        };
        let alike: Vec<_> = cash.iter().map(alike).collect();
        let mut rest = new + passed.into_values().chain(retrieved.into_values()).sum();
        for (cash, alike) in cash.iter().zip(alike) {
            *self.at(cash) += alike + take(&mut rest, cash.by - alike);
        }
    }
}

/// Each with what was given.
fn givings(cash: &[Cash]) -> impl Iterator<Item = (&Cash, Money)> {
    let given = cash.iter().map(|cash| (cash, Money::ZERO - cash.by));
    given.filter(|(_, given)| *given > Money::ZERO)
}

impl Purses {
    /// From here on, all coins are their carriers' own.
    pub fn settle(&mut self) {
        *self = Self {
            balances: std::mem::take(&mut self.balances),
            ..Self::default()
        };
    }

    /// The most of what an edit took from each carrier that can have been won.
    pub fn at_risk(&mut self, cash: &[Cash]) -> BTreeMap<CarrierId, Money> {
        let mut at_risk = BTreeMap::<_, Money>::new();
        for (cash, given) in givings(cash) {
            *at_risk.entry(cash.who).or_default() += given.min(*self.won.at(cash));
        }
        at_risk
    }

    pub fn follow(&mut self, cash: &[Cash], winnings: Winnings, why: Passing) {
        for cash in cash {
            *self.balances.entry(cash.who).or_default() += cash.by;
        }
        let Winnings {
            won,
            retrieved,
            mut given_up,
            proceeds,
        } = winnings;
        let found = won - retrieved.values().copied().sum();
        let mut retrieved_to_share = retrieved.clone();
        for (&dropper, sum) in &mut retrieved_to_share {
            *sum -= self.shares_left.take_any(dropper, *sum);
        }
        let to_share = found - self.shares_left.take_anyones(found) + proceeds;
        let mut passed = [BTreeMap::new(), BTreeMap::new()];
        for (cash, given) in givings(cash) {
            let left = take(self.won.at(cash), given.min(given_up));
            given_up -= left;
            *self.shares_left.at(cash) += left - take(self.unshared.at(cash), left);
            for (sums, passed) in [&mut self.won, &mut self.unshared]
                .into_iter()
                .zip(&mut passed)
            {
                *passed.entry(cash.coin).or_default() += match why {
                    Passing::Carried | Passing::Shared => take(sums.at(cash), given - left),
                    Passing::Paid => {
                        sums.take_any(cash.who, sums.total(cash.who) - self.balances[&cash.who])
                    }
                    Passing::Spent => Money::ZERO,
                };
            }
        }
        let [won_passed, unshared_passed] = passed;
        self.won.hand_out(cash, retrieved, won_passed, found);
        if why != Passing::Shared {
            self.unshared
                .hand_out(cash, retrieved_to_share, unshared_passed, to_share);
        }
    }
}
