//! What the hint bar offers on the board and in a drag. It follows the cursor's row.

use super::drag::Drag;
use super::scene::Scene;
use super::state::View;
use crate::actions::activation::Activation;
use crate::actions::dropping::pack_of;
use crate::actions::moving::Held;
use crate::actions::readiness::is_out_of_reach;
use crate::actions::usage::Usage;
use crate::party::{Carrier, CarrierId, Item};
use crate::session::Seat;
use crate::tui::drawing::KeyHints;
use crate::tui::keys::Action;

/// `has_edited` is whether the last key made an edit, which may be regretted.
pub fn board_hints(scene: Scene, has_edited: bool) -> KeyHints {
    match (
        scene.board.drag(),
        scene.party().carrier(scene.board.carrier()),
    ) {
        (Some(drag), _) => in_drag(scene, drag),
        (None, Ok(carrier)) => at_rest(scene, carrier, has_edited),
        (None, Err(_)) => KeyHints::default(),
    }
}

fn in_drag(scene: Scene, drag: &Drag) -> KeyHints {
    let is_blocked =
        matches!(scene.loads.preview(), Some(Ok(preview)) if preview.attempt.obstacle.is_some());
    let is_stack = |held: &Held| {
        scene
            .party()
            .item(held.thing.id)
            .is_ok_and(|item| item.qty > 1)
    };
    let has_pages = scene.loads.offers.here().is_some_and(|here| here.has_pages);
    KeyHints::default()
        .with(&[Action::Grab], "put down")
        .when(is_blocked, &[Action::Force], "force")
        .when(has_pages, &[Action::MorePlaces], "more places")
        .with(&[Action::Up, Action::Down], "where")
        .when(drag.source != CarrierId::GROUND, &[Action::Drop], "drop")
        .when(
            matches!(&drag.held[..], [held] if is_stack(held)),
            &[Action::Part],
            "how many",
        )
        .with(&[Action::NextCarrier], "next")
        .with(&[Action::Find], "find")
        .always(&[Action::Cancel], "cancel")
        .always(&[Action::Help], "help")
}

fn at_rest(scene: Scene, carrier: &Carrier, has_edited: bool) -> KeyHints {
    let board = scene.board;
    let edits = scene.may_edit();
    let is_trying = scene.session.trial_edits().is_some();
    let is_turned = scene.session.is_veiled() && scene.session.seat() != Seat::Player;
    let is_alone = scene.party().carriers().len() == 1;
    let hints = KeyHints::default()
        .when(is_turned && !is_trying, &[Action::Turn], "GM's view")
        .when(is_trying, &[Action::Try], "keep all")
        .when(is_trying, &[Action::Discard], "discard")
        .when(board.view == View::Overview, &[Action::Details], "open")
        .when(board.view != View::Carriers, &[Action::Cancel], "back")
        .when(edits && is_alone, &[Action::NewCarrier], "character");
    let hints = match board.item(scene.party()) {
        _ if !edits => hints.with(&[Action::Details], "details"),
        _ if board.has_marks() => hints
            .with(&[Action::Grab], "pick up")
            .with(&[Action::Mark], "mark")
            .when(
                scene.session.keeps_secrets(),
                &[Action::Identify],
                "identify",
            )
            .with(&[Action::Drop], "drop")
            .with(&[Action::Cancel], "unmark"),
        Ok(item) => on_thing(hints, scene, carrier, item, has_edited),
        Err(_) => on_carrier(
            hints.when(has_edited, &[Action::Undo], "undo"),
            scene,
            carrier,
        ),
    };
    hints
        .when(edits, &[Action::Add], "add")
        .when(!is_alone, &[Action::Find], "find")
        .when(edits && !has_edited, &[Action::Undo], "undo")
        .when(!is_alone, &[Action::NextCarrier], "next")
        .with(&[Action::Quit], "quit")
        .always(&[Action::RowMenu], "actions")
        .always(&[Action::PartyMenu], "party")
        .always(&[Action::Help], "help")
}

fn on_thing(
    hints: KeyHints,
    scene: Scene,
    holder: &Carrier,
    item: &Item,
    has_edited: bool,
) -> KeyHints {
    let party = scene.party();
    let rules = scene.rules();
    let has_clock = party.settings().clock.has_moved() || scene.loads.flame().is_some();
    let switch = Activation::of(scene.ledger(), item).filter(|switch| match switch {
        Activation::Light => has_clock,
        Activation::Attune => !holder.is_stash(),
        Activation::EndAttunement => false,
        Activation::Douse | Activation::Refill => true,
    });
    let usage = Usage::at_a_glance(rules, item).map(Usage::word);
    let is_buried = is_out_of_reach(party, item.id);
    let is_pack = item.kind.container.is_some()
        && pack_of(rules, holder).is_some_and(|pack| pack.id == item.id);
    let is_gm = scene.session.keeps_secrets();
    let is_folded = scene.board.is_open_at_cursor(party) == Some(false) && item.holds_anything();
    hints
        .with(&[Action::Grab], "pick up")
        .when(is_gm && item.is_hidden(), &[Action::Hide], "reveal")
        .when(
            is_gm && item.looks().is_some(),
            &[Action::Identify],
            "identify",
        )
        .when(is_pack, &[Action::DropPack], "drop pack")
        .when(usage.is_some(), &[Action::Use], usage.unwrap_or_default())
        .when(
            switch.is_some(),
            &[Action::Activate],
            switch.map_or("", |switch| switch.word(rules)),
        )
        .when(is_buried, &[Action::Reach], "reach")
        .when(is_folded, &[Action::Right], "open")
        .when(
            !item.state.dropped.is_empty(),
            &[Action::PickUp],
            "take back",
        )
        .when(
            !is_pack && holder.id != CarrierId::GROUND,
            &[Action::Drop],
            "drop",
        )
        .when(has_edited, &[Action::Undo], "undo")
        .when(item.qty > 1, &[Action::Part], "some")
        .when(rules.load_of(item, 1).is_none(), &[Action::Weigh], "weigh")
}

fn on_carrier(hints: KeyHints, scene: Scene, carrier: &Carrier) -> KeyHints {
    let party = scene.party();
    let is_overview = scene.board.view == View::Overview;
    let is_alone = party.carriers().len() == 1;
    let has_loose_things = scene.board.loose_things(party).next().is_some();
    let has_loot = carrier.is_stash() && has_loose_things && !is_alone;
    let runs_the_game = !scene.session.is_veiled() || !party.has_gms();
    let is_hidden = carrier.hidden && scene.session.keeps_secrets();
    let may_import = is_alone && !scene.session.login.restricted;
    let has_several = carrier.carried.len() > 1 && !is_overview;
    let grab = if has_several {
        "pick all up"
    } else {
        "pick up"
    };
    hints
        .when(is_hidden, &[Action::Hide], "reveal")
        .when(is_overview && runs_the_game, &[Action::Wait], "wait")
        .when(has_loose_things && !is_overview, &[Action::Grab], grab)
        .when(has_loot && has_several, &[Action::Down], "choose")
        .when(has_loot, &[Action::Split], "split")
        .when(has_loot, &[Action::Pack], "haul")
        .when(may_import, &[Action::Import], "import")
        .when(
            !carrier.is_stash() && !is_overview,
            &[Action::Details],
            "explain",
        )
}
