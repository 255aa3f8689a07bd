//! The save, its log and its backups, with several people at once.

use crate::support::{DEMO, Game, Screen, assert_has, figures, login};
use drudge::party::Hint;
use drudge::session::{Request, Session};
use std::fs;

/// A save as the first release wrote it. Every later release must open it whole.
const VERSION_1: &str = include_str!("fixtures/version-1.ron");

fn edit_by_hand(game: &Game, change: impl FnOnce(String) -> String) -> String {
    let text = change(fs::read_to_string(game.path()).unwrap());
    game.file("party.ron", &text);
    text
}

#[test]
fn a_version_1_save_opens_whole() {
    let game = Game::new("5e");
    game.file("party.ron", VERSION_1);
    let mut game = game.joined_by("reader");
    assert_eq!(
        game.tree("Ann"),
        "Shield, Chain mail, Backpack[Arrow ×5, 20 gp | Hempen rope, 50 ft]"
    );
    assert_eq!(
        (game.load("Ann"), figures(&game.carrier("Ann")["limits"])),
        (6. + 55. + 5. + 0.25 + 10., vec![16. * 20.])
    );
    assert_eq!(game.carrier("Ann")["rides"], "Bess");
    game.script("pick-up Ann\nloadout apply delve\nadd Ground 'glow jar'");
    assert_eq!(game.load("Ground"), 2.);
}

#[test]
fn a_hand_edited_save_may_have_a_mark_crlf_and_rows_without_ids() {
    let game = Game::example(DEMO);
    let typed = r#"(name: "Egg", weight: "5gp"), (id: 46, name: "Copy"), (id: 46,"#;
    edit_by_hand(&game, |text| {
        format!(
            "\u{feff}{}",
            text.replace("(id: 46,", typed).replace('\n', "\r\n")
        )
    });
    let mut game = game.joined_by("gm");
    game.run("move egg Drudge");
    assert_eq!(
        (game.tree("Ground"), game.load("Drudge")),
        ("Copy, 800 gp".into(), 1122.)
    );
}

#[test]
fn a_broken_newer_or_over_limit_save_names_its_line_and_is_never_overwritten() {
    let deep =
        r#"(name: "Box", container: (), contents: ["#.repeat(17) + &"])".repeat(17) + ", (id: 46,";
    let endless = r#"(name: "Box", contents: ["#.repeat(5000);
    let mistakes = [
        ("version: 2", "version: 3", "newer drudge"),
        ("qty: 800", "qyt: 800", "qyt"),
        ("qty: 800", "qty: 1000000001", "at most 1,000,000,000"),
        ("qty: 800", "qty: -1", ""),
        (
            "\"Staff\"",
            &format!("\"{}\"", "a".repeat(201)),
            "200 characters",
        ),
        ("\"10 lb\"", "\"10\"", "needs a unit"),
        ("adnd1e-campaign", "gurps", "no ruleset"),
        ("(id: 46,", &deep, "16 deep"),
        ("(id: 46,", &endless, "16 deep"),
    ];
    for (right, wrong, reason) in mistakes {
        let mut game = Game::example(DEMO);
        let line = fs::read_to_string(game.path())
            .unwrap()
            .lines()
            .position(|line| line.contains(right))
            .unwrap()
            + 1;
        let text = edit_by_hand(&game, |text| text.replacen(right, wrong, 1));
        let why = Session::open(&game.path(), login("gm"))
            .unwrap_err()
            .to_string();
        assert_has(&why, &format!("party.ron: line {line}: "));
        assert_has(&why, reason);
        game.refuses("add Ground torch", "party.ron: line");
        assert_eq!(fs::read_to_string(game.path()).unwrap(), text);
    }
}

#[test]
fn undo_is_each_authors_own_and_names_the_edit_in_its_way() {
    let mut gm = Game::example(DEMO);
    let mut ann = gm.joined_by("ann");
    gm.run("move Dimwall/candle Drudge");
    ann.run("use Drudge/spike");
    gm.run("undo");
    assert_eq!([gm.load("Dimwall"), gm.load("Drudge")], [689., 1107.]);
    gm.refuses("undo", "gm has nothing to undo");
    gm.run("redo");
    ann.run("use candle");
    gm.refuses("undo", "since then ann burned Candle");
    ann.run("undo");
    gm.script("undo\nuse Dimwall/oil");
    gm.refuses("redo", "nothing to redo");
}

#[test]
fn undo_does_not_give_anyone_a_third_hand() {
    let mut gm = Game::example(DEMO);
    gm.run("move staff Ground");
    gm.joined_by("ann").run("move 'hand axe' Dimwall/hands");
    gm.refuses("undo", "since then ann moved Hand axe");
}

