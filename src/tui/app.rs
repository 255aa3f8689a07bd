//! The state of the party screen, and how input and other people's edits change it.

use super::board::{Board, Row};
use super::drag::Drag;
use super::keys::{Action, Context, Keymap};
use super::mouse::Hits;
use super::overlay::Overlay;
use super::picker::Picker;
use super::plan::PlanView;
use super::{Input, Request, view};
use crate::actions::Draft;
use crate::commands::{Command, Line, Reply, Session, Shift, Table, shifts};
use crate::party::text::{self, capitalised};
use crate::party::{Carrier, CarrierId, CarrierKind, Money, Party, Result, Spot};
use crate::refusal;
use crate::rules::Ledger;
use crate::store::Receipt;
use clap::Parser;
use ratatui::layout::Rect;
use std::collections::BTreeMap;
use std::time::Duration;

/// A screen that waits longer than this for the lock feels frozen.
const PATIENCE: Duration = Duration::from_millis(700);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Plain,
    Faint,
    Good,
    Bad,
    News,
}

pub type Remark = (Tone, String);

pub struct App {
    pub(super) session: Session,
    pub(super) keymap: Keymap,
    pub(super) board: Board,
    pub(super) drag: Option<Drag>,
    pub(super) overlay: Option<Overlay>,
    /// The answer to the last key.
    pub(super) message: Vec<Remark>,
    /// What someone else just did.
    pub(super) news: Option<String>,
    /// Each carrier as it stands, in the party's order.
    standings: Vec<Shift>,
    /// The same as they would be after the drop.
    previews: Vec<Shift>,
    /// The row where the mouse button went down.
    pub(super) pressed: Option<(CarrierId, Row)>,
    /// Where the mouse last was.
    pub(super) pointer: (u16, u16),
    pub(super) preview_is_stale: bool,
    /// What each stash holds, where that is worth anything.
    pub(super) worth: BTreeMap<CarrierId, Money>,
    /// What the last Esc closed.
    pub(super) escaped: Option<(Option<Overlay>, Option<Drag>, Board)>,
    pub(super) commands_typed: Vec<String>,
}

pub(super) fn parse(words: &[String]) -> Result<Command> {
    Line::try_parse_from(words)
        .map(|line| line.command)
        .map_err(|error| {
            let text = error.to_string();
            let reason = text
                .trim_start_matches("error: ")
                .split("\n\nFor more")
                .next()
                .unwrap_or_default();
            refusal!(
                Invalid,
                "{}",
                capitalised(&reason.replace("\n\n", "\n").replace("Usage: : ", "Usage: "),)
            )
        })
}

impl App {
    pub(super) fn new(mut session: Session, keymap: Keymap) -> Self {
        session.store.patience = PATIENCE;
        let board = Board::new(session.ledger());
        let (drag, overlay, message, news, standings, previews) = Default::default();
        let (pressed, pointer, preview_is_stale, worth, escaped, commands_typed) =
            Default::default();
        let mut app = Self {
            session,
            keymap,
            board,
            drag,
            overlay,
            message,
            news,
            standings,
            previews,
            pressed,
            pointer,
            preview_is_stale,
            worth,
            escaped,
            commands_typed,
        };
        app.weigh_up();
        let lying = text::short_list(
            app.party()
                .list(Spot::GROUND)
                .iter()
                .take(3)
                .map(|item| item.label()),
        );
        if !lying.is_empty() && app.board.panes.len() > 1 {
            let (more, key) = (
                if app.party().list(Spot::GROUND).len() > 3 {
                    ", and more"
                } else {
                    ""
                },
                app.keymap.keys(Action::Jump).first(),
            );
            app.message.extend(key.map(|key| {
                (
                    Tone::News,
                    format!("On the Ground: {lying}{more}. Press {key} to go there."),
                )
            }));
        }
        app
    }

    pub fn ledger(&self) -> &Ledger {
        self.session.ledger()
    }

