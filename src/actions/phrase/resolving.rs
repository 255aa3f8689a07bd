//! From mentions to things: rolls the dice, asks the catalogue, and turns what is unsure into doubts.

use super::amount::{Amount, whole_pieces};
use super::mention::{Mention, Said, Scope, StatedTotal};
use super::nouns::Noun;
use super::questions::{Questions, Snag};
use super::reader::Reader;
use super::reading::{Loot, Part, Reading, Source};
use super::stated::{Figure, Stated};
use super::totals::check;
use super::vocabulary::Class;
use crate::actions::cup::Cup;
use crate::events::Unclear;
use crate::party::{Item, MAX_DEPTH, Money, Number, Qty, Result, Unit};
use crate::refusal;
use std::ops::Range;

pub struct Resolver<'a> {
    pub reader: &'a Reader<'a>,
    pub text: &'a str,
    pub cup: Option<&'a mut Cup>,
    /// It is more than a list that was typed in haste.
    pub is_prose: bool,
}

impl<'a> Resolver<'a> {
    pub fn loot(mut self, mentions: &[Mention], totals: &[StatedTotal]) -> Loot {
        let mut loot = Loot::default();
        // The first part of each mention, and then the number of parts.
        let mut starts = Vec::new();
        for (index, mention) in mentions.iter().enumerate() {
            starts.push(loot.parts.len());
            let is_only_a_name = mentions
                .get(index + 1)
                .is_some_and(|next| next.inside == Some(index))
                && is_money(mention);
            let is_skipped = is_only_a_name
                || mention.pieces() == Some(0) && mentions.len() > 1
                || self.reader.entered.contains(&mention.span.start);
            let rolled = self.cup.as_ref().map_or(0, |cup| cup.rolls.len());
            let readings = if is_skipped {
                Ok(Vec::new())
            } else {
                self.readings(mention)
            };
            if let Some(cup) = self.cup.as_mut().filter(|_| readings.is_err()) {
                cup.rolls.truncate(rolled);
            }
            let holder = mention
                .inside
                .map(|holder| starts[holder]..starts[holder + 1])
                .filter(|parts| parts.len() == 1);
            let part = |inside, reading| Part {
                span: mention.span.clone(),
                name: mention.name.clone(),
                count: mention.pieces(),
                inside,
                reading,
            };
            match readings {
                Ok(readings) => {
                    for reading in readings {
                        let inside = holder
                            .clone()
                            .and_then(|holder| admit(&mut loot.parts, holder.start, &reading.item));
                        loot.parts.push(part(inside, Ok(reading)));
                    }
                }
                Err(snag) => loot
                    .parts
                    .push(part(None, Err(self.questions().problem(mention, snag)))),
            }
        }
        starts.push(loot.parts.len());
        if loot.problems().next().is_none() && self.reader.entered.is_empty() {
            loot.wrong_totals = totals
                .iter()
                .filter_map(|total| check(total, &loot.parts))
                .collect();
        }
        loot
    }