#[test]
fn undo_and_trials_leave_alone_a_row_that_has_become_something_else() {
    let mut gm = Game::with("5e", "carrier add Ann\nadd Ground '3 gems, sack'");
    let mut ann = gm.joined_by("ann");
    ann.run("move gem Ann --qty 2");
    gm.run("edit Ground/gem --name Diamond --value 5000gp");
    ann.refuses("undo", "since then gm changed Gem");
    ann.run("add Ground sack");
    gm.run("add sack rope");
    ann.refuses("undo", "since then gm added Hempen rope");
    ann.session.begin_trial();
    ann.run("sell Ann/gem --qty 1 --price 10gp");
    gm.run("edit Ann/gem --value 900gp");
    assert_has(
        &ann.session
            .submit(Request::KeepTrial)
            .unwrap_err()
            .to_string(),
        "There has been a change to Gem",
    );
}

#[test]
fn only_a_clash_advises_undoing_part_of_a_trial() {
    let mut gm = Game::with("5e", "carrier add Ann\nadd Ground rope");
    let mut ann = gm.joined_by("ann");
    ann.session.begin_trial();
    ann.run("move rope Ann");
    ann.session.login.read_only = true;
    assert_eq!(
        ann.session.submit(Request::KeepTrial).unwrap_err().hint,
        None
    );
    ann.session.login.read_only = false;
    gm.run("remove rope");
    let why = ann.session.submit(Request::KeepTrial).unwrap_err();
    assert_eq!(why.hint, Some(Hint::UndoInTrial));
    assert_eq!(ann.session.trial_edits(), Some(1));
}

#[test]
fn a_form_stays_with_its_carrier_and_a_prompt_outlives_its_container() {
    let mut gm = Game::with(
        "5e",
        "carrier add Al\ncarrier add Alice\nadd Al 'backpack, 30 gp'\nadd Alice '30 gp'",
    );
    let mut screen = Screen::of(&gm.joined_by("al"));
    screen.keys("$ 2 0");
    gm.run("carrier set Al --name Bert");
    screen
        .keys("enter")
        .shows("from Bert's coins")
        .keys("a")
        .type_text("rope");
    gm.run("remove backpack");
    screen
        .tick()
        .keys("backspace backspace tab")
        .shows("not in the party any more");
}

#[test]
fn what_would_break_the_log_or_the_totals_is_refused_or_counted_afresh() {
    let mut game = Game::with(
        "5e",
        "carrier add Ann\nadd Ann '900000000 pp'\nadd Ground box --weight 1",
    );
    game.refuses(
        "buy Ann '2 castles worth 900000000gp each'",
        "at most 1,000,000,000 gp",
    );
    game.refuses("edit pp --holds 10", "coins hold nothing");
    game.script("edit box --holds 50\nadd box '4 ropes'\nbackup restore 2\nedit box --holds 50");
    assert_eq!(game.load("Ground"), 1.);
}

#[test]
fn ids_are_never_reused_and_a_merge_keeps_the_targets() {
    let mut game = Game::with("5e", "carrier add Ann\nadd Ann torch");
    let id = |game: &mut Game, name: &str| game.carrier(name)["items"][0]["id"].as_u64().unwrap();
    let kept = id(&mut game, "Ann");
    game.run("add Ground torch");
    let first = id(&mut game, "Ground");
    game.script("undo\nadd Ground torch");
    assert!(id(&mut game, "Ground") > first);
    game.run("move Ground/torch Ann");
    assert_eq!(
        (id(&mut game, "Ann"), game.tree("Ann")),
        (kept, "Torch ×2".into())
    );
}

#[test]
fn the_last_potion_goes_to_one_and_the_other_is_told_who() {
    let mut gm = Game::example(DEMO);
    let mut screen = Screen::of(&gm.joined_by("ann"));
    screen.find("potion").keys("space 2");
    gm.run("move potion Ground");
    screen
        .keys("space")
        .shows("Too late for Potion")
        .shows("gm moved Potion");
    gm.refuses("move Dimwall/potion Drudge", "Last seen: gm moved Potion");
    assert_eq!(gm.tree("Ground"), "800 gp, Potion");
}

#[test]
fn anothers_edit_leaves_my_cursor_form_and_drag_in_place() {
    let mut gm = Game::example(DEMO);
    let mut screen = Screen::of(&gm.joined_by("ann"));
    screen.find("mirror").keys("e").type_text("Looking gl");
    gm.script("edit mirror --value 30gp\nremove staff");
    screen
        .tick()
        .shows("gm removed Staff")
        .shows("Looking gl")
        .type_text("ass")
        .keys("enter");
    assert_has(&gm.run("find looking"), "30 gp");
    gm.script("undo\nundo");
    assert_has(&gm.run("find looking"), "20 gp");
    screen.tick().keys("space 2");
    gm.run("add Drudge candle");
    screen.tick().shows("1,122 → 1,127").keys("space");
    assert_has(&gm.run("find looking"), "Drudge/");
}

