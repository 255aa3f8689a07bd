//! What a frame put where, so that the mouse can find it.

use crate::party::{CarrierId, ItemId, Place, Spot};
use crate::reports::sheet::Section;
use crate::tui::keys::Action;
use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BoardRow {
    /// Drawn as the pane's title.
    Name,
    Place(Place),
    Item(ItemId),
    Outside(ItemId),
    /// On a character sheet. The cursor passes over it.
    Heading(Section),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hit {
    /// A row by what it is, not by its number, which a drag or another player may change before
    /// the next frame. A pane's header and empty space, and its entry in the strip, are its name.
    Row(CarrierId, BoardRow),
    /// A place that is offered to a drag.
    Destination(Spot),
    Hint(Action),
    /// A row or field of the open dialog.
    Choice(usize),
    /// The rest of the open dialog.
    Dialog,
}

/// What a frame put where. Later entries lie on top.
#[derive(Debug, Default)]
pub struct Hits(Vec<(Rect, Hit)>);

impl Hits {
    pub fn add(&mut self, area: Rect, hit: Hit) {
        self.0.push((area, hit));
    }

    /// Where it was last put.
    pub fn area_of(&self, hit: Hit) -> Option<Rect> {
        let found = self.0.iter().rfind(|(_, other)| *other == hit);
        found.map(|(area, _)| *area)
    }

    pub fn at(&self, mouse: MouseEvent) -> Option<Hit> {
        self.0
            .iter()
            .rfind(|(area, _)| area.contains(Position::new(mouse.column, mouse.row)))
            .map(|(_, hit)| *hit)
    }
}

pub const PRESS: MouseEventKind = MouseEventKind::Down(MouseButton::Left);

/// The action that the wheel stands for in a list.
pub fn wheel(kind: MouseEventKind) -> Option<Action> {
    match kind {
        MouseEventKind::ScrollUp => Some(Action::Previous),
        MouseEventKind::ScrollDown => Some(Action::Next),
        _ => None,
    }
}
