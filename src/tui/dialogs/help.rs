//! Every action by task, which can be searched in people's own words.

use super::search::{Ranking, matching_rows};
use crate::reports::Column::{Right, Wrap};
use crate::reports::{RowKind, Table};
use crate::tui::keys::{Action, Binding, Keymap};
use std::cmp::Reverse;

/// Beyond this, only an action's first key is shown.
const WIDEST_KEYS: usize = 9;

struct Listed {
    binding: &'static Binding,
    keys: Vec<String>,
}

/// What each row of the help's table stands for. A heading stands for nothing.
pub struct HelpIndex(Vec<Option<Listed>>);

impl HelpIndex {
    pub fn with_table(keymap: &Keymap, bindings: &[&'static Binding]) -> (Self, Table) {
        let mut table = Table::new("Help: type what you want to do", &[Right, Wrap]);
        let mut rows = Vec::new();
        for group in bindings.chunk_by(|a, b| a.topic == b.topic) {
            table.add(RowKind::Heading, [group[0].topic.title()]);
            rows.push(None);
            for &binding in group {
                let keys = keymap.long(binding.action);
                let all = keys.join(" ");
                let first = keys.first().filter(|_| all.len() > WIDEST_KEYS);
                table.row([first.unwrap_or(&all), binding.help]);
                rows.push(Some(Listed { binding, keys }));
            }
        }
        (Self(rows), table)
    }

    pub fn action(&self, row: usize) -> Option<Action> {
        self.0[row].as_ref().map(|listed| listed.binding.action)
    }

    /// A key's own name first, then the actions known by most of the words, then those described by them.
    pub fn search(&self, table: &Table, typed: &str) -> Vec<usize> {
        let described = matching_rows(table, typed, Ranking::ByDescription);
        let lower = typed.to_lowercase();
        // Of several words, short ones such as "a" and "to" say nothing.
        let words = lower.split_whitespace();
        let telling: Vec<_> = words
            .filter(|word| word.len() > 2 || *word == lower)
            .collect();
        let rank = |Listed { binding, keys }: &Listed| {
            if keys.iter().any(|key| key == typed) {
                return Some((Reverse(usize::MAX), 0));
            }
            let place_of = |word: &&str| {
                let mut known = binding.words.split(' ');
                known.position(|known| {
                    known.starts_with(word) || word.strip_suffix('s') == Some(known)
                })
            };
            let places: Vec<_> = telling.iter().filter_map(place_of).collect();
            Some((Reverse(places.len()), places.into_iter().min()?))
        };
        let rows = self.0.iter().enumerate();
        let mut known: Vec<_> = rows
            .filter_map(|(row, listed)| Some((rank(listed.as_ref()?)?, row)))
            .collect();
        known.sort();
        let mut found: Vec<_> = known.into_iter().map(|(_, row)| row).collect();
        let has_words = |row: &usize| table.rows[*row].cells[1].to_lowercase().contains(&lower);
        let is_alone = found.is_empty();
        let others: Vec<_> = described
            .into_iter()
            .filter(|row| is_alone || !found.contains(row) && has_words(row))
            .collect();
        found.extend(others);
        found
    }
}
