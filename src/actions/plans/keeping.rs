//! What plans leave where it is, and what they move only if they must.

use super::asker::Asker;
use crate::party::{Carrier, CarrierKind, Item, ItemList, Place, Qty, Result, Role, Spot};
use crate::rules::names;

/// Besides what is in hand, so many of a character's ready weapons are their own, and not loot.
const OWN_WEAPONS: usize = 2;
/// An archer keeps so much of each row of ammunition.
const OWN_AMMUNITION: Qty = 40;
/// Fewer coins than this are someone's pocket money, and not a load.
const POCKET_MONEY: Qty = 100;
const LAUNCHERS: [&str; 6] = ["bow", "sling", "gun", "pistol", "musket", "arbalest"];
const TOOLS: [&str; 9] = [
    "spellbook",
    "spell book",
    "formula book",
    "symbol",
    "focus",
    "component",
    "tools",
    "toolkit",
    "lockpick",
];
/// What someone reaches for in a fight, or after one.
const STANDBYS: [&str; 7] = [
    "healer's",
    "alchemist's fire",
    "bomb",
    "acid",
    "holy water",
    "elixir",
    "mutagen",
];
const HEALING: [&str; 4] = ["healing", "cure", "life", "antitoxin"];

/// A row on a carrier, and how free plans are with it.
#[derive(Clone, Copy)]
pub struct Held<'a> {
    pub item: &'a Item,
    pub spot: Spot,
    /// How many of its pieces may go to another carrier.
    pub free: Qty,
    /// Its owner would rather hand over something else.
    pub is_dear: bool,
    /// It is pinned, or in something that is.
    pub is_pinned: bool,
}

pub fn is_healing(item: &Item) -> bool {
    is_called_any(item, &HEALING)
}

/// By whole words: a heliotrope is no rope.
pub(super) fn is_called_any(item: &Item, words: &[&str]) -> bool {
    has_any(&item.name, words)
}

pub(super) fn has_any(name: &str, words: &[&str]) -> bool {
    let lower = name.to_lowercase();
    words
        .iter()
        .any(|word| lower.contains(word) && names::has(name, word))
}

pub fn is_tool(item: &Item) -> bool {
    matches!(item.kind.role, Role::ThievesTools | Role::Component)
        || item.kind.role == Role::Gear && is_called_any(item, &TOOLS)
}

/// Every row of a carrier's, each container after its contents. None of one that the asker may not take from.
pub fn holdings<'a>(carrier: &'a Carrier, asker: &Asker) -> Result<Vec<Held<'a>>> {
    if !asker.may_take_from(carrier) {
        return Ok(Vec::new());
    }
    let is_launcher = |item: &Item| {
        item.kind.role == Role::Weapon
            && names::words(&item.name)
                .iter()
                .any(|word| LAUNCHERS.iter().any(|end| word.ends_with(end)))
    };
    let mut walk = Walk {
        carrier,
        asker,
        shoots: carrier.items().any(is_launcher),
        own_weapons: 0,
        rows: Vec::new(),
    };
    for place in Place::ALL {
        let around = Around {
            spot: Spot::On(carrier.id, place),
            is_ready: place == Place::Worn,
            is_pinned: false,
        };
        walk.list(carrier.place(place), around)?;
    }
    Ok(walk.rows)
}

#[derive(Clone, Copy)]
struct Around {
    spot: Spot,
    /// Worn, hung or lashed on.
    is_ready: bool,
    is_pinned: bool,
}

/// What a container has in it that bears on moving it whole.
#[derive(Clone, Copy, Default)]
struct Inside {
    stays: bool,
    is_dear: bool,
}

struct Walk<'a, 'b> {
    carrier: &'a Carrier,
    asker: &'b Asker,
    shoots: bool,
    own_weapons: usize,
    rows: Vec<Held<'a>>,
}

impl<'a> Walk<'a, '_> {
    fn list(&mut self, list: &'a ItemList, around: Around) -> Result<Inside> {
        let mut all = Inside::default();
        for item in list {
            self.asker.stop.check()?;
            let is_pinned = around.is_pinned || item.state.pinned;
            let within = |spot, is_ready| Around {
                spot,
                is_ready: is_ready && around.is_ready,
                is_pinned,
            };
            let inside = self.list(
                &item.contents,
                within(Spot::In(item.id), item.hangs_things()),
            )?;
            let outside = self.list(&item.outside, within(Spot::Outside(item.id), true))?;
            let staying = if is_pinned || inside.stays || outside.stays {
                item.qty
            } else {
                self.staying(item, around)
            };
            let is_precious = self.is_character()
                && (item.kind.magic.is_some() || is_healing(item))
                || inside.is_dear
                || outside.is_dear;
            all.stays |= staying > 0;
            all.is_dear |= is_precious;
            self.rows.push(Held {
                item,
                spot: around.spot,
                free: item.qty - staying,
                is_dear: is_precious || self.is_personal(item),
                is_pinned,
            });
        }
        Ok(all)
    }

    fn is_character(&self) -> bool {
        self.carrier.kind == CarrierKind::Character
    }

    fn is_personal(&self, item: &Item) -> bool {
        let is_coin = |row: &Item| row.kind.coin.is_some();
        let is_purse = || {
            item.kind.wear
                && !item.contents.is_empty()
                && item.contents.iter().all(|row| is_coin(row))
        };
        let is_pocket_money = is_coin(item) && item.qty < POCKET_MONEY || is_purse();
        self.is_character()
            && (is_pocket_money
                || matches!(item.kind.role, Role::Weapon | Role::Ammo)
                || is_called_any(item, &STANDBYS))
    }

    /// How many pieces of a row stay with their carrier, whatever it holds.
    fn staying(&mut self, item: &Item, around: Around) -> Qty {
        let role = item.kind.role;
        let is_marked = item.state.handy || item.state.lit || item.state.attuned.is_some();
        let is_bag = item.kind.container.is_some() && !item.hangs_things() && role != Role::Tack;
        let is_own_weapon =
            role == Role::Weapon && around.is_ready && self.own_weapons < OWN_WEAPONS;
        self.own_weapons += usize::from(is_own_weapon);
        let is_in_use = match around.spot {
            Spot::On(_, Place::Dragged) => true,
            Spot::On(_, Place::Hands) => !is_bag && role != Role::Treasure,
            Spot::On(_, Place::Worn) => !is_bag && role != Role::Weapon,
            _ => false,
        };
        match role {
            _ if is_marked || is_in_use => item.qty,
            _ if !self.is_character() => 0,
            Role::Ammo if self.shoots => item.qty.min(OWN_AMMUNITION),
            _ if is_own_weapon || is_tool(item) => item.qty,
            _ => 0,
        }
    }
}
