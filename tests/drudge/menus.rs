//! What the screen offers a newcomer: menus, lettered places, help, hints and lists in forms.

use crate::screen::start_screen;
use crate::support::{DEMO, Game, Screen, assert_has};
use crossterm::event::KeyCode;
use drudge::party::{Party, Place, Spot};
use drudge::store::library::EXAMPLES;
use drudge::tui::keys::{Action, BINDINGS, Context, Input, Topic};
use drudge::tui::{Config, TerminalRequest, Tui};
use std::collections::HashSet;

fn lantern() -> Game {
    Game::example("lantern-company").unsaved()
}

/// The labels of the open menu, from the top.
fn entries(screen: &Screen) -> Vec<String> {
    let entry = regex_lite::Regex::new(r"│[> ][a-z]  (\S+(?: \S+)*)").unwrap();
    let text = screen.text();
    entry
        .captures_iter(&text)
        .map(|found| found[1].into())
        .collect()
}

#[test]
fn a_rows_menu_begins_with_what_is_likeliest_and_leaves_out_what_does_not_apply() {
    for (row, first, missing) in [
        ("greataxe", "Sheathe", "Wield"),
        ("handaxe", "Wield", "Sheathe"),
        ("potion", "Drink", "Light"),
        ("torch brannock", "Light", "Wear"),
        ("torch tamsin hands", "Douse", "Stow"),
        ("wand", "Use a charge", "Reach for it"),
        ("cloak", "Give", "Wear"),
        ("gong", "Give", "Drop"),
    ] {
        let mut screen = Screen::of(&lantern());
        let entries = entries(screen.find(row).take("actions"));
        assert_eq!(entries[0], first, "{row}: {entries:?}");
        assert!(!entries.contains(&missing.into()), "{row}: {entries:?}");
    }
}

#[test]
fn giving_shows_each_takers_speed_first() {
    let mut screen = Screen::of(&lantern());
    // Brannock has Strength 17, and 81 + 45 lb is over 5 times that but not 10.
    screen
        .find("gong")
        .take("actions > Give")
        .shows("Brannock    ▼20'");
    screen.take("Brannock").shows("Moved Bronze gong");
}

#[test]
fn every_action_on_the_board_is_in_a_menu_or_the_hint_bar() {
    let keymap = Config::read("").unwrap().keymap;
    let tasks = BINDINGS.iter().filter(|binding| {
        binding.contexts.contains(&Context::Board)
            && ![Topic::Start, Topic::Looking, Topic::Program].contains(&binding.topic)
    });
    let unlisted = tasks.filter(|binding| keymap.route(binding.action).is_none());
    let unlisted: Vec<_> = unlisted.map(|binding| binding.action).collect();
    assert_eq!(unlisted, [Action::Force], "which a refusal offers");
}

#[test]
fn a_way_through_the_menus_ends_where_the_actions_own_key_does() {
    let keymap = Config::read("").unwrap().keymap;
    for binding in BINDINGS.iter().filter(|binding| binding.name != "discard") {
        let route = keymap
            .route(binding.action)
            .filter(|route| route.starts_with(','));
        let (Some(route), [key, ..]) = (route, keymap.keys(binding.action)) else {
            continue;
        };
        let [by_menu, by_key] =
            [route, key.to_string()].map(|keys| Screen::of(&lantern()).keys(&keys).tick().text());
        assert_eq!(by_menu, by_key, "{}", binding.name);
    }
}

#[test]
fn a_player_is_offered_nothing_that_is_the_gms() {
    let mut game = Game::example("lantern-company");
    game.run("carrier set Ilse --player ann");
    Screen::of(&game)
        .take("party")
        .shows("Wait")
        .shows("GM and rules");
    let mut player = Screen::of(&game.joined_by("ann"));
    player
        .find("greataxe")
        .take("actions")
        .shows("Give")
        .keys("esc");
    game.run("carrier set Brannock --player bob");
    player.tick().take("actions").hides("Give").keys("esc");
    player
        .take("party")
        .shows("Overview")
        .hides("Wait")
        .hides("GM and rules");
}

fn spots_on(party: &Party, name: &str) -> Vec<Spot> {
    let carrier = party.carrier_named(name).unwrap();
    let own = [Place::Hands, Place::Worn, Place::Carried].map(|place| Spot::On(carrier.id, place));
    let bags = carrier
        .items()
        .filter_map(|item| Some((item.id, item.kind.container.as_ref()?)));
    let in_bags =
        bags.flat_map(|(id, bag)| [Some(Spot::In(id)), bag.outside.then_some(Spot::Outside(id))]);
    own.into_iter().chain(in_bags.flatten()).collect()
}

