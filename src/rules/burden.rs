//! What a load and armour do to one body: tier, speed, penalties and the reason.

use super::armour::{EffectInForce, armour_in_use};
use super::limits::Limits;
use super::load::Load;
use super::pace::Pace;
use super::party_rules::Rules;
use super::tier::Tier;
use crate::party::{Carrier, CarrierKind, Item, Name, Power, Speed};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Burden {
    pub limits: Limits,
    pub tier: Arc<Tier>,
    /// 0 for the lightest tier, and 1 for the one in which nobody moves.
    pub severity: f32,
    pub speed: Speed,
    /// The high end of a speed such as 3"-4".
    pub top_speed: Option<Speed>,
    pub cause: Option<Cause>,
    /// Armour puts it in a heavier tier than its load does.
    pub is_tier_by_armour: bool,
    /// The most that this tier allows, with any odd light items. None for the last.
    pub ceiling: Option<Load>,
    /// Where the tier before the load's own ends.
    pub floor: Option<Load>,
    /// How far a load may pass each of the limits' bounds and still be within it.
    pub slack: Load,
    pub penalties: Penalties,
}

/// What decides the tier or the speed, when load does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The armour, shield or hindering gear of this name.
    Gear(Name),
    DraggingTooMuch,
    /// The slowest animal that pulls a vehicle.
    SlowestInTeam(Name),
    NoTeam,
    TooSmallATeam,
}

/// Of the tier and the armour together. They never add: the worse counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Penalties {
    pub max_dex: Option<i8>,
    pub check: i8,
    pub swim: i8,
    /// Running speed, as a multiple of the speed.
    pub run: Option<u8>,
}

/// A speed in another measure, such as miles a day.
pub struct OtherSpeed<'a> {
    pub speed: Speed,
    pub measure: &'a Name,
}

/// One tier with its bound, for tables.
pub struct Rung {
    pub tier: Arc<Tier>,
    pub bound: Load,
    /// At the heavy end of the tier, in the armour that the carrier has on. None for a vehicle,
    /// whose speed is its team's.
    pub burden: Option<Burden>,
}

impl Burden {
    /// The speed that plans go by, which is none in a tier that nobody would choose.
    pub fn going(&self) -> Speed {
        if self.tier.barred {
            Speed::ZERO
        } else {
            self.speed
        }
    }

    pub fn shown_speed(&self, rules: &Rules) -> String {
        match self.top_speed {
            Some(top) => format!("{}-{}", rules.show_speed(self.speed), rules.show_speed(top)),
            None => rules.show_speed(self.speed),
        }
    }

    /// The speed in the ruleset's other measures. None for one who cannot move.
    pub fn other_speeds<'a>(&self, rules: &'a Rules) -> impl Iterator<Item = OtherSpeed<'a>> {
        let speed = self.speed;
        let measures = rules.set.also_moves.iter();
        measures
            .filter(move |_| speed > Speed::ZERO)
            .map(move |(share, measure)| OtherSpeed {
                speed: speed * *share,
                measure,
            })
    }

    pub(super) fn slow_to(&mut self, speed: Speed, cause: Cause) {
        if speed < self.speed {
            self.speed = speed;
            self.top_speed = None;
            self.cause = Some(cause);
        }
    }
}

/// One carrier's tiers with their bounds.
struct Ladder<'a> {
    tiers: &'a [Arc<Tier>],
    limits: Limits,
    /// How many of the tiers do not slow this carrier, by its race or by magic.
    unslowed: usize,
    /// Speed falls evenly with load, not tier by tier.
    is_straight_line: bool,
    slack: Load,
    shrugs_off: Speed,
    swim_times: i8,
}

/// The tier that armour puts its wearer in at best.
struct ArmourTier<'a> {
    index: usize,
    item: &'a Item,
}

