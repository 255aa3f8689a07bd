//! Turns the terminal's events into input, mending escape sequences that a slow link split.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEvent, MouseEventKind,
};
use std::time::{Duration, Instant};

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Key(KeyEvent),
    Mouse(MouseEvent),
    Paste(String),
    /// The last Esc was only the start of a longer key, so whatever it closed comes back.
    NotEscape,
}

/// How late the rest of a sequence may be.
const LAG: Duration = Duration::from_millis(1500);
const ALT_GR: KeyModifiers = KeyModifiers::CONTROL.union(KeyModifiers::ALT);

#[derive(Default)]
enum State {
    #[default]
    Plain,
    AfterEscape,
    InSequence(String),
    /// The mark that ends such a paste is never reported, so it lasts until all is quiet.
    InPaste(String),
}

#[derive(Default)]
pub struct Decoder {
    state: State,
    last: Option<Instant>,
}

impl Decoder {
    /// Gives up on a sequence whose end is overdue.
    pub fn expire(&mut self, now: Instant) -> Option<Input> {
        let patience = if matches!(self.state, State::InPaste(_)) {
            LAG / 3
        } else {
            LAG
        };
        self.last.take_if(|last| now - *last > patience)?;
        match std::mem::take(&mut self.state) {
            State::InPaste(text) => Some(Input::Paste(text)),
            _ => None,
        }
    }

    pub fn decode(&mut self, event: Event, now: Instant) -> Vec<Input> {
        let mut inputs = Vec::from_iter(self.expire(now));
        self.last = Some(now);
        match event {
            Event::Key(key) if key.kind == KeyEventKind::Release => {}
            // Nothing is bound to Alt: it is Esc and a key that arrived together.
            Event::Key(key)
                if key.modifiers.contains(KeyModifiers::ALT)
                    && !key.modifiers.contains(KeyModifiers::CONTROL) =>
            {
                self.key(KeyCode::Esc.into(), &mut inputs);
                self.key(
                    KeyEvent::new(key.code, key.modifiers - KeyModifiers::ALT),
                    &mut inputs,
                );
            }
            // Windows reports AltGr, which types `@` on many keyboards, as Ctrl and Alt.
            Event::Key(key) if key.modifiers.contains(ALT_GR) && is_sign(key.code) => {
                self.key(key.code.into(), &mut inputs)
            }
            Event::Key(key) => self.key(key, &mut inputs),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved => {}
            Event::Mouse(mouse) => inputs.push(Input::Mouse(mouse)),
            Event::Paste(text) => inputs.push(Input::Paste(text)),
            _ => {}
        }
        inputs
    }

    fn key(&mut self, key: KeyEvent, inputs: &mut Vec<Input>) {
        self.state = match (std::mem::take(&mut self.state), key.code) {
            (State::InPaste(text), KeyCode::Char(c))
                if !key.modifiers.contains(KeyModifiers::CONTROL) =>
            {
                State::InPaste(text + c.encode_utf8(&mut [0; 4]))
            }
            (State::InPaste(text), _) => State::InPaste(text + "\n"),
            (State::AfterEscape, KeyCode::Char('[' | 'O')) => {
                inputs.push(Input::NotEscape);
                State::InSequence(String::new())
            }
            (State::InSequence(start), KeyCode::Char(c @ '0'..='?')) => {
                State::InSequence(format!("{start}{c}"))
            }
            (State::InSequence(start), KeyCode::Char('~')) if start == "200" => {
                State::InPaste(String::new())
            }
            (State::InSequence(start), KeyCode::Char(last)) => {
                inputs.extend(sequence(&start, last).map(|code| Input::Key(code.into())));
                State::Plain
            }
            (_, code) => {
                inputs.push(Input::Key(key));
                if code == KeyCode::Esc {
                    State::AfterEscape
                } else {
                    State::Plain
                }
            }
        };
    }
}

fn is_sign(code: KeyCode) -> bool {
    code.as_char().is_some_and(|c| !c.is_ascii_alphabetic())
}

/// The keys that only move. Any other mended sequence is dropped.
fn sequence(start: &str, last: char) -> Option<KeyCode> {
    Some(match (start, last) {
        (_, 'A') => KeyCode::Up,
        (_, 'B') => KeyCode::Down,
        (_, 'C') => KeyCode::Right,
        (_, 'D') => KeyCode::Left,
        (_, 'H') | ("1", '~') => KeyCode::Home,
        (_, 'F') | ("4", '~') => KeyCode::End,
        (_, 'Z') => KeyCode::BackTab,
        ("5", '~') => KeyCode::PageUp,
        ("6", '~') => KeyCode::PageDown,
        _ => return None,
    })
}
