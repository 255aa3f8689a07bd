//! A form is a command being filled in: each field is one of its flags.
//!
//! Only changed fields are sent, so two people can edit different fields of one item.

use super::app::Remark;
use super::keys::Action;
use super::text_box::TextBox;
use crate::party::{Carrier, CarrierId, ItemId, Result};
use crate::refuse;
use crossterm::event::{KeyCode, KeyEvent};

pub fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
}

#[derive(Clone, Debug)]
pub enum Entry {
    /// With no flag, the text is the command's last argument.
    Text {
        text: TextBox,
        flag: Option<String>,
        initial: String,
    },
    /// Each label with its words. With no `initial`, they are always sent.
    Choice {
        options: Vec<(String, Vec<String>)>,
        chosen: usize,
        initial: Option<usize>,
    },
}

#[derive(Clone, Debug)]
pub struct Field {
    pub label: String,
    /// Shown while a text is empty.
    pub hint: String,
    pub entry: Entry,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Then {
    #[default]
    Run,
    /// Show a dry run first.
    Confirm,
    WeighNext(ItemId),
}

#[derive(Clone, Debug, Default)]
pub struct Form {
    pub title: String,
    pub fields: Vec<Field>,
    pub focus: usize,
    pub then: Then,
    pub previews: bool,
    pub preview: Vec<Remark>,
    command: Vec<String>,
    subjects: Vec<String>,
    touched: bool,
    /// The letters typed so far at a choice.
    typed: String,
}

impl Form {
    pub fn new(title: impl Into<String>, command: &str) -> Self {
        Self {
            title: title.into(),
            command: words(command),
            previews: true,
            ..Self::default()
        }
    }

    pub fn about(mut self, subject: impl ToString) -> Self {
        self.subjects.push(subject.to_string());
        self
    }

    pub fn when(self, condition: bool, add: impl FnOnce(Self) -> Self) -> Self {
        if condition { add(self) } else { self }
    }

    fn field(mut self, label: &str, hint: &str, entry: Entry) -> Self {
        self.fields.push(Field {
            label: label.into(),
            hint: hint.into(),
            entry,
        });
        self.select();
        self
    }

    /// A text that must be given.
    pub fn argument(self, label: &str, hint: &str) -> Self {
        self.field(
            label,
            hint,
            Entry::Text {
                text: TextBox::default(),
                flag: None,
                initial: String::new(),
            },
        )
    }

    /// `flag` may start with other words that go with it, such as "--lot=20 --weight".
    pub fn text(self, label: &str, flag: &str, initial: Option<impl ToString>, hint: &str) -> Self {
        let initial = initial
            .map(|initial| initial.to_string())
            .unwrap_or_default();
        self.field(
            label,
            hint,
            Entry::Text {
                text: TextBox::new(&initial),
                flag: Some(flag.into()),
                initial,
            },
        )
    }

    pub fn blank(self, label: &str, flag: &str, hint: &str) -> Self {
        self.text(label, flag, None::<&str>, hint)
    }

    pub fn choice(
        self,
        label: &str,
        flag: &str,
        values: impl IntoIterator<Item = impl ToString>,
        initial: &str,
    ) -> Self {
        let options: Vec<_> = values
            .into_iter()
            .map(|value| {
                (
                    value.to_string(),
                    vec![format!("{flag}={}", value.to_string())],
                )
            })
            .collect();
        let chosen = options
            .iter()
            .position(|(value, _)| value.eq_ignore_ascii_case(initial))
            .unwrap_or(0);
        self.field(
            label,
            "",
            Entry::Choice {
                options,
                chosen,
                initial: Some(chosen),
            },
        )
    }

    /// One of some carriers, or none. They are sent by id, since a name may change meanwhile.
    pub fn carrier<'a>(
        self,
        label: &str,
        flag: &str,
        carriers: impl Iterator<Item = &'a Carrier>,
        initial: Option<CarrierId>,
    ) -> Self {
        let (mut options, mut chosen) = (vec![("none".into(), vec![format!("{flag}=none")])], 0);
        for carrier in carriers {
            chosen = if Some(carrier.id) == initial {
                options.len()
            } else {
                chosen
            };
            options.push((
                carrier.name.to_string(),
                vec![format!("{flag}={}", carrier.id)],
            ));
        }
        self.field(
            label,
            "",
            Entry::Choice {
                options,
                chosen,
                initial: Some(chosen),
            },
        )
    }

