//! The cheapest things for one carrier to leave, to regain a tier.
//!
//! Leaving the cheapest is keeping the dearest, so this is a knapsack of one bin, whose room is
//! the weight of all that could be left less the weight that must go. Only loose things count: a
//! container with things in it stays, as do one piece of the party's best light and whatever has
//! an unknown weight or value. If the solver's effort runs out, the plan still regains the tier,
//! but may not be the cheapest.

use super::knapsack::{self, Good, Limit, Measure, Problem};
use super::movable::{best_light, is_movable};
use super::paces::hindrance;
use super::plan::Plan;
use crate::actions::target::{Portion, Position, Target};
use crate::events::{Goal, Headline, PlanNote, Who};
use crate::party::{Carrier, Item, Money, Party, Qty, Result, Spot};
use crate::refuse;
use crate::rules::{Burden, Ledger, Load};

/// The solver's steps. One bin needs far fewer than a haul, which has many to fill.
const EFFORT: i64 = 1_000_000;

/// The rows that weigh on a carrier and could be left.
#[derive(Default)]
struct Loose<'a> {
    known: Vec<&'a Item>,
    /// Of unknown weight or value.
    unknown: Vec<&'a Item>,
}

pub fn shed(ledger: &Ledger, carrier: &Carrier) -> Result<(Headline, Plan)> {
    let standing = ledger.standing(carrier);
    let Some(burden) = &standing.burden else {
        refuse!(
            Impossible,
            "{} is a stash, and weighs on nobody.",
            carrier.name
        )
    };
    let who = Who::of(carrier);
    let mut plan = Plan::new(ledger, Goal::Shed(who.clone()));
    let Some(target) = heaviest_load_of_a_lighter_tier(ledger, carrier, burden) else {
        let why = hindrance(ledger, carrier);
        plan.notes.push(PlanNote::Hindered(why));
        return Ok((Headline::NoTierToRegain(who), plan));
    };
    let needed = standing.load - target;
    let loose = loose_rows(ledger, carrier);
    plan.note_unknown(loose.unknown);
    let goods = as_goods(ledger, carrier, &loose.known);
    let headline = match cheapest_to_leave(goods, needed) {
        Some(counts) => Headline::Lightened {
            carrier: who,
            tier: ledger.rules().burden(carrier, target).tier.name.clone(),
            cost: leave(ledger, &mut plan, &loose.known, &counts)?,
        },
        None => Headline::TooLittleToShed {
            carrier: who,
            needed,
        },
    };
    Ok((headline, plan))
}

/// Rulesets differ on which tier a load that is just on the bound belongs to, so both are tried.
fn heaviest_load_of_a_lighter_tier(
    ledger: &Ledger,
    carrier: &Carrier,
    burden: &Burden,
) -> Option<Load> {
    let bound = burden.floor?;
    let loads = [bound, bound - Load::from_grains(1)];
    loads.into_iter().find(|&load| {
        load >= Load::ZERO && ledger.rules().burden(carrier, load).severity < burden.severity
    })
}

fn loose_rows<'a>(ledger: &Ledger, carrier: &'a Carrier) -> Loose<'a> {
    let party = ledger.party();
    let scale = ledger.scale(carrier);
    let mut loose = Loose::default();
    for item in carrier.items() {
        if !is_movable(party, item) || item.holds_anything() || is_in_magic_bag(party, item) {
            continue;
        }
        if scale.has_unknown(item) {
            loose.unknown.push(item);
        } else if scale.load(item) > Load::ZERO {
            match ledger.rules().value(item) {
                Some(_) => loose.known.push(item),
                None => loose.unknown.push(item),
            }
        }
    }
    loose
}

fn is_in_magic_bag(party: &Party, item: &Item) -> bool {
    let Ok(spot) = party.spot_of(item.id) else {
        return false;
    };
    let mut containers = party.outward(spot).filter_map(|spot| party.inside(spot));
    containers.any(Item::is_magic_bag)
}

fn as_goods(ledger: &Ledger, carrier: &Carrier, rows: &[&Item]) -> Vec<Good> {
    let rules = ledger.rules();
    let scale = ledger.scale(carrier);
    let light = best_light(ledger);
    let mut goods = Vec::new();
    for item in rows {
        let weight = rules.load_of(item, 1).unwrap_or_default();
        let kept = if light == Some(item.id) { 1 } else { 0 };
        goods.push(Good {
            weight: weight.grains(),
            value: rules.value_of(item, 1).unwrap_or_default().grains(),
            count: scale.load(item).count_of(weight) as i64 - kept,
            hands: 0,
            allowed: vec![true],
        });
    }
    goods
}

/// How many of each good to leave. None if all of them together weigh less than is needed.
fn cheapest_to_leave(goods: Vec<Good>, needed: Load) -> Option<Vec<i64>> {
    let weights = goods
        .iter()
        .map(|good| good.weight * i128::from(good.count));
    let room = weights.sum::<i128>() - needed.grains();
    if room < 0 {
        return None;
    }
    let mut counts: Vec<_> = goods.iter().map(|good| good.count).collect();
    let problem = Problem {
        limits: vec![Limit {
            measure: Measure::Load,
            room,
        }],
        bins: vec![vec![0]],
        preferred: vec![0],
        goods,
    };
    for kept in knapsack::solve(&problem, EFFORT).bins.iter().flatten() {
        counts[kept.good] -= kept.count;
    }
    Some(counts)
}

/// Drops so many of each row on the ground, and returns what they are worth.
fn leave(ledger: &Ledger, plan: &mut Plan, rows: &[&Item], counts: &[i64]) -> Result<Money> {
    let ground = Target::At(Spot::GROUND, Position::Last);
    let mut cost = Money::ZERO;
    for (item, &count) in rows.iter().zip(counts) {
        if count > 0 {
            let qty = count as Qty;
            cost += ledger.rules().value_of(item, qty).unwrap_or_default();
            plan.push(Portion { id: item.id, qty }, ground)?;
        }
    }
    Ok(cost)
}
