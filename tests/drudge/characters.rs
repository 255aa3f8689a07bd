//! Characters from Foundry, D&D Beyond and other drudge parties.

mod beyond;
mod foundry;
pub mod pathfinder;

use crate::support::{DEMO, Game, Screen, assert_has, figures, inventory};
use drudge::party::Item;
use serde_json::{Value, json};

pub const FOUNDRY: &str = include_str!("fixtures/foundry.json");
pub const BEYOND: &str = include_str!("fixtures/beyond.json");

fn imported(json: &str) -> (Game, String) {
    let mut game = Game::new("5e");
    let reply = game.run(&format!("import {}", game.file("character", json)));
    (game, reply)
}

/// Imports a file into a party that may have others in it.
fn import(game: &mut Game, file: &Value, flags: &str) -> String {
    let path = game.file("file.json", file.to_string());
    game.run(&format!("import {path} {flags}"))
}

/// Strength, maximum load and speed.
fn build(game: &mut Game, name: &str) -> (u8, f64, f64) {
    let carrier = game.carrier(name);
    let strength = carrier["strength"].as_str().unwrap().parse().unwrap();
    let max_load = *figures(&carrier["limits"]).last().unwrap();
    (strength, max_load, game.speed(name))
}

fn item<'a>(game: &'a Game, name: &str) -> &'a Item {
    let mut items = game.party().items();
    items.find(|item| item.name.is(name)).expect(name)
}

/// What is left, and what returns at dawn.
fn charges(game: &Game, name: &str) -> String {
    let item = item(game, name);
    let left = item.state.charges.map(|charges| charges.to_string());
    let recharge = item.recharge().map(|recharge| recharge.to_string());
    let parts: Vec<_> = left.into_iter().chain(recharge).collect();
    parts.join(" ")
}

#[test]
fn a_character_of_another_game_is_refused_by_name() {
    let actor = |more: Value| {
        let mut actor = json!({"name": "Ann", "system": {"currency": {"gp": 1}}, "items": []});
        for (field, value) in more.as_object().unwrap() {
            actor[field] = value.clone();
        }
        actor
    };
    let files = [
        (
            actor(json!({"system": {"altCurrency": {}}})),
            "Pathfinder 1e",
        ),
        (
            actor(json!({"system": {"thac0": {}}})),
            "Old-School Essentials",
        ),
        (
            actor(json!({"flags": {"exportSource": {"system": "swade"}}})),
            "swade",
        ),
        (
            actor(json!({"_stats": {"exportSource": {"systemId": "gurps"}}})),
            "gurps",
        ),
        (
            json!({"systemId": "coc7", "actor": actor(json!({}))}),
            "coc7",
        ),
        (
            actor(json!({"system": {"stress": 3}})),
            "no Strength, coins or gear",
        ),
        (json!({"name": "Ann", "data": {}, "items": []}), "Foundry 9"),
    ];
    let mut game = Game::new("5e");
    for (file, reason) in files {
        let path = game.file("ann.json", file.to_string());
        game.refuses(&format!("import {path}"), reason);
    }
}

