//! One try at a haul: from the party to a knapsack problem, and from its answer to a haul.
//!
//! On a working copy of the party, the gear that may be ditched is taken away and spare sacks are
//! put in place. The room that is then left at the wanted speed becomes the solver's bins and
//! limits. The gear competes with the loot for that room, but may go back only where it was. The
//! real party is never changed: the answer becomes a plan of moves. An attempt is at best optimal
//! for its own [`Strategy`] and its own sharing out of sacks, which is by rule of thumb.

use super::goods::{Chests, Goods};
use super::haul_moves::{HaulMoves, Layout};
use super::knapsack::{self, Problem};
use super::paces::{hindrance, speed_of};
use super::plan::Plan;
use super::rigging::{FreeHands, Rigging, rig};
use super::space::{Bin, Space, company};
use crate::actions::draft::Draft;
use crate::actions::target::Portion;
use crate::party::{Carrier, CarrierId, CarrierKind, ItemId, Money, Place, Result, Speed, Spot};
use crate::rules::{Ledger, Load};
use crate::{refuse, wording};

#[derive(Clone, Debug)]
pub struct Haul {
    pub plan: Plan,
    pub speed: Speed,
    /// Of the loot that is taken.
    pub value: Money,
    /// Of the gear that is left behind.
    pub ditched: Money,
    /// Nothing of known weight and value stays in the stash.
    pub takes_all: bool,
    pub proven_best: bool,
    /// Loot of unknown weight or value.
    pub unknown: Vec<ItemId>,
}

/// The choices that are made before the search, which it cannot weigh up by itself.
#[derive(Clone, Copy)]
pub struct Strategy {
    pub hands: FreeHands,
    pub chests: Chests,
    pub slowing: Slowing,
}

/// How far a carrier who is faster than the party may be slowed.
#[derive(Clone, Copy)]
pub enum Slowing {
    ToPartySpeed,
    NotAtAll,
}

/// The party with its cheap gear set aside and its sacks rigged, ready to be solved.
pub struct Attempt {
    work: Draft,
    stash: CarrierId,
    speed: Speed,
    chests: Chests,
    gear: Vec<Portion>,
    rigging: Rigging,
    space: Space,
}

/// Orders bins from the best place for loot to the worst. Earlier fields count for more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Drawbacks {
    weight_is_felt: bool,
    on_a_character: bool,
    outside_containers: bool,
    needs_a_spare_sack: bool,
}

impl Attempt {
    /// `gear` is what may be ditched. Fails if the party cannot keep the speed even without it.
    pub fn new(
        ledger: &Ledger,
        stash: CarrierId,
        speed: Speed,
        gear: &[Portion],
        strategy: Strategy,
    ) -> Result<Self> {
        let least_speed = |carrier: &Carrier| match strategy.slowing {
            Slowing::ToPartySpeed => speed,
            Slowing::NotAtAll => speed_of(ledger, carrier.id).map_or(speed, |own| own.max(speed)),
        };
        let party = ledger.party();
        let mut work = Draft::new(ledger);
        for portion in gear {
            work.take(portion.id, portion.qty)?;
        }
        let rigging = rig(&mut work, party, stash, &least_speed, strategy.hands)?;
        let space = match Space::at(work.ledger(), &least_speed) {
            Ok(space) => space,
            Err(slow) => {
                let why = hindrance(ledger, party.carrier(slow)?);
                refuse!(Impossible, "{}", wording::hindrance(&why, ledger.rules()))
            }
        };
        check_nobody_is_overloaded(ledger, &space, speed)?;
        Ok(Self {
            work,
            stash,
            speed,
            chests: strategy.chests,
            gear: gear.to_vec(),
            rigging,
            space,
        })
    }

    pub fn holds_sacks(&self) -> bool {
        let mut sacks = self.rigging.sacks.iter();
        sacks.any(|rigged| matches!(rigged.to, Spot::On(_, Place::Hands)))
    }

    /// `effort` is in the solver's steps.
    pub fn solve(mut self, ledger: &Ledger, effort: i64) -> Result<Haul> {
        let mut goods = Goods::of_gear(ledger, &self.gear, &mut self.space)?;
        goods.add_loot(self.work.ledger(), self.stash, &self.space, self.chests)?;
        let solution = knapsack::solve(&self.problem(&goods), effort);
        let layout = Layout {
            real: ledger,
            work: self.work.ledger(),
            stash: self.stash,
            chests: self.chests,
            gear: &self.gear,
            rigging: &self.rigging,
            space: &self.space,
        };
        let HaulMoves { plan, ditched } = layout.moves(goods.portions(&solution))?;
        Ok(Haul {
            value: carried_value(plan.after()) - carried_value(ledger) + ditched,
            ditched,
            takes_all: goods.all_loot_is_in(&solution),
            proven_best: solution.proven_best && !self.sacks_could_go_better(),
            speed: self.speed,
            plan,
            unknown: goods.unknown,
        })
    }

    fn problem(&self, goods: &Goods) -> Problem {
        let bins = &self.space.bins;
        let mut preferred: Vec<_> = (0..bins.len()).collect();
        preferred.sort_by_key(|&bin| self.drawbacks(&bins[bin]));
        Problem {
            limits: self.space.limits.clone(),
            bins: bins.iter().map(|bin| bin.limits.clone()).collect(),
            goods: goods.figures.clone(),
            preferred,
        }
    }

    fn drawbacks(&self, bin: &Bin) -> Drawbacks {
        let party = self.work.party();
        let container = bin.spot.container();
        let is_magic_bag = |id| party.item(id).is_ok_and(|bag| bag.is_magic_bag());
        let carrier = party.carrier(bin.carrier);
        Drawbacks {
            weight_is_felt: !container.is_some_and(is_magic_bag),
            on_a_character: carrier.is_ok_and(|carrier| carrier.kind == CarrierKind::Character),
            outside_containers: container.is_none(),
            needs_a_spare_sack: self.rigging.sack_at(bin.spot).is_some(),
        }
    }

    /// Sacks are shared out by rule of thumb, so nothing is proven while anyone could use one.
    fn sacks_could_go_better(&self) -> bool {
        let mut budgets = self.space.budgets.iter();
        self.rigging.had_choices
            && budgets.any(|budget| self.space.unused_strength(budget.carrier) > Load::ZERO)
    }
}

fn check_nobody_is_overloaded(ledger: &Ledger, space: &Space, speed: Speed) -> Result<()> {
    let rules = ledger.rules();
    for budget in &space.budgets {
        let room = space.limits[budget.limit].room;
        if room < 0 {
            refuse!(
                Impossible,
                "{} already carries {} too much for {}. Ditch gear, or balance the party first.",
                ledger.party().carrier(budget.carrier)?.name,
                rules.show_load(Load::from_grains(-room)),
                rules.show_speed(speed)
            );
        }
    }
    Ok(())
}

fn carried_value(ledger: &Ledger) -> Money {
    let items = company(ledger).into_iter().flat_map(Carrier::items);
    items.filter_map(|item| ledger.rules().value(item)).sum()
}
