//! Letting time pass: lights burn down, and at each dawn the party eats and charges return.
//!
//! Only shared food and spent charges are counted day by day, so a long wait is as quick as a
//! short one. Two waits come to the same as one of their sum.

use super::draft::Draft;
use super::lighting::is_burning_low;
use super::phrase::in_digits;
use super::removing::{consume, take_out};
use super::target::Portion;
use crate::events::{Contents, Event, Located, Notice, Shortage, Thing, TimePassed, Who};
use crate::party::{Carrier, Clock, Minutes, Recharge, Result, Role, SettingChange, Step};
use crate::refuse;
use crate::rules::{Fare, Ledger, Serving};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug)]
pub struct Wait(pub Minutes);

impl Wait {
    /// "3 turns", "an hour", "long rest", "until dawn".
    pub fn read(text: &str, ledger: &Ledger) -> Result<Self> {
        let text = text.trim().to_lowercase();
        let time_of_day = hour_called(text.strip_prefix("until ").unwrap_or(&text));
        let span = match (time_of_day, &text[..]) {
            (Some(time), _) => ledger.party().settings().clock.until(time),
            (None, "half an hour") => Minutes(30),
            (None, other) => {
                let bare = other.strip_prefix("a ").or(other.strip_prefix("an "));
                ledger
                    .rules()
                    .read_time(&in_digits(bare.unwrap_or(other)))?
            }
        };
        if span == Minutes::ZERO {
            refuse!(Invalid, "Wait a minute or more.");
        }
        Ok(Self(span))
    }

    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let Self(span) = self;
        let from = draft.party().settings().clock;
        let until = from.after(span)?;
        draft.step(Step::Set(SettingChange::Clock { from, to: until }))?;
        let mut passed = TimePassed {
            span,
            until,
            ..TimePassed::default()
        };
        burn_lights(draft, &mut passed)?;
        end_boosts(draft, &mut passed)?;
        let dawns = from.dawns_until(until);
        if dawns > 0 {
            passed.eaten = eat(draft, Fare::Ration, dawns, &mut passed.short)?;
            passed.fed = eat(draft, Fare::Feed, dawns, &mut passed.short)?;
            rest(draft, dawns, &mut passed)?;
            recharge(draft, dawns, &mut passed)?;
        }
        Ok(Event::Waited(Box::new(passed)))
    }
}

/// "dawn", "18:30": the time since midnight.
fn hour_called(text: &str) -> Option<Minutes> {
    let (hour, minute) = match text {
        "dawn" | "morning" => return Some(Clock::DAWN),
        "noon" => (12, 0),
        "dusk" | "evening" => (18, 0),
        "midnight" => (0, 0),
        _ => {
            let (hour, minute) = text.split_once(':')?;
            (hour.parse().ok()?, minute.parse().ok()?)
        }
    };
    (hour < 24 && minute < 60).then(|| Minutes(hour * 60 + minute))
}

fn burn_lights(draft: &mut Draft, passed: &mut TimePassed) -> Result<()> {
    let before = draft.ledger().clone();
    for light in before.party().items().filter(|item| item.is_burning()) {
        let Some(burns) = light.state.burns else {
            continue;
        };
        let placed = Located::of(draft.party(), light.id)?;
        let left = burns.after(passed.span);
        draft.edit_item(light.id, |light| {
            // With no time of its own, a light that the rules do not know would burn for ever.
            light.state.burns = left.or(before
                .rules()
                .light(light)
                .is_none()
                .then_some(Minutes::ZERO));
            light.state.lit = left.is_some();
        })?;
        match left {
            Some(left) if is_burning_low(&*draft.item(light.id)?) => {
                draft.notices.push(Notice::BurningLow(placed, left))
            }
            Some(_) => {}
            None => {
                if before.rules().is_consumable(light) {
                    take_out(draft, Portion::all(light), Contents::MoveUp)?;
                }
                passed.gone_out.push(placed);
            }
        }
    }
    Ok(())
}

