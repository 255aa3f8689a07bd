//! Reads loot as it is said at the table: `800 gp, 3 torches, ruby worth 500gp`.

mod counting;
mod figures;
mod splitting;

pub use counting::quantity;

use super::items::set_weight;
use crate::party::text::{self, capitalised, excerpt};
use crate::party::{Exact, Item, ItemKind, Money, Name, Number, Qty, Result, Role, Size, Weight};
use crate::rules::{Found, Kit, Rules, names};
use crate::{refusal, refuse};
use regex_lite::Regex;
use std::ops::Range;

/// Longer text belongs in a file, which `import` reads a line at a time.
const MAX_TEXT: usize = 20_000;
const NUMBER: &str = r"(?:\d+ \d+/\d+|\d+/\d+|\d[\d,]*(?:\.\d+)? ?[½¼¾⅓⅔⅛]?|\.\d+|[½¼¾⅓⅔⅛])";
const SCOPE: &str = r"(?:\s*\b(?:(?<total>total|in all|altogether)|each|ea|apiece)\b\.?)?";

/// Where a reading's figures came from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Coins,
    Catalogue,
    /// It keeps its own name, and weighs like this entry.
    Like(Name),
    /// Not in the catalogue.
    Custom,
}

#[derive(Clone, Debug)]
pub struct Reading {
    pub item: Item,
    pub source: Source,
    /// What buying all of it costs.
    pub price: Option<Money>,
}

