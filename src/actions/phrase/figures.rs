//! The weight, value and count that are said around a thing's name.

use super::{Figure, Reader, Said, quantity};
use crate::party::{Qty, Result};
use regex_lite::{Captures, Regex};

impl Reader<'_> {
    /// Takes a weight and a value out of a text.
    pub(super) fn figures(&self, text: &str) -> Result<(String, Said)> {
        fn take<T>(
            regex: &Regex,
            text: &mut String,
            read: impl Fn(&str) -> Result<T>,
        ) -> Result<Option<Figure<T>>> {
            let Some(found) = regex.captures(text) else {
                return Ok(None);
            };
            let figure = found
                .name("said")
                .or(found.name("bare"))
                .map_or("", |figure| figure.as_str());
            let figure = read(figure.trim_end_matches([' ', ')', ']']))?;
            let figure = if found.name("total").is_some() {
                Figure::Total(figure)
            } else {
                Figure::Each(figure)
            };
            text.replace_range(found.get(0).map_or(0..0, |all| all.range()), " ");
            Ok(Some(figure))
        }
        let mut rest = text.to_owned();
        let weight = take(&self.weight, &mut rest, |text| self.rules.unit().read(text))?;
        let value = take(&self.value, &mut rest, |text| self.rules.read_money(text))?;
        if weight.is_some() || value.is_some() {
            let words = rest
                .split_whitespace()
                .filter(|word| !word.chars().all(|c| "()[],-–—".contains(c)));
            rest = words
                .collect::<Vec<_>>()
                .join(" ")
                .trim_end_matches([',', ':'])
                .trim_start_matches("worth ")
                .trim_start_matches("of ")
                .to_owned();
        }
        Ok((
            rest.trim().to_owned(),
            Said {
                qty: None,
                weight,
                value,
            },
        ))
    }

    /// Takes a count off the end or the start of a text.
    pub(super) fn count(&self, text: &str) -> Result<(Option<Qty>, String)> {
        let figure = |found: &Captures| {
            found
                .iter()
                .skip(1)
                .flatten()
                .next()
                .map(|figure| quantity(figure.as_str()))
                .transpose()
        };
        let whole = |found: &Captures| found.get(0).map_or(0..0, |all| all.range());
        if let Some(found) = self.trailing.captures(text) {
            return Ok((figure(&found)?, text[..whole(&found).start].trim().into()));
        }
        if let Some(found) = self.measure.captures(text) {
            return Ok(self
                .lengths(figure(&found)?, &text[whole(&found).end..])
                .unwrap_or((None, text.into())));
        }
        let found = self
            .leading
            .captures(text)
            .filter(|_| self.rules.catalogue().find(text).is_none());
        let qty = found.as_ref().map(figure).transpose()?.flatten();
        let rest = &text[found.map_or(0, |found| whole(&found).end)..];
        let (qty, rest) = match rest.split_once(' ') {
            Some(("a" | "an" | "A" | "An", rest)) => (qty.or(Some(1)), rest),
            _ => (qty, rest),
        };
        let days = match rest.split_once(' ') {
            Some(("day" | "days" | "day's" | "days'", name)) => Some((1, name)),
            Some(("week" | "weeks" | "week's" | "weeks'", name)) => Some((7, name)),
            _ => None,
        };
        Ok(match days {
            Some((days, name)) => (
                Some(qty.unwrap_or(1).saturating_mul(days)),
                name.trim_start_matches("of ").into(),
            ),
            None => (qty, rest.trim().into()),
        })
    }

    /// "100 ft of rope" is two of the catalogue's 50 ft.
    fn lengths(&self, feet: Option<Qty>, rest: &str) -> Option<(Option<Qty>, String)> {
        let listed = |length: Qty| {
            Some((length, format!("{length} ft {}", rest.trim())))
                .filter(|(_, name)| self.rules.catalogue().entry(name).is_some())
        };
        let (length, name) = [feet?, 50, 10]
            .into_iter()
            .filter(|&length| length > 0 && feet.unwrap_or(0).is_multiple_of(length))
            .find_map(listed)?;
        Some((Some(feet? / length), name))
    }
}
