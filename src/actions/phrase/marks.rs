//! Finds the marks that may lie between two things. A pattern would do, but is far slower.

use std::iter;
use std::ops::Range;

const JOINING_WORDS: [&str; 4] = ["and", "&", "+", "plus"];

#[derive(Clone, Copy)]
pub enum MarkKind {
    Opening,
    Closing,
    LineEnd,
    Comma,
    Semicolon,
    /// With the spaces around it.
    JoiningWord,
}

pub struct Mark {
    pub kind: MarkKind,
    pub span: Range<usize>,
}

/// Marks are ASCII, so they start and end between characters.
pub fn marks(text: &str) -> impl Iterator<Item = Mark> {
    let bytes = text.as_bytes();
    let mut next = 0;
    iter::from_fn(move || {
        let mark = (next..bytes.len()).find_map(|start| mark_at(bytes, start))?;
        next = mark.span.end;
        Some(mark)
    })
}

fn mark_at(bytes: &[u8], start: usize) -> Option<Mark> {
    let mut end = start + 1;
    let kind = match bytes[start] {
        b'(' | b'[' => MarkKind::Opening,
        b')' | b']' => MarkKind::Closing,
        b'\n' | b'\r' => MarkKind::LineEnd,
        b',' => MarkKind::Comma,
        b';' => MarkKind::Semicolon,
        byte if is_space(byte) => {
            end += joining_word_length(&bytes[end..])?;
            MarkKind::JoiningWord
        }
        _ => return None,
    };
    let span = start..end;
    Some(Mark { kind, span })
}

/// Of the joining word that a text starts with, and the spaces that must follow it.
fn joining_word_length(text: &[u8]) -> Option<usize> {
    let word = JOINING_WORDS.into_iter().find(|word| {
        let start = text.get(..word.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
    })?;
    let after = text[word.len()..].iter();
    let spaces = after.take_while(|&&byte| is_space(byte)).count();
    (spaces > 0).then_some(word.len() + spaces)
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
