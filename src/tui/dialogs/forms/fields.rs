//! A column of labelled texts and choices, with one of them in focus.

use super::paths::completed;
use super::picker::Picker;
use crate::party::Result;
use crate::refuse;
use crate::reports::{cut, width};
use crate::tui::drawing::{Canvas, Hit, KeyHints, Remark, TextBox, Tone, popup};
use crate::tui::keys::Action;
use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Rect;
use ratatui::style::Style;

const WIDEST_LABEL: usize = 30;
const LONGEST_LIST: usize = 16;

#[derive(Clone, Debug)]
pub struct Field {
    pub label: String,
    /// Dice in it are rolled.
    pub is_amount: bool,
    is_path: bool,
    input: Input,
}

#[derive(Clone, Debug)]
enum Input {
    Text { text: TextBox, placeholder: String },
    Choice(Picker),
}

impl Field {
    /// The placeholder is shown while the text is empty.
    pub fn of_text(label: &str, text: &str, placeholder: &str) -> Self {
        Self {
            label: label.into(),
            is_amount: false,
            is_path: false,
            input: Input::Text {
                text: TextBox::new(text),
                placeholder: placeholder.into(),
            },
        }
    }

    pub fn of_amount(label: &str, text: &str, placeholder: &str) -> Self {
        Self {
            is_amount: true,
            ..Self::of_text(label, text, placeholder)
        }
    }

    pub fn of_path(label: &str, placeholder: &str) -> Self {
        Self {
            is_path: true,
            ..Self::of_text(label, "", placeholder)
        }
    }

    pub fn of_choice(label: &str, options: Vec<String>, chosen: Option<usize>) -> Self {
        Self {
            label: label.into(),
            is_amount: false,
            is_path: false,
            input: Input::Choice(Picker::new(options, chosen)),
        }
    }

    /// Empty for a choice.
    pub fn text(&self) -> &str {
        match &self.input {
            Input::Text { text, .. } => text.text(),
            Input::Choice(_) => "",
        }
    }

    fn picker(&self) -> Option<&Picker> {
        match &self.input {
            Input::Text { .. } => None,
            Input::Choice(picker) => Some(picker),
        }
    }

    /// None for a text.
    pub fn chosen(&self) -> Option<usize> {
        self.picker()?.chosen
    }

    fn is_unchosen(&self) -> bool {
        self.picker().is_some_and(|picker| picker.chosen.is_none())
    }

    pub fn check_filled(&self) -> Result<()> {
        if self.text().trim().is_empty() {
            refuse!(Invalid, "Fill in {}.", self.label);
        }
        Ok(())
    }
}

/// There is always at least one.
#[derive(Clone, Debug)]
pub struct Fields {
    title: String,
    pub all: Vec<Field>,
    focus: usize,
}

impl Fields {
    pub fn new(title: impl Into<String>, all: Vec<Field>) -> Self {
        let mut fields = Self {
            title: title.into(),
            all,
            focus: 0,
        };
        fields.focus_on(0);
        fields
    }

    fn focus_on(&mut self, field: usize) {
        self.focus = field % self.all.len();
        for (index, field) in self.all.iter_mut().enumerate() {
            let is_focused = index == self.focus;
            match &mut field.input {
                Input::Text { text, .. } => text.selected = is_focused && !text.text().is_empty(),
                Input::Choice(picker) if is_focused && picker.chosen.is_none() => picker.open(),
                Input::Choice(picker) => picker.close(),
            }
        }
    }

    fn open_list(&mut self) -> Option<&mut Picker> {
        match &mut self.all[self.focus].input {
            Input::Choice(picker) if picker.is_open() => Some(picker),
            _ => None,
        }
    }

    pub fn perform(&mut self, action: Action) {
        let field = &mut self.all[self.focus];
        if let (Action::Complete, true, Input::Text { text, .. }) =
            (action, field.is_path, &mut field.input)
            && let Some(longer) = completed(text.text())
        {
            *text = TextBox::new(longer);
            return;
        }
        match (action, self.open_list()) {
            (Action::Next, Some(list)) if !list.is_settled() => list.step(1),
            (Action::Previous, Some(list)) if !list.is_settled() => list.step(-1),
            (Action::Next | Action::Complete, _) => self.focus_on(self.focus + 1),
            (Action::Previous, _) => self.focus_on(self.focus + self.all.len() - 1),
            _ => {}
        }
    }

    /// Someone who browses a list expects enter to pick from it. Typing ends as in any other field.
    fn is_browsing(&self) -> bool {
        let picker = self.all[self.focus].picker();
        picker.is_some_and(|picker| picker.is_open() && !picker.is_typing())
            && self.focus + 1 < self.all.len()
    }

