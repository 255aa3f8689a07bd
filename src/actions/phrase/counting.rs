//! Counts as people say and write them.

use crate::party::{Number, Qty, Result};
use crate::refuse;

const UNITS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
    fifteen sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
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

/// One of [`UNITS`] or [`TENS`].
fn number_word(word: &str) -> Option<u64> {
    let units = UNITS.split_whitespace().zip(1..);
    let tens = TENS.split_whitespace().zip((20..).step_by(10));
    let (_, number) = units.chain(tens).find(|(known, _)| *known == word)?;
    Some(number)
}
