//! The things, kits and animals that a ruleset knows by name.

use super::builtin::{catalogue_text, shared_text};
use super::entries::{Barding, Beast, Entry, Kit, Outfit};
use super::names;
use super::ruleset::Ruleset;
use super::variety::Variety;
use crate::party::ron::read_ron;
use crate::party::{Error, Factor, Hint, Item, Name, Result, Role, text};
use crate::{refusal, refuse};
use serde::Deserialize;
use std::collections::{HashMap, HashSet};
use std::mem;
use std::sync::Arc;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Lists {
    /// Other files, which several catalogues share. Entries here replace theirs.
    includes: Vec<Name>,
    items: Vec<Entry>,
    /// What weapons and armour are multiplied by for each size above Medium.
    large: Factor,
    /// Each makes an entry of every plain armour.
    barding: Vec<Barding>,
    varieties: Vec<Variety>,
    kits: Vec<Kit>,
    outfits: Vec<Outfit>,
    carriers: Vec<Beast>,
}

impl Lists {
    fn builtin(id: &str) -> Self {
        let text = catalogue_text(id).or_else(|_| shared_text(id));
        let text = text.expect("checked when the ruleset was read");
        let mut lists: Self = read_ron(text).expect("built-in catalogues are tested");
        let items: HashSet<_> = lists
            .items
            .iter()
            .map(|entry| entry.item.name.clone())
            .collect();
        let varieties: HashSet<_> = lists
            .varieties
            .iter()
            .map(|variety| variety.name.clone())
            .collect();
        for id in mem::take(&mut lists.includes) {
            let shared = Self::builtin(&id);
            lists.items.extend(
                shared
                    .items
                    .into_iter()
                    .filter(|entry| !items.contains(&entry.item.name)),
            );
            lists.varieties.extend(
                shared
                    .varieties
                    .into_iter()
                    .filter(|variety| !varieties.contains(&variety.name)),
            );
        }
        lists.add_other_sizes();
        lists
    }

    fn add_other_sizes(&mut self) {
        let mut barding = Vec::new();
        for entry in &mut self.items {
            let role = entry.item.kind.role;
            if role == Role::Armour && entry.item.kind.magic.is_none() {
                barding.extend(self.barding.iter().filter_map(|kind| kind.of(entry)));
            }
            if matches!(
                role,
                Role::Weapon | Role::Ammo | Role::Armour | Role::Shield
            ) {
                entry.large = self.large;
            }
        }
        self.items.extend(barding);
    }

    /// Replaces any entry of the same name, but keeps its other names.
    fn add_item(&mut self, mut entry: Entry) {
        entry.item = entry.item.pieces(1);
        let is_same = |old: &Entry| old.item.name.is(&entry.item.name);
        if let Some(index) = self.items.iter().position(is_same) {
            let old = self.items.remove(index);
            entry.also.extend(old.also);
            entry.covers.extend(old.covers);
            entry.consumable |= old.consumable;
        }
        self.items.push(entry);
    }

    fn add_beast(&mut self, mut beast: Beast) {
        for old in self.carriers.extract_if(.., |old| old.name.is(&beast.name)) {
            beast.also.extend(old.also);
        }
        self.carriers.push(beast);
    }

    fn names(&self) -> Vec<Names<'_>> {
        let mut names = Vec::new();
        for (index, kit) in self.kits.iter().enumerate() {
            names.push(Names {
                own: &kit.name,
                also: &kit.also,
                key: Key::Kit(index),
            });
        }
        for (index, beast) in self.carriers.iter().enumerate() {
            names.push(Names {
                own: &beast.name,
                also: &beast.also,
                key: Key::Beast(index),
            });
        }
        for (index, entry) in self.items.iter().enumerate() {
            names.push(Names {
                own: &entry.item.name,
                also: &entry.also,
                key: Key::Item(index),
            });
        }
        names
    }
}

/// All that one entry is called.
struct Names<'a> {
    own: &'a Name,
    also: &'a [Name],
    key: Key,
}

