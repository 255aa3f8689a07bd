//! Users' text, cleaned where it enters so that it stays text on any terminal.

use super::{Refusal, serde_as_text};
use crate::refuse;
use std::{fmt, ops::Deref, str::FromStr, sync::Arc};
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Control characters, and the marks that reorder or break a line.
fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(
            c,
            '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}'
        )
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line of plain text: tabs and line breaks become spaces, other controls go.
pub fn clean(text: &str) -> String {
    let plain = |c: char| match is_unsafe(c) {
        true => c.is_whitespace().then_some(' '),
        false => Some(c),
    };
    text.chars().filter_map(plain).collect()
}

/// Like [`clean`], but keeps the line breaks.
pub fn clean_lines(text: &str) -> String {
    text.lines().map(clean).collect::<Vec<_>>().join("\n")
}

/// The start of a text that is quoted in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// With its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(chars)
        .collect()
}

/// "a", "a and b", "a, b and c".
pub fn list<T: fmt::Display>(parts: impl IntoIterator<Item = T>) -> String {
    let parts: Vec<_> = parts.into_iter().map(|part| part.to_string()).collect();
    match parts.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
        None => String::new(),
    }
}

/// Like [`list`], but names only the first few.
pub fn short_list<T: fmt::Display>(parts: impl IntoIterator<Item = T>) -> String {
    const NAMED: usize = 6;
    let mut parts = parts.into_iter();
    let mut named: Vec<_> = parts.by_ref().take(NAMED).map(|p| p.to_string()).collect();
    match parts.count() {
        0 => {}
        more => named.push(format!("{more} more")),
    }
    list(named)
}

/// "1 thing", "1,200 things".
pub fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", grouped(count as u128))
}

/// A whole number with its thousands marked.
pub fn grouped(number: impl Into<u128>) -> String {
    match number.into() {
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", grouped(large / 1000), large % 1000),
    }
}

/// A clean line of at most `MAX` characters.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line<const MAX: usize>(Arc<str>);

pub type Name = Line<200>;
pub type Note = Line<10_000>;

impl<const MAX: usize> Line<MAX> {
    /// Equal but for letter case.
    pub fn is(&self, other: &str) -> bool {
        let lower = char::to_lowercase;
        (self.chars().flat_map(lower)).eq(other.trim().chars().flat_map(lower))
    }
}

impl<const MAX: usize> FromStr for Line<MAX> {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        // Composed, so that an "é" typed on one system is the "é" saved on another.
        if text.contains(is_unsafe) || !(text.is_ascii() || is_nfc(text)) {
            return clean(text).nfc().collect::<String>().parse();
        }
        let text = text.trim();
        if text.chars().count() > MAX {
            refuse!(
                "\"{}\" is over {MAX} characters long. Shorten it.",
                excerpt(text)
            );
        }
        Ok(Self(text.into()))
    }
}

impl<const MAX: usize> Deref for Line<MAX> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<const MAX: usize> fmt::Display for Line<MAX> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

serde_as_text!(Name, "a name in quotes");
serde_as_text!(Note, "a note in quotes");

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_direction_overrides_do_not_survive() {
        let name: Name = " Ro\u{1b}[2J\u{202e}pe\tend\u{9b} ".parse().unwrap();
        assert_eq!(&*name, "Ro[2Jpe end");
    }

    #[test]
    fn a_name_may_have_200_characters_of_any_width() {
        assert!("剣".repeat(200).parse::<Name>().is_ok());
        assert!("a".repeat(201).parse::<Name>().is_err());
    }
}
