//! Reads loot as it is said at the table: `800 gp, 3 torches, ruby worth 500gp`.

use super::items::set_weight;
use crate::party::text::{capitalised, excerpt};
use crate::party::*;
use crate::rules::{Found, Kit, Rules, names};
use crate::{refusal, refuse};
use regex_lite::{Captures, Regex};
use std::ops::Range;

/// Longer text belongs in a file, which `import` reads a line at a time.
const MAX_TEXT: usize = 20_000;
const NUMBER: &str = r"(?:\d+ \d+/\d+|\d+/\d+|\d[\d,]*(?:\.\d+)? ?[½¼¾⅓⅔⅛]?|\.\d+|[½¼¾⅓⅔⅛])";
const SCOPE: &str = r"(?:\s*\b(?:(?<total>total|in all|altogether)|each|ea|apiece)\b\.?)?";
const NUMBER_WORDS: [&str; 12] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];

/// Where a reading's figures came from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Coins,
    Catalogue,
    /// It keeps its own name, and weighs like this entry.
    Like(Name),
    /// Not in the catalogue, though perhaps a misspelling of this.
    Custom(Option<Name>),
}

#[derive(Clone, Debug)]
pub struct Reading {
    pub item: Item,
    pub source: Source,
    /// What buying all of it costs.
    pub price: Option<Money>,
}

#[derive(Debug)]
pub struct Part {
    /// Where it is in the text.
    pub span: Range<usize>,
    pub reading: Result<Reading>,
}

/// A figure for each piece, or for all of them together.
#[derive(Clone, Copy, Debug)]
pub enum Figure<T> {
    Each(T),
    Total(T),
}

/// What is said of a thing besides its name.
#[derive(Clone, Copy, Debug, Default)]
pub struct Said {
    pub qty: Option<Qty>,
    pub weight: Option<Figure<Weight>>,
    pub value: Option<Figure<Money>>,
}

pub struct Reader<'a> {
    rules: &'a Rules,
    /// Whom the gear is made for.
    size: Size,
    separator: Regex,
    weight: Regex,
    value: Regex,
    leading: Regex,
    trailing: Regex,
    measure: Regex,
}

impl<'a> Reader<'a> {
    pub fn new(rules: &'a Rules, size: Size) -> Self {
        let regex = |pattern: &str| {
            Regex::new(&format!("(?i){pattern}")).expect("fixed patterns with escaped names")
        };
        let any = |word: fn(&crate::rules::Coin) -> &str| {
            rules
                .coins()
                .iter()
                .map(|coin| regex_lite::escape(word(coin)))
                .collect::<Vec<_>>()
                .join("|")
        };
        let (codes, metals) = (any(|coin| &coin.code), any(|coin| &coin.metal));
        let metal = format!(r"(?:{metals})(?: (?:pieces?|coins?))?");
        Self {
            rules,
            size,
            separator: regex(r"[,;\n\r]|\s(?:and|&|\+|plus)\s+(?:\d|an?\s)|[()\[\]]"),
            weight: regex(&format!(
                r"(?:\bweigh(?:s|ing|t):?\s*(?<said>-?{NUMBER}\s*(?:lbs?|pounds?|kg|cn|oz|gp|coins?)?)|(?<bare>(?:\B-)?{NUMBER}\s*(?:lbs?|pounds?|kg|cn|oz)\b))\.?{SCOPE}"
            )),
            value: regex(&format!(
                r"(?:(?:\bworth|\bvalued at|\bvalue:?|@)\s*(?<said>(?:-?{NUMBER}\s*(?:(?:{codes}|{metal})\b)?\s*)+)|(?<bare>(?:{NUMBER}\s*(?:(?:{codes})\b|{metal}\s*(?:[)\]]|$))\s*)+)){SCOPE}"
            )),
            leading: regex(&format!(
                r"^(?:[x×]\s*(\d[\d,]*)\s|(-?{NUMBER})(?:\s*(?:x\s|×|\*)|\s)|(?:an? )?([a-z]+)\s)\s*"
            )),
            trailing: regex(
                r"(?:(?:\sx|×)\s*(\d[\d,]*)|[(\[]\s*[x×]?\s*(\d[\d,]*)\s*x?\s*[)\]]|:\s*(\d[\d,]*)|\s(\d[\d,]*)[x×])$",
            ),
            measure: regex(
                r"^[\d.,/ ]+(?:-| )?(?:ft|feet|foot|inch|inches|yards?|yd|m|metres?|meters?|gallon|pint)\b",
            ),
        }
    }

