//! The rows of a carrier's tree that are in view.

use crate::actions::lighting::is_burning_low;
use crate::party::text::capitalised;
use crate::party::{Carrier, CarrierKind, Item, Party, Place, Spot};
use crate::reports::{cut, width};
use crate::rules::{Fill, ItemLoad, Scale};
use crate::tui::board::drag::Grip;
use crate::tui::board::loads::Preview;
use crate::tui::board::pane::{Line, Pane};
use crate::tui::board::scene::Scene;
use crate::tui::config::Theme;
use crate::tui::drawing::{BoardRow, Canvas, Hit, Pen, line};
use crate::wording;
use ratatui::layout::Rect;
use ratatui::style::Style;
use std::borrow::Cow;
use std::iter;

/// Deeper rows are indented no further, so that their names keep some room.
const DEEPEST_INDENT: u8 = 8;

/// Returns how many of the pane's rows were drawn.
pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    scene: Scene,
    index: usize,
    carrier: &Carrier,
) -> usize {
    let pane = &scene.board.panes[index];
    let after = scene.loads.after_drop().and_then(|after| {
        Some((
            after.party(),
            after.scale(after.party().carrier(carrier.id).ok()?),
        ))
    });
    let rows = Rows {
        scene,
        theme: canvas.theme,
        pane,
        carrier,
        scale: scene.ledger().scale(carrier),
        after,
    };
    let mut areas = (area.top()..area.bottom()).map(|y| line(area, y));
    let mut shown = 0;
    // The name is the pane's title, but a ghost may hang below it.
    for row in iter::once(0).chain(pane.scroll + 1..pane.lines.len()) {
        let has_cursor = scene.board.focus == index && row == pane.cursor;
        if row > 0 {
            let Some(area) = areas.next() else { break };
            rows.draw_line(
                canvas.pen(Rect {
                    width: area.width - 1,
                    ..area
                }),
                pane.lines[row],
            );
            canvas
                .hits
                .add(area, Hit::Row(pane.carrier, pane.lines[row].row));
            if has_cursor {
                canvas.pen(area).put(">", Style::new());
                canvas.highlight(area);
            }
            shown += 1;
        }
        if has_cursor
            && let Some(ghost) = rows.ghost()
            && let Some(area) = areas.next()
        {
            canvas
                .pen(area)
                .skip(1 + ghost.indent)
                .put(&ghost.text, ghost.style);
        }
    }
    shown
}

struct Rows<'a> {
    scene: Scene<'a>,
    theme: Theme,
    pane: &'a Pane,
    carrier: &'a Carrier,
    scale: Scale<'a>,
    /// The party and this carrier's scale after the drop.
    after: Option<(&'a Party, Scale<'a>)>,
}

/// The line below the cursor that shows a keyboard drag where it would land.
struct Ghost {
    text: String,
    style: Style,
    indent: usize,
}

fn indent_of(depth: u8) -> usize {
    2 * usize::from(depth.min(DEEPEST_INDENT))
}

