//! What things count for on one carrier, after its exemptions.

use super::ledger::Ledger;
use super::load::Load;
use super::remark::Remark;
use super::ruleset::{Exemption, Which};
use super::tally::Tally;
use crate::party::{Carrier, CarrierKind, Factor, Item, ItemId, Name, Place, Role, Size, Spot};
use std::sync::Arc;

pub struct Scale<'a> {
    pub(super) ledger: &'a Ledger,
    pub(super) carrier: &'a Carrier,
    pub(super) size: Size,
    reliefs: Vec<Relief<'a>>,
}

/// Weight that one item is let off, and why.
struct Relief<'a> {
    item: &'a Item,
    less: Tally,
    why: Why,
}

#[derive(PartialEq)]
pub(super) enum Why {
    /// It counts as it is listed, which needs no remark.
    Worn,
    Remark(Remark),
}

/// What a worn pack ignores of its contents.
#[derive(Clone, Copy)]
pub struct PackDiscount {
    pub id: ItemId,
    pub held: Load,
    pub ignored: Load,
    /// What it would ignore if it were fuller, but not overfull.
    pub most: Load,
}

/// What a row counts for, with its contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemLoad {
    Known(Load),
    /// This much, and something of unknown weight.
    AtLeast(Load),
    Unknown,
    /// The rules let it off its whole weight.
    Free,
    /// It is covered by the flat figure for gear.
    FlatGear,
}

impl Ledger {
    pub fn scale<'a>(&'a self, carrier: &'a Carrier) -> Scale<'a> {
        let mut scale = Scale {
            ledger: self,
            carrier,
            size: self.rules().bearing_size(carrier),
            reliefs: Vec::new(),
        };
        if scale.has_exemptions() {
            scale.find_reliefs();
        }
        scale.relieve_what_is_worn();
        scale
    }

    /// Whether a character could be let off an item, or something in it.
    pub fn may_be_exempt(&self, item: &Item) -> bool {
        let tally = self.lone_tally(item);
        tally.free > Load::ZERO || tally.singles > 0
    }

    /// What it takes to lift an item with its contents, exempt or not. None if that is unknown.
    pub fn heft(&self, item: &Item) -> Option<Load> {
        let tally = self.lone_tally(item);
        (tally.unknown == 0).then_some(tally.load)
    }
}

impl<'a> Scale<'a> {
    fn has_exemptions(&self) -> bool {
        self.carrier.kind == CarrierKind::Character
    }

    fn find_reliefs(&mut self) {
        let rules = self.ledger.rules();
        let armour = self.heaviest_worn(Role::Armour);
        for rule in &rules.set.exempt {
            let item = match rule.which {
                Which::One => {
                    let worn = self
                        .carrier
                        .wearing(rule.role)
                        .filter(|item| rule.covers(item));
                    self.heaviest(worn).or_else(|| self.heaviest_single(rule))
                }
                Which::OneWornWithArmour if armour.is_some() => self.heaviest_worn(rule.role),
                Which::OneWornWithArmour | Which::AllButBulky => None,
            };
            if let Some(item) = item {
                self.exempt_one(item, rule);
            }
        }
        let share = rules.set.armour.worn_weight;
        if let Some(item) = armour
            && share != Factor::ONE
        {
            let load = rules.load_of(item, 1).unwrap_or_default();
            self.reliefs.push(Relief {
                item,
                less: Tally::of_load(load - load * share),
                why: Why::Remark(Remark::WornArmourCountsFor(share)),
            });
        }
    }

    /// A character wears one armour and one pack. A mount wears all of its tack.
    fn relieve_what_is_worn(&mut self) {
        let counting = self.ledger.rules().set.counting.as_ref();
        if !counting.is_some_and(|counting| counting.bulkier_unworn) {
            return;
        }
        let is_mount = self.carrier.kind == CarrierKind::Mount;
        let best = self.best_pack();
        if let Some((less, item)) = best.filter(|&(less, _)| less > Load::ZERO) {
            self.reliefs.push(Relief {
                item,
                less: Tally::of_load(less),
                why: Why::Remark(Remark::Ignores(less)),
            });
        }
        if is_mount {
            for tack in self.carrier.wearing(Role::Tack) {
                self.count_as_worn(tack);
            }
        } else {
            let pack = best.map(|(_, pack)| pack);
            for item in self.heaviest_worn(Role::Armour).into_iter().chain(pack) {
                self.count_as_worn(item);
            }
        }
    }