#[test]
fn the_screen_reports_a_save_that_does_not_parse_and_picks_up_the_mended_one() {
    let game = Game::example(DEMO);
    let mut screen = Screen::of(&game);
    let broken = edit_by_hand(&game, |text| text.replace("qty: 800", "qty: 9 9"));
    screen
        .tick()
        .shows("file unreadable")
        .hides("saved ")
        .keys("d");
    assert_eq!(fs::read_to_string(game.path()).unwrap(), broken);
    edit_by_hand(&game, |text| text.replace("qty: 9 9", "qty: 999"));
    screen.tick().shows("Ground 999").shows("saved");
}

#[test]
fn a_stuck_lock_gives_a_message() {
    let game = Game::example(DEMO);
    let lock = fs::File::create(game.path().with_added_extension("lock")).unwrap();
    lock.lock().unwrap();
    let mut screen = Screen::of(&game);
    screen.keys("d").shows("holds the lock").hides("saved");
    drop(lock);
    screen.keys("d").shows("589 gp").shows("saved");
}

#[test]
fn read_only_is_a_live_view() {
    let mut gm = Game::example(DEMO);
    let mut viewer = gm.joined_by("ann");
    viewer.session.login.read_only = true;
    viewer.refuses("use Dimwall/torch", "read-only");
    let mut screen = Screen::of(&viewer);
    gm.run("move staff Ground");
    screen.tick().shows("read-only").shows("589 gp");
    let mut permissions = fs::metadata(gm.path()).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(gm.path(), permissions).unwrap();
    gm.refuses("undo", "only a view");
}

#[cfg(unix)]
#[test]
fn saving_keeps_the_mode_follows_links_and_shares_the_sidecars() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let game = Game::example(DEMO);
    fs::set_permissions(game.path(), fs::Permissions::from_mode(0o660)).unwrap();
    symlink(game.path(), game.folder.path().join("link.ron")).unwrap();
    assert!(
        game.program("-p link.ron use Dimwall/torch")
            .output()
            .unwrap()
            .status
            .success()
    );
    assert!(game.folder.path().join("link.ron").is_symlink());
    for ending in ["ron", "ron.lock", "ron.log", "ron.bak1"] {
        assert_eq!(
            fs::metadata(game.path().with_extension(ending))
                .unwrap()
                .permissions()
                .mode()
                & 0o777,
            0o660,
            "{ending}"
        );
    }
    let (log, private) = (
        game.path().with_added_extension("log"),
        game.file("private", "mine"),
    );
    fs::remove_file(&log)
        .and_then(|()| symlink(&private, &log))
        .unwrap();
    game.joined_by("gm")
        .refuses("use Dimwall/torch", "it is a link");
    assert_eq!(fs::read_to_string(private).unwrap(), "mine");
}

#[test]
fn a_torn_or_missing_log_never_disagrees_with_the_save() {
    let mut game = Game::example(DEMO);
    let log = game.path().with_added_extension("log");
    game.run("use Dimwall/torch");
    // As after a crash between writing the log and replacing the save.
    let saved = fs::read(game.path()).unwrap();
    game.run("remove staff");
    game.file("party.ron", &saved);
    game.file("party.ron.bak1", &saved);
    fs::write(
        &log,
        [fs::read(&log).unwrap(), b"\n(number:3,ti".into()].concat(),
    )
    .unwrap();
    game.run("use spike");
    assert!(!game.run("log").contains("Staff"));
    game.script("undo\nundo");
    assert_eq!(game.party(), Game::example(DEMO).party());
    fs::remove_file(log).unwrap();
    game.run("use spike");
    assert_eq!(game.json("log").as_array().unwrap().len(), 1);
}

#[test]
fn a_backup_restores_as_an_edit_and_rescues_a_broken_save() {
    let mut game = Game::example(DEMO);
    game.script("carrier remove Drudge\nremove Ground/gp");
    let edited = game.party().clone();
    assert_has(&game.run("backup list"), "after gm removed 800 gp");
    game.run("backup restore 2");
    assert_eq!(game.party(), Game::example(DEMO).party());
    game.run("undo");
    game.file("party.ron", "(oops");
    assert!(
        game.program("backup restore 1")
            .output()
            .unwrap()
            .status
            .success()
    );
    assert_eq!(game.joined_by("gm").party(), &edited);
    assert_eq!(
        fs::read_to_string(game.path().with_added_extension("broken1")).unwrap(),
        "(oops"
    );
}
