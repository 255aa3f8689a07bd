//! What the party's screen holds, and how it is drawn.

use crate::rules::Ledger;
use crate::session::Session;
use crate::tui::board::{Board, Loads, Pointer, Scene, board_hints, view};
use crate::tui::dialogs::{CommandLine, Dialog};
use crate::tui::drawing::{Canvas, line};
use crate::tui::keys::{Action, Keymap};
use crate::tui::screens::foot::Foot;
use crate::tui::screens::messages::Messages;
use crate::tui::screens::request::TerminalRequest;
use crate::tui::screens::shortcuts;
use ratatui::layout::Rect;
use std::time::Duration;

/// A screen that waits longer than this for the lock feels frozen.
const PATIENCE: Duration = Duration::from_millis(700);

pub struct PartyScreen {
    pub(super) session: Session,
    pub(super) keymap: Keymap,
    pub(super) board: Board,
    pub(super) loads: Loads,
    pub(super) pointer: Pointer,
    pub(super) messages: Messages,
    pub(super) dialog: Option<Box<dyn Dialog>>,
    pub(super) is_dialog_prepared: bool,
    /// What the last Esc closed, in case it was only the start of a longer key.
    pub(super) escaped: Option<(Option<Box<dyn Dialog>>, Board)>,
    pub(super) command_line: CommandLine,
    /// The one for the other view, since a GM's past commands are full of secrets.
    pub(super) other_command_line: CommandLine,
    pub(super) for_terminal: Option<TerminalRequest>,
}

impl PartyScreen {
    pub(crate) fn new(mut session: Session, keymap: Keymap) -> Self {
        session.set_patience(PATIENCE);
        session.resume_trial();
        let mut messages = Messages::default();
        messages.greet(&session, &keymap);
        messages.hear(&session.take_news(), session.ledger().rules());
        Self {
            board: Board::new(session.ledger(), &session.login.author),
            loads: Loads::of(session.ledger()),
            session,
            keymap,
            pointer: Pointer::default(),
            messages,
            dialog: None,
            is_dialog_prepared: false,
            escaped: None,
            command_line: CommandLine::default(),
            other_command_line: CommandLine::default(),
            for_terminal: None,
        }
    }

    pub fn ledger(&self) -> &Ledger {
        self.session.ledger()
    }

    /// The party as it would be after the drop, if a drag is on and can land here.
    pub fn preview(&self) -> Option<&Ledger> {
        self.loads.after_drop()
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        Scene {
            session: &self.session,
            board: &self.board,
            loads: &self.loads,
        }
    }

    pub(crate) fn allows(&self, action: Action) -> bool {
        shortcuts::check_is_allowed(action, &self.session).is_ok()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.dialog.as_ref().is_some_and(|dialog| dialog.is_busy())
    }

    /// Brings everything that is derived from the party up to date.
    pub(super) fn catch_up(&mut self) {
        self.messages
            .hear(&self.session.take_news(), self.session.ledger().rules());
        self.board.rebuild(self.session.ledger());
        self.loads.weigh_again(self.session.ledger());
    }

    pub(super) fn prepare_dialog(&mut self) {
        if let Some(dialog) = self.dialog.as_mut().filter(|_| !self.is_dialog_prepared) {
            dialog.prepare(&self.session, &self.keymap);
        }
        self.is_dialog_prepared = true;
    }

    pub(crate) fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        self.prepare_dialog();
        let body = Rect {
            y: area.y + view::BAR_LINES,
            height: area.height - view::BAR_LINES - 1,
            ..area
        };
        let foot = Foot::of(
            canvas,
            body,
            &self.messages,
            self.scene(),
            self.dialog.as_deref(),
        );
        let above = foot.draw(canvas, body);
        let layout = self
            .board
            .fit(self.session.ledger(), above, body.height - 1);
        view::draw(canvas, area, &layout, self.scene());
        let hints = match &self.dialog {
            Some(dialog) => {
                dialog.draw(canvas, above);
                dialog.hints()
            }
            None => board_hints(self.scene(), self.messages.tells_of_edit),
        };
        hints.draw(canvas, line(area, area.bottom() - 1));
    }
}
