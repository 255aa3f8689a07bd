//! The real program: many at once, killed at any moment, and on pseudo-terminals.
#![cfg(unix)]

use crate::support::{DEMO, Game, Pty, assert_has};
use portable_pty::{PtySize, native_pty_system};
use std::io::Read;
use std::process::Stdio;
use std::time::Duration;

fn outcome(game: &Game, line: &str) -> (Option<i32>, String) {
    let output = game.program(line).output().unwrap();
    (
        output.status.code(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
fn exit_status_tells_done_from_refused_from_wrong_usage() {
    let game = Game::example(DEMO);
    let statuses = [
        "move staff Ground",
        "undo",
        "move nothing Ground",
        "new party.ron --rules 5e",
        "move --sideways",
        "man",
        "completions bash",
    ];
    assert_eq!(
        statuses.map(|line| outcome(&game, line).0),
        [0, 0, 1, 1, 2, 0, 0].map(Some)
    );
}

#[test]
fn a_bare_name_is_a_party_in_the_data_folder() {
    let game = Game::example(DEMO);
    assert_has(&outcome(&game, "new moor --rules ose").1, "home/");
    assert_has(&outcome(&game, "show -p moor").1, "moor (Old-School");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let game = Game::example(DEMO);
    let text = std::fs::read_to_string(game.path()).unwrap();
    game.file(
        "party.ron",
        text.replace("Staff", "St\\u{1b}[2Jaff\\u{202e}"),
    );
    let lines = [
        "add Ground 'a\u{1b}]0;b\u{7}' --as '\u{1b}c'",
        "show",
        "log",
        "remove '\u{1b}[1m'",
        "'--\u{1b}[1m'",
        "show -p '\u{9b}.ron'",
        "export --format md",
    ];
    for (_, output) in lines.map(|line| outcome(&game, line)) {
        assert!(
            !output.is_empty() && !output.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']),
            "{output:?}"
        );
    }
}

#[test]
fn a_restricted_login_gets_one_party_and_one_name() {
    let game = Game::example(DEMO);
    game.file("other.ron", std::fs::read(game.path()).unwrap());
    for words in [
        "show -p other.ron",
        "other.ron",
        "undo --as gm",
        "demo",
        "new x.ron --rules 5e",
        "import other.ron",
    ] {
        let (status, output) = outcome(&game, &format!("--restricted --as ann {words}"));
        assert_eq!(
            (status, output.contains("restricted login")),
            (Some(1), true),
            "{words}: {output}"
        );
    }
    assert_eq!(outcome(&game, "--restricted --as ann use spike").0, Some(0));
}

#[test]
fn eight_writers_make_two_hundred_edits_and_all_are_there() {
    let mut game = Game::new("5e");
    let writer = |writer| {
        (0..25)
            .map(|edit| {
                game.program(&format!(
                    "--as w{writer} add Ground 'thing{writer}z{edit}z, 1 gp'"
                ))
            })
            .collect::<Vec<_>>()
    };
    std::thread::scope(|scope| {
        for edits in (0..8).map(writer) {
            scope.spawn(|| {
                edits
                    .into_iter()
                    .for_each(|mut edit| assert!(edit.output().unwrap().status.success()))
            });
        }
    });
    assert_eq!(game.json("log").as_array().unwrap().len(), 200);
    assert_eq!(
        (game.party().rows(), game.cash("Ground")),
        (201, "200 gp".into())
    );
}

#[test]
fn two_hundred_kills_in_mid_write_lose_nothing_confirmed() {
    let mut game = Game::with("5e", "add Ground '1000 torches'");
    let log = game.path().with_added_extension("log");
    let length = || std::fs::metadata(&log).map_or(0, |metadata| metadata.len());
    let (mut random, mut left, mut killed) = (fastrand::Rng::with_seed(1), 1000, 0);
    while killed < 200 && left > 1 {
        let (before, mut child) = (
            length(),
            game.program("use torch")
                .stdout(Stdio::null())
                .spawn()
                .unwrap(),
        );
        // The log grows first, so from then on the write is under way.
        while length() == before && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        std::thread::sleep(Duration::from_micros(random.u64(..40).pow(2)));
        child.kill().unwrap();
        let confirmed = child.wait().unwrap().success();
        let now = game.joined_by("reader").load("Ground") as usize;
        assert!(now == left - 1 || (now == left && !confirmed));
        (left, killed) = (now, killed + usize::from(!confirmed));
        game.session.refresh();
        assert_eq!(
            game.session
                .history()
                .map(Result::unwrap)
                .next()
                .map_or(0, |entry| entry.number as usize),
            1000 - left
        );
    }
    assert_eq!(
        (killed, game.json("log").as_array().unwrap().len()),
        (200, 1000 - left)
    );
}

#[test]
fn a_failed_write_is_shown_and_never_called_saved() {
    let game = Game::example(DEMO);
    let mut command = Pty::command(&game, "");
    command.get_argv_mut().splice(
        ..0,
        ["sh", "-c", "ulimit -f 2; exec \"$0\""].map(Into::into),
    );
    let mut pty = Pty::spawn(command, (80, 24));
    pty.wait_for("saved")
        .send("d")
        .wait_for("Not saved")
        .wait_for("WRITE FAILED")
        .wait_for("689 gp");
    assert_eq!(game.joined_by("reader").party(), game.party());
}

#[test]
fn the_demo_plays_by_keys_and_by_mouse_on_a_copy() {
    let game = Game::new("5e");
    let mut pty = Pty::open(&game, "demo");
    pty.wait_for("Staff")
        .send(" 2")
        .wait_for("1,117 → 1,217")
        .send(" ")
        .wait_for("Moved Staff")
        .send("u")
        .wait_for("Undid");
    pty.send("\x1b[<0;12;6M\x1b[<32;50;3M")
        .wait_for("689 → 664")
        .send("\x1b[<0;50;3m")
        .wait_for("Moved Torch")
        .send("q");
    assert!(pty.finish().success());
    Pty::open(&game, "demo").wait_for("1,117 gp");
    assert_has(
        &outcome(&game, "show -p dimwall-and-drudge").1,
        "Drudge: 1,142 gp",
    );
}

#[test]
fn two_screens_see_each_others_moves() {
    let game = Game::example(DEMO);
    let (mut ann, mut bo) = (Pty::open(&game, "--as ann"), Pty::open(&game, "--as bo"));
    bo.wait_for("Staff");
    ann.wait_for("Staff").send("d");
    bo.wait_for("ann moved Staff").send("\tp");
    ann.wait_for("bo dropped Drudge's backpack")
        .wait_for("747 gp");
}

#[test]
fn a_burst_of_keys_is_taken_whole() {
    let game = Game::example(DEMO);
    Pty::open(&game, "")
        .wait_for("Staff")
        .send(&("jk".repeat(1500) + "d"))
        .wait_for("Moved Staff");
}

fn is_as_it_was(pty: &Pty) -> bool {
    let screen = pty.parser.screen();
    let modes_off =
        !screen.alternate_screen() && !screen.bracketed_paste() && !screen.hide_cursor();
    modes_off && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
}

#[test]
fn quit_terminate_and_suspend_leave_the_terminal_as_it_was() {
    let game = Game::example(DEMO);
    let cooked = native_pty_system()
        .openpty(PtySize::default())
        .unwrap()
        .master
        .get_termios()
        .unwrap()
        .local_flags;
    let flags = |pty: &Pty| pty.master.get_termios().unwrap().local_flags;
    for end in [
        |pty: &mut Pty| _ = pty.send("q"),
        |pty: &mut Pty| _ = pty.signal("TERM"),
    ] {
        let mut pty = Pty::open(&game, "");
        assert!(!is_as_it_was(pty.wait_for("Staff")) && flags(&pty) != cooked);
        end(&mut pty);
        assert!(pty.finish().success() && is_as_it_was(&pty) && flags(&pty) == cooked);
    }
    let mut pty = Pty::open(&game, "");
    assert_eq!(
        flags(
            pty.wait_for("Staff")
                .send("\x1a")
                .until("the shell's screen", is_as_it_was)
        ),
        cooked
    );
    while !pty.parser.screen().alternate_screen() {
        pty.signal("CONT").take_in(Duration::from_millis(100));
    }
    pty.wait_for("Staff").send("d").wait_for("Moved Staff");
}

#[test]
fn a_hang_up_ends_the_program_with_or_without_a_signal() {
    let game = Game::example(DEMO);
    for signalled in [true, false] {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = Pty::command(&game, "");
        command.set_controlling_tty(signalled);
        let mut child = pair.slave.spawn_command(command).unwrap();
        pair.master
            .try_clone_reader()
            .unwrap()
            .read_exact(&mut [0; 500])
            .unwrap();
        drop(pair);
        let ended = (0..6000).find_map(|_| {
            std::thread::sleep(Duration::from_millis(10));
            child.try_wait().unwrap()
        });
        ended.is_none().then(|| child.kill());
        assert!(
            ended.is_some_and(|status| status.exit_code() <= 1),
            "signalled: {signalled}"
        );
    }
}

#[test]
fn a_plain_terminal_gets_ascii_no_colour_and_no_mouse() {
    let game = Game::example(DEMO);
    let mut command = Pty::command(&game, "--no-mouse");
    command.env("LC_ALL", "C");
    command.env("NO_COLOR", "1");
    let mut pty = Pty::spawn(command, (80, 24));
    let screen = pty.wait_for("Torch x7").parser.screen().clone();
    assert!(
        pty.output.is_ascii() && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    );
    assert!(
        screen.cell(4, 5).unwrap().inverse()
            && !String::from_utf8_lossy(&pty.output).contains("38;5")
    );
}
