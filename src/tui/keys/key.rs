//! One key, and its name in the config file.

use crate::party::text::{excerpt, list};
use crate::party::{Error, Result};
use crate::refuse;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key {
    pub(super) code: KeyCode,
    pub(super) ctrl: bool,
}

const NAMED: [(&str, KeyCode); 15] = [
    ("space", KeyCode::Char(' ')),
    ("enter", KeyCode::Enter),
    ("esc", KeyCode::Esc),
    ("tab", KeyCode::Tab),
    ("shift-tab", KeyCode::BackTab),
    ("up", KeyCode::Up),
    ("down", KeyCode::Down),
    ("left", KeyCode::Left),
    ("right", KeyCode::Right),
    ("home", KeyCode::Home),
    ("end", KeyCode::End),
    ("pageup", KeyCode::PageUp),
    ("pagedown", KeyCode::PageDown),
    ("delete", KeyCode::Delete),
    ("backspace", KeyCode::Backspace),
];

impl Key {
    /// The character that it types.
    pub fn letter(self) -> Option<char> {
        self.code.as_char().filter(|_| !self.ctrl)
    }
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Self {
        Self {
            code: event.code,
            ctrl: event.modifiers.contains(KeyModifiers::CONTROL),
        }
    }
}

impl From<char> for Key {
    fn from(letter: char) -> Self {
        KeyEvent::from(KeyCode::Char(letter)).into()
    }
}

impl From<Key> for KeyEvent {
    fn from(key: Key) -> Self {
        Self::new(
            key.code,
            if key.ctrl {
                KeyModifiers::CONTROL
            } else {
                KeyModifiers::NONE
            },
        )
    }
}

impl FromStr for Key {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some((_, code)) = NAMED
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(text))
        {
            return Ok(Self {
                code: *code,
                ctrl: false,
            });
        }
        let lower = text.to_lowercase();
        let letter = lower.strip_prefix("ctrl-");
        let function = lower
            .strip_prefix('f')
            .and_then(|number| number.parse().ok());
        match (
            letter.unwrap_or(text).parse::<char>(),
            letter.is_some(),
            function,
        ) {
            (Ok('h' | 'i' | 'j' | 'm'), true, _) => {
                refuse!(
                    Invalid,
                    "terminals send {text} as backspace, tab or enter. Choose another key."
                )
            }
            (Ok(c), ctrl, _) if !c.is_control() && (!ctrl || c.is_ascii_lowercase()) => Ok(Self {
                code: KeyCode::Char(c),
                ctrl,
            }),
            (.., Some(number @ 1..=12)) => Ok(Self {
                code: KeyCode::F(number),
                ctrl: false,
            }),
            _ => refuse!(
                Invalid,
                "\"{}\" is not a key. Give one character, ctrl- and a letter, f1 to f12, or one of {}.",
                excerpt(text),
                list(NAMED.map(|(name, _)| name))
            ),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (NAMED.iter().find(|(_, code)| *code == self.code), self.code) {
            (Some((name, _)), _) => f.write_str(name),
            (_, KeyCode::Char(c)) if self.ctrl => write!(f, "ctrl-{c}"),
            (_, code) => write!(f, "{code}"),
        }
    }
}