/// Where each key that the screen offers during the drag would put it, on any page of places.
fn reached_by_letters(game: &Game, row: &str, turns: &str) -> HashSet<Spot> {
    let hold = || {
        let mut screen = Screen::of(&game.unsaved());
        screen.find(row).presses = 0;
        screen.take("pick up").keys(turns);
        screen
    };
    let text = hold().text();
    let (_, foot) = text.rsplit_once('╯').unwrap();
    let (places, _hints) = foot.trim_end().rsplit_once('\n').unwrap();
    let letter = regex_lite::Regex::new(r"(?m)(?:^ |  )([a-z]) ").unwrap();
    let land = |found: regex_lite::Captures| {
        let mut screen = hold();
        assert!(screen.keys(&found[1]).presses <= 3);
        let party = screen.ledger().party();
        let moved = party.items().find(|item| item.name.is(row)).unwrap();
        party.spot_of(moved.id).unwrap()
    };
    letter.captures_iter(places).map(land).collect()
}

#[test]
fn any_place_on_a_carrier_is_at_most_three_keys_away() {
    let mut crowded = Game::with("5e", "carrier add Ann\nadd Ann backpack");
    for sack in 1..=20 {
        crowded.run(&format!("add Ann/carried 'Poke {sack}z' --holds 5"));
    }
    let examples = EXAMPLES.iter().map(|example| Game::example(example.id));
    for mut game in examples.chain([crowded]) {
        let name = game.party().carriers().next().unwrap().name.to_string();
        game.run(&format!("add {name}/carried Pebble --weight 0"));
        let mut reached = reached_by_letters(&game, "Pebble", "");
        reached.extend(reached_by_letters(&game, "Pebble", "."));
        let party = game.party();
        let takes_it = |&spot: &Spot| {
            let to = match spot {
                Spot::On(_, place) => format!("{name}/{}", place.word()),
                Spot::In(id) => id.to_string(),
                Spot::Outside(id) => format!("{id}/outside"),
            };
            let mut trial = game.unsaved();
            trial.try_words(&["move", "Pebble", &to]).is_ok() && trial.party() != party
        };
        let open: Vec<_> = spots_on(party, &name)
            .into_iter()
            .filter(takes_it)
            .collect();
        assert!(open.len() >= 3, "{name}: {open:?}");
        for spot in open {
            // One of a stack of sacks becomes a row of its own when it is filled.
            let is_stack = spot
                .container()
                .is_some_and(|id| party.item(id).unwrap().qty > 1);
            assert!(is_stack || reached.contains(&spot), "{name}: {spot:?}");
        }
    }
}

#[test]
fn a_place_shows_the_speed_that_would_result_and_its_capital_only_goes_there() {
    let game = Game::example(DEMO);
    let mut screen = Screen::of(&game);
    // 689 + 75 is past Dimwall's bound of 700.
    screen
        .find("rope drudge")
        .take("pick up")
        .shows("1 Dimwall ▼6\"");
    screen
        .take("Dimwall")
        .shows("▼6\"")
        .keys("B")
        .shows("Move Rope, 50' to Dimwall's backpack");
    assert_eq!(screen.ledger().party(), game.party());
    screen.keys("b").shows("Moved Rope");
}

#[test]
fn space_works_on_arriving_at_the_ground() {
    let mut screen = Screen::of(&Game::example(DEMO));
    screen.take("Ground > pick up").shows("Holding 800 gp");
    Screen::of(&lantern())
        .take("Ground > pick all up")
        .shows("Holding 5 rows");
}

#[test]
fn help_knows_peoples_words() {
    for (word, action) in [
        ("give", "Give it"),
        ("equip", "Wield it"),
        ("unequip", "Take it off"),
        ("charge", "Use it"),
        ("rest", "Wait"),
        ("take a long rest", "Wait"),
        ("sort", "Sort a container"),
        ("xp", "Recap"),
        ("run away", "Everyone drops"),
        ("drop pack", "Drop the pack"),
        ("take off armour", "Take it off"),
        ("raise shield", "Wield it"),
        ("starting gear", "Add loot"),
        ("pack everything", "Stow it"),
        ("%", "Deal out"),
    ] {
        let text = Screen::of(&lantern()).take("help").type_text(word).text();
        assert_has(
            text.lines().find(|line| line.starts_with("│>")).unwrap(),
            action,
        );
    }
}

