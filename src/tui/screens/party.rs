//! The party's screen: sends input to the board or the open dialog, and does what they ask.

use super::footer::Footer;
use super::request::TerminalRequest;
use super::shortcuts;
use crate::actions::moving::{IfFull, MoveItems};
use crate::actions::{Portion, Target};
use crate::commands::{Command, Reply};
use crate::events::Event;
use crate::exchange::export::export;
use crate::party::{Carrier, CarrierId, Error, ItemId, Result, Spot, text};
use crate::refuse;
use crate::reports::Table;
use crate::rules::Ledger;
use crate::session::{Edit, Outcome, Request, Session};
use crate::tui::board::{
    Board, Drag, Grip, Layout, Loads, Pointer, Released, Scene, board_hints, view,
};
use crate::tui::dialogs::forms::items;
use crate::tui::dialogs::{CommandLine, Dialog, Intent, List, PlanDialog};
use crate::tui::drawing::{BoardRow, Canvas, Hit, Hits, PRESS, Tone, line, wheel};
use crate::tui::keys::{Action, Context, Input, Keymap};
use crate::wording::{self, Edge};
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseEvent};
use ratatui::layout::Rect;
use std::time::Duration;

/// A screen that waits longer than this for the lock feels frozen.
const PATIENCE: Duration = Duration::from_millis(700);

pub struct PartyScreen {
    session: Session,
    keymap: Keymap,
    board: Board,
    loads: Loads,
    pointer: Pointer,
    footer: Footer,
    dialog: Option<Box<dyn Dialog>>,
    is_dialog_prepared: bool,
    /// What the last Esc closed, in case it was only the start of a longer key.
    escaped: Option<(Option<Box<dyn Dialog>>, Board)>,
    command_line: CommandLine,
    for_terminal: Option<TerminalRequest>,
}

impl PartyScreen {
    pub(super) fn new(mut session: Session, keymap: Keymap) -> Self {
        session.set_patience(PATIENCE);
        session.resume_trial();
        let mut footer = Footer::default();
        footer.greet(&session, &keymap);
        footer.hear(&session.take_news(), session.ledger().rules());
        Self {
            board: Board::new(session.ledger()),
            loads: Loads::of(session.ledger()),
            session,
            keymap,
            pointer: Pointer::default(),
            footer,
            dialog: None,
            is_dialog_prepared: false,
            escaped: None,
            command_line: CommandLine::default(),
            for_terminal: None,
        }
    }

    pub fn ledger(&self) -> &Ledger {
        self.session.ledger()
    }

    /// The party as it would be after the drop, if a drag is on and can land here.
    pub fn preview(&self) -> Option<&Ledger> {
        self.loads.after_drop()
    }

