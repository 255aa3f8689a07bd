//! The clock, lights, and the days' food.

use crate::snapshots::check;
use crate::support::{DEMO, Game, Screen, assert_has, figure, games_of_weight, seeded};
use drudge::rules::builtin_ids;
use proptest::prelude::{prop_assert_eq, proptest};
use serde_json::json;

/// Five characters with a little food each, and a mule with the rest.
const TRAVELLERS: &str = "
    carrier add Ann --str 14
    carrier add Bo
    carrier add Cy
    carrier add Di
    carrier add Ed
    carrier add Dob --like mule
    add Ann 'backpack, 6 rations, 3 torches, wand of magic missiles (2/7 charges)'
    add Bo 'backpack, 4 rations, lantern, 2 flasks of oil'
    add Cy 'backpack, 3 rations'
    add Di 'backpack, 2 rations'
    add Ed backpack
    add Dob '12 rations, 6 feed'";

fn clock(game: &mut Game) -> f64 {
    figure(&game.json("show")["clock"])
}

fn count(game: &mut Game, who: &str, name: &str) -> u64 {
    let rows = game.rows(who).into_iter().filter(|row| row["name"] == name);
    rows.map(|row| row["qty"].as_u64().unwrap()).sum()
}

#[test]
fn a_wait_is_typed_in_any_usual_unit_and_in_the_games_own() {
    for (rules, text, minutes) in [
        ("5e", "3 turns", 30),
        ("5e", "90 min", 90),
        ("5e", "2h", 120),
        ("5e", "6 days", 8640),
        ("5e", "6d", 8640),
        ("5e", "1h30m", 90),
        ("5e", "1.5 Hours", 90),
        ("5e", "two hours and 5 minutes", 125),
        ("5e", "a week", 10080),
        ("5e", "until dawn", 1320),
        ("5e", "until noon", 240),
        ("5e", "until 08:00", 1440),
        ("5e", "until 7:30", 1410),
        ("5e", "10 rounds", 1),
        ("5e", "short rest", 60),
        ("5e-2024", "a long rest", 480),
        ("d20", "10 rounds", 1),
        ("d20", "rest", 480),
        ("ose", "turn", 10),
        ("ose", "6 rounds", 1),
        ("ose", "rest", 10),
        ("adnd1e", "1 turn", 10),
        ("adnd1e", "3 rounds", 3),
        ("adnd1e", "10 segments", 1),
        ("adnd1e", "rest", 10),
    ] {
        let mut game = Game::new(rules).unsaved();
        game.run(&format!("wait {text}"));
        assert_eq!(clock(&mut game), f64::from(minutes), "{text} in {rules}");
    }
}

#[test]
fn a_bad_duration_gets_a_clear_error() {
    let mut game = Game::new("5e");
    for text in [
        "soon",
        "3",
        "3 parsecs",
        "h",
        "-2 h",
        "1/0 h",
        "2 h 5",
        "''",
    ] {
        game.refuses(&format!("wait {text}"), "is not a length of time");
    }
    game.refuses("wait 0 min", "a minute or more");
    game.refuses("wait 3 rounds", "is 18 seconds");
    game.refuses("wait 10001 days", "over 10,000 days");
}

#[test]
fn each_light_burns_for_its_games_time() {
    let modern = [
        ("torch", 60),
        ("candle", 60),
        ("lamp", 360),
        ("hooded lantern", 360),
        ("bullseye lantern", 360),
    ];
    let games: [(&str, &[(&str, u32)]); 6] = [
        ("5e", &modern),
        ("5e-2024", &modern),
        ("d20", &modern),
        ("d20-variant", &[("sunrod", 360)]),
        ("ose", &[("torch", 60), ("lantern", 240)]),
        (
            "adnd1e",
            &[
                ("torch", 60),
                ("candle", 30),
                ("lantern", 240),
                ("bullseye lantern", 240),
            ],
        ),
    ];
    for (rules, lights) in games {
        let start = Game::with(rules, "carrier add Ann\nadd Ann oil");
        for (light, minutes) in lights {
            let mut game = start.unsaved();
            game.script(&format!("add Ann '{light}'\nlight '{light}'"));
            assert_eq!(game.rows("Ann")[0]["burns"], *minutes, "{light} in {rules}");
            assert!(
                !game
                    .run(&format!("wait {} min", minutes - 11))
                    .contains("out")
            );
            assert_has(&game.run("wait 1 min"), "goes out in 10 min");
            assert_has(&game.run("wait 10 min"), "went out");
            // A lantern stays, and has burned its oil.
            let left = game.rows("Ann");
            let is_lamp = light.contains("lamp") || light.contains("lantern");
            assert_eq!(
                (left.len(), left[0]["name"] != "Flask of oil"),
                (1, is_lamp)
            );
        }
    }
    let mut game = Game::with(
        "d20",
        "carrier add Ann\nadd Ann 'everburning torch'\nlight torch\nwait 1000 days",
    );
    assert_eq!(game.row("Ann", "Everburning torch")["lit"], true);
}

