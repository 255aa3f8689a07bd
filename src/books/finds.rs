//! The treasure won in a night, with each piece counted once.

use super::sort::{Class, Sort};
use crate::events::{Flow, FlowKind};
use crate::party::{CarrierId, Money};
use std::collections::BTreeMap;

/// Pieces of each sort, and under None the grains of money. None is ever negative.
#[derive(Clone, Default)]
pub(super) struct Heap(BTreeMap<Option<Sort>, i128>);

impl Heap {
    pub fn add(&mut self, sort: &Option<Sort>, amount: i128) {
        if amount > 0 {
            *self.0.entry(sort.clone()).or_default() += amount;
        }
    }

    /// Returns how much of it there was to take.
    pub fn take(&mut self, sort: &Option<Sort>, most: i128) -> i128 {
        let Some(there) = self.0.get_mut(sort) else {
            return 0;
        };
        let taken = most.min(*there);
        *there -= taken;
        taken
    }

    pub fn money(&self) -> Money {
        Money::from_grains(self.0.get(&None).copied().unwrap_or(0))
    }

    pub fn things(&self) -> impl Iterator<Item = (&Sort, i128)> {
        let some = self.0.iter().filter(|(_, pieces)| **pieces > 0);
        some.filter_map(|(sort, &pieces)| Some((sort.as_ref()?, pieces)))
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Pile {
    sort: Option<Sort>,
    at: CarrierId,
    is_dropped: bool,
}

impl Pile {
    fn of(flow: &Flow) -> Option<Self> {
        Some(Self {
            sort: Sort::of_flow(flow),
            at: flow.at?,
            is_dropped: flow.dropper().is_some(),
        })
    }
}

struct Leaving {
    amount: i128,
    /// It was somebody's own, or had been counted, so taking it up wins nothing.
    was_ours: bool,
}

/// What one edit did to the money that is won.
#[derive(Default)]
pub(super) struct Winnings {
    pub won: Money,
    /// The part of that which was taken up again, by who had dropped it.
    pub retrieved: BTreeMap<CarrierId, Money>,
    pub given_up: Money,
    /// Of finds that were sold.
    pub proceeds: Money,
}

#[derive(Default)]
pub(super) struct Finds {
    pub won: Heap,
    /// The things of those that are not yet sold or dealt out.
    pub unshared: Heap,
    /// What finds that were not treasure in themselves have fetched.
    pub gear_sold: Money,
    pub magic_sold: Money,
    /// Finds of any night that count if they are sold or turn out to be valuables.
    uncounted: Heap,
    /// What lies left behind, the latest last.
    left: BTreeMap<Pile, Vec<Leaving>>,
    /// Dealt out and then left behind, so not to be shared when it is fetched.
    shares_left: Heap,
}

impl Finds {
    pub fn begin_night(&mut self) {
        let mut last = std::mem::take(self);
        // Only what was dropped can still be told from a later hoard in the same place.
        last.left.retain(|pile, _| pile.is_dropped);
        (self.uncounted, self.left) = (last.uncounted, last.left);
    }

    /// Takes in one edit's flows. Of the money that went, no more of each carrier's than is `at_risk` was won tonight.
    pub fn add(&mut self, flows: &[Flow], at_risk: &BTreeMap<CarrierId, Money>) -> Winnings {
        let mut winnings = Winnings::default();
        for (index, flow) in flows.iter().enumerate() {
            let sort = Sort::of_flow(flow);
            let amount = sort
                .as_ref()
                .map_or(flow.worth().grains(), |_| flow.qty.into());
            match flow.kind {
                FlowKind::Gained | FlowKind::Retrieved => {
                    let new = amount - self.take_up_our_own(flow, amount);
                    self.win(&sort, new);
                    if sort.is_none() {
                        let new = Money::from_grains(new);
                        winnings.won += new;
                        winnings
                            .retrieved
                            .extend(flow.dropper().map(|dropper| (dropper, new)));
                    }
                }
                FlowKind::Left | FlowKind::Dropped | FlowKind::Lost => {
                    let most = if sort.is_some() {
                        amount
                    } else {
                        let anyones = at_risk.values().copied().sum::<Money>() - winnings.given_up;
                        let own = flow.dropper().and_then(|dropper| at_risk.get(&dropper));
                        amount.min(own.map_or(anyones, |&own| own.min(anyones)).grains())
                    };
                    let given_up = self.give_up(&sort, most);
                    if sort.is_none() {
                        winnings.given_up += Money::from_grains(given_up);
                    }
                    if let Some(pile) = Pile::of(flow) {
                        let parts = [(given_up, false), (amount - given_up, true)];
                        self.left
                            .entry(pile)
                            .or_default()
                            .extend(parts.map(|(amount, was_ours)| Leaving { amount, was_ours }));
                    }
                }
                FlowKind::Used => {
                    self.unshared.take(&sort, amount);
                    self.uncounted.take(&sort, amount);
                }
                FlowKind::Sold if sort.is_some() => {
                    winnings.proceeds += self.sell(&sort, amount, flow.sum)
                }
                FlowKind::Was => {
                    let became = flows
                        .get(index + 1)
                        .filter(|next| next.kind == FlowKind::Became && next.id == flow.id);
                    if let Some(new) = became.and_then(Sort::of_flow) {
                        self.change(&sort, new, amount);
                    }
                }
                FlowKind::Sold
                | FlowKind::Brought
                | FlowKind::Bought
                | FlowKind::Spent
                | FlowKind::Became => {}
            }
        }
        winnings
    }

    /// What was left last is taken up first. Returns how much of the amount was the party's already.
    fn take_up_our_own(&mut self, flow: &Flow, mut amount: i128) -> i128 {
        let Some(pile) = Pile::of(flow).and_then(|pile| self.left.get_mut(&pile)) else {
            return 0;
        };
        let mut own = 0;
        while amount > 0
            && let Some(last) = pile.last_mut()
        {
            let taken = amount.min(last.amount);
            own += if last.was_ours { taken } else { 0 };
            (amount, last.amount) = (amount - taken, last.amount - taken);
            pile.pop_if(|last| last.amount == 0);
        }
        own
    }

    fn win(&mut self, sort: &Option<Sort>, amount: i128) {
        self.won.add(sort, amount);
        if let Some(Sort { class, .. }) = sort {
            self.unshared
                .add(sort, amount - self.shares_left.take(sort, amount));
            if *class != Class::Valuable {
                self.uncounted.add(sort, amount);
            }
        }
    }

    /// Returns how much of it was won tonight.
    fn give_up(&mut self, sort: &Option<Sort>, amount: i128) -> i128 {
        let won = self.won.take(sort, amount);
        self.shares_left
            .add(sort, won - self.unshared.take(sort, won));
        self.uncounted.take(sort, won);
        won
    }

    /// Returns the part of the price that is for finds, and so is there to share.
    fn sell(&mut self, sort: &Option<Sort>, pieces: i128, price: Money) -> Money {
        let part = |of_them: i128| price.scaled(of_them, pieces.max(1));
        let counted = self.uncounted.take(sort, pieces);
        let class = sort.as_ref().map(|sort| sort.class);
        if class == Some(Class::Magic) {
            self.magic_sold += part(counted);
        } else {
            self.gear_sold += part(counted);
        }
        if class == Some(Class::Unvalued) {
            self.won.take(sort, counted);
        }
        part(self.unshared.take(sort, pieces).max(counted))
    }

    /// An earlier night's find counts on the night that it is valued.
    fn change(&mut self, old: &Option<Sort>, new: Sort, pieces: i128) {
        let [won, unshared, uncounted] = [&mut self.won, &mut self.unshared, &mut self.uncounted]
            .map(|heap| heap.take(old, pieces));
        let (is_valuable, new) = (new.class == Class::Valuable, Some(new));
        let earlier = if is_valuable {
            (uncounted - won).max(0)
        } else {
            0
        };
        self.won.add(&new, won + earlier);
        self.unshared.add(&new, unshared + earlier);
        if !is_valuable {
            self.uncounted.add(&new, uncounted.max(won));
        }
    }
}
