//! What a plan comes to, and why it stops there. It is worked out from the moves, so it follows the ticks.

use super::asker::Asker;
use super::bins::takes_loads;
use super::gain::Gain;
use super::haul::HaulFacts;
use super::hoard::{Chests, Hoard};
use super::paces::{company, going, why_no_faster, why_the_pace};
use super::plan::Plan;
use crate::actions::readiness::readiness;
use crate::events::{Goal, Headline, PlanNote, Thing, Who};
use crate::party::{Carrier, CarrierKind, Money, Result, Size};

#[derive(Clone, Debug)]
pub struct Verdict {
    pub headline: Headline,
    /// Why it stops where it does comes first.
    pub notes: Vec<PlanNote>,
}

impl Verdict {
    /// `is_whole` is false once the user has left moves out, and so is the reason themselves.
    pub fn of(
        plan: &Plan,
        haul: Option<&HaulFacts>,
        is_whole: bool,
        asker: &Asker,
    ) -> Result<Self> {
        let mut verdict = match (&plan.goal, haul) {
            (Goal::Loadout(name), _) => Self {
                headline: Headline::BackToLoadout {
                    name: name.clone(),
                    moves: plan.moves.len(),
                },
                notes: Vec::new(),
            },
            (Goal::Shed(who), _) => of_shedding(plan, plan.after().party().carrier(who.id)?),
            (_, Some(haul)) => of_haul(plan, haul, is_whole, asker)?,
            (_, None) => of_balancing(plan),
        };
        if !matches!(plan.goal, Goal::Loadout(_)) {
            verdict.notes.extend(left_behind(plan));
            verdict.notes.extend(
                still_buried(plan)
                    .filter(|_| !matches!(verdict.headline, Headline::NoSpeedToGain(_))),
            );
        }
        verdict.notes.extend(plan.notes.iter().cloned());
        Ok(verdict)
    }
}

fn of_balancing(plan: &Plan) -> Verdict {
    let (before, after) = (plan.before(), plan.after());
    let (from, to) = (
        before.going().unwrap_or_default(),
        after.going().unwrap_or_default(),
    );
    let speeds = company(after)
        .into_iter()
        .map(|carrier| (Who::of(carrier), going(after, carrier.id)));
    let quicker: Vec<_> = speeds
        .filter(|(who, speed)| *speed > going(before, who.id))
        .collect();
    let moves = plan.moves.len();
    let headline = match () {
        () if to > from => Headline::Faster { from, to, moves },
        () if !quicker.is_empty() => Headline::Quicker { quicker, moves },
        () if moves > 0 => Headline::NobodyFaster { pace: to, moves },
        () => Headline::NoFaster(to),
    };
    Verdict {
        headline,
        notes: why_the_pace(after).into_iter().collect(),
    }
}

fn of_shedding(plan: &Plan, carrier: &Carrier) -> Verdict {
    let speed = going(plan.after(), carrier.id);
    let why = why_no_faster(plan.after(), carrier);
    let is_at_its_best = matches!(why, PlanNote::Hindered(_));
    let who = Who::of(carrier);
    let headline = match () {
        () if speed > going(plan.before(), carrier.id) => {
            let leaves_something = plan.moves.iter().any(|step| step.leaves_it);
            let cost = leaves_something.then(|| Money::ZERO - plan.gain().value);
            Headline::Lightened {
                carrier: who,
                speed,
                cost,
            }
        }
        () if is_at_its_best => Headline::NoSpeedToGain(who),
        () if plan.moves.is_empty() => Headline::NothingToSpare(who),
        () => Headline::NobodyFaster {
            pace: speed,
            moves: plan.moves.len(),
        },
    };
    let says_more = !is_at_its_best || plan.after().rules().has_speeds();
    Verdict {
        headline,
        notes: says_more.then_some(why).into_iter().collect(),
    }
}