    fn scene(&self) -> Scene<'_> {
        Scene {
            session: &self.session,
            board: &self.board,
            loads: &self.loads,
        }
    }

    pub(super) fn allows(&self, action: Action) -> bool {
        shortcuts::is_allowed(action, &self.session.login)
    }

    pub(super) fn is_busy(&self) -> bool {
        self.dialog.as_ref().is_some_and(|dialog| dialog.is_busy())
    }

    pub(super) fn update(&mut self, input: Input, hits: &Hits) -> Option<TerminalRequest> {
        let escaped = self.escaped.take();
        let handled = match input {
            Input::Key(key) => self.key(key),
            Input::Mouse(mouse) => self.mouse(mouse, hits.at(mouse)),
            Input::Paste(text) => self.paste(&text),
            Input::NotEscape => {
                if let Some(escaped) = escaped {
                    (self.dialog, self.board) = escaped;
                    self.catch_up();
                }
                Ok(())
            }
        };
        self.finish(handled);
        self.for_terminal.take()
    }

    /// Picks up other people's edits and finished plans. True if there is something new to draw.
    pub(super) fn tick(&mut self) -> bool {
        let is_changed = self.session.refresh();
        if is_changed {
            self.footer.message.clear();
            self.catch_up();
        }
        let was_busy = self.is_busy();
        let mut handled = Ok(());
        if let Some(dialog) = &mut self.dialog {
            if is_changed {
                dialog.catch_up(&self.session);
            }
            if let Some(action) = dialog.poll() {
                handled = self.perform(action, 0);
            }
        }
        let has_news = is_changed || was_busy != self.is_busy();
        if has_news {
            self.finish(handled);
        }
        has_news
    }

    /// After any input: shows a refusal, and brings the previews up to date.
    fn finish(&mut self, handled: Result<()>) {
        if let Err(why) = handled {
            self.footer.say(Tone::Bad.says(self.keymap.error(&why)));
        }
        self.loads.look_ahead(&self.session, &self.board);
        self.is_dialog_prepared = false;
    }

    /// Brings everything that is derived from the party up to date.
    fn catch_up(&mut self) {
        self.footer
            .hear(&self.session.take_news(), self.session.ledger().rules());
        self.board.rebuild(self.session.ledger());
        self.loads = Loads::of(self.session.ledger());
    }

    fn prepare_dialog(&mut self) {
        if let Some(dialog) = self.dialog.as_mut().filter(|_| !self.is_dialog_prepared) {
            dialog.prepare(&self.session, &self.keymap);
        }
        self.is_dialog_prepared = true;
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        self.prepare_dialog();
        let layout = Layout::of(area, self.session.party().carriers().len());
        self.board.fit(self.session.ledger(), &layout);
        view::draw(canvas, area, &layout, self.scene());
        let body = Layout::between_bars(area);
        let used = self
            .footer
            .draw(canvas, body, self.scene(), self.dialog.as_deref());
        let hints = match &self.dialog {
            Some(dialog) => {
                dialog.draw(
                    canvas,
                    Rect {
                        height: body.height - used,
                        ..body
                    },
                );
                dialog.hints()
            }
            None => board_hints(self.scene()),
        };
        hints.draw(canvas, line(area, area.bottom() - 1));
    }

    fn key(&mut self, key: KeyEvent) -> Result<()> {
        self.footer.message.clear();
        let context = match (&self.dialog, self.board.drag()) {
            (Some(dialog), _) => dialog.context(),
            (None, Some(_)) => Context::Drag,
            (None, None) => Context::Board,
        };
        let is_line_feed = key.code == KeyCode::Char('j') && key.modifiers == KeyModifiers::CONTROL;
        match (self.keymap.action(context, key.into()), &mut self.dialog) {
            (Some((action, nth)), _) => self.perform(action, nth)?,
            (None, Some(dialog)) if !is_line_feed => dialog.type_key(key),
            (None, Some(dialog)) if dialog.takes_lines() => dialog.paste("\n"),
            (None, Some(_)) => self.perform(Action::Accept, 0)?,
            (None, None) => {}
        }
        Ok(())
    }

    fn paste(&mut self, text: &str) -> Result<()> {
        let Some(dialog) = &mut self.dialog else {
            let add = self.keymap.short(Action::Add);
            refuse!(
                Invalid,
                "Pasted text is not run as keys. To paste loot, press {add} first."
            );
        };
        dialog.paste(text);
        Ok(())
    }

    fn mouse(&mut self, mouse: MouseEvent, hit: Option<Hit>) -> Result<()> {
        if mouse.kind == PRESS {
            self.footer.message.clear();
        }
        let action = match (mouse.kind, hit, &mut self.dialog) {
            (PRESS, Some(Hit::Hint(action)), _) => Some(action),
            (PRESS, Some(Hit::Choice(index)), Some(dialog)) => dialog.click(index),
            (kind, _, Some(_)) => wheel(kind),
            (_, _, None) => {
                let released =
                    self.pointer
                        .handle(&mut self.board, self.session.ledger(), mouse, hit)?;
                return released.map_or(Ok(()), |released| self.release(released));
            }
        };
        action.map_or(Ok(()), |action| self.perform(action, 0))
    }

    fn release(&mut self, released: Released) -> Result<()> {
        let dropped = match released {
            Released::OnBoard => self.put_down(IfFull::MoveWhatFits),
            Released::Elsewhere => Ok(()),
        };
        if self
            .board
            .drag()
            .is_some_and(|drag| drag.grip == Grip::Mouse)
        {
            self.cancel();
            // With the drag over, there is nothing left to force.
            return dropped.map_err(Error::without_hint);
        }
        dropped
    }

    /// `nth` is which of the action's keys was pressed.
    fn perform(&mut self, action: Action, nth: usize) -> Result<()> {
        if !self.allows(action) {
            refuse!(Forbidden, "That is turned off in a restricted login.");
        }
        match action {
            Action::Redraw => self.for_terminal = Some(TerminalRequest::Redraw),
            Action::Suspend => self.for_terminal = Some(TerminalRequest::Suspend),
            Action::Quit | Action::Interrupt if self.dialog.is_none() => {
                self.session.check_nothing_is_unsaved()?;
                self.for_terminal = Some(TerminalRequest::Quit);
            }
            Action::Cancel | Action::Quit | Action::Interrupt => self.cancel(),
            _ if self.dialog.is_some() => self.perform_in_dialog(action)?,
            _ if self.board.navigate(self.session.ledger(), action, nth) => {}
            _ => self.perform_on_board(action)?,
        }
        Ok(())
    }

    fn cancel(&mut self) {
        let had_dialog = self.dialog.is_some();
        self.escaped = Some((self.dialog.take(), self.board.clone()));
        if had_dialog {
            return;
        }
        self.footer.news = None;
        match self.board.drag().map(|drag| drag.held[0].thing.id) {
            Some(held) => self.board.let_go(self.session.ledger(), Some(held)),
            None => self.board.clear_marks(),
        }
    }

    fn perform_in_dialog(&mut self, action: Action) -> Result<()> {
        self.prepare_dialog();
        let Some(mut dialog) = self.dialog.take() else {
            return Ok(());
        };
        let mut handled = Ok(());
        if action != Action::Accept {
            dialog.perform(action, &self.session);
        } else if let Some(intent) = dialog.accept(&self.session).transpose() {
            handled = intent.and_then(|intent| self.carry_out(intent));
            if handled.is_ok() || !dialog.outlasts_refusal() {
                return handled;
            }
        }
        self.dialog = Some(dialog);
        handled
    }

    fn perform_on_board(&mut self, action: Action) -> Result<()> {
        let party = self.session.party();
        match action {
            Action::Grab | Action::Accept if self.board.drag().is_some() => {
                self.put_down(IfFull::MoveWhatFits)
            }
            Action::Grab => {
                let portions = match self.board.under_heading(party) {
                    Some(things) => things.iter().map(|item| Portion::all(item)).collect(),
                    None => self.board.chosen(party)?,
                };
                self.board
                    .pick_up(self.session.ledger(), &portions, Grip::Keys)
            }
            Action::Force => self.put_down(IfFull::Force),
            Action::Drop => self.drop_on_ground(),
            Action::Mark => self.board.toggle_mark(party),
            Action::Weigh => self.weigh_next(None),
            Action::Try | Action::Discard => self.switch_trial(action),
            Action::Command => self.carry_out(Intent::open(self.command_line.clone())),
            _ => self.carry_out(shortcuts::intent_of(action, self.scene(), &self.keymap)?),
        }
    }

    fn carry_out(&mut self, intent: Intent) -> Result<()> {
        let ledger = self.session.ledger();
        match intent {
            Intent::Submit(request) => _ = self.submit(request)?,
            Intent::Weigh(edit) => {
                let id = edit.id;
                self.submit(Edit::EditItem(edit))?;
                self.weigh_next(Some(id))?;
            }
            Intent::Open(dialog) => self.dialog = Some(dialog),
            Intent::Ask(question) => {
                self.dialog = Some(Box::new(PlanDialog::ask(question, ledger)))
            }
            Intent::Run(command) => {
                if let Err(why) = self.run(&command) {
                    self.footer
                        .say(Tone::Bad.says(wording::error(&why, Edge::Command)));
                }
            }
            Intent::Export { format, file } => self.show(Reply::of_export(
                &self.session,
                export(ledger, format)?,
                file.as_deref(),
            )?),
            Intent::Show(reply) => self.show(reply),
            Intent::Say(remark) => self.footer.say(remark),
            Intent::Press(action) => self.perform(action, 0)?,
            Intent::PickUp(portion) => self.board.pick_up(ledger, &[portion], Grip::Keys)?,
            Intent::Reveal(id) => self.board.reveal(ledger, id),
            Intent::GoTo(id) => self.board.go_to_row(id, BoardRow::Name),
            Intent::Nothing => {}
        }
        Ok(())
    }

    fn submit(&mut self, request: impl Into<Request>) -> Result<Outcome> {
        let outcome = self.session.submit(request);
        // Even a refused edit may have picked up someone else's.
        self.footer.news = None;
        self.catch_up();
        outcome.inspect(|outcome| self.report(outcome))
    }

    fn run(&mut self, command: &Command) -> Result<()> {
        if let Some(asked) = command.asked(self.session.party()).transpose()? {
            let plan = PlanDialog::ask(asked.question, self.session.ledger());
            self.dialog = Some(Box::new(if asked.answer.apply {
                plan.accepted()
            } else {
                plan
            }));
            return Ok(());
        }
        let reply = command.run(&mut self.session);
        self.footer.news = None;
        self.catch_up();
        reply.map(|reply| self.show(reply))
    }

    fn show(&mut self, reply: Reply) {
        let table = match reply {
            Reply::Done(outcome) => return self.report(&outcome),
            Reply::Message(line) => return self.footer.say(Tone::Good.says(line)),
            Reply::Table(table) => table,
            Reply::Data { text, .. } => {
                Table::of_lines("To copy this, select it with Shift held", text.lines())
            }
        };
        self.dialog = Some(Box::new(List::report(table)));
    }

    fn report(&mut self, outcome: &Outcome) {
        let Some(done) = &outcome.done else { return };
        self.footer.report(outcome);
        if matches!(done.event, Event::Reordered { .. }) {
            // The cursor has gone with its row, perhaps out of sight.
            self.board.step(0);
        }
        let is_new = |carrier: &&Carrier| outcome.before.party().carrier(carrier.id).is_err();
        if let Some(newcomer) = outcome.after.party().carriers().find(is_new) {
            self.board.go_to_row(newcomer.id, BoardRow::Name);
        }
    }

    /// Puts the drag down at the cursor, which then goes to where it landed.
    fn put_down(&mut self, if_full: IfFull) -> Result<()> {
        let Some(drag) = self.board.drag() else {
            return Ok(());
        };
        let held = drag.held[0].thing.id;
        let request = drag.request(self.board.drop_target(self.session.party())?, if_full);
        let landed = match self.make_move(request)?.done.map(|done| done.event) {
            Some(Event::Moved(moved)) => moved.landed.first().copied(),
            _ => Some(held),
        };
        self.board.let_go(self.session.ledger(), landed);
        Ok(())
    }

    fn drop_on_ground(&mut self) -> Result<()> {
        let party = self.session.party();
        let drag = match self.board.drag() {
            Some(drag) => drag.clone(),
            None => Drag::new(party, &self.board.chosen(party)?, Grip::Keys)?,
        };
        if drag.held.iter().any(|held| held.from != Spot::GROUND) {
            self.make_move(drag.request(Target::Stow(CarrierId::GROUND), IfFull::MoveWhatFits))?;
        }
        self.board.let_go(self.session.ledger(), None);
        Ok(())
    }

    /// After a refusal a drag goes on, unless someone else has taken what it held.
    fn make_move(&mut self, request: MoveItems) -> Result<Outcome> {
        let outcome = self.submit(request);
        if outcome.is_ok() {
            self.board.clear_marks();
        } else if self
            .board
            .drag()
            .is_some_and(|drag| !drag.is_still_there(self.session.party()))
        {
            self.board.let_go(self.session.ledger(), None);
        }
        outcome
    }

    /// Asks for the next weight that counts but is unknown.
    fn weigh_next(&mut self, after: Option<ItemId>) -> Result<()> {
        let ledger = self.session.ledger();
        let mut rest = ledger.party().items();
        if let Some(after) = after {
            rest.find(|item| item.id == after);
        }
        let mut unknown =
            rest.filter(|item| item.qty > 0 && ledger.rules().weight_of(item, 1).is_none());
        match unknown.next() {
            Some(item) => {
                self.dialog = Some(Box::new(items::weigh(
                    ledger.rules(),
                    item,
                    unknown.count(),
                )));
                self.board.reveal(ledger, item.id);
            }
            None if after.is_none() => self.footer.say(Tone::Good.says("Every weight is known.")),
            None => {}
        }
        Ok(())
    }

    /// Begins, keeps or drops a trial.
    fn switch_trial(&mut self, action: Action) -> Result<()> {
        if action == Action::Discard {
            let edits = text::counted(self.session.drop_trial()?, "edit");
            self.footer
                .say(Tone::Plain.says(format!("Dropped the trial and its {edits}.")));
        } else if self.session.trial_edits().is_some() {
            return self.submit(Request::KeepTrial).map(drop);
        } else {
            self.session.begin_trial();
            self.footer.say(
                Tone::Plain
                    .says("Trying: your moves stay private until you keep or drop them all."),
            );
        }
        self.catch_up();
        Ok(())
    }
}
