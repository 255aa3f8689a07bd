//! A request that is being filled in.
//!
//! Only the fields that were changed are applied, so two people can edit different fields of one item.

use super::fields::{Field, Fields};
use crate::actions::Cup;
use crate::actions::typed::word_for;
use crate::party::{Carrier, CarrierId, Result};
use crate::rules::Ledger;
use crate::session::{Request, Session};
use crate::tui::dialogs::dialog::{Dialog, Intent, preview_of};
use crate::tui::drawing::{Canvas, KeyHints, Remark, Tone};
use crate::tui::keys::{Action, Keymap};
use clap::ValueEnum;
use crossterm::event::KeyEvent;
use ratatui::layout::Rect;
use std::iter;

type Apply<T> = Box<dyn Fn(&mut T, &Field, &Ledger, &mut Cup) -> Result<()>>;
type Build = Box<dyn Fn(&[Field], &Session) -> Result<Intent>>;

/// Collects fields, each with how it changes a `T`.
pub struct FormBuilder<T> {
    title: String,
    start: T,
    fields: Vec<Field>,
    appliers: Vec<Apply<T>>,
    /// The first field must be filled in.
    needs_first: bool,
}

impl<T: Clone + 'static> FormBuilder<T> {
    pub fn new(title: impl Into<String>, start: T) -> Self {
        Self {
            title: title.into(),
            start,
            fields: Vec::new(),
            appliers: Vec::new(),
            needs_first: false,
        }
    }

    /// Begins with a text that must be given.
    pub fn asking(
        mut self,
        field: Field,
        set: impl Fn(&mut T, &str, &Ledger) -> Result<()> + 'static,
    ) -> Self {
        self.needs_first = true;
        self.text(field, set);
        self
    }

    pub fn text(
        &mut self,
        field: Field,
        set: impl Fn(&mut T, &str, &Ledger) -> Result<()> + 'static,
    ) {
        let initial = field.text().to_owned();
        self.fields.push(field);
        self.appliers
            .push(Box::new(move |request, field, ledger, cup| {
                match field.text() {
                    text if text == initial => Ok(()),
                    text if field.is_amount => set(request, cup.roll_figure(text)?.trim(), ledger),
                    text => set(request, text.trim(), ledger),
                }
            }));
    }

    /// Starts at `initial`, or at the first option if that is none of them.
    pub fn choice<V: Clone + PartialEq + 'static>(
        &mut self,
        label: &str,
        options: impl IntoIterator<Item = (String, V)>,
        initial: &V,
        set: impl Fn(&mut T, V) + 'static,
    ) {
        let (labels, values): (Vec<_>, Vec<_>) = options.into_iter().unzip();
        if values.is_empty() {
            return;
        }
        let initial = values
            .iter()
            .position(|value| value == initial)
            .unwrap_or(0);
        self.fields
            .push(Field::of_choice(label, labels, Some(initial)));
        self.appliers.push(Box::new(move |request, field, _, _| {
            if let Some(chosen) = field.chosen().filter(|&chosen| chosen != initial) {
                set(request, values[chosen].clone());
            }
            Ok(())
        }));
    }

    pub fn toggle(&mut self, label: &str, initial: bool, set: impl Fn(&mut T, bool) + 'static) {
        self.choice(
            label,
            [("no".into(), false), ("yes".into(), true)],
            &initial,
            set,
        );
    }

    /// A form whose intent is previewed as it is filled in, if that is an edit.
    pub fn finish(self, intent: impl Fn(T, &Session) -> Result<Intent> + 'static) -> Form {
        let Self {
            title,
            start,
            fields,
            appliers,
            needs_first,
        } = self;
        let build = move |fields: &[Field], session: &Session| {
            let mut request = start.clone();
            let mut cup = session.cup();
            for (apply, field) in appliers.iter().zip(fields) {
                apply(&mut request, field, session.ledger(), &mut cup)?;
            }
            Ok(intent(request, session)?.with_rolls(cup.rolls))
        };
        Form {
            fields: Fields::new(title, fields),
            build: Box::new(build),
            needs_first,
            has_preview: true,
            is_touched: false,
            preview: Vec::new(),
        }
    }

    pub fn submitting<R: Into<Request>>(self, request: impl Fn(T) -> R + 'static) -> Form {
        self.finish(move |filled, _| Ok(Intent::submit(request(filled))))
    }
}

