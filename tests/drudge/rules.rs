//! Every table cell, both sides of every bound, and every worked figure.

use crate::support::{DEMO, Game, assert_has, census, figure, figures};
use drudge::party::{CarrierKind, Measure};
use drudge::rules::{Found, Rules, builtin_ids};
use serde_json::Value;

/// Table 1 of the d20 variant, from Strength 1: None, Light, Medium and Heavy.
const D20: [[u32; 4]; 29] = [
    [1, 3, 6, 10],
    [2, 6, 13, 20],
    [3, 10, 20, 30],
    [4, 13, 26, 40],
    [5, 16, 33, 50],
    [6, 20, 40, 60],
    [7, 23, 46, 70],
    [8, 26, 53, 80],
    [10, 30, 60, 90],
    [11, 33, 66, 100],
    [12, 38, 76, 115],
    [14, 43, 86, 130],
    [16, 50, 100, 150],
    [19, 58, 116, 175],
    [22, 66, 133, 200],
    [25, 76, 153, 230],
    [28, 86, 173, 260],
    [33, 100, 200, 300],
    [38, 116, 233, 350],
    [44, 133, 266, 400],
    [51, 153, 306, 460],
    [57, 173, 346, 520],
    [65, 200, 400, 600],
    [77, 233, 466, 700],
    [88, 266, 533, 800],
    [102, 306, 613, 920],
    [115, 346, 693, 1040],
    [133, 400, 800, 1200],
    [155, 466, 923, 1400],
];

/// The AD&D weight allowance, at both ends of each band of Strength.
const ALLOWANCES: [(&str, i32); 32] = [
    ("1", -350),
    ("3", -350),
    ("4", -250),
    ("5", -250),
    ("6", -150),
    ("7", -150),
    ("8", 0),
    ("11", 0),
    ("12", 100),
    ("13", 100),
    ("14", 200),
    ("15", 200),
    ("16", 350),
    ("17", 500),
    ("18", 750),
    ("18/01", 1000),
    ("18/50", 1000),
    ("18/51", 1250),
    ("18/75", 1250),
    ("18/76", 1500),
    ("18/90", 1500),
    ("18/91", 2000),
    ("18/99", 2000),
    ("18/00", 3000),
    ("19", 4500),
    ("20", 5000),
    ("21", 6000),
    ("22", 7500),
    ("23", 9000),
    ("24", 12000),
    ("25", 15000),
    ("2", -350),
];

fn limits(arguments: &str) -> Value {
    let words = format!("limits --json --rules {arguments}");
    let line = <drudge::commands::Line as clap::Parser>::parse_from(shlex::split(&words).unwrap());
    serde_json::from_str(&line.command.run_alone().unwrap().unwrap().text()).unwrap()
}

fn bounds(arguments: &str) -> Vec<f64> {
    figures(&limits(arguments)["limits"])
}

/// Checks the bounds, and the tier and speed at each and just over it.
#[track_caller]
fn assert_ladder(arguments: &str, expected: &[f64], steps: &[(&str, f64)]) {
    assert_eq!(bounds(arguments), expected, "{arguments}");
    for (index, bound) in expected.iter().enumerate() {
        for (load, (tier, speed)) in [
            (*bound, steps[index]),
            (bound + 0.0078125, steps[index + 1]),
        ] {
            let found = limits(&format!("{arguments} --load {load}"));
            assert_eq!(
                (found["tier"].as_str().unwrap(), figure(&found["speed"])),
                (tier, speed),
                "{arguments} at {load}"
            );
        }
    }
}

fn effects(carrier: &Value) -> String {
    carrier["effects"]
        .as_array()
        .unwrap()
        .iter()
        .map(|effect| effect.as_str().unwrap())
        .collect::<Vec<_>>()
        .join("; ")
}

#[test]
fn adnd_bounds_follow_every_allowance() {
    let steps = [
        ("Unencumbered", 12.),
        ("Moderately encumbered", 9.),
        ("Encumbered", 6.),
        ("Overloaded", 3.),
        ("Immobile", 0.),
    ];
    for (strength, allowance) in ALLOWANCES {
        for rules in ["adnd1e-campaign", "adnd1e"] {
            assert_ladder(
                &format!("{rules} --str {strength}"),
                &[350, 700, 1050, 1500].map(|bound| f64::from(bound + allowance)),
                &steps,
            );
        }
        assert_eq!(
            figure(&limits(&format!("adnd1e-polyhedron --str {strength}"))["limits"][0]),
            f64::from(700 + allowance)
        );
    }
}

