//! A table to read, move through and search.

use super::keys::Action;
use super::text_box::TextBox;
use crate::commands::{Row, RowKind, Table};
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};
use std::cmp::Reverse;

const PAGE: isize = 10;

#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    /// Enter follows a row's link.
    Browse,
    /// Like `Browse`, in the order with this number.
    Find(usize),
    /// Typing keeps the rows with those words, in their order.
    Filter,
    /// The action of each row.
    Help(Vec<Action>),
    /// Enter runs this command.
    Confirm(Vec<String>),
}

#[derive(Clone, Debug)]
pub struct Picker {
    pub table: Table,
    pub purpose: Purpose,
    /// None for a report, which is not searched.
    pub query: Option<TextBox>,
    /// The rows on show, best match first.
    pub shown: Vec<usize>,
    pub cursor: usize,
    /// What each column needs.
    pub widths: Vec<usize>,
}

/// Scores texts against what was typed.
pub struct Fuzzy {
    pattern: Pattern,
    matcher: Matcher,
    buffer: Vec<char>,
}

impl Fuzzy {
    pub fn new(typed: &str, kind: AtomKind) -> Self {
        let typed: String = typed.chars().take(200).collect();
        let pattern = Pattern::new(&typed, CaseMatching::Ignore, Normalization::Smart, kind);
        Self {
            pattern,
            matcher: Matcher::new(Config::DEFAULT),
            buffer: Vec::new(),
        }
    }

    pub fn score(&mut self, text: &str) -> Option<u32> {
        self.pattern
            .score(Utf32Str::new(text, &mut self.buffer), &mut self.matcher)
    }
}

impl Picker {
    pub fn report(table: Table) -> Self {
        let (shown, widths) = ((0..table.rows.len()).collect(), table.widths(usize::MAX));
        let mut picker = Self {
            table,
            purpose: Purpose::Browse,
            query: None,
            shown,
            cursor: 0,
            widths,
        };
        let is_choice = |row: &Row| matches!(row.link, Some(crate::commands::Link::Command(_)));
        picker.cursor = picker.table.rows.iter().position(is_choice).unwrap_or(0);
        picker
    }

    pub fn search(table: Table, purpose: Purpose) -> Self {
        let mut picker = Self {
            purpose,
            query: Some(TextBox::default()),
            ..Self::report(table)
        };
        picker.edit_query(|_| {});
        picker
    }

    pub fn chosen(&self) -> Option<usize> {
        self.shown.get(self.cursor).copied()
    }

    pub fn edit_query(&mut self, edit: impl FnOnce(&mut TextBox)) {
        let Some(query) = &mut self.query else { return };
        edit(query);
        let (typed, table) = (query.text().trim(), &self.table);
        let (mut fuzzy, mut exact) = (
            Fuzzy::new(typed, AtomKind::Fuzzy),
            Fuzzy::new(typed, AtomKind::Substring),
        );
        // A name that has the words beats a row that has them elsewhere, which beats a loose match.
        let mut rank = |row: &Row| {
            let mut texts = row
                .cells
                .iter()
                .zip(table.align.chars())
                .filter(|(_, side)| *side != 'r')
                .map(|(cell, _)| &cell[..]);
            let (name, all) = (
                texts.clone().next().unwrap_or_default(),
                texts.by_ref().collect::<Vec<_>>().join(" "),
            );
            let bare = name.split(" ×").next().unwrap_or(name);
            match &self.purpose {
                Purpose::Filter | Purpose::Find(1..) => {
                    exact.score(&all).map(|_| Default::default())
                }
                Purpose::Help(_) if row.cells[0].split(' ').any(|key| key == typed) => {
                    Some((3, 0, Reverse(0)))
                }
                Purpose::Help(_) => exact
                    .score(name)
                    .map(|score| (2, score, Reverse(0)))
                    .or_else(|| Some((0, fuzzy.score(name)?, Reverse(0)))),
                _ => (exact
                    .score(name)
                    .map(|score| (2, score, Reverse(bare.len()))))
                .or_else(|| {
                    exact
                        .score(&all)
                        .map(|_| (1, fuzzy.score(name).unwrap_or(0), Reverse(0)))
                })
                .or_else(|| Some((0, fuzzy.score(name)?, Reverse(bare.len())))),
            }
        };
        let rows = table
            .rows
            .iter()
            .enumerate()
            .filter(|(_, row)| row.kind != RowKind::Titles);
        let mut ranked: Vec<_> = rows
            .filter_map(|(index, row)| {
                Some((
                    Reverse(if typed.is_empty() {
                        Default::default()
                    } else {
                        rank(row)?
                    }),
                    index,
                ))
            })
            .collect();
        ranked.sort();
        // Loose matches are shown only for want of better.
        let has_better = ranked
            .first()
            .is_some_and(|(Reverse((class, ..)), _)| *class > 0);
        ranked.retain(|(Reverse((class, ..)), _)| *class > 0 || !has_better);
        (self.shown, self.cursor) = (ranked.into_iter().map(|(_, index)| index).collect(), 0);
    }

    pub fn perform(&mut self, action: Action) {
        self.cursor = moved(self.cursor, self.shown.len(), action);
    }
}

/// A cursor in a list of `count` rows, after an action that may move it.
pub fn moved(cursor: usize, count: usize, action: Action) -> usize {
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
