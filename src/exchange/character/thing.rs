//! From what a file says of a thing to an item. The catalogue speaks only where the file is silent.

use super::values::Doubts;
use crate::actions::secrets_patch::keep_note_from_players;
use crate::actions::stand_ins::stand_in;
use crate::actions::weighing::set_weight;
use crate::party::{
    Armour, ArmourClass, CarrierId, Charges, Factor, Item, Magic, Money, Name, Number, Power, Qty,
    Recharge, Role, Weight,
};
use crate::rules::Rules;
use crate::wording::character::unread_note;

/// The weight and value are for `lot` pieces, which is at least 1.
pub struct Thing {
    pub name: Name,
    /// What it was called before it was renamed, by which the catalogue may know it.
    pub base_name: Name,
    /// Some if it is not identified, and empty if the file gives no name to stand in.
    pub looks: Option<Name>,
    pub qty: Qty,
    pub lot: Qty,
    pub weight: Option<Weight>,
    pub value: Option<Money>,
    pub class: Option<Class>,
    /// The Strength that armour asks for, where 0 is none.
    pub strength: Option<u8>,
    pub room: Option<Room>,
    pub is_magic: Option<bool>,
    pub needs_attunement: Option<bool>,
    pub is_attuned: bool,
    /// What it does for Strength and speed.
    pub gifts: Vec<Power>,
    pub uses: Option<Uses>,
    pub doubts: Doubts,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Armour(ArmourClass),
    Shield,
    Weapon,
    Other,
}

/// What a container takes.
pub struct Room {
    pub holds: Option<Weight>,
    pub count: Option<Qty>,
    pub passes: Option<Factor>,
}

#[derive(Default)]
pub struct Uses {
    pub charges: Option<Charges>,
    pub recharge: Option<Recharge>,
    /// The file has them return at a rest or at dusk.
    pub returns_at_other_time: bool,
    pub is_consumable: bool,
}

impl Thing {
    pub fn item(&self, rules: &Rules) -> Item {
        let catalogue = rules.catalogue();
        let listed = catalogue
            .figures_of(&self.base_name)
            .or_else(|| catalogue.figures_of(&self.name));
        let mut item = listed.unwrap_or_else(|| Item::new(self.name.clone()));
        item.name = self.name.clone();
        item.qty = self.qty;
        item.set_lot(self.lot);
        item.kind.value = self.value;
        // Even a missing weight is the file's: the catalogue's would add to the sheet's load.
        set_weight(rules, &mut item, self.weight);
        self.set_class(&mut item);
        self.set_room(&mut item);
        self.set_magic(&mut item);
        self.set_uses(&mut item);
        if !self.doubts.0.is_empty() {
            item.state.note = unread_note(&self.doubts.0).parse().unwrap_or_default();
        }
        if let Some(looks) = self.looks.clone() {
            let looks = if looks.is_empty() {
                stand_in(&item, rules)
            } else {
                looks
            };
            item.change_secrets(|secrets| secrets.looks = Some(looks));
            keep_note_from_players(&mut item);
        }
        item
    }

    /// Keeps the catalogue's figures for armour where the two agree on what it is.
    fn set_class(&self, item: &mut Item) {
        let (role, class) = match self.class {
            Some(Class::Armour(class)) => (Role::Armour, class),
            Some(Class::Shield) => (Role::Shield, ArmourClass::Light),
            Some(other) => {
                if item.kind.armour.take().is_some() {
                    item.kind.role = Role::Gear;
                }
                if other == Class::Weapon {
                    item.kind.role = Role::Weapon;
                }
                return;
            }
            None => return,
        };
        let listed = item.kind.armour.filter(|_| item.kind.role == role);
        let mut armour = listed.unwrap_or(Armour {
            class,
            ..Armour::default()
        });
        armour.strength = self.strength.or(armour.strength).filter(|&least| least > 0);
        item.kind.role = role;
        item.kind.armour = Some(armour);
    }

    fn set_room(&self, item: &mut Item) {
        let Some(room) = &self.room else {
            return;
        };
        let container = item.kind.container.get_or_insert_default();
        container.passes = room.passes.unwrap_or(container.passes);
        // The tools write 0 for no figure.
        let holds = room
            .holds
            .filter(|holds| holds.figures().any(|(_, figure)| figure > Number::ZERO));
        let count = room.count.filter(|&count| count > 0);
        if holds.is_some() || count.is_some() {
            container.holds = holds.map(|holds| holds.or(container.holds));
            container.count = count;
        }
    }

    fn set_magic(&self, item: &mut Item) {
        let listed = item.kind.magic.take();
        let listed = listed.filter(|_| self.is_magic != Some(false));
        let is_magic = self.is_magic.unwrap_or(listed.is_some());
        let mut magic = listed.map(|magic| *magic).unwrap_or_default();
        magic.attunement = self.needs_attunement.unwrap_or(magic.attunement);
        // A gift that the file lacks is not on the sheet, or is typed into the score already.
        magic.powers.retain(|power| !is_gift(power));
        magic.powers.extend(self.gifts.iter().cloned());
        // Any id will do: the bond is made with the owner as the item joins the party.
        item.state.attuned = (self.is_attuned && magic.attunement).then(CarrierId::default);
        item.kind.magic = (is_magic || magic != Magic::default()).then(|| magic.into());
    }

    fn set_uses(&self, item: &mut Item) {
        let Some(uses) = &self.uses else {
            return;
        };
        // The tools give one use to each torch, ration and potion, which here are just used up.
        let is_used_up =
            uses.recharge.is_none() && (uses.is_consumable || item.kind.magic.is_none());
        item.state.charges = uses
            .charges
            .filter(|charges| charges.max() > 1 || !is_used_up);
        let recharge = item.state.charges.and(uses.recharge);
        if item.kind.magic.is_some() || recharge.is_some() {
            item.kind.magic.get_or_insert_default().recharge = recharge;
        }
    }
}

fn is_gift(power: &Power) -> bool {
    matches!(
        power,
        Power::Strength(_)
            | Power::Stronger(..)
            | Power::CarriesMore(_)
            | Power::Speed(_)
            | Power::Faster(_)
    )
}
