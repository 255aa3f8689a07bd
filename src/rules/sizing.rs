//! What a thing counts for when it is made for another size than its carrier's, or is not worn.

use super::counting::Counting;
use super::load::Load;
use super::party_rules::Rules;
use crate::party::{Carrier, CarrierKind, Item, Role, Size};

impl Counting {
    /// What one piece of a thing made for one size counts for on a carrier of another.
    pub fn resized(&self, mut load: Load, thing: Size, carrier: Size) -> Load {
        let step: Load = self.step.cast();
        let whole = Load::whole(1);
        for _ in rank(carrier)..rank(thing) {
            load = match load {
                Load::ZERO => step,
                load if load == step => whole,
                load => load.scaled(2, 1),
            };
        }
        for _ in rank(thing)..rank(carrier) {
            load = match load {
                load if load <= step => Load::ZERO,
                load if load == whole => step,
                load => load.scaled(1, 2).floor_to(step),
            };
        }
        load
    }

    /// What one piece counts for when it is not worn.
    pub fn unworn(&self, item: &Item, worn: Load) -> Load {
        let whole = Load::whole(1);
        match worn {
            _ if !self.is_bulkier_unworn(item) => worn,
            Load::ZERO if item.kind.container.is_some() => self.step.cast(),
            worn if worn < whole => whole,
            worn => worn + whole,
        }
    }

    pub fn is_bulkier_unworn(&self, item: &Item) -> bool {
        let is_gear = matches!(item.kind.role, Role::Armour | Role::Tack);
        self.bulkier_unworn && (is_gear || item.ignores().is_some())
    }
}

/// Small counts as Medium, and nothing as less than Tiny or more than Gargantuan.
fn rank(size: Size) -> u8 {
    match size {
        Size::Fine | Size::Diminutive | Size::Tiny => 0,
        Size::Small | Size::Medium => 1,
        Size::Large => 2,
        Size::Huge => 3,
        Size::Gargantuan | Size::Colossal => 4,
    }
}

impl Rules {
    /// The size that a carrier's things are measured against: Medium, where that makes no difference.
    pub fn bearing_size(&self, carrier: &Carrier) -> Size {
        let is_alive = matches!(carrier.kind, CarrierKind::Character | CarrierKind::Mount);
        match self.counts_by_size() && is_alive {
            true if self.size(&carrier.body) != Size::Small => self.size(&carrier.body),
            _ => Size::Medium,
        }
    }

    pub fn counts_by_size(&self) -> bool {
        let counting = self.set.counting.as_ref();
        counting.is_some_and(|counting| counting.by_size)
    }
}
