//! Doing what an action asks, on the board or in the open dialog.

use super::state::PartyScreen;
use crate::actions::moving::{IfFull, MoveItems};
use crate::actions::{Portion, Position, Target};
use crate::commands::{Line, Reply};
use crate::events::{EntryKind, Event};

use crate::party::{Carrier, CarrierId, Error, Item, ItemId, Result, Spot, text};

use crate::session::{Done, Edit, Outcome, Request};
use crate::tui::board::{Drag, Grip, View};
use crate::tui::dialogs::forms::items;
use crate::tui::dialogs::{Intent, List, PlanDialog};
use crate::tui::drawing::{BoardRow, Tone};
use crate::tui::keys::Action;
use crate::tui::screens::request::TerminalRequest;
use crate::tui::screens::{menus, shortcuts};
use crate::wording::{self, Edge};
use std::{mem, slice};

impl PartyScreen {
    /// `nth` is which of the action's keys was pressed.
    pub(super) fn perform(&mut self, action: Action, nth: usize) -> Result<()> {
        shortcuts::check_is_allowed(action, &self.session)?;
        match action {
            Action::Redraw => self.for_terminal = Some(TerminalRequest::Redraw),
            Action::Suspend => self.for_terminal = Some(TerminalRequest::Suspend),
            Action::Quit | Action::Interrupt if self.dialog.is_none() => {
                self.session.check_nothing_is_unsaved()?;
                self.for_terminal = Some(TerminalRequest::Quit);
            }
            Action::Cancel if self.dialog.as_mut().is_some_and(|dialog| dialog.back()) => {}
            Action::Cancel | Action::Quit | Action::Interrupt => self.cancel(),
            _ if self.dialog.is_some() => self.perform_in_dialog(action)?,
            Action::Details if self.board.view() == View::Overview => self.look(View::Carriers),
            _ if self.board.navigate(self.session.ledger(), action, nth) => {}
            _ => self.perform_on_board(action)?,
        }
        Ok(())
    }

    pub(super) fn cancel(&mut self) {
        let had_dialog = self.dialog.is_some();
        self.escaped = Some((self.dialog.take(), self.board.clone()));
        if had_dialog {
            return;
        }
        self.messages.news = None;
        match self.board.drag().map(|drag| drag.held[0].thing.id) {
            Some(held) => self.board.let_go(self.session.ledger(), Some(held)),
            None if self.board.has_marks() => self.board.clear_marks(),
            None if self.board.view() != View::Carriers => self.look(View::Carriers),
            None => {}
        }
    }

