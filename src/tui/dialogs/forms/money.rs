//! The forms for paying, selling and changing coins.

use super::fields::Field;
use super::form::{Form, FormBuilder, carrier_options, or_none};
use crate::actions::money::{Exchange, Sell};
use crate::actions::paying::{Pay, Payer};
use crate::actions::{Portion, typed};
use crate::party::{Carrier, Money, Party, text};
use crate::rules::{Ledger, Rules};
use std::convert::identity;
use std::iter;

pub fn pay(ledger: &Ledger, payer: &Carrier) -> Form {
    let party = ledger.party();
    let own = Payer::One(payer.id);
    let has_coins = ledger.coins_of(payer) > Money::ZERO;
    let likeliest = if has_coins { own } else { Payer::Everyone };
    let mut form = FormBuilder::new("Pay", Pay::by(likeliest)).asking(
        Field::of_amount("Amount", "", "like 12gp, 8sp each for the inn, or all"),
        |pay, text, ledger| {
            pay.set_amount(text, ledger.rules())?;
            if pay.is_for_each {
                pay.payer = Payer::Everyone;
            }
            Ok(())
        },
    );
    let others = carrier_options(party.carriers().filter(|other| other.id != payer.id));
    form.choice("To", or_none("someone else", others), &None, |pay, to| {
        pay.to = to
    });
    let payers = iter::once(own).chain(Payer::besides(party, payer.id));
    form.choice(
        "Paid by",
        payers.map(|payer| (payer.name(party), payer)),
        &likeliest,
        |pay, payer| pay.payer = payer,
    );
    form.text(
        Field::of_text("For", "", "a reason, for the log and the recap"),
        |pay, text, _| pay.set_reason(text),
    );
    form.submitting(identity)
}

pub fn sell(party: &Party, portions: Vec<Portion>) -> Form {
    let labels = portions
        .iter()
        .filter_map(|portion| party.item(portion.id).ok())
        .map(|item| item.label());
    let title = format!("Sell {}", text::short_list(labels));
    let stack = match portions[..] {
        [portion] if portion.qty > 1 => Some(portion.id),
        _ => None,
    };
    let mut form = FormBuilder::new(
        title,
        Sell {
            portions,
            ..Sell::default()
        },
    );
    form.text(
        Field::of_text("Share, in %", "", "100 for treasure, else 50"),
        |sell, text, _| {
            sell.percent = typed::percent_or_none(text)?;
            Ok(())
        },
    );
    form.text(
        Field::of_amount("Or a price", "", "like 12gp"),
        |sell, text, ledger| {
            sell.price = typed::money_or_none(text, ledger.rules())?;
            Ok(())
        },
    );
    if let Some(id) = stack {
        form.text(
            Field::of_amount("Quantity", "", "all"),
            move |sell, text, ledger| {
                sell.portions = vec![typed::portion_of(ledger.party().item(id)?, text)?];
                Ok(())
            },
        );
    }
    form.submitting(identity)
}

pub fn exchange(rules: &Rules, carrier: &Carrier) -> Form {
    let start = Exchange {
        carrier: carrier.id,
        into: None,
    };
    let mut form = FormBuilder::new(format!("Exchange {}'s coins", carrier.name), start);
    let coins = rules
        .coins()
        .iter()
        .map(|coin| (coin.code.to_string(), Some(coin.code.clone())));
    form.choice("Into", coins, &None, |exchange, into| exchange.into = into);
    form.submitting(identity)
}
