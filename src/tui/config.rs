//! The user's keys and colours, from `config.ron` and the environment.

use super::keys::Keymap;
use crate::party::ron::{on_line_of, read_ron};
use crate::party::{Result, text};
use crate::store::{files, library};
use crate::{refusal, refuse};
use ratatui::style::{Color, Modifier, Style};
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    keys: BTreeMap<String, Vec<String>>,
    theme: BTreeMap<String, String>,
    ascii: bool,
    no_mouse: bool,
}

/// Colour helps, but never carries meaning alone.
#[derive(Clone, Copy, Debug)]
pub struct Theme {
    pub accent: Style,
    pub border: Style,
    pub faint: Style,
    pub good: Style,
    pub fair: Style,
    pub bad: Style,
    pub secret: Style,
    pub coin: Style,
    pub magic: Style,
}

impl Theme {
    /// Only the terminal's own palette, so that light and dark backgrounds both work.
    const COLOURED: Self = Self {
        accent: Style::new().fg(Color::Cyan),
        border: Style::new().fg(Color::DarkGray),
        faint: Style::new().add_modifier(Modifier::DIM),
        good: Style::new().fg(Color::Green),
        fair: Style::new().fg(Color::Yellow),
        bad: Style::new().fg(Color::Red),
        secret: Style::new().fg(Color::Magenta),
        coin: Style::new().fg(Color::Yellow),
        magic: Style::new().fg(Color::LightBlue),
    };

    /// Under NO_COLOR crossterm turns any colour into a reset, which would lose the cursor.
    pub const PLAIN: Self = {
        let plain = Style::new();
        Self {
            accent: plain,
            border: plain.dim(),
            faint: plain.dim(),
            good: plain,
            fair: plain,
            bad: plain,
            secret: plain,
            coin: plain,
            magic: plain,
        }
    };

    fn set(&mut self, part: &str, colour: &str) -> Result<()> {
        let Self {
            accent,
            border,
            faint,
            good,
            fair,
            bad,
            secret,
            coin,
            magic,
        } = self;
        let parts = [
            ("accent", accent),
            ("border", border),
            ("faint", faint),
            ("good", good),
            ("fair", fair),
            ("bad", bad),
            ("secret", secret),
            ("coin", coin),
            ("magic", magic),
        ];
        let names = text::list(parts.iter().map(|(name, _)| name));
        let (_, style) = parts
            .into_iter()
            .find(|(name, _)| *name == part)
            .ok_or_else(|| refusal!(Invalid, "the theme has no \"{part}\". It has {names}."))?;
        let Ok(colour) = colour.parse() else {
            refuse!(
                Invalid,
                "\"{colour}\" is not a colour. Give a name such as blue or light-red, 0 to 255, or #rrggbb."
            );
        };
        *style = Style::new().fg(colour);
        Ok(())
    }
}

#[derive(Clone, Debug)]
pub struct Config {
    pub keymap: Keymap,
    pub theme: Theme,
    pub ascii: bool,
    pub mouse: bool,
}

impl Config {
    pub fn read(text: &str) -> Result<Self> {
        let is_blank = text
            .lines()
            .all(|line| line.trim().is_empty() || line.trim().starts_with("//"));
        let file: File = if is_blank {
            File::default()
        } else {
            read_ron(text)?
        };
        let at = |name: &str, why| on_line_of(text, &format!("\"{name}\":"), why);
        let mut theme = Theme::COLOURED;
        for (part, colour) in &file.theme {
            theme.set(part, colour).map_err(|why| at(part, why))?;
        }
        let keymap = Keymap::new(&file.keys).map_err(|(name, why)| at(&name, why))?;
        Ok(Self {
            keymap,
            theme,
            ascii: file.ascii,
            mouse: !file.no_mouse,
        })
    }

    pub fn of_user() -> Result<Self> {
        let path = library::user_folders()
            .ok()
            .map(|folders| folders.config_dir().join("config.ron"));
        let mut config = match path.filter(|path| path.exists()) {
            Some(path) => files::ron_text(&files::read(&path)?)
                .and_then(|text| Self::read(&text))
                .map_err(|why| why.at(path.display()))?,
            None => Self::read("")?,
        };
        if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
            config.theme = Theme::PLAIN;
        }
        Ok(config)
    }
}
