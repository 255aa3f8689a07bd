//! The one-line prompts: the `:` line, and "how many?".

use super::dialog::{Dialog, Intent, PromptLine};
use super::list::List;
use crate::actions::typed;
use crate::actions::using::UseItem;
use crate::commands::Line;
use crate::party::{Charges, Item, Result, text};
use crate::reports::Table;
use crate::session::Session;
use crate::tui::drawing::{KeyHints, TextBox, Tone};
use crate::tui::keys::Action;
use crate::{refusal, refuse, wording};
use clap::{CommandFactory, Parser};
use crossterm::event::KeyEvent;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

pub struct HowMany {
    stack: Arc<Item>,
    text: TextBox,
    advice: String,
    /// They are to be given away, and not picked up.
    is_gift: bool,
}

impl HowMany {
    pub fn of(stack: Arc<Item>, advice: String) -> Self {
        Self {
            stack,
            advice,
            text: TextBox::default(),
            is_gift: false,
        }
    }

    pub fn to_give(stack: Arc<Item>) -> Self {
        Self {
            is_gift: true,
            ..Self::of(stack, String::new())
        }
    }

    /// Of a single wand, there is nothing else to count.
    fn charges(&self) -> Option<Charges> {
        self.stack.state.charges.filter(|_| self.stack.qty == 1)
    }
}

impl Dialog for HowMany {
    fn perform(&mut self, _: Action, _: &Session) {}

    fn accept(&mut self, session: &Session) -> Result<Option<Intent>> {
        let mut cup = session.cup();
        let count = cup.roll_figure(self.text.text())?;
        if self.charges().is_some() {
            let count = if count.trim().is_empty() {
                1
            } else {
                typed::count(&count)?
            };
            let spend = UseItem {
                id: self.stack.id,
                count,
                force: false,
            };
            return Ok(Some(Intent::submit(spend).with_rolls(cup.rolls)));
        }
        let portion = typed::portion_of(&self.stack, &count).ok();
        let Some(portion) = portion.filter(|portion| (1..=self.stack.qty).contains(&portion.qty))
        else {
            refuse!(
                Invalid,
                "Give a number from 1 to {}.",
                text::grouped(self.stack.qty)
            );
        };
        let intent = if self.is_gift {
            Intent::Give
        } else {
            Intent::PickUp
        };
        Ok(Some(intent(portion, cup.rolls)))
    }

    fn type_key(&mut self, key: KeyEvent, _: &Session) {
        self.text.key(key);
    }

    fn paste(&mut self, text: &str) {
        self.text.insert(text.trim());
    }

    fn hints(&self) -> KeyHints {
        KeyHints::default()
            .with(
                &[Action::Accept],
                if self.charges().is_some() {
                    "spend them"
                } else if self.is_gift {
                    "choose who"
                } else {
                    "pick them up"
                },
            )
            .with(&[Action::Cancel], "close")
    }

    fn prompt_line(&self) -> Option<PromptLine<'_>> {
        let (label, placeholder) = match self.charges() {
            Some(charges) => (
                format!("Spend how many of {} charges? ", charges.left()),
                "1",
            ),
            None => (format!("How many of {}? ", self.stack.label()), "all"),
        };
        Some(PromptLine {
            label,
            text: &self.text,
            placeholder,
            help: self.advice.clone(),
        })
    }
}

/// A copy shares the lines that have been typed, and starts empty.
#[derive(Clone, Default)]
pub struct CommandLine {
    text: TextBox,
    typed_before: Rc<RefCell<Vec<String>>>,
    /// How far back in those the text is from.
    recalled: usize,
}

impl CommandLine {
    /// The commands that the first word could be.
    fn candidates(&self) -> Vec<clap::Command> {
        let typed = self.text.text().trim_start();
        let fits = |name: &str| match typed.split_once(' ') {
            Some((first, _)) => name == first,
            None => name.starts_with(typed),
        };
        Line::command()
            .get_subcommands()
            .filter(|command| fits(command.get_name()))
            .cloned()
            .collect()
    }

    fn recall(&mut self, further_back: isize) {
        let typed = self.typed_before.borrow();
        self.recalled = self
            .recalled
            .saturating_add_signed(further_back)
            .min(typed.len());
        self.text = TextBox::new(
            typed
                .get(typed.len() - self.recalled)
                .cloned()
                .unwrap_or_default(),
        );
    }
}

impl Dialog for CommandLine {
    fn perform(&mut self, action: Action, _: &Session) {
        match action {
            Action::Complete if !self.text.text().contains(' ') => {
                if let Some(command) = self.candidates().first() {
                    self.text = TextBox::new(format!("{} ", command.get_name()));
                }
            }
            Action::Previous => self.recall(1),
            Action::Next => self.recall(-1),
            _ => {}
        }
    }

    fn accept(&mut self, _: &Session) -> Result<Option<Intent>> {
        let typed = self.text.text().trim();
        if typed.is_empty() {
            return Ok(Some(Intent::Nothing));
        }
        self.typed_before.borrow_mut().push(typed.into());
        Ok(Some(
            match (typed, Line::try_parse_from(split_line(typed)?)) {
                ("q" | "q!" | "wq" | "quit", _) => Intent::Press(Action::Quit),
                ("w", _) => Intent::Say(
                    Tone::Plain.says("There is no need: every edit is saved as it is made."),
                ),
                (_, Ok(line)) => Intent::Run(Box::new(line)),
                (_, Err(mistake)) if mistake.use_stderr() => {
                    refuse!(Invalid, "{}", wording::usage(&mistake))
                }
                (_, Err(help)) => Intent::open(List::report(Table::of_lines(
                    "Commands",
                    help.to_string().lines(),
                ))),
            },
        ))
    }

    fn outlasts_refusal(&self) -> bool {
        false
    }

    fn type_key(&mut self, key: KeyEvent, _: &Session) {
        self.text.key(key);
    }

    fn paste(&mut self, text: &str) {
        self.text.insert(text.trim_end());
    }

    fn hints(&self) -> KeyHints {
        KeyHints::default()
            .with(&[Action::Accept], "run")
            .with(&[Action::Complete], "complete")
            .with(&[Action::Previous], "earlier")
            .with(&[Action::Cancel], "close")
    }

    fn prompt_line(&self) -> Option<PromptLine<'_>> {
        let help = match &self.candidates()[..] {
            [one] => format!(
                "{}: {}",
                one.get_name(),
                one.get_about().unwrap_or_default()
            ),
            several => several
                .iter()
                .map(clap::Command::get_name)
                .collect::<Vec<_>>()
                .join(" "),
        };
        Some(PromptLine {
            label: ":".into(),
            text: &self.text,
            placeholder: "",
            help,
        })
    }
}

/// Splits a `:` line as a shell would, but takes the marks in `10' pole` and `#17` as they stand.
fn split_line(line: &str) -> Result<Vec<String>> {
    let mut escaped = String::new();
    let mut quote = None;
    let mut last = ' ';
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
