//! How many cells a text takes on a terminal.

use std::borrow::Cow;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// The width of a text whose every character takes one cell, as ASCII, Latin letters and the
/// screen's own marks do. Most text is like this, and needs no search for where its characters end.
pub fn simple_width(text: &str) -> Option<usize> {
    text.chars().try_fold(0, |width, c| {
        matches!(c, ' '..='~' | '®'..='ɏ' | '«' | '•' | '…' | '←'..='↓' | '─'..='▾' | '–' | '◆' | '●' | '✎' | '✦' | '✧')
            .then_some(width + 1)
    })
}

pub fn width(text: &str) -> usize {
    simple_width(text).unwrap_or_else(|| text.graphemes(true).map(UnicodeWidthStr::width).sum())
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
