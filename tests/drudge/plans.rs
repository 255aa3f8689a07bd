//! Hauls, balancing, shedding, reaching, loadouts and trials.

mod exhaustive;
mod sense;

use crate::support::{DEMO, Game, Screen, assert_has, census, inventory, seeded};
use drudge::actions::Draft;
use drudge::actions::plans::{Asker, CarryOut, HaulRequest, Plan, Question, ShedRequest};
use drudge::party::{Carrier, CarrierId, CarrierKind, Role, Speed};
use drudge::rules::builtin_ids;
use proptest::prelude::*;
use serde_json::json;
use std::collections::BTreeSet;

#[test]
fn the_demo_hoard_is_traded_against_pace() {
    let mut game = Game::example(DEMO);
    let plan = game.json("pack");
    // At 6", Dimwall fills his pack, pouch, purse and two sacks, and Drudge what he can bear.
    // Any slower, and it is the room in the packs and three sacks that runs out.
    let (brisk, slow) = (
        90 + 18 + 5 + 200 + (1400 - 1117 - 5),
        90 + 18 + 5 + 205 + 300,
    );
    assert_eq!(
        plan["trade"],
        json!([{"speed": 6, "value": brisk}, {"speed": 3, "value": slow}])
    );
    assert_eq!(game.load("Ground"), 800.);
    game.refuses("pack --speed 9", "splint mail");
    game.run("pack --apply");
    assert_eq!(
        [game.load("Dimwall"), game.load("Drudge"), game.pace()],
        [689. - 5. + 313., 1400., 6.]
    );
    game.run("undo");
    assert_eq!(game.party(), Game::example(DEMO).party());
}

#[test]
fn ditching_takes_all_the_gold_and_keeps_a_light_and_what_is_marked() {
    let mut game = Game::example(DEMO);
    game.script("edit spikes --pinned\nedit 'hand axe' --handy\npack --ditch --apply");
    assert_eq!((game.cash("Ground"), game.pace()), ("0 gp".into(), 6.));
    for kept in [
        "Large shield, Lantern, Splint mail",
        "Long sword",
        "Iron spike ×10",
    ] {
        assert_has(&game.tree("Drudge"), kept);
    }
    assert_has(&game.tree("Dimwall"), "Hand axe");
}

#[test]
fn hands_sacks_and_mounts_are_used_and_unknowns_are_listed() {
    let mut game = Game::with(
        "adnd1e",
        "carrier add Ann --str 18/00\nadd Ground 'large sack, 3000 gp, strange orrery'",
    );
    assert_eq!(game.json("pack")["unknown"], json!(["Strange orrery"]));
    game.run("pack --apply");
    assert_eq!(game.tree("Ann"), "Large sack[400 gp]");
    game.script("undo\nadd Ground 'statue 100 lb worth 900gp'\npack --apply");
    assert_eq!(game.tree("Ann"), "Statue");
    game.script("carrier add Bess --like mule\npack --apply");
    assert_eq!(game.tree("Bess"), "Large sack[400 gp]");
}

#[test]
fn a_chest_goes_whole_if_that_is_best_and_a_found_pack_is_put_on() {
    let mut game = Game::with(
        "5e",
        "carrier add Ann\nadd Ground 'chest of 5000 gp'\npack --apply",
    );
    assert_eq!(game.tree("Ann"), "Chest[5,000 gp]");
    game.script("remove chest --contents\nadd Ground 'backpack, sack, 3000 gp'\npack --apply");
    assert_eq!(game.tree("Ann"), "Sack[1,500 gp], Backpack[1,500 gp]");
}

#[test]
fn at_equal_value_nobody_is_slowed_and_hands_stay_free() {
    let mut game = Game::example("lantern-company");
    let before = ["Brannock", "Ilse", "Tamsin", "Wren"].map(|name| game.load(name));
    game.run("pack --speed 15 --ditch --apply");
    assert_eq!(
        (
            ["Brannock", "Ilse", "Tamsin", "Wren"].map(|name| game.load(name)),
            game.tree("Ground")
        ),
        (before, String::new())
    );
}

#[test]
fn balance_hands_over_a_whole_pack() {
    let mut game = Game::with(
        "5e-variant",
        "carrier add Ann\ncarrier add Bo --str 18\nadd Ann 'backpack, scale mail'\nadd backpack '25 torches'\nbalance --apply",
    );
    assert_eq!(
        (game.tree("Bo"), game.pace()),
        ("Backpack[Torch ×25]".into(), 30.)
    );
}

