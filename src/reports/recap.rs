//! The game night since its mark, for the group's chat. So it has no secrets, even for a GM.

use super::json::json_number;
use crate::books::{Class, Night};
use crate::events::{Event, FlowKind, Notice};
use crate::exchange::export::escaped;
use crate::party::{Carrier, ItemId, Minutes, Money, Name, text};
use crate::rules::{Experience, Ledger};
use crate::session::Session;
use crate::wording;
use serde_json::{Value, json};
use std::collections::BTreeMap;

pub struct Recap {
    night: Night,
    seen: Ledger,
}

/// How many pieces there are of each name.
type Counts<'a> = BTreeMap<&'a Name, u128>;

impl Recap {
    pub fn of(session: &Session) -> Self {
        let seen = session.public_saved_ledger();
        Self {
            night: Night::of(&seen, session.books()),
            seen,
        }
    }

    pub fn markdown(&self) -> String {
        let rules = self.seen.rules();
        let since = match &self.night.mark {
            Some(mark) if let Event::Marked(title) = &mark.event => {
                format!(
                    "{} ({})",
                    wording::night(title.as_ref()),
                    wording::when(mark.time)
                )
            }
            _ => "the beginning".into(),
        };
        let coins = self.money(self.night.coins_won());
        let proceeds = self
            .money(self.sum_of(FlowKind::Sold))
            .map(|sum| format!("{sum} in all"));
        let lost = self.money(self.sum_of(FlowKind::Lost));
        let sections = [
            (
                "Gained",
                listed(coins, self.won(&[Class::Valuable, Class::Gear]), None),
            ),
            ("Magic", listed(None, self.won(&[Class::Magic]), None)),
            (
                "Not yet valued",
                listed(None, self.won(&[Class::Unvalued]), None),
            ),
            ("Bought", listed(None, self.things(FlowKind::Bought), None)),
            ("Sold", listed(None, self.things(FlowKind::Sold), proceeds)),
            ("Spent", self.spending()),
            ("Used up", listed(None, self.things(FlowKind::Used), None)),
            ("Lost", listed(lost, self.things(FlowKind::Lost), None)),
            (
                "Game time",
                Vec::from_iter(self.time().map(|time| time.to_string())),
            ),
            ("Treasure won", vec![self.treasure()]),
            (
                "Experience",
                Vec::from_iter(self.experience().map(|points| awards(&points))),
            ),
            (
                "Wealth",
                Vec::from_iter(self.wealth().map(|wealth| self.sum_up(wealth))),
            ),
        ];
        let mut out = format!(
            "## {}\n\nSince {}:\n\n",
            escaped(&self.seen.party().settings().name),
            escaped(&since)
        );
        for (heading, parts) in sections.into_iter().filter(|(_, parts)| !parts.is_empty()) {
            out += &format!("- **{heading}:** {}\n", parts.join("; "));
        }
        if self.night.is_damaged {
            out += &format!("\n{}\n", wording::notice(&Notice::LogDamaged, rules));
        }
        out
    }

    pub fn json(&self) -> Value {
        let things = |class| {
            let counts = self.won(&[class]).into_iter();
            Value::from_iter(counts.map(|(name, qty)| json!({"name": name, "qty": qty})))
        };
        let experience = self.experience();
        let shares = experience.iter().flat_map(|points| &points.shares);
        let wealth = self.wealth().map(|wealth| wealth.map(json_number));
        json!({
            "treasure": json_number(self.night.treasure()),
            "xp": experience.as_ref().map(|points| points.total),
            "xp_shares": Value::from_iter(shares.map(|(who, xp)| json!({"name": who.name, "xp": xp}))),
            "magic": things(Class::Magic),
            "unvalued": things(Class::Unvalued),
            "wealth": wealth.map(|[at_mark, came, went, now]| json!({"at_mark": at_mark, "in": came, "out": went, "now": now})),
        })
    }

    /// None for nothing.
    fn money(&self, sum: Money) -> Option<String> {
        (sum > Money::ZERO).then(|| self.seen.rules().show_money(sum))
    }

