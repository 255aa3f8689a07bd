//! `pack`, `balance`, `shed`, `reach` and `loadout`.

use super::reply::json_number;
use super::{Link, Reply, RowKind, Session, Table, shifts};
use crate::actions::plans::{Plan, balance, haul, loadout, shed};
use crate::actions::reach::{reach, readiness};
use crate::actions::{Draft, path};
use crate::party::{Carrier, Money, Number, Result, Speed, text};
use crate::rules::Ledger;
use clap::{Args, Subcommand};
use serde_json::{Value, json};
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, Default, Args)]
pub struct Answer {
    /// Make the moves, as one edit
    #[arg(long)]
    apply: bool,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Debug, Subcommand)]
pub enum Question {
    /// Choose the most valuable haul that keeps the party at a speed
    Pack {
        /// The stash to choose from
        #[arg(long, value_name = "STASH", default_value = Carrier::GROUND)]
        from: String,
        /// The speed that everyone keeps [default: the party's present pace]
        #[arg(long, value_name = "N")]
        speed: Option<String>,
        /// Also leave cheap gear behind and free hands, but keep a light
        #[arg(long)]
        ditch: bool,
        #[command(flatten)]
        answer: Answer,
    },
    /// Move gear between carriers for the best party pace
    Balance(Answer),
    /// Find the cheapest things for one carrier to leave, to regain a tier
    Shed {
        /// Its name, or part of it
        carrier: String,
        #[command(flatten)]
        answer: Answer,
    },
    #[command(skip)]
    Return(Return),
}

/// A plan, and for a haul the value that each pace would allow.
#[derive(Clone, Debug)]
pub struct Proposal {
    pub plan: Plan,
    pub speed: Option<Speed>,
    pub trade: Vec<(Speed, Option<Money>)>,
    facts: Value,
}

impl Question {
    fn answer(&self) -> Answer {
        match self {
            Self::Pack { answer, .. } | Self::Balance(answer) | Self::Shed { answer, .. } => {
                *answer
            }
            Self::Return(request) => Answer {
                apply: !request.dry_run,
                json: request.json,
            },
        }
    }

    pub fn wants_applying(&self) -> bool {
        self.answer().apply
    }

    pub fn propose(&self, ledger: &Ledger) -> Result<Proposal> {
        let party = ledger.party();
        let plan = match self {
            Self::Pack {
                from, speed, ditch, ..
            } => {
                let speed = speed
                    .as_deref()
                    .map(|text| Number::split(text.trim_end_matches(['"', '\''])).0.parse())
                    .transpose()?;
                let request = haul::Request {
                    from: path::carrier(party, from)?.id,
                    speed,
                    ditch: *ditch,
                };
                let haul = haul::pack(ledger, request)?;
                let trade = haul::trade(ledger, request, &haul);
                let facts = json!({
                    "speed": json_number(haul.speed),
                    "value": json_number(haul.value),
                    "proven_best": haul.proven_best,
                    "trade": trade.iter().map(|&(speed, value)| json!({"speed": json_number(speed), "value": value.map(json_number)})).collect::<Value>(),
                    "unknown": haul.unknown.iter().filter_map(|&id| Some(json!(party.item(id).ok()?.name))).collect::<Value>(),
                });
                return Ok(Proposal {
                    plan: haul.plan,
                    speed: Some(haul.speed),
                    trade,
                    facts,
                });
            }
            Self::Balance(_) => balance::balance(ledger)?,
            Self::Shed { carrier, .. } => shed::shed(ledger, path::carrier(party, carrier)?)?,
            Self::Return(request) => {
                let only = request
                    .only
                    .as_deref()
                    .map(|name| path::carrier(party, name))
                    .transpose()?;
                loadout::restore(ledger, &request.name, only.map(|carrier| carrier.id))?
            }
        };
        Ok(Proposal {
            plan,
            speed: None,
            trade: Vec::new(),
            facts: json!({}),
        })
    }

    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        // Thinking happens outside the lock. Carrying the plan out checks it again.
        let (proposal, answer) = (self.propose(session.ledger())?, self.answer());
        let applied = answer.apply && !proposal.plan.moves.is_empty();
        if applied {
            session.commit(|draft| proposal.plan.carry_out(draft, &BTreeSet::new()))?;
        }
        Ok(if answer.json {
            proposal.json(applied).into()
        } else {
            proposal.table(applied).into()
        })
    }
}

impl Proposal {
    /// Each pace with what it allows, such as `9" 120 gp`.
    pub fn trade_texts(&self) -> impl Iterator<Item = (Speed, String)> {
        let rules = self.plan.before.rules();
        let value = |value: Option<Money>| {
            value.map_or("too heavy".into(), |value| format!("{} gp", value.shown()))
        };
        self.trade.iter().map(move |&(speed, haul)| {
            (
                speed,
                format!("{} {}", rules.show_speed(speed), value(haul)),
            )
        })
    }

