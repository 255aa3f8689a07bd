//! Moving a thing about its own carrier, by what is to be done with it and not by where it goes.

use super::draft::Draft;
use super::moving::{Held, IfFull, MoveItems};
use super::readiness::{readiness, readiness_at};
use super::stowing::{place_for_weapon, wearable};
use super::target::{Portion, Position, Target};
use crate::events::{Event, Location, Movement, Thing};
use crate::party::{Carrier, CarrierKind, Error, Item, ItemId, Party, Place, Result, Role, Spot};
use crate::refuse;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manner {
    /// Into a hand, putting away what is in the way.
    Wield,
    /// On the body, in place of other armour.
    Wear,
    /// Into a container.
    Stow,
    /// A weapon to the belt, or slung.
    Sheathe,
    /// Off the body, to be carried.
    TakeOff,
    /// Out of the depths, to the readiest place that has room.
    Ready,
}

impl Manner {
    /// Whether a player would think of doing this with a thing, where it is now.
    pub fn suits(self, party: &Party, item: &Item) -> bool {
        let (Ok(spot), Ok(holder)) = (party.spot_of(item.id), party.holder(item.id)) else {
            return false;
        };
        let is_at = |place| spot == Spot::On(holder.id, place);
        match self {
            _ if holder.is_stash() || item.qty == 0 => false,
            Self::Wield => {
                holder.kind == CarrierKind::Character
                    && !is_at(Place::Hands)
                    && item.kind.coin.is_none()
                    && (item.kind.role == Role::Shield
                        || item.kind.container.is_some() && !is_at(Place::Worn)
                        || !wearable(item, holder))
            }
            Self::Wear => {
                let is_on_a_belt = party.inside(spot).is_some_and(|belt| belt.hangs_things());
                wearable(item, holder)
                    && !is_at(Place::Worn)
                    && !(is_on_a_belt && item.kind.container.is_some())
            }
            Self::Stow => !item.is_burning() && readiness(party, item.id).is_within_reach(),
            Self::Sheathe => item.kind.role == Role::Weapon && is_at(Place::Hands),
            Self::TakeOff => is_at(Place::Worn) && item.kind.role != Role::Weapon,
            Self::Ready => {
                holder.kind == CarrierKind::Character
                    && !wearable(item, holder)
                    && (is_at(Place::Carried) || !readiness(party, item.id).is_within_reach())
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Equip {
    pub id: ItemId,
    pub manner: Manner,
}

impl Equip {
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let before = draft.party().clone();
        let item = before.item(self.id)?;
        let holder = before.holder(self.id)?;
        if holder.is_stash() {
            refuse!(Impossible, "Give {} to someone first.", item.name);
        }
        let all = Portion::all(item);
        let one = Portion { qty: 1, ..all };
        let events = match self.manner {
            Manner::Wield if holder.kind != CarrierKind::Character => {
                refuse!(Impossible, "{} has no hands.", holder.name)
            }
            Manner::Wield => {
                let mut events = empty_hands_for(draft, holder, item)?;
                events.push(put(draft, one, Spot::On(holder.id, Place::Hands))?);
                events
            }
            Manner::Wear => {
                let is_replaced = |worn: &&_| is_other_armour(worn, item);
                let taken_off = holder.worn.iter().map(AsRef::as_ref).find(is_replaced);
                let mut events = vec![put(draft, one, Spot::On(holder.id, Place::Worn))?];
                events.extend(taken_off.map(|old| pack(draft, old)).transpose()?);
                events
            }
            Manner::Stow => vec![stow(draft, item)?],
            Manner::Sheathe => vec![put_away(draft, holder, item)?],
            Manner::TakeOff => vec![put(draft, all, Spot::On(holder.id, Place::Carried))?],
            Manner::Ready => vec![make_ready(draft, holder, item)?],
        };
        Ok(Event::of_all(events))
    }
}

fn is_other_armour(worn: &Item, new: &Item) -> bool {
    worn.id != new.id && worn.kind.role == Role::Armour && new.kind.role == Role::Armour
}

/// Weapons go first and a shield last. A flame stays, since it would not burn in a pack.
fn empty_hands_for(draft: &mut Draft, holder: &Carrier, item: &Item) -> Result<Vec<Event>> {
    let spot = draft.party().spot_of(item.id)?;
    if spot == Spot::On(holder.id, Place::Hands) {
        refuse!(Impossible, "{} is in hand already.", item.name);
    }
    let held = holder.hands.iter();
    let mut in_the_way: Vec<_> = held
        .filter(|held| !(held.is_burning() || draft.party().is_within(spot, held.id)))
        .collect();
    in_the_way.sort_by_key(|held| {
        let role = held.kind.role;
        (role != Role::Weapon, role == Role::Shield)
    });
    let mut events = Vec::new();
    for held in in_the_way {
        let ledger = draft.ledger();
        if ledger.free_hands(ledger.party().carrier(holder.id)?) >= ledger.hands_for(item, 1) {
            break;
        }
        events.push(put_away(draft, holder, held)?);
    }
    Ok(events)
}

/// A weapon goes to the side, and anything else in a pouch or on a belt. Failing those, on the body.
fn make_ready(draft: &mut Draft, holder: &Carrier, item: &Item) -> Result<Event> {
    const MOST_TRIED: usize = 24;
    let party = draft.party().clone();
    let bags = holder
        .items()
        .filter(|bag| bag.kind.container.is_some() && bag.id != item.id);
    let is_ready = |bag: &&Item| readiness_at(&party, Spot::In(bag.id)).is_within_reach();
    let mut bags: Vec<_> = bags.filter(is_ready).take(MOST_TRIED).collect();
    bags.sort_by_key(|bag| bag.hangs_things());
    let has_room =
        |&spot: &Spot| put(&mut Draft::new(draft.ledger()), Portion::all(item), spot).is_ok();
    let in_bag = || bags.iter().map(|bag| Spot::In(bag.id)).find(has_room);
    let spot = place_for_weapon(holder, item, item.qty).or_else(in_bag);
    put(
        draft,
        Portion::all(item),
        spot.unwrap_or(Spot::On(holder.id, Place::Worn)),
    )
}

fn put(draft: &mut Draft, portion: Portion, spot: Spot) -> Result<Event> {
    move_to(draft, portion, Target::At(spot, Position::Last))
}

fn put_away(draft: &mut Draft, holder: &Carrier, item: &Item) -> Result<Event> {
    move_to(draft, Portion::all(item), Target::Stow(holder.id))
}

fn move_to(draft: &mut Draft, portion: Portion, to: Target) -> Result<Event> {
    let request = MoveItems {
        held: vec![Held::of(draft.party(), portion)?],
        to,
        if_full: IfFull::Refuse,
    };
    // No drag is on, so there is nothing to force.
    request.apply(draft).map_err(Error::without_hint)
}

fn stow(draft: &mut Draft, item: &Item) -> Result<Event> {
    if item.is_burning() {
        refuse!(Impossible, "{} is burning. Douse it first.", item.name);
    }
    let packed = pack(draft, item)?;
    let party = draft.party();
    let is_loose = |&id: &ItemId| matches!(party.spot_of(id), Ok(Spot::On(..)));
    if matches!(&packed, Event::Moved(moved) if moved.landed.iter().any(is_loose)) {
        refuse!(NoRoom, "No container has room for {}.", item.label());
    }
    Ok(packed)
}

/// Into containers, or else it is carried.
fn pack(draft: &mut Draft, item: &Item) -> Result<Event> {
    let from = Location::of_item(draft.party(), item.id)?;
    let landed = draft.pack_away(Portion::all(item), from.carrier.id)?;
    Ok(Event::Moved(Movement {
        things: vec![Thing::all_of(item)],
        from: Some(from),
        to: Location::of_rows(draft.party(), &landed),
        landed,
        left: Vec::new(),
    }))
}
