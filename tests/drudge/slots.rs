//! Shadowdark, Cairn and Knave: their worked examples, and both sides of each bound.

use crate::support::{Game, Screen, assert_has};
use serde_json::json;

fn ann(rules: &str, flags: &str, things: &str) -> Game {
    Game::with(
        rules,
        &format!("carrier add Ann {flags}\nadd Ann \"{things}\""),
    )
    .unsaved()
}

/// "10 of 11 slots, Unencumbered".
fn line(game: &mut Game) -> String {
    let shown = game.run("show Ann");
    let line = shown.lines().find_map(|line| line.strip_prefix("Ann: "));
    line.unwrap().into()
}

#[test]
fn shadowdarks_examples() {
    let sheet =
        "dagger, backpack, flint and steel, lantern, 4 oil, flask, grappling hook, rope, 30 gp";
    assert_eq!(
        line(&mut ann("shadowdark", "--str 11", sheet)),
        "10 of 11 slots, Unencumbered"
    );

    let things = "chainmail, greatsword, crawling kit, 21 arrows, 11 gems, 250 gp";
    let mut fighter = ann("shadowdark", "--str 15 --slots 17", things);
    fighter.run("add Ann '50 cp'");
    assert_eq!(line(&mut fighter), "17 of 17 slots, Unencumbered");
    fighter.run("add Ann '1 sp'");
    assert_eq!(line(&mut fighter), "18 of 17 slots, Overloaded");
    assert_eq!(fighter.speed("Ann"), 30.);

    let mut wizard = ann(
        "shadowdark",
        "--str 7",
        "2 backpacks, 4 rations, 3 torches, staff, 100 gp",
    );
    assert_eq!(line(&mut wizard), "7 of 10 slots, Unencumbered");
    wizard.run("add Ann '1 cp'");
    assert_eq!(wizard.load("Ann"), 8.);
    assert_eq!(wizard.json("show")["unit"], "slots");
}

#[test]
fn shadowdarks_small_things_share_slots_by_kind_across_the_carrier() {
    for (things, slots) in [
        ("100 gp", 0.),
        ("101 gp", 1.),
        ("100 gp, 100 cp", 1.),
        ("201 gp", 2.),
        ("20 arrows", 1.),
        ("21 arrows", 2.),
        ("1 arrow, 1 bolt", 2.),
        ("10 spikes", 1.),
        ("11 spikes", 2.),
        ("3 rations", 1.),
        ("4 rations", 2.),
        ("5 rubies, 5 opals", 1.),
        ("5 rubies, 6 opals", 2.),
        ("clothes, holy symbol, thieves' tools", 0.),
        ("plate mail", 3.),
        ("mithral plate mail", 2.),
        ("mithral chainmail", 1.),
        ("a jade frog worth 40 gp", 1.),
        ("a jade ox worth 400 gp (3 slots)", 3.),
    ] {
        assert_eq!(ann("shadowdark", "", things).load("Ann"), slots, "{things}");
    }
    let mut game = ann("shadowdark", "", "backpack, 10 arrows, 60 gp");
    game.script("add Ann/carried '10 arrows, 60 sp'");
    assert_eq!(game.load("Ann"), 2.);
    game.run("pay Ann 60");
    assert_eq!(game.load("Ann"), 1.);
    assert_has(&game.run("explain Ann"), "Small things, taken together");
}

#[test]
fn cairns_examples() {
    let mut game = ann(
        "cairn",
        "",
        "chainmail, sword, shield, rations, torch, chalk, 60 gp",
    );
    assert_eq!(line(&mut game), "6 of 10 slots, Unencumbered");
    game.run("add Ann 'tent, rope'");
    assert_eq!(line(&mut game), "9 of 10 slots, Unencumbered");
    game.run("add Ann fatigue");
    assert_eq!(line(&mut game), "10 of 10 slots, Full");
    assert_eq!(game.carrier("Ann")["effects"], json!(["HP is 0"]));
    game.run("add Ann fatigue");
    assert_eq!(game.carrier("Ann")["effects"][0], "must drop something");

    let mut mule = ann("cairn", "--like mule", "tent, animal feed, chest, rope");
    assert_eq!(line(&mut mule), "6 of 6 slots, Unencumbered");
    assert_eq!(mule.carrier("Ann")["effects"], json!([]));
    for (like, slots) in [("horse", 4), ("cart", 4), ("wagon", 8)] {
        assert_eq!(
            ann("cairn", &format!("--like {like}"), "chalk").carrier("Ann")["limits"],
            json!([slots])
        );
    }
}

