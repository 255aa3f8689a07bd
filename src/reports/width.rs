//! How many cells a text takes on a terminal.

use std::borrow::Cow;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Whether each character takes exactly one cell, as ASCII, Latin letters and the screen's own
/// marks do. Most text is like this, and needs no search for where its characters end.
pub fn is_simple(text: &str) -> bool {
    text.chars()
        .all(|c| matches!(c, ' '..='~' | '®'..='ɏ' | '«' | '•' | '…' | '←'..='↓' | '─'..='▾'))
}

pub fn width(text: &str) -> usize {
    if is_simple(text) {
        text.chars().count()
    } else {
        text.graphemes(true).map(UnicodeWidthStr::width).sum()
    }
}

/// Text cut to a width between whole characters, with an ellipsis if any is lost.
pub fn cut(text: &str, most: usize) -> Cow<'_, str> {
    if width(text) <= most {
        return text.into();
    }
    let mut used = 1;
    let fits = |part: &&str| {
        used += part.width();
        used <= most
    };
    text.graphemes(true)
        .take_while(fits)
        .chain((most > 0).then_some("…"))
        .collect()
}
