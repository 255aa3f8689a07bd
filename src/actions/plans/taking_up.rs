//! What a haul takes from the stash before anything is chosen, since it adds room.

use super::floors::Floors;
use super::plan::Plan;
use crate::actions::coins::own_rows;
use crate::actions::target::Portion;
use crate::party::{Carrier, CarrierKind, Item, Place, Speed, Spot};
use std::cmp::Reverse;

/// A full pack that someone has put down is not thrown away, so it is put on again if the pace allows.
pub fn take_up_packs(plan: &mut Plan, stash: &Carrier, company: &[&Carrier], pace: Speed) {
    let floors = Floors::at_pace(plan.after(), company, pace);
    for pack in stash
        .carried
        .containers()
        .filter(|pack| pack.holds_anything() && !pack.state.pinned && !pack.is_hidden())
    {
        let owner = pack.state.dropped.last().and_then(|origin| {
            company
                .iter()
                .find(|carrier| origin.from == Spot::On(carrier.id, Place::Worn))
        });
        if let Some(owner) = owner {
            plan.put_if_sound(Portion::all(pack), Spot::On(owner.id, Place::Worn), &floors);
        }
    }
}

/// A magic bag with something in it is taken up as it is, by whoever can best bear it, and then filled.
pub fn take_up_magic_bags(plan: &mut Plan, stash: &Carrier, company: &[&Carrier], pace: Speed) {
    const MOST: usize = 4;
    let floors = Floors::at_pace(plan.after(), company, pace);
    let is_free = |bag: &&Item| {
        bag.state.dropped.is_empty() && !bag.and_contents().any(|row| row.state.pinned)
    };
    let bags = own_rows(stash)
        .filter(|bag| bag.is_magic_bag() && bag.holds_anything() && bag.qty == 1)
        .filter(is_free);
    for bag in bags.take(MOST) {
        let ledger = plan.after();
        let room = |id| ledger.headroom(ledger.party().carrier(id).ok()?, pace);
        let characters = company
            .iter()
            .filter(|carrier| carrier.kind == CarrierKind::Character);
        let taker = characters
            .map(|carrier| carrier.id)
            .min_by_key(|&id| Reverse(room(id)));
        let place = if ledger.rules().needs_stowing() {
            Place::Worn
        } else {
            Place::Carried
        };
        if let Some(taker) = taker {
            plan.put_if_sound(Portion::all(bag), Spot::On(taker, place), &floors);
        }
    }
}
