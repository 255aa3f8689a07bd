//! Getting one carrier's speed back: by handing things to those with room, or else by leaving the least.
//!
//! Leaving the least is keeping the most, so the carrier's loose things are set aside and offered
//! back to the whole company, with what must not be lost worth more than all the rest. That is done
//! with the pack kept, and with it dropped after the best of its contents are taken out; and with
//! other containers picked through, and taken whole.

use super::asker::Asker;
use super::floors::Floors;
use super::gain::{Gain, is_find};
use super::handy::bring_within_reach;
use super::hoard::{Chests, MOST_ROWS};
use super::keeping::{Held, holdings};
use super::lightening::Lightener;
use super::loading::{Loaded, Loading, OddRoom};
use super::offers::{Offer, Range};
use super::paces::{company, going, speeds};
use super::plan::Plan;
use super::reserves::{LAST_MEAL, Reserves, WAY_HOME};
use super::space::Space;
use crate::actions::draft::Draft;
use crate::actions::dropping::pack_of;
use crate::actions::target::Portion;
use crate::events::{Goal, Who};
use crate::party::{Carrier, CarrierId, Item, ItemId, Result, Speed, Spot};
use crate::refuse;
use crate::rules::{Ledger, Load};
use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

/// The solver's steps for each way of going about it.
const EFFORT: i64 = 300_000;

#[derive(Clone, Copy, Debug)]
pub struct ShedRequest {
    pub carrier: CarrierId,
    /// Even what keeps people alive may be left.
    pub ditch: bool,
}

pub fn shed(ledger: &Ledger, request: ShedRequest, asker: &Asker) -> Result<Plan> {
    let carrier = ledger.party().carrier(request.carrier)?;
    if carrier.is_stash() {
        refuse!(
            Impossible,
            "{} is a stash, and weighs on nobody.",
            carrier.name
        );
    }
    if !asker.may_take_from(carrier) {
        refuse!(
            Forbidden,
            "{} is another player's. Only they or a GM can lighten them.",
            carrier.name
        );
    }
    let nothing = Plan::new(ledger, Goal::Shed(Who::of(carrier)));
    let mut faster = speeds(ledger, carrier);
    faster.retain(|&speed| speed > going(ledger, carrier.id));
    let Some(&next) = faster.last() else {
        return Ok(nothing);
    };
    let mut company = company(ledger);
    if company.iter().all(|member| member.id != carrier.id) {
        company = vec![carrier];
    }
    let ids: Vec<_> = company.iter().map(|member| member.id).collect();
    let pace = ledger.going().unwrap_or_default();
    let floors =
        |speed: Speed| Floors::as_now(ledger, &company, speed.max(pace)).with(carrier.id, speed);
    let mut start = nothing.clone();
    bring_within_reach(&mut start, &[carrier], asker)?;

    let lightener = Lightener::new(&start, &ids, asker)?;
    if let Some(plan) = faster
        .iter()
        .find_map(|&speed| lightener.best_plan(&floors(speed)))
    {
        return Ok(plan);
    }
    let carrier = start.after().party().carrier(carrier.id)?;
    let leaving = Leaving {
        start: &start,
        carrier,
        rows: holdings(carrier, asker)?,
        company: &ids,
        floors: &floors(next),
        asker,
    };
    let reserves = [WAY_HOME, LAST_MEAL]
        .map(|days| Some(Reserves::of(ledger, &company, days, Some(carrier.id))));
    for reserves in reserves.into_iter().chain(request.ditch.then_some(None)) {
        if let Some(plan) = leaving.the_least(reserves.as_ref())? {
            return Ok(plan);
        }
    }
    asker.stop.check()?;
    Ok(nothing)
}

struct Leaving<'a> {
    start: &'a Plan,
    carrier: &'a Carrier,
    rows: Vec<Held<'a>>,
    company: &'a [CarrierId],
    floors: &'a Floors,
    asker: &'a Asker,
}

