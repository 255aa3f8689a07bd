//! The GM's desk: loot text, sharing, paying, the log and the recap.

use crate::support::{DEMO, Game, Screen, assert_has, inventory};
use drudge::actions::phrase::Reader;
use drudge::party::{Item, Money, Size};
use drudge::rules::{Load, Rules};

pub const HOARD: &str =
    "800 gp, 3 torches, 2x potion of healing, ruby worth 500gp, silver idol 12 lb";

/// Each part as "label = pounds, gold pieces".
fn read(text: &str) -> Vec<String> {
    let rules = Rules::builtin("5e").unwrap();
    let shown = |figure: Option<String>| figure.unwrap_or("?".into());
    let describe = |item: Item| {
        format!(
            "{} = {}, {}",
            item.label(),
            shown(rules.load_of(&item, item.qty).map(Load::decimal)),
            shown(rules.value(&item).map(Money::decimal))
        )
    };
    Reader::new(&rules, Size::Medium)
        .read(text, None)
        .things()
        .into_iter()
        .map(|reading| describe(reading.item))
        .collect()
}

#[test]
fn loot_is_read_as_it_is_said() {
    assert_eq!(
        read(HOARD),
        [
            "800 gp = 16, 800",
            "Torch ×3 = 3, 0.03",
            "Potion of healing ×2 = 1, 100",
            "Ruby = 0, 500",
            "Silver idol = 12, ?"
        ]
    );
    let cases: [(&str, &[&str]); 27] = [
        (
            "two hundred gp and twenty-five silver",
            &["200 gp = 4, 200", "25 sp = 0.5, 2.5"],
        ),
        ("1.5k gp, sp 50", &["1,500 gp = 30, 1500", "50 sp = 1, 5"]),
        (
            "half a dozen torches and a pair of daggers",
            &["Torch ×6 = 6, 0.06", "Dagger ×2 = 2, 4"],
        ),
        ("two handed sword +1", &["Two handed sword +1 = 6, 450"]),
        ("100 feet of silk rope", &["Silk rope, 50 ft ×2 = 10, 20"]),
        (
            "a week of rations; rations (5 days)",
            &["Rations ×7 = 14, 3.5", "Rations ×5 = 10, 2.5"],
        ),
        ("1,000 ball bearings", &["Ball bearings = 2, 1"]),
        ("500 gp worth of spices", &["Spices = ?, 500"]),
        ("wand of 7 sorrows", &["Wand of 7 sorrows = 1, ?"]),
        ("50 ft rope", &["Hempen rope, 50 ft = 10, 1"]),
        ("2 x 50' rope", &["Hempen rope, 50 ft ×2 = 20, 2"]),
        ("rope, 50 ft", &["Hempen rope, 50 ft = 10, 1"]),
        ("10' pole", &["Pole, 10 ft = 7, 0.05"]),
        ("30 ft ribbon", &["30 ft ribbon = ?, ?"]),
        ("1,200 gp", &["1,200 gp = 24, 1200"]),
        (
            "12gp 5 silver pieces",
            &["12 gp = 0.24, 12", "5 sp = 0.1, 0.5"],
        ),
        (
            "- torch x4\r\n\r\n- a dagger and 2 sacks",
            &["Torch ×4 = 4, 0.04", "Dagger = 1, 2", "Sack ×2 = 1, 0.02"],
        ),
        ("block and tackle", &["Block and tackle = 5, 1"]),
        ("three rubies (50 gp each)", &["Ruby ×3 = 0, 150"]),
        ("3 pearls worth 100gp total", &["Pearl ×3 = 0, 100"]),
        ("crown, worth 1,500 gp, 2 lb", &["Crown = 2, 1500"]),
        ("3 silver cups", &["Silver cups ×3 = ?, ?"]),
        ("arrows", &["Arrow ×20 = 1, 1"]),
        ("1 arrow", &["Arrow = 0.05, 0.05"]),
        ("longsword +1", &["Longsword +1 = 3, 415"]),
        (
            "crossbow, heavy; 5 days of rations",
            &["Heavy crossbow = 18, 50", "Rations ×5 = 10, 2.5"],
        ),
        ("statue 1½ kg", &["Statue = 3.3, ?"]),
    ];
    for (text, expected) in cases {
        assert_eq!(read(text), expected, "{text}");
    }
}

#[test]
fn a_near_miss_is_offered_and_never_assumed() {
    let mut game = Game::new("5e");
    assert_has(
        &game.run("add Ground 'longswrod'"),
        "Did you mean Longsword?",
    );
    assert_eq!(game.tree("Ground"), "Longswrod");
    game.refuses(
        "add Ground 'torch, 1.5 cp'",
        "cannot be paid in whole coins",
    );
    game.refuses("add Ground '1.5 torches'", "not a whole number");
    game.refuses("add Ground 'torch; 12'", "does not say what");
}

