//! Everyone's food and light, for the overview.

use crate::actions::lighting::is_burning_low;
use crate::party::Carrier;
use crate::reports::supplies::how_long;
use crate::rules::{Fare, Ledger};
use crate::wording;

pub struct Provisions {
    /// In the party's order.
    pub each: Vec<Provision>,
    /// How long it all lasts.
    pub summary: String,
}

pub struct Provision {
    pub days_of_food: u64,
    pub eats: bool,
    /// How long its lights would burn.
    pub light: Option<String>,
    pub flame: Option<Flame>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Flame {
    Steady,
    Low,
}

impl Provisions {
    pub fn of(ledger: &Ledger) -> Self {
        let eaters = ledger.eaters(Fare::Ration);
        let provision = |carrier: &Carrier| Provision {
            days_of_food: ledger.food(Fare::Ration, [carrier]),
            eats: eaters.iter().any(|eater| eater.id == carrier.id),
            light: wording::light_supply(&ledger.light_supply([carrier])),
            flame: carrier.items().find(|item| item.is_burning()).map(|flame| {
                if is_burning_low(flame) {
                    Flame::Low
                } else {
                    Flame::Steady
                }
            }),
        };
        Self {
            each: ledger.party().carriers().map(provision).collect(),
            summary: how_long(ledger),
        }
    }
}
