//! Getting empty sacks out and hanging them up or holding them, to make room for a haul.

use super::movable::is_movable;
use super::space::{Bin, Floor, Space, company, takes_loads};
use crate::actions::coins::own_rows;
use crate::actions::draft::Draft;
use crate::actions::target::Position;
use crate::party::{
    Carrier, CarrierId, CarrierKind, Container, Item, ItemId, Party, Place, Qty, Result, Spot,
};
use crate::rules::{Load, Rules};
use std::cmp::Reverse;

/// Each sack costs a fresh look at the whole party's room, and adds a bin for the solver.
const MOST_SACKS: usize = 40;

/// What free hands are for.
#[derive(Clone, Copy, PartialEq)]
pub enum FreeHands {
    HoldLoot,
    HoldSacks,
}

/// One sack put in place on a working copy of the party.
pub struct Rigged {
    /// The row that it came from.
    pub source: ItemId,
    pub to: Spot,
    /// Its id on the working copy.
    pub sack: ItemId,
}

#[derive(Default)]
pub struct Rigging {
    pub sacks: Vec<Rigged>,
    /// There were spare sacks, which might have been shared out another way.
    pub had_choices: bool,
}

impl Rigging {
    /// The rigged sack that a spot is the inside of.
    pub fn sack_at(&self, spot: Spot) -> Option<&Rigged> {
        self.sacks
            .iter()
            .find(|rigged| spot == Spot::In(rigged.sack))
    }
}

/// An empty container that adds no room where it is.
struct Spare<'a> {
    sack: &'a Item,
    owner: CarrierId,
    holds: Load,
}

/// The working copy with one more sack in place.
struct Placement {
    draft: Draft,
    rigged: Rigged,
    space: Space,
}

struct Rigger<'a> {
    real: &'a Party,
    company: Vec<&'a Carrier>,
    floor: &'a Floor<'a>,
    hands: FreeHands,
}

/// Gives each spare sack, largest first, to whoever could bear most beyond the room that they
/// have. A weightless bag from the hoard always comes along. `real` is the party before `work`
/// set any gear aside.
pub fn rig(
    work: &mut Draft,
    real: &Party,
    stash: CarrierId,
    floor: &Floor,
    hands: FreeHands,
) -> Result<Rigging> {
    let Ok(mut space) = Space::at(work.ledger(), floor) else {
        return Ok(Rigging::default());
    };
    let company = company(work.ledger())
        .into_iter()
        .filter_map(|carrier| real.carrier(carrier.id).ok())
        .collect();
    let rigger = Rigger {
        real,
        company,
        floor,
        hands,
    };
    let spares = rigger.spares(&work.rules(), real.carrier(stash)?, &space);
    let mut rigging = Rigging {
        sacks: Vec::new(),
        had_choices: !spares.is_empty(),
    };
    for spare in spares.iter().take(MOST_SACKS) {
        let still_allowed = (MOST_SACKS - rigging.sacks.len()) as Qty;
        for _ in 0..spare.sack.qty.min(still_allowed) {
            let mut takers = rigger.takers(work, &space, spare).into_iter();
            let Some(placed) = takers.find_map(|id| rigger.give(work, spare.sack, id)) else {
                break;
            };
            work.absorb(placed.draft);
            rigging.sacks.push(placed.rigged);
            space = placed.space;
        }
    }
    Ok(rigging)
}

impl<'a> Rigger<'a> {
    /// The company's and the stash's: magic bags first, then the largest.
    fn spares(&self, rules: &Rules, stash: &'a Carrier, space: &Space) -> Vec<Spare<'a>> {
        let mut spares = Vec::new();
        let mut consider = |sack: &'a Item, owner| {
            let is_its_bin = |bin: &Bin| bin.open && bin.spot == Spot::In(sack.id);
            if let Some(holds) = empty_capacity(rules, sack)
                && is_movable(self.real, sack)
                && !space.bins.iter().any(is_its_bin)
            {
                spares.push(Spare { sack, owner, holds });
            }
        };
        for carrier in &self.company {
            for item in carrier.items() {
                consider(item, carrier.id);
            }
        }
        for item in own_rows(stash) {
            consider(item, stash.id);
        }
        spares.sort_by_key(|spare| Reverse((spare.sack.is_magic_bag(), spare.holds)));
        spares
    }

    /// Those who would gain room by a sack, the most first. Of equals, its owner.
    fn takers(&self, work: &Draft, space: &Space, spare: &Spare) -> Vec<CarrierId> {
        let weight = work.rules().load_of(spare.sack, 1);
        let gain = |id| {
            let mut unused = space.unused_strength(id);
            if id != spare.owner {
                unused -= weight.unwrap_or(Load::LARGEST);
            }
            unused.min(spare.holds)
        };
        let mut takers: Vec<_> = self
            .company
            .iter()
            .filter(|carrier| takes_loads(self.real, carrier))
            .map(|carrier| carrier.id)
            .filter(|&id| spare.sack.is_magic_bag() || gain(id) > Load::ZERO)
            .collect();
        takers.sort_by_key(|&id| (Reverse(gain(id)), id != spare.owner));
        takers
    }

    /// None if the taker has no place for the sack, or would be slowed by it.
    fn give(&self, work: &Draft, sack: &Item, taker: CarrierId) -> Option<Placement> {
        let to = self.place_for(work, work.party().carrier(taker).ok()?, sack)?;
        let mut draft = Draft::new(work.ledger());
        draft.take(sack.id, 1).ok()?;
        let placed = draft.insert(sack.pieces(1), to, Position::Last).ok()?;
        let space = Space::at(draft.ledger(), self.floor).ok()?;
        if space.limits.iter().any(|limit| limit.room < 0) {
            return None;
        }
        let rigged = Rigged {
            source: sack.id,
            to,
            sack: placed,
        };
        Some(Placement {
            draft,
            rigged,
            space,
        })
    }

    /// Where a carrier could have a sack so that it adds room.
    fn place_for(&self, work: &Draft, carrier: &Carrier, sack: &Item) -> Option<Spot> {
        let on = |place| Spot::On(carrier.id, place);
        if carrier.kind != CarrierKind::Character {
            return sack.is_magic_bag().then_some(on(Place::Carried));
        }
        let pack = worn_container(carrier, |container| container.outside);
        let wears_one = carrier.worn.named(&sack.name).next().is_some();
        if sack.kind.wear && pack.is_none() && !wears_one {
            return Some(on(Place::Worn));
        }
        let belt = worn_container(carrier, |container| container.hung);
        let hook = belt.map(Spot::In).or(pack.map(Spot::Outside));
        // A pack that is itself only rigged may never be put on.
        if let Some(hook) = hook
            && self.real.root(hook).is_ok()
            && sack.kind.hands < 2
        {
            return Some(hook);
        }
        let has_hands = work.ledger().free_hands(carrier) >= u64::from(sack.kind.hands.max(1));
        (self.hands == FreeHands::HoldSacks && has_hands).then_some(on(Place::Hands))
    }
}

/// What an empty container holds, if it takes things of any kind.
fn empty_capacity(rules: &Rules, item: &Item) -> Option<Load> {
    let container = item.kind.container.as_deref()?;
    if container.only.is_some() || item.qty == 0 || item.holds_anything() {
        return None;
    }
    rules.capacity(container)
}

fn worn_container(carrier: &Carrier, test: fn(&Container) -> bool) -> Option<ItemId> {
    let mut worn = carrier.worn.containers();
    let item =
        worn.find(|item| item.qty == 1 && item.kind.container.as_deref().is_some_and(test))?;
    Some(item.id)
}