#[test]
fn adnd_tiers_scale_another_base_move() {
    let speeds = [350, 700, 1050, 1500]
        .map(|load| figure(&limits(&format!("adnd1e-campaign --speed 6 --load {load}"))["speed"]));
    assert_eq!(speeds, [6., 4.5, 3., 1.5]);
}

#[test]
fn adnd_armour_counts_by_bulk_in_the_campaign_and_by_its_own_move_in_the_book() {
    let table = [
        ("leather", 150., 12., 12.),
        ("elfin chain", 150., 12., 12.),
        ("padded", 100., 9., 9.),
        ("studded leather", 200., 9., 9.),
        ("ring mail", 250., 9., 9.),
        ("chain", 300., 9., 9.),
        ("scale", 400., 9., 6.),
        ("banded", 350., 6., 9.),
        ("splint", 400., 6., 6.),
        ("plate mail", 450., 6., 6.),
        ("small shield", 50., 12., 12.),
        ("large shield", 100., 6., 12.),
    ];
    for (armour, weight, campaign, book) in table {
        for (rules, speed) in [
            ("adnd1e-campaign", campaign),
            ("adnd1e", book),
            ("adnd1e-polyhedron", 12.),
        ] {
            let mut game = Game::new(rules).unsaved();
            game.script(&format!(
                "carrier add Ann --str 18\nadd Ann/worn '{armour}'"
            ));
            assert_eq!(
                (game.load("Ann"), game.speed("Ann")),
                (weight, speed),
                "{armour} in {rules}"
            );
        }
    }
}

#[test]
fn campaign_armour_slows_only_when_it_is_on() {
    let mut game = Game::with(
        "adnd1e-campaign",
        "carrier add Ann --str 18/00\nadd Ann backpack\nadd Ann/backpack 'banded, large shield'",
    );
    assert_eq!(game.speed("Ann"), 12.);
    game.run("move Ann/shield Ann/backpack/outside");
    assert_eq!(game.carrier("Ann")["cause"], "large shield");
    assert_eq!(effects(&game.carrier("Ann")), "acts late each round");
    game.run("add Ann 'cold-weather clothes'");
    assert_eq!(
        game.speed("Ann"),
        6.,
        "hindering gear needs bulky armour to matter"
    );
    game.run("move Ann/banded Ann/worn");
    assert_eq!(game.carrier("Ann")["tier"], "Overloaded");
    assert_eq!(
        effects(&game.carrier("Ann")),
        "cannot charge; easier to hit; greatest delay each round"
    );
    assert_has(&game.run("show Ann"), "3\"-4\"");
}

#[test]
fn the_four_exemptions_apply_once_and_only_on_a_character() {
    let mut game = Game::with("adnd1e-campaign", "carrier add Ann\ncarrier add Bess --like mule\nadd Ann/worn 'helm, small shield, large sack'").unsaved();
    assert_eq!(game.load("Ann"), 45. + 50. + 20., "a shield is not armour");
    game.run("add Ann leather");
    assert_eq!(game.load("Ann"), 50. + 20. + 150.);
    game.run("add Ann/sack '10 helms'");
    assert_eq!(game.load("Ann"), 220. + 450.);
    game.script("remove Ann/sack/helm\nremove Ann/helm\nadd Ann 'great helm'");
    assert_eq!(game.load("Ann"), 220. + 100.);
    game.script(
        "add Ann/sack '2 clothes'\nadd Ann/sack picks --qty 3 --weight 10 --role thieves-tools",
    );
    assert_eq!(game.load("Ann"), 320. + 30. + 20.);
    game.script("add Ann/sack 'bat guano' --weight 500 --role component");
    assert_eq!(game.load("Ann"), 370.);
    assert_has(&game.run("explain Ann"), "holds 50 of 400");
    assert_has(&game.run("explain Ann"), "not counted: spell components");
    game.run("edit Ann/guano --tags bulky");
    assert_eq!(game.load("Ann"), 870.);
    game.script("edit Ann/guano --tags none\nmove Ann/sack Bess");
    assert_eq!(game.load("Bess"), 20. + 60. + 30. + 500.);
}

