//! The start screen: recent parties, a new party, and the examples.

use super::form::Form;
use super::keys::{Action, Context, Keymap};
use super::mouse::{Hit, Hits, PRESS, wheel};
use super::picker::Picker;
use super::{Input, Request, forms};
use crate::commands::{RowKind, Session, Table, when};
use crate::party::{Result, text};
use crate::store::library::{self, EXAMPLES, Library};
use std::path::{Path, PathBuf};

pub type Opener = Box<dyn Fn(&Path) -> Result<Session>>;

#[derive(Clone)]
enum Choice {
    Open(PathBuf),
    New,
    Example(&'static str),
}

pub struct Start {
    pub list: Picker,
    pub form: Option<Form>,
    pub complaint: Option<String>,
    pub opened: Option<Session>,
    /// For each row. Headings have none.
    choices: Vec<Option<Choice>>,
    escaped: Option<Form>,
    library: Library,
    open: Opener,
}

impl Start {
    pub fn new(library: Library, open: Opener) -> Self {
        let (mut table, mut choices) = (Table::new("", "ll"), Vec::new());
        let mut section = |title: &str, rows: Vec<(String, String, Choice)>| {
            if !rows.is_empty() {
                table.add(RowKind::Strong, [title]);
                choices.push(None);
            }
            for (name, about, choice) in rows {
                table.row([format!("  {name}"), about]);
                choices.push(Some(choice));
            }
        };
        let stem =
            |path: &Path| text::clean(&path.file_stem().unwrap_or_default().to_string_lossy());
        section(
            "Recent",
            library
                .recent()
                .into_iter()
                .map(|(path, time)| (stem(&path), when(time), Choice::Open(path)))
                .collect(),
        );
        section(
            "Start",
            vec![(
                "New party".into(),
                "choose a name and a game".into(),
                Choice::New,
            )],
        );
        section(
            "Examples",
            EXAMPLES
                .iter()
                .map(|example| {
                    (
                        example.id.into(),
                        example.about.into(),
                        Choice::Example(example.id),
                    )
                })
                .collect(),
        );
        let list = Picker {
            cursor: 1,
            ..Picker::report(table)
        };
        Self {
            list,
            form: None,
            complaint: None,
            opened: None,
            choices,
            escaped: None,
            library,
            open,
        }
    }

    pub fn update(&mut self, input: Input, keymap: &Keymap, hits: &Hits) -> Option<Request> {
        let (context, escaped) = (
            if self.form.is_some() {
                Context::Typing
            } else {
                Context::Sheet
            },
            self.escaped.take(),
        );
        let action = match (&input, &mut self.form) {
            (Input::NotEscape, form) => {
                return escaped.and_then(|escaped| form.replace(escaped)).and(None);
            }
            (Input::Key(key), form) => match (keymap.action(context, (*key).into()), form) {
                (Some((action, _)), _) => action,
                (None, form) => return form.as_mut().map(|form| form.key(*key)).and(None),
            },
            (Input::Paste(text), form) => {
                return form.as_mut().map(|form| form.paste(text)).and(None);
            }
            (Input::Mouse(mouse), form) => match (mouse.kind, hits.at(*mouse), form) {
                (PRESS, Some(Hit::Hint(action)), _) => action,
                (PRESS, Some(Hit::Choice(row)), None) if self.choices[row].is_some() => {
                    self.list.cursor = row;
                    Action::Accept
                }
                (kind, ..) => wheel(kind)?,
            },
        };
        self.complaint = None;
        match (action, &mut self.form) {
            (Action::Redraw, _) => return Some(Request::Redraw),
            (Action::Quit | Action::Interrupt, None) => return Some(Request::Quit),
            (Action::Cancel | Action::Interrupt, form) => self.escaped = form.take(),
            (Action::Accept, _) => self.complaint = self.accept().err().map(|why| why.to_string()),
            (_, Some(form)) => form.perform(action),
            (_, None) => {
                let was = self.list.cursor;
                self.list.perform(action);
                if self.choices[self.list.cursor].is_none() {
                    self.list.cursor = if self.list.cursor > was || self.list.cursor == 0 {
                        self.list.cursor + 1
                    } else {
                        self.list.cursor - 1
                    };
                }
            }
        }
        None
    }

    fn accept(&mut self) -> Result<()> {
        let path = match (&self.form, self.choices[self.list.cursor].clone()) {
            (Some(form), _) => {
                let [.., name, rules] = &form.words()?[..] else {
                    return Ok(());
                };
                let path = self.library.path_for_title(name);
                library::create(&path, library::empty_party(name.parse()?, rules)?.party())?;
                path
            }
            (None, Some(Choice::Open(path))) => path,
            (None, Some(Choice::Example(id))) => self.library.copy_example(Some(id))?,
            (None, _) => {
                self.form = Some(
                    Form::new("New party", "")
                        .argument("Name", "such as The Salt Road")
                        .pick("Rules", forms::rulesets(), 0),
                );
                return Ok(());
            }
        };
        self.opened = Some((self.open)(&path)?);
        Ok(())
    }
}