/// Each value of an enum, under the word that a flag takes for it.
pub fn options_of<V: ValueEnum>() -> Vec<(String, V)> {
    V::value_variants()
        .iter()
        .map(|value| (word_for(value), value.clone()))
        .collect()
}

/// The same options, after one that stands for none of them.
pub fn or_none<V>(
    none: &str,
    options: impl IntoIterator<Item = (String, V)>,
) -> Vec<(String, Option<V>)> {
    let options = options
        .into_iter()
        .map(|(label, value)| (label, Some(value)));
    iter::once((none.into(), None)).chain(options).collect()
}

/// By id, since a name may change while the form is open.
pub fn carrier_options<'a>(
    carriers: impl Iterator<Item = &'a Carrier>,
) -> Vec<(String, CarrierId)> {
    carriers
        .map(|carrier| (carrier.name.to_string(), carrier.id))
        .collect()
}

/// A figure as a field starts with it.
pub fn shown(figure: Option<impl ToString>) -> String {
    figure.map(|figure| figure.to_string()).unwrap_or_default()
}

pub struct Form {
    fields: Fields,
    build: Build,
    needs_first: bool,
    has_preview: bool,
    is_touched: bool,
    preview: Vec<Remark>,
}

impl Form {
    /// For a form whose intent takes work to build.
    pub(super) fn without_preview(self) -> Self {
        Self {
            has_preview: false,
            ..self
        }
    }

    fn check_filled(&self) -> Result<()> {
        if self.needs_first {
            self.fields.all[0].check_filled()
        } else {
            Ok(())
        }
    }

    fn work_out_preview(&self, session: &Session) -> Result<Vec<Remark>> {
        if !self.has_preview || self.check_filled().is_err() {
            return Ok(Vec::new());
        }
        let edit = match (self.build)(&self.fields.all, session)? {
            Intent::Submit(Request::Edit(edit)) | Intent::Weigh(_, edit) => edit,
            _ => return Ok(Vec::new()),
        };
        let outcome = session.preview(edit)?;
        Ok(if outcome.done.is_some() || self.is_touched {
            preview_of(&outcome)
        } else {
            Vec::new()
        })
    }
}

impl Dialog for Form {
    fn perform(&mut self, action: Action, _: &Session) {
        self.fields.perform(action);
    }

    fn accept(&mut self, session: &Session) -> Result<Option<Intent>> {
        if !self.fields.accept()? {
            return Ok(None);
        }
        self.check_filled()?;
        (self.build)(&self.fields.all, session).map(Some)
    }

    fn back(&mut self) -> bool {
        self.fields.back()
    }

    fn type_key(&mut self, key: KeyEvent, _: &Session) {
        self.is_touched = true;
        self.fields.key(key);
    }

    fn paste(&mut self, text: &str) {
        self.is_touched = true;
        self.fields.paste(text);
    }

    fn click(&mut self, index: usize) -> Option<Action> {
        self.fields.click(index);
        None
    }

    fn prepare(&mut self, session: &Session, keymap: &Keymap) {
        // A form does not scold before anything is typed.
        let tone = if self.is_touched {
            Tone::Bad
        } else {
            Tone::Faint
        };
        self.preview = self
            .work_out_preview(session)
            .unwrap_or_else(|why| vec![tone.says(keymap.error(&why))]);
    }

    fn hints(&self) -> KeyHints {
        self.fields.hints()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        self.fields.draw(canvas, area, &self.preview);
    }
}
