//! What an edit did: who, what, where and how much.
//!
//! Events are stored in the log. A new variant, or a field with a default, is safe to add; any
//! other change needs a new version of the log.

use super::any_size;
use super::details::{
    CarrierChange, Coins, Concealed, Delivery, Goal, Hand, ItemChange, Movement, ReachStep, Sale,
    Sharer, SortBy, Taken, Way,
};
use super::subjects::{Located, Location, Thing, Who};
use super::time::TimePassed;
use crate::party::{CarrierKind, Charges, Minutes, Money, Name, Note, Qty, Role, is_default};
use crate::rules::Load;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Added {
        things: Vec<Thing>,
        to: Vec<Location>,
        /// How they were found, where no row keeps that.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        found: Vec<Note>,
    },
    EditedItem {
        thing: Thing,
        at: Location,
        changes: Vec<ItemChange>,
    },
    Removed(Vec<Taken>),
    Used {
        taken: Taken,
        role: Role,
        left: u64,
        #[serde(default, skip_serializing_if = "is_default")]
        is_drink: bool,
    },
    SpentCharges {
        one: Located,
        count: Qty,
        left: Charges,
    },
    Attuned {
        who: Who,
        thing: Thing,
        /// The bonds that had to give way.
        #[serde(default, skip_serializing_if = "is_default")]
        ended: Vec<Thing>,
    },
    EndedAttunement {
        who: Who,
        thing: Thing,
    },
    Lit {
        one: Located,
        burns: Option<Minutes>,
        oil: Option<Taken>,
        /// It was only topped up.
        was_lit: bool,
    },
    Doused {
        one: Located,
        burns: Option<Minutes>,
    },
    Waited(Box<TimePassed>),
    /// The same was done to each of some marked rows.
    Several(Vec<Event>),
    Moved(Movement),
    Reordered {
        thing: Thing,
        way: Way,
    },
    Sorted {
        at: Location,
        by: SortBy,
    },
    DroppedPack {
        carrier: Who,
        pack: Thing,
    },
    PickedUp {
        carrier: Who,
        things: Vec<Thing>,
    },
    Reached {
        thing: Thing,
        steps: Vec<ReachStep>,
    },
    CarriedOut {
        goal: Goal,
        moves: Vec<Delivery>,
    },

    Paid {
        payer: Who,
        /// The others who shared the bill.
        #[serde(default, skip_serializing_if = "is_default")]
        with: Vec<Who>,
        #[serde(with = "any_size")]
        amount: Money,
        to: Option<Who>,
        change: Money,
        #[serde(default, skip_serializing_if = "is_default")]
        reason: Note,
    },
    Bought {
        things: Vec<Thing>,
        to: Vec<Location>,
        payer: Who,
        #[serde(default, skip_serializing_if = "is_default")]
        with: Vec<Who>,
        price: Money,
        #[serde(with = "any_size")]
        left: Money,
    },
    Sold(Vec<Sale>),
    Exchanged {
        carrier: Who,
        given: Vec<Coins>,
        got: Vec<Coins>,
        #[serde(with = "any_size")]
        lighter_by: Load,
    },
    Split {
        stash: Who,
        among: Vec<Sharer>,
        #[serde(with = "any_size")]
        full_share: Money,
        #[serde(with = "any_size")]
        left: Money,
    },
    /// The coins that were won, and what finds were sold for, in town.
    SharedOut {
        #[serde(with = "any_size")]
        coins: Money,
        #[serde(with = "any_size")]
        proceeds: Money,
        among: Vec<Sharer>,
        #[serde(with = "any_size")]
        full_share: Money,
    },
    Dealt {
        stash: Who,
        hands: Vec<Hand>,
    },

    AddedCarrier {
        carrier: Who,
        kind: CarrierKind,
        like: Option<Name>,
    },
    EditedCarrier {
        carrier: Who,
        changes: Vec<CarrierChange>,
    },
    /// To this number on the strip.
    MovedCarrier {
        carrier: Who,
        place: usize,
    },
    RemovedCarrier {
        carrier: Who,
        left_things: bool,
    },

    Hid(Concealed),
    Revealed(Concealed),
    Identified {
        thing: Thing,
        looked: Name,
    },
    NamedGm(Name),
    RemovedGm(Name),

    Renamed(Name),
    SavedLoadout(Name),
    RemovedLoadout(Name),
    AddedToCatalogue(Name),
    RemovedFromCatalogue(Name),
    SwitchedRules {
        name: Name,
        house_rules: bool,
    },
    /// Each switch with its new choice.
    SetSwitches(Vec<(Name, Name)>),

    /// How many rows went to each carrier.
    Imported {
        file: String,
        rows: Vec<(Who, usize)>,
    },
    ImportedParty {
        file: String,
        name: Name,
    },

    /// The start of a game night, with its title.
    Marked(Option<Name>),
    /// When the backup was made.
    Restored(Timestamp),
    KeptTrial {
        began: Timestamp,
        events: Vec<Event>,
    },
    EditedByHand(HandEdit),
    /// An older save was put in the place of the newest, untouched.
    CopiedBack {
        edits: usize,
    },
    /// Version 1 of the log kept only the sentence.
    Worded(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HandEdit {
    /// The time of the newest entry when the editor opened the save. None before any entry.
    pub opened_at: Option<Timestamp>,
    pub changes: Vec<HandChange>,
    /// How many edits, made while the editor had the save open, were made again on top.
    #[serde(skip_serializing_if = "is_default")]
    pub made_again: usize,
    /// Those that could not be.
    #[serde(skip_serializing_if = "is_default")]
    pub lost: Vec<LostEdit>,
    /// What an earlier save from the same opening changed, and this one does not.
    #[serde(skip_serializing_if = "is_default")]
    pub taken_back: Vec<HandChange>,
    /// Others are lost that cannot be named, since the log is damaged there.
    #[serde(skip_serializing_if = "is_default")]
    pub is_log_damaged: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum HandChange {
    Came(Thing),
    Went(Thing),
    Became {
        from: Thing,
        to: Thing,
    },
    /// In anything but its name and quantity.
    Changed(Thing),
    Joined(Who),
    Left(Who),
    CarrierChanged(Who),
    Settings,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LostEdit {
    pub by: Name,
    pub kind: EntryKind,
    pub event: Event,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum EntryKind {
    #[default]
    Edit,
    /// Of the edit with this number.
    Undo(u64),
    Redo(u64),
}

impl Event {
    pub fn of_all(mut events: Vec<Self>) -> Self {
        if events.len() == 1 {
            events.remove(0)
        } else {
            Self::Several(events)
        }
    }

    /// Itself, or all the events that it is made of.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Several(events) | Self::KeptTrial { events, .. } => {
                events.iter().flat_map(Self::parts).collect()
            }
            _ => vec![self],
        }
    }

    /// The things that it names.
    pub fn things(&self) -> Vec<&Thing> {
        match self {
            Self::Added { things, .. }
            | Self::Bought { things, .. }
            | Self::PickedUp { things, .. }
            | Self::Hid(Concealed::Stash(_, things) | Concealed::Things(things, _))
            | Self::Revealed(Concealed::Stash(_, things) | Concealed::Things(things, _))
            | Self::Moved(Movement { things, .. }) => things.iter().collect(),
            Self::EditedItem { thing, .. }
            | Self::Reordered { thing, .. }
            | Self::Identified { thing, .. }
            | Self::Reached { thing, .. }
            | Self::Attuned { thing, .. }
            | Self::EndedAttunement { thing, .. }
            | Self::DroppedPack { pack: thing, .. }
            | Self::Used {
                taken: Taken { thing, .. },
                ..
            } => vec![thing],
            Self::SpentCharges { one, .. } | Self::Lit { one, .. } | Self::Doused { one, .. } => {
                vec![&one.thing]
            }
            Self::Waited(passed) => passed.things().collect(),
            Self::Removed(all) => all.iter().map(|taken| &taken.thing).collect(),
            Self::Sold(sales) => sales.iter().map(|sale| &sale.taken.thing).collect(),
            Self::CarriedOut { moves, .. } => {
                moves.iter().map(|delivery| &delivery.thing).collect()
            }
            Self::Dealt { hands, .. } => hands.iter().flat_map(|hand| &hand.things).collect(),
            Self::KeptTrial { events, .. } | Self::Several(events) => {
                events.iter().flat_map(Self::things).collect()
            }
            Self::EditedByHand(edit) => edit.changes.iter().filter_map(HandChange::thing).collect(),
            Self::Sorted { .. }
            | Self::Paid { .. }
            | Self::Exchanged { .. }
            | Self::Split { .. }
            | Self::SharedOut { .. }
            | Self::MovedCarrier { .. }
            | Self::AddedCarrier { .. }
            | Self::EditedCarrier { .. }
            | Self::RemovedCarrier { .. }
            | Self::NamedGm(_)
            | Self::RemovedGm(_)
            | Self::Renamed(_)
            | Self::SavedLoadout(_)
            | Self::RemovedLoadout(_)
            | Self::AddedToCatalogue(_)
            | Self::RemovedFromCatalogue(_)
            | Self::SwitchedRules { .. }
            | Self::SetSwitches(_)
            | Self::Imported { .. }
            | Self::ImportedParty { .. }
            | Self::Marked(_)
            | Self::Restored(_)
            | Self::CopiedBack { .. }
            | Self::Worded(_) => Vec::new(),
        }
    }
}

impl HandChange {
    fn thing(&self) -> Option<&Thing> {
        match self {
            Self::Came(thing)
            | Self::Went(thing)
            | Self::Became { from: thing, .. }
            | Self::Changed(thing) => Some(thing),
            Self::Joined(_) | Self::Left(_) | Self::CarrierChanged(_) | Self::Settings => None,
        }
    }
}

impl HandEdit {
    /// Whether play went on while the editor had the save open.
    pub fn was_stale(&self) -> bool {
        self.made_again > 0
            || !self.lost.is_empty()
            || self.is_log_damaged
            || !self.taken_back.is_empty()
    }
}
