//! Where the panes go.

use ratatui::layout::Rect;

const PANE_WIDTH: u16 = 38;
const WIDEST_PANE: u16 = 64;
const DETAIL_WIDTH: u16 = 40;
/// The title and the strip.
const TOP: u16 = 2;
/// Two lines of status and the hint bar.
const BOTTOM: u16 = 3;
/// A pane's load, gauge and tier.
pub const FIGURE_LINES: u16 = 3;

pub struct Layout {
    board: Rect,
    pub(super) detail: Option<Rect>,
    across: u16,
    down: u16,
}

impl Layout {
    /// All between the strip and the hint bar.
    pub fn between_bars(area: Rect) -> Rect {
        Rect {
            y: area.y + TOP,
            height: area.height - TOP - 1,
            ..area
        }
    }

    pub fn of(area: Rect, carriers: usize) -> Self {
        let carriers = carriers as u16;
        let mut board = Rect {
            y: area.y + TOP,
            height: area.height.saturating_sub(TOP + BOTTOM),
            ..area
        };
        let detail = (area.width >= PANE_WIDTH * carriers.clamp(2, 3) + DETAIL_WIDTH).then(|| {
            board.width = (area.width - DETAIL_WIDTH).min(WIDEST_PANE * carriers);
            Rect {
                x: board.right(),
                width: area.width - board.width,
                ..board
            }
        });
        let most = (board.width / PANE_WIDTH).max(1);
        let down = if carriers > most && board.height >= 40 {
            2
        } else {
            1
        };
        let height = board.height - board.height % down;
        let detail = detail.map(|detail| Rect { height, ..detail });
        Self {
            board,
            detail,
            across: most.min(carriers.div_ceil(down)).max(1),
            down,
        }
    }

    pub fn slots(&self) -> usize {
        usize::from(self.across * self.down)
    }

    /// The rows of items that a pane has room for.
    pub fn rows(&self) -> usize {
        (self.board.height / self.down)
            .saturating_sub(FIGURE_LINES + 2)
            .max(1)
            .into()
    }

    pub(super) fn slot(&self, index: usize) -> Rect {
        let column = index as u16 % self.across;
        let row = index as u16 / self.across;
        let edge = |column: u16| {
            self.board.x
                + (u32::from(self.board.width) * u32::from(column) / u32::from(self.across)) as u16
        };
        let height = self.board.height / self.down;
        Rect::new(
            edge(column),
            self.board.y + row * height,
            edge(column + 1) - edge(column),
            height,
        )
    }
}
