//! Sharing out a stash: coins in equal shares, and valuables as evenly as they allow.

use super::money::{coin_counts, coin_portions, own_rows, tender, worth};
use super::{Draft, Portion};
use crate::party::{Carrier, CarrierId, CarrierKind, Money, Party, Qty, Result, text};
use crate::refuse;

const MOST_LOTS: usize = 2000;

#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub carrier: CarrierId,
    pub half: bool,
}

/// Each share in the smallest unit that anyone gets: 2 and 1 if there are half shares.
fn units(shares: &[Share]) -> Vec<i128> {
    shares
        .iter()
        .map(|share| if share.half { 1 } else { full_share(shares) })
        .collect()
}

fn full_share(shares: &[Share]) -> i128 {
    if shares.iter().any(|share| share.half) {
        2
    } else {
        1
    }
}

/// Who shares by default: the characters who are not away.
pub fn sharers(party: &Party) -> impl Iterator<Item = &Carrier> {
    party
        .carriers()
        .filter(|carrier| carrier.kind == CarrierKind::Character && party.is_present(carrier))
}

fn check_shares(stash: CarrierId, shares: &[Share]) -> Result<()> {
    if shares.is_empty() || shares.iter().any(|share| share.carrier == stash) {
        refuse!(Impossible, "Name who shares, other than the stash itself.");
    }
    Ok(())
}

/// Splits a stash's coins, all of them or `each` for a full share. Without `make_change`,
/// only real coins change hands. The remainder stays.
pub fn split(
    draft: &mut Draft,
    stash: CarrierId,
    shares: &[Share],
    each: Option<Money>,
    make_change: bool,
) -> Result<String> {
    check_shares(stash, shares)?;
    let (rules, name) = (draft.rules(), draft.party().carrier(stash)?.name.clone());
    let (coins, units) = (rules.coins(), units(shares));
    let (all_units, full) = (units.iter().sum::<i128>(), full_share(shares));
    let have = coin_counts(draft.ledger(), draft.party().carrier(stash)?);
    let total = worth(coins, &have);
    if total == Money::ZERO {
        refuse!(Impossible, "{name} holds no coins to split.");
    }
    let mut per_unit: Vec<_> = have.iter().map(|count| count / all_units).collect();
    let unit_value = match each {
        Some(each) => each.scaled(1, full).floor_to(rules.least_coin()),
        None if make_change => total.scaled(1, all_units).floor_to(rules.least_coin()),
        None => worth(coins, &per_unit),
    };
    if unit_value.scaled(all_units, 1) > total {
        refuse!(
            Impossible,
            "That comes to {}, and {name} holds {}.",
            rules.show_money(unit_value.scaled(all_units, 1)),
            rules.show_money(total)
        );
    }
    if each.is_some() {
        per_unit = tender(coins, &per_unit, unit_value, false);
    }
    let in_change = unit_value - worth(coins, &per_unit);
    if unit_value == Money::ZERO || (in_change > Money::ZERO && !make_change) {
        let way = if make_change {
            "Leave them in the stash"
        } else {
            "Allow making change"
        };
        refuse!(Impossible, "{name}'s coins do not divide that way. {way}.");
    }
    for (share, &units) in shares.iter().zip(&units) {
        for (coin, count) in coins.iter().zip(&per_unit) {
            for portion in coin_portions(draft.party(), stash, coin, count * units)? {
                draft.stow_coins(portion, share.carrier)?;
            }
        }
    }
    draft.withdraw(stash, in_change.scaled(all_units, 1))?;
    shares
        .iter()
        .zip(&units)
        .try_for_each(|(share, &units)| draft.deposit(share.carrier, in_change.scaled(units, 1)))?;

    let party = draft.party();
    let name_of = |share: &Share| {
        Ok(format!(
            "{}{}",
            party.carrier(share.carrier)?.name,
            if share.half { " (half)" } else { "" }
        ))
    };
    let among = text::list(shares.iter().map(name_of).collect::<Result<Vec<_>>>()?);
    let rest = match total - unit_value.scaled(all_units, 1) {
        Money::ZERO => String::new(),
        rest => format!(", leaving {}", rules.show_money(rest)),
    };
    let halves = if full == 2 {
        format!(" or {} for a half share", rules.show_money(unit_value))
    } else {
        String::new()
    };
    Ok(format!(
        "split {name}'s coins among {among}: {} each{halves}{rest}",
        rules.show_money(unit_value.scaled(full, 1))
    ))
}