#[test]
fn a_foundry_actor_arrives_whole_in_every_shape() {
    for json in [FOUNDRY.to_owned(), format!(r#"{{"actor": {FOUNDRY}}}"#)] {
        let (mut game, reply) = imported(&json);
        let things = "Shield, Old Mail, Backpack[100 sp, Deep Pocket[Millstone]], Quiver[Arrows ×25], Torch ×0, Red Box, Blue Box, 50 gp";
        assert_eq!(game.tree("Marrow"), things);
        assert_eq!(
            game.load("Marrow"),
            2. * 2.5 + 50. + (5. + 2. + 1.) + (1. + 1.25) + 2. + 1.
        );
        assert_eq!(
            (
                figures(&game.carrier("Marrow")["limits"]),
                game.speed("Marrow")
            ),
            (vec![360.], 25.)
        );
        assert_has(&reply, "Torch is in a container that the file lacks");
        assert_has(&reply, "Red Box and Blue Box are inside each other");
        assert_has(&game.run("show"), "holds 25 of 30");
        assert_has(&game.run("show"), "holds 3 of 40");
        assert_has(&game.run("find millstone"), "200 lb   5 sp");
        game.run("carrier set Marrow --race human");
        assert_eq!(game.speed("Marrow"), 15., "the mail asks for Strength 13");
    }
}

#[test]
fn a_beyond_character_weighs_by_the_bundle_and_takes_overrides() {
    let bare = serde_json::from_str::<Value>(BEYOND).unwrap()["data"].to_string();
    let as_text = BEYOND
        .replace("1439493548", "\"1439493548\"")
        .replace("\"id\": 1,", "\"id\": 1.0,");
    for json in [BEYOND, &bare, &as_text] {
        let (mut game, _) = imported(json);
        assert_eq!(
            game.tree("Quill"),
            "Backpack[50 cp, Caltrops ×20, Bag of Holding[Ogre Mitts]], Whisper, Lucky Stone ×2, 25 gp"
        );
        assert_eq!(game.load("Quill"), (5. + 1. + 2. + 15.) + 0.5 + 0.5 + 0.5);
        assert_eq!(
            (
                game.carrier("Quill")["strength"].as_str(),
                game.speed("Quill")
            ),
            (Some("12"), 25.)
        );
        assert_eq!(game.tree("Party inventory"), "Tent");
        assert_has(&game.run("find whisper"), "300 gp");
    }
    let strength = |from: &str, to: &str| {
        imported(&BEYOND.replace(from, to)).0.carrier("Quill")["strength"].take()
    };
    assert_eq!(
        strength(r#""equipped": false"#, r#""equipped": true"#),
        "19"
    );
    assert_eq!(
        strength(r#""id": 1, "value": null"#, r#""id": 1, "value": 15"#),
        "15"
    );
    assert_has(
        &imported(&BEYOND.replace(r#""sizeId": 3"#, r#""sizeId": 10"#)).1,
        "size is not a definite one",
    );
}

#[test]
fn a_character_who_is_already_there_is_replaced_or_added_only_on_request() {
    let (mut game, _) = imported(FOUNDRY);
    let (import, whole) = (
        format!("import {}", game.file("again.json", FOUNDRY)),
        game.tree("Marrow"),
    );
    game.run("remove Marrow/backpack --contents");
    game.refuses(&import, "--replace");
    assert_has(
        &game.run(&format!("{import} --replace --dry-run")),
        "+ Millstone (Marrow/Backpack/Deep Pocket)",
    );
    assert_ne!(game.tree("Marrow"), whole);
    game.script(&format!("{import} --replace\n{import} --add"));
    assert_eq!(
        [game.tree("Marrow"), game.tree("Marrow 2")],
        [whole.clone(), whole]
    );
    game.script("undo\nundo\nundo\nundo");
    assert_eq!(game.party(), Game::new("5e").party());
}

#[test]
fn characters_come_over_from_another_save_under_the_new_rules() {
    let (mut game, source) = (Game::with("5e", "carrier add Ann"), Game::example(DEMO));
    game.run(&format!("import {}", source.path().display()));
    assert_eq!(
        inventory(game.party()).len(),
        inventory(source.party()).len()
    );
    assert_eq!(
        (game.tree("Drudge"), game.load("Drudge")),
        (source.tree("Drudge"), 111.7 + 4.5)
    );
}

#[test]
fn the_screen_shows_an_import_before_it_is_made() {
    let game = Game::new("5e");
    let mut screen = Screen::of(&game);
    screen
        .keys("ctrl-o")
        .type_text(&game.file("marrow.json", FOUNDRY))
        .keys("enter")
        .shows("inside each other");
    assert_eq!(game.joined_by("reader").party().rows(), 0);
    screen.keys("enter").shows("1 Marrow");
}