#[test]
fn coins_in_a_bag_are_coins() {
    let mut game = Game::with(
        "5e",
        "add Ground 'a sack of 300 sp, urn containing 20 gp, quiver with 20 arrows'",
    );
    assert_eq!(
        game.tree("Ground"),
        "Sack[300 sp], Urn[20 gp], Quiver[Arrow ×20]"
    );
    game.refuses("add Ground '2 sacks of 100 gp'", "in each, or in all");

    game.refuses("add Ground '3 torches, 2 daggers' --qty 5", "one at a time");
}

#[test]
fn a_split_hangs_up_spare_sacks_and_says_what_stays_loose() {
    let mut game = Game::example(DEMO);
    assert_has(&game.run("split Ground"), "Loose on Drudge: 195 gp.");
    assert_has(
        &game.tree("Dimwall"),
        "Small sack[100 gp], Small sack[100 gp], Small sack[",
    );
}

fn party_of_four() -> Game {
    let script: String = ["Ann", "Bo", "Cy", "Di"]
        .map(|name| format!("carrier add {name}\nadd {name} 'backpack, pouch'\n"))
        .concat();
    Game::with("5e", &script)
}

#[test]
fn a_hoard_is_entered_split_and_given_away_in_twenty_keys_and_undone() {
    let game = party_of_four();
    let mut screen = Screen::of(&game);
    screen
        .keys("0 a")
        .type_text(HOARD)
        .keys("enter S enter")
        .find("ruby")
        .keys("space 3 space");
    assert!(
        screen.presses - HOARD.len() <= 20,
        "{} keys",
        screen.presses - HOARD.len()
    );
    let after = game.joined_by("reader");
    assert_eq!(
        ["Ann", "Cy", "Ground"].map(|name| after.tree(name)),
        [
            "Backpack, Pouch[200 gp]",
            "Backpack[Ruby], Pouch[200 gp]",
            "Torch ×3, Potion of healing ×2, Silver idol"
        ]
    );
    screen.keys("u u u");
    assert_eq!(game.joined_by("reader").party(), game.party());
}

#[test]
fn one_key_walks_through_the_unknown_weights() {
    let game = Game::with("5e", "add Ground 'orrery, torch, idol, odd gadget'");
    Screen::of(&game)
        .keys("w")
        .shows("orrery weigh? (2 more)")
        .keys("4 enter enter")
        .shows("odd gadget")
        .keys("1 enter");
    assert_has(&game.joined_by("reader").run("show"), "Ground: 6+? lb");
}

#[test]
fn shares_leave_out_animals_the_absent_and_dropped_sacks() {
    let mut game = party_of_four();
    game.script("carrier add Bess --like mule\ncarrier add Fund --kind stash\ncarrier set Di --away\nadd Ann/pouch '50 gp'\nmove Ann/pouch Ground");
    game.script("add Ground chest\nadd chest '71 gp'\nsplit Ground --half Cy --fund Fund");
    assert_eq!(
        ["Ann", "Bo", "Cy", "Di", "Bess", "Fund"].map(|name| game.cash(name)),
        ["20 gp", "20 gp", "10 gp", "0 gp", "0 gp", "20 gp"]
    );
    assert_eq!(game.tree("Ground"), "Pouch[50 gp], Chest[1 gp]");
}

#[test]
fn valuables_are_dealt_as_evenly_as_they_allow() {
    let mut game = party_of_four();
    game.run("add Ground '2 rubies worth 300gp, 3 pearls worth 200gp, odd gadget'");
    assert_has(
        &game.run("deal Ground --among Ann,Bo"),
        "Ann gets Ruby ×2 (600 gp); Bo gets Pearl ×3 (600 gp)",
    );
    game.run("add Ground 'diamond worth 500gp, 50 agates worth 10gp'");
    assert_has(
        &game.run("deal Ground --among Cy,Di"),
        "Cy gets Diamond (500 gp); Di gets Agate ×50 (500 gp)",
    );
    assert_eq!(game.tree("Ground"), "Odd gadget");
}

#[test]
fn paying_gathers_coins_makes_change_and_refuses_too_little() {
    let mut game = party_of_four();
    game.script("add Ann/pouch '2 gp, 3 cp'\nadd Ann/backpack '1 pp, 1 gp'");
    game.run("pay Ann 3gp");
    assert_eq!(game.tree("Ann"), "Backpack[1 pp], Pouch[3 cp]");
    assert_has(
        &game.run("pay Ann 1gp 5sp --to Bo"),
        "with 8 gp 5 sp in change",
    );
    assert_eq!(
        [game.cash("Ann"), game.cash("Bo")],
        ["8 gp 5 sp 3 cp", "1 gp 5 sp"]
    );
    game.refuses("pay Ann 9gp", "4 sp 7 cp short");
}

