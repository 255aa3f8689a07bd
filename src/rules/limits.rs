//! From a body to the bounds of its tiers.

use super::capacity::Capacity;
use super::feats::Feats;
use super::load::Load;
use super::party_rules::Rules;
use super::tier::{Tier, bounded};
use crate::party::{Body, Carrier, CarrierKind, Factor, Number, Result, Strength, Weight, text};
use crate::refuse;
use std::sync::Arc;

/// A carrier's tiers and their bounds.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// The upper bound of each tier, up to the maximum load.
    pub bounds: Vec<Load>,
    /// Where increments are counted from, under rules that have them.
    pub free_load: Option<Load>,
    pub feats: Option<Feats>,
}

impl Limits {
    fn of_bounds(bounds: Vec<Load>) -> Self {
        Self {
            bounds,
            ..Self::default()
        }
    }

    pub fn max_load(&self) -> Option<Load> {
        self.bounds.last().copied()
    }
}

impl Rules {
    /// Limits set by hand are one for each tier, or the maximum alone.
    pub fn check_limits(&self, carrier: &Carrier) -> Result<()> {
        let tiers = self.tiers(carrier);
        let given = self.limits_by_hand(&carrier.body).len();
        let wanted = bounded(tiers);
        let first_is_implied = given + 1 == wanted && self.set.first_limit.is_some();
        if given > 1 && given != wanted && !first_is_implied {
            let names = text::list(tiers[..wanted].iter().map(|tier| &tier.name));
            refuse!(
                Invalid,
                "Give the maximum load alone, or a limit for each of {names}."
            );
        }
        Ok(())
    }

    pub(super) fn tiers(&self, carrier: &Carrier) -> &[Arc<Tier>] {
        let set = &self.set;
        let has_own_limits = carrier.body.limits_in(self.measure()).next().is_some();
        match carrier.kind {
            CarrierKind::Vehicle => &set.vehicle_tiers,
            CarrierKind::Mount if has_own_limits && !set.animal_tiers.is_empty() => {
                &set.animal_tiers
            }
            _ => &set.tiers,
        }
    }

    pub fn limits(&self, carrier: &Carrier) -> Limits {
        let wanted = bounded(self.tiers(carrier));
        let is_alive = matches!(carrier.kind, CarrierKind::Character | CarrierKind::Mount);
        let mut limits = match &self.limits_by_hand(&carrier.body)[..] {
            [] if is_alive => self.limits_of_body(carrier, wanted),
            [] => Limits::default(),
            given => {
                let bounds = self.bounds_by_hand(given, wanted).into_iter();
                Limits::of_bounds(bounds.map(|bound| self.whole_limit(bound)).collect())
            }
        };
        if is_alive
            && let Some(rules) = &self.set.feats
            && let Some(max_load) = limits.max_load()
        {
            limits.feats = Some(Feats::new(rules, max_load, self.switches.ground));
        }
        limits
    }

    pub fn limits_by_hand(&self, body: &Body) -> Vec<Load> {
        body.limits_in(self.measure()).map(Number::cast).collect()
    }

    /// Fills in the bounds that were left out.
    fn bounds_by_hand(&self, given: &[Load], wanted: usize) -> Vec<Load> {
        let given = given.to_vec();
        if given.len() == wanted {
            return given;
        }
        let max_load = given.last().copied().unwrap_or_default();
        let Some(share) = self.set.first_limit.filter(|_| wanted > 1) else {
            return evenly_up_to(max_load, wanted);
        };
        let mut bounds = if given.len() + 1 == wanted {
            given
        } else {
            evenly_up_to(max_load, wanted - 1)
        };
        let first = (bounds[0] * share).floor_to(self.units(1));
        bounds.insert(0, first);
        bounds
    }

    fn limits_of_body(&self, carrier: &Carrier, wanted: usize) -> Limits {
        let strength = self.strength(carrier).unwrap_or(Strength::AVERAGE);
        let mut limits = self.limits_before_size(&carrier.body, strength, wanted);
        let factor = self.size_factor(&carrier.body);
        let extra = self.extra_capacity(carrier) + self.hauling_feat(&carrier.body);
        for bound in &mut limits.bounds {
            *bound = self.whole_limit(*bound * factor + extra);
        }
        limits
    }

