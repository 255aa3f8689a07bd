//! The "before → after" of one carrier, which every edit and preview shows.

use super::json::{json_load, json_number};
use crate::party::{Carrier, CarrierId, Measure, Name};
use crate::rules::{Ledger, Rules, Standing};
use serde_json::{Value, json};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct LoadChange {
    pub id: CarrierId,
    pub name: Name,
    pub before: Standing,
    pub after: Standing,
    /// Each of these is "old → new", or just the one if it stays.
    pub load: String,
    pub tier: String,
    pub speed: String,
    /// The same for the maximum load, if it changes.
    pub limit: Option<String>,
    /// Whether any of them shows a change.
    pub is_change: bool,
}

/// A standing as it is shown. A stash has no tier or speed.
#[derive(Clone, Default, PartialEq)]
struct Shown {
    load: String,
    tier: String,
    speed: String,
}

impl Shown {
    fn of(carrier: &Carrier, standing: &Standing, rules: &Rules) -> Self {
        if carrier.fallen {
            return Self {
                load: standing.shown_in_full(rules),
                tier: "Fallen".into(),
                speed: String::new(),
            };
        }
        let burden = standing.burden.as_ref();
        Self {
            load: standing.shown_in_full(rules),
            tier: burden
                .map(|burden| burden.tier.short().into())
                .unwrap_or_default(),
            speed: burden
                .filter(|_| rules.has_speeds())
                .map(|burden| burden.shown_speed(rules))
                .unwrap_or_default(),
        }
    }
}

fn arrow(was: &str, now: &str) -> String {
    if was == now || was.is_empty() || now.is_empty() {
        now.into()
    } else {
        format!("{was} → {now}")
    }
}

impl LoadChange {
    /// A carrier as it stands, with no change.
    pub fn none(ledger: &Ledger, carrier: &Carrier) -> Self {
        Self::between(None, ledger, carrier)
    }

    /// None if the carrier is not in the party afterwards.
    pub fn of(id: CarrierId, old: &Ledger, new: &Ledger) -> Option<Self> {
        Some(Self::between(Some(old), new, new.party().carrier(id).ok()?))
    }

    fn between(old: Option<&Ledger>, new: &Ledger, carrier: &Carrier) -> Self {
        let most = |standing: &Standing| standing.burden.as_ref()?.limits.max_load();
        let after = new.standing(carrier);
        let now = Shown::of(carrier, &after, new.rules());
        let mut before = after.clone();
        let mut was = now.clone();
        if let Some(old) = old
            && let Ok(carrier) = old.party().carrier(carrier.id)
        {
            before = old.standing(carrier);
            was = Shown::of(carrier, &before, old.rules());
            // A bare figure takes its unit from the one after the arrow.
            let unit = old.rules().shown_unit();
            let says_the_same = match unit.measure() {
                Measure::Pounds => true,
                Measure::Bulk => false,
                Measure::Slots => most(&before) == most(&after),
            };
            if says_the_same && unit == new.rules().shown_unit() && was.load != now.load {
                was.load = before.shown_load(old.rules());
            }
        }
        let has_same_rules = old.is_some_and(|old| Arc::ptr_eq(old.rules(), new.rules()));
        let limits = most(&before)
            .zip(most(&after))
            .filter(|(was, now)| has_same_rules && was != now);
        // Slots show their limit anyway.
        let limits = limits.filter(|_| new.rules().measure() != Measure::Slots);
        let limit = limits.map(|(was, now)| {
            format!(
                "{} → {}",
                new.rules().show_bare_load(was),
                new.rules().show_load(now)
            )
        });
        Self {
            id: carrier.id,
            name: carrier.name.clone(),
            load: arrow(&was.load, &now.load),
            tier: arrow(&was.tier, &now.tier),
            speed: arrow(&was.speed, &now.speed),
            is_change: was != now || limit.is_some(),
            limit,
            before,
            after,
        }
    }

    /// Every carrier that is new, or whose load, tier or speed changes; all, if the rules do.
    pub fn all(before: &Ledger, after: &Ledger) -> Vec<Self> {
        let has_new_rules =
            before.party().settings().rules_choice() != after.party().settings().rules_choice();
        let is_news = |change: &Self| {
            let is_new = has_new_rules || before.party().carrier(change.id).is_err();
            change.is_change || (is_new && change.after.burden.is_some())
        };
        after
            .party()
            .carriers()
            .map(|carrier| Self::between(Some(before), after, carrier))
            .filter(is_news)
            .collect()
    }

    /// `load`, no finer than people care about.
    pub fn glance(&self, rules: &Rules) -> String {
        let was = self.before.bare_glance(rules);
        let now = self.after.glance(rules);
        if was == self.after.bare_glance(rules) {
            now
        } else if rules.measure() == Measure::Bulk {
            // Its short form has the unit in it.
            self.bare_glance(rules)
        } else {
            arrow(&was, &now)
        }
    }

    /// The same without its unit, for where room is short.
    pub fn bare_glance(&self, rules: &Rules) -> String {
        arrow(
            &self.before.bare_glance(rules),
            &self.after.bare_glance(rules),
        )
    }

    /// `speed` with its unit only once: "30 → 20 ft".
    pub fn brief_speed(&self, rules: &Rules) -> String {
        match (self.before.speed(), self.after.burden.as_ref()) {
            (Some(was), Some(now)) if self.changes_speed() => {
                arrow(&was.shown(), &now.shown_speed(rules))
            }
            _ => self.speed.clone(),
        }
    }

    pub fn changes_speed(&self) -> bool {
        !self.speed.is_empty() && self.after.speed() != self.before.speed()
    }

    pub fn slows(&self) -> bool {
        self.after.going() < self.before.going()
    }

    pub fn summary(&self) -> String {
        let limit = self
            .limit
            .as_ref()
            .map(|limit| format!("carries up to {limit}"))
            .unwrap_or_default();
        let parts = [&self.load, &self.tier, &self.speed, &limit]
            .into_iter()
            .filter(|part| !part.is_empty());
        format!(
            "{}: {}",
            self.name,
            parts.cloned().collect::<Vec<_>>().join(", ")
        )
    }

    pub fn json(&self, rules: &Rules) -> Value {
        let side = |standing: &Standing| {
            json!({
                "load": json_load(rules, standing.load),
                "tier": standing.burden.as_ref().map(|burden| &burden.tier.name),
                "speed": standing.speed().map(json_number),
            })
        };
        json!({"name": self.name, "before": side(&self.before), "after": side(&self.after)})
    }
}
