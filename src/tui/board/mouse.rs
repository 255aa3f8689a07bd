//! What pressing, dragging and releasing the mouse do on the board.

use super::drag::Grip;
use super::state::Board;
use crate::actions::Portion;
use crate::party::{CarrierId, Result};
use crate::rules::Ledger;
use crate::tui::drawing::PRESS;
use crate::tui::drawing::{BoardRow, Hit};
use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};

const WHEEL_ROWS: isize = 3;

#[derive(Default)]
pub struct Pointer {
    /// The row where the button went down.
    pressed: Option<(CarrierId, BoardRow)>,
    column: u16,
    row: u16,
}

/// Where the button came up during a drag.
#[derive(Clone, Copy, PartialEq)]
pub enum Released {
    OnBoard,
    Elsewhere,
}

impl Pointer {
    pub fn handle(
        &mut self,
        board: &mut Board,
        ledger: &Ledger,
        mouse: MouseEvent,
        hit: Option<Hit>,
    ) -> Result<Option<Released>> {
        let has_moved = (self.column, self.row) != (mouse.column, mouse.row);
        self.column = mouse.column;
        self.row = mouse.row;
        let under = match hit {
            Some(Hit::Row(carrier, row)) => Some((carrier, row)),
            _ => None,
        };
        match (mouse.kind, under) {
            (MouseEventKind::ScrollUp, Some((carrier, _))) => board.scroll(carrier, -WHEEL_ROWS),
            (MouseEventKind::ScrollDown, Some((carrier, _))) => board.scroll(carrier, WHEEL_ROWS),
            (PRESS, Some((carrier, row))) => {
                board.point(carrier, row);
                self.pressed = under;
            }
            (MouseEventKind::Drag(MouseButton::Left), Some(under)) => {
                self.drag_to(board, ledger, under)?
            }
            (MouseEventKind::Up(MouseButton::Left), _) => {
                // Letting go where the pointer last was means the target that was previewed
                // there, even if the rows that the drag added have since pushed another under it.
                if let Some(under) = under.filter(|_| has_moved) {
                    self.drag_to(board, ledger, under)?;
                }
                match (self.pressed.take(), board.drag(), under) {
                    (Some(_), None, Some(_)) => board.toggle_fold(ledger),
                    (Some(_), Some(_), Some(_)) => return Ok(Some(Released::OnBoard)),
                    (Some(_), Some(_), None) => return Ok(Some(Released::Elsewhere)),
                    _ => {}
                }
            }
            _ => {}
        }
        Ok(None)
    }

    fn drag_to(
        &self,
        board: &mut Board,
        ledger: &Ledger,
        under: (CarrierId, BoardRow),
    ) -> Result<()> {
        let Some(pressed) = self.pressed else {
            return Ok(());
        };
        if let (None, (_, BoardRow::Item(id))) = (board.drag(), pressed)
            && under != pressed
        {
            let portions = if board.marks.contains(&id) {
                board.chosen(ledger.party())?
            } else {
                board.clear_marks();
                vec![Portion::all(ledger.party().item(id)?)]
            };
            board.pick_up(ledger, &portions, Grip::Mouse)?;
        }
        if board.drag().is_some() {
            board.point(under.0, under.1);
        }
        Ok(())
    }
}

impl Board {
    /// Goes to a row, but nothing scrolls under the pointer.
    fn point(&mut self, carrier: CarrierId, row: BoardRow) {
        self.go_to_row(carrier, row);
        self.follows_cursor = false;
    }

    fn scroll(&mut self, carrier: CarrierId, by: isize) {
        if let Some(pane) = self.pane_of(carrier) {
            self.panes[pane].scroll = self.panes[pane].scroll.saturating_add_signed(by);
            self.follows_cursor = false;
        }
    }
}
