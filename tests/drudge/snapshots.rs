//! Each screen and mode, at 80×24 and 160×48.

use crate::screen::{crowd, start_screen};
use crate::support::{DEMO, Game, Screen};

const SIZES: [(u16, u16); 2] = [(80, 24), (160, 48)];

pub fn check(name: &str, screen: &Screen) {
    let area = screen.terminal.backend().buffer().area;
    let timeless = regex_lite::Regex::new(r"\d{4}-\d\d-\d\d \d\d:\d\d")
        .unwrap()
        .replace_all(&screen.text(), "YYYY-MM-DD hh:mm")
        .into_owned();
    let timeless = regex_lite::Regex::new(r"\d{4}-\d\d-\d\d")
        .unwrap()
        .replace_all(&timeless, "YYYY-MM-DD");
    insta::with_settings!({omit_expression => true, prepend_module_to_snapshot => false}, {
        insta::assert_snapshot!(format!("{name}-{}x{}", area.width, area.height), timeless);
    });
}

macro_rules! snapshots {
    ($($name:ident: $game:expr, $play:expr;)+) => {$(
        #[test]
        fn $name() {
            for size in SIZES {
                let game = $game;
                let play: fn(&mut Screen) -> &mut Screen = $play;
                check(stringify!($name), play(&mut Screen::sized(&game, size)));
            }
        }
    )+};
}

fn demo() -> Game {
    Game::example(DEMO)
}

fn lantern() -> Game {
    Game::example("lantern-company")
}

snapshots! {
    board: demo(), |screen| screen;
    salt_road: Game::example("salt-road"), |screen| screen.find("tapestry");
    lantern_company: lantern(), |screen| screen.find("bag of holding");
    toll_bridge: Game::example("toll-bridge"), |screen| screen.find("breastplate").keys("space 4");
    toll_bridge_explained: Game::example("toll-bridge"), |screen| screen.keys("4 i");
    last_torch: Game::example("last-torch"), |screen| screen.find("plate mail").keys("space 2");
    empty: Game::new("ose"), |screen| screen;
    crowded: crowd(), |screen| screen;
    drag: demo(), |screen| screen.find("rope drudge").keys("space").find("backpack dimwall");
    drag_partly_fits: demo(), |screen| screen.keys("0 j space").find("backpack drudge");
    drag_refused: demo(), |screen| screen.keys("m m j j j j j space 2 j");
    row_menu: lantern(), |screen| screen.find("handaxe").keys(".");
    party_menu: lantern(), |screen| screen.keys(",");
    sheet: lantern(), |screen| screen.keys("4 , c");
    overview: lantern(), |screen| screen.keys(", o");
    how_many: demo(), |screen| screen.keys("0 j s 7 5");
    loot: lantern(), |screen| screen.keys("0 a").type_text("1,200 gp, 3 torches, ruby worth 500gp, silver idol, 2 longswrod");
    buy: lantern(), |screen| screen.keys("b").type_text("6 torches, rope");
    edit_item: demo(), |screen| screen.find("rations").keys("e tab 1 4");
    new_character: Game::new("adnd1e-polyhedron"), |screen| screen.keys("c").type_text("Ghesh").keys("tab").type_text("18/101");
    split: lantern(), |screen| screen.keys("0 S");
    pay: lantern(), |screen| screen.keys("$").type_text("3gp 5sp");
    explain: demo(), |screen| screen.keys("2 i");
    lift: Game::example("salt-road"), |screen| screen.find("tapestry").keys("i");
    find: demo(), |screen| screen.keys("/").type_text("rope");
    everything: lantern(), |screen| screen.keys("I tab");
    supplies: lantern(), |screen| screen.keys("o");
    log: demo(), |screen| screen.command("mark Night 1").keys("d x 0 S enter u L");
    help: demo(), |screen| screen.keys("?");
    command: demo(), |screen| screen.keys(":").type_text("p");
    refusal: demo(), |screen| screen.command("move sack Drudge");
    house_rules: Game::example("salt-road"), |screen| screen.keys("R right");
    switch_ruleset: demo(), |screen| screen.keys("?").type_text("another ruleset").keys("enter 5");
    haul: demo(), |screen| screen.keys("W").tick().keys("d").tick();
    balance: Game::example("salt-road"), |screen| screen.command("move tapestry Ysolde").keys("=").tick();
    reach: Game::example("after-the-hoard"), |screen| screen.find("oil dimwall").keys("r");
    loadout: demo(), |screen| screen.command("loadout save delve").keys("d x p y enter").tick();
    trial: demo(), |screen| screen.keys("t p");
}

#[test]
fn start() {
    SIZES
        .into_iter()
        .for_each(|size| check("start", &start_screen(&demo(), size)));
}

#[test]
fn small_terminals() {
    check("drag", Screen::sized(&demo(), (50, 16)).keys("space 2"));
    check("too_small", &Screen::sized(&demo(), (40, 10)));
}
