//! Paying, buying, selling and changing coins. Value is conserved to the least coin.

use super::items::{bring_in, take_out};
use super::phrase::{Reading, Source};
use super::reach::readiness;
use super::{Draft, FlowKind, Portion, Target};
use crate::party::{Carrier, CarrierId, Item, Money, Party, Qty, Result, Role, Weight, text};
use crate::rules::{Coin, Ledger};
use crate::{refusal, refuse};
use std::sync::Arc;

/// A carrier's rows, but for what is in a container that somebody dropped there.
pub(super) fn own_rows(carrier: &Carrier) -> impl Iterator<Item = &Item> {
    let dropped =
        |item: &&Arc<Item>| item.kind.container.is_some() && !item.state.dropped.is_empty();
    carrier
        .top_items()
        .filter(move |item| !dropped(item))
        .flat_map(|item| item.and_contents())
}

/// How many of each of the ruleset's coins a carrier has.
pub(super) fn coin_counts(ledger: &Ledger, carrier: &Carrier) -> Vec<i128> {
    let count = |coin: &Coin| {
        own_rows(carrier)
            .filter(|row| row.kind.coin.as_ref() == Some(&coin.code))
            .map(|row| i128::from(row.qty))
            .sum()
    };
    ledger.rules().coins().iter().map(count).collect()
}

pub(super) fn worth(coins: &[Coin], counts: &[i128]) -> Money {
    coins
        .iter()
        .zip(counts)
        .map(|(coin, &count)| coin.value.scaled(count, 1))
        .sum()
}

/// Up to `count` coins of one kind on a carrier, the readiest first.
pub(super) fn coin_portions(
    party: &Party,
    carrier: CarrierId,
    coin: &Coin,
    mut count: i128,
) -> Result<Vec<Portion>> {
    let mut rows: Vec<_> = own_rows(party.carrier(carrier)?)
        .filter(|row| row.kind.coin.as_ref() == Some(&coin.code))
        .collect();
    rows.sort_by_key(|row| readiness(party, row.id));
    let portions = rows.into_iter().map(|row| {
        let qty = Qty::try_from(count).map_or(row.qty, |count| count.min(row.qty));
        count -= i128::from(qty);
        Portion { id: row.id, qty }
    });
    Ok(portions.filter(|portion| portion.qty > 0).collect())
}

/// The coins to hand over for an amount: gold first, then the others from the greatest down.
/// With `overpay`, one more coin covers what cannot be paid exactly.
pub(super) fn tender(coins: &[Coin], have: &[i128], amount: Money, overpay: bool) -> Vec<i128> {
    let mut order: Vec<_> = (0..coins.len()).collect();
    let standard = coins.iter().position(|coin| !coin.rare).unwrap_or(0);
    order[..=standard].rotate_right(1);
    let greedy = |order: &[usize]| {
        let (mut given, mut owed) = (vec![0; coins.len()], amount);
        for &i in order {
            given[i] = have[i].min(owed.count_of(coins[i].value));
            owed -= coins[i].value.scaled(given[i], 1);
        }
        (given, owed)
    };
    let (mut given, mut owed) = greedy(&order);
    order.sort();
    if let (exact, Money::ZERO) = greedy(&order)
        && owed > Money::ZERO
    {
        return exact;
    }
    if let Some(broken) =
        (0..coins.len()).rfind(|&i| overpay && owed > Money::ZERO && given[i] < have[i])
    {
        given[broken] += 1;
        owed -= coins[broken].value;
        // Keep the small coins that the large one has made needless.
        for (coin, given) in coins.iter().zip(&mut given) {
            let kept = (*given).min((Money::ZERO - owed).count_of(coin.value));
            *given -= kept;
            owed += coin.value.scaled(kept, 1);
        }
    }
    given
}

impl Draft {
    fn take_coins(&mut self, carrier: CarrierId, coin: &Coin, count: i128) -> Result<()> {
        let portions = coin_portions(self.party(), carrier, coin, count)?;
        portions
            .into_iter()
            .try_for_each(|portion| self.take(portion.id, portion.qty))
    }

