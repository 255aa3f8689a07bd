//! What do we take? The most valuable haul that keeps the party at a speed.

use super::attempt::{Attempt, Haul, Strategy};
use super::movable::{best_light, is_movable};
use super::paces::paces;
use super::space::{company, takes_loads};
use crate::actions::Portion;
use crate::actions::readiness::{Readiness, readiness};
use crate::events::PlanNote;
use crate::party::{Carrier, CarrierId, Money, Result, Role, Speed, Weight};
use crate::rules::Ledger;
use crate::{refusal, refuse};

/// Steps of search for a plan. Each pace of the trade gets a fraction of it.
const EFFORT: i64 = 6_000_000;
/// Gear worth up to this many gold pieces apiece may be left behind.
const CHEAP: u8 = 5;

#[derive(Clone, Copy, Debug)]
pub struct HaulRequest {
    pub from: CarrierId,
    /// By default the party's present pace.
    pub speed: Option<Speed>,
    pub ditch: bool,
}

pub fn pack(ledger: &Ledger, request: HaulRequest) -> Result<Haul> {
    plan(ledger, request, EFFORT)
}

/// The value that can be carried out at each pace, fastest first. None if it cannot be kept.
pub fn trade(ledger: &Ledger, request: HaulRequest, chosen: &Haul) -> Vec<(Speed, Option<Money>)> {
    let mut paces = paces(ledger);
    paces.push(chosen.speed);
    paces.sort_by(|a, b| b.cmp(a));
    paces.dedup();
    let value = |speed| match speed == chosen.speed {
        true => Some(chosen.value),
        false => plan(
            ledger,
            HaulRequest {
                speed: Some(speed),
                ..request
            },
            EFFORT / 8,
        )
        .ok()
        .map(|haul| haul.value),
    };
    paces
        .into_iter()
        .map(|speed| (speed, value(speed)))
        .collect()
}

fn plan(ledger: &Ledger, request: HaulRequest, effort: i64) -> Result<Haul> {
    let party = ledger.party();
    let stash = party.carrier(request.from)?;
    if !stash.is_stash() {
        refuse!(
            Impossible,
            "{} is not a stash. Pack from the Ground, or from a stash.",
            stash.name
        );
    }
    let pace = ledger.pace().ok_or_else(|| {
        refusal!(
            Impossible,
            "Nobody is here to carry anything. Add a character first."
        )
    })?;
    let speed = request.speed.unwrap_or(pace);
    if speed == Speed::ZERO {
        refuse!(
            Impossible,
            "At a speed of 0 nothing is carried out. Name a speed, or lighten whoever cannot move."
        );
    }
    let ditchable = if request.ditch {
        cheap_gear(ledger)
    } else {
        Vec::new()
    };
    let attempt = |strategy| Attempt::new(ledger, request.from, speed, &ditchable, strategy);

    // Hands that hold a sack cannot hold a statue, and a chest is taken whole or picked through.
    let held_sacks = Strategy {
        sacks_in_hands: true,
        ..Strategy::default()
    };
    let mut strategies = vec![Strategy::default()];
    strategies.extend(attempt(held_sacks)?.holds_sacks().then_some(held_sacks));
    if stash
        .top_items()
        .any(|item| item.holds_anything() && item.state.dropped.is_empty())
    {
        strategies.extend(strategies.clone().into_iter().map(|other| Strategy {
            whole_chests: true,
            ..other
        }));
    }
    let effort = effort / strategies.len() as i64;
    let mut hauls = strategies
        .iter()
        .map(|&strategy| attempt(strategy)?.solve(ledger, effort))
        .collect::<Result<Vec<_>>>()?;
    let all_proven = hauls.iter().all(|haul| haul.proven_best);
    // With room to spare, the same haul may be had without slowing anyone.
    if hauls.iter().any(|haul| haul.takes_all) {
        let gently = |&strategy| {
            attempt(Strategy {
                slows_nobody: true,
                ..strategy
            })?
            .solve(ledger, effort / 4)
        };
        hauls.extend(strategies.iter().flat_map(gently));
    }
    let rank = |haul: &Haul| {
        let speed = |ledger: &Ledger, id| ledger.standing(ledger.party().carrier(id).ok()?).speed();
        let slowed = party
            .carriers()
            .filter(|c| speed(haul.plan.after(), c.id) < speed(ledger, c.id))
            .count();
        (haul.ditched - haul.value, slowed, haul.plan.moves.len())
    };
    let mut haul = hauls
        .into_iter()
        .min_by_key(rank)
        .ok_or_else(|| refusal!(Impossible, "There is no plan."))?;
    haul.proven_best = all_proven || (haul.takes_all && haul.ditched == Money::ZERO);

    if worth(ledger, stash) > Money::ZERO {
        haul.plan.notes.push(if haul.proven_best {
            PlanNote::ProvenBest
        } else {
            PlanNote::NotProvenBest
        });
    }
    haul.plan.note_unknown(
        haul.unknown
            .iter()
            .filter_map(|&id| Some(&**party.item(id).ok()?)),
    );
    Ok(haul)
}

/// Of all that a stash holds.
pub(super) fn worth(ledger: &Ledger, stash: &Carrier) -> Money {
    stash
        .items()
        .filter_map(|item| ledger.rules().value(item))
        .sum()
}

/// What `--ditch` may leave: cheap things in hand or packed away, but no armour, ammunition,
/// coins, containers, or things hung ready on a belt. The best light stays.
fn cheap_gear(ledger: &Ledger) -> Vec<Portion> {
    let (party, rules) = (ledger.party(), ledger.rules());
    let (company, light) = (company(ledger), best_light(ledger));
    let mut gear = Vec::new();
    for carrier in company
        .into_iter()
        .filter(|carrier| takes_loads(party, carrier))
    {
        let scale = ledger.scale(carrier);
        for item in carrier
            .items()
            .filter(|item| item.kind.coin.is_none() && item.kind.container.is_none())
        {
            let ready = readiness(party, item.id);
            let held = ready == Readiness::InHand && !item.state.pinned && !item.state.handy;
            let packed = ready > Readiness::AtHand
                && is_movable(party, item)
                && scale.load(item) > Weight::ZERO;
            let cheap = rules
                .value_of(item, 1)
                .is_some_and(|value| value <= Money::whole(CHEAP));
            let plain = rules.weight_of(item, item.qty) == Some(scale.load(item))
                && !matches!(item.kind.role, Role::Armour | Role::Shield | Role::Ammo);
            let qty = item.qty.saturating_sub((light == Some(item.id)).into());
            gear.extend(
                ((held || packed) && cheap && plain && qty > 0)
                    .then_some(Portion { id: item.id, qty }),
            );
        }
    }
    gear
}
