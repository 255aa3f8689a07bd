//! What the lines above the hint bar say of a drag, or of where the cursor is.

use crate::actions::readiness::readiness;
use crate::party::text;
use crate::party::{Item, Money};
use crate::reports::item_tree::fullness;
use crate::reports::{LoadChange, width};
use crate::rules::Burden;
use crate::tui::board::drag::{Drag, Grip};
use crate::tui::board::scene::{Pace, Scene};
use crate::tui::drawing::{Remark, Tone};
use crate::tui::keys::Keymap;
use crate::wording;

/// A longer name is said in full here, since its row may lack the room.
const NEVER_CUT: usize = 14;

/// What the drop would do.
pub fn of_drag(scene: Scene, keymap: &Keymap, drag: &Drag) -> Vec<Remark> {
    let preview = match scene.loads.preview() {
        Some(Ok(preview)) => preview,
        Some(Err(why)) => return vec![Tone::Bad.says(keymap.error(why))],
        None => return Vec::new(),
    };
    let moved = &preview.attempt.movement;
    let obstacle = preview
        .attempt
        .obstacle
        .as_ref()
        .map(|why| wording::obstacle(why, scene.rules()));
    let first = match obstacle {
        Some(why) if moved.things.is_empty() => return vec![Tone::Bad.says(why)],
        Some(why) => Tone::News.says(format!(
            "Move {}, and leave {}. {why}",
            wording::things(&moved.things),
            wording::things(&moved.left)
        )),
        None if preview.changes_anything => Tone::Plain.says(format!(
            "Move {} to {}.",
            wording::things(&moved.things),
            wording::locations(&moved.to)
        )),
        None if drag.grip == Grip::Mouse => Tone::News.says(format!("Holding {}.", drag.label())),
        None => {
            return vec![
                Tone::News.says(format!("Holding {}.", drag.label())),
                Tone::Faint.says("A letter puts it there; a number goes to someone."),
            ];
        }
    };
    vec![first, consequences(scene, drag)]
}

/// What the panes in view do not show.
fn consequences(scene: Scene, drag: &Drag) -> Remark {
    let rules = scene.rules();
    let mut sentences = Vec::new();
    for (pane, change) in scene.loads.shown().iter().enumerate() {
        let is_beside = change.id == drag.source && scene.board.window.len() > 1;
        if change.is_change && pane != scene.board.focus && !is_beside {
            sentences.push(change.summary() + ".");
            continue;
        }
        if let Some(limit) = &change.limit {
            sentences.push(format!("{} carries up to {limit}.", change.name));
        }
        if let Some(burden) = change
            .after
            .burden
            .as_ref()
            .filter(|_| change.changes_speed())
        {
            let speed = burden.shown_speed(rules);
            sentences.push(match burden.tier.effects.first() {
                _ if !change.slows() => format!("{} speeds up to {speed}.", change.name),
                Some(effect) => format!("{} slows to {speed}: {effect}.", change.name),
                None => format!("{} slows to {speed}.", change.name),
            });
        } else if change.slows()
            && let Some(effect) = change
                .after
                .burden
                .as_ref()
                .and_then(|burden| burden.tier.effects.first())
        {
            sentences.push(format!("{}: {effect}.", change.name));
        }
    }
    if let Some(Pace { after, .. }) = scene.pace().filter(|pace| pace.before != pace.after) {
        sentences.push(format!("The party moves {}.", rules.show_speed(after)));
    }
    let slows = scene.loads.shown().iter().any(LoadChange::slows);
    if slows { Tone::Bad } else { Tone::Faint }.says(sentences.join(" "))
}

fn burden_at_cursor(scene: Scene<'_>) -> Option<&Burden> {
    scene.loads.shown()[scene.board.focus].after.burden.as_ref()
}

/// Of the marks, or the cursor's thing, or else its carrier.
pub fn of_cursor(scene: Scene) -> String {
    match scene.board.item(scene.party()) {
        _ if scene.board.has_marks() => {
            format!("{} marked.", text::counted(scene.board.marks.len(), "row"))
        }
        Ok(item) => of_item(scene, item),
        Err(_) => of_carrier(scene),
    }
}

fn of_item(scene: Scene, item: &Item) -> String {
    let party = scene.party();
    let rules = scene.rules();

    let burden = burden_at_cursor(scene);
    let feats = burden.and_then(|burden| burden.limits.feats);
    let too_heavy = scene
        .ledger()
        .heft(item)
        .zip(feats)
        .filter(|(weight, feats)| *weight > feats.overhead.unwrap_or(feats.lift));
    let dropper = item
        .state
        .dropped
        .first()
        .and_then(|origin| party.carrier(origin.by).ok());
    let value = rules.value(item).filter(|&value| value > Money::ZERO);
    let secrets = wording::secrets::of_item(item).join(" · ");
    let holder = party
        .holder(item.id)
        .ok()
        .filter(|_| item.kind.container.is_some());
    let fill = holder.map(|holder| fullness(rules, &scene.ledger().scale(holder), item).join(", "));
    let facts = [
        Some(item.label()).filter(|label| width(label) > NEVER_CUT),
        Some(secrets).filter(|secrets| !secrets.is_empty()),
        (!item.state.note.is_empty()).then(|| item.state.note.to_string()),
        burden.map(|_| readiness(party, item.id).word().into()),
        wording::magic(scene.ledger(), item),
        dropper.map(|dropper| format!("dropped by {}", dropper.name)),
        value.map(|value| format!("worth {}", rules.show_money(value))),
        fill.filter(|fill| !fill.is_empty()),
        too_heavy.map(|(weight, feats)| wording::feat(feats.verdict(weight)).into()),
    ];
    let facts: Vec<String> = facts.into_iter().flatten().collect();
    text::capitalised(&facts.join(" · "))
}

/// Its secrets, or else what its tier does.
fn of_carrier(scene: Scene) -> String {
    if let Ok(carrier) = scene.party().carrier(scene.board.carrier())
        && let secrets @ [_, ..] = &wording::secrets::of_carrier(carrier)[..]
    {
        return format!("{}: {}", carrier.name, secrets.join(" · "));
    }
    let Some(burden) = burden_at_cursor(scene) else {
        return String::new();
    };
    match &wording::effects(burden, scene.rules())[..] {
        [] => String::new(),
        effects => format!("{}: {}.", burden.tier.name, effects.join(", ")),
    }
}
