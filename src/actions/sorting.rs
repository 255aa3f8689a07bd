//! Putting the rows of one container or place in order.

use super::draft::Draft;
use super::target::Position;
use crate::events::{Event, Location, SortBy};
use crate::party::{Item, Money, Result, Role, Spot};
use crate::rules::{Rules, is_drink};
use std::cmp::Reverse;
use std::sync::Arc;

#[derive(Clone, Copy, Debug)]
pub struct Sort {
    pub spot: Spot,
    pub by: SortBy,
}

impl Sort {
    /// Goes by what the players know, so that the order tells no secret.
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let ledger = draft.ledger().clone();
        let rules = ledger.rules();
        let scale = ledger.scale(ledger.party().root(self.spot)?.0);
        let list = ledger.party().list(self.spot);
        let in_sight = || list.iter().filter(|row| !row.is_hidden());
        let mut rows: Vec<_> = in_sight().collect();
        rows.sort_by_cached_key(|row| row.known_name().to_lowercase());
        match self.by {
            SortBy::Name => {}
            SortBy::Kind => rows.sort_by_cached_key(|row| {
                let coin = rules.coin_of(row).map(|coin| coin.value);
                (Shelf::of(row), Reverse(coin))
            }),
            SortBy::Weight => rows.sort_by_cached_key(|row| {
                // An unknown bag may be lighter than players think.
                let is_known = |item: &Item| item.looks().is_none() || !item.holds_anything();
                Reverse(row.and_contents().all(is_known).then(|| scale.load(row)))
            }),
            SortBy::Value => rows.sort_by_cached_key(|row| Reverse(known_worth(rules, row))),
        }
        if !in_sight().zip(&rows).all(|(was, is)| Arc::ptr_eq(was, is)) {
            draft.move_rows(rows.into_iter(), self.spot, Position::Index(0))?;
        }
        Ok(Event::Sorted {
            at: Location::of(ledger.party(), self.spot)?,
            by: self.by,
        })
    }
}

fn known_worth(rules: &Rules, row: &Item) -> Money {
    let known = row.and_contents().filter(|item| item.looks().is_none());
    known.filter_map(|item| rules.value(item)).sum()
}

/// The kinds of things, in the order that they are sorted in.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Shelf {
    Coins,
    Valuables,
    Potions,
    Magic,
    Unidentified,
    Arms,
    Light,
    Food,
    Gear,
    Containers,
}

impl Shelf {
    fn of(item: &Item) -> Self {
        match item.kind.role {
            _ if item.looks().is_some() => Self::Unidentified,
            _ if item.kind.coin.is_some() => Self::Coins,
            _ if item.kind.container.is_some() => Self::Containers,
            Role::Food => Self::Food,
            _ if is_drink(item) => Self::Potions,
            _ if item.kind.magic.is_some() => Self::Magic,
            Role::Treasure => Self::Valuables,
            Role::Weapon | Role::Ammo | Role::Armour | Role::Shield => Self::Arms,
            Role::Light | Role::Fuel => Self::Light,
            _ => Self::Gear,
        }
    }
}
