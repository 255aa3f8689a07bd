//! The way back to a named arrangement of gear.
//!
//! A loadout is a list of placements, each of so many pieces of a row at a spot, with containers
//! before their contents. They are filled in that order: from the row itself if it still exists,
//! and then from other rows of its name. Pieces are claimed as they are used, so none serves two
//! placements, and each placement has first claim on its own row. Nothing pinned is moved, nothing
//! is taken from a carrier who is away or another player's, and what is missing is listed, never made up.

use super::asker::Asker;
use super::plan::Plan;
use crate::actions::settings::loadout_named;
use crate::actions::target::{Portion, Position, Target};
use crate::events::{Goal, Location, PlanNote};
use crate::party::{
    Carrier, CarrierId, ItemId, Name, Party, Place, Placement, Qty, Result, Role, Spot,
};
use crate::rules::Ledger;
use std::collections::{BTreeMap, HashMap};

struct Restoring<'a> {
    start: &'a Ledger,
    only: Option<CarrierId>,
    asker: &'a Asker,
    plan: Plan,
    by_name: HashMap<&'a Name, Vec<ItemId>>,
    /// How many pieces of each row are spoken for.
    claimed: HashMap<ItemId, Qty>,
    /// The row that now plays the part of each of the loadout's own.
    stand_ins: HashMap<ItemId, ItemId>,
    lacking: BTreeMap<&'a Name, u64>,
}

/// The least is used first. Earlier fields count for more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    is_another_row: bool,
    is_elsewhere: bool,
    is_on_another_carrier: bool,
    is_being_carried: bool,
}

/// Puts things back as a loadout has them: everyone's, or `only` what one carrier had or has.
pub fn restore(
    ledger: &Ledger,
    name: &str,
    only: Option<CarrierId>,
    asker: &Asker,
) -> Result<Plan> {
    let party = ledger.party();
    let loadout = loadout_named(party, name)?;
    let own_claim = |placement: &Placement| (placement.id, own_pieces(party, placement));
    let mut restoring = Restoring {
        start: ledger,
        only,
        asker,
        plan: Plan::new(ledger, Goal::Loadout(loadout.name.clone())),
        by_name: rows_by_name(party),
        claimed: loadout.rows.iter().map(own_claim).collect(),
        stand_ins: HashMap::new(),
        lacking: BTreeMap::new(),
    };
    for placement in &loadout.rows {
        asker.stop.check()?;
        restoring.fill(placement)?;
    }
    restoring.note_shortages(&loadout.rows);
    for carrier in party.carriers() {
        if only.is_none_or(|only| only == carrier.id) && asker.may_take_from(carrier) {
            restoring.free_crowded_hands(carrier)?;
            restoring.take_off_other_armour(carrier)?;
        }
    }
    let mut plan = restoring.plan;
    for spot in plan.draft.overfilled() {
        let location = Location::of(plan.draft.party(), spot)?;
        plan.notes.push(PlanNote::Overfills(location));
    }
    Ok(plan)
}

/// All but coins, and what is away.
fn rows_by_name(party: &Party) -> HashMap<&Name, Vec<ItemId>> {
    let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
    let present = party.carriers().filter(|carrier| !carrier.away);
    for item in present.flat_map(Carrier::items) {
        if item.kind.coin.is_none() && !party.is_hidden(item.id) {
            by_name.entry(&item.name).or_default().push(item.id);
        }
    }
    by_name
}

/// How much of a placement its own row can still supply.
fn own_pieces(party: &Party, placement: &Placement) -> Qty {
    let row = party.item(placement.id);
    row.map_or(0, |row| row.qty.min(placement.qty))
}

impl<'a> Restoring<'a> {
    fn fill(&mut self, placement: &'a Placement) -> Result<()> {
        let mut needed = self.pieces_to_fetch(placement);
        if needed == 0 || !self.is_asked_for(placement) {
            return Ok(());
        }
        let stand_in = |id| self.stand_ins.get(&id).copied().unwrap_or(id);
        let to = placement.at.map_container(stand_in);
        let Some(target) = self.target(placement, to) else {
            return Ok(());
        };
        for id in self.sources(placement, to) {
            let qty = needed.min(self.pieces_free_to_go(id, to));
            if qty == 0 {
                continue;
            }
            let row = if self.plan.draft.party().spot_of(id) == Ok(to) {
                id
            } else {
                self.plan.push(Portion { id, qty }, target)?
            };
            *self.claimed.entry(row).or_insert(0) += qty;
            self.stand_ins.insert(placement.id, row);
            needed -= qty;
        }
        *self.lacking.entry(&placement.name).or_insert(0) += u64::from(needed);
        Ok(())
    }

    /// If the placement's own row has strayed, its claim is given up so that it can be fetched.
    fn pieces_to_fetch(&mut self, placement: &Placement) -> Qty {
        let party = self.start.party();
        let own = own_pieces(party, placement);
        if party.spot_of(placement.id) == Ok(placement.at) {
            return placement.qty - own;
        }
        if let Some(claimed) = self.claimed.get_mut(&placement.id) {
            *claimed = claimed.saturating_sub(own);
        }
        placement.qty
    }

