//! Changing between pounds, Bulk and slots, and what the games of weight say of teams, barding and size.

use crate::support::{Game, assert_has, census, figures, inventory};
use serde_json::json;

#[test]
fn another_measure_takes_its_catalogues_figures_and_loses_nothing() {
    let script = "carrier add Ann --str 16 --speed 35 --limits 200\ncarrier add Dob --like mule
        add Ann 'backpack, chain mail, 20 arrows, 7 rations, 2 torches, idol 22 lb, 1500 gp'
        add Ann longsword --weight 5";
    let mut game = Game::with("5e", script);
    let start = game.party().clone();
    let pounds = game.load("Ann");

    assert_has(&game.run("rules use pf2e"), "unknown (?): Idol");
    // The mail and sword, and a pack that ignores its coins, arrows, food and torches.
    assert_eq!(
        (game.load("Ann"), game.carrier("Ann")["unknown"].clone()),
        (3., json!(1))
    );
    assert_eq!(figures(&game.carrier("Ann")["limits"]), [8., 13.]);
    assert_eq!(game.json("supplies")["food_days"], 7);
    game.run("edit idol --weight 2");

    game.run("rules use shadowdark");
    assert_eq!(game.load("Ann"), 2. + 1. + 1. + 3. + 2. + 14.);
    assert_eq!(census(game.party()), census(&start));
    game.script("rules use pf2e");
    assert_eq!(game.row("Ann", "Idol")["weight"], 2);
    game.script("edit idol --weight ?\nrules use 5e");
    assert_eq!(game.load("Ann"), pounds);
    assert_eq!(inventory(game.party()), inventory(&start));
    assert_eq!(
        game.party().carrier_named("Ann").unwrap().body,
        start.carrier_named("Ann").unwrap().body
    );

    (0..6).for_each(|_| _ = game.run("undo"));
    assert_eq!(game.party(), &start);
}

#[test]
fn one_games_slots_are_not_anothers() {
    let mut game = Game::with(
        "shadowdark",
        "carrier add Ann\nadd Ann 'backpack, spear, 6 rations, torch, idol (3 slots)'",
    );
    let start = inventory(game.party());
    for (rules, slots) in [
        ("knave", 2. + 6. + 1. + 3.),
        ("cairn", 1. + 2. + 1. + 3.),
        ("shadowdark", 1. + 2. + 1. + 3.),
    ] {
        game.run(&format!("rules use {rules}"));
        assert_eq!(game.load("Ann"), slots, "{rules}");
    }
    assert_eq!(inventory(game.party()), start);
}

#[test]
fn an_edit_from_before_a_change_of_measure_can_still_be_undone() {
    let game = Game::with("5e", "carrier add Ann\nadd Ann '5 torches'");
    game.joined_by("ann").run("use torch");
    game.joined_by("gm").run("rules use pf2e");
    game.joined_by("ann").run("undo");
    let mut later = game.joined_by("ann");
    assert_eq!(
        (later.tree("Ann"), later.load("Ann")),
        ("Torch ×5".into(), 0.5)
    );
}

#[test]
fn an_unidentified_thing_counts_the_same_for_players() {
    for rules in ["pf2e", "shadowdark"] {
        let script = "carrier add Ann --player ann\nadd Ann '15 arrows, 3 rubies'
            add Ann '5 arrows of slaying' --like arrow --looks 'black shafts'\nadd Ann opal --looks 'milky stone'";
        let mut game = Game::with(rules, script);
        assert_eq!(
            game.load("Ann"),
            game.joined_by("ann").load("Ann"),
            "{rules}"
        );
    }
}

