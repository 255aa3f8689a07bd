//! Ranking a table's rows against what was typed.

use crate::reports::{Column, Row, RowKind, Table};
use crate::rules::names;
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};
use std::cmp::Reverse;

/// Scores texts against what was typed.
pub struct Scorer {
    pattern: Pattern,
    matcher: Matcher,
    buffer: Vec<char>,
}

impl Scorer {
    pub fn new(typed: &str, kind: AtomKind) -> Self {
        // No name is longer, and the matcher's time grows with the pattern.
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

#[derive(Clone, Copy, PartialEq)]
pub enum Ranking {
    /// Rows that have the words stay, in their order.
    Filter,
    /// The best names first, and the shortest among equals.
    ByName,
    /// The best descriptions first, in their order among equals.
    ByDescription,
}

/// From the worst to the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Found {
    /// The letters merely occur in order.
    Loosely,
    Elsewhere,
    InName,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    found: Found,
    score: u32,
    length: Reverse<usize>,
}

struct Search<'a> {
    table: &'a Table,
    ranking: Ranking,
    exact: Scorer,
    fuzzy: Scorer,
}

/// The rows that match, best first.
pub fn matching_rows(table: &Table, typed: &str, ranking: Ranking) -> Vec<usize> {
    let rows = table
        .rows
        .iter()
        .enumerate()
        .filter(|(_, row)| match row.kind {
            RowKind::Titles => false,
            RowKind::Heading => typed.is_empty(),
            _ => true,
        });
    if typed.is_empty() {
        return rows.map(|(index, _)| index).collect();
    }
    let mut search = Search {
        table,
        ranking,
        exact: Scorer::new(typed, AtomKind::Substring),
        fuzzy: Scorer::new(typed, AtomKind::Fuzzy),
    };
    let mut ranked: Vec<_> = rows
        .filter_map(|(index, row)| Some((search.rank(row)?, index)))
        .collect();
    ranked.sort_by(|a, b| b.0.cmp(&a.0));
    // Names are in the singular.
    if ranked
        .first()
        .is_none_or(|(best, _)| best.found == Found::Loosely)
        && let singular = names::words(typed).join(" ")
        && !singular.is_empty()
        && typed.ends_with('s')
        && !singular.ends_with('s')
    {
        return matching_rows(table, &singular, ranking);
    }
    // Loose matches are shown only for want of better.
    if ranked
        .first()
        .is_some_and(|(best, _)| best.found > Found::Loosely)
    {
        ranked.retain(|(rank, _)| rank.found > Found::Loosely);
    }
    ranked.into_iter().map(|(_, index)| index).collect()
}

impl Search<'_> {
    fn rank(&mut self, row: &Row) -> Option<Rank> {
        let cells = row.cells.iter().zip(self.table.columns);
        let texts: Vec<_> = cells
            .filter(|(_, column)| **column != Column::Right)
            .map(|(cell, _)| &cell[..])
            .collect();
        let name = texts.first().copied().unwrap_or_default();
        let length = match self.ranking {
            Ranking::ByName => row.name.as_deref().unwrap_or(name).len(),
            Ranking::Filter | Ranking::ByDescription => 0,
        };
        let rank = |found, score, length| Rank {
            found,
            score,
            length: Reverse(length),
        };
        if self.ranking == Ranking::Filter {
            return self
                .exact
                .score(&texts.join(" "))
                .map(|_| rank(Found::Elsewhere, 0, 0));
        }
        if let Some(score) = self.exact.score(name) {
            return Some(rank(Found::InName, score, length));
        }
        let loosely = self.fuzzy.score(name);
        match self.exact.score(&texts.join(" ")) {
            Some(_) => Some(rank(Found::Elsewhere, loosely.unwrap_or(0), 0)),
            None => Some(rank(Found::Loosely, loosely?, length)),
        }
    }
}
