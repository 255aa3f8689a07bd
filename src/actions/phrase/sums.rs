//! Gives each sum of money its job: coins, a price, or a total that is only checked.

use super::atom::{Atom, AtomKind, Joint, Run, Sum, span_of};
use super::coins::says_coins;
use super::links::Link;
use super::mention::{Mention, Said, Scope, StatedTotal, money_at, scope_among, scope_at};
use super::parser::Parser;
use super::sentence::NEAR;
use super::vocabulary::Class::{
    About, Abstract, Being, Each, Modal, Parting, Total, Valuable, Worth,
};
use crate::events::Unclear;

/// What the words around a sum say of it.
#[derive(Clone, Copy)]
pub struct Cues {
    /// "Worth", "can be sold for".
    pub is_worth: bool,
    /// The word "total" comes before it.
    says_total: bool,
    /// That, or "in all" or "=".
    is_total: bool,
    /// "Each stone is worth", "3 stones @".
    is_for_each: bool,
    /// "About".
    pub is_rough: bool,
}

impl<'r> Parser<'_, 'r> {
    /// Takes the sum that `atoms` start with. Returns how many that is.
    pub(super) fn sum(&mut self, gap: &[Atom<'r>], atoms: &[Atom<'r>]) -> Option<usize> {
        let (mut said, used) = money_at(atoms).or_else(|| self.in_gold(gap, atoms))?;
        if let Some(used) = self.takes_a_price_for_each_piece(gap, atoms) {
            return Some(used);
        }
        let after = &atoms[used..];
        let cues = self.cues(gap, &said, after);
        if said.scope == Scope::Unsaid
            && (cues.is_worth || cues.is_total || Link::of(gap) == Link::Listed)
        {
            said.scope = if cues.is_for_each {
                Scope::Each
            } else {
                scope_among(gap)
            };
            said.says_each = said.scope == Scope::Each;
        }
        if self.is_a_share(&said, after) || self.is_other_price(gap, after) {
            self.remarks.push(said.span);
            return None;
        }
        if self.takes_one_more_sort(gap, &said) || cues.is_total && self.takes_as_all(&said) {
            return Some(used);
        }
        if self.ends_a_row_of_figures(&said) {
            self.add_coins_in_doubt(said, Some(Unclear::Number));
        } else if says_coins(after) && !cues.is_total && (!cues.is_worth || self.thing().is_none())
        {
            // "Bounty: 50 gp in coins".
            if let Some(heading) = self.thing().map(|topic| &mut self.mentions[topic]) {
                heading.is_weak |= self.now.is_introduced() && !heading.noun.is_portable();
            }
            self.coins(gap, said, after);
        } else if cues.is_total && self.is_grand_total(gap, cues) {
            self.add_total(said, cues.is_rough);
        } else if cues.is_worth || self.is_price(gap, &said, after) {
            if gap.first_is(|first| first.is(Being)) && self.now.is_next_on_list() {
                self.return_to_subject();
            }
            self.price(said, cues);
        } else if cues.says_total && self.sums_up_coins(gap) {
            self.add_total(said, cues.is_rough);
        } else {
            self.coins(gap, said, after);
        }
        Some(used)
    }

    /// "Worth 50" is in gold pieces.
    fn in_gold(&self, gap: &[Atom], atoms: &[Atom<'r>]) -> Option<(Said<'r>, usize)> {
        let AtomKind::Count(amount) = &atoms[0].kind else {
            return None;
        };
        let follows_worth = gap
            .iter()
            .rev()
            .take(3)
            .any(|word| word.is(Worth) || word.says("@"));
        let is_in_words = self.text[atoms[0].span.clone()].starts_with(char::is_alphabetic)
            && !atoms[0].is_dice();
        // "50 sp each (250 total)".
        let share = self
            .topic()
            .and_then(|topic| topic.coins.as_ref())
            .filter(|share| {
                share.scope == Scope::Each && atoms[1..].first_is(|next| next.is(Total))
            });
        if !follows_worth && share.is_none() || is_in_words {
            return None;
        }
        let coin = share
            .map(|share| share.sum.coin())
            .unwrap_or(self.rules.usual_coin());
        let sum = Sum::of(amount.clone(), coin);
        let (scope, more) = scope_at(&atoms[1..]);
        Some((
            Said {
                sum,
                scope,
                says_each: scope == Scope::Each,
                span: span_of(&atoms[..=more]),
            },
            1 + more,
        ))
    }

    fn cues(&mut self, gap: &[Atom], said: &Said, after: &[Atom]) -> Cues {
        // "The total value of the gems is".
        let earlier = std::mem::take(&mut self.now.said_of_sum);
        let says = |class| {
            gap.has(&[class])
                || (Link::of(gap) == Link::Is || gap.has_word(&["at", "to"])) && earlier.has(class)
        };
        let is_in_brackets = self.now.is_in_brackets;
        let has_goods = self.mentions[self.near()]
            .iter()
            .any(|other| other.is_loot && other.coins.is_none());
        let is_trade = gap
            .iter()
            .any(|word| word.has_stem(&["sell", "sold", "buy", "pay", "give", "offer", "fetch"]));
        let is_sale = says(Modal) && (says(Parting) || is_trade && has_goods)
            || is_in_brackets && gap.first_is(|first| first.says("for"));
        let is_next_share = self.now.is_for_each && self.now.is_next_on_list() && gap.is_empty();
        let is_called_value = self.text[said.span.clone()].contains("value")
            || after.first_is(|next| {
                next.says("value")
                    || next.says("worth")
                        && (is_in_brackets
                            || !after[1..].first_is(Atom::is_word)
                                && !after[1..].first_is(Atom::opens_a_thing)
                                && gap.has_word(&["all"]))
            });
        Cues {
            is_worth: says(Worth)
                || gap.has_word(&["@"])
                || gap.has_word(&["~"]) && self.now.is_entry && self.thing().is_some()
                || is_sale
                || is_called_value,
            is_for_each: earlier.has(Each) && gap.has(&[Worth])
                || gap.has_word(&["@"]) && self.topic().is_some_and(Mention::is_several),
            says_total: says(Total),
            is_total: says(Total)
                || said.scope == Scope::InAll && !is_next_share
                || gap.has_word(&["="]),
            is_rough: says(About) || gap.has_word(&["~"]),
        }
    }

    /// "(600/1,200/300 gp)", "(1,600 + 900 + 600 gp)".
    fn ends_a_row_of_figures(&self, said: &Said) -> bool {
        const MARKS: [char; 3] = [' ', '/', '+'];
        let (before, own) = (&self.text[..said.span.start], &self.text[said.span.clone()]);
        let follows_mark = before.trim_end().ends_with(['/', '+'])
            && before.trim_end_matches(MARKS).ends_with(char::is_numeric);
        let is_cut = own.contains('/') && before.ends_with(|c: char| c == ',' || c.is_numeric());
        let has_job = self
            .since_last_figure(said)
            .is_some_and(|between| between.trim_matches(MARKS).is_empty());
        self.now.is_in_brackets && (follows_mark || is_cut) && !has_job
    }

    /// The text between the last figure that has a job and this sum.
    pub(super) fn since_last_figure(&self, said: &Said) -> Option<&str> {
        Some(&self.text[self.claimed.last()?.end.min(said.span.start)..said.span.start])
    }

    /// "The bracelet, which is old and tarnished, is worth".
    fn return_to_subject(&mut self) {
        let first = (self.now.start..self.mentions.len())
            .take(NEAR)
            .find(|&index| self.mentions[index].noun.is_portable());
        let Some(index) = first else { return };
        let subject = &mut self.mentions[index];
        if subject.can_take_value() && subject.is_definite || self.now.topic == first {
            (subject.is_loot, self.now.topic) = (true, first);
        }
    }

    /// Whether a total is of sums that have come, and is not the first word on some thing or coins.
    fn is_grand_total(&self, gap: &[Atom], cues: Cues) -> bool {
        let now = &self.now;
        let has_sums = self
            .totalled()
            .any(|other| other.is_loot && !other.can_take_value());
        // "A pouch holding a total of 30 gp".
        let is_brought = matches!(Link::of(gap), Link::Brought | Link::Held) && !gap.has(&[Worth]);
        // "Total: 100 gp" by itself.
        let is_label =
            now.joint.is_some() && gap.first_is(|first| first.is(Total) && first.is_capital);
        let is_of_topic = |topic: &Mention| {
            let awaits_price = topic.can_take_value()
                && (topic.is_loot || !topic.is_label())
                && !now.follows(Joint::Semicolon);
            let suits_it = cues.is_worth
                || now.is_in_brackets
                || topic.is_several()
                || topic.head_is(&[Valuable]);
            // "3 gems (50 gp, 150 gp total)".
            let settles_its_price = now.is_in_brackets
                && topic.is_several()
                && topic
                    .value
                    .as_ref()
                    .is_some_and(|first| first.scope == Scope::Unsaid);
            let follows_it = gap.is_empty() && !now.is_in_brackets && topic.coins.is_none();
            awaits_price && suits_it && !is_label || settles_its_price || follows_it
        };
        has_sums && !is_brought && !self.topic().is_some_and(is_of_topic)
    }

    /// "20 gp and 30 gp, for a total of 50 gp".
    fn sums_up_coins(&self, gap: &[Atom]) -> bool {
        let is_found = gap.is_empty() || matches!(self.link(gap), Link::Brought | Link::Held);
        !is_found && self.totalled().any(|other| other.coins.is_some())
    }

    /// The mentions that a total may be of.
    pub(super) fn totalled(&self) -> impl Iterator<Item = &Mention<'r>> {
        self.mentions.iter().rev().take(4 * NEAR)
    }

    /// "Worth 300 gp, or 500 gp to a collector", "map (to 4,000 gp)".
    fn is_other_price(&self, gap: &[Atom], after: &[Atom]) -> bool {
        let has_terms = after.first_is(|next| next.says_any(&["to", "if"]));
        let is_contrasted = gap.first_is(|first| first.says_any(&["or", "but"])) && has_terms;
        let is_led_to = gap.last_is(|last| last.says("to")) && !gap.has(&[Worth]);
        self.topic().is_some_and(|topic| {
            is_contrasted && topic.value.is_some()
                || is_led_to && topic.head.as_ref().is_some_and(|head| head.says("map"))
        })
    }

    /// "800 gp, split four ways: 200 gp each".
    fn is_a_share(&self, said: &Said, after: &[Atom]) -> bool {
        let is_rest = after.first_is(|next| next.has_stem(&["left", "remain"]));
        let is_the_whole = |other: &Mention| {
            other.doubt.is_none()
                && other
                    .coins
                    .as_ref()
                    .is_some_and(|coins| coins.sum.exact() > said.sum.exact())
        };
        // "And three orcs with 5 gp each".
        let is_of_others = self.mentions.last().is_some_and(|last| {
            last.is_several() && !last.head_is(&[Abstract]) && !self.now.is_in_aside
        });
        self.now.is_sharing
            && (said.scope == Scope::Each || is_rest)
            && !is_of_others
            && self.mentions[self.near()].iter().any(is_the_whole)
    }

    pub(super) fn add_total(&mut self, said: Said<'r>, is_rough: bool) {
        self.claimed.push(said.span.clone());
        self.totals.push(StatedTotal { said, is_rough });
    }

    /// For what was taken for loot, and only says what other loot comes to.
    pub(super) fn make_total(&mut self, index: usize) {
        let mention = &mut self.mentions[index];
        mention.is_loot = false;
        if let Some(said) = mention.coins.take().or(mention.value.take()) {
            self.add_total(said, false);
        }
    }
}