#[test]
fn an_unlisted_item_encumbers_like_a_listed_one() {
    let mut game = Game::with(
        "adnd1e-campaign",
        "add Ground 'decanter of endless water' --like flagon\nadd Ground feathers --weight 20lb --bulk 2\nadd Ground scroll",
    );
    assert_eq!(
        game.tree("Ground"),
        "Decanter of endless water, Feathers, Scroll"
    );
    assert_eq!(game.load("Ground"), 60. + 400. + 20.);
}

#[test]
fn the_polyhedron_half_orc_slows_on_reaching_each_increment() {
    let her = "adnd1e-polyhedron --race half-orc --sex female --body-weight 140 --str 18/40";
    assert_eq!(figure(&limits(her)["free_load"]), 1150.);
    assert_eq!(bounds(her), [1390., 1630., 1870., 2110., 2350.]);
    let speeds = [1389, 1390, 1629, 1630, 1869, 1870, 2109, 2110, 2349, 2350]
        .map(|load| figure(&limits(&format!("{her} --load {load}"))["speed"]));
    assert_eq!(speeds, [12., 9., 9., 6., 6., 3., 3., 1., 1., 0.]);
    let line = [1000, 1150, 1390, 1750, 2350]
        .map(|load| figure(&limits(&format!("{her} --straight-line on --load {load}"))["speed"]));
    assert_eq!(line, [12., 12., 9.6, 6., 0.]);
}

#[test]
fn polyhedron_increments_follow_each_race_by_weight_or_by_height() {
    let races = [
        ("human", 175, 130),
        ("dwarf", 150, 120),
        ("half-orc", 150, 120),
        ("half-elf", 130, 100),
        ("elf", 100, 80),
        ("gnome", 80, 75),
        ("halfling", 60, 50),
    ];
    for (race, male, female) in races {
        for (sex, average) in [("male", male), ("female", female)] {
            let expected =
                [1, 2, 3, 4, 5].map(|stage| f64::from(350 + stage * 350 * average / 175));
            assert_eq!(
                bounds(&format!("adnd1e-polyhedron --race {race} --sex {sex}")),
                expected
            );
        }
    }
    assert_eq!(
        bounds("adnd1e-polyhedron --race dwarf --by-height on")[2],
        350. + 3. * 350. * 48. / 72.
    );
    assert_eq!(
        bounds("adnd1e-polyhedron --by-height on --height 36")[0],
        350. + 175.
    );
    assert_eq!(
        figure(&limits("adnd1e-polyhedron --body-weight 250")["free_load"]),
        -400.
    );
}

#[test]
fn d20_tables_hold_cell_for_cell() {
    for (strength, row) in (1..).zip(D20.map(|row| row.map(f64::from))) {
        let steps = [
            ("None", 30.),
            ("Light", 30.),
            ("Medium", 20.),
            ("Heavy", 15.),
            ("Staggering", 5.),
        ];
        assert_ladder(&format!("d20-variant --str {strength}"), &row, &steps);
        let srd = [row[1], if strength == 29 { 933. } else { row[2] }, row[3]];
        assert_ladder(
            &format!("d20 --str {strength}"),
            &srd,
            &[
                ("Light", 30.),
                ("Medium", 20.),
                ("Heavy", 20.),
                ("Staggering", 5.),
            ],
        );
    }
    assert_eq!(limits("d20-variant --str 10 --load 33.5")["tier"], "Medium");
    assert_eq!(bounds("d20 --str 0"), [0.; 3]);
}

#[test]
fn tremendous_strength_multiplies_the_row_with_the_same_last_digit() {
    for strength in 30..70 {
        let times = 4_f64.powi(strength / 10 - 2);
        assert_eq!(
            bounds(&format!("d20-variant --str {strength}")),
            D20[19 + strength as usize % 10].map(|bound| f64::from(bound) * times)
        );
    }
}

