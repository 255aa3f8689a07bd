//! Where one thing ends and the next begins.

use super::counting::in_digits;
use super::{Reader, Source};
use std::ops::Range;

impl Reader<'_> {
    pub(super) fn spans(&self, text: &str) -> Vec<Range<usize>> {
        let (mut pieces, mut start, mut depth) = (Vec::new(), 0, 0_usize);
        for mark in self.separator.find_iter(text) {
            let (before, after) = (&text[..mark.start()], &text[mark.end()..]);
            let digits = after.bytes().take_while(u8::is_ascii_digit).count();
            let next = match mark.as_str() {
                "(" | "[" => {
                    depth += 1;
                    continue;
                }
                ")" | "]" => {
                    depth = depth.saturating_sub(1);
                    continue;
                }
                "\n" | "\r" => mark.end(),
                _ if depth > 0 => continue,
                "," if before.ends_with(|c: char| c.is_ascii_digit()) && digits > 0 => continue,
                "," | ";" => mark.end(),
                _ if !starts_a_thing(after) => continue,
                _ => mark.end(),
            };
            pieces.push(start..mark.start());
            (start, depth) = (next, 0);
        }
        pieces.push(start..text.len());
        let mut spans: Vec<Range<usize>> = Vec::new();
        for piece in pieces
            .into_iter()
            .filter(|piece| !text[piece.clone()].trim().is_empty())
        {
            match spans.last_mut() {
                Some(last)
                    if text[last.end..piece.start].trim() == ","
                        && self.continues(&text[last.start..piece.end], &text[piece.clone()]) =>
                {
                    last.end = piece.end
                }
                _ => spans.extend(self.coins_apart(text, piece)),
            }
        }
        spans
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
