//! Counts as people say and write them.

use crate::party::{Number, Qty, Result};
use crate::refuse;

const UNITS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
    fifteen sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";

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
    let place = |list: &str, word: &str| {
        list.split_whitespace()
            .position(|known| known == word)
            .map(|place| place as u64)
    };
    let small = |word: &str| {
        place(UNITS, word)
            .map(|n| n + 1)
            .or(place(TENS, word).map(|n| 10 * (n + 2)))
    };
    let (mut thousands, mut count, mut half, mut rest) = (0_u64, 0_u64, false, None);
    let mut unread = text.trim_start();
    while let Some((word, after)) = unread.split_once(' ') {
        let word = word.to_lowercase();
        if let (None, Some(Ok(figure))) = (rest, word.strip_suffix('k').map(str::parse::<Number>)) {
            return format!("{} {after}", figure.scaled(1000, 1));
        }
        unread = after.trim_start();
        match (
            word.as_str(),
            word.split('-').map(small).sum::<Option<u64>>(),
        ) {
            ("a" | "half", _) if rest.is_none() => {
                half |= word == "half";
                continue;
            }
            ("of", _) if rest.is_some() => {}
            ("dozen", _) => count = count.max(1).saturating_mul(if half { 6 } else { 12 }),
            ("couple", _) => count = 2,
            // A pair of boots is one thing, and a pair of daggers two.
            ("pair", _)
                if !["boots", "gloves", "gauntlets", "bracers"]
                    .iter()
                    .any(|worn| after.contains(worn)) =>
            {
                count = 2
            }
            ("hundred", _) => count = count.max(1).saturating_mul(100),
            ("thousand", _) => (thousands, count) = (count.max(1).saturating_mul(1000), 0),
            (_, Some(more)) if count % 10 == 0 && !after.starts_with("handed") => {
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
