//! Pathfinder 2e: each figure of its Bulk rules, on both sides of each bound.

use crate::support::{Game, assert_has, figures};
use serde_json::json;

fn ann(flags: &str, script: &str) -> Game {
    Game::with("pf2e", &format!("carrier add Ann {flags}\n{script}")).unsaved()
}

fn load(script: &str) -> f64 {
    ann("", script).load("Ann")
}

/// The tier and speed with so much carried.
fn under(flags: &str, bulk: &str) -> (String, f64) {
    let mut game = ann(flags, &format!("add Ann crate --weight '{bulk}'"));
    let tier = game.carrier("Ann")["tier"].as_str().unwrap().into();
    (tier, game.speed("Ann"))
}

#[test]
fn odd_light_items_are_dropped_before_each_limit() {
    for (bulk, tier, speed) in [
        ("5 Bulk 9 L", "Unencumbered", 25.),
        ("6", "Encumbered", 15.),
        ("10.9", "Encumbered", 15.),
        ("11", "Overloaded", 0.),
    ] {
        assert_eq!(under("", bulk), (tier.into(), speed), "{bulk}");
    }
    assert_eq!(under("--speed 10", "6").1, 5.);
    assert_eq!(under("--str -5", "9 L").0, "Unencumbered");
    assert_eq!(under("--str -5", "11 L").0, "Encumbered");
    let mut game = ann("", "add Ann '6 longswords, 3 daggers'");
    assert_eq!(game.json("show")["unit"], "bulk");
    assert_eq!(game.carrier("Ann")["effects"], json!(["clumsy 1"]));
    assert_eq!(game.load("Ann"), 6.3);
    assert_has(&game.run("show"), "Ann: 6 Bulk 3 L, Encumbered, 15 ft");
}

#[test]
fn limits_follow_the_modifier_the_size_and_what_helps() {
    for (flags, limits) in [
        ("--str +4", [9., 14.]),
        ("--str 18", [9., 14.]),
        ("--str 19", [9., 14.]),
        ("--str 4", [9., 14.]),
        ("--str -1", [4., 9.]),
        ("--str 9", [4., 9.]),
        ("--str +4 --hefty-hauler", [11., 16.]),
        ("--boost 'potion +1'", [6., 11.]),
        ("--size tiny", [2., 5.]),
        ("--size small", [5., 10.]),
        ("--size large", [10., 20.]),
        ("--size huge", [20., 40.]),
        ("--size gargantuan", [40., 80.]),
        ("--like 'guard dog'", [6., 11.]),
        ("--like 'riding dog'", [7., 12.]),
        ("--like pony", [8., 13.]),
        ("--like 'war pony'", [9., 14.]),
        ("--like horse", [18., 28.]),
        ("--like 'war horse'", [20., 30.]),
    ] {
        assert_eq!(
            figures(&ann(flags, "").carrier("Ann")["limits"]),
            limits,
            "{flags}"
        );
    }
    let mut game = ann("--hefty-hauler", "add Ann 'lifting belt'");
    assert_eq!(figures(&game.carrier("Ann")["limits"]), [7., 12.]);
    assert_has(&game.run("invest belt"), "Invested Lifting belt for Ann");
    assert_eq!(figures(&game.carrier("Ann")["limits"]), [8., 13.]);
}

#[test]
fn coins_and_each_kind_of_ammunition_pool_within_a_container() {
    for (things, bulk) in [
        ("100 gp", 0.),
        ("999 gp", 0.),
        ("600 gp, 400 cp", 1.),
        ("1999 gp", 1.),
        ("2000 gp", 2.),
        ("9 arrows", 0.),
        ("10 arrows", 0.1),
        ("19 arrows", 0.1),
        ("5 arrows, 5 silver arrows", 0.1),
        ("5 arrows, 5 bolts", 0.),
    ] {
        assert_eq!(load(&format!("add Ann '{things}'")), bulk, "{things}");
    }
    assert_eq!(
        load("add Ann sack\nadd sack 999gp\nadd Ann/carried 999gp"),
        0.1
    );
    assert_eq!(
        load("add Ann pouch\nadd pouch 999gp\nadd Ann/carried 1gp"),
        1.
    );
}

