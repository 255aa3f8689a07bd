//! The board from its title bar to its last pane.

use super::{bars, detail, header, overview, rows};
use crate::party::{Carrier, CarrierKind};
use crate::tui::board::layout::{FRAME_LINES, Layout, Slot};

use crate::tui::board::scene::Scene;
use crate::tui::board::state::View;
use crate::tui::drawing::{BoardRow, Canvas, Hit, Remark, Tone, line};
use crate::tui::keys::{Action, Keymap};
use ratatui::layout::{Margin, Rect};

/// The title and the strip.
pub const BAR_LINES: u16 = 2;

pub fn draw(canvas: &mut Canvas, area: Rect, layout: &Layout, scene: Scene) {
    bars::title(canvas, line(area, area.y), scene);
    bars::strip(canvas, line(area, area.y + 1), scene);
    if scene.board.view == View::Overview {
        return overview::draw(canvas, layout.board(), scene);
    }
    for &slot in &scene.board.slots {
        draw_pane(canvas, slot, scene);
    }
    if let Some(area) = layout.detail {
        detail::draw(canvas, area, scene);
    }
}

fn draw_pane(canvas: &mut Canvas, slot: Slot, scene: Scene) {
    let area = slot.area;
    let pane = &scene.board.panes[slot.pane];
    let carrier = scene.party().carrier(pane.carrier).ok();
    let Some(carrier) = carrier.filter(|_| area.height >= FRAME_LINES) else {
        return;
    };
    let theme = canvas.theme;
    let is_focused = scene.board.focus == slot.pane;
    canvas.frame(
        area,
        if is_focused {
            theme.accent
        } else {
            theme.border
        },
    );
    canvas
        .hits
        .add(area, Hit::Row(pane.carrier, BoardRow::Name));
    header::title(canvas, line(area, area.y), scene, slot.pane, carrier);
    let inner = area.inner(Margin::new(2, 1));
    let change = &scene.loads.shown()[slot.pane];
    header::figures(canvas, line(inner, inner.y), scene, change);

    let list = Rect {
        y: inner.y + 1,
        height: area.height - FRAME_LINES,
        ..area.inner(Margin::new(1, 0))
    };
    let unseen = rows::draw(canvas, list, scene, slot, carrier);
    let border = line(list, area.bottom() - 1);
    let above = pane.drawn_among(1..pane.scroll + 1);
    let rest = canvas.note_more(border, above, pane.drawn_among(unseen..pane.lines.len()));
    header::tier(canvas, rest, scene, change, carrier);
    if pane.things == 0 && scene.board.drag().is_none() && scene.may_edit() {
        let advice = canvas.wrapped(&advice(canvas.keymap, scene, carrier), inner.width);
        canvas.lines(list.inner(Margin::new(1, 0)), &advice);
    }
}

/// What to do next, in a pane with nothing in it.
fn advice(keymap: &Keymap, scene: Scene, carrier: &Carrier) -> Vec<Remark> {
    let press = |action, what: &str| format!("Press {} {what}.", keymap.short(action));
    match scene.board.panes.len() {
        1 => vec![
            Tone::Plain.says(""),
            Tone::Plain.says("Nobody is here yet."),
            Tone::Plain.says(""),
            Tone::News.says(press(Action::NewCarrier, "to add a character")),
            Tone::Plain.says(press(Action::Import, "to import one from a file")),
            Tone::Plain.says(press(Action::Add, "to put loot on the Ground")),
        ],
        _ if carrier.is_stash() => vec![Tone::Faint.says(press(Action::Add, "here to add loot"))],
        _ => {
            // Reading the catalogue takes as long as all the rest of a first frame.
            let outfit = || scene.rules().catalogue().outfits().first();
            let example = (carrier.kind == CarrierKind::Character)
                .then(outfit)
                .flatten()
                .map(|outfit| format!(", such as \"{}\"", outfit.name.to_lowercase()));
            let what = format!("here to add gear{}", example.unwrap_or_default());
            vec![Tone::Faint.says(press(Action::Add, &what))]
        }
    }
}