    /// With what it ignores.
    fn best_pack(&self) -> Option<(Load, &'a Item)> {
        let is_mount = self.carrier.kind == CarrierKind::Mount;
        let packs = self.carrier.worn.containers().map(Arc::as_ref);
        let packs = packs.filter(|pack| pack.qty > 0 && (pack.kind.role == Role::Tack) == is_mount);
        packs
            .filter_map(|pack| Some((self.ignored_by(pack)?, pack)))
            .max_by_key(|(less, _)| *less)
    }

    pub fn pack_discount(&self) -> Option<PackDiscount> {
        let rules = self.ledger.rules();
        let (ignored, pack) = self.best_pack().filter(|(_, pack)| {
            !pack.is_magic_bag()
                && rules
                    .set
                    .counting
                    .as_ref()
                    .is_some_and(|rule| rule.bulkier_unworn)
        })?;
        Some(PackDiscount {
            id: pack.id,
            held: self.held(pack)?,
            ignored,
            most: rules.stated_load(pack.ignores()?)?,
        })
    }

    fn count_as_worn(&mut self, item: &'a Item) {
        let rules = self.ledger.rules();
        let load = |is_worn| rules.borne(item, 1, self.size, is_worn).unwrap_or_default();
        let less = match rules.pooled(item, 1, self.size) {
            Some(_) => Load::ZERO,
            None => load(false) - load(true),
        };
        self.reliefs.push(Relief {
            item,
            less: Tally::of_load(less),
            why: Why::Worn,
        });
    }

    /// What would not count of a pack's contents if it were worn. None if it is no such pack.
    fn ignored_by(&self, pack: &Item) -> Option<Load> {
        let most = self.ledger.rules().stated_load(pack.ignores()?)?;
        let held = self.held(pack)?;
        Some(if pack.is_magic_bag() || self.is_too_full_to_help(pack) {
            Load::ZERO
        } else {
            held.min(most)
        })
    }

    /// What a container's contents take of its capacity.
    pub(super) fn held(&self, bag: &Item) -> Option<Load> {
        let container = bag.kind.container.as_ref()?;
        let inside = self.total(Spot::In(bag.id));
        Some(
            self.ledger
                .rules()
                .held_by(container, inside, self.size)
                .load,
        )
    }

    pub(super) fn is_too_full_to_help(&self, bag: &Item) -> bool {
        let mut filled = bag.kind.container.iter().zip(self.held(bag));
        filled.any(|(container, held)| self.ledger.rules().is_too_full_to_help(container, held))
    }

    pub(super) fn is_in_a_magic_bag(&self, item: &Item) -> bool {
        let mut around = self.spots_around(item);
        around.any(|spot| {
            self.ledger
                .party()
                .inside(spot)
                .is_some_and(Item::is_magic_bag)
        })
    }

    fn exempt_one(&mut self, item: &'a Item, rule: &Exemption) {
        let rules = self.ledger.rules();
        let load = rules.load_of(item, 1);
        let less = match rules.pooled(item, 1, self.size) {
            Some(pools) => Tally {
                pools,
                ..Tally::default()
            },
            None => Tally {
                load: load.unwrap_or_default(),
                unknown: (load.is_none() && item.qty == 1).into(),
                ..Tally::default()
            },
        };
        self.reliefs.push(Relief {
            item,
            less,
            why: Why::Remark(Remark::NotCounted(rule.why.clone())),
        });
    }

    fn heaviest(&self, items: impl Iterator<Item = &'a Item>) -> Option<&'a Item> {
        items.max_by_key(|item| self.ledger.rules().load_of(item, 1))
    }

    fn heaviest_worn(&self, role: Role) -> Option<&'a Item> {
        self.heaviest(self.carrier.wearing(role))
    }