    fn give_coins(&mut self, carrier: CarrierId, coin: &Coin, count: i128) -> Result<()> {
        let qty = Qty::try_from(count)
            .map_err(|_| refusal!(OverLimit, "That is too many coins for one row."))?;
        self.put(coin.stack(qty), Target::Stow(carrier)).map(drop)
    }

    /// Gives a carrier an amount in the fewest common coins.
    pub(super) fn deposit(&mut self, carrier: CarrierId, amount: Money) -> Result<()> {
        let rules = self.rules();
        rules
            .change(amount)
            .into_iter()
            .try_for_each(|(coin, count)| self.give_coins(carrier, coin, count))
    }

    /// Takes an amount from wherever a carrier keeps coins, and returns the change it got.
    pub(super) fn withdraw(&mut self, id: CarrierId, amount: Money) -> Result<Money> {
        let (rules, carrier) = (self.rules(), self.party().carrier(id)?);
        let (coins, have) = (rules.coins(), coin_counts(self.ledger(), carrier));
        if amount.floor_to(rules.least_coin()) != amount {
            refuse!(Impossible, "{amount} cannot be paid in whole coins.");
        }
        let cash = worth(coins, &have);
        if cash < amount {
            refuse!(
                Impossible,
                "{} has {} in coins, which is {} short.",
                carrier.name,
                rules.show_money(cash),
                rules.show_money(amount - cash)
            );
        }
        let given = tender(coins, &have, amount, true);
        coins
            .iter()
            .zip(&given)
            .try_for_each(|(coin, &count)| self.take_coins(id, coin, count))?;
        let change = worth(coins, &given) - amount;
        self.deposit(id, change)?;
        Ok(change)
    }
}

/// Pays someone outside the party, or `to` someone in it.
pub fn pay(
    draft: &mut Draft,
    payer: CarrierId,
    amount: Money,
    to: Option<CarrierId>,
) -> Result<String> {
    let (rules, change) = (draft.rules(), draft.withdraw(payer, amount)?);
    let mut sentence = format!(
        "paid {} from {}'s coins",
        rules.show_money(amount),
        draft.party().carrier(payer)?.name
    );
    match to {
        Some(payee) => {
            draft.deposit(payee, amount)?;
            sentence += &format!(" to {}", draft.party().carrier(payee)?.name);
        }
        None => draft.record_money(FlowKind::Spent, amount),
    }
    if change > Money::ZERO {
        sentence += &format!(", with {} in change", rules.show_money(change));
    }
    Ok(sentence)
}

/// Buys at `price`, or else at the catalogue's, rounded up to a whole coin.
pub fn buy(
    draft: &mut Draft,
    payer: CarrierId,
    goods: Vec<Reading>,
    target: Target,
    price: Option<Money>,
) -> Result<String> {
    let rules = draft.rules();
    let listed = |good: &Reading| match (&good.source, good.price) {
        (Source::Coins, _) => refuse!(Impossible, "Coins are exchanged, not bought."),
        (_, Some(price)) => Ok(price),
        _ if rules.catalogue().beast(&good.item.name).is_some() => refuse!(
            Impossible,
            "{} is a carrier: pay for it, then add it as a mount or vehicle.",
            good.item.name
        ),
        (_, None) => refuse!(
            Impossible,
            "{} has no known price. Say what it is worth, like \"{0} worth 5gp\".",
            good.item.name
        ),
    };
    let price = price
        .map_or_else(|| goods.iter().map(listed).sum(), Ok)?
        .ceil_to(rules.least_coin());
    if !price.is_storable() {
        refuse!(
            OverLimit,
            "A purchase costs at most 1,000,000,000 gp. Buy less at once."
        );
    }
    draft.withdraw(payer, price)?;
    draft.record_money(FlowKind::Spent, price);
    let what = bring_in(
        draft,
        goods.into_iter().map(|good| good.item).collect(),
        target,
        FlowKind::Bought,
    )?;
    let payer = draft.party().carrier(payer)?;
    let left = worth(rules.coins(), &coin_counts(draft.ledger(), payer));
    Ok(format!(
        "spent {} of {}'s coins, leaving {}, to add {what}",
        rules.show_money(price),
        payer.name,
        rules.show_money(left)
    ))
}