    /// False if it only closed a list, or went to a choice that is yet to be made.
    pub fn accept(&mut self) -> Result<bool> {
        let was_browsing = self.is_browsing();
        if let Some(list) = self.open_list() {
            list.check_chosen()?;
            list.close();
        }
        if was_browsing {
            return Ok(false);
        }
        let unchosen = self.all.iter().position(Field::is_unchosen);
        Ok(unchosen.inspect(|&field| self.focus_on(field)).is_none())
    }

    /// False if no list was open.
    pub fn back(&mut self) -> bool {
        self.open_list().is_some_and(Picker::back)
    }

    /// The options of an open list are numbered after the fields.
    pub fn click(&mut self, index: usize) {
        let option = index.checked_sub(self.all.len());
        match &mut self.all[self.focus].input {
            Input::Choice(picker) if let Some(option) = option => picker.click(option),
            // The list that was clicked has closed since it was drawn.
            Input::Text { .. } if option.is_some() => {}
            Input::Choice(picker) if index == self.focus => picker.key(KeyCode::Char(' ').into()),
            _ => self.focus_on(index),
        }
    }

    pub fn key(&mut self, key: KeyEvent) {
        match &mut self.all[self.focus].input {
            Input::Text { text, .. } => text.key(key),
            Input::Choice(picker) => picker.key(key),
        }
    }

    pub fn paste(&mut self, pasted: &str) {
        match &mut self.all[self.focus].input {
            Input::Text { text, .. } => text.insert(pasted.trim()),
            Input::Choice(picker) => picker.search(|text| text.insert(pasted.trim())),
        }
    }

    pub fn hints(&self) -> KeyHints {
        let is_open = self.all[self.focus].picker().is_some_and(Picker::is_open);
        let accept = match is_open {
            true if self.is_browsing() => "choose",
            false if self.all.iter().any(Field::is_unchosen) => "go on",
            _ => "done",
        };
        KeyHints::default()
            .when(is_open, &[Action::Previous, Action::Next], "move")
            .with(&[Action::Accept], accept)
            .when(self.all.len() > 1, &[Action::Complete], "next field")
            .with(&[Action::Cancel], "cancel")
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, preview: &[Remark]) {
        let inner_width = popup::inner_width(area, 0);
        let height = usize::from(area.height);
        let list = self.all[self.focus].picker();
        let most = if preview.is_empty() {
            height.saturating_sub(4)
        } else {
            height / 2
        };
        let list_lines = list.map_or(0, |list| list.list_lines(most.min(LONGEST_LIST)));
        let lines_of = |field| 1 + if field == self.focus { list_lines } else { 0 };
        let kept = (self.all.len() + list_lines).min((height * 2 / 5).max(1 + list_lines));
        let room = height.saturating_sub(2 + kept);
        let mut foot = popup::footnote(canvas.wrapped(preview, inner_width), room);
        if preview
            .first()
            .is_some_and(|first| first.tone == Tone::Good)
        {
            foot[0] = (
                canvas.theme.faint,
                format!("── preview {}", "─".repeat(usize::from(inner_width) - 11)),
            );
        }
        let inner = popup::open(
            canvas,
            area,
            &self.title,
            inner_width,
            self.all.len() + list_lines + foot.len(),
        );
        let mut rest = inner;
        canvas.lines(popup::take_last(&mut rest, foot.len()), &foot);
        let label_width = self
            .all
            .iter()
            .map(|field| width(&field.label))
            .max()
            .unwrap_or(0)
            .min(WIDEST_LABEL.min(usize::from(inner_width) * 9 / 20));
        let shown = popup::window(self.all.len(), self.focus, rest.height.into(), lines_of);
        for index in shown.clone() {
            self.draw_field(
                canvas,
                popup::take(&mut rest, lines_of(index)),
                index,
                label_width,
            );
        }
        popup::note_more(canvas, inner, &shown, self.all.len());
    }

    fn draw_field(&self, canvas: &mut Canvas, area: Rect, index: usize, label_width: usize) {
        let field = &self.all[index];
        let is_focused = index == self.focus;
        let accent = canvas.theme.accent.bold();
        let label = cut(&field.label, label_width);
        canvas.hits.add(area, Hit::Choice(index));
        let mut pen = canvas.pen(Rect {
            x: area.x - 1,
            width: area.width + 1,
            ..area
        });
        if is_focused {
            pen.put(">", accent).put(&label, accent);
        } else {
            pen.put(" ", accent).put(&label, Style::new());
        }
        let rest = pen.skip(label_width + 2 - width(&label)).area;
        match &field.input {
            Input::Choice(picker) => picker.draw(canvas, rest, is_focused, self.all.len()),
            Input::Text { text, placeholder } if is_focused => {
                canvas.focused_text(rest, text, placeholder)
            }
            Input::Text { text, placeholder } => canvas.idle_text(rest, text, placeholder),
        }
    }
}
