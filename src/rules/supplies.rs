//! Who eats what as days pass, and how much light the party has.

use super::ledger::Ledger;
use super::party_rules::Rules;
use super::purpose::Fare;
use crate::party::{Carrier, CarrierId, CarrierKind, Charges, Item, Money, Power, Qty, Role};

/// What the next days would take from the party's food.
#[derive(Default)]
pub struct Meals<'a> {
    pub servings: Vec<Serving<'a>>,
    /// Whoever goes without, and for how many of the days.
    pub short: Vec<(&'a Carrier, u32)>,
}

pub struct Serving<'a> {
    pub row: &'a Item,
    /// Of helpings.
    pub qty: Qty,
}

/// All that the party could burn, one light after another.
#[derive(Clone, Copy, Default)]
pub struct LightSupply {
    pub minutes: u64,
    /// One of its lights never goes out.
    pub is_endless: bool,
    /// In a game whose lights have no burning time.
    pub lightings: u64,
}

/// Rows of food, in the order that they are eaten.
struct Larder<'a>(Vec<&'a Item>);

impl<'a> Larder<'a> {
    /// The cheapest first, which leaves what keeps, and then what is begun.
    fn of(rules: &Rules, fare: Fare, carriers: impl IntoIterator<Item = &'a Carrier>) -> Self {
        let all = carriers.into_iter().flat_map(Carrier::items);
        let mut rows: Vec<_> = all.filter(|row| rules.fare(row) == Some(fare)).collect();
        let price = |row| rules.value_of(row, 1).unwrap_or(Money::LARGEST);
        rows.sort_by_key(|row| (price(row), row.state.charges.map(Charges::left)));
        Self(rows)
    }

    fn pieces(&self) -> u64 {
        self.0.iter().map(|row| row.helpings()).sum()
    }

    fn serve(&self, mut pieces: u64, servings: &mut Vec<Serving<'a>>) {
        for &row in &self.0 {
            let qty = pieces.min(row.helpings()) as Qty;
            pieces -= u64::from(qty);
            servings.extend((qty > 0).then_some(Serving { row, qty }));
        }
    }
}

impl Ledger {
    /// The characters or the animals who are with the party and need food.
    pub fn eaters(&self, fare: Fare) -> Vec<&Carrier> {
        let kind = match fare {
            Fare::Ration => CarrierKind::Character,
            Fare::Feed => CarrierKind::Mount,
        };
        let eats = |carrier: &&Carrier| {
            carrier.kind == kind
                && !carrier.fallen
                && !self.rules().has_power(carrier, &Power::NeedsNoFood)
        };
        self.party().present().filter(eats).collect()
    }

    /// A piece a day for each eater: their own first, and then from what is common. For
    /// characters that is what animals and vehicles carry. For animals it is anyone's feed.
    pub fn meals(&self, fare: Fare, days: u32) -> Meals<'_> {
        let rules = self.rules();
        let eaters = self.eaters(fare);
        let mut meals = Meals::default();
        if fare == Fare::Feed {
            let feed = Larder::of(rules, fare, self.party().present());
            meals.share_out(
                &feed,
                eaters.into_iter().map(|animal| (animal, 0)).collect(),
                days,
            );
            return meals;
        }
        let mut fed = Vec::new();
        for eater in eaters {
            let own = Larder::of(rules, fare, [eater]);
            let own_days = own.pieces().min(days.into());
            own.serve(own_days, &mut meals.servings);
            fed.push((eater, own_days as u32));
        }
        let bearers = self
            .party()
            .present()
            .filter(|carrier| carrier.kind != CarrierKind::Character);
        meals.share_out(&Larder::of(rules, fare, bearers), fed, days);
        meals
    }

    /// How many pieces of a fare these carriers have.
    pub fn food<'a>(&self, fare: Fare, carriers: impl IntoIterator<Item = &'a Carrier>) -> u64 {
        Larder::of(self.rules(), fare, carriers).pieces()
    }

    /// The whole days that the party's food lasts if it is shared. None if nobody eats it.
    pub fn food_days(&self, fare: Fare) -> Option<u64> {
        self.food(fare, self.party().present())
            .checked_div(self.eaters(fare).len() as u64)
    }

    /// What these carriers have. Oil counts only if the party has a lamp or lantern for it.
    pub fn light_supply<'a>(&self, carriers: impl IntoIterator<Item = &'a Carrier>) -> LightSupply {
        let rules = self.rules();
        let mut supply = LightSupply::default();
        let mut flasks = 0;
        for row in carriers
            .into_iter()
            .flat_map(Carrier::items)
            .filter(|row| row.qty > 0)
        {
            match row.kind.role {
                Role::Fuel => flasks += row.helpings(),
                Role::Light if rules.is_lit_by_use(row) && !rules.takes_oil(row) => {
                    supply.lightings += row.helpings()
                }
                Role::Light => {
                    let each = rules.burning_time(row).unwrap_or_default();
                    supply.minutes = supply
                        .minutes
                        .saturating_add(u64::from(each.0) * u64::from(row.qty));
                    supply.is_endless |= rules.is_endless(row);
                }
                _ => {}
            }
        }
        if flasks > 0 {
            let all = self
                .party()
                .present()
                .flat_map(Carrier::items)
                .filter(|row| row.qty > 0);
            let lanterns = all
                .filter_map(|row| rules.light(row))
                .filter(|light| light.oil);
            let lanterns: Vec<_> = lanterns.collect();
            if lanterns.iter().any(|light| light.by_use) {
                supply.lightings += flasks;
            }
            let each = lanterns
                .iter()
                .filter_map(|light| light.burns)
                .max()
                .unwrap_or_default();
            supply.minutes = supply
                .minutes
                .saturating_add(flasks.saturating_mul(each.0.into()));
        }
        supply
    }

    /// Of what burns with the party or on the Ground, the light that will last longest.
    pub fn longest_flame(&self) -> Option<&Item> {
        let party = self.party();
        let near = party.present().chain(party.carrier(CarrierId::GROUND));
        let flames = near.flat_map(Carrier::items).filter(|row| row.is_burning());
        flames.max_by_key(|flame| (flame.state.burns.is_none(), flame.state.burns))
    }
}

impl<'a> Meals<'a> {
    /// Feeds the eaters, each of whom is `fed` for some of the first days. It goes day by day
    /// and in the party's order, so that two waits come to the same as one.
    fn share_out(&mut self, common: &Larder<'a>, fed: Vec<(&'a Carrier, u32)>, days: u32) {
        let stock = common.pieces();
        let mut given = 0;
        let mut short: Vec<_> = fed
            .iter()
            .map(|&(eater, own)| (eater, days - own))
            .collect();
        for day in 0..days {
            for ((_, own), (_, without)) in fed.iter().zip(&mut short) {
                if *own <= day && given < stock {
                    given += 1;
                    *without -= 1;
                }
            }
        }
        common.serve(given, &mut self.servings);
        short.retain(|&(_, days)| days > 0);
        self.short = short;
    }
}
