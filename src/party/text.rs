//! Small helpers for text: cleaning it, and joining words and numbers.

use std::fmt;

/// Control characters, and the marks that reorder or break a line.
pub(super) fn is_unsafe(c: char) -> bool {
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
        small @ ..1000 => (small as u16).to_string(),
        large => format!("{},{:03}", grouped(large / 1000), (large % 1000) as u16),
    }
}

/// "Torch ×7", or with a coin's short name "800 gp".
pub fn label(name: &str, coin: Option<&str>, qty: u32) -> String {
    match (coin, qty) {
        (Some(coin), _) => format!("{} {coin}", grouped(qty)),
        (None, 1) => name.into(),
        (None, _) => format!("{name} ×{}", grouped(qty)),
    }
}
