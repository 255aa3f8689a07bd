//! Reports as tables, which the shell prints and the screen lets people move through.

use super::width::{cut, width};
use crate::actions::plans::Question;
use crate::party::{CarrierId, ItemId, Name};
use crate::session::Edit;

/// What choosing a row does.
#[derive(Clone, Debug)]
pub enum Link {
    Item(ItemId),
    Carrier(CarrierId),
    Make(Edit),
    Ask(Box<Question>),
}

impl Link {
    /// Whether it does something, and does not just go somewhere.
    pub fn acts(&self) -> bool {
        matches!(self, Self::Make(_) | Self::Ask(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Column {
    Left,
    /// For figures, which are never cut or searched.
    Right,
    /// For a last column, which runs on to further lines.
    Wrap,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum RowKind {
    #[default]
    Cells,
    /// Column titles.
    Titles,
    /// Above a group of rows, across all columns. A cursor passes over it.
    Heading,
    /// A row that stands out, such as a total.
    Strong,
    /// One text across all columns.
    Prose,
}

impl RowKind {
    fn spans_all(self) -> bool {
        matches!(self, Self::Heading | Self::Prose)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub cells: Vec<String>,
    pub kind: RowKind,
    pub link: Option<Link>,
    /// Of the thing in the first cell, where that has a count too.
    pub name: Option<Name>,
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub title: String,
    pub columns: &'static [Column],
    pub rows: Vec<Row>,
}

const GAP: usize = 2;
/// Text is cut no shorter than this. The last columns fall off the edge instead.
const NARROWEST: usize = 9;

impl Table {
    pub fn new(title: impl Into<String>, columns: &'static [Column]) -> Self {
        Self {
            title: title.into(),
            columns,
            rows: Vec::new(),
        }
    }

    pub fn of_lines<T: Into<String>>(
        title: impl Into<String>,
        lines: impl IntoIterator<Item = T>,
    ) -> Self {
        let mut table = Self::new(title, &[Column::Left]);
        for line in lines {
            table.prose(line);
        }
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
            name: None,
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
        let mut widths = vec![0; self.columns.len()];
        for row in self.rows.iter().filter(|row| !row.kind.spans_all()) {
            for (widest, cell) in widths.iter_mut().zip(&row.cells) {
                *widest = width(cell).max(*widest);
            }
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
                .zip(self.columns.iter().copied())
                .filter(|(width, side)| *side != Column::Right && **width > NARROWEST);
            let Some((widest, _)) = texts.max_by_key(|(width, _)| **width) else {
                break;
            };
            *widest = widest.saturating_sub(1);
        }
        widths
    }

    fn line(&self, row: &Row, widths: &[usize]) -> String {
        if row.kind.spans_all() {
            return row.cells.concat();
        }
        let columns = row
            .cells
            .iter()
            .zip(widths)
            .zip(self.columns.iter().copied())
            .filter(|((_, width), _)| **width > 0);
        let cells = columns.map(|((cell, &most), side)| {
            let cell = cut(cell, most);
            let padding = " ".repeat(most.saturating_sub(width(&cell)));
            if side == Column::Right {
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
            _ if row.kind.spans_all() => wrapped(&row.cells.concat(), most),
            Some(long) if self.columns.last() == Some(&Column::Wrap) => {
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
