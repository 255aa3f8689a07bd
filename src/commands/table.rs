//! Reports as tables, which the shell prints and the screen lets people move through.

use crate::party::{CarrierId, ItemId};
use std::borrow::Cow;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

#[derive(Clone, Debug, PartialEq)]
pub enum Link {
    Item(ItemId),
    Carrier(CarrierId),
    /// The words of a command.
    Command(Vec<String>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum RowKind {
    #[default]
    Cells,
    /// Column titles.
    Titles,
    /// A heading or a total.
    Strong,
    /// One text across all columns.
    Prose,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub cells: Vec<String>,
    pub kind: RowKind,
    pub link: Option<Link>,
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub title: String,
    /// For each column, `l` or `r`: the side that it lines up on. A last `w` wraps instead of being cut.
    pub align: &'static str,
    pub rows: Vec<Row>,
}

const GAP: usize = 2;
/// Text is cut no shorter than this. The last columns fall off the edge instead.
const NARROWEST: usize = 9;

/// Whether each character takes exactly one cell, as ASCII, Latin letters and the screen's own
/// marks do. Most text is like this, and needs no search for where its characters end.
pub fn is_simple(text: &str) -> bool {
    text.chars()
        .all(|c| matches!(c, ' '..='~' | '®'..='ɏ' | '«' | '•' | '…' | '←'..='↓' | '─'..='▾'))
}

pub fn width(text: &str) -> usize {
    match is_simple(text) {
        true => text.chars().count(),
        false => text.graphemes(true).map(UnicodeWidthStr::width).sum(),
    }
}

/// Text cut to a width between whole characters, with an ellipsis if any is lost.
pub fn cut(text: &str, most: usize) -> Cow<'_, str> {
    if width(text) <= most {
        return text.into();
    }
    let mut used = 1;
    let fits = |part: &&str| {
        used += part.width();
        used <= most
    };
    text.graphemes(true)
        .take_while(fits)
        .chain((most > 0).then_some("…"))
        .collect()
}

impl Table {
    pub fn new(title: impl Into<String>, align: &'static str) -> Self {
        Self {
            title: title.into(),
            align,
            rows: Vec::new(),
        }
    }

    pub fn of_text(title: impl Into<String>, text: &str) -> Self {
        let mut table = Self::new(title, "l");
        text.lines().for_each(|line| table.prose(line));
        table
    }

    pub fn add<T: Into<String>>(
        &mut self,
        kind: RowKind,
        cells: impl IntoIterator<Item = T>,
    ) -> &mut Row {
        self.rows.push_mut(Row {
            cells: cells.into_iter().map(Into::into).collect(),
            kind,
            link: None,
        })
    }

    pub fn row<T: Into<String>>(&mut self, cells: impl IntoIterator<Item = T>) -> &mut Row {
        self.add(RowKind::Cells, cells)
    }

    pub fn prose(&mut self, text: impl Into<String>) {
        self.add(RowKind::Prose, [text]);
    }

    /// The widths that the columns need, with the widest text columns cut to fit `most`.
    pub fn widths(&self, most: usize) -> Vec<usize> {
        let mut widths = vec![0; self.align.len()];
        for row in self.rows.iter().filter(|row| row.kind != RowKind::Prose) {
            widths
                .iter_mut()
                .zip(&row.cells)
                .for_each(|(widest, cell)| *widest = width(cell).max(*widest));
        }
        self.narrowed(widths, most)
    }

    pub fn narrowed(&self, mut widths: Vec<usize>, most: usize) -> Vec<usize> {
        let total: usize = widths
            .iter()
            .filter(|&&width| width > 0)
            .map(|width| width + GAP)
            .sum();
        for _ in most.saturating_add(GAP)..total {
            let texts = widths
                .iter_mut()
                .zip(self.align.chars())
                .filter(|(width, side)| *side != 'r' && **width > NARROWEST);
            let Some((widest, _)) = texts.max_by_key(|(width, _)| **width) else {
                break;
            };
            *widest = widest.saturating_sub(1);
        }
        widths
    }

    fn line(&self, row: &Row, widths: &[usize]) -> String {
        if row.kind == RowKind::Prose {
            return row.cells.concat();
        }
        let columns = row
            .cells
            .iter()
            .zip(widths)
            .zip(self.align.chars())
            .filter(|((_, width), _)| **width > 0);
        let cells = columns.map(|((cell, &most), side)| {
            let cell = cut(cell, most);
            let padding = " ".repeat(most.saturating_sub(width(&cell)));
            if side == 'r' {
                padding + &cell
            } else {
                cell.into_owned() + &padding
            }
        });
        cells
            .collect::<Vec<_>>()
            .join(&" ".repeat(GAP))
            .trim_end()
            .into()
    }

    /// A row as it is shown in `most` columns, which may take several lines.
    pub fn lines(&self, row: &Row, widths: &[usize], most: usize) -> Vec<String> {
        let wrapped = |text: &str, width: usize| {
            textwrap::wrap(text, width.max(1))
                .into_iter()
                .map(String::from)
                .collect::<Vec<_>>()
        };
        let last = widths.len().saturating_sub(1);
        match row.cells.get(last) {
            _ if row.kind == RowKind::Prose => wrapped(&row.cells.concat(), most),
            Some(long) if self.align.ends_with('w') => {
                let mut cells = row.cells.clone();
                let line = |part| {
                    cells[last] = part;
                    let cells = std::mem::replace(&mut cells, vec![String::new(); last + 1]);
                    self.line(
                        &Row {
                            cells,
                            ..Row::default()
                        },
                        widths,
                    )
                };
                wrapped(long, widths[last]).into_iter().map(line).collect()
            }
            _ => vec![self.line(row, widths)],
        }
    }

    pub fn text(&self) -> String {
        let widths = self.widths(usize::MAX);
        self.rows
            .iter()
            .map(|row| self.line(row, &widths) + "\n")
            .collect()
    }
}