    fn table(&self, applied: bool) -> Table {
        let (plan, mut table) = (&self.plan, Table::new("Plan", "llll"));
        table.prose(&plan.headline);
        for step in &plan.moves {
            table.row([
                format!("  {}", step.label),
                format!("from {}", step.source),
                format!("to {}", step.destination),
            ]);
        }
        shifts(&plan.before, plan.after())
            .into_iter()
            .for_each(|shift| table.prose(shift.summary()));
        plan.notes.iter().for_each(|note| table.prose(note));
        if !self.trade.is_empty() {
            table.prose(format!(
                "At each pace: {}.",
                self.trade_texts()
                    .map(|(_, text)| text)
                    .collect::<Vec<_>>()
                    .join("; ")
            ));
        }
        if !plan.moves.is_empty() {
            table.prose(if applied {
                "Done."
            } else {
                "This is only a plan: nothing was moved."
            });
        }
        table
    }

    fn json(&self, applied: bool) -> Value {
        let (plan, mut json) = (&self.plan, self.facts.clone());
        let step = |step: &crate::actions::plans::Move| json!({"id": step.portion.id, "item": step.label, "qty": step.portion.qty, "from": step.source, "to": step.destination});
        json["summary"] = json!(plan.headline);
        json["party_speed"] = json!(plan.after().pace().map(json_number));
        json["moves"] = plan.moves.iter().map(step).collect();
        json["carriers"] = shifts(&plan.before, plan.after())
            .iter()
            .map(|shift| shift.json(&plan.before))
            .collect();
        json["notes"] = json!(plan.notes);
        json["applied"] = json!(applied);
        json
    }
}

#[derive(Clone, Debug, Args)]
pub struct Reach {
    /// A path such as Dimwall/oil, or an id such as #17
    item: String,
    /// Who reaches for it [default: whoever has it]
    #[arg(long, value_name = "CARRIER")]
    by: Option<String>,
    #[command(flatten)]
    answer: Answer,
}

impl Reach {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let item = path::item(session.party(), &self.item)?.clone();
        let by = self
            .by
            .as_deref()
            .map(|name| path::carrier(session.party(), name))
            .transpose()?
            .map(|carrier| carrier.id);
        let ready = readiness(session.party(), item.id).word();
        let mut steps = reach(&mut Draft::new(session.ledger()), item.id, by)?;
        if self.answer.apply {
            let receipt = session.commit(|draft| {
                steps = reach(draft, item.id, by)?;
                Ok(format!("got {} in hand: {}", item.name, steps.join(", ")))
            })?;
            if !self.answer.json {
                return Ok(Reply::Done(receipt));
            }
        }
        if self.answer.json {
            return Ok(json!({"id": item.id, "item": item.name, "ready": ready, "steps": steps, "applied": self.answer.apply}).into());
        }
        let mut table = Table::new(format!("Reach for {}", item.name), "rw");
        table.prose(format!(
            "{} is {ready}: {} away.",
            item.name,
            text::counted(steps.len(), "step")
        ));
        let by = self.by.iter().map(|by| format!("--by={by}"));
        let carry_out: Vec<_> = ["reach".into(), item.id.to_string(), "--apply".into()]
            .into_iter()
            .chain(by)
            .collect();
        for (number, step) in (1..).zip(steps) {
            table
                .row([format!("{number}."), text::capitalised(&step)])
                .link = Some(Link::Command(carry_out.clone()));
        }
        Ok(table.into())
    }
}

#[derive(Clone, Debug, Args)]
pub struct Return {
    /// The loadout
    name: String,
    /// Only this carrier's things
    #[arg(long = "for", value_name = "CARRIER")]
    only: Option<String>,
    /// Show the moves, and make none
    #[arg(long)]
    dry_run: bool,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Debug, Subcommand)]
pub enum LoadoutCommand {
    /// Remember where everything is now
    Save {
        /// Such as town, travel or delve
        name: String,
    },
    /// Put things back as a loadout has them
    Apply(Return),
    /// List the loadouts
    List,
    /// Forget a loadout
    Remove {
        /// The loadout
        name: String,
    },
}

impl LoadoutCommand {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        match self {
            Self::Save { name } => session
                .commit(|draft| loadout::save(draft, name.parse()?))
                .map(Reply::Done),
            Self::Remove { name } => session
                .commit(|draft| loadout::remove(draft, name))
                .map(Reply::Done),
            Self::Apply(request) => Question::Return(request.clone()).run(session),
            Self::List => {
                let mut table = Table::new("Loadouts", "lr");
                for loadout in &session.party().settings().loadouts {
                    let preview =
                        ["loadout", "apply", "--dry-run", "--", &loadout.name].map(String::from);
                    table
                        .add(
                            RowKind::Cells,
                            [
                                loadout.name.to_string(),
                                text::counted(loadout.rows.len(), "row"),
                            ],
                        )
                        .link = Some(Link::Command(preview.into()));
                }
                if table.rows.is_empty() {
                    table.prose("No loadouts are saved yet.");
                }
                Ok(table.into())
            }
        }
    }
}
