//! The mouse: what is under it, and what pressing, dragging and releasing do there.

use super::Request;
use super::app::App;
use super::board::Row;
use super::keys::Action;
use super::overlay::Overlay;
use crate::actions::Portion;
use crate::party::{CarrierId, Result};
use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hit {
    /// A row by what it is, not by its number, which a drag or another player may change before
    /// the next frame. A pane's header and empty space, and its entry in the strip, are its name.
    Row(CarrierId, Row),
    Hint(Action),
    /// A row or field of the open overlay.
    Choice(usize),
    /// The rest of the open overlay.
    Overlay,
}

/// What a frame put where. Later entries lie on top.
#[derive(Debug, Default)]
pub struct Hits(Vec<(Rect, Hit)>);

impl Hits {
    pub fn add(&mut self, area: Rect, hit: Hit) {
        self.0.push((area, hit));
    }

    pub fn at(&self, mouse: MouseEvent) -> Option<Hit> {
        self.0
            .iter()
            .rfind(|(area, _)| area.contains(Position::new(mouse.column, mouse.row)))
            .map(|(_, hit)| *hit)
    }
}

pub const PRESS: MouseEventKind = MouseEventKind::Down(MouseButton::Left);
const WHEEL_ROWS: isize = 3;

/// The action that the wheel stands for in a list.
pub fn wheel(kind: MouseEventKind) -> Option<Action> {
    match kind {
        MouseEventKind::ScrollUp => Some(Action::Previous),
        MouseEventKind::ScrollDown => Some(Action::Next),
        _ => None,
    }
}

impl App {
    pub(super) fn mouse(&mut self, mouse: MouseEvent, hits: &Hits) -> Result<Option<Request>> {
        let (hit, at) = (hits.at(mouse), (mouse.column, mouse.row));
        let has_moved = std::mem::replace(&mut self.pointer, at) != at;
        if mouse.kind == PRESS {
            self.message.clear();
        }
        match (mouse.kind, hit, &mut self.overlay) {
            (PRESS, Some(Hit::Hint(action)), _) => return self.perform(action, 0),
            (PRESS, Some(Hit::Choice(index)), Some(overlay)) => match overlay {
                Overlay::List(picker) if picker.cursor == index => {
                    return self.perform(Action::Accept, 0);
                }
                Overlay::List(picker) => picker.cursor = index,
                Overlay::Form(form) if form.focus == index && form.is_on_choice() => {
                    return self.type_key(crossterm::event::KeyCode::Right.into());
                }
                Overlay::Form(form) => form.focus_on(index),
                Overlay::Loot(loot) => loot.offer = Some(index),
                Overlay::Plan(plan) => {
                    plan.cursor = index;
                    return self.perform(Action::Trim, 0);
                }
                Overlay::Prompt(_) => {}
            },
            (kind, _, Some(_)) => {
                return wheel(kind).map_or(Ok(None), |action| self.perform(action, 0));
            }
            (MouseEventKind::ScrollUp, Some(Hit::Row(carrier, _)), _) => {
                self.board.scroll(carrier, -WHEEL_ROWS)
            }
            (MouseEventKind::ScrollDown, Some(Hit::Row(carrier, _)), _) => {
                self.board.scroll(carrier, WHEEL_ROWS)
            }
            (PRESS, Some(Hit::Row(carrier, row)), _) => {
                self.board.point(carrier, row);
                self.pressed = Some((carrier, row));
            }
            (MouseEventKind::Drag(MouseButton::Left), ..) => self.drag_to(hit)?,
            (MouseEventKind::Up(MouseButton::Left), ..) => self.release(hit, has_moved)?,
            _ => {}
        }
        Ok(None)
    }

    fn drag_to(&mut self, hit: Option<Hit>) -> Result<()> {
        let (Some(Hit::Row(carrier, row)), Some(pressed)) = (hit, self.pressed) else {
            return Ok(());
        };
        if let (None, Row::Item(id)) = (&self.drag, pressed.1)
            && (carrier, row) != pressed
        {
            if !self.board.marks.contains(&id) {
                self.board.marks.clear();
            }
            let alone = self
                .board
                .marks
                .is_empty()
                .then(|| self.party().item(id).map(|item| vec![Portion::all(item)]));
            self.pick_up(alone.transpose()?, true)?;
        }
        if self.drag.is_some() {
            self.board.point(carrier, row);
        }
        Ok(())
    }

    fn release(&mut self, hit: Option<Hit>, has_moved: bool) -> Result<()> {
        // Letting go where the pointer last was means the target that was previewed there,
        // even if the rows that the drag added have since pushed another under it.
        if has_moved {
            self.drag_to(hit)?;
        }
        match (self.pressed.take(), &self.drag, hit) {
            (None, ..) => {}
            (_, None, Some(Hit::Row(..))) => self.toggle_fold(),
            (_, Some(drag), hit) => {
                let by_mouse = drag.by_mouse;
                let dropped = if matches!(hit, Some(Hit::Row(..))) {
                    self.put_down(None, false)
                } else {
                    Ok(())
                };
                if by_mouse && self.drag.is_some() {
                    self.perform(Action::Cancel, 0)?;
                }
                dropped?;
            }
            _ => {}
        }
        Ok(())
    }
}
