//! A row of the inventory: a stack of equal things, which may hold others.

use super::text::grouped;
use super::*;
use crate::refuse;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use std::{fmt, sync::Arc};

pub type Qty = u32;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct ItemId(pub u64);

impl fmt::Display for ItemId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// What an item is, as far as rules and supplies care.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
pub enum Role {
    #[default]
    Gear,
    Weapon,
    Ammo,
    #[value(alias = "armor")]
    Armour,
    Shield,
    Helm,
    GreatHelm,
    Clothing,
    Hindering,
    Component,
    ThievesTools,
    Light,
    Fuel,
    Food,
    Treasure,
    Tack,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
pub enum ArmourClass {
    #[default]
    #[value(alias = "non-bulky")]
    Light,
    #[value(alias = "fairly-bulky")]
    Medium,
    #[value(alias = "bulky")]
    Heavy,
}

/// The figures of armour or a shield. Each ruleset reads those that it knows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Armour {
    pub class: ArmourClass,
    #[serde(skip_serializing_if = "is_default")]
    pub speed: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub max_dex: Option<i8>,
    #[serde(skip_serializing_if = "is_default")]
    pub check: i8,
    #[serde(skip_serializing_if = "is_default")]
    pub strength: Option<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Container {
    #[serde(skip_serializing_if = "is_default")]
    pub holds: Option<Weight>,
    #[serde(skip_serializing_if = "is_default")]
    pub count: Option<Qty>,
    /// A word that the name of everything inside must contain.
    #[serde(skip_serializing_if = "is_default")]
    pub only: Option<Name>,
    /// Things hang from it, as from a belt.
    #[serde(skip_serializing_if = "is_default")]
    pub hung: bool,
    /// Gear can be lashed to it.
    #[serde(skip_serializing_if = "is_default")]
    pub outside: bool,
    /// The share of its contents' weight that is felt outside: 0 for a bag of holding.
    #[serde(skip_serializing_if = "is_default")]
    pub passes: Factor,
}

impl Container {
    pub fn is_magic(&self) -> bool {
        self.passes != Factor::ONE
    }

    pub fn admits(&self, item: &Item) -> bool {
        self.only.as_ref().is_none_or(|word| {
            item.name.to_lowercase().contains(&word.to_lowercase())
                || item.tags.iter().any(|tag| tag.is(word))
        })
    }
}

/// Where part of a stack on the Ground was before it was dropped.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    pub by: CarrierId,
    pub from: Spot,
    pub index: usize,
    pub qty: Qty,
}

fn one<T: From<u8>>() -> T {
    1.into()
}

fn is_one<T: From<u8> + PartialEq>(value: &T) -> bool {
    *value == one()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: ItemId,
    pub name: Name,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub qty: Qty,
    /// How many pieces `weight` and `value` are for.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub lot: Qty,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weight: Option<Weight>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub value: Option<Money>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bulk: Factor,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub hands: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub role: Role,
    /// Worn as a rule, though its role does not say so: a belt or a cloak.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wear: bool,
    /// The coin's short name. Its weight and rate come from the ruleset.
    #[serde(default, skip_serializing_if = "is_default")]
    pub coin: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub armour: Option<Armour>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub container: Option<Box<Container>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: Note,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<Name>,
    /// Plans leave it where it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pinned: bool,
    /// Plans keep it within reach.
    #[serde(default, skip_serializing_if = "is_default")]
    pub handy: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dropped: Vec<Origin>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub contents: Vec<Arc<Item>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub outside: Vec<Arc<Item>>,
}

impl Item {
    pub fn new(name: Name) -> Self {
        Self {
            id: ItemId::default(),
            name,
            qty: 1,
            lot: 1,
            weight: None,
            value: None,
            bulk: Factor::ONE,
            hands: 1,
            role: Role::Gear,
            wear: false,
            coin: None,
            armour: None,
            container: None,
            note: Note::default(),
            tags: Vec::new(),
            pinned: false,
            handy: false,
            dropped: Vec::new(),
            contents: Vec::new(),
            outside: Vec::new(),
        }
    }

    /// A copy that holds nothing.
    pub fn bare(&self) -> Self {
        Self {
            name: self.name.clone(),
            coin: self.coin.clone(),
            container: self.container.clone(),
            note: self.note.clone(),
            tags: self.tags.clone(),
            dropped: self.dropped.clone(),
            contents: Vec::new(),
            outside: Vec::new(),
            ..*self
        }
    }

    /// `qty` of the same thing, not yet part of any party.
    pub fn pieces(&self, qty: Qty) -> Self {
        Self {
            id: ItemId::default(),
            qty,
            dropped: Vec::new(),
            ..self.bare()
        }
    }