    fn limits_before_size(&self, body: &Body, strength: Strength, wanted: usize) -> Limits {
        let allowance = i128::from(self.set.capacity.allowance(strength));
        match &self.set.capacity {
            Capacity::Fixed { bounds, .. } => {
                let raised = |&bound: &u32| self.units(i128::from(bound) + allowance);
                Limits::of_bounds(bounds.iter().map(raised).collect())
            }
            Capacity::PerStrength(bounds) => self.multiplied(bounds, strength.score.into()),
            Capacity::PlusModifier(bounds) => {
                let modifier = i128::from(strength.modifier());
                let raised = |&bound: &u32| self.units((i128::from(bound) + modifier).max(0));
                Limits::of_bounds(bounds.iter().map(raised).collect())
            }
            Capacity::StrengthOrAtLeast(least) => {
                self.multiplied(&[u32::from(strength.score).max(*least)], 1)
            }
            Capacity::Table { .. } if strength.score == 0 => {
                Limits::of_bounds(vec![Load::ZERO; wanted])
            }
            Capacity::Table { rows, ten_more } => {
                let score = usize::from(strength.score);
                let tens = score.saturating_sub(rows.len()).div_ceil(10);
                let (_, row) = &rows[score - 10 * tens - 1];
                self.multiplied(row, i128::from(*ten_more).saturating_pow(tens as u32))
            }
            Capacity::BodyWeight {
                base,
                increment,
                for_weight,
                for_height,
                ..
            } => {
                let load = |weight: Option<Weight>| self.stated_load(weight?);
                let average = load(self.average_weight(body).or(self.set.body_weight));
                let average = average.unwrap_or_default();
                let overweight = load(body.weight).unwrap_or(average) - average;
                let free_load = self.units(i128::from(*base) + allowance) - overweight;
                let increment = self.units((*increment).into());
                let step = if self.switches.by_height {
                    increment.scaled(self.height(body).unwrap_or(*for_height), *for_height)
                } else {
                    let usual = load(Some(*for_weight)).unwrap_or(Load::whole(1));
                    increment.scaled(average.grains(), usual.grains())
                };
                in_increments(free_load, step, wanted)
            }
        }
    }

    /// A figure from the ruleset, which is in its unit.
    fn units(&self, figure: i128) -> Load {
        self.unit().in_measure(Number::whole(figure)).cast()
    }

    fn multiplied(&self, row: &[u32], times: i128) -> Limits {
        let bound = |&figure: &u32| self.units(times.saturating_mul(figure.into()));
        Limits::of_bounds(row.iter().map(bound).collect())
    }

    fn hauling_feat(&self, body: &Body) -> Load {
        let feat = self
            .set
            .powerful
            .as_ref()
            .filter(|_| self.is_powerful(body));
        feat.and_then(|(_, adds)| self.stated_load(*adds))
            .unwrap_or_default()
    }

    /// A powerful build counts as one size larger, unless the game has a feat in its place.
    fn size_factor(&self, body: &Body) -> Factor {
        let sizes = &self.set.sizes;
        let size = self.size(body);
        let smaller = sizes.iter().take_while(|row| row.size < size).count();
        let index = smaller + usize::from(self.is_powerful(body) && self.set.powerful.is_none());
        match sizes.get(index).or(sizes.last()) {
            Some(row) if body.quadruped => row.four_legs,
            Some(row) => row.two_legs,
            None => Factor::ONE,
        }
    }
}

fn in_increments(free_load: Load, step: Load, count: usize) -> Limits {
    let bounds = (1..=count as u32).map(|stage| free_load + step.scaled(stage, 1));
    Limits {
        bounds: bounds.collect(),
        free_load: Some(free_load),
        feats: None,
    }
}

fn evenly_up_to(max: Load, count: usize) -> Vec<Load> {
    (1..=count as u32)
        .map(|step| max.scaled(step, count as u32))
        .collect()
}
