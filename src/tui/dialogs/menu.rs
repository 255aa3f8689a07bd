//! A short list of things to do, each on one key.

use super::dialog::{Dialog, Intent};
use crate::party::Result;
use crate::reports::{cut, width};
use crate::session::Session;
use crate::tui::drawing::{Canvas, Hit, KeyHints, Remark, Tone, popup};
use crate::tui::keys::{Action, Context, Key};
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

const WIDEST_COLUMN: usize = 30;
/// Enough to cover most names, whose ends would otherwise stick out beside it.
const NARROWEST: usize = 22;

pub struct Choice {
    /// None once the keys have run out.
    pub key: Option<Key>,
    pub label: String,
    /// What would come of it.
    pub note: Option<Remark>,
    pub intent: Intent,
}

impl Choice {
    pub fn new(letter: char, label: impl Into<String>, intent: Intent) -> Self {
        Self {
            key: Some(letter.into()),
            label: label.into(),
            note: None,
            intent,
        }
    }

    pub fn leading_to(letter: char, label: &str, about: &str, menu: Menu) -> Self {
        Self {
            note: Some(Tone::Faint.says(about)),
            ..Self::new(letter, format!("{label}…"), Intent::open(menu))
        }
    }
}

pub struct Menu {
    title: String,
    choices: Vec<Choice>,
    cursor: usize,
    /// The row that it opens beside. Without one it opens in the corner.
    anchor: Option<Hit>,
}

impl Menu {
    pub fn new(title: impl Into<String>, choices: Vec<Choice>, anchor: Option<Hit>) -> Self {
        Self {
            title: title.into(),
            choices,
            cursor: 0,
            anchor,
        }
    }

    /// Takes the place of one whose row has gone, so that the key meant for it does nothing else.
    pub fn too_late() -> Self {
        let choice = Choice {
            key: None,
            label: "That is no longer there".into(),
            note: None,
            intent: Intent::Nothing,
        };
        Self::new("Too late", vec![choice], None)
    }

    pub fn is_empty(&self) -> bool {
        self.choices.is_empty()
    }

    /// Below its row or else above it, and failing both beside it.
    fn place(&self, canvas: &Canvas, area: Rect, width: u16) -> Rect {
        const SLIVER: u16 = 12;
        let row = self.anchor.and_then(|row| canvas.hits.area_of(row));
        // It takes all of its row, or of the screen, and leaves no sliver of either.
        let mut wholes = row.map(|row| row.width).into_iter().chain([area.width]);
        let whole = wholes.find(|whole| (width..width + SLIVER).contains(whole));
        let width = whole.unwrap_or(width).min(area.width);
        let height = (self.choices.len() as u16 + 2).min(area.height);
        let (x, y) = match row {
            Some(row) if row.y + height < area.bottom() => (row.x, row.y + 1),
            Some(row) if row.y >= area.y + height => (row.x, row.y - height),
            Some(row) if row.x >= area.x + width => (row.x - width, row.y),
            Some(row) => (row.right(), row.y),
            None => (area.right(), area.bottom()),
        };
        Rect::new(x, y, width, height).clamp(area)
    }
}

impl Dialog for Menu {
    fn context(&self) -> Context {
        Context::Menu
    }

    fn perform(&mut self, action: Action, _: &Session) {
        let count = self.choices.len().max(1);
        match action {
            Action::Down | Action::Next => self.cursor = (self.cursor + 1) % count,
            Action::Up | Action::Previous => self.cursor = (self.cursor + count - 1) % count,
            _ => {}
        }
    }

    fn accept(&mut self, _: &Session) -> Result<Option<Intent>> {
        let chosen = self.choices.drain(..).nth(self.cursor);
        Ok(Some(chosen.map_or(Intent::Nothing, |choice| choice.intent)))
    }

    fn outlasts_refusal(&self) -> bool {
        false
    }

    fn choose(&mut self, key: Key) -> bool {
        let mut keys = self.choices.iter().map(|choice| choice.key);
        let found = keys.position(|own| own == Some(key));
        self.cursor = found.unwrap_or(self.cursor);
        found.is_some()
    }

    fn click(&mut self, index: usize) -> Option<Action> {
        self.cursor = index;
        Some(Action::Accept)
    }

    fn hints(&self) -> KeyHints {
        KeyHints::default()
            .with(&[Action::Up, Action::Down], "move")
            .with(&[Action::Accept], "choose")
            .with(&[Action::Cancel], "close")
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let widest = |of: fn(&Choice) -> usize| self.choices.iter().map(of).max().unwrap_or(0);
        let labels = widest(|choice| width(&choice.label)).min(WIDEST_COLUMN);
        let notes = widest(|choice| choice.note.as_ref().map_or(0, |note| 2 + width(&note.text)));
        let inside =
            (3 + labels + notes.min(2 + WIDEST_COLUMN)).max(width(&self.title).min(30) + 2);
        let outer = self.place(canvas, area, inside.max(NARROWEST) as u16 + 4);
        let inner = popup::frame(canvas, outer, &self.title);
        let count = self.choices.len();
        let shown = popup::window(count, self.cursor, inner.height.into(), |_| 1);
        let accent = canvas.theme.accent.bold();
        for (index, row) in shown.clone().zip(outer.inner(Margin::new(1, 1)).rows()) {
            let choice = &self.choices[index];
            let key = choice.key.map(|key| key.to_string()).unwrap_or_default();
            let label = cut(&choice.label, labels);
            let note = choice.note.as_ref();
            let note = note.map(|note| (&note.text, canvas.style(note.tone)));
            let mut pen = canvas.pen(row.inner(Margin::new(1, 0)));
            pen.put(&key, accent)
                .skip(3_usize.saturating_sub(width(&key)).max(1))
                .put(&label, Style::new())
                .skip(labels + 2 - width(&label));
            if let Some((text, style)) = note {
                pen.put(text, style);
            }
            canvas.hits.add(row, Hit::Choice(index));
            if index == self.cursor {
                canvas.point_at(row);
            }
        }
        popup::note_more(canvas, inner, &shown, count);
    }
}
