//! Drawing. Views read the state, paint it, and say what they put where.

mod bars;
mod canvas;
mod gauge;
mod overlays;
mod pane;
mod status;

use super::mouse::Hits;
use super::start::Start;
use super::{App, Config, Screen, hints};
use crate::commands::{explain_carrier, explain_item};
use canvas::{Canvas, line};
use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

const SMALLEST: (u16, u16) = (50, 16);
const PANE_WIDTH: u16 = 38;
const WIDEST_PANE: u16 = 64;
const DETAIL_WIDTH: u16 = 40;
/// The title and the strip.
const TOP: u16 = 2;
/// Two lines of status and the hint bar.
const BOTTOM: u16 = 3;

/// Where the panes go.
pub struct Layout {
    board: Rect,
    detail: Option<Rect>,
    across: u16,
    down: u16,
}

impl Layout {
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
            .saturating_sub(pane::CHROME)
            .max(1)
            .into()
    }

    fn slot(&self, index: usize) -> Rect {
        let (column, row) = (index as u16 % self.across, index as u16 / self.across);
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

pub(super) fn draw(frame: &mut Frame, screen: &Screen, config: &Config) -> Hits {
    let area = frame.area();
    let mut canvas = Canvas::new(frame.buffer_mut(), config);
    if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
        let notice = format!(
            "drudge needs {} by {}, and this terminal is {} by {}. Make it larger.",
            SMALLEST.0, SMALLEST.1, area.width, area.height
        );
        for (y, text) in
            (area.top()..area.bottom()).zip(textwrap::wrap(&notice, usize::from(area.width.max(1))))
        {
            canvas.pen(line(area, y)).put(&text, Style::new());
        }
    } else {
        match screen {
            Screen::Start(start) => draw_start(&mut canvas, area, start),
            Screen::Party(app) => draw_party(&mut canvas, area, app),
        }
    }
    let (hits, cursor) = canvas.finish();
    cursor
        .into_iter()
        .for_each(|cursor| frame.set_cursor_position(cursor));
    hits
}

fn draw_party(canvas: &mut Canvas, area: Rect, app: &App) {
    let layout = Layout::of(area, app.board.panes.len());
    bars::title(canvas, line(area, area.y), app);
    bars::strip(canvas, line(area, area.y + 1), app);
    for (slot, &pane) in app.board.window.iter().enumerate() {
        pane::draw(canvas, layout.slot(slot), app, pane);
    }
    if let Some(area) = layout.detail {
        draw_detail(canvas, area, app);
    }
    let above_hints = Rect {
        y: area.y + TOP,
        height: area.height - TOP - 1,
        ..area
    };
    let used = status::draw(canvas, above_hints, app);
    if let Some(overlay) = &app.overlay {
        overlays::draw(
            canvas,
            Rect {
                height: above_hints.height - used,
                ..above_hints
            },
            overlay,
        );
    }
    bars::hints(canvas, line(area, area.bottom() - 1), &app.hints());
}

/// The cursor's item and its carrier's limits, beside the panes on a wide screen.
fn draw_detail(canvas: &mut Canvas, area: Rect, app: &App) {
    let ledger = app.preview().unwrap_or(app.ledger());
    let item = app
        .board
        .item()
        .and_then(|id| ledger.party().item(id).ok())
        .map(|item| explain_item(ledger, item));
    let carrier = ledger
        .party()
        .carrier(app.board.carrier())
        .ok()
        .map(|carrier| explain_carrier(ledger, carrier, false));
    canvas.frame(area, canvas.theme.border);
    let inner = area.inner(Margin::new(2, 1));
    let mut lines = Vec::new();
    for table in carrier.iter().chain(&item) {
        lines.push((canvas.theme.accent.bold(), table.title.clone()));
        let widths = table.widths(inner.width.into());
        lines.extend(
            table
                .rows
                .iter()
                .flat_map(|row| overlays::styled(canvas, table, row, &widths, inner.width)),
        );
        lines.push((Style::new(), String::new()));
    }
    canvas.lines(inner, &lines);
}

fn draw_start(canvas: &mut Canvas, area: Rect, start: &Start) {
    use super::keys::Action::{Accept, Down, Quit, Up};
    let width = area.width.min(84) - 4;
    let height = (start.list.shown.len() as u16)
        .saturating_add(3)
        .min(area.height - 3);
    let body = Rect::new(
        area.x + (area.width - width) / 2,
        area.y + (area.height - 3 - height) / 3 + 1,
        width,
        height,
    );
    let (accent, faint) = (canvas.theme.accent, canvas.theme.faint);
    canvas.pen(line(body, body.y)).put("drudge", accent.bold());
    canvas
        .pen(line(body, body.y + 1))
        .put("Who carries what, and how fast they move.", faint);
    overlays::rows(
        canvas,
        Rect {
            y: body.y + 3,
            height: body.height - 3,
            ..body
        },
        &start.list,
        true,
    );
    let complaint = start
        .complaint
        .iter()
        .map(|text| (super::app::Tone::Bad, text.clone()))
        .collect::<Vec<_>>();
    let above_hints = Rect {
        height: area.height - 1,
        ..area
    };
    let used = status::remarks(canvas, above_hints, &complaint);
    start.form.iter().for_each(|form| {
        overlays::form(
            canvas,
            Rect {
                y: body.y + 2,
                height: (above_hints.bottom() - used).saturating_sub(body.y + 2),
                ..area
            },
            form,
        )
    });
    let list_hints = || {
        vec![
            (&[Accept][..], "open"),
            (&[Up, Down], "move"),
            (&[Quit], "quit"),
        ]
    };
    bars::hints(
        canvas,
        line(area, area.bottom() - 1),
        &start.form.as_ref().map_or_else(list_hints, hints::of_form),
    );
}
