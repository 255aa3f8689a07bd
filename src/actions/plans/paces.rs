//! Who comes along, the speeds that they could have, and what holds them back.

use crate::events::{Hindrance, PlanNote, Who};
use crate::party::{Carrier, CarrierId, CarrierKind, Speed};
use crate::rules::{Ledger, Load};
use std::collections::BTreeSet;

/// The travellers, and whoever rides with them.
pub fn company(ledger: &Ledger) -> Vec<&Carrier> {
    let party = ledger.party();
    let travellers: BTreeSet<_> = ledger.travellers().map(|carrier| carrier.id).collect();
    let travels = |carrier: &Carrier| travellers.contains(&carrier.id);
    let present = party.present().filter(|carrier| !carrier.fallen);
    present
        .filter(|carrier| party.bearers(carrier).any(travels))
        .collect()
}

/// The speeds above 0 that the party could move at under some load, fastest first.
pub fn paces(ledger: &Ledger) -> Vec<Speed> {
    let speeds: Vec<_> = ledger
        .travellers()
        .map(|carrier| speeds(ledger, carrier))
        .collect();
    let fastest = speeds
        .iter()
        .map(|own| own.first().copied())
        .min()
        .flatten();
    let all: BTreeSet<_> = speeds.into_iter().flatten().collect();
    all.into_iter()
        .rev()
        .filter(|&speed| Some(speed) <= fastest)
        .collect()
}

/// The same for one carrier. A speed changes only at a bound, so a load just under each finds them all.
pub fn speeds(ledger: &Ledger, carrier: &Carrier) -> Vec<Speed> {
    let standing = ledger.standing(carrier);
    let mut loads = vec![Load::ZERO, standing.load];
    if let Some(burden) = &standing.burden {
        let bounds = burden.limits.bounds.iter().chain(&burden.limits.free_load);
        loads.extend(bounds.map(|&bound| (bound - Load::from_grains(1)).max(Load::ZERO)));
    }
    let speed_under = |load| ledger.speed_with(carrier, load - standing.load);
    let speeds: BTreeSet<_> = loads.into_iter().filter_map(speed_under).collect();
    speeds
        .into_iter()
        .rev()
        .filter(|&speed| speed > Speed::ZERO)
        .collect()
}

/// The speed that plans go by. 0 for a stash, or a carrier that is not in the party.
pub fn going(ledger: &Ledger, carrier: CarrierId) -> Speed {
    let carrier = ledger.party().carrier(carrier).ok();
    carrier
        .and_then(|carrier| ledger.standing(carrier).going())
        .unwrap_or_default()
}

/// Why a carrier can go no faster, however little it carries.
pub fn hindrance(ledger: &Ledger, carrier: &Carrier) -> Hindrance {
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

/// What keeps a carrier from going any faster than it does.
pub fn why_no_faster(ledger: &Ledger, carrier: &Carrier) -> PlanNote {
    let any_faster = going(ledger, carrier.id) + Speed::from_grains(1);
    match ledger.headroom(carrier, any_faster) {
        Some(room) => PlanNote::MustShed {
            carrier: Who::of(carrier),
            weight: ledger.rules().least_to_shed(Load::ZERO - room),
        },
        None => PlanNote::Hindered(hindrance(ledger, carrier)),
    }
}

/// What holds the party to its pace. What no lightening can mend comes first.
pub fn why_the_pace(ledger: &Ledger) -> Option<PlanNote> {
    let pace = ledger.going()?;
    if pace > Speed::ZERO && !ledger.rules().has_speeds() {
        return None;
    }
    let slowest = ledger
        .travellers()
        .filter(|carrier| going(ledger, carrier.id) == pace);
    let reasons = slowest.map(|carrier| why_no_faster(ledger, carrier));
    reasons.min_by_key(|reason| matches!(reason, PlanNote::MustShed { .. }))
}
