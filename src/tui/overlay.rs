//! What can be open above the board, and how input reaches it.

use super::Request;
use super::app::{App, Remark, Tone, parse};
use super::board::Row;
use super::form::{Form, Then};
use super::keys::{Action, Context};
use super::loot::Loot;
use super::picker::{Picker, Purpose};
use super::plan::PlanView;
use super::prompt::Prompt;
use crate::commands::{Link, Reply, Session, Table, receipt_lines, shifts};
use crate::party::Result;
use crate::refuse;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

pub enum Overlay {
    List(Picker),
    Form(Form),
    Loot(Box<Loot>),
    Plan(Box<PlanView>),
    Prompt(Prompt),
}

impl Overlay {
    pub fn context(&self) -> Context {
        match self {
            Self::List(picker) if picker.query.is_none() => Context::Sheet,
            Self::Plan(_) => Context::Plan,
            _ => Context::Typing,
        }
    }
}

/// What a command would do, found by running it where nothing is saved and no file is touched.
pub fn rehearse(session: &Session, words: &[String]) -> Result<Vec<Remark>> {
    let mut rehearsal = session.rehearsal();
    rehearsal.restricted = true;
    let Reply::Done(receipt) = parse(words)?.run(&mut rehearsal)? else {
        return Ok(Vec::new());
    };
    let slowed = shifts(&receipt.before, &receipt.after)
        .into_iter()
        .map(|shift| {
            if shift.slows() {
                Tone::Bad
            } else {
                Tone::Plain
            }
        });
    let tones = [if receipt.sentence.is_some() {
        Tone::Good
    } else {
        Tone::Faint
    }]
    .into_iter()
    .chain(slowed)
    .chain(std::iter::repeat(Tone::Plain));
    Ok(tones.zip(receipt_lines(&receipt)).collect())
}

impl App {
    pub(super) fn type_key(&mut self, key: KeyEvent) -> Result<Option<Request>> {
        let is_line_feed = key.code == KeyCode::Char('j') && key.modifiers == KeyModifiers::CONTROL;
        match &mut self.overlay {
            Some(Overlay::Loot(loot)) if is_line_feed => loot.paste("\n"),
            Some(_) if is_line_feed => return self.perform(Action::Accept, 0),
            Some(Overlay::List(picker)) => picker.edit_query(|query| query.key(key)),
            Some(Overlay::Form(form)) => form.key(key),
            Some(Overlay::Loot(loot)) => loot.text.key(key),
            Some(Overlay::Prompt(prompt)) => prompt.text.key(key),
            Some(Overlay::Plan(_)) | None => {}
        }
        self.preview_overlay();
        Ok(None)
    }

    pub(super) fn paste(&mut self, text: &str) -> Result<()> {
        match &mut self.overlay {
            Some(Overlay::List(picker)) => picker.edit_query(|query| query.insert(text.trim())),
            Some(Overlay::Form(form)) => form.paste(text),
            Some(Overlay::Loot(loot)) => loot.paste(text),
            Some(Overlay::Prompt(prompt)) => prompt.text.insert(text.trim_end()),
            Some(Overlay::Plan(_)) | None => refuse!(
                Impossible,
                "Pasted text is not run as keys. To paste loot, press {} first.",
                self.keymap.short(Action::Add)
            ),
        }
        self.preview_overlay();
        Ok(())
    }

    /// Marks the open overlay's preview as out of date. It is worked out once, before the next frame.
    pub(super) fn preview_overlay(&mut self) {
        self.preview_is_stale = true;
    }

    pub(super) fn update_overlay_preview(&mut self) {
        if !std::mem::take(&mut self.preview_is_stale) {
            return;
        }
        match &mut self.overlay {
            Some(Overlay::Form(form)) if form.previews => {
                let tone = if form.is_untouched() {
                    Tone::Faint
                } else {
                    Tone::Bad
                };
                let preview = form.words().map(|words| rehearse(&self.session, &words));
                form.preview = preview
                    .unwrap_or(Ok(Vec::new()))
                    .unwrap_or_else(|why| vec![(tone, why.to_string())]);
            }
            Some(Overlay::Loot(loot)) => loot.read(&self.session),
            Some(Overlay::Plan(plan)) => plan.look_ahead(self.session.ledger()),
            _ => {}
        }
    }

