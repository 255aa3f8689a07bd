//! The one-line prompts: the `:` line, and "how many?".

use super::Request;
use super::app::{App, Tone};
use super::keys::Action;
use super::picker::Picker;
use super::text_box::TextBox;
use crate::actions::Portion;
use crate::actions::phrase::quantity;
use crate::commands::{Line, Table};
use crate::party::{Item, Result, text};
use crate::{refusal, refuse};
use clap::{CommandFactory, Parser};
use std::sync::Arc;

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
        Self {
            label: ":".into(),
            text: TextBox::default(),
            stack: None,
            recalled: 0,
        }
    }

    pub fn how_many(stack: Arc<Item>) -> Self {
        Self {
            label: format!("How many of {}? ", stack.label()),
            stack: Some(stack),
            ..Self::command()
        }
    }

    pub fn perform(&mut self, action: Action, typed_before: &[String]) {
        match action {
            Action::Complete if !self.text.text().contains(' ') => {
                if let Some((name, _)) = self.candidates().first() {
                    self.text = TextBox::new(format!("{name} "));
                }
            }
            Action::Previous | Action::Next if self.stack.is_none() => {
                let by = if action == Action::Previous { 1 } else { -1 };
                self.recalled = self
                    .recalled
                    .saturating_add_signed(by)
                    .min(typed_before.len());
                self.text = TextBox::new(
                    typed_before
                        .get(typed_before.len() - self.recalled)
                        .cloned()
                        .unwrap_or_default(),
                );
            }
            _ => {}
        }
    }

    /// The commands that the first word could be, with what each does.
    pub fn candidates(&self) -> Vec<(String, String)> {
        let (line, typed) = (Line::command(), self.text.text().trim_start());
        let fits = |name: &str| {
            typed
                .split_once(' ')
                .map_or(name.starts_with(typed), |(first, _)| name == first)
        };
        let commands = line
            .get_subcommands()
            .filter(|command| self.stack.is_none() && fits(command.get_name()));
        commands
            .map(|command| {
                (
                    command.get_name().into(),
                    command
                        .get_about()
                        .map(ToString::to_string)
                        .unwrap_or_default(),
                )
            })
            .collect()
    }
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
    shlex::split(&escaped).ok_or_else(|| refusal!(Invalid, "A quotation mark is not closed."))
}

impl App {
    pub(super) fn answer(&mut self, prompt: &Prompt) -> Result<Option<Request>> {
        let typed = prompt.text.text().trim();
        if let Some(stack) = &prompt.stack {
            match if typed.is_empty() {
                stack.qty
            } else {
                quantity(typed)?
            } {
                qty if (1..=stack.qty).contains(&qty) => {
                    self.pick_up(Some(vec![Portion { id: stack.id, qty }]), false)?
                }
                _ => refuse!(
                    Invalid,
                    "Give a number from 1 to {}.",
                    text::grouped(stack.qty)
                ),
            }
            return Ok(None);
        }
        self.commands_typed
            .extend((!typed.is_empty()).then(|| typed.to_owned()));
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
            (_, Err(help)) if !help.use_stderr() => self.open_list(Picker::report(Table::of_text(
                "Commands",
                &help.to_string(),
            ))),
            _ => self.run(&words)?,
        }
        Ok(None)
    }
}
