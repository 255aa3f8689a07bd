//! The speeds that a party could have, and what holds it back.

use crate::events::{Hindrance, Who};
use crate::party::{Carrier, CarrierKind, Speed, Weight};
use crate::rules::Ledger;
use std::collections::BTreeSet;

/// The speeds above 0 that the party could move at under some load, fastest first.
pub fn paces(ledger: &Ledger) -> Vec<Speed> {
    let speeds_of = |carrier: &Carrier| -> BTreeSet<Speed> {
        let standing = ledger.standing(carrier);
        let limits = standing
            .burden
            .iter()
            .flat_map(|burden| burden.limits.bounds.iter().chain(&burden.limits.free_load));
        let loads = limits
            .map(|&bound| (bound - Weight::from_grains(1)).max(Weight::ZERO))
            .chain([Weight::ZERO, standing.load]);
        loads
            .filter_map(|load| ledger.speed_with(carrier, load - standing.load))
            .collect()
    };
    let speeds: Vec<_> = ledger.travellers().map(speeds_of).collect();
    let fastest = speeds
        .iter()
        .filter_map(|speeds| speeds.last().copied())
        .min();
    let all: BTreeSet<_> = speeds.into_iter().flatten().collect();
    all.into_iter()
        .rev()
        .filter(|&speed| speed > Speed::ZERO && Some(speed) <= fastest)
        .collect()
}

pub(super) fn hindrance(ledger: &Ledger, carrier: &Carrier) -> Hindrance {
    let at_best = match carrier.kind {
        CarrierKind::Vehicle => ledger.standing(carrier).burden,
        _ => Some(ledger.rules().burden(carrier, Weight::ZERO)),
    };
    Hindrance {
        carrier: Who::of(carrier),
        kind: carrier.kind,
        at_best: at_best.map(Box::new),
    }
}
