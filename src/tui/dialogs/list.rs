//! A table to read, move through and search.

use super::dialog::{Dialog, Intent};
use super::search::{Ranking, matching_rows};
use crate::actions::plans::Question;
use crate::party::Result;
use crate::refuse;

use super::help::HelpIndex;
use crate::reports::find::{Order, find};
use crate::reports::{Link, RowKind, Table, width};
use crate::rules::Ledger;
use crate::session::Session;
use crate::tui::drawing::{Canvas, KeyHints, TextBox, popup};
use crate::tui::keys::{Action, Binding, Context, Keymap};
use crossterm::event::KeyEvent;
use ratatui::layout::Rect;
use std::ops::Range;

const PAGE: isize = 10;

enum Purpose {
    /// Enter follows a row's link.
    Browse,
    /// The same, and the list can be sorted another way.
    Find(Option<Order>),
    Help(HelpIndex),
    /// Enter copies this text.
    Copy(String),
}

pub struct List {
    table: Table,
    purpose: Purpose,
    /// None for a report, which is not searched.
    search: Option<(TextBox, Ranking)>,
    /// The rows on show, best match first.
    shown: Vec<usize>,
    pub cursor: usize,
    /// What each column needs.
    widths: Vec<usize>,
}

impl List {
    pub fn report(table: Table) -> Self {
        let first_choice = table
            .rows
            .iter()
            .position(|row| row.link.as_ref().is_some_and(Link::acts));
        let mut list = Self {
            shown: (0..table.rows.len()).collect(),
            widths: table.widths(usize::MAX),
            cursor: 0,
            purpose: Purpose::Browse,
            search: None,
            table,
        };
        list.go_to(first_choice.unwrap_or(0));
        list
    }

    pub fn to_copy(text: String) -> Self {
        let table = Table::of_lines("Copy it, or select it with Shift held", text.lines());
        Self {
            purpose: Purpose::Copy(text),
            ..Self::report(table)
        }
    }

    fn searched(table: Table, ranking: Ranking, purpose: Purpose) -> Self {
        let mut list = Self {
            search: Some((TextBox::default(), ranking)),
            purpose,
            ..Self::report(table)
        };
        list.edit_search(|_| {});
        list
    }

    /// Typing finds a row by its name.
    pub fn picker(table: Table) -> Self {
        Self::searched(table, Ranking::ByName, Purpose::Browse)
    }

    /// Typing keeps the rows with those words, in their order.
    pub fn filtered(table: Table) -> Self {
        Self::searched(table, Ranking::Filter, Purpose::Browse)
    }

    pub fn everything(ledger: &Ledger, order: Option<Order>) -> Self {
        let ranking = if order.is_some() {
            Ranking::Filter
        } else {
            Ranking::ByName
        };
        Self::searched(find(ledger, "", order), ranking, Purpose::Find(order))
    }

    pub fn help(keymap: &Keymap, bindings: &[&'static Binding]) -> Self {
        let (index, table) = HelpIndex::with_table(keymap, bindings);
        Self::searched(table, Ranking::ByDescription, Purpose::Help(index))
    }

    pub fn length(&self) -> usize {
        self.shown.len()
    }

    fn chosen(&self) -> Option<usize> {
        self.shown.get(self.cursor).copied()
    }

    fn link(&self) -> Option<&Link> {
        self.table.rows[self.chosen()?].link.as_ref()
    }

    fn edit_search(&mut self, edit: impl FnOnce(&mut TextBox)) {
        let Some((text, ranking)) = &mut self.search else {
            return;
        };
        edit(text);
        let typed = text.text().trim();
        self.shown = match &self.purpose {
            Purpose::Help(index) if !typed.is_empty() => index.search(&self.table, typed),
            _ => matching_rows(&self.table, typed, *ranking),
        };
        self.cursor = 0;
        self.go_to(0);
    }

    pub fn move_cursor(&mut self, action: Action) {
        self.go_to(moved(self.cursor, self.shown.len(), action));
    }

    /// Passes over a heading, the way that the cursor was going.
    fn go_to(&mut self, row: usize) {
        let kind = self.shown.get(row).map(|&row| self.table.rows[row].kind);
        self.cursor = match kind {
            Some(RowKind::Heading) if (1..self.cursor).contains(&row) => row - 1,
            Some(RowKind::Heading) => row + 1,
            _ => row,
        };
    }

    /// Returns which rows were drawn.
    pub fn draw_rows(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        cursor: Option<usize>,
    ) -> Range<usize> {
        let table = &self.table;
        let widths = table.narrowed(self.widths.clone(), area.width.into());
        let lines = |canvas: &Canvas, index: usize| {
            popup::styled(
                canvas,
                table,
                &table.rows[self.shown[index]],
                &widths,
                area.width,
            )
        };
        popup::choices(canvas, area, self.shown.len(), cursor, lines)
    }

    /// The width that its first screenful would like.
    fn wanted_width(&self, area: Rect) -> usize {
        const WIDEST_PROSE: usize = 100;
        let prose = self
            .table
            .rows
            .iter()
            .take(area.height.into())
            .filter(|row| row.kind == RowKind::Prose);
        let columns = self.widths.iter().map(|width| width + 2).sum();
        prose
            .map(|row| width(&row.cells[0]).min(WIDEST_PROSE))
            .fold(columns, usize::max)
    }
}

impl Dialog for List {
    fn context(&self) -> Context {
        if self.search.is_some() {
            Context::Typing
        } else {
            Context::Report
        }
    }

