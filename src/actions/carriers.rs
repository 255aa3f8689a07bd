//! Carriers joining, changing and leaving.

use super::{Draft, Position};
use crate::party::{Body, Carrier, CarrierId, CarrierKind, Result, Spot, Step, Strength, text};

pub fn add(draft: &mut Draft, carrier: Carrier) -> Result<String> {
    let what = match (&carrier.like, carrier.kind) {
        (Some(like), _) => format!("the {} ", like.to_lowercase()),
        (None, CarrierKind::Stash) => "the stash ".into(),
        (None, _) => String::new(),
    };
    let sentence = format!("added {what}{} to the party", carrier.name);
    draft.join(carrier)?;
    Ok(sentence)
}

/// Makes a carrier's own fields those of `new`.
pub fn edit(draft: &mut Draft, new: Carrier) -> Result<String> {
    let party = draft.party().clone();
    let old = party.carrier(new.id)?;
    let link = |verb: &str, id: Option<CarrierId>| {
        format!(
            "{verb} {}",
            id.and_then(|id| party.carrier(id).ok())
                .map_or("nothing", |other| &other.name)
        )
    };
    let (was, now) = (&old.body, &new.body);
    let boosts = if now.boosts.is_empty() {
        "no temporary Strength".into()
    } else {
        text::list(&now.boosts)
    };
    let rest = Body {
        strength: was.strength,
        boosts: was.boosts.clone(),
        limits: was.limits.clone(),
        ..now.clone()
    };
    let changes = [
        (new.name != old.name, format!("name {}", new.name)),
        (new.kind != old.kind || new.like != old.like, "kind".into()),
        (
            now.strength != was.strength,
            format!("Strength {}", now.strength.unwrap_or(Strength::AVERAGE)),
        ),
        (now.boosts != was.boosts, boosts),
        (now.limits != was.limits, "limits".into()),
        (rest != *was, "build".into()),
        (
            new.away != old.away,
            if new.away {
                "away"
            } else {
                "back with the party"
            }
            .into(),
        ),
        (new.rides != old.rides, link("rides", new.rides)),
        (new.pulls != old.pulls, link("pulls", new.pulls)),
    ];
    let changes: Vec<_> = changes
        .into_iter()
        .filter_map(|(changed, what)| changed.then_some(what))
        .collect();
    draft.edit_carrier(old.id, |carrier| *carrier = new.bare())?;
    Ok(format!("changed {}: {}", old.name, changes.join(", ")))
}

/// What the carrier had is left on the Ground.
pub fn remove(draft: &mut Draft, id: CarrierId) -> Result<String> {
    let leaver = draft.party().carrier(id)?.clone();
    let rows: Vec<_> = leaver
        .top_items()
        .filter(|_| id != CarrierId::GROUND)
        .collect();
    draft.move_rows(&rows, Spot::GROUND, Position::Last)?;
    for other in draft.party().clone().carriers() {
        draft.edit_carrier(other.id, |other| {
            other.rides.take_if(|bearer| *bearer == id);
            other.pulls.take_if(|vehicle| *vehicle == id);
        })?;
    }
    draft.step(Step::Leave {
        carrier: draft.party().carrier(id)?.clone().into(),
    })?;
    let gear = if leaver.top_items().next().is_some() {
        ", leaving their things on the Ground"
    } else {
        ""
    };
    Ok(format!("removed {} from the party{gear}", leaver.name))
}