    /// The party as it would be after the drop, if a drag is on and can land here.
    pub fn preview(&self) -> Option<&Ledger> {
        self.drag
            .as_ref()?
            .preview
            .as_ref()
            .ok()
            .map(|preview| &preview.after)
    }

    pub(super) fn party(&self) -> &Party {
        self.session.party()
    }

    /// Each carrier's figures: before → after during a drag.
    pub(super) fn shifts(&self) -> &[Shift] {
        if self.preview().is_some() {
            &self.previews
        } else {
            &self.standings
        }
    }

    pub(super) fn context(&self) -> Context {
        match (&self.overlay, &self.drag) {
            (Some(overlay), _) => overlay.context(),
            (None, Some(_)) => Context::Drag,
            (None, None) => Context::Board,
        }
    }

    pub(super) fn allows(&self, action: Action) -> bool {
        match action {
            Action::Suspend => crate::platform::CAN_SUSPEND && !self.session.restricted,
            Action::Import | Action::Export => !self.session.restricted,
            _ => true,
        }
    }

    pub(super) fn update(&mut self, input: Input, hits: &Hits) -> Option<Request> {
        let escaped = self.escaped.take();
        let outcome = match input {
            Input::NotEscape => {
                if let Some(escaped) = escaped {
                    (self.overlay, self.drag, self.board) = escaped;
                    self.refresh();
                }
                Ok(None)
            }
            Input::Mouse(mouse) => self.mouse(mouse, hits),
            Input::Paste(text) => self.paste(&text).map(|()| None),
            Input::Key(key) => {
                self.message.clear();
                match self.keymap.action(self.context(), key.into()) {
                    Some((action, nth)) => self.perform(action, nth),
                    None => self.type_key(key),
                }
            }
        };
        let request = outcome.unwrap_or_else(|why| {
            self.message = vec![(Tone::Bad, why.to_string())];
            None
        });
        self.look_ahead();
        request
    }

    pub(super) fn tick(&mut self) -> bool {
        let changed = self.session.store.refresh();
        if changed {
            self.message.clear();
            self.refresh();
            self.look_ahead();
            if let Some(Overlay::Plan(plan)) = &mut self.overlay {
                plan.ask_again_if_stale(self.session.ledger());
            }
            self.preview_overlay();
        }
        self.poll_plan() || changed
    }

    pub(super) fn is_busy(&self) -> bool {
        matches!(&self.overlay, Some(Overlay::Plan(plan)) if plan.is_thinking())
    }

    /// Brings everything that is derived from the party up to date.
    pub(super) fn refresh(&mut self) {
        let news = std::mem::take(&mut self.session.store.news);
        if let Some(last) = news.last() {
            let earlier = (news.len() > 1)
                .then(|| format!(" (and {} before)", text::counted(news.len() - 1, "edit")));
            self.news = Some(format!(
                "{}{}.",
                last.sentence(),
                earlier.unwrap_or_default()
            ));
        }
        self.board
            .rebuild(self.session.ledger(), self.drag.is_some());
        self.weigh_up();
    }

    fn weigh_up(&mut self) {
        let ledger = self.session.ledger();
        let worth = |stash: &Carrier| {
            (
                stash.id,
                stash
                    .items()
                    .filter_map(|item| ledger.rules().value(item))
                    .sum(),
            )
        };
        self.worth = ledger
            .party()
            .carriers()
            .filter(|carrier| carrier.is_stash())
            .map(worth)
            .filter(|(_, worth)| *worth > Money::ZERO)
            .collect();
        self.standings = ledger
            .party()
            .carriers()
            .filter_map(|carrier| Shift::of(carrier.id, ledger, ledger))
            .collect();
    }