#[derive(Clone, Copy)]
pub enum Price {
    /// Treasure at its full value, other things at half.
    Usual,
    Percent(u16),
    Fixed(Money),
}

/// The proceeds, rounded down to a whole coin, go to whoever held the thing.
pub fn sell(draft: &mut Draft, portion: Portion, price: Price) -> Result<String> {
    let (rules, item, seller) = (
        draft.rules(),
        draft.item(portion.id)?,
        draft.party().holder(portion.id)?.id,
    );
    if rules.coin_of(&item).is_some() {
        refuse!(Impossible, "Coins are exchanged, not sold.");
    }
    let value = rules.value_of(&item, portion.qty).ok_or_else(|| {
        refusal!(
            Impossible,
            "{} has no known value. Give a price.",
            item.name
        )
    });
    let proceeds = match price {
        Price::Fixed(price) => price,
        Price::Percent(percent) => value?.scaled(percent, 100),
        Price::Usual if item.kind.role == Role::Treasure => value?,
        Price::Usual => value?.scaled(1, 2),
    };
    let proceeds = proceeds.floor_to(rules.least_coin());
    if !proceeds.is_storable() {
        refuse!(
            OverLimit,
            "A sale brings at most 1,000,000,000 gp. Sell fewer at once."
        );
    }
    let what = take_out(draft, portion, false, FlowKind::Sold)?;
    draft.deposit(seller, proceeds)?;
    draft.record_money(FlowKind::Sold, proceeds);
    Ok(format!("sold {what} for {}", rules.show_money(proceeds)))
}

/// Changes all of a carrier's coins into the fewest, with none greater than `into`.
pub fn exchange(draft: &mut Draft, id: CarrierId, into: Option<&Coin>) -> Result<String> {
    let (rules, carrier) = (draft.rules(), draft.party().carrier(id)?.clone());
    let (coins, have) = (rules.coins(), coin_counts(draft.ledger(), &carrier));
    let (mut left, mut wanted) = (worth(coins, &have), Vec::new());
    for coin in coins {
        let usable =
            into.is_none_or(|into| coin == into || (coin.value < into.value && !coin.rare));
        wanted.push(if usable { left.count_of(coin.value) } else { 0 });
        left -= worth(std::slice::from_ref(coin), &wanted[wanted.len() - 1..]);
    }
    if wanted == have {
        refuse!(
            Impossible,
            "{} has no coins that are worth changing.",
            carrier.name
        );
    }
    let changes = || {
        coins
            .iter()
            .zip(wanted.iter().zip(&have).map(|(wanted, have)| wanted - have))
    };
    changes()
        .filter(|(_, by)| *by < 0)
        .try_for_each(|(coin, by)| draft.take_coins(id, coin, -by))?;
    changes()
        .filter(|(_, by)| *by > 0)
        .try_for_each(|(coin, by)| draft.give_coins(id, coin, by))?;
    let side = |sign: i128| {
        text::list(
            changes()
                .filter(|(_, by)| by.signum() == sign)
                .map(|(coin, by)| format!("{} {}", text::grouped(by.unsigned_abs()), coin.code)),
        )
    };
    let saved: Weight = changes()
        .map(|(coin, by)| {
            rules
                .weight_of(&coin.stack(1), 1)
                .unwrap_or_default()
                .scaled(-by, 1)
        })
        .sum();
    let weight = match saved < Weight::ZERO {
        true => format!("adding {}", rules.show_weight(Weight::ZERO - saved)),
        false => format!("saving {}", rules.show_weight(saved)),
    };
    Ok(format!(
        "changed {}'s {} into {}, {weight} of weight",
        carrier.name,
        side(-1),
        side(1)
    ))
}
