//! Putting a thing wherever is sensible on a carrier.

use super::draft::{Draft, check_enough};
use super::homes::Homes;
use super::readiness::{Readiness, is_slung, readiness};
use super::relocating::Fit;
use super::target::{Portion, Position, Target};
use crate::events::Obstacle;
use crate::party::{
    Carrier, CarrierId, CarrierKind, Item, ItemId, Party, Place, Qty, Result, Role, Spot,
};
use crate::rules::{Ledger, names};
use std::sync::Arc;

/// A stack is spread over at most this many containers; the rest is carried.
const MOST_CONTAINERS: usize = 100;
/// More weapons than this, or a larger stack, are loot, and are packed.
const MOST_WEAPONS_READY: usize = 6;
const LARGEST_STACK_READY: Qty = 10;
/// These are slung, and not hung from a belt, though they take only one hand to hold.
const LONG_WEAPONS: [&str; 6] = ["bow", "spear", "javelin", "staff", "lance", "trident"];

/// Whether a carrier would put an item on: it can be worn, and nothing like it is.
pub fn would_wear(carrier: &Carrier, item: &Item) -> bool {
    let mut has_on = carrier.worn.iter().chain(&carrier.hands);
    wearable(item, carrier) && !has_on.any(|other| other.id != item.id && alike(other, item))
}

pub(super) fn wearable(item: &Item, carrier: &Carrier) -> bool {
    let role = item.kind.role;
    match carrier.kind {
        CarrierKind::Character => item.kind.wear || role.is_worn() || role == Role::Hindering,
        CarrierKind::Mount => role == Role::Tack,
        CarrierKind::Vehicle | CarrierKind::Stash => false,
    }
}

fn alike(a: &Item, b: &Item) -> bool {
    a.name == b.name
        || a.is_barding() && b.is_barding()
        || matches!(
            (a.kind.role, b.kind.role),
            (Role::Armour, Role::Armour)
                | (Role::Shield, Role::Shield)
                | (Role::Clothing, Role::Clothing)
                | (Role::Helm | Role::GreatHelm, Role::Helm | Role::GreatHelm)
        )
}

/// On the belt, or slung. None for anything else, and for one weapon too many.
pub(super) fn place_for_weapon(carrier: &Carrier, item: &Item, qty: Qty) -> Option<Spot> {
    let is_weapon = |item: &Item| item.kind.role == Role::Weapon;
    if carrier.kind != CarrierKind::Character
        || !is_weapon(item)
        || !(1..=LARGEST_STACK_READY).contains(&qty)
    {
        return None;
    }
    let belts = || {
        carrier
            .worn
            .containers()
            .filter(|belt| belt.hangs_things() && belt.qty > 0)
    };
    let ready = carrier
        .worn
        .iter()
        .chain(belts().flat_map(|belt| &belt.contents));
    if ready
        .filter(|other| is_weapon(other))
        .nth(MOST_WEAPONS_READY - 1)
        .is_some()
    {
        return None;
    }
    let noun = names::noun(&item.name).unwrap_or_default();
    let is_long = item.kind.hands > 1
        || LONG_WEAPONS
            .iter()
            .any(|long| noun.ends_with(&names::stem(long)));
    let belt = belts().find(|belt| !is_long && belt.admits(item) && is_boundless(belt));
    Some(belt.map_or(Spot::On(carrier.id, Place::Worn), |belt| Spot::In(belt.id)))
}

fn is_boundless(belt: &Item) -> bool {
    let container = belt.kind.container.as_deref();
    container.is_some_and(|container| container.holds.is_none() && container.count.is_none())
}

/// A portion on its way to a carrier.
struct Stowing {
    /// What has no place yet.
    rest: Portion,
    on: CarrierId,
    /// The rows that the others ended up in.
    landed: Vec<ItemId>,
}

impl Draft {
    /// Brings new things into the party. Returns the rows that they end up in.
    pub fn put(&mut self, item: Item, target: Target) -> Result<Vec<ItemId>> {
        match target {
            Target::Stow(carrier) => {
                let qty = item.qty;
                let id = self.insert(item, target.spot(), Position::Last)?;
                self.stow(Portion { id, qty }, carrier)
            }
            Target::At(spot, position) => {
                self.single_out(spot)?;
                match self.twin(&item, spot) {
                    Some(twin) => Ok(vec![self.stack_onto(twin, &item, item.qty)?]),
                    None => Ok(vec![self.insert(item, spot, position)?]),
                }
            }
        }
    }

