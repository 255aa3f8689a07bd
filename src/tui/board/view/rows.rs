//! The rows of a pane that are in view, with their gutter, the cursor and a drag's ghost.

use super::thing::Things;
use crate::party::{Carrier, CarrierKind, ItemId, Place, Spot};
use crate::reports::sheet::Section;
use crate::tui::board::berth::Berth;
use crate::tui::board::drag::Grip;
use crate::tui::board::layout::Slot;
use crate::tui::board::loads::Preview;
use crate::tui::board::pane::{Line, Pane};
use crate::tui::board::scene::Scene;
use crate::tui::board::state::View;
use crate::tui::drawing::{BoardRow, Canvas, Hit, line};
use crate::wording;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use std::iter;

/// Returns the first of the pane's rows that there was no room for.
pub fn draw(canvas: &mut Canvas, area: Rect, scene: Scene, slot: Slot, carrier: &Carrier) -> usize {
    let pane = &scene.board.panes[slot.pane];
    let has_loose = carrier.kind == CarrierKind::Character && !carrier.carried.is_empty();
    let rows = Rows {
        scene,
        pane,
        carrier,
        things: Things::of(scene, canvas.theme, pane, carrier),
        gutter: match carrier.kind.places().len() {
            1 => 0,
            _ => 5 + u16::from(has_loose),
        },
    };
    let cursor = (scene.board.focus == slot.pane).then_some(pane.cursor);
    let mut flow = Flow::of(area, slot, pane, scene.board.view);
    let mut above = None;
    // The name is the pane's title, but a ghost may hang below it.
    for row in iter::once(0).chain(pane.scroll + 1..pane.lines.len()) {
        let this = pane.lines[row];
        if row > 0 && this.is_drawn {
            let Some(area) = flow.next(row) else {
                return row;
            };
            rows.draw_line(canvas, area, this, above.filter(|_| area.y > flow.area.y));
            above = this.berth;
            if cursor == Some(row) {
                canvas.point_at(area);
            } else if cursor == Some(row - 1) && !pane.lines[row - 1].is_drawn && !rows.has_ghost()
            {
                canvas.point_at(Rect {
                    width: rows.gutter,
                    ..area
                });
            }
        }
        if cursor == Some(row)
            && rows.has_ghost()
            && let Some(area) = flow.next(0)
        {
            rows.draw_ghost(canvas, area);
        }
    }
    pane.lines.len()
}

/// The lines of a pane, down one column and then the next.
struct Flow<'a> {
    pane: &'a Pane,
    area: Rect,
    columns: u16,
    /// On a sheet that has room, whole sections go to the next column to stay within this.
    balanced: Option<u16>,
    /// Failing that, there is at least room to keep each heading with its first thing.
    has_slack: bool,
    column: u16,
    y: u16,
}

impl<'a> Flow<'a> {
    fn of(area: Rect, slot: Slot, pane: &'a Pane, view: View) -> Self {
        let mut flow = Self {
            pane,
            area,
            columns: slot.span,
            balanced: None,
            has_slack: pane.lines.len() + usize::from(slot.span) <= slot.rows(),
            column: 0,
            y: 0,
        };
        if view == View::Sheet && pane.lines.len() <= slot.rows() {
            let holds_all = |&height: &u16| {
                let mut trial = Self {
                    balanced: Some(height),
                    ..flow
                };
                (1..pane.lines.len()).all(|row| trial.next(row).is_some() && trial.y <= height)
            };
            flow.balanced = (1..=area.height).find(holds_all);
        }
        flow
    }

    fn next(&mut self, row: usize) -> Option<Rect> {
        let mut is_full = self.y >= self.area.height;
        if self.pane.is_heading(row) && self.y > 0 {
            let things = (row + 1..self.pane.lines.len()).take(self.area.height.into());
            let things = things.take_while(|&row| !self.pane.is_heading(row)).count() as u16;
            if let Some(height) = self.balanced {
                self.y += 1;
                is_full = self.y + 1 + things > height;
            } else if self.has_slack {
                is_full = self.y + 1 >= self.area.height;
            }
        }
        if is_full {
            self.column += 1;
            self.y = 0;
        }
        self.y += 1;
        let width = self.area.width / self.columns;
        (self.column < self.columns && self.y <= self.area.height).then(|| Rect {
            x: self.area.x + self.column * width,
            width,
            ..line(self.area, self.area.y + self.y - 1)
        })
    }
}

struct Rows<'a> {
    scene: Scene<'a>,
    pane: &'a Pane,
    carrier: &'a Carrier,
    things: Things<'a>,
    /// The width for the word that says where each thing is.
    gutter: u16,
}

