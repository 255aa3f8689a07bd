//! The Markdown on one line of a list, and the text that is left without it.
//!
//! Every line of a file is looked at before any is read, so this uses no patterns: they are slow.

use super::labels::place_named;
use crate::party::{Place, text};

/// A line that is not part of a table.
pub struct Line<'a> {
    /// A tab counts as four spaces.
    pub indent: usize,
    pub hashes: usize,
    pub has_bullet: bool,
    pub is_bold: bool,
    is_quoted: bool,
    pub plain: Plain<'a>,
}

/// A text without links, emphasis, escapes, or what is struck through.
pub struct Plain<'a> {
    pub text: String,
    /// None unless the text has the mark for striking through.
    pub struck: Option<Vec<&'a str>>,
}

impl<'a> Line<'a> {
    /// None for a rule, a code fence, or anything else with no words.
    pub fn of(raw: &'a str) -> Option<Self> {
        let line = raw.trim_start();
        if !has_words(line) || line.starts_with("```") {
            return None;
        }
        let margin = &raw[..raw.len() - line.len()];
        let tabs = margin.bytes().filter(|&byte| byte == b'\t').count();
        let hashes = line.bytes().take_while(|&byte| byte == b'#').count();
        let after_bullet = after_bullet(line);
        let ends_bold = line.trim_end().trim_end_matches(':').ends_with("**");
        Some(Self {
            indent: margin.len() + 3 * tabs,
            hashes,
            has_bullet: after_bullet.is_some(),
            is_bold: line.starts_with("**") && ends_bold,
            is_quoted: line.starts_with('>'),
            plain: Plain::of(after_bullet.unwrap_or(&line[hashes..])),
        })
    }

    pub fn is_marked_as_heading(&self) -> bool {
        self.hashes > 0 || self.plain.text.ends_with(':')
    }

    pub fn is_prose(&self) -> bool {
        self.is_quoted || (!self.has_bullet && is_sentence(&self.plain.text))
    }
}

impl<'a> Plain<'a> {
    pub fn of(marked: &'a str) -> Self {
        let mut text = String::new();
        let mut struck = marked.contains("~~").then(Vec::new);
        let mut rest = marked;
        while let Some(struck) = &mut struck
            && let Some((before, after)) = rest.split_once("~~")
            && let Some((gone, after)) = after.split_once("~~")
        {
            text.push_str(before);
            struck.push(gone.trim_matches('~'));
            rest = after;
        }
        text.push_str(rest);
        if text.contains(']') {
            text = without_links(&text);
        }
        for mark in ["**", "__", "`", "\\"] {
            if text.contains(mark) {
                text = text.replace(mark, "");
            }
        }
        let text = text::clean(text.trim().trim_matches(['*', '_']));
        Self { text, struck }
    }
}

pub fn is_table(line: &str) -> bool {
    line.trim_start().starts_with('|')
}

pub fn has_words(line: &str) -> bool {
    line.contains(char::is_alphanumeric)
}

/// "Sword (in hand)" as its two parts.
pub fn with_place(text: &str) -> Option<(&str, Place)> {
    let (things, place) = text.strip_suffix(')')?.rsplit_once('(')?;
    Some((things, place_named(place)?))
}

fn is_sentence(text: &str) -> bool {
    text.ends_with(['.', '!', '?'])
        && text.split(' ').nth(4).is_some()
        && !text.ends_with("lb.")
        && !text.ends_with("lbs.")
        && !text.starts_with(|c: char| c.is_ascii_digit())
}

/// What follows "- ", "1. " or "- [x] ".
fn after_bullet(line: &str) -> Option<&str> {
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = if after_digits.len() < line.len() {
        after_digits.strip_prefix(['.', ')'])?
    } else {
        line.strip_prefix(['-', '*', '+', '•'])?
    };
    let rest = after_spaces(rest)?;
    let mut boxes = ["[ ]", "[x]", "[X]"].into_iter();
    let after_box = boxes.find_map(|tick_box| after_spaces(rest.strip_prefix(tick_box)?));
    Some(after_box.unwrap_or(rest))
}

/// None unless there is at least one.
fn after_spaces(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|c| matches!(c, ' ' | '\t'..='\r'));
    (rest.len() < text.len()).then_some(rest)
}

/// Leaves the words that are shown of `[words](address)`, `[[words]]` and `[[page|words]]`.
fn without_links(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    // Knowing this spares a search to the end of the line for each address that is never closed.
    let after_last_bracket = text.rsplit(')').next().unwrap_or(text).len();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once(']') {
        if let Some(after) = after.strip_prefix(']')
            && let Some((before, link)) = before.split_once("[[")
        {
            plain.push_str(before);
            plain.push_str(link.split_once('|').map_or(link, |(_, words)| words));
            rest = after;
        } else if after.starts_with('(')
            && after.len() > after_last_bracket
            && let Some((before, words)) = before.split_once('[')
            && let Some((_, after)) = after.split_once(')')
        {
            plain.push_str(before);
            plain.push_str(words);
            rest = after;
        } else {
            plain.push_str(before);
            plain.push(']');
            rest = after;
        }
    }
    plain + rest
}

#[cfg(test)]
mod tests {
    use super::{after_bullet, without_links};
    use proptest::proptest;
    use regex_lite::Regex;

    proptest! {
        #[test]
        fn links_are_what_their_pattern_finds(text in r"(\[|\[\[|\]|\]\]|\]\(|\(|\)|\||é| ){0,12}") {
            let link = Regex::new(r"\[\[(?:[^\]|]*\|)?([^\]]*)\]\]|\[([^\]]*)\]\([^)]*\)").unwrap();
            assert_eq!(without_links(&text), link.replace_all(&text, "$1$2"));
        }

        #[test]
        fn bullets_are_what_their_pattern_finds(line in r"[-*•1a]{1,2}[.)]?[ \t]{0,2}(\[[ xa]\])? ?a?") {
            let bullet = Regex::new(r"^(?:[-*+•]|\d+[.)])\s+(?:\[[ xX]\]\s+)?").unwrap();
            assert_eq!(after_bullet(&line), bullet.find(&line).map(|found| &line[found.end()..]));
        }
    }
}
