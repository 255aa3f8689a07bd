//! `split`, `deal`, `pay`, `buy`, `sell` and `exchange`.

use super::flags::{small, unless_none};
use super::items::{portion, reader};
use super::{Reply, Session};
use crate::actions::money::{self, Price};
use crate::actions::sharing::{self, Share};
use crate::actions::{Draft, path};
use crate::party::{CarrierId, Party, Result, text};
use crate::refusal;
use clap::Args;

/// A flag's value, unless it is missing or says "none".
fn given<T>(flag: &Option<String>, read: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
    flag.as_deref()
        .map_or(Ok(None), |text| unless_none(text, read))
}

#[derive(Clone, Debug, Args)]
pub struct Deal {
    /// The stash to share out
    stash: String,
    /// Who shares [default: the characters who are not away]
    #[arg(long, value_name = "A,B")]
    among: Vec<String>,
    /// Who gets a half share
    #[arg(long, value_name = "A,B")]
    half: Vec<String>,
    /// A stash that gets a full share too
    #[arg(long, value_name = "STASH")]
    fund: Vec<String>,
}

impl Deal {
    fn shares(&self, party: &Party) -> Result<(CarrierId, Vec<Share>)> {
        let named = |lists: &[String]| {
            let names = lists.iter().flat_map(|list| {
                if party.carrier_named(list).is_some() {
                    vec![&list[..]]
                } else {
                    list.split(',').collect()
                }
            });
            names
                .filter(|name| !name.trim().is_empty())
                .map(|name| Ok(path::carrier(party, name)?.id))
                .collect::<Result<Vec<_>>>()
        };
        let (stash, halves) = (path::carrier(party, &self.stash)?.id, named(&self.half)?);
        let among = match self.among.is_empty() {
            true => sharing::sharers(party)
                .map(|carrier| carrier.id)
                .filter(|&id| id != stash)
                .collect(),
            false => named(&self.among)?,
        };
        let sharing = [among, halves.clone(), named(&self.fund)?].concat();
        let shares = party
            .carriers()
            .filter(|carrier| sharing.contains(&carrier.id));
        Ok((
            stash,
            shares
                .map(|carrier| Share {
                    carrier: carrier.id,
                    half: halves.contains(&carrier.id),
                })
                .collect(),
        ))
    }

    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        session
            .commit(|draft| {
                self.shares(draft.party())
                    .and_then(|(stash, shares)| sharing::deal(draft, stash, &shares))
            })
            .map(Reply::Done)
    }
}

#[derive(Clone, Debug, Args)]
pub struct Split {
    #[command(flatten)]
    among: Deal,
    /// A fixed amount for a full share
    #[arg(long, value_name = "AMOUNT", allow_hyphen_values = true)]
    each: Option<String>,
    /// Break coins so that the shares come out even
    #[arg(long)]
    change: bool,
}

impl Split {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let split = |draft: &mut Draft| {
            let (stash, shares) = self.among.shares(draft.party())?;
            let each = given(&self.each, |text| draft.rules().read_money(text))?;
            sharing::split(draft, stash, &shares, each, self.change)
        };
        session.commit(split).map(Reply::Done)
    }
}

#[derive(Clone, Debug, Args)]
pub struct Pay {
    /// Who pays
    carrier: String,
    /// Such as 12gp, or 3gp 5sp
    #[arg(required = true)]
    amount: Vec<String>,
    /// Pay someone in the party
    #[arg(long, value_name = "CARRIER")]
    to: Option<String>,
}

impl Pay {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let pay = |draft: &mut Draft| {
            let carrier = |name: &str| Ok(path::carrier(draft.party(), name)?.id);
            let (payer, payee) = (carrier(&self.carrier)?, given(&self.to, carrier)?);
            money::pay(
                draft,
                payer,
                draft.rules().read_money(&self.amount.join(" "))?,
                payee,
            )
        };
        session.commit(pay).map(Reply::Done)
    }
}

#[derive(Clone, Debug, Args)]
pub struct Buy {
    /// The carrier, or the place on it, that gets the goods
    place: String,
    /// Such as "rope, 6 torches"
    #[arg(required = true)]
    text: Vec<String>,
    /// The price of it all, in place of the catalogue's
    #[arg(long, value_name = "AMOUNT", allow_hyphen_values = true)]
    price: Option<String>,
    /// Who pays [default: whoever gets the goods]
    #[arg(long, value_name = "CARRIER")]
    payer: Option<String>,
}

impl Buy {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let buy = |draft: &mut Draft| {
            let ledger = draft.ledger().clone();
            let (party, target) = (ledger.party(), path::place(ledger.party(), &self.place)?);
            let payer = given(&self.payer, |name| path::carrier(party, name))?
                .unwrap_or(party.root(target.spot())?.0);
            let goods = reader(&ledger, target)?.readings(&self.text.join(" "))?;
            money::buy(
                draft,
                payer.id,
                goods,
                target,
                given(&self.price, |text| ledger.rules().read_money(text))?,
            )
        };
        session.commit(buy).map(Reply::Done)
    }
}

#[derive(Clone, Debug, Args)]
pub struct Sell {
    /// Paths or ids
    #[arg(required = true, value_name = "ITEM")]
    items: Vec<String>,
    /// Only this many
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    qty: Option<String>,
    /// The share of its value that it fetches [default: 100% for treasure, else 50%]
    #[arg(long, value_name = "PERCENT")]
    share: Option<String>,
    /// What each row fetches, whatever it is worth
    #[arg(long, value_name = "AMOUNT", allow_hyphen_values = true)]
    price: Option<String>,
}

impl Sell {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let sell = |draft: &mut Draft| {
            let percent = given(&self.share, |text| {
                small("a percentage, such as 50")(text.trim_end_matches('%').trim())
            })?;
            let fixed = given(&self.price, |text| draft.rules().read_money(text))?;
            let price = fixed
                .map(Price::Fixed)
                .or(percent.map(Price::Percent))
                .unwrap_or(Price::Usual);
            let portions = self
                .items
                .iter()
                .map(|item| portion(draft.party(), item, self.qty.as_deref()))
                .collect::<Result<Vec<_>>>()?;
            Ok(text::short_list(
                portions
                    .into_iter()
                    .map(|portion| money::sell(draft, portion, price))
                    .collect::<Result<Vec<_>>>()?,
            ))
        };
        session.commit(sell).map(Reply::Done)
    }
}

#[derive(Clone, Debug, Args)]
pub struct Exchange {
    /// Whose coins
    carrier: String,
    /// The greatest coin to change into [default: the greatest that there is]
    #[arg(long, value_name = "COIN")]
    into: Option<String>,
}

impl Exchange {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let exchange = |draft: &mut Draft| {
            let rules = draft.rules();
            let unknown = || {
                refusal!(
                    Invalid,
                    "The coins are {}.",
                    text::list(rules.coins().iter().map(|coin| &coin.code))
                )
            };
            let into = given(&self.into, |code| rules.coin(code).ok_or_else(unknown))?;
            money::exchange(draft, path::carrier(draft.party(), &self.carrier)?.id, into)
        };
        session.commit(exchange).map(Reply::Done)
    }
}
