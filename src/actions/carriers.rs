//! Carriers joining, changing and leaving.

use super::carrier_patch::CarrierPatch;
use super::draft::Draft;
use super::target::Position;
use crate::events::{CarrierChange, Event, Notice, Who};
use crate::party::{Body, Carrier, CarrierId, Party, Result, Role, Spot, Step, Strength};
use crate::refuse;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct AddCarrier(pub CarrierPatch);

impl AddCarrier {
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let Self(patch) = self;
        let mut carrier = Carrier::default();
        patch.apply(&mut carrier, &draft.rules())?;
        check_name_is_free(draft.party(), &carrier)?;
        draft
            .notices
            .extend(patch.rounded.into_iter().map(Notice::Rounded));
        carrier.id = draft.join(carrier.clone())?;
        Ok(Event::AddedCarrier {
            carrier: Who::of(&carrier),
            kind: carrier.kind,
            like: carrier.like,
        })
    }
}

#[derive(Clone, Debug)]
pub struct EditCarrier {
    pub id: CarrierId,
    pub patch: CarrierPatch,
}

impl EditCarrier {
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let old = draft.party().carrier(self.id)?.bare();
        let mut new = old.clone();
        self.patch.apply(&mut new, &draft.rules())?;
        if new.name != old.name {
            check_name_is_free(draft.party(), &new)?;
        }
        if old.id == CarrierId::GROUND
            && (Carrier {
                gm_note: old.gm_note.clone(),
                ..new.clone()
            }) != old
        {
            refuse!(
                Impossible,
                "The Ground stays as it is. Add a stash to name a place of your own."
            );
        }
        draft
            .notices
            .extend(self.patch.rounded.into_iter().map(Notice::Rounded));
        let changes = changes(draft.party(), &old, &new);
        draft.edit_carrier(old.id, |carrier| *carrier = new)?;
        Ok(Event::EditedCarrier {
            carrier: Who::of(&old),
            changes,
        })
    }
}

/// The party itself lets a hidden stash share its name, but only a player has need of that.
fn check_name_is_free(party: &Party, carrier: &Carrier) -> Result<()> {
    match party.carrier_named(&carrier.name) {
        Some(other) if other.id != carrier.id && (other.hidden || carrier.hidden) => refuse!(
            Impossible,
            "The party already has a carrier called {}. Choose another name.",
            other.name
        ),
        _ => Ok(()),
    }
}

fn changes(party: &Party, old: &Carrier, new: &Carrier) -> Vec<CarrierChange> {
    let who = |id: Option<CarrierId>| party.carrier(id?).ok().map(Who::of);
    let was = &old.body;
    let now = &new.body;
    let build = Body {
        strength: was.strength,
        boosts: was.boosts.clone(),
        limits: was.limits.clone(),
        ..now.clone()
    };
    let strength = now.strength.unwrap_or(Strength::AVERAGE);
    let changes = [
        (new.name != old.name, CarrierChange::Name(new.name.clone())),
        (
            new.kind != old.kind || new.like != old.like,
            CarrierChange::Kind,
        ),
        (
            now.strength != was.strength,
            CarrierChange::Strength(strength),
        ),
        (
            now.boosts != was.boosts,
            CarrierChange::Boosts(now.boosts.clone()),
        ),
        (now.limits != was.limits, CarrierChange::Limits),
        (build != *was, CarrierChange::Build),
        (new.away != old.away, CarrierChange::Away(new.away)),
        (new.fallen != old.fallen, CarrierChange::Fallen(new.fallen)),
        (
            new.stake() != old.stake(),
            CarrierChange::Share(new.stake()),
        ),
        (
            new.ours != old.ours,
            CarrierChange::Ours(new.is_the_partys()),
        ),
        (new.rides != old.rides, CarrierChange::Rides(who(new.rides))),
        (new.pulls != old.pulls, CarrierChange::Pulls(who(new.pulls))),
        (
            new.player != old.player,
            CarrierChange::Player(new.player.clone()),
        ),
        (new.hidden != old.hidden, CarrierChange::Hidden(new.hidden)),
        (new.gm_note != old.gm_note, CarrierChange::GmNote),
    ];
    changes
        .into_iter()
        .filter_map(|(differs, change)| differs.then_some(change))
        .collect()
}

#[derive(Clone, Copy, Debug)]
pub struct MoveCarrier {
    pub id: CarrierId,
    /// Its number on the strip, from 1.
    pub place: usize,
}

impl MoveCarrier {
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let party = draft.party().clone();
        let mover = party.carrier(self.id)?;
        if mover.id == CarrierId::GROUND || mover.hidden {
            refuse!(Impossible, "The Ground and hidden stashes come last.");
        }
        let members = party
            .carriers()
            .filter(|one| one.id != CarrierId::GROUND && !one.hidden);
        let place = self.place.clamp(1, members.count());
        if party.carriers().nth(place - 1).map(|one| one.id) != Some(self.id) {
            draft.step(Step::MoveCarrier {
                id: self.id,
                index: place - 1,
            })?;
        }
        Ok(Event::MovedCarrier {
            carrier: Who::of(mover),
            place,
        })
    }
}

/// What the carrier had is left on the Ground.
#[derive(Clone, Copy, Debug)]
pub struct RemoveCarrier(pub CarrierId);

impl RemoveCarrier {
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let Self(id) = self;
        let before = draft.party().clone();
        for fatigue in before
            .carrier(id)?
            .items()
            .filter(|row| row.kind.role == Role::Fatigue)
        {
            draft.take(fatigue.id, fatigue.qty)?;
        }
        let party = draft.party().clone();
        let leaver = party.carrier(id)?;
        if id != CarrierId::GROUND {
            draft.move_rows(leaver.top_items(), Spot::GROUND, Position::Last)?;
            if leaver.hidden {
                draft.hide_all(leaver.top_items())?;
            }
        }
        for other in party.carriers() {
            draft.edit_carrier(other.id, |other| {
                other.rides.take_if(|bearer| *bearer == id);
                other.pulls.take_if(|vehicle| *vehicle == id);
            })?;
        }
        let carrier = Arc::new(draft.party().carrier(id)?.clone());
        draft.step(Step::Leave { carrier })?;
        Ok(Event::RemovedCarrier {
            carrier: Who::of(leaver),
            left_things: leaver.top_items().next().is_some(),
        })
    }
}
