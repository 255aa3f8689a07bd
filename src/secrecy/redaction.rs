//! An event without what is hidden, and with other names for what is not identified.

use crate::events::{
    Account, CarrierChange, Concealed, Event, Goal, HandChange, HandEdit, ItemChange, Located,
    Location, Movement, Part, Taken, Thing, TimePassed, Trail, Who,
};
use crate::party::{CarrierId, ItemId, Name};

pub(super) trait Cover {
    fn hides_row(&self, id: ItemId) -> bool;
    fn hides_carrier(&self, id: CarrierId) -> bool;
    fn other_name(&self, id: ItemId) -> Option<&Name>;
    /// Players were told of the entry once.
    fn is_past(&self) -> bool;
}

/// None if nothing of it may be told.
pub(super) fn redacted_account(account: Account, cover: &dyn Cover) -> Option<Account> {
    let Account {
        mut event,
        mut touched,
        mut trails,
    } = account;
    // The first release's log kept only a sentence, and nothing can be taken out of that.
    let is_covered = |&id: &ItemId| cover.hides_row(id) || cover.other_name(id).is_some();
    if matches!(event, Event::Worded(_))
        && (touched.items.iter().any(is_covered)
            || touched.carriers.iter().any(|&id| cover.hides_carrier(id)))
    {
        return None;
    }
    touched.items.retain(|&id| !cover.hides_row(id));
    touched.carriers.retain(|&id| !cover.hides_carrier(id));
    trails.retain(|&Trail(from, to)| !cover.hides_row(from) && !cover.hides_row(to));
    Redactor(cover).event(&mut event).then_some(Account {
        event,
        touched,
        trails,
    })
}

/// Each method changes a part in place, and says whether anything of it is left.
struct Redactor<'a>(&'a dyn Cover);

/// Whether any is left, or there was none to begin with.
fn keep<T>(all: &mut Vec<T>, is_left: impl FnMut(&mut T) -> bool) -> bool {
    let was_empty = all.is_empty();
    all.retain_mut(is_left);
    was_empty || !all.is_empty()
}

