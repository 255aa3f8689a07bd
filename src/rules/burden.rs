//! What a load and armour do to one body: tier, speed, effects and the reason.

use super::ruleset::Wearing;
use super::{Limits, Rules, Tier};
use crate::party::{ArmourClass, Carrier, CarrierKind, Item, Name, Role, Speed, Weight};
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
    /// What decides the tier or the speed, when load does not.
    pub cause: Option<String>,
    /// Where this tier ends. None for the last.
    pub ceiling: Option<Weight>,
    /// Where the tier before the load's own ends.
    pub floor: Option<Weight>,
    max_dex: Option<i8>,
    check: i8,
    swim: i8,
    run: Option<u8>,
}

impl Burden {
    pub fn shown_speed(&self, rules: &Rules) -> String {
        match self.top_speed {
            Some(top) => format!("{}-{}", rules.show_speed(self.speed), rules.show_speed(top)),
            None => rules.show_speed(self.speed),
        }
    }

    /// Everything that the tier and armour do besides setting the speed.
    pub fn effects(&self, rules: &Rules) -> Vec<String> {
        let mut effects: Vec<_> = self.tier.effects.iter().map(Name::to_string).collect();
        effects.extend(self.max_dex.map(|most| format!("max Dex {most:+}")));
        effects.extend((self.check < 0).then(|| format!("check penalty {}", self.check)));
        effects.extend((self.swim < 0).then(|| format!("Swim {}", self.swim)));
        effects.extend(self.run.map(|times| format!("runs ×{times}")));
        let others = rules
            .set
            .also_moves
            .iter()
            .filter(|_| self.speed > Speed::ZERO);
        effects.extend(
            others.map(|(share, what)| format!("{} {what}", (self.speed * *share).shown())),
        );
        effects
    }

    pub(super) fn slow_to(&mut self, speed: Speed, cause: impl FnOnce() -> String) {
        if speed < self.speed {
            (self.speed, self.top_speed, self.cause) = (speed, None, Some(cause()));
        }
    }
}

/// One tier with its bound, for tables.
pub struct Rung {
    pub tier: Arc<Tier>,
    pub bound: Weight,
    /// At the heavy end of the tier, in the armour that the carrier has on. A vehicle has none.
    pub speed: String,
}

impl Rung {
    pub fn up_to(&self) -> &'static str {
        if self.tier.exclusive {
            "below"
        } else {
            "up to"
        }
    }
}

impl Rules {
    pub fn ladder(&self, carrier: &Carrier) -> Vec<Rung> {
        let rung = |(tier, bound): (&Arc<Tier>, Weight)| {
            let heaviest = bound - Weight::from_grains(tier.exclusive.into());
            let speed = (carrier.kind != CarrierKind::Vehicle)
                .then(|| self.burden(carrier, heaviest).shown_speed(self));
            Rung {
                tier: tier.clone(),
                bound,
                speed: speed.unwrap_or_default(),
            }
        };
        self.tiers(carrier)
            .iter()
            .zip(self.limits(carrier).bounds)
            .map(rung)
            .collect()
    }

