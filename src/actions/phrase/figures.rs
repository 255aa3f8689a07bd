//! From tokens to atoms: gives each number its unit, and gathers what is in brackets.

use super::amount::Amount;
use super::atom::{Atom, AtomKind, Joint, Run};
use super::tokens::{Kind, Token};
use super::units::{Found, Units, word_length};
use super::vocabulary::{Class, Classes};

/// Deeper brackets are only signs.
const DEEPEST: usize = 4;
/// After these a full stop ends no sentence.
const ABBREVIATIONS: [&str; 10] = [
    "p", "pg", "approx", "vs", "no", "st", "mr", "dr", "est", "lvl",
];
/// After these it does only before a capital or a figure.
const SHORT_UNITS: [&str; 13] = [
    "yd", "lb", "lbs", "ft", "oz", "ea", "sq", "etc", "gp", "sp", "cp", "pp", "ep",
];
/// Each means "and".
const JOINING: [&[&str]; 7] = [
    &["and"],
    &["n"],
    &["plus"],
    &["as", "well", "as"],
    &["along", "with"],
    &["together", "with"],
    &["not", "to", "mention"],
];

pub struct Figures<'t, 'r> {
    pub text: &'t str,
    pub units: Units<'r>,
}

impl<'r> Figures<'_, 'r> {
    pub fn atoms(&self, tokens: &[Token]) -> Vec<Atom<'r>> {
        let mut atoms = Vec::new();
        // For each open bracket, where it is in the text and among the atoms.
        let mut open: Vec<(usize, usize)> = Vec::new();
        let mut rest = tokens;
        while let Some(first) = rest.first() {
            let is_set_off = open.last().is_some_and(|&(_, start)| {
                start == atoms.len() || atoms.last_is(|last| last.is_joint(&[Joint::Comma]))
            });
            let found = (self.units.weight_in_words(rest, is_set_off))
                .or_else(|| self.figure(rest, atoms.last()))
                .or_else(|| self.mark(rest, atoms.last()));
            let (kind, length) = found.unwrap_or((AtomKind::Word, word_length(rest)));
            let span = first.span.start..rest[length - 1].span.end;
            if first.kind == Kind::Newline {
                close_all(&mut atoms, &mut open);
            }
            match (first.kind, &kind) {
                (Kind::Open, AtomKind::Word) if open.len() < DEEPEST && !means_less(rest) => {
                    open.push((span.start, atoms.len()))
                }
                (Kind::Close, _) => {
                    if let Some(bracket) = open.pop() {
                        close(&mut atoms, bracket, span.end);
                    }
                }
                _ => {
                    let is_word = matches!(kind, AtomKind::Word | AtomKind::Joint(_));
                    let word = rest[..length]
                        .iter()
                        .filter(|_| is_word)
                        .map(|token| &*token.text)
                        .collect();
                    let classes = if is_word && length == 1 {
                        first.classes
                    } else {
                        Classes::default()
                    };
                    add(
                        &mut atoms,
                        open.last().map_or(0, |&(_, start)| start),
                        Atom {
                            is_capital: self.text[span.clone()].starts_with(char::is_uppercase),
                            kind,
                            span,
                            word,
                            classes,
                        },
                    );
                }
            }
            rest = &rest[length..];
        }
        close_all(&mut atoms, &mut open);
        atoms
    }

    fn mark(&self, tokens: &[Token], last: Option<&Atom>) -> Found<'r> {
        let (first, rest) = tokens.split_first()?;
        let next = rest.first();
        let is_glued = next.is_some_and(|next| next.touches);
        let joint = match first.kind {
            Kind::Newline => Joint::Line,
            Kind::Semicolon => Joint::Semicolon,
            Kind::Colon => Joint::Colon,
            Kind::Comma => Joint::Comma,
            Kind::Dash | Kind::Leader => Joint::Dash,
            Kind::And => Joint::And,
            Kind::Stop if self.ends_sentence(first, next, last) => Joint::Stop,
            Kind::Hyphen | Kind::Plus if is_bonus(tokens, last) => {
                return Some((AtomKind::Word, 2));
            }
            Kind::Hyphen if !(first.touches && is_glued) => Joint::Dash,
            Kind::Plus => Joint::And,
            // "Shirt / cloak", but not "5 gp / day".
            _ if first.text == "/"
                && !first.touches
                && !is_glued
                && last.is_some_and(Atom::is_plain) =>
            {
                Joint::Comma
            }
            Kind::Quote if is_glued && !first.touches => {
                let mut inner = rest.iter().take_while(|token| token.kind != Kind::Newline);
                let length = inner.position(|token| token.kind == Kind::Quote)? + 2;
                // A long one that no word leads to is the text itself.
                let has_figures = tokens[..length].iter().any(Token::is_figure)
                    && last.is_some_and(|last| matches!(last.kind, AtomKind::Joint(_)));
                return (length < 8
                    || !has_figures
                        && last.is_some_and(|last| {
                            matches!(
                                last.kind,
                                AtomKind::Word | AtomKind::Joint(Joint::Colon | Joint::Comma)
                            )
                        }))
                .then_some((AtomKind::Quotation, length));
            }
            Kind::Word
                if first.text == "in"
                    && last.is_some()
                    && matches!(rest, [addition, to, next, ..] if addition.text == "addition" && to.text == "to" && !next.is(Class::Definite)) =>
            {
                return Some((AtomKind::Joint(Joint::And), 3));
            }
            Kind::Word => {
                let is_here = |words: &&[&str]| {
                    tokens
                        .iter()
                        .map(|token| &*token.text)
                        .take(words.len())
                        .eq(words.iter().copied())
                };
                return Some((
                    AtomKind::Joint(Joint::And),
                    JOINING.into_iter().find(is_here)?.len(),
                ));
            }
            _ => return None,
        };
        Some((AtomKind::Joint(joint), 1))
    }

    fn ends_sentence(&self, stop: &Token, next: Option<&Token>, last: Option<&Atom>) -> bool {
        let Some(next) = next else { return true };
        let before = self.text[..stop.span.start]
            .rsplit(|c: char| !c.is_alphabetic())
            .next()
            .unwrap_or_default();
        let follows = |words: &[&str]| {
            stop.text == "." && words.iter().any(|word| word.eq_ignore_ascii_case(before))
        };
        let is_initial = before.chars().count() == 1
            && last.is_some_and(|last| {
                last.is_plain()
                    && (last.is_capital || last.span.start > 0)
                    && !last.word.contains(char::is_numeric)
            });
        let goes_on = self.text[next.span.clone()]
            .starts_with(|c: char| c.is_lowercase() || "(,)".contains(c));
        !(next.touches && next.kind == Kind::Word
            || follows(&ABBREVIATIONS)
            || is_initial
            || (follows(&SHORT_UNITS) && goes_on))
    }

    fn figure(&self, tokens: &[Token], last: Option<&Atom>) -> Found<'r> {
        let (first, rest) = tokens.split_first()?;
        let starts_segment = last.is_none_or(|last| {
            matches!(last.kind, AtomKind::Joint(_) | AtomKind::Money(_)) || last.is_sign()
        });
        // "25C. A ring" is in a room of that number.
        if last.is_none_or(|last| last.is_joint(&[Joint::Line, Joint::Dash]))
            && let [letter, stop, _, ..] = rest
            && first.kind == Kind::Number
            && letter.touches
            && ["C", "S"].contains(&&self.text[letter.span.clone()])
            && matches!(stop.kind, Kind::Stop | Kind::Colon)
        {
            return Some((AtomKind::Detail, 2));
        }
        let is_code = (!first.is(Class::Money)
            || rest.first().is_some_and(|next| next.kind == Kind::Colon))
            && last.is_some_and(|last| last.is(Class::Gives));
        if (starts_segment || is_code)
            && let Some(found) = self.units.coin_then_figure(tokens)
        {
            return Some(found);
        }
        // A mark ends the count in "torch x3,2 ropes" and in "torch x3 - 5 cp".
        let own = if rest.get(1).is_some_and(|next| {
            next.kind == Kind::Comma
                || matches!(next.kind, Kind::Hyphen | Kind::Dash) && !next.touches
        }) {
            &rest[..1]
        } else {
            rest
        };
        if first.is_times()
            && let Some((amount, length)) = Amount::at(own).filter(|_| rest[0].is_figure())
        {
            return Some((AtomKind::Times(amount), 1 + length));
        }
        if let Some(found) = labelled_count(tokens) {
            return Some(found);
        }
        // "(340) gold coins".
        if let [number, close, unit @ ..] = rest
            && starts_segment
            && (first.kind, number.kind, close.kind) == (Kind::Open, Kind::Number, Kind::Close)
            && let Some((sum, length)) = self.units.sum(Amount::at(&rest[..1])?.0, unit)
        {
            return Some((AtomKind::Money(sum), 3 + length));
        }
        if first.is(Class::Reference) {
            let dot = usize::from(
                rest.first()
                    .is_some_and(|next| next.text == "." || next.text == "#"),
            );
            let is_bare = |(kind, _): (AtomKind, usize)| matches!(kind, AtomKind::Count(_));
            // "Room 59g".
            if first.is(Class::Scenery)
                && matches!(rest, [number, letter, ..] if number.kind == Kind::Number && letter.touches && letter.kind == Kind::Word && letter.text.len() == 1)
            {
                return Some((AtomKind::Detail, 3));
            }
            let has_figure = rest.get(dot).is_some_and(|next| next.kind == Kind::Number);
            let is_dashed = rest.get(dot + 1).is_some_and(|dash| {
                matches!(dash.kind, Kind::Hyphen | Kind::Dash) && !dash.touches
            });
            return (has_figure
                && (is_dashed || self.units.with_unit(&rest[dot..]).is_some_and(is_bare)))
            .then_some((AtomKind::Detail, 2 + dot));
        }
        if first.kind == Kind::Plus && rest.first().is_some_and(|next| next.touches) {
            // "+25 gp" is a gain, and no bonus.
            return self.units.with_unit(rest).filter(|(kind, _)| matches!(kind, AtomKind::Money(sum) if sum.described.is_none() && sum.exact().is_some() && !rest[1].is(Class::Material))).map(|(kind, length)| (kind, length + 1));
        }
        // "A 200 gold diamond".
        if last.is_some_and(|last| last.is(Class::Article))
            && first.kind == Kind::Number
            && let Some(found @ (AtomKind::Money(_), _)) =
                self.units.with_unit(&tokens[..tokens.len().min(2)])
            && rest.get(1).is_none_or(|next| !next.is(Class::Coin))
        {
            return Some(found);
        }
        match (&*first.text, rest.first().map(|next| &*next.text)) {
            ("a", Some("week" | "week's")) => Some((AtomKind::Days(Amount::whole(7)), 2)),
            ("a", Some("day's")) => Some((AtomKind::Days(Amount::whole(1)), 2)),
            // "One with 30 gp", "one holds".
            ("one", _) if is_pronoun_before(rest) => None,
            _ => self.units.with_unit(tokens),
        }
    }
}