    fn is_asked_for(&self, placement: &Placement) -> bool {
        let party = self.start.party();
        let has_it = |id| {
            party
                .holder(placement.id)
                .is_ok_and(|holder| holder.id == id)
        };
        let had_or_has_it = |id| placement.on == id || has_it(id);
        let is_away = party.carrier(placement.on).is_ok_and(|owner| owner.away);
        let may_move = |carrier: Result<&Carrier>| {
            carrier.is_ok_and(|carrier| self.asker.may_take_from(carrier))
        };
        // A player sees to their own things, and to others' that they have.
        let is_theirs = party.carrier(placement.on).is_err()
            || may_move(party.carrier(placement.on))
            || may_move(party.holder(placement.id));
        !is_away && is_theirs && self.only.is_none_or(had_or_has_it)
    }

    /// If the container is gone the thing is stowed anywhere. None if its carrier is gone too.
    fn target(&self, placement: &Placement, to: Spot) -> Option<Target> {
        if self.plan.draft.party().root(to).is_ok() {
            return Some(Target::At(to, Position::Last));
        }
        let carrier = self.start.party().carrier(placement.on).ok()?;
        Some(Target::Stow(carrier.id))
    }

    /// The rows that could supply a placement, the nearest first.
    fn sources(&self, placement: &Placement, to: Spot) -> Vec<ItemId> {
        let namesakes = self.by_name.get(&placement.name);
        let mut rows = namesakes.cloned().unwrap_or_default();
        if let Ok(own) = self.start.party().item(placement.id)
            && own.name != placement.name
            && self
                .by_name
                .get(&own.name)
                .is_some_and(|within_reach| within_reach.contains(&own.id))
        {
            rows.push(own.id);
        }
        let party = self.plan.draft.party();
        rows.sort_by_key(|&id| {
            let holder = party.holder(id).ok()?;
            Some(Distance {
                is_another_row: id != placement.id,
                is_elsewhere: party.spot_of(id) != Ok(to),
                is_on_another_carrier: holder.id != placement.on,
                is_being_carried: !holder.is_stash(),
            })
        });
        rows
    }

    fn pieces_free_to_go(&self, id: ItemId, to: Spot) -> Qty {
        let party = self.plan.draft.party();
        let Ok(item) = party.item(id) else {
            return 0;
        };
        let is_pinned_elsewhere = item.state.pinned && party.spot_of(id) != Ok(to);
        let is_anothers = party.spot_of(id) != Ok(to)
            && party
                .holder(id)
                .is_ok_and(|holder| !self.asker.may_take_from(holder));
        if is_pinned_elsewhere || is_anothers || party.is_within(to, id) {
            return 0;
        }
        item.qty.saturating_sub(self.claimed_of(id))
    }

    fn claimed_of(&self, id: ItemId) -> Qty {
        self.claimed.get(&id).copied().unwrap_or(0)
    }

    fn note_shortages(&mut self, placements: &[Placement]) {
        for (&name, &lacking) in &self.lacking {
            if lacking == 0 {
                continue;
            }
            let namesakes = placements.iter().filter(|row| row.name == *name);
            self.plan.notes.push(PlanNote::Short {
                name: name.clone(),
                lacking,
                wanted: namesakes.map(|row| u64::from(row.qty)).sum(),
            });
        }
    }

    /// Armour that has been put on since gives way to the loadout's.
    fn take_off_other_armour(&mut self, carrier: &Carrier) -> Result<()> {
        let worn = self
            .plan
            .draft
            .party()
            .list(Spot::On(carrier.id, Place::Worn));
        let suits = worn.iter().filter(|item| item.kind.role == Role::Armour);
        let (own, others): (Vec<_>, Vec<_>) = suits
            .cloned()
            .partition(|suit| self.claimed_of(suit.id) > 0);
        for other in others
            .iter()
            .filter(|other| !own.is_empty() && !other.state.pinned)
        {
            let carried = Target::At(Spot::On(carrier.id, Place::Carried), Position::Last);
            self.plan.push(Portion::all(other), carried)?;
        }
        Ok(())
    }

    /// Stows what has been picked up since the loadout was saved, until the hands can hold the rest.
    fn free_crowded_hands(&mut self, carrier: &Carrier) -> Result<()> {
        let hands = Spot::On(carrier.id, Place::Hands);
        for held in carrier.hands.iter() {
            if self.claimed_of(held.id) > 0 || held.state.pinned {
                continue;
            }
            let are_crowded = self.plan.after().excess_since(self.start, hands).is_some();
            if are_crowded && self.plan.draft.party().spot_of(held.id) == Ok(hands) {
                let all = Portion::all(&*self.plan.draft.item(held.id)?);
                self.plan.push(all, Target::Stow(carrier.id))?;
            }
        }
        Ok(())
    }
}
