//! Can we go faster? The best pace that moving gear about can reach, then each member's own speed.

use super::asker::Asker;
use super::floors::{Floors, Raiser, Raising};
use super::handy::bring_within_reach;
use super::lightening::Lightener;
use super::paces::{company, paces};
use super::plan::Plan;
use crate::events::Goal;
use crate::party::Result;
use crate::refuse;
use crate::rules::Ledger;

/// Sets of speeds that are tried for the members. It is enough for all that three have.
const TRIES: usize = 48;
/// Of sets that are equally good, so many are compared for the fewest moves.
const MOST_TIES: usize = 4;

pub fn balance(ledger: &Ledger, asker: &Asker) -> Result<Plan> {
    let Some(pace) = ledger.going() else {
        refuse!(
            Impossible,
            "Nobody is here to balance. Add a character first."
        )
    };
    let company = company(ledger);
    let ids: Vec<_> = company.iter().map(|carrier| carrier.id).collect();
    let mut start = Plan::new(ledger, Goal::Balance);
    bring_within_reach(&mut start, &company, asker)?;
    let lightener = Lightener::new(&start, &ids, asker)?;

    let faster = paces(ledger).into_iter().filter(|&speed| speed > pace);
    let mut floors = faster.map(|speed| Floors::at_pace(ledger, &company, speed));
    let first = floors
        .find_map(|floors| lightener.best_plan(&floors).map(|plan| (floors, plan)))
        .unwrap_or_else(|| (Floors::as_now(ledger, &company, pace), start.clone()));
    let mut attempt = |floors: &Floors| lightener.any_plan(floors);
    let members = (ledger, &company[..], Raising::Characters);
    let highest = Raiser::new(members, first, &mut attempt, Plan::after).all_highest(TRIES);
    let plainest = |(floors, plan): (Floors, Plan)| lightener.best_plan(&floors).unwrap_or(plan);
    let plans = highest.into_iter().take(MOST_TIES).map(plainest);
    let plan = plans
        .min_by_key(|plan| plan.moves.len())
        .unwrap_or_else(|| start.clone());
    asker.stop.check()?;
    Ok(plan)
}
