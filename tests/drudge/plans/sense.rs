//! What a player expects of a plan.

use crate::support::{DEMO, Game, Screen, assert_has, census};
use drudge::actions::plans::{Asker, Question};
use serde_json::json;

const COMPANY: &str = "lantern-company";

fn example(id: &str, script: &str) -> Game {
    let mut game = Game::example(id).unsaved();
    game.script(script);
    game
}

#[test]
fn shedding_hands_things_over_and_failing_that_keeps_potions_and_gold() {
    let mut game = example(COMPANY, "shed Ilse --apply");
    assert_eq!(
        (game.speed("Ilse"), game.cash("Ilse")),
        (25., Game::example(COMPANY).cash("Ilse"))
    );
    assert_eq!(game.tree("Ground"), Game::example(COMPANY).tree("Ground"));

    let mut game = example(
        COMPANY,
        "carrier set Brannock --away\ncarrier set Tamsin --away\ncarrier set Wren --away",
    );
    let worth = |game: &mut Game| {
        game.rows("Ground")
            .iter()
            .filter_map(|row| row["value"].as_f64())
            .sum::<f64>()
    };
    let (before, cash) = (worth(&mut game), game.cash("Ilse"));
    game.run("shed Ilse --apply");
    assert_eq!((game.speed("Ilse"), game.cash("Ilse")), (25., cash));
    assert_has(&game.tree("Ilse"), "Potion of healing ×2");
    assert!(worth(&mut game) - before < 9.);
}

#[test]
fn what_keeps_people_alive_goes_only_when_the_user_says_so() {
    let script = "carrier add Ann --str 3\nadd Ann \"backpack, 10 potions of healing, thieves' tools, shortbow, 20 arrows, rations, torch, 4 daggers\"";
    let mut game = Game::with("5e-variant", script);
    assert_has(&game.run("shed Ann --apply"), "can spare is too little");
    assert_eq!(game.tree("Ground"), "");
    game.run("shed Ann --ditch --apply");
    assert_eq!(game.speed("Ann"), 30.);
}

#[test]
fn finds_go_before_coins() {
    let script = "carrier add Ann --str 4\nadd Ann backpack\nadd Ground '9000 gp, +1 longsword, potion of flying, odd idol 2 lb'\npack --apply";
    let game = Game::with("5e-variant", script);
    assert!(
        game.tree("Ground").ends_with(" gp") && !game.tree("Ground").contains(", "),
        "{}",
        game.tree("Ground")
    );
}

#[test]
fn one_haul_repacks_for_the_pace_and_takes_the_loot() {
    let mut game = example(COMPANY, "pack --speed 25 --apply");
    assert_eq!((game.pace(), game.tree("Ground")), (25., String::new()));
}

#[test]
fn a_handy_thing_is_brought_within_reach() {
    let mut game = example(COMPANY, "edit Ilse/healer --handy\nbalance --apply");
    assert_eq!(
        (game.pace(), game.json("reach Ilse/healer")["ready"].clone()),
        (25., json!("within reach"))
    );
}

#[test]
fn a_member_gets_their_speed_back_though_the_pace_stays() {
    let mut game = example(
        "salt-road",
        "move Hild/waraxe Oswin/backpack\nbalance --apply",
    );
    assert_eq!([game.speed("Oswin"), game.pace()], [30., 20.]);
}

#[test]
fn a_tier_that_changes_nothing_is_worth_nothing() {
    let plan = Game::example("salt-road").json("shed Pell");
    assert_eq!(
        (&plan["summary"], &plan["moves"]),
        (
            &json!("Pell can gain no speed by shedding things."),
            &json!([])
        )
    );
}

#[test]
fn what_was_thrown_away_stays_and_a_trifle_buys_no_slower_pace() {
    let game = example(
        DEMO,
        "move Dimwall/staff Ground\nmove Dimwall/backpack/torch Ground\npack --apply",
    );
    assert_has(&game.tree("Ground"), "Staff, Torch ×7");
    let script = "carrier add Ann\nadd Ann/worn bag --holds 500 --weight 0\nadd Ground 'idol 50 lb worth 900gp, 300 cp'";
    assert_eq!(
        Game::with("5e-variant", script).json("pack")["trade"],
        json!([{"speed": 30, "value": 900}])
    );
}

