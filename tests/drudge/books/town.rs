//! Back in town.

use super::{party, treasure};
use crate::snapshots::check;
use crate::support::{Game, Screen, assert_has};
use serde_json::json;

/// Each of six has room for 1,200 coins: 400 in a backpack, 600 in a large sack and 200 in a small one.
#[test]
fn an_ose_night_of_two_trips_is_settled_in_three_keys() {
    let mut game = Game::new("ose");
    let company = ["Aldo", "Brie", "Cob", "Dara", "Eck", "Fen"];
    for (name, share) in company
        .into_iter()
        .zip(["full", "full", "full", "full", "half", "half"])
    {
        game.run(&format!("carrier add {name} --share {share}"));
        game.run(&format!(
            "add {name} 'backpack, large sack, small sack, 10 gp'"
        ));
    }
    let mut screen = Screen::of(&game);
    screen
        .keys("^ 1 enter #")
        .type_text("Inn")
        .keys("enter #")
        .type_text("Vault")
        .keys("enter 8 a");
    screen
        .type_text("3000 gp, 8000 sp, 1000 cp, 2 gems worth 100gp each")
        .keys("enter");
    let haul_at_the_slowest = |screen: &mut Screen| {
        screen.keys("8 W").tick();
        (0..3).for_each(|_| _ = screen.keys("right").tick());
        screen.keys("enter");
    };
    haul_at_the_slowest(&mut screen);
    assert_ne!(game.joined_by("gm").cash("Vault"), "0 gp");
    for number in 1..=company.len() {
        screen
            .keys(&format!("{number} $"))
            .type_text("all")
            .keys("tab i enter");
    }
    screen
        .command("pack --from Vault --speed 30")
        .tick()
        .keys("enter");
    assert_eq!(game.joined_by("gm").tree("Vault"), "");

    let at_the_gate = screen.presses;
    check("town", screen.keys("~"));
    check("recap", screen.keys("enter &"));
    assert_eq!(screen.presses - at_the_gate, 3);

    // 3,000 + 800 + 10 + 200 gp, in five shares. The 10 gp that each began with is still at the inn.
    let paid = company.map(|name| game.joined_by("gm").cash(name));
    assert_eq!(
        paid,
        ["802 gp", "802 gp", "802 gp", "802 gp", "401 gp", "401 gp"]
    );
    assert_eq!(game.joined_by("gm").cash("Inn"), "60 gp");
    // A point for each gp, evenly among six, and a retainer keeps half.
    let recap = game.json("recap");
    assert_eq!(
        (&recap["treasure"], &recap["xp"]),
        (&json!(4010), &json!(4010))
    );
    let points = [0, 5].map(|index| &recap["xp_shares"][index]["xp"]);
    assert_eq!(points, [&json!(668), &json!(334)]);
}

#[test]
fn only_what_was_won_is_gathered_wherever_it_has_gone() {
    let mut game = party("5e");
    game.script(
        "add Crypt '100 gp, 1000 cp, opal worth 70gp, longsword, wand of web, idol'
        carrier add 'Party fund' --kind stash
        move Crypt/gp Ann
        move Crypt/cp Ann
        move Ann/gp Bo --qty 30
        move Crypt/opal Ann
        move longsword Bo/backpack
        move wand Bo/backpack
        move idol Bo
        pay Ann 5gp for beer",
    );
    let before = game.party().clone();
    assert_has(
        &game.run("town --dry-run"),
        "share out 180 gp among Ann and Bo: 90 gp each",
    );
    game.run("town");
    assert_eq!(game.tree("Ann"), "Backpack[105 gp], Dagger");
    assert_eq!(game.tree("Bo"), "Backpack[110 gp, Opal, Longsword]");
    assert_eq!(game.tree("Party fund"), "Wand of web, Idol");
    assert_eq!(treasure(&mut game), 180.);
    game.refuses("town", "Nothing that was won");
    game.run("undo");
    assert_eq!(game.party(), &before);

    // Half of the longsword's 15 gp.
    game.run("town --keep Ann/opal --sell longsword --into none");
    assert_eq!(
        ["Ann", "Bo"].map(|name| game.cash(name)),
        ["73 gp 7 sp 5 cp", "78 gp 7 sp 5 cp"]
    );
    assert_eq!(treasure(&mut game), 187.5);
}

#[test]
fn what_was_split_or_dealt_on_the_way_is_not_shared_again() {
    let mut game = party("5e");
    game.script(
        "add Crypt '100 gp, ruby worth 50gp'\nsplit Crypt\ndeal Crypt\nadd Ann '10 gp'\ntown",
    );
    assert_eq!(
        ["Ann", "Bo"].map(|name| game.cash(name)),
        ["75 gp", "75 gp"]
    );
    assert_has(&game.run("find ruby"), "Ruby");
}

