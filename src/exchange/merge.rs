//! Puts an import into a party, as one edit.

use super::import::{Holder, Import, Placed};
use crate::actions::{Draft, FlowKind, Position, Target, would_wear};
use crate::party::{Carrier, CarrierId, Place, Result, Spot, text};
use crate::refuse;
use crate::wording;
use std::collections::HashMap;

/// What to do about a carrier who is in the party already.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Clash {
    Ask,
    Replace,
    /// As a second carrier, or for a mere owner's name, to what they have.
    Add,
}

/// Stowing looks through a carrier's containers for each row, so longer lists are left loose.
const MOST_STOWED: usize = 300;

/// `into` takes what the file gives to nobody, and the gear of a file's one character.
pub fn merge(
    draft: &mut Draft,
    import: &Import,
    into: Option<Target>,
    clash: Clash,
    source: &str,
) -> Result<String> {
    if let Some(whole) = import
        .whole
        .as_ref()
        .filter(|_| into.is_none() && draft.party().next_id() == 1)
    {
        draft.replace_with(whole)?;
        return Ok(format!(
            "imported the party {} from {source}",
            whole.settings().name
        ));
    }
    let before = draft.party().clone();
    let mut twins = HashMap::new();
    for item in before.items() {
        twins
            .entry((before.spot_of(item.id)?, &item.name))
            .or_insert(item.id);
    }
    let one_character = import
        .holders
        .iter()
        .filter(|holder| holder.described)
        .count()
        == 1;
    let (mut joined, mut summary) = (HashMap::new(), Vec::new());
    for holder in import
        .holders
        .iter()
        .filter(|holder| holder.described || !holder.items.is_empty())
    {
        let into = into.filter(|_| holder.carrier.is_none() || (holder.described && one_character));
        let id = match (into, &holder.carrier) {
            (Some(target), _) => draft.party().root(target.spot())?.0.id,
            (None, Some(carrier)) => admit(draft, holder, carrier, clash)?,
            (None, None) => CarrierId::GROUND,
        };
        joined.extend(
            holder
                .carrier
                .as_ref()
                .filter(|_| into.is_none())
                .map(|carrier| (carrier.id, id)),
        );
        for (placed, item) in &holder.items {
            let mut item = item.clone();
            item.for_each_mut(&mut |item| item.state.dropped.clear());
            if !holder.described {
                item.and_contents()
                    .for_each(|item| draft.record(FlowKind::Gained, item, item.qty));
            }
            let carrier = draft.party().carrier(id)?;
            let spot = match (into, *placed) {
                (Some(Target::At(spot, _)), _) => spot,
                (_, Placed::InExisting(bag)) if draft.item(bag).is_ok() => Spot::In(bag),
                (_, Placed::On(place)) if carrier.kind.places().contains(&place) => {
                    Spot::On(id, place)
                }
                (Some(stow), _) if holder.items.len() <= MOST_STOWED => {
                    draft.put(item, stow)?;
                    continue;
                }
                _ if item.qty == 1
                    && carrier.worn.len() < MOST_STOWED
                    && would_wear(carrier, &item) =>
                {
                    Spot::On(id, Place::Worn)
                }
                _ => Spot::On(id, Place::Carried),
            };
            draft.single_out(spot)?;
            let twin = twins
                .get(&(spot, &item.name))
                .filter(|&&twin| draft.item(twin).is_ok_and(|twin| twin.stacks_with(&item)));
            match twin {
                Some(&twin) => draft.count(twin, item.qty.into())?,
                None => _ = draft.insert(item, spot, Position::Last)?,
            }
        }
        let rows = holder
            .items
            .iter()
            .map(|(_, item)| item.and_contents().count())
            .sum();
        summary.push(format!(
            "{} for {}",
            text::counted(rows, "row"),
            draft.party().carrier(id)?.name
        ));
    }
    for carrier in import
        .holders
        .iter()
        .filter_map(|holder| holder.carrier.as_ref())
        .filter(|c| c.rides.or(c.pulls).is_some())
    {
        let here = |id: Option<CarrierId>| joined.get(&id?).copied();
        if let Some(id) = here(Some(carrier.id)) {
            draft.edit_carrier(id, |linked| {
                (linked.rides, linked.pulls) = (here(carrier.rides), here(carrier.pulls))
            })?;
        }
    }
    if summary.is_empty() {
        refuse!(
            Invalid,
            "{source} holds nothing to import. {}",
            import
                .notes
                .first()
                .map(wording::import_notice)
                .unwrap_or_default()
        );
    }
    Ok(format!(
        "imported {} from {source}",
        text::short_list(summary)
    ))
}

/// The carrier in the party who takes a holder's things.
fn admit(draft: &mut Draft, holder: &Holder, carrier: &Carrier, clash: Clash) -> Result<CarrierId> {
    let newcomer = Carrier {
        rides: None,
        pulls: None,
        ..carrier.bare()
    };
    let Some(old) = draft.party().carrier_named(&carrier.name).cloned() else {
        return draft.join(newcomer);
    };
    match (clash, holder.described) {
        (Clash::Ask, true) => refuse!(
            Ambiguous,
            "{} is in the party already. Replace them (--replace), or add a second (--add)?",
            old.name
        ),
        (Clash::Add, true) => {
            let mut names = (2..).map(|number| format!("{} {number}", old.name));
            let name = names
                .find(|name| draft.party().carrier_named(name).is_none())
                .unwrap_or_default()
                .parse()?;
            draft.join(Carrier { name, ..newcomer })
        }
        (Clash::Replace, described) => {
            old.top_items()
                .collect::<Vec<_>>()
                .into_iter()
                .rev()
                .try_for_each(|item| draft.take(item.id, item.qty))?;
            if described {
                draft.edit_carrier(old.id, |kept| {
                    (kept.kind, kept.like, kept.body) =
                        (newcomer.kind, newcomer.like, newcomer.body)
                })?;
            }
            Ok(old.id)
        }
        (_, false) => Ok(old.id),
    }
}
