//! The places where a plan may put things, and what each of them takes.

use super::keeping::is_called_any;
use crate::actions::room::unsuitable;
use crate::actions::stowing::would_wear;
use crate::party::{Carrier, CarrierKind, Item, ItemList, Measure, Party, Place, Role, Size, Spot};
use crate::rules::{Ledger, Load};

/// In pounds: a thing this heavy needs both arms, and goes in no saddlebag.
const AN_ARMFUL: u8 = 25;
/// A container that holds less is a pouch, which takes no weapon but a dagger.
const A_POUCHFUL: u8 = 10;
const A_SWORD: u8 = 2;

/// What is rolled up and tied to a pack.
const ROLLS: [&str; 5] = ["bedroll", "blanket", "rope", "tent", "waterskin"];

pub fn is_an_armful(ledger: &Ledger, item: &Item) -> bool {
    let is_heavy = || {
        ledger.rules().measure() == Measure::Pounds
            && ledger.most_added_by(item, Size::Medium) >= Load::whole(AN_ARMFUL)
    };
    item.kind.hands > 1 || is_heavy()
}

/// From the best place for a thing to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Takes {
    /// A magic bag.
    Weightlessly,
    /// A container on an animal, or a vehicle.
    Cargo,
    /// An animal's bare back.
    WhatTiesOn,
    /// The back of someone who has no pack.
    APack,
    /// A container on a character.
    Anything,
    /// A character's person, in a game that asks for no container.
    LooseThings,
    /// The outside of a pack, for a few arms and rolls.
    WhatIsLashed,
    WhatIsHeld,
    /// Only what is there already.
    Nothing,
}

/// Animals in harness, and their riders, take nothing more: it goes better in the vehicle.
pub fn takes_loads(party: &Party, carrier: &Carrier) -> bool {
    let pulls = |bearer: &Carrier| bearer.pulls.is_some() && bearer.kind != CarrierKind::Character;
    !party.bearers(carrier).any(pulls)
}

pub fn open_spots(ledger: &Ledger, carrier: &Carrier) -> Vec<(Spot, Takes)> {
    let mut spots = Spots {
        ledger,
        carrier,
        open: Vec::new(),
    };
    if !takes_loads(ledger.party(), carrier) {
        return Vec::new();
    }
    let on = |place| Spot::On(carrier.id, place);
    match carrier.kind {
        CarrierKind::Character => {
            spots.add_containers(&carrier.worn, false);
            spots.add_containers(&carrier.hands, false);
            spots.add_containers(
                &carrier.carried,
                ledger.rules().measure() != Measure::Pounds,
            );
            let pack = carrier
                .worn
                .containers()
                .find(|pack| pack.takes_lashings() && pack.qty == 1);
            match pack {
                Some(pack) => spots
                    .open
                    .push((Spot::Outside(pack.id), Takes::WhatIsLashed)),
                None => spots.open.push((on(Place::Worn), Takes::APack)),
            }
            if !ledger.rules().needs_stowing() {
                spots.open.push((on(Place::Carried), Takes::LooseThings));
            } else if ledger.free_hands(carrier) > 0 {
                spots.open.push((on(Place::Hands), Takes::WhatIsHeld));
            }
        }
        CarrierKind::Mount => {
            spots.add_containers(&carrier.worn, false);
            spots.add_containers(&carrier.carried, false);
            let has_slots = ledger.rules().measure() == Measure::Slots;
            spots.open.push((
                on(Place::Carried),
                if has_slots {
                    Takes::Cargo
                } else {
                    Takes::WhatTiesOn
                },
            ));
        }
        CarrierKind::Vehicle | CarrierKind::Stash => {
            spots.add_containers(&carrier.carried, true);
            spots.open.push((on(Place::Carried), Takes::Cargo));
        }
    }
    spots.open
}

struct Spots<'a> {
    ledger: &'a Ledger,
    carrier: &'a Carrier,
    open: Vec<(Spot, Takes)>,
}

impl Spots<'_> {
    /// `is_in_room` is for a list that takes anything itself, to which a plain container adds nothing.
    fn add_containers(&mut self, list: &ItemList, is_in_room: bool) {
        let rules = self.ledger.rules();
        for row in list.containers() {
            let Some(container) = row.kind.container.as_deref() else {
                continue;
            };
            // A pouch of no stated size is not guessed at, but a pack or saddlebags hold what can be borne.
            let is_sized = rules.capacity(container).is_some()
                || container.count.is_some()
                || row.takes_lashings()
                || row.kind.role == Role::Tack;
            let takes = match self.carrier.kind {
                _ if container.is_magic() => Takes::Weightlessly,
                CarrierKind::Character => Takes::Anything,
                _ => Takes::Cargo,
            };
            if row.qty == 1 && is_sized && (container.is_magic() || !is_in_room) {
                self.open.push((Spot::In(row.id), takes));
            }
            self.add_containers(
                &row.contents,
                is_in_room || is_sized && container.only.is_none(),
            );
            self.add_containers(&row.outside, is_in_room);
        }
    }
}