    pub fn toggle(self, label: &str, flag: &str, initial: bool) -> Self {
        self.choice(
            label,
            flag,
            ["no", "yes"],
            if initial { "yes" } else { "no" },
        )
    }

    /// A choice whose words are always sent.
    pub fn pick(
        self,
        label: &str,
        options: impl IntoIterator<Item = (impl ToString, Vec<String>)>,
        chosen: usize,
    ) -> Self {
        let options = options
            .into_iter()
            .map(|(label, words)| (label.to_string(), words))
            .collect();
        self.field(
            label,
            "",
            Entry::Choice {
                options,
                chosen,
                initial: None,
            },
        )
    }

    pub fn is_on_choice(&self) -> bool {
        matches!(self.fields[self.focus].entry, Entry::Choice { .. })
    }

    pub fn is_untouched(&self) -> bool {
        !self.touched
    }

    pub fn words(&self) -> Result<Vec<String>> {
        let (mut flags, mut arguments) = (self.command.clone(), self.subjects.clone());
        for field in &self.fields {
            match &field.entry {
                Entry::Text {
                    text, flag: None, ..
                } if text.text().trim().is_empty() => {
                    refuse!(Invalid, "Fill in {}.", field.label)
                }
                Entry::Text {
                    text, flag: None, ..
                } => arguments.push(text.text().trim().into()),
                Entry::Text {
                    text,
                    flag: Some(flag),
                    initial,
                } if text.text() != initial => {
                    let (others, flag) = flag.rsplit_once(' ').unwrap_or(("", flag));
                    flags.extend(
                        words(others)
                            .into_iter()
                            .filter(|other| !flags.contains(other))
                            .collect::<Vec<_>>(),
                    );
                    flags.push(format!("{flag}={}", text.text().trim()));
                }
                Entry::Choice {
                    options,
                    chosen,
                    initial,
                } if *initial != Some(*chosen) => {
                    let (own, argument) = options[*chosen]
                        .1
                        .iter()
                        .cloned()
                        .partition::<Vec<_>, _>(|word| word.starts_with("--"));
                    flags.extend(own);
                    arguments.extend(argument);
                }
                _ => {}
            }
        }
        Ok([flags, words("--"), arguments].concat())
    }

    fn select(&mut self) {
        for (index, field) in self.fields.iter_mut().enumerate() {
            if let Entry::Text { text, .. } = &mut field.entry {
                text.selected = index == self.focus && !text.text().is_empty();
            }
        }
    }

    pub fn focus_on(&mut self, field: usize) {
        self.focus = field % self.fields.len();
        self.typed.clear();
        self.select();
    }

    pub fn perform(&mut self, action: Action) {
        match action {
            Action::Next | Action::Complete => self.focus_on(self.focus + 1),
            Action::Previous => self.focus_on(self.focus + self.fields.len() - 1),
            _ => {}
        }
    }

    pub fn key(&mut self, key: KeyEvent) {
        self.touched = true;
        match &mut self.fields[self.focus].entry {
            Entry::Text { text, .. } => text.key(key),
            Entry::Choice {
                options, chosen, ..
            } => {
                let onward = (1..=options.len()).map(|step| (*chosen + step) % options.len());
                let starts = |option: &usize, typed: &str| {
                    options[*option].0.to_lowercase().starts_with(typed)
                };
                let typed = std::mem::take(&mut self.typed);
                let next = match key.code {
                    KeyCode::Left => onward.clone().nth_back(1),
                    KeyCode::Char(c) if c != ' ' || !typed.is_empty() => {
                        // A letter carries on the word, or else goes to the next that starts with it.
                        self.typed = format!("{typed}{}", c.to_lowercase());
                        let longer = (0..options.len())
                            .find(|option| !typed.is_empty() && starts(option, &self.typed));
                        if longer.is_none() {
                            self.typed = c.to_lowercase().collect();
                        }
                        longer.or(onward.clone().find(|option| starts(option, &self.typed)))
                    }
                    KeyCode::Right | KeyCode::Char(_) => onward.clone().next(),
                    _ => None,
                };
                *chosen = next.unwrap_or(*chosen);
            }
        }
    }

    pub fn paste(&mut self, pasted: &str) {
        self.touched = true;
        if let Entry::Text { text, .. } = &mut self.fields[self.focus].entry {
            text.insert(pasted.trim());
        }
    }
}
