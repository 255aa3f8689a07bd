//! How full containers and hands are.

use super::ledger::Ledger;
use super::load::Load;
use super::party_rules::Rules;
use super::scale::Scale;
use crate::party::{Carrier, CarrierKind, Item, ItemId, Place, Qty, Spot, text};

const HANDS: u64 = 2;

/// How full a container, or a pair of hands, is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fill {
    /// `holds` includes any odd light items that fit besides.
    Weight {
        held: Load,
        holds: Load,
    },
    Count {
        held: u64,
        holds: u64,
    },
}

impl Fill {
    pub fn is_over(self) -> bool {
        match self {
            Self::Weight { held, holds } => held > holds,
            Self::Count { held, holds } => held > holds,
        }
    }

    pub fn held(self) -> i128 {
        match self {
            Self::Weight { held, .. } => held.grains(),
            Self::Count { held, .. } => held.into(),
        }
    }

    /// On the scale of [`Self::held`].
    pub fn holds(self) -> i128 {
        match self {
            Self::Weight { holds, .. } => holds.grains(),
            Self::Count { holds, .. } => holds.into(),
        }
    }

    /// The two sides of "195/400".
    pub fn shown(self, rules: &Rules) -> (String, String) {
        match self {
            Self::Weight { held, holds } => (
                rules.show_load_against(held, [holds]),
                rules.show_bare_load(holds - rules.slack()),
            ),
            Self::Count { held, holds } => (text::grouped(held), text::grouped(holds)),
        }
    }
}

/// A spot that holds more than it can.
#[derive(Clone, Copy, Debug)]
pub struct Excess {
    pub spot: Spot,
    pub fill: Fill,
}

impl Ledger {
    /// The hands that `qty` of an item take: coins by the handful, other things by the lot.
    pub fn hands_for(&self, item: &Item, qty: Qty) -> u64 {
        let per_hand = match item.kind.coin {
            Some(_) => self.rules().set.handful,
            None => item.kind.lot,
        };
        u64::from(qty.div_ceil(per_hand)) * u64::from(item.kind.hands)
    }

    pub fn free_hands(&self, carrier: &Carrier) -> u64 {
        match carrier.kind {
            CarrierKind::Character => HANDS.saturating_sub(self.used_hands(carrier)),
            _ => 0,
        }
    }

    fn used_hands(&self, carrier: &Carrier) -> u64 {
        let held = carrier.hands.iter();
        held.map(|item| self.hands_for(item, item.qty)).sum()
    }

    /// The places that a carrier can use under these rules.
    pub fn places(&self, carrier: &Carrier) -> impl Iterator<Item = Place> {
        let set = &self.rules().set;
        let drags = set.feats.is_some() || set.dragged.is_some() || !carrier.dragged.is_empty();
        let places = carrier.kind.places().iter().copied();
        places.filter(move |&place| place != Place::Dragged || drags)
    }

    /// The first spot at or around `spot` that is overfull, and fuller than it was `before`.
    pub fn excess_since(&self, before: &Ledger, spot: Spot) -> Option<Excess> {
        let (carrier, _) = self.party().root(spot).ok()?;
        let scale = self.scale(carrier);
        for spot in self.party().outward(spot) {
            for (index, fill) in scale.fills(spot).enumerate() {
                if fill.is_over() && before.held(spot, index) < Some(fill.held()) {
                    return Some(Excess { spot, fill });
                }
            }
        }
        None
    }

    /// How much is used of the limit with this index among a spot's [`Scale::fills`].
    fn held(&self, spot: Spot, index: usize) -> Option<i128> {
        let (carrier, _) = self.party().root(spot).ok()?;
        self.scale(carrier).fills(spot).nth(index).map(Fill::held)
    }
}

impl Scale<'_> {
    /// Each limit on what a spot holds, with how much of it is used. That on weight comes first.
    pub fn fills(&self, spot: Spot) -> impl Iterator<Item = Fill> + use<> {
        let fills = match spot {
            Spot::On(_, Place::Hands) => [None, Some(self.hands_fill())],
            Spot::In(id) => self.container_fills(id).unwrap_or_default(),
            _ => [None, None],
        };
        fills.into_iter().flatten()
    }

    fn hands_fill(&self) -> Fill {
        Fill::Count {
            held: self.ledger.used_hands(self.carrier),
            holds: HANDS,
        }
    }

    fn container_fills(&self, id: ItemId) -> Option<[Option<Fill>; 2]> {
        let item = self.ledger.party().item(id).ok()?;
        let container = item.kind.container.as_ref()?;
        let rules = self.ledger.rules();
        let by_weight = rules.capacity(container).map(|holds| Fill::Weight {
            held: self.held(item).unwrap_or_default(),
            holds: holds + rules.slack(),
        });
        let by_count = container.count.map(|holds| Fill::Count {
            held: item.contents.iter().map(|row| u64::from(row.qty)).sum(),
            holds: holds.into(),
        });
        Some([by_weight, by_count])
    }

    pub fn is_overfull(&self, spot: Spot) -> bool {
        self.fills(spot).any(Fill::is_over)
    }

    /// The weight that still fits at a spot: the least room of it and the containers around
    /// it, up to a weightless one. None if nothing limits it.
    pub fn room(&self, spot: Spot) -> Option<Load> {
        let party = self.ledger.party();
        let mut least = None;
        for spot in party.outward(spot) {
            if let Some(Fill::Weight { held, holds }) = self.fills(spot).next() {
                let room = (holds - held).max(Load::ZERO);
                least = Some(least.map_or(room, |least: Load| least.min(room)));
            }
            if party.inside(spot).is_some_and(Item::is_magic_bag) {
                break;
            }
        }
        least
    }
}
