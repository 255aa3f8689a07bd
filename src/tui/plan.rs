//! A plan on the screen: worked out on another thread, then trimmed, accepted or dismissed.

use super::app::{Remark, Tone};
use super::keys::Action;
use super::picker::moved;
use crate::actions::Draft;
use crate::actions::plans::paces;
use crate::commands::{Proposal, Question, shifts};
use crate::party::Result;
use crate::refusal;
use crate::rules::Ledger;
use std::collections::BTreeSet;
use std::thread::JoinHandle;

pub struct PlanView {
    pub question: Question,
    pub answer: Result<Proposal>,
    pub trimmed: BTreeSet<usize>,
    pub cursor: usize,
    /// Each carrier's before → after, for the moves that are kept.
    pub outcome: Vec<Remark>,
    pub accept_when_ready: bool,
    thinking: Option<JoinHandle<Result<Proposal>>>,
}

impl PlanView {
    pub fn ask(question: Question, ledger: &Ledger) -> Self {
        let (asked, ledger) = (question.clone(), ledger.clone());
        Self {
            accept_when_ready: question.wants_applying(),
            question,
            answer: Err(refusal!(Impossible, "Thinking...")),
            trimmed: BTreeSet::new(),
            cursor: 0,
            outcome: Vec::new(),
            thinking: Some(std::thread::spawn(move || asked.propose(&ledger))),
        }
    }

    pub fn is_thinking(&self) -> bool {
        self.thinking.is_some()
    }

    /// True if the answer has just come in.
    pub fn poll(&mut self) -> bool {
        let Some(thread) = self.thinking.take_if(|thread| thread.is_finished()) else {
            return false;
        };
        self.answer = thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        true
    }

    pub fn carry_out(&self, draft: &mut Draft) -> Result<String> {
        self.answer
            .as_ref()
            .map_err(Clone::clone)?
            .plan
            .carry_out(draft, &self.trimmed)
    }

    /// After someone else's edit.
    pub fn ask_again_if_stale(&mut self, ledger: &Ledger) {
        if self.answer.is_ok() && self.carry_out(&mut Draft::new(ledger)).is_err() {
            *self = Self {
                accept_when_ready: false,
                ..Self::ask(self.question.clone(), ledger)
            };
        }
    }

    pub fn look_ahead(&mut self, ledger: &Ledger) {
        let mut draft = Draft::new(ledger);
        self.outcome = match self.carry_out(&mut draft) {
            Ok(_) => (shifts(ledger, draft.ledger()).into_iter())
                .map(|shift| {
                    (
                        if shift.slows() {
                            Tone::Bad
                        } else {
                            Tone::Plain
                        },
                        shift.summary(),
                    )
                })
                .collect(),
            Err(_) if self.answer.is_err() => Vec::new(),
            Err(why) => vec![(Tone::Bad, why.to_string())],
        };
    }

    pub fn perform(&mut self, action: Action, ledger: &Ledger) {
        let moves = self
            .answer
            .as_ref()
            .map_or(0, |proposal| proposal.plan.moves.len());
        let mut question = self.question.clone();
        match (action, &mut question) {
            (Action::Trim, _) if moves > 0 => {
                if !self.trimmed.remove(&self.cursor) {
                    self.trimmed.insert(self.cursor);
                }
                return self.cursor = moved(self.cursor, moves, Action::Down);
            }
            (Action::Ditch, Question::Pack { ditch, .. }) => *ditch = !*ditch,
            (Action::Left | Action::Right, Question::Pack { speed, .. }) => {
                let now = speed
                    .as_ref()
                    .and_then(|speed| speed.parse().ok())
                    .or(ledger.pace());
                let mut paces = paces(ledger).into_iter();
                let next = if action == Action::Left {
                    paces.rfind(|&pace| Some(pace) > now)
                } else {
                    paces.find(|&pace| Some(pace) < now)
                };
                let Some(next) = next else { return };
                *speed = Some(next.precise());
            }
            _ => return self.cursor = moved(self.cursor, moves, action),
        }
        *self = Self {
            accept_when_ready: false,
            ..Self::ask(question, ledger)
        };
    }
}