#[test]
fn d20_sizes_multiply_on_two_legs_or_four() {
    let sizes = [
        ("fine", 0.125, 0.25),
        ("diminutive", 0.25, 0.5),
        ("tiny", 0.5, 0.75),
        ("small", 0.75, 1.),
        ("medium", 1., 1.5),
        ("large", 2., 3.),
        ("huge", 4., 6.),
        ("gargantuan", 8., 12.),
        ("colossal", 16., 24.),
    ];
    for (size, biped, quadruped) in sizes {
        assert_eq!(
            bounds(&format!("d20-variant --size {size}")),
            [11., 33., 66., 100.].map(|bound| bound * biped)
        );
        assert_eq!(
            bounds(&format!("d20 --size {size} --quadruped")),
            [33., 66., 100.].map(|bound| bound * quadruped)
        );
    }
    assert_eq!(
        bounds("d20 --str 19 --size large --quadruped"),
        [348., 699., 1050.]
    );
}

#[test]
fn d20_speeds_follow_table_3_and_its_pattern() {
    let table = [
        (20, 15., 10., 15.),
        (30, 20., 15., 20.),
        (40, 25., 15., 30.),
        (50, 35., 25., 35.),
        (60, 40., 25., 40.),
        (70, 45., 30., 50.),
        (80, 50., 35., 55.),
        (90, 60., 40., 60.),
        (100, 65., 45., 70.),
        (5, 5., 5., 5.),
        (15, 10., 5., 10.),
        (120, 80., 55., 80.),
    ];
    for (base, medium, heavy, srd) in table {
        let speeds = |rules| {
            [33, 66, 100].map(|load| {
                figure(&limits(&format!("{rules} --speed {base} --load {load}"))["speed"])
            })
        };
        assert_eq!(speeds("d20-variant"), [f64::from(base), medium, heavy]);
        assert_eq!(speeds("d20"), [f64::from(base), srd, srd]);
    }
}

#[test]
fn d20_loads_bring_their_penalties() {
    let at = |rules: &str, load: u32| effects(&limits(&format!("{rules} --load {load}")));
    assert_eq!(at("d20-variant", 11), "runs ×4");
    assert_eq!(at("d20-variant", 33), "check penalty -1; Swim -1; runs ×4");
    assert_eq!(
        at("d20-variant", 66),
        "max Dex +3; check penalty -3; Swim -3; runs ×4"
    );
    assert_eq!(
        at("d20-variant", 100),
        "attacks and Ride -3; max Dex +1; check penalty -6; Swim -9; runs ×3"
    );
    assert_eq!(
        at("d20", 100),
        "max Dex +1; check penalty -6; Swim -12; runs ×3"
    );
    assert_has(
        &at("d20-variant", 200),
        "moving is a full-round action; no Dex bonus to AC",
    );
    assert_eq!(limits("d20-variant --load 200.01")["tier"], "Immobile");
}

#[test]
fn d20_armour_and_load_give_the_worse_of_each_penalty() {
    let mut game = Game::with(
        "d20-variant",
        "carrier add Ann --str 14\nadd Ann 'full plate'\nadd Ann/hands 'heavy steel shield'",
    );
    assert_eq!((game.load("Ann"), game.speed("Ann")), (37.5 + 15., 20.));
    assert_eq!(
        effects(&game.carrier("Ann")),
        "max Dex +1; check penalty -8; Swim -16; runs ×3"
    );
    game.run("move Ann/shield Ann/worn");
    assert_has(&effects(&game.carrier("Ann")), "check penalty -6;");
    game.run("move Ann/plate Ann/carried");
    assert_eq!((game.load("Ann"), game.speed("Ann")), (65., 20.));
    assert_eq!(
        effects(&game.carrier("Ann")),
        "max Dex +3; check penalty -3; Swim -3; runs ×4"
    );
    game.script("move Ann/plate Ann/worn\nrules use d20");
    assert_eq!(game.load("Ann"), 65.);
}

#[test]
fn d20_dwarves_keep_their_speed_and_small_gear_is_lighter() {
    let mut game = Game::with(
        "d20",
        "carrier add Ann --race dwarf\nadd Ann 'full plate, 2 tents'\ncarrier add Pip --race halfling\nadd Pip 'chainmail, bedroll, torch'",
    );
    assert_eq!(
        (game.carrier("Ann")["tier"].as_str(), game.speed("Ann")),
        (Some("Heavy"), 20.)
    );
    assert_eq!(
        (game.load("Pip"), game.speed("Pip")),
        (20. + 1.25 + 1., 15.)
    );
}