#[test]
fn a_plan_can_be_trimmed_on_the_screen() {
    let game = Game::example(DEMO);
    let mut screen = Screen::of(&game);
    screen
        .keys("W")
        .tick()
        .shows("[6\" 591 gp]")
        .keys("right")
        .tick()
        .shows("Carry out 618 gp")
        .keys("left")
        .tick();
    screen
        .keys("down down space")
        .shows("[ ]  313 gp")
        .shows("Carry out 278 gp")
        .shows("[6\" 278 gp]")
        .keys("enter");
    assert_eq!(game.joined_by("reader").cash("Ground"), "522 gp");
}

#[test]
fn balance_names_what_holds_the_party_back() {
    assert_has(
        &Game::example(DEMO).run("balance"),
        "Drudge's splint mail allows no more than 6\"",
    );
}

fn two_porters(ann: &str, bo: &str) -> Game {
    Game::with(
        "5e-variant",
        &format!(
            "carrier add Ann\ncarrier add Bo\nadd Ann/worn bag --holds 500 --weight 0 --pinned=no\nadd Bo/worn box --holds 500 --weight 0\nadd bag '{ann}'\nadd box '{bo}'"
        ),
    )
}

#[test]
fn balance_swaps_when_nothing_else_will_do() {
    let mut game = two_porters("anvil 30 lb, bell jar 28 lb", "crate 22 lb, drum kit 20 lb");
    assert_eq!(
        game.json("balance --apply")["moves"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    assert_eq!(
        [game.load("Ann"), game.load("Bo"), game.pace()],
        [50., 50., 30.]
    );
}

#[test]
fn shedding_leaves_the_cheapest_things() {
    let mut game = two_porters(
        "idol 40 lb worth 900gp, brick 7 lb worth 3gp, 6 stones 2 lb worth 1gp, relic 1 lb",
        "anvil 50 lb",
    );
    assert_has(
        &game.run("shed Ann --apply"),
        "back at 30 ft, for 5 gp left behind",
    );
    assert_eq!((game.load("Ann") <= 50., game.speed("Ann")), (true, 30.));
}

#[test]
fn dimwall_digs_for_his_oil_while_drudge_draws() {
    let mut game = Game::example("after-the-hoard");
    let dimwall = [
        "drop the large sack (it may spill)",
        "unsling the backpack and set it on the Ground",
        "dig for the flask of oil among 7 things in the backpack",
    ];
    assert_eq!(game.json("reach Dimwall/oil")["steps"], json!(dimwall));
    assert_eq!(
        game.json("reach 'Drudge/long sword'")["steps"],
        json!(["drop the lantern (it may go out)", "draw the long sword"])
    );
    assert_eq!(game.json("reach lantern")["steps"], json!([]));
    Screen::of(&game)
        .find("oil dimwall")
        .shows("· buried")
        .keys("r enter");
    game.run("reach 'long sword' --apply");
    assert!(game.tree("Dimwall").starts_with("Flask of oil, Clothes"));
    assert!(
        game.tree("Drudge")
            .starts_with("Large shield, Long sword, Splint")
    );
}

#[test]
fn a_loadout_comes_back_but_nothing_is_conjured() {
    let mut game = Game::example(DEMO);
    let sorted = |game: &Game| {
        inventory(game.party())
            .into_iter()
            .map(|(path, _, item)| format!("{path}/{}", item.label()))
            .collect::<BTreeSet<_>>()
    };
    let delve = sorted(&game);
    game.script("loadout save delve\ncarrier add Inn --kind stash\nmove Dimwall/backpack Inn\nmove splint Inn\nmove Dimwall/torch Inn/backpack");
    game.script("move Inn/oil Drudge --qty 2\nmove 'long sword' Drudge/hands --force\nloadout save town\nloadout apply delve");
    assert_eq!(sorted(&game), delve);
    game.script("use Dimwall/backpack/torch --qty 2\nremove lantern\nloadout apply town");
    let reply = game.run("loadout apply delve");
    assert_has(&reply, "Torch is 2 short of 8.");
    assert_has(&reply, "Lantern is missing.");
    assert_eq!(census(game.party())["Torch"], 6);
}

#[test]
fn a_trial_stays_private_until_it_is_kept_as_one_edit() {
    let game = Game::example(DEMO);
    let (mut screen, mut other) = (Screen::of(&game), game.joined_by("ann"));
    screen
        .keys("t d d T")
        .shows("689 gp")
        .find("staff")
        .keys("t d")
        .command("add Ground 'small sack'")
        .command("move Ground/gp Ground/sack --fit");

    other.run("add Drudge candle");
    assert_eq!(other.load("Dimwall"), 689.);
    screen.keys("t");
    assert_eq!(
        (other.load("Dimwall"), other.tree("Ground")),
        (589., "700 gp, Staff, Small sack[100 gp]".into())
    );
    screen.keys("u");
    assert_eq!([other.load("Dimwall"), other.load("Drudge")], [689., 1122.]);
}

#[track_caller]
fn assert_sound(plan: &Plan, game: &Game, speed: Speed) {
    let mut draft = Draft::new(game.ledger());
    CarryOut {
        plan: plan.clone().into(),
        left_out: BTreeSet::new(),
    }
    .apply(&mut draft)
    .unwrap();
    let (before, after) = (game.party(), draft.party());
    assert_eq!(
        (after, census(after)),
        (plan.after().party(), census(before))
    );
    assert!(draft.overfilled().is_empty());
    assert!(draft.ledger().going() >= Some(speed), "{:?}", plan.moves);
    let armour = before
        .carriers()
        .flat_map(|carrier| &carrier.worn)
        .filter(|item| item.kind.role == Role::Armour);
    for item in before
        .items()
        .filter(|item| item.state.pinned)
        .chain(armour.map(AsRef::as_ref))
    {
        assert_eq!(after.spot_of(item.id), before.spot_of(item.id));
    }
    for carrier in after.carriers().filter(|carrier| {
        carrier.kind == CarrierKind::Character && game.ledger().rules().needs_stowing()
    }) {
        let loose = |carrier: &Carrier| carrier.carried.iter().map(|row| row.qty).sum::<u32>();
        assert!(loose(carrier) <= loose(before.carrier(carrier.id).unwrap()));
    }
}

fn things(names: &'static [&'static str], most: usize) -> impl Strategy<Value = Vec<&'static str>> {
    prop::collection::vec(prop::sample::select(names), 1..most)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn plans_are_legal_and_keep_their_word_in_every_ruleset(
        rules in prop::sample::select(builtin_ids().collect::<Vec<_>>()),
        gear in prop::collection::vec(things(&["backpack", "belt", "3 sacks", "6 torches", "leather", "rope", "bag of holding", "12 spikes", "rations"], 7), 1..4),
        loot in things(&["900 gp", "3000 sp", "idol 40 lb worth 300gp", "4 urns 9 lb worth 50gp", "2 sacks", "shield", "ruby worth 90gp", "odd key", "backpack", "bag of holding", "7 rations"], 7),
        extras in things(&["carrier add Bess --like mule", "carrier set P0 --rides Bess", "carrier add Cart --like cart", "carrier set Bess --pulls Cart", "edit P0/rope --pinned", "add P0/hands torch", "move Ground/gp Ground/sack --fit", "add P0/backpack 'lump 25 lb'"], 6),
        ditch: bool,
    ) {
        let mut game = Game::new(rules).unsaved();
        gear.iter().enumerate().for_each(|(i, gear)| game.script(&format!("carrier add P{i}\nadd P{i} '{}'", gear.join(";"))));
        game.run(&format!("add Ground '{}'", loot.join(";")));
        extras.iter().for_each(|line| _ = game.try_run(line));
        let pace = game.ledger().going().unwrap();
        assert_sound(&Question::Balance.answer(game.ledger(), &Asker::default()).unwrap().plan, &game, pace);
        let shed = Question::Shed(ShedRequest { carrier: game.party().carrier_named("P0").unwrap().id, ditch });
        assert_sound(&shed.answer(game.ledger(), &Asker::default()).unwrap().plan, &game, pace);
        prop_assume!(pace > Speed::ZERO);
        assert_sound(&Question::Haul(HaulRequest { from: CarrierId::GROUND, speed: None, ditch }).answer(game.ledger(), &Asker::default()).unwrap().plan, &game, pace);
    }
}
