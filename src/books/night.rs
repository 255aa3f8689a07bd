//! The books since the last mark.

use super::finds::Finds;
use super::purses::{Passing, Purses};
use super::sort::{Class, Sort};
use crate::actions::Portion;
use crate::actions::town::Takings;
use crate::events::{Cash, Entry, Event, Flow, FlowKind};
use crate::party::{CarrierId, CarrierKind, Item, Minutes, Money, Qty, Role};
use crate::rules::Ledger;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Night {
    pub mark: Option<Entry>,
    pub flows: Vec<Flow>,
    /// Of game time.
    pub waited: Vec<Minutes>,
    pub is_damaged: bool,
    /// Characters who joined after the last find, and so have no part in it.
    pub latecomers: BTreeSet<CarrierId>,
    finds: Finds,
    purses: Purses,
    /// Those who have joined since play last went on. What is typed onto them is their kit.
    newcomers: BTreeMap<CarrierId, CarrierKind>,
}

impl Night {
    /// Takes the edits that are in force, newest first, and the party that they led to.
    pub fn of<E>(now: &Ledger, edits: impl Iterator<Item = Result<Entry, E>>) -> Self {
        let mut night = Self::default();
        let (mut read, mut needs_the_past, mut is_tonight) = (Vec::new(), false, true);
        for entry in edits {
            let Ok(entry) = entry else {
                night.is_damaged |= is_tonight;
                continue;
            };
            needs_the_past |= entry.flows.iter().any(may_be_of_an_earlier_night);
            is_tonight &= !entry.is_mark();
            read.push(entry);
            if !is_tonight && !needs_the_past {
                break;
            }
        }
        let balances = &mut night.purses.balances;
        balances.extend(
            now.party()
                .carriers()
                .map(|one| (one.id, now.coins_of(one))),
        );
        for &Cash { who, by, .. } in read.iter().flat_map(|entry| &entry.cash) {
            *balances.entry(who).or_default() -= by;
        }
        read.into_iter().rev().for_each(|entry| night.add(entry));
        night
    }

    fn add(&mut self, mut entry: Entry) {
        if entry.is_mark() {
            self.finds.begin_night();
            self.purses.settle();
            self.flows.clear();
            self.waited.clear();
            self.newcomers.clear();
            self.latecomers.clear();
            self.mark = Some(entry);
            return;
        }
        self.tell_kit_from_loot(&mut entry);
        let winnings = self
            .finds
            .add(&entry.flows, &self.purses.at_risk(&entry.cash));
        let parts = entry.event.parts();
        for &part in &parts {
            match part {
                Event::Waited(passed) => self.waited.push(passed.span),
                Event::Split {
                    stash,
                    among,
                    full_share,
                    ..
                } => {
                    // Their own share did not move.
                    if let Some(own) = among.iter().find(|sharer| sharer.who.id == stash.id) {
                        self.purses
                            .unshared
                            .take_any(stash.id, full_share.scaled(1, 1 + u8::from(own.half)));
                    }
                }
                Event::AddedCarrier {
                    carrier,
                    kind: CarrierKind::Character,
                    ..
                } => _ = self.latecomers.insert(carrier.id),
                Event::Dealt { .. } => self.forget_what_was_dealt(part),
                _ => {}
            }
        }
        self.purses.follow(&entry.cash, winnings, passing(&parts));
        if matches!(parts.last(), Some(Event::SharedOut { .. })) {
            self.purses.settle();
        }
        if entry.flows.iter().any(|flow| flow.kind == FlowKind::Gained) {
            self.latecomers.clear();
        }
        self.flows.append(&mut entry.flows);
    }

    fn tell_kit_from_loot(&mut self, entry: &mut Entry) {
        let mut takers = Vec::new();
        for part in entry.event.parts() {
            match part {
                Event::AddedCarrier { carrier, kind, .. } => {
                    _ = self.newcomers.insert(carrier.id, *kind)
                }
                Event::Added { to, .. } => takers.extend(to.iter().map(|place| place.carrier.id)),
                Event::EditedItem { at, .. } => takers.push(at.carrier.id),
                Event::EditedCarrier { .. } => {}
                Event::Waited(_) => self.newcomers.clear(),
                // A stash has only an opening balance.
                _ => self.newcomers.retain(|_, kind| *kind != CarrierKind::Stash),
            }
        }
        let kinds: Option<Vec<_>> = takers
            .iter()
            .map(|id| self.newcomers.get(id).copied())
            .collect();
        let kinds = kinds.unwrap_or_default();
        // Nobody's kit is a mule's load of gold.
        let may_be_money = kinds
            .iter()
            .all(|kind| matches!(kind, CarrierKind::Character | CarrierKind::Stash));
        for flow in entry
            .flows
            .iter_mut()
            .filter(|flow| flow.kind == FlowKind::Gained)
        {
            if !kinds.is_empty() && (may_be_money || flow.name.is_some() && !flow.treasure) {
                flow.kind = FlowKind::Brought;
            } else {
                self.newcomers.clear();
            }
        }
    }

