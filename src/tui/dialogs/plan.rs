//! A plan on the screen: worked out on another thread, then trimmed, accepted or dismissed.

use super::dialog::{Dialog, Intent};
use super::list::moved;
use crate::actions::plans::haul::HaulRequest;
use crate::actions::plans::{CarryOut, HaulFacts, Plan, Proposal, Question, paces};
use crate::party::{Error, Result};
use crate::reports::Column::Left;
use crate::reports::plans::pace_and_value;
use crate::reports::{LoadChange, Table};
use crate::rules::{Ledger, Rules};
use crate::session::Session;
use crate::tui::drawing::{Canvas, KeyHints, Remark, Tone, popup};
use crate::tui::keys::{Action, Context, Keymap};
use crate::wording;
use ratatui::layout::Rect;
use ratatui::style::Style;
use std::collections::BTreeSet;
use std::sync::mpsc::{self, Receiver};
use std::{mem, thread};

const WANTED_WIDTH: usize = 96;

enum Answer {
    Thinking(Receiver<Result<Proposal>>),
    Found(Proposal),
    Refused(Error),
}

pub struct PlanDialog {
    question: Question,
    answer: Answer,
    left_out: BTreeSet<usize>,
    cursor: usize,
    /// Each carrier's before → after, for the moves that are kept.
    outcome: Vec<Remark>,
    accepts_when_ready: bool,
}

impl PlanDialog {
    pub fn ask(question: Question, ledger: &Ledger) -> Self {
        let asked = question.clone();
        let ledger = ledger.clone();
        let (sender, answer) = mpsc::channel();
        thread::spawn(move || _ = sender.send(asked.answer(&ledger)));
        Self {
            question,
            answer: Answer::Thinking(answer),
            left_out: BTreeSet::new(),
            cursor: 0,
            outcome: Vec::new(),
            accepts_when_ready: false,
        }
    }

    /// Has the plan carried out as soon as it is found.
    pub fn accepted(self) -> Self {
        Self {
            accepts_when_ready: true,
            ..self
        }
    }

    fn moves(&self) -> usize {
        match &self.answer {
            Answer::Found(proposal) => proposal.plan.moves.len(),
            _ => 0,
        }
    }

    fn carry_out(&self, proposal: &Proposal) -> CarryOut {
        CarryOut {
            plan: proposal.plan.clone(),
            left_out: self.left_out.clone(),
        }
    }

    /// The haul that an action asks for instead: at another pace, or with gear ditched.
    fn other_haul(&self, action: Action, ledger: &Ledger) -> Option<HaulRequest> {
        let Question::Haul(request) = self.question else {
            return None;
        };
        let now = request.speed.or(ledger.pace());
        let speed = match action {
            Action::Ditch => {
                return Some(HaulRequest {
                    ditch: !request.ditch,
                    ..request
                });
            }
            Action::Left => paces(ledger).into_iter().rfind(|&pace| Some(pace) > now)?,
            Action::Right => paces(ledger).into_iter().find(|&pace| Some(pace) < now)?,
            _ => return None,
        };
        Some(HaulRequest {
            speed: Some(speed),
            ..request
        })
    }

    fn title(&self) -> &'static str {
        match &self.question {
            Question::Haul(request) if request.ditch => "What do we take, if we ditch cheap gear?",
            Question::Haul(_) => "What do we take?",
            Question::Balance => "Can we go faster?",
            Question::Shed(_) => "What is cheapest to shed?",
            Question::Loadout { .. } => "Loadout",
        }
    }

    fn table_of_moves(&self, plan: &Plan) -> Table {
        let mut table = Table::new("", &[Left, Left, Left, Left]);
        for (index, step) in plan.moves.iter().enumerate() {
            let tick = if self.left_out.contains(&index) {
                "[ ]"
            } else {
                "[x]"
            };
            table.row([
                tick.into(),
                wording::thing(&step.thing),
                wording::location(&step.source),
                format!("→ {}", wording::locations(&step.destinations)),
            ]);
        }
        table
    }

    fn draw_proposal(&self, canvas: &mut Canvas, area: Rect, width: u16, proposal: &Proposal) {
        let plan = &proposal.plan;
        let rules = plan.before().rules();
        let moves = plan.moves.len();
        let height = usize::from(area.height);
        let headline = canvas.wrapped(
            &[Tone::Good.says(wording::headline(&proposal.headline, rules))],
            width,
        );
        let head = headline.len() + usize::from(proposal.haul.is_some()) + usize::from(moves > 0);
        let notes: Vec<_> = plan
            .notes
            .iter()
            .map(|note| Tone::Faint.says(wording::plan_note(note, rules)))
            .collect();
        let room = height.saturating_sub(2 + head + moves.min(height / 3));
        let foot = popup::footnote(
            canvas.wrapped(self.outcome.iter().chain(&notes), width),
            room,
        );

        let inner = popup::open(canvas, area, self.title(), width, head + moves + foot.len());
        let mut rest = inner;
        let mut top = popup::take(&mut rest, head);
        canvas.lines(popup::take(&mut top, headline.len()), &headline);
        if let Some(haul) = &proposal.haul {
            draw_paces(canvas, popup::take(&mut top, 1), haul, rules);
        }
        canvas.lines(popup::take_last(&mut rest, foot.len()), &foot);
        let shown =
            popup::table_choices(canvas, rest, &self.table_of_moves(plan), Some(self.cursor));
        popup::note_more(canvas, inner, &shown, moves);
    }
}

