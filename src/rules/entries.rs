//! What a catalogue lists: things, kits, and animals and vehicles.

use super::names;
use crate::party::{
    Body, Carrier, CarrierKind, Factor, Item, Money, Name, Qty, Result, Size, text,
};
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub item: Item,
    /// Other names for exactly this thing.
    #[serde(default)]
    pub also: Vec<Name>,
    /// Kinds of this thing, which keep their own name. A last word of `*` matches any ending.
    #[serde(default)]
    pub(super) covers: Vec<Name>,
    /// What it weighs and holds when made for a Small creature.
    #[serde(default)]
    pub(super) small: Factor,
}

impl Entry {
    /// The name of a kind of this thing, in the singular: "Ruby" for "rubies".
    pub fn kind_called(&self, name: &str) -> Result<Name> {
        let listed = self
            .covers
            .iter()
            .find(|kind| names::same(kind, name) && !kind.ends_with('*'));
        let singular = match listed {
            Some(kind) => kind.to_string(),
            None => name.replacen("s of ", " of ", 1),
        };
        text::capitalised(&singular).parse()
    }

    pub fn made_for(&self, size: Size) -> Item {
        let mut item = self.item.bare();
        if size == Size::Small && self.small != Factor::ONE {
            item.kind.weight = item.kind.weight.map(|weight| weight * self.small);
            if let Some(container) = &mut item.kind.container {
                container.holds = container.holds.map(|holds| holds * self.small);
            }
            item.kind.tags.extend("small".parse());
        }
        item
    }
}

/// A pack that is bought as one thing and unfolds into its contents.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kit {
    pub name: Name,
    #[serde(default)]
    pub(super) also: Vec<Name>,
    #[serde(default)]
    pub price: Option<Money>,
    pub container: Name,
    #[serde(default)]
    pub inside: Vec<(Name, Qty)>,
    #[serde(default)]
    pub outside: Vec<(Name, Qty)>,
}

/// An animal or vehicle.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Beast {
    pub name: Name,
    #[serde(default)]
    pub(super) also: Vec<Name>,
    #[serde(default)]
    pub price: Option<Money>,
    pub kind: CarrierKind,
    #[serde(default)]
    pub body: Body,
}

impl Beast {
    pub fn called(&self, name: Name) -> Carrier {
        Carrier {
            like: Some(self.name.clone()),
            body: self.body.clone(),
            ..Carrier::new(name, self.kind)
        }
    }
}