    /// Worn if it can be, at the side if it is a weapon, and held if it burns. Anything else goes
    /// with its like or is spread over containers, or is carried. Returns the rows that it ends up in.
    pub fn stow(&mut self, portion: Portion, on: CarrierId) -> Result<Vec<ItemId>> {
        let mut stowing = self.begin_stowing(portion, on)?;
        let worn = Spot::On(on, Place::Worn);
        let item = self.party().item(portion.id)?;
        let carrier = self.party().carrier(on)?;
        let puts_it_on = portion.qty > 0
            && self.party().spot_of(portion.id)? != worn
            && would_wear(carrier, item)
            && self
                .ledger()
                .rules()
                .worn_limit_passed(carrier, item)
                .is_none();
        if item.kind.role == Role::Fatigue
            && !carrier.is_stash()
            && !self.is_stowed(portion.id, on)?
        {
            self.stow_at(&mut stowing, portion.qty, worn)?;
        } else if puts_it_on {
            self.stow_at(&mut stowing, 1, worn)?;
        } else if item.is_burning() {
            return Ok(vec![self.hold_up(portion, on)?]);
        } else if self.is_stowed(portion.id, on)? {
            return Ok(vec![portion.id]);
        } else if let Some(side) = place_for_weapon(carrier, item, portion.qty) {
            self.stow_at(&mut stowing, portion.qty, side)?;
        }
        self.fill_containers(&mut stowing)?;
        self.carry_rest(stowing)
    }

    /// Puts a light in a free hand, or else carries it loose: it does not burn in a pack.
    pub fn hold_up(&mut self, portion: Portion, on: CarrierId) -> Result<ItemId> {
        let ledger = self.ledger();
        let needed = ledger.hands_for(self.party().item(portion.id)?, portion.qty);
        let is_held = self.party().spot_of(portion.id)? == Spot::On(on, Place::Hands);
        let has_hands = is_held || ledger.free_hands(self.party().carrier(on)?) >= needed.max(1);
        let spot = Spot::On(
            on,
            if has_hands {
                Place::Hands
            } else {
                Place::Carried
            },
        );
        if self.party().spot_of(portion.id)? == spot {
            return Ok(portion.id);
        }
        self.relocate(portion, spot, Position::Last)
    }

    /// Ties a row that found no place to the outside of its holder's pack. Returns where it ends up.
    pub fn lash_if_loose(&mut self, id: ItemId) -> Result<ItemId> {
        let item = self.item(id)?;
        let holder = self.party().holder(id)?;
        let is_loose = self.party().spot_of(id)? == Spot::On(holder.id, Place::Carried);
        let pack = holder
            .worn
            .containers()
            .find(|pack| is_slung(self.party(), pack));
        match pack.map(|pack| Spot::Outside(pack.id)) {
            Some(outside) if is_loose => {
                self.relocate(Portion::all(&item), outside, Position::Last)
            }
            _ => Ok(id),
        }
    }

    /// Stows loot without putting it on.
    pub fn pack_away(&mut self, portion: Portion, on: CarrierId) -> Result<Vec<ItemId>> {
        let mut stowing = self.begin_stowing(portion, on)?;
        self.fill_containers(&mut stowing)?;
        self.carry_rest(stowing)
    }

    /// Stows coins, getting spare sacks out for them before any are left loose.
    pub fn stow_coins(&mut self, portion: Portion, on: CarrierId) -> Result<Vec<ItemId>> {
        let mut stowing = self.begin_stowing(portion, on)?;
        self.fill_containers_and_sacks(&mut stowing)?;
        self.carry_rest(stowing)
    }

    /// Like [`Self::stow`], but coins that a carrier's containers cannot hold stay where they are.
    pub fn stow_what_is_held(
        &mut self,
        portion: Portion,
        on: CarrierId,
        landed: &mut Vec<ItemId>,
    ) -> Result<Fit> {
        let (party, carrier) = (self.party(), self.party().carrier(on)?);
        let has_bags = || {
            Place::ALL.iter().any(|&place| {
                carrier
                    .place(place)
                    .containers()
                    .any(|bag| !bag.hangs_things() || !bag.contents.is_empty())
            })
        };
        let has_no_room_of_its_own =
            matches!(carrier.kind, CarrierKind::Character | CarrierKind::Mount)
                && self.rules().needs_stowing();
        let are_coins = party.item(portion.id)?.kind.coin.is_some() && portion.qty > 0;
        if !(are_coins && has_no_room_of_its_own && has_bags()) || self.is_stowed(portion.id, on)? {
            landed.extend(self.stow(portion, on)?);
            return Ok(Fit::all(portion));
        }
        let mut stowing = self.begin_stowing(portion, on)?;
        self.fill_containers_and_sacks(&mut stowing)?;
        landed.extend(stowing.landed);
        Ok(Fit {
            count: portion.qty - stowing.rest.qty,
            obstacle: (stowing.rest.qty > 0).then_some(Obstacle::LooseCoins),
        })
    }