    pub(super) fn poll_plan(&mut self) -> bool {
        let Some(Overlay::Plan(plan)) = &mut self.overlay else {
            return false;
        };
        if !plan.poll() {
            return false;
        }
        if std::mem::take(&mut plan.accept_when_ready) {
            self.accept().unwrap_or_else(|why| {
                self.message = vec![(Tone::Bad, why.to_string())];
                None
            });
        }
        self.preview_overlay();
        true
    }

    pub(super) fn perform_in_overlay(&mut self, action: Action) -> Result<Option<Request>> {
        self.update_overlay_preview();
        match (&mut self.overlay, action) {
            (_, Action::Accept) => return self.accept(),
            (
                Some(Overlay::List(Picker {
                    purpose: Purpose::Find(nth),
                    query,
                    ..
                })),
                Action::Complete,
            ) => {
                let (next, typed) = (*nth + 1, query.take().unwrap_or_default());
                self.open_find(next)?;
                self.paste(typed.text())?;
            }
            (Some(Overlay::List(picker)), _) => picker.perform(action),
            (Some(Overlay::Form(form)), _) => form.perform(action),
            (Some(Overlay::Loot(loot)), _) => loot.perform(action),
            (Some(Overlay::Plan(plan)), _) => plan.perform(action, self.session.ledger()),
            (Some(Overlay::Prompt(prompt)), _) => prompt.perform(action, &self.commands_typed),
            _ => {}
        }
        self.preview_overlay();
        Ok(None)
    }

    /// Carries out the open overlay. After a refusal it stays open, with nothing typed lost.
    fn accept(&mut self) -> Result<Option<Request>> {
        let Some(mut overlay) = self.overlay.take() else {
            return Ok(None);
        };
        let outcome = match &mut overlay {
            Overlay::List(picker) => return self.accept_row(picker),
            Overlay::Form(form) => self.submit(form).map(|()| None),
            Overlay::Loot(loot) => self.run(&loot.finish()).map(|()| None),
            Overlay::Prompt(prompt) => self.answer(prompt),
            Overlay::Plan(plan) if plan.is_thinking() => {
                plan.accept_when_ready = true;
                self.overlay = Some(overlay);
                return Ok(None);
            }
            Overlay::Plan(plan) => self.commit(|draft| plan.carry_out(draft)).map(|()| None),
        };
        let is_command_line =
            matches!(overlay, Overlay::Prompt(ref prompt) if prompt.stack.is_none());
        if outcome.is_err() && !is_command_line {
            self.overlay = Some(overlay);
        }
        self.preview_overlay();
        outcome
    }

    fn accept_row(&mut self, picker: &Picker) -> Result<Option<Request>> {
        match (&picker.purpose, picker.chosen()) {
            (Purpose::Confirm(words), _) => self.run(words)?,
            (Purpose::Help(actions), Some(row)) => return self.perform(actions[row], 0),
            (_, Some(row)) => match &picker.table.rows[row].link {
                Some(Link::Item(id)) => {
                    self.board
                        .reveal(self.session.ledger(), *id, self.drag.is_some())
                }
                Some(Link::Carrier(id)) => self.board.go_to_row(*id, Row::Name),
                Some(Link::Command(words)) => self.run(words)?,
                None => {}
            },
            (_, None) => refuse!(NotFound, "Nothing matches."),
        }
        Ok(None)
    }

    fn submit(&mut self, form: &Form) -> Result<()> {
        let words = form.words()?;
        match form.then {
            Then::Run => self.run(&words),
            Then::WeighNext(id) => self.run(&words).and_then(|()| self.weigh_next(Some(id))),
            Then::Confirm => {
                let mut dry_run = words.clone();
                dry_run.insert(1, "--dry-run".into());
                let text = parse(&dry_run)?.run(&mut self.session)?.text();
                let table = Table::of_text(
                    format!("{}: a preview, and nothing is done yet", form.title),
                    text.split_once('\n').map_or("", |(_, rest)| rest),
                );
                self.open_list(Picker {
                    purpose: Purpose::Confirm(words),
                    ..Picker::report(table)
                });
                Ok(())
            }
        }
    }
}