#[test]
fn an_old_school_vehicle_needs_its_team_and_carries_more_with_twice_that() {
    for rules in ["ose", "ose-basic"] {
        for (vehicle, animal, count, limit, moves) in [
            ("cart", "mule", 1, 4000., false),
            ("cart", "mule", 2, 4000., true),
            ("cart", "mule", 3, 4000., true),
            ("cart", "mule", 4, 8000., true),
            ("cart", "draft horse", 1, 4000., true),
            ("cart", "draft horse", 2, 8000., true),
            ("wagon", "draft horse", 1, 15_000., false),
            ("wagon", "draft horse", 2, 15_000., true),
            ("wagon", "mule", 3, 15_000., false),
            ("wagon", "mule", 7, 15_000., true),
            ("wagon", "mule", 8, 25_000., true),
            ("wagon", "draft horse", 4, 25_000., true),
        ] {
            let mut game = Game::new(rules).unsaved();
            game.run(&format!("carrier add Van --like {vehicle}"));
            for index in 0..count {
                game.run(&format!(
                    "carrier add A{index} --like '{animal}' --pulls Van"
                ));
            }
            game.run(&format!("add Van {limit}gp"));
            let case = format!("{vehicle}, {count} {animal}");
            assert_eq!(figures(&game.carrier("Van")["limits"]), [limit], "{case}");
            assert_eq!(game.speed("Van"), if moves { 60. } else { 0. }, "{case}");
            game.run("add Van 1gp");
            assert_eq!(game.speed("Van"), 0., "{case}");
        }
    }
}

#[test]
fn barding_is_worn_by_a_mount_and_slows_it() {
    let barded = |rules, like, barding| {
        let script = format!("carrier add Bess --like '{like}'\nadd Bess '{barding}'");
        let bess = Game::with(rules, &script).carrier("Bess");
        assert_eq!(bess["items"][0]["place"], "worn");
        (
            json!([bess["load"], bess["speed"], bess["items"][0]["value"]]),
            bess["effects"].to_string(),
        )
    };
    let (figures, effects) = barded("d20", "heavy warhorse", "full plate barding");
    assert_eq!(figures, json!([100, 35, 6000]));
    assert_has(&effects, "runs ×3");
    assert_eq!(
        barded("d20", "heavy warhorse", "leather barding").0,
        json!([30, 50, 40])
    );
    assert_eq!(
        barded("d20", "warpony", "scale mail barding (medium)").0,
        json!([30, 30, 100])
    );
    assert_eq!(
        barded("5e", "warhorse", "plate barding").0,
        json!([130, 60, 6000])
    );
    assert_eq!(
        barded("5e", "mule", "plate barding").0,
        json!([130, 30, 6000])
    );
    assert_eq!(
        barded("ose", "war horse", "barding").0,
        json!([600, 120, 150])
    );
    let mut game = Game::with(
        "d20",
        "carrier add Ann --str 18\nadd Ann 'full plate barding'",
    );
    assert_eq!(game.speed("Ann"), 30.);
}

#[test]
fn arms_for_a_large_creature_weigh_double() {
    for rules in ["d20", "d20-variant", "pf1e"] {
        let mut game = Game::with(
            rules,
            "carrier add Ogg --size large\nadd Ogg/carried 'full plate, longsword'",
        );
        assert_eq!(game.load("Ogg"), 108., "{rules}");
    }
}

#[test]
fn pathfinder_1e_differs_from_d20_only_where_its_book_does() {
    let script = "carrier add Ann\nadd Ann 'scale mail'\ncarrier add Bo\nadd Bo 'anvil 34 lb'\ncarrier add Bess --like horse
        add Ground \"iron pot, bottle, vial, buckler, alchemist's lab, ladder, pole, longsword\"";
    let mut game = Game::with("pf1e", script);
    assert_has(&game.carrier("Ann")["effects"].to_string(), "Swim -4");
    assert_has(&game.carrier("Bo")["effects"].to_string(), "Swim -3");
    let rows: Vec<_> = game
        .rows("Ground")
        .iter()
        .map(|row| json!([row["weight"], row["value"]]))
        .collect();
    assert_eq!(
        json!(rows),
        json!([
            [4, 0.8],
            [1, 2],
            [0, 1],
            [5, 5],
            [40, 200],
            [20, 0.2],
            [8, 0.05],
            [4, 15]
        ])
    );
    assert_eq!(
        (game.speed("Bess"), game.carrier("Bess")["strength"].clone()),
        (50., json!("16"))
    );
    for strength in [1, 10, 29, 45] {
        let mut limits =
            |rules| game.json(&format!("limits --rules {rules} --str {strength}"))["limits"].take();
        assert_eq!(limits("pf1e"), limits("d20"));
    }
    assert_has(&game.run("rules show"), "(29, [466, 933, 1400])");
}

