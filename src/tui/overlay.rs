//! What can be open above the board, and how input reaches it.

use super::Request;
use super::app::{App, Remark, Tone, parse};
use super::form::{Form, Then};
use super::keys::{Action, Context};
use super::loot::Loot;
use super::picker::{Picker, Purpose};
use super::plan::PlanView;
use super::text_box::TextBox;
use crate::actions::Portion;
use crate::actions::phrase::quantity;
use crate::commands::{Line, Link, Reply, Session, Table, receipt_lines, shifts};
use crate::party::*;
use crate::{refusal, refuse};
use clap::{CommandFactory, Parser};
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use std::sync::Arc;

pub enum Overlay {
    List(Picker),
    Form(Form),
    Loot(Box<Loot>),
    Plan(Box<PlanView>),
    Prompt(Prompt),
}

/// One line at the foot of the screen.
pub struct Prompt {
    pub label: String,
    pub text: TextBox,
    /// The stack to take part of. Without one, this is the `:` line.
    pub stack: Option<Arc<Item>>,
    /// How far back in the commands typed before.
    recalled: usize,
}

impl Prompt {
    pub fn command() -> Self {
        Self { label: ":".into(), text: TextBox::default(), stack: None, recalled: 0 }
    }

    pub fn how_many(stack: Arc<Item>) -> Self {
        Self {
            label: format!("How many of {}? ", stack.label()),
            stack: Some(stack),
            ..Self::command()
        }
    }

    /// The commands that the first word could be, with what each does.
    pub fn candidates(&self) -> Vec<(String, String)> {
        let (line, typed) = (Line::command(), self.text.text().trim_start());
        let fits = |name: &str| {
            typed.split_once(' ').map_or(name.starts_with(typed), |(first, _)| name == first)
        };
        let commands = line
            .get_subcommands()
            .filter(|command| self.stack.is_none() && fits(command.get_name()));
        commands
            .map(|command| {
                (
                    command.get_name().into(),
                    command.get_about().map(ToString::to_string).unwrap_or_default(),
                )
            })
            .collect()
    }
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
    let Reply::Done(receipt) = parse(words)?.run(&mut rehearsal)? else { return Ok(Vec::new()) };
    let slowed = shifts(&receipt.before, &receipt.after)
        .into_iter()
        .map(|shift| if shift.slows() { Tone::Bad } else { Tone::Plain });
    let tones = [if receipt.sentence.is_some() { Tone::Good } else { Tone::Faint }]
        .into_iter()
        .chain(slowed)
        .chain(std::iter::repeat(Tone::Plain));
    Ok(tones.zip(receipt_lines(&receipt)).collect())
}

/// Splits a `:` line as a shell would, but takes the marks in `10' pole` and `#17` as they stand.
fn split_line(line: &str) -> Result<Vec<String>> {
    let mut escaped = String::new();
    let (mut quote, mut last) = (None, ' ');
    for c in line.chars() {
        match (quote, c) {
            (None, '\'') if last.is_alphanumeric() => escaped.push('\\'),
            (None, '#') => escaped.push('\\'),
            (None, '\'' | '"') => quote = Some(c),
            (Some(open), _) if open == c => quote = None,
            _ => {}
        }
        escaped.push(c);
        last = c;
    }
    shlex::split(&escaped).ok_or_else(|| refusal!("A quotation mark is not closed."))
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
                let tone = if form.is_untouched() { Tone::Faint } else { Tone::Bad };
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
        let Some(Overlay::Plan(plan)) = &mut self.overlay else { return false };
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
                Some(Overlay::List(Picker { purpose: Purpose::Find(nth), query, .. })),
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
            (Some(Overlay::Prompt(prompt)), Action::Complete) => {
                if let Some((name, _)) =
                    prompt.candidates().first().filter(|_| !prompt.text.text().contains(' '))
                {
                    prompt.text = TextBox::new(format!("{name} "));
                }
            }
            (
                Some(Overlay::Prompt(prompt @ Prompt { stack: None, .. })),
                Action::Previous | Action::Next,
            ) => {
                let by = if action == Action::Previous { 1 } else { -1 };
                prompt.recalled =
                    prompt.recalled.saturating_add_signed(by).min(self.commands_typed.len());
                prompt.text = TextBox::new(
                    self.commands_typed
                        .get(self.commands_typed.len() - prompt.recalled)
                        .cloned()
                        .unwrap_or_default(),
                );
            }
            _ => {}
        }
        self.preview_overlay();
        Ok(None)
    }

    /// Carries out the open overlay. After a refusal it stays open, with nothing typed lost.
    fn accept(&mut self) -> Result<Option<Request>> {
        let Some(mut overlay) = self.overlay.take() else { return Ok(None) };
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
        let is_command_line = matches!(overlay, Overlay::Prompt(Prompt { stack: None, .. }));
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
                    self.board.reveal(self.session.ledger(), *id, self.drag.is_some())
                }
                Some(Link::Carrier(id)) => self.board.go_to_carrier(*id),
                Some(Link::Command(words)) => self.run(words)?,
                None => {}
            },
            (_, None) => refuse!("Nothing matches."),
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

    fn answer(&mut self, prompt: &Prompt) -> Result<Option<Request>> {
        let typed = prompt.text.text().trim();
        if let Some(stack) = &prompt.stack {
            match if typed.is_empty() { stack.qty } else { quantity(typed)? } {
                qty if (1..=stack.qty).contains(&qty) => {
                    self.pick_up(Some(vec![Portion { id: stack.id, qty }]), false)?
                }
                _ => refuse!("Give a number from 1 to {}.", text::grouped(stack.qty)),
            }
            return Ok(None);
        }
        self.commands_typed.extend((!typed.is_empty()).then(|| typed.to_owned()));
        let words = split_line(typed)?;
        match (typed, Line::try_parse_from(&words)) {
            ("", _) => {}
            ("q" | "q!" | "wq" | "quit", _) => return self.perform(Action::Quit, 0),
            ("w", _) => {
                self.message = vec![(
                    Tone::Plain,
                    "There is no need: every edit is saved as it is made.".into(),
                )]
            }
            (_, Err(help)) if !help.use_stderr() => {
                self.open_list(Picker::report(Table::of_text("Commands", &help.to_string())))
            }
            _ => self.run(&words)?,
        }
        Ok(None)
    }
}
