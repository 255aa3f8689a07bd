//! GMs, players, and what is kept from players.

mod chance;
mod properties;
mod rights;
mod table;

use crate::snapshots::check;
use crate::support::{Game, Screen, assert_has};

/// Ann plays Ilse and Bob plays Tamsin. Returns the GM's game and Ann's.
fn table() -> (Game, Game) {
    let mut gm = Game::new("5e-variant");
    gm.script(
        "carrier add Tamsin --player bob
        carrier add Ilse --player ann
        carrier add Fund --kind stash
        add Ilse 'backpack, 3 torches, 10 gp'
        add Tamsin 'backpack, dagger, 5 gp'",
    );
    let ann = gm.joined_by("ann");
    (gm, ann)
}

const HOARD: &str = "carrier add Barrow --kind stash --hidden --gm-note 'third slab'
    add Barrow '800 gp, ruby worth 500gp'
    add Barrow 'wand of web' --looks 'Bone wand' --gm-note 'say slither'
    add Barrow 'ring of protection' --hidden";

#[test]
fn a_hoard_is_unseen_until_it_is_revealed_and_a_row_hidden_in_it_stays_so() {
    let (mut gm, mut ann) = table();
    gm.run("mark");
    gm.script(HOARD);
    assert_has(&gm.run("log --last 1"), "Barrow. [secret]");
    assert_has(
        &gm.run("edit ruby --qty 1 --note flawed"),
        "Players see nothing of this",
    );
    ann.refuses("show Barrow", "No carrier");
    assert_has(&ann.run("log --last 1"), "marked");
    assert!(!gm.run("recap").contains("Ruby"));

    gm.run("reveal Barrow");
    assert_has(
        &ann.run("log --last 1"),
        "revealed Barrow, with 800 gp, Ruby and Bone wand",
    );
    assert_eq!(ann.tree("Barrow"), "800 gp, Ruby, Bone wand");
    ann.script("move Barrow/gp Ilse\nmove ruby Ilse");
    assert_has(&ann.run("recap"), "**Treasure won:** 1,300 gp");
    gm.run("reveal Barrow");
    assert_has(&ann.run("find ring"), "Ring of protection");
}

#[test]
fn hiding_a_thing_hides_its_past() {
    let (mut gm, mut ann) = table();
    gm.script("add Fund 'ruby worth 500gp, 2 candles'\nmove ruby Ground\nhide ruby");
    let log = ann.run("log");
    assert_has(&log, "added Candle ×2 to Fund");
    assert!(!log.contains("Ruby"), "{log}");
    assert!(!gm.run("export --format md").contains("Ruby"));
    assert_has(&gm.run("export --format csv"), "Ruby");
}

#[test]
fn a_secret_goes_with_each_piece_that_a_player_carries_gives_or_drinks() {
    let (mut gm, mut ann) = table();
    gm.run("add Ground '3 potions of poison' --unidentified --gm-note almonds");
    ann.script(
        "move Ground/unknown Ilse --qty 2
        edit Ilse/unknown --note 'smells nice'
        move Ilse/unknown Tamsin --qty 1
        use Ilse/unknown",
    );
    assert_has(&gm.run("log --last 1"), "Potion of poison");
    assert_has(&gm.run("log --last 1"), "GM's note: almonds");
    assert!(gm.row("Tamsin", "Potion of poison")["gm_note"] == "almonds");
    let seen = ann.row("Tamsin", "Unknown potion");
    assert!(seen["value"].is_null() && seen["magic"] == false && seen["weight"] == 0.5);
    assert_eq!(seen["note"], "smells nice");

    ann.run("undo");
    assert_eq!(gm.row("Ilse", "Potion of poison")["gm_note"], "almonds");
    assert_eq!(gm.run("find unknown"), gm.run("find poison"));
}

#[test]
fn identifying_is_one_edit_and_can_take_the_catalogues_figures() {
    let (mut gm, mut ann) = table();
    gm.run("add Ilse 'odd stick' --weight 1 --looks 'Bone wand'");
    ann.refuses("identify bone", "Only a GM");
    gm.run("identify bone --like 'wand of web'");
    assert_eq!(ann.row("Ilse", "Wand of web")["charges"]["max"], 7);
    gm.run("undo");
    assert!(ann.row("Ilse", "Bone wand")["charges"].is_null());
}

#[test]
fn a_stand_in_is_suggested_from_the_kind() {
    let (mut gm, _) = table();
    for (thing, looks) in [
        ("potion of flying", "Unknown potion"),
        ("+1 longsword", "Unknown longsword"),
        ("cloak of protection", "Unknown cloak"),
        ("bag of holding", "Unknown bag"),
        ("elven chain", "Unknown armour"),
        ("eye of the lich", "Unknown object"),
    ] {
        gm.run(&format!("add Ground '{thing}' --unidentified"));
        assert_eq!(gm.rows("Ground").last().unwrap()["looks"], looks);
    }
}

#[test]
fn a_gms_note_does_not_show_by_keeping_things_from_stacking() {
    let (mut gm, mut ann) = table();
    gm.run("add Ground '2 torches' --gm-note damp");
    ann.run("move Ground/torch Ilse");
    assert_eq!(ann.tree("Ilse"), "Backpack[Torch ×5, 10 gp]");
    assert_has(&gm.run("show Ilse"), "GM's note on some: damp");
    ann.run("undo");
    assert_has(&gm.run("show Ground"), "GM's note: damp");
    assert!(!gm.run("show Ilse").contains("damp"));
}

