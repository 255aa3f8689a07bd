//! What the hint bar offers on the board and in a drag.

use super::drag::Drag;
use super::scene::Scene;
use crate::actions::activation::Activation;
use crate::actions::moving::Held;
use crate::party::{CarrierId, Spot};
use crate::session::Seat;
use crate::tui::drawing::{BoardRow, KeyHints};
use crate::tui::keys::Action;

/// Only the last so many rows of the Ground are searched for what a carrier dropped.
const LATELY_DROPPED: usize = 200;

pub fn board_hints(scene: Scene) -> KeyHints {
    match scene.board.drag() {
        Some(drag) => in_drag(scene, drag),
        None => at_rest(scene),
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
    KeyHints::default()
        .with(&[Action::Grab], "put down")
        .when(is_blocked, &[Action::Force], "force")
        .with(&[Action::Cancel], "cancel")
        .with(&[Action::Up, Action::Down], "where")
        .with(&[Action::NextCarrier], "next")
        .when(
            matches!(&drag.held[..], [held] if is_stack(held)),
            &[Action::Part],
            "how many",
        )
        .with(&[Action::Left, Action::Right], "fold")
        .with(&[Action::Jump], "jump")
        .with(&[Action::Find], "find")
        .with(&[Action::Help], "help")
}

fn at_rest(scene: Scene) -> KeyHints {
    let party = scene.party();
    let board = scene.board;
    let id = board.carrier();
    let edits = scene.may_edit();
    let trying = scene.session.trial_edits().is_some();
    let alone = party.carriers().len() == 1;
    let on_item = matches!(board.row(), BoardRow::Item(_)) || board.has_marks();
    let on_name = !on_item && board.row() == BoardRow::Name;
    let on_ground = id == CarrierId::GROUND;
    let loot = !alone
        && party
            .carrier(id)
            .is_ok_and(|carrier| carrier.is_stash() && !carrier.carried.is_empty());
    let unweighed = scene.loads.shown()[board.focus].after.unknown > 0;
    let mut lying = party.list(Spot::GROUND).iter().rev().take(LATELY_DROPPED);
    let dropped = lying.any(|item| item.state.dropped.iter().any(|origin| origin.by == id));

    let item = board.item(party).ok().filter(|_| edits);
    let switch = item.and_then(|item| Activation::of(scene.ledger(), item));
    let has_clock = party.settings().clock.has_moved() || scene.loads.flame().is_some();
    let has_charges = item.is_some_and(|item| item.state.charges.is_some());
    let is_gm = scene.session.keeps_secrets();
    let in_stash = party.carrier(id).is_ok_and(|carrier| carrier.is_stash());
    let hides = board
        .hiding(party)
        .ok()
        .filter(|_| is_gm && edits && in_stash)
        .map(|key| key.hidden);
    let runs_the_game = !scene.session.is_veiled() || !party.has_gms();
    let is_unknown = item.is_some_and(|item| item.looks().is_some());
    let is_turned = scene.session.is_veiled() && scene.session.seat() != Seat::Player;
    KeyHints::default()
        .when(is_turned && !trying, &[Action::Turn], "GM's view")
        .when(hides == Some(false), &[Action::Hide], "reveal")
        .when(is_gm && is_unknown, &[Action::Identify], "identify")
        .when(trying, &[Action::Try], "keep all")
        .when(trying, &[Action::Discard], "drop all")
        .when(edits && alone, &[Action::NewCarrier], "character")
        .when(edits && on_item, &[Action::Grab], "pick up")
        .when(
            edits && board.under_heading(party).is_some(),
            &[Action::Grab],
            "pick all up",
        )
        .when(!alone, &[Action::NextCarrier], "next")
        .when(has_charges, &[Action::Use], "spend")
        .when(
            switch.is_some() && (has_clock || switch != Some(Activation::Light)),
            &[Action::Activate],
            switch.map_or("", |switch| switch.word(scene.rules())),
        )
        .when(edits && has_clock && runs_the_game, &[Action::Wait], "wait")
        .when(hides == Some(true), &[Action::Hide], "hide")
        .when(edits && loot, &[Action::Split], "split")
        .when(edits && loot, &[Action::Pack], "best haul")
        .when(edits && unweighed, &[Action::Weigh], "weigh ?")
        .when(on_item && !loot, &[Action::Left, Action::Right], "fold")
        .when(edits && on_item && !on_ground, &[Action::Drop], "drop")
        .when(edits, &[Action::Add], "add")
        .when(edits && on_name && !on_ground, &[Action::Edit], "edit")
        .when(!on_item && !alone, &[Action::Details], "explain")
        .when(
            edits && on_item && !loot && !has_charges,
            &[Action::Use],
            "use",
        )
        .when(edits, &[Action::Undo], "undo")
        .with(&[Action::Quit], "quit")
        .when(is_gm && !trying, &[Action::Turn], "players' view")
        .when(
            is_gm && item.is_some() && !is_unknown,
            &[Action::Identify],
            "secrets",
        )
        .when(edits && dropped, &[Action::PickUp], "take back")
        .when(!alone, &[Action::Find], "find")
        .when(edits && on_item, &[Action::Part], "part")
        .when(edits && on_item, &[Action::Mark], "mark")
        .when(edits && on_item, &[Action::Edit], "edit")
        .when(on_item, &[Action::Details], "details")
        .when(edits && loot, &[Action::Deal], "deal")
        .when(edits && !alone && runs_the_game, &[Action::Town], "town")
        .when(edits && !alone, &[Action::Pay], "pay")
        .when(edits && !alone, &[Action::Buy], "buy")
        .when(!alone, &[Action::Log], "log")
        .when(edits && !alone, &[Action::NewCarrier], "character")
        .when(
            edits && alone && !scene.session.login.restricted,
            &[Action::Import],
            "import",
        )
        .with(&[Action::Command], "command")
        .with(&[Action::Help], "help")
}
