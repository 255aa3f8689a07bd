//! Paying, by one carrier or by the whole party.

use super::coins::cash;
use super::draft::Draft;
use super::path;
use super::sharing::{Share, divided, standing_shares};
use crate::events::{Event, Who};
use crate::party::{CarrierId, Money, Note, Party, Result};
use crate::refuse;
use crate::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Payer {
    One(CarrierId),
    /// The characters, in proportion to their shares.
    Everyone,
}

/// Who paid a bill.
pub(super) struct Receipt {
    pub payer: Who,
    pub with: Vec<Who>,
    pub change: Money,
    pub total: Money,
}

impl Payer {
    pub const EVERYONE: &str = "everyone";

    pub fn named(party: &Party, text: &str) -> Result<Self> {
        if party.carrier_named(text).is_none() && text.trim().eq_ignore_ascii_case(Self::EVERYONE) {
            return Ok(Self::Everyone);
        }
        Ok(Self::One(path::carrier(party, text)?.id))
    }

    /// The party's stashes, and then everyone.
    pub fn besides(party: &Party, one: CarrierId) -> impl Iterator<Item = Self> {
        let funds = party.funds().filter(move |fund| fund.id != one);
        funds.map(|fund| Self::One(fund.id)).chain([Self::Everyone])
    }

    pub fn name(self, party: &Party) -> String {
        match self {
            Self::One(id) => party
                .carrier(id)
                .map_or("nobody".into(), |one| one.name.to_string()),
            Self::Everyone => Self::EVERYONE.into(),
        }
    }

    pub(super) fn pay(self, draft: &mut Draft, amount: Money) -> Result<Receipt> {
        let parts = match self {
            Self::One(id) => vec![(id, amount)],
            Self::Everyone => {
                let shares = shares_of_a_bill(draft.party());
                let (_, sums) = divided(amount, &shares, draft.rules().least_coin());
                shares.iter().map(|share| share.carrier).zip(sums).collect()
            }
        };
        collect(draft, parts)
    }
}

/// A stash with a share pays no part of a bill.
fn shares_of_a_bill(party: &Party) -> Vec<Share> {
    let mut shares = standing_shares(party);
    shares.retain(|share| {
        party
            .carrier(share.carrier)
            .is_ok_and(|one| !one.is_stash())
    });
    shares
}

fn collect(draft: &mut Draft, parts: Vec<(CarrierId, Money)>) -> Result<Receipt> {
    let total = parts.iter().map(|&(_, sum)| sum).sum();
    let (mut payers, mut change) = (Vec::new(), Money::ZERO);
    for (id, sum) in parts {
        change += draft.withdraw(id, sum)?;
        payers.push(Who::of(draft.party().carrier(id)?));
    }
    if payers.is_empty() {
        refuse!(Impossible, "Nobody who has a share is here to pay.");
    }
    Ok(Receipt {
        payer: payers.remove(0),
        with: payers,
        total,
        change,
    })
}

#[derive(Clone, Debug)]
pub struct Pay {
    pub payer: Payer,
    /// None for all that the payer has.
    pub amount: Option<Money>,
    /// None for someone outside the party.
    pub to: Option<CarrierId>,
    pub reason: Note,
    /// The amount is for each of the payers.
    pub is_for_each: bool,
}

impl Pay {
    pub fn by(payer: Payer) -> Self {
        Self {
            payer,
            amount: Some(Money::ZERO),
            to: None,
            reason: Note::default(),
            is_for_each: false,
        }
    }

    /// "12 gp 5 sp for the inn", "8 sp each", or "all".
    pub fn set_amount(&mut self, text: &str, rules: &Rules) -> Result<()> {
        let (amount, reason) = match text.to_ascii_lowercase().find(" for ") {
            Some(at) => (&text[..at], &text[at + " for ".len()..]),
            None => (text, ""),
        };
        let amount = amount.trim().to_lowercase();
        let each = amount.strip_suffix(" each");
        self.is_for_each = each.is_some();
        let sum = || rules.read_money(each.unwrap_or(&amount));
        self.amount = (amount != "all").then(sum).transpose()?;
        self.set_reason(reason)
    }

    pub fn set_reason(&mut self, text: &str) -> Result<()> {
        if !text.trim().is_empty() {
            self.reason = text.parse()?;
        }
        Ok(())
    }

    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let amount = match (self.amount, self.payer) {
            (Some(amount), _) => amount,
            (None, Payer::One(id)) => cash(draft.ledger(), draft.party().carrier(id)?),
            (None, Payer::Everyone) => {
                refuse!(Invalid, "Say how much the shared bill is.")
            }
        };
        let Receipt {
            payer,
            with,
            change,
            total: amount,
        } = match (self.payer, self.is_for_each) {
            (Payer::Everyone, true) => {
                let shares = shares_of_a_bill(draft.party());
                collect(
                    draft,
                    shares.iter().map(|share| (share.carrier, amount)).collect(),
                )?
            }
            (_, true) => refuse!(Invalid, "For a sum from each, let everyone be the payer."),
            (payer, false) => payer.pay(draft, amount)?,
        };
        let mut to = None;
        if let Some(payee) = self.to {
            draft.deposit(payee, amount)?;
            to = Some(Who::of(draft.party().carrier(payee)?));
        }
        Ok(Event::Paid {
            payer,
            with,
            amount,
            to,
            change,
            reason: self.reason,
        })
    }
}