    fn won(&self, classes: &[Class]) -> Counts<'_> {
        let won = self
            .night
            .things_won()
            .filter(|(sort, _)| classes.contains(&sort.class));
        counts(won.map(|(sort, pieces)| (&sort.name, pieces.unsigned_abs())))
    }

    fn things(&self, kind: FlowKind) -> Counts<'_> {
        let flows = self.night.flows.iter().filter(|flow| flow.kind == kind);
        counts(flows.filter_map(|flow| Some((flow.name.as_ref()?, flow.qty.into()))))
    }

    fn sum_of(&self, kind: FlowKind) -> Money {
        let flows = self
            .night
            .flows
            .iter()
            .filter(|flow| flow.kind == kind && flow.name.is_none());
        flows.map(|flow| flow.worth()).sum()
    }

    /// What has no reason comes last.
    fn spending(&self) -> Vec<String> {
        let mut by_reason = BTreeMap::<_, Money>::new();
        for flow in self
            .night
            .flows
            .iter()
            .filter(|flow| flow.kind == FlowKind::Spent)
        {
            *by_reason
                .entry((flow.reason.is_empty(), &*flow.reason))
                .or_default() += flow.worth();
        }
        let has_reasons = by_reason.keys().any(|(is_empty, _)| !is_empty);
        let part = |((_, reason), sum): ((bool, &str), Money)| {
            let sum = self.money(sum)?;
            Some(match reason {
                "" if has_reasons => format!("{sum} more"),
                "" => sum,
                reason => format!("{sum} for {}", escaped(reason)),
            })
        };
        by_reason.into_iter().filter_map(part).collect()
    }

    fn time(&self) -> Option<Minutes> {
        self.night.waited.iter().copied().reduce(Minutes::plus)
    }

    fn treasure(&self) -> String {
        let sum = self.seen.rules().show_price(self.night.treasure());
        match self.won(&[Class::Unvalued]).values().sum::<u128>() {
            0 => sum,
            pieces => format!("{sum}, and {} not yet valued", text::grouped(pieces)),
        }
    }

    fn experience(&self) -> Option<Experience<'_>> {
        let took_part = |one: &&Carrier| !self.night.latecomers.contains(&one.id);
        self.seen.rules().experience(
            self.seen.party().present().filter(took_part),
            self.night.treasure(),
            self.night.magic_sold(),
        )
    }

    /// At the mark, in, out and now. The first release's entries, and damaged ones, do not add up.
    fn wealth(&self) -> Option<[Money; 4]> {
        let mut flows = self.night.flows.iter();
        if self.night.is_damaged || flows.any(|flow| flow.id == ItemId::default() && flow.qty > 0) {
            return None;
        }
        let (now, (came, went)) = (self.seen.wealth(), self.night.came_and_went());
        Some([now - came + went, came, went, now])
    }

    fn sum_up(&self, wealth: [Money; 4]) -> String {
        let [then, came, went, now] = wealth.map(|sum| self.seen.rules().show_bare_price(sum));
        let coin = &self.seen.rules().usual_coin().code;
        format!("{then} {coin} + {came} in − {went} out = {now} {coin}")
    }
}

fn counts<'a>(all: impl Iterator<Item = (&'a Name, u128)>) -> Counts<'a> {
    let mut counts = Counts::new();
    all.for_each(|(name, pieces)| *counts.entry(name).or_default() += pieces);
    counts
}

fn listed(first: Option<String>, things: Counts, last: Option<String>) -> Vec<String> {
    let label = |(name, count): (&Name, u128)| match count {
        1 => escaped(name),
        _ => format!("{} ×{}", escaped(name), text::grouped(count)),
    };
    first
        .into_iter()
        .chain(things.into_iter().map(label))
        .chain(last)
        .collect()
}

/// "1,000 XP: Ann 400, Bo 400, Pip 200".
fn awards(experience: &Experience) -> String {
    let points = |points: i128| text::grouped(points.unsigned_abs());
    let shares = experience.shares.iter().filter(|_| experience.total > 0);
    let shares: Vec<_> = shares
        .map(|(who, xp)| format!("{} {}", escaped(&who.name), points(*xp)))
        .collect();
    let colon = if shares.is_empty() { "" } else { ": " };
    // Rounding loses less than a point a head.
    let awarded: i128 = experience.shares.iter().map(|(_, xp)| xp).sum();
    let is_short = !shares.is_empty() && experience.total - awarded >= shares.len() as i128;
    let why = if is_short {
        " (hirelings keep half of theirs)"
    } else {
        ""
    };
    format!(
        "{} XP{colon}{}{why}",
        points(experience.total),
        shares.join(", ")
    )
}