    fn questions(&self) -> Questions<'a> {
        Questions {
            reader: self.reader,
            text: self.text,
        }
    }

    fn readings(&mut self, mention: &Mention) -> Result<Vec<Reading>, Snag> {
        if let Some((what, span)) = &mention.doubt {
            return Err(self.questions().asking(mention, *what, span.clone()));
        }
        let count = mention
            .count
            .as_ref()
            .map(|(count, span)| Ok::<_, Snag>(whole_pieces(self.figure(count, span, "")?)?))
            .transpose()?;
        let mut readings = match (&mention.coins, &mention.value) {
            (Some(said), _) => self.coins(said, count.unwrap_or(1))?,
            // "A pile of coins (40 gp)".
            (None, Some(said))
                if is_money(mention)
                    && !mention.is_several()
                    && mention.weight.is_none()
                    && !mention
                        .description
                        .iter()
                        .any(|said| said.contains("collector") || said.starts_with("if ")) =>
            {
                self.coins(said, 1)?
            }
            (None, _) if !mention.sorts.is_empty() => {
                let sorts = mention
                    .sorts
                    .iter()
                    .map(|(count, said)| self.thing(mention, Some(*count), Some(said)));
                let mut readings = sorts.collect::<Result<Vec<_>, _>>()?.concat();
                let priced = mention
                    .sorts
                    .iter()
                    .fold(0, |sum: Qty, (count, _)| sum.saturating_add(*count));
                if let Some(rest @ 1..) = count.and_then(|count| count.checked_sub(priced)) {
                    readings.extend(self.thing(mention, Some(rest), None)?);
                }
                readings
            }
            (None, value) => self.thing(mention, count, value.as_ref())?,
        };
        // A roll of nothing is nothing.
        readings.retain(|reading| reading.item.qty > 0 || mention.pieces() == Some(0));
        for (index, reading) in readings.iter_mut().enumerate() {
            write_note(&mut reading.item, mention, index == 0)?;
        }
        Ok(readings)
    }

    /// `span` is the figure's place in the text, and `after` what follows the number there.
    fn figure(
        &mut self,
        amount: &Amount,
        span: &Range<usize>,
        after: &str,
    ) -> Result<Number, Snag> {
        let ask = |what, figures: &[Number]| {
            let answers = figures
                .iter()
                .map(|figure| format!("{figure}{after}"))
                .collect();
            Err(Snag::Unclear(what, span.clone(), answers))
        };
        match (amount, &mut self.cup) {
            (Amount::Exact(figure), _) => Ok(*figure),
            (Amount::Dice(dice), Some(cup)) => Ok(Number::whole(cup.roll(*dice, None))),
            (Amount::Dice(_), None) => ask(Unclear::Dice, &[]),
            (&Amount::Between(low, high), _) => ask(
                Unclear::Range,
                &[
                    low,
                    (low + high).scaled(1, 2).floor_to(Number::whole(1)),
                    high,
                ],
            ),
            (&Amount::EitherOf(small, large), _) => ask(Unclear::DecimalMark, &[large, small]),
            (Amount::Bad(why), _) => Err(why.clone().into()),
        }
    }

    fn terms(&mut self, said: &Said) -> Result<Vec<Number>, Snag> {
        let scope = match said.scope {
            Scope::Unsaid => "",
            Scope::Each => " each",
            Scope::InAll => " in all",
        };
        let terms = said.sum.terms.iter();
        terms
            .map(|(amount, coin)| {
                self.figure(amount, &said.span, &format!(" {}{scope}", coin.code))
            })
            .collect()
    }

    /// A part of a coin comes in smaller ones.
    fn coins(&mut self, said: &Said, times: Qty) -> Result<Vec<Reading>, Snag> {
        let rules = self.reader.rules;
        let mut stacks = Vec::new();
        for (figure, (_, coin)) in self.terms(said)?.into_iter().zip(&said.sum.terms) {
            let figure = figure.scaled(times, 1);
            let whole = figure.floor_to(Number::whole(1));
            let rest = coin.worth_of(figure - whole);
            if rest.floor_to(rules.least_coin()) != rest {
                return Err(refusal!(
                    Invalid,
                    "{figure} {} cannot be paid in whole coins.",
                    coin.code
                )
                .into());
            }
            stacks.push(coin.stack(whole_pieces(whole)?));
            stacks.extend(
                rules
                    .change(rest)
                    .into_iter()
                    .map(|(coin, count)| coin.stack(count as Qty)),
            );
        }
        stacks.iter().try_for_each(Item::check)?;
        Ok(stacks
            .into_iter()
            .map(|stack| self.reader.reading(stack, Source::Coins))
            .collect())
    }

    fn thing(
        &mut self,
        mention: &Mention,
        qty: Option<Qty>,
        value: Option<&Said>,
    ) -> Result<Vec<Reading>, Snag> {
        if mention.name.is_empty() {
            return Err(Snag::Unclear(
                Unclear::Number,
                mention.span.clone(),
                Vec::new(),
            ));
        }
        if let Some((_, span)) = &mention.count
            && mention.is_several()
            && value.is_none()
            && mention.noun == Noun::Money
            && mention.head_is(&[Class::Coin])
        {
            return Err(self
                .questions()
                .asking(mention, Unclear::WhichCoins, span.clone()));
        }
        let count = mention.count.as_ref();
        let count = count.map(|(_, span)| self.text[span.clone()].to_lowercase());
        let mut stated = Stated {
            qty,
            is_in_days: count.is_some_and(|count| count.contains("day") || count.contains("week")),
            ..Stated::default()
        };
        if let Some(said) = value {
            let terms = self.terms(said)?.into_iter().zip(&said.sum.terms);
            let sum = terms.map(|(figure, (_, coin))| coin.worth_of(figure)).sum();
            stated.value = Some(self.scoped(mention, qty, sum, said)?);
        }
        if let Some((amount, unit, scope)) = &mention.weight {
            let weight = unit.read(
                &self
                    .figure(amount, &mention.span, "")
                    .map_err(without_answers)?
                    .precise(),
            )?;
            stated.weight = Some(if *scope == Scope::InAll {
                Figure::Total(weight)
            } else {
                Figure::Each(weight)
            });
        }
        if let Some((left, max)) = &mention.charges {
            stated.charges = Some((
                whole_pieces(
                    self.figure(left, &mention.span, "")
                        .map_err(without_answers)?,
                )?,
                *max,
            ));
        }
        Ok(self.reader.all_named(&mention.name, stated)?)
    }

    /// Whether a value is for each piece or for all. A guess is made only where something shows it.
    fn scoped(
        &self,
        mention: &Mention,
        qty: Option<Qty>,
        sum: Money,
        said: &Said,
    ) -> Result<Figure<Money>, Snag> {
        let listed = |pieces| {
            let entry = self.reader.rules.catalogue().entry(&mention.name)?;
            self.reader.rules.value_of(&entry.item, pieces)
        };
        // The short form that the manual gives: "3 pearls worth 100gp".
        let is_short_form = || {
            let typed = &self.text[mention.span.clone()];
            !self.is_prose
                && !self.text.starts_with(['-', '*', '•'])
                && typed.starts_with(char::is_numeric)
                && typed.contains(" worth ")
                && !typed.contains('(')
                && mention.description.is_empty()
                && mention.name.split(' ').count() <= 3
        };
        let typed = self.text[said.span.clone()].to_lowercase();
        let is_rate = typed.contains(" per ") || typed.contains('/');
        let is_in_digits = mention
            .count
            .as_ref()
            .is_some_and(|(_, span)| self.text[span.clone()].contains('1'));
        let is_by_the_pound = ["lb", "pound"].iter().any(|unit| typed.ends_with(unit));
        Ok(match (said.scope, qty) {
            // "20 lb of saffron worth 15 gp per pound".
            (Scope::Each, None | Some(1))
                if is_by_the_pound
                    && let Some((Amount::Exact(pounds), Unit::Lb, _)) = mention.weight =>
            {
                Figure::Total(sum.scaled(pounds.grains(), Number::whole(1).grains()))
            }
            // "1 x onyx, 50 gp each".
            (Scope::Each, Some(1)) if is_in_digits && !is_rate => Figure::Each(sum),
            (Scope::Each, None | Some(1)) if said.says_each && mention.name.contains("pair of") => {
                Figure::Total(sum.scaled(2, 1))
            }
            (Scope::Each, None | Some(1))
                if said.says_each
                    && !mention.head_is(&[Class::Collective])
                    && (is_rate || qty.is_some() || mention.is_plural() || self.is_prose) =>
            {
                return Err(Snag::Unclear(
                    Unclear::ForHowMany,
                    said.span.clone(),
                    self.questions().in_all(sum, &[1, 2]),
                ));
            }
            (Scope::Each, _) | (Scope::Unsaid, Some(0 | 1)) => Figure::Each(sum),
            (Scope::InAll, _) | (Scope::Unsaid, None) => Figure::Total(sum),
            (_, Some(pieces))
                if listed(pieces) == Some(sum) || mention.usual_scope == Some(Scope::InAll) =>
            {
                Figure::Total(sum)
            }
            _ if listed(1) == Some(sum) || mention.usual_scope.is_some() || is_short_form() => {
                Figure::Each(sum)
            }
            _ => {
                let typed = self.text[said.span.clone()].replace(['*', '_'], "");
                return Err(Snag::Unclear(
                    Unclear::EachOrInAll,
                    said.span.clone(),
                    vec![format!("{typed} each"), format!("{typed} in all")],
                ));
            }
        })
    }
}

