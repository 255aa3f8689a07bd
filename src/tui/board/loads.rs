//! Everyone's figures, and during a drag the same as they would be after the drop.

use super::drag::Drag;
use super::offers::Offers;
use super::provisions::Provisions;
use super::state::Board;
use crate::actions::Draft;
use crate::actions::moving::{Attempt, IfFull};
use crate::party::{Carrier, CarrierId, CarrierKind, Item, ItemId, Money, Result};
use crate::reports::LoadChange;
use crate::rules::{Ledger, Rules};
use crate::session::Session;
use crate::tui::keys::Keymap;
use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::mem;
use std::sync::Arc;

#[derive(Default)]
pub struct Loads {
    /// In the party's order.
    standing: Vec<LoadChange>,
    /// What each stash holds, where that is worth anything.
    worth: BTreeMap<CarrierId, Money>,
    /// The coins that each carrier has, and each container holds, where there are any.
    purses: BTreeMap<CarrierId, Money>,
    coins_in: HashMap<ItemId, Money>,
    /// The light that will burn longest.
    flame: Option<Item>,
    /// Worked out when the overview first asks.
    provisions: OnceCell<Provisions>,
    /// None unless a drag is on.
    preview: Option<Result<Preview>>,
    pub offers: Offers,
}

/// The real move, made on a copy of the party.
pub struct Preview {
    pub after: Ledger,
    pub attempt: Attempt,
    pub changes_anything: bool,
    changes: Vec<LoadChange>,
}

impl Loads {
    pub fn of(ledger: &Ledger) -> Self {
        let carriers = ledger.party().carriers();
        let worth_of = |stash: &Carrier| {
            stash
                .items()
                .filter_map(|item| ledger.rules().value(item))
                .sum()
        };
        let stashes = carriers.clone().filter(|carrier| carrier.is_stash());
        let mut coins_in = HashMap::new();
        let purse_of = |carrier: &Carrier| {
            let coins = count_coins(ledger.rules(), carrier.top_items(), &mut coins_in);
            (coins > Money::ZERO).then_some((carrier.id, coins))
        };
        Self {
            purses: carriers.clone().filter_map(purse_of).collect(),
            coins_in,
            offers: Offers::default(),
            standing: carriers
                .map(|carrier| LoadChange::none(ledger, carrier))
                .collect(),
            worth: stashes
                .map(|stash| (stash.id, worth_of(stash)))
                .filter(|(_, worth)| *worth > Money::ZERO)
                .collect(),
            flame: ledger.longest_flame().map(Item::bare),
            provisions: OnceCell::new(),
            preview: None,
        }
    }

    pub fn weigh_again(&mut self, ledger: &Ledger) {
        self.offers.forget();
        *self = Self {
            offers: mem::take(&mut self.offers),
            ..Self::of(ledger)
        };
    }

    pub(super) fn provisions(&self, ledger: &Ledger) -> &Provisions {
        self.provisions.get_or_init(|| Provisions::of(ledger))
    }

    /// Each carrier's figures: before → after during a drag.
    pub fn shown(&self) -> &[LoadChange] {
        match &self.preview {
            Some(Ok(preview)) => &preview.changes,
            _ => &self.standing,
        }
    }

    pub fn worth(&self, stash: CarrierId) -> Option<Money> {
        self.worth.get(&stash).copied()
    }

    pub fn purse(&self, carrier: CarrierId) -> Option<Money> {
        self.purses.get(&carrier).copied()
    }

    pub fn coins_in(&self, container: ItemId) -> Option<Money> {
        self.coins_in.get(&container).copied()
    }

    pub fn flame(&self) -> Option<&Item> {
        self.flame.as_ref()
    }

    pub fn preview(&self) -> Option<&Result<Preview>> {
        self.preview.as_ref()
    }

    /// The party after the drop, if a drag is on and can land here.
    pub fn after_drop(&self) -> Option<&Ledger> {
        Some(&self.preview.as_ref()?.as_ref().ok()?.after)
    }

    pub fn look_ahead(&mut self, session: &Session, board: &Board, keymap: &Keymap) {
        self.offers.update(session, board, keymap);
        self.preview = board.drag().map(|drag| {
            self.preview_of(session, board, drag)
                .map_err(|why| session.with_last_sighting(why))
        });
    }

    fn preview_of(&self, session: &Session, board: &Board, drag: &Drag) -> Result<Preview> {
        let ledger = session.ledger();
        let party = ledger.party();
        let mut draft = Draft::new(ledger);
        let attempt = drag
            .request(board.drop_target(party)?, IfFull::MoveWhatFits)
            .attempt(&mut draft)?;
        session.check_may_move(&draft)?;
        let after = draft.ledger().clone();

        // Only those whom the move can bear on are weighed again.
        let holders = drag
            .held
            .iter()
            .filter_map(|held| party.holder(held.thing.id).ok());
        let holders: HashSet<_> = holders
            .map(|holder| holder.id)
            .chain([board.carrier()])
            .collect();
        let may_change = |carrier: &Carrier| {
            holders.contains(&carrier.id)
                || carrier.kind == CarrierKind::Vehicle
                || carrier.pulls.is_some()
                || party.riders(carrier.id).next().is_some()
        };
        let change_of = |(carrier, standing): (&Carrier, &LoadChange)| {
            let change = may_change(carrier).then(|| LoadChange::of(carrier.id, ledger, &after));
            change.flatten().unwrap_or_else(|| standing.clone())
        };
        let changes = party
            .carriers()
            .zip(&self.standing)
            .map(change_of)
            .collect();
        Ok(Preview {
            after,
            attempt,
            changes_anything: !draft.is_unchanged(),
            changes,
        })
    }
}

/// The coins among some rows and inside them. Notes those of each container that has any.
fn count_coins<'a>(
    rules: &Rules,
    rows: impl Iterator<Item = &'a Arc<Item>>,
    coins_in: &mut HashMap<ItemId, Money>,
) -> Money {
    let coins_of = |row: &Arc<Item>| match row.kind.coin {
        Some(_) => rules.value(row).unwrap_or_default(),
        None if row.holds_anything() => {
            let inside = count_coins(rules, row.children(), coins_in);
            coins_in.extend((inside > Money::ZERO).then_some((row.id, inside)));
            inside
        }
        None => Money::ZERO,
    };
    rows.map(coins_of).sum()
}
