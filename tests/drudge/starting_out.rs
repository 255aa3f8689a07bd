//! New gear lands where a person would put it, and a fresh character has a clean sheet.

use crate::support::{Game, Screen, assert_has};

const CLASSES: [&str; 12] = [
    "barbarian",
    "bard",
    "cleric",
    "druid",
    "fighter",
    "monk",
    "paladin",
    "ranger",
    "rogue",
    "sorcerer",
    "warlock",
    "wizard",
];

#[track_caller]
fn assert_clean(game: &mut Game, gear: &str) {
    let reply = game.try_words(&["add", "Ann", gear]).unwrap();
    assert_eq!(game.carrier("Ann")["unknown"], 0, "{reply}");
    for row in game.rows("Ann") {
        assert!(
            row["place"] != "carried" && row["overfull"] == false,
            "{gear}: {row}"
        );
    }
}

#[test]
fn every_class_starts_with_all_its_gear_weighed_and_stowed() {
    for rules in ["5e", "5e-2024"] {
        let start = Game::with(rules, "carrier add Ann --str 15");
        for class in CLASSES {
            assert_clean(&mut start.unsaved(), &format!("{class}'s gear"));
        }
        for pack in [
            "burglar",
            "dungeoneer",
            "entertainer",
            "explorer",
            "priest",
            "scholar",
        ] {
            assert_clean(
                &mut start.unsaved(),
                &format!("{pack}'s pack, longsword, shortbow, common clothes, trinket"),
            );
        }
    }
}

#[test]
fn a_classs_gear_is_the_srds_by_any_usual_name() {
    for name in [
        "fighter's gear",
        "Fighter starting equipment",
        "a fighter’s kit",
    ] {
        let mut game = Game::with("5e", "carrier add Ann --str 15").unsaved();
        game.try_words(&["add", "Ann", name]).unwrap();
        // Mail 55, sword 3, shield 6, crossbow 5, bolts 1.5, and a pack of 61.5.
        assert_eq!(game.load("Ann"), 132.0, "{name}");
    }
    let mut game = Game::with("5e-2024", "carrier add Ann\nadd Ann \"ranger's gear\"");
    assert_has(&game.tree("Ann"), "Quiver[Arrow ×20]");
    assert_eq!(game.cash("Ann"), "7 gp");
    assert_eq!(game.row("Ann", "Studded leather armour")["place"], "worn");
}

#[test]
fn arrows_find_the_quiver_cloaks_are_worn_and_weapons_hang_or_are_slung() {
    let mut game = Game::example("lantern-company").unsaved();
    game.run("add Ilse '20 arrows, quiver'");
    game.run("add Ilse 'cloak of protection, longbow, mace, greatsword, 30 daggers'");
    let tree = game.tree("Ilse");
    assert_has(
        &tree,
        "Quiver[Arrow ×20], Cloak of protection, Longbow, Greatsword",
    );
    assert_has(&tree, "], Mace], Backpack");
    assert_has(&tree, "Waterskin, Dagger ×16]");
}

#[test]
fn an_animal_is_offered_as_a_mount() {
    let mut game = Game::example("lantern-company");
    game.refuses("add Ilse mule", "carrier add NAME --like mule");
    game.refuses("add Ilse 'rope, 2 horses'", "--like 'riding horse'");
    Screen::of(&game)
        .keys("a")
        .type_text("a pony")
        .shows("joins the party as a mount")
        .keys("enter")
        .type_text("Dob")
        .keys("enter");
    assert_eq!(game.carrier("Dob")["kind"], "mount");
    assert_has(&game.run("log"), "the pony Dob");
    game.run("add Ground 'mule 3 lb'");
}

#[test]
fn a_classs_gear_may_be_one_of_a_list() {
    let alone = Game::with("5e", "carrier add A\nadd A \"wizard's gear\"\nadd A 8gp");
    let listed = Game::with("5e", "carrier add A\nadd A \"wizard's gear, 8 gp\"");
    assert_eq!(
        crate::support::census(listed.party()),
        crate::support::census(alone.party())
    );
}
