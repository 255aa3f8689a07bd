//! One of several options. A few stand side by side, and more are a list that can be searched.

use crate::party::Result;
use crate::refuse;
use crate::reports::{Column, Table, width};
use crate::tui::dialogs::search::{Ranking, matching_rows};
use crate::tui::drawing::{Canvas, Hit, TextBox, line, popup};
use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Rect;
use ratatui::style::Style;

/// Options that need no more columns than this stand side by side.
const WIDEST_ROW: usize = 24;

#[derive(Clone, Debug)]
pub struct Picker {
    options: Vec<String>,
    /// None until someone has chosen, where no default would be safe.
    pub chosen: Option<usize>,
    list: Option<OpenList>,
}

#[derive(Clone, Debug)]
struct OpenList {
    typed: TextBox,
    /// The options that match, best first.
    shown: Vec<usize>,
    chosen_before: Option<usize>,
}

impl Picker {
    pub fn new(options: Vec<String>, chosen: Option<usize>) -> Self {
        Self {
            options,
            chosen,
            list: None,
        }
    }

    fn is_short(&self) -> bool {
        let widths = self.options.iter().map(|option| width(option) + 2);
        widths.sum::<usize>() <= WIDEST_ROW
    }

    pub fn is_open(&self) -> bool {
        self.list.is_some() && !self.is_short()
    }

    pub fn is_typing(&self) -> bool {
        let list = self.list.as_ref();
        list.is_some_and(|list| !list.typed.text().is_empty())
    }

    /// Typing has left just one option, so there is nothing to move through.
    pub fn is_settled(&self) -> bool {
        self.list.as_ref().is_some_and(|list| list.shown.len() == 1)
    }

    pub fn click(&mut self, option: usize) {
        if self
            .list
            .take_if(|list| list.shown.contains(&option))
            .is_some()
        {
            self.chosen = Some(option);
        }
    }

    pub fn open(&mut self) {
        self.list.get_or_insert_with(|| OpenList {
            typed: TextBox::default(),
            shown: (0..self.options.len()).collect(),
            chosen_before: self.chosen,
        });
    }

    /// Keeps what is highlighted.
    pub fn close(&mut self) {
        self.list = None;
    }

    /// Goes back to what was chosen before the list opened. False if there is nothing to go back to.
    pub fn back(&mut self) -> bool {
        let Some(list) = self.list.take() else {
            return false;
        };
        self.chosen = list.chosen_before;
        self.chosen.is_some()
    }

    pub fn check_chosen(&self) -> Result<()> {
        match (&self.list, self.chosen) {
            (Some(list), _) if list.shown.is_empty() => refuse!(NotFound, "Nothing matches."),
            (_, None) => refuse!(Invalid, "Choose one: use the arrows, or type its name."),
            _ => Ok(()),
        }
    }

    /// To the next option on show, or the one before.
    pub fn step(&mut self, by: isize) {
        if self.is_short() {
            self.close();
        }
        let all = (0..self.options.len()).collect();
        let shown = self.list.as_ref().map_or(&all, |list| &list.shown);
        let now = shown.iter().position(|&option| Some(option) == self.chosen);
        let next = now.map_or(by.min(0), |now| now as isize + by);
        if let Some(next) = next.checked_rem_euclid(shown.len() as isize) {
            self.chosen = Some(shown[next as usize]);
        }
    }

    pub fn key(&mut self, key: KeyEvent) {
        let is_typing = self.is_typing();
        match key.code {
            KeyCode::Left => self.step(-1),
            KeyCode::Right => self.step(1),
            KeyCode::Char(' ') if self.is_short() || (self.is_open() && !is_typing) => self.step(1),
            KeyCode::Char(' ') if !is_typing => self.open(),
            _ => self.search(|typed| typed.key(key)),
        }
        // What is typed at a short one is not shown, so a letter that leads nowhere starts afresh.
        if is_typing && self.is_short() && self.check_chosen().is_err() {
            self.close();
            self.search(|typed| typed.key(key));
        }
    }

    pub fn search(&mut self, edit: impl FnOnce(&mut TextBox)) {
        self.open();
        let Some(list) = &mut self.list else { return };
        edit(&mut list.typed);
        let mut table = Table::new("", &[Column::Left]);
        for option in &self.options {
            table.row([option]);
        }
        let typed = list.typed.text().trim();
        list.shown = matching_rows(&table, typed, Ranking::ByName);
        let best = list.shown.first().copied().filter(|_| !typed.is_empty());
        self.chosen = best.or(list.chosen_before);
    }

    /// The lines that its list takes. They stay the same while it is searched.
    pub fn list_lines(&self, most: usize) -> usize {
        if self.is_open() {
            self.options.len().min(most)
        } else {
            0
        }
    }

    /// Its own line, and its list on those below. The options' clicks are numbered from `first_hit`.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, is_focused: bool, first_hit: usize) {
        let theme = canvas.theme;
        let mut rest = area;
        let own = popup::take(&mut rest, 1);
        if let Some(list) = self.list.as_ref().filter(|_| self.is_open()) {
            canvas.focused_text(own, &list.typed, "type to search");
            return self.draw_list(canvas, rest, list, first_hit);
        }
        let chosen = self.chosen.map_or("", |chosen| &self.options[chosen]);
        let mut pen = canvas.pen(own);
        if !is_focused {
            pen.put(chosen, Style::new());
        } else if self.is_short() {
            for option in &self.options {
                match option == chosen {
                    true => pen.put(&format!("[{option}]"), Style::new().reversed()),
                    false => pen.put(&format!(" {option} "), theme.faint),
                };
            }
        } else {
            let advice = "  space lists them";
            pen.put(&format!("← {chosen} →"), Style::new().reversed());
            if advice.len() <= pen.room() {
                pen.put(advice, theme.faint);
            }
        }
    }

    fn draw_list(&self, canvas: &mut Canvas, area: Rect, list: &OpenList, first_hit: usize) {
        let faint = canvas.theme.faint;
        if list.shown.is_empty() {
            return canvas.lines(area, &[(faint, "Nothing matches.".into())]);
        }
        let cursor = list
            .shown
            .iter()
            .position(|&option| Some(option) == self.chosen);
        let count = list.shown.len();
        let shown = popup::window(count, cursor.unwrap_or(0), area.height.into(), |_| 1);
        canvas.note_more(
            line(area, area.bottom() - 1),
            shown.start,
            count - shown.end,
        );
        for (&option, row) in list.shown[shown].iter().zip(area.rows()) {
            canvas.pen(row).put(&self.options[option], Style::new());
            canvas.hits.add(row, Hit::Choice(first_hit + option));
            if self.chosen == Some(option) {
                canvas.point_at(Rect {
                    x: row.x - 1,
                    width: row.width + 1,
                    ..row
                });
            }
        }
    }
}
