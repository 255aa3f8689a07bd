//! Things that are named after a listed one: "silver dagger", "cloak of resistance +1".
//!
//! English puts what a thing is last, before any "of" or "with". So the base is the longest listed
//! name that ends there or runs on past it. Such a thing weighs and is worn like its base. Its
//! value is unknown, unless the catalogue prices all that makes it special.

use super::catalogue::Catalogue;
use super::entries::Entry;
use super::names;
use super::variety::Variety;
use crate::party::{Dice, Item, Role, Size};

/// These stems say that a thing is not what its last word would make it.
const NOT_LIFE_SIZE: [&str; 7] = [
    "toi",
    "model",
    "miniature",
    "tini",
    "huge",
    "enormou",
    "colossal",
];
/// With other words, these mean something else as often as not: a gold chain, a bolt of silk.
const TWO_FACED: [&str; 16] = [
    "chain", "plate", "hide", "scale", "leather", "bolt", "lock", "string", "ram", "pack",
    "crystal", "bell", "pot", "needle", "pole", "ladder",
];
/// "A set of clothes" is clothes.
const COLLECTIVES: [&str; 3] = ["set", "pair", "suit"];
/// No listed name has more phrases.
const MOST_PHRASES: usize = 3;

/// What a name that is not itself listed comes to.
pub struct NamedAfter<'a> {
    pub base: &'a Entry,
    /// Still under the base's name.
    pub item: Item,
    pub found_with: Option<Dice>,
}

/// A name's phrases, each as its words.
#[derive(Clone)]
struct Phrases {
    all: Vec<Vec<String>>,
    /// The second phrase follows an "of".
    has_of: bool,
    /// Such as "+1", or "+0" for a curse. It is among no phrase's words.
    bonus: Option<String>,
}

impl Phrases {
    fn of(name: &str) -> Self {
        let mut all = Vec::new();
        let mut bonus = None;
        for phrase in names::phrases(&name.replace(" -1", " +0").replace(" -2", " +0")) {
            let mut words = names::words(phrase);
            // A bow's "+2 Str" is no enchantment, nor is a helmet's "(+1 Armor)".
            let is_rating = |word: &str| {
                ["str", "strength"].contains(&word)
                    || !all.is_empty() && names::same(word, "armour")
            };
            if matches!(&words[..], [first, second, ..] if is_bonus(first) && is_rating(second)) {
                words.remove(0);
            }
            bonus = bonus.or(words.iter().find(|word| is_bonus(word)).cloned());
            all.extend(words.split(|word| is_bonus(word)).map(<[String]>::to_vec));
        }
        all.retain(|words| !words.is_empty());
        let lower = name.to_lowercase();
        let is_collective = all.len() > 1
            && COLLECTIVES.iter().any(|word| {
                all[0].last().is_some_and(|last| last == word)
                    && lower.contains(&format!("{word} of "))
            });
        all.drain(..usize::from(is_collective));
        Self {
            all,
            has_of: lower.matches(" of ").count() > usize::from(is_collective),
            bonus,
        }
    }

    fn has(&self, word: &str) -> bool {
        self.all
            .iter()
            .flatten()
            .chain(&self.bonus)
            .any(|own| own == word)
    }

    fn leave_out(&mut self, unwanted: &[String]) {
        for words in &mut self.all {
            words.retain(|word| !unwanted.contains(word));
        }
        self.all.retain(|words| !words.is_empty());
    }
}

fn is_bonus(word: &str) -> bool {
    word.strip_prefix('+')
        .is_some_and(|figure| figure.parse::<u8>().is_ok())
}

/// A listed entry that was found in a longer name.
struct Base<'a> {
    entry: &'a Entry,
    has_all_words: bool,
    has_bonus: bool,
}

impl Catalogue {
    /// The entry that a name means, or else is named after.
    pub fn base_of(&self, name: &str) -> Option<&Entry> {
        self.entry(name)
            .or_else(|| Some(self.named_after(name, Size::Medium)?.base))
    }

    /// The figures that a name has, whether it is listed or named after something that is.
    pub fn figures_of(&self, name: &str) -> Option<Item> {
        match self.entry(name) {
            Some(entry) => Some(entry.item.bare()),
            None => Some(self.named_after(name, Size::Medium)?.item),
        }
    }

