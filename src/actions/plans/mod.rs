//! Plans: lists of moves that the user can trim, accept as one edit, or dismiss.

mod attempt;
pub mod balance;
pub mod haul;
mod knapsack;
pub mod loadout;
mod rigging;
pub mod shed;
mod space;

use super::moving::destinations;
use super::{Draft, Portion, Target, whereabouts};
use crate::party::{
    Carrier, CarrierKind, Item, ItemId, Missing, Party, Place, Result, Role, Speed, Spot, Weight,
    text,
};
use crate::rules::Ledger;
use crate::wording;
use crate::{refusal, refuse};
use std::collections::{BTreeSet, HashMap};

#[derive(Clone, Debug)]
pub struct Move {
    pub portion: Portion,
    from: Spot,
    to: Target,
    /// The rows that the move made or added to, which later moves may name.
    made: Vec<ItemId>,
    pub label: String,
    pub source: String,
    pub destination: String,
}

#[derive(Clone, Debug)]
pub struct Plan {
    /// The answer in one sentence.
    pub headline: String,
    pub notes: Vec<String>,
    pub moves: Vec<Move>,
    /// How the log begins its sentence.
    deed: String,
    pub before: Ledger,
    draft: Draft,
}

impl Plan {
    fn new(ledger: &Ledger, deed: impl Into<String>) -> Self {
        let (before, draft) = (ledger.clone(), Draft::new(ledger));
        Self {
            headline: String::new(),
            notes: Vec::new(),
            moves: Vec::new(),
            deed: deed.into(),
            before,
            draft,
        }
    }

    /// The party once every move is made.
    pub fn after(&self) -> &Ledger {
        self.draft.ledger()
    }

    /// Adds a move, and returns the row that it ends up in.
    fn push(&mut self, portion: Portion, to: Target) -> Result<ItemId> {
        let party = self.draft.party();
        let (from, label) = (
            party.spot_of(portion.id)?,
            party.item(portion.id)?.label_of(portion.qty),
        );
        let source = whereabouts(party, from);
        let (landed, made) = make(&mut self.draft, portion, to)?;
        let destination = destinations(self.draft.party(), &landed);
        self.moves.push(Move {
            portion,
            from,
            to,
            made,
            label,
            source,
            destination,
        });
        Ok(landed.last().copied().unwrap_or(portion.id))
    }

    /// Makes the moves but for the `trimmed` ones, and those that need a sack that they put
    /// in place. The party may have changed since the plan was made, so all is checked again.
    pub fn carry_out(&self, draft: &mut Draft, trimmed: &BTreeSet<usize>) -> Result<String> {
        let start = draft.ledger().clone();
        let mut rows = HashMap::new();
        let mut done = Vec::new();
        for (_, step) in self
            .moves
            .iter()
            .enumerate()
            .filter(|(i, _)| !trimmed.contains(i))
        {
            let row = |id| {
                rows.get(&id)
                    .copied()
                    .or(self.before.party().item(id).is_ok().then_some(id))
            };
            let spot = |spot: Spot| {
                spot.container().map_or(Some(spot), |id| {
                    row(id).map(|id| spot.map_container(|_| id))
                })
            };
            let (Some(id), Some(from), Some(to)) =
                (row(step.portion.id), spot(step.from), spot(step.to.spot()))
            else {
                continue;
            };
            if draft.party().spot_of(id)? != from {
                return Err(refusal!(
                    Conflict,
                    "{} has moved since the plan was made.",
                    step.label
                )
                .with_missing(Missing::Id(id)));
            }
            let to = if let Target::At(_, position) = step.to {
                Target::At(to, position)
            } else {
                step.to
            };
            let (_, made) = make(draft, Portion { id, ..step.portion }, to)?;
            rows.extend(step.made.iter().copied().zip(made));
            done.push(format!("{} to {}", step.label, step.destination));
        }
        let foreseen = self.draft.overfilled(&self.before);
        if let Some(spot) = draft.overfilled(&start).difference(&foreseen).next() {
            refuse!(
                NoRoom,
                "That would overfill {}.",
                whereabouts(draft.party(), *spot)
            );
        }
        Ok(format!("{}: {}", self.deed, text::short_list(done)))
    }
}

