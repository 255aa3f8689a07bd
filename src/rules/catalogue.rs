//! The things, kits and animals that a ruleset knows by name.

use super::{Ruleset, builtin, names};
use crate::party::ron::read_ron;
use crate::party::{
    Body, Carrier, CarrierKind, Factor, Item, Money, Name, Qty, Result, Size, text,
};
use crate::refusal;
use serde::Deserialize;
use std::collections::HashMap;
use std::sync::Arc;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub item: Item,
    /// Other names for exactly this thing.
    #[serde(default)]
    pub also: Vec<Name>,
    /// Kinds of this thing, which keep their own name. A last word of `*` matches any ending.
    #[serde(default)]
    covers: Vec<Name>,
    /// What it weighs and holds when made for a Small creature.
    #[serde(default)]
    small: Factor,
}

impl Entry {
    /// The name of a kind of this thing, in the singular: "Ruby" for "rubies".
    pub fn kind_called(&self, name: &str) -> Result<Name> {
        let listed = self
            .covers
            .iter()
            .find(|kind| names::same(kind, name) && !kind.ends_with('*'));
        text::capitalised(
            &listed.map_or_else(|| name.replacen("s of ", " of ", 1), Name::to_string),
        )
        .parse()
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
        item
    }
}

/// A pack that is bought as one thing and unfolds into its contents.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kit {
    pub name: Name,
    #[serde(default)]
    also: Vec<Name>,
    #[serde(default)]
    pub price: Option<Money>,
    pub container: Name,
    #[serde(default)]
    pub inside: Vec<(Name, Qty)>,
    #[serde(default)]
    pub outside: Vec<(Name, Qty)>,
}

/// An animal or vehicle.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Beast {
    pub name: Name,
    #[serde(default)]
    also: Vec<Name>,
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

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Lists {
    items: Vec<Entry>,
    kits: Vec<Kit>,
    carriers: Vec<Beast>,
}

