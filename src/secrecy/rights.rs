//! What a player may do. It goes by the steps that an edit took, so a new kind of edit is covered too.

use crate::actions::Draft;
use crate::events::{Event, Trail};
use crate::party::{
    Carrier, CarrierId, Error, Item, ItemId, Name, Party, Result, SettingChange, Step,
};
use crate::{refusal, refuse};
use std::collections::HashSet;

pub struct Rights<'a> {
    /// None for a GM who has turned the screen round, and may act for anyone.
    pub player: Option<&'a Name>,
}

#[derive(Clone, Copy)]
pub enum Attempted<'a> {
    Edit(&'a Event),
    Move,
    /// An undo or redo of their own, which can only bring back what they were allowed.
    Rewind,
}

/// `what` follows "Only a GM can".
pub fn gms_only(what: &str, party: &Party) -> Error {
    let way = if party.has_gms() {
        ""
    } else {
        " This party has none: whoever hosts it can name one with `gm add`."
    };
    refusal!(Forbidden, "Only a GM can {what}.{way}")
}

impl Rights<'_> {
    pub fn check(&self, draft: &Draft, attempted: Attempted) -> Result<()> {
        let before = draft.start().party();
        let is_rewind = matches!(attempted, Attempted::Rewind);
        let pieces: HashSet<_> = draft.trails.iter().map(|Trail(_, piece)| piece).collect();
        // Each of these takes a step back.
        for step in draft.steps_back() {
            match step {
                Step::Set(change) => check_setting(change, before)?,
                Step::Join { carrier, .. } if is_rewind => self.check_carrier(carrier, before)?,
                Step::Join { .. } => return Err(gms_only("remove a carrier", before)),
                Step::MoveCarrier { .. } => return Err(gms_only("reorder the party", before)),
                Step::Leave { carrier } if !is_rewind => self.check_change(
                    &Carrier::new(Name::default(), carrier.kind),
                    carrier,
                    before,
                )?,
                Step::Leave { .. } => {}
                Step::EditCarrier { from: new, to: old }
                    if is_rewind && old.fallen && new.fallen => {}
                Step::EditCarrier { to: old, .. } if is_rewind => {
                    self.check_carrier(old, before)?
                }
                Step::EditCarrier { from: new, to: old } => self.check_change(old, new, before)?,
                Step::Remove { item, .. } if is_rewind || pieces.contains(&item.id) => {}
                Step::Remove { item, .. } => check_newcomer(item, attempted, before)?,
                Step::EditItem { from: new, to: old } => {
                    check_is_no_secret_changed(old, new, before)?;
                    self.check_row(draft, old.id)?;
                }
                Step::Move { id, from, to, .. } if from == to && before.spot_of(*id) == Ok(*to) => {
                    self.check_is_open_to_them(before, *id)?
                }
                Step::Move { id, .. } | Step::Count { id, .. } => self.check_row(draft, *id)?,
                Step::Insert { item, .. } => self.check_row(draft, item.id)?,
            }
        }
        match attempted {
            Attempted::Edit(event) => self.check_is_no_recount(event, before),
            Attempted::Move | Attempted::Rewind => Ok(()),
        }
    }

    /// The player of a carrier that is someone else's.
    fn owner<'c>(&self, carrier: &'c Carrier) -> Option<&'c Name> {
        carrier
            .player
            .as_ref()
            .filter(|owner| self.player.is_some_and(|player| !owner.is(player)))
    }

    fn check_carrier(&self, carrier: &Carrier, party: &Party) -> Result<()> {
        // It may have been given to someone else since.
        match self.owner(party.carrier(carrier.id).unwrap_or(carrier)) {
            Some(owner) => refuse!(
                Forbidden,
                "{} is {owner}'s. Only they or a GM can change that.",
                carrier.name
            ),
            None => Ok(()),
        }
    }

    fn check_change(&self, old: &Carrier, new: &Carrier, party: &Party) -> Result<()> {
        let is_a_body_carried = old.fallen
            && *old
                == Carrier {
                    rides: old.rides,
                    ..new.clone()
                };
        if old.id != CarrierId::GROUND && !is_a_body_carried {
            self.check_carrier(old, party)?;
        }
        if old.hidden != new.hidden || old.gm_note != new.gm_note {
            return Err(gms_only("keep secrets", party));
        }
        if old.player != new.player {
            return Err(gms_only("say who plays whom", party));
        }
        if old.is_stash() != new.is_stash() {
            return Err(gms_only(
                "make a stash of a carrier, or a carrier of a stash",
                party,
            ));
        }
        // Riding on someone weighs on them.
        let bearers = new
            .rides
            .iter()
            .chain(&new.pulls)
            .filter(|&&id| ![old.rides, old.pulls].contains(&Some(id)));
        bearers
            .filter_map(|&id| party.carrier(id).ok())
            .try_for_each(|bearer| self.check_carrier(bearer, party))
    }

    fn check_is_open_to_them(&self, party: &Party, id: ItemId) -> Result<()> {
        let Ok(holder) = party.holder(id) else {
            return Ok(());
        };
        match self.owner(holder).filter(|_| !holder.fallen) {
            Some(owner) => refuse!(
                Forbidden,
                "Only {owner} or a GM can take or change what is {}'s, so ask them.",
                holder.name
            ),
            None => Ok(()),
        }
    }

    /// Another's row may only grow, or be made ready for a gift.
    fn check_row(&self, draft: &Draft, id: ItemId) -> Result<()> {
        let (before, after) = (draft.start().party(), draft.party());
        let Ok(old) = before.item(id) else {
            return Ok(());
        };
        let has_only_grown = || {
            after.spot_of(id) == before.spot_of(id)
                && after.item(id).is_ok_and(|new| {
                    new.qty >= old.qty
                        && Item {
                            qty: old.qty,
                            ..new.bare()
                        } == old.bare()
                })
        };
        self.check_is_open_to_them(before, id).or_else(|why| {
            if has_only_grown() || is_sack_for_a_gift(old, before, after) {
                Ok(())
            } else {
                Err(why)
            }
        })
    }

    /// Counting more of another's row than they have is no gift.
    fn check_is_no_recount(&self, event: &Event, party: &Party) -> Result<()> {
        match event {
            Event::EditedItem { thing, .. } => self.check_is_open_to_them(party, thing.id),
            Event::Several(events) => events
                .iter()
                .try_for_each(|event| self.check_is_no_recount(event, party)),
            _ => Ok(()),
        }
    }
}

