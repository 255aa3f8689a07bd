//! Counts as people say and write them.

use crate::party::{Number, Qty, Result};
use crate::refuse;

const UNITS: [&str; 19] = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] = [
    "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety",
];
/// The other words that [`in_digits`] takes for the start of a count, and "an".
const COUNT_WORDS: [&str; 8] = [
    "a", "an", "half", "dozen", "couple", "pair", "hundred", "thousand",
];
/// In bytes: "seventeen".
const LONGEST_COUNT_WORD: usize = 9;
const WORN_IN_PAIRS: [&str; 4] = ["boots", "gloves", "gauntlets", "bracers"];

/// A whole number of pieces, as people write it.
pub fn quantity(text: &str) -> Result<Qty> {
    let number: Number = text.parse()?;
    match Qty::try_from(number.count_of(Number::whole(1))) {
        Ok(qty) if Number::whole(qty) == number => Ok(qty),
        _ => refuse!(Invalid, "{} is not a whole number of pieces.", text.trim()),
    }
}

/// A text with the count that it starts with in digits: "two hundred gp", "a pair of boots", "2k gp".
pub fn in_digits(text: &str) -> String {
    let mut thousands = 0_u64;
    let mut count = 0_u64;
    let mut half = false;
    // What follows the count, once there is one.
    let mut rest = None;
    let mut unread = text.trim_start();
    while let Some((word, after)) = unread.split_once(' ') {
        let word = word.to_lowercase();
        if let (None, Some(Ok(figure))) = (rest, word.strip_suffix('k').map(str::parse::<Number>)) {
            return format!("{} {after}", figure.scaled(1000, 1));
        }
        unread = after.trim_start();
        match (
            word.as_str(),
            word.split('-').map(number_word).sum::<Option<u64>>(),
        ) {
            ("a" | "half", _) if rest.is_none() => {
                half |= word == "half";
                continue;
            }
            ("of", _) if rest.is_some() => {}
            ("dozen", _) => count = count.max(1).saturating_mul(if half { 6 } else { 12 }),
            ("couple", _) => count = 2,
            // A pair of boots is one thing, and a pair of daggers two.
            ("pair", _) if !WORN_IN_PAIRS.iter().any(|worn| after.contains(worn)) => count = 2,
            ("hundred", _) => count = count.max(1).saturating_mul(100),
            ("thousand", _) => {
                thousands = count.max(1).saturating_mul(1000);
                count = 0;
            }
            (_, Some(more)) if count.is_multiple_of(10) && !after.starts_with("handed") => {
                count = count.saturating_add(more)
            }
            _ => break,
        }
        rest = Some(unread);
    }
    rest.map_or(text.into(), |rest| {
        format!("{} {rest}", thousands.saturating_add(count))
    })
}

/// A quick look at the first word, which may say yes where [`in_digits`] would find no count.
pub fn may_start_with_count(text: &str) -> bool {
    let text = text.trim_start();
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic);
    let word = &text[..letters.take(LONGEST_COUNT_WORD + 1).count()];
    if word.is_empty() {
        return text.starts_with(|c: char| c.is_numeric() || c == '.');
    }
    let mut known = UNITS.iter().chain(&TENS).chain(&COUNT_WORDS);
    known.any(|known| known.eq_ignore_ascii_case(word))
}

/// One of [`UNITS`] or [`TENS`].
fn number_word(word: &str) -> Option<u64> {
    let units = UNITS.into_iter().zip(1..);
    let tens = TENS.into_iter().zip((20..).step_by(10));
    let (_, number) = units.chain(tens).find(|(known, _)| *known == word)?;
    Some(number)
}
