//! A trial outlasts its connection, and is kept once at most.

use crate::support::{DEMO, Game, Pty, Screen, assert_has, census};
use drudge::session::Request;
use drudge::tui::TerminalRequest;
use std::fs;

fn with_open_trial() -> Game {
    let game = Game::example("lantern-company");
    let mut screen = Screen::of(&game.joined_by("ann"));
    screen
        .keys("t")
        .command("pay Ilse 10gp")
        .command("add Ground ruby")
        .command("use Brannock/torch")
        .keys("u");
    game
}

#[test]
fn a_trial_is_there_at_its_authors_next_login_and_nobody_elses() {
    let mut game = with_open_trial();
    Screen::of(&game.joined_by("bob")).hides("trying");
    game.run("add Ground pearl");
    assert_eq!(game.cash("Ilse"), "26 gp");

    let mut screen = Screen::of(&game.joined_by("ann"));
    screen
        .shows("trying: 2 edits")
        .shows("Your trial of 2 edits is still open");
    screen.keys("U t").shows("saved");
    let game = game.joined_by("ann");
    assert_eq!(game.cash("Ilse"), "16 gp");
    assert_has(&game.tree("Brannock"), "Torch ×3");
    assert_eq!(
        ["Pearl", "Ruby"].map(|gem| census(game.party())[gem]),
        [1, 1]
    );
    Screen::of(&game).hides("trying");
}

#[cfg(unix)]
#[test]
fn a_trial_survives_a_killed_program() {
    let game = Game::example(DEMO);
    let mut pty = Pty::open(&game, "--as ann");
    pty.wait_for("Staff").send("td").wait_for("trying: 1 edit");
    drop(pty);
    Pty::open(&game, "--as ann").wait_for("trying: 1 edit");
}

#[test]
fn a_dropped_trial_is_gone_for_good() {
    let game = with_open_trial();
    Screen::of(&game.joined_by("ann"))
        .keys("T")
        .shows("Discarded the trial and its 2 edits");
    Screen::of(&game.joined_by("ann")).hides("trying");
}

#[test]
fn two_logins_share_a_trial_and_cannot_both_keep_it() {
    let game = with_open_trial();
    let mut silent = Screen::of(&game.joined_by("ann"));
    let mut fresh = Screen::of(&game.joined_by("ann"));
    fresh.command("pay Ilse 1gp");
    silent.tick().shows("trying: 3 edits");
    fresh.keys("t");
    silent.keys("t").shows("Nothing is being tried");
    assert_eq!(game.joined_by("reader").cash("Ilse"), "15 gp");
}

#[test]
fn a_trial_whose_file_a_crash_left_behind_is_not_kept_again() {
    let game = with_open_trial();
    let mut files = fs::read_dir(game.folder.path())
        .unwrap()
        .map(|file| file.unwrap().path());
    let file = files
        .find(|path| path.to_string_lossy().contains(".trial-"))
        .unwrap();
    let left_behind = fs::read(&file).unwrap();
    Screen::of(&game.joined_by("ann")).keys("t");
    fs::write(file, left_behind).unwrap();
    Screen::of(&game.joined_by("ann")).hides("trying");
}

#[test]
fn quitting_is_refused_only_if_it_would_lose_the_trial() {
    let mut game = Game::example(DEMO);
    assert_eq!(
        Screen::of(&game).keys("t d q").request,
        Some(TerminalRequest::Quit)
    );
    game.session.login.read_only = true;
    let mut viewer = Screen::of(&game);
    assert_eq!(
        viewer
            .keys("t d q")
            .shows("Your trial is not saved")
            .request,
        None
    );
}

#[test]
fn a_trial_is_kept_under_the_rules_of_now() {
    let mut gm = Game::new("5e");
    let mut ann = gm.joined_by("ann");
    ann.session.begin_trial();
    ann.run("add Ground '10 ep'");
    ann.refuses("backup restore 1", "Keep or drop the trial first");
    gm.run("rules use d20");
    ann.session.submit(Request::KeepTrial).unwrap();
    assert_eq!(ann.cash("Ground"), "5 gp");
}

#[test]
fn a_trial_stops_at_a_damaged_line_and_says_so() {
    let game = with_open_trial();
    let files = fs::read_dir(game.folder.path()).unwrap();
    let mut paths = files.map(|file| file.unwrap().path());
    let file = paths
        .find(|path| path.to_string_lossy().contains(".trial-"))
        .unwrap();
    let mut lines: Vec<_> = fs::read_to_string(&file)
        .unwrap()
        .lines()
        .map(String::from)
        .collect();
    let torch = lines.len() - 2;
    lines[torch].push('?');
    fs::write(file, lines.join("\n")).unwrap();

    // The undo that follows it must not take the ruby back instead.
    let mut screen = Screen::of(&game.joined_by("ann"));
    screen
        .shows("trying: 2 edits")
        .shows("is damaged")
        .command("pay Ilse 1gp");
    Screen::of(&game.joined_by("ann"))
        .shows("trying: 3 edits")
        .hides("is damaged");
}

#[test]
fn a_save_that_breaks_during_a_trial_is_restored_and_the_trial_kept() {
    let mut game = with_open_trial();
    game.run("mark");
    let mut screen = Screen::of(&game.joined_by("ann"));
    game.file("party.ron", "(oops");
    screen.tick().shows("file unreadable");
    screen
        .command("backup restore 1")
        .shows("trying: 2 edits")
        .keys("t");
    assert_eq!(game.joined_by("reader").cash("Ilse"), "16 gp");
}
