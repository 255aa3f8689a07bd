//! Back in town: gathering what was won, selling some of it, and sharing out the money.

use super::coins::cash;
use super::draft::Draft;
use super::money::Sell;
use super::sharing::{Share, divided, sharers_named};
use super::target::Portion;
use crate::events::{Event, Location, Movement, Notice, Thing, Who};
use crate::party::{CarrierId, Item, ItemId, Money, Party, Place, Result, Role};
use crate::refuse;
use crate::rules::Ledger;
use std::collections::BTreeSet;

/// What was won since the mark and is not shared yet.
#[derive(Clone, Debug)]
pub struct Takings {
    purses: Vec<Purse>,
    pub things: Vec<Portion>,
}

#[derive(Clone, Debug)]
struct Purse {
    carrier: CarrierId,
    won: Money,
    /// All of the carrier's coins, to tell whether the takings are still as they were worked out.
    in_all: Money,
}

impl Takings {
    pub fn of(
        ledger: &Ledger,
        won: impl Iterator<Item = (CarrierId, Money)>,
        things: Vec<Portion>,
    ) -> Self {
        let purse = |(carrier, won): (CarrierId, Money)| {
            let in_all = cash(ledger, ledger.party().carrier(carrier).ok()?);
            (won > Money::ZERO).then_some(Purse {
                carrier,
                won,
                in_all,
            })
        };
        Self {
            purses: won.filter_map(purse).collect(),
            things,
        }
    }

    /// Valuables, unless the table says otherwise.
    pub fn usually_sold(&self, party: &Party) -> BTreeSet<ItemId> {
        let is_valuable = |row: &Item| {
            row.kind.role == Role::Treasure && row.kind.magic.is_none() && can_be_sold(row)
        };
        let ids = self.things.iter().map(|portion| portion.id);
        ids.filter(|&id| party.item(id).is_ok_and(|row| is_valuable(row)))
            .collect()
    }
}

pub fn can_be_sold(row: &Item) -> bool {
    row.kind.value.is_some() && row.looks().is_none()
}

#[derive(Clone, Debug)]
pub struct BackInTown {
    pub takings: Takings,
    pub sell: BTreeSet<ItemId>,
    /// Takes the finds that are not sold, but for plain gear and what is in use.
    pub into: Option<CarrierId>,
    pub shares: Vec<Share>,
}

impl BackInTown {
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let (sold, kept): (Vec<Portion>, Vec<Portion>) = self
            .takings
            .things
            .iter()
            .partition(|portion| self.sell.contains(&portion.id));
        let mut unknown = Vec::new();
        for portion in sold.iter().chain(&kept) {
            let row = draft.party().item(portion.id).ok();
            let Some(row) = row.filter(|row| row.qty >= portion.qty) else {
                refuse!(
                    Conflict,
                    "The finds have moved meanwhile. Look at the takings again."
                );
            };
            unknown.extend(row.looks().map(|_| Thing::of(row, portion.qty)));
        }
        if !unknown.is_empty() {
            draft.notices.push(Notice::UnidentifiedUnsold(unknown));
        }
        let coins = self.gather_coins(draft)?;
        let sales = Sell {
            portions: sold,
            ..Sell::default()
        }
        .part_with(draft)?;
        let proceeds: Money = sales.iter().map(|sale| sale.proceeds).sum();
        let mut events = Vec::from_iter((!sales.is_empty()).then_some(Event::Sold(sales)));
        events.extend(self.gather_things(draft, kept)?);
        if coins + proceeds > Money::ZERO {
            events.push(self.share_out(draft, coins, proceeds)?);
        }
        if events.is_empty() {
            refuse!(
                Impossible,
                "Nothing that was won since the mark is left to sell or share. What lies on the Ground or in a hoard does not count."
            );
        }
        Ok(Event::of_all(events))
    }

    fn gather_coins(&self, draft: &mut Draft) -> Result<Money> {
        let mut gathered = Money::ZERO;
        for &Purse {
            carrier,
            won,
            in_all,
        } in &self.takings.purses
        {
            let holder = draft.party().carrier(carrier)?;
            let who = Who::of(holder);
            if cash(draft.ledger(), holder) != in_all {
                refuse!(
                    Conflict,
                    "{}'s coins have changed meanwhile. Look at the takings again.",
                    who.name
                );
            }
            let is_here = holder.is_the_partys() && !draft.party().is_away(holder);
            let won = won.floor_to(draft.rules().least_coin());
            let given = if is_here {
                won.min(in_all)
            } else {
                Money::ZERO
            };
            if given < won {
                draft.notices.push(Notice::NotGathered(who, won - given));
            }
            draft.withdraw_small_coins(carrier, given)?;
            gathered += given;
        }
        Ok(gathered)
    }

    fn gather_things(&self, draft: &mut Draft, kept: Vec<Portion>) -> Result<Option<Event>> {
        let Some(into) = self.into else {
            return Ok(None);
        };
        let mut moved = Movement::default();
        for portion in kept {
            let (row, party) = (draft.item(portion.id)?, draft.party());
            let spot = party.spot_of(row.id)?;
            let (holder, place) = party.root(spot)?;
            let is_on_show =
                spot.container().is_none() && matches!(place, Place::Hands | Place::Worn);
            let is_in_use = is_on_show
                || row.holds_anything()
                || row.state.attuned.is_some()
                || row.state.pinned
                || row.state.lit;
            let is_plain_gear =
                row.kind.role != Role::Treasure && row.kind.magic.is_none() && can_be_sold(&row);
            if holder.id != into && !is_in_use && !is_plain_gear {
                moved.things.push(Thing::of(&row, portion.qty));
                moved.landed.extend(draft.pack_away(portion, into)?);
            }
        }
        moved.to = Location::of_rows(draft.party(), &moved.landed);
        Ok((!moved.things.is_empty()).then_some(Event::Moved(moved)))
    }

    fn share_out(&self, draft: &mut Draft, coins: Money, proceeds: Money) -> Result<Event> {
        let among = sharers_named(draft.party(), &self.shares)?;
        let (full_share, sums) =
            divided(coins + proceeds, &self.shares, draft.rules().least_coin());
        for (share, sum) in self.shares.iter().zip(sums) {
            draft.deposit(share.carrier, sum)?;
        }
        let is_stuck = |share: &Share| {
            let taker = draft.party().carrier(share.carrier).ok();
            let burden = taker.and_then(|taker| draft.ledger().standing(taker).burden);
            burden.is_some_and(|burden| burden.tier.barred)
        };
        if self.shares.iter().any(is_stuck) {
            draft.notices.push(Notice::TooHeavyAShare);
        }
        Ok(Event::SharedOut {
            coins,
            proceeds,
            among,
            full_share,
        })
    }
}
