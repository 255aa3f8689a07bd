//! What the grammar works on: a word, a mark, a figure with its unit, or a whole bracket.

use super::amount::Amount;
use super::vocabulary::{Class, Classes};
use crate::party::{Money, Qty, Unit};
use crate::rules::Coin;
use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Atom<'r> {
    pub kind: AtomKind<'r>,
    pub span: Range<usize>,
    /// A word or sign in lower case. Empty for anything else.
    pub word: String,
    pub classes: Classes,
    pub is_capital: bool,
}

#[derive(Clone, Debug)]
pub enum AtomKind<'r> {
    Word,
    Joint(Joint),
    Count(Amount),
    /// "3x" or "x3", which can only be a count.
    Times(Amount),
    /// "5 days", "a week": a count of rations.
    Days(Amount),
    Money(Sum<'r>),
    Weight(Amount, Unit),
    /// So many pieces share one slot.
    ToASlot(Qty),
    /// Those left, and perhaps the maximum.
    Charges(Amount, Option<Qty>),
    Feet(Amount),
    /// A figure that counts nothing here: "DC 15", "3 gallons", "1/day".
    Detail,
    Bracket(Vec<Atom<'r>>),
    /// Never read for figures.
    Quotation,
}

/// What stands between two phrases of a text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Joint {
    Line,
    Stop,
    Semicolon,
    Colon,
    Dash,
    Comma,
    And,
}

/// "12 gp 5 sp".
#[derive(Clone, Debug)]
pub struct Sum<'r> {
    pub terms: Vec<(Amount, &'r Coin)>,
    /// It says that it is coins, as "70 old silver coins" does.
    pub is_minted: bool,
    /// The place of any words inside it: "old".
    pub described: Option<Range<usize>>,
}

impl<'r> Atom<'r> {
    pub fn is(&self, class: Class) -> bool {
        self.is_any(&[class])
    }

    pub fn is_any(&self, classes: &[Class]) -> bool {
        self.classes.meets(Classes::of(classes))
    }

    pub fn says(&self, word: &str) -> bool {
        self.word == word
    }

    pub fn says_any(&self, words: &[&str]) -> bool {
        words.contains(&&*self.word)
    }

    /// For a word in any of its forms: "sell", "selling".
    pub fn has_stem(&self, stems: &[&str]) -> bool {
        stems.iter().any(|stem| self.word.starts_with(stem))
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, AtomKind::Word)
    }

    /// A comma or an "and".
    pub fn lists(&self) -> bool {
        self.is_joint(&[Joint::Comma, Joint::And])
    }

    /// Those, or a semicolon.
    pub fn separates(&self) -> bool {
        self.lists() || self.is_joint(&[Joint::Semicolon])
    }

    /// "Worth", or brackets with a sum in them.
    pub fn opens_a_price(&self) -> bool {
        self.is(Class::Worth) || self.bracketed().is_some() && self.has_money()
    }

    pub fn sum(&self) -> Option<&Sum<'r>> {
        match &self.kind {
            AtomKind::Money(sum) => Some(sum),
            _ => None,
        }
    }

    pub fn is_money(&self) -> bool {
        self.sum().is_some()
    }

    pub fn is_count(&self) -> bool {
        matches!(
            self.kind,
            AtomKind::Count(_) | AtomKind::Times(_) | AtomKind::Days(_)
        )
    }

    pub fn is_dice(&self) -> bool {
        matches!(self.kind, AtomKind::Count(Amount::Dice(_) | Amount::Bad(_)))
    }

    pub fn bracketed(&self) -> Option<&[Self]> {
        match &self.kind {
            AtomKind::Bracket(inner) => Some(inner),
            _ => None,
        }
    }

    /// Itself, or in its brackets.
    pub fn has_money(&self) -> bool {
        self.is_money()
            || self
                .bracketed()
                .is_some_and(|inner| inner.iter().any(Self::has_money))
    }

    pub fn is_joint(&self, joints: &[Joint]) -> bool {
        matches!(self.kind, AtomKind::Joint(joint) if joints.contains(&joint))
    }

    pub fn is_noun(&self) -> bool {
        self.classes.has_noun()
    }

    /// An adjective or adverb, after which a noun is still to come.
    pub fn only_describes(&self) -> bool {
        let is_thing = self.is_any(&[Class::Thing, Class::Valuable, Class::Container]);
        self.is_any(&[Class::Adjective, Class::Adverb, Class::About]) && !is_thing
    }

    pub fn is_possessive(&self) -> bool {
        self.word.ends_with("'s")
    }

    /// The "+1" of a sword.
    pub fn is_bonus(&self) -> bool {
        self.word.len() > 1
            && self.word.starts_with(['+', '-'])
            && matches!(self.kind, AtomKind::Word)
    }

    /// A slash, an arrow, an emoji or the like.
    pub fn is_sign(&self) -> bool {
        matches!(self.kind, AtomKind::Word) && !self.word.contains(char::is_alphanumeric)
    }

    pub fn is_determiner(&self) -> bool {
        self.is_any(&[Class::Article, Class::Definite, Class::Vague])
    }

    /// A word that could be part of a name, and holds no sentence together.
    pub fn is_plain(&self) -> bool {
        use Class::{
            Being, Conjunction, Each, Modal, Preposition, Pronoun, Relative, Total, Weighs, Worth,
        };
        let is_grammar = self.is_any(&[
            Being,
            Conjunction,
            Each,
            Modal,
            Preposition,
            Pronoun,
            Relative,
            Total,
            Weighs,
            Worth,
        ]);
        let has_letters = self.word.contains(char::is_alphanumeric);
        matches!(self.kind, AtomKind::Word)
            && has_letters
            && !is_grammar
            && !self.is_determiner()
            && !self.says("of")
    }

    /// A determiner, a figure or a bonus, after which a name is to be expected.
    pub fn opens_a_thing(&self) -> bool {
        let is_figure = matches!(self.kind, AtomKind::Weight(..) | AtomKind::Feet(_));
        self.is_determiner()
            || self.is_count()
            || self.is_money()
            || is_figure
            || self.word.starts_with('+')
    }
}

