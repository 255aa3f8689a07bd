//! The hint bar: what works now, most useful first.

use super::canvas::Canvas;
use super::hits::Hit;
use crate::reports::width;
use crate::tui::keys::Action;
use ratatui::layout::Rect;
use ratatui::style::Style;

const GAP: usize = 2;

/// Actions whose keys are shown together.
struct KeyHint {
    actions: &'static [Action],
    label: &'static str,
    gives_way: bool,
}

/// They give way from the end, but for the last and those that are always shown.
#[derive(Default)]
pub struct KeyHints(Vec<KeyHint>);

impl KeyHints {
    pub fn with(self, actions: &'static [Action], label: &'static str) -> Self {
        self.when(true, actions, label)
    }

    pub fn when(mut self, applies: bool, actions: &'static [Action], label: &'static str) -> Self {
        if applies {
            self.0.push(KeyHint {
                actions,
                label,
                gives_way: true,
            });
        }
        self
    }

    pub fn always(mut self, actions: &'static [Action], label: &'static str) -> Self {
        self.0.push(KeyHint {
            actions,
            label,
            gives_way: false,
        });
        self
    }

    pub fn draw(self, canvas: &mut Canvas, area: Rect) {
        let keys_of = |hint: &KeyHint| {
            hint.actions
                .iter()
                .map(|&action| canvas.keymap.short(action))
                .collect::<String>()
        };
        let mut hints: Vec<_> = self
            .0
            .iter()
            .map(|hint| (keys_of(hint), hint))
            .filter(|(keys, _)| !keys.is_empty())
            .collect();
        let length_of =
            |(keys, hint): &(String, &KeyHint)| width(keys) + 1 + hint.label.len() + GAP;
        let mut length: usize = hints.iter().map(length_of).sum();
        while length > usize::from(area.width) + 1
            && let Some((_, others)) = hints.split_last()
            && let Some(least) = others.iter().rposition(|(_, hint)| hint.gives_way)
        {
            length -= length_of(&hints.remove(least));
        }
        let key_style = canvas.theme.accent.bold();
        let mut x = area.x + 1;
        for (keys, hint) in hints {
            let mut pen = canvas.pen(Rect { x, ..area });
            let end = pen
                .put(&keys, key_style)
                .skip(1)
                .put(hint.label, Style::new())
                .area
                .x;
            canvas.hits.add(
                Rect {
                    x,
                    width: end.saturating_sub(x),
                    ..area
                },
                Hit::Hint(hint.actions[0]),
            );
            x = end + GAP as u16;
        }
    }
}
