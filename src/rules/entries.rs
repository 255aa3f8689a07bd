//! What a catalogue lists: things, kits, and animals and vehicles.

use super::names;
use crate::party::{
    Body, Carrier, CarrierKind, Dice, Factor, Item, Money, Name, Qty, Result, Role, Size, text,
};
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub item: Item,
    /// Other names for exactly this thing.
    #[serde(default)]
    pub also: Vec<Name>,
    /// Kinds of this thing, which keep their own name. A last word of `*` matches any ending.
    #[serde(default)]
    pub(super) covers: Vec<Name>,
    /// What it weighs and holds when made for a Small creature.
    #[serde(default)]
    pub(super) small: Factor,
    /// What its weight, and its price unless it is magic, are multiplied by for each size above Medium.
    #[serde(default)]
    pub(super) large: Factor,
    /// It keeps the size that it is made for, since the game counts by that.
    #[serde(skip)]
    pub(super) takes_size: bool,
    /// Using it is the end of it.
    #[serde(default)]
    pub(super) consumable: bool,
    /// The dice for its charges, where it has no fixed number.
    #[serde(default)]
    pub found_with: Option<Dice>,
    /// What the rules say of spending its last charge.
    #[serde(default)]
    pub when_empty: Option<Name>,
    /// The price of a trade good.
    #[serde(default)]
    pub by_the_pound: Option<Money>,
}

impl Entry {
    pub(super) fn of(item: Item) -> Self {
        Self {
            item,
            also: Vec::new(),
            covers: Vec::new(),
            small: Factor::ONE,
            large: Factor::ONE,
            takes_size: false,
            consumable: false,
            found_with: None,
            when_empty: None,
            by_the_pound: None,
        }
    }

    /// It stands for many things, as "Potion" does.
    pub fn is_general(&self) -> bool {
        !self.covers.is_empty()
    }

    /// An ordinary thing whose weight says little of what it weighs when it is filled.
    pub(super) fn is_vessel(&self) -> bool {
        let kind = &self.item.kind;
        kind.magic.is_none()
            && kind
                .container
                .as_ref()
                .is_some_and(|container| !container.hung && container.only.is_none())
    }

    /// The name of a kind of this thing, in the singular: "Star ruby" for "star rubies".
    pub fn kind_called(&self, name: &str) -> Result<Name> {
        let first = names::phrases(name).next().unwrap_or_default();
        let noun = first
            .split(' ')
            .rfind(|word| word.starts_with(char::is_alphabetic))
            .unwrap_or_default();
        let spellings = [&self.item.name]
            .into_iter()
            .chain(&self.also)
            .chain(&self.covers);
        // "Cups and jewels" stay as they are.
        let is_plural = noun.ends_with('s') && !first.contains("s and ");
        let mut words = spellings.flat_map(|spelling| spelling.split([' ', ',']));
        let singular = match words
            .find(|word| is_plural && word.len() < noun.len() && names::same(word, noun))
        {
            Some(word) => name.replacen(noun, &word.to_lowercase(), 1),
            None => name.to_owned(),
        };
        text::capitalised(&singular).parse()
    }

    pub fn made_for(&self, size: Size) -> Item {
        let mut item = self.item.bare();
        if size == Size::Small && self.small != Factor::ONE {
            item.kind.weight = item.kind.weight.map(|weight| weight * self.small);
            if let Some(container) = &mut item.kind.container {
                container.holds = container.holds.map(|holds| holds * self.small);
            }
            item.kind.tags.extend("small".parse());
        }
        if size >= Size::Large && self.large != Factor::ONE {
            for _ in Size::Medium as u8..size as u8 {
                item.kind.weight = item.kind.weight.map(|weight| weight * self.large);
                if item.kind.magic.is_none() {
                    item.kind.value = item.kind.value.map(|value| value * self.large);
                }
            }
            item.kind
                .tags
                .extend(format!("{size:?}").to_lowercase().parse());
        }
        if self.takes_size && !matches!(size, Size::Small | Size::Medium) {
            item.kind.size = Some(size);
        }
        item
    }
}

/// How armour for a mount differs from a character's.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Barding {
    /// What follows the armour's name.
    name: Name,
    weight: Factor,
    price: Factor,
}

impl Barding {
    pub fn of(&self, armour: &Entry) -> Option<Entry> {
        let called = |name: &Name| {
            let bare = name.trim_end_matches(" armour");
            format!("{bare} {}", self.name).parse().ok()
        };
        let mut entry = Entry::of(armour.item.bare());
        entry.also = armour.also.iter().filter_map(called).collect();
        entry.item.name = called(&armour.item.name)?;
        let kind = &mut entry.item.kind;
        kind.role = Role::Tack;
        kind.weight = kind.weight.map(|weight| weight * self.weight);
        kind.value = kind.value.map(|value| value * self.price);
        Some(entry)
    }
}

/// A pack that is bought as one thing and unfolds into its contents.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kit {
    pub name: Name,
    #[serde(default)]
    pub(super) also: Vec<Name>,
    #[serde(default)]
    pub price: Option<Money>,
    pub container: Name,
    #[serde(default)]
    pub inside: Vec<(Name, Qty)>,
    #[serde(default)]
    pub outside: Vec<(Name, Qty)>,
}

/// What a class or background starts with.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outfit {
    /// "Fighter's gear".
    pub name: Name,
    /// As they would be typed.
    pub things: Vec<Name>,
}

impl Outfit {
    /// The words of the outfit that a name asks for, if any: "fighter starting kit" will do.
    pub(super) fn words_of(name: &str) -> Option<Vec<String>> {
        let (class, noun) = name.trim().rsplit_once(' ')?;
        ["gear", "equipment", "kit"]
            .iter()
            .find(|own| own.eq_ignore_ascii_case(noun))?;
        let mut words = names::words(class);
        words.retain(|word| word != "starting");
        words.push("gear".into());
        Some(words)
    }
}

/// An animal or vehicle.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Beast {
    pub name: Name,
    #[serde(default)]
    pub(super) also: Vec<Name>,
    #[serde(default)]
    pub price: Option<Money>,
    pub kind: CarrierKind,
    #[serde(default)]
    pub body: Body,
}

impl Beast {
    pub fn called(&self, name: Name) -> Carrier {
        Carrier {
            like: Some(self.name.clone()),
            body: self.body.clone(),
            ..Carrier::new(name, self.kind)
        }
    }
}
