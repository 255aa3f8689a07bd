//! Keys, the mouse, odd terminals and the config file.

use crate::support::{DEMO, Game, Screen, assert_has, login, seeded};
use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton::Left, MouseEventKind::*,
};
use drudge::store::library::Library;
use drudge::tui::keys::BINDINGS;
use drudge::tui::{Config, TerminalRequest, Theme, Tui};
use proptest::prelude::*;
use ratatui::style::{Color, Modifier};

fn tree(game: &Game, name: &str) -> String {
    game.joined_by("reader").tree(name)
}

#[test]
fn the_mouse_drags_folds_and_scrolls() {
    let game = Game::example(DEMO);
    let mut screen = Screen::sized(&game, (80, 22));
    let spikes = screen.place_of("Iron spike");
    let own_pack = screen.place_of("Backpack");
    screen
        .mouse(Down(Left), spikes)
        .mouse(Drag(Left), own_pack)
        .shows("689 → 759")
        .shows("1,117 → 1,047")
        .mouse(Up(Left), own_pack);
    assert_has(&tree(&game, "Dimwall"), "Backpack[Iron spike ×7, Hand axe");
    screen
        .click(own_pack)
        .hides("Hand axe")
        .click(own_pack)
        .shows("Hand axe");
    screen
        .mouse(ScrollDown, own_pack)
        .hides("Staff")
        .mouse(ScrollUp, own_pack);
    let (staff, ground) = (screen.place_of("Staff"), screen.place_of("Ground"));
    screen
        .mouse(Down(Left), staff)
        .mouse(Drag(Left), own_pack)
        .mouse(Up(Left), (5, 20))
        .hides("put down");
    screen
        .mouse(Down(Left), staff)
        .mouse(Drag(Left), ground)
        .mouse(Up(Left), ground);
    assert_eq!(tree(&game, "Ground"), "800 gp, Staff");
}

#[test]
fn rows_reorder_split_and_merge_in_place() {
    let game = Game::with("5e", "add Ground 'bell, 5 candles, dagger'");
    let mut screen = Screen::of(&game);
    screen.keys("space j j space");
    assert_eq!(tree(&game, "Ground"), "Candle ×5, Dagger, Bell");
    screen.keys("K K J k s 2 enter space");
    assert_eq!(tree(&game, "Ground"), "Candle ×3, Candle ×2, Bell, Dagger");
    screen.keys("space k space");
    assert_eq!(tree(&game, "Ground"), "Candle ×5, Bell, Dagger");
}

#[test]
fn a_name_picks_up_all_that_is_carried_loose() {
    let game = Game::with(
        "5e",
        "carrier add Ann\nadd Ann backpack\nadd Ann/carried 'bell, 2 candles'",
    );
    Screen::of(&game)
        .keys("1")
        .shows("pick all up")
        .keys("space 1 space");
    assert_eq!(tree(&game, "Ann"), "Backpack[Bell, Candle ×2]");
}

#[test]
fn a_refused_drop_can_be_forced_or_cancelled() {
    let game = Game::example(DEMO);
    let mut screen = Screen::of(&game);
    screen
        .find("hand axe")
        .keys("space 1 j space")
        .shows("hands are full")
        .keys("esc")
        .shows("689 gp")
        .keys("space 1 j !")
        .shows("too full!");
}

#[test]
fn forms_make_and_edit_carriers_and_items() {
    let game = Game::new("d20");
    let mut screen = Screen::of(&game);
    screen
        .shows("Press c to add a character")
        .keys("c")
        .type_text("Ann")
        .keys("tab")
        .type_text("18/40")
        .keys("enter")
        .shows("no Strength 18/40");
    screen
        .keys("ctrl-u")
        .type_text("14")
        .keys("tab")
        .type_text("halfling")
        .shows(">Halfling")
        .keys("ctrl-u")
        .type_text("dwarf")
        .keys("enter")
        .shows("1 Ann · Str 14")
        .shows("20 ft");
    screen
        .keys("n")
        .type_text("Crate")
        .keys("tab tab 9 tab tab tab 7 0 enter")
        .find("crate")
        .shows("holds 0 of 70");
    screen
        .find("crate")
        .keys("a")
        .type_text("2 hvy cross")
        .keys("down enter");
    assert_eq!(tree(&game, "Ann"), "Crate[Heavy crossbow ×2]");
    screen
        .keys("a")
        .type_text("2 flasks of o")
        .keys("tab")
        .shows("2 Flask of oil")
        .keys("esc");
    screen
        .find("crate")
        .keys("X")
        .shows("not what it held")
        .keys("1 X");
    assert_eq!(tree(&game, "Ground"), "Heavy crossbow ×2");
}

