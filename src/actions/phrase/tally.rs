//! Counts the things in many texts without reading them, to tell fast whether there are too many.
//!
//! Splitting is cheap and reading is slow. But only reading shows whether a comma starts a new
//! thing, or whether a heading names a container, which is a thing too. Each such doubt is first
//! counted as a thing. Only if that makes too many are the doubts read, each wording once, until a
//! fixed effort is spent. Those that are left stay counted, so the tally errs on the high side.

use super::counting::may_start_with_count;
use super::reader::Reader;
use super::splitting::{MAX_TEXT, follows_comma, pieces};
use std::collections::HashMap;

/// The bytes that may be read to settle doubts: some thousands of wordings, in well under a second.
const EFFORT: usize = 150_000;
/// What a reading costs whatever its length, in the same bytes.
const EFFORT_TO_START: usize = 10;
/// A longer text stays counted, so that doubts take little memory.
const LONGEST_DOUBT: usize = 200;

enum Doubt {
    /// Two pieces with a comma between them, and where the second starts.
    Comma {
        both: String,
        second: usize,
    },
    Heading(String),
}

pub struct Tally<'a> {
    reader: &'a Reader<'a>,
    certain: usize,
    doubts: Vec<Doubt>,
}

impl<'a> Tally<'a> {
    pub fn new(reader: &'a Reader<'a>) -> Self {
        Self {
            reader,
            certain: 0,
            doubts: Vec::new(),
        }
    }

    /// The count so far, without what is in doubt.
    pub fn certain(&self) -> usize {
        self.certain
    }

    pub fn add_one(&mut self) {
        self.certain += 1;
    }

    /// A heading is a thing if it names a container.
    pub fn add_heading(&mut self, text: &str) {
        if text.len() > LONGEST_DOUBT {
            self.add_one();
        } else {
            self.doubts.push(Doubt::Heading(text.to_owned()));
        }
    }

    /// Counts what [`Reader::parts`] would give.
    pub fn add_parts(&mut self, text: &str) {
        if text.len() > MAX_TEXT {
            return self.add_one();
        }
        let mut last = None;
        for piece in pieces(text, may_start_with_count) {
            if text[piece.clone()].trim().is_empty() {
                continue;
            }
            let parts = self.reader.coins_apart(text, piece.clone()).len();
            if let Some(last) = last.replace(piece.clone())
                && parts == 1
                && follows_comma(text, &last, &piece)
                && piece.end - last.start <= LONGEST_DOUBT
            {
                self.doubts.push(Doubt::Comma {
                    both: text[last.start..piece.end].to_owned(),
                    second: piece.start - last.start,
                });
            } else {
                self.certain += parts;
            }
        }
    }

    /// The count, with no more doubts settled than it takes to bring it down to `limit`.
    pub fn settle(self, limit: usize) -> usize {
        let mut answers = Answers {
            reader: self.reader,
            known: HashMap::new(),
            effort_left: EFFORT,
        };
        let mut count = self.certain + self.doubts.len();
        for doubt in &self.doubts {
            if count <= limit {
                break;
            }
            if answers.is_a_thing(doubt) == Some(false) {
                count -= 1;
            }
        }
        count
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question {
    OnlyFigures,
    Listed,
    Container,
}

/// What reading has shown so far. Each answer is None if the effort is spent.
struct Answers<'a> {
    reader: &'a Reader<'a>,
    known: HashMap<(Question, String), bool>,
    effort_left: usize,
}

impl Answers<'_> {
    fn is_a_thing(&mut self, doubt: &Doubt) -> Option<bool> {
        match doubt {
            Doubt::Heading(text) => self.ask(Question::Container, text),
            Doubt::Comma { both, second } => {
                let second = &both[*second..];
                if self.reader.coins(second).is_some() {
                    return Some(true);
                }
                let continues = self.ask(Question::OnlyFigures, second)?
                    || (!self.ask(Question::Listed, second)?
                        && self.ask(Question::Listed, both)?);
                Some(!continues)
            }
        }
    }

    fn ask(&mut self, question: Question, text: &str) -> Option<bool> {
        // "Worth 25 gp" is the same wording as "worth 40 gp", but a catalogue name can have figures.
        let wording = match question {
            Question::Listed => text.to_owned(),
            _ => text.replace(|c: char| c.is_ascii_digit(), "1"),
        };
        let key = (question, wording);
        if let Some(&answer) = self.known.get(&key) {
            return Some(answer);
        }
        self.effort_left = self.effort_left.checked_sub(EFFORT_TO_START + text.len())?;
        let answer = match question {
            Question::OnlyFigures => self.reader.is_only_figures(text),
            Question::Listed => self.reader.is_listed(text),
            Question::Container => self.reader.container(text).is_some(),
        };
        self.known.insert(key, answer);
        Some(answer)
    }
}