impl Ladder<'_> {
    /// Where a tier ends. None for the last.
    fn ceiling(&self, index: usize) -> Option<Load> {
        let slack = if self.tiers.get(index)?.exclusive {
            Load::ZERO
        } else {
            self.slack
        };
        Some(self.bound(index)? + slack)
    }

    fn bound(&self, index: usize) -> Option<Load> {
        if let Some(&bound) = self.limits.bounds.get(index) {
            return Some(bound);
        }
        if index + 1 >= self.tiers.len() {
            return None;
        }
        Some(self.limits.max_load()? * self.tiers[index].times_max?)
    }

    fn tier_for_load(&self, load: Load) -> usize {
        let is_exceeded = |&index: &usize| match self.ceiling(index) {
            Some(ceiling) if self.tiers[index].exclusive => load >= ceiling,
            Some(ceiling) => load > ceiling,
            None => false,
        };
        (0..self.tiers.len() - 1).take_while(is_exceeded).count()
    }

    /// The heaviest. Of equals, the one that the ruleset lists first.
    fn tier_for_armour<'a>(&self, effects: &[EffectInForce<'a>]) -> Option<ArmourTier<'a>> {
        let tiers = effects.iter().rev().filter_map(|in_force| {
            let name = in_force.effect.tier.as_ref()?;
            Some(ArmourTier {
                index: self.tiers.iter().position(|tier| tier.name == *name)?,
                item: in_force.item,
            })
        });
        tiers.max_by_key(|tier| tier.index)
    }

    /// What is left of a base speed under a load, in the tier with this index.
    fn speed(&self, base: Speed, load: Load, index: usize) -> Speed {
        if index < self.unslowed {
            return base;
        }
        if self.is_straight_line
            && let Some(free) = self.limits.free_load
            && let Some(max) = self.limits.max_load()
            && max > free
        {
            let spare = max - load.clamp(free, max);
            let tenth = Speed::whole(1).scaled(1, 10);
            let speed = base.scaled(spare.grains(), (max - free).grains());
            return speed.round_to(tenth);
        }

        let speeds = self.tiers[..=index].iter().map(|tier| tier.speed.of(base));
        match speeds.min().unwrap_or(base) {
            Speed::ZERO => Speed::ZERO,
            speed => (speed + self.shrugs_off).min(base),
        }
    }

    /// What a tier does by itself. The limits are left empty, so that they need not be copied.
    fn burden(&self, base: Speed, load: Load, index: usize) -> Burden {
        let tier = &self.tiers[index];
        Burden {
            limits: Limits::default(),
            tier: tier.clone(),
            severity: index as f32 / (self.tiers.len() - 1) as f32,
            speed: self.speed(base, load, index),
            top_speed: tier.speed.top_of(base).filter(|_| !self.is_straight_line),
            cause: None,
            is_tier_by_armour: false,
            ceiling: self.ceiling(index),
            floor: None,
            slack: self.slack,
            penalties: Penalties {
                max_dex: tier.max_dex,
                check: tier.check,
                swim: tier
                    .swim
                    .unwrap_or(tier.check.saturating_mul(self.swim_times)),
                run: tier.run,
            },
        }
    }
}

impl Rules {
    pub fn coins_weigh(&self) -> bool {
        self.switches.coin_weight
    }

    pub fn ladder(&self, carrier: &Carrier) -> Vec<Rung> {
        let has_own_speed = carrier.kind != CarrierKind::Vehicle;
        let mut rungs = Vec::new();
        for (tier, bound) in self.tiers(carrier).iter().zip(self.limits(carrier).bounds) {
            let heaviest = bound - Load::from_grains(tier.exclusive.into());
            rungs.push(Rung {
                tier: tier.clone(),
                bound,
                burden: has_own_speed.then(|| self.burden(carrier, heaviest)),
            });
        }
        rungs
    }

