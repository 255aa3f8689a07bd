//! Ids for the rows that were typed into a save without one.

use super::save::Saved;
use crate::party::{Item, Name, Party, Renumbering, Result, Step};
use std::collections::{HashMap, HashSet, VecDeque};

#[derive(PartialEq, Eq, Hash)]
pub enum Named<'a> {
    Carrier(&'a Name),
    Item(&'a Name),
}

pub fn named_ids(party: &Party) -> impl Iterator<Item = (Named<'_>, u64)> {
    let carriers = party
        .carriers()
        .map(|carrier| (Named::Carrier(&carrier.name), carrier.id.0));
    carriers.chain(
        party
            .items()
            .map(|item| (Named::Item(&item.name), item.id.0)),
    )
}

pub fn brought_in(step: &Step) -> Vec<(Named<'_>, u64)> {
    fn named(item: &Item) -> (Named<'_>, u64) {
        (Named::Item(&item.name), item.id.0)
    }
    match step {
        Step::Insert { item, .. } => item.and_contents().map(named).collect(),
        Step::Join { carrier, .. } => {
            let itself = (Named::Carrier(&carrier.name), carrier.id.0);
            carrier.items().map(named).chain([itself]).collect()
        }
        _ => Vec::new(),
    }
}

/// The file's party, where what was typed without an id has that of a `known` namesake,
/// or else one that play has not used meanwhile.
pub fn with_ids_of<'n>(
    file: &Saved,
    written: &Saved,
    known: impl Iterator<Item = (Named<'n>, u64)>,
) -> Result<Party> {
    let party = file.ledger.party();
    let first_new = file.first_new_id;
    let mut taken: HashSet<_> = named_ids(party)
        .map(|(_, id)| id)
        .filter(|&id| id < first_new)
        .collect();
    let mut namesakes: HashMap<_, VecDeque<_>> = HashMap::new();
    for (name, id) in known.filter(|&(_, id)| taken.insert(id)) {
        namesakes.entry(name).or_default().push_back(id);
    }

    let shift = written.ledger.party().next_id().saturating_sub(first_new);
    let mut ids = HashMap::new();
    for (name, id) in named_ids(party).filter(|&(_, id)| id >= first_new) {
        ids.insert(
            id,
            namesakes
                .get_mut(&name)
                .and_then(VecDeque::pop_front)
                .unwrap_or(id + shift),
        );
    }
    let mut carriers: Vec<_> = party.carriers().cloned().collect();
    for carrier in &mut carriers {
        Renumbering(&|id| ids.get(&id).copied().unwrap_or(id)).carrier(carrier);
    }
    Party::assemble(party.settings().clone(), carriers, party.next_id() + shift)
        .map_err(|fault| fault.why)
}