impl Redactor<'_> {
    fn event(&self, event: &mut Event) -> bool {
        match event {
            Event::Added { things, to, found } => {
                if !things.iter().all(|thing| self.is_open(thing)) {
                    found.clear();
                }
                self.things(things) && self.places(to)
            }
            Event::EditedItem { thing, at, changes } => {
                let is_open = self.is_open(thing);
                keep(changes, |change| can_be_seen(change, is_open))
                    && self.thing(thing)
                    && self.place(at)
            }
            Event::Removed(all) => keep(all, |taken| self.taken(taken)),
            Event::Used { taken, .. } => self.taken(taken),
            Event::SpentCharges { one, .. } => self.is_open(&one.thing) && self.located(one),
            Event::Attuned { who, thing, ended } => {
                ended.retain(|other| self.is_open(other));
                self.who(who) && self.is_open(thing)
            }
            Event::EndedAttunement { who, thing } => self.who(who) && self.is_open(thing),
            Event::Lit { one, oil, .. } => {
                oil.take_if(|oil| !self.taken(oil));
                self.located(one)
            }
            Event::Doused { one, .. } => self.located(one),
            Event::Waited(passed) => self.time(passed),
            Event::Several(events) | Event::KeptTrial { events, .. } => {
                keep(events, |event| self.event(event))
            }
            Event::Moved(Movement {
                things,
                from,
                to,
                landed,
                left,
            }) => {
                landed.retain(|&id| !self.0.hides_row(id));
                self.things(left);
                // What came out of a stash that is hidden again is still in sight.
                from.take_if(|from| self.0.is_past() && !self.place(from));
                self.things(things)
                    && self.places(to)
                    && from.as_mut().is_none_or(|from| self.place(from))
            }
            Event::Sorted { at, .. } => self.place(at),
            Event::Reordered { thing, .. } => self.thing(thing),
            Event::DroppedPack { carrier, pack } => self.who(carrier) && self.thing(pack),
            Event::PickedUp { carrier, things } => self.who(carrier) && self.things(things),
            Event::Reached { thing, steps } => {
                // They name things, and do not say which rows.
                steps.clear();
                self.thing(thing)
            }
            Event::CarriedOut { goal, moves } => {
                !matches!(goal, Goal::Shed(who) if !self.who(who))
                    && keep(moves, |made| {
                        self.thing(&mut made.thing) && self.places(&mut made.to)
                    })
            }
            Event::Paid { payer, to, .. } => self.who(payer) && to.iter().all(|to| self.who(to)),
            Event::Bought {
                things, to, payer, ..
            } => self.who(payer) && self.things(things) && self.places(to),
            Event::Sold(sales) => keep(sales, |sale| self.taken(&mut sale.taken)),
            Event::Split { stash, among, .. } => {
                self.who(stash) && among.iter().all(|sharer| self.who(&sharer.who))
            }
            Event::SharedOut { among, .. } => among.iter().all(|sharer| self.who(&sharer.who)),
            // A hand's value would tell that of each thing in it.
            Event::Dealt { stash, hands } => {
                self.who(stash)
                    && hands.iter().all(|hand| {
                        self.who(&hand.who) && hand.things.iter().all(|thing| self.is_open(thing))
                    })
            }
            Event::Exchanged { carrier, .. }
            | Event::AddedCarrier { carrier, .. }
            | Event::MovedCarrier { carrier, .. }
            | Event::RemovedCarrier { carrier, .. } => self.who(carrier),
            Event::EditedCarrier { carrier, changes } => {
                self.who(carrier)
                    && keep(changes, |change| {
                        !matches!(change, CarrierChange::Hidden(_) | CarrierChange::GmNote)
                    })
            }
            Event::Hid(_) => false,
            Event::Revealed(Concealed::Stash(stash, things)) => {
                self.things(things);
                self.who(stash)
            }
            Event::Revealed(Concealed::Things(things, at)) => {
                self.things(things) && self.places(at)
            }
            Event::Identified { thing, .. } => self.is_open(thing),
            Event::Imported { rows, .. } => keep(rows, |(who, _)| self.who(who)),
            Event::EditedByHand(edit) => {
                let mut changes = std::mem::take(&mut edit.changes);
                // The rest counts and quotes other entries.
                let is_left = keep(&mut changes, |change| self.hand_change(change));
                *edit = HandEdit {
                    changes,
                    ..HandEdit::default()
                };
                is_left
            }
            Event::CopiedBack { .. } => {
                *event = Event::EditedByHand(HandEdit::default());
                true
            }
            Event::NamedGm(_)
            | Event::RemovedGm(_)
            | Event::Renamed(_)
            | Event::SavedLoadout(_)
            | Event::RemovedLoadout(_)
            | Event::AddedToCatalogue(_)
            | Event::RemovedFromCatalogue(_)
            | Event::SwitchedRules { .. }
            | Event::SetSwitches(_)
            | Event::ImportedParty { .. }
            | Event::Marked(_)
            | Event::Restored(_)
            | Event::Worded(_) => true,
        }
    }

    fn is_open(&self, thing: &Thing) -> bool {
        !self.0.hides_row(thing.id) && self.0.other_name(thing.id).is_none()
    }

    fn name(&self, id: ItemId, name: &mut Name) -> bool {
        if let Some(other) = self.0.other_name(id) {
            name.clone_from(other);
        }
        !self.0.hides_row(id)
    }

    fn thing(&self, thing: &mut Thing) -> bool {
        self.name(thing.id, &mut thing.name)
    }

    fn things(&self, things: &mut Vec<Thing>) -> bool {
        keep(things, |thing| self.thing(thing))
    }

    fn who(&self, who: &Who) -> bool {
        !self.0.hides_carrier(who.id)
    }

    fn place(&self, place: &mut Location) -> bool {
        self.who(&place.carrier)
            && match &mut place.part {
                Part::Whole | Part::Place(_) => true,
                Part::Inside(bag) | Part::Outside(bag) => self.name(bag.id, &mut bag.name),
            }
    }

    fn places(&self, places: &mut Vec<Location>) -> bool {
        keep(places, |place| self.place(place))
    }

    fn located(&self, one: &mut Located) -> bool {
        self.thing(&mut one.thing) && self.place(&mut one.at)
    }

    fn taken(&self, taken: &mut Taken) -> bool {
        self.thing(&mut taken.thing) && self.place(&mut taken.from)
    }

    fn time(&self, passed: &mut TimePassed) -> bool {
        let TimePassed {
            span: _,
            until: _,
            eaten,
            fed,
            short: _,
            gone_out,
            recharged,
            worn_off: _,
            rested: _,
        } = passed;
        self.things(eaten);
        self.things(fed);
        gone_out.retain_mut(|light| self.located(light));
        recharged.retain(|(thing, _)| self.is_open(thing));
        true
    }

    fn hand_change(&self, change: &mut HandChange) -> bool {
        match change {
            HandChange::Came(thing) | HandChange::Went(thing) | HandChange::Changed(thing) => {
                self.thing(thing)
            }
            HandChange::Became { from, to } => self.thing(from) && self.thing(to),
            HandChange::Joined(who) | HandChange::Left(who) | HandChange::CarrierChanged(who) => {
                self.who(who)
            }
            HandChange::Settings => true,
        }
    }
}

fn can_be_seen(change: &ItemChange, is_identified: bool) -> bool {
    match change {
        ItemChange::Hidden(_) | ItemChange::Looks(Some(_)) | ItemChange::GmNote => false,
        ItemChange::Name(_)
        | ItemChange::Value(_)
        | ItemChange::Role
        | ItemChange::Container
        | ItemChange::Tags
        | ItemChange::Magic
        | ItemChange::Charges(_)
        | ItemChange::Looks(None) => is_identified,
        ItemChange::Qty { .. }
        | ItemChange::Weight(_)
        | ItemChange::Lot(_)
        | ItemChange::Bulk(_)
        | ItemChange::Size(_)
        | ItemChange::Hands(_)
        | ItemChange::Armour
        | ItemChange::Note
        | ItemChange::Pinned(_)
        | ItemChange::Handy(_)
        | ItemChange::Burns(_) => true,
    }
}
