//! A carrier's whole load, with riders and vehicles, and the party's pace.

use super::burden::{Burden, Cause};
use super::ledger::Ledger;
use super::load::Load;
use super::party_rules::Rules;
use super::tally::Tally;
use crate::party::{Carrier, CarrierId, CarrierKind, Measure, Name, Place, Speed, Spot};

#[derive(Clone, Debug)]
pub struct Standing {
    pub load: Load,
    /// Rows and bodies that belong in `load`, but whose weight is unknown.
    pub unknown: usize,
    pub extras: Vec<Extra>,
    /// None for a stash.
    pub burden: Option<Burden>,
}

/// A part of a load that is not an item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extra {
    pub kind: ExtraKind,
    /// None if nothing of it has a known weight.
    pub load: Option<Load>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExtraKind {
    /// The flat figure for all gear that is not weighed.
    FlatGear,
    /// The body and load of this rider.
    Rider(Name),
    /// A share of pulling this vehicle.
    Pulling(Name),
    /// What is let off, since it is only dragged.
    Dragging,
}

/// A weight, and how many of its parts are unknown.
struct Gross {
    load: Load,
    unknown: usize,
}

/// Weight imagined on one carrier, to ask what would happen.
#[derive(Clone, Copy)]
struct Supposed {
    on: CarrierId,
    load: Load,
}

impl Supposed {
    const NOTHING: Self = Self {
        on: CarrierId::GROUND,
        load: Load::ZERO,
    };
}

impl Standing {
    pub fn speed(&self) -> Option<Speed> {
        self.burden.as_ref().map(|burden| burden.speed)
    }

    /// See [`Burden::going`].
    pub fn going(&self) -> Option<Speed> {
        self.burden.as_ref().map(Burden::going)
    }

    /// The load as a bare figure, with "+?" if something in it has no known weight.
    pub fn shown_load(&self, rules: &Rules) -> String {
        rules.show_load_against(self.load, self.limits()) + &self.unknown_mark()
    }

    /// The same, rounded as [`Rules::glance_at_load`] does.
    pub fn bare_glance(&self, rules: &Rules) -> String {
        let unknown = if self.unknown > 0 { "+?" } else { "" };
        rules.glance_at_load(self.load, self.limits()) + unknown
    }

    /// With its unit.
    pub fn glance(&self, rules: &Rules) -> String {
        match rules.measure() {
            Measure::Pounds => format!(
                "{} {}",
                self.bare_glance(rules),
                rules.shown_unit().caption()
            ),
            Measure::Bulk | Measure::Slots => self.shown_in_full(rules),
        }
    }

    fn limits(&self) -> impl Iterator<Item = Load> + Clone {
        self.burden.iter().flat_map(|burden| {
            let bounds = burden.limits.bounds.iter().copied();
            bounds.chain(burden.ceiling).chain(burden.floor)
        })
    }

    /// "689 gp wt", "5 Bulk 3 L", "9 of 11 slots".
    pub fn shown_in_full(&self, rules: &Rules) -> String {
        let unit = rules.shown_unit().caption();
        let most = self
            .burden
            .as_ref()
            .and_then(|burden| burden.limits.max_load());
        match (rules.measure(), most) {
            (Measure::Pounds, _) => format!("{} {unit}", self.shown_load(rules)),
            (Measure::Slots, Some(most)) => {
                format!("{} of {}", self.shown_load(rules), rules.show_load(most))
            }
            _ if self.unknown == 0 => rules.show_load(self.load),
            _ => format!("{} {}", rules.show_load(self.load), self.unknown_mark()),
        }
    }

    /// "9/11". None without a limit.
    pub fn shown_of_most(&self, rules: &Rules) -> Option<String> {
        let most = self.burden.as_ref()?.limits.max_load()?;
        Some(format!(
            "{}/{}",
            self.shown_load(rules),
            rules.show_bare_load(most)
        ))
    }

    fn unknown_mark(&self) -> String {
        match self.unknown {
            0 => String::new(),
            1 => "+?".into(),
            unknown => format!("+?×{unknown}"),
        }
    }