#[test]
fn a_worn_backpack_ignores_two_bulk_unless_it_is_overfull() {
    let with = |bulk: &str| {
        load(&format!(
            "add Ann backpack\nadd backpack crate --weight {bulk}"
        ))
    };
    assert_eq!(
        ["1", "2", "2.1", "3", "4.9", "5"].map(with),
        [0., 0., 0.1, 1., 2.9, 5.]
    );
    let mut game = ann(
        "",
        "add Ann backpack\nadd backpack rapier\nadd Ann/hands longsword",
    );
    assert_eq!(game.load("Ann"), 1.);
    game.run("move backpack Ann/carried");
    assert_eq!(game.load("Ann"), 2.1);
    game.script("add Ground '45 torches'\nmove torch backpack --fit");
    assert_eq!(game.tree("Ground"), "Torch ×6");
    let two = "add Ann/worn \"adventurer's pack\"\nadd Ann/worn \"adventurer's pack\"";
    assert_eq!(load(two), 1.1);
}

#[test]
fn saddlebags_ignore_two_bulk_only_on_a_mount() {
    let bags = |flags: &str, bulk: &str| {
        let script = format!("add Ann/worn saddlebags\nadd saddlebags crate --weight {bulk}");
        ann(flags, &script).load("Ann")
    };
    assert_eq!(
        ["2", "6.9", "7"].map(|bulk| bags("--like pony", bulk)),
        [0.1, 5., 7.1]
    );
    assert_eq!(bags("", "2"), 3.);
    assert_eq!(
        [
            load("add Ann tack"),
            ann("--like horse", "add Ann tack").load("Ann")
        ],
        [2., 1.]
    );
}

#[test]
fn armour_is_bulkier_when_it_is_not_worn() {
    for (armour, worn, carried) in [
        ("padded", 0.1, 1.),
        ("leather", 1., 2.),
        ("full plate", 4., 5.),
    ] {
        assert_eq!(load(&format!("add Ann/worn '{armour}'")), worn);
        assert_eq!(load(&format!("add Ann/carried '{armour}'")), carried);
    }
    assert_eq!(load("add Ann sack\nadd sack leather"), 2.1);
    assert_eq!(load("add Ann/worn '2 leather armour'"), 3.);
}

#[test]
fn strength_lifts_armours_check_penalty_and_five_feet() {
    let wearing = |flags: &str, things: &str| {
        let ann = ann(flags, &format!("add Ann '{things}'")).carrier("Ann");
        (
            ann["speed"].as_f64().unwrap(),
            ann["effects"].to_string().contains("check penalty"),
        )
    };
    assert_eq!(wearing("--str +3", "full plate"), (15., true));
    assert_eq!(wearing("--str +4", "full plate"), (20., false));
    assert_eq!(wearing("--str +2", "breastplate"), (20., true));
    assert_eq!(wearing("--str +3", "breastplate"), (25., false));
    assert_eq!(
        wearing("--str +4", "full plate, crate 6 Bulk"),
        (10., false)
    );
    assert_eq!(
        wearing("--race dwarf", "full plate, crate 2 Bulk"),
        (5., true)
    );
    let iron = "--race 'dwarf, unburdened iron'";
    assert_eq!(wearing(iron, "full plate").0, 20.);
    assert_eq!(wearing(iron, "full plate, crate 2 Bulk").0, 15.);
    assert_eq!(
        ann("--str +4", "add Ann/hands 'tower shield'").speed("Ann"),
        20.
    );
    let mut horse = ann("--like horse", "add Ann 'heavy barding'");
    assert_eq!([horse.load("Ann"), horse.speed("Ann")], [8., 30.]);
    assert_eq!(
        ann("--like horse", "add Ann 'light barding'").speed("Ann"),
        40.
    );
}

#[test]
fn a_spacious_pouch_is_one_bulk_but_stops_inside_another() {
    let mut game = ann(
        "",
        "add Ann 'spacious pouch'\nadd Ann/spacious crate --weight 25",
    );
    assert_eq!(game.load("Ann"), 1.);
    game.script("edit crate --weight 20\nadd Ground 'spacious pouch (type II)'\nmove Ann/spacious Ground/spacious");
    assert_eq!(game.load("Ground"), 1.);
    assert_has(&game.run("show Ground"), "holds 21 of 50");
    game.run("edit crate --weight 50");
    assert_eq!(game.load("Ground"), 52.);
}