    fn heaviest_single(&self, rule: &Exemption) -> Option<&'a Item> {
        let mut singles = Vec::new();
        for place in [Place::Hands, Place::Worn, Place::Carried] {
            self.collect_singles(Spot::On(self.carrier.id, place), &mut singles);
        }
        self.heaviest(singles.into_iter().filter(|item| rule.covers(item)))
    }

    /// The rows at or under a spot that could be the one free thing of their kind. The ledger
    /// knows how many there are, so a long list is looked through only as far as the last, and
    /// only if its containers do not account for them all.
    fn collect_singles(&self, spot: Spot, singles: &mut Vec<&'a Item>) {
        let count = self.ledger.total(spot).singles;
        if count == 0 {
            return;
        }
        let list = self.ledger.party().list(spot);
        let containers = list.containers();
        let in_containers: i32 = containers.map(|bag| self.ledger.singles(bag)).sum();
        if in_containers == count {
            self.collect_among(list.containers(), count, singles);
        } else {
            self.collect_among(list.iter(), count, singles);
        }
    }

    fn collect_among(
        &self,
        rows: impl Iterator<Item = &'a Arc<Item>>,
        count: i32,
        singles: &mut Vec<&'a Item>,
    ) {
        let wanted = singles.len() + count.unsigned_abs() as usize;
        for item in rows {
            if self.ledger.rules().is_single(item) {
                singles.push(item);
            }
            if !item.contents.is_empty() && !item.is_magic_bag() {
                self.collect_singles(Spot::In(item.id), singles);
            }
            if !item.outside.is_empty() {
                self.collect_singles(Spot::Outside(item.id), singles);
            }
            if singles.len() >= wanted {
                return;
            }
        }
    }

    /// A tally after exemptions, given which relieved items it includes.
    fn counted(&self, mut tally: Tally, includes: impl Fn(&Item) -> bool) -> Tally {
        if self.has_exemptions() {
            tally.load -= tally.free;
            tally.unknown -= tally.free_unknown;
        }
        for relief in &self.reliefs {
            if includes(relief.item) {
                tally = tally - relief.less;
            }
        }
        tally
    }

    fn spots_around(&self, item: &Item) -> impl Iterator<Item = Spot> {
        let party = self.ledger.party();
        party
            .spot_of(item.id)
            .into_iter()
            .flat_map(|spot| party.outward(spot))
    }

    pub(super) fn total(&self, spot: Spot) -> Tally {
        let includes = |item: &Item| self.spots_around(item).any(|around| around == spot);
        self.counted(self.ledger.total(spot), includes)
    }

    fn tally(&self, item: &Item) -> Tally {
        let is_within = |spot: Spot| spot.container() == Some(item.id);
        let includes =
            |other: &Item| other.id == item.id || self.spots_around(other).any(is_within);
        let mut tally = self.counted(self.ledger.tally(item, self.size), includes);
        let is_felt_alike = tally.bagged == Load::ZERO && tally.pools.is_empty();
        let is_bagged = !is_felt_alike && self.is_in_a_magic_bag(item);
        if is_bagged {
            tally.load += tally.bagged;
        }
        self.ledger.rules().settled_as(tally, self.size, !is_bagged)
    }

    pub(super) fn settled(&self, tally: Tally) -> Tally {
        self.ledger.rules().settled(tally, self.size)
    }

    /// What an item counts for, with its contents, and with its pools rounded as if it were alone.
    pub fn load(&self, item: &Item) -> Load {
        self.tally(item).load
    }

    /// How far the carrier's things together differ from the sum of their rows, each rounded alone.
    pub fn pooling_adds(&self) -> Load {
        let places = [Place::Hands, Place::Worn, Place::Carried];
        let totals = places.map(|place| self.total(Spot::On(self.carrier.id, place)));
        let together = self.settled(totals[0] + totals[1] + totals[2]).load;
        let rows = places.iter().flat_map(|&place| self.carrier.place(place));
        together - rows.map(|row| self.load(row)).sum()
    }

    /// Whether an item, or something in it, counts but has no known weight.
    pub fn has_unknown(&self, item: &Item) -> bool {
        self.tally(item).unknown > 0
    }

    /// Like [`Self::load`], but tells apart the ways of counting for nothing.
    pub fn item_load(&self, item: &Item) -> ItemLoad {
        let tally = self.tally(item);
        let has_unknown = tally.unknown > 0;
        match tally.load {
            Load::ZERO if has_unknown => ItemLoad::Unknown,
            Load::ZERO if self.is_exempt(item) => ItemLoad::Free,
            Load::ZERO if self.ledger.rules().is_flat_gear(item) => ItemLoad::FlatGear,
            load if has_unknown => ItemLoad::AtLeast(load),
            load => ItemLoad::Known(load),
        }
    }

    fn is_exempt(&self, item: &Item) -> bool {
        let is_let_off = |why: &Why| matches!(why, Why::Remark(Remark::NotCounted(_)));
        self.always_free(item).is_some() || self.reasons(item).any(is_let_off)
    }

    pub(super) fn always_free(&self, item: &Item) -> Option<&'a Name> {
        let why = self.ledger.rules().always_free(item)?;
        self.has_exemptions().then_some(why)
    }

    /// For what an item is let off.
    pub(super) fn reasons(&self, item: &Item) -> impl Iterator<Item = &Why> {
        let reliefs = self.reliefs.iter();
        reliefs
            .filter(|relief| relief.item.id == item.id)
            .map(|relief| &relief.why)
    }
}