    fn add(&mut self, kind: ExtraKind, gross: Gross) {
        self.load += gross.load;
        self.unknown += gross.unknown;
        let is_known = gross.unknown == 0 || gross.load > Load::ZERO;
        self.extras.push(Extra {
            kind,
            load: is_known.then_some(gross.load),
        });
    }
}

impl Ledger {
    pub fn standing(&self, carrier: &Carrier) -> Standing {
        self.standing_if(carrier, Supposed::NOTHING)
    }

    /// The speed that plans would go by if a carrier had more load, or less.
    pub fn speed_with(&self, carrier: &Carrier, more: Load) -> Option<Speed> {
        let supposed = Supposed {
            on: carrier.id,
            load: more,
        };
        self.standing_if(carrier, supposed).going()
    }

    /// The most weight that a carrier can take on and keep `speed`; negative if it must shed.
    /// None if not even an empty load gives that speed.
    pub fn headroom(&self, carrier: &Carrier, speed: Speed) -> Option<Load> {
        let keeps_speed = |grains| {
            let with_more = self.speed_with(carrier, Load::from_grains(grains));
            with_more.is_none_or(|with_more| with_more >= speed)
        };
        let standing = self.standing(carrier);
        let mut low = -standing.load.grains();
        let mut high = Load::LARGEST.grains();
        if !keeps_speed(low) {
            return None;
        }
        // Speed never rises with load. The edge is mostly at a bound, and halving finds any other.
        let bounds = standing
            .burden
            .iter()
            .flat_map(|burden| burden.limits.bounds.iter());
        let rooms = bounds.map(|&bound| (bound + self.rules().slack() - standing.load).grains());
        for room in rooms
            .flat_map(|room| [room - 1, room, room + 1])
            .chain([high])
        {
            match room {
                _ if room <= low || room > high => {}
                _ if keeps_speed(room) => low = room,
                _ => high = room - 1,
            }
        }
        while low < high {
            let middle = high - (high - low) / 2;
            if keeps_speed(middle) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        Some(Load::from_grains(low))
    }

    /// Those whose speed sets the pace: present, not riding, and not a parked vehicle.
    pub fn travellers(&self) -> impl Iterator<Item = &Carrier> {
        let party = self.party();
        party.carriers().filter(move |carrier| {
            party.is_present(carrier)
                && !carrier.fallen
                && carrier.rides.is_none()
                && !self.is_parked(carrier)
        })
    }

    fn is_parked(&self, carrier: &Carrier) -> bool {
        let party = self.party();
        let mut users = party.team(carrier.id).chain(party.riders(carrier.id));
        carrier.kind == CarrierKind::Vehicle && users.all(|user| user.away || user.fallen)
    }

    /// The speed of the slowest traveller.
    pub fn pace(&self) -> Option<Speed> {
        self.travellers()
            .filter_map(|carrier| self.standing(carrier).speed())
            .min()
    }

    /// The pace that plans go by: see [`Burden::going`].
    pub fn going(&self) -> Option<Speed> {
        let speeds = self
            .travellers()
            .filter_map(|carrier| self.standing(carrier).going());
        speeds.min()
    }

    fn standing_if(&self, carrier: &Carrier, supposed: Supposed) -> Standing {
        let mut standing = self.load_if(carrier, supposed);
        if carrier.is_stash() {
            return standing;
        }
        let harnessed = self.with_larger_team(carrier);
        let mut burden = self
            .rules()
            .burden(harnessed.as_ref().unwrap_or(carrier), standing.load);
        let dragged = self.total(Spot::On(carrier.id, Place::Dragged)).load;
        if let Some(feats) = burden.limits.feats
            && dragged > feats.drag
        {
            burden.slow_to(Speed::ZERO, Cause::DraggingTooMuch);
        }
        if carrier.kind == CarrierKind::Vehicle && !self.needs_no_team(carrier) {
            let speeds = self.present_team(carrier).filter_map(|animal| {
                let speed = self.standing_if(animal, supposed).speed()?;
                Some((speed, &animal.name))
            });
            match speeds.min() {
                Some(_) if self.has_too_small_a_team(carrier) => {
                    burden.slow_to(Speed::ZERO, Cause::TooSmallATeam)
                }
                Some((speed, name)) => burden.slow_to(speed, Cause::SlowestInTeam(name.clone())),
                None => burden.slow_to(Speed::ZERO, Cause::NoTeam),
            }
        }
        standing.burden = Some(burden);
        standing
    }

    /// A standing with no burden yet.
    fn load_if(&self, carrier: &Carrier, supposed: Supposed) -> Standing {
        let (items, let_off) = self.tally_of_items(carrier);
        let mut standing = Standing {
            load: items.load,
            unknown: items.unknown.unsigned_abs() as usize,
            extras: Vec::new(),
            burden: None,
        };
        if supposed.on == carrier.id {
            standing.load += supposed.load;
        }
        if let_off > Load::ZERO {
            standing.add(
                ExtraKind::Dragging,
                Gross {
                    load: Load::ZERO - let_off,
                    unknown: 0,
                },
            );
        }
        if items.gear > 0 && !carrier.is_stash() {
            let load = self.rules().flat_gear();
            standing.add(ExtraKind::FlatGear, Gross { load, unknown: 0 });
        }
        let riders = self.party().riders(carrier.id);
        for rider in riders.filter(|_| self.rules().riders_weigh()) {
            let gross = self.gross(rider, supposed);
            standing.add(ExtraKind::Rider(rider.name.clone()), gross);
        }
        if let Some(vehicle) = self.vehicle_pulled_by(carrier)
            && let Some(share) = self.share_of_pulling(carrier, vehicle, supposed)
        {
            standing.add(ExtraKind::Pulling(vehicle.name.clone()), share);
        }
        standing
    }

    /// With the part of it that does not count, for being dragged.
    fn tally_of_items(&self, carrier: &Carrier) -> (Tally, Load) {
        let rules = self.rules();
        let scale = self.scale(carrier);
        let at = |place| scale.total(Spot::On(carrier.id, place));
        let borne = at(Place::Hands) + at(Place::Worn) + at(Place::Carried);
        match (&rules.set.feats, rules.set.dragged) {
            (Some(feats), _) if !feats.dragged_is_load => (scale.settled(borne), Load::ZERO),
            (None, Some(share)) if !carrier.dragged.is_empty() => {
                let dragged = scale.settled(at(Place::Dragged));
                let let_off = dragged.load - rules.in_steps(dragged.load * share);
                (scale.settled(borne) + dragged, let_off)
            }
            _ => (scale.settled(borne + at(Place::Dragged)), Load::ZERO),
        }
    }

    /// A carrier's body with its load.
    fn gross(&self, carrier: &Carrier, supposed: Supposed) -> Gross {
        let standing = self.load_if(carrier, supposed);
        let body = self.rules().body_load(carrier);
        Gross {
            load: standing.load + body.unwrap_or_default(),
            unknown: standing.unknown + usize::from(body.is_none()),
        }
    }

    /// A vehicle that is itself aboard another is not being pulled.
    fn vehicle_pulled_by(&self, animal: &Carrier) -> Option<&Carrier> {
        let vehicle = self.party().carrier(animal.pulls?).ok()?;
        (vehicle.rides.is_none() && !animal.away && !animal.fallen).then_some(vehicle)
    }

    /// A team pulls together, each in proportion to its maximum load. None if it feels nothing.
    fn share_of_pulling(
        &self,
        animal: &Carrier,
        vehicle: &Carrier,
        supposed: Supposed,
    ) -> Option<Gross> {
        let rules = self.rules();
        let strength = |animal: &Carrier| {
            let max_load = rules.limits(animal).max_load().unwrap_or_default();
            let pounds = max_load.count_of(Load::whole(1));
            pounds.clamp(1, u32::MAX.into())
        };
        let team: i128 = self.present_team(vehicle).map(strength).sum();
        let (felt, unknown) = match rules.set.pulled {
            Some(share) => {
                let gross = self.gross(vehicle, supposed);
                (gross.load * share, gross.unknown)
            }
            None => (rules.body_load(vehicle)?, 0),
        };
        let load = rules.in_steps(felt.scaled(strength(animal), team));
        Some(Gross { load, unknown })
    }
}
