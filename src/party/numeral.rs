//! The ways that people write a figure: "1,200", "2.5", "1 1/2" or "1½".

/// `whole` and `times` / `over`. `over` may be 0.
pub struct Numeral {
    pub whole: i128,
    pub times: i128,
    pub over: i128,
}

impl Numeral {
    pub fn of(text: &str) -> Option<Self> {
        let (whole, times, over) = mixed_number(text)?;
        let whole = match whole.trim() {
            "" => 0,
            whole => whole_number(whole)?,
        };
        Some(Self { whole, times, over })
    }
}

const VULGAR: [(char, i128, i128); 8] = [
    ('½', 1, 2),
    ('¼', 1, 4),
    ('¾', 3, 4),
    ('⅓', 1, 3),
    ('⅔', 2, 3),
    ('⅛', 1, 8),
    ('⅕', 1, 5),
    ('⅒', 1, 10),
];

fn digits(text: &str) -> Option<i128> {
    let plain = text.len() <= 24 && text.bytes().all(|b| b.is_ascii_digit());
    text.parse().ok().filter(|_| plain)
}

/// "1200" or "1,200", but not "1,2" or "0,250", which may be decimals.
fn whole_number(text: &str) -> Option<i128> {
    let Some((head, tail)) = text.split_once(',') else {
        return digits(text);
    };
    let thousands = (1..=3).contains(&head.len())
        && !head.starts_with('0')
        && tail.split(',').all(|group| group.len() == 3);
    digits(&text.replace(',', "")).filter(|_| thousands)
}

/// The text of a figure's whole part, and the two sides of its fraction.
fn mixed_number(text: &str) -> Option<(&str, i128, i128)> {
    if let Some((front, over)) = text.split_once(['/', '⁄']) {
        let (whole, times) = front.trim().rsplit_once(' ').unwrap_or(("", front.trim()));
        return Some((whole, digits(times)?, digits(over.trim())?));
    }
    if let Some((whole, decimals)) = text.split_once('.') {
        let over = 10_i128.checked_pow(decimals.len().try_into().ok()?)?;
        return Some((whole, digits(decimals)?, over));
    }
    match VULGAR.iter().find(|(mark, ..)| text.ends_with(*mark)) {
        Some(&(mark, times, over)) => Some((text.strip_suffix(mark)?, times, over)),
        None => (!text.is_empty()).then_some((text, 0, 1)),
    }
}