impl Rows<'_> {
    fn after_gutter(&self, area: Rect) -> Rect {
        Rect {
            x: area.x + 1 + self.gutter,
            width: area.width.saturating_sub(1 + self.gutter),
            ..area
        }
    }

    /// Whether a line below the cursor shows a keyboard drag where it would land.
    fn has_ghost(&self) -> bool {
        let board = self.scene.board;
        let is_idle = matches!(
            self.scene.loads.preview(),
            Some(Ok(preview)) if !preview.changes_anything && preview.attempt.obstacle.is_none()
        );
        board.view == View::Carriers
            && board.drag().is_some_and(|drag| drag.grip == Grip::Keys)
            && !is_idle
    }

    fn draw_ghost(&self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let party = self.scene.party();
        let Some(drag) = self.scene.board.drag() else {
            return;
        };
        let Line {
            row,
            depth,
            is_drawn,
            ..
        } = self.pane.line();
        let is_inside = matches!(row, BoardRow::Item(id) if drag.would_go_inside(party, id));
        let (style, text) = match self.scene.loads.preview() {
            Some(Ok(Preview { attempt, .. })) if !attempt.movement.things.is_empty() => (
                theme.accent.bold(),
                format!("+ {}", wording::things(&attempt.movement.things)),
            ),
            _ => (theme.bad.bold(), format!("! {}", drag.label())),
        };
        let target = self
            .scene
            .board
            .drop_target(party)
            .ok()
            .filter(|_| row != BoardRow::Name);
        if let Some(berth) = target.and_then(|to| Berth::of(party, self.carrier, to.spot())) {
            canvas.pen(area).skip(1).put(berth.word(), style);
        }
        let indent = 2 * usize::from(depth + u8::from(is_inside)).min(8);
        canvas
            .pen(self.after_gutter(area))
            .skip(indent)
            .put(&text, style);
        if !is_drawn {
            canvas.point_at(area);
        }
    }

    /// `above` is where the thing on the line above is.
    fn draw_line(&self, canvas: &mut Canvas, area: Rect, line: Line, above: Option<Berth>) {
        let theme = canvas.theme;
        if let BoardRow::Heading(section) = line.row {
            return self.draw_heading(canvas, area, section);
        }
        canvas.hits.add(area, Hit::Row(self.carrier.id, line.row));
        if let Some(berth) = line.berth {
            let style = self.gutter_style(canvas, berth, above);
            canvas.pen(area).skip(1).put(berth.word(), style);
        }

        let words = match line.row {
            BoardRow::Item(id) => return self.draw_thing(canvas, area, id, line.depth),
            BoardRow::Place(Place::Hands) => "both free",
            BoardRow::Outside(_) => "nothing outside",
            _ => "nothing",
        };
        let indent = 2 * usize::from(line.depth) + 2;
        canvas
            .pen(self.after_gutter(area))
            .skip(indent)
            .put(words, theme.border);
    }

    fn draw_thing(&self, canvas: &mut Canvas, area: Rect, id: ItemId, depth: u8) {
        let Scene { board, .. } = self.scene;
        let party = self.scene.party();
        let accent = canvas.theme.accent.bold();
        if let Ok(item) = party.item(id) {
            self.things
                .draw(canvas.pen(self.after_gutter(area)), item, depth);
        }
        match board.drag() {
            Some(drag) if drag.holds(id) => _ = canvas.pen(area).put("«", accent),
            None if board.is_marked(id) => _ = canvas.pen(area).put("•", accent),
            _ => {}
        }
        // The mouse can drop on a place by its word.
        if let (Some(_), Ok(Spot::On(carrier, place))) = (board.drag(), party.spot_of(id)) {
            let word = Rect {
                width: self.gutter,
                ..area
            };
            canvas
                .hits
                .add(word, Hit::Row(carrier, BoardRow::Place(place)));
        }
    }

    /// A word stands out where it changes.
    fn gutter_style(&self, canvas: &Canvas, berth: Berth, above: Option<Berth>) -> Style {
        let theme = canvas.theme;
        let hands = Spot::On(self.carrier.id, Place::Hands);
        match berth {
            Berth::Hand if self.things.scale.is_overfull(hands) => theme.bad.bold(),
            Berth::Loose
                if !self.carrier.carried.is_empty() && self.scene.rules().needs_stowing() =>
            {
                theme.fair
            }
            _ if berth == Berth::Deep || above == Some(berth) => theme.faint,
            _ => Style::new(),
        }
    }

    fn draw_heading(&self, canvas: &mut Canvas, area: Rect, section: Section) {
        let theme = canvas.theme;
        let mut pen = canvas.pen(area.inner(Margin::new(1, 0)));
        pen.put(section.title(), theme.accent.bold()).skip(1);
        let rule = "─".repeat(pen.room());
        pen.put(&rule, theme.border);
    }
}