/// What bins want to know of a thing, worked out once.
pub struct Guest<'a> {
    item: &'a Item,
    is_lashed: bool,
    is_flat_gear: bool,
    has_magic_bag: bool,
    /// Neither coins nor a trinket.
    ties_on: bool,
    shape: Shape,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Handy,
    Sword,
    Polearm,
    Armful,
}

impl<'a> Guest<'a> {
    pub fn new(ledger: &Ledger, item: &'a Item, is_lashed: bool) -> Self {
        let rules = ledger.rules();
        let is_large =
            ledger.most_added_by(item, Size::Medium) >= Load::whole(1) || rules.is_flat_gear(item);
        let is_heap = item.kind.coin.is_some() || matches!(item.kind.role, Role::Ammo | Role::Fuel);
        let is_arms = matches!(item.kind.role, Role::Weapon | Role::Shield);
        let shape = match () {
            () if rules.measure() == Measure::Slots => Shape::Handy,
            () if is_arms && item.kind.hands > 1 => Shape::Polearm,
            () if is_arms
                && rules.needs_stowing()
                && ledger.most_added_by(item, Size::Medium) >= Load::whole(A_SWORD) =>
            {
                Shape::Sword
            }
            () if is_an_armful(ledger, item) => Shape::Armful,
            () => Shape::Handy,
        };
        Self {
            item,
            shape,
            is_lashed: is_lashed
                || rules.needs_stowing() && (is_arms || is_called_any(item, &ROLLS)),
            is_flat_gear: item.and_contents().any(|row| rules.is_flat_gear(row)),
            has_magic_bag: item.and_contents().any(Item::is_magic_bag),
            ties_on: item.kind.container.is_some() || is_large && !is_heap,
        }
    }
}

/// What a bin asks of a thing, worked out once.
pub struct Host {
    pub spot: Spot,
    pub takes: Takes,
    is_choosy: bool,
    /// What will not go in.
    misfits: &'static [Shape],
    has_flat_gear: bool,
}

impl Host {
    pub fn new(ledger: &Ledger, spot: Spot, takes: Takes, has_flat_gear: bool) -> Self {
        let container = ledger
            .party()
            .inside(spot)
            .and_then(|bag| bag.kind.container.as_deref());
        let is_tack = ledger
            .party()
            .inside(spot)
            .is_some_and(|bag| bag.kind.role == Role::Tack);
        let plain = container.filter(|container| !container.is_magic());
        let misfits: &[_] = match plain.map(|container| ledger.rules().capacity(container)) {
            None => &[],
            Some(_) if is_tack => &[Shape::Polearm, Shape::Armful],
            Some(Some(holds)) if holds < Load::whole(A_POUCHFUL) => &[Shape::Polearm, Shape::Sword],
            Some(_) => &[Shape::Polearm],
        };
        let is_choosy =
            container.is_some_and(|container| container.only.is_some() || container.hung);
        Self {
            spot,
            takes,
            is_choosy,
            misfits,
            has_flat_gear,
        }
    }

    pub fn welcomes(&self, ledger: &Ledger, guest: &Guest) -> bool {
        let item = guest.item;
        let is_its_kind = match self.takes {
            Takes::Nothing => false,
            Takes::Weightlessly => !guest.has_magic_bag,
            Takes::Cargo | Takes::Anything | Takes::LooseThings => true,
            Takes::WhatTiesOn => guest.ties_on,
            Takes::WhatIsLashed => guest.is_lashed,
            // A shield in hand might change the speed.
            Takes::WhatIsHeld => item.kind.coin.is_none() && item.kind.role != Role::Shield,
            Takes::APack => {
                let wearer = || ledger.party().root(self.spot);
                item.kind.container.is_some()
                    && wearer().is_ok_and(|(wearer, _)| would_wear(wearer, item))
            }
        };
        // So would a carrier's first gear, where all of it counts as one figure.
        let is_first_gear = guest.is_flat_gear && !self.has_flat_gear;
        let may_be_unsuitable = self.is_choosy || guest.has_magic_bag;
        let is_suitable = || !may_be_unsuitable || unsuitable(ledger, item, self.spot).is_none();
        is_its_kind && !self.misfits.contains(&guest.shape) && !is_first_gear && is_suitable()
    }
}
