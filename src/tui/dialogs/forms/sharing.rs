//! The forms for splitting, dealing, and sharing out in town.

use super::fields::Field;
use super::form::{Form, FormBuilder, carrier_options, or_none};
use crate::actions::dealing::Deal;
use crate::actions::sharing::{Share, Split, shares_in};
use crate::actions::town::{BackInTown, can_be_sold};
use crate::actions::typed;
use crate::party::{Carrier, CarrierId, CarrierKind, Party, Result, Stake};
use crate::reports::cut;
use crate::rules::Ledger;
use crate::tui::dialogs::dialog::Intent;
use crate::{refuse, wording};
use std::convert::identity;

/// A field for each would make a form too long to use. The rest go as usual.
const MOST_FINDS: usize = 200;

impl<T: Clone + 'static> FormBuilder<T> {
    /// A field for everyone who might share, starting at their usual share.
    fn add_shares(
        &mut self,
        party: &Party,
        emptied: CarrierId,
        usual: &[Share],
        shares: fn(&mut T) -> &mut Vec<Share>,
    ) -> Result<()> {
        let may_share = |one: &&Carrier| match one.kind {
            CarrierKind::Character => !one.fallen,
            CarrierKind::Stash => {
                !one.hidden
                    && (one.ours != Some(false) || one.stake() != Stake::Nothing)
                    && ![emptied, CarrierId::GROUND].contains(&one.id)
            }
            CarrierKind::Mount | CarrierKind::Vehicle => one.stake() != Stake::Nothing,
        };
        let order: Vec<_> = party
            .carriers()
            .filter(may_share)
            .map(|one| one.id)
            .collect();
        if order.is_empty() {
            refuse!(
                Impossible,
                "Nobody is here to share. Add a character first."
            );
        }
        for one in party.carriers().filter(may_share) {
            let (carrier, order) = (one.id, order.clone());
            let standing = if usual.iter().any(|share| share.carrier == carrier) {
                one.stake()
            } else {
                Stake::Nothing
            };
            let options = [Stake::Full, Stake::Half, Stake::Nothing]
                .map(|stake| (wording::share(stake).into(), stake));
            self.choice(&one.name, options, &standing, move |request, stake| {
                let shares = shares(request);
                shares.retain(|share| share.carrier != carrier);
                shares.extend((stake != Stake::Nothing).then_some(Share {
                    carrier,
                    half: stake == Stake::Half,
                }));
                shares.sort_by_key(|share| order.iter().position(|&id| id == share.carrier));
            });
        }
        Ok(())
    }
}

pub fn split(party: &Party, source: &Carrier) -> Result<Form> {
    let start = Split {
        stash: source.id,
        shares: shares_in(party, source),
        ..Split::default()
    };
    let mut form = FormBuilder::new(format!("Split the coins: {}", source.name), start);
    form.text(
        Field::of_amount("Each", "", "an equal share, or like 50gp"),
        |split, text, ledger| {
            split.each = typed::money_or_none(text, ledger.rules())?;
            Ok(())
        },
    );
    form.toggle("Make change", false, |split, on| split.make_change = on);
    form.add_shares(party, source.id, &shares_in(party, source), |split| {
        &mut split.shares
    })?;
    Ok(form.submitting(identity))
}

pub fn deal(party: &Party, source: &Carrier) -> Result<Form> {
    let start = Deal {
        stash: source.id,
        shares: shares_in(party, source),
        with_gear: false,
    };
    let mut form = FormBuilder::new(format!("Deal out the valuables: {}", source.name), start);
    form.add_shares(party, source.id, &shares_in(party, source), |deal| {
        &mut deal.shares
    })?;
    form.toggle("Plain gear too", false, |deal, on| deal.with_gear = on);
    Ok(form.finish(|deal, session| Ok(Intent::submit(deal.work_out(session.ledger())?))))
}

pub fn town(ledger: &Ledger, usual: BackInTown) -> Result<Form> {
    let (party, rules) = (ledger.party(), ledger.rules());
    let mut form = FormBuilder::new("Back in town", usual.clone());
    for portion in usual.takings.things.iter().take(MOST_FINDS) {
        let (id, row) = (portion.id, party.item(portion.id)?);
        if can_be_sold(row) {
            let options = [("sell".into(), true), ("keep".into(), false)];
            let worth = rules.value(&row.pieces(portion.qty)).unwrap_or_default();
            let label = row.label_of(portion.qty);
            form.choice(
                &format!("{}, {}", cut(&label, 18), rules.show_price(worth)),
                options,
                &usual.sell.contains(&id),
                move |town, is_sold| {
                    if is_sold {
                        town.sell.insert(id)
                    } else {
                        town.sell.remove(&id)
                    };
                },
            );
        }
    }
    if usual.into.is_some() && !usual.takings.things.is_empty() {
        let stashes = or_none("stay where they are", carrier_options(party.funds()));
        form.choice("Unsold finds", stashes, &usual.into, |town, into| {
            town.into = into
        });
    }
    form.add_shares(party, CarrierId::GROUND, &usual.shares, |town| {
        &mut town.shares
    })?;
    Ok(form.submitting(identity))
}
