//! What things count for on one carrier, after its exemptions.

use super::ledger::Ledger;
use super::load::Load;
use super::ruleset::{Exemption, Which};
use super::tally::Tally;
use crate::party::{Carrier, CarrierKind, Factor, Item, Name, Place, Role, Spot};
use std::sync::Arc;

pub struct Scale<'a> {
    pub(super) ledger: &'a Ledger,
    pub(super) carrier: &'a Carrier,
    reliefs: Vec<Relief<'a>>,
}

/// Weight that one item is let off, and why.
struct Relief<'a> {
    item: &'a Item,
    less: Tally,
    why: Remark,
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

/// Why an item does not simply count for what it weighs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// For this reason, in the ruleset's words.
    NotCounted(Name),
    WornArmourCountsFor(Factor),
    FlatGear,
    NotWeighed,
    Bulk(Factor),
    ContentsWeighNothing,
    ContentsCountFor(Factor),
}

impl Ledger {
    pub fn scale<'a>(&'a self, carrier: &'a Carrier) -> Scale<'a> {
        let mut scale = Scale {
            ledger: self,
            carrier,
            reliefs: Vec::new(),
        };
        if scale.has_exemptions() {
            scale.find_reliefs();
        }
        scale
    }

    /// Whether a character could be let off an item, or something in it.
    pub fn may_be_exempt(&self, item: &Item) -> bool {
        let tally = self.tally(item);
        tally.free > Load::ZERO || tally.singles > 0
    }

    /// What it takes to lift an item with its contents, exempt or not. None if that is unknown.
    pub fn heft(&self, item: &Item) -> Option<Load> {
        let tally = self.tally(item);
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
                Which::One => self
                    .heaviest_worn(rule.role)
                    .or_else(|| self.heaviest_single(rule.role)),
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
                less: Tally {
                    load: load - load * share,
                    ..Tally::default()
                },
                why: Remark::WornArmourCountsFor(share),
            });
        }
    }

    fn exempt_one(&mut self, item: &'a Item, rule: &Exemption) {
        let load = self.ledger.rules().load_of(item, 1);
        self.reliefs.push(Relief {
            item,
            less: Tally {
                load: load.unwrap_or_default(),
                unknown: (load.is_none() && item.qty == 1).into(),
                ..Tally::default()
            },
            why: Remark::NotCounted(rule.why.clone()),
        });
    }

    fn heaviest(&self, items: impl Iterator<Item = &'a Item>) -> Option<&'a Item> {
        items.max_by_key(|item| self.ledger.rules().load_of(item, 1))
    }

    fn heaviest_worn(&self, role: Role) -> Option<&'a Item> {
        self.heaviest(self.carrier.wearing(role))
    }

    fn heaviest_single(&self, role: Role) -> Option<&'a Item> {
        let mut singles = Vec::new();
        for place in [Place::Hands, Place::Worn, Place::Carried] {
            self.collect_singles(Spot::On(self.carrier.id, place), &mut singles);
        }
        self.heaviest(singles.into_iter().filter(|item| item.kind.role == role))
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
        self.counted(self.ledger.tally(item), includes)
    }

    /// What the things at a spot count for.
    pub fn load_at(&self, spot: Spot) -> Load {
        self.total(spot).load
    }

    /// What an item counts for, with its contents.
    pub fn load(&self, item: &Item) -> Load {
        self.tally(item).load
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
        self.always_free(item).is_some() || self.reliefs_of(item).next().is_some()
    }

    fn always_free(&self, item: &Item) -> Option<&'a Name> {
        let why = self.ledger.rules().always_free(item)?;
        self.has_exemptions().then_some(why)
    }

    fn reliefs_of(&self, item: &Item) -> impl Iterator<Item = &Relief<'a>> {
        let reliefs = self.reliefs.iter();
        reliefs.filter(|relief| relief.item.id == item.id)
    }

    pub fn remarks(&self, item: &Item) -> Vec<Remark> {
        let rules = self.ledger.rules();
        let reliefs = self.reliefs_of(item);
        let mut remarks: Vec<_> = reliefs.map(|relief| relief.why.clone()).collect();
        if let Some(why) = self.always_free(item) {
            remarks.push(Remark::NotCounted(why.clone()));
        }
        if rules.is_flat_gear(item) {
            remarks.push(Remark::FlatGear);
        } else if !rules.weighs(item) {
            remarks.push(Remark::NotWeighed);
        } else if item.kind.bulk != Factor::ONE {
            remarks.push(Remark::Bulk(item.kind.bulk));
        }
        if let Some(container) = &item.kind.container {
            match container.passes {
                Factor::ONE => {}
                Factor::ZERO => remarks.push(Remark::ContentsWeighNothing),
                share => remarks.push(Remark::ContentsCountFor(share)),
            }
        }
        remarks
    }
}