    fn perform(&mut self, action: Action, session: &Session) {
        let (Purpose::Find(order), Action::Complete) = (&self.purpose, action) else {
            return self.move_cursor(action);
        };
        let next = match order {
            None => Some(Order::Weight),
            Some(Order::Weight) => Some(Order::Value),
            Some(Order::Value) => Some(Order::Density),
            Some(Order::Density) => None,
        };
        let typed = self
            .search
            .take()
            .map(|(typed, _)| typed)
            .unwrap_or_default();
        *self = Self::everything(session.ledger(), next);
        self.edit_search(|text| *text = typed);
    }

    fn accept(&mut self, _: &Session) -> Result<Option<Intent>> {
        Ok(Some(match (&self.purpose, self.chosen()) {
            (_, None) => refuse!(NotFound, "Nothing matches."),
            (Purpose::Copy(text), _) => Intent::Copy(text.clone()),
            (Purpose::Help(index), Some(row)) => {
                index.action(row).map_or(Intent::Nothing, Intent::Press)
            }
            (Purpose::Browse | Purpose::Find(_), Some(_)) => match self.link() {
                Some(Link::Item(id)) => Intent::Reveal(*id),
                Some(Link::Carrier(id)) => Intent::GoTo(*id),
                Some(Link::Make(edit)) => Intent::submit(edit.clone()),
                Some(Link::Ask(question)) => Intent::Ask(Question::clone(question)),
                None => Intent::Nothing,
            },
        }))
    }

    fn outlasts_refusal(&self) -> bool {
        false
    }

    fn type_key(&mut self, key: KeyEvent, _: &Session) {
        self.edit_search(|text| text.key(key));
    }

    fn paste(&mut self, pasted: &str) {
        self.edit_search(|text| text.insert(pasted.trim()));
    }

    fn click(&mut self, index: usize) -> Option<Action> {
        let is_second_click = self.cursor == index;
        self.go_to(index);
        is_second_click.then_some(Action::Accept)
    }

    fn hints(&self) -> KeyHints {
        let acts = matches!(self.purpose, Purpose::Help(_)) || self.link().is_some_and(Link::acts);
        let arrows: &[_] = if self.search.is_some() {
            &[Action::Previous, Action::Next]
        } else {
            &[Action::Up, Action::Down]
        };
        KeyHints::default()
            .when(acts, &[Action::Accept], "do it")
            .when(
                matches!(self.purpose, Purpose::Copy(_)),
                &[Action::Accept],
                "copy",
            )
            .when(
                !acts && self.link().is_some(),
                &[Action::Accept],
                "go there",
            )
            .with(arrows, "move")
            .when(
                matches!(self.purpose, Purpose::Find(_)),
                &[Action::Complete],
                "sort",
            )
            .with(&[Action::Cancel], "close")
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let table = &self.table;
        let width = popup::inner_width(area, self.wanted_width(area));
        let widths = table.narrowed(self.widths.clone(), width.into());
        let rows = table.rows.iter().take(area.height.into());
        let lines: usize = rows
            .map(|row| table.lines(row, &widths, width.into()).len())
            .sum();
        let inner = popup::open(
            canvas,
            area,
            &table.title,
            width,
            lines + usize::from(self.search.is_some()),
        );
        let mut rest = inner;
        if let Some((text, _)) = &self.search {
            let accent = canvas.theme.accent;
            let after_slash = canvas
                .pen(popup::take(&mut rest, 1))
                .put("/ ", accent.bold())
                .area;
            canvas.focused_text(after_slash, text, "type to search");
            if let Some(titles) = table.rows.first().filter(|row| row.kind == RowKind::Titles) {
                canvas.lines(
                    popup::take(&mut rest, 1),
                    &popup::styled(canvas, table, titles, &widths, width),
                );
            }
        }
        if matches!(self.purpose, Purpose::Help(_)) && !self.shown.is_empty() {
            let width = widths[0] as u16;
            canvas.tint(Rect { width, ..rest }, canvas.theme.accent.bold());
        }
        let shows_cursor = self.search.is_some() || self.cursor > 0 || self.link().is_some();
        let shown = self.draw_rows(canvas, rest, shows_cursor.then_some(self.cursor));
        if self.shown.is_empty() {
            canvas.lines(rest, &[(canvas.theme.faint, "Nothing matches.".into())]);
        }
        popup::note_more(canvas, inner, &shown, self.shown.len());
    }
}

/// A cursor in a list of `count` rows, after an action that may move it.
pub(super) fn moved(cursor: usize, count: usize, action: Action) -> usize {
    let by = match action {
        Action::Up | Action::Previous => -1,
        Action::Down | Action::Next | Action::Complete => 1,
        Action::PageUp => -PAGE,
        Action::PageDown => PAGE,
        Action::Top => isize::MIN,
        Action::Bottom => isize::MAX,
        _ => 0,
    };
    cursor
        .saturating_add_signed(by)
        .min(count.saturating_sub(1))
}