#[test]
fn a_torch_comes_out_of_the_pack_keeps_its_time_when_doused_and_can_be_corrected() {
    let mut game = Game::with("5e", TRAVELLERS).unsaved();
    game.script("light torch\ndouse torch\nmove Ann/hands/torch Ann");
    assert_has(&game.tree("Ann"), "Torch ×3");
    game.script("light torch\nwait 25 min\ndouse torch\nwait 3 h");
    assert_eq!(game.row("Ann", "Torch")["burns"], json!(null));
    game.run("light torch");
    let torch = game.row("Ann", "Torch");
    assert_eq!(
        [&torch["burns"], &torch["place"]],
        [&json!(35), &json!("hands")]
    );
    game.run("edit torch --burns '2 turns'");
    assert_eq!(game.row("Ann", "Torch")["burns"], 20);
    game.script("move torch Ed\nwait 20 min");
    assert_eq!(
        [
            count(&mut game, "Ann", "Torch"),
            count(&mut game, "Ed", "Torch")
        ],
        [2, 0]
    );

    game.refuses("light Ann/rations", "is not a light");
    game.refuses("douse torch", "is not lit");
}

#[test]
fn a_lantern_takes_oil_only_when_it_needs_it() {
    let mut game = Game::with("5e", TRAVELLERS).unsaved();
    let mut after = |lines| {
        game.script(lines);
        (
            count(&mut game, "Bo", "Flask of oil"),
            game.row("Ed", "Hooded lantern")["burns"].as_u64(),
        )
    };
    assert_eq!(after("move lantern Ed\nlight lantern"), (1, Some(360)));
    assert_eq!(
        after("wait 2h\ndouse lantern\nlight lantern"),
        (1, Some(240))
    );
    assert_eq!(after("wait 235 min\nlight lantern"), (0, Some(365)));
    game.refuses("light lantern", "lit already");
    game.run("wait 1 day");
    game.refuses("light lantern", "needs a flask of oil");
}

#[test]
fn at_dawn_each_eats_their_own_food_and_then_the_mules() {
    let mut game = Game::with(
        "5e",
        &format!("{TRAVELLERS}\ncarrier add Flo --away\nadd Flo rations\nadd Ground '9 rations'"),
    );
    let start = game.party().clone();
    let rations = |game: &mut Game| {
        ["Ann", "Bo", "Cy", "Di", "Dob", "Flo", "Ground"].map(|who| count(game, who, "Rations"))
    };
    let mut nearly = game.unsaved();
    nearly.run("wait 1319 min");
    assert_eq!(rations(&mut nearly), [6, 4, 3, 2, 12, 1, 9]);
    nearly.run("wait 1 min");
    assert_eq!(rations(&mut nearly), [5, 3, 2, 1, 11, 1, 9]);

    // The mule's 12 go 1, 1, 2, 3 and 4 in five days, and Bo gets the last.
    let said =
        "Rations ×27. The animals eat Feed ×6. Without food: Cy 1 day, Di 1 day and Ed 1 day";
    assert_has(&game.run("wait 6 days --dry-run"), said);
    assert_eq!(game.party(), &start);
    game.run("wait 6 days");
    assert_eq!(rations(&mut game), [0, 0, 0, 0, 0, 1, 9]);
    assert_has(&game.run("recap"), "Feed ×6; Rations ×27");
    assert!(!game.run("wait 1 day").contains("Dob"));
    game.script("undo\nundo");
    assert_eq!(game.party(), &start);
}

