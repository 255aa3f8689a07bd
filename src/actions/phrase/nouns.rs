//! What kind of thing a name is the name of.

use super::atom::{Atom, Run, typed};
use super::vocabulary::Class::{
    self, Abstract, Coin, Collective, Container, Creature, Document, Heap, Label, Material, Money,
    Notion, Participle, Placing, Portion, Preposition, Scenery, Thing, Valuable,
};
use super::vocabulary::Classes;
use crate::rules::Catalogue;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Noun {
    /// Something that could be carried off.
    Thing,
    Container,
    /// "Coins", "a reward".
    Money,
    /// It only introduces what follows: "a pile", "the following items".
    Label,
    /// A place, a creature or an idea.
    Setting,
    #[default]
    Unknown,
}

/// The classes of what can be carried.
pub const THINGS: [Class; 5] = [Thing, Valuable, Portion, Document, Collective];

/// Each is named after the spell in it.
pub const OF_A_SPELL: [&str; 3] = ["potion", "scroll", "wand"];

impl Noun {
    pub fn of(name: &[Atom], text: &str, catalogue: &Catalogue) -> Self {
        let is_listed = || catalogue.base_of(&typed(text, name)).is_some();
        // "50 ft of rope" has none.
        let Some(head) = head_of(name) else {
            return if is_listed() {
                Self::Thing
            } else {
                Self::Unknown
            };
        };
        let of = name.iter().position(|atom| atom.says("of"));
        let of_what = of.and_then(|of| head_of(&name[of + 1..]));
        let is_of_money = of_what.is_some_and(|what| what.is(Money) && !what.is(Material));
        let is_of_things = of_what.is_some_and(|what| what.is_any(&THINGS) && !what.says("note"));
        let is_worked = |word: &Atom| {
            word.is(Participle) && !word.is(Placing) && !word.says_any(&["mixed", "assorted"])
                || word.says("raw")
        };
        let is_made_of_stuff = name
            .iter()
            .any(|word| word.is(Material) && word.span != head.span);
        let is_small = !head.is(Scenery) || name.has_word(&["miniature", "model", "toy", "tiny"]);
        let is_title =
            name.len() > 1 && name.iter().all(|word| word.is_capital || !word.is_plain());
        match () {
            () if head.is(Container) => Self::Container,
            () if name.last_is(|last| last.has_stem(&["coin"])) && !head.is_any(&THINGS) => {
                Self::Money
            }
            // "A handful of change".
            () if head.is_any(&[Portion, Collective]) && is_of_money => Self::Label,
            // "Powdered silver".
            () if head.is(Material) && name.iter().any(is_worked) => Self::Thing,
            () if head.is(Money) && of.is_none() && !(head.is(Material) && name.len() > 2) => {
                Self::Money
            }
            () if matches!(name, [.., metal, pieces] if pieces.is(Coin) && is_coin_metal(metal)) => {
                Self::Money
            }
            // "A collection of books", "a day of rations".
            () if (head.is_any(&[Label, Money]) || head.has_stem(&["day"])) && is_of_things => {
                Self::Thing
            }
            () if head.is_any(&THINGS) => Self::Thing,
            // "Wizard's gear".
            () if head.is(Label) && catalogue.outfit(&typed(text, name)).is_some() => Self::Thing,
            () if head.is_any(&[Label, Heap, Money]) => Self::Label,
            // "A jade frog".
            () if is_made_of_stuff && is_small => Self::Thing,
            () if is_listed() => Self::Thing,
            // "Potion cure light".
            () if name[0].says_any(&OF_A_SPELL) => Self::Thing,
            // "The Tear of Night".
            () if is_title && head.is_any(&[Abstract, Notion]) => Self::Unknown,
            () if head.is_any(&[Scenery, Creature, Abstract, Notion]) => Self::Setting,
            () if name.iter().any(Atom::is_bonus) => Self::Thing,
            () => Self::Unknown,
        }
    }

    pub fn is_portable(self) -> bool {
        matches!(self, Self::Thing | Self::Container)
    }
}

/// "Silver", "gold/silver".
fn is_coin_metal(word: &Atom) -> bool {
    word.word
        .split('/')
        .map(Classes::of_word)
        .any(|metal| metal.has(Money) && metal.has(Material))
}

/// The last word before any "of".
pub fn head_of<'a, 'r>(name: &'a [Atom<'r>]) -> Option<&'a Atom<'r>> {
    let first = name
        .split(|atom| atom.says("of") || atom.is(Preposition))
        .next()?;
    first
        .iter()
        .rfind(|atom| atom.word.starts_with(char::is_alphabetic))
}
