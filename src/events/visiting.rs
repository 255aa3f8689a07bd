//! Every row and carrier that an event names, so that each can be given another id or name.

use super::details::{CarrierChange, Concealed, Goal, Movement, Taken};
use super::event::{Event, HandChange};
use super::subjects::{Located, Location, Part, Thing, Who};
use crate::party::{CarrierId, ItemId, Name};

pub enum Subject<'a> {
    Row(&'a mut ItemId, Option<&'a mut Name>),
    Carrier(&'a mut CarrierId),
}

impl Event {
    pub fn visit(&mut self, visit: &mut dyn FnMut(Subject)) {
        Visitor(visit).event(self);
    }
}

struct Visitor<'a>(&'a mut dyn FnMut(Subject));

impl Visitor<'_> {
    fn thing(&mut self, thing: &mut Thing) -> &mut Self {
        self.0(Subject::Row(&mut thing.id, Some(&mut thing.name)));
        self
    }

    fn who(&mut self, who: &mut Who) -> &mut Self {
        self.0(Subject::Carrier(&mut who.id));
        self
    }

    fn place(&mut self, place: &mut Location) -> &mut Self {
        if let Part::Inside(bag) | Part::Outside(bag) = &mut place.part {
            self.0(Subject::Row(&mut bag.id, Some(&mut bag.name)));
        }
        self.who(&mut place.carrier)
    }

    fn located(&mut self, one: &mut Located) -> &mut Self {
        self.thing(&mut one.thing).place(&mut one.at)
    }

    fn taken(&mut self, taken: &mut Taken) -> &mut Self {
        self.thing(&mut taken.thing).place(&mut taken.from)
    }

    fn each<T>(
        &mut self,
        all: impl IntoIterator<Item = T>,
        visit: impl Fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        all.into_iter().fold(self, visit)
    }

    fn event(&mut self, event: &mut Event) -> &mut Self {
        match event {
            Event::Added { things, to, .. }
            | Event::Hid(Concealed::Things(things, to))
            | Event::Revealed(Concealed::Things(things, to)) => {
                self.each(things, Self::thing).each(to, Self::place)
            }
            Event::EditedItem { thing, at, .. } => self.thing(thing).place(at),
            Event::Removed(all) => self.each(all, Self::taken),
            Event::Used { taken, .. } => self.taken(taken),
            Event::SpentCharges { one, .. } | Event::Doused { one, .. } => self.located(one),
            Event::Attuned { who, thing, ended } => {
                self.who(who).thing(thing).each(ended, Self::thing)
            }
            Event::EndedAttunement { who, thing }
            | Event::DroppedPack {
                carrier: who,
                pack: thing,
            } => self.who(who).thing(thing),
            Event::Lit { one, oil, .. } => self.located(one).each(oil, Self::taken),
            Event::Waited(passed) => self
                .each(passed.eaten.iter_mut().chain(&mut passed.fed), Self::thing)
                .each(&mut passed.short, |all, short| all.who(&mut short.who))
                .each(&mut passed.gone_out, Self::located)
                .each(&mut passed.recharged, |all, (thing, _)| all.thing(thing))
                .each(&mut passed.rested, Self::who)
                .each(&mut passed.worn_off, |all, (who, _)| all.who(who)),
            Event::Several(events) | Event::KeptTrial { events, .. } => {
                self.each(events, Self::event)
            }
            Event::Moved(Movement {
                things,
                from,
                to,
                landed,
                left,
            }) => {
                landed
                    .iter_mut()
                    .for_each(|id| self.0(Subject::Row(id, None)));
                self.each(things.iter_mut().chain(left), Self::thing)
                    .each(from.iter_mut().chain(to), Self::place)
            }
            Event::Sorted { at, .. } => self.place(at),
            Event::Reordered { thing, .. }
            | Event::Reached { thing, .. }
            | Event::Identified { thing, .. } => self.thing(thing),
            Event::PickedUp { carrier, things }
            | Event::Hid(Concealed::Stash(carrier, things))
            | Event::Revealed(Concealed::Stash(carrier, things)) => {
                self.who(carrier).each(things, Self::thing)
            }
            Event::CarriedOut { goal, moves } => {
                if let Goal::Shed(who) = goal {
                    self.who(who);
                }
                self.each(moves, |all, made| {
                    all.thing(&mut made.thing).each(&mut made.to, Self::place)
                })
            }
            Event::Paid {
                payer, with, to, ..
            } => self.who(payer).each(with.iter_mut().chain(to), Self::who),
            Event::SharedOut { among, .. } => {
                self.each(among, |all, sharer| all.who(&mut sharer.who))
            }
            Event::Bought {
                things,
                to,
                payer,
                with,
                ..
            } => self
                .who(payer)
                .each(with, Self::who)
                .each(things, Self::thing)
                .each(to, Self::place),
            Event::Sold(sales) => self.each(sales, |all, sale| all.taken(&mut sale.taken)),
            Event::Split { stash, among, .. } => self
                .who(stash)
                .each(among, |all, sharer| all.who(&mut sharer.who)),
            Event::Dealt { stash, hands } => self.who(stash).each(hands, |all, hand| {
                all.who(&mut hand.who).each(&mut hand.things, Self::thing)
            }),
            Event::Exchanged { carrier, .. }
            | Event::AddedCarrier { carrier, .. }
            | Event::MovedCarrier { carrier, .. }
            | Event::RemovedCarrier { carrier, .. } => self.who(carrier),
            Event::EditedCarrier { carrier, changes } => {
                self.who(carrier).each(changes, |all, change| match change {
                    CarrierChange::Rides(other) | CarrierChange::Pulls(other) => {
                        all.each(other, Self::who)
                    }
                    _ => all,
                })
            }
            Event::Imported { rows, .. } => self.each(rows, |all, (who, _)| all.who(who)),
            Event::EditedByHand(edit) => self.each(&mut edit.changes, |all, change| match change {
                HandChange::Came(thing) | HandChange::Went(thing) | HandChange::Changed(thing) => {
                    all.thing(thing)
                }
                HandChange::Became { from, to } => all.thing(from).thing(to),
                HandChange::Joined(who)
                | HandChange::Left(who)
                | HandChange::CarrierChanged(who) => all.who(who),
                HandChange::Settings => all,
            }),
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
            | Event::CopiedBack { .. }
            | Event::Worded(_) => self,
        }
    }
}
