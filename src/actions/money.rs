//! Buying, selling and changing coins.

use super::adding::{AddItems, bring_in};
use super::coins::{cash, coin_counts, worth};
use super::draft::Draft;
use super::paying::{Payer, Receipt};
use super::phrase::{Reading, Source};
use super::removing::take_out;
use super::target::Portion;
use crate::events::{Coins, Contents, Event, Sale, Who};
use crate::party::{CarrierId, Money, Name, Result, Role, text};
use crate::rules::{Coin, Ledger, Rules};
use crate::{refusal, refuse};

#[derive(Clone, Debug)]
pub struct Buy {
    pub goods: AddItems,
    /// By default whoever gets the goods.
    pub payer: Option<Payer>,
    /// Of it all. By default the catalogue's, rounded up to a whole coin.
    pub price: Option<Money>,
}

impl Buy {
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let rules = draft.rules();
        let AddItems {
            to,
            things: goods,
            notices,
            ..
        } = self.goods;
        let payer = self
            .payer
            .unwrap_or(Payer::One(draft.party().root(to.spot())?.0.id));
        let price = match self.price {
            Some(price) => price,
            None => goods
                .iter()
                .map(|good| listed_price(good, &rules))
                .sum::<Result<_>>()?,
        };
        let price = price.ceil_to(rules.least_coin());
        if !price.is_storable() {
            refuse!(
                OverLimit,
                "A purchase costs at most 1,000,000,000 gp. Buy less at once."
            );
        }
        let Receipt { payer, with, .. } = payer.pay(draft, price)?;
        draft.notices.extend(notices);

        let (things, to) = bring_in(draft, goods, to)?;
        let left = cash(draft.ledger(), draft.party().carrier(payer.id)?);
        Ok(Event::Bought {
            things,
            to,
            payer,
            with,
            price,
            left,
        })
    }
}

fn listed_price(good: &Reading, rules: &Rules) -> Result<Money> {
    let name = &good.item.name;
    match good.price {
        _ if good.source == Source::Coins => {
            refuse!(Impossible, "Coins are exchanged, not bought.")
        }
        Some(price) => Ok(price),
        None if rules.catalogue().beast(name).is_some() => {
            refuse!(
                Impossible,
                "{name} is a carrier: pay for it, then add it as a mount or vehicle."
            )
        }
        None => refuse!(
            Impossible,
            "{name} has no known price. Say what it is worth, like \"{name} worth 5gp\"."
        ),
    }
}

/// The proceeds, rounded down to a whole coin, go to whoever held each thing. With neither a
/// price nor a percentage, treasure fetches its full value and other things half.
#[derive(Clone, Debug, Default)]
pub struct Sell {
    pub portions: Vec<Portion>,
    /// Of each row's value.
    pub percent: Option<u16>,
    /// For each row, whatever it is worth.
    pub price: Option<Money>,
}

impl Sell {
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let sales = self.part_with(draft)?;
        for sale in &sales {
            draft.deposit(sale.taken.from.carrier.id, sale.proceeds)?;
        }
        Ok(Event::Sold(sales))
    }

    /// Takes the things out, and pays nobody yet.
    pub(super) fn part_with(&self, draft: &mut Draft) -> Result<Vec<Sale>> {
        let sale = |&portion| {
            let proceeds = self.proceeds(draft.ledger(), portion)?;
            Ok(Sale {
                taken: take_out(draft, portion, Contents::MoveUp)?,
                proceeds,
            })
        };
        self.portions.iter().map(sale).collect()
    }

    fn proceeds(&self, ledger: &Ledger, portion: Portion) -> Result<Money> {
        let rules = ledger.rules();
        let item = ledger.party().item(portion.id)?;
        if rules.coin_of(item).is_some() {
            refuse!(Impossible, "Coins are exchanged, not sold.");
        }
        if item.kind.role == Role::Fatigue {
            refuse!(
                Impossible,
                "{} cannot be sold. A night's rest clears it.",
                item.name
            );
        }
        let usual = if item.kind.role == Role::Treasure {
            100
        } else {
            50
        };
        let share = rules
            .value_of(item, portion.qty)
            .map(|value| value.scaled(self.percent.unwrap_or(usual), 100));
        let Some(proceeds) = self.price.or(share) else {
            refuse!(
                Impossible,
                "{} has no known value. Give a price.",
                item.name
            );
        };
        if !proceeds.is_storable() {
            refuse!(
                OverLimit,
                "A sale brings at most 1,000,000,000 gp. Sell fewer at once."
            );
        }
        Ok(proceeds.floor_to(rules.least_coin()))
    }
}

/// Changes all of a carrier's coins into the fewest.
#[derive(Clone, Debug)]
pub struct Exchange {
    pub carrier: CarrierId,
    /// The greatest coin to end up with.
    pub into: Option<Name>,
}

impl Exchange {
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let rules = draft.rules();
        let carrier = draft.party().carrier(self.carrier)?;
        let have = coin_counts(draft.ledger(), carrier);
        let carrier = Who::of(carrier);
        let wanted = self.fewest(&rules, worth(rules.coins(), &have))?;
        if wanted == have {
            refuse!(
                Impossible,
                "{} has no coins that are worth changing.",
                carrier.name
            );
        }

        let changes = || {
            rules
                .coins()
                .iter()
                .zip(wanted.iter().zip(&have).map(|(wanted, have)| wanted - have))
        };
        let some = |coin: &Coin, by: i128| Coins {
            code: coin.code.clone(),
            count: by.unsigned_abs().try_into().unwrap_or(u64::MAX),
        };
        let before = draft.ledger().clone();
        let mut given = Vec::new();
        let mut got = Vec::new();
        for (coin, by) in changes().filter(|(_, by)| *by < 0) {
            draft.take_coins(carrier.id, coin, -by)?;
            given.push(some(coin, by));
        }
        for (coin, by) in changes().filter(|(_, by)| *by > 0) {
            draft.give_coins(carrier.id, coin, by)?;
            got.push(some(coin, by));
        }
        let load_in = |ledger: &Ledger| -> Result<_> {
            Ok(ledger.standing(ledger.party().carrier(carrier.id)?).load)
        };
        let lighter_by = load_in(&before)? - load_in(draft.ledger())?;
        Ok(Event::Exchanged {
            carrier,
            given,
            got,
            lighter_by,
        })
    }

    /// How many of each coin make up an amount.
    fn fewest(&self, rules: &Rules, mut amount: Money) -> Result<Vec<i128>> {
        let unknown = || {
            refusal!(
                NotFound,
                "The coins are {}.",
                text::list(rules.coins().iter().map(|coin| &coin.code))
            )
        };
        let into = self
            .into
            .as_ref()
            .map(|code| rules.coin(code).ok_or_else(unknown))
            .transpose()?;
        let mut counts = Vec::new();
        for coin in rules.coins() {
            let is_usable = into
                .map_or(!coin.foreign || coin.value == rules.least_coin(), |into| {
                    coin == into || (coin.value < into.value && !coin.rare)
                });
            let count = if is_usable {
                amount.count_of(coin.value)
            } else {
                0
            };
            amount -= coin.value.scaled(count, 1);
            counts.push(count);
        }
        Ok(counts)
    }
}