/// The opening words of a kind that ends in `*`.
#[derive(Debug)]
struct Prefix {
    words: String,
    item: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum Found<'a> {
    Item(&'a Entry),
    /// The name is a kind of this entry, as a ruby is a gem.
    KindOf(&'a Entry),
    Kit(&'a Kit),
    Beast(&'a Beast),
}

/// A [`Found`] by its index in the lists.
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
    prefixes: Vec<Prefix>,
    /// "Block and tackle", and the like from within longer names, in lower case.
    joined: HashSet<String>,
    /// The words that show each variety.
    pub(super) marks: Vec<Vec<String>>,
}

impl Catalogue {
    pub(super) fn new(set: &Ruleset, own: &[Arc<Item>]) -> Self {
        let builtin = set.catalogue.as_deref().map(Lists::builtin);
        let mut lists = builtin.unwrap_or_default();
        for entry in &set.items {
            lists.add_item(entry.clone());
        }
        for item in own {
            lists.add_item(Entry::of(Item::clone(item)));
        }
        for beast in &set.carriers {
            lists.add_beast(beast.clone());
        }
        let takes_size = set.counting.as_ref().is_some_and(|rule| rule.by_size);
        for entry in &mut lists.items {
            entry.takes_size = takes_size;
        }
        Self::indexed(lists)
    }

    /// Later names win, so the order is: kinds, other names, and the entries' own names.
    fn indexed(lists: Lists) -> Self {
        let mut index = HashMap::new();
        let mut prefixes = Vec::new();
        let mut enter = |name: &str, key| index.extend(names::keys(name).map(|name| (name, key)));
        for (item, entry) in lists.items.iter().enumerate() {
            for kind in &entry.covers {
                match kind.strip_suffix('*') {
                    Some(words) => prefixes.push(Prefix {
                        words: words.to_lowercase(),
                        item,
                    }),
                    None => enter(kind, Key::KindOf(item)),
                }
            }
        }
        let all = lists.names();
        for names in &all {
            for name in names.also {
                enter(name, names.key);
            }
        }
        for names in &all {
            enter(names.own, names.key);
        }
        index.remove("");
        let spellings = all
            .iter()
            .flat_map(|names| names.also.iter().chain([names.own]));
        let joined = spellings
            .flat_map(|name| names::joined_words(name))
            .collect();
        let marks = lists
            .varieties
            .iter()
            .map(|variety| names::words(variety.mark()))
            .collect();
        Self {
            lists,
            index,
            prefixes,
            joined,
            marks,
        }
    }

    pub fn items(&self) -> &[Entry] {
        &self.lists.items
    }

    pub fn varieties(&self) -> &[Variety] {
        &self.lists.varieties
    }

    pub fn outfits(&self) -> &[Outfit] {
        &self.lists.outfits
    }

    pub fn outfit(&self, name: &str) -> Option<&Outfit> {
        let words = Outfit::words_of(name)?;
        self.outfits()
            .iter()
            .find(|outfit| names::words(&outfit.name) == words)
    }

    pub fn kits(&self) -> &[Kit] {
        &self.lists.kits
    }

    pub fn beasts(&self) -> &[Beast] {
        &self.lists.carriers
    }

    /// Whether some listed name has these three words in a row, each in lower case.
    pub fn joins(&self, first: &str, joint: &str, second: &str) -> bool {
        self.joined.contains(&names::joining(first, joint, second))
    }

    /// What a name means. A near miss means nothing.
    pub fn find(&self, name: &str) -> Option<Found<'_>> {
        self.find_keys(&names::keys(name))
    }

    fn find_keys(&self, keys: &[String]) -> Option<Found<'_>> {
        let lists = &self.lists;
        Some(match *keys.iter().find_map(|key| self.index.get(key))? {
            Key::Item(i) => Found::Item(&lists.items[i]),
            Key::KindOf(i) => Found::KindOf(&lists.items[i]),
            Key::Kit(i) => Found::Kit(&lists.kits[i]),
            Key::Beast(i) => Found::Beast(&lists.carriers[i]),
        })
    }

    /// "Potions of flying" are potions.
    pub(super) fn covering(&self, name: &str) -> Option<&Entry> {
        let name = name.to_lowercase();
        let singular = name
            .replacen("staves of ", "staff of ", 1)
            .replacen("s of ", " of ", 1);
        let mut prefixes = self.prefixes.iter();
        let prefix = prefixes.find(|prefix| {
            singular.starts_with(&prefix.words) || name.starts_with(&prefix.words)
        })?;
        Some(&self.lists.items[prefix.item])
    }

    pub fn entry(&self, name: &str) -> Option<&Entry> {
        self.entry_of_words(&names::words(name))
    }

    pub(super) fn entry_of_words(&self, words: &[String]) -> Option<&Entry> {
        match self.find_keys(&names::keys_of_words(words.to_vec()))? {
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

    /// The refusal for a name that should have been listed.
    pub fn lacks(&self, name: &str) -> Error {
        let missing = refusal!(
            NotFound,
            "The catalogue has no \"{}\".",
            text::excerpt(name)
        );
        match self.nearest(name) {
            Some(near) => missing.adding(format_args!("Did you mean {near}?")),
            None => missing.with_hint(Hint::ListCatalogue),
        }
    }

    pub fn listed_beast(&self, name: &str) -> Result<&Beast> {
        if let Some(beast) = self.beast(name) {
            return Ok(beast);
        }
        if self.beasts().is_empty() {
            refuse!(
                NotFound,
                "This game lists no animals or vehicles. Add a mount or vehicle, and give it its own slots or limits."
            );
        }
        let known = text::list(self.beasts().iter().map(|beast| beast.name.to_lowercase()));
        refuse!(
            NotFound,
            "The catalogue has no animal or vehicle \"{}\". It has {known}.",
            text::excerpt(name)
        )
    }

    /// The entry that a misspelt name probably means. Only ever offered, never assumed.
    pub fn nearest(&self, name: &str) -> Option<&Name> {
        let name = name.to_lowercase();
        let most_slips = (name.len() / 4).min(2);
        let mut candidates = Vec::new();
        for entry in self.items() {
            let spellings = entry.also.iter().chain([&entry.item.name]);
            for known in spellings.filter(|known| could_be_slip(&name, known)) {
                let slips = strsim::osa_distance(&name, &known.to_lowercase());
                if slips <= most_slips {
                    candidates.push((slips, &entry.item.name));
                }
            }
        }
        candidates.into_iter().min().map(|(_, name)| name)
    }
}

/// A cheap test: a slip rarely changes the length by much, or the first letter at all.
fn could_be_slip(lower_case: &str, known: &str) -> bool {
    let first = known.bytes().next().map(|byte| byte.to_ascii_lowercase());
    known.len().abs_diff(lower_case.len()) <= 2 && first == lower_case.bytes().next()
}