/// The rows that a move ends in, and every row that it split off or merged into.
fn make(draft: &mut Draft, portion: Portion, to: Target) -> Result<(Vec<ItemId>, Vec<ItemId>)> {
    let trails = draft.trails.len();
    let landed = match to {
        Target::Stow(carrier) => draft.stow(portion, carrier)?,
        Target::At(spot, position) => vec![draft.relocate(portion, spot, position)?],
    };
    let split_off = draft.trails[trails..].iter().map(|(_, to)| *to);
    Ok((
        landed.clone(),
        landed.into_iter().chain(split_off).collect(),
    ))
}

/// Plans leave alone what is in hand, armour and clothes that are worn, what is pinned or
/// kept within reach, and containers with such things in them.
fn is_movable(party: &Party, item: &Item) -> bool {
    let Ok(spot) = party.spot_of(item.id) else {
        return false;
    };
    let in_pinned = party
        .outward(spot)
        .filter_map(Spot::container)
        .any(|id| party.item(id).is_ok_and(|bag| bag.state.pinned));
    let in_use = match spot {
        Spot::On(_, Place::Hands | Place::Dragged) => true,
        Spot::On(_, Place::Worn) => item.kind.container.is_none() || item.hangs_things(),
        _ => false,
    };
    item.qty > 0
        && !in_pinned
        && !in_use
        && !item
            .and_contents()
            .any(|item| item.state.pinned || item.state.handy)
}

/// The one light that plans never leave behind: the best in hand, or else the best of all.
fn best_light(ledger: &Ledger) -> Option<ItemId> {
    let items = space::company(ledger).into_iter().flat_map(Carrier::items);
    let lights = items.filter(|item| item.kind.role == Role::Light && item.qty > 0);
    let in_hand = |light: &Item| {
        matches!(
            ledger.party().spot_of(light.id),
            Ok(Spot::On(_, Place::Hands))
        )
    };
    lights
        .max_by_key(|light| (in_hand(light), ledger.rules().value_of(light, 1)))
        .map(|light| light.id)
}

/// The speeds above 0 that the party could move at under some load, fastest first.
pub fn paces(ledger: &Ledger) -> Vec<Speed> {
    let speeds_of = |carrier: &Carrier| -> BTreeSet<Speed> {
        let standing = ledger.standing(carrier);
        let limits = standing
            .burden
            .iter()
            .flat_map(|burden| burden.limits.bounds.iter().chain(&burden.limits.free_load));
        let loads = limits
            .map(|&bound| (bound - Weight::from_grains(1)).max(Weight::ZERO))
            .chain([Weight::ZERO, standing.load]);
        loads
            .filter_map(|load| ledger.speed_with(carrier, load - standing.load))
            .collect()
    };
    let speeds: Vec<_> = ledger.travellers().map(speeds_of).collect();
    let fastest = speeds
        .iter()
        .filter_map(|speeds| speeds.last().copied())
        .min();
    let all: BTreeSet<_> = speeds.into_iter().flatten().collect();
    all.into_iter()
        .rev()
        .filter(|&speed| speed > Speed::ZERO && Some(speed) <= fastest)
        .collect()
}

/// Why a carrier cannot go faster even with nothing to carry.
fn hindrance(ledger: &Ledger, carrier: &Carrier) -> String {
    let rules = ledger.rules();
    let empty = if carrier.kind == CarrierKind::Vehicle {
        ledger.standing(carrier).burden
    } else {
        Some(rules.burden(carrier, Weight::ZERO))
    };
    let speed = empty
        .as_ref()
        .map(|burden| burden.shown_speed(rules))
        .unwrap_or_default();
    match empty.and_then(|burden| burden.cause.as_ref().map(wording::cause)) {
        Some(cause) if carrier.kind == CarrierKind::Character => {
            format!("{}'s {cause} allows no more than {speed}.", carrier.name)
        }
        _ => format!("{} moves at {speed} at best.", carrier.name),
    }
}

/// A note that lists what a plan could not weigh up.
fn unknowns_note<'a>(items: impl IntoIterator<Item = &'a Item>) -> Option<String> {
    let labels = text::short_list(items.into_iter().map(Item::label));
    (!labels.is_empty()).then(|| format!("Left out for want of a weight or value: {labels}."))
}
