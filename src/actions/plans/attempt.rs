//! The best haul at given speeds, from a party that keeps them already or can by leaving gear.
//!
//! Some choices change the problem itself, so the solver cannot make them: who gets which spare sack,
//! and whether chests are taken whole. Each combination is solved with an equal share of the effort,
//! and the best once more with small things scattered into odd room, which must gain more than a
//! trifle. Of those that come within small change of the best, the one with the fewest moves is chosen.

use super::asker::Asker;
use super::floors::Floors;
use super::gain::Gain;
use super::haul_moves::Layout;
use super::hoard::Hoard;
use super::loading::{Loading, OddRoom};
use super::offers::Offer;
use super::plan::Plan;
use super::rigging::{Rigger, Rigging, Spare};
use crate::actions::draft::Draft;
use crate::actions::target::Portion;
use crate::party::{CarrierId, Place, Result, Spot};
use crate::rules::Ledger;

#[derive(Clone, Debug)]
pub struct Haul {
    pub plan: Plan,
    /// Of the loot that is taken, less the gear that is left.
    pub gain: Gain,
    pub takes_all: bool,
    pub proven_best: bool,
}

impl Haul {
    pub fn after(&self) -> &Ledger {
        self.plan.after()
    }

    pub fn hands_filled(&self) -> usize {
        let moves = self.plan.moves.iter();
        moves
            .filter(|step| matches!(step.to(), Spot::On(_, Place::Hands)))
            .count()
    }

    /// Another haul that is chosen over this one. It keeps the proof only if it gains as much.
    pub fn giving_way_to(&self, other: Self) -> Self {
        Self {
            proven_best: self.proven_best && other.gain == self.gain,
            ..other
        }
    }

    /// The least is the best.
    fn trouble(&self) -> usize {
        self.plan.moves.len() + self.hands_filled()
    }
}

pub struct Attempt<'a> {
    pub start: &'a Plan,
    pub company: &'a [CarrierId],
    pub stash: CarrierId,
    /// For each way of treating chests.
    pub hoards: &'a [Hoard],
    /// What may be left behind.
    pub gear: &'a [Offer],
    pub spares: &'a [Spare],
    pub floors: &'a Floors,
    /// In the solver's steps.
    pub effort: i64,
    /// Less than this is of no use.
    pub wanted: Option<Gain>,
    pub asker: &'a Asker,
}

