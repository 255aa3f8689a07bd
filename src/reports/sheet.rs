//! A carrier's things by what a player looks for, as on a character sheet.

use crate::actions::readiness::readiness;
use crate::party::{Carrier, Item, Party, Place, Role, Spot};
use crate::rules::is_drink;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Hands,
    Worn,
    WithinReach,
    Money,
    Ammunition,
    Potions,
    Charges,
    Supplies,
    Packed,
}

impl Section {
    pub fn title(self) -> &'static str {
        match self {
            Self::Hands => "Hands",
            Self::Worn => "Worn",
            Self::WithinReach => "Within reach",
            Self::Money => "Money",
            Self::Ammunition => "Ammunition",
            Self::Potions => "Potions",
            Self::Charges => "Charges",
            Self::Supplies => "Food and light",
            Self::Packed => "Packed away",
        }
    }

    fn of(party: &Party, item: &Item) -> Self {
        match (party.spot_of(item.id), item.kind.role) {
            (Ok(Spot::On(_, Place::Hands)), _) => Self::Hands,
            _ if item.kind.coin.is_some() => Self::Money,
            (_, Role::Ammo) => Self::Ammunition,
            (_, Role::Food | Role::Light | Role::Fuel) => Self::Supplies,
            _ if is_drink(item) => Self::Potions,
            _ if item.state.charges.is_some() => Self::Charges,
            (Ok(Spot::On(_, Place::Worn)), role) if role != Role::Weapon => Self::Worn,
            (_, Role::Treasure) => Self::Money,
            _ if readiness(party, item.id).is_within_reach() => Self::WithinReach,
            _ => Self::Packed,
        }
    }
}

/// Each row is in just one section.
pub fn sections<'a>(party: &Party, carrier: &'a Carrier) -> BTreeMap<Section, Vec<&'a Item>> {
    let mut sections = BTreeMap::<_, Vec<_>>::new();
    for item in carrier.items() {
        let section = Section::of(party, item);
        sections.entry(section).or_default().push(item);
    }
    sections
}
