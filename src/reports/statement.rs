//! One carrier's coins: in, out, why, and the balance.

use super::json::json_number;
use super::table::Column::{Left, Right, Wrap};
use super::table::{RowKind, Table};
use crate::events::{Entry, Event, Notice};
use crate::party::{CarrierId, Money, Name, Result};
use crate::refuse;
use crate::rules::Ledger;
use crate::session::Session;
use crate::wording;
use serde_json::{Value, json};

pub struct Statement {
    name: Name,
    seen: Ledger,
    /// The balance before the first line.
    forward: Money,
    /// Oldest first.
    lines: Vec<Line>,
    is_damaged: bool,
}

struct Line {
    entry: Entry,
    by: Money,
    balance: Money,
}

impl Statement {
    /// Balances are worked back from what the carrier has now.
    pub fn of(session: &Session, id: CarrierId, last: usize) -> Result<Self> {
        let seen = session.public_saved_ledger();
        let name = session.party().carrier(id)?.name.clone();
        let Some(carrier) = seen
            .party()
            .carrier(id)
            .ok()
            .filter(|one| one.is_the_partys())
        else {
            refuse!(
                Impossible,
                "Only the party's own carriers and stashes have a statement, and not {name}."
            );
        };
        let mut forward = seen.coins_of(carrier);
        let (mut lines, mut is_damaged) = (Vec::new(), false);
        for entry in session.books() {
            if lines.len() == last {
                break;
            }
            let Ok(mut entry) = entry else {
                is_damaged = true;
                break;
            };
            let changes = entry.cash.iter().filter(|cash| cash.who == id);
            let by = changes.map(|cash| cash.by).sum();
            if by != Money::ZERO {
                // What was sold in town is nothing to one purse.
                if let Some(&last @ Event::SharedOut { .. }) = entry.event.parts().last() {
                    entry.event = last.clone();
                }
                lines.push(Line {
                    entry,
                    by,
                    balance: forward,
                });
                forward -= by;
            }
        }
        lines.reverse();
        Ok(Self {
            name,
            seen,
            forward,
            lines,
            is_damaged,
        })
    }

    pub fn table(&self) -> Table {
        let rules = self.seen.rules();
        let mut table = Table::new(
            format!("{}'s coins, in {}", self.name, rules.usual_coin().code),
            &[Left, Right, Right, Right, Wrap],
        );
        if self.is_damaged {
            table.prose(wording::notice(&Notice::LogDamaged, rules));
        }
        table.add(RowKind::Titles, ["When", "In", "Out", "Balance", "Why"]);
        table.row([
            "",
            "",
            "",
            &rules.show_bare_price(self.forward),
            "brought forward",
        ]);
        let if_any = |sum: Money| {
            if sum > Money::ZERO {
                rules.show_bare_price(sum)
            } else {
                String::new()
            }
        };
        for Line { entry, by, balance } in &self.lines {
            let day = wording::day(entry.time);
            table.row([
                day,
                if_any(*by),
                if_any(Money::ZERO - *by),
                rules.show_bare_price(*balance),
                wording::by_author(entry, rules),
            ]);
        }
        table
    }

    pub fn json(&self) -> Value {
        let line = |Line { entry, by, balance }: &Line| {
            json!({
                "time": entry.time,
                "author": entry.by,
                "change": json_number(*by),
                "balance": json_number(*balance),
                "text": wording::logged(entry, self.seen.rules()),
            })
        };
        json!({"forward": json_number(self.forward), "lines": Value::from_iter(self.lines.iter().map(line))})
    }
}
