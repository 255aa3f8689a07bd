//! What can be read on the board, the character sheet and the overview, at every size.

use crate::screen::crowd;
use crate::support::{DEMO, Game, Screen, assert_has};
use drudge::store::library::EXAMPLES;

const SIZES: [(u16, u16); 4] = [(50, 16), (80, 24), (120, 35), (200, 50)];

fn line_with(screen: &Screen, part: &str) -> String {
    let (_, y) = screen.place_of(part);
    screen.text().lines().nth(y.into()).unwrap().into()
}

#[test]
fn at_80_by_24_fifteen_things_and_the_purse_are_in_view() {
    let game = Game::example(DEMO);
    let screen = Screen::of(&game);
    let first_pane = |line: &str| line.chars().take(40).collect::<String>();
    let lines: Vec<_> = screen.text().lines().map(first_pane).collect();
    let dimwall = game.party().carrier_named("Dimwall").unwrap();
    let is_thing = |line: &&String| dimwall.items().any(|item| line.contains(&*item.name));
    assert!(lines.iter().filter(is_thing).count() >= 15);
    assert_has(&lines[2], "● 20 gp");
    assert_has(&lines[3], "689 gp wt");
}

#[test]
fn a_long_name_gives_way_to_its_count_charges_and_flame() {
    let long = "of the Exceedingly Long-Winded Archmage of Far Marrowmere";
    let game = Game::with(
        "5e",
        &format!(
            "carrier add Ann\ncarrier add Bo\nadd Ann backpack\nadd backpack sack\nadd sack '1200 arrows'
            add sack 'wand of web (3 charges)'\nadd Ann torch\nlight torch
            edit arrow --name 'Arrow {long}'\nedit wand --name 'Wand {long}'\nedit torch --name 'Torch {long}'"
        ),
    );
    for size in SIZES {
        let mut screen = Screen::sized(&game, size);
        screen.find("wand").keys("1");
        screen
            .shows("×1,200")
            .shows(" 3/7")
            .shows("lit 1 h")
            .shows("light 1 h");
    }
}

#[test]
fn figures_line_up_at_their_units() {
    let game = Game::with(
        "5e",
        "add Ground 'chain mail, dagger, 21 gp, 150 gp in a sack'",
    );
    let screen = Screen::of(&game);
    // 55 lb, 1 lb, and 0.42 lb.
    let units = [" 55 ", " 1 ", " 0.4"].map(|figure| {
        let digits = figure.trim().split('.').next().unwrap().len() as u16;
        screen.place_of(&format!("  {figure}")).0 + digits
    });
    assert_eq!(units, [units[0]; 3]);
}

#[test]
fn kinds_of_things_are_told_apart_without_colour() {
    let game = Game::with(
        "5e",
        "add Ground '9 gp, ruby worth 500gp, potion of healing, sack, zither'\nadd Ground dagger --note bent",
    );
    let mut screen = Screen::of(&game);
    for row in [
        "● 9 gp",
        "◆ Ruby",
        "✦ Potion of healing",
        "▹ Sack",
        "Dagger ✎",
    ] {
        screen.shows(row);
    }
    assert_has(&line_with(&screen, "Zither"), " ? ");
}

#[test]
fn a_row_says_how_ready_it_is() {
    let screen = Screen::of(&Game::example(DEMO));
    for (row, word) in [
        ("Staff", "hand"),
        ("Dagger", "belt"),
        ("Hand axe", "deep"),
        ("Bandolier", "worn"),
    ] {
        let line = line_with(&screen, row);
        assert_has(line.split_once(row).unwrap().0, word);
    }
}

#[test]
fn the_sheet_sorts_one_carriers_things_into_sections_where_the_keys_still_work() {
    let mut game = Game::example("lantern-company");
    game.run("add Tamsin 'potion of healing, wand of magic missiles'");
    let mut screen = Screen::of(&game);
    screen
        .take("Tamsin > party > Character sheet")
        .hides("Greataxe");
    for (heading, thing) in [
        ("Hands", "Shortbow"),
        ("Within reach", "Rapier"),
        ("Money", "● 41 gp  "),
        ("Ammunition", "Arrow ×20"),
        ("Potions", "Potion of healing"),
        ("Charges", "Wand of magic"),
    ] {
        let [(x, y), (thing_x, thing_y)] = [heading, thing].map(|part| screen.place_of(part));
        assert!(
            thing_y == y + 1 && (x..x + 10).contains(&thing_x),
            "{heading}:\n{}",
            screen.text()
        );
    }
    screen
        .find("arrow")
        .keys("x")
        .shows("Arrow ×19")
        .shows("Ammunition");
    screen.take("back").hides("Ammunition");
}

#[test]
fn the_overview_has_a_line_for_each_member_at_every_size() {
    for size in SIZES {
        let mut screen = Screen::sized(&Game::example("lantern-company"), size);
        let text = screen.take("party > Overview").text();
        let wren = text
            .lines()
            .find(|line| line.starts_with("│ 4 Wren"))
            .unwrap();
        // Twelve rations, and six flasks of six hours each.
        for figure in ["28", " 30", "12 gp", "12 d", "36 h"] {
            assert_has(wren, figure);
        }
    }
}

#[test]
fn room_goes_to_whoever_needs_it() {
    let mut everyone = Screen::sized(&Game::example("salt-road"), (200, 50));
    for pane in [
        "1 Hild ·",
        "2 Oswin ·",
        "3 Pell ·",
        "4 Ysolde ·",
        "5 Bess ·",
        "╭ 0 Ground",
    ] {
        everyone.shows(pane);
    }
    let rows: Vec<_> = (1..=90)
        .map(|number| format!("Pebble no {number}z 1 lb"))
        .collect();
    let hoard = Game::with("5e", &format!("add Ground '{}'", rows.join(";")));
    Screen::sized(&hoard, (200, 50))
        .shows("no 1z")
        .shows("no 90z");
}

#[test]
fn no_message_covers_a_border() {
    let examples = EXAMPLES.iter().map(|example| Game::example(example.id));
    for game in examples.chain([crowd()]) {
        for size in SIZES {
            let mut screen = Screen::sized(&game.unsaved(), size);
            for keys in [
                "p",
                "u",
                "space",
                "2",
                "esc 0 space",
                "1",
                "!",
                "esc Z enter",
                "1 x",
            ] {
                let text = screen.keys(keys).text();
                let corners = ['╭', '╮', '╰', '╯'].map(|corner| text.matches(corner).count());
                assert!(
                    corners[0] > 0 && corners == [corners[0]; 4],
                    "{keys}:\n{text}"
                );
            }
        }
    }
}

#[test]
fn armour_is_blamed_only_for_a_tier_that_it_decides() {
    Screen::of(&Game::example(DEMO))
        .keys("2 p")
        .shows("Encumbered by splint mail");
    // Strength +0 bears 5 Bulk 9 L. Full plate is 4 Bulk, and slows its wearer besides.
    let game = Game::with(
        "pf2e",
        "carrier add Ann --str +0\nadd Ann 'full plate, idol (4 Bulk)'",
    );
    Screen::of(&game).shows("Encumbered · 2B 1L over");
}

#[test]
fn a_weight_in_gold_pieces_never_looks_like_money_and_can_be_typed_as_it_is_shown() {
    let mut screen = Screen::of(&Game::example(DEMO).unsaved());
    screen
        .keys("e")
        .shows("100 gp wt")
        .keys("tab tab")
        .type_text("90 gp wt");
    screen.keys("enter").shows("679 gp wt");
}