    /// Previews the drop at the cursor, weighing up only the carriers that it can touch.
    fn look_ahead(&mut self) {
        let Some(drag) = &mut self.drag else { return };
        let (ledger, party) = (self.session.ledger(), self.session.party());
        drag.preview = drag
            .look_ahead(ledger, &self.board)
            .map_err(|why| self.session.with_last_sighting(why));
        let Ok(preview) = &drag.preview else { return };
        let holders: Vec<_> = drag
            .portions()
            .filter_map(|portion| party.holder(portion.id).ok())
            .map(|holder| holder.id)
            .chain([self.board.carrier()])
            .collect();
        let touched = |carrier: &Carrier| {
            holders.contains(&carrier.id)
                || carrier.kind == CarrierKind::Vehicle
                || carrier.pulls.is_some()
                || party.riders(carrier.id).next().is_some()
        };
        let shift = |(carrier, standing): (&Carrier, &Shift)| {
            touched(carrier)
                .then(|| Shift::of(carrier.id, ledger, &preview.after))
                .flatten()
                .unwrap_or_else(|| standing.clone())
        };
        self.previews = party.carriers().zip(&self.standings).map(shift).collect();
    }

    pub(super) fn fit(&mut self, area: Rect) {
        self.update_overlay_preview();
        let layout = view::Layout::of(area, self.board.panes.len());
        if std::mem::replace(&mut self.board.height, layout.rows()) == 0 {
            self.board
                .rebuild(self.session.ledger(), self.drag.is_some());
        }
        let ghost = self.drag.as_ref().is_some_and(|drag| !drag.by_mouse);
        self.board.fit(
            layout.slots(),
            self.drag.as_ref().map(|drag| drag.source),
            ghost.into(),
        );
    }

    pub(super) fn commit(
        &mut self,
        action: impl FnOnce(&mut Draft) -> Result<String>,
    ) -> Result<()> {
        let receipt = self
            .session
            .commit(action)
            .map_err(|why| self.session.with_last_sighting(why));
        self.settle(receipt.map(Reply::Done))
    }

    /// Runs a command, just as the shell would.
    pub(super) fn run(&mut self, words: &[String]) -> Result<()> {
        let command = parse(words)?;
        if let Some(question) = command.question() {
            self.overlay = Some(Overlay::Plan(Box::new(PlanView::ask(
                question,
                self.ledger(),
            ))));
            return Ok(());
        }
        let reply = command.run(&mut self.session);
        self.settle(reply)
    }

    /// Shows a reply. Even a refused edit may have picked up someone else's.
    pub(super) fn settle(&mut self, reply: Result<Reply>) -> Result<()> {
        self.news = None;
        self.refresh();
        match reply? {
            Reply::Done(receipt) => self.report(&receipt),
            Reply::Table(table) => self.open_list(Picker::report(table)),
            Reply::Text(text) if text.lines().count() == 1 => {
                self.message = vec![(Tone::Good, text.trim().into())]
            }
            Reply::Text(text) | Reply::Data(text) => self.open_list(Picker::report(
                Table::of_text("To copy this, select it with Shift held", &text),
            )),
        }
        Ok(())
    }

    pub(super) fn open_list(&mut self, picker: Picker) {
        self.overlay = Some(Overlay::List(picker));
    }

    fn report(&mut self, receipt: &Receipt) {
        let Some(sentence) = &receipt.sentence else {
            return;
        };
        let shifts = shifts(&receipt.before, &receipt.after);
        let paced = shifts
            .iter()
            .filter(|shift| shift.after.speed() != shift.before.speed());
        let speeds: Vec<_> = paced
            .map(|shift| format!("{} {}.", shift.name, shift.speed))
            .collect();
        let rest = [speeds, receipt.notes.iter().take(3).cloned().collect()]
            .concat()
            .join(" ");
        self.message = vec![(Tone::Good, capitalised(sentence) + ".")];
        self.message
            .extend((!rest.is_empty()).then_some((Tone::Plain, rest)));
        let mut carriers = receipt.after.party().carriers();
        if let Some(newcomer) =
            carriers.find(|carrier| receipt.before.party().carrier(carrier.id).is_err())
        {
            self.board.go_to_row(newcomer.id, Row::Name);
        }
    }
}
