//! The rows and comments in the text of a save, found without building anything.
//!
//! The RON parser drops comments, and builds every row before any limit can be checked.

use std::mem;

/// What is met on the way through the text.
#[derive(Debug)]
pub enum Piece<'a> {
    /// A carrier or an item begins.
    Row,
    /// The `id` or `name` of the innermost row that is open.
    Id(u64),
    Name(&'a str),
    RowEnd,
    /// A field of the save itself, such as `carriers`.
    Section(&'a str),
    Comment {
        text: &'a str,
        is_alone: bool,
    },
}

const LISTS_OF_ROWS: [&str; 8] = [
    "carriers",
    "catalogue",
    "hands",
    "worn",
    "carried",
    "dragged",
    "contents",
    "outside",
];

#[derive(Clone, Copy, PartialEq)]
enum Bracket {
    ListOfRows,
    Row,
    Other,
}

pub struct Outline<'a> {
    text: &'a str,
    /// How far it has been read.
    pub offset: usize,
    open: Vec<Bracket>,
    /// The field whose value is being read.
    field: &'a str,
    is_line_empty: bool,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Self {
        Self {
            text,
            offset: 0,
            open: Vec::new(),
            field: "",
            is_line_empty: true,
        }
    }

    fn next_token(&mut self) -> Option<&'a str> {
        let rest = &self.text[self.offset..];
        let start = rest.trim_start();
        self.is_line_empty |= rest[..rest.len() - start.len()].contains('\n');
        let length = token_length(start)?;
        self.offset += rest.len() - start.len() + length;
        Some(&start[..length])
    }

    fn piece_of(&mut self, token: &'a str) -> Option<Piece<'a>> {
        let is_alone = mem::take(&mut self.is_line_empty);
        let within = self.open.last().copied();
        match token {
            _ if token.starts_with("//") || token.starts_with("/*") => {
                return Some(Piece::Comment {
                    text: token.trim_end(),
                    is_alone,
                });
            }
            "(" if within == Some(Bracket::ListOfRows) => {
                self.open.push(Bracket::Row);
                return Some(Piece::Row);
            }
            "[" if LISTS_OF_ROWS.contains(&self.field) => self.open.push(Bracket::ListOfRows),
            "(" | "[" | "{" => self.open.push(Bracket::Other),
            ")" | "]" | "}" => return (self.open.pop()? == Bracket::Row).then_some(Piece::RowEnd),
            "," => self.field = "",
            ":" => {}
            _ if self.field.is_empty()
                || self.text[self.offset..].trim_start().starts_with(':') =>
            {
                self.field = token;
                return (self.open.len() == 1).then_some(Piece::Section(token));
            }
            _ if within != Some(Bracket::Row) => {}
            _ if self.field == "id" => return token.parse().ok().map(Piece::Id),
            _ if self.field == "name" => return Some(Piece::Name(token)),
            _ => {}
        }
        None
    }
}

impl<'a> Iterator for Outline<'a> {
    type Item = Piece<'a>;

    fn next(&mut self) -> Option<Piece<'a>> {
        loop {
            let token = self.next_token()?;
            if let Some(piece) = self.piece_of(token) {
                return Some(piece);
            }
        }
    }
}

/// A comment or string that is never closed runs to the end.
fn token_length(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let raw_marks = text
        .strip_prefix('r')
        .map(|rest| rest.len() - rest.trim_start_matches('#').len());
    let length = match raw_marks {
        Some(marks) if text[1 + marks..].starts_with('"') => {
            let closing = format!("\"{}", "#".repeat(marks));
            text[marks + 2..]
                .find(&closing)
                .map(|end| marks + 2 + end + closing.len())
        }
        _ if text.starts_with("//") => text.find('\n'),
        _ if text.starts_with("/*") => block_comment_length(text.as_bytes()),
        _ if first == '"' => string_length(text.as_bytes()),
        _ if is_word(first) => text.find(|c| !is_word(c)),
        _ => Some(first.len_utf8()),
    };
    Some(length.unwrap_or(text.len()))
}

fn string_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        match bytes.get(at)? {
            b'"' => return Some(at + 1),
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

/// They nest.
fn block_comment_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 2;
    let mut depth = 1;
    while depth > 0 {
        match bytes.get(at..at + 2)? {
            b"/*" => depth += 1,
            b"*/" => depth -= 1,
            _ => at -= 1,
        }
        at += 2;
    }
    Some(at)
}
