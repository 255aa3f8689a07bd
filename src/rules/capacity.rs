//! From a body to the bounds of its tiers.

use super::ruleset::bounded;
use super::switches::Ground;
use super::{Rules, Tier};
use crate::party::{
    Body, Carrier, CarrierKind, Error, Factor, Number, Result, Strength, Weight, text,
};
use crate::{refusal, refuse};
use serde::Deserialize;
use std::sync::Arc;

/// Each row holds from its Strength up to the next row's.
type Allowances = Vec<(Strength, i32)>;

/// Figures are in the ruleset's unit.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum Capacity {
    /// The same bounds for everyone, plus any allowance for Strength.
    Fixed {
        bounds: Vec<u32>,
        #[serde(default)]
        allowance: Allowances,
    },
    /// Bounds for each point of Strength.
    PerStrength(Vec<u32>),
    /// A row for each score from 1. Ten more than a score of the last ten multiplies its row.
    Table {
        rows: Vec<(u8, Vec<u32>)>,
        ten_more: u8,
    },
    /// A free load from the race's average weight, then equal increments.
    BodyWeight {
        base: u32,
        increment: u32,
        for_weight: Weight,
        for_height: u16,
        allowance: Allowances,
    },
}

impl Capacity {
    /// A mistake, with some text from its line.
    pub fn check(&self, tiers: usize) -> Result<(), (String, Error)> {
        let mistake = |clue: &str, why: &str| Err((clue.to_owned(), refusal!(Invalid, "{why}")));
        let check_row = |clue: &str, row: &[u32]| match row.len() == tiers && row.is_sorted() {
            true => Ok(()),
            false => mistake(
                clue,
                &format!("give {tiers} rising bounds, one for each tier up to the maximum load."),
            ),
        };
        if !self.allowances().is_sorted_by_key(|(strength, _)| strength) {
            return mistake(
                "allowance:",
                "allowances must go from the lowest Strength to the highest.",
            );
        }
        match self {
            Self::Fixed { bounds, .. } => check_row("bounds:", bounds),
            Self::PerStrength(bounds) => check_row("PerStrength", bounds),
            Self::Table { rows, .. } if rows.len() < 10 => {
                mistake("rows:", "the table needs at least ten rows.")
            }
            Self::Table { rows, .. } => (1..).zip(rows).try_for_each(|(expected, (score, row))| {
                let clue = format!("({score}, [");
                match u32::from(*score) == expected {
                    true => check_row(&clue, row),
                    false => mistake(&clue, &format!("expected the row for Strength {expected}.")),
                }
            }),
            Self::BodyWeight {
                for_weight,
                for_height,
                ..
            } if *for_weight < Weight::whole(1) || *for_height == 0 => mistake(
                "for_weight:",
                "for_weight and for_height must be at least 1.",
            ),
            Self::BodyWeight { .. } => Ok(()),
        }
    }

    pub fn allowances(&self) -> &[(Strength, i32)] {
        match self {
            Self::Fixed { allowance, .. } | Self::BodyWeight { allowance, .. } => allowance,
            _ => &[],
        }
    }

    fn allowance(&self, strength: Strength) -> i32 {
        let rows = self.allowances();
        let row = rows
            .iter()
            .rfind(|(from, _)| *from <= strength)
            .or(rows.first());
        row.map_or(0, |(_, allowance)| *allowance)
    }
}

/// A carrier's tiers and their bounds.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// The upper bound of each tier, up to the maximum load.
    pub bounds: Vec<Weight>,
    /// Where increments are counted from, under rules that have them.
    pub free_load: Option<Weight>,
    pub feats: Option<Feats>,
}

#[derive(Clone, Copy, Debug)]
pub struct Feats {
    pub overhead: Option<Weight>,
    pub lift: Weight,
    /// On the ground that the party is on now.
    pub drag: Weight,
    /// On ordinary, good and bad ground, where the rules tell them apart.
    pub by_ground: Option<[Weight; 3]>,
}

impl Feats {
    /// The most that can be done with a thing of this weight.
    pub fn verdict(&self, weight: Weight) -> &'static str {
        match self.by_ground {
            _ if self.overhead.is_some_and(|most| weight <= most) => "can lift it overhead",
            _ if weight <= self.lift && self.overhead.is_some() => {
                "can lift it, but only stagger with it"
            }
            _ if weight <= self.lift => "can lift it",
            Some([.., bad]) if weight <= bad => {
                "cannot lift it, but can drag it even on bad ground"
            }
            Some([ordinary, ..]) if weight <= ordinary => {
                "cannot lift it, but can drag it unless the ground is bad"
            }
            Some([_, good, _]) if weight <= good => "can only drag it, and only on good ground",
            None if weight <= self.drag => "cannot lift it, but can drag it",
            _ => "can neither lift nor drag it",
        }
    }
}