#[test]
fn awkward_things_count_double_or_triple_also_against_capacity() {
    let mut game = Game::with(
        "d20-variant",
        "carrier add Ann\nadd Ann backpack\nadd Ground rug --weight 21 --bulk 3",
    );
    assert_eq!(game.load("Ground"), 63.);
    game.refuses("move rug Ann/backpack", "has room for 60 lb");
    game.script("edit rug --bulk 2\nmove rug Ann/backpack");
    assert_eq!(game.load("Ann"), 44.);
}

#[test]
fn lifting_and_dragging_follow_the_maximum_load_and_the_ground() {
    let feats = limits("d20-variant --str 14");
    let keys = [
        "lift_overhead",
        "lift",
        "drag",
        "drag_good_ground",
        "drag_bad_ground",
    ];
    assert_eq!(
        keys.map(|key| figure(&feats[key])),
        [175., 350., 875., 1750., 437.5]
    );
    let mut game = Game::with("d20-variant", "carrier add Ann\nadd Ann/dragged boulder").unsaved();
    let verdicts = [
        (100, "lift it overhead"),
        (200, "only stagger"),
        (250, "even on bad ground"),
        (500, "unless the ground is bad"),
        (1001, "neither lift nor drag"),
        (1000, "only on good ground"),
    ];
    for (weight, verdict) in verdicts {
        game.run(&format!("edit boulder --weight {weight}"));
        assert_has(&game.run("explain boulder"), verdict);
        assert_eq!(
            (game.load("Ann"), game.speed("Ann")),
            (0., if weight > 500 { 0. } else { 30. })
        );
    }
    game.run("rules set --ground good");
    assert_eq!(game.speed("Ann"), 30.);
}

#[test]
fn fifth_edition_limits_scale_with_strength_and_size() {
    for (strength, s) in (1..=30).map(|strength| (strength, f64::from(strength))) {
        for rules in ["5e", "5e-2024"] {
            assert_ladder(
                &format!("{rules} --str {strength}"),
                &[15. * s],
                &[("Unencumbered", 30.), ("Over capacity", 5.)],
            );
        }
        let steps = [
            ("Unencumbered", 30.),
            ("Encumbered", 20.),
            ("Heavily encumbered", 10.),
            ("Over capacity", 5.),
        ];
        assert_ladder(
            &format!("5e-variant --str {strength}"),
            &[5. * s, 10. * s, 15. * s],
            &steps,
        );
    }
    for (size, times) in [
        ("tiny", 0.5),
        ("small", 1.),
        ("large", 2.),
        ("huge", 4.),
        ("gargantuan", 8.),
        ("medium --powerful", 2.),
        ("small --powerful", 1.),
    ] {
        assert_eq!(
            bounds(&format!("5e-variant --size {size}")),
            [50., 100., 150.].map(|bound| bound * times)
        );
    }
    assert_eq!(
        [300., 300.01].map(|load| figure(&limits(&format!("5e --load {load}"))["speed"])),
        [5., 0.]
    );
    assert_eq!(
        ["lift", "drag"].map(|key| figure(&limits("5e")[key])),
        [300., 300.]
    );
    assert_has(&effects(&limits("5e-variant --load 101")), "disadvantage");
}

#[test]
fn fifth_edition_armour_needs_strength_except_where_the_rules_waive_it() {
    let cases = [
        ("5e", "--str 12", "chain mail", 20.),
        ("5e", "--str 13", "chain mail", 30.),
        ("5e", "--str 14", "plate", 20.),
        ("5e", "--str 15", "splint", 30.),
        ("5e", "--str 14 --race dwarf", "plate", 25.),
        ("5e-2024", "--str 14 --race dwarf", "plate", 20.),
        ("5e-variant", "--str 14", "plate", 30.),
    ];
    for (rules, body, armour, speed) in cases {
        assert_eq!(
            Game::with(
                rules,
                &format!("carrier add Ann {body}\nadd Ann '{armour}'")
            )
            .speed("Ann"),
            speed,
            "{rules} {body} {armour}"
        );
    }
}

