//! `pack`, `balance`, `shed`, `reach` and `loadout`.

use super::reply::Reply;
use crate::actions::plans::{CarryOut, HaulRequest, Question, ShedRequest};
use crate::actions::reach::Reach;
use crate::actions::settings::ChangeSettings;
use crate::actions::{path, typed};
use crate::party::{Carrier, Number, Party, Result};
use crate::reports::outcome;
use crate::reports::plans::{Reaching, Stage, loadouts, plan_json, plan_table};
use crate::session::Session;
use clap::{Args, Subcommand};
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, Default, Args)]
pub struct Answer {
    /// Make the moves, as one edit
    #[arg(long)]
    pub apply: bool,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Debug, Subcommand)]
pub enum PlanCommand {
    /// Choose the best haul that keeps the party at a speed, repacking if that needs it
    Pack {
        /// The stash to choose from
        #[arg(long, value_name = "STASH", default_value = Carrier::GROUND)]
        from: String,
        /// The speed that everyone keeps [default: the present pace, or a faster one that carries 3/4 as much]
        #[arg(long, value_name = "N")]
        speed: Option<String>,
        /// Also leave cheap gear behind and free hands, but keep light, food and arms
        #[arg(long)]
        ditch: bool,
        #[command(flatten)]
        answer: Answer,
    },
    /// Move gear between carriers for the best party pace, and then each member's speed
    Balance(Answer),
    /// Get one carrier's speed back, by handing things over or else leaving the least
    Shed {
        /// Its name, or part of it
        carrier: String,
        /// If nothing else will do, leave even healing, magic, spare weapons and the last food and light
        #[arg(long)]
        ditch: bool,
        #[command(flatten)]
        answer: Answer,
    },
}

impl PlanCommand {
    pub fn asked(&self, party: &Party) -> Result<Asked> {
        let (question, answer) = match self {
            Self::Pack {
                from,
                speed,
                ditch,
                answer,
            } => {
                let speed = speed
                    .as_deref()
                    .map(|text| Number::split(text.trim_end_matches(['"', '\''])).0.parse());
                let request = HaulRequest {
                    from: path::carrier(party, from)?.id,
                    speed: speed.transpose()?,
                    ditch: *ditch,
                };
                (Question::Haul(request), answer)
            }
            Self::Balance(answer) => (Question::Balance, answer),
            Self::Shed {
                carrier,
                ditch,
                answer,
            } => {
                let carrier = path::carrier(party, carrier)?.id;
                (
                    Question::Shed(ShedRequest {
                        carrier,
                        ditch: *ditch,
                    }),
                    answer,
                )
            }
        };
        Ok(Asked {
            question,
            answer: *answer,
        })
    }
}

/// A question, and what to do with its answer.
pub struct Asked {
    pub question: Question,
    pub answer: Answer,
}

impl Asked {
    pub fn run(self, session: &mut Session) -> Result<Reply> {
        // Thinking happens outside the lock. Carrying the plan out checks it again.
        let proposal = self.question.answer(session.ledger(), &session.asker())?;
        let mut stage = Stage::Planned;
        let mut notices = Vec::new();
        if self.answer.apply && !proposal.plan.moves.is_empty() {
            let outcome = session.submit(CarryOut {
                plan: proposal.plan.clone(),
                left_out: BTreeSet::new(),
            })?;
            stage = Stage::Applied;
            notices.extend(outcome::notices(&outcome));
        }
        if self.answer.json {
            return Ok(Reply::json_with(&plan_json(&proposal, stage), &notices));
        }
        let mut table = plan_table(&proposal, stage);
        for notice in notices {
            table.prose(notice);
        }
        Ok(table.into())
    }
}

#[derive(Clone, Debug, Args)]
pub struct ReachArgs {
    /// A path such as Dimwall/oil, or an id such as #17
    item: String,
    /// Who reaches for it [default: whoever has it]
    #[arg(long, value_name = "CARRIER")]
    by: Option<String>,
    #[command(flatten)]
    answer: Answer,
}

impl ReachArgs {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let party = session.party();
        let request = Reach {
            id: path::item(party, &self.item)?.id,
            by: typed::carrier_or_none(party, self.by.as_deref().unwrap_or_default())?,
        };
        let Answer { apply, json } = self.answer;
        if apply && !json {
            return session.submit(request).map(Reply::from);
        }
        let reaching = Reaching::of(session.ledger(), request)?;
        if apply {
            let notices: Vec<_> = outcome::notices(&session.submit(request)?).collect();
            return Ok(Reply::json_with(&reaching.json(Stage::Applied), &notices));
        }
        if json {
            Ok(reaching.json(Stage::Planned).into())
        } else {
            Ok(reaching.table().into())
        }
    }
}

#[derive(Clone, Debug, Args)]
pub struct ReturnArgs {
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
    Apply(ReturnArgs),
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
        let change = match self {
            Self::Save { name } => ChangeSettings::SaveLoadout(name.parse()?),
            Self::Remove { name } => ChangeSettings::RemoveLoadout(name.parse()?),
            Self::Apply(apply) => return apply.asked(session.party())?.run(session),
            Self::List => return Ok(loadouts(session.party()).into()),
        };
        session.submit(change).map(Reply::from)
    }
}

impl ReturnArgs {
    pub fn asked(&self, party: &Party) -> Result<Asked> {
        let only = typed::carrier_or_none(party, self.only.as_deref().unwrap_or_default())?;
        Ok(Asked {
            question: Question::Loadout {
                name: self.name.parse()?,
                only,
            },
            answer: Answer {
                apply: !self.dry_run,
                json: self.json,
            },
        })
    }
}
