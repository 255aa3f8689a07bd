//! How ready a thing is, and the steps that get it in hand.

use super::{Draft, Portion, Position};
use crate::party::{CarrierId, CarrierKind, Item, ItemId, Party, Place, Result, Role, Spot, text};
use crate::refuse;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Readiness {
    InHand,
    /// Worn, carried, or hanging from a belt.
    AtHand,
    /// In a pouch, a quiver or a held sack, or lashed to the pack.
    Near,
    Buried,
}

impl Readiness {
    pub fn is_within_reach(self) -> bool {
        self < Self::Buried
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::InHand => "in hand",
            Self::AtHand => "at hand",
            Self::Near => "within reach",
            Self::Buried => "buried",
        }
    }
}

/// The containers around a spot that have to be opened, outermost first.
fn wrappings(party: &Party, spot: Spot) -> Vec<&Item> {
    let around = party.outward(spot).filter_map(|spot| party.inside(spot));
    let mut wrappings: Vec<_> = around.filter(|item| !item.hangs_things()).collect();
    wrappings.reverse();
    wrappings
}

/// Worn on a character's back, so that it has to come off before it is opened.
fn is_slung(party: &Party, bag: &Item) -> bool {
    let worn = matches!(party.spot_of(bag.id), Ok(Spot::On(_, Place::Worn)));
    worn && bag
        .kind
        .container
        .as_ref()
        .is_some_and(|container| container.outside)
}

pub fn readiness_at(party: &Party, spot: Spot) -> Readiness {
    match (spot, &wrappings(party, spot)[..]) {
        (Spot::On(_, Place::Hands), _) => Readiness::InHand,
        (Spot::Outside(_), []) => Readiness::Near,
        (_, []) => Readiness::AtHand,
        (_, [bag]) if !is_slung(party, bag) => Readiness::Near,
        _ => Readiness::Buried,
    }
}

pub fn readiness(party: &Party, id: ItemId) -> Readiness {
    party
        .spot_of(id)
        .map_or(Readiness::Buried, |spot| readiness_at(party, spot))
}

/// Gets one of an item into its holder's hand, or `who`'s, and returns the steps in words.
pub fn reach(draft: &mut Draft, id: ItemId, who: Option<CarrierId>) -> Result<Vec<String>> {
    let (before, item) = (draft.ledger().clone(), draft.item(id)?);
    let party = before.party();
    let (spot, holder) = (party.spot_of(id)?, party.holder(id)?);
    let dropper = party
        .outward(spot)
        .filter_map(Spot::container)
        .chain([id])
        .find_map(|id| Some(party.item(id).ok()?.state.dropped.first()?.by));
    let who = party.carrier(who.or(dropper).unwrap_or(holder.id))?;
    if who.kind != CarrierKind::Character {
        refuse!(
            Impossible,
            "{} has no hands. Say who reaches for it, with --by.",
            who.name
        );
    }
    if item.qty == 0 {
        refuse!(Impossible, "There is no {} left.", item.name.to_lowercase());
    }
    let hands = Spot::On(who.id, Place::Hands);
    if spot == hands {
        return Ok(Vec::new());
    }
    let wrappings = wrappings(party, spot);
    let pack = wrappings
        .first()
        .filter(|bag| holder.id == who.id && is_slung(party, bag));
    let needed = if pack.is_some() {
        2
    } else {
        before.hands_for(&item, 1)
    };
    let the = |item: &Item| format!("the {}", item.name.to_lowercase());

    let mut steps = Vec::new();
    // A shield is strapped on, and a light is missed, so other things go first.
    let mut held: Vec<_> = who.hands.iter().collect();
    held.sort_by_key(|held| {
        (
            party.is_within(spot, held.id),
            held.kind.role == Role::Shield,
            held.kind.role == Role::Light,
        )
    });
    for held in held {
        if draft.ledger().free_hands(draft.party().carrier(who.id)?) >= needed {
            break;
        }
        draft.relocate(Portion::all(held), Spot::GROUND, Position::Last)?;
        steps.push(match held.kind.role {
            Role::Light => format!("drop {} (it may go out)", the(held)),
            Role::Shield => format!("unstrap {} and drop it", the(held)),
            _ if !held.contents.is_empty() => format!("drop {} (it may spill)", the(held)),
            _ => format!("drop {}", the(held)),
        });
    }
    if let Some(pack) = pack {
        draft.relocate(Portion::all(pack), Spot::GROUND, Position::Last)?;
        steps.push(format!("unsling {}", the(pack)));
    }
    let dug = wrappings.iter().skip(1).copied().chain([&*item]);
    steps.extend(wrappings.iter().zip(dug).map(|(bag, wanted)| {
        let things: usize = bag
            .contents
            .iter()
            .map(|thing| {
                if thing.kind.coin.is_some() {
                    1
                } else {
                    thing.qty as usize
                }
            })
            .sum();
        match (bag.contents.len(), readiness_at(party, spot)) {
            (2.., Readiness::Buried) => format!(
                "dig for {} among {} in {}",
                the(wanted),
                text::counted(things, "thing"),
                the(bag)
            ),
            _ => format!("take {} from {}", the(wanted), the(bag)),
        }
    }));
    if wrappings.is_empty() || matches!(spot, Spot::Outside(_)) {
        let verb = match spot {
            Spot::Outside(_) => "unlash",
            _ if holder.is_stash() => "pick up",
            _ if item.kind.role == Role::Weapon => "draw",
            _ => "take",
        };
        steps.push(format!("{verb} {}", the(&item)));
    }
    draft.relocate(Portion { id, qty: 1 }, hands, Position::Last)?;
    Ok(steps)
}