#[test]
fn starting_packs_unfold_to_their_listed_weights() {
    let packs = [
        ("burglar", 42.),
        ("diplomat", 39.),
        ("dungeoneer", 55.),
        ("entertainer", 58.5),
        ("explorer", 55.),
        ("priest", 29.),
        ("scholar", 22.),
    ];
    for (pack, weight) in packs {
        let mut game = Game::with(
            "5e-2024",
            &format!("carrier add Ann\nadd Ann \"{pack}'s pack\""),
        );
        assert_eq!(
            (
                game.load("Ann"),
                &game.carrier("Ann")["items"][0]["overfull"]
            ),
            (weight, &Value::Bool(false)),
            "{pack}"
        );
    }
}

#[test]
fn a_bag_of_holding_hides_weight_and_asks_before_another_goes_in() {
    for (rules, bag) in [("5e", 15.), ("5e-2024", 5.)] {
        let mut game = Game::with(
            rules,
            "carrier add Ann\nadd Ann 'bag of holding'\nadd Ground '25000 gp, 1 sp, handy haversack'",
        );
        game.run("move Ground/gp Ann/bag");
        assert_eq!(game.load("Ann"), bag);
        game.refuses("move Ground/sp Ann/bag", "is full");
        game.refuses("move haversack Ann/bag", "destroys both");
        game.run("move haversack Ann/bag --force");
        assert_eq!(
            game.tree("Ann"),
            "Bag of holding[25,000 gp, Handy haversack]"
        );
    }
}

#[test]
fn ose_weighs_arms_and_treasure_and_the_rest_flat() {
    let steps = [
        ("Unencumbered", 120.),
        ("Lightly encumbered", 90.),
        ("Encumbered", 60.),
        ("Heavily encumbered", 30.),
        ("Immobile", 0.),
    ];
    assert_ladder("ose --str 18", &[400., 600., 800., 1600.], &steps);
    assert_eq!(
        effects(&limits("ose --load 500")),
        "30 ft a round in encounters; 18 miles a day"
    );
    let mut game = Game::with(
        "ose",
        "carrier add Ann\nadd Ann 'leather, sword, 20 arrows, ruby, potion of flying, 30 gp'",
    );
    assert_eq!(game.load("Ann"), 200. + 60. + 1. + 10. + 30.);
    game.run("add Ann 'backpack, rope, 6 torches'");
    assert_eq!(game.load("Ann"), 301. + 80.);
    game.script("add Ann idol --weight 50\nadd Ann 'bag of holding'\nadd Ann/bag '10000 sp'");
    assert_eq!(game.load("Ann"), 381. + 50. + 600.);
}

#[test]
fn ose_basic_goes_by_armour_and_significant_treasure() {
    for (armour, without, with) in [
        ("rope", 120., 90.),
        ("leather", 90., 60.),
        ("chainmail", 60., 30.),
        ("plate", 60., 30.),
    ] {
        let mut game = Game::with(
            "ose-basic",
            &format!("carrier add Ann\nadd Ann '{armour}, sword, 799 gp'"),
        )
        .unsaved();
        let speeds = [799, 800, 1600, 1601].map(|coins| {
            game.run(&format!("edit Ann/gp --qty {coins}"));
            game.speed("Ann")
        });
        assert_eq!(speeds, [without, with, with, 0.], "{armour}");
    }
}

#[test]
fn coins_have_each_games_rates_and_weight() {
    for (rules, value, weight) in [
        ("adnd1e", "6.555", 5.),
        ("d20", "11.11", 0.08),
        ("5e", "11.61", 0.1),
        ("ose", "6.61", 5.),
    ] {
        let coins = if rules == "d20" {
            "1pp 1gp 1sp 1cp"
        } else {
            "1pp 1gp 1ep 1sp 1cp"
        };
        let mut game = Game::with(rules, &format!("add Ground '{coins}'"));
        assert_eq!(
            game.ledger().rules().read_money(coins).unwrap().decimal(),
            value
        );
        assert_eq!(game.load("Ground"), weight);
        game.run("rules set --coin-weight off");
        assert_eq!(game.load("Ground"), 0.);
    }
}

