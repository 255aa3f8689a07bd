//! Mistakes that other inventory tools have shipped.

use crate::support::{DEMO, Game, Screen, assert_has, figure};

fn packed() -> Game {
    Game::with(
        "5e",
        "carrier add Ann\ncarrier add Bo\nadd Ann backpack\nadd Ann/backpack 'rope, sack'",
    )
}

#[test]
fn a_pack_cannot_go_into_itself() {
    for inside in ["backpack", "backpack/outside", "sack"] {
        packed().refuses(
            &format!("move Ann/backpack Ann/{inside} --force"),
            "inside itself",
        );
    }
}

#[test]
fn deleting_a_pack_keeps_its_contents_unless_asked() {
    let mut game = packed();
    game.run("remove backpack");
    assert_eq!(
        (game.tree("Ann"), game.load("Ann")),
        ("Hempen rope, 50 ft, Sack".into(), 10.5)
    );
    game.script("undo\nremove backpack --contents");
    assert_eq!(game.tree("Ann"), "");
    game.run("undo");
    assert_eq!(game.party(), packed().party());
}

#[test]
fn a_full_pack_changes_owner_once() {
    let mut game = packed();
    game.run("move backpack Bo");
    assert_eq!(
        (game.load("Ann"), game.load("Bo"), game.tree("Bo")),
        (0., 15.5, "Backpack[Hempen rope, 50 ft, Sack]".into())
    );
}

#[test]
fn filling_one_of_three_sacks_leaves_two_empty() {
    assert_eq!(
        Game::with("5e", "add Ground '3 sacks, rope'\nmove rope sack").tree("Ground"),
        "Sack[Hempen rope, 50 ft], Sack ×2"
    );
}

#[test]
fn only_equal_things_merge() {
    let game = Game::with(
        "5e",
        "add Ground longsword --note cursed\nadd Ground longsword\nadd Ground longsword",
    );
    assert_eq!(game.tree("Ground"), "Longsword, Longsword ×2");
}

#[test]
fn a_row_of_none_stays_none() {
    assert_eq!(
        Game::with("5e", "add Ground torch --qty 0")
            .joined_by("ann")
            .tree("Ground"),
        "Torch ×0"
    );
}

#[test]
fn part_of_a_stack_moves() {
    let mut game = Game::with(
        "5e",
        "carrier add Ann\nadd Ground '10 scrolls'\nmove scroll Ann --qty 6",
    );
    assert_eq!(
        [game.tree("Ground"), game.tree("Ann")],
        ["Scroll ×4", "Scroll ×6"]
    );
    game.refuses("move Ground/scroll Ann --qty 5", "only 4");
}

#[test]
fn as_many_as_fit_move_and_the_user_is_told() {
    let mut game = Game::with("5e", "add Ground '15 torches, pouch'");
    game.refuses("move torch pouch", "just Torch ×6");
    assert_has(&game.run("move torch pouch --fit"), "Torch ×9 did not fit");
    assert_eq!(game.tree("Ground"), "Torch ×9, Pouch[Torch ×6]");
}

#[test]
fn small_things_fit_past_a_large_one() {
    let game = Game::with(
        "5e",
        "add Ground 'anvil 50 lb, brick 3 lb, stone 2 lb'\nadd Ground box --holds 10 --weight 1",
    );
    Screen::of(&game)
        .keys("m m m space space")
        .shows("Anvil did")
        .shows("not fit");
    assert_eq!(
        game.joined_by("ann").tree("Ground"),
        "Anvil, Box[Brick, Stone]"
    );
}

#[test]
fn a_dropped_pack_stops_counting_and_comes_back() {
    let mut game = Game::with(
        "5e",
        "carrier add Ann\nadd Ann backpack\nadd Ann/backpack '3 ropes'\nadd Ann/worn 'anvil 25 lb'",
    );
    let before = game.party().clone();
    assert_has(&game.run("explain Ann"), "Without the pack: 30 ft");
    game.run("drop-pack Ann");
    assert_eq!(game.load("Ann"), 25.);
    game.run("pick-up Ann");
    assert_eq!((game.load("Ann"), game.party()), (60., &before));
}