#[test]
fn things_double_or_halve_for_each_size_that_they_differ() {
    let on = |size: &str, thing: &str| {
        let mut game = ann(&format!("--size {size}"), &format!("add Ground '{thing}'"));
        let id = game.rows("Ground")[0]["id"].clone();
        game.run(&format!("move '#{id}' Ann"));
        game.load("Ann")
    };
    let things = ["soap", "dagger", "longsword", "greatsword", "1000 gp"];
    assert_eq!(things.map(|thing| on("tiny", thing)), [0.1, 1., 2., 4., 2.]);
    assert_eq!(
        things.map(|thing| on("small", thing)),
        [0., 0.1, 1., 2., 1.]
    );
    assert_eq!(
        things.map(|thing| on("large", thing)),
        [0., 0., 0.1, 1., 0.1]
    );
    assert_eq!(on("huge", "greatsword"), 0.1);
    assert_eq!(on("medium", "large bastard sword"), 2.);
    assert_eq!(ann("--size large", "add Ann longsword").load("Ann"), 1.);
    let mut game = ann(
        "",
        "add Ann sack\nadd sack greatsword\ncarrier add Bess --like horse\nmove sack Bess",
    );
    assert_eq!(game.load("Bess"), 1.);
    game.run("carrier set Bess --size medium");
    assert_eq!(game.load("Bess"), 2.1);
}

#[test]
fn riders_count_by_size_and_what_is_dragged_by_half() {
    for (size, bulk) in [
        ("tiny", 1.),
        ("small", 3.),
        ("medium", 6.),
        ("large", 12.),
        ("huge", 24.),
        ("gargantuan", 48.),
    ] {
        let script = "carrier add Bess --like horse\ncarrier set Ann --rides Bess";
        assert_eq!(ann(&format!("--size {size}"), script).load("Bess"), bulk);
    }
    assert_eq!(load("add Ann/dragged crate --weight 9"), 4.5);
}

#[test]
fn a_vehicle_holds_a_hundred_bulk_for_each_large_animal() {
    let mut game = ann(
        "--like horse",
        "carrier add Bo --like horse\ncarrier add Van --like wagon\ncarrier set Ann --pulls Van\nadd Van crate --weight 200",
    );
    assert_eq!(game.speed("Van"), 0.);
    game.run("carrier set Bo --pulls Van");
    assert_eq!([game.speed("Van"), game.load("Ann")], [40., 0.]);
    game.run("edit crate --weight 201");
    assert_eq!(game.speed("Van"), 0.);
    game.run("carrier set Van --like cart");
    assert_eq!(game.carrier("Van")["limits"], json!([200]));
    game.run("carrier set Bo --pulls none");
    assert_eq!(game.carrier("Van")["limits"], json!([100]));
    assert_eq!(ann("--like rowboat", "").speed("Ann"), 20.);
}

#[test]
fn ten_things_are_invested_and_copies_may_be() {
    let mut game = ann("", "add Ann '11 rings of climbing'");
    for _ in 0..10 {
        let rows = game.rows("Ann");
        let id = &rows.iter().find(|row| row["attuned"] == false).unwrap()["id"];
        game.run(&format!("attune '#{id}'"));
    }
    let rows = game.rows("Ann");
    let id = &rows.iter().find(|row| row["attuned"] == false).unwrap()["id"];
    game.refuses(&format!("attune '#{id}'"), "invested in only 10 things");
}

#[test]
fn rations_are_a_week_each_and_a_wand_returns_at_dawn() {
    let mut game = ann("", "add Ann '2 rations, wand of heal'\nuse wand");
    assert_eq!(game.json("supplies")["food_days"], 14);
    game.run("wait 8 days");
    assert_eq!(
        game.row("Ann", "Rations")["charges"],
        json!({"left": 6, "max": 7})
    );
    assert_eq!(game.row("Ann", "Wand of heal")["charges"]["left"], 1);
    assert_eq!(game.load("Ann"), 0.2);
}