/// "Qty 4", "Quantity: 4".
fn labelled_count<'r>(tokens: &[Token]) -> Found<'r> {
    let (label, rest) = tokens.split_first()?;
    if !["qty", "quantity"].contains(&&*label.text) {
        return None;
    }
    let marks = rest
        .iter()
        .take_while(|mark| matches!(mark.kind, Kind::Colon | Kind::Stop))
        .count();
    let (count, length) = Amount::at(rest.get(marks..=marks)?)?;
    let is_dashed = matches!(&rest[marks + length..], [dash, name, ..] if dash.kind == Kind::Hyphen && name.kind == Kind::Word);
    Some((
        AtomKind::Times(count),
        1 + marks + length + usize::from(is_dashed),
    ))
}

/// A "<" that no ">" closes.
fn means_less(tokens: &[Token]) -> bool {
    const FARTHEST: usize = 40;
    tokens[0].text == "<" && tokens.iter().take(FARTHEST).all(|token| token.text != ">")
}

/// Whether a "one" before these tokens counts nothing.
fn is_pronoun_before(rest: &[Token]) -> bool {
    use Class::{Being, Gives, Participle, Preposition, Relative, Worth};
    let Some(next) = rest.first() else {
        return true;
    };
    let is_placed = next.is(Participle) && rest.get(1).is_some_and(|word| word.is(Preposition));
    let is_grammar = next.text == "of"
        || next
            .classes
            .meets(Classes::of(&[Preposition, Gives, Being, Worth, Relative]));
    is_placed
        || is_grammar
        || !matches!(next.kind, Kind::Word | Kind::Number | Kind::Plus)
            && rest.get(1).is_none_or(|again| again.text != "1")
}

