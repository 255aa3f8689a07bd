//! The start screen: recent parties, a new party, and the examples.

use super::request::TerminalRequest;
use crate::party::{Result, text};
use crate::reports::Column::Left;
use crate::reports::{RowKind, Table};
use crate::session::{Login, Session};
use crate::store::library::{self, EXAMPLES, Library};
use crate::tui::dialogs::List;
use crate::tui::dialogs::forms::party::ruleset_options;
use crate::tui::dialogs::forms::{Field, Fields};
use crate::tui::drawing::PRESS;
use crate::tui::drawing::{Canvas, Hit, Hits, KeyHints, Remark, Tone, line, popup, wheel};
use crate::tui::keys::{Action, Context, Input, Keymap};
use crate::wording::{self, Edge};
use ratatui::layout::{Margin, Rect};
use std::path::PathBuf;

const WIDEST: u16 = 84;

#[derive(Clone)]
enum Choice {
    Open(PathBuf),
    New,
    Example(&'static str),
}

/// What came of some input.
pub enum Started {
    NotYet,
    Party(Box<Session>),
    Terminal(TerminalRequest),
}

pub struct StartScreen {
    list: List,
    /// For each row. Headings have none.
    choices: Vec<Option<Choice>>,
    /// A new party's name and ruleset.
    form: Option<Fields>,
    /// What the last Esc closed, in case it was only the start of a longer key.
    escaped: Option<Fields>,
    complaint: Option<Remark>,
    library: Library,
    login: Login,
}

impl StartScreen {
    pub fn new(library: Library, login: Login) -> Self {
        let mut table = Table::new("", &[Left, Left]);
        let mut choices = Vec::new();
        let mut add = |cells: [&str; 2], choice: Option<Choice>| {
            match choice {
                Some(_) => table.row([format!("  {}", cells[0]), cells[1].into()]),
                None => table.add(RowKind::Heading, [cells[0]]),
            };
            choices.push(choice);
        };
        let recent = library.recent();
        if !recent.is_empty() {
            add(["Recent", ""], None);
        }
        for (path, time) in recent {
            let stem = text::clean(&path.file_stem().unwrap_or_default().to_string_lossy());
            add([&stem, &wording::when(time)], Some(Choice::Open(path)));
        }
        add(["Start", ""], None);
        add(["New party", "choose a name and a game"], Some(Choice::New));
        add(["Examples", ""], None);
        for example in EXAMPLES {
            add(
                [example.id, example.about],
                Some(Choice::Example(example.id)),
            );
        }
        Self {
            list: List::report(table),
            choices,
            form: None,
            escaped: None,
            complaint: None,
            library,
            login,
        }
    }

    pub fn update(&mut self, input: Input, keymap: &Keymap, hits: &Hits) -> Started {
        let Some(action) = self.action_of(input, keymap, hits) else {
            return Started::NotYet;
        };
        self.complaint = None;
        match (action, &mut self.form) {
            (Action::Redraw, _) => return Started::Terminal(TerminalRequest::Redraw),
            (Action::Quit | Action::Interrupt, None) => {
                return Started::Terminal(TerminalRequest::Quit);
            }
            (Action::Cancel | Action::Interrupt, form) => self.escaped = form.take(),
            (Action::Accept, _) => match self.accept() {
                Ok(started) => return started,
                Err(why) => {
                    self.complaint = Some(Tone::Bad.says(wording::error(&why, Edge::Command)))
                }
            },
            (_, Some(form)) => form.perform(action),
            (_, None) => self.list.move_cursor(action),
        }
        Started::NotYet
    }

