//! What commands answer, and the "before → after" that every edit and preview shows.

use super::Table;
use crate::party::text::capitalised;
use crate::party::{CarrierId, Exact, Name, Weight};
use crate::rules::{Ledger, Standing};
use crate::store::Receipt;
use serde_json::{Value, json};

#[derive(Debug)]
pub enum Reply {
    Done(Receipt),
    Table(Table),
    /// For people to read.
    Text(String),
    /// For other programs, and so never adapted to the terminal.
    Data(String),
}

impl From<Table> for Reply {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

impl From<Value> for Reply {
    fn from(json: Value) -> Self {
        Self::Data(format!("{json:#}\n"))
    }
}

impl Reply {
    pub fn text(&self) -> String {
        match self {
            Self::Done(receipt) => receipt_lines(receipt)
                .into_iter()
                .map(|line| line + "\n")
                .collect(),
            Self::Table(table) => table.text(),
            Self::Text(text) | Self::Data(text) => text.clone(),
        }
    }
}

/// The sentence, each carrier's change, and the notes.
pub fn receipt_lines(receipt: &Receipt) -> Vec<String> {
    let sentence = receipt
        .sentence
        .as_deref()
        .map_or("Nothing needed changing.".into(), |sentence| {
            capitalised(sentence) + "."
        });
    let changes = shifts(&receipt.before, &receipt.after)
        .into_iter()
        .map(|shift| format!("  {}", shift.summary()));
    [sentence]
        .into_iter()
        .chain(changes)
        .chain(receipt.notes.iter().cloned())
        .collect()
}

pub fn json_number<U: Copy + Ord>(figure: Exact<U>) -> Value {
    figure.decimal().parse().map_or(Value::Null, Value::Number)
}

pub fn json_weight(ledger: &Ledger, weight: Weight) -> Value {
    json_number(ledger.rules().unit().figure(weight))
}

/// How an edit changes one carrier. Each text is "old → new", or just the one if it stays.
#[derive(Clone, Debug)]
pub struct Shift {
    pub id: CarrierId,
    pub name: Name,
    pub before: Standing,
    pub after: Standing,
    pub load: String,
    pub tier: String,
    pub speed: String,
}

fn arrow(before: String, after: String) -> String {
    if before == after || before.is_empty() {
        after
    } else {
        format!("{before} → {after}")
    }
}

impl Shift {
    /// None if the carrier is not in the party afterwards.
    pub fn of(id: CarrierId, old: &Ledger, new: &Ledger) -> Option<Self> {
        let carrier = new.party().carrier(id).ok()?;
        let after = new.standing(carrier);
        let before = old
            .party()
            .carrier(id)
            .ok()
            .filter(|_| !std::ptr::eq(old, new))
            .map(|carrier| old.standing(carrier));
        let shown = |ledger: &Ledger, standing: &Standing| {
            let (rules, burden) = (ledger.rules(), standing.burden.as_ref());
            let (tier, speed) = burden
                .map(|burden| (burden.tier.short().to_owned(), burden.shown_speed(rules)))
                .unwrap_or_default();
            (standing.shown_load(rules), tier, speed)
        };
        let (mut was, now) = (
            before
                .as_ref()
                .map(|before| shown(old, before))
                .unwrap_or_default(),
            shown(new, &after),
        );
        let (old_unit, unit) = (old.rules().shown_unit(), new.rules().shown_unit());
        if old_unit != unit {
            was.0 += &format!(" {old_unit}");
        }
        let (load, tier, speed) = (
            format!("{} {unit}", arrow(was.0, now.0)),
            arrow(was.1, now.1),
            arrow(was.2, now.2),
        );
        Some(Self {
            id,
            name: carrier.name.clone(),
            before: before.unwrap_or_else(|| after.clone()),
            after,
            load,
            tier,
            speed,
        })
    }

    pub fn is_change(&self) -> bool {
        [&self.load, &self.tier, &self.speed]
            .iter()
            .any(|text| text.contains('→'))
    }

    pub fn slows(&self) -> bool {
        self.after.speed() < self.before.speed()
    }

    pub fn summary(&self) -> String {
        let parts = [&self.load, &self.tier, &self.speed]
            .into_iter()
            .filter(|part| !part.is_empty());
        format!(
            "{}: {}",
            self.name,
            parts.cloned().collect::<Vec<_>>().join(", ")
        )
    }

    pub fn json(&self, ledger: &Ledger) -> Value {
        let side = |standing: &Standing| {
            let tier = standing.burden.as_ref().map(|burden| &burden.tier.name);
            json!({"load": json_weight(ledger, standing.load), "tier": tier, "speed": standing.speed().map(json_number)})
        };
        json!({"name": self.name, "before": side(&self.before), "after": side(&self.after)})
    }
}

/// Every carrier that is new, or whose load, tier or speed changes; all, if the rules do.
pub fn shifts(before: &Ledger, after: &Ledger) -> Vec<Shift> {
    let rulebook = |ledger: &Ledger| {
        (
            ledger.party().settings().rules.clone(),
            ledger.party().settings().house_rules.clone(),
        )
    };
    let new_rules = rulebook(before) != rulebook(after);
    let all = after
        .party()
        .carriers()
        .filter_map(|carrier| Shift::of(carrier.id, before, after));
    all.filter(|shift| {
        shift.is_change()
            || (shift.after.burden.is_some()
                && (new_rules || before.party().carrier(shift.id).is_err()))
    })
    .collect()
}