#[test]
fn coins_dragged_onto_a_name_fill_spare_sacks_and_the_rest_stay() {
    let game = Game::example(DEMO);
    Screen::of(&game).keys("0 down space 1 space");
    // The room in his pack, pouch and purse, three small sacks, and the room that those leave in the pack.
    let taken = 75 + 18 + 5 + 3 * 100 + 3 * 5;
    let mut game = game.joined_by("reader");
    assert_eq!(game.cash("Ground"), format!("{} gp", 800 - taken));
    assert!(
        game.party()
            .carrier_named("Dimwall")
            .unwrap()
            .carried
            .is_empty()
    );
    game.refuses("move Ground/gp Dimwall", "Loose coins need");

    let script = "carrier add Ann --str 20\nadd Ann 'backpack, sack'\nadd Ground '4000 gp'\nmove gp Ann --fit";
    assert_eq!(Game::with("5e", script).cash("Ground"), "1,000 gp");
}

#[test]
fn a_bare_mule_takes_what_ties_on_and_the_spare_sacks() {
    let script = "carrier add Bess --like mule\nadd Ground '4000 gp, ruby worth 50gp, rug 30 lb worth 90gp'\npack --apply";
    let mut game = Game::with("5e", script);
    assert_eq!(game.tree("Bess"), "Rug");
    game.script("add Ground '2 sacks'\npack --apply");
    assert_eq!(game.cash("Bess"), "3,000 gp");
    assert_eq!(game.party().carrier_named("Bess").unwrap().carried.len(), 3);
}

#[test]
fn the_headline_follows_the_ticks() {
    let game = Game::example(COMPANY);
    let mut screen = Screen::of(&game);
    screen
        .keys("=")
        .tick()
        .shows("from 15 ft to 25 ft")
        .keys("space");
    screen.shows("stays 15 ft").hides("to 25 ft");
}

#[test]
fn a_players_plan_takes_nothing_from_another_players_character() {
    let mut game = Game::example(COMPANY);
    game.script("carrier set Ilse --player ilse\ncarrier set Wren --player wren");
    let mut wren = game.joined_by("wren");
    assert_eq!(wren.json("balance --apply")["moves"], json!([]));
    wren.refuses("shed Ilse", "another player's");
    wren.run("pack --apply");
    assert_eq!(wren.tree("Ilse"), game.tree("Ilse"));
    assert_eq!(
        game.joined_by("ilse").json("balance --apply")["party_speed"],
        25
    );
}

#[test]
fn a_search_that_is_stopped_gives_no_plan() {
    let asker = Asker::default();
    asker.stop.now();
    assert!(
        Question::Balance
            .answer(Game::example(COMPANY).ledger(), &asker)
            .is_err()
    );
}

#[test]
fn a_deal_among_many_loses_nothing_and_is_even() {
    let mut game = Game::new("5e").unsaved();
    (0..40).for_each(|index| _ = game.run(&format!("carrier add P{index}")));
    (1..=3).for_each(|value| _ = game.run(&format!("add Ground '40 gems worth {value}0 gp each'")));
    let before = census(game.party());
    game.run("deal Ground");
    assert_eq!(census(game.party()), before);
    let worth = |index| {
        game.rows(&format!("P{index}"))
            .iter()
            .filter_map(|row| row["value"].as_f64())
            .sum::<f64>()
    };
    assert_eq!((0..40).map(worth).collect::<Vec<_>>(), [60.; 40]);
}

#[test]
fn a_crawl_is_not_the_pace_to_leave_at() {
    let script = "carrier add Ann --str 4\ncarrier add Bo\nadd Ann 'backpack, 35 torches, leather armor, rope, tent'\nadd Bo backpack
        add Ground 'ruby worth 900gp, statue 200 lb worth 100gp'";
    let mut game = Game::with("5e", script);
    assert_eq!(game.pace(), 5.);
    game.run("pack --apply");
    assert_eq!((game.pace(), game.tree("Ground")), (30., "Statue".into()));
}

#[test]
fn things_go_where_their_shape_allows() {
    let script = "carrier add Ann --str 20\nadd Ann 'pouch, backpack, 30 torches'
        add Ground '5 longswords, 2 anvils (30 lb each) worth 100gp each, potion of healing'\npack --apply";
    let mut game = Game::with("5e", script);
    assert_eq!(game.tree("Ground"), "Longsword, Anvils");
    assert_has(&game.tree("Ann"), "Pouch[Potion of healing]");
    assert_eq!(game.row("Ann", "Longsword")["qty"], 4);
}

