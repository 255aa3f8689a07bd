//! The cheapest things for one carrier to leave, to regain a tier.

use super::knapsack::{self, Good, Limit, Measure, Problem};
use super::movable::{best_light, is_movable};
use super::paces::hindrance;
use super::plan::Plan;
use crate::actions::{Portion, Position, Target};
use crate::events::{Goal, Headline, PlanNote, Who};
use crate::party::{Carrier, Item, Money, Qty, Result, Spot, Weight};
use crate::refuse;
use crate::rules::Ledger;

const EFFORT: i64 = 1_000_000;

pub fn shed(ledger: &Ledger, carrier: &Carrier) -> Result<(Headline, Plan)> {
    let (party, rules, standing) = (ledger.party(), ledger.rules(), ledger.standing(carrier));
    let Some(burden) = &standing.burden else {
        refuse!(
            Impossible,
            "{} is a stash, and weighs on nobody.",
            carrier.name
        )
    };
    let mut plan = Plan::new(ledger, Goal::Shed(Who::of(carrier)));
    let lighter = |load: &Weight| {
        *load >= Weight::ZERO && rules.burden(carrier, *load).severity < burden.severity
    };
    let Some(target) = burden
        .floor
        .into_iter()
        .flat_map(|floor| [floor, floor - Weight::from_grains(1)])
        .find(lighter)
    else {
        plan.notes
            .push(PlanNote::Hindered(hindrance(ledger, carrier)));
        return Ok((Headline::NoTierToRegain(Who::of(carrier)), plan));
    };

    let scale = ledger.scale(carrier);
    let felt = |item: &Item| {
        let around = party
            .spot_of(item.id)
            .into_iter()
            .flat_map(|spot| party.outward(spot));
        !around
            .filter_map(|spot| party.inside(spot))
            .any(Item::is_magic_bag)
    };
    let loose = carrier
        .items()
        .filter(|item| is_movable(party, item) && !item.holds_anything() && felt(item));
    let (rows, unknown): (Vec<_>, Vec<_>) = (loose
        .filter(|item| scale.load(item) > Weight::ZERO || scale.has_unknown(item)))
    .partition(|item| rules.value(item).is_some() && !scale.has_unknown(item));
    let light = best_light(ledger);
    let good = |item: &&Item| {
        let weight = rules.weight_of(item, 1).unwrap_or_default();
        let value = rules.value_of(item, 1).unwrap_or_default().grains();
        Good {
            weight: weight.grains(),
            value,
            count: scale.load(item).count_of(weight) as i64 - i64::from(light == Some(item.id)),
            hands: 0,
            allowed: vec![true],
        }
    };
    let goods: Vec<_> = rows.iter().map(good).collect();
    let room = goods
        .iter()
        .map(|good| good.weight * i128::from(good.count))
        .sum::<i128>()
        - (standing.load - target).grains();
    plan.note_unknown(unknown);
    if room < 0 {
        let needed = standing.load - target;
        return Ok((
            Headline::TooLittleToShed {
                carrier: Who::of(carrier),
                needed,
            },
            plan,
        ));
    }

    // Leaving the cheapest is keeping the dearest.
    let mut dropped: Vec<_> = goods.iter().map(|good| good.count).collect();
    let kept = knapsack::solve(
        &Problem {
            limits: vec![Limit {
                measure: Measure::Weight,
                room,
            }],
            bins: vec![vec![0]],
            preferred: vec![0],
            goods,
        },
        EFFORT,
    );
    kept.bins
        .iter()
        .flatten()
        .for_each(|&(good, count)| dropped[good] -= count);
    let mut cost = Money::ZERO;
    for (item, qty) in rows.into_iter().zip(dropped).filter(|(_, qty)| *qty > 0) {
        cost += rules.value_of(item, qty as Qty).unwrap_or_default();
        plan.push(
            Portion {
                id: item.id,
                qty: qty as Qty,
            },
            Target::At(Spot::GROUND, Position::Last),
        )?;
    }
    let tier = rules.burden(carrier, target).tier.name.clone();
    Ok((
        Headline::Lightened {
            carrier: Who::of(carrier),
            tier,
            cost,
        },
        plan,
    ))
}
