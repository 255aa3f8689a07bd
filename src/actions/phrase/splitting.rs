//! Where one thing ends and the next begins.

use super::counting::in_digits;
use super::reader::Reader;
use super::reading::{Part, Reading, Source};
use crate::party::Result;
use crate::{refusal, refuse};
use std::ops::Range;

/// Longer text belongs in a file, which `import` reads a line at a time.
const MAX_TEXT: usize = 20_000;

impl Reader<'_> {
    /// Every part of a text, each either read or refused.
    pub fn parts(&self, text: &str) -> Vec<Part> {
        if text.len() > MAX_TEXT {
            let why = refusal!(
                OverLimit,
                "That is over 20,000 characters. Save it as a file and import it."
            );
            return vec![Part {
                span: 0..text.len(),
                reading: Err(why),
            }];
        }
        self.spans(text)
            .into_iter()
            .map(|span| Part {
                reading: self.read(&text[span.clone()]),
                span,
            })
            .collect()
    }

    /// All of a text, or the first part that cannot be read.
    pub fn readings(&self, text: &str) -> Result<Vec<Reading>> {
        let parts = self.parts(text);
        if parts.is_empty() {
            refuse!(Invalid, "Say what it is, like \"3 torches\" or \"800 gp\".");
        }
        parts.into_iter().map(|part| part.reading).collect()
    }

    /// The place of each thing in a text.
    fn spans(&self, text: &str) -> Vec<Range<usize>> {
        let mut spans: Vec<Range<usize>> = Vec::new();
        for piece in self.pieces(text) {
            let words = &text[piece.clone()];
            if words.trim().is_empty() {
                continue;
            }
            if let Some(last) = spans.last_mut()
                && text[last.end..piece.start].trim() == ","
                && self.continues(&text[last.start..piece.end], words)
            {
                last.end = piece.end;
            } else {
                spans.extend(self.coins_apart(text, piece));
            }
        }
        spans
    }

    /// What lies between the separators that are outside brackets.
    fn pieces(&self, text: &str) -> Vec<Range<usize>> {
        let mut pieces = Vec::new();
        let mut start = 0;
        let mut depth = 0_usize;
        let is_digit = |c: char| c.is_ascii_digit();
        for mark in self.separator.find_iter(text) {
            let before = &text[..mark.start()];
            let after = &text[mark.end()..];
            let separates = match mark.as_str() {
                "(" | "[" => {
                    depth += 1;
                    false
                }
                ")" | "]" => {
                    depth = depth.saturating_sub(1);
                    false
                }
                "\n" | "\r" => true,
                _ if depth > 0 => false,
                "," => !(before.ends_with(is_digit) && after.starts_with(is_digit)),
                ";" => true,
                _ => starts_a_thing(after),
            };
            if separates {
                pieces.push(start..mark.start());
                start = mark.end();
                depth = 0;
            }
        }
        pieces.push(start..text.len());
        pieces
    }

    /// Whether what follows a comma belongs to the thing before it: "rope, 50'", "ruby, worth 5gp".
    fn continues(&self, both: &str, second: &str) -> bool {
        let figures_only = self.figures(second).is_ok_and(|(name, _)| name.is_empty())
            && self.coins(second).is_none();
        let listed = |text| {
            self.read(text)
                .is_ok_and(|reading| reading.source == Source::Catalogue)
        };
        figures_only || (self.coins(second).is_none() && !listed(second) && listed(both))
    }

    /// "12 gp 5 sp" is two parts.
    fn coins_apart(&self, text: &str, span: Range<usize>) -> Vec<Range<usize>> {
        let piece = &text[span.clone()];
        let starts = piece.char_indices().filter(|&(i, c)| {
            c.is_ascii_digit() && piece[..i].trim_end().ends_with(char::is_alphabetic)
        });
        let cuts: Vec<_> = [0]
            .into_iter()
            .chain(starts.map(|(i, _)| i))
            .chain([piece.len()])
            .collect();
        let apart: Vec<_> = cuts
            .windows(2)
            .map(|cut| span.start + cut[0]..span.start + cut[1])
            .collect();
        if apart
            .iter()
            .all(|part| self.coins(&text[part.clone()]).is_some())
        {
            apart
        } else {
            vec![span]
        }
    }
}

/// "And" separates only before a count, since it is also part of "block and tackle".
fn starts_a_thing(text: &str) -> bool {
    let start: String = text.chars().take(40).collect();
    in_digits(&start).starts_with(|c: char| c.is_ascii_digit())
        || text.starts_with("a ")
        || text.starts_with("an ")
}