impl Attempt<'_> {
    /// None if the floors cannot be kept, or what is wanted cannot be had.
    pub fn best(&self) -> Result<Option<Haul>> {
        let real = self.start.after();
        let mut work = Draft::new(real);
        for offer in self.gear {
            self.asker.stop.check()?;
            work.take(offer.id(), offer.qty)?;
        }
        let rigger = Rigger {
            real: real.party(),
            company: self.company,
            floors: self.floors,
            spares: self.spares,
        };
        let ways = rigger.ways(work.ledger());
        let has_small_things = self.hoards[0]
            .offers
            .iter()
            .any(|offer| real.rules().bundling(&offer.item).is_some());
        let choices: Vec<_> = ways
            .riggings
            .iter()
            .flat_map(|rigging| self.hoards.iter().map(move |hoard| (rigging, hoard)))
            .collect();
        let effort = self.effort / (choices.len() + usize::from(has_small_things)) as i64;

        let mut hauls: Vec<Haul> = Vec::new();
        // Of several chests, all are taken whole or none.
        let mut are_proven = ways.are_all && self.hoards[0].full_chests <= 1;
        let mut leader = (None, choices[0]);
        for choice @ (rigging, hoard) in choices {
            let wanted = leader.0.map(Gain::less_small_change).max(self.wanted);
            let haul = self.solve(rigging, hoard, OddRoom::Left, effort, wanted)?;
            are_proven &= haul.as_ref().is_none_or(|haul| haul.proven_best);
            if let Some(gain) = haul
                .as_ref()
                .map(|haul| haul.gain)
                .filter(|&gain| Some(gain) > leader.0)
            {
                leader = (Some(gain), choice);
            }
            hauls.extend(haul);
        }
        if has_small_things && !hauls.iter().any(|haul| haul.takes_all) {
            let (plainly, (rigging, hoard)) = leader;
            let is_worth_it = |haul: &Haul| {
                Some(haul.gain.less_a_trifle()) > plainly || haul.takes_all || plainly < self.wanted
            };
            hauls.extend(
                self.solve(
                    rigging,
                    hoard,
                    OddRoom::Filled,
                    effort,
                    plainly.max(self.wanted),
                )?
                .filter(is_worth_it),
            );
        }
        let most = hauls.iter().map(|haul| haul.gain).max().unwrap_or_default();
        hauls
            .retain(|haul| haul.gain >= most.less_small_change() && Some(haul.gain) >= self.wanted);
        let best = hauls
            .into_iter()
            .min_by_key(|haul| (!haul.takes_all, haul.trouble(), -haul.gain));
        Ok(best.map(|haul| Haul {
            proven_best: haul.gain == most && (are_proven || haul.takes_all),
            ..haul
        }))
    }

    fn solve(
        &self,
        rigging: &Rigging,
        hoard: &Hoard,
        odd_room: OddRoom,
        effort: i64,
        wanted: Option<Gain>,
    ) -> Result<Option<Haul>> {
        let stop = &self.asker.stop;
        let offers = self.offers(rigging, hoard);
        let rules = rigging.work.rules();
        let gear = self
            .gear
            .iter()
            .map(|offer| Gain::of(rules, &offer.item, offer.qty));
        let party = self.start.after().party();
        let found_sacks = rigging.sacks.iter().filter(|rigged| {
            party
                .holder(rigged.source)
                .is_ok_and(|holder| holder.id == self.stash)
        });
        let found_sacks = found_sacks
            .filter_map(|rigged| Some(Gain::of(rules, party.item(rigged.source).ok()?, 1)));
        let besides = gear.sum::<Gain>() + -found_sacks.sum::<Gain>() + -self.start.gain();
        // On the ledger a Large animal may yet carry far more than sums allow it.
        let wanted = wanted
            .filter(|_| !rules.counts_by_size())
            .map(|wanted| wanted + besides);
        let loading = Loading {
            offers: &offers,
            odd_room,
            effort,
            wanted,
            stop,
        };
        let Some((space, mut loaded)) = loading.solve(&rigging.work, self.company, self.floors)?
        else {
            return Ok(None);
        };
        loaded.leave_dribbles(&offers);
        let layout = Layout {
            start: self.start,
            stash: self.stash,
            floors: self.floors,
            offers: &offers,
            rigging,
            space: &space,
            loaded: &loaded,
            stop,
        };
        let Some((mut plan, left)) = layout.moves()? else {
            return Ok(None);
        };
        self.take_found_bags(&mut plan, rigging);
        Ok(Some(Haul {
            gain: plan.gain(),
            takes_all: left.iter().all(|&qty| qty == 0) && !hoard.is_cut_short,
            proven_best: loaded.proven_best && left == loaded.left && !hoard.is_cut_short,
            plan,
        }))
    }

    /// The gear, and the loot but for the sacks that are put in place.
    fn offers(&self, rigging: &Rigging, hoard: &Hoard) -> Vec<Offer> {
        let mut offers = [self.gear, &hoard.offers].concat();
        for rigged in &rigging.sacks {
            let offer = offers
                .iter_mut()
                .find(|offer| offer.id() == rigged.source && offer.qty > 0);
            offer.into_iter().for_each(|offer| offer.qty -= 1);
        }
        offers
    }

    /// A sack from the stash that stayed empty may be loot itself, as a bag of holding is.
    fn take_found_bags(&self, plan: &mut Plan, rigging: &Rigging) {
        for rigged in &rigging.sacks {
            let ledger = plan.after();
            let is_in_stash = ledger
                .party()
                .holder(rigged.source)
                .is_ok_and(|holder| holder.id == self.stash);
            let bag = ledger
                .party()
                .item(rigged.source)
                .ok()
                .filter(|bag| is_in_stash && bag.kind.magic.is_some());
            if let Some(id) = bag.map(|bag| bag.id) {
                plan.put_if_sound(Portion { id, qty: 1 }, rigged.to, self.floors);
            }
        }
    }
}
