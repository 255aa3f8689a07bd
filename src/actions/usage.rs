//! What using a thing amounts to.

use crate::party::{Item, Role};
use crate::rules::{Rules, is_drink};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Usage {
    Spend,
    Drink,
    Eat,
    Shoot,
    UseUp,
}

impl Usage {
    /// None for what does not get used up, has nothing left, or is lit instead.
    pub fn of(rules: &Rules, item: &Item) -> Option<Self> {
        Self::given(item, rules.is_consumable(item))
    }

    /// The same for supplies, potions and charges only, which is quick enough for a first frame.
    pub fn at_a_glance(rules: &Rules, item: &Item) -> Option<Self> {
        let is_potion = item.kind.role == Role::Treasure && is_drink(item);
        Self::given(item, is_potion || rules.is_plainly_consumable(item))
    }

    fn given(item: &Item, is_consumable: bool) -> Option<Self> {
        let charges = item.state.charges;
        Some(match item.kind.role {
            Role::Light => return None,
            _ if item.qty == 0 || charges.is_some_and(|charges| charges.left() == 0) => {
                return None;
            }
            _ if charges.is_none() && !is_consumable => return None,
            _ if charges.is_some() && !item.has_uses() => Self::Spend,
            _ if is_drink(item) => Self::Drink,
            Role::Food => Self::Eat,
            Role::Ammo => Self::Shoot,
            _ => Self::UseUp,
        })
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Spend => "use a charge",
            Self::Drink => "drink",
            Self::Eat => "eat",
            Self::Shoot => "shoot",
            Self::UseUp => "use",
        }
    }
}
