//! Changing the rules that a party plays by, without losing anything.

use super::Draft;
use crate::party::{Carrier, Item, Result, text};
use crate::rules::{Rules, Ruleset, builtin_text};
use std::collections::BTreeSet;

pub enum Choice<'a> {
    Builtin(&'a str),
    /// The text of a ruleset file.
    House(&'a str),
}

/// Returns the sentence, and what did not map. Items keep their weights and values; armour
/// and animals take the new catalogue's figures, since the old ones mean nothing there.
pub fn switch(draft: &mut Draft, choice: Choice) -> Result<(String, Vec<String>)> {
    let (old, party) = (draft.rules(), draft.party().clone());
    let (id, house_rules) = match choice {
        Choice::Builtin(id) => (Ruleset::read(builtin_text(id)?)?.id, None),
        Choice::House(text) => (
            Ruleset::read(text)?.id,
            Some(text::clean_lines(text) + "\n"),
        ),
    };
    let kind = if house_rules.is_some() {
        "house rules"
    } else {
        "rules"
    };
    draft.edit_settings(|settings| (settings.rules, settings.house_rules) = (id, house_rules))?;
    let new = draft.rules();
    let mut notes = BTreeSet::new();
    for item in party.items() {
        draft.edit_item(item.id, |item| map_item(item, &old, &new, &mut notes))?;
    }
    for carrier in party.carriers().filter(|carrier| !carrier.is_stash()) {
        draft.edit_carrier(carrier.id, |carrier| {
            map_carrier(carrier, &old, &new, &mut notes)
        })?;
    }
    Ok((
        format!("switched to the {kind} {}", new.name()),
        notes.into_iter().collect(),
    ))
}

fn map_item(item: &mut Item, old: &Rules, new: &Rules, notes: &mut BTreeSet<String>) {
    let name = &item.name;
    if item.kind.coin.is_some() {
        match (old.coin_of(item), new.coin_of(item)) {
            (Some(was), Some(now)) if was.value != now.value => {
                notes.insert(format!(
                    "{name} are now worth {} each, not {}.",
                    now.value, was.value
                ));
            }
            (Some(was), None) => {
                item.kind.value = Some(was.value);
                notes.insert(format!(
                    "{name} are not in these rules. They keep their worth, and can be sold."
                ));
            }
            (None, Some(_)) => item.kind.value = None,
            _ => {}
        }
        return;
    }
    let listed = |rules: &Rules| rules.catalogue().entry(name).map(|entry| entry.item.bare());
    let (was, now) = (listed(old), listed(new));
    match &now {
        Some(now)
            if item.kind.armour.is_some()
                && was
                    .as_ref()
                    .is_none_or(|was| was.kind.armour != now.kind.armour) =>
        {
            item.kind.armour = now.kind.armour.or(item.kind.armour);
        }
        None if item.kind.armour.is_some() && was.is_some() => {
            notes.insert(format!(
                "{name} is not in this catalogue, and keeps its own class."
            ));
        }
        _ => {}
    }
    if item.kind.weight.is_none() && new.weighs(item) && !old.weighs(item) {
        item.kind.weight = now.and_then(|now| now.plain_weight(item.kind.lot));
        if item.kind.weight.is_none() {
            notes.insert(format!("{name} now counts, but has no known weight."));
        }
    }
}

fn map_carrier(carrier: &mut Carrier, old: &Rules, new: &Rules, notes: &mut BTreeSet<String>) {
    let name = carrier.name.clone();
    let listed = |rules: &Rules| {
        carrier
            .like
            .as_ref()
            .and_then(|like| Some(rules.catalogue().beast(like)?.body.clone()))
    };
    match (listed(old), listed(new)) {
        (Some(was), Some(now)) if was == carrier.body => return carrier.body = now,
        (Some(_), None) => {
            _ = notes.insert(format!(
                "{name}'s kind is not in this catalogue, so its own figures stay."
            ))
        }
        _ => {}
    }
    if let Some(speed) = &mut carrier.body.speed {
        *speed = new.speed_from(*speed, old.base_speed());
    }
    if let Some(strength) = carrier
        .body
        .strength
        .filter(|&strength| new.check_strength(strength).is_err())
    {
        notes.insert(format!(
            "{name}'s Strength {strength} is not in these rules, and counts as the nearest that is."
        ));
    }
    if let Some(race) = carrier
        .body
        .race
        .as_ref()
        .filter(|race| new.race_named(race).is_err())
    {
        notes.insert(format!(
            "{name}'s race, {race}, is not in these rules, and has no effect."
        ));
    }
    if new.check_limits(carrier).is_err() {
        notes.insert(format!("{name}'s limits do not match these tiers, which are spread evenly up to the same maximum."));
    }
}