#[test]
fn hands_stay_free_and_odd_coppers_stay_for_a_trifle() {
    let script = "carrier add Ann --str 20\nadd Ann 'backpack, 29 torches'
        add Ground 'ruby worth 5000gp, shovel, 9000 cp'\npack --apply";
    assert_eq!(Game::with("5e", script).tree("Ground"), "Shovel, 9,000 cp");
}

#[test]
fn a_pack_that_was_put_down_is_put_on_again() {
    let mut game = example(DEMO, "drop-pack Dimwall");
    assert_eq!(
        game.json("pack --apply")["value"],
        Game::example(DEMO).json("pack")["value"]
    );
    assert_has(&game.tree("Dimwall"), "Backpack[");
}

#[test]
fn a_bag_that_is_only_carried_is_filled_too() {
    let script = "carrier add Ann\nadd Ann/carried 'bag of holding'\nadd bag rope\nadd Ground '9000 gp'\npack --apply";
    assert_eq!(Game::with("5e-variant", script).cash("Ann"), "9,000 gp");
}

#[test]
fn names_are_matched_by_whole_words() {
    let script = "carrier add A\nadd A backpack\nadd Ground 'Jewel-encrusted crown' --weight 3\nadd Ground 'Book of the dead' --weight 3\nadd Ground 'Rusty cog' --weight 1\npack --apply";
    assert_eq!(Game::with("5e", script).tree("Ground"), "Rusty cog");
    let script = "carrier add A --str 8\nadd A 'backpack, chain shirt, hempen rope'\nadd A Heliotrope --weight 0 --value 50gp\nadd A Idol --weight 10 --value 5gp\nshed A --apply";
    assert_eq!(Game::with("5e-variant", script).tree("Ground"), "Idol");
}

#[test]
fn a_small_find_gets_a_hand_if_nothing_else_holds_it() {
    let script = "carrier add A --str 18\nadd Ground 'wand of web'\nadd Ground Anvil --weight 20 --value 20gp --qty 2\npack --apply";
    assert_eq!(Game::with("5e-variant", script).tree("Ground"), "Anvil");
}

#[test]
fn a_found_magic_bag_is_filled_though_it_holds_something() {
    let script =
        "carrier add A\nadd Ground 'bag of holding, 20000 gp'\nadd Ground/bag 1cp\npack --apply";
    assert_eq!(Game::with("5e-variant", script).tree("Ground"), "");
}

#[test]
fn shedding_keeps_a_magic_coffer_and_an_animals_arms_but_may_leave_a_full_chest() {
    let left = |script: &str| {
        Game::with(
            "5e-variant",
            &format!("carrier add A --str 8\n{script} --apply"),
        )
        .tree("Ground")
    };
    let coffer = "add A 'backpack, chain shirt'\nadd A/backpack Coffer --holds 5 --magic --weight 16\nadd A/coffer 1gp\nshed A";
    assert!(!left(coffer).contains("Coffer"));
    assert_eq!(
        left("add A 'chain shirt'\nadd A/hands chest\nadd A/chest 1gp\nshed A"),
        "Chest[1 gp]"
    );
    let mule = "carrier add Mule --like mule\nadd Mule 'spellbook, longsword'\nadd Mule Idol --weight 140 --value 900gp\nshed Mule";
    assert!(!left(mule).contains("Spellbook") && !left(mule).contains("Longsword"));
}

#[test]
fn an_open_plan_is_made_again_when_another_edit_breaks_its_promise() {
    let game = Game::example(DEMO);
    let mut screen = Screen::of(&game);
    screen.keys("W").tick().shows("Carry out 591 gp");
    game.joined_by("ann")
        .run("add Drudge/worn anvil --weight 200");
    screen.tick().tick().hides("Carry out 591 gp");
}

#[test]
fn a_loadout_does_not_fetch_a_renamed_thing_from_hiding() {
    let script = "carrier add A\nadd A 'backpack, iron pot'\nloadout save x\nmove pot Ground\nedit pot --name 'Cursed pot'\nhide pot\nloadout apply x";
    assert_eq!(Game::with("5e", script).tree("A"), "Backpack");
}