#[test]
fn animals_have_their_printed_limits() {
    type Animals<'a> = &'a [(&'a str, &'a [f64])];
    let animals: [(&str, Animals); 6] = [
        (
            "adnd1e",
            &[
                ("mule", &[2000., 6000.]),
                ("donkey", &[1500., 2500.]),
                ("pony", &[2000., 3000.]),
                ("draft horse", &[4000., 8000.]),
                ("light warhorse", &[3000., 5000.]),
                ("medium warhorse", &[4000., 6500.]),
                ("heavy warhorse", &[5000., 7500.]),
                ("camel", &[4000., 6000.]),
            ],
        ),
        (
            "d20",
            &[
                ("donkey", &[50., 100., 150.]),
                ("pony", &[75., 150., 225.]),
                ("riding dog", &[100., 200., 300.]),
                ("warpony", &[100., 200., 300.]),
                ("light horse", &[150., 300., 450.]),
                ("heavy horse", &[200., 400., 600.]),
                ("mule", &[230., 460., 690.]),
                ("light warhorse", &[230., 460., 690.]),
                ("camel", &[300., 600., 900.]),
                ("heavy warhorse", &[300., 600., 900.]),
            ],
        ),
        (
            "d20-variant",
            &[
                ("mule", &[76., 230., 460., 690.]),
                ("donkey", &[16., 50., 100., 150.]),
            ],
        ),
        (
            "5e",
            &[
                ("mastiff", &[195.]),
                ("pony", &[225.]),
                ("mule", &[420.]),
                ("riding horse", &[480.]),
                ("camel", &[480.]),
                ("draft horse", &[540.]),
                ("warhorse", &[540.]),
                ("elephant", &[1320.]),
            ],
        ),
        ("5e-2024", &[("camel", &[450.]), ("mule", &[420.])]),
        (
            "ose",
            &[
                ("mule", &[2000., 4000.]),
                ("camel", &[3000., 6000.]),
                ("riding horse", &[3000., 6000.]),
                ("war horse", &[4000., 8000.]),
                ("draft horse", &[4500., 9000.]),
                ("cart", &[4000.]),
                ("wagon", &[15000.]),
            ],
        ),
    ];
    for (rules, animals) in animals {
        for (animal, limits) in animals {
            assert_eq!(
                bounds(&format!("{rules} --like '{animal}'")),
                *limits,
                "{animal} in {rules}"
            );
        }
    }
    assert_ladder(
        "adnd1e --like mule",
        &[2000., 6000.],
        &[("Full speed", 12.), ("Half speed", 6.), ("Immobile", 0.)],
    );
}

#[test]
fn impossible_input_is_refused_with_the_choices() {
    let mut game = Game::new("adnd1e-polyhedron");
    game.refuses("carrier add Ann --str 18/101", "18/01 to 18/99");
    game.refuses("carrier add Ann --str 17/50", "18/01 to 18/99");
    game.refuses("carrier add Ann --str 26", "from 1 to 25");
    game.refuses("carrier add Ann --race troll", "Human, Dwarf, Elf");
    game.refuses("carrier add Ann --size vast", "tiny, small, medium");
    game.refuses("carrier add Ann --like dragon", "mule");
    game.refuses("add Ground rock --weight -3", "0 or more");
    game.refuses("rules use gurps", "adnd1e-campaign");
    Game::new("5e").refuses("carrier add Ann --str 18/40", "from 1 to 30");
}

#[test]
fn every_catalogue_is_sound_and_knows_the_usual_names() {
    for rules in builtin_ids().map(|id| Rules::builtin(id).unwrap()) {
        let catalogue = rules.catalogue();
        for entry in catalogue.items() {
            entry.item.check().unwrap();
            for name in entry.also.iter().chain([&entry.item.name]) {
                assert!(
                    matches!(catalogue.find(name), Some(Found::Item(found)) if found.item == entry.item),
                    "{name} in {}",
                    rules.id()
                );
            }
        }
        for variety in catalogue.varieties() {
            assert!(
                catalogue.figures_of(&variety.name).is_some(),
                "{}",
                variety.name
            );
        }
        for kit in catalogue.kits() {
            kit.inside
                .iter()
                .chain(&kit.outside)
                .for_each(|(name, _)| _ = catalogue.entry(name).unwrap());
        }
        let everywhere = [
            "leather armour",
            "Leather Armor",
            "rope",
            "10' pole",
            "torches",
            "backpack",
            "oil",
            "rations",
        ];
        let beyond_slots = ["50 ft rope", "bag of holding", "arrows"];
        let has_slots = rules.measure() == Measure::Slots;
        for name in everywhere
            .into_iter()
            .chain(beyond_slots.into_iter().filter(|_| !has_slots))
        {
            assert!(catalogue.entry(name).is_some(), "{name} in {}", rules.id());
        }
        let wagon = catalogue.beast("wagon").map(|wagon| wagon.kind);
        assert!(has_slots || wagon == Some(CarrierKind::Vehicle));
    }
}

