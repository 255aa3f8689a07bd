//! Which keys each action has, after the config file.

use super::bindings::{Action, BINDINGS, Binding, Context};
use super::key::Key;
use super::menus::route_to;
use crate::party::text::excerpt;
use crate::party::{Error, Result};
use crate::wording::{self, Edge, HintKeys};
use crate::{refusal, refuse};
use crossterm::event::KeyCode;
use std::collections::BTreeMap;

/// A config that has another use for the menus' keys still loads, and help still opens them.
const GIVING_WAY: [Action; 3] = [Action::RowMenu, Action::PartyMenu, Action::MorePlaces];

/// The keys of each action, in the order of [`BINDINGS`].
#[derive(Clone, Debug)]
pub struct Keymap(Vec<Vec<Key>>);

impl Keymap {
    /// The default keys, but for the actions that `changes` names.
    pub fn new(changes: &BTreeMap<String, Vec<String>>) -> Result<Self, (String, Error)> {
        let mut keys: Vec<Vec<Key>> = BINDINGS
            .iter()
            .map(|binding| {
                binding
                    .keys
                    .split_whitespace()
                    .flat_map(str::parse)
                    .collect()
            })
            .collect();
        let mut changed = Vec::new();
        for (name, texts) in changes {
            let blame = |why| (name.clone(), why);
            let Some(binding) = BINDINGS.iter().find(|binding| binding.name == name) else {
                let near = BINDINGS
                    .iter()
                    .map(|binding| binding.name)
                    .min_by_key(|known| strsim::osa_distance(known, name));
                return Err(blame(refusal!(
                    Invalid,
                    "no action is called \"{}\". Did you mean \"{}\"?",
                    excerpt(name),
                    near.unwrap_or_default()
                )));
            };
            keys[binding.action as usize] = texts
                .iter()
                .map(|text| text.parse())
                .collect::<Result<_>>()
                .map_err(blame)?;
            changed.push(binding);
        }
        for action in GIVING_WAY {
            if changed.iter().all(|binding| binding.action != action) {
                let own = BINDINGS[action as usize].contexts;
                let taken = changed
                    .iter()
                    .filter(|binding| binding.contexts.iter().any(|context| own.contains(context)))
                    .flat_map(|binding| &keys[binding.action as usize]);
                let taken: Vec<Key> = taken.copied().collect();
                keys[action as usize].retain(|key| !taken.contains(key));
            }
        }
        let keymap = Self(keys);
        changed.into_iter().try_for_each(|binding| {
            keymap
                .check(binding)
                .map_err(|why| (binding.name.to_owned(), why))
        })?;
        Ok(keymap)
    }

    pub fn check(&self, binding: &Binding) -> Result<()> {
        for key in self.keys(binding.action) {
            if binding.contexts.contains(&Context::Typing)
                && matches!(
                    key,
                    Key {
                        code: KeyCode::Char(_),
                        ctrl: false
                    }
                )
            {
                refuse!(
                    Invalid,
                    "{key} cannot be the key for \"{}\", which also works while typing.",
                    binding.name
                );
            }
            let shares_context = |other: &&Binding| {
                other
                    .contexts
                    .iter()
                    .any(|context| binding.contexts.contains(context))
            };
            let mut others = BINDINGS
                .iter()
                .filter(|other| other.action != binding.action)
                .filter(shares_context);
            if let Some(other) = others.find(|other| self.keys(other.action).contains(key)) {
                refuse!(
                    Invalid,
                    "{key} is the key for both \"{}\" and \"{}\". Give \"{1}\" other keys, or [] for none.",
                    binding.name,
                    other.name
                );
            }
        }
        Ok(())
    }

    pub fn keys(&self, action: Action) -> &[Key] {
        &self.0[action as usize]
    }

    /// The action of a key, and which of its keys this is.
    pub fn action(&self, context: Context, key: Key) -> Option<(Action, usize)> {
        let mut bindings = BINDINGS
            .iter()
            .filter(|binding| binding.contexts.contains(&context));
        bindings.find_map(|binding| {
            Some((
                binding.action,
                self.keys(binding.action)
                    .iter()
                    .position(|known| *known == key)?,
            ))
        })
    }

    /// The first key of an action, as hints show it.
    pub fn short(&self, action: Action) -> String {
        match (action, self.keys(action)) {
            (Action::Jump, [first, .., last]) => format!("{first}-{last}"),
            (
                _,
                [
                    Key {
                        code: KeyCode::Up, ..
                    },
                    ..,
                ],
            ) => "↑".into(),
            (
                _,
                [
                    Key {
                        code: KeyCode::Down,
                        ..
                    },
                    ..,
                ],
            ) => "↓".into(),
            (
                _,
                [
                    Key {
                        code: KeyCode::Left,
                        ..
                    },
                    ..,
                ],
            ) => "←".into(),
            (
                _,
                [
                    Key {
                        code: KeyCode::Right,
                        ..
                    },
                    ..,
                ],
            ) => "→".into(),
            (_, keys) => keys.first().map(Key::to_string).unwrap_or_default(),
        }
    }

    /// An error, with its way forward in these keys.
    pub fn error(&self, error: &Error) -> String {
        let keys = HintKeys {
            force: self.short(Action::Force),
            edit: self.short(Action::Edit),
            light: self.short(Action::Activate),
            new_mount: self.short(Action::NewMount),
            undo: self.short(Action::Undo),
            keep_trial: self.short(Action::Try),
            drop_trial: self.short(Action::Discard),
        };
        wording::error(error, Edge::Screen(&keys))
    }

    /// The letters that a drag has no other use for. A broken escape sequence can end in m.
    pub fn spare_letters(&self) -> Vec<char> {
        let is_spare = |letter: char| self.action(Context::Drag, letter.into()).is_none();
        ('a'..='z')
            .filter(|&letter| letter != 'm' && is_spare(letter))
            .collect()
    }

    /// The keys that lead to an action through the menus, such as ". w".
    pub fn route(&self, action: Action) -> Option<String> {
        let (menu, letters) = route_to(action)?;
        let start = self.keys(menu).first()?.to_string();
        Some(
            letters
                .iter()
                .fold(start, |route, letter| format!("{route} {letter}")),
        )
    }

    /// All the keys of an action or, if it has none, its way through the menus.
    pub fn long(&self, action: Action) -> Vec<String> {
        match action {
            Action::Jump => vec![self.short(action)],
            _ if self.keys(action).is_empty() => Vec::from_iter(self.route(action)),
            _ => self.keys(action).iter().map(Key::to_string).collect(),
        }
    }
}