#[test]
fn tenths_and_bundles_are_exact() {
    let mut game = Game::with("5e", "add Ground bead --qty 3 --weight 0.1");
    assert_eq!(game.carrier("Ground")["load"].to_string(), "0.3");
    let mut game = Game::with("adnd1e", "add Ground '7 iron rations'");
    assert_eq!(
        (
            game.load("Ground"),
            figure(&game.carrier("Ground")["items"][0]["value"])
        ),
        (75., 5.)
    );
    assert_eq!(
        Game::with("ose", "add Ground '12 spikes'").carrier("Ground")["items"][0]["value"]
            .to_string(),
        "1"
    );
}

#[test]
fn a_fall_in_strength_tells_at_once() {
    let mut game = Game::with("d20", "carrier add Ann --str 14\nadd Ann 'anvil 70 lb'");
    assert_has(&game.run("carrier set Ann --str 10"), "Medium → Heavy");
    assert_has(&game.run("explain Ann"), "check penalty -6");
}

#[test]
fn gauge_export_and_preview_use_the_one_total() {
    let mut game = Game::example(DEMO);
    assert_has(&game.run("export --format md"), "Load 1,117 gp");
    Screen::of(&game)
        .shows("│ 1,117 gp")
        .find("helm")
        .keys("space 1")
        .shows("│ 1,117 gp")
        .shows("689 → 734 gp");
}

#[test]
fn fullness_does_not_depend_on_the_unit_shown() {
    let mut game = Game::with(
        "5e",
        "add Ground bag --holds 2kg --weight 0\nadd bag stone --weight 1kg",
    );
    assert_has(&game.run("show"), "holds 2.2 of 4.4");
    game.run("rules set --unit kg");
    assert_has(&game.run("show"), "holds 1 of 2");
}

fn hoard(characters: &str, coins: &str) -> Game {
    let script: String = characters
        .chars()
        .map(|name| format!("carrier add {name}\n"))
        .collect();
    Game::with("5e", &format!("{script}add Ground '{coins}'"))
}

#[test]
fn six_coppers_among_five_leave_one() {
    let mut game = hoard("ABCDE", "6 cp");
    game.run("split Ground");
    assert_eq!(
        ["A", "E", "Ground"].map(|name| game.tree(name)),
        ["1 cp"; 3]
    );
}

#[test]
fn coins_are_broken_only_when_change_is_asked_for() {
    let mut game = hoard("ABCD", "1 gp 4 sp");
    game.run("split Ground");
    assert_eq!(
        ["A", "D", "Ground"].map(|name| game.tree(name)),
        ["1 sp", "1 sp", "1 gp"]
    );
    game.script("undo\nsplit Ground --change");
    assert_eq!(
        ["A", "D", "Ground"].map(|name| game.tree(name)),
        ["3 sp, 5 cp", "3 sp, 5 cp", ""]
    );
}

#[test]
fn a_fixed_amount_each_leaves_the_rest() {
    let mut game = hoard("ABCD", "765 gp");
    game.run("split Ground --each 50gp");
    assert_eq!(
        ["A", "Ground"].map(|name| game.tree(name)),
        ["50 gp", "565 gp"]
    );
    game.refuses("split Ground --each 150gp", "comes to 600 gp");
}

#[test]
fn a_coin_count_changed_by_hand_is_in_the_log() {
    let mut game = hoard("A", "765 gp");
    game.run("edit gp --qty 700");
    let text = std::fs::read_to_string(game.path()).unwrap();
    game.file("party.ron", text.replace("qty: 700", "qty: 7000"));
    game.run("add A torch");
    let log = game.run("log");
    assert_has(
        &log,
        "gm changed Gold pieces (the Ground): quantity 765 to 700.",
    );
    assert_has(
        &log,
        "Someone changed the save by hand: 700 gp became 7,000 gp.",
    );
}
