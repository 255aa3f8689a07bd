//! What a stash has to offer, and the gear that may be left in exchange.

use super::asker::Asker;
use super::bins::takes_loads;
use super::gain::{Gain, MOST_FINDS_IN_A_ROW, is_find};
use super::keeping::{Held, holdings};
use super::offers::{Offer, Range};
use super::reserves::{Reserves, WAY_HOME};
use crate::events::Thing;
use crate::party::{Carrier, Item, ItemId, Money, Place, Qty, Result, Role, Size, Spot};
use crate::rules::{Ledger, Load};
use std::cmp::Reverse;
use std::sync::Arc;

/// Of a larger hoard, the best so many rows are searched.
pub const MOST_ROWS: usize = 1000;
/// In gold pieces apiece. This takes in torches, rations and rope, which any town sells again.
const CHEAP: u8 = 5;

/// What is done with a container in the stash that has things in it.
#[derive(Clone, Copy, PartialEq)]
pub enum Chests {
    PickedThrough,
    TakenWhole,
}

#[derive(Default)]
pub struct Hoard {
    pub offers: Vec<Offer>,
    /// All that is on offer, whether or not it is searched.
    pub worth: Gain,
    /// Of unknown weight, and so not on offer.
    pub unknown: Vec<ItemId>,
    /// What the party itself left here.
    pub dropped: Vec<Thing>,
    pub full_chests: usize,
    /// There were more rows than are searched.
    pub is_cut_short: bool,
}

impl Hoard {
    pub fn of(ledger: &Ledger, stash: &Carrier, chests: Chests, asker: &Asker) -> Result<Self> {
        let mut hoard = Self::default();
        let mut unseen: Vec<_> = stash.found_items().rev().collect();
        while let Some(item) = unseen.pop() {
            asker.stop.check()?;
            let dropped = item
                .state
                .dropped
                .iter()
                .fold(0, |sum: Qty, origin| sum.saturating_add(origin.qty));
            let dropped = dropped.min(item.qty);
            hoard
                .dropped
                .extend((dropped > 0).then(|| Thing::of(item, dropped)));
            if dropped == item.qty || item.state.pinned {
                continue;
            }
            let has_pinned = || item.and_contents().any(|row| row.state.pinned);
            hoard.full_chests += usize::from(item.holds_anything());
            if !item.holds_anything() || chests == Chests::TakenWhole && !has_pinned() {
                hoard.add(ledger, item.clone(), item.qty - dropped);
                continue;
            }
            unseen.extend(item.children().rev());
            // Nobody tips a sack out for the sake of the sack.
            let is_worth_emptying = is_find(ledger.rules(), item)
                || ledger.rules().value_of(item, 1) > Some(Money::whole(CHEAP));
            if is_worth_emptying && !has_pinned() {
                hoard.add(ledger, Arc::new(item.bare()), item.qty);
            }
        }
        let trifle = hoard.worth.value - hoard.worth.less_a_trifle().value;
        for offer in hoard
            .offers
            .iter_mut()
            .filter(|offer| offer.gain.finds == 0 && offer.gain.value <= trifle)
        {
            offer.range = Range::Stowed;
        }
        hoard.keep_the_best(ledger);
        Ok(hoard)
    }

    fn add(&mut self, ledger: &Ledger, item: Arc<Item>, qty: Qty) {
        let rules = ledger.rules();
        let gain = Gain::of(rules, &item, 1);
        if gain == Gain::default() {
            return;
        }
        self.worth = self.worth + Gain::of(rules, &item, qty);
        if rules.load_with_contents(&item).is_none() {
            return self.unknown.push(item.id);
        }
        let first = if gain.finds > 0 {
            qty.min(MOST_FINDS_IN_A_ROW)
        } else {
            qty
        };
        let plain = Gain {
            value: gain.value,
            ..Gain::default()
        };
        for (qty, gain) in [(first, gain), (qty - first, plain)] {
            let offer = || Offer {
                item: item.clone(),
                qty,
                gain,
                range: Range::Anywhere,
            };
            self.offers.extend((qty > 0).then(offer));
        }
    }

    fn keep_the_best(&mut self, ledger: &Ledger) {
        self.is_cut_short = self.offers.len() > MOST_ROWS;
        if self.is_cut_short {
            self.offers.sort_by_cached_key(|offer| {
                let load = ledger
                    .rules()
                    .load_of(&offer.item, 1)
                    .filter(|_| !offer.item.holds_anything());
                let load = load.unwrap_or_else(|| ledger.most_added_by(&offer.item, Size::Medium));
                let grams = load.count_of(Load::whole(1).scaled(1, 1000)).max(1);
                Reverse((offer.gain.finds.min(1), offer.gain.value.grains() / grams))
            });
            self.offers.truncate(MOST_ROWS);
        }
    }
}

/// Cheap things in hand or packed away, of which the party has more than it needs.
pub fn cheap_gear(ledger: &Ledger, company: &[&Carrier], asker: &Asker) -> Result<Vec<Offer>> {
    let rules = ledger.rules();
    let reserves = Reserves::of(ledger, company, WAY_HOME, None);
    let mut gear = Vec::new();
    for &carrier in company
        .iter()
        .filter(|carrier| takes_loads(ledger.party(), carrier))
    {
        let scale = ledger.scale(carrier);
        let rows = holdings(carrier, asker)?;
        let has_a_ready_weapon = rows
            .iter()
            .any(|held| held.item.kind.role == Role::Weapon && held.free == 0 && !is_in_hand(held));
        for held in &rows {
            let item = held.item;
            let is_marked =
                held.is_pinned || item.state.handy || item.state.lit || item.kind.magic.is_some();
            let qty = match item.kind.role {
                Role::Armour | Role::Shield => 0,
                // A hand may be freed for a sack, by someone who has another weapon to draw.
                Role::Weapon if is_in_hand(held) && has_a_ready_weapon && !is_marked => item.qty,
                Role::Light if is_in_hand(held) && !is_marked => item.qty - reserves.needs(item),
                _ if item.kind.coin.is_some() || item.kind.container.is_some() => 0,
                _ => reserves.may_go(ledger, held),
            };
            let value = rules
                .value_of(item, 1)
                .filter(|&value| value <= Money::whole(CHEAP));
            // The solver takes it that leaving a thing frees just what it weighs.
            let counts_as_it_weighs = || {
                rules.bundling(item).is_none()
                    && rules.load_of(item, item.qty) == Some(scale.load(item))
            };
            if let Some(value) = value.filter(|_| {
                qty > 0
                    && counts_as_it_weighs()
                    && (is_in_hand(held) || scale.load(item) > Load::ZERO)
            }) {
                gear.push(Offer {
                    item: Arc::new(item.clone()),
                    qty,
                    gain: Gain {
                        value,
                        ..Gain::default()
                    },
                    range: Range::Home(carrier.id, held.spot),
                });
            }
        }
    }
    gear.truncate(MOST_ROWS);
    Ok(gear)
}

fn is_in_hand(held: &Held) -> bool {
    matches!(held.spot, Spot::On(_, Place::Hands))
}