impl Rules {
    /// Limits set by hand are one for each tier, or the maximum alone.
    pub fn check_limits(&self, carrier: &Carrier) -> Result<()> {
        let tiers = self.tiers(carrier);
        let (given, wanted) = (carrier.body.limits.len(), bounded(tiers));
        if given > 1 && given != wanted && (given + 1 != wanted || self.set.first_limit.is_none()) {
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
        match carrier.kind {
            CarrierKind::Vehicle => &set.vehicle_tiers,
            CarrierKind::Mount
                if !(set.animal_tiers.is_empty() || carrier.body.limits.is_empty()) =>
            {
                &set.animal_tiers
            }
            _ => &set.tiers,
        }
    }

    pub fn limits(&self, carrier: &Carrier) -> Limits {
        let wanted = bounded(self.tiers(carrier));
        let mut limits = match (&carrier.body.limits[..], carrier.kind) {
            ([], CarrierKind::Vehicle | CarrierKind::Stash) => Limits::default(),
            ([], _) => self.limits_of_body(&carrier.body, wanted),
            (given, _) => Limits {
                bounds: self.limits_by_hand(given, wanted),
                ..Limits::default()
            },
        };
        if let (Some(rules), Some(&max), CarrierKind::Character | CarrierKind::Mount) =
            (&self.set.feats, limits.bounds.last(), carrier.kind)
        {
            let drag = max * rules.drag;
            let by_ground = rules
                .ground
                .map(|(good, bad)| [drag, drag * good, drag * bad]);
            limits.feats = Some(Feats {
                overhead: rules.overhead.map(|times| max * times),
                lift: max * rules.lift,
                drag: match (self.switches.ground, by_ground) {
                    (Ground::Good, Some([_, good, _])) => good,
                    (Ground::Bad, Some([.., bad])) => bad,
                    _ => drag,
                },
                by_ground,
            });
        }
        limits
    }

    fn limits_by_hand(&self, given: &[Weight], wanted: usize) -> Vec<Weight> {
        let one = self.unit().weight(Number::whole(1));
        match (self.set.first_limit, given) {
            _ if given.len() == wanted => given.to_vec(),
            (Some(share), [lightest, ..]) if wanted > 1 => {
                let rest = match given.len() + 1 == wanted {
                    true => given.to_vec(),
                    false => evenly_up_to(*given.last().unwrap_or(lightest), wanted - 1),
                };
                [vec![(rest[0] * share).floor_to(one)], rest].concat()
            }
            _ => evenly_up_to(given.last().copied().unwrap_or_default(), wanted),
        }
    }

    fn limits_of_body(&self, body: &Body, wanted: usize) -> Limits {
        let weight = |figure: i128| self.unit().weight(Number::whole(figure));
        let strength = self.strength(body).unwrap_or(Strength::AVERAGE);
        let allowance = i128::from(self.set.capacity.allowance(strength));
        let times = |row: &[u32], times: i128| {
            row.iter()
                .map(|&bound| weight(times.saturating_mul(bound.into())))
                .collect()
        };
        let mut free_load = None;
        let bounds: Vec<_> = match &self.set.capacity {
            Capacity::Fixed { bounds, .. } => bounds
                .iter()
                .map(|&bound| weight(i128::from(bound) + allowance))
                .collect(),
            Capacity::PerStrength(bounds) => times(bounds, strength.score.into()),
            Capacity::Table { .. } if strength.score == 0 => vec![Weight::ZERO; wanted],
            Capacity::Table { rows, ten_more } => {
                let score = usize::from(strength.score);
                let tens = score.saturating_sub(rows.len()).div_ceil(10);
                times(
                    &rows[score - 10 * tens - 1].1,
                    i128::from(*ten_more).saturating_pow(tens as u32),
                )
            }
            Capacity::BodyWeight {
                base,
                increment,
                for_weight,
                for_height,
                ..
            } => {
                let average = self.average_weight(body).unwrap_or(self.set.body_weight);
                let free = average + weight(i128::from(*base) + allowance)
                    - body.weight.unwrap_or(average);
                let height = body
                    .height
                    .or_else(|| self.race(body)?.height)
                    .unwrap_or(*for_height);
                let step = match self.switches.by_height {
                    true => weight((*increment).into()).scaled(height, *for_height),
                    false => {
                        weight((*increment).into()).scaled(average.grains(), for_weight.grains())
                    }
                };
                free_load = Some(free);
                (1..=wanted)
                    .map(|stage| free + step.scaled(stage as u32, 1))
                    .collect()
            }
        };
        let size = self.size_factor(body);
        Limits {
            bounds: bounds.into_iter().map(|bound| bound * size).collect(),
            free_load,
            feats: None,
        }
    }

    fn size_factor(&self, body: &Body) -> Factor {
        let sizes = &self.set.sizes;
        let powerful = body.powerful || self.race(body).is_some_and(|race| race.powerful);
        let index = sizes
            .iter()
            .take_while(|(size, ..)| *size < self.size(body))
            .count()
            + usize::from(powerful);
        match sizes.get(index).or(sizes.last()) {
            Some(&(_, _, quadruped)) if body.quadruped => quadruped,
            Some(&(_, biped, _)) => biped,
            None => Factor::ONE,
        }
    }
}

fn evenly_up_to(max: Weight, count: usize) -> Vec<Weight> {
    (1..=count as u32)
        .map(|step| max.scaled(step, count as u32))
        .collect()
}
