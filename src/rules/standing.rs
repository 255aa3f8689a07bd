//! A carrier's whole load, with riders and vehicles, and the party's pace.

use super::{Burden, Ledger, Rules};
use crate::party::{Carrier, CarrierId, CarrierKind, Place, Speed, Spot, Weight};

#[derive(Clone, Debug)]
pub struct Standing {
    pub load: Weight,
    /// Rows and bodies that belong in `load`, but whose weight is unknown.
    pub unknown: usize,
    /// The parts of `load` that are not items: riders, a vehicle, a flat figure for gear.
    pub extras: Vec<(String, Option<Weight>)>,
    /// None for a stash.
    pub burden: Option<Burden>,
}

impl Standing {
    pub fn speed(&self) -> Option<Speed> {
        self.burden.as_ref().map(|burden| burden.speed)
    }

    /// The load as a bare figure, with "+?" if something in it has no known weight.
    pub fn shown_load(&self, rules: &Rules) -> String {
        let limits = self.burden.iter().flat_map(|burden| {
            burden
                .limits
                .bounds
                .iter()
                .chain(&burden.ceiling)
                .chain(&burden.floor)
        });
        let load = rules.shown_unit().show_against(self.load, limits.copied());
        match self.unknown {
            0 => load,
            1 => load + "+?",
            unknown => format!("{load}+?×{unknown}"),
        }
    }
}

/// Weight imagined on one carrier, to ask what would happen.
type Supposed = (CarrierId, Weight);
const NOTHING: Supposed = (CarrierId::GROUND, Weight::ZERO);

impl Ledger {
    pub fn standing(&self, carrier: &Carrier) -> Standing {
        self.standing_if(carrier, NOTHING)
    }

    /// The speed that a carrier would have with more weight, or with less.
    pub fn speed_with(&self, carrier: &Carrier, more: Weight) -> Option<Speed> {
        self.standing_if(carrier, (carrier.id, more)).speed()
    }

    /// The most weight that a carrier can take on and keep `speed`; negative if it must shed.
    /// None if not even an empty load gives that speed.
    pub fn headroom(&self, carrier: &Carrier, speed: Speed) -> Option<Weight> {
        let keeps = |grains| {
            self.speed_with(carrier, Weight::from_grains(grains))
                .is_none_or(|s| s >= speed)
        };
        let (mut low, mut high) = (
            -self.standing(carrier).load.grains(),
            Weight::LARGEST.grains(),
        );
        keeps(low).then(|| {
            while low < high {
                let middle = high - (high - low) / 2;
                if keeps(middle) {
                    low = middle
                } else {
                    high = middle - 1
                }
            }
            Weight::from_grains(low)
        })
    }

    /// Those whose speed sets the pace: present, not riding, and not a parked vehicle.
    pub fn travellers(&self) -> impl Iterator<Item = &Carrier> {
        let party = self.party();
        party.carriers().filter(move |carrier| {
            let in_use = || {
                party
                    .team(carrier.id)
                    .chain(party.riders(carrier.id))
                    .any(|other| !other.away)
            };
            party.is_present(carrier)
                && carrier.rides.is_none()
                && (carrier.kind != CarrierKind::Vehicle || in_use())
        })
    }

    /// The speed of the slowest traveller.
    pub fn pace(&self) -> Option<Speed> {
        self.travellers()
            .filter_map(|carrier| self.standing(carrier).speed())
            .min()
    }

    fn standing_if(&self, carrier: &Carrier, supposed: Supposed) -> Standing {
        let mut standing = self.load_if(carrier, supposed);
        if carrier.is_stash() {
            return standing;
        }
        let mut burden = self.rules().burden(carrier, standing.load);
        let dragged = self.total(Spot::On(carrier.id, Place::Dragged)).weight;
        if burden
            .limits
            .feats
            .is_some_and(|feats| dragged > feats.drag)
        {
            burden.slow_to(Speed::ZERO, || "dragging too much".into());
        }
        if carrier.kind == CarrierKind::Vehicle {
            let team = self.party().team(carrier.id).filter(|animal| !animal.away);
            let slowest = team
                .filter_map(|animal| {
                    Some((self.standing_if(animal, supposed).speed()?, &animal.name))
                })
                .min();
            match slowest {
                Some((speed, name)) => burden.slow_to(speed, || name.to_string()),
                None => burden.slow_to(Speed::ZERO, || "want of a team".into()),
            }
        }
        standing.burden = Some(burden);
        standing
    }

    fn load_if(&self, carrier: &Carrier, supposed: Supposed) -> Standing {
        let (party, rules, scale) = (self.party(), self.rules(), self.scale(carrier));
        let drags_aside = rules
            .set
            .feats
            .as_ref()
            .is_some_and(|feats| !feats.dragged_is_load);
        let places = Place::ALL
            .into_iter()
            .filter(|&place| place != Place::Dragged || !drags_aside);
        let gear = places
            .map(|place| scale.total(Spot::On(carrier.id, place)))
            .reduce(|a, b| a + b)
            .unwrap_or_default();
        let mut standing = Standing {
            load: gear.weight
                + if supposed.0 == carrier.id {
                    supposed.1
                } else {
                    Weight::ZERO
                },
            unknown: gear.unknown.unsigned_abs() as usize,
            extras: Vec::new(),
            burden: None,
        };
        let mut add = |what: String, weight: Weight, unknown: usize| {
            standing.load += weight;
            standing.unknown += unknown;
            standing.extras.push((
                what,
                Some(weight).filter(|&weight| unknown == 0 || weight > Weight::ZERO),
            ));
        };
        if gear.gear > 0 && !carrier.is_stash() {
            add("Gear, flat".into(), rules.flat_gear(), 0);
        }
        let gross = |other: &Carrier| {
            let (load, body) = (self.load_if(other, supposed), rules.body_weight(other));
            (
                load.load + body.unwrap_or_default(),
                load.unknown + usize::from(body.is_none()),
            )
        };
        for rider in party.riders(carrier.id) {
            let (weight, unknown) = gross(rider);
            add(format!("{}, body and load", rider.name), weight, unknown);
        }
        if let Some(vehicle) = carrier
            .pulls
            .and_then(|id| party.carrier(id).ok())
            .filter(|v| v.rides.is_none() && !carrier.away)
        {
            // A team pulls together, each in proportion to its strength.
            let strength = |animal: &Carrier| {
                rules
                    .limits(animal)
                    .bounds
                    .last()
                    .map_or(0, |max| max.count_of(Weight::whole(1)))
                    .clamp(1, u32::MAX.into())
            };
            let team: i128 = party
                .team(vehicle.id)
                .filter(|animal| !animal.away)
                .map(strength)
                .sum();
            let (weight, unknown) = gross(vehicle);
            add(
                format!("Share of pulling {}", vehicle.name),
                (weight * rules.set.pulled).scaled(strength(carrier), team),
                unknown,
            );
        }
        standing
    }
}