    fn fill_containers_and_sacks(&mut self, stowing: &mut Stowing) -> Result<()> {
        self.fill_containers(stowing)?;
        for _ in 0..MOST_CONTAINERS {
            let carrier = self.party().carrier(stowing.on)?;
            let hook = hook_for_a_sack(self.party(), carrier).filter(|_| stowing.rest.qty > 0);
            let Some((hook, id)) =
                hook.and_then(|hook| Some((hook, spare_sack(self.ledger(), carrier)?)))
            else {
                break;
            };
            self.relocate(Portion { id, qty: 1 }, hook, Position::Last)?;
            self.fill_containers(stowing)?;
        }
        Ok(())
    }

    fn begin_stowing(&self, portion: Portion, on: CarrierId) -> Result<Stowing> {
        check_enough(self.party().item(portion.id)?, portion.qty)?;
        Ok(Stowing {
            rest: portion,
            on,
            landed: Vec::new(),
        })
    }

    /// Whether a carrier wears a row already, or has it in a container.
    fn is_stowed(&self, id: ItemId, on: CarrierId) -> Result<bool> {
        let spot = self.party().spot_of(id)?;
        let (holder, place) = self.party().root(spot)?;
        Ok(holder.id == on
            && !holder.is_stash()
            && (spot.container().is_some() || place == Place::Worn))
    }

    fn stow_at(&mut self, stowing: &mut Stowing, qty: Qty, spot: Spot) -> Result<()> {
        let row = self.relocate(
            Portion {
                qty,
                ..stowing.rest
            },
            spot,
            Position::Last,
        )?;
        stowing.landed.push(row);
        stowing.rest.qty -= qty;
        Ok(())
    }

    fn carry_rest(&mut self, mut stowing: Stowing) -> Result<Vec<ItemId>> {
        let Stowing { rest, on, .. } = stowing;
        if rest.qty > 0 || stowing.landed.is_empty() {
            self.stow_at(&mut stowing, rest.qty, Spot::On(on, Place::Carried))?;
        }
        Ok(stowing.landed)
    }

    fn fill_containers(&mut self, stowing: &mut Stowing) -> Result<()> {
        if self.party().carrier(stowing.on)?.is_stash() {
            return Ok(());
        }
        while stowing.rest.qty > 0 && stowing.landed.len() < MOST_CONTAINERS {
            let Stowing { rest, on, landed } = stowing;
            let before = self.ledger().clone();
            let mut homes = Homes::of(&before, *rest, *on)?.take(MOST_CONTAINERS);
            let moved = homes.find_map(|spot| {
                let fit = self
                    .move_what_fits(*rest, spot, Position::Last, landed)
                    .ok()?;
                (fit.count > 0).then_some(fit.count)
            });
            let Some(moved) = moved else { break };
            rest.qty -= moved;
        }
        Ok(())
    }
}

/// The belt, or else the outside of the pack. On an animal it is tied on.
fn hook_for_a_sack(party: &Party, carrier: &Carrier) -> Option<Spot> {
    if carrier.kind == CarrierKind::Mount {
        return Some(Spot::On(carrier.id, Place::Carried));
    }
    let belt = carrier.worn.containers().find(|belt| {
        belt.hangs_things()
            && is_boundless(belt)
            && belt.kind.container.iter().all(|belt| belt.only.is_none())
    });
    let pack = || carrier.worn.containers().find(|pack| is_slung(party, pack));
    belt.map(|belt| Spot::In(belt.id))
        .or_else(|| Some(Spot::Outside(pack()?.id)))
}

/// An empty sack that is packed away, and could be hung up with coins in it.
fn spare_sack(ledger: &Ledger, carrier: &Carrier) -> Option<ItemId> {
    let is_spare = |sack: &&Item| {
        let container = sack.kind.container.as_deref();
        container.is_some_and(|container| {
            ledger.rules().capacity(container).is_some() && container.only.is_none()
        }) && (sack.kind.hands < 2 || carrier.kind == CarrierKind::Mount)
            && sack.qty > 0
            && !(sack.holds_anything() || sack.state.pinned)
            && readiness(ledger.party(), sack.id) >= Readiness::Near
    };
    let outermost = Place::ALL
        .iter()
        .flat_map(|&place| carrier.place(place).containers());
    let packed = outermost
        .filter(|bag| !bag.state.pinned)
        .flat_map(|bag| bag.contents.containers())
        .take(MOST_CONTAINERS);
    packed.map(Arc::as_ref).find(is_spare).map(|sack| sack.id)
}
