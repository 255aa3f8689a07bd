//! A number with its unit: money, a weight, a length, charges or days.

use super::amount::{Amount, whole_pieces};
use super::atom::{AtomKind, Sum};
use super::tokens::{Kind, Token};
use super::vocabulary::{Class, Classes};
use crate::party::{Measure, Unit};
use crate::refusal;
use crate::rules::{Coin, Rules};

/// A kind, and how many tokens it takes.
pub type Found<'r> = Option<(AtomKind<'r>, usize)>;

/// What coins are called in some lands, and other things elsewhere.
const MINTED_AS: [&str; 5] = ["crowns", "dragons", "marks", "nobles", "royals"];

pub struct Units<'r> {
    pub rules: &'r Rules,
}

impl<'r> Units<'r> {
    /// "gp 800", "Gold pieces: 310", "Silver (sp) x8".
    pub fn coin_then_figure(&self, tokens: &[Token]) -> Found<'r> {
        let coin = self.coin(tokens.first()?)?;
        let is_between = |token: &&Token| {
            let is_mark = matches!(
                token.kind,
                Kind::Colon | Kind::Hyphen | Kind::Dash | Kind::Leader | Kind::Open | Kind::Close
            );
            is_mark
                || token.is(Class::Coin)
                || token.text == "found"
                || token.is_times()
                || ["=", "'", "~"].contains(&&*token.text)
                || self.coin(token) == Some(coin)
        };
        let between = tokens[1..].iter().take(6).take_while(is_between).count();
        let brackets = |kind| {
            tokens[..=between]
                .iter()
                .filter(|token| token.kind == kind)
                .count()
        };
        let rest = &tokens[1 + between..];
        let (amount, length) = Amount::at(rest).filter(|_| rest[0].is_figure())?;
        let after = &rest[length..];
        let is_closed = brackets(Kind::Open) > brackets(Kind::Close);
        let is_last =
            after.first().is_none_or(|next| next.kind != Kind::Word) || self.coin_then_colon(after);
        let sum = Sum {
            terms: vec![(amount, coin)],
            is_minted: true,
            described: None,
        };
        let has_close = is_closed && after.first().is_some_and(|next| next.kind == Kind::Close);
        (is_last && is_closed == has_close).then(|| {
            (
                AtomKind::Money(sum),
                1 + between + length + usize::from(has_close),
            )
        })
    }

    fn coin_then_colon(&self, tokens: &[Token]) -> bool {
        matches!(tokens, [coin, colon, figure, ..] if self.coin(coin).is_some() && (colon.kind == Kind::Colon || colon.text == "=") && figure.is_figure())
    }

    fn coin(&self, token: &Token) -> Option<&'r Coin> {
        let word = match &*token.text {
            "plat" => "platinum",
            "golden" => return None,
            other => other
                .strip_suffix("'s")
                .or(other.strip_suffix('s'))
                .filter(|word| word.len() > 1)
                .unwrap_or(other),
        };
        self.rules.coins().iter().find(|coin| {
            coin.code.eq_ignore_ascii_case(word) || coin.metal.eq_ignore_ascii_case(word)
        })
    }

    /// Elsewhere these words mean litres, or room for spells.
    fn unit_of_the_game(&self, word: &str, is_glued: bool) -> Option<Unit> {
        let unit: Unit = word.parse().ok().filter(|_| word != "b" || is_glued)?;
        let measure = self.rules.measure();
        (measure != Measure::Pounds && unit.measure() == measure).then_some(unit)
    }

    fn is_slots(&self, word: Option<&Token>) -> bool {
        word.and_then(|word| self.unit_of_the_game(&word.text, false)) == Some(Unit::Slots)
    }

    /// "Bulk 2", "Bulk: L", "light Bulk", or one of the game's words alone in brackets: "(L)", "(bulky)".
    pub fn weight_in_words(&self, tokens: &[Token], is_set_off: bool) -> Found<'r> {
        let own = self.rules.unit();
        if own.measure() == Measure::Pounds {
            return None;
        }
        let is_label = |token: &Token| self.unit_of_the_game(&token.text, false) == Some(own);
        let ends_at = |index: usize| tokens.get(index).is_none_or(|next| next.kind != Kind::Word);
        let says = |words: &[&str]| {
            tokens.len() >= words.len()
                && words
                    .iter()
                    .zip(tokens)
                    .all(|(word, token)| token.text == *word)
        };
        if own == Unit::Slots && says(&["free", "to", "carry"]) {
            return Some((AtomKind::Weight(Amount::whole(0), own), 3));
        }
        let (figure, length) = match tokens {
            [label, colon, figure, ..] if is_label(label) && colon.kind == Kind::Colon => {
                (figure, 3)
            }
            [label, figure, ..] if is_label(label) && ends_at(2) => (figure, 2),
            [word, label, ..] if word.kind == Kind::Word && is_label(label) => (word, 2),
            // A "crossbow (light)" is a kind of crossbow.
            [word, ..]
                if word.kind == Kind::Word && word.text != "light" && is_set_off && ends_at(1) =>
            {
                (word, 1)
            }
            _ => return None,
        };
        let figure = own.figure(own.read(&figure.text).ok()?)?;
        Some((AtomKind::Weight(Amount::Exact(figure), own), length))
    }

    pub fn with_unit(&self, tokens: &[Token]) -> Found<'r> {
        let (amount, mut length) = Amount::at(tokens)?;
        match &tokens[length..] {
            // A printed average: "2,100 (6d6 × 100) cp".
            [open, inner @ ..]
                if open.kind == Kind::Open
                    && inner.first().is_some_and(|first| first.kind == Kind::Dice) =>
            {
                let (_, dice) = Amount::at(inner)?;
                length += if inner
                    .get(dice)
                    .is_some_and(|close| close.kind == Kind::Close)
                {
                    dice + 2
                } else {
                    0
                };
            }
            [hyphen, unit, ..]
                if hyphen.kind == Kind::Hyphen
                    && hyphen.touches
                    && unit.touches
                    && unit.kind == Kind::Word =>
            {
                length += 1
            }
            _ => {}
        }
        let rest = &tokens[length..];
        if let Some((sum, more)) = self.sum(amount.clone(), rest) {
            return Some((AtomKind::Money(sum), length + more));
        }
        let unit = rest
            .first()
            .map_or("", |unit| unit.text.split('-').next().unwrap_or_default());
        let is_glued = rest.first().is_some_and(|unit| unit.touches);
        let kind = match unit {
            "x" | "×" | "*"
                if rest.get(1).is_none_or(|next| {
                    next.kind != Kind::Number
                        || !is_glued
                        || !next.touches
                        || self
                            .with_unit(&rest[1..])
                            .is_some_and(|(kind, _)| matches!(kind, AtomKind::Money(_)))
                }) =>
            {
                AtomKind::Times(amount)
            }
            "charge" | "charges" | "uses" => match tokens[0].text.split_once('/') {
                Some((left, max)) => {
                    AtomKind::Charges(Amount::whole(left.parse().ok()?), Some(max.parse().ok()?))
                }
                None => AtomKind::Charges(amount, None),
            },
            "use" if amount.is_one() && rest.get(1).is_none_or(|next| next.kind != Kind::Word) => {
                AtomKind::Charges(amount, None)
            }
            "gear" | "item" | "inventory" if self.is_slots(rest.get(1)) => {
                return Some((AtomKind::Weight(amount, Unit::Slots), length + 2));
            }
            "per"
                if self.is_slots(rest.get(1))
                    && let Some(count @ 1..) = amount.count() =>
            {
                return Some((AtomKind::ToASlot(count), length + 2));
            }
            "of" if let [_, max, unit, ..] = rest
                && unit.text.starts_with("charge") =>
            {
                return Some((
                    AtomKind::Charges(amount, Some(max.text.parse().ok()?)),
                    length + 3,
                ));
            }
            "ft" | "feet" | "foot" | "'" | "′" => AtomKind::Feet(amount),
            "day" | "days" | "day's" => AtomKind::Days(amount),
            "week" | "weeks" | "week's" => AtomKind::Days(amount.times(7)),
            "d" if is_glued && rest.get(1).is_some_and(|next| self.coin(next).is_some()) => {
                let why = refusal!(
                    Invalid,
                    "\"{}d\" is not a roll of dice. Write it like 1d4, 1d6+1 or 2d6 x 100.",
                    tokens[0].text
                );
                let (sum, more) = self.sum(Amount::Bad(why), &rest[1..])?;
                return Some((AtomKind::Money(sum), length + 1 + more));
            }
            _ if let Ok(unit @ (Unit::Lb | Unit::Kg | Unit::Oz | Unit::Cn)) = unit.parse()
                && !rest[0].is(Class::Coin) =>
            {
                AtomKind::Weight(amount, unit)
            }
            _ if let Some(unit) = self.unit_of_the_game(unit, is_glued) => {
                return Some(with_light_items(amount, unit, &rest[1..], length + 1));
            }
            "#" if is_glued => AtomKind::Weight(amount, Unit::Lb),
            "%" | "\"" | "”" | "″" if is_glued => AtomKind::Detail,
            "/" if is_glued => return Some((AtomKind::Detail, (length + 2).min(tokens.len()))),
            // "Two round gems".
            "round" if !amount.is_one() => return Some((AtomKind::Count(amount), length)),
            _ if Classes::of_word(unit).has(Class::Measure) => AtomKind::Detail,
            // "7z", "1st", "2x4".
            _ if rest
                .first()
                .is_some_and(|next| next.kind == Kind::Word && next.touches) =>
            {
                return Some((AtomKind::Word, length + word_length(rest)));
            }
            _ if tokens[0].kind == Kind::Fraction => return Some((AtomKind::Detail, length)),
            _ => return Some((AtomKind::Count(amount), length)),
        };
        Some((kind, length + 1))
    }

    /// What follows an amount, if that makes it money: "gp", "old silver coins", or a "gold" that
    /// is not a "gold ring".
    pub fn sum(&self, amount: Amount, tokens: &[Token]) -> Option<(Sum<'r>, usize)> {
        let is_describing = |token: &&Token| {
            let is_grammar = [
                Class::Preposition,
                Class::Worth,
                Class::Each,
                Class::Article,
                Class::Definite,
                Class::Being,
                Class::Coin,
                Class::Valuable,
                Class::Holding,
                Class::Container,
            ];
            token.kind == Kind::Word
                && self.coin(token).is_none()
                && !token.classes.meets(Classes::of(&is_grammar))
                && !["of", "and", "x"].contains(&&*token.text)
        };
        let amount = match amount {
            // Nobody writes one coin as "1.000".
            Amount::EitherOf(small, large) if whole_pieces(small).is_ok() => Amount::Exact(large),
            other => other,
        };
        // "1,200 in gold".
        if let [link, gold, rest @ ..] = tokens
            && link.text == "in"
            && gold.text == "gold"
            && !is_material_of(rest)
        {
            return Some((Sum::of(amount, self.coin(gold)?), 2));
        }
        let before = tokens.iter().take(3).take_while(is_describing).count();
        let letter = tokens.first().filter(|letter| {
            letter.text == "g" || letter.touches && ["s", "c"].contains(&&*letter.text)
                // "2p 61g".
                || letter.text == "p" && tokens.get(2).is_some_and(|next| next.text == "g")
        });
        if let Some(coin) = letter.and_then(|letter| self.rules.coin(&format!("{}p", letter.text)))
        {
            return Some((Sum::of(amount, coin), 1));
        }
        // "30 pieces of silver", "10. gp".
        match tokens {
            [pieces, of, metal, rest @ ..]
                if pieces.is(Class::Coin)
                    && of.text == "of"
                    && !is_material_of(rest)
                    && let Some(coin) = self.coin(metal) =>
            {
                return Some((Sum::of(amount, coin), 3));
            }
            [stop, code, ..]
                if stop.text == "."
                    && !code.is(Class::Money)
                    && let Some(coin) = self.rules.coin(&code.text)
                    && !tokens
                        .get(2)
                        .is_some_and(|next| next.kind == Kind::Colon || next.is_figure()) =>
            {
                return Some((Sum::of(amount, coin), 2));
            }
            _ => {}
        }
        // "3ksp".
        if let Some(coin) = tokens
            .first()
            .and_then(|word| self.rules.coin(word.text.strip_prefix('k')?))
        {
            return Some((Sum::of(amount.times(1000), coin), 1));
        }
        let word = tokens.get(before)?;
        let hyphenated = word
            .text
            .strip_suffix("-piece")
            .and_then(|metal| self.rules.coin(metal));
        let coin = self.coin(word).or(hyphenated)?;
        let rest = &tokens[before + 1..];
        let after = rest.iter().take(2).take_while(is_describing).count();
        let noun = rest
            .get(after)
            .filter(|noun| noun.is(Class::Coin) && (after == 0 || noun.text.starts_with("coin")))
            // Nobody finds so many crowns to wear.
            .or(rest
                .first()
                .filter(|name| MINTED_AS.contains(&&*name.text) && amount.count() >= Some(10)));
        let is_code = !word.is(Class::Money) && word.text != "plat";
        let is_adjectives = tokens[..before]
            .iter()
            .all(|token| token.is(Class::Adjective));
        let length = match noun {
            Some(noun) if !noun.is(Class::Coin) => before + 2,
            Some(_) => before + after + 2,
            None if is_code && is_adjectives => before + 1,
            None if before == 0 && !is_material_of(rest) => 1,
            None => return None,
        };
        let is_described = before > 0 || length > 2;
        let sum = Sum {
            terms: vec![(amount, coin)],
            is_minted: is_described
                || noun.is_some_and(|noun| noun.text.starts_with("coin") || !noun.is(Class::Coin)),
            described: is_described.then(|| tokens[0].span.start..tokens[length - 1].span.end),
        };
        Some((sum, length))
    }
}