impl Reading {
    /// The catalogue entry that an unknown name is probably a misspelling of.
    pub fn near_miss<'a>(&self, rules: &'a Rules) -> Option<&'a Name> {
        (self.source == Source::Custom).then(|| rules.catalogue().nearest(&self.item.name))?
    }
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
    dice: Regex,
    holding: Regex,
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
            separator: regex(r"[,;\n\r]|\s(?:and|&|\+|plus)\s+|[()\[\]]"),
            weight: regex(&format!(
                r"(?:\bweigh(?:s|ing|t):?\s*(?<said>-?{NUMBER}\s*(?:lbs?|pounds?|kg|cn|oz|gp|coins?)?)|(?<bare>(?:\B-)?{NUMBER}\s*(?:lbs?|pounds?|kg|cn|oz)\b))\.?{SCOPE}"
            )),
            value: regex(&format!(
                r"(?:(?:\bworth|\bvalued at|\bvalue:?|@)\s*(?<said>(?:-?{NUMBER}\s*(?:(?:{codes}|{metal})\b)?\s*)+)|(?<bare>(?:{NUMBER}\s*(?:(?:{codes})\b|{metal}\s*(?:[)\]]|$))\s*)+)){SCOPE}"
            )),
            leading: regex(&format!(
                r"^(?:[x×]\s*(\d[\d,]*)\s|(-?{NUMBER})(?:\s*(?:x\s|×|\*)|\s))\s*"
            )),
            trailing: regex(
                r"(?:(?:\sx|×)\s*(\d[\d,]*)|[(\[]\s*[x×]?\s*(\d[\d,]*)\s*(?:x|days?)?\s*[)\]]|:\s*(\d[\d,]*)|\s(\d[\d,]*)[x×])$",
            ),
            measure: regex(
                r"^(\d+)[- ]?(?:(?:ft|feet|foot)\b\.?|['’])|^\d[\d.]*[- ](?:inch|inches|yards?|yd|m|metres?|meters?|gallon|pint)\b",
            ),
            dice: regex(r"^\d*d\d+\b"),
            holding: regex(r"\s(?:of|with|containing|holding|full of)\s"),
        }
    }

    /// Every part of a text, each either read or refused.
    pub fn parts(&self, text: &str) -> Vec<Part> {
        if text.len() > MAX_TEXT {
            let why = refusal!(
                OverLimit,
                "That is over 20,000 characters. Save it as a file and import it."
            );
            return vec![Part {
                span: 0..text.len(),
                reading: Err(why),
            }];
        }
        self.spans(text)
            .into_iter()
            .map(|span| Part {
                reading: self.read(&text[span.clone()]),
                span,
            })
            .collect()
    }

    /// All of a text, or the first part that cannot be read.
    pub fn readings(&self, text: &str) -> Result<Vec<Reading>> {
        match self
            .parts(text)
            .into_iter()
            .map(|part| part.reading)
            .collect::<Result<Vec<_>>>()?
        {
            readings if readings.is_empty() => {
                refuse!(Invalid, "Say what it is, like \"3 torches\" or \"800 gp\".")
            }
            readings => Ok(readings),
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
        if let Some(filled) = self.filled_container(text) {
            return filled;
        }
        let (name, said) = self.take_apart(text)?;
        self.named(&name, said)
    }

    /// "A sack of 300 sp", "quiver with 20 arrows": a container, then a count of something.
    fn filled_container(&self, text: &str) -> Option<Result<Reading>> {
        let mark = self
            .holding
            .find(text)
            .filter(|_| self.rules.catalogue().entry(text).is_none())?;
        let (outer, inner) = (
            self.take_apart(&text[..mark.start()]).ok()?,
            self.take_apart(&text[mark.end()..]).ok()?,
        );
        let (mut outer, inner) = (
            self.named(&outer.0, outer.1).ok()?,
            self.named(&inner.0, inner.1)
                .ok()
                .filter(|_| inner.1.qty > Some(1))?,
        );
        if outer.item.kind.container.is_none()
            && (inner.source != Source::Coins || outer.source == Source::Coins)
        {
            return None;
        }
        if outer.item.qty != 1 {
            return Some(Err(refusal!(
                Ambiguous,
                "\"{}\": is that in each, or in all? Give them one at a time.",
                excerpt(text.trim())
            )));
        }
        outer.item.kind.container.get_or_insert_default();
        outer.price = outer
            .price
            .zip(inner.price)
            .map(|(outer, inner)| outer + inner);
        outer.item.contents.push(inner.item.into());
        Some(Ok(outer))
    }

    /// A thing's name, and what is said of it.
    pub fn take_apart(&self, text: &str) -> Result<(String, Said)> {
        let text = text::clean(text);
        let text = &counting::in_digits(without_bullet(&text))[..];
        if text.len() > MAX_TEXT / 10 {
            refuse!(
                OverLimit,
                "\"{}\" is too long for one thing. Put commas between things.",
                excerpt(text)
            );
        }
        if self.dice.is_match(text) {
            refuse!(
                Invalid,
                "\"{}\": roll the dice first, and give the number.",
                excerpt(text)
            );
        }
        let reversed = text.rsplit_once(' ').filter(|(coin, figure)| {
            self.rules.coin(coin).is_some() && figure.parse::<Number>().is_ok()
        });
        if let Some((figure, coin)) = self
            .coins(text)
            .or(reversed.map(|(coin, figure)| (figure, coin)))
        {
            return Ok((
                coin.into(),
                Said {
                    qty: Some(quantity(figure)?),
                    ..Said::default()
                },
            ));
        }
        if matches!(self.rules.catalogue().find(text), Some(Found::Item(_)))
            && !text.starts_with("a ")
        {
            return Ok((text.into(), Said::default()));
        }
        let (name, said) = self.figures(text)?;
        let (qty, name) = self.count(&name)?;
        let dangles = [" of", " with", " containing", " holding"]
            .iter()
            .any(|word| name.ends_with(word));
        if name.is_empty() || dangles || name.parse::<Number>().is_ok() {
            refuse!(
                Invalid,
                "\"{}\" does not say what the thing is. Add its name.",
                excerpt(text)
            );
        }
        Ok((name, Said { qty, ..said }))
    }

    /// The thing of this name, with what was said of it in place of the catalogue's figures.
    pub fn named(&self, name: &str, said: Said) -> Result<Reading> {
        let catalogue = self.rules.catalogue();

        let mut kit_price = None;
        let (mut item, source) = match (self.rules.coin(name), catalogue.find(name)) {
            (Some(coin), _) => {
                let item = coin.stack(said.qty.unwrap_or(1));
                return Ok(Reading {
                    price: self.rules.value(&item),
                    item,
                    source: Source::Coins,
                });
            }
            (_, Some(Found::Item(entry))) => {
                let item = entry.made_for(self.size);
                let plural = names::words(name).len() < 4
                    && name
                        .to_lowercase()
                        .split([' ', ','])
                        .any(|word| word.ends_with('s'));
                (
                    Item {
                        qty: if plural { item.kind.lot } else { 1 },
                        ..item
                    },
                    Source::Catalogue,
                )
            }
            (_, Some(Found::KindOf(entry))) => {
                let mut item = entry.made_for(self.size);
                item.name = entry.kind_called(name)?;
                item.kind.value = None;
                (item, Source::Like(entry.item.name.clone()))
            }
            (_, Some(Found::Kit(_))) if said.qty.is_some_and(|qty| qty != 1) => {
                refuse!(Invalid, "Add packs one at a time.")
            }
            (_, Some(Found::Kit(kit))) => {
                kit_price = kit.price;
                (self.unfold(kit)?, Source::Catalogue)
            }
            (_, Some(Found::Beast(_)) | None) => {
                let role = if said.value.is_some() {
                    Role::Treasure
                } else {
                    Role::Gear
                };
                let kind = ItemKind {
                    role,
                    ..ItemKind::default()
                };
                (
                    Item::of_kind(capitalised(name).parse()?, kind),
                    Source::Custom,
                )
            }
        };
        said.apply(self.rules, &mut item);
        item.check()?;
        Ok(Reading {
            price: kit_price.or(self.rules.value(&item)),
            item,
            source,
        })
    }

    /// Like [`Self::named`], but a thing that the catalogue calls something else keeps its name.
    pub fn named_as_written(&self, name: &str, said: Said) -> Result<Item> {
        let mut item = self.named(name, said)?.item;
        if item.kind.coin.is_none() && !item.holds_anything() && !names::same(name, &item.name) {
            item.name = name.parse()?;
        }
        Ok(item)
    }

    fn unfold(&self, kit: &Kit) -> Result<Item> {
        let listed = |name: &Name, qty| match self.rules.catalogue().entry(name) {
            Some(entry) => Ok(Item {
                qty,
                ..entry.made_for(self.size)
            }),
            None => refuse!(
                Invalid,
                "{} holds {name}, which the catalogue lacks.",
                kit.name
            ),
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
        let uneven =
            |grains: i128| grains.saturating_mul(item.kind.lot.into()) % i128::from(qty) != 0;
        if matches!(self.weight, Some(Figure::Total(total)) if uneven(total.grains()))
            || matches!(self.value, Some(Figure::Total(total)) if uneven(total.grains()))
        {
            item.set_lot(qty);
        }
        if let Some(weight) = self.weight {
            set_weight(rules, item, Some(weight.per_lot(item.kind.lot, qty)));
        }
        item.kind.value = self
            .value
            .map(|value| value.per_lot(item.kind.lot, qty))
            .or(item.kind.value);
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
    bullets
        .iter()
        .find_map(|bullet| text.strip_prefix(bullet))
        .unwrap_or(text)
        .trim()
}
