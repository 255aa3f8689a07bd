//! From keys, the mouse and passing time to actions.

use super::state::PartyScreen;
use crate::actions::moving::IfFull;
use crate::party::{Error, Result};
use crate::refuse;
use crate::tui::board::{Grip, Released};
use crate::tui::dialogs::Menu;
use crate::tui::drawing::{Hit, Hits, PRESS, Tone, wheel};
use crate::tui::keys::{Action, Context, Input, Key};
use crate::tui::screens::messages::Messages;
use crate::tui::screens::request::TerminalRequest;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseEvent};

impl PartyScreen {
    pub(crate) fn update(&mut self, input: Input, hits: &Hits) -> Option<TerminalRequest> {
        let escaped = self.escaped.take();
        let handled = match input {
            Input::Key(key) => self.key(key),
            Input::Mouse(mouse) => self.mouse(mouse, hits.at(mouse)),
            Input::Paste(text) => self.paste(&text),
            Input::NotEscape => {
                if let Some(escaped) = escaped {
                    (self.dialog, self.board) = escaped;
                    self.catch_up();
                }
                Ok(())
            }
        };
        self.finish(handled);
        self.for_terminal.take()
    }

    /// Picks up other people's edits and finished plans. True if there is something new to draw.
    pub(crate) fn tick(&mut self) -> bool {
        let was_veiled = self.session.is_veiled();
        let is_changed = self.session.refresh();
        if self.session.is_veiled() && !was_veiled {
            self.dialog = None;
        }
        if is_changed {
            // What was last heard may have become a secret.
            self.messages = Messages::default();
            let subject = self.board.subject();
            self.catch_up();
            self.board.hold_what_is_left(self.session.party());
            if let Some(menu) = &mut self.dialog
                && menu.context() == Context::Menu
                && subject != self.board.subject()
            {
                *menu = Box::new(Menu::too_late());
            }
        }
        let was_busy = self.is_busy();
        let mut handled = Ok(());
        if let Some(dialog) = &mut self.dialog {
            if is_changed {
                dialog.catch_up(&self.session);
            }
            if let Some(action) = dialog.poll() {
                handled = self.perform(action, 0);
            }
        }
        let has_news = is_changed || was_busy != self.is_busy();
        if has_news {
            self.finish(handled);
        }
        has_news
    }

    /// After any input: shows a refusal, and brings the previews up to date.
    fn finish(&mut self, handled: Result<()>) {
        if let Err(why) = handled {
            self.messages.say(Tone::Bad.says(self.keymap.error(&why)));
        }
        self.loads
            .look_ahead(&self.session, &self.board, &self.keymap);
        self.is_dialog_prepared = false;
    }

    fn key(&mut self, key: KeyEvent) -> Result<()> {
        self.messages.clear();
        let context = match (&self.dialog, self.board.drag()) {
            (Some(dialog), _) => dialog.context(),
            (None, Some(_)) => Context::Drag,
            (None, None) => Context::Board,
        };
        let is_line_feed = key.code == KeyCode::Char('j') && key.modifiers == KeyModifiers::CONTROL;
        let action = self.keymap.action(context, key.into());
        if self
            .dialog
            .as_mut()
            .is_some_and(|dialog| dialog.choose(key.into()))
        {
            return self.perform(Action::Accept, 0);
        }
        match (action, &mut self.dialog) {
            (Some((action, nth)), _) => self.perform(action, nth)?,
            (None, Some(dialog)) if !is_line_feed => dialog.type_key(key, &self.session),
            (None, Some(dialog)) if dialog.takes_lines() => dialog.paste("\n"),
            (None, Some(_)) => self.perform(Action::Accept, 0)?,
            (None, None) => self.press_letter(key.into())?,
        }
        Ok(())
    }

    /// A place's letter puts the drag down there, and its capital takes the drag there.
    fn press_letter(&mut self, key: Key) -> Result<()> {
        let (Some(letter), Some(here)) = (key.letter(), self.loads.offers.here()) else {
            return Ok(());
        };
        match here.spot_of(letter) {
            Some(spot) if letter.is_lowercase() => {
                self.put_down_at(spot).map_err(Error::without_hint)?
            }
            Some(spot) => self.board.go_to_spot(self.session.ledger(), spot),
            None => {}
        }
        Ok(())
    }

    fn paste(&mut self, text: &str) -> Result<()> {
        let Some(dialog) = &mut self.dialog else {
            let add = self.keymap.short(Action::Add);
            refuse!(
                Invalid,
                "Pasted text is not run as keys. To paste loot, press {add} first."
            );
        };
        dialog.paste(text);
        Ok(())
    }

    fn mouse(&mut self, mouse: MouseEvent, hit: Option<Hit>) -> Result<()> {
        if mouse.kind == PRESS {
            self.messages.clear();
        }
        let action = match (mouse.kind, hit, &mut self.dialog) {
            (PRESS, Some(Hit::Hint(action)), _) => Some(action),
            (PRESS, Some(Hit::Choice(index)), Some(dialog)) => dialog.click(index),
            (PRESS, hit, Some(menu))
                if menu.context() == Context::Menu && hit != Some(Hit::Dialog) =>
            {
                Some(Action::Cancel)
            }
            (PRESS, Some(Hit::Destination(spot)), None) => return self.put_down_at(spot),
            (kind, _, Some(_)) => wheel(kind),
            (_, _, None) => {
                let released =
                    self.pointer
                        .handle(&mut self.board, self.session.ledger(), mouse, hit)?;
                return released.map_or(Ok(()), |released| self.release(released));
            }
        };
        action.map_or(Ok(()), |action| self.perform(action, 0))
    }

    fn release(&mut self, released: Released) -> Result<()> {
        let dropped = match released {
            Released::OnBoard => self.put_down(IfFull::MoveWhatFits),
            Released::Elsewhere => Ok(()),
        };
        if self
            .board
            .drag()
            .is_some_and(|drag| drag.grip == Grip::Mouse)
        {
            self.cancel();
            // With the drag over, there is nothing left to force.
            return dropped.map_err(Error::without_hint);
        }
        dropped
    }
}