#[test]
fn cairns_purse_pack_cart_and_slots_by_hand() {
    for (things, slots) in [
        ("99 gp", 0.),
        ("99 gp, 10 sp", 1.),
        ("5000 gp", 1.),
        ("idol (bulky)", 2.),
        ("idol (petty)", 0.),
        ("scroll, spellbook", 1.),
    ] {
        assert_eq!(ann("cairn", "", things).load("Ann"), slots, "{things}");
    }
    assert_eq!(
        ann("cairn", "", "backpack, 7 mirrors").tree("Ann"),
        "Backpack[Mirror ×6], Mirror"
    );
    assert_eq!(
        line(&mut ann("cairn", "--slots 12", "11 mirrors")),
        "11 of 12 slots, Unencumbered"
    );
    assert_eq!(
        line(&mut ann("cairn", "--slots 12", "12 mirrors")),
        "12 of 12 slots, Full"
    );
    let mut game = ann("cairn", "", "chalk");
    game.script("carrier add Cart --like cart\nadd Cart tent\ncarrier set Ann --pulls Cart");
    assert_eq!(game.load("Ann"), 2.);
    game.script("carrier add Dob --like horse\ncarrier set Ann --pulls none --rides Dob");
    assert_eq!(game.carrier("Dob")["load"], 0);
}

#[test]
fn fatigue_stays_on_its_bearer_until_a_night_with_food() {
    let mut game = ann("cairn", "", "backpack, 2 fatigue");
    assert_eq!(game.tree("Ann"), "Backpack, Fatigue ×2");
    game.refuses("move fatigue Ground", "cannot be put down");
    game.refuses("move fatigue backpack", "cannot be put down");
    game.run("wait 1 day");
    assert_eq!(game.load("Ann"), 2.);
    game.run("add Ann rations");
    assert_has(&game.run("wait 1 day"), "Rest cleared Fatigue for Ann");
    assert_eq!(game.load("Ann"), 1.);
}

#[test]
fn cairns_torches_and_oil_are_spent_by_the_lighting() {
    let mut game = ann("cairn", "", "torch, lantern, oil");
    assert_eq!(game.json("supplies")["lightings"], 9);
    game.script(
        "light torch\nwait 5 h\ndouse torch\nlight torch\ndouse torch\nlight torch\nlight lantern",
    );
    assert_eq!(game.json("supplies")["lightings"], 5);
    assert_eq!(game.json("supplies")["endless_light"], false);
    game.run("douse torch");
    assert_eq!(game.tree("Ann"), "Lantern, Oil can");
}

#[test]
fn knaves_examples() {
    let things = "brigandine, shield, sword, 2 rations, rope, 2 torches";
    assert_eq!(
        line(&mut ann("knave", "--slots 12", things)),
        "10 of 12 slots, Unencumbered"
    );
    let mut game = ann("knave", "--slots 11", "full plate, halberd, helmet, 200 cp");
    assert_eq!(line(&mut game), "11 of 11 slots, Unencumbered");
    game.run("add Ann '1 cp'");
    assert_eq!(line(&mut game), "12 of 11 slots, Overloaded");
    let mut game = ann(
        "knave",
        "--slots 14",
        "gambeson, dagger, bow, 20 arrows, 3 spellbooks, 250 cp",
    );
    assert_eq!(line(&mut game), "11 of 14 slots, Unencumbered");
    assert_has(&game.run("buy Ann 'padlock'"), "20 cp");
    game.run("pay Ann 30");
    assert_eq!(game.cash("Ann"), "200 cp");
}

#[test]
fn a_further_slot_game_is_data_alone() {
    let mut game = Game::with("5e", "carrier add Ann");
    let text = r#"(id: "mice", name: "Mice", like: "knave", catalogue: None, capacity: Fixed(bounds: [6]),
        counting: (step: "1", round: Up, within: Carrier, kinds: ["seed"], coins: PerUnit(coins: 250, free: 250)),
        items: [(item: (name: "Seed", lot: 5, weight: "1 slot")), (item: (name: "Needle", weight: "2 slots"))], // ours
    )"#;
    let file = game.file("mice.ron", text);
    game.script(&format!(
        "rules use {file}\nadd Ann '6 seeds, needle, thimble, 251 cp'"
    ));
    assert_eq!(
        line(&mut game.joined_by("bo")),
        "6 of 6 slots, Unencumbered"
    );
    let file = game.file("bad.ron", text.replace("step: \"1\"", "step: \"0\""));
    game.refuses(&format!("rules use {file}"), "line 2: step must be above 0");
}

