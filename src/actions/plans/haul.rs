//! What do we take? The best haul that keeps the party at a pace.
//!
//! The party's own gear is repacked only if the pace needs it. Anyone may be slowed to that pace,
//! but not for small change. A slower pace is offered only for more than a trifle, and with none
//! named, a faster one is chosen if it carries most of the same.

use super::asker::Asker;
use super::attempt::{Attempt, Haul};
use super::floors::{Floors, Raiser, Raising};
use super::gain::Gain;
use super::handy::bring_within_reach;
use super::hoard::{Chests, Hoard, cheap_gear};
use super::lightening::Lightener;
use super::paces::{company, going, hindrance, paces};
use super::plan::Plan;
use super::rigging::spares;
use super::taking_up::{take_up_magic_bags, take_up_packs};
use crate::events::Goal;
use crate::party::{Carrier, CarrierId, Error, ItemId, Money, Result, Speed};
use crate::rules::{Ledger, Load};
use crate::{refusal, refuse, wording};
use std::cell::OnceCell;

/// The solver's steps for one plan: few enough to wait for. `benches/pack.rs` shows what they buy.
const EFFORT: i64 = 2_000_000;
/// What other paces and speeds would allow is only a guide, and there may be several.
const EFFORT_FOR_A_GUIDE: i64 = EFFORT / 16;
/// Sets of speeds that are tried, to spare members from being slowed.
const TRIES: usize = 10;

#[derive(Clone, Copy, Debug)]
pub struct HaulRequest {
    pub from: CarrierId,
    /// By default the party's present pace, or a faster one that carries three quarters as much.
    pub speed: Option<Speed>,
    pub ditch: bool,
}

#[derive(Clone, Debug)]
pub struct HaulFacts {
    pub from: CarrierId,
    pub speed: Speed,
    /// The value of all that is on offer.
    pub of: Money,
    pub proven_best: bool,
    /// The value that can be carried out at each pace worth a thought, fastest first. None if it cannot be kept.
    pub trade: Vec<(Speed, Option<Money>)>,
    /// Loot of unknown weight.
    pub unknown: Vec<ItemId>,
    pub is_cut_short: bool,
}

impl HaulFacts {
    /// Makes the value at the chosen pace that of the plan.
    pub(super) fn follow(&mut self, plan: &Plan) {
        let chosen = self
            .trade
            .iter_mut()
            .filter(|(pace, _)| *pace == self.speed);
        chosen.for_each(|(_, value)| *value = Some(plan.taken().value));
    }
}

struct Search<'a> {
    ledger: &'a Ledger,
    asker: &'a Asker,
    request: HaulRequest,
    company: Vec<&'a Carrier>,
    ids: Vec<CarrierId>,
    hoards: Vec<Hoard>,
    start: &'a Plan,
    /// Made only if some pace needs it.
    lightener: OnceCell<Option<Lightener<'a>>>,
}

pub fn pack(ledger: &Ledger, request: HaulRequest, asker: &Asker) -> Result<(Plan, HaulFacts)> {
    let stash = ledger.party().carrier(request.from)?;
    check(ledger, stash, request, asker)?;
    let company = company(ledger);
    let mut start = Plan::new(ledger, Goal::Haul);
    let pace = request.speed.or(ledger.going()).unwrap_or_default();
    take_up_packs(&mut start, stash, &company, pace);
    take_up_magic_bags(&mut start, stash, &company, pace);
    bring_within_reach(&mut start, &company, asker)?;
    let hoard = |chests| {
        Hoard::of(
            start.after(),
            start.after().party().carrier(stash.id)?,
            chests,
            asker,
        )
    };
    let mut hoards = vec![hoard(Chests::PickedThrough)?];
    if hoards[0].full_chests > 0 {
        hoards.push(hoard(Chests::TakenWhole)?);
    }
    let search = Search {
        ledger,
        asker,
        request,
        ids: company.iter().map(|carrier| carrier.id).collect(),
        company,
        hoards,
        start: &start,
        lightener: OnceCell::new(),
    };
    search.run()
}