#[test]
fn a_broken_save_is_not_quoted_to_a_player() {
    let (mut gm, mut ann) = table();
    gm.script(HOARD);
    gm.file("party.ron", gm.text().replace("\"Ruby\"", "Ruby"));
    ann.refuses("add Ground torch", "A GM can see why");
}

#[test]
fn a_gm_prepares_reveals_and_identifies_by_keys() {
    let (gm, ann) = table();
    let (mut gm, mut ann) = (Screen::of(&gm), Screen::of(&ann));
    let at_first = ann.shows("ann's view").text();
    gm.shows("GM's view")
        .keys("#")
        .type_text("Crypt")
        .keys("tab y enter");
    gm.keys("4 a").type_text("potion of flying").keys("enter");
    gm.find("flying")
        .keys("Q")
        .shows("Unknown potion")
        .keys("enter");
    assert_eq!(ann.tick().text(), at_first);

    gm.keys("ctrl-t")
        .shows("Players' view")
        .hides("Crypt")
        .hides("otion");
    gm.keys("ctrl-t 4 -");
    ann.tick()
        .keys("4 j space 2 space")
        .shows("Moved Unknown potion");
    gm.tick().find("unknown").keys("Q enter");
    ann.tick().shows("Potion of flying");
}

#[test]
fn each_secret_is_marked_for_the_gm_and_missing_for_the_player() {
    let (mut gm, _) = table();
    gm.script(HOARD);
    gm.script("add Ilse 'potion of poison' --unidentified\nadd Ground dagger --hidden");
    for size in [(80, 24), (160, 48)] {
        check("secrets_gm", Screen::sized(&gm, size).find("bone"));
        check("secrets_player", &Screen::sized(&gm.joined_by("ann"), size));
    }
}

#[test]
fn undo_and_loadouts_forget_the_name_of_what_is_unidentified_later() {
    let (mut gm, mut ann) = table();
    gm.run("add Ground 'potion of poison'");
    ann.script("edit Ilse/torch --name Brand\nloadout save delve\nmove poison Ilse");
    gm.script("edit poison --looks Murky\nedit brand --looks Stick");
    assert_has(&ann.run("undo"), "moved Murky");
    ann.run("use stick --qty 3 --force");
    assert_has(&ann.run("loadout apply delve"), "Stick is missing");
    ann.run("undo");
    let shown = [ann.try_run("undo"), ann.try_run("undo")];
    assert!(!format!("{shown:?}").contains("Brand"), "{shown:?}");
}

#[test]
fn pieces_that_an_undo_stacks_again_keep_what_the_gm_made_of_them() {
    let (mut gm, mut ann) = table();
    gm.run("add Ilse '20 gp, 3 potions of poison' --unidentified");
    ann.run("move unknown Ground --qty 1");
    gm.run("edit Ground/unknown --value 9000gp");
    ann.run("undo");
    assert_has(
        &gm.run("show Ilse"),
        "on some: Potion of poison, worth 9,000 gp",
    );
}

#[test]
fn loot_is_typed_in_unseen_and_revealed_coins_join_their_like() {
    let (mut gm, ann) = table();
    gm.run("add Ground '10 pp'");
    let (mut screen, mut ann) = (Screen::of(&gm), Screen::of(&ann));
    let at_first = ann.tick().text();
    screen.keys("0 a ctrl-t").shows("Add to the Ground, hidden");
    screen
        .type_text("50 pp, potion of flying, wand of web")
        .keys("enter");
    screen.keys("G m k m Q esc").shows("Wand of web");
    assert_eq!(ann.tick().text(), at_first);
    screen.keys("0 -");
    assert_eq!(
        gm.joined_by("ann").tree("Ground"),
        "60 pp, Unknown potion, Unknown wand"
    );
}

#[test]
fn news_of_a_thing_goes_when_it_is_hidden() {
    let (mut gm, ann) = table();
    let mut ann = Screen::of(&ann);
    gm.run("add Ground ruby");
    ann.tick().shows("gm added Ruby");
    gm.run("hide ruby");
    ann.tick().hides("Ruby");
}

#[test]
fn the_prose_around_a_prepared_hoard_and_what_its_chests_hold_stay_secret() {
    let prose =
        "The chest (DC 15 to open, trapped) holds 2,200 cp and a jade frog with a needle inside.";
    let mut game = Game::with("5e", "gm add gm\ncarrier add Vault --kind stash --hidden");
    game.run(&format!("add Vault '{prose}'"));
    game.run("add Vault 'a coffer containing a ring of invisibility' --unidentified");
    game.run("add Vault torch --note 'plain to see'");
    game.run("reveal Vault");
    let [gms, players] = ["gm", "ann"].map(|login| game.joined_by(login).run("show Vault --json"));
    for secret in ["DC 15", "needle", "invisibility"] {
        assert_has(&gms, secret);
        assert!(!players.contains(secret), "{secret}: {players}");
    }
    assert_has(&players, "plain to see");
}

#[test]
fn a_plan_says_first_what_it_would_show_the_players() {
    let game = Game::with(
        "5e",
        "gm add gm\ncarrier add Ann\nadd Ann backpack\ncarrier add Vault --kind stash --hidden\nadd Vault '90 gp'",
    );
    Screen::of(&game)
        .keys("2 W")
        .tick()
        .shows("This shows the players 90 gp.");
}