#[test]
fn a_days_food_is_one_ration_in_every_game() {
    for rules in builtin_ids() {
        let mut game = Game::with(rules, "carrier add Ann\nadd Ann '8 days of rations'").unsaved();
        assert_eq!(game.json("supplies")["food_days"], 8, "{rules}");
        assert!(!game.run("wait 8 days").contains("Without food"), "{rules}");
        assert_eq!(game.tree("Ann"), "", "{rules}");
    }
    for rules in games_of_weight() {
        let mut game = Game::with(
            rules,
            "carrier add Ann\ncarrier add Dob --like mule\nadd Ann '7 rations, 3 feed'",
        )
        .unsaved();
        assert_has(&game.run("wait 7 days"), "the animals graze");
        assert_eq!(game.tree("Ann"), "", "{rules}");
    }
    let mut game = Game::with(
        "d20",
        "carrier add Ann\nadd Ann 'ring of sustenance, rations'\nwait 9 days",
    );
    assert_eq!(count(&mut game, "Ann", "Trail rations"), 1);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn waiting_twice_is_waiting_the_sum(a in 1..9000_u32, b in 1..9000_u32, scale in 0..3_u32) {
        let (a, b) = (a.div_ceil(10_u32.pow(scale)), b.div_ceil(10_u32.pow(scale)));
        let start = Game::with("5e", &format!("{TRAVELLERS}
            edit wand --recharge 1
            add Dob waybread --qty 3 --role food
            carrier add Pip --like pony
            carrier set Cy --boost 'rage +4 for 2 h'
            light torch
            light lantern"));
        let mut twice = start.unsaved();
        twice.script(&format!("wait {a} min\nwait {b} min"));
        let mut once = start.unsaved();
        once.run(&format!("wait {} min", a + b));
        prop_assert_eq!(twice.party(), once.party());
    }
}

#[test]
fn house_rules_without_upkeep_have_their_games() {
    let mut game = Game::with("ose", "carrier add Ann\nadd Ann 'lantern, oil'");
    let text = game.run("rules show");
    let without = text[..text.find("  upkeep:").unwrap()].to_owned()
        + &text[text.find("  catalogue:").unwrap()..];
    let file = game.file("house.ron", without);
    game.script(&format!("rules use {file}\nlight lantern"));
    assert_eq!(game.row("Ann", "Lantern")["burns"], 240);
}

#[test]
fn a_dungeon_turn_takes_two_keys() {
    let game = Game::example("lantern-company");
    let mut screen = Screen::of(&game);
    screen.shows("day 1, 08:00 · light 40 min").keys("Z enter");
    assert_eq!(screen.presses, 2);
    screen
        .shows("day 1, 08:10 · light 30 min")
        .keys("3 Z enter Z enter");
    check("a_dungeon_turn", &screen);
    screen
        .keys("Z enter")
        .shows("no light")
        .shows("Tamsin's torch went out");
    Screen::of(&Game::example(DEMO))
        .hides("day 1")
        .hides("light")
        .hides("✦");
}

#[test]
fn six_days_of_travel_take_eight_keys() {
    let mut game = Game::with("5e", TRAVELLERS);
    game.session.set_seed(1);
    let mut screen = Screen::of(&game);
    screen.keys("Z").type_text("6 days");
    check("six_days_previewed", &screen);
    screen.keys("enter");
    assert_eq!(screen.presses, 8);
    check("six_days_later", &screen);
}

#[test]
fn a_light_of_ones_own_stays_burnt_out() {
    let mut game = Game::with("5e", "add Ground glowstone --burns 1h\nlight glow\nwait 2h");
    game.refuses("light glow", "has burnt out");
    game.script("edit glow --burns 5min\nlight glow");
    assert_eq!(game.row("Ground", "Glowstone")["burns"], 5);
}

#[test]
fn a_week_of_rations_is_seven_days_however_it_is_written() {
    for rules in ["ose", "adnd1e", "5e"] {
        for text in [
            "iron rations (7 days)",
            "rations (1 week)",
            "a week of rations",
            "rations (iron, 7 days)",
        ] {
            let mut game = Game::with(rules, &format!("carrier add Ann\nadd Ann '{text}'"));
            assert_eq!(game.json("supplies")["food_days"], 7, "{text} in {rules}");
        }
    }
}

#[test]
fn when_a_torch_burns_away_the_next_is_one_key_off() {
    let game = Game::with("5e", TRAVELLERS);
    Screen::of(&game)
        .find("torch")
        .keys("V Z 1 h enter V")
        .shows("Lit Ann's torch");
}
