//! The party as players see it.

use crate::events::Secrecy;
use crate::party::{
    Carrier, Container, Item, ItemKind, ItemState, Loadout, Note, Party, Place, Role, Secrets,
    SettingChange, Spot, Step,
};
use crate::rules::{Ledger, Rules};
use std::sync::Arc;

/// Every player sees the same. What has no secret is shared with the party itself.
pub fn veiled(truth: &Ledger) -> Ledger {
    let party = truth.party();
    let mut seen = truth.clone();
    let mut take = |step| {
        _ = seen
            .apply(step)
            .expect("a sound party can lose any of its secrets")
    };
    for carrier in party.carriers() {
        if carrier.hidden {
            take(Step::Leave {
                carrier: carrier.clone().into(),
            });
            continue;
        }
        if !carrier.gm_note.is_empty() {
            take(Step::EditCarrier {
                from: carrier.bare().into(),
                to: without_note(carrier.bare()).into(),
            });
        }
        for item in carrier.carried.iter().rev().filter(|item| item.is_hidden()) {
            take(Step::Remove {
                at: Spot::On(carrier.id, Place::Carried),
                item: item.clone(),
            });
        }
        let found = carrier.found_items().flat_map(|item| item.and_contents());
        for item in found.filter(|item| item.secrets.is_some()) {
            take(Step::EditItem {
                from: item.bare().into(),
                to: masked(&item.bare(), truth.rules()).into(),
            });
        }
    }
    if party.has_secrets() {
        seen.change_loadouts(|loadout| veil_loadout(loadout, party));
    }
    seen
}

fn without_note(carrier: Carrier) -> Carrier {
    Carrier {
        gm_note: Note::default(),
        hidden: false,
        ..carrier
    }
}

/// A row and all that it holds, without their secrets.
pub(super) fn masked(item: &Item, rules: &Rules) -> Item {
    let mut item = item.clone();
    item.for_each_mut(&mut |row| {
        let looks = row.secrets.take().and_then(|secrets| secrets.looks);
        if let Some(looks) = looks {
            (row.kind, row.state) = (felt(row, rules), seen(row));
            row.name = looks.clone();
            row.secrets = Some(
                Secrets {
                    looks: Some(looks),
                    ..Secrets::default()
                }
                .into(),
            );
        }
    });
    item
}

/// What anyone can tell of an unidentified thing by picking it up.
fn felt(item: &Item, rules: &Rules) -> ItemKind {
    let ItemKind {
        lot,
        weight,
        value: _,
        bulk,
        size,
        hands,
        role,
        wear,
        coin,
        armour,
        container,
        magic: _,
        tags: _,
    } = item.kind.clone();
    let as_gear = Item::of_kind(item.name.clone(), ItemKind::default());
    // Only a value makes a thing treasure, but some games weigh nothing else.
    let is_plain = role == Role::Treasure && rules.weighs(&as_gear);
    // What a bag holds, and how much of that is felt, would tell a magic one.
    let shape = |bag: Box<Container>| {
        Container {
            hung: bag.hung,
            outside: bag.outside,
            ignores: bag.ignores,
            ..Container::default()
        }
        .into()
    };
    ItemKind {
        lot,
        weight,
        value: None,
        bulk,
        size,
        hands,
        role: if is_plain { Role::Gear } else { role },
        wear,
        coin,
        armour,
        container: container.map(shape),
        magic: None,
        tags: Vec::new(),
    }
}

/// Helpings can be counted by eye, but charges cannot.
fn seen(item: &Item) -> ItemState {
    let ItemState {
        note,
        as_found,
        pinned,
        handy,
        dropped,
        charges: _,
        attuned: _,
        lit,
        burns,
    } = item.state.clone();
    ItemState {
        note,
        as_found,
        pinned,
        handy,
        dropped,
        charges: item.uses(),
        attuned: None,
        lit,
        burns,
    }
}

fn veil_loadout(loadout: &mut Loadout, truth: &Party) {
    loadout
        .rows
        .retain(|row| !truth.is_hidden(row.id) && !truth.carrier(row.on).is_ok_and(|on| on.hidden));
    for row in &mut loadout.rows {
        if let Some(looks) = truth.item(row.id).ok().and_then(|item| item.looks()) {
            row.name = looks.clone();
        }
    }
}

/// An entry's steps, as they apply to what players see.
pub fn veiled_steps(steps: &[Step], of: &Secrecy, truth: &Ledger) -> Vec<Step> {
    let mask = |item: &Item| masked(item, truth.rules());
    let mask_carrier = |carrier: &Carrier| {
        let mut seen = without_note(carrier.bare());
        for place in Place::ALL {
            let found = carrier.place(place).iter().filter(|item| !item.is_hidden());
            *seen.place_mut(place) = found.map(|item| Arc::new(mask(item))).collect();
        }
        seen
    };
    let is_open = |step: &&Step| {
        !(step.item().is_some_and(|id| of.hidden.items.contains(&id))
            || step
                .carrier()
                .is_some_and(|id| of.hidden.carriers.contains(&id)))
    };
    let veil = |step: &Step| {
        Some(match step.clone() {
            Step::Insert { at, index, item } => Step::Insert {
                at,
                index,
                item: mask(&item).into(),
            },
            Step::Remove { at, item } => Step::Remove {
                at,
                item: mask(&item).into(),
            },
            Step::Count {
                id,
                at,
                of: thing,
                by,
            } if let Some(looks) = of.looks.get(&id) => Step::Count {
                id,
                at,
                of: thing.disguised_as(looks.clone()),
                by,
            },
            Step::EditItem { from, to } if mask(&from) == mask(&to) => return None,
            Step::EditItem { from, to } => Step::EditItem {
                from: mask(&from).into(),
                to: mask(&to).into(),
            },
            Step::Join { index, carrier } => Step::Join {
                index,
                carrier: mask_carrier(&carrier).into(),
            },
            Step::Leave { carrier } => Step::Leave {
                carrier: mask_carrier(&carrier).into(),
            },
            Step::EditCarrier { from, to } => Step::EditCarrier {
                from: mask_carrier(&from).into(),
                to: mask_carrier(&to).into(),
            },
            Step::Set(SettingChange::Loadout(change)) => Step::Set(SettingChange::Loadout(
                change.map(|loadout| veil_loadout(loadout, truth.party())),
            )),
            step @ (Step::Count { .. }
            | Step::Move { .. }
            | Step::MoveCarrier { .. }
            | Step::Set(_)) => step,
        })
    };
    steps.iter().filter(is_open).filter_map(veil).collect()
}
