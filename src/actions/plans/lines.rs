//! Like moves, gathered so that they are read and ticked as one.

use super::gain::Gain;
use super::plan::{Move, Plan, Sort};
use crate::events::{Location, Thing};
use crate::party::CarrierId;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;

/// Things of one sort that go from one carrier to one other.
#[derive(Clone, Debug)]
pub struct Line {
    /// Indexes into the plan's moves.
    pub moves: Vec<usize>,
    /// With each name once.
    pub things: Vec<Thing>,
    pub sources: Vec<Location>,
    pub destinations: Vec<Location>,
}

impl Line {
    pub fn of(plan: &Plan, moves: Vec<usize>) -> Self {
        let steps = || moves.iter().map(|&index| &plan.moves[index]);
        let mut things: Vec<Thing> = Vec::new();
        let mut index_of = HashMap::new();
        for thing in steps().map(|step| &step.thing) {
            let index = *index_of.entry(&thing.name).or_insert(things.len());
            match things.get_mut(index) {
                Some(like) => like.qty = like.qty.saturating_add(thing.qty),
                None => things.push(thing.clone()),
            }
        }
        Self {
            things,
            sources: distinct(steps().map(|step| &step.source), Location::spot),
            destinations: distinct(steps().flat_map(|step| &step.destinations), Location::spot),
            moves,
        }
    }
}

fn distinct<'a, T: Clone + 'a, K: Eq + Hash>(
    all: impl Iterator<Item = &'a T>,
    key: fn(&T) -> K,
) -> Vec<T> {
    let mut seen = HashSet::new();
    all.filter(|each| seen.insert(key(each))).cloned().collect()
}

impl Plan {
    /// Getting ready comes before picking up. Otherwise they are in the order of their first moves.
    pub fn lines(&self) -> Vec<Line> {
        let mut groups: Vec<Vec<usize>> = Vec::new();
        let mut group_of = HashMap::new();
        for (index, step) in self.moves.iter().enumerate() {
            let group = *group_of.entry(likeness(step)).or_insert(groups.len());
            groups.resize_with(groups.len().max(group + 1), Vec::new);
            groups[group].push(index);
        }
        let picks_up = |step: &Move| step.gain > Gain::default() && step.sort != Sort::Container;
        groups.sort_by_key(|moves| picks_up(&self.moves[moves[0]]));
        groups
            .into_iter()
            .map(|moves| Line::of(self, moves))
            .collect()
    }
}

fn likeness(step: &Move) -> (CarrierId, Option<CarrierId>, Sort) {
    let to = step.destinations.first().map(|to| to.carrier.id);
    (step.source.carrier.id, to, step.sort)
}
