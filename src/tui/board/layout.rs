//! Where the panes go. Short ones share a column, and a long one takes the columns that are spare.
//!
//! Only the number of things that each carrier has decides that, so nothing shifts as containers
//! are folded or the cursor moves.

use ratatui::layout::{Constraint, Layout as Split, Rect};
use std::ops::Range;

const PANE_WIDTH: u16 = 38;
/// A sheet has two columns as soon as it can, but more only when they are this wide.
const SHEET_COLUMN: u16 = 48;
const WIDEST_PANE: u16 = 64;
const DETAIL_WIDTH: u16 = 40;
/// Its two borders and its line of figures.
pub const FRAME_LINES: u16 = 3;
/// For free hands, a drag's ghost, or a word of advice.
const SPARE_ROWS: u16 = 2;
/// A pane is not squeezed below this to make room for another.
const LEAST_SHARE: u16 = 15;

/// A pane in view.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub pane: usize,
    pub area: Rect,
    /// How many columns its rows run through.
    pub span: u16,
}

impl Slot {
    pub fn rows_in_column(&self) -> usize {
        self.area.height.saturating_sub(FRAME_LINES).into()
    }

    pub fn rows(&self) -> usize {
        self.rows_in_column() * usize::from(self.span)
    }
}

/// Panes that stand one above another.
struct Column {
    panes: Range<usize>,
    span: u16,
}

pub struct Layout {
    board: Rect,
    pub(super) detail: Option<Rect>,
    /// The lines that each pane would like.
    needs: Vec<u16>,
    columns: Vec<Column>,
    across: usize,
}

impl Layout {
    /// `height` is the board's when no long message has pushed its foot up.
    pub(super) fn of(mut board: Rect, height: u16, things: impl Iterator<Item = usize>) -> Self {
        let needs: Vec<_> = things
            .map(|things| things as u16 + FRAME_LINES + SPARE_ROWS)
            .collect();
        let fitting = |width: u16| usize::from(width / PANE_WIDTH).max(1);
        let beside_detail = fitting(board.width.saturating_sub(DETAIL_WIDTH));
        let mut columns = stacked(&needs, height, beside_detail);
        let has_detail = board.width >= 2 * PANE_WIDTH + DETAIL_WIDTH
            && (beside_detail >= 3 || needs.len() <= beside_detail);
        if !has_detail {
            columns = stacked(&needs, height, fitting(board.width));
        }
        let most = fitting(board.width - if has_detail { DETAIL_WIDTH } else { 0 });
        let across = columns.len().min(most);
        for _ in across..most {
            let lacks = |column: &&mut Column| {
                needs[column.panes.start].saturating_sub(SPARE_ROWS + height * column.span)
            };
            let alone = columns.iter_mut().filter(|column| column.panes.len() == 1);
            if let Some(neediest) = alone.filter(|one| lacks(one) > 0).max_by_key(lacks) {
                neediest.span += 1;
            }
        }
        let detail = has_detail.then(|| {
            let spans: u16 = columns[..across].iter().map(|column| column.span).sum();
            let whole = board;
            board.width = (whole.width - DETAIL_WIDTH).min(WIDEST_PANE * spans);
            Rect {
                x: board.right(),
                width: whole.width - board.width,
                ..whole
            }
        });
        Self {
            board,
            detail,
            needs,
            columns,
            across,
        }
    }

    /// Each pane fills the board, in as many columns as fit.
    pub(super) fn one_at_a_time(board: Rect, panes: usize) -> Self {
        let alone = |pane| Column {
            panes: pane..pane + 1,
            span: (board.width / SHEET_COLUMN).clamp((board.width / PANE_WIDTH).clamp(1, 2), 4),
        };
        Self {
            board,
            detail: None,
            needs: vec![board.height; panes],
            columns: (0..panes).map(alone).collect(),
            across: 1,
        }
    }

    pub(super) fn board(&self) -> Rect {
        self.board
    }

    /// How many columns are in view, and how many there are.
    pub(super) fn columns(&self) -> (usize, usize) {
        (self.across, self.columns.len())
    }

    pub(super) fn column_of(&self, pane: usize) -> usize {
        self.columns
            .partition_point(|column| column.panes.end <= pane)
    }

    /// The panes of the columns in view.
    pub(super) fn slots(&self, window: &[usize]) -> Vec<Slot> {
        let columns = || window.iter().map(|&column| &self.columns[column]);
        let share = |column: &Column| {
            let needs = &self.needs[column.panes.clone()];
            let is_empty = needs == [FRAME_LINES + SPARE_ROWS];
            Constraint::Fill(if is_empty { 2 } else { 3 * column.span })
        };
        let areas = Split::horizontal(columns().map(share)).split(self.board);
        let mut slots = Vec::new();
        for (column, mut area) in columns().zip(areas.iter().copied()) {
            let heights = shared_out(area.height, &self.needs[column.panes.clone()]);
            for (pane, height) in column.panes.clone().zip(heights) {
                area.height = height;
                let span = column.span;
                slots.push(Slot { pane, area, span });
                area.y += height;
            }
        }
        slots
    }
}

/// Panes keep their order. They share columns only as far as it takes to bring everyone into view.
fn stacked(needs: &[u16], height: u16, across: usize) -> Vec<Column> {
    let stack = |room: u16, most: u16| {
        let mut columns: Vec<Column> = Vec::new();
        let mut used = 0;
        for (pane, need) in needs.iter().map(|&need| need.min(most)).enumerate() {
            match columns.last_mut().filter(|_| used + need <= room) {
                Some(column) => column.panes.end += 1,
                None => {
                    let panes = pane..pane + 1;
                    columns.push(Column { panes, span: 1 });
                    used = 0;
                }
            }
            used += need;
        }
        columns
    };
    let whole = [0, height / 2, height * 2 / 3, height * 5 / 6, height].map(|room| (room, height));
    let squeezed = (2..=(height / LEAST_SHARE)).map(|parts| (height, height / parts));
    let mut columns = Vec::new();
    for (room, most) in whole.into_iter().chain(squeezed) {
        columns = stack(room, most);
        if columns.len() <= across {
            break;
        }
    }
    columns
}

/// Each gets what it needs or an even part of the rest, and what is over goes to all.
fn shared_out(height: u16, needs: &[u16]) -> Vec<u16> {
    let mut least_first: Vec<_> = (0..needs.len()).collect();
    least_first.sort_by_key(|&pane| needs[pane]);
    let mut heights = vec![0; needs.len()];
    let mut left = height;
    let over = height.saturating_sub(needs.iter().sum()) / needs.len() as u16;
    for (served, pane) in least_first.into_iter().enumerate() {
        heights[pane] = match (needs.len() - served) as u16 {
            1 => left,
            waiting => (needs[pane] + over).min(left / waiting),
        };
        left -= heights[pane];
    }
    heights
}