#[test]
fn forms_ask_only_for_what_the_ruleset_uses() {
    let asks = |rules: &str| {
        let text = Screen::of(&Game::new(rules)).keys("c").text();
        ["Strength", "Size", "Four legs", "Sex", "Race"].map(|field| text.contains(field))
    };
    assert_eq!(asks("ose"), [false; 5]);
    assert_eq!(asks("adnd1e-campaign"), [true, false, false, false, false]);
    assert_eq!(asks("adnd1e-polyhedron"), [true, false, false, true, true]);
    assert_eq!(asks("d20"), [true, true, true, false, true]);
}

#[test]
fn the_colon_line_runs_the_shells_commands_and_help_runs_keys() {
    let game = Game::example(DEMO);
    let mut screen = Screen::of(&game);
    screen
        .command("add Ground 10' pole")
        .command("move #3 Ground")
        .command("move \"long sword\" Ground");
    assert_eq!(
        tree(&game, "Ground"),
        "800 gp, Pole, 10', Staff, Long sword"
    );
    screen
        .command("mvoe")
        .shows("move")
        .command("move --help")
        .shows("--fit")
        .keys("esc ?")
        .type_text("undo")
        .keys("enter");
    assert_eq!(tree(&game, "Ground"), "800 gp, Pole, 10', Staff");
}

#[test]
fn a_restricted_screen_reaches_no_file_party_name_or_shell() {
    let mut game = Game::example(DEMO);
    game.session.login.restricted = true;
    let (file, mut screen) = (game.file("list.txt", "torch"), Screen::of(&game));
    for line in [
        format!("import {file}"),
        format!("rules use {file}"),
        format!("export --format md --output {file}2"),
        format!("recap --output {file}2"),
    ] {
        screen.command(&line).shows("restricted login");
    }
    screen
        .command("undo --as ann")
        .shows("Unexpected argument")
        .command("show -p other")
        .shows("Unexpected argument");
    assert_eq!(screen.keys("ctrl-z").request, None);
}

#[test]
fn pasted_text_never_runs_as_keys() {
    let game = Game::example(DEMO);
    let mut screen = Screen::of(&game);
    screen
        .send(Event::Paste("dXq\n".into()))
        .shows("not run as keys")
        .keys("esc")
        .type_text("[200~dXq");
    assert_eq!(
        (screen.request.clone(), screen.ledger().party()),
        (None, game.party())
    );
    Screen::of(&game)
        .keys("0 a")
        .send(Event::Paste("2 torches\r\nrope\r\n".into()))
        .keys("enter");
    assert_eq!(tree(&game, "Ground"), "800 gp, Torch ×2, Rope, 50'");
}

#[test]
fn a_split_escape_sequence_is_mended_and_harms_nothing() {
    let game = Game::example(DEMO);
    let mut screen = Screen::of(&game);
    screen
        .keys("space 2 esc")
        .type_text("[B")
        .shows("put down")
        .shows("hands are full")
        .keys("esc");
    screen
        .keys("e")
        .type_text("Wand")
        .keys("esc")
        .type_text("[D")
        .type_text("x")
        .shows("Wanxd")
        .keys("esc esc");
    screen
        .type_text("[<0;12;5M")
        .keys("esc")
        .type_text("[3~")
        .keys("A B C D F H M m");
    assert_eq!(screen.ledger().party(), game.party());
    assert_eq!(
        screen
            .send(Event::Key(KeyEvent::new(
                KeyCode::Char('q'),
                KeyModifiers::ALT
            )))
            .request,
        Some(TerminalRequest::Quit)
    );
}

#[test]
fn without_colour_or_unicode_the_cursor_still_shows() {
    let game = Game::with("5e", "carrier add Zoë\nadd Zoë '3 torches, 古い剣 2 lb'");
    let config = Config {
        theme: Theme::PLAIN,
        ascii: true,
        ..Config::read("").unwrap()
    };
    let mut screen = Screen::new(Tui::of_party(game.session.clone(), config), (80, 24));
    screen.shows("Zoe").shows(">loose   Torch x3");
    for keys in ["space 0", "esc ?"] {
        let cells = &screen.keys(keys).terminal.backend().buffer().content;
        assert!(cells.iter().all(|cell| cell.symbol().is_ascii()
            && cell.fg == Color::Reset
            && cell.bg == Color::Reset));
        assert!(
            cells
                .iter()
                .any(|cell| cell.modifier.contains(Modifier::REVERSED))
        );
    }
}

