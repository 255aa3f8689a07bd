//! The cursor's item and its carrier's limits, beside the panes on a wide screen.

use crate::reports::explain::{explain_item, limits_of_carrier};
use crate::tui::board::scene::Scene;
use crate::tui::drawing::{Canvas, Styled, popup};
use ratatui::layout::{Margin, Rect};

pub fn draw(canvas: &mut Canvas, area: Rect, scene: Scene) {
    let ledger = scene.loads.after_drop().unwrap_or(scene.ledger());
    let carrier = ledger
        .party()
        .carrier(scene.board.carrier())
        .map(|carrier| limits_of_carrier(ledger, carrier));
    let item = scene
        .board
        .item(ledger.party())
        .map(|item| explain_item(ledger, item));
    canvas.frame(area, canvas.theme.border);
    let inner = area.inner(Margin::new(2, 1));
    let mut lines = Vec::new();
    for table in carrier.iter().chain(&item) {
        lines.push((canvas.theme.accent.bold(), table.title.clone()));
        let widths = table.widths(inner.width.into());
        for row in &table.rows {
            lines.extend(popup::styled(canvas, table, row, &widths, inner.width));
        }
        lines.push(Styled::default());
    }
    canvas.lines(inner, &lines);
}