#[derive(Clone, Copy, Debug)]
pub enum Found<'a> {
    Item(&'a Entry),
    /// The name is a kind of this entry, as a ruby is a gem.
    KindOf(&'a Entry),
    Kit(&'a Kit),
    Beast(&'a Beast),
}

#[derive(Clone, Copy, Debug)]
enum Key {
    Item(usize),
    KindOf(usize),
    Kit(usize),
    Beast(usize),
}

#[derive(Debug)]
pub struct Catalogue {
    lists: Lists,
    index: HashMap<String, Key>,
    /// The opening words of the `covers` that end in `*`.
    prefixes: Vec<(String, usize)>,
}

impl Catalogue {
    pub(super) fn new(set: &Ruleset, own: &[Arc<Item>]) -> Self {
        let text =
            builtin::catalogue_text(&set.catalogue).expect("checked when the ruleset was read");
        let mut lists: Lists = read_ron(text).expect("built-in catalogues are tested");
        let house = set
            .items
            .iter()
            .map(|entry| (&entry.item, &entry.also[..], &entry.covers[..], entry.small));
        for (item, also, covers, small) in house.chain(
            own.iter()
                .map(|item| (&**item, &[][..], &[][..], Factor::ONE)),
        ) {
            let mut entry = Entry {
                item: item.pieces(1),
                also: also.to_vec(),
                covers: covers.to_vec(),
                small,
            };
            if let Some(old) = lists
                .items
                .iter()
                .position(|old| old.item.name.is(&item.name))
            {
                let old = lists.items.remove(old);
                entry.also.extend(old.also);
                entry.covers.extend(old.covers);
            }
            lists.items.push(entry);
        }
        for beast in &set.carriers {
            let old = lists
                .carriers
                .extract_if(.., |old| old.name.is(&beast.name));
            let also = old
                .flat_map(|old| old.also)
                .chain(beast.also.clone())
                .collect();
            lists.carriers.push(Beast {
                name: beast.name.clone(),
                also,
                body: beast.body.clone(),
                ..*beast
            });
        }
        Self::indexed(lists)
    }

    /// Later names win, so the order is: kinds, other names, and the entries' own names.
    fn indexed(lists: Lists) -> Self {
        let (mut index, mut prefixes) = (HashMap::new(), Vec::new());
        let mut enter = |name: &str, key| index.extend(names::keys(name).map(|name| (name, key)));
        for (i, entry) in lists.items.iter().enumerate() {
            for kind in &entry.covers {
                match kind.strip_suffix('*') {
                    Some(prefix) => prefixes.push((prefix.to_lowercase(), i)),
                    None => enter(kind, Key::KindOf(i)),
                }
            }
        }
        let kits = lists
            .kits
            .iter()
            .enumerate()
            .map(|(i, kit)| (&kit.name, &kit.also, Key::Kit(i)));
        let beasts = lists
            .carriers
            .iter()
            .enumerate()
            .map(|(i, beast)| (&beast.name, &beast.also, Key::Beast(i)));
        let items = lists
            .items
            .iter()
            .enumerate()
            .map(|(i, entry)| (&entry.item.name, &entry.also, Key::Item(i)));
        let all = kits.chain(beasts).chain(items);
        all.clone()
            .for_each(|(_, also, key)| also.iter().for_each(|name| enter(name, key)));
        all.for_each(|(name, _, key)| enter(name, key));
        index.remove("");
        Self {
            lists,
            index,
            prefixes,
        }
    }

    pub fn items(&self) -> &[Entry] {
        &self.lists.items
    }

    pub fn kits(&self) -> &[Kit] {
        &self.lists.kits
    }

    pub fn beasts(&self) -> &[Beast] {
        &self.lists.carriers
    }

    /// What a name means. A near miss means nothing.
    pub fn find(&self, name: &str) -> Option<Found<'_>> {
        let lists = &self.lists;
        match names::keys(name).iter().find_map(|key| self.index.get(key)) {
            Some(&Key::Item(i)) => Some(Found::Item(&lists.items[i])),
            Some(&Key::KindOf(i)) => Some(Found::KindOf(&lists.items[i])),
            Some(&Key::Kit(i)) => Some(Found::Kit(&lists.kits[i])),
            Some(&Key::Beast(i)) => Some(Found::Beast(&lists.carriers[i])),
            None => self.find_kind(&name.to_lowercase()).map(Found::KindOf),
        }
    }

    /// "Potions of flying" are potions, and a "dagger +1" is a dagger.
    fn find_kind(&self, name: &str) -> Option<&Entry> {
        let singular = name.replacen("s of ", " of ", 1);
        if let Some((_, i)) = self
            .prefixes
            .iter()
            .find(|(prefix, _)| singular.starts_with(prefix))
        {
            return Some(&self.lists.items[*i]);
        }
        let (bonus, plain): (Vec<_>, Vec<_>) = name
            .split([' ', ',', '(', ')'])
            .partition(|word| word.starts_with('+'));
        match bonus.len() {
            1 => self.entry(&plain.join(" ")),
            _ => None,
        }
    }

    pub fn entry(&self, name: &str) -> Option<&Entry> {
        match self.find(name)? {
            Found::Item(entry) | Found::KindOf(entry) => Some(entry),
            _ => None,
        }
    }

    pub fn beast(&self, name: &str) -> Option<&Beast> {
        match self.find(name)? {
            Found::Beast(beast) => Some(beast),
            _ => None,
        }
    }

    /// The entry that a name must mean.
    pub fn listed(&self, name: &str) -> Result<&Entry> {
        self.entry(name).ok_or_else(|| match self.nearest(name) {
            Some(near) => {
                refusal!(
                    NotFound,
                    "The catalogue has no \"{}\". Did you mean {near}?",
                    text::excerpt(name)
                )
            }
            None => {
                refusal!(
                    NotFound,
                    "The catalogue has no \"{}\". See `catalogue list`.",
                    text::excerpt(name)
                )
            }
        })
    }

    pub fn listed_beast(&self, name: &str) -> Result<&Beast> {
        let known = || text::list(self.beasts().iter().map(|beast| beast.name.to_lowercase()));
        self.beast(name).ok_or_else(|| {
            refusal!(
                NotFound,
                "The catalogue has no animal or vehicle \"{}\". It has {}.",
                text::excerpt(name),
                known()
            )
        })
    }

    /// The entry that a misspelt name probably means. Only ever offered, never assumed.
    pub fn nearest(&self, name: &str) -> Option<&Name> {
        let name = name.to_lowercase();
        // Cheap tests first: a slip rarely changes the length by much, or the first letter at all.
        let is_close = |known: &str| {
            known.len().abs_diff(name.len()) <= 2
                && known.bytes().next().map(|first| first.to_ascii_lowercase())
                    == name.bytes().next()
        };
        let spellings = self.items().iter().flat_map(|entry| {
            entry
                .also
                .iter()
                .chain([&entry.item.name])
                .map(move |known| (known, entry))
        });
        spellings
            .filter(|(known, _)| is_close(known))
            .map(|(known, entry)| {
                (
                    strsim::osa_distance(&name, &known.to_lowercase()),
                    &entry.item.name,
                )
            })
            .filter(|(distance, _)| *distance <= (name.len() / 4).min(2))
            .min()
            .map(|(_, name)| name)
    }
}
