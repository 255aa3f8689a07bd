//! What things count for on one carrier, after its exemptions, and how full its containers are.

use super::Ledger;
use super::ledger::Tally;
use super::ruleset::Which;
use crate::party::{
    Carrier, CarrierKind, Factor, Item, Name, Place, Qty, Role, Spot, Unit, Weight, text,
};

/// Weight that one item is let off, and why.
struct Relief<'a> {
    item: &'a Item,
    less: Tally,
    why: Option<&'a Name>,
}

pub struct Scale<'a> {
    ledger: &'a Ledger,
    carrier: &'a Carrier,
    reliefs: Vec<Relief<'a>>,
}

/// How full a container, or a pair of hands, is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fill {
    Weight { held: Weight, holds: Weight },
    Count { held: u64, holds: u64 },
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

    /// The two sides of "195/400".
    pub fn shown(self, unit: Unit) -> (String, String) {
        match self {
            Self::Weight { held, holds } => {
                (unit.show_against(held, [holds]), unit.figure(holds).shown())
            }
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

const HANDS: u64 = 2;

impl Ledger {
    pub fn scale<'a>(&'a self, carrier: &'a Carrier) -> Scale<'a> {
        let mut scale = Scale {
            ledger: self,
            carrier,
            reliefs: Vec::new(),
        };
        if carrier.kind == CarrierKind::Character {
            scale.find_reliefs();
        }
        scale
    }

    /// The hands that `qty` of an item take: coins by the handful, other things by the lot.
    pub fn hands_for(&self, item: &Item, qty: Qty) -> u64 {
        let per_hand = if item.kind.coin.is_some() {
            self.rules().set.handful
        } else {
            item.kind.lot
        };
        u64::from(qty.div_ceil(per_hand)) * u64::from(item.kind.hands)
    }

    /// What it takes to lift an item with its contents, exempt or not. None if that is unknown.
    pub fn heft(&self, item: &Item) -> Option<Weight> {
        Some(self.tally(item))
            .filter(|tally| tally.unknown == 0)
            .map(|tally| tally.weight)
    }

    pub fn free_hands(&self, carrier: &Carrier) -> u64 {
        let hands = if carrier.kind == CarrierKind::Character {
            HANDS
        } else {
            0
        };
        hands.saturating_sub(self.used_hands(carrier))
    }

    fn used_hands(&self, carrier: &Carrier) -> u64 {
        carrier
            .hands
            .iter()
            .map(|item| self.hands_for(item, item.qty))
            .sum()
    }

    /// The places that a carrier can use under these rules.
    pub fn places(&self, carrier: &Carrier) -> impl Iterator<Item = Place> {
        let drags = self.rules().set.feats.is_some() || !carrier.dragged.is_empty();
        carrier
            .kind
            .places()
            .iter()
            .copied()
            .filter(move |&place| place != Place::Dragged || drags)
    }

    /// The first spot at or around `spot` that is overfull, and fuller than it was `before`.
    pub fn excess_since(&self, before: &Ledger, spot: Spot) -> Option<Excess> {
        let (carrier, _) = self.party().root(spot).ok()?;
        let scale = self.scale(carrier);
        let held_before = |spot| {
            let (carrier, _) = before.party().root(spot).ok()?;
            Some(
                before
                    .scale(carrier)
                    .fills(spot)
                    .map(Fill::held)
                    .collect::<Vec<_>>(),
            )
        };
        self.party().outward(spot).find_map(|spot| {
            let mut over = scale
                .fills(spot)
                .enumerate()
                .filter(|(_, fill)| fill.is_over());
            let grown = over.find(|(i, fill)| {
                held_before(spot).and_then(|held| held.get(*i).copied()) < Some(fill.held())
            });
            grown.map(|(_, fill)| Excess { spot, fill })
        })
    }
}

impl<'a> Scale<'a> {
    fn find_reliefs(&mut self) {
        let rules = self.ledger.rules();
        let worn = |role| self.carrier.wearing(role);
        let heaviest = |items: &mut dyn Iterator<Item = &'a Item>| {
            items.max_by_key(|item| rules.weight_of(item, 1))
        };
        let mut singles = Vec::new();
        for place in [Place::Hands, Place::Worn, Place::Carried] {
            self.collect_singles(Spot::On(self.carrier.id, place), &mut singles);
        }
        let armour = heaviest(&mut worn(Role::Armour));
        for rule in &rules.set.exempt {
            let item = match rule.which {
                Which::One => heaviest(&mut worn(rule.role)).or_else(|| {
                    heaviest(
                        &mut singles
                            .iter()
                            .copied()
                            .filter(|item| item.kind.role == rule.role),
                    )
                }),
                Which::OneWornWithArmour => armour.and(heaviest(&mut worn(rule.role))),
                Which::AllButBulky => None,
            };
            if let Some(item) = item {
                let weight = rules.weight_of(item, 1);
                let unknown = (weight.is_none() && item.qty == 1).into();
                let less = Tally {
                    weight: weight.unwrap_or_default(),
                    unknown,
                    ..Tally::default()
                };
                self.reliefs.push(Relief {
                    item,
                    less,
                    why: Some(&rule.why),
                });
            }
        }
        let share = rules.set.armour.worn_weight;
        if let Some(item) = armour.filter(|_| share != Factor::ONE) {
            let weight = rules.weight_of(item, 1).unwrap_or_default();
            self.reliefs.push(Relief {
                item,
                less: Tally {
                    weight: weight - weight * share,
                    ..Tally::default()
                },
                why: None,
            });
        }
    }

    fn collect_singles(&self, spot: Spot, singles: &mut Vec<&'a Item>) {
        if self.ledger.total(spot).singles == 0 {
            return;
        }
        for item in self.ledger.party().list(spot) {
            if item.qty > 0
                && self
                    .ledger
                    .rules()
                    .set
                    .exempt
                    .iter()
                    .any(|rule| rule.role == item.kind.role)
            {
                singles.push(item);
            }
            if !item.contents.is_empty() && !item.is_magic_bag() {
                self.collect_singles(Spot::In(item.id), singles);
            }
            if !item.outside.is_empty() {
                self.collect_singles(Spot::Outside(item.id), singles);
            }
        }
    }

    /// A tally after exemptions, given which relieved items it includes.
    fn counted(&self, mut tally: Tally, includes: impl Fn(&Item) -> bool) -> Tally {
        if self.carrier.kind == CarrierKind::Character {
            tally.weight -= tally.free;
            tally.unknown -= tally.free_unknown;
        }
        self.reliefs
            .iter()
            .filter(|relief| includes(relief.item))
            .fold(tally, |tally, relief| tally - relief.less)
    }

    fn spots_around(&self, item: &Item) -> impl Iterator<Item = Spot> {
        let party = self.ledger.party();
        party
            .spot_of(item.id)
            .into_iter()
            .flat_map(|spot| party.outward(spot))
    }

    pub(super) fn total(&self, spot: Spot) -> Tally {
        self.counted(self.ledger.total(spot), |item| {
            self.spots_around(item).any(|around| around == spot)
        })
    }

    fn tally(&self, item: &Item) -> Tally {
        let includes = |other: &Item| {
            other.id == item.id
                || self
                    .spots_around(other)
                    .any(|spot| spot.container() == Some(item.id))
        };
        self.counted(self.ledger.tally(item), includes)
    }

    /// What the things at a spot count for.
    pub fn load_at(&self, spot: Spot) -> Weight {
        self.total(spot).weight
    }

    /// What an item counts for, with its contents.
    pub fn load(&self, item: &Item) -> Weight {
        self.tally(item).weight
    }

    /// Whether an item, or something in it, counts but has no known weight.
    pub fn has_unknown(&self, item: &Item) -> bool {
        self.tally(item).unknown > 0
    }

    /// An item's load as a bare figure, "free", "?", or a figure and "+?".
    pub fn shown_load(&self, item: &Item) -> String {
        let (rules, load) = (self.ledger.rules(), self.load(item));
        let figure = rules.shown_unit().figure(load).shown();
        match (load == Weight::ZERO, self.has_unknown(item)) {
            (true, true) => "?".into(),
            (false, true) => figure + "+?",
            (true, false) if self.is_free(item) => "free".into(),
            (true, false) if rules.is_flat_gear(item) => "gear".into(),
            _ => figure,
        }
    }

    /// Whether the rules let an item off its whole weight.
    fn is_free(&self, item: &Item) -> bool {
        let exempt = self.carrier.kind == CarrierKind::Character
            && (self.ledger.rules().always_free(item).is_some()
                || self.reliefs.iter().any(|relief| relief.item.id == item.id));
        exempt && self.load(item) == Weight::ZERO && !self.has_unknown(item)
    }

    /// Why an item does not simply count for what it weighs.
    pub fn remarks(&self, item: &Item) -> Vec<String> {
        let rules = self.ledger.rules();
        let mut remarks = Vec::new();
        let relieved = self
            .reliefs
            .iter()
            .filter(|relief| relief.item.id == item.id);
        remarks.extend(relieved.map(|relief| match relief.why {
            Some(why) => format!("not counted: {why}"),
            None => format!("worn armour counts for {}", rules.set.armour.worn_weight),
        }));
        let free = rules
            .always_free(item)
            .filter(|_| self.carrier.kind == CarrierKind::Character);
        remarks.extend(free.map(|why| format!("not counted: {why}")));
        if rules.is_flat_gear(item) {
            remarks.push("part of the flat figure for gear".into());
        } else if !rules.weighs(item) {
            remarks.push("not weighed under these rules".into());
        } else if item.kind.bulk != Factor::ONE {
            remarks.push(format!("bulk ×{}", item.kind.bulk));
        }
        match item
            .kind
            .container
            .as_ref()
            .map(|container| container.passes)
        {
            Some(Factor::ZERO) => remarks.push("its contents weigh nothing".into()),
            Some(share) if share != Factor::ONE => {
                remarks.push(format!("its contents count for {share}"))
            }
            _ => {}
        }
        remarks
    }

    /// Each limit on what a spot holds, with how much of it is used.
    pub fn fills(&self, spot: Spot) -> impl Iterator<Item = Fill> + use<> {
        let (mut weight, mut count) = (None, None);
        match spot {
            Spot::On(_, Place::Hands) => {
                count = Some(Fill::Count {
                    held: self.ledger.used_hands(self.carrier),
                    holds: HANDS,
                })
            }
            Spot::In(id) => {
                if let Ok(item) = self.ledger.party().item(id)
                    && let Some(container) = &item.kind.container
                {
                    weight = container.holds.map(|holds| Fill::Weight {
                        held: self.load_at(spot),
                        holds,
                    });
                    let held = || item.contents.iter().map(|item| u64::from(item.qty)).sum();
                    count = container.count.map(|holds| Fill::Count {
                        held: held(),
                        holds: holds.into(),
                    });
                }
            }
            _ => {}
        }
        weight.into_iter().chain(count)
    }

    pub fn is_overfull(&self, spot: Spot) -> bool {
        self.fills(spot).any(Fill::is_over)
    }

    /// The weight that still fits at a spot: the least room of it and the containers around
    /// it, up to a weightless one. None if nothing limits it.
    pub fn room(&self, spot: Spot) -> Option<Weight> {
        let party = self.ledger.party();
        let mut least = None;
        for spot in party.outward(spot) {
            if let Some(Fill::Weight { held, holds }) = self.fills(spot).next() {
                let room = (holds - held).max(Weight::ZERO);
                least = Some(least.map_or(room, |least: Weight| least.min(room)));
            }
            if party.inside(spot).is_some_and(Item::is_magic_bag) {
                break;
            }
        }
        least
    }
}
