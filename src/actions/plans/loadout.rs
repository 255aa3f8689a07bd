//! The way back to a named arrangement of gear.

use super::plan::Plan;
use crate::actions::settings::loadout_named;
use crate::actions::{Portion, Position, Target};
use crate::events::{Goal, Headline, Location, PlanNote};
use crate::party::{Carrier, CarrierId, ItemId, Name, Place, Placement, Result, Spot};
use crate::rules::Ledger;
use std::collections::{BTreeMap, HashMap};

/// Puts things back as a loadout has them: everyone's, or `only` what one carrier had or has.
/// What is missing is listed, never made up.
pub fn restore(ledger: &Ledger, name: &str, only: Option<CarrierId>) -> Result<(Headline, Plan)> {
    let (start, loadout) = (ledger.party(), loadout_named(ledger.party(), name)?);
    let mut plan = Plan::new(ledger, Goal::Loadout(loadout.name.clone()));
    let mut by_name: HashMap<&Name, Vec<ItemId>> = HashMap::new();
    let at_hand = start
        .carriers()
        .filter(|carrier| !carrier.away)
        .flat_map(Carrier::items);
    at_hand
        .filter(|item| item.kind.coin.is_none())
        .for_each(|item| by_name.entry(&item.name).or_default().push(item.id));

    // How many of each row are spoken for. A slot has first claim on the row that it names.
    let own = |slot: &Placement| start.item(slot.id).map_or(0, |item| item.qty.min(slot.qty));
    let mut claimed: HashMap<_, _> = loadout
        .rows
        .iter()
        .map(|slot| (slot.id, own(slot)))
        .collect();
    let (mut stand_ins, mut lacking) = (HashMap::new(), BTreeMap::new());
    for slot in &loadout.rows {
        let mut need = slot.qty;
        match start.spot_of(slot.id) == Ok(slot.at) {
            true => need -= own(slot),
            false => {
                _ = claimed
                    .entry(slot.id)
                    .and_modify(|qty| *qty = qty.saturating_sub(own(slot)))
            }
        }
        let concerns = |id: ItemId| {
            only.is_none_or(|only| {
                slot.on == only || start.holder(id).is_ok_and(|holder| holder.id == only)
            })
        };
        let to = slot
            .at
            .map_container(|id| stand_ins.get(&id).copied().unwrap_or(id));
        if need == 0
            || !concerns(slot.id)
            || start.carrier(slot.on).is_ok_and(|carrier| carrier.away)
        {
            continue;
        }
        let target = match plan.draft.party().root(to) {
            Ok(_) => Target::At(to, Position::Last),
            Err(_) if start.carrier(slot.on).is_ok() => Target::Stow(slot.on),
            Err(_) => continue,
        };
        let mut rows = by_name.get(&slot.name).cloned().unwrap_or_default();
        rows.extend(
            start
                .item(slot.id)
                .ok()
                .filter(|item| item.name != slot.name)
                .map(|item| item.id),
        );
        let party = plan.draft.party();
        rows.sort_by_key(|&id| {
            (
                id != slot.id,
                party.spot_of(id) != Ok(to),
                party
                    .holder(id)
                    .map(|holder| (holder.id != slot.on, !holder.is_stash()))
                    .ok(),
            )
        });
        for id in rows {
            let party = plan.draft.party();
            let (Ok(item), Ok(spot)) = (party.item(id), party.spot_of(id)) else {
                continue;
            };

            let qty = need.min(
                item.qty
                    .saturating_sub(claimed.get(&id).copied().unwrap_or(0)),
            );
            if qty == 0 || (item.state.pinned && spot != to) || party.is_within(to, id) {
                continue;
            }
            let row = if spot == to {
                id
            } else {
                plan.push(Portion { id, qty }, target)?
            };
            *claimed.entry(row).or_insert(0) += qty;
            stand_ins.insert(slot.id, row);
            need -= qty;
        }
        *lacking.entry(&slot.name).or_insert(0) += u64::from(need);
    }
    for (name, lacking) in lacking.into_iter().filter(|(_, lacking)| *lacking > 0) {
        let namesakes = loadout.rows.iter().filter(|row| row.name == *name);
        let wanted = namesakes.map(|row| u64::from(row.qty)).sum();
        plan.notes.push(PlanNote::Short {
            name: name.clone(),
            lacking,
            wanted,
        });
    }
    // Whatever has been picked up since must not crowd the hands.
    for carrier in start
        .carriers()
        .filter(|carrier| only.is_none_or(|only| only == carrier.id))
    {
        for held in carrier
            .hands
            .iter()
            .filter(|held| claimed.get(&held.id).is_none_or(|&qty| qty == 0) && !held.state.pinned)
        {
            let hands = Spot::On(carrier.id, Place::Hands);
            if plan.after().excess_since(ledger, hands).is_some()
                && plan.draft.party().spot_of(held.id) == Ok(hands)
            {
                plan.push(
                    Portion::all(&*plan.draft.item(held.id)?),
                    Target::Stow(carrier.id),
                )?;
            }
        }
    }
    for spot in plan.draft.overfilled() {
        plan.notes
            .push(PlanNote::Overfills(Location::of(plan.draft.party(), spot)?));
    }
    let headline = Headline::BackToLoadout {
        name: loadout.name.clone(),
        moves: plan.moves.len(),
    };
    Ok((headline, plan))
}