    /// Deals with the input that is no action.
    fn action_of(&mut self, input: Input, keymap: &Keymap, hits: &Hits) -> Option<Action> {
        let escaped = self.escaped.take();
        let context = if self.form.is_some() {
            Context::Typing
        } else {
            Context::Report
        };
        match input {
            Input::NotEscape => self.form = escaped.or(self.form.take()),
            Input::Paste(text) => self.form.as_mut()?.paste(&text),
            Input::Key(key) => match keymap.action(context, key.into()) {
                Some((action, _)) => return Some(action),
                None => self.form.as_mut()?.key(key),
            },
            Input::Mouse(mouse) => match (mouse.kind, hits.at(mouse), &mut self.form) {
                (PRESS, Some(Hit::Hint(action)), _) => return Some(action),
                (PRESS, Some(Hit::Choice(row)), None)
                    if matches!(self.choices.get(row), Some(Some(_))) =>
                {
                    self.list.cursor = row;
                    return Some(Action::Accept);
                }
                (PRESS, Some(Hit::Choice(field)), Some(form)) => form.click(field),
                (kind, ..) => return wheel(kind),
            },
        }
        None
    }

    fn accept(&mut self) -> Result<Started> {
        let path = match (&mut self.form, self.choices[self.list.cursor].clone()) {
            (Some(form), _) => {
                form.all[0].check_filled()?;
                let Some(rules) = form.accept()?.then(|| form.all[1].chosen()).flatten() else {
                    return Ok(Started::NotYet);
                };
                create_party(&self.library, form.all[0].text(), rules)?
            }
            (None, Some(Choice::Open(path))) => path,
            (None, Some(Choice::Example(id))) => self.library.copy_example(Some(id))?,
            (None, Some(Choice::New) | None) => {
                let rulesets = ruleset_options()
                    .into_iter()
                    .map(|(name, _)| name)
                    .collect();
                let fields = vec![
                    Field::of_text("Name", "", "such as The Salt Road"),
                    Field::of_choice("Rules", rulesets, None),
                ];
                self.form = Some(Fields::new("New party", fields));
                return Ok(Started::NotYet);
            }
        };
        Ok(Started::Party(Box::new(Session::open(
            &path,
            self.login.clone(),
        )?)))
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        const HEADING_LINES: u16 = 3;
        let theme = canvas.theme;
        let width = area.width.min(WIDEST) - 4;
        let height = (self.list.length() as u16)
            .saturating_add(HEADING_LINES)
            .min(area.height - 3);
        let body = Rect::new(
            area.x + (area.width - width) / 2,
            area.y + (area.height - 3 - height) / 3 + 1,
            width,
            height,
        );
        canvas
            .pen(line(body, body.y))
            .put("drudge", theme.accent.bold());
        canvas
            .pen(line(body, body.y + 1))
            .put("Who carries what, and how fast they move.", theme.faint);
        let rows = Rect {
            y: body.y + HEADING_LINES,
            height: body.height - HEADING_LINES,
            ..body
        };
        if self.form.is_none() {
            self.list.draw_rows(canvas, rows, Some(self.list.cursor));
        }

        let mut above_hints = Rect {
            height: area.height - 1,
            ..area
        };
        let complaint = canvas.wrapped(&self.complaint, area.width - 2);
        let foot = popup::take_last(&mut above_hints, complaint.len());
        canvas.clear(foot);
        canvas.lines(foot.inner(Margin::new(1, 0)), &complaint);
        let hints = match &self.form {
            Some(form) => {
                let y = if area.height < 24 { area.y } else { body.y + 2 };
                form.draw(
                    canvas,
                    Rect {
                        y,
                        height: above_hints.bottom().saturating_sub(y),
                        ..area
                    },
                    &[],
                );
                form.hints()
            }
            None => KeyHints::default()
                .with(&[Action::Accept], "open")
                .with(&[Action::Up, Action::Down], "move")
                .with(&[Action::Quit], "quit"),
        };
        hints.draw(canvas, line(area, area.bottom() - 1));
    }
}

fn create_party(library: &Library, name: &str, ruleset: usize) -> Result<PathBuf> {
    let (_, rules) = ruleset_options().swap_remove(ruleset);
    let path = library.path_for_title(name);
    library::create(&path, library::empty_party(name.parse()?, rules)?.party())?;
    Ok(path)
}
