//! Named arrangements of gear, and the way back to one.

use super::Plan;
use crate::actions::{Draft, Portion, Position, Target};
use crate::party::{
    Carrier, CarrierId, ItemId, Loadout, Name, Party, Place, Placement, Result, Spot, text,
};
use crate::refuse;
use crate::rules::Ledger;
use std::collections::{BTreeMap, HashMap};

pub fn named<'a>(party: &'a Party, name: &str) -> Result<&'a Loadout> {
    let loadouts = &party.settings().loadouts;
    match loadouts.iter().find(|loadout| loadout.name.is(name)) {
        Some(loadout) => Ok(loadout),
        None if loadouts.is_empty() => {
            refuse!(NotFound, "The party has no loadouts. Save one first.")
        }
        None => refuse!(
            NotFound,
            "No loadout is called \"{}\". There are {}.",
            text::excerpt(name),
            text::list(loadouts.iter().map(|l| &l.name))
        ),
    }
}

/// Records where everything is, but for coins, which go with their purse, and unclaimed loot.
pub fn save(draft: &mut Draft, name: Name) -> Result<String> {
    if name.is_empty() {
        refuse!(Impossible, "A loadout needs a name, like town or delve.");
    }
    let party = draft.party();
    let mut slots = Vec::new();
    for carrier in party.carriers() {
        let owned = carrier
            .top_items()
            .filter(|item| carrier.id != CarrierId::GROUND || !item.state.dropped.is_empty());
        for item in owned
            .flat_map(|item| item.and_contents())
            .filter(|item| item.kind.coin.is_none() && item.qty > 0)
        {
            slots.push(Placement {
                id: item.id,
                name: item.name.clone(),
                qty: item.qty,
                on: carrier.id,
                at: party.spot_of(item.id)?,
            });
        }
    }
    let sentence = format!("saved the loadout {name}");
    draft.edit_settings(|settings| {
        settings.loadouts.retain(|old| !old.name.is(&name));
        settings.loadouts.push(Loadout { name, rows: slots }.into());
    })?;
    Ok(sentence)
}

pub fn remove(draft: &mut Draft, name: &str) -> Result<String> {
    let name = named(draft.party(), name)?.name.clone();
    draft.edit_settings(|settings| settings.loadouts.retain(|loadout| loadout.name != name))?;
    Ok(format!("removed the loadout {name}"))
}

/// Puts things back as a loadout has them: everyone's, or `only` what one carrier had or has.
/// What is missing is listed, never made up.
pub fn restore(ledger: &Ledger, name: &str, only: Option<CarrierId>) -> Result<Plan> {
    let (start, loadout) = (ledger.party(), named(ledger.party(), name)?);
    let mut plan = Plan::new(ledger, format!("returned to the loadout {}", loadout.name));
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
    let shortage = |(name, lacking): (&Name, u64)| match loadout
        .rows
        .iter()
        .filter(|slot| slot.name == *name)
        .map(|slot| u64::from(slot.qty))
        .sum::<u64>()
    {
        wanted if wanted == lacking => format!("{name} is missing."),
        wanted => format!("{name} is {lacking} short of {wanted}."),
    };
    let mut short: Vec<_> = lacking
        .into_iter()
        .filter(|(_, lacking)| *lacking > 0)
        .map(shortage)
        .collect();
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
    let overfull = plan
        .draft
        .overfilled(ledger)
        .into_iter()
        .map(|spot| crate::actions::whereabouts(plan.draft.party(), spot));
    short.extend(overfull.map(|place| format!("This overfills {place}.")));
    plan.notes = short;
    plan.headline = match plan.moves.len() {
        0 => format!("Nothing needs moving for the loadout {}.", loadout.name),
        moves => {
            format!(
                "Back to the loadout {} in {}.",
                loadout.name,
                text::counted(moves, "move")
            )
        }
    };
    Ok(plan)
}