#[test]
fn takings_that_are_spent_are_named_and_stale_ones_are_refused() {
    let mut game = party("5e");
    game.script("add Ann '100 gp'\npay Ann 60gp");
    let mut screen = Screen::of(&game);
    screen.keys("~").shows("40 gp that Ann carried is spent");
    game.run("town");
    screen.tick().keys("enter").shows("have changed meanwhile");
    assert_eq!(
        ["Ann", "Bo"].map(|name| game.joined_by("gm").cash(name)),
        ["30 gp", "50 gp"]
    );
}

#[test]
fn nobodys_own_coins_or_things_are_gathered() {
    for (script, purses) in [
        ("split Ann --each 100gp", ["120 gp", "120 gp"]),
        (
            "undo\ndrop-pack Bo\nadd Crypt '200 gp'\nmove Crypt/gp Ann\npick-up Bo",
            ["120 gp", "120 gp"],
        ),
        ("drop-pack Bo\ntown\npick-up Bo", ["120 gp", "120 gp"]),
        (
            "move Bo/gp Ground\nmove Ground/gp Ann",
            ["140 gp", "100 gp"],
        ),
        (
            "split Ann --each 100gp\ndrop-pack Bo\npick-up Bo",
            ["120 gp", "120 gp"],
        ),
        (
            "add Ann 'ruby worth 500gp'\ndeal Ann --among Bo\ndrop-pack Bo\npick-up Bo",
            ["120 gp", "120 gp"],
        ),
        (
            "add Ann 'coffer worth 40gp' --container\nadd coffer '10 gp'",
            ["145 gp", "145 gp"],
        ),
    ] {
        let mut game = party("5e");
        game.run("add Ann '200 gp'");
        game.script(script);
        _ = game.try_run("town");
        assert_eq!(
            ["Ann", "Bo"].map(|name| game.cash(name)),
            purses,
            "{script}"
        );
    }
}

#[test]
fn the_purse_of_the_fallen_is_its_looters_and_a_latecomer_has_no_part() {
    let mut game = party("ose");
    game.script(
        "add Crypt '300 sp, 5 gp'
        move Crypt/sp Bo
        move Crypt/gp Bo
        carrier set Bo --fallen
        move Bo/gp Ann
        carrier add Gil
        town",
    );
    assert_eq!(
        ["Ann", "Bo", "Gil"].map(|name| game.cash(name)),
        ["75 gp", "0 gp", "0 gp"]
    );
    assert_eq!(
        game.json("recap")["xp_shares"],
        json!([{"name": "Ann", "xp": 35}])
    );
}

#[test]
fn the_table_ticks_what_is_sold_by_keys() {
    let mut game = party("5e");
    game.run("add Ann '10 gp, ruby worth 500gp'");
    Screen::of(&game)
        .keys("~ k")
        .shows("Share out 10 gp")
        .keys("enter");
    let game = game.joined_by("gm");
    assert_has(&game.tree("Ann"), "Ruby");
    assert_eq!([game.cash("Ann"), game.cash("Bo")], ["25 gp", "25 gp"]);
}

/// Ilse has 30 gp of her own and Tam 45, and Tam carries 200 that were won.
fn two_with_loot() -> Game {
    let mut game = Game::with(
        "ose",
        "carrier add Ilse\ncarrier add Tam\nadd Ilse 'backpack, 30 gp'\nadd Tam 'backpack, 45 gp'",
    );
    game.script("add Ground '200 gp'\nmove Ground/gp Tam");
    game
}

#[test]
fn own_coins_stay_their_owners_in_whatever_order_packs_are_dropped_and_taken_back() {
    let orders = [["Ilse", "Tam"], ["Tam", "Ilse"]];
    for (dropping, taking) in orders
        .iter()
        .flat_map(|one| orders.map(|other| (one, other)))
    {
        let mut game = two_with_loot();
        dropping
            .iter()
            .for_each(|name| _ = game.run(&format!("drop-pack {name}")));
        taking
            .iter()
            .for_each(|name| _ = game.run(&format!("pick-up {name}")));
        assert_has(&game.run("recap"), "+ 200 in − 0 out");
        game.run("town");
        assert_eq!([game.cash("Ilse"), game.cash("Tam")], ["130 gp", "145 gp"]);
    }
}

#[test]
fn the_whole_party_flees_and_comes_back_with_its_coins_as_they_were() {
    let mut game = two_with_loot();
    let mut screen = Screen::of(&game);
    screen.take("party > Packing > Everyone drops");
    assert_eq!(game.joined_by("reader").cash("Ground"), "275 gp");
    screen.take("party > Packing > Everyone takes");
    game.run("town");
    assert_eq!([game.cash("Ilse"), game.cash("Tam")], ["130 gp", "145 gp"]);
}

#[test]
fn a_bill_may_be_for_each() {
    let mut game = two_with_loot();
    game.refuses("pay Tam 5gp each", "let everyone be the payer");
    assert_has(&game.run("pay everyone 5gp each for the inn"), "Paid 10 gp");
    assert_eq!([game.cash("Ilse"), game.cash("Tam")], ["25 gp", "240 gp"]);
}
