//! Turns what each bin is to hold into moves on the real party.
//!
//! Gear is ditched first, to free its room. Then chests are tipped out, and the bins are filled
//! one at a time. A spare sack is got out only if something goes in it, or if the haul would not
//! fit with it left where it is.

use super::goods::Chests;
use super::plan::Plan;
use super::rigging::{Rigged, Rigging};
use super::space::{Bin, Space};
use crate::actions::target::{Portion, Position, Target};
use crate::events::{Goal, PlanNote};
use crate::party::{CarrierId, ItemId, Money, Place, Result, Spot};
use crate::rules::{Ledger, Load};
use std::collections::HashMap;

/// The state of things that the solver's answer refers to.
pub struct Layout<'a> {
    pub real: &'a Ledger,
    /// The party without `gear`, and with the sacks of `rigging` in place.
    pub work: &'a Ledger,
    pub stash: CarrierId,
    pub chests: Chests,
    /// What may be ditched.
    pub gear: &'a [Portion],
    pub rigging: &'a Rigging,
    pub space: &'a Space,
}

pub struct HaulMoves {
    pub plan: Plan,
    /// The value of the gear that is left behind.
    pub ditched: Money,
}

/// The rows that things ended up in when they were tipped out, since they may merge on the floor.
#[derive(Default)]
struct TippedOut(HashMap<ItemId, ItemId>);

impl TippedOut {
    fn row_of(&self, id: ItemId) -> ItemId {
        self.0.get(&id).copied().unwrap_or(id)
    }
}

/// Earlier fields count for more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FillingOrder {
    /// What is stowed takes any room that it finds, so it waits until the rest is in place.
    is_stowed: bool,
    carrier: CarrierId,
    needs_a_spare_sack: bool,
}

impl Layout<'_> {
    /// `chosen` has, for each bin, the gear that stays in it and the loot that goes in.
    pub fn moves(&self, mut chosen: Vec<Vec<Portion>>) -> Result<HaulMoves> {
        let mut plan = Plan::new(self.real, Goal::Haul);
        let unwanted = self.take_out_gear(&mut chosen);
        let ditched = self.ditch(&mut plan, &unwanted)?;
        let tipped_out = self.tip_out_chests(&mut plan, &chosen)?;

        let bins = &self.space.bins;
        let (mut used, unused): (Vec<_>, Vec<_>) =
            (0..bins.len()).partition(|&bin| !chosen[bin].is_empty());
        used.sort_by_key(|&bin| self.filling_order(&bins[bin]));
        for bin in used {
            self.fill(&mut plan, &bins[bin], &chosen[bin], &tipped_out)?;
        }
        // A sack that stays empty still has to come out if its room or weight was counted on.
        for bin in unused {
            if let Some(sack) = self.rigging.sack_at(bins[bin].spot)
                && !self.is_within_limits(&plan)
                && self.real.party().holder(sack.source)?.id != self.stash
            {
                put_in_place(&mut plan, sack, sack.source)?;
            }
        }
        Ok(HaulMoves { plan, ditched })
    }

    fn floor(&self) -> Target {
        Target::At(Spot::On(self.stash, Place::Carried), Position::Last)
    }

    /// Leaves only loot in `chosen`, since kept gear needs no move. Returns the gear not kept.
    fn take_out_gear(&self, chosen: &mut [Vec<Portion>]) -> Vec<Portion> {
        let mut kept: HashMap<_, _> = self.gear.iter().map(|gear| (gear.id, 0)).collect();
        for portions in chosen {
            for portion in portions.iter() {
                if let Some(qty) = kept.get_mut(&portion.id) {
                    *qty += portion.qty;
                }
            }
            portions.retain(|portion| !kept.contains_key(&portion.id));
        }
        let unwanted = self.gear.iter().map(|gear| Portion {
            id: gear.id,
            qty: gear.qty - kept[&gear.id],
        });
        unwanted.filter(|portion| portion.qty > 0).collect()
    }

    /// Makes the plan's first moves, and returns the value that they leave behind.
    fn ditch(&self, plan: &mut Plan, unwanted: &[Portion]) -> Result<Money> {
        let rules = self.real.rules();
        let mut worth = Money::ZERO;
        for &portion in unwanted {
            let item = self.real.party().item(portion.id)?;
            worth += rules.value_of(item, portion.qty).unwrap_or_default();
            plan.push(portion, self.floor())?;
        }
        if !plan.moves.is_empty() {
            let things = plan.moves.iter().map(|step| step.thing.clone()).collect();
            plan.notes.push(PlanNote::LeavesBehind { things, worth });
        }
        Ok(worth)
    }

    /// Empties the containers that were chosen for their own value.
    fn tip_out_chests(&self, plan: &mut Plan, chosen: &[Vec<Portion>]) -> Result<TippedOut> {
        let mut contents = Vec::new();
        for portion in chosen.iter().flatten() {
            let item = self.real.party().item(portion.id)?;
            if !self.chests.keeps_packed(item) {
                contents.extend(item.children());
            }
        }
        contents.sort_by_key(|item| item.depth());
        let mut tipped_out = TippedOut::default();
        for item in contents {
            let row = plan.push(Portion::all(item), self.floor())?;
            tipped_out.0.insert(item.id, row);
        }
        Ok(tipped_out)
    }

    fn filling_order(&self, bin: &Bin) -> FillingOrder {
        FillingOrder {
            is_stowed: matches!(bin.spot, Spot::On(_, Place::Carried)),
            carrier: bin.carrier,
            needs_a_spare_sack: self.rigging.sack_at(bin.spot).is_some(),
        }
    }

    /// A sack is filled as soon as it is in place, or it would merge with the next.
    fn fill(
        &self,
        plan: &mut Plan,
        bin: &Bin,
        loot: &[Portion],
        tipped_out: &TippedOut,
    ) -> Result<()> {
        let spot = match self.rigging.sack_at(bin.spot) {
            Some(sack) => Spot::In(put_in_place(plan, sack, tipped_out.row_of(sack.source))?),
            None => bin.spot,
        };
        let target = match spot {
            Spot::On(carrier, Place::Carried) => Target::Stow(carrier),
            _ => Target::At(spot, Position::Last),
        };
        for portion in loot {
            let id = tipped_out.row_of(portion.id);
            plan.push(Portion { id, ..*portion }, target)?;
        }
        Ok(())
    }

    /// Whether the plan so far slows nobody too much, and overfills nothing.
    fn is_within_limits(&self, plan: &Plan) -> bool {
        let keeps_speed = self.space.budgets.iter().all(|budget| {
            let gained = load_of(plan.after(), budget.carrier) - load_of(self.work, budget.carrier);
            gained.grains() <= self.space.limits[budget.limit].room
        });
        keeps_speed && plan.draft.overfilled().is_empty()
    }
}

/// Moves one sack from the row that it is now in, and returns its new row.
fn put_in_place(plan: &mut Plan, sack: &Rigged, row: ItemId) -> Result<ItemId> {
    let one = Portion { id: row, qty: 1 };
    plan.push(one, Target::At(sack.to, Position::Last))
}

fn load_of(ledger: &Ledger, carrier: CarrierId) -> Load {
    let carrier = ledger.party().carrier(carrier);
    carrier.map_or(Load::ZERO, |carrier| ledger.standing(carrier).load)
}
