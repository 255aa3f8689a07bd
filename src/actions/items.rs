//! Adding, changing, using up and removing items.

use super::moving::destinations;
use super::{Draft, FlowKind, Portion, Position, Target, whereabouts};
use crate::party::{Item, ItemId, Place, Result, Role, Spot, Weight, text};
use crate::refuse;
use crate::rules::Rules;

/// Adds things even where they do not fit, since real sheets are overfull.
pub fn add(draft: &mut Draft, items: Vec<Item>, target: Target) -> Result<String> {
    Ok(format!(
        "added {}",
        bring_in(draft, items, target, FlowKind::Gained)?
    ))
}

/// Returns "Torch ×3 to Dimwall's backpack".
pub(super) fn bring_in(
    draft: &mut Draft,
    items: Vec<Item>,
    mut target: Target,
    how: FlowKind,
) -> Result<String> {
    let labels = text::short_list(items.iter().map(Item::label));
    let mut landed = Vec::new();
    for item in items {
        item.and_contents()
            .for_each(|item| draft.record(how, item, item.qty));
        landed.extend(draft.put(item, target)?);
        if let (Target::At(_, position), Some(&last)) = (&mut target, landed.last()) {
            *position = Position::After(last);
        }
    }
    Ok(format!(
        "{labels} to {}",
        destinations(draft.party(), &landed)
    ))
}

/// Gives an item a weight of the user's own. Where plain gear is not weighed, that makes it treasure.
pub fn set_weight(rules: &Rules, item: &mut Item, weight: Option<Weight>) {
    if weight != item.kind.weight
        && weight > Some(Weight::ZERO)
        && !rules.weighs(item)
        && item.kind.role == Role::Gear
    {
        item.kind.role = Role::Treasure;
    }
    item.kind.weight = weight;
}

/// Makes an item's own fields and quantity those of `new`.
pub fn edit(draft: &mut Draft, new: Item) -> Result<String> {
    let (old, rules) = (draft.item(new.id)?, draft.rules());
    let or_unknown = |figure: Option<String>| figure.unwrap_or_else(|| "unknown".into());
    let said = |on: bool, what: &str| format!("{}{what}", if on { "" } else { "not " });
    let changes = [
        (new.name != old.name, format!("name {}", new.name)),
        (
            new.qty != old.qty,
            format!(
                "quantity {} to {}",
                text::grouped(old.qty),
                text::grouped(new.qty)
            ),
        ),
        (
            new.kind.weight != old.kind.weight,
            format!(
                "weight {}",
                or_unknown(new.kind.weight.map(|weight| rules.show_weight(weight)))
            ),
        ),
        (
            new.kind.value != old.kind.value,
            format!(
                "value {}",
                or_unknown(new.kind.value.map(|value| rules.show_money(value)))
            ),
        ),
        (
            new.kind.lot != old.kind.lot,
            format!("lot of {}", new.kind.lot),
        ),
        (
            new.kind.bulk != old.kind.bulk,
            format!("bulk ×{}", new.kind.bulk),
        ),
        (
            new.kind.hands != old.kind.hands,
            text::counted(new.kind.hands.into(), "hand"),
        ),
        (
            new.kind.role != old.kind.role || new.kind.wear != old.kind.wear,
            "its role".into(),
        ),
        (
            new.kind.armour != old.kind.armour,
            "its armour figures".into(),
        ),
        (
            new.kind.container != old.kind.container,
            "what it holds".into(),
        ),
        (new.state.note != old.state.note, "its note".into()),
        (new.kind.tags != old.kind.tags, "its tags".into()),
        (
            new.state.pinned != old.state.pinned,
            said(new.state.pinned, "pinned"),
        ),
        (
            new.state.handy != old.state.handy,
            said(new.state.handy, "kept within reach"),
        ),
    ];
    let changes: Vec<_> = changes
        .into_iter()
        .filter_map(|(changed, what)| changed.then_some(what))
        .collect();
    if new.qty != old.qty {
        draft.count(old.id, i64::from(new.qty) - i64::from(old.qty))?;
        draft.record(
            if new.qty > old.qty {
                FlowKind::Gained
            } else {
                FlowKind::Lost
            },
            &new,
            new.qty.abs_diff(old.qty),
        );
    }
    draft.edit_item(old.id, |item| {
        *item = Item {
            qty: item.qty,
            ..new.bare()
        }
    })?;
    let place = whereabouts(draft.party(), draft.party().spot_of(old.id)?);
    Ok(format!(
        "changed {} ({place}): {}",
        old.name,
        changes.join(", ")
    ))
}

