//! The party and what it carries. Knows structure, but no rules, files or terminals.

mod apply;
mod body;
mod carrier;
mod edit;
mod exact;
mod item;
mod refusal;
pub mod ron;
mod settings;
pub mod text;
mod tree;
mod weight;

pub use body::{Body, Boost, Sex, Size, Strength};
pub use carrier::{Carrier, CarrierId, Kind, Place};
pub use edit::{Edit, Likeness, Step};
pub use exact::{Exact, Factor, Money, Number, Speed};
pub use item::{Armour, ArmourClass, Container, Item, ItemId, Origin, Qty, Role};
pub use refusal::{Refusal, Result};
pub use settings::{Loadout, Settings, Slot};
pub use text::{Name, Note};
pub use tree::{Fault, Party, Spot};
pub use weight::{Unit, Weight};

pub const MAX_DEPTH: usize = 16;
pub const MAX_ROWS: usize = 100_000;
pub const MAX_CARRIERS: usize = 200;
pub const MAX_QTY: Qty = 1_000_000_000;

/// Serde's `skip_serializing_if` for a field that holds its default.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Stores a type as the text that a person would type for it.
macro_rules! serde_as_text {
    ($type:ty, $expected:literal) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                struct Text;
                impl serde::de::Visitor<'_> for Text {
                    type Value = $type;
                    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                        f.write_str($expected)
                    }
                    fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<$type, E> {
                        text.parse().map_err(E::custom)
                    }
                }
                from.deserialize_str(Text)
            }
        }
    };
}
pub(crate) use serde_as_text;

/// Defines `adopt`, which takes over just the fields that differ between `from` and `to`, so
/// that two people can change different fields. False if one of them no longer holds `from`.
macro_rules! adopt_fields {
    ($($($field:ident).+),+ $(,)?) => {
        pub(super) fn adopt(&mut self, from: &Self, to: &Self) -> bool {
            if $((from.$($field).+ != to.$($field).+ && self.$($field).+ != from.$($field).+))||+ {
                return false;
            }
            $(if from.$($field).+ != to.$($field).+ {
                self.$($field).+.clone_from(&to.$($field).+);
            })+
            true
        }
    };
}
use adopt_fields;