    fn forget_what_was_dealt(&mut self, deal: &Event) {
        let unshared = &mut self.finds.unshared;
        let sorts: Vec<_> = unshared.things().map(|(sort, _)| sort.clone()).collect();
        for thing in deal.things() {
            let mut dealt = i128::from(thing.qty);
            for sort in sorts.iter().filter(|sort| sort.name == thing.name) {
                dealt -= unshared.take(&Some(sort.clone()), dealt);
            }
        }
    }

    pub fn coins_won(&self) -> Money {
        self.finds.won.money()
    }

    /// With how many pieces of each.
    pub fn things_won(&self) -> impl Iterator<Item = (&Sort, i128)> {
        self.finds.won.things()
    }

    /// Coins and valuables, and what other finds were sold for.
    pub fn treasure(&self) -> Money {
        let valuables = self
            .things_won()
            .filter(|(sort, _)| sort.class == Class::Valuable);
        let valuables: Money = valuables
            .filter_map(|(sort, pieces)| sort.worth(pieces))
            .sum();
        self.coins_won() + valuables + self.finds.gear_sold + self.finds.magic_sold
    }

    /// The part of the treasure that magic items were sold for.
    pub fn magic_sold(&self) -> Money {
        self.finds.magic_sold
    }

    /// The worth of all that came in, and of all that went out. A change of value counts by its difference,
    /// and so do a sale, and dropping things and taking them back.
    pub fn came_and_went(&self) -> (Money, Money) {
        let sum = |is_wanted: &dyn Fn(&Flow) -> bool| -> Money {
            let flows = self.flows.iter().filter(|flow| is_wanted(flow));
            flows.map(Flow::worth).sum()
        };
        let of = |kind| sum(&|flow| flow.kind == kind);
        let sold =
            |is_inward| sum(&|flow| flow.kind == FlowKind::Sold && flow.is_inward() == is_inward);
        let unchanged = of(FlowKind::Was).min(of(FlowKind::Became))
            + of(FlowKind::Dropped).min(of(FlowKind::Retrieved))
            + sold(true).min(sold(false));
        (
            sum(&Flow::is_inward) - unchanged,
            sum(&|flow| !flow.is_inward()) - unchanged,
        )
    }

    /// Where that which is still to share lies now.
    pub fn takings(&self, ledger: &Ledger) -> Takings {
        let party = ledger.party();
        let came_into: BTreeSet<_> = self.flows.iter().map(|flow| flow.id).collect();
        let here = party
            .carriers()
            .filter(|carrier| carrier.is_the_partys() && !party.is_away(carrier));
        let mut rows: Vec<&Item> = here.flat_map(|carrier| carrier.items()).collect();
        // Someone's own gem may be just like one that was found.
        rows.sort_by_key(|row| !came_into.contains(&row.id));
        let mut unshared = self.finds.unshared.clone();
        let portion = |row: &Item| {
            let qty = unshared.take(&Sort::of(row, ledger.rules()), row.qty.into());
            Some(Portion {
                id: row.id,
                qty: Qty::try_from(qty).ok().filter(|&qty| qty > 0)?,
            })
        };
        let things = rows
            .into_iter()
            .filter(|row| !row.holds_anything() || row.kind.role == Role::Treasure)
            .filter_map(portion);
        Takings::of(ledger, self.purses.unshared.totals(), things.collect())
    }
}

fn passing(parts: &[&Event]) -> Passing {
    match parts {
        _ if parts.iter().any(|part| matches!(part, Event::Split { .. })) => Passing::Shared,
        [Event::Paid { to: Some(_), .. }] => Passing::Paid,
        _ if parts
            .iter()
            .all(|part| matches!(part, Event::Paid { .. } | Event::Bought { .. })) =>
        {
            Passing::Spent
        }
        _ => Passing::Carried,
    }
}

/// Whether it takes the earlier nights to know if this counts.
fn may_be_of_an_earlier_night(flow: &Flow) -> bool {
    let is_a_thing_that_may_count = flow.name.is_some() && !flow.treasure;
    flow.kind == FlowKind::Retrieved
        || matches!(flow.kind, FlowKind::Sold | FlowKind::Was) && is_a_thing_that_may_count
}
