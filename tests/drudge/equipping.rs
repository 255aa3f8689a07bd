//! Wielding, wearing, stowing, sheathing and sorting.

use crate::support::{Game, Screen, assert_has};

const FIGHTER: &str = "carrier add Ann --str 16
add Ann/worn 'leather armour, belt, backpack'
add Ann/hands 'longsword, shield'
add Ann/backpack 'greatsword, chain shirt, 3 daggers'";

/// Ann's things after some entry of a row's menu, and whether one undo takes it all back.
fn after(game: &Game, row: &str, entry: &str) -> Game {
    let mut screen = Screen::of(&game.unsaved());
    screen.find(row).take("actions").take(entry);
    let done = Game::of(screen.ledger().party());
    assert!(
        screen
            .keys("u")
            .ledger()
            .party()
            .items()
            .eq(game.party().items())
    );
    done
}

fn places<const N: usize>(game: &mut Game, rows: [&str; N]) -> [String; N] {
    rows.map(|row| game.row("Ann", row)["place"].as_str().unwrap().into())
}

#[test]
fn wielding_puts_away_only_what_is_in_the_way_and_weapons_first() {
    let game = Game::with("5e", FIGHTER);
    let mut one_handed = after(&game, "dagger", "Wield");
    assert_eq!(places(&mut one_handed, ["Dagger", "Shield"]), ["hands"; 2]);
    assert_has(&one_handed.tree("Ann"), "Belt[Longsword]");
    assert_has(&one_handed.tree("Ann"), "Dagger ×2");
    let mut two_handed = after(&game, "greatsword", "Wield");
    assert_eq!(
        places(&mut two_handed, ["Greatsword", "Shield", "Longsword"]),
        ["hands", "worn", "inside"]
    );
}

#[test]
fn a_flame_is_never_put_away_to_free_a_hand() {
    let game = Game::with(
        "5e",
        &format!("{FIGHTER}\nmove shield Ground\nadd Ann torch\nlight torch"),
    );
    let mut screen = Screen::of(&game);
    screen
        .find("greatsword")
        .take("help")
        .type_text("wield")
        .keys("enter")
        .shows("hand");
    assert_eq!(screen.ledger().party(), game.party());
}

#[test]
fn wearing_armour_takes_the_other_off() {
    let mut changed = after(&Game::with("5e", FIGHTER), "chain shirt", "Wear");
    assert_eq!(
        places(&mut changed, ["Chain shirt", "Leather armour"]),
        ["worn", "inside"]
    );
}

#[test]
fn a_weapon_is_sheathed_on_the_belt_and_stowed_in_the_pack() {
    let game = Game::with("5e", FIGHTER);
    assert_has(
        &after(&game, "longsword", "Sheathe").tree("Ann"),
        "Belt[Longsword]",
    );
    let roomy = Game::with("5e", &format!("{FIGHTER}\nmove shirt Ground"));
    assert_has(
        &after(&roomy, "longsword", "Stow").tree("Ann"),
        "Dagger ×3, Longsword]",
    );
}

#[test]
fn a_container_is_sorted_each_way() {
    let mut game = Game::with(
        "5e",
        "add Ground sack\nadd sack 'torch, 10 sp, dagger, ruby worth 500gp, 10 gp, crowbar'",
    );
    // A crowbar is 5 lb and 2 gp, a dagger 1 lb and 2 gp, and a torch 1 lb and 1 cp.
    for (by, order) in [
        ("kind", "10 gp, 10 sp, Ruby, Dagger, Torch, Crowbar"),
        ("name", "Crowbar, Dagger, 10 gp, Ruby, 10 sp, Torch"),
        ("weight", "Crowbar, Dagger, Torch, 10 gp, 10 sp, Ruby"),
        ("value", "Ruby, 10 gp, Crowbar, Dagger, 10 sp, Torch"),
    ] {
        game.run(&format!("sort sack --by {by}"));
        assert_eq!(game.tree("Ground"), format!("Sack[{order}]"));
    }
    Screen::of(&game)
        .take("actions > Sort > By name")
        .shows("Sorted");
    assert_has(&game.joined_by("reader").tree("Ground"), "Sack[Crowbar");
}

#[test]
fn a_gms_sorting_tells_the_players_no_secret() {
    let seen = |truth: &str| {
        let mut game = Game::with("5e", "gm add gm\nadd Ground 'dagger, torch'");
        game.run(&format!(
            "add Ground '{truth}' --looks 'Odd thing' --weight 1"
        ));
        game.run("add Ground 'crown worth 900gp' --hidden");
        ["kind", "name", "weight", "value"].map(|by| {
            game.run(&format!("sort Ground --by {by}"));
            game.joined_by("ann").tree("Ground")
        })
    };
    assert_eq!(seen("wand of web"), seen("apple"));
}

#[test]
fn a_buried_thing_is_put_within_reach_and_armour_is_taken_off() {
    let game = Game::with(
        "5e",
        &format!("{FIGHTER}\nadd belt pouch\nadd backpack 'potion of healing'"),
    );
    assert_has(
        &after(&game, "potion", "Put within reach").tree("Ann"),
        "Pouch[Potion of healing]",
    );
    assert_has(
        &after(&game, "dagger", "Put within reach").tree("Ann"),
        "Belt[Pouch, Dagger ×3]",
    );
    assert_eq!(
        places(&mut after(&game, "leather", "Take off"), ["Leather armour"]),
        ["carried"]
    );
}

#[test]
fn a_loadout_never_leaves_two_suits_of_armour_on() {
    let mut game = Game::with("5e", FIGHTER);
    game.script(
        "loadout save town\nmove leather Ground\nadd Ann/worn 'scale mail'\nloadout apply town",
    );
    assert_eq!(
        places(&mut game, ["Leather armour", "Scale mail"]),
        ["worn", "carried"]
    );
}

#[test]
fn sorting_by_weight_does_not_give_an_unknown_magic_bag_away() {
    let seen = |bag: &str| {
        let mut game = Game::with("5e", "gm add gm\nadd Ground 'chain mail, dagger'");
        game.run(&format!(
            "add Ground '{bag}' --looks Bag --weight 15 --holds 500"
        ));
        game.script("add Ground/bag '4 tents'\nsort Ground --by weight");
        game.joined_by("ann").tree("Ground")
    };
    assert_eq!(seen("bag of holding"), seen("canvas bag"));
}