impl Rows<'_> {
    fn ghost(&self) -> Option<Ghost> {
        let drag = self
            .scene
            .board
            .drag()
            .filter(|drag| drag.grip == Grip::Keys)?;
        let Line { row, depth } = self.pane.line();
        let is_inside = match row {
            BoardRow::Item(id) => drag.would_go_inside(self.scene.party(), id),
            row => matches!(row, BoardRow::Outside(_)),
        };
        let (style, text) = match self.scene.loads.preview()? {
            Ok(preview) if !preview.changes_anything && preview.attempt.obstacle.is_none() => {
                return None;
            }
            Ok(Preview { attempt, .. }) if !attempt.movement.things.is_empty() => (
                self.theme.accent,
                format!("+ {}", wording::things(&attempt.movement.things)),
            ),
            _ => (self.theme.bad, format!("! {}", drag.label())),
        };
        Some(Ghost {
            text,
            style: style.bold(),
            indent: indent_of(depth) + 2 * usize::from(is_inside),
        })
    }

    fn draw_line(&self, mut pen: Pen, line: Line) {
        match line.row {
            BoardRow::Name => {}
            BoardRow::Outside(_) => {
                _ = pen
                    .skip(3 + indent_of(line.depth))
                    .put("Lashed outside", self.theme.accent)
            }
            BoardRow::Place(place) => self.draw_heading(pen, place),
            BoardRow::Item(id) => {
                if let Ok(item) = self.scene.party().item(id) {
                    self.draw_item(pen, item, line.depth);
                }
            }
        }
    }

    fn draw_heading(&self, mut pen: Pen, place: Place) {
        let theme = self.theme;
        let is_empty = self.carrier.place(place).is_empty();
        let (remark, style) = match place {
            Place::Hands if is_empty => (" · free", theme.faint),
            Place::Hands if self.scale.is_overfull(Spot::On(self.carrier.id, place)) => {
                (" · too full!", theme.bad.bold())
            }
            Place::Carried
                if !is_empty
                    && self.carrier.kind == CarrierKind::Character
                    && self.scene.rules().needs_stowing() =>
            {
                (" · not stowed", theme.bad)
            }
            _ => ("", Style::new()),
        };
        pen.skip(1)
            .put(&capitalised(place.word()), theme.accent)
            .put(remark, style);
    }

    fn draw_item(&self, mut pen: Pen, item: &Item, depth: u8) {
        let theme = self.theme;
        let board = self.scene.board;
        let is_lifted = board.drag().is_some_and(|drag| drag.holds(item.id));
        let style = if is_lifted {
            theme.accent.italic()
        } else {
            Style::new()
        };
        let marker = if is_lifted {
            "«"
        } else if board.marks.contains(&item.id) {
            "•"
        } else {
            ""
        };
        let fold = match item.kind.container {
            None => "  ",
            Some(_) if !item.holds_anything() => "· ",
            Some(_) if self.pane.is_open(item, depth, &board.folds) => "▾ ",
            Some(_) => "▸ ",
        };
        pen.put(marker, theme.accent.bold())
            .skip(1 + indent_of(depth) - width(marker))
            .put(fold, theme.faint);
        self.draw_figures(&mut pen, item, style);

        let marks = self.marks_after(item);
        let needed: usize = marks.iter().map(|(mark, _)| 1 + width(mark)).sum();
        pen.put(
            &cut(&item.label(), pen.room().saturating_sub(needed)),
            style,
        );
        for (mark, style) in marks {
            pen.skip(1).put(&mark, style);
        }
    }

    /// What follows an item's name, which gives way to it.
    fn marks_after(&self, item: &Item) -> Vec<(Cow<'static, str>, Style)> {
        let theme = self.theme;
        let is_urgent = is_burning_low(item)
            || item
                .state
                .charges
                .is_some_and(|charges| charges.left() == 0);
        let state_style = if is_urgent { theme.bad } else { theme.accent };
        let is_idle = item.needs_attunement() && self.scene.party().attuned_to(item).is_none();
        let marks = [
            wording::state(item).map(|state| (state.into(), state_style)),
            item.kind
                .magic
                .as_ref()
                .map(|_| (if is_idle { "✧" } else { "✦" }.into(), theme.accent)),
            wording::secrets::marks(item).map(|marks| (marks.into(), theme.secret)),
            item.state.pinned.then(|| ("*".into(), theme.accent)),
            item.state.handy.then(|| ("+".into(), theme.accent)),
        ];
        marks.into_iter().flatten().collect()
    }

    /// From the right: the load, and then how full a container is if its name keeps some room.
    fn draw_figures(&self, pen: &mut Pen, item: &Item, style: Style) {
        const LOAD_WIDTH: usize = 5;
        const LEAST_NAME: usize = 6;
        let theme = self.theme;
        let load = self.scale.item_load(item);
        let style = match load {
            ItemLoad::Known(_) => style,
            ItemLoad::Unknown | ItemLoad::AtLeast(_) => theme.bad,
            ItemLoad::Free | ItemLoad::FlatGear => theme.faint,
        };
        let load = wording::item_load(load, self.scene.rules());
        pen.put_right(&load, style)
            .skip_right(LOAD_WIDTH.saturating_sub(width(&load)).max(1));
        if let Some((text, fill)) = self.fullness(item)
            && width(&text) + LEAST_NAME < pen.room()
        {
            pen.put_right(
                &text,
                if fill.is_over() {
                    theme.bad.bold()
                } else {
                    theme.faint
                },
            );
        }
    }

    /// " 195/400", or " 195 → 270/400" if the drop changes it.
    fn fullness(&self, item: &Item) -> Option<(String, Fill)> {
        item.kind.container.as_ref()?;
        let rules = self.scene.rules();
        let fill_on = |scale: &Scale| {
            scale
                .fills(Spot::In(item.id))
                .max_by_key(|fill| fill.is_over())
        };
        let stays = |party: &Party| {
            party
                .holder(item.id)
                .is_ok_and(|holder| holder.id == self.carrier.id)
        };
        let now = fill_on(&self.scale)?;
        let then = self
            .after
            .as_ref()
            .filter(|(party, _)| stays(party))
            .and_then(|(_, scale)| fill_on(scale))
            .unwrap_or(now);
        let (held, holds) = then.shown(rules);
        let change = if now == then {
            held
        } else {
            format!("{} → {held}", now.shown(rules).0)
        };
        Some((
            format!(" {change}/{holds}{}", if then.is_over() { "!" } else { "" }),
            then,
        ))
    }
}