#[test]
fn bulk_is_read_as_players_write_it() {
    for (text, bulk) in [
        ("a statue (3 Bulk)", 3.),
        ("statue worth 50 gp, 3 Bulk", 3.),
        ("statue (Bulk 3)", 3.),
        ("statue (50 gp, Bulk: 3)", 3.),
        ("statue (1 Bulk 3 L)", 1.3),
        ("statue (L)", 0.1),
        ("statue (light Bulk)", 0.1),
        ("statue (5 gp, L)", 0.1),
        ("3 statues, 2 Bulk each", 6.),
    ] {
        let mut game = ann("", &format!("add Ann '{text}'"));
        assert_eq!(
            (game.load("Ann"), game.rows("Ann").len()),
            (bulk, 1),
            "{text}"
        );
    }
    let mut game = ann("", "add Ann 'idol weighing 30 lb'");
    assert_eq!(game.carrier("Ann")["unknown"], 1);
    game.refuses("edit idol --weight 5lb", "2, L or 0");
    for (flag, bulk) in [
        ("--weight 2", 2.),
        ("--weight L", 0.1),
        ("--weight 0", 0.),
        ("--bulk 3", 3.),
    ] {
        game.run(&format!("edit idol {flag}"));
        assert_eq!(game.load("Ann"), bulk);
    }
    let sheet = game.file(
        "loot.csv",
        "Item,Qty,Weight,Bulk\nUrn,2,9,L\nGong,1,40,2\nFeather,1,0,—\n",
    );
    game.run(&format!("import {sheet}"));
    assert_eq!(
        (
            game.load("Ground"),
            game.carrier("Ground")["unknown"].clone()
        ),
        (2.2, json!(0))
    );
}

#[test]
fn runes_cost_what_the_book_says() {
    let mut game = ann(
        "",
        "add Ground '+1 longsword, +1 striking rapier, +2 greater striking maul, +1 resilient full plate'",
    );
    let values: Vec<_> = game
        .rows("Ground")
        .iter()
        .map(|row| row["value"].clone())
        .collect();
    assert_eq!(values, [35, 100, 2000, 500]);
}

#[test]
fn nothing_is_let_off_more_than_it_counts_for() {
    for (rules, script, load) in [
        (
            "pf2e",
            "add A 'backpack, idol (2 bulk)'\nedit backpack --weightless",
            0.,
        ),
        ("pf2e", "add A/worn backpack --weight 0.05", 0.),
        ("pf2e", "add A/worn 'leather armor' --weight 0.25", 0.2),
        ("shadowdark", "add A/worn backpack --weight 1/2", 0.),
    ] {
        assert_eq!(
            Game::with(rules, &format!("carrier add A\n{script}")).load("A"),
            load,
            "{script}"
        );
    }
}

#[test]
fn ammunition_counts_by_the_size_that_it_is_made_for() {
    for (size, arrows, load) in [
        ("tiny", "'10 arrows'", 0.1),
        ("large", "'100 arrows'", 1.),
        ("medium", "'20 arrows' --size huge", 4.),
    ] {
        let script = format!("carrier add A --size {size}\nadd A/carried {arrows}");
        assert_eq!(Game::with("pf2e", &script).load("A"), load, "{size}");
    }
}

#[test]
fn a_lot_that_does_not_divide_evenly_counts_the_same_when_split() {
    for rules in ["pf2e", "knave"] {
        let mut game = Game::with(
            rules,
            "carrier add A\nadd A/carried beads --qty 17 --lot 17 --weight 1",
        );
        assert_eq!(game.load("A"), 1.);
        game.run("move beads A/worn --qty 1");
        assert_eq!(game.load("A"), 1.);
    }
}

#[test]
fn a_begun_ration_is_eaten_first_and_a_lantern_is_never_used_up() {
    let mut game = Game::with(
        "pf2e",
        "carrier add B\nadd B rations\nuse rations\nadd B rations",
    );
    assert_has(&game.run("use rations"), "leaving 5");
    let script = "carrier add A\nadd A/carried lantern --charges 2\nuse lantern --qty 2";
    assert_eq!(Game::with("5e", script).tree("A"), "Hooded lantern");
}

#[test]
fn treasure_is_read_in_pathfinders_words() {
    for (text, bulk, value, is_magic) in [
        ("The rug is 4 Bulk and is worth 15 gp", 4., json!(15), false),
        ("a vase of light Bulk worth 5 gp", 0.1, json!(5), false),
        (
            "3 goblets (each worth 3 gp and of light Bulk)",
            0.3,
            json!(9),
            false,
        ),
        ("boots of elvenkind", 0.1, json!(null), true),
        ("hat of disguise", 0., json!(null), true),
        ("scroll of heal (2nd rank)", 0.1, json!(12), true),
        ("wand of heal (1st level)", 0.1, json!(60), true),
    ] {
        let mut game = Game::with("pf2e", &format!("add Ground '{text}'"));
        let row = game.rows("Ground").remove(0);
        assert_eq!(
            (game.load("Ground"), &row["value"], &row["magic"]),
            (bulk, &value, &json!(is_magic)),
            "{text}"
        );
    }
}
