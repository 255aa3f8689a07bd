//! A plan on the screen: worked out on another thread, then trimmed, accepted or dismissed.

use super::dialog::{Dialog, Intent};
use super::list::moved;
use crate::actions::plans::{
    CarryOut, HaulFacts, HaulRequest, Line, Proposal, Question, ShedRequest, Stop,
};
use crate::events::{Headline, Notice, PlanNote};
use crate::party::{Error, Result, Speed};
use crate::reports::Column::{Left, Wrap};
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
/// Below this, a move says only where things go.
const NARROW: u16 = 60;

/// A search that ends when nobody waits for it any more.
struct Thinking {
    answer: Receiver<Result<Proposal>>,
    stop: Stop,
}

impl Drop for Thinking {
    fn drop(&mut self) {
        self.stop.now();
    }
}

struct Found {
    whole: Proposal,
    lines: Vec<Line>,
    left_out: BTreeSet<usize>,
    /// As the ticks have it, with the moves that are then made.
    trimmed: Result<(Proposal, BTreeSet<usize>)>,
}

impl Found {
    fn new(whole: Proposal) -> Self {
        let left_out = BTreeSet::new();
        Self {
            lines: whole.plan.lines(),
            trimmed: whole.without(&left_out),
            left_out,
            whole,
        }
    }

    fn carry_out(&self) -> CarryOut {
        CarryOut {
            plan: self.whole.plan.clone(),
            left_out: self.left_out.clone(),
        }
    }

    fn toggle(&mut self, line: usize) {
        let moves = &self.lines[line].moves;
        if moves.iter().all(|index| self.left_out.contains(index)) {
            self.left_out.retain(|index| !moves.contains(index));
        } else {
            self.left_out.extend(moves);
        }
        self.trimmed = self.whole.without(&self.left_out);
    }

    fn is_itemised(&self) -> bool {
        self.lines.len() == self.whole.plan.moves.len()
    }

    fn itemise_or_gather(&mut self) {
        let plan = &self.whole.plan;
        self.lines = if self.is_itemised() {
            plan.lines()
        } else {
            (0..plan.moves.len())
                .map(|index| Line::of(plan, vec![index]))
                .collect()
        };
    }

    /// A line of which only some moves are made is half ticked.
    fn tick(&self, line: &Line) -> &'static str {
        let is_made = |index: &&usize| match &self.trimmed {
            Ok((_, kept)) => kept.contains(index),
            Err(_) => !self.left_out.contains(index),
        };
        match line.moves.iter().filter(is_made).count() {
            0 => "[ ]",
            made if made < line.moves.len() => "[-]",
            _ => "[x]",
        }
    }

    /// A long list of things gives way to where they go.
    fn table(&self, width: u16) -> Table {
        let mut table = Table::new("", &[Left, Left, Left, Wrap]);
        let room = usize::from(width) * 2 / 5;
        for line in &self.lines {
            table.row([
                self.tick(line).into(),
                wording::things_within(&line.things, room),
                if width < NARROW {
                    String::new()
                } else {
                    wording::places(&line.sources)
                },
                match line.sources.len() == 1 && line.sources == line.destinations {
                    true => "set apart, to be filled".into(),
                    false => format!("→ {}", wording::places(&line.destinations)),
                },
            ]);
        }
        table
    }
}

enum Answer {
    Thinking(Thinking),
    Found(Box<Found>),
    Refused(Error),
}

pub struct PlanDialog {
    question: Question,
    answer: Answer,
    /// Those that `←` and `→` go through, fastest first.
    paces: Vec<Speed>,
    cursor: usize,
    /// Each carrier's before → after, for the moves that are kept.
    outcome: Vec<Remark>,
    /// What of a hidden hoard the players would then see.
    disclosure: Option<Remark>,
    accepts_when_ready: bool,
}