fn of_haul(plan: &Plan, haul: &HaulFacts, is_whole: bool, asker: &Asker) -> Result<Verdict> {
    let after = plan.after();
    let stash = after.party().carrier(haul.from)?;
    let taken = plan.taken();
    let rest = Hoard::of(after, stash, Chests::PickedThrough, asker)?;
    // Gear that is left in a stash other than the Ground is not marked as dropped.
    let is_ditched = |name: &_| {
        plan.moves
            .iter()
            .any(|step| step.leaves_it && step.thing.name == *name)
    };
    let mut dropped = rest.dropped;
    dropped.retain(|thing| !is_ditched(&thing.name));
    let rest: Vec<_> = rest
        .offers
        .iter()
        .filter(|offer| !is_ditched(&offer.item.name))
        .collect();
    // A chest that goes whole was not counted, if it was not worth emptying.
    let of = haul.of.max(
        taken.value
            + rest
                .iter()
                .map(|offer| offer.gain.value.scaled(offer.qty, 1))
                .sum(),
    );
    let speed = after.going().unwrap_or_default();
    let headline = match () {
        () if taken != Gain::default() || !is_whole => Headline::CarryOut {
            value: taken.value,
            of,
            finds: taken.finds.unsigned_abs(),
            speed,
        },
        () if rest.is_empty() => Headline::NothingOfValue(Who::of(stash)),
        () => Headline::NothingMoreFits(haul.speed),
    };
    let lightest = rest
        .iter()
        .map(|offer| after.most_added_by(&offer.item, Size::Medium))
        .min();
    let could_bear_it = |carrier: &&Carrier| {
        lightest.is_some_and(|load| after.headroom(carrier, haul.speed) >= Some(load))
    };
    let mut notes = Vec::new();
    if is_whole && !rest.is_empty() && !haul.is_cut_short {
        let strong: Vec<_> = company(after)
            .into_iter()
            .filter(|carrier| takes_loads(after.party(), carrier))
            .filter(could_bear_it)
            .map(Who::of)
            .collect();
        let is_trifle = rest.iter().all(|offer| offer.gain.finds == 0)
            && taken.value >= Gain { value: of, ..taken }.less_a_trifle().value;
        notes.push(match () {
            () if is_trifle => PlanNote::TrifleLeft,
            () if strong.is_empty() || !after.rules().needs_stowing() => {
                PlanNote::NoStrengthLeft(haul.speed)
            }
            () => PlanNote::NoRoomLeft(strong),
        });
    }
    let is_fastest = haul
        .trade
        .first()
        .is_none_or(|&(fastest, _)| fastest <= speed);
    notes.extend(why_the_pace(after).filter(|_| is_fastest || notes.is_empty()));
    let finds = rest
        .iter()
        .filter(|offer| offer.gain.finds > 0)
        .map(|offer| Thing::of(&offer.item, offer.qty));
    let unknown = haul
        .unknown
        .iter()
        .filter_map(|&id| Some(Thing::all_of(plan.before().party().item(id).ok()?)));
    let listed = |note: fn(Vec<Thing>) -> PlanNote, things: Vec<Thing>| {
        (!things.is_empty()).then(|| note(things))
    };
    notes.extend(listed(PlanNote::FindsLeft, finds.collect()));
    notes.extend(listed(PlanNote::Unknown, unknown.collect()));
    notes.extend(listed(PlanNote::Dropped, dropped));
    notes.extend(haul.is_cut_short.then_some(PlanNote::CutShort));
    if is_whole && !rest.is_empty() {
        notes.push(if haul.proven_best {
            PlanNote::ProvenBest
        } else {
            PlanNote::NotProvenBest
        });
    }
    Ok(Verdict { headline, notes })
}

fn left_behind(plan: &Plan) -> Option<PlanNote> {
    let leaving = || plan.moves.iter().filter(|step| step.leaves_it);
    let worth = leaving().map(|step| Money::ZERO - step.gain.value).sum();
    let is_in_headline = matches!(plan.goal, Goal::Shed(_));
    leaving()
        .next()
        .filter(|_| !is_in_headline)
        .map(|_| PlanNote::LeavesBehind { worth })
}

fn still_buried(plan: &Plan) -> Option<PlanNote> {
    let ledger = plan.after();
    let is_concerned = |carrier: &&Carrier| match &plan.goal {
        Goal::Shed(who) => who.id == carrier.id,
        _ => carrier.kind == CarrierKind::Character,
    };
    let characters = company(ledger).into_iter().filter(is_concerned);
    let handy = characters
        .flat_map(Carrier::items)
        .filter(|item| item.state.handy && item.qty > 0);
    let buried: Vec<_> = handy
        .filter(|item| !readiness(ledger.party(), item.id).is_within_reach())
        .map(Thing::all_of)
        .collect();
    (!buried.is_empty()).then_some(PlanNote::StillBuried(buried))
}