    /// What a load does to a carrier, together with the armour that it has on.
    pub fn burden(&self, carrier: &Carrier, load: Load) -> Burden {
        let ladder = self.ladder_of(carrier);
        let effects = self.armour_effects(carrier);
        let base = self.unburdened_speed(carrier);

        let by_load = ladder.tier_for_load(load);
        let by_armour = ladder.tier_for_armour(&effects);
        let by_armour = by_armour.filter(|tier| tier.index > by_load);
        let index = by_armour.as_ref().map_or(by_load, |tier| tier.index);

        let mut burden = ladder.burden(base, load, index);
        burden.is_tier_by_armour = by_armour.is_some();
        burden.cause = by_armour.map(|tier| Cause::Gear(tier.item.name.clone()));
        burden.floor = by_load.checked_sub(1).and_then(|tier| ladder.ceiling(tier));

        let ignores_armour = self
            .race(&carrier.body)
            .is_some_and(|race| race.ignores_armour)
            || self.has_power(carrier, &Power::IgnoresArmour);
        for EffectInForce { effect, item } in effects {
            if !ignores_armour && let Some(pace) = &effect.base {
                let speed = ladder.speed(pace.of(base), load, index);
                burden.slow_to(speed, Cause::Gear(item.name.clone()));
            }
            if !ignores_armour && let Some(pace) = &effect.at_most {
                burden.slow_to(pace.of(base), Cause::Gear(item.name.clone()));
            }
            if let (Some(run), Some(most)) = (burden.penalties.run, effect.run) {
                burden.penalties.run = Some(run.min(most));
            }
        }
        if !ignores_armour && let Some((less, item)) = self.speed_penalty(carrier) {
            let speed = ladder.speed(Pace::Penalty(less).of(base), load, index);
            burden.slow_to(speed, Cause::Gear(item.name.clone()));
        }
        self.add_armour_figures(carrier, base, &mut burden);
        burden.limits = ladder.limits;
        burden
    }

    fn ladder_of(&self, carrier: &Carrier) -> Ladder<'_> {
        let limits = self.limits(carrier);
        let tiers = self.tiers(carrier);
        let race = self.race(&carrier.body);
        let by_race = race.is_some_and(|race| race.ignores_load);
        let unslowed = if self.has_power(carrier, &Power::IgnoresOverload) {
            tiers.len() - 1
        } else if by_race || self.has_power(carrier, &Power::IgnoresLoad) {
            limits.bounds.len()
        } else {
            0
        };
        Ladder {
            tiers,
            unslowed,
            is_straight_line: self.switches.straight_line && limits.free_load.is_some(),
            slack: self.slack(),
            shrugs_off: Speed::whole(race.map_or(0, |race| race.shrugs_off)),
            swim_times: self.set.armour.swim_times.unwrap_or(0),
            limits,
        }
    }

    fn unburdened_speed(&self, carrier: &Carrier) -> Speed {
        let usual = match carrier.kind {
            // As fast as its team can pull it.
            CarrierKind::Vehicle => u16::MAX,
            _ => self.set.base_speed,
        };
        self.quickened(
            carrier,
            self.own_speed(&carrier.body).unwrap_or(Speed::whole(usual)),
        )
    }

    /// Applies the figures printed for each armour.
    fn add_armour_figures(&self, carrier: &Carrier, base: Speed, burden: &mut Burden) {
        let rules = &self.set.armour;
        let mut check = 0_i8;
        for item in armour_in_use(carrier) {
            let Some(armour) = item.kind.armour else {
                continue;
            };
            if rules.own_move
                && let Some(own) = armour.speed
            {
                let speed = base.scaled(own, self.set.base_speed);
                burden.slow_to(speed, Cause::Gear(item.name.clone()));
            }
            if rules.swim_times.is_some() || rules.strength_eases.is_some() {
                if !self.is_eased(carrier, armour) {
                    check = check.saturating_add(armour.check);
                }
                let caps = [burden.penalties.max_dex, armour.max_dex];
                burden.penalties.max_dex = caps.into_iter().flatten().min();
            }
        }
        let swim = check.saturating_mul(rules.swim_times.unwrap_or(0));
        burden.penalties.check = burden.penalties.check.min(check);
        burden.penalties.swim = burden.penalties.swim.min(swim);
    }
}
