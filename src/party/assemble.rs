//! Building a party from carriers as a file has them.

use super::carrier::{Carrier, CarrierKind};
use super::checks::Fault;
use super::ids::CarrierId;
use super::index::Index;
use super::limits::MAX_ID;
use super::place::Place;
use super::settings::Settings;
use super::tree::Party;
use std::collections::HashSet;
use std::sync::Arc;

impl Party {
    /// Checks all that an edit would. A row or carrier whose id is missing or repeated, as when
    /// it is typed in by hand, gets a new one.
    pub fn assemble(
        settings: Settings,
        mut carriers: Vec<Carrier>,
        next_id: u64,
    ) -> Result<Self, Fault> {
        if !carriers.iter().any(is_ground) {
            let name = Carrier::GROUND.parse().unwrap_or_default();
            carriers.push(Carrier::new(name, CarrierKind::Stash));
        }
        carriers.sort_by_key(is_ground);

        let mut ids = Ids::for_carriers(&carriers, next_id);
        let mut party = Self {
            settings: Arc::new(settings),
            carriers: Vec::new(),
            index: Index::default(),
            next_id: ids.next,
        };
        for mut carrier in carriers {
            if is_ground(&carrier) {
                carrier.id = CarrierId::GROUND;
                carrier.kind = CarrierKind::Stash;
            } else {
                ids.make_unique(&mut carrier.id.0);
            }
            if ids.has_repeats {
                ids.make_items_unique(&mut carrier);
            }
            party.join(party.carriers.len(), Arc::new(carrier))?;
        }
        for carrier in party.carriers() {
            party
                .check_links(carrier)
                .map_err(Fault::of(carrier.id.0, &carrier.name))?;
        }
        Ok(party)
    }
}

fn is_ground(carrier: &Carrier) -> bool {
    carrier.name.is(Carrier::GROUND)
}

struct Ids {
    has_repeats: bool,
    taken: HashSet<u64>,
    next: u64,
}

impl Ids {
    fn for_carriers(carriers: &[Carrier], next_id: u64) -> Self {
        let members = carriers.iter().filter(|carrier| !is_ground(carrier));
        let mut ids = vec![CarrierId::GROUND.0];
        ids.extend(members.map(|carrier| carrier.id.0));
        ids.extend(
            carriers
                .iter()
                .flat_map(Carrier::items)
                .map(|item| item.id.0),
        );
        ids.sort_unstable();
        // A counter with no room left was not drudge's.
        let given = if next_id < MAX_ID / 2 {
            next_id.saturating_sub(1)
        } else {
            0
        };
        let highest = ids[ids.len() - 1].max(given);
        Self {
            has_repeats: ids.windows(2).any(|pair| pair[0] == pair[1]),
            taken: HashSet::from([CarrierId::GROUND.0]),
            next: highest.min(MAX_ID) + 1,
        }
    }

    fn make_items_unique(&mut self, carrier: &mut Carrier) {
        for place in Place::ALL {
            carrier.place_mut(place).for_each_mut(|item| {
                item.for_each_mut(&mut |item| self.make_unique(&mut item.id.0));
            });
        }
    }

    fn make_unique(&mut self, id: &mut u64) {
        if !self.taken.insert(*id) {
            *id = self.next;
            self.next += 1;
        }
    }
}