    /// Every part of a text, each either read or refused.
    pub fn parts(&self, text: &str) -> Vec<Part> {
        if text.len() > MAX_TEXT {
            let why = refusal!("That is over 20,000 characters. Save it as a file and import it.");
            return vec![Part { span: 0..text.len(), reading: Err(why) }];
        }
        self.spans(text)
            .into_iter()
            .map(|span| Part { reading: self.read(&text[span.clone()]), span })
            .collect()
    }

    /// All of a text, or the first part that cannot be read.
    pub fn readings(&self, text: &str) -> Result<Vec<Reading>> {
        match self.parts(text).into_iter().map(|part| part.reading).collect::<Result<Vec<_>>>()? {
            readings if readings.is_empty() => {
                refuse!("Say what it is, like \"3 torches\" or \"800 gp\".")
            }
            readings => Ok(readings),
        }
    }

    fn spans(&self, text: &str) -> Vec<Range<usize>> {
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
                and => mark.start() + 1 + and[1..].find(char::is_whitespace).unwrap_or(0),
            };
            pieces.push(start..mark.start());
            (start, depth) = (next, 0);
        }
        pieces.push(start..text.len());
        let mut spans: Vec<Range<usize>> = Vec::new();
        for piece in pieces.into_iter().filter(|piece| !text[piece.clone()].trim().is_empty()) {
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
        let listed =
            |text| self.read(text).is_ok_and(|reading| reading.source == Source::Catalogue);
        figures_only || (self.coins(second).is_none() && !listed(second) && listed(both))
    }

    /// "12 gp 5 sp" is two parts.
    fn coins_apart(&self, text: &str, span: Range<usize>) -> Vec<Range<usize>> {
        let piece = &text[span.clone()];
        let starts = piece.char_indices().filter(|&(i, c)| {
            c.is_ascii_digit() && piece[..i].trim_end().ends_with(char::is_alphabetic)
        });
        let cuts: Vec<_> =
            [0].into_iter().chain(starts.map(|(i, _)| i)).chain([piece.len()]).collect();
        let apart: Vec<_> =
            cuts.windows(2).map(|cut| span.start + cut[0]..span.start + cut[1]).collect();
        if apart.iter().all(|part| self.coins(&text[part.clone()]).is_some()) {
            apart
        } else {
            vec![span]
        }
    }

    /// The figure and coin of "800 gp".
    fn coins<'t>(&self, text: &'t str) -> Option<(&'t str, &'t str)> {
        let (figure, unit) = Number::split(without_bullet(text));
        let is_figure =
            figure.ends_with(|c: char| c.is_numeric()) && !figure.contains(['(', '[', '@']);
        (is_figure && self.rules.coin(unit).is_some()).then_some((figure, unit))
    }

    /// One thing, however many commas its name has.
    pub fn read(&self, text: &str) -> Result<Reading> {
        let (name, said) = self.take_apart(text)?;
        self.named(&name, said)
    }

    /// A thing's name, and what is said of it.
    pub fn take_apart(&self, text: &str) -> Result<(String, Said)> {
        let text = text::clean(text);
        let text = without_bullet(&text);
        if text.len() > MAX_TEXT / 10 {
            refuse!("\"{}\" is too long for one thing. Put commas between things.", excerpt(text));
        }
        if let Some((figure, coin)) = self.coins(text) {
            return Ok((coin.into(), Said { qty: Some(quantity(figure)?), ..Said::default() }));
        }
        if matches!(self.rules.catalogue().find(text), Some(Found::Item(_)))
            && !text.starts_with(|c: char| c.is_ascii_digit() || c == 'a')
        {
            return Ok((text.into(), Said::default()));
        }
        let (name, said) = self.figures(text)?;
        let (qty, name) = self.quantity(&name)?;
        if name.is_empty() || name.parse::<Number>().is_ok() {
            refuse!("\"{}\" does not say what the thing is. Add its name.", excerpt(text));
        }
        Ok((name, Said { qty, ..said }))
    }

    /// Takes a weight and a value out of a text.
    fn figures(&self, text: &str) -> Result<(String, Said)> {
        fn take<T>(
            regex: &Regex,
            text: &mut String,
            read: impl Fn(&str) -> Result<T>,
        ) -> Result<Option<Figure<T>>> {
            let Some(found) = regex.captures(text) else { return Ok(None) };
            let figure =
                found.name("said").or(found.name("bare")).map_or("", |figure| figure.as_str());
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
                .trim_start_matches("of ")
                .to_owned();
        }
        Ok((rest.trim().to_owned(), Said { qty: None, weight, value }))
    }

    fn quantity(&self, text: &str) -> Result<(Option<Qty>, String)> {
        let group = |found: &Captures, groups: Range<usize>| {
            groups.into_iter().find_map(|i| found.get(i)).map(|m| m.as_str().to_owned())
        };
        let whole = |found: &Captures| found.get(0).map_or(0..0, |all| all.range());
        if let Some(found) = self.trailing.captures(text) {
            let qty = group(&found, 1..5).map(|figure| quantity(&figure)).transpose()?;
            return Ok((qty, text[..whole(&found).start].trim().into()));
        }
        let is_listed = || {
            self.rules.catalogue().find(text).is_some() && !text.to_lowercase().starts_with("a ")
        };
        let measured = self.measure.find(text).is_some_and(|measure| {
            measure
                .as_str()
                .split(' ')
                .filter(|word| word.starts_with(|c: char| c.is_ascii_digit()))
                .count()
                == 1
        });
        let found = self.leading.captures(text).filter(|_| !measured && !is_listed());
        let qty = match &found {
            Some(found) => match group(found, 3..4).map(|word| word.to_lowercase()) {
                None => group(found, 1..3).map(|figure| quantity(&figure)).transpose()?,
                Some(word) if word == "dozen" => Some(12),
                Some(word) => NUMBER_WORDS
                    .iter()
                    .zip(1..)
                    .find(|(known, _)| **known == word)
                    .map(|(_, qty)| qty),
            },
            None => None,
        };
        let rest = &text[found.filter(|_| qty.is_some()).map_or(0, |found| whole(&found).end)..];
        let fillers = ["a ", "an ", "A ", "An ", "days of ", "days' ", "days ", "day of "];
        match fillers.iter().find_map(|filler| rest.strip_prefix(filler)) {
            Some(name) => Ok((qty.or(Some(1)), name.trim().into())),
            None => Ok((qty, rest.into())),
        }
    }

    /// The thing of this name, with what was said of it in place of the catalogue's figures.
    pub fn named(&self, name: &str, said: Said) -> Result<Reading> {
        let catalogue = self.rules.catalogue();

        let mut kit_price = None;
        let (mut item, source) = match (self.rules.coin(name), catalogue.find(name)) {
            (Some(coin), _) => {
                let item = coin.stack(said.qty.unwrap_or(1));
                return Ok(Reading { price: self.rules.value(&item), item, source: Source::Coins });
            }
            (_, Some(Found::Item(entry))) => {
                let item = entry.made_for(self.size);
                let plural = names::words(name).len() < 4
                    && name.to_lowercase().split([' ', ',']).any(|word| word.ends_with('s'));
                (Item { qty: if plural { item.lot } else { 1 }, ..item }, Source::Catalogue)
            }
            (_, Some(Found::KindOf(entry))) => (
                Item { name: entry.kind_called(name)?, value: None, ..entry.made_for(self.size) },
                Source::Like(entry.item.name.clone()),
            ),
            (_, Some(Found::Kit(_))) if said.qty.is_some_and(|qty| qty != 1) => {
                refuse!("Add packs one at a time.")
            }
            (_, Some(Found::Kit(kit))) => {
                kit_price = kit.price;
                (self.unfold(kit)?, Source::Catalogue)
            }
            (_, Some(Found::Beast(_)) | None) => {
                let role = if said.value.is_some() { Role::Treasure } else { Role::Gear };
                (
                    Item { role, ..Item::new(capitalised(name).parse()?) },
                    Source::Custom(catalogue.nearest(name).cloned()),
                )
            }
        };
        said.apply(self.rules, &mut item);
        item.check()?;
        Ok(Reading { price: kit_price.or(self.rules.value(&item)), item, source })
    }

    /// Like [`Self::named`], but a thing that the catalogue calls something else keeps its name.
    pub fn named_as_written(&self, name: &str, said: Said) -> Result<Item> {
        let mut item = self.named(name, said)?.item;
        if item.coin.is_none() && !item.holds_anything() && !names::same(name, &item.name) {
            item.name = name.parse()?;
        }
        Ok(item)
    }

    fn unfold(&self, kit: &Kit) -> Result<Item> {
        let listed = |name: &Name, qty| match self.rules.catalogue().entry(name) {
            Some(entry) => Ok(Item { qty, ..entry.made_for(self.size) }),
            None => refuse!("{} holds {name}, which the catalogue lacks.", kit.name),
        };
        let all = |parts: &[(Name, Qty)]| {
            parts
                .iter()
                .map(|(name, qty)| listed(name, *qty).map(Into::into))
                .collect::<Result<_>>()
        };
        Ok(Item {
            contents: all(&kit.inside)?,
            outside: all(&kit.outside)?,
            ..listed(&kit.container, 1)?
        })
    }
}