fn check(ledger: &Ledger, stash: &Carrier, request: HaulRequest, asker: &Asker) -> Result<()> {
    if !stash.is_stash() {
        refuse!(
            Impossible,
            "{} is not a stash. Pack from the Ground, or from a stash.",
            stash.name
        );
    }
    if !asker.may_take_from(stash) {
        refuse!(Forbidden, "{} is another player's.", stash.name);
    }
    if ledger.going().is_none() {
        refuse!(
            Impossible,
            "Nobody is here to carry anything. Add a character first."
        );
    }
    if request.speed == Some(Speed::ZERO) {
        refuse!(
            Impossible,
            "At a speed of 0 nothing is carried out. Name a speed."
        );
    }
    Ok(())
}

impl<'a> Search<'a> {
    fn run(&self) -> Result<(Plan, HaulFacts)> {
        let mut paces = paces(self.ledger);
        let present = self.ledger.going().filter(|&pace| pace > Speed::ZERO);
        let usual = present
            .or(paces.last().copied())
            .unwrap_or(Speed::from_grains(1));
        let least = self.request.speed.unwrap_or(usual);
        paces.push(least);
        paces.sort_by(|a, b| b.cmp(a));
        paces.dedup();

        let mut hauls: Vec<(Speed, Option<Haul>)> = Vec::new();
        for pace in paces {
            let has_all = hauls
                .iter()
                .flat_map(|(_, haul)| haul)
                .any(|haul| haul.takes_all);
            if pace == least || !has_all {
                hauls.push((pace, self.at_pace(pace, EFFORT_FOR_A_GUIDE)?));
            }
        }
        let mut found = hauls
            .iter()
            .filter_map(|(pace, haul)| Some((*pace, haul.as_ref()?)));
        let (_, slowest) = found
            .clone()
            .find(|&(pace, _)| pace == least)
            .ok_or_else(|| self.why_not(least))?;
        let is_as_good = |haul: &Haul| {
            self.request.speed.is_none()
                && haul.gain > Gain::default()
                && haul.gain >= slowest.gain.less_a_quarter()
        };
        let (speed, guide) = found
            .find(|&(pace, haul)| pace > least && is_as_good(haul))
            .unwrap_or((least, slowest));
        let is_settled = guide.proven_best || guide.takes_all;
        let better = if is_settled {
            None
        } else {
            self.at_pace(speed, EFFORT)?
        };
        let haul = better
            .filter(|haul| haul.gain >= guide.gain.less_small_change())
            .unwrap_or_else(|| guide.clone());
        let haul = self.sparing_hands(self.sparing_members(speed, haul)?)?;
        let hoard = &self.hoards[0];
        let mut facts = HaulFacts {
            from: self.request.from,
            speed,
            of: hoard.worth.value + self.start.gain().value,
            proven_best: haul.proven_best,
            trade: trade(hauls, speed),
            unknown: hoard.unknown.clone(),
            is_cut_short: hoard.is_cut_short,
        };
        facts.follow(&haul.plan);
        Ok((haul.plan, facts))
    }

    fn at_pace(&self, pace: Speed, effort: i64) -> Result<Option<Haul>> {
        self.at(
            &Floors::at_pace(self.ledger, &self.company, pace),
            effort,
            None,
        )
    }