impl PlanDialog {
    pub fn ask(question: Question, session: &Session) -> Self {
        let (asked, ledger, asker) = (question.clone(), session.ledger().clone(), session.asker());
        let stop = asker.stop.clone();
        let (sender, answer) = mpsc::channel();
        thread::spawn(move || _ = sender.send(asked.answer(&ledger, &asker)));
        Self {
            question,
            answer: Answer::Thinking(Thinking { answer, stop }),
            paces: Vec::new(),
            cursor: 0,
            outcome: Vec::new(),
            disclosure: None,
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

    fn found(&self) -> Option<&Found> {
        match &self.answer {
            Answer::Found(found) => Some(found),
            _ => None,
        }
    }

    fn lines(&self) -> usize {
        self.found().map_or(0, |found| found.lines.len())
    }

    /// The question that an action asks instead: at another pace, or with more left behind.
    fn other_question(&self, action: Action) -> Option<Question> {
        let haul = self.found().and_then(|found| found.whole.haul.as_ref());
        Some(match (&self.question, action) {
            (&Question::Shed(request), Action::Ditch) => Question::Shed(ShedRequest {
                ditch: !request.ditch,
                ..request
            }),
            (&Question::Haul(request), Action::Ditch) => Question::Haul(HaulRequest {
                ditch: !request.ditch,
                ..request
            }),
            (&Question::Haul(request), Action::Left | Action::Right) => {
                let now = request.speed.or(haul.map(|haul| haul.speed))?;
                let mut paces = self.paces.iter().copied();
                let speed = match action {
                    Action::Left => paces.rfind(|&pace| pace > now)?,
                    _ => paces.find(|&pace| pace < now)?,
                };
                Question::Haul(HaulRequest {
                    speed: Some(speed),
                    ..request
                })
            }
            _ => return None,
        })
    }

    fn title(&self) -> &'static str {
        match &self.question {
            Question::Haul(request) if request.ditch => "What do we take, if we ditch cheap gear?",
            Question::Haul(_) => "What do we take?",
            Question::Balance => "Can we go faster?",
            Question::Shed(request) if request.ditch => "What can be shed, whatever it costs?",
            Question::Shed(_) => "What can be shed?",
            Question::Loadout { .. } => "Loadout",
        }
    }

    fn draw_proposal(&self, canvas: &mut Canvas, area: Rect, width: u16, found: &Found) {
        let trimmed = found.trimmed.as_ref().ok().map(|(proposal, _)| proposal);
        let rules = found.whole.plan.before().rules();
        let lines = found.lines.len();
        let height = usize::from(area.height);
        let headline = match trimmed {
            Some(proposal) => Tone::Good.says(wording::headline(&proposal.verdict.headline, rules)),
            None => Tone::Bad.says("These moves do not work without the others."),
        };
        let headline = canvas.wrapped(&[headline], width);
        let haul = trimmed
            .and_then(|proposal| proposal.haul.as_ref())
            .filter(|haul| haul.trade.len() > 1);
        let head = headline.len() + usize::from(haul.is_some()) + usize::from(lines > 0);
        let notes = trimmed.iter().flat_map(|proposal| &proposal.verdict.notes);
        // Why it stops where it does, and what it passes over, are never the part that is cut off.
        let (why, others): (Vec<_>, Vec<_>) = notes.enumerate().partition(|(index, note)| {
            *index == 0 || matches!(note, PlanNote::Unknown(_) | PlanNote::FindsLeft(_))
        });
        let said = |(_, note)| Tone::Faint.says(wording::plan_note(note, rules));
        let [why, others] = [why, others].map(|notes| Vec::from_iter(notes.into_iter().map(said)));
        let table = found.table(width);
        let widths = table.widths(width.into());
        let rows = table.rows.iter().take(height);
        let body: usize = rows
            .map(|row| table.lines(row, &widths, width.into()).len())
            .sum();
        let room = height.saturating_sub(2 + head + body.min(height * 2 / 5));
        let foot = popup::footnote(
            canvas.wrapped(
                self.disclosure
                    .iter()
                    .chain(&why)
                    .chain(&self.outcome)
                    .chain(&others),
                width,
            ),
            room,
        );

        let inner = popup::open(canvas, area, self.title(), width, head + body + foot.len());
        let mut rest = inner;
        let mut top = popup::take(&mut rest, head);
        canvas.lines(popup::take(&mut top, headline.len()), &headline);
        if let Some(haul) = haul {
            draw_paces(canvas, popup::take(&mut top, 1), haul, rules);
        }
        canvas.lines(popup::take_last(&mut rest, foot.len()), &foot);
        let shown = popup::table_choices(canvas, rest, &table, Some(self.cursor));
        popup::note_more(canvas, inner, &shown, lines);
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
        if let Some(question) = self.other_question(action) {
            *self = Self {
                paces: mem::take(&mut self.paces),
                ..Self::ask(question, session)
            };
            return;
        }
        let lines = self.lines();
        match (&mut self.answer, action) {
            (Answer::Found(found), Action::Trim) if lines > 0 => {
                found.toggle(self.cursor);
                self.cursor = moved(self.cursor, lines, Action::Down);
            }
            (Answer::Found(found), Action::Itemise) => {
                found.itemise_or_gather();
                self.cursor = 0;
            }
            _ => self.cursor = moved(self.cursor, lines, action),
        }
    }

    fn accept(&mut self, _: &Session) -> Result<Option<Intent>> {
        match &self.answer {
            Answer::Thinking(_) => {
                self.accepts_when_ready = true;
                Ok(None)
            }
            Answer::Found(found) => Ok(Some(Intent::submit(found.carry_out()))),
            Answer::Refused(why) => Err(why.clone()),
        }
    }

    fn click(&mut self, index: usize) -> Option<Action> {
        self.cursor = index;
        Some(Action::Trim)
    }

    fn prepare(&mut self, session: &Session, keymap: &Keymap) {
        let Some(found) = self.found() else {
            return;
        };
        let summary = |change: &LoadChange| Tone::of_change(change).says(change.summary());
        let preview = session.preview(found.carry_out());
        let mut notices = preview.iter().flat_map(|outcome| &outcome.notices);
        self.disclosure = notices.find_map(|notice| match notice {
            Notice::NowSeen(things) => Some(Tone::News.says(format!(
                "This shows the players {}.",
                wording::things(things)
            ))),
            _ => None,
        });
        self.outcome = match preview {
            Ok(outcome) => LoadChange::all(&outcome.before, &outcome.after)
                .iter()
                .map(summary)
                .collect(),
            Err(why) => vec![Tone::Bad.says(keymap.error(&why))],
        };
    }

    fn catch_up(&mut self, session: &Session) {
        let speeds = |ledger: &Ledger| {
            Vec::from_iter(
                ledger
                    .party()
                    .carriers()
                    .map(|carrier| ledger.standing(carrier).going()),
            )
        };
        let still_holds = |found: &Found| match (session.preview(found.carry_out()), &found.trimmed)
        {
            (Ok(outcome), Ok((promised, _))) => {
                speeds(&outcome.after) == speeds(promised.plan.after())
            }
            _ => false,
        };
        if self.found().is_some_and(|found| !still_holds(found)) {
            *self = Self::ask(self.question.clone(), session);
        }
    }

    fn is_busy(&self) -> bool {
        matches!(self.answer, Answer::Thinking(_))
    }

    fn poll(&mut self) -> Option<Action> {
        let Answer::Thinking(thinking) = &self.answer else {
            return None;
        };
        self.answer = match thinking.answer.try_recv().ok()? {
            Ok(proposal) => {
                if let Some(haul) = &proposal.haul {
                    self.paces = haul.trade.iter().map(|&(pace, _)| pace).collect();
                }
                Answer::Found(Found::new(proposal).into())
            }
            Err(why) => Answer::Refused(why),
        };
        mem::take(&mut self.accepts_when_ready).then_some(Action::Accept)
    }

    fn hints(&self) -> KeyHints {
        let is_stuck =
            |found: &Found| matches!(found.whole.verdict.headline, Headline::NothingToSpare(_));
        let ditching = match self.question {
            Question::Haul(request) if request.ditch => Some("keep all gear"),
            Question::Haul(_) => Some("ditch gear"),
            Question::Shed(request) if request.ditch => Some("keep what is needed"),
            Question::Shed(_) if self.found().is_some_and(is_stuck) => Some("leave anything"),
            _ => None,
        };
        KeyHints::default()
            .when(self.lines() > 0, &[Action::Accept], "accept")
            .when(self.lines() > 0, &[Action::Trim], "leave out")
            .when(self.paces.len() > 1, &[Action::Left, Action::Right], "pace")
            .when(
                ditching.is_some(),
                &[Action::Ditch],
                ditching.unwrap_or_default(),
            )
            .when(
                self.found().is_some_and(|found| !found.is_itemised()),
                &[Action::Itemise],
                "each move",
            )
            .with(&[Action::Cancel], "close")
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let width = popup::inner_width(area, WANTED_WIDTH);
        let remark = match &self.answer {
            Answer::Found(found) => return self.draw_proposal(canvas, area, width, found),
            Answer::Thinking(_) => Tone::Faint.says("Thinking..."),
            Answer::Refused(why) => Tone::Bad.says(canvas.keymap.error(why)),
        };
        let lines = canvas.wrapped(&[remark], width);
        let inner = popup::open(canvas, area, self.title(), width, lines.len());
        canvas.lines(inner, &lines);
    }
}