#[test]
fn buying_selling_and_exchanging_use_the_right_prices() {
    let mut game = Game::with("5e", "carrier add Ann\nadd Ann '2000 cp, 300 sp'");
    assert_has(
        &game.run("exchange Ann --into gp"),
        "into 50 gp, saving 45 lb",
    );
    game.run("buy Ann \"longsword, 40 arrows, explorer's pack\"");
    assert_eq!(game.cash("Ann"), "23 gp");
    game.refuses("buy Ann plate", "short");
    game.refuses("buy Ann 'odd gadget'", "no known price");
    game.script(
        "sell longsword\nsell arrows --qty 10 --share 100\nadd Ann 'ruby worth 500gp'\nsell ruby",
    );
    assert_eq!(game.cash("Ann"), "531 gp");
}

#[test]
fn everything_dropped_goes_back_where_it_was() {
    let mut game = Game::example(DEMO);
    let before = inventory(game.party());
    game.script("move Dimwall/torch Ground\nmove Dimwall/torch Ground --qty 2\nmove Drudge/oil Ground\nmove Dimwall/oil Ground\ndrop-pack Dimwall");
    assert_has(&game.tree("Ground"), "Torch ×3, Flask of oil ×4");
    game.script("pick-up Dimwall\npick-up Drudge");
    assert_eq!(inventory(game.party()), before);
}

#[test]
fn things_are_found_by_name_tag_or_note_and_supplies_are_counted() {
    let mut game = Game::example(DEMO);
    game.run("edit Dimwall/potion --tags healing");
    game.run("edit Drudge/dagger --note sheathed");
    assert_has(&game.run("find ropes"), "Drudge/Backpack/outside");
    assert_has(&game.run("find healing"), "Dimwall/Belt/Large belt pouch");
    assert_has(&game.run("find sheath"), "Dagger");
    let mut first = |order: &str| {
        game.run(&format!("find --sort {order}"))
            .lines()
            .nth(1)
            .unwrap()
            .split("  ")
            .next()
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        ["weight", "value", "density"].map(&mut first),
        ["800 gp", "800 gp", "Garlic"]
    );
    let supplies = game.run("supplies");
    let total: Vec<_> = supplies
        .lines()
        .find(|line| line.starts_with("The party's"))
        .unwrap()
        .split_whitespace()
        .skip(2)
        .take(4)
        .collect();
    // Eight torches, a candle, and four flasks of four hours each. The Ground's coins are not theirs yet.
    assert_eq!(total.join(" "), "7 24.5 40 20");
}

#[test]
fn the_log_follows_an_item_through_splits_merges_and_packs() {
    let mut game = party_of_four();
    game.script("add Ground '3 rubies'\nadd Di torch\nmove ruby Ann --qty 1\nmove Ann/backpack Bo\nsell Ground/ruby --price 5gp");
    let texts = |json: serde_json::Value| {
        json.as_array()
            .unwrap()
            .iter()
            .map(|entry| {
                entry["text"]
                    .as_str()
                    .unwrap()
                    .split(' ')
                    .take(2)
                    .collect::<Vec<_>>()
                    .join(" ")
            })
            .collect::<Vec<_>>()
    };
    assert_eq!(
        texts(game.json("log --item Bo/ruby")),
        ["added Ruby", "moved Ruby", "moved Backpack"]
    );
    assert_eq!(texts(game.json("log --carrier Di")), ["added Torch"]);
}

#[test]
fn the_recap_covers_the_night_and_leaves_out_what_was_undone() {
    let mut game = party_of_four();
    game.script(&format!("add Ann '100 gp'\nmark Night 12\nadd Bo '{HOARD}'\nadd Bo '5000 pp'\nundo\nuse torch\nbuy Ann rope\nedit idol --value 40gp"));
    let recap = game.run("recap");
    let expected = "- **Gained:** 800 gp; Ruby; Silver idol; Torch ×3\n- **Magic:** Potion of healing ×2\n- **Bought:** Hempen rope, 50 ft\n- **Spent:** 1 gp\n- **Used up:** Torch\n- **Treasure won:** 1,340 gp\n";
    assert_has(&recap, "Since the start of Night 12");
    assert_has(&recap, expected);
}

#[test]
fn spare_sacks_come_out_of_a_mules_saddlebags_to_take_coins() {
    let mut game = Game::with(
        "ose",
        "carrier add Mule --like mule\nadd Mule 'saddlebags, 2 large sacks'\nadd Ground '3000 gp'",
    );
    game.run("move Ground/gp Mule --fit");
    // Saddlebags hold 300 coins, and a large sack 600.
    assert_eq!(game.cash("Mule"), "1,500 gp");
}
