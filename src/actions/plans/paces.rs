//! The speeds that a party could have, and what holds it back.

use crate::events::{Hindrance, Who};
use crate::party::{Carrier, CarrierId, CarrierKind, Speed};
use crate::rules::{Ledger, Load};
use std::collections::BTreeSet;

/// The speeds above 0 that the party could move at under some load, fastest first.
pub fn paces(ledger: &Ledger) -> Vec<Speed> {
    let mut all = BTreeSet::new();
    let mut top_speeds = Vec::new();
    for carrier in ledger.travellers() {
        let speeds = possible_speeds(ledger, carrier);
        if let Some(&top) = speeds.last() {
            top_speeds.push(top);
        }
        all.extend(speeds);
    }
    let Some(fastest) = top_speeds.into_iter().min() else {
        return Vec::new();
    };
    all.retain(|&speed| speed > Speed::ZERO && speed <= fastest);
    all.into_iter().rev().collect()
}

/// A speed changes only at a bound, so a load just under each bound finds them all.
fn possible_speeds(ledger: &Ledger, carrier: &Carrier) -> BTreeSet<Speed> {
    let standing = ledger.standing(carrier);
    let mut loads = vec![Load::ZERO, standing.load];
    if let Some(burden) = &standing.burden {
        for &bound in burden.limits.bounds.iter().chain(&burden.limits.free_load) {
            let just_under = bound - Load::from_grains(1);
            loads.push(just_under.max(Load::ZERO));
        }
    }
    let speed_under = |load| ledger.speed_with(carrier, load - standing.load);
    loads.into_iter().filter_map(speed_under).collect()
}

/// None for a stash, or a carrier that is not in the party.
pub(super) fn speed_of(ledger: &Ledger, carrier: CarrierId) -> Option<Speed> {
    let carrier = ledger.party().carrier(carrier).ok()?;
    ledger.standing(carrier).speed()
}

/// Why a carrier can go no faster, however little it carries.
pub(super) fn hindrance(ledger: &Ledger, carrier: &Carrier) -> Hindrance {
    let at_best = match carrier.kind {
        CarrierKind::Vehicle => ledger.standing(carrier).burden,
        _ => Some(ledger.rules().burden(carrier, Load::ZERO)),
    };
    Hindrance {
        carrier: Who::of(carrier),
        kind: carrier.kind,
        at_best: at_best.map(Box::new),
    }
}
