//! Lighting and dousing. A light keeps the time that it has left, which only a wait takes from.

use super::draft::Draft;
use super::readiness::{Readiness, readiness};
use super::removing::consume;
use super::target::Portion;
use super::using::check_any_left;
use crate::events::{Event, Located, Notice};
use crate::party::{Carrier, Item, ItemId, Minutes, Party, Result, Role};
use crate::refuse;
use crate::rules::Rules;
use std::iter;

/// One dungeon turn. With no more than this left, a light warns, and a lantern takes more oil.
const BURNING_LOW: Minutes = Minutes(10);

pub fn is_burning_low(item: &Item) -> bool {
    item.is_burning() && item.state.burns.is_some_and(|left| left <= BURNING_LOW)
}

/// Whether lighting it would pour a flask of oil in.
pub fn wants_oil(rules: &Rules, item: &Item) -> bool {
    let is_dry = !item.state.lit && item.state.burns.is_none();
    rules.takes_oil(item) && (is_dry || is_burning_low(item))
}

/// Lights one of a row and brings it into the open, or tops up a lantern that is burning low.
#[derive(Clone, Copy, Debug)]
pub struct Kindle(pub ItemId);

impl Kindle {
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let item = draft.item(self.0)?;
        let rules = draft.rules();
        check_any_left(&item)?;
        if item.kind.role != Role::Light {
            refuse!(
                Impossible,
                "{} is not a light. If it should be, give it a burning time.",
                item.name
            );
        }
        let mut burns = rules.burning_time(&item);
        let mut oil = None;
        if wants_oil(&rules, &item) {
            let flask = nearest_oil(draft.party(), &item)?;
            oil = Some(consume(draft, flask.id, flask.qty)?);
            let filling = rules.light(&item).and_then(|light| light.burns);
            burns = burns
                .zip(filling)
                .map(|(left, more)| Minutes(left.0 + more.0).min(Minutes::LONGEST));
        } else if item.state.lit {
            refuse!(Impossible, "{} is lit already.", item.name);
        } else if burns == Some(Minutes::ZERO) || item.helpings() == 0 {
            refuse!(
                Impossible,
                "{} has burnt out. To light it again, give it a burning time.",
                item.name
            );
        }
        let spends_a_use = rules.is_lit_by_use(&item) && item.has_uses();
        if burns.is_none() && !rules.is_endless(&item) && !rules.is_lit_by_use(&item) {
            draft
                .notices
                .push(Notice::UnknownBurningTime(item.name.clone()));
        }
        let id = draft.split_one_off(self.0)?;
        draft.edit_item(id, |one| {
            one.state.lit = true;
            one.state.burns = burns;
            if spends_a_use {
                one.state.charges = one.state.charges.and_then(|uses| uses.changed_by(-1));
            }
        })?;
        let holder = draft.party().holder(id)?.id;
        let hangs_well =
            rules.takes_oil(&item) && readiness(draft.party(), id) == Readiness::AtHand;
        let is_held = readiness(draft.party(), id) == Readiness::InHand;
        if !(hangs_well || is_held) {
            draft.hold_up(Portion { id, qty: 1 }, holder)?;
        }
        Ok(Event::Lit {
            one: Located::of(draft.party(), id)?,
            burns,
            oil,
            was_lit: item.state.lit,
        })
    }
}

/// The holder's own, or else anyone's who is with the party.
pub(super) fn nearest_oil(party: &Party, lantern: &Item) -> Result<Portion> {
    let carriers = iter::once(party.holder(lantern.id)?).chain(party.present());
    let mut rows = carriers.flat_map(Carrier::items);
    match rows.find(|row| row.kind.role == Role::Fuel && row.helpings() > 0) {
        Some(oil) => Ok(Portion { id: oil.id, qty: 1 }),
        None => refuse!(
            Impossible,
            "{} needs a flask of oil, and the party has none.",
            lantern.name
        ),
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Douse(pub ItemId);

impl Douse {
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let item = draft.item(self.0)?;
        if !item.state.lit {
            refuse!(Impossible, "{} is not lit.", item.name);
        }
        let rules = draft.rules();
        let fresh = rules
            .light(&item)
            .filter(|light| !light.oil)
            .and_then(|light| light.burns);
        draft.edit_item(self.0, |light| {
            light.state.lit = false;
            // One that has not burned at all is like any other again.
            light.state.burns.take_if(|left| Some(*left) == fresh);
        })?;
        let one = Located::of(draft.party(), self.0)?;
        if item.helpings() == 0 {
            draft.take(item.id, item.qty)?;
        }
        Ok(Event::Doused {
            one,
            burns: item.state.burns,
        })
    }
}
