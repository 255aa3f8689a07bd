//! Sharing out a stash's coins.

use super::coins::{coin_counts, coin_portions, tender, worth};
use super::draft::Draft;
use crate::events::{Event, Sharer, Who};
use crate::party::{Carrier, CarrierId, CarrierKind, Hint, Money, Name, Party, Result};
use crate::rules::Rules;
use crate::{refusal, refuse};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share {
    pub carrier: CarrierId,
    pub half: bool,
}

/// Who shares by default: the characters who are not away.
pub fn sharers(party: &Party) -> impl Iterator<Item = &Carrier> {
    party
        .carriers()
        .filter(|carrier| carrier.kind == CarrierKind::Character && party.is_present(carrier))
}

pub(super) fn check_shares(stash: CarrierId, shares: &[Share]) -> Result<()> {
    if shares.is_empty() || shares.iter().any(|share| share.carrier == stash) {
        refuse!(Impossible, "Name who shares, other than the stash itself.");
    }
    Ok(())
}

/// The remainder stays in the stash.
#[derive(Clone, Debug, Default)]
pub struct Split {
    pub stash: CarrierId,
    pub shares: Vec<Share>,
    /// A fixed amount for a full share, in place of an equal part of it all.
    pub each: Option<Money>,
    /// Without this, only real coins change hands.
    pub make_change: bool,
}

/// The least that anyone gets: a half share if there are any, or else a full one.
struct Part {
    /// How many of each of the stash's own coins.
    coins: Vec<i128>,
    /// The rest of it, for which coins are broken.
    in_change: Money,
    value: Money,
}

impl Split {
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        check_shares(self.stash, &self.shares)?;
        let rules = draft.rules();
        let stash = draft.party().carrier(self.stash)?;
        let have = coin_counts(draft.ledger(), stash);
        let stash = Who::of(stash);
        let part = self.part(&rules, &stash.name, &have)?;

        for share in &self.shares {
            for (coin, count) in rules.coins().iter().zip(&part.coins) {
                for portion in
                    coin_portions(draft.party(), stash.id, coin, count * self.parts_in(share))?
                {
                    draft.stow_coins(portion, share.carrier)?;
                }
            }
        }
        draft.withdraw(stash.id, part.in_change.scaled(self.all_parts(), 1))?;
        let mut among = Vec::new();
        for share in &self.shares {
            draft.deposit(
                share.carrier,
                part.in_change.scaled(self.parts_in(share), 1),
            )?;
            among.push(Sharer {
                who: Who::of(draft.party().carrier(share.carrier)?),
                half: share.half,
            });
        }
        Ok(Event::Split {
            stash,
            among,
            full_share: part.value.scaled(self.parts_in_full_share(), 1),
            left: worth(rules.coins(), &have) - part.value.scaled(self.all_parts(), 1),
        })
    }

    fn parts_in_full_share(&self) -> i128 {
        if self.shares.iter().any(|share| share.half) {
            2
        } else {
            1
        }
    }

    fn parts_in(&self, share: &Share) -> i128 {
        if share.half {
            1
        } else {
            self.parts_in_full_share()
        }
    }

    fn all_parts(&self) -> i128 {
        self.shares.iter().map(|share| self.parts_in(share)).sum()
    }

    fn part(&self, rules: &Rules, stash: &Name, have: &[i128]) -> Result<Part> {
        let total = worth(rules.coins(), have);
        if total == Money::ZERO {
            refuse!(Impossible, "{stash} holds no coins to split.");
        }
        let parts = self.all_parts();
        let mut coins: Vec<_> = have.iter().map(|count| count / parts).collect();
        let value = match self.each {
            Some(each) => each
                .scaled(1, self.parts_in_full_share())
                .floor_to(rules.least_coin()),
            None if self.make_change => total.scaled(1, parts).floor_to(rules.least_coin()),
            None => worth(rules.coins(), &coins),
        };
        if value.scaled(parts, 1) > total {
            let asked = rules.show_money(value.scaled(parts, 1));
            refuse!(
                Impossible,
                "That comes to {asked}, and {stash} holds {}.",
                rules.show_money(total)
            );
        }
        if self.each.is_some() {
            coins = tender(rules.coins(), &coins, value);
        }
        let in_change = value - worth(rules.coins(), &coins);
        let uneven = refusal!(Impossible, "{stash}'s coins do not divide that way.");
        if !self.make_change && (value == Money::ZERO || in_change > Money::ZERO) {
            return Err(uneven.with_hint(Hint::MakeChange));
        }
        if value == Money::ZERO {
            return Err(uneven.adding("Leave them in the stash."));
        }
        Ok(Part {
            coins,
            in_change,
            value,
        })
    }
}