#[test]
fn keys_from_the_config_reach_dispatch_hints_and_help() {
    let game = Game::example(DEMO);
    let config =
        Config::read(r#"(keys: {"drop": ["ctrl-g"]}, theme: {"accent": "blue"})"#).unwrap();
    let mut screen = Screen::new(Tui::of_party(game.session.clone(), config), (100, 24));
    screen
        .shows("ctrl-g drop")
        .keys("d")
        .shows("689 gp")
        .keys("ctrl-g")
        .shows("589 gp")
        .keys("?")
        .shows("ctrl-g  Drop it");
    assert!(
        screen
            .terminal
            .backend()
            .buffer()
            .content
            .iter()
            .any(|cell| cell.fg == Color::Blue)
    );
}

#[test]
fn a_clash_or_typo_in_the_config_is_named() {
    let mistakes = [
        (r#"keys: {"drop": ["u"]}"#, "both \"drop\" and \"undo\""),
        (r#"keys: {"udno": ["z"]}"#, "Did you mean \"undo\""),
        (r#"keys: {"undo": ["ctlr-u"]}"#, "not a key"),
        (
            r#"keys: {"undo": ["ctrl-m"]}"#,
            "as backspace, tab or enter",
        ),
        (r#"keys: {"cancel": ["~"]}"#, "while typing"),
        (r#"theme: {"accent": "bleu"}"#, "not a colour"),
        ("kyes: {}", "kyes"),
    ];
    for (line, reason) in mistakes {
        let why = Config::read(&format!("(\n{line}\n)"))
            .unwrap_err()
            .to_string();
        assert_has(&why, "line 2: ");
        assert_has(&why, reason);
    }
    let defaults = Config::read("").unwrap().keymap;
    BINDINGS
        .iter()
        .for_each(|binding| defaults.check(binding).unwrap());
}

pub fn start_screen(game: &Game, size: (u16, u16)) -> Screen {
    Screen::new(
        Tui::at_start(
            Library::at(game.folder.path().join("data")),
            login("gm"),
            Config::read("").unwrap(),
        ),
        size,
    )
}

#[test]
fn the_start_screen_makes_copies_and_reopens_parties() {
    let game = Game::new("5e");
    start_screen(&game, (80, 24))
        .keys("enter")
        .type_text("Moor/Folk")
        .keys("tab o enter")
        .shows("Moor/Folk · Old-School")
        .shows("Nobody is here yet");
    start_screen(&game, (80, 24))
        .shows("moor-folk")
        .keys("j j enter d")
        .shows("589 gp");
    start_screen(&game, (80, 24))
        .keys("j j j enter")
        .shows("689 gp");
    start_screen(&game, (80, 24)).shows("dimwall-and-drudge-2");
}

pub fn crowd() -> Game {
    let mut script: String = (1..=12)
        .map(|i| format!("carrier add 'Porter {i}'\n"))
        .collect();
    script += "carrier set 'Porter 2' --name '山田 the Exceedingly Long-Winded of Far Marrowmere'\nadd 'Porter 1' backpack\n";
    let rows: Vec<_> = (1..=500)
        .map(|i| {
            format!(
                "{} no {i}z 0.01 lb",
                if i == 2 {
                    "古い剣".repeat(12)
                } else {
                    "Pebble".into()
                }
            )
        })
        .collect();
    Game::with("5e", &format!("{script}add backpack '{}'", rows.join(";")))
}

#[test]
fn twelve_carriers_and_five_hundred_rows_are_a_few_keys_apart() {
    let game = crowd();
    let mut screen = Screen::of(&game);
    screen
        .keys("G")
        .shows("Pebble no 500z")
        .keys("space @")
        .type_text("12")
        .keys("enter")
        .shows("1 Porter 1 ")
        .shows("Porter 12 · Str")
        .keys("space");
    assert_eq!(tree(&game, "Porter 12"), "Pebble no 500z");
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_size_and_no_input_panics(
        size in prop_oneof![(0..60_u16, 0..20_u16), (50..200_u16, 16..60_u16)],
        example in prop::sample::select(&[DEMO, "salt-road"][..]),
        events in prop::collection::vec((any::<prop::sample::Index>(), 0..9_u8, 0..200_u16, 0..60_u16), 1..60),
    ) {
        let game = Game::example(example).unsaved();
        let keymap = Config::read("").unwrap().keymap;
        let keys: Vec<_> = BINDINGS.iter().filter(|binding| !["export", "pack"].contains(&binding.name)).flat_map(|binding| keymap.keys(binding.action)).collect();
        let mut screen = Screen::sized(&game, size);
        for (key, kind, x, y) in events {
            match [Down(Left), Drag(Left), Up(Left), ScrollDown].get(usize::from(kind)) {
                Some(&mouse) if x % 2 == 0 => screen.mouse(mouse, (x % size.0.max(1), y % size.1.max(1))),
                _ => screen.send(Event::Key((**key.get(&keys)).into())),
            };
        }
        prop_assert_eq!(screen.text().lines().count(), if size.0 == 0 { 0 } else { usize::from(size.1) });
    }
}
