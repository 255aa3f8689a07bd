//! Can we go faster? The best pace that moving gear about can reach, in the fewest moves.

use super::balance_search::find_moves;
use super::paces::{hindrance, paces};
use super::plan::Plan;
use crate::actions::target::{Position, Target};
use crate::events::{Goal, Headline, PlanNote, Who};
use crate::party::{Result, Speed};
use crate::refuse;
use crate::rules::{Ledger, Load};

pub fn balance(ledger: &Ledger) -> Result<(Headline, Plan)> {
    let Some(pace) = ledger.pace() else {
        refuse!(
            Impossible,
            "Nobody is here to balance. Add a character first."
        )
    };
    let mut faster = paces(ledger).into_iter().filter(|&speed| speed > pace);
    let mut plan = faster
        .find_map(|speed| plan_for_pace(ledger, speed))
        .unwrap_or_else(|| Plan::new(ledger, Goal::Balance));
    let reached = plan.after().pace().unwrap_or(pace);
    let notes = why_no_faster(plan.after(), reached);
    plan.notes.extend(notes);
    let headline = match plan.moves.len() {
        0 => Headline::NoFaster(pace),
        moves => Headline::Faster {
            from: pace,
            to: reached,
            moves,
        },
    };
    Ok((headline, plan))
}

/// The search knows only weights and limits, so its moves are checked against the real rules.
fn plan_for_pace(ledger: &Ledger, speed: Speed) -> Option<Plan> {
    let mut plan = Plan::new(ledger, Goal::Balance);
    for transfer in find_moves(ledger, speed)? {
        let target = Target::At(transfer.to, Position::Last);
        plan.push(transfer.portion, target).ok()?;
    }
    let works = plan.after().pace() >= Some(speed) && plan.draft.overfilled().is_empty();
    works.then_some(plan)
}

/// A note for each traveller who holds the party to its pace.
fn why_no_faster(ledger: &Ledger, pace: Speed) -> Vec<PlanNote> {
    let any_faster = pace + Speed::from_grains(1);
    let mut notes = Vec::new();
    for carrier in ledger.travellers() {
        if ledger.standing(carrier).speed() != Some(pace) {
            continue;
        }
        notes.push(match ledger.headroom(carrier, any_faster) {
            Some(room) => PlanNote::MustShed {
                carrier: Who::of(carrier),
                weight: Load::ZERO - room,
            },
            None => PlanNote::Hindered(hindrance(ledger, carrier)),
        });
    }
    notes
}