/// Deals out a stash's things of known value, so that the richest and poorest shares differ least.
pub fn deal(draft: &mut Draft, stash: CarrierId, shares: &[Share]) -> Result<String> {
    check_shares(stash, shares)?;
    let (rules, source) = (draft.rules(), draft.party().carrier(stash)?.clone());
    let mut lots = Vec::new();
    let loot = own_rows(&source).filter(|row| {
        row.kind.coin.is_none()
            && row.state.dropped.is_empty()
            && !row.holds_anything()
            && !row.state.pinned
    });
    for row in loot.filter(|row| row.kind.value > Some(Money::ZERO)) {
        // A big stack is dealt in shrinking handfuls, and its last pieces one by one.
        let mut left = row.qty;
        while left > 0 {
            let qty = (left / (4 * shares.len() as Qty)).max(1);
            lots.push((
                rules.value_of(row, qty).unwrap_or_default(),
                Portion { id: row.id, qty },
            ));
            left -= qty;
        }
    }
    if lots.len() > MOST_LOTS {
        refuse!(
            OverLimit,
            "{} holds more than the 2,000 things that can be dealt at once. Move some to another stash.",
            source.name
        );
    }
    if lots.is_empty() {
        refuse!(
            Impossible,
            "{} holds nothing of known value but coins.",
            source.name
        );
    }
    lots.sort_by_key(|(value, _)| std::cmp::Reverse(*value));
    let values: Vec<_> = lots.iter().map(|(value, _)| value.grains()).collect();
    let mut hands = vec![(Money::ZERO, std::collections::BTreeMap::new()); shares.len()];
    for ((value, portion), taker) in lots.into_iter().zip(evenly(&values, shares)) {
        hands[taker].0 += value;
        *hands[taker].1.entry(portion.id).or_insert(0) += portion.qty;
    }
    let mut totals = Vec::new();
    for (share, (value, rows)) in shares.iter().zip(hands) {
        let mut labels = Vec::new();
        for (id, qty) in rows {
            labels.push(draft.item(id)?.label_of(qty));
            draft.pack_away(Portion { id, qty }, share.carrier)?;
        }
        let things = if labels.is_empty() {
            "nothing".into()
        } else {
            format!("{} ({})", text::short_list(labels), rules.show_money(value))
        };
        totals.push(format!(
            "{} gets {things}",
            draft.party().carrier(share.carrier)?.name
        ));
    }
    Ok(format!(
        "dealt out {}'s valuables: {}",
        source.name,
        totals.join("; ")
    ))
}

/// The taker of each value, greatest first. Each goes to the poorest, and then a bounded
/// search over the last few looks for a smaller gap between richest and poorest.
fn evenly(values: &[i128], shares: &[Share]) -> Vec<usize> {
    const SEARCHED: usize = 24;
    struct Search<'a> {
        values: &'a [i128],
        /// A half share fills twice as fast.
        rates: Vec<i128>,
        held: Vec<i128>,
        takers: Vec<usize>,
        best: (i128, Vec<usize>),
        budget: u32,
    }
    impl Search<'_> {
        fn poorest_first(&self, value: i128) -> Vec<usize> {
            let mut order: Vec<_> = (0..self.held.len()).collect();
            order.sort_by_key(|&i| (self.held[i] + value * self.rates[i], self.rates[i]));
            order.dedup_by_key(|i| (self.held[*i], self.rates[*i]));
            order
        }

        fn give(&mut self, taker: usize, value: i128) {
            self.held[taker] += value * self.rates[taker];
            self.takers.push(taker);
        }

        fn explore(&mut self) {
            let (most, least) = (
                self.held.iter().max().unwrap_or(&0),
                self.held.iter().min().unwrap_or(&0),
            );
            let rest = &self.values[self.takers.len()..];
            if self.budget == 0 || most - least - 2 * rest.iter().sum::<i128>() >= self.best.0 {
                return;
            }
            self.budget -= 1;
            let Some(&value) = rest.first() else {
                return self.best = (most - least, self.takers.clone());
            };
            for taker in self.poorest_first(value) {
                self.give(taker, value);
                self.explore();
                self.takers.pop();
                self.held[taker] -= value * self.rates[taker];
            }
        }
    }
    let rates = shares
        .iter()
        .map(|share| if share.half { 2 } else { 1 })
        .collect();
    let mut search = Search {
        values,
        rates,
        held: vec![0; shares.len()],
        takers: Vec::new(),
        best: (i128::MAX, Vec::new()),
        budget: 200_000,
    };
    for &value in &values[..values.len().saturating_sub(SEARCHED)] {
        search.give(search.poorest_first(value)[0], value);
    }
    search.explore();
    search.best.1
}
