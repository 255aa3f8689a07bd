//! Whether a vehicle has the animals that it needs, and how much more it carries with more of them.

use super::harness::{Draught, Harness, Teams};
use super::ledger::Ledger;
use super::party_rules::Rules;
use crate::party::Carrier;

impl Rules {
    fn draught(&self, teams: &Teams, animal: &Carrier) -> i128 {
        match &teams.draught {
            Draught::PerLoad(each) => {
                let most = self.limits(animal).max_load().unwrap_or_default();
                most.count_of(self.stated_load(*each).unwrap_or_default())
            }
            Draught::BySize(rows) => {
                let size = self.size(&animal.body);
                let row = rows.iter().rfind(|(from, _)| *from <= size);
                row.map_or(0, |&(_, points)| points.into())
            }
        }
    }
}

impl Ledger {
    pub(super) fn present_team(&self, vehicle: &Carrier) -> impl Iterator<Item = &Carrier> {
        let team = self.party().team(vehicle.id);
        team.filter(|animal| !animal.away && !animal.fallen)
    }

    /// What the rules say of a vehicle's team, and the points that its own has.
    fn harness(&self, vehicle: &Carrier) -> Option<(&Harness, i128)> {
        let rules = self.rules();
        let teams = rules.set.teams.as_ref()?;
        let like = vehicle.like.as_ref()?;
        let harness = teams
            .vehicles
            .iter()
            .find(|harness| harness.name.is(like))?;
        let team = self.present_team(vehicle);
        let points = team.map(|animal| rules.draught(teams, animal)).sum();
        Some((harness, points))
    }

    pub(super) fn needs_no_team(&self, vehicle: &Carrier) -> bool {
        self.harness(vehicle)
            .is_some_and(|(harness, _)| harness.needs == 0)
    }

    pub(super) fn has_too_small_a_team(&self, vehicle: &Carrier) -> bool {
        let harness = self.harness(vehicle);
        harness.is_some_and(|(harness, points)| points < harness.needs.into())
    }

    /// A vehicle without its cargo, with the limits that a larger team gives it. None if it has no such team.
    pub fn with_larger_team(&self, vehicle: &Carrier) -> Option<Carrier> {
        let (harness, points) = self.harness(vehicle)?;
        let reached = harness
            .more
            .iter()
            .filter(|(needs, _)| points >= (*needs).into());
        let &(_, factor) = reached.max_by_key(|(needs, _)| needs)?;
        let mut vehicle = vehicle.bare();
        for limit in &mut vehicle.body.limits {
            *limit = *limit * factor;
        }
        Some(vehicle)
    }
}
