//! The weight, charges and count that follow a name.

use super::amount::Amount;
use super::atom::{Atom, AtomKind, Joint, Run, span_of, typed};
use super::links::{Link, is_subject};
use super::mention::{Mention, Scope, scope_among, scope_at};
use super::nouns::Noun;
use super::parser::Parser;
use super::vocabulary::Class::{
    About, Adverb, Being, Coin, Each, Label, Modal, Money, Participle, Portion, Total, Valuable,
    Weighs, Worth,
};
use crate::events::Unclear;
use crate::party::{Measure, Number, Role, Unit};

impl<'r> Parser<'_, 'r> {
    /// Takes such a figure, if `atoms` start with one. Returns how many that is.
    pub(super) fn measure(&mut self, gap: &[Atom<'r>], atoms: &[Atom<'r>]) -> Option<usize> {
        let (first, rest) = atoms.split_first()?;
        // "The rug is 4 Bulk", "an altar (350 lb)": only loot is given a weight.
        let is_given_a_weight = match first.kind {
            AtomKind::Weight(..) if self.now.is_in_brackets && gap.is_empty() => true,
            AtomKind::Weight(_, unit) => {
                unit.measure() != Measure::Pounds && gap.first_is(|verb| verb.is(Being))
            }
            _ => false,
        };
        if let Some(topic) = self.now.topic.filter(|_| is_given_a_weight) {
            self.mentions[topic].is_loot = true;
        }
        let index = self
            .last_loot()
            .filter(|&index| self.mentions[index].coins.is_none())?;
        let weighs = gap.has(&[Weighs]);
        let is_bare = gap
            .iter()
            .all(|word| word.is_any(&[About, Each, Total, Being]) || word.is_sign());
        // "It regains 3 charges".
        let is_rule = gap.iter().any(|word| {
            word.is(Modal) || word.has_stem(&["regain", "expend", "recover", "spend", "cost"])
        });
        // "A ruby, 2 x 50 gp".
        let counts_coins = self.now.follows(Joint::Comma) && rest.first_is(Atom::is_money);
        let (scope, scope_length) = match scope_at(rest) {
            (Scope::Unsaid, length) => (scope_among(gap), length),
            said => said,
        };
        let mention = &mut self.mentions[index];
        let mut used = 1;
        let mut weigh = |amount: &Amount, unit, unit_length| {
            used += unit_length + scope_length;
            Some((amount.clone(), unit, scope))
        };
        match &first.kind {
            AtomKind::Charges(left, max) if mention.charges.is_none() && !is_rule => {
                mention.charges = Some((left.clone(), *max))
            }
            AtomKind::Weight(amount, unit) if weighs || is_bare && mention.weight.is_none() => {
                mention.weight = weigh(amount, *unit, 0)
            }
            // "A vase of light Bulk", "it takes up 3 slots".
            AtomKind::Weight(amount, unit)
                if unit.measure() != Measure::Pounds
                    && mention.weight.is_none()
                    && gap.iter().all(is_of_room) =>
            {
                mention.weight = weigh(amount, *unit, 0)
            }
            AtomKind::ToASlot(count) if is_bare => {
                let share = Number::whole(1).scaled(1, *count);
                mention.weight = Some((Amount::Exact(share), Unit::Slots, Scope::Each))
            }
            AtomKind::Money(sum) if weighs && !gap.has(&[Worth]) => {
                mention.weight = weigh(&sum.terms[0].0, Unit::Gp, 0)
            }
            AtomKind::Count(amount) if weighs && rest.first_is(|unit| unit.is(Coin)) => {
                mention.weight = weigh(amount, Unit::Cn, 1)
            }
            AtomKind::Count(amount) if weighs => {
                mention.weight = weigh(amount, self.rules.unit(), 0)
            }
            AtomKind::Times(count) | AtomKind::Days(count) if is_bare && !counts_coins => {
                match mention.count.clone().filter(|_| mention.is_several()) {
                    // "Agate (10) x7".
                    Some((_, span)) if span.start > mention.words.start => {
                        mention.doubt = Some((Unclear::CountOrPrice, span))
                    }
                    Some(_) => return None,
                    // "Ruby (100 gp) x2" repeats the ruby with its price.
                    None if mention.value.is_some() => mention.counted_by_times(count, first),
                    None => mention.count = Some((count.clone(), first.span.clone())),
                }
            }
            // "Silver bars, 10 @ 25 gp".
            AtomKind::Count(count)
                if gap.is_empty()
                    && mention.count.is_none()
                    && rest.first_is(|next| next.says("@")) =>
            {
                mention.counted_by_times(count, first)
            }
            // "Arrows, 20 in number".
            AtomKind::Count(count)
                if !mention.is_several()
                    && matches!(rest, [link, number, ..] if link.says("in") && number.says("number")) =>
            {
                mention.count = Some((count.clone(), first.span.clone()))
            }
            // "7 saddles, 40 apiece".
            AtomKind::Count(_)
                if scope_length == 1
                    && scope == Scope::Each
                    && gap.is_empty()
                    && mention.is_several()
                    && mention.can_take_value() =>
            {
                used += scope_length;
                mention.doubt = Some((Unclear::CountOrPrice, span_of(&atoms[..used])))
            }
            AtomKind::Count(count) if gap.is_empty() && !first.is_dice() && !leads_on(rest) => {
                self.bare_number(index, first, count)?
            }
            _ => return None,
        }
        self.claim(index, span_of(&atoms[..used]));
        Some(used)
    }

    /// Asks about a number that has found no job, where it may be money.
    pub(super) fn stray_number(&mut self, gap: &[Atom], atoms: &[Atom<'r>]) -> Option<usize> {
        let (figure, rest) = atoms.split_first()?;
        let AtomKind::Count(count) = &figure.kind else {
            return None;
        };
        let (now, span) = (&self.now, figure.span.clone());
        // "300 in mixed coins".
        let is_in_money = matches!(rest, [link, what @ ..] if link.says("in") && what.up_to(2).iter().any(|word| word.is(Money) || word.is(Valuable) && word.is(Label)));
        if !gap.is_empty() && !is_in_money {
            return None;
        }
        // "Torch; 12".
        let is_entry = rest.is_empty() && (now.follows(Joint::Semicolon) || now.is_next_on_list());
        let is_remark = self.is_prose || now.is_in_brackets || now.is_describing || now.is_in_aside;
        // "Spinel (100 gp) 8".
        let follows_price = rest.is_empty()
            && now.joint.is_none()
            && !now.is_in_brackets
            && self
                .topic()
                .is_some_and(|topic| topic.value.is_some() && topic.count.is_none());
        if (is_in_money || is_entry && !is_remark || follows_price && count.count() > Some(1))
            && !figure.is_dice()
        {
            self.add(Mention::of_stray_number(span), Link::Listed);
            return Some(1);
        }
        // "Coins: 40".
        let is_set_off = (now.is_introduced() || now.is_in_brackets || now.follows(Joint::Comma))
            && !rest.first_is(Atom::is_plain);
        let index = now.topic.filter(|&topic| {
            is_set_off && self.mentions[topic].noun == Noun::Money && !self.mentions[topic].is_loot
        })?;
        let coins = &mut self.mentions[index];
        (coins.is_loot, coins.count) = (true, Some((count.clone(), span.clone())));
        coins.doubt = Some((Unclear::WhichCoins, span.clone()));
        self.claim(index, span);
        Some(1)
    }

    /// "Arrows (20)" are twenty, but "Ruby 500" may be a price and "Key 3" is a name.
    fn bare_number(&mut self, index: usize, figure: &Atom<'r>, count: &Amount) -> Option<()> {
        /// More of one thing than this are seldom found, unless it is small and plain.
        const MANY: u32 = 24;
        let now = &self.now;
        let has_price_each = self.mentions[index]
            .value
            .as_ref()
            .is_some_and(|value| value.scope == Scope::Each);
        let is_set_off =
            now.is_introduced() || now.is_in_brackets && (now.joint.is_none() || has_price_each);
        let is_in_digits = self.text[figure.span.clone()].starts_with(char::is_numeric);
        let is_of_it = is_set_off || is_in_digits && self.follows_a_name(&[]);
        if !is_of_it || now.topic != Some(index) || now.is_in_aside {
            return None;
        }
        let mention = &mut self.mentions[index];
        let catalogue = self.rules.catalogue();
        let listed = catalogue
            .figures_of(&mention.name)
            .filter(|_| is_set_off || catalogue.entry(&mention.name).is_some());
        let is_dear = mention.head_is(&[Valuable])
            || listed.as_ref().is_some_and(|item| {
                item.kind.magic.is_some()
                    || matches!(item.kind.role, Role::Treasure | Role::Armour | Role::Weapon)
            });
        let is_counted_after = mention
            .count
            .as_ref()
            .is_some_and(|(_, span)| span.start >= mention.words.end);
        let may_be_price = is_dear
            && mention.can_take_value()
            && mention.noun != Noun::Money
            && count.count().is_none_or(|count| count > MANY);
        match () {
            () if !is_set_off && listed.is_none() => {
                mention.name += &format!(" {}", typed(self.text, std::slice::from_ref(figure)))
            }
            () if may_be_price => {
                mention.doubt = Some((Unclear::CountOrPrice, figure.span.clone()))
            }
            () if mention.is_several() || is_counted_after => return None,
            () => mention.count = Some((count.clone(), figure.span.clone())),
        }
        Some(())
    }
}

/// Whether the words after a number show that it counts something else: "3 of them", "2 are lit", "chest 2:".
fn leads_on(rest: &[Atom]) -> bool {
    let is_counted = |next: &Atom| {
        (next.is_plain() || next.is_money() || next.says("of"))
            && !next.is_any(&[Portion, Adverb, Participle])
    };
    rest.first_is(is_counted)
        || is_subject(rest)
        || rest.first_is(|next| next.is_joint(&[Joint::Colon]))
}

fn is_of_room(word: &Atom) -> bool {
    word.is_any(&[About, Each, Being])
        || word.says_any(&["of", "and", "up", "it", "that", "which"])
        || word.has_stem(&["take", "taking", "fill", "use"])
}