impl Leaving<'_> {
    /// With no reserves, anything that can be moved may be left.
    fn the_least(&self, reserves: Option<&Reserves>) -> Result<Option<Plan>> {
        let ledger = self.start.after();
        let is_free = |pack: &&Item| {
            pack.holds_anything()
                && pack.kind.magic.is_none()
                && !pack
                    .and_contents()
                    .any(|row| row.state.pinned || row.state.handy)
        };
        let pack = pack_of(ledger.rules(), self.carrier)
            .filter(is_free)
            .map(|pack| pack.id);
        let odd_rooms =
            &[OddRoom::Left, OddRoom::Filled][..1 + usize::from(!ledger.rules().is_linear())];
        let mut plans = Vec::new();
        for pack in [None].into_iter().chain(pack.map(Some)) {
            for chests in [Chests::PickedThrough, Chests::TakenWhole] {
                let offers = self.offers(reserves, pack, chests);
                if chests == Chests::TakenWhole
                    && !offers.iter().any(|offer| offer.item.holds_anything())
                {
                    continue;
                }
                for &odd_room in odd_rooms {
                    plans.extend(self.plan(&offers, pack, odd_room, reserves.is_some())?);
                }
            }
        }
        Ok(plans
            .into_iter()
            .min_by_key(|plan| (Reverse(plan.gain()), plan.moves.len())))
    }

    /// What must be kept is offered as a find, which no value outweighs.
    fn offers(
        &self,
        reserves: Option<&Reserves>,
        pack: Option<ItemId>,
        chests: Chests,
    ) -> Vec<Offer> {
        let ledger = self.start.after();
        let (party, scale) = (ledger.party(), ledger.scale(self.carrier));
        let may_go =
            |held: &Held| reserves.map_or(held.free, |reserves| reserves.may_go(ledger, held));
        let around = |held: &Held| party.outward(held.spot).filter_map(Spot::container);
        let needed_rows = self
            .rows
            .iter()
            .filter(|held| !self.asker.stop.is_called() && may_go(held) < held.item.qty);
        let hold_what_is_needed: HashSet<_> = needed_rows.flat_map(around).collect();
        let own_pack = pack_of(ledger.rules(), self.carrier).map(|pack| pack.id);
        let goes_whole = |bag: &Item| {
            let is_chest =
                chests == Chests::TakenWhole && Some(bag.id) != own_pack && !bag.hangs_things();
            bag.is_magic_bag() || Some(bag.id) != pack && (is_chest || is_find(ledger.rules(), bag))
        };
        let mut offers = Vec::new();
        for held in self
            .rows
            .iter()
            .filter(|held| !self.asker.stop.is_called() && Some(held.item.id) != pack)
        {
            let item = held.item;
            let is_in_pack = pack.is_some_and(|pack| party.is_within(held.spot, pack));
            let is_in_a_whole =
                || around(held).any(|id| party.item(id).is_ok_and(|bag| goes_whole(bag)));
            let counts =
                || scale.load(item) > Load::ZERO || ledger.rules().bundling(item).is_some();
            if item.holds_anything() && !goes_whole(item)
                || is_in_a_whole()
                || !is_in_pack && !counts()
            {
                continue;
            }
            let gain = Gain::of(ledger.rules(), item, 1);
            let needed = Gain {
                finds: gain.finds.max(1),
                ..gain
            };
            let spare = if hold_what_is_needed.contains(&item.id) {
                0
            } else {
                may_go(held)
            };
            let range = if is_in_pack {
                Range::Stowed
            } else {
                Range::HomeOrAway(self.carrier.id, held.spot)
            };
            let staying = if is_in_pack { item.qty - held.free } else { 0 };
            let parts = [
                (spare, gain, range),
                (held.free - spare, needed, range),
                (staying, needed, Range::Person(self.carrier.id)),
            ];
            let parts = parts.into_iter().filter(|&(qty, ..)| qty > 0);
            offers.extend(parts.map(|(qty, gain, range)| Offer {
                item: Arc::new(item.clone()),
                qty,
                gain,
                range,
            }));
        }
        // What is left out stays as it is: on the carrier, or in the pack that is dropped.
        offers.sort_by_key(|offer| {
            Reverse((
                pack.is_some() && offer.gain.finds > 0,
                ledger.rules().load_of(&offer.item, offer.qty),
            ))
        });
        offers.truncate(MOST_ROWS);
        offers
    }

    fn plan(
        &self,
        offers: &[Offer],
        pack: Option<ItemId>,
        odd_room: OddRoom,
        keeps_finds: bool,
    ) -> Result<Option<Plan>> {
        let stop = &self.asker.stop;
        let mut work = Draft::new(self.start.after());
        for offer in offers.iter().filter(|offer| offer.home().is_some()) {
            stop.check()?;
            work.take(offer.id(), offer.qty)?;
        }
        pack.into_iter()
            .try_for_each(|pack| work.take(pack, work.item(pack)?.qty))?;
        let loading = Loading {
            offers,
            odd_room,
            effort: EFFORT,
            wanted: None,
            stop,
        };
        let Some((space, loaded)) = loading.solve(work.ledger(), self.company, self.floors)? else {
            return Ok(None);
        };
        let is_kept = |offer: &Offer| {
            offer.gain.finds > 0 && (keeps_finds || matches!(offer.range, Range::Person(_)))
        };
        let mut left = offers.iter().zip(&loaded.left);
        if left.any(|(offer, &left)| left > 0 && is_kept(offer)) {
            return Ok(None);
        }
        self.moves(offers, pack, &space, &loaded)
    }

    /// The solver says what is left. For the rest, plainer moves than its own may do.
    fn moves(
        &self,
        offers: &[Offer],
        pack: Option<ItemId>,
        space: &Space,
        loaded: &Loaded,
    ) -> Result<Option<Plan>> {
        let mut plan = self.start.clone();
        let mut handed_over = Vec::new();
        for (&(bin, index), &qty) in &loaded.placed {
            self.asker.stop.check()?;
            let (offer, spot) = (&offers[index], space.bins[bin].host.spot);
            match offer.home() {
                None => _ = plan.put(offer.portion(qty), spot)?,
                Some((_, home)) if home != spot => handed_over.push((offer.portion(qty), spot)),
                Some(_) => {}
            }
        }
        for (offer, &qty) in offers.iter().zip(&loaded.left) {
            self.asker.stop.check()?;
            if qty > 0 && offer.home().is_some() {
                plan.put(offer.portion(qty), Spot::GROUND)?;
            }
        }
        if let Some(pack) = pack {
            plan.put(Portion::all(plan.after().party().item(pack)?), Spot::GROUND)?;
        }
        if plan.is_sound(self.floors) {
            return Ok(Some(plan));
        }
        if let Some(plainer) =
            Lightener::new(&plan, self.company, self.asker)?.any_plan(self.floors)
        {
            return Ok(Some(plainer));
        }
        let is_made = handed_over
            .into_iter()
            .all(|(portion, spot)| plan.put(portion, spot).is_ok());
        Ok((is_made && plan.is_sound(self.floors)).then_some(plan))
    }
}
