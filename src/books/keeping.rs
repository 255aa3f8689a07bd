//! The books of one edit.

use super::sort::Sort;
use crate::events::{Cash, Event, Flow, FlowKind, Touched};
use crate::party::{
    Carrier, CarrierId, Item, ItemId, MAX_QTY, Money, Origin, Party, Qty, Spot, Step,
};
use crate::rules::Ledger;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Books {
    pub flows: Vec<Flow>,
    pub cash: Vec<Cash>,
}

/// How much more there is of one sort, in pieces, or of money, in grains.
#[derive(Default)]
struct Difference {
    ours: i128,
    /// Lying where one of the party dropped it, by who did.
    dropped: BTreeMap<CarrierId, i128>,
    /// A row that has it now, or else had it.
    row: Option<ItemId>,
    /// A holder of it that is not the party's.
    at: Option<CarrierId>,
}

/// One row on one side of the edit.
struct Holding<'a> {
    item: &'a Item,
    sort: Option<Sort>,
    /// What one piece adds to a [`Difference`].
    unit: i128,
    holder: CarrierId,
    is_ours: bool,
    dropped: Vec<(CarrierId, Qty)>,
}

struct Keeper<'a> {
    before: &'a Ledger,
    after: &'a Ledger,
    differences: BTreeMap<Option<Sort>, Difference>,
    /// By carrier, and by what the coin is worth.
    cash: BTreeMap<(CarrierId, Money), Money>,
    flows: Vec<Flow>,
    has_a_row_gone: bool,
}

impl Books {
    /// `steps` name every row that has changed.
    pub fn of(event: &Event, steps: &[Step], before: &Ledger, after: &Ledger) -> Self {
        let (was, is) = (before.party(), after.party());
        let mut keeper = Keeper {
            before,
            after,
            differences: BTreeMap::new(),
            cash: BTreeMap::new(),
            flows: Vec::new(),
            has_a_row_gone: false,
        };
        keeper.book_comings_and_goings(event);
        let Touched {
            mut items, rules, ..
        } = Touched::by(steps, was, is);
        if rules {
            items.extend(was.items().chain(is.items()).map(|row| row.id));
        }
        // What a newcomer has brought is booked already.
        items.retain(|&id| {
            was.has(id)
                || is
                    .holder(id)
                    .is_ok_and(|holder| was.carrier(holder.id).is_ok())
        });
        items.into_iter().for_each(|id| keeper.compare(id));
        keeper.book_differences(event);
        keeper.explain(event);
        let cash = keeper.cash.into_iter().filter(|(_, by)| *by != Money::ZERO);
        Self {
            flows: keeper.flows,
            cash: cash
                .map(|((who, coin), by)| Cash { who, coin, by })
                .collect(),
        }
    }
}

impl<'a> Keeper<'a> {
    /// A carrier that becomes the party's brings what it had, and one that stops being so takes it away.
    fn book_comings_and_goings(&mut self, event: &Event) {
        let (was, is) = (self.before.party(), self.after.party());
        let ids: BTreeSet<_> = was
            .carriers()
            .chain(is.carriers())
            .map(|one| one.id)
            .collect();
        for id in ids {
            let (old, new) = (was.carrier(id).ok(), is.carrier(id).ok());
            let (kind, carrier, ledger) =
                match [old, new].map(|one| one.map(Carrier::is_the_partys)) {
                    [None, Some(true)] => (FlowKind::Brought, new, self.after),
                    [Some(false), Some(true)] => (FlowKind::Brought, old, self.before),
                    [Some(true), None] if matches!(event, Event::Hid(_)) => {
                        (FlowKind::Was, old, self.before)
                    }
                    [Some(true), Some(false) | None] => (FlowKind::Left, old, self.before),
                    _ => continue,
                };
            let mut goods = BTreeMap::new();
            for row in carrier.into_iter().flat_map(Carrier::items) {
                let Some(held) = self.holding(ledger, row.id) else {
                    continue;
                };
                if old.is_none() || new.is_none() {
                    self.count_cash(
                        &held,
                        if old.is_none() {
                            row.qty.into()
                        } else {
                            -i128::from(row.qty)
                        },
                    );
                }
                goods.entry(held.sort).or_insert((row.id, 0)).1 += held.unit * i128::from(row.qty);
            }
            let at = if new.is_some() { id } else { CarrierId::GROUND };
            for (sort, (row, amount)) in goods {
                self.book(kind, sort.as_ref(), row, Some(at), amount);
            }
        }
    }

