//! An item as files have it: one flat line, with its defaults left out.

use super::body::Size;
use super::exact::{Factor, Money};
use super::ids::CarrierId;
use super::ids::ItemId;
use super::item::{Item, ItemList};
use super::kind::{Armour, Container, ItemKind, Role};
use super::limits::Qty;
use super::magic::{Charges, Magic};
use super::name::{Name, Note};
use super::secrets::Secrets;
use super::state::{ItemState, Origin};
use super::stored::is_default;
use super::time::Minutes;
use super::weight::Weight;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Item", deny_unknown_fields)]
struct StoredItem {
    #[serde(default, skip_serializing_if = "is_default")]
    id: ItemId,
    name: Name,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    qty: Qty,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    lot: Qty,
    #[serde(default, skip_serializing_if = "is_default")]
    weight: Option<Weight>,
    #[serde(default, skip_serializing_if = "is_default")]
    value: Option<Money>,
    #[serde(default, skip_serializing_if = "is_default")]
    bulk: Factor,
    #[serde(default, skip_serializing_if = "is_default")]
    size: Option<Size>,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    hands: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    role: Role,
    #[serde(default, skip_serializing_if = "is_default")]
    wear: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    coin: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    armour: Option<Armour>,
    #[serde(default, skip_serializing_if = "is_default")]
    container: Option<Box<Container>>,
    #[serde(default, skip_serializing_if = "is_default")]
    magic: Option<Box<Magic>>,
    #[serde(default, skip_serializing_if = "is_default")]
    charges: Option<Charges>,
    #[serde(default, skip_serializing_if = "is_default")]
    attuned: Option<CarrierId>,
    #[serde(default, skip_serializing_if = "is_default")]
    lit: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    burns: Option<Minutes>,
    #[serde(default, skip_serializing_if = "is_default")]
    note: Note,
    #[serde(default, skip_serializing_if = "is_default")]
    as_found: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    tags: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pinned: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    handy: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    dropped: Vec<Origin>,
    #[serde(default, skip_serializing_if = "is_default")]
    secrets: Option<Box<Secrets>>,
    #[serde(default, skip_serializing_if = "ItemList::is_empty")]
    contents: ItemList,
    #[serde(default, skip_serializing_if = "ItemList::is_empty")]
    outside: ItemList,
}

fn one<T: From<u8>>() -> T {
    1.into()
}

fn is_one<T: From<u8> + PartialEq>(value: &T) -> bool {
    *value == one()
}

impl From<Item> for StoredItem {
    fn from(item: Item) -> Self {
        let Item {
            id,
            name,
            qty,
            kind,
            state,
            secrets,
            contents,
            outside,
        } = item;
        let ItemKind {
            lot,
            weight,
            value,
            bulk,
            size,
            hands,
            role,
            wear,
            coin,
            armour,
            container,
            magic,
            tags,
        } = kind;
        let ItemState {
            note,
            as_found,
            pinned,
            handy,
            dropped,
            charges,
            attuned,
            lit,
            burns,
        } = state;
        Self {
            id,
            name,
            qty,
            lot,
            weight,
            value,
            bulk,
            size,
            hands,
            role,
            wear,
            coin,
            armour,
            container,
            magic,
            charges,
            attuned,
            lit,
            burns,
            note,
            as_found,
            tags,
            pinned,
            handy,
            dropped,
            secrets,
            contents,
            outside,
        }
    }
}

impl From<StoredItem> for Item {
    fn from(stored: StoredItem) -> Self {
        Self {
            id: stored.id,
            name: stored.name,
            qty: stored.qty,
            kind: ItemKind {
                lot: stored.lot,
                weight: stored.weight,
                value: stored.value,
                bulk: stored.bulk,
                size: stored.size,
                hands: stored.hands,
                role: stored.role,
                wear: stored.wear,
                coin: stored.coin,
                armour: stored.armour,
                container: stored.container,
                magic: stored.magic,
                tags: stored.tags,
            },
            state: ItemState {
                note: stored.note,
                as_found: stored.as_found,
                pinned: stored.pinned,
                handy: stored.handy,
                dropped: stored.dropped,
                charges: stored.charges,
                attuned: stored.attuned,
                lit: stored.lit,
                burns: stored.burns,
            },
            secrets: stored.secrets.filter(|secrets| !is_default(secrets)),
            contents: stored.contents,
            outside: stored.outside,
        }
    }
}

impl Serialize for Item {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        StoredItem::from(self.clone()).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Item {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        StoredItem::deserialize(from).map(Self::from)
    }
}
