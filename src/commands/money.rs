//! `split`, `deal`, `pay`, `buy`, `sell` and `exchange`.

use super::items::portions;
use super::reply::Reply;
use crate::actions::adding::AddItems;
use crate::actions::dealing::Deal;
use crate::actions::money::{Buy, Exchange, Sell};
use crate::actions::paying::{Pay, Payer};
use crate::actions::sharing::{Share, Split, shares_in};
use crate::actions::{Cup, path, typed};
use crate::party::{Carrier, CarrierId, Party, Result};
use crate::rules::Ledger;
use crate::session::Session;
use clap::Args;

/// The text of a flag, which is empty if it was not given.
fn text_of(flag: &Option<String>) -> &str {
    flag.as_deref().unwrap_or_default()
}

/// The carriers in some lists such as "Ann,Bob". A whole name may have a comma in it.
fn carriers_in(party: &Party, lists: &[String]) -> Result<Vec<CarrierId>> {
    let mut carriers = Vec::new();
    for list in lists {
        if let Some(carrier) = party.carrier_named(list) {
            carriers.push(carrier.id);
            continue;
        }
        for name in list.split(',').filter(|name| !name.trim().is_empty()) {
            carriers.push(path::carrier(party, name)?.id);
        }
    }
    Ok(carriers)
}

#[derive(Clone, Debug, Args)]
pub struct Sharers {
    /// Who shares [default: whoever has a standing share, and is not away or fallen]
    #[arg(long, value_name = "A,B")]
    among: Vec<String>,
    /// Who gets a half share
    #[arg(long, value_name = "A,B")]
    half: Vec<String>,
    /// A stash that gets a share too
    #[arg(long, value_name = "STASH")]
    fund: Vec<String>,
}

impl Sharers {
    pub(super) fn shares(&self, party: &Party, usual: &[Share]) -> Result<Vec<Share>> {
        let halves = carriers_in(party, &self.half)?;
        let mut named = [
            carriers_in(party, &self.among)?,
            carriers_in(party, &self.fund)?,
        ]
        .concat();
        if self.among.is_empty() {
            named.extend(usual.iter().map(|share| share.carrier));
        }
        let share = |one: &Carrier| match (halves.contains(&one.id), named.contains(&one.id)) {
            (true, _) => Some(Share {
                carrier: one.id,
                half: true,
            }),
            (false, is_named) => is_named.then(|| Share::of(one)),
        };
        Ok(party.carriers().filter_map(share).collect())
    }
}

#[derive(Clone, Debug, Args)]
pub struct DealArgs {
    /// The stash or character whose things are dealt
    stash: String,
    #[command(flatten)]
    sharers: Sharers,
    /// Deal plain gear too
    #[arg(long)]
    gear: bool,
}

impl DealArgs {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let party = session.party();
        let source = path::carrier(party, &self.stash)?;
        let deal = Deal {
            stash: source.id,
            shares: self.sharers.shares(party, &shares_in(party, source))?,
            with_gear: self.gear,
        };
        session
            .submit(deal.work_out(session.ledger())?)
            .map(Reply::from)
    }
}

#[derive(Clone, Debug, Args)]
pub struct SplitArgs {
    /// The stash or character whose coins are split
    stash: String,
    #[command(flatten)]
    sharers: Sharers,
    /// A fixed amount for a full share
    #[arg(long, value_name = "AMOUNT", allow_hyphen_values = true)]
    each: Option<String>,
    /// Break coins so that the shares come out even
    #[arg(long)]
    change: bool,
}

impl SplitArgs {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let build = |ledger: &Ledger, cup: &mut Cup| {
            let source = path::carrier(ledger.party(), &self.stash)?;
            Ok(Split {
                stash: source.id,
                shares: self
                    .sharers
                    .shares(ledger.party(), &shares_in(ledger.party(), source))?,
                each: typed::money_or_none(&cup.roll_flag(&self.each)?, ledger.rules())?,
                make_change: self.change,
            })
        };
        session.submit_rolling(build).map(Reply::from)
    }
}

#[derive(Clone, Debug, Args)]
pub struct PayArgs {
    /// Who pays, or everyone to share the bill
    carrier: String,
    /// Such as 12gp, 3gp 5sp for the inn, or all
    #[arg(required = true)]
    amount: Vec<String>,
    /// Pay someone in the party
    #[arg(long, value_name = "CARRIER")]
    to: Option<String>,
    /// What it is for, which the log and the recap show
    #[arg(long = "for", value_name = "REASON", allow_hyphen_values = true)]
    reason: Option<String>,
}

impl PayArgs {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let build = |ledger: &Ledger, cup: &mut Cup| {
            let mut pay = Pay::by(Payer::named(ledger.party(), &self.carrier)?);
            pay.to = typed::carrier_or_none(ledger.party(), text_of(&self.to))?;
            pay.set_amount(&cup.roll_figure(&self.amount.join(" "))?, ledger.rules())?;
            pay.set_reason(text_of(&self.reason))?;
            Ok(pay)
        };
        session.submit_rolling(build).map(Reply::from)
    }
}

#[derive(Clone, Debug, Args)]
pub struct BuyArgs {
    /// The carrier, or the place on it, that gets the goods
    place: String,
    /// Such as "rope, 6 torches"
    #[arg(required = true)]
    text: Vec<String>,
    /// The price of it all, in place of the catalogue's
    #[arg(long, value_name = "AMOUNT", allow_hyphen_values = true)]
    price: Option<String>,
    /// Who pays, or everyone to share the bill [default: whoever gets the goods]
    #[arg(long, value_name = "CARRIER")]
    payer: Option<String>,
}

impl BuyArgs {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let build = |ledger: &Ledger, cup: &mut Cup| {
            let to = path::place(ledger.party(), &self.place)?;
            Ok(Buy {
                goods: AddItems::of_text(ledger, to, &self.text.join(" "), cup)?,
                payer: self
                    .payer
                    .as_deref()
                    .filter(|name| !name.is_empty())
                    .map(|name| Payer::named(ledger.party(), name))
                    .transpose()?,
                price: typed::money_or_none(&cup.roll_flag(&self.price)?, ledger.rules())?,
            })
        };
        session.submit_rolling(build).map(Reply::from)
    }
}

#[derive(Clone, Debug, Args)]
pub struct SellArgs {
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

impl SellArgs {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let build = |ledger: &Ledger, cup: &mut Cup| {
            Ok(Sell {
                portions: portions(ledger.party(), &self.items, &self.qty, cup)?,
                percent: typed::percent_or_none(text_of(&self.share))?,
                price: typed::money_or_none(&cup.roll_flag(&self.price)?, ledger.rules())?,
            })
        };
        session.submit_rolling(build).map(Reply::from)
    }
}

#[derive(Clone, Debug, Args)]
pub struct ExchangeArgs {
    /// Whose coins
    carrier: String,
    /// The greatest coin to change into [default: the greatest that there is]
    #[arg(long, value_name = "COIN")]
    into: Option<String>,
}

impl ExchangeArgs {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let build = |ledger: &Ledger| {
            Ok(Exchange {
                carrier: path::carrier(ledger.party(), &self.carrier)?.id,
                into: typed::unless_none(text_of(&self.into), str::parse)?,
            })
        };
        session.submit_with(build).map(Reply::from)
    }
}