    /// Asked for again, a view gives way to the usual one.
    fn look(&mut self, view: View) {
        let view = if view == self.board.view() {
            View::Carriers
        } else {
            view
        };
        self.board.show(self.session.ledger(), view);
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
                let loose = self.board.loose_things(party);
                let mut portions: Vec<_> = loose.map(|item| Portion::all(item)).collect();
                if portions.is_empty() {
                    portions = self.board.chosen(party)?;
                }
                self.board
                    .pick_up(self.session.ledger(), &portions, Grip::Keys)
            }
            Action::Force if self.board.drag().is_some() => self.put_down(IfFull::Force),
            Action::Use if self.board.drag().is_some() => {
                let intent = shortcuts::intent_of(action, self.scene(), &self.keymap)?;
                self.carry_out(intent).map_err(Error::without_hint)?;
                self.board.let_go(self.session.ledger(), None);
                Ok(())
            }
            Action::MorePlaces => {
                self.loads.offers.turn_page();
                Ok(())
            }
            Action::Sheet | Action::Overview => {
                self.look(if action == Action::Sheet {
                    View::Sheet
                } else {
                    View::Overview
                });
                Ok(())
            }
            Action::RowMenu | Action::PartyMenu | Action::Give | Action::Sort => self.carry_out(
                Intent::open(menus::menu_of(action, self.scene(), &self.keymap)?),
            ),
            Action::Drop => self.drop_on_ground(),
            Action::Mark => self.board.toggle_mark(party),
            Action::Weigh => self.weigh_next(None),
            Action::Turn => self.turn_round(),
            Action::Try | Action::Discard => self.switch_trial(action),
            Action::Command => self.carry_out(Intent::open(self.command_line.clone())),
            _ => self.carry_out(shortcuts::intent_of(action, self.scene(), &self.keymap)?),
        }
    }

    fn carry_out(&mut self, intent: Intent) -> Result<()> {
        let ledger = self.session.ledger();
        match intent {
            Intent::Submit(request) => _ = self.submit(request)?,
            Intent::Weigh(id, edit) => {
                self.submit(edit)?;
                self.weigh_next(Some(id))?;
            }
            Intent::SubmitSome(edit, rest) => {
                self.submit(edit)?;
                self.dialog = Some(rest);
            }
            Intent::Open(dialog) => self.dialog = Some(dialog),
            Intent::Ask(question) => {
                self.dialog = Some(Box::new(PlanDialog::ask(question, &self.session)))
            }
            Intent::Run(line) => {
                if let Err(why) = self.run(&line) {
                    self.messages
                        .say(Tone::Bad.says(wording::error(&why, Edge::Command)));
                }
            }
            Intent::Export { format, file } => self.show(Reply::of_export(
                &self.session,
                self.session.export(format)?,
                file.as_deref(),
            )?),
            Intent::Show(reply) => self.show(reply),
            Intent::Say(remark) => self.messages.say(remark),
            Intent::Copy(text) => {
                self.for_terminal = Some(TerminalRequest::Copy(text));
                self.messages
                    .say(Tone::Good.says("Copied, if your terminal allows it."));
            }
            // In the overview, only its key opens a carrier instead.
            Intent::Press(Action::Details) => self.perform_on_board(Action::Details)?,
            Intent::Press(action) => self.perform(action, 0)?,
            Intent::PickUp(portion, rolls) => self.board.pick_up_part(ledger, portion, rolls)?,
            Intent::Give(portion, rolls) => {
                let gift = Drag::new(ledger.party(), &[portion], Grip::Keys)?;
                let takers = menus::takers(self.scene(), &self.keymap, &gift, &rolls);
                self.dialog = Some(Box::new(takers?));
            }
            Intent::Reveal(id) => {
                if self.board.view() == View::Overview {
                    self.board.show(ledger, View::Carriers);
                }
                self.board.reveal(ledger, id);
            }
            Intent::GoTo(id) => self.board.go_to_row(id, BoardRow::Name),
            Intent::Nothing => {}
        }
        Ok(())
    }

    fn submit(&mut self, request: impl Into<Request>) -> Result<Outcome> {
        let row = self.board.row();
        let outcome = self.session.submit(request);
        // Even a refused edit may have picked up someone else's.
        self.messages.news = None;
        self.catch_up();
        outcome.inspect(|outcome| {
            self.report(outcome);
            self.go_to_next_torch(row, outcome);
        })
    }

    fn run(&mut self, line: &Line) -> Result<()> {
        if let Some(asked) = line.command.asked(self.session.party()).transpose()? {
            let plan = PlanDialog::ask(asked.question, &self.session);
            self.dialog = Some(Box::new(if asked.answer.apply {
                plan.accepted()
            } else {
                plan
            }));
            return Ok(());
        }
        let reply = line.run(&mut self.session);
        self.messages.news = None;
        self.catch_up();
        reply.map(|reply| self.show(reply))
    }

    fn show(&mut self, reply: Reply) {
        let list = match reply {
            Reply::Done(outcome) => return self.report(&outcome),
            Reply::Message(line) => return self.messages.say(Tone::Good.says(line)),
            Reply::Table(table) => List::report(table),
            Reply::Data { text, .. } => List::to_copy(text),
        };
        self.dialog = Some(Box::new(list));
    }

    fn report(&mut self, outcome: &Outcome) {
        let Some(done) = &outcome.done else { return };
        self.messages.report(outcome);
        self.follow(done, outcome);
        let is_new = |carrier: &&Carrier| outcome.before.party().carrier(carrier.id).is_err();
        if let Some(newcomer) = outcome.after.party().carriers().find(is_new) {
            self.board.go_to_row(newcomer.id, BoardRow::Name);
        }
    }

    /// If the cursor was on a torch that has burnt away, its holder's next is likely to be wanted.
    fn go_to_next_torch(&mut self, was_on: BoardRow, outcome: &Outcome) {
        let Some(Done {
            event: Event::Waited(passed),
            kind: EntryKind::Edit,
        }) = &outcome.done
        else {
            return;
        };
        let gone = passed
            .gone_out
            .iter()
            .find(|light| was_on == BoardRow::Item(light.thing.id));
        let spare = gone.and_then(|gone| {
            let holder = outcome.after.party().carrier(gone.at.carrier.id).ok()?;
            holder
                .items()
                .find(|item| item.name == gone.thing.name && !item.state.lit)
        });
        if let Some(spare) = spare {
            self.board.reveal(self.session.ledger(), spare.id);
        }
    }

    /// Takes the cursor to a row that an edit brought back or lit, and drops the marks that it used.
    fn follow(&mut self, done: &Done, outcome: &Outcome) {
        let events = match &done.event {
            Event::Several(events) => &events[..],
            one => slice::from_ref(one),
        };
        if matches!(events, [Event::Reordered { .. } | Event::Sorted { .. }, ..]) {
            // The cursor has gone with its row, perhaps out of sight.
            return self.board.step(0);
        }
        let things = done.event.things();
        let mut rows = things.iter().map(|thing| thing.id);
        if rows.clone().any(|id| self.board.is_marked(id)) {
            self.board.clear_marks();
        }
        let before = outcome.before.party();
        let after = outcome.after.party();
        let is_followed = match (done.kind, &done.event) {
            (_, Event::Waited(_)) => false,
            (EntryKind::Undo(_), _) => true,
            (_, event) => matches!(
                event,
                Event::Lit { .. } | Event::SpentCharges { .. } | Event::Attuned { .. }
            ),
        };
        let has_come = |&id: &ItemId| {
            after.has(id) && (!before.has(id) || matches!(done.event, Event::Lit { .. }))
        };
        if is_followed && let Some(id) = rows.find(has_come) {
            self.board.reveal(self.session.ledger(), id);
        }
    }

    /// Puts the drag down at the cursor, which then goes to where it landed.
    pub(super) fn put_down(&mut self, if_full: IfFull) -> Result<()> {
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

    /// Puts the drag down by a place's letter. The cursor goes back for the next thing.
    pub(super) fn put_down_at(&mut self, spot: Spot) -> Result<()> {
        let Some(drag) = self.board.drag() else {
            return Ok(());
        };
        self.make_move(drag.request(Target::At(spot, Position::Last), IfFull::MoveWhatFits))?;
        self.board.let_go_and_return(self.session.ledger());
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
        let rolls = self.board.drag().map(|drag| drag.rolls.clone());
        let outcome = self.submit(Edit::from(request).with_rolls(rolls.unwrap_or_default()));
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
        let is_fixed = |item: &Item| item.looks().is_some() && self.session.is_veiled();
        let mut unknown = rest.filter(|item| {
            item.qty > 0 && ledger.rules().load_of(item, 1).is_none() && !is_fixed(item)
        });
        match unknown.next() {
            Some(item) => {
                self.dialog = Some(Box::new(items::weigh(
                    ledger.rules(),
                    item,
                    unknown.count(),
                )));
                self.board.reveal(ledger, item.id);
            }
            None if after.is_none() => self.messages.say(Tone::Good.says(format!(
                "Nothing is of unknown {}.",
                ledger.rules().measure().noun()
            ))),
            None => {}
        }
        Ok(())
    }

    /// Leaves nothing of the other view on the screen.
    fn turn_round(&mut self) -> Result<()> {
        self.session.turn_round()?;
        mem::swap(&mut self.command_line, &mut self.other_command_line);
        self.messages.news = None;
        self.catch_up();
        Ok(())
    }

    /// Begins, keeps or drops a trial.
    fn switch_trial(&mut self, action: Action) -> Result<()> {
        if action == Action::Discard {
            let edits = text::counted(self.session.drop_trial()?, "edit");
            self.messages
                .say(Tone::Plain.says(format!("Discarded the trial and its {edits}.")));
        } else if self.session.trial_edits().is_some() {
            return self.submit(Request::KeepTrial).map(drop);
        } else {
            self.session.begin_trial();
            self.messages.say(
                Tone::Plain.says("Trying: your moves stay private until you keep or discard them."),
            );
        }
        self.catch_up();
        Ok(())
    }
}