/// The "+1" of a sword, or the "-1" of a cursed one.
fn is_bonus(tokens: &[Token], last: Option<&Atom>) -> bool {
    let [sign, figure, rest @ ..] = tokens else {
        return false;
    };
    let is_small = figure.kind == Kind::Number && figure.text.len() == 1;
    let ends_name = rest.first().is_none_or(|next| next.kind != Kind::Word);
    let follows_word = last.is_some_and(Atom::is_plain);
    match sign.kind {
        Kind::Plus => is_small && (figure.touches || (ends_name && follows_word)),
        _ => is_small && figure.touches && !sign.touches && follows_word && ends_name,
    }
}

/// Smaller coins that follow greater ones are the same sum. The atoms before `start` are outside the bracket.
fn add<'r>(atoms: &mut Vec<Atom<'r>>, start: usize, atom: Atom<'r>) {
    if let Some(Atom {
        kind: AtomKind::Money(sum),
        span,
        ..
    }) = atoms[start..].last_mut()
        && let Some(more) = atom.sum().filter(|more| more.described.is_none())
        && sum
            .terms
            .last()
            .is_some_and(|(_, coin)| coin.value > more.coin().value)
    {
        sum.terms.extend(more.terms.clone());
        span.end = atom.span.end;
    } else {
        atoms.push(atom);
    }
}

fn close(atoms: &mut Vec<Atom>, (start, first): (usize, usize), end: usize) {
    let inner = atoms.split_off(first);
    if !inner.is_empty() {
        atoms.push(Atom {
            kind: AtomKind::Bracket(inner),
            span: start..end,
            word: String::new(),
            classes: Classes::default(),
            is_capital: false,
        });
    }
}

/// A bracket that is never closed ends with its line.
fn close_all(atoms: &mut Vec<Atom>, open: &mut Vec<(usize, usize)>) {
    while let Some(bracket) = open.pop() {
        let end = atoms.last().map_or(0, |last| last.span.end);
        close(atoms, bracket, end);
    }
}
