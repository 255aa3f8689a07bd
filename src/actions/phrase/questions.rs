//! Puts what is unclear to the user, with the edits of the text that would settle it.

use super::mention::Mention;
use super::reader::Reader;
use super::reading::Problem;
use super::vocabulary::{Class, Classes};
use crate::events::{Doubt, Unclear};
use crate::party::{Error, Money, text};
use std::ops::Range;

/// What is unclear about a mention, before it is put to the user.
pub enum Snag {
    Unclear(Unclear, Range<usize>, Vec<String>),
    Refused(Error),
}

impl From<Error> for Snag {
    fn from(why: Error) -> Self {
        Self::Refused(why)
    }
}

pub struct Questions<'a> {
    pub reader: &'a Reader<'a>,
    pub text: &'a str,
}

impl Questions<'_> {
    pub fn problem(&self, mention: &Mention, snag: Snag) -> Problem {
        match snag {
            Snag::Refused(why) => Problem::Refused(why),
            Snag::Unclear(what, span, answers) => {
                let whole = mention.span.start.min(span.start)..mention.span.end.max(span.end);
                let typed = text::clean(&self.text[whole].replace(['*', '_'], ""));
                Problem::Doubt(Box::new(Doubt {
                    what,
                    typed,
                    span,
                    answers,
                }))
            }
        }
    }

    pub fn asking(&self, mention: &Mention, what: Unclear, span: Range<usize>) -> Snag {
        let typed = self.text[span.clone()].replace(['*', '_'], "");
        let sum = mention.coins.as_ref().and_then(|said| said.sum.exact());
        let coin = &self.reader.rules.usual_coin().code;
        let answers = match what {
            Unclear::ForHowMany => sum
                .map(|sum| self.in_all(sum, &[1, self.reader.sharers.max(1)]))
                .unwrap_or_default(),
            Unclear::InEachOrInAll => vec![format!("{typed} each"), format!("{typed} in all")],
            Unclear::PriceOrCoins => vec![format!("worth {typed}"), format!("{typed} in coins")],
            Unclear::CoinsOrPrice => {
                vec![format!("{typed} worth of"), format!("{typed} in coins,")]
            }
            Unclear::PriceOrContents => vec![format!("worth {typed}"), format!("holding {typed}")],
            Unclear::CoinsOrTalk => vec![format!("{typed} in coins"), format!("\"{typed}\"")],
            Unclear::WhichCoins => self
                .reader
                .rules
                .coins()
                .iter()
                .filter(|coin| !coin.rare)
                .map(|coin| format!("{typed} {}", coin.metal.to_lowercase()))
                .collect(),
            Unclear::CountOrPrice if mention.is_several() => {
                let each = typed
                    .rsplit_once(' ')
                    .filter(|(_, last)| Classes::of_word(last).has(Class::Each));
                let typed = each.map_or(&*typed, |(figure, _)| figure);
                vec![
                    format!("{typed} {coin} each"),
                    format!("{typed} {coin} in all"),
                ]
            }
            Unclear::CountOrPrice => vec![format!("x{typed}"), format!("worth {typed} {coin}")],
            _ => Vec::new(),
        };
        Snag::Unclear(what, span, answers)
    }

    /// Answers that give a sum so many times over.
    pub fn in_all(&self, sum: Money, times: &[u32]) -> Vec<String> {
        let mut answers: Vec<_> = times
            .iter()
            .map(|&times| {
                format!(
                    "{} in all",
                    self.reader.rules.show_money(sum.scaled(times, 1))
                )
            })
            .collect();
        answers.dedup();
        answers
    }
}