/// "120 gold richer", "50 gold split".
fn is_no_noun(word: &Token, rest: &[Token]) -> bool {
    let is_last = rest.first().is_none_or(|next| {
        next.kind != Kind::Word
            || !next.classes.has_noun()
                && next.classes != Classes::default()
                && !next.is(Class::Adjective)
                && !next.is(Class::Material)
            || next.text == "and"
    });
    is_last
        && !word.classes.has_noun()
        && word.classes.meets(Classes::of(&[
            Class::Adjective,
            Class::Participle,
            Class::Verb,
            Class::Gives,
            Class::Parting,
        ]))
}

/// Whether the metal before these tokens is what a thing is made of.
fn is_material_of(tokens: &[Token]) -> bool {
    use Class::{
        Adverb, Article, Being, Conjunction, Definite, Each, Modal, Money, Placing, Preposition,
        Pronoun, Relative, Total, Worth,
    };
    const ENDS_MONEY: Classes = Classes::of(&[
        Adverb,
        Article,
        Being,
        Conjunction,
        Definite,
        Each,
        Modal,
        Money,
        Placing,
        Preposition,
        Pronoun,
        Relative,
        Total,
        Worth,
    ]);
    match tokens {
        [and, next, ..] if and.text == "and" || and.text == "/" || and.kind == Kind::And => {
            next.is(Class::Material)
        }
        [next, rest @ ..] => {
            next.kind == Kind::Word
                && !next.classes.meets(ENDS_MONEY)
                && !is_no_noun(next, rest)
                && !["of", "and", "plus"].contains(&&*next.text)
        }
        [] => false,
    }
}

/// A word takes the figures and letters that touch it: "K15", "b2d6".
pub fn word_length(tokens: &[Token]) -> usize {
    let is_part = |token: &&Token| token.touches && (token.is_figure() || token.kind == Kind::Word);
    match tokens[0].kind {
        Kind::Word => 1 + tokens[1..].iter().take_while(is_part).count(),
        _ => 1,
    }
}

/// "1 Bulk 3 L" is one weight. `length` is of the tokens before `rest`.
fn with_light_items<'r>(
    amount: Amount,
    unit: Unit,
    rest: &[Token],
    length: usize,
) -> (AtomKind<'r>, usize) {
    if let (Amount::Exact(bulk), Unit::Bulk, [count, light, ..]) = (&amount, unit, rest)
        && light.text == "l"
        && let Ok(count) = count.text.parse()
    {
        let sum = *bulk + Unit::Light.in_measure(count);
        return (AtomKind::Weight(Amount::Exact(sum), unit), length + 2);
    }
    (AtomKind::Weight(amount, unit), length)
}
