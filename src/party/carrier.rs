//! Whoever or whatever holds items: a character, a mount, a vehicle or a stash.

use super::{Body, Item, Name, Role, adopt_fields, is_default};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct CarrierId(pub u64);

impl std::fmt::Display for CarrierId {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "#{}", self.0)
    }
}

impl CarrierId {
    pub const GROUND: Self = Self(0);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
pub enum Kind {
    #[default]
    Character,
    Mount,
    Vehicle,
    Stash,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Place {
    Hands,
    Worn,
    Carried,
    Dragged,
}

impl Place {
    pub const ALL: [Self; 4] = [Self::Hands, Self::Worn, Self::Carried, Self::Dragged];

    pub fn word(self) -> &'static str {
        match self {
            Self::Hands => "hands",
            Self::Worn => "worn",
            Self::Carried => "carried",
            Self::Dragged => "dragged",
        }
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|place| place.word().eq_ignore_ascii_case(word.trim()))
    }
}

impl Kind {
    pub fn places(self) -> &'static [Place] {
        match self {
            Self::Character => &Place::ALL,
            Self::Mount => &[Place::Worn, Place::Carried, Place::Dragged],
            Self::Vehicle | Self::Stash => &[Place::Carried],
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Carrier {
    #[serde(default)]
    pub id: CarrierId,
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: Kind,
    /// The catalogue's name for this animal or vehicle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub like: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub body: Body,
    #[serde(default, skip_serializing_if = "is_default")]
    pub away: bool,
    /// The mount, vehicle or friend that bears this carrier.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rides: Option<CarrierId>,
    /// The vehicle that this carrier is hitched to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pulls: Option<CarrierId>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hands: Vec<Arc<Item>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub worn: Vec<Arc<Item>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub carried: Vec<Arc<Item>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dragged: Vec<Arc<Item>>,
}

impl Carrier {
    pub const GROUND: &str = "Ground";

    pub fn new(name: Name, kind: Kind) -> Self {
        Self {
            name,
            kind,
            ..Self::default()
        }
    }

    pub fn is_stash(&self) -> bool {
        self.kind == Kind::Stash
    }

    pub fn place(&self, place: Place) -> &[Arc<Item>] {
        match place {
            Place::Hands => &self.hands,
            Place::Worn => &self.worn,
            Place::Carried => &self.carried,
            Place::Dragged => &self.dragged,
        }
    }

    pub fn place_mut(&mut self, place: Place) -> &mut Vec<Arc<Item>> {
        match place {
            Place::Hands => &mut self.hands,
            Place::Worn => &mut self.worn,
            Place::Carried => &mut self.carried,
            Place::Dragged => &mut self.dragged,
        }
    }

    /// The items that are in no container.
    pub fn top_items(&self) -> impl Iterator<Item = &Arc<Item>> {
        Place::ALL.into_iter().flat_map(|place| self.place(place))
    }

    /// Every item, each container before its contents.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.top_items().flat_map(|item| item.and_contents())
    }

    pub fn wearing(&self, role: Role) -> impl Iterator<Item = &Item> {
        self.worn
            .iter()
            .map(Arc::as_ref)
            .filter(move |item| item.role == role && item.qty > 0)
    }

    /// A copy that carries nothing.
    pub fn bare(&self) -> Self {
        let (name, like, body) = (self.name.clone(), self.like.clone(), self.body.clone());
        let (hands, worn, carried, dragged) = Default::default();
        Self {
            name,
            like,
            body,
            hands,
            worn,
            carried,
            dragged,
            ..*self
        }
    }

    adopt_fields! {
        name, kind, like, away, rides, pulls, body.strength, body.boosts, body.size, body.quadruped,
        body.powerful, body.speed, body.race, body.sex, body.weight, body.height, body.limits,
    }
}