/// Whether its holder has as many of an empty container as before, and one more of them in use.
fn is_sack_for_a_gift(sack: &Item, before: &Party, after: &Party) -> bool {
    let count = |party: &Party| {
        let holder = party.carrier(before.holder(sack.id).ok()?.id).ok()?;
        let alike = || {
            holder
                .items()
                .filter(|other| other.name == sack.name && other.kind == sack.kind)
        };
        let pieces: u64 = alike().map(|row| u64::from(row.qty)).sum();
        Some((pieces, alike().filter(|row| row.holds_anything()).count()))
    };
    sack.kind.container.is_some()
        && !sack.holds_anything()
        && count(before)
            .zip(count(after))
            .is_some_and(|((had, used), (has, uses))| has >= had && uses > used)
}

fn check_setting(change: &SettingChange, party: &Party) -> Result<()> {
    let what = match change {
        SettingChange::Name { .. } => "rename the party",
        SettingChange::Rules { .. } | SettingChange::Switch { .. } => "change the rules",
        SettingChange::Gm { .. } => "say who is a GM",
        SettingChange::Clock { .. } if party.has_gms() => "let time pass",
        SettingChange::Clock { .. } | SettingChange::Catalogue(_) | SettingChange::Loadout(_) => {
            return Ok(());
        }
    };
    Err(gms_only(what, party))
}

/// A file that a player can read may have unidentified things in it, which stay so.
fn check_newcomer(item: &Item, attempted: Attempted, party: &Party) -> Result<()> {
    let is_from_a_file = matches!(
        attempted,
        Attempted::Edit(Event::Imported { .. } | Event::KeptTrial { .. })
    );
    let mut secrets = item.and_contents().filter_map(|row| row.secrets.as_deref());
    if secrets.any(|secrets| !is_from_a_file || secrets.hidden || secrets.looks.is_none()) {
        return Err(gms_only("keep secrets", party));
    }
    Ok(())
}

fn check_is_no_secret_changed(old: &Item, new: &Item, party: &Party) -> Result<()> {
    if old.secrets != new.secrets {
        return Err(gms_only(
            if old.looks() != new.looks() && old.looks().is_some() {
                "identify things"
            } else {
                "keep secrets"
            },
            party,
        ));
    }
    let is_another_thing =
        old.name != new.name || old.kind != new.kind || old.state.charges != new.state.charges;
    if old.looks().is_some() && is_another_thing {
        refuse!(
            Forbidden,
            "{} is not identified, so only a GM can change what it is. You can make a note on it.",
            old.name
        );
    }
    Ok(())
}