    /// What a load does to a carrier, together with the armour that it has on.
    pub fn burden(&self, carrier: &Carrier, load: Weight) -> Burden {
        let (tiers, limits) = (self.tiers(carrier), self.limits(carrier));
        let ceiling = |index: usize| match limits.bounds.get(index) {
            Some(&bound) => Some(bound),
            None if index + 1 < tiers.len() => {
                Some(*limits.bounds.last()? * tiers[index].times_max?)
            }
            None => None,
        };
        let exceeds = |index: &usize| {
            ceiling(*index)
                .is_some_and(|most| load > most || (load == most && tiers[*index].exclusive))
        };
        let by_load = (0..tiers.len() - 1).take_while(exceeds).count();

        let effects = self
            .set
            .armour
            .effects
            .iter()
            .filter(|_| carrier.kind == CarrierKind::Character);
        let effects: Vec<_> = effects
            .filter_map(|effect| Some((effect, self.wearing(carrier, &effect.when)?)))
            .collect();
        let by_armour = effects.iter().rev().filter_map(|(effect, item)| {
            Some((
                tiers
                    .iter()
                    .position(|tier| Some(&tier.name) == effect.tier.as_ref())?,
                *item,
            ))
        });
        let by_armour = by_armour
            .max_by_key(|(index, _)| *index)
            .filter(|(index, _)| *index > by_load);
        let index = by_armour.map_or(by_load, |(index, _)| index);
        let tier = &tiers[index];

        let race = self.race(&carrier.body);
        let usual = if carrier.kind == CarrierKind::Vehicle {
            u16::MAX
        } else {
            self.set.base_speed
        };
        let base = self.own_speed(&carrier.body).unwrap_or(Speed::whole(usual));
        let speed_from = |base: Speed| match (limits.free_load, limits.bounds.last()) {
            (Some(free), Some(&max)) if self.switches.straight_line && max > free => {
                let left = (max - load.clamp(free, max)).grains();
                base.scaled(left, (max - free).grains())
                    .round_to(Speed::whole(1).scaled(1, 10))
            }
            _ if index < limits.bounds.len() && race.is_some_and(|race| race.ignores_load) => base,
            _ => tiers[..=index]
                .iter()
                .map(|tier| tier.speed.of(base))
                .min()
                .unwrap_or(base),
        };
        let mut burden = Burden {
            tier: tier.clone(),
            severity: index as f32 / (tiers.len() - 1) as f32,
            speed: speed_from(base),
            top_speed: tier
                .speed
                .top_of(base)
                .filter(|_| !self.switches.straight_line || limits.free_load.is_none()),
            cause: by_armour.map(|(_, item)| item.name.to_lowercase()),
            ceiling: ceiling(index),
            floor: by_load.checked_sub(1).and_then(ceiling),
            max_dex: tier.max_dex,
            check: tier.check,
            swim: tier.swim,
            run: tier.run,
            limits: Limits::default(),
        };
        for (effect, item) in effects {
            if !race.is_some_and(|race| race.ignores_armour) {
                let slowed = effect.base.iter().map(|pace| speed_from(pace.of(base)));
                for speed in slowed.chain(effect.at_most.iter().map(|pace| pace.of(base))) {
                    burden.slow_to(speed, || item.name.to_lowercase());
                }
            }
            burden.run = burden.run.map(|run| run.min(effect.run.unwrap_or(run)));
        }
        if carrier.kind == CarrierKind::Character {
            self.add_armour_figures(carrier, base, &mut burden);
        }
        Burden { limits, ..burden }
    }

    /// Applies the figures printed for each armour. Armour and load never add: the worse counts.
    fn add_armour_figures(&self, carrier: &Carrier, base: Speed, burden: &mut Burden) {
        let shields = carrier
            .hands
            .iter()
            .filter(|item| item.kind.role == Role::Shield && item.qty > 0);
        let pieces = carrier
            .wearing(Role::Armour)
            .chain(shields.map(Arc::as_ref));
        let mut check = 0_i8;
        for (item, armour) in pieces.filter_map(|item| Some((item, item.kind.armour?))) {
            if let Some(own) = armour.speed.filter(|_| self.set.armour.own_move) {
                burden.slow_to(base.scaled(own, self.set.base_speed), || {
                    item.name.to_lowercase()
                });
            }
            if self.set.armour.swim_times.is_some() {
                check = check.saturating_add(armour.check);
                burden.max_dex = burden.max_dex.into_iter().chain(armour.max_dex).min();
            }
        }
        burden.check = burden.check.min(check);
        burden.swim = burden
            .swim
            .min(check.saturating_mul(self.set.armour.swim_times.unwrap_or(0)));
    }

    /// The item that makes a condition true.
    fn wearing<'a>(&self, carrier: &'a Carrier, condition: &Wearing) -> Option<&'a Item> {
        let is = |class: ArmourClass| {
            move |item: &&Item| item.kind.armour.is_some_and(|armour| armour.class == class)
        };
        match *condition {
            Wearing::Armour(class) => carrier.wearing(Role::Armour).find(is(class)),
            Wearing::Hindered(class) => carrier
                .wearing(Role::Armour)
                .find(is(class))
                .and(carrier.wearing(Role::Hindering).next()),
            Wearing::Shield(class) => {
                let loose = || {
                    carrier
                        .hands
                        .iter()
                        .chain(&carrier.worn)
                        .chain(&carrier.carried)
                };
                let slung = loose().flat_map(|item| {
                    let hung = item.hangs_things().then_some(&item.contents);
                    item.outside.iter().chain(hung.into_iter().flatten())
                });
                loose()
                    .chain(slung)
                    .map(Arc::as_ref)
                    .filter(|item| item.kind.role == Role::Shield && item.qty > 0)
                    .find(is(class))
            }
            Wearing::TooHeavy => {
                let strength = self.strength(&carrier.body)?.score;
                carrier.wearing(Role::Armour).find(|item| {
                    item.kind.armour.and_then(|armour| armour.strength) > Some(strength)
                })
            }
        }
    }
}
