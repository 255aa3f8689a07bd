//! The board from its title bar to its last pane.

use super::{bars, detail, header, rows};
use crate::party::Carrier;
use crate::tui::board::layout::{FIGURE_LINES, Layout};
use crate::tui::board::scene::Scene;
use crate::tui::drawing::{BoardRow, Canvas, Hit, Remark, Tone, line};
use crate::tui::keys::{Action, Keymap};
use ratatui::layout::{Margin, Rect};

pub fn draw(canvas: &mut Canvas, area: Rect, layout: &Layout, scene: Scene) {
    bars::title(canvas, line(area, area.y), scene);
    bars::strip(canvas, line(area, area.y + 1), scene);
    for (slot, &pane) in scene.board.window.iter().enumerate() {
        draw_pane(canvas, layout.slot(slot), scene, pane);
    }
    if let Some(area) = layout.detail {
        detail::draw(canvas, area, scene);
    }
}

fn draw_pane(canvas: &mut Canvas, area: Rect, scene: Scene, index: usize) {
    let pane = &scene.board.panes[index];
    let Ok(carrier) = scene.party().carrier(pane.carrier) else {
        return;
    };
    let theme = canvas.theme;
    canvas.frame(
        area,
        if scene.board.focus == index {
            theme.accent
        } else {
            theme.border
        },
    );
    canvas
        .hits
        .add(area, Hit::Row(pane.carrier, BoardRow::Name));
    header::title(canvas, line(area, area.y), scene, index, carrier);
    let inner = area.inner(Margin::new(2, 1));
    header::figures(canvas, inner, scene, &scene.loads.shown()[index]);

    let list = Rect {
        x: area.x + 1,
        y: inner.y + FIGURE_LINES,
        width: area.width - 2,
        height: scene.board.height as u16,
    };
    let shown = rows::draw(canvas, list, scene, index, carrier);
    let below = pane.lines.len().saturating_sub(1 + pane.scroll + shown);
    canvas.note_more(line(inner, area.bottom() - 1), pane.scroll, below);
    if carrier.top_items().next().is_none() && scene.board.drag().is_none() && scene.may_edit() {
        let skipped = (shown as u16 + u16::from(shown > 0)).min(list.height);
        let advice = canvas.wrapped(&advice(canvas.keymap, scene, carrier), inner.width);
        canvas.lines(
            Rect {
                y: list.y + skipped,
                height: list.height - skipped,
                ..inner
            },
            &advice,
        );
    }
}

/// What to do next, in a pane with nothing in it.
fn advice(keymap: &Keymap, scene: Scene, carrier: &Carrier) -> Vec<Remark> {
    let press = |action, what| format!("Press {} {what}.", keymap.short(action));
    match scene.board.panes.len() {
        1 => vec![
            Tone::Plain.says("Nobody is here yet."),
            Tone::Plain.says(""),
            Tone::News.says(press(Action::NewCarrier, "to add a character")),
            Tone::Plain.says(press(Action::Import, "to import one from a file")),
            Tone::Plain.says(press(Action::Add, "to put loot on the Ground")),
        ],
        _ if carrier.is_stash() => vec![Tone::Faint.says(press(Action::Add, "here to add loot"))],
        _ => vec![Tone::Faint.says(press(Action::Add, "here to add gear"))],
    }
}
