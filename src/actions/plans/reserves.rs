//! What is never left behind, unless the user says so.

use super::gain::is_find;
use super::keeping::{Held, is_called_any, is_healing, is_tool};
use crate::party::{Carrier, CarrierId, CarrierKind, Item, ItemId, Qty, Role};
use crate::rules::{Fare, Ledger};
use std::cmp::Reverse;
use std::collections::HashMap;

/// Days of food for the way home.
pub const WAY_HOME: u64 = 3;
/// If nothing else will do, the party keeps only this.
pub const LAST_MEAL: u64 = 1;
/// Torches or flasks of oil, besides the best light.
const SPARE_LIGHTS: u64 = 2;
/// They may be handed over, but are not left.
const TOOLS_OF_A_TRADE: [&str; 5] = ["climber's", "climbing", "grappling", "disguise", "crowbar"];
const FIRE: [&str; 2] = ["tinderbox", "flint and steel"];

/// How many pieces of each row the party needs.
pub struct Reserves(HashMap<ItemId, Qty>);

impl Reserves {
    /// As little as can be is asked of the carrier to `spare`.
    pub fn of(ledger: &Ledger, company: &[&Carrier], days: u64, spare: Option<CarrierId>) -> Self {
        let rules = ledger.rules();
        let mut company = company.to_vec();
        company.sort_by_key(|carrier| Some(carrier.id) == spare);
        let rows = || {
            company
                .iter()
                .flat_map(|carrier| carrier.items())
                .filter(|row| row.qty > 0)
        };
        let mut reserves = Self(HashMap::new());

        let eaters = company
            .iter()
            .filter(|carrier| carrier.kind == CarrierKind::Character)
            .count() as u64;
        reserves.keep(
            rows().filter(|row| rules.fare(row) == Some(Fare::Ration)),
            days * eaters,
        );
        let lights = || rows().filter(|row| row.kind.role == Role::Light);
        let best =
            lights().min_by_key(|light| Reverse((light.state.lit, rules.value_of(light, 1))));
        reserves.keep(best.into_iter(), 1);
        let has_lantern = best.is_some_and(|light| rules.takes_oil(light));
        let burns = |row: &&Item| match row.kind.role {
            Role::Fuel => has_lantern,
            Role::Light => !row.state.lit && rules.is_consumable(row),
            _ => false,
        };
        let mut spares: Vec<_> = rows().filter(burns).collect();
        spares.sort_by_key(|row| {
            (
                row.kind.role != Role::Fuel,
                Reverse(rules.burning_time(row)),
            )
        });
        reserves.keep(spares.into_iter(), SPARE_LIGHTS);
        reserves.keep(rows().filter(|row| is_called_any(row, &FIRE)), 1);
        reserves.keep(
            rows().filter(|row| is_called_any(row, &["rope"])),
            u64::from(days >= WAY_HOME),
        );
        reserves
    }

    fn keep<'a>(&mut self, rows: impl Iterator<Item = &'a Item>, mut helpings: u64) {
        for row in rows {
            if helpings == 0 {
                break;
            }
            let each = (row.helpings() / u64::from(row.qty)).max(1);
            let kept = self.0.entry(row.id).or_default();
            let more = helpings.div_ceil(each).min((row.qty - *kept).into());
            *kept += more as Qty;
            helpings = helpings.saturating_sub(more * each);
        }
    }

    pub fn needs(&self, item: &Item) -> Qty {
        self.0.get(&item.id).copied().unwrap_or(0)
    }

    /// How many pieces of a row that holds nothing may be left behind.
    pub fn may_go(&self, ledger: &Ledger, held: &Held) -> Qty {
        let item = held.item;
        let is_arms = matches!(item.kind.role, Role::Weapon | Role::Ammo);
        if is_arms
            || is_tool(item)
            || is_called_any(item, &TOOLS_OF_A_TRADE)
            || is_healing(item)
            || is_find(ledger.rules(), item)
        {
            return 0;
        }
        held.free.min(item.qty - self.needs(item))
    }
}