#[test]
fn the_hint_bar_follows_the_row() {
    let mut screen = Screen::of(&Game::example(DEMO));
    screen.find("hand axe").shows("r reach").hides("drop pack");
    screen
        .find("backpack dimwall")
        .shows("p drop pack")
        .hides("r reach");
    screen.find("iron rations").shows("x eat");
}

#[test]
fn a_config_that_uses_the_menus_keys_keeps_them() {
    let config = Config::read(r#"(keys: {"drop": ["."], "row-menu": ["o"], "supplies": []})"#);
    let game = Game::example(DEMO);
    let mut screen = Screen::new(
        Tui::of_party(game.session.clone(), config.unwrap()),
        (80, 24),
    );
    screen.keys(".").shows("589 gp").keys("o").shows("Give");
    let keymap = Config::read(r#"(keys: {"undo": [","]})"#).unwrap().keymap;
    assert!(keymap.keys(Action::PartyMenu).is_empty());
}

#[test]
fn no_party_is_made_under_rules_that_nobody_chose() {
    let game = Game::new("5e");
    let mut screen = start_screen(&game, (80, 24));
    screen
        .keys("enter")
        .type_text("Moor")
        .keys("enter")
        .shows("Shadowdark");
    screen.keys("enter").shows("Choose one");
    screen
        .type_text("gurps")
        .keys("enter")
        .shows("Nothing matches");
    assert!(screen.tui.party_screen().is_none());
    screen
        .keys("ctrl-u")
        .type_text("pf2")
        .keys("enter")
        .shows("Moor · Pathfinder 2e");
}

#[test]
fn a_choice_is_a_list_that_can_be_browsed_searched_and_left_as_it_was() {
    let mut screen = Screen::of(&Game::new("5e").unsaved());
    screen
        .keys("c")
        .type_text("Bo")
        .keys("tab tab space")
        .shows("Tiefling");
    screen
        .keys("down down esc")
        .shows("← Human →")
        .hides("Tiefling");
    screen.keys("space down down enter").shows("← Dwarf →");
    screen
        .type_text("ling")
        .shows(">Halfling")
        .shows("Tiefling")
        .hides("Dwarf");
    screen.keys("enter").shows("Added Bo").shows("25 ft");
}

#[test]
fn a_key_that_was_meant_for_a_row_that_has_gone_does_nothing_to_another() {
    for opening in [".", "m k ."] {
        let mut game = Game::example(DEMO);
        let mut screen = Screen::of(&game);
        screen.keys(opening);
        game.run("remove Dimwall/staff");
        screen.tick().shows("Too late").keys("d m X enter");
        assert_eq!(screen.ledger().party(), game.party());
    }
}

#[test]
fn a_drag_goes_on_with_what_someone_else_has_left_of_it() {
    let mut game = Game::example(DEMO);
    let mut screen = Screen::of(&game);
    screen.take("Ground > pick up");
    game.run("move Ground/gp Drudge --qty 100");
    screen.tick().shows("Holding 700 gp");
}

#[test]
fn asked_how_many_it_says_how_many_keep_the_takers_speed() {
    // Dimwall carries 689 of the 700 that allow 9".
    let game = Game::example(DEMO);
    Screen::of(&game)
        .keys("0 space 1 s")
        .shows("Up to 11 do not slow Dimwall");
}

#[test]
fn a_click_on_a_list_that_has_closed_chooses_nothing() {
    let game = lantern();
    let mut screen = Screen::of(&game);
    let at = screen.keys("c tab tab space").place_of("Tiefling");
    // On a slow link these arrive together, before the next frame.
    screen.tui.update(Input::Key(KeyCode::Tab.into()));
    screen.click(at).hides("Tiefling");
}

#[test]
fn a_file_name_is_completed_and_may_be_in_quotes() {
    let game = Game::new("5e");
    let file = game.file("loot of the barrow.txt", "3 torches");
    let (start, _) = file.split_once(" of").unwrap();
    let mut screen = Screen::of(&game.unsaved());
    screen
        .take("import")
        .type_text(start)
        .keys("tab enter")
        .shows("Torch ×3");
    screen
        .keys("esc")
        .take("import")
        .type_text(&format!("'{file}' "))
        .keys("enter")
        .shows("Torch ×3");
}

#[test]
fn the_recap_is_copied_with_one_key() {
    let mut screen = Screen::of(&lantern());
    screen.take("party > Records > Recap > copy");
    let Some(TerminalRequest::Copy(text)) = &screen.request else {
        panic!("{:?}", screen.request)
    };
    assert!(text.starts_with("## The Lantern Company\n"));
}

#[test]
fn a_search_finds_the_singular() {
    Screen::of(&lantern())
        .find("handaxes")
        .shows(">belt     Handaxe ×2");
}

#[test]
fn part_of_a_stack_is_given_from_the_same_menu() {
    let mut screen = Screen::of(&lantern());
    screen
        .find("potion")
        .take("actions > Give > Only some")
        .type_text("1");
    screen
        .take("choose who > Tamsin")
        .shows("Moved Potion of healing to Tamsin's");
    screen.shows("Potion of healing  ").hides("healing ×2");
}

#[test]
fn the_letter_of_a_place_that_is_not_offered_says_why() {
    let game = Game::example(DEMO);
    let mut screen = Screen::of(&game);
    screen
        .find("hand axe")
        .take("pick up")
        .hides("in hand")
        .keys("i")
        .shows("hands are full");
}

#[test]
fn a_gm_identifies_all_that_the_party_has_and_no_more() {
    let mut game = Game::with(
        "5e",
        "gm add gm\ncarrier add Ann\nadd Ann 'ruby, potion of speed' --unidentified\nadd Ground 'wand of web' --unidentified",
    );
    Screen::of(&game).take("party > GM and rules > Identify all");
    assert_eq!(game.run("show --json").matches("\"looks\"").count(), 1);
    assert_eq!(game.joined_by("ann").tree("Ground"), "Unknown wand");
}

#[test]
fn no_two_entries_of_a_rows_menu_share_a_letter() {
    let letter = regex_lite::Regex::new(r"│[> ]([a-zA-Z])  \S").unwrap();
    let mut game = lantern();
    game.run("gm add gm");
    for carrier in ["1", "4", "5", "0"] {
        let mut screen = Screen::sized(&game, (80, 40));
        screen.keys(carrier);
        for _ in 0..12 {
            let text = screen.keys(".").text();
            let letters: Vec<_> = letter
                .captures_iter(&text)
                .map(|found| found[1].to_owned())
                .collect();
            assert!(letters.len() > 2, "{text}");
            assert_eq!(
                letters.len(),
                HashSet::<&String>::from_iter(&letters).len(),
                "{text}"
            );
            screen.keys("esc down");
        }
    }
}

#[test]
fn light_sell_and_reach_work_from_a_rows_menu() {
    let mut screen = Screen::of(&lantern());
    screen
        .find("lantern")
        .take("actions > Light")
        .shows("Lit Wren's hooded lantern");
    screen
        .find("gong")
        .take("actions > Sell > done")
        .shows("Sold Bronze gong");
    screen
        .find("healer")
        .take("actions > Reach for it")
        .shows("is buried");
}

#[test]
fn a_characters_menu_stows_all_that_is_loose() {
    let game = Game::with(
        "5e",
        "carrier add Ann\nadd Ann backpack\nadd Ann/carried 'bell, 2 candles'",
    );
    Screen::of(&game).take("Ann > actions > Stow the loose things");
    assert_eq!(
        game.joined_by("reader").tree("Ann"),
        "Backpack[Bell, Candle ×2]"
    );
}

#[test]
fn a_menus_entry_and_a_drags_place_can_be_clicked() {
    let mut screen = Screen::of(&lantern());
    let entry = screen.take("actions").place_of("Sheathe");
    screen
        .click(entry)
        .shows("Moved Greataxe to Brannock (worn)");
    let place = screen.take("pick up").place_of("on the backpack");
    screen
        .click(place)
        .shows("Moved Greataxe to the outside of Brannock's backpack");
}

#[test]
fn on_the_sheet_left_and_right_go_from_section_to_section() {
    let mut screen = Screen::of(&lantern());
    screen
        .take("party > Character sheet")
        .shows(">hand   Greataxe");
    screen.keys("right").shows(">worn   Scale mail");
    screen.keys("right").shows(">belt   Handaxe");
    screen.keys("left left").shows(">hand   Greataxe");
}