    /// What `qty` pieces weigh, before bulk or any rule.
    pub fn plain_weight(&self, qty: Qty) -> Option<Weight> {
        Some(self.weight?.scaled(qty, self.lot))
    }

    /// Restates the weight and value for a lot of another size.
    pub fn set_lot(&mut self, lot: Qty) {
        self.weight = self.plain_weight(lot);
        self.value = self.value.map(|value| value.scaled(lot, self.lot));
        self.lot = lot;
    }

    /// The tags as forms and sheets show them.
    pub fn tag_line(&self) -> String {
        self.tags
            .iter()
            .map(|tag| &**tag)
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub fn holds_anything(&self) -> bool {
        !(self.contents.is_empty() && self.outside.is_empty())
    }

    /// Only equal things that hold nothing merge.
    pub fn stacks_with(&self, other: &Self) -> bool {
        self.name == other.name
            && !(self.holds_anything() || other.holds_anything())
            && self.pieces(1) == other.pieces(1)
    }

    pub fn children(&self) -> impl DoubleEndedIterator<Item = &Arc<Item>> {
        self.contents.iter().chain(&self.outside)
    }

    /// This item and everything that it holds, each container before its contents.
    pub fn and_contents(&self) -> impl Iterator<Item = &Item> {
        let (mut first, mut rest) = (Some(self), Vec::new());
        std::iter::from_fn(move || {
            let item = first.take().or_else(|| rest.pop())?;
            rest.extend(item.children().rev().map(Arc::as_ref));
            Some(item)
        })
    }

    /// Changes this item and everything that it holds.
    pub fn for_each_mut(&mut self, change: &mut impl FnMut(&mut Item)) {
        change(self);
        for child in self.contents.iter_mut().chain(&mut self.outside) {
            Arc::make_mut(child).for_each_mut(change);
        }
    }

    /// How many containers deep this item goes, itself included.
    pub fn depth(&self) -> usize {
        match self.container {
            Some(_) => {
                1 + self
                    .children()
                    .map(|child| child.depth())
                    .max()
                    .unwrap_or(0)
            }
            None => 0,
        }
    }

    pub fn hangs_things(&self) -> bool {
        self.container
            .as_ref()
            .is_some_and(|container| container.hung)
    }

    pub fn is_magic_bag(&self) -> bool {
        self.container
            .as_ref()
            .is_some_and(|container| container.is_magic())
    }

    /// "Torch ×7", "800 gp".
    pub fn label(&self) -> String {
        self.label_of(self.qty)
    }

    pub fn label_of(&self, qty: Qty) -> String {
        match (&self.coin, qty) {
            (Some(coin), _) => format!("{} {coin}", grouped(qty)),
            (None, 1) => self.name.to_string(),
            (None, _) => format!("{} ×{}", self.name, grouped(qty)),
        }
    }

    /// Checks this row's own figures against the limits of a save.
    pub fn check(&self) -> Result<()> {
        let name = &self.name;
        if name.is_empty() {
            refuse!("An item needs a name.");
        }
        if self.qty > MAX_QTY {
            refuse!("{name}: a row holds at most 1,000,000,000. Start a second row elsewhere.");
        }
        if !(1..=MAX_QTY).contains(&self.lot) {
            refuse!("{name}: a lot is from 1 to 1,000,000,000 pieces.");
        }
        let holds = self
            .container
            .as_ref()
            .and_then(|container| container.holds);
        if !(self
            .weight
            .iter()
            .chain(&holds)
            .all(|weight| weight.is_storable())
            && self.value.is_none_or(Money::is_storable))
        {
            refuse!("{name}: weights and values go from 0 to 1,000,000,000.");
        }
        if self.bulk == Factor::ZERO || self.bulk.number() > Number::whole(10) {
            refuse!("{name}: bulk is a factor above 0 and up to 10.");
        }
        if self.hands > 2 {
            refuse!("{name}: an item needs 0, 1 or 2 hands.");
        }
        match &self.container {
            None if self.holds_anything() => {
                refuse!("{name} holds things, so it must be a container.")
            }
            Some(_) if self.coin.is_some() => refuse!("{name}: coins hold nothing."),
            Some(bag) if bag.passes.number() > Number::whole(1) => {
                refuse!("{name}: a container passes on at most all of its contents' weight.")
            }
            _ => Ok(()),
        }
    }

    adopt_fields! {
        name, lot, weight, value, bulk, hands, role, wear, coin, armour, container, note, tags,
        pinned, handy, dropped,
    }
}