fn after_a_round_of(games: &str, game: &mut Game) {
    let home = game.ledger().rules().id().to_owned();
    games
        .split(' ')
        .chain([&*home])
        .for_each(|rules| _ = game.run(&format!("rules use {rules}")));
}

#[test]
fn a_round_of_other_games_leaves_everything_as_it_was() {
    for (home, script, games) in [
        ("pf2e", "carrier add H --like horse", "cairn knave"),
        (
            "5e",
            "carrier add C --like cart\ncarrier add M --like mule --pulls C",
            "pf2e shadowdark",
        ),
        ("5e", "carrier add M --like mule --str 19", "knave"),
        ("5e", "add A 'lamp, 2 oil, 3 torches'", "cairn"),
        (
            "shadowdark",
            "add A 'lantern, 2 oil, 3 torches'",
            "cairn knave",
        ),
        ("knave", "add A 'chain armour'", "shadowdark"),
        (
            "pf2e",
            "add A 'full plate'\nedit plate --check -1 --speed-penalty 5",
            "5e",
        ),
        (
            "pf2e",
            "add A 'full plate'\nedit plate --check -1",
            "shadowdark 5e",
        ),
        ("5e", "add A plate\nedit plate --needs-str 0", "pf2e"),
        ("pf2e", "carrier set A --speed 35", "adnd1e"),
        (
            "d20",
            "carrier set A --size large\nadd A 'longsword, full plate'",
            "pf2e",
        ),
        (
            "pf2e",
            "carrier set A --size large\nadd A 'longsword, full plate'",
            "d20",
        ),
    ] {
        let mut game = Game::new(home).unsaved();
        game.script(&format!("carrier add A\n{script}"));
        let start = game.party().clone();
        after_a_round_of(games, &mut game);
        assert!(
            game.party().carriers().eq(start.carriers()),
            "{script}: {:#?}",
            game.party()
                .carriers()
                .zip(start.carriers())
                .find(|(now, was)| now != was)
        );
    }
}

#[test]
fn gear_keeps_its_size_but_not_its_awkwardness_in_another_measure() {
    let script = "carrier add Ogg --size large\nadd Ogg 'longsword, full plate'";
    for (from, to, load) in [("d20", "pf2e", 1. + 4.), ("pf2e", "d20", 2. * (4. + 50.))] {
        assert_eq!(
            Game::with(from, &format!("{script}\nrules use {to}")).load("Ogg"),
            load
        );
    }
    let script = "carrier add A\nadd A/carried longbow --bulk 2\nrules use pf2e";
    assert_eq!(Game::with("d20", script).load("A"), 2.);
}

#[test]
fn a_light_from_cairn_starts_on_its_hours() {
    let mut game = Game::with(
        "cairn",
        "carrier add A\nadd A '2 torches'\nlight torch\nrules use 5e",
    );
    assert_eq!(game.json("supplies")["light_minutes"], 2 * 60);
    game.run("wait 1 hour");
    assert_eq!(game.tree("A"), "Torch");
}

#[test]
fn players_see_the_helpings_of_an_unidentified_ration_and_feel_an_unidentified_pack() {
    let script = "carrier add Ann --player ann\nadd Ann rations --looks 'strange bread'";
    let game = Game::with("cairn", script);
    game.joined_by("ann").run("use bread");
    assert_eq!(game.joined_by("ann").json("supplies")["food_days"], 2);
    let script = "carrier add Ann --player ann\nadd Ann/worn backpack --looks 'old pack'\nadd Ann/backpack 'idol (3 bulk)'";
    assert_eq!(
        Game::with("pf2e", script).joined_by("ann").load("Ann"),
        3. - 2.
    );
}