    /// A holder counts as it stands after the edit, since its coming or going is booked apart.
    fn holding(&self, ledger: &'a Ledger, id: ItemId) -> Option<Holding<'a>> {
        let (party, rules) = (ledger.party(), ledger.rules());
        let (item, holder) = (party.item(id).ok()?, party.holder(id).ok()?.id);
        let sides = [self.before, self.after].map(|side| side.party().carrier(holder));
        Some(Holding {
            item,
            sort: Sort::of(item, rules),
            unit: rules.coin_of(item).map_or(1, |coin| coin.value.grains()),
            holder,
            is_ours: matches!(sides, [Ok(_), Ok(holder)] if holder.is_the_partys()),
            dropped: dropped_pieces(party, item),
        })
    }

    fn compare(&mut self, id: ItemId) {
        let (old, new) = (self.holding(self.before, id), self.holding(self.after, id));
        self.has_a_row_gone |= new.is_none() && old.as_ref().is_some_and(|old| old.is_ours);
        let mut changed = 0;
        if let (Some(old), Some(new)) = (&old, &new)
            && let (Some(was), Some(is)) = (&old.sort, &new.sort)
            && old.is_ours
            && new.is_ours
            && was != is
        {
            changed = old.item.qty.min(new.item.qty);
            self.flows.push(was.flow(FlowKind::Was, id, changed));
            self.flows.push(is.flow(FlowKind::Became, id, changed));
        }
        for (held, sign) in [(old, -1), (new, 1)] {
            let Some(held) = held else { continue };
            let amount = sign * held.unit * i128::from(held.item.qty - changed);
            if held.is_ours {
                self.count_cash(&held, sign * i128::from(held.item.qty));
            }
            let difference = self.differences.entry(held.sort).or_default();
            for (dropper, qty) in held.dropped {
                *difference.dropped.entry(dropper).or_default() +=
                    sign * held.unit * i128::from(qty);
            }
            if held.is_ours {
                difference.ours += amount;
                if sign > 0 || difference.row.is_none() {
                    difference.row = Some(id);
                }
            } else {
                difference.at = Some(held.holder);
            }
        }
    }

    fn count_cash(&mut self, held: &Holding, pieces: i128) {
        if held.sort.is_none() {
            let coin = Money::from_grains(held.unit);
            *self.cash.entry((held.holder, coin)).or_default() += coin.scaled(pieces, 1);
        }
    }

    fn book_differences(&mut self, event: &Event) {
        for (sort, difference) in std::mem::take(&mut self.differences) {
            let (inward, outward) = self.kinds(event, sort.is_none());
            let Difference {
                ours,
                dropped,
                row,
                at,
            } = difference;
            let row = row.unwrap_or_default();
            let (kind, of_dropped, way) = match ours > 0 {
                true => (
                    inward,
                    (inward == FlowKind::Gained).then_some(FlowKind::Retrieved),
                    1,
                ),
                false => (
                    outward,
                    (outward == FlowKind::Left).then_some(FlowKind::Dropped),
                    -1,
                ),
            };
            let mut rest = way * ours;
            if let Some(of_dropped) = of_dropped {
                let mut most = rest.min(-way * dropped.values().sum::<i128>());
                for (dropper, change) in dropped {
                    let amount = most.min(-way * change).max(0);
                    self.book(of_dropped, sort.as_ref(), row, Some(dropper), amount);
                    most -= amount;
                    rest -= amount;
                }
            }
            self.book(kind, sort.as_ref(), row, at, rest);
        }
    }

    /// What to call a gain and a loss.
    fn kinds(&self, event: &Event, is_money: bool) -> (FlowKind, FlowKind) {
        use FlowKind::{Became, Bought, Brought, Gained, Left, Lost, Sold, Spent, Used, Was};
        match event.parts().first().copied().unwrap_or(event) {
            Event::Bought { .. } => (Bought, Spent),
            Event::Paid { to: None, .. } => (Gained, Spent),
            Event::Sold(_) if is_money => (Sold, Left),
            Event::Sold(_) => (Gained, Sold),
            Event::Used { .. } | Event::Lit { .. } | Event::Waited(_) => (Brought, Used),
            Event::Removed(_) | Event::EditedItem { .. } | Event::EditedByHand(_) => (Gained, Lost),
            // Only a sheet that replaces a character takes rows away.
            Event::Imported { .. } if self.has_a_row_gone => (Brought, Was),
            Event::ImportedParty { .. } | Event::SpentCharges { .. } => (Brought, Was),
            Event::SwitchedRules { .. } | Event::SetSwitches(_) => (Became, Was),
            _ => (Gained, Left),
        }
    }

    /// Nothing, unless the amount is more than none.
    fn book(
        &mut self,
        kind: FlowKind,
        sort: Option<&Sort>,
        row: ItemId,
        at: Option<CarrierId>,
        mut amount: i128,
    ) {
        while amount > 0 {
            let qty = Qty::try_from(amount).unwrap_or(MAX_QTY);
            let (flow, booked) = match sort {
                Some(sort) => (sort.flow(kind, row, qty), qty.into()),
                None => (Flow::of_money(kind, Money::from_grains(amount)), amount),
            };
            self.flows.push(Flow { at, ..flow });
            amount -= booked;
        }
    }

    /// Adds what only the event knows.
    fn explain(&mut self, event: &Event) {
        for part in event.parts() {
            match part {
                Event::Paid {
                    payer,
                    amount,
                    to: None,
                    reason,
                    ..
                } => {
                    self.book_spending_of_a_hoard(payer.id, *amount);
                    for flow in self
                        .flows
                        .iter_mut()
                        .filter(|flow| flow.kind == FlowKind::Spent)
                    {
                        flow.reason = reason.clone();
                    }
                }
                Event::Bought { payer, price, .. } => {
                    self.book_spending_of_a_hoard(payer.id, *price)
                }
                Event::Sold(sales) => {
                    let mut fetched = BTreeMap::<_, Money>::new();
                    for sale in sales {
                        let held = self
                            .holding(self.before, sale.taken.thing.id)
                            .filter(|held| held.is_ours);
                        if let Some(sort) = held.and_then(|held| held.sort) {
                            *fetched.entry(sort).or_default() += sale.proceeds;
                        }
                    }
                    for flow in self
                        .flows
                        .iter_mut()
                        .filter(|flow| flow.kind == FlowKind::Sold)
                    {
                        if let Some(sum) =
                            Sort::of_flow(flow).and_then(|sort| fetched.remove(&sort))
                        {
                            flow.sum = sum;
                        }
                    }
                }
                _ => {}
            }
        }
    }

    /// To pay with a hoard's coins is to take them up.
    fn book_spending_of_a_hoard(&mut self, payer: CarrierId, amount: Money) {
        if self
            .after
            .party()
            .carrier(payer)
            .is_ok_and(|payer| !payer.is_the_partys())
        {
            for kind in [FlowKind::Gained, FlowKind::Spent] {
                self.book(kind, None, ItemId::default(), None, amount.grains());
            }
        }
    }
}

/// Who dropped how many of a row's pieces, by themselves or in a bag.
fn dropped_pieces(party: &Party, item: &Item) -> Vec<(CarrierId, Qty)> {
    let around = party
        .spot_of(item.id)
        .into_iter()
        .flat_map(|spot| party.outward(spot));
    let mut bags = around
        .filter_map(Spot::container)
        .filter_map(|bag| party.item(bag).ok());
    if let Some(origin) = bags.find_map(|bag| bag.state.dropped.first()) {
        return vec![(origin.by, item.qty)];
    }
    let mut left = item.qty;
    let part = |origin: &Origin| {
        let qty = origin.qty.min(left);
        left -= qty;
        (origin.by, qty)
    };
    item.state.dropped.iter().map(part).collect()
}
