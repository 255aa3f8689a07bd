//! Lines of the log as the first release wrote them, read into today's types.

use super::record::{Link, Record};
use crate::events::{Entry, EntryKind, Event, Flow, Touched, Trail};
use crate::party::ron::read_ron;
use crate::party::{Carrier, CarrierId, Item, ItemId, Likeness, Name, Qty, Settings, Spot, Step};
use crate::wording;
use jiff::Timestamp;
use serde::Deserialize;
use std::collections::BTreeSet;
use std::sync::Arc;

pub fn record(line: &str) -> Option<Record> {
    let old: OldEntry = read_ron(line).ok()?;
    let event = match old.deed {
        Deed::Mark => Event::Marked(wording::title_of_old_mark(&old.text)),
        _ => wording::event_of_old_entry(&old.text),
    };
    let entry = Entry {
        number: old.number,
        time: old.time,
        kind: match old.deed {
            Deed::Undo(edit) => EntryKind::Undo(edit),
            Deed::Redo(edit) => EntryKind::Redo(edit),
            Deed::Edit | Deed::Mark | Deed::Outside => EntryKind::Edit,
        },
        // Only its steps can tell whether it changed the rules.
        touched: Touched {
            carriers: old.carriers,
            items: old.items,
            rules: true,
        },
        trails: old
            .trails
            .into_iter()
            .map(|(from, to)| Trail(from, to))
            .collect(),
        flows: old.flows,
        ..Entry::new(old.by, event)
    };
    Some(Record {
        entry,
        previous: old.previous,
        checksum: old.checksum,
        offset: 0,
    })
}

/// An edit by hand was logged with no steps, so it has no way back.
pub fn steps(line: &str) -> Option<Vec<Step>> {
    let old: Vec<OldStep> = read_ron(line).ok()?;
    (!old.is_empty()).then(|| old.into_iter().flat_map(OldStep::migrated).collect())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OldEntry {
    number: u64,
    time: Timestamp,
    by: Name,
    text: String,
    #[serde(default)]
    deed: Deed,
    #[serde(default)]
    carriers: BTreeSet<CarrierId>,
    #[serde(default)]
    items: BTreeSet<ItemId>,
    #[serde(default)]
    trails: Vec<(ItemId, ItemId)>,
    #[serde(default)]
    flows: Vec<Flow>,
    previous: Option<Link>,
    checksum: u32,
}

#[derive(Default, Deserialize)]
enum Deed {
    #[default]
    Edit,
    Undo(u64),
    Redo(u64),
    Mark,
    Outside,
}

#[derive(Deserialize)]
enum OldStep {
    Insert {
        at: Spot,
        index: usize,
        item: Arc<Item>,
    },
    Remove {
        at: Spot,
        item: Arc<Item>,
    },
    Move {
        id: ItemId,
        qty: Qty,
        from: Spot,
        to: Spot,
        index: usize,
    },
    Count {
        id: ItemId,
        at: Spot,
        of: Likeness,
        by: i64,
    },
    Revise {
        from: Box<Item>,
        to: Box<Item>,
    },
    Join {
        index: usize,
        carrier: Arc<Carrier>,
    },
    Leave {
        carrier: Arc<Carrier>,
    },
    Alter {
        from: Box<Carrier>,
        to: Box<Carrier>,
    },
    Settle {
        from: Box<Settings>,
        to: Box<Settings>,
    },
}

impl OldStep {
    fn migrated(self) -> Vec<Step> {
        vec![match self {
            Self::Insert { at, index, item } => Step::Insert { at, index, item },
            Self::Remove { at, item } => Step::Remove { at, item },
            Self::Move {
                id,
                qty,
                from,
                to,
                index,
            } => Step::Move {
                id,
                qty,
                from,
                to,
                index,
            },
            Self::Count { id, at, of, by } => Step::Count { id, at, of, by },
            Self::Revise { from, to } => Step::EditItem { from, to },
            Self::Join { index, carrier } => Step::Join { index, carrier },
            Self::Leave { carrier } => Step::Leave { carrier },
            Self::Alter { from, to } => Step::EditCarrier { from, to },
            Self::Settle { from, to } => {
                return from.changes_to(&to).into_iter().map(Step::Set).collect();
            }
        }]
    }
}