    /// Gear is left only if that gains more than a trifle, or nothing else keeps the floors.
    fn at(&self, floors: &Floors, effort: i64, wanted: Option<Gain>) -> Result<Option<Haul>> {
        let repacked =
            (!floors.are_kept(self.start.after())).then(|| self.lightener()?.best_plan(floors));
        self.asker.stop.check()?;
        let is_too_slow = matches!(repacked, Some(None));
        let start = repacked
            .as_ref()
            .and_then(Option::as_ref)
            .unwrap_or(self.start);
        if is_too_slow && !self.request.ditch {
            return Ok(None);
        }
        let ledger = start.after();
        let spares = spares(
            ledger,
            &self.ids,
            ledger.party().carrier(self.request.from)?,
            self.asker,
        )?;
        let attempt = Attempt {
            start,
            company: &self.ids,
            stash: self.request.from,
            hoards: &self.hoards,
            gear: &[],
            spares: &spares,
            floors,
            effort: if self.request.ditch {
                effort / 2
            } else {
                effort
            },
            wanted,
            asker: self.asker,
        };
        let keeping = if is_too_slow { None } else { attempt.best()? };
        if !self.request.ditch || keeping.as_ref().is_some_and(|haul| haul.takes_all) {
            return Ok(keeping);
        }
        let gear = cheap_gear(ledger, &company(ledger), self.asker)?;
        let ditching = Attempt {
            gear: &gear,
            ..attempt
        }
        .best()?;
        Ok(match (keeping, ditching) {
            (Some(keeping), Some(ditching)) if keeping.gain >= ditching.gain.less_a_trifle() => {
                Some(Haul {
                    proven_best: ditching.proven_best && keeping.gain >= ditching.gain,
                    ..keeping
                })
            }
            (keeping, ditching) => ditching.or(keeping),
        })
    }

    fn lightener(&self) -> Option<&Lightener<'a>> {
        let make = || Lightener::new(self.start, &self.ids, self.asker).ok();
        self.lightener.get_or_init(make).as_ref()
    }

    /// Hands stay free, unless filling them gains more than a trifle.
    fn sparing_hands(&self, haul: Haul) -> Result<Haul> {
        if haul.hands_filled() == 0 {
            return Ok(haul);
        }
        let speed = |carrier: &Carrier| {
            going(haul.after(), carrier.id)
                .min(going(self.ledger, carrier.id).max(haul.after().going().unwrap_or_default()))
        };
        let mut floors = Floors::of(&self.company, speed);
        floors.keeps_hands_free = true;
        let freer = self.at(&floors, EFFORT_FOR_A_GUIDE, Some(haul.gain.less_a_trifle()))?;
        Ok(match freer {
            Some(freer) => haul.giving_way_to(freer),
            None => haul,
        })
    }

    fn sparing_members(&self, pace: Speed, haul: Haul) -> Result<Haul> {
        let floors = Floors::at_pace(self.ledger, &self.company, pace);
        let wanted = Some(haul.gain.less_small_change());
        let mut attempt =
            |floors: &Floors| self.at(floors, EFFORT_FOR_A_GUIDE, wanted).ok().flatten();
        let members = (self.ledger, &self.company[..], Raising::Nobody);
        let sparing =
            Raiser::new(members, (floors, haul.clone()), &mut attempt, Haul::after).highest(TRIES);
        self.asker.stop.check()?;
        Ok(haul.giving_way_to(sparing))
    }

    /// Names whoever cannot keep a pace.
    fn why_not(&self, pace: Speed) -> Error {
        let (ledger, rules) = (self.ledger, self.ledger.rules());
        let slow = ledger
            .travellers()
            .filter(|carrier| going(ledger, carrier.id) < pace);
        let worst = slow
            .map(|carrier| (ledger.headroom(carrier, pace), carrier))
            .min_by_key(|(room, _)| *room);
        match worst {
            Some((None, carrier)) => refusal!(
                Impossible,
                "{}",
                wording::hindrance(&hindrance(ledger, carrier), rules)
            ),
            Some((Some(room), carrier)) => refusal!(
                Impossible,
                "{} carries {} too much{}, and no way was found to share it out. Shed something first.",
                carrier.name,
                rules.show_load(rules.least_to_shed(Load::ZERO - room)),
                wording::at_pace(" for", pace, rules)
            ),
            None => refusal!(Impossible, "There is no plan."),
        }
    }
}

/// Leaves out each pace that gains only a trifle over a faster one, unless it is the chosen one.
fn trade(hauls: Vec<(Speed, Option<Haul>)>, chosen: Speed) -> Vec<(Speed, Option<Money>)> {
    let mut best = None;
    let mut trade = Vec::new();
    for (pace, haul) in hauls {
        let gain = haul.as_ref().map(|haul| haul.gain);
        if pace == chosen || best.is_none() || gain.map(Gain::less_a_trifle) > best {
            trade.push((pace, haul.map(|haul| haul.plan.taken().value)));
            best = best.max(gain);
        }
    }
    trade
}