fn end_boosts(draft: &mut Draft, passed: &mut TimePassed) -> Result<()> {
    for carrier in draft.party().clone().carriers() {
        let mut boosts = carrier.body.boosts.clone();
        boosts.retain_mut(|boost| {
            let Some(lasts) = boost.lasts else {
                return true;
            };
            boost.lasts = lasts.after(passed.span);
            if boost.lasts.is_none() {
                passed
                    .worn_off
                    .push((Who::of(carrier), boost.label().clone()));
            }
            boost.lasts.is_some()
        });
        draft.edit_carrier(carrier.id, |carrier| carrier.body.boosts = boosts)?;
    }
    Ok(())
}

/// Returns what was eaten, with each name once.
fn eat(draft: &mut Draft, fare: Fare, days: u32, short: &mut Vec<Shortage>) -> Result<Vec<Thing>> {
    let before = draft.ledger().clone();
    let meals = before.meals(fare, days);
    let mut eaten = BTreeMap::new();
    for Serving { row, qty } in meals.servings {
        consume(draft, row.id, qty)?;
        eaten.entry(&row.name).or_insert(Thing::of(row, 0)).qty += qty;
    }
    let after = draft.ledger();
    let notice = match fare {
        _ if meals.short.is_empty() => None,
        // Animals graze, which is no hardship.
        Fare::Feed => (!eaten.is_empty()).then_some(Notice::OutOfFeed),
        Fare::Ration => {
            short.extend(meals.short.into_iter().map(|(eater, days)| Shortage {
                who: Who::of(eater),
                days,
            }));
            let has_spare = |carrier: &&Carrier| after.food(fare, [*carrier]) > 0;
            let fed: Vec<_> = after
                .party()
                .present()
                .filter(has_spare)
                .map(Who::of)
                .collect();
            (!fed.is_empty()).then_some(Notice::SpareFood(fed))
        }
    };
    draft.notices.extend(notice);
    Ok(eaten.into_values().collect())
}

/// Whoever ate on any of the days has slept off their Fatigue.
fn rest(draft: &mut Draft, dawns: u32, passed: &mut TimePassed) -> Result<()> {
    let party = draft.party().clone();
    for carrier in party.present().filter(|carrier| !carrier.fallen) {
        let mut shortages = passed.short.iter();
        let is_deprived = shortages.any(|short| short.who.id == carrier.id && short.days == dawns);
        let fatigue: Vec<_> = carrier
            .items()
            .filter(|row| row.kind.role == Role::Fatigue)
            .collect();
        if !is_deprived && !fatigue.is_empty() {
            fatigue
                .iter()
                .try_for_each(|row| draft.take(row.id, row.qty))?;
            passed.rested.push(Who::of(carrier));
        }
    }
    Ok(())
}

fn recharge(draft: &mut Draft, dawns: u32, passed: &mut TimePassed) -> Result<()> {
    let party = draft.party().clone();
    // So that the dice for what players see fall the same without the rest.
    let (secret, open): (Vec<_>, Vec<_>) = party
        .items()
        .filter(|item| item.recharge().is_some())
        .partition(|item| item.looks().is_some() || party.is_hidden(item.id));
    for item in open.into_iter().chain(secret) {
        let (Some(recharge), Some(was)) = (item.recharge(), item.state.charges) else {
            continue;
        };
        let mut now = was;
        for _ in 0..dawns {
            if now.spent() == 0 {
                break;
            }
            let regained = match recharge {
                Recharge::All => now.spent(),
                Recharge::By(dice) => draft.cup.roll(dice, Some(&item.name)),
            };
            now = now.changed_by(regained.into()).unwrap_or(now.full());
        }
        if now != was {
            draft.edit_item(item.id, |item| item.state.charges = Some(now))?;
            passed.recharged.push((Thing::all_of(item), now));
        }
    }
    Ok(())
}
