//! The game night since its mark, as Markdown for the group's chat.

use super::{Session, when};
use crate::actions::{Flow, FlowKind};
use crate::exchange::export::escaped;
use crate::party::{Money, Role, text};
use crate::store::Deed;
use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

pub fn recap(session: &Session) -> String {
    let (party, rules) = (session.party(), session.ledger().rules());
    let (mut flows, mut in_force, mut mark) = (Vec::new(), HashMap::new(), None);
    for entry in session.store.history() {
        match entry.deed {
            Deed::Mark => {
                mark = Some(entry);
                break;
            }
            // Newest first, so the first word on an edit is the last that was said.
            Deed::Undo(number) => _ = in_force.entry(number).or_insert(false),
            Deed::Redo(number) => _ = in_force.entry(number).or_insert(true),
            _ if in_force.get(&entry.number) == Some(&false) => {}
            _ => flows.extend(entry.flows),
        }
    }
    // A gem is often appraised only after it is found.
    let appraised: HashMap<_, _> = party
        .items()
        .filter(|item| item.kind.value.is_some())
        .map(|item| (&item.name, item))
        .collect();
    for flow in flows.iter_mut().filter(|flow| flow.value.is_none()) {
        if let Some(item) = flow.name.as_ref().and_then(|name| appraised.get(name)) {
            (flow.value, flow.lot, flow.treasure) = (
                item.kind.value,
                item.kind.lot,
                flow.treasure || item.kind.role == Role::Treasure,
            );
        }
    }

    let since = mark.map_or("the beginning".into(), |mark| {
        format!(
            "{} ({})",
            mark.text.trim_start_matches("marked "),
            when(mark.time)
        )
    });
    let mut out = format!(
        "## {}\n\nSince {}:\n\n",
        escaped(&party.settings().name),
        escaped(&since)
    );
    let sections = [
        (FlowKind::Gained, "Gained"),
        (FlowKind::Bought, "Bought"),
        (FlowKind::Sold, "Sold"),
        (FlowKind::Spent, "Spent"),
        (FlowKind::Used, "Used up"),
        (FlowKind::Lost, "Lost"),
    ];
    for (kind, heading) in sections {
        let (mut money, mut things) = (Money::ZERO, BTreeMap::new());
        for flow in flows.iter().filter(|flow| flow.kind == kind) {
            match &flow.name {
                Some(name) => *things.entry(name).or_insert(0) += u64::from(flow.qty),
                None => money += flow.total().unwrap_or_default(),
            }
        }
        let things = things.into_iter().map(|(name, count)| {
            escaped(name)
                + &if count == 1 {
                    String::new()
                } else {
                    format!(" ×{}", text::grouped(count))
                }
        });
        let money = (money > Money::ZERO).then(|| rules.show_money(money));
        let parts: Vec<_> = match kind {
            FlowKind::Sold => things
                .chain(money.map(|money| format!("for {money}")))
                .collect(),
            _ => money.into_iter().chain(things).collect(),
        };
        if !parts.is_empty() {
            _ = writeln!(out, "- **{heading}:** {}", parts.join("; "));
        }
    }
    let treasure = flows
        .iter()
        .filter(|flow| flow.kind == FlowKind::Gained && flow.treasure)
        .map(Flow::total);
    let unvalued = treasure.clone().filter(Option::is_none).count();
    let besides =
        (unvalued > 0).then(|| format!(", and {} not yet valued", text::counted(unvalued, "find")));
    _ = writeln!(
        out,
        "- **Treasure found:** {} gp{}",
        treasure.flatten().sum::<Money>().shown(),
        besides.unwrap_or_default()
    );
    out
}