/// Takes a portion out of the party. What it held moves up a level, unless `with_contents`.
pub(super) fn take_out(
    draft: &mut Draft,
    portion: Portion,
    with_contents: bool,
    how: FlowKind,
) -> Result<String> {
    let (item, spot) = (draft.item(portion.id)?, draft.party().spot_of(portion.id)?);
    let mut said = format!(
        "{} from {}",
        item.label_of(portion.qty),
        whereabouts(draft.party(), spot)
    );
    if portion.qty == item.qty && item.holds_anything() {
        if with_contents {
            item.and_contents()
                .skip(1)
                .for_each(|inner| draft.record(how, inner, inner.qty));
            said += " (with its contents)";
        } else {
            let up = if let Spot::On(carrier, _) = spot {
                Spot::On(carrier, Place::Carried)
            } else {
                spot
            };
            draft.move_rows(
                &item.children().collect::<Vec<_>>(),
                up,
                Position::After(item.id),
            )?;
            said += " (but not what it held)";
        }
    }
    draft.take(portion.id, portion.qty)?;
    draft.record(how, &item, portion.qty);
    Ok(said)
}

pub fn remove(draft: &mut Draft, portions: &[Portion], with_contents: bool) -> Result<String> {
    let before = draft.party().clone();
    let mut removed = Vec::new();
    for &portion in portions {
        before.item(portion.id)?;
        if draft.item(portion.id).is_ok() {
            removed.push(take_out(draft, portion, with_contents, FlowKind::Lost)?);
        }
    }
    Ok(format!("removed {}", text::short_list(removed)))
}

pub fn use_up(draft: &mut Draft, portion: Portion) -> Result<String> {
    let item = draft.item(portion.id)?;
    if item.qty == 0 {
        refuse!(
            Impossible,
            "There is no {} left to use.",
            item.name.to_lowercase()
        );
    }
    if item.holds_anything() {
        refuse!(
            Impossible,
            "{} holds things. Use one of those, or remove it.",
            item.name
        );
    }
    let verb = match item.kind.role {
        Role::Light | Role::Fuel => "burned",
        Role::Food => "ate",
        Role::Ammo => "loosed",
        _ => "used",
    };
    let what = take_out(draft, portion, false, FlowKind::Used)?;
    Ok(format!(
        "{verb} {what}, leaving {}",
        text::grouped(item.qty - portion.qty)
    ))
}

/// Keeps an item's figures in the party's own catalogue.
pub fn remember(draft: &mut Draft, id: ItemId) -> Result<String> {
    let mut entry = draft.item(id)?.pieces(1);
    entry.state.pinned = false;
    entry.state.handy = false;
    let sentence = format!("put {} in the party's catalogue", entry.name);
    draft.edit_settings(|settings| {
        settings.catalogue.retain(|old| !old.name.is(&entry.name));
        settings.catalogue.push(entry.into());
    })?;
    Ok(sentence)
}

pub fn forget(draft: &mut Draft, name: &str) -> Result<String> {
    let own = &draft.party().settings().catalogue;
    let Some(name) = own
        .iter()
        .map(|entry| entry.name.clone())
        .find(|own| own.is(name))
    else {
        refuse!(
            NotFound,
            "The party's own catalogue has no \"{}\". Built-in entries stay.",
            text::excerpt(name)
        );
    };
    draft.edit_settings(|settings| settings.catalogue.retain(|entry| entry.name != name))?;
    Ok(format!("took {name} out of the party's catalogue"))
}
