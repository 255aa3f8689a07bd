//! The box that a dialog opens in, and lists of rows inside it.

use super::canvas::{Canvas, Styled, line};
use super::hits::Hit;
use crate::reports::{Row, RowKind, Table, cut};
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use std::ops::Range;

const USUAL_WIDTH: usize = 72;
const WIDEST: usize = 120;

/// The width inside a box that would like `wanted`.
pub fn inner_width(area: Rect, wanted: usize) -> u16 {
    // A box that would leave only slivers of the board beside it takes the whole width.
    match wanted.clamp(USUAL_WIDTH, WIDEST) as u16 {
        width if width + 20 > area.width => area.width - 4,
        width => width,
    }
}

/// Draws a box with room for so many columns and lines, as far as they fit, and returns its inside.
pub fn open(canvas: &mut Canvas, area: Rect, title: &str, width: u16, lines: usize) -> Rect {
    let height = (lines.min(area.height.into()) as u16 + 2).min(area.height);
    // The top stays put as the box grows and shrinks with what is typed.
    let y = area.y
        + if width + 4 == area.width {
            0
        } else {
            (area.height / 8).min(area.height - height)
        };
    let outer = Rect::new(area.x + (area.width - width - 4) / 2, y, width + 4, height);
    canvas.dim(area);
    frame(canvas, outer, title)
}

/// Draws an empty box, and returns its inside.
pub fn frame(canvas: &mut Canvas, outer: Rect, title: &str) -> Rect {
    let accent = canvas.theme.accent;
    canvas.clear(outer);
    canvas.frame(outer, accent);
    canvas.hits.add(outer, Hit::Dialog);
    if !title.is_empty() {
        canvas
            .pen(line(outer.inner(Margin::new(1, 0)), outer.y))
            .put(
                &format!(" {} ", cut(title, outer.width.saturating_sub(4).into())),
                accent.bold(),
            );
    }
    outer.inner(Margin::new(2, 1))
}

/// Takes so many lines off the top of an area.
pub fn take(area: &mut Rect, lines: usize) -> Rect {
    let taken = Rect {
        height: lines.min(area.height.into()) as u16,
        ..*area
    };
    area.y += taken.height;
    area.height -= taken.height;
    taken
}

pub fn take_last(area: &mut Rect, lines: usize) -> Rect {
    let kept = take(area, usize::from(area.height).saturating_sub(lines));
    std::mem::replace(area, kept)
}

/// The rows to show in `height` lines, with the cursor's near the middle.
pub fn window(
    count: usize,
    cursor: usize,
    height: usize,
    lines_of: impl Fn(usize) -> usize,
) -> Range<usize> {
    let mut rows = cursor.min(count)..cursor.min(count);
    let mut used = 0;
    let mut grows_down = true;
    let mut grows_up = true;
    while grows_down || grows_up {
        grows_down &= rows.end < count && (used == 0 || used + lines_of(rows.end) <= height);
        if grows_down {
            used += lines_of(rows.end);
            rows.end += 1;
        }
        grows_up &= rows.start > 0 && used + lines_of(rows.start - 1) <= height;
        if grows_up {
            rows.start -= 1;
            used += lines_of(rows.start);
        }
    }
    rows
}

pub fn note_more(canvas: &mut Canvas, inner: Rect, shown: &Range<usize>, count: usize) {
    canvas.note_more(line(inner, inner.bottom()), shown.start, count - shown.end);
}

pub fn styled(
    canvas: &Canvas,
    table: &Table,
    row: &Row,
    widths: &[usize],
    width: u16,
) -> Vec<Styled> {
    let style = match row.kind {
        RowKind::Titles => canvas.theme.accent,
        RowKind::Heading => canvas.theme.accent.bold(),
        RowKind::Strong => Style::new().bold(),
        RowKind::Cells | RowKind::Prose => Style::new(),
    };
    table
        .lines(row, widths, width.into())
        .into_iter()
        .map(|text| (style, text))
        .collect()
}

/// Draws the rows around a cursor, each of which can be clicked, and returns which they were.
pub fn choices(
    canvas: &mut Canvas,
    mut area: Rect,
    count: usize,
    cursor: Option<usize>,
    lines: impl Fn(&Canvas, usize) -> Vec<Styled>,
) -> Range<usize> {
    let shown = window(count, cursor.unwrap_or(0), area.height.into(), |index| {
        lines(canvas, index).len()
    });
    for index in shown.clone() {
        let lines = lines(canvas, index);
        let row = take(&mut area, lines.len());
        canvas.lines(row, &lines);
        canvas.hits.add(row, Hit::Choice(index));
        if cursor == Some(index) && !row.is_empty() {
            let bar = Rect {
                x: row.x - 1,
                width: row.width + 2,
                ..row
            };
            canvas.point_at(bar);
        }
    }
    shown
}

/// Lines for the foot of a box, after a blank one, ending in "..." if there are too many.
pub fn footnote(mut lines: Vec<Styled>, most: usize) -> Vec<Styled> {
    if lines.len() >= most {
        let hidden = lines.split_off(most.saturating_sub(2)).len();
        lines.push((Style::new(), format!("and {hidden} more lines")));
    }
    if !lines.is_empty() {
        lines.insert(0, Styled::default());
    }
    lines
}

/// [`choices`] among all the rows of a table.
pub fn table_choices(
    canvas: &mut Canvas,
    area: Rect,
    table: &Table,
    cursor: Option<usize>,
) -> Range<usize> {
    let widths = table.widths(area.width.into());
    let lines = |canvas: &Canvas, index: usize| {
        styled(canvas, table, &table.rows[index], &widths, area.width)
    };
    choices(canvas, area, table.rows.len(), cursor, lines)
}