/// Questions about a run of atoms.
pub trait Run<'r> {
    fn has(&self, classes: &[Class]) -> bool;
    fn has_word(&self, words: &[&str]) -> bool;
    fn first_is(&self, wanted: impl Fn(&Atom<'r>) -> bool) -> bool;
    fn last_is(&self, wanted: impl Fn(&Atom<'r>) -> bool) -> bool;
    /// The first so many, or all if they are fewer.
    fn up_to(&self, count: usize) -> &Self;
    /// What is left once those at the start that match are dropped.
    fn without_leading(&self, matches: impl Fn(&Atom<'r>) -> bool) -> &Self;
}

impl<'r> Run<'r> for [Atom<'r>] {
    fn has(&self, classes: &[Class]) -> bool {
        self.iter().any(|atom| atom.is_any(classes))
    }

    fn has_word(&self, words: &[&str]) -> bool {
        self.iter().any(|atom| atom.says_any(words))
    }

    fn first_is(&self, wanted: impl Fn(&Atom<'r>) -> bool) -> bool {
        self.first().is_some_and(wanted)
    }

    fn last_is(&self, wanted: impl Fn(&Atom<'r>) -> bool) -> bool {
        self.last().is_some_and(wanted)
    }

    fn up_to(&self, count: usize) -> &Self {
        &self[..count.min(self.len())]
    }

    fn without_leading(&self, matches: impl Fn(&Atom<'r>) -> bool) -> &Self {
        &self[self.iter().take_while(|atom| matches(atom)).count()..]
    }
}

impl<'r> Sum<'r> {
    pub fn of(amount: Amount, coin: &'r Coin) -> Self {
        Self {
            terms: vec![(amount, coin)],
            is_minted: false,
            described: None,
        }
    }

    /// The greatest, which comes first.
    pub fn coin(&self) -> &'r Coin {
        self.terms[0].1
    }

    /// None if any of it is dice or a range.
    pub fn exact(&self) -> Option<Money> {
        let term = |(amount, coin): &(Amount, &Coin)| match amount {
            Amount::Exact(figure) => Some(coin.worth_of(*figure)),
            _ => None,
        };
        self.terms.iter().map(term).sum()
    }

    /// How often it goes into another, if it goes exactly.
    pub fn times_in(&self, whole: &Self) -> Option<Qty> {
        let (part, whole) = (
            self.exact().filter(|part| *part > Money::ZERO)?,
            whole.exact()?,
        );
        Qty::try_from(whole.count_of(part))
            .ok()
            .filter(|&times| part.scaled(times, 1) == whole)
    }
}

pub fn span_of(atoms: &[Atom]) -> Range<usize> {
    match (atoms.first(), atoms.last()) {
        (Some(first), Some(last)) => first.span.start..last.span.end,
        _ => 0..0,
    }
}

/// The words of some atoms as they were typed, without Markdown.
pub fn typed(text: &str, atoms: &[Atom]) -> String {
    let mut typed = String::new();
    let mut end = None;
    for atom in atoms {
        if end.is_some_and(|end| text[end..atom.span.start].contains(char::is_whitespace)) {
            typed.push(' ');
        }
        let own = &text[atom.span.clone()];
        match &atom.kind {
            AtomKind::Word => typed += &own.replace(['\r', '(', ')'], "").replace("-\n", ""),
            AtomKind::Bracket(inner) => typed += &format!("({})", self::typed(text, inner)),
            _ => typed += &own.replace(['*', '_', '`'], ""),
        }
        end = Some(atom.span.end);
    }
    typed
}
