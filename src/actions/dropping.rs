//! Dropping the pack, and picking things up again where they were.

use super::{Draft, Portion, Position};
use crate::party::{Carrier, CarrierId, Item, Result, Speed, Spot, text};
use crate::refuse;
use crate::rules::Ledger;

/// What a carrier would shrug off in a fight: the roomiest thing worn that is not a purse or belt.
pub fn pack_of(carrier: &Carrier) -> Option<&Item> {
    let packs = carrier
        .worn
        .iter()
        .filter_map(|item| Some((item, item.kind.container.as_deref()?)));
    let packs = packs.filter(|(_, container)| !container.hung && container.count.is_none());
    packs
        .rev()
        .max_by_key(|(_, container)| (container.outside, container.holds))
        .map(|(item, _)| item.as_ref())
}

pub fn drop_pack(draft: &mut Draft, id: CarrierId) -> Result<String> {
    let carrier = draft.party().carrier(id)?;
    let Some(pack) = pack_of(carrier) else {
        refuse!(Impossible, "{} wears no pack.", carrier.name)
    };
    let sentence = format!("dropped {}'s {}", carrier.name, pack.name.to_lowercase());
    draft.relocate(Portion::all(pack), Spot::GROUND, Position::Last)?;
    Ok(sentence)
}

pub fn speed_without_pack(ledger: &Ledger, carrier: &Carrier) -> Option<Speed> {
    let mut draft = Draft::new(ledger);
    drop_pack(&mut draft, carrier.id).ok()?;
    draft
        .ledger()
        .standing(draft.party().carrier(carrier.id).ok()?)
        .speed()
}

/// Puts back all that a carrier dropped, last first. What no longer fits in its place is stowed.
pub fn pick_up(draft: &mut Draft, id: CarrierId) -> Result<String> {
    let name = draft.party().carrier(id)?.name.clone();
    let mut waiting: Vec<_> = (draft.party().list(Spot::GROUND).iter().rev())
        .flat_map(|item| {
            item.state
                .dropped
                .iter()
                .rev()
                .filter(|origin| origin.by == id)
                .map(|&origin| (item.id, origin))
        })
        .collect();
    // Containers come back before what was in them.
    waiting.sort_by_key(|(_, origin)| {
        draft
            .party()
            .root(origin.from)
            .is_ok_and(|(holder, _)| holder.id != id)
    });
    let mut labels = Vec::new();
    for (row, origin) in waiting {
        let Ok(item) = draft.item(row) else { continue };
        let portion = Portion {
            id: row,
            qty: origin.qty.min(item.qty),
        };
        let still_theirs = draft
            .party()
            .root(origin.from)
            .is_ok_and(|(holder, _)| holder.id == id);
        let fits = if still_theirs {
            draft
                .fitting(portion, origin.from)
                .map_or(0, |(count, _)| count)
        } else {
            0
        };
        if fits > 0 {
            draft.relocate(
                Portion {
                    qty: fits,
                    ..portion
                },
                origin.from,
                Position::Index(origin.index),
            )?;
        }
        if fits < portion.qty {
            draft.stow(
                Portion {
                    qty: portion.qty - fits,
                    ..portion
                },
                id,
            )?;
        }
        labels.push(item.label_of(portion.qty));
    }
    if labels.is_empty() {
        refuse!(Impossible, "Nothing of {name}'s lies on the Ground.");
    }
    Ok(format!("picked up {} for {name}", text::short_list(labels)))
}
