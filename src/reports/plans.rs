//! Plans, the steps to reach a thing, and the list of loadouts.

use super::json::json_number;
use super::load_change::LoadChange;
use super::table::Column::{Left, Right, Wrap};
use super::table::{Link, Table};
use crate::actions::Draft;
use crate::actions::plans::{HaulFacts, Move, Proposal, Question};
use crate::actions::reach::Reach;
use crate::actions::readiness::{Readiness, readiness};
use crate::party::text::{self, capitalised};
use crate::party::{ItemId, Money, Name, Party, Result, Speed};
use crate::rules::{Ledger, Rules};
use crate::wording;
use serde_json::{Value, json};

/// Whether a plan's moves have been made.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Planned,
    Applied,
}

/// A pace with what it allows, such as `9" 120 gp`.
pub fn pace_and_value(rules: &Rules, speed: Speed, value: Option<Money>) -> String {
    let value = value.map_or("too heavy".into(), |value| rules.show_price(value));
    format!("{} {value}", rules.show_speed(speed))
}

pub fn plan_table(proposal: &Proposal, stage: Stage) -> Table {
    let plan = &proposal.plan;
    let rules = plan.before().rules();
    let mut table = Table::new("Plan", &[Left, Left, Left]);
    table.prose(wording::headline(&proposal.verdict.headline, rules));
    for line in plan.lines() {
        table.row([
            format!("  {}", wording::things(&line.things)),
            format!("from {}", wording::places(&line.sources)),
            format!("to {}", wording::places(&line.destinations)),
        ]);
    }
    for change in LoadChange::all(plan.before(), plan.after()) {
        table.prose(change.summary());
    }
    for note in &proposal.verdict.notes {
        table.prose(wording::plan_note(note, rules));
    }
    if let Some(haul) = proposal.haul.as_ref().filter(|haul| haul.trade.len() > 1) {
        let paces: Vec<_> = haul
            .trade
            .iter()
            .map(|&(speed, value)| pace_and_value(rules, speed, value))
            .collect();
        table.prose(format!("At each pace: {}.", paces.join("; ")));
    }
    match stage {
        _ if plan.moves.is_empty() => {}
        Stage::Planned => table.prose("This is only a plan: nothing was moved."),
        Stage::Applied => table.prose("Done."),
    }
    table
}

pub fn plan_json(proposal: &Proposal, stage: Stage) -> Value {
    let plan = &proposal.plan;
    let rules = plan.before().rules();
    let step = |step: &Move| {
        json!({
            "id": step.thing.id,
            "item": wording::thing(&step.thing),
            "qty": step.thing.qty,
            "from": wording::location(&step.source),
            "to": wording::locations(&step.destinations),
        })
    };
    let mut json = proposal
        .haul
        .as_ref()
        .map_or(json!({}), |haul| haul_json(haul, proposal));
    json["summary"] = json!(wording::headline(&proposal.verdict.headline, rules));
    json["party_speed"] = json!(plan.after().pace().map(json_number));
    json["moves"] = plan.moves.iter().map(step).collect();
    json["carriers"] = LoadChange::all(plan.before(), plan.after())
        .iter()
        .map(|change| change.json(rules))
        .collect();
    json["notes"] = proposal
        .verdict
        .notes
        .iter()
        .map(|note| wording::plan_note(note, rules))
        .collect();
    json["applied"] = json!(stage == Stage::Applied);
    json
}

fn haul_json(haul: &HaulFacts, proposal: &Proposal) -> Value {
    let party = proposal.plan.before().party();
    let pace = |&(speed, value): &(Speed, Option<Money>)| json!({"speed": json_number(speed), "value": value.map(json_number)});
    let name = |&id: &ItemId| Some(json!(party.item(id).ok()?.name));
    json!({
        "speed": json_number(haul.speed),
        "value": json_number(proposal.value()),
        "proven_best": haul.proven_best,
        "trade": haul.trade.iter().map(pace).collect::<Value>(),
        "unknown": haul.unknown.iter().filter_map(name).collect::<Value>(),
    })
}

/// The steps that get a thing in hand.
pub struct Reaching {
    request: Reach,
    name: Name,
    readiness: Readiness,
    steps: Vec<String>,
}

impl Reaching {
    pub fn of(ledger: &Ledger, request: Reach) -> Result<Self> {
        let steps = request.take_steps(&mut Draft::new(ledger))?;
        Ok(Self {
            request,
            name: ledger.party().item(request.id)?.name.clone(),
            readiness: readiness(ledger.party(), request.id),
            steps: steps.iter().map(wording::reach_step).collect(),
        })
    }

    pub fn table(&self) -> Table {
        let mut table = Table::new(format!("Reach for {}", self.name), &[Right, Wrap]);
        table.prose(format!(
            "{} is {}: {} away.",
            self.name,
            self.readiness.word(),
            text::counted(self.steps.len(), "step")
        ));
        for (number, step) in (1..).zip(&self.steps) {
            table.row([format!("{number}."), capitalised(step)]).link =
                Some(Link::Make(self.request.into()));
        }
        table
    }

    pub fn json(&self, stage: Stage) -> Value {
        json!({
            "id": self.request.id,
            "item": self.name,
            "ready": self.readiness.word(),
            "steps": self.steps,
            "applied": stage == Stage::Applied,
        })
    }
}

pub fn loadouts(party: &Party) -> Table {
    let mut table = Table::new("Loadouts", &[Left, Right]);
    for loadout in &party.settings().loadouts {
        let question = Question::Loadout {
            name: loadout.name.clone(),
            only: None,
        };
        table
            .row([
                loadout.name.to_string(),
                text::counted(loadout.rows.len(), "row"),
            ])
            .link = Some(Link::Ask(Box::new(question)));
    }
    if table.rows.is_empty() {
        table.prose("No loadouts are saved yet.");
    }
    table
}