#[test]
fn forms_ask_only_for_what_the_game_uses() {
    let form = |rules, keys| Screen::of(&ann(rules, "", "rope")).keys(keys).text();
    for (rules, keys, has, lacks) in [
        (
            "knave",
            "c",
            &["Slots"][..],
            &["Strength", "speed", "weight", "Size"][..],
        ),
        (
            "shadowdark",
            "c",
            &["Strength", "Slots"],
            &["speed", "weight"],
        ),
        (
            "pf2e",
            "c",
            &["Strength", "Ancestry", "Hefty Hauler"],
            &["Slots", "weight", "Powerful"],
        ),
        (
            "cairn",
            "G e",
            &["Slots"],
            &["Weight", "Bulk", "attunement"],
        ),
        (
            "pf2e",
            "G e",
            &["Bulk", "Made for", "investiture"],
            &["Weight", "awkward"],
        ),
    ] {
        let form = form(rules, keys);
        has.iter().for_each(|label| assert_has(&form, label));
        assert!(!lacks.iter().any(|label| form.contains(label)), "{form}");
    }
}

#[test]
fn treasure_is_read_in_the_slot_games_words() {
    for (rules, text, slots) in [
        ("shadowdark", "Statue (2 gear slots, 80 gp)", 2.),
        ("shadowdark", "an idol (200 gp, takes up 3 gear slots)", 3.),
        ("shadowdark", "small mirror (free to carry)", 0.),
        ("shadowdark", "6 silver spoons (5 per slot, 2 gp each)", 2.),
        ("cairn", "bag of 50 gp", 0.),
    ] {
        assert_eq!(
            Game::with(rules, &format!("carrier add A\nadd A '{text}'")).load("A"),
            slots,
            "{text}"
        );
    }
    let mut game = Game::with(
        "cairn",
        "add Ground 'Gambeson (+1 Armor), salve (heals 1d4, 1 use)'",
    );
    assert_eq!(game.rows("Ground")[0]["magic"], false);
    assert_has(&game.run("use salve"), "leaving 0");
}

#[test]
fn knave_counts_in_copper_and_no_slot_game_mints_platinum() {
    let mut game = Game::with(
        "knave",
        "carrier add A\nadd A 'gem worth 300, 1500 cp'\nsell gem",
    );
    assert_has(&game.run("statement A"), "1,800");
    assert_has(&game.run("recap"), "= 1,800 cp");
    game.refuses("exchange A", "no coins that are worth changing");
    let mut game = Game::with("shadowdark", "carrier add A\nadd A '85 gp, 50 sp'");
    assert_has(&game.run("exchange A"), "50 sp into 5 gp");
}

#[test]
fn a_bonus_is_not_taken_for_a_score() {
    Game::new("knave").refuses("carrier add A --slots +2", "not a bonus");
    Game::new("shadowdark").refuses("carrier add A --str +3", "not its modifier");
}

#[test]
fn fatigue_goes_only_with_rest_or_its_bearer() {
    let mut game = Game::with(
        "cairn",
        "carrier add A\nadd A 'backpack, rations'\nadd A/backpack fatigue",
    );
    game.refuses("sell fatigue --price 1gp", "cannot be sold");
    game.run("wait 1 day");
    assert_eq!(game.load("A"), 1.);
    game.script("remove backpack --contents\nadd A fatigue\ncarrier remove A");
    assert_eq!(game.tree("Ground"), "");
}

#[test]
fn a_house_rule_adds_to_the_game_that_it_is_like() {
    let mut game = Game::new("5e");
    let use_rules = |game: &mut Game, rest: &str| {
        let file = game.file("house.ron", format!(r#"(id: "x", name: "X", {rest})"#));
        game.try_run(&format!("rules use {file}"))
    };
    let by_body = r#"like: "knave", capacity: BodyWeight(base: 1, increment: 1, for_weight: "1 lb or 0 slots", for_height: 1, allowance: [])"#;
    assert_has(
        &use_rules(&mut game, by_body).unwrap_err().to_string(),
        "only for a game of weights",
    );
    use_rules(
        &mut game,
        r#"like: "pf1e", items: [(item: (name: "Gnome hook", weight: "3 lb"))]"#,
    )
    .unwrap();
    game.run("add Ground 'iron pot, gnome hook'");
    assert_eq!(game.load("Ground"), 4. + 3.);
    use_rules(&mut game, r#"like: "knave", counting: (step: "1", round: Up, within: Carrier, kinds: ["Seed", "Nut"], coins: PerUnit(coins: 100))"#).unwrap();
    game.script("carrier add A\nadd A seed --weight 1/5\nadd A nut --weight 1/5");
    assert_eq!(game.load("A"), 2.);
}

#[test]
fn the_markdown_export_is_not_read_back_as_loot() {
    let mut game = Game::with("knave", "carrier add Kit\nadd Kit sword");
    let markdown = game.run("export --format md");
    let file = game.file("party.md", markdown);
    game.refuses(&format!("import {file}"), "Markdown export");
}