/// What each pace allows, from a little before the chosen one.
fn draw_paces(canvas: &mut Canvas, area: Rect, haul: &HaulFacts, rules: &Rules) {
    let accent = canvas.theme.accent;
    let chosen = haul
        .trade
        .iter()
        .position(|(speed, _)| *speed == haul.speed)
        .unwrap_or(0);
    let mut pen = canvas.pen(area);
    for &(speed, value) in &haul.trade[chosen.saturating_sub(2)..] {
        let text = pace_and_value(rules, speed, value);
        if speed == haul.speed {
            pen.put(&format!("[{text}]"), accent.bold());
        } else {
            pen.put(&text, Style::new());
        }
        pen.skip(3);
    }
}

impl Dialog for PlanDialog {
    fn context(&self) -> Context {
        Context::Plan
    }

    fn perform(&mut self, action: Action, session: &Session) {
        if let Some(request) = self.other_haul(action, session.ledger()) {
            *self = Self::ask(Question::Haul(request), session.ledger());
        } else if action == Action::Trim && self.moves() > 0 {
            if !self.left_out.remove(&self.cursor) {
                self.left_out.insert(self.cursor);
            }
            self.cursor = moved(self.cursor, self.moves(), Action::Down);
        } else {
            self.cursor = moved(self.cursor, self.moves(), action);
        }
    }

    fn accept(&mut self, _: &Session) -> Result<Option<Intent>> {
        match &self.answer {
            Answer::Thinking(_) => {
                self.accepts_when_ready = true;
                Ok(None)
            }
            Answer::Found(proposal) => Ok(Some(Intent::submit(self.carry_out(proposal)))),
            Answer::Refused(why) => Err(why.clone()),
        }
    }

    fn click(&mut self, index: usize) -> Option<Action> {
        self.cursor = index;
        Some(Action::Trim)
    }

    fn prepare(&mut self, session: &Session, keymap: &Keymap) {
        let Answer::Found(proposal) = &self.answer else {
            return;
        };
        let summary = |change: &LoadChange| Tone::of_change(change).says(change.summary());
        self.outcome = match session.preview(self.carry_out(proposal)) {
            Ok(outcome) => LoadChange::all(&outcome.before, &outcome.after)
                .iter()
                .map(summary)
                .collect(),
            Err(why) => vec![Tone::Bad.says(keymap.error(&why))],
        };
    }

    fn catch_up(&mut self, session: &Session) {
        if let Answer::Found(proposal) = &self.answer
            && session.preview(self.carry_out(proposal)).is_err()
        {
            *self = Self::ask(self.question.clone(), session.ledger());
        }
    }

    fn is_busy(&self) -> bool {
        matches!(self.answer, Answer::Thinking(_))
    }

    fn poll(&mut self) -> Option<Action> {
        let Answer::Thinking(answer) = &self.answer else {
            return None;
        };
        self.answer = answer
            .try_recv()
            .ok()?
            .map_or_else(Answer::Refused, Answer::Found);
        mem::take(&mut self.accepts_when_ready).then_some(Action::Accept)
    }

    fn hints(&self) -> KeyHints {
        let ditches = match self.question {
            Question::Haul(request) => Some(request.ditch),
            _ => None,
        };
        KeyHints::default()
            .when(self.moves() > 0, &[Action::Accept], "accept")
            .when(self.moves() > 0, &[Action::Trim], "leave out")
            .when(ditches.is_some(), &[Action::Left, Action::Right], "pace")
            .when(ditches == Some(false), &[Action::Ditch], "ditch gear")
            .when(ditches == Some(true), &[Action::Ditch], "keep all gear")
            .with(&[Action::Cancel], "close")
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let width = popup::inner_width(area, WANTED_WIDTH);
        let remark = match &self.answer {
            Answer::Found(proposal) => return self.draw_proposal(canvas, area, width, proposal),
            Answer::Thinking(_) => Tone::Faint.says("Thinking..."),
            Answer::Refused(why) => Tone::Bad.says(canvas.keymap.error(why)),
        };
        let lines = canvas.wrapped(&[remark], width);
        let inner = popup::open(canvas, area, self.title(), width, lines.len());
        canvas.lines(inner, &lines);
    }
}
