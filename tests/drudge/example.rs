//! The rule text's own example, played by keys.

use crate::support::{DEMO, Game, Screen, assert_has};

fn loads(game: &Game) -> [f64; 2] {
    let mut reopened = game.joined_by("reader");
    ["Dimwall", "Drudge"].map(|name| reopened.load(name))
}

/// Everything up to the last 300 gp, by the arrows and the actions' own keys.
fn play_until_drudges_share(game: &Game) -> Screen {
    assert_eq!(loads(game), [689., 1117.]);
    let mut screen = Screen::of(game);
    screen.keys("d d").find("torch dimwall").keys("d");
    screen.find("large sack").keys("space 1 down space");
    screen
        .keys("0 down space")
        .find("large sack")
        .shows("Move 400 gp, and leave 400 gp")
        .keys("space");
    screen
        .find("small sack")
        .keys("s 1 enter")
        .find("belt dimwall")
        .keys("space");
    screen
        .keys("0 down space")
        .find("small sack belt")
        .keys("space");
    screen
        .find("rations")
        .keys("x x d")
        .find("spike")
        .keys("d")
        .find("oil drudge")
        .keys("d");
    screen
}

#[test]
fn the_example_plays_to_its_printed_totals() {
    let game = Game::example(DEMO);
    let mut screen = play_until_drudges_share(&game);
    screen
        .keys("0 down space 2")
        .shows("922 → 1,222 gp")
        .keys("space");
    assert_eq!(loads(&game), [889., 1222.]);
    assert_eq!(game.joined_by("reader").cash("Ground"), "0 gp");
}

#[test]
fn told_to_the_letter_it_takes_at_most_55_keys_and_the_screen_offers_each() {
    let game = Game::example(DEMO);
    let mut screen = Screen::of(&game);
    screen.take("drop > drop > find").type_text("lar");
    screen
        .take("go there > pick up > in hand > drop > find")
        .type_text("sma");
    screen.take("go there > actions > Take some").type_text("1");
    screen
        .take("pick them up > Belt > pick up > Drudge > Backpack > find")
        .type_text("spi");
    screen.take("go there > drop > eat > eat > drop > drop > Ground > choose");
    screen.take("pick up > Dimwall > Large sack > pick up > Dimwall > Small sack");
    screen.take("pick up > Drudge > Small sack > pick up > Drudge > Small sack");
    screen.take("pick up > Drudge > Backpack");
    assert!(screen.presses <= 55, "it took {} keys", screen.presses);
    assert_eq!(loads(&game), [879., 1232.]);
    assert_has(
        &game.joined_by("reader").tree("Drudge"),
        "Backpack[Small sack[100 gp], Small sack[100 gp], 100 gp |",
    );
}

#[test]
fn the_shipped_saves_add_up() {
    assert_eq!(loads(&Game::example("after-the-hoard")), [889., 1222.]);
    assert_eq!(Game::example(DEMO).tree("Ground"), "800 gp");
}