impl Said {
    pub fn apply(self, rules: &Rules, item: &mut Item) {
        item.qty = self.qty.unwrap_or(item.qty);
        let qty = item.qty.max(1);
        // A total that does not divide evenly makes the row one lot, so that it stays exact.
        let uneven = |grains: i128| grains.saturating_mul(item.lot.into()) % i128::from(qty) != 0;
        if matches!(self.weight, Some(Figure::Total(total)) if uneven(total.grains()))
            || matches!(self.value, Some(Figure::Total(total)) if uneven(total.grains()))
        {
            item.weight = item.weight.map(|weight| weight.scaled(qty, item.lot));
            item.value = item.value.map(|value| value.scaled(qty, item.lot));
            item.lot = qty;
        }
        if let Some(weight) = self.weight {
            set_weight(rules, item, Some(weight.per_lot(item.lot, qty)));
        }
        item.value = self.value.map(|value| value.per_lot(item.lot, qty)).or(item.value);
    }
}

impl<U: Copy + Ord> Figure<Exact<U>> {
    fn per_lot(self, lot: Qty, qty: Qty) -> Exact<U> {
        match self {
            Self::Each(figure) => figure.scaled(lot, 1),
            Self::Total(figure) => figure.scaled(lot, qty),
        }
    }
}

fn without_bullet(text: &str) -> &str {
    let text = text.trim();
    let bullets = ["- ", "* ", "• ", "and "];
    bullets.iter().find_map(|bullet| text.strip_prefix(bullet)).unwrap_or(text).trim()
}

/// A whole number of pieces, as people write it.
pub fn quantity(text: &str) -> Result<Qty> {
    let number: Number = text.parse()?;
    match Qty::try_from(number.count_of(Number::whole(1))) {
        Ok(qty) if Number::whole(qty) == number => Ok(qty),
        _ => refuse!("{} is not a whole number of pieces.", text.trim()),
    }
}