fn without_answers(snag: Snag) -> Snag {
    match snag {
        Snag::Unclear(what, span, _) => Snag::Unclear(what, span, Vec::new()),
        refused => refused,
    }
}

/// "Coins", "loose change", "a reward". "Treasure worth 50 gp" is not.
fn is_money(mention: &Mention) -> bool {
    mention.noun == Noun::Money
        && !["treasure", "treasures", "loot"].contains(&&*mention.name.to_lowercase())
}

/// Makes a part a container for an item, unless it takes nothing like it or lies too deep already.
fn admit(parts: &mut [Part], holder: usize, item: &Item) -> Option<usize> {
    let depth = std::iter::successors(Some(holder), |&part| parts[part].inside).count();
    let bag = &mut parts[holder].reading.as_mut().ok()?.item;
    if depth >= MAX_DEPTH / 2 || bag.kind.coin.is_some() || bag.qty != 1 || !bag.admits(item) {
        return None;
    }
    bag.kind.container.get_or_insert_default();
    Some(holder)
}

/// Where a thing was found matters only while it lies there. Nor does anything about coins.
fn write_note(item: &mut Item, mention: &Mention, is_first: bool) -> Result<()> {
    let is_coins = item.kind.coin.is_some();
    let name = Some(&mention.name).filter(|name| is_coins && !name.is_empty());
    let about: Vec<_> = name
        .into_iter()
        .chain(&mention.description)
        .filter(|_| is_first || !is_coins)
        .collect();
    let setting = mention.setting.iter().filter(|_| is_first);
    let note: Vec<_> = about
        .iter()
        .copied()
        .chain(setting)
        .map(String::as_str)
        .collect();
    if !note.is_empty() {
        item.state.note = note.join("; ").parse()?;
        item.state.as_found = is_coins || about.is_empty();
    }
    Ok(())
}