    /// A weapon or armour may also go by a name of its own: "Talon (+1 longsword)".
    pub fn named_after(&self, name: &str, size: Size) -> Option<NamedAfter<'_>> {
        self.named_outright(name, size).or_else(|| {
            let inner = name.split_once('(')?.1;
            let after = self.named_outright(inner, size)?;
            matches!(
                after.item.kind.role,
                Role::Weapon | Role::Armour | Role::Shield
            )
            .then_some(after)
        })
    }

    fn named_outright(&self, name: &str, size: Size) -> Option<NamedAfter<'_>> {
        let phrases = Phrases::of(name);
        let mut first = phrases.all.first().into_iter().flatten();
        if first.any(|word| NOT_LIFE_SIZE.contains(&&**word)) {
            return None;
        }
        let plain = self.base_in(&phrases, &TWO_FACED);
        let is_listed_magic = |base: &Base| base.entry.item.kind.magic.is_some();
        let base = match plain {
            Some(base) if is_listed_magic(&base) && !base.entry.is_general() => base,
            plain => match (self.special(name, &phrases, size), self.covering(name)) {
                (Some(special), _) => return Some(special),
                (_, Some(entry)) => Base {
                    entry,
                    has_all_words: false,
                    has_bonus: false,
                },
                _ => plain?,
            },
        };
        let mut item = base.entry.made_for(size);
        let has_other_bonus = phrases.bonus.is_some() && !base.has_bonus;
        if has_other_bonus || !base.has_all_words || !is_listed_magic(&base) {
            item.kind.value = None;
        }
        if let Some(ranked) = self.of_rank(base.entry, name) {
            item.kind.value = ranked.item.kind.value;
        }
        if has_other_bonus {
            item.kind.magic.get_or_insert_default();
        }
        Some(NamedAfter {
            base: base.entry,
            item,
            found_with: base.entry.found_with,
        })
    }

    /// What "scroll of heal (2nd rank)" is priced as.
    fn of_rank(&self, general: &Entry, name: &str) -> Option<&Entry> {
        general.is_general().then_some(())?;
        let name = name.to_lowercase();
        let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).collect();
        let is_rank = |pair: &&[&str]| {
            pair[0].starts_with(char::is_numeric) && ["rank", "level"].contains(&pair[1])
        };
        let rank = words.windows(2).find(is_rank)?[0];
        let mut kinds = general.also.iter().chain([&general.item.name]);
        kinds.find_map(|kind| {
            self.entry(&format!("{kind} of {rank}-rank spell"))
                .or(self.entry(&format!("{kind} ({rank}-rank spell)")))
        })
    }

    /// `unsure` are the words that do not make a base by themselves.
    fn base_in(&self, phrases: &Phrases, unsure: &[&str]) -> Option<Base<'_>> {
        let (first, others) = phrases.all.split_first()?;
        for more in (0..MOST_PHRASES.min(phrases.all.len())).rev() {
            for start in 0..first.len() {
                let mut words = first[start..].to_vec();
                words.extend(others[..more].concat());
                let with_bonus = phrases.bonus.as_ref().and_then(|bonus| {
                    self.entry_of_words(&[&words[..], std::slice::from_ref(bonus)].concat())
                });
                let Some(entry) = with_bonus.or_else(|| self.entry_of_words(&words)) else {
                    continue;
                };
                let is_all = start == 0 && others.len() == more;
                let is_unsure = matches!(&words[..], [word] if unsure.iter().any(|unsure| names::stem(unsure) == *word));
                // A sack of flour does not weigh what a sack does.
                let is_filled = more == 0 && phrases.has_of && entry.is_vessel();
                if is_filled || entry.by_the_pound.is_some() || (is_unsure && !is_all) {
                    return None;
                }

                return Some(Base {
                    entry,
                    has_all_words: is_all,
                    has_bonus: with_bonus.is_some(),
                });
            }
        }
        None
    }

    /// A weapon or armour of one or more varieties.
    fn special(&self, name: &str, phrases: &Phrases, size: Size) -> Option<NamedAfter<'_>> {
        let varieties = self.varieties().iter().zip(&self.marks);
        let marked = varieties.filter(|(_, mark)| mark.iter().all(|word| phrases.has(word)));
        let marked: Vec<&Variety> = marked.map(|(variety, _)| variety).collect();
        if marked.is_empty() && phrases.bonus.is_none() {
            return None;
        }
        let mut phrases = phrases.clone();
        let noun = names::noun(name);
        let namesake = marked
            .iter()
            .find(|variety| names::noun(&variety.name) == noun);
        for variety in &marked {
            phrases.leave_out(&names::words(variety.mark()));
        }
        let found = self.base_in(&phrases, &[]);
        let has_other_words = found.as_ref().is_some_and(|base| !base.has_all_words);
        let named = found.map(|base| base.entry);
        let base = named.or_else(|| self.entry(&namesake?.usual))?;
        let plain = base.made_for(size);
        let mut item = plain.clone();
        let suits = |variety: &&Variety| {
            self.entry(&variety.usual)
                .is_some_and(|usual| variety.suits(&plain.kind, &usual.item.kind))
        };
        let varieties: Vec<_> = marked.iter().copied().filter(suits).collect();
        for variety in &varieties {
            variety.apply(&mut item.kind, &plain.kind);
        }
        let is_bonus_priced = phrases
            .bonus
            .as_deref()
            .is_none_or(|bonus| varieties.iter().any(|variety| variety.mark() == bonus));
        if !is_bonus_priced {
            item.kind.value = None;
            item.kind.magic.get_or_insert_default();
        }
        // A "+1 holy longsword" is worth more than its bonus.
        if has_other_words && !varieties.iter().any(|variety| variety.is_named_magic()) {
            item.kind.value = None;
        }
        let found_with = varieties.iter().find_map(|variety| variety.found_with);
        let has_magic = item.kind.magic.is_some();
        // "+1 plate" is armour, but a silvered plate is not.
        let is_sure = has_magic
            || item.kind.armour != plain.kind.armour
            || named.is_none()
            || self.base_in(&phrases, &TWO_FACED).is_some();
        (is_sure && (!varieties.is_empty() || (has_magic && plain.kind.armour.is_some())))
            .then_some(NamedAfter {
                base,
                item,
                found_with,
            })
    }
}