#[test]
fn house_rules_travel_in_the_save_and_name_the_line_of_a_mistake() {
    let mut game = Game::with("5e", "carrier add Ann");
    let text = game.run("rules show");
    let generous = text
        .replace("PerStrength([15])", "PerStrength([20])")
        .replace(
            "items: [],",
            r#"items: [(item: (name: "Torch", weight: "3 lb"))],"#,
        );
    let file = game.file("house.ron", &generous);
    game.run(&format!("rules use {file}"));
    std::fs::remove_file(file).unwrap();
    let mut player = game.joined_by("ann");
    player.run("add Ann torches");
    assert_eq!(
        (
            figures(&player.carrier("Ann")["limits"]),
            player.load("Ann")
        ),
        (vec![200.], 3.)
    );
    assert_eq!(player.run("rules show"), generous);

    let mistakes = [
        ("PerStrength([15])", "PerStrength([15, 10])", "1 rising"),
        ("handful:", "handfull:", "handfull"),
        ("\"srd51\"", "\"srd99\"", "srd52"),
        ("1/50 lb", "1/50", "needs a unit"),
    ];
    for (right, wrong, reason) in mistakes {
        let line = text.lines().position(|line| line.contains(right)).unwrap() + 1;
        let command = format!(
            "rules use {}",
            game.file("house.ron", text.replace(right, wrong))
        );
        game.refuses(&command, &format!("house.ron: line {line}: "));
        game.refuses(&command, reason);
    }
}

#[test]
fn a_partys_own_catalogue_entry_is_known_to_everyone() {
    let mut game = Game::with(
        "5e",
        "add Ground 'glow worm jar' --weight 2\ncatalogue add worm\nremove worm",
    );
    let mut player = game.joined_by("ann");
    player.run("add Ground '3 glow worm jars'");
    game.run("catalogue remove 'glow worm jar'");
    assert_eq!(game.load("Ground"), 6.);
}

#[test]
fn switching_rules_loses_nothing_and_can_be_undone() {
    let mut game = Game::example(DEMO);
    game.script("carrier set Drudge --str 18/40\nadd Ground '10 ep'\ncarrier add Bess --like mule");
    let before = game.party().clone();
    let reply = game.run("rules use d20");
    for part in [
        "Dimwall: 689 gp wt → 70.3 lb",
        "Electrum pieces are not in these rules",
        "Strength 18/40",
    ] {
        assert_has(&reply, part);
    }
    assert_eq!(figures(&game.carrier("Bess")["limits"]), [230., 460., 690.]);
    assert_has(&effects(&game.carrier("Drudge")), "max Dex +0");
    assert_eq!(
        (census(game.party()), game.cash("Ground")),
        (census(&before), "805 gp".into())
    );
    game.run("undo");
    assert_eq!(game.party(), &before);
}

#[test]
fn strength_can_change_for_a_while_and_limits_can_be_set_by_hand() {
    let mut game = Game::with("d20", "carrier add Ann --str 14 --boost 'rage +4'");
    assert_eq!(figures(&game.carrier("Ann")["limits"]), [100., 200., 300.]);
    assert_has(&game.run("explain Ann"), "rage +4");
    game.run("carrier set Ann --boost none");
    assert_eq!(figures(&game.carrier("Ann")["limits"]), [58., 116., 175.]);
    game.run("carrier set Ann --limits 500/1,000/2,000");
    assert_eq!(
        figures(&game.carrier("Ann")["limits"]),
        [500., 1000., 2000.]
    );
    game.refuses("carrier set Ann --limits 10,20", "Light, Medium and Heavy");
}
