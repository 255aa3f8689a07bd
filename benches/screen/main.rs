//! Times the screen against ncdu's, and against an earlier drudge if `DRUDGE_BASELINE` names one.

mod program;
#[path = "../support/mod.rs"]
mod support;
mod trees;

use drudge::party::text;
use program::{Frame, Program};
use std::path::{Path, PathBuf};
use std::{env, fs};
use support::{DRUDGE, median};
use trees::{CARRIERS, add_secrets, prepared, write_files, write_under};

const STARTS: usize = 31;

/// One build of drudge, with its save.
struct Build {
    label: &'static str,
    binary: PathBuf,
    save: &'static str,
}

/// A run of keys: the median time in milliseconds, and the mean size of a frame.
#[derive(Clone, Copy)]
struct Walk {
    time: f64,
    bytes: usize,
}

/// Down 40 rows and up again.
fn down_and_up() -> Vec<String> {
    ["j", "k"]
        .into_iter()
        .flat_map(|key| [key; 40])
        .map(String::from)
        .collect()
}

/// Presses the builds' keys round and round, while ncdu, the last program, goes down and up. They
/// take turns, so that the machine's moods fall on all alike.
fn walk(programs: &mut [Program], keys: &[String], steps: usize) -> Vec<Walk> {
    let mut frames = vec![Vec::<Frame>::new(); programs.len()];
    let ncdu = programs.len() - 1;
    for (ours, theirs) in keys
        .iter()
        .cycle()
        .zip(down_and_up().iter().cycle())
        .take(steps)
    {
        for (index, program) in programs.iter_mut().enumerate() {
            frames[index].push(program.press(if index == ncdu { theirs } else { ours }, ""));
        }
    }
    let summed_up = |frames: Vec<Frame>| Walk {
        time: median(frames.iter().map(|frame| frame.time).collect()),
        bytes: frames.iter().map(|frame| frame.bytes).sum::<usize>() / steps,
    };
    frames.into_iter().map(summed_up).collect()
}

/// The builds and ncdu, on one tree. Each list of figures has one for each build, then ncdu's.
struct Race<'a> {
    builds: &'a [Build],
    folder: &'a Path,
}

impl Race<'_> {
    fn start_all(&self) -> Vec<Program> {
        let start = |build: &Build| {
            Program::start([build.binary.to_str().unwrap(), build.save], self.folder)
        };
        let mut programs: Vec<_> = self.builds.iter().map(start).collect();
        programs.push(Program::start(["ncdu", "-f", "party.json"], self.folder));
        programs
    }

    fn starts(&self) -> Vec<f64> {
        let mut times = vec![Vec::new(); self.builds.len() + 1];
        for _ in 0..STARTS {
            for (program, times) in self.start_all().iter().zip(&mut times) {
                times.push(program.first_frame);
            }
        }
        times.into_iter().map(median).collect()
    }

    fn walk(&self, route: &Route, steps: usize) -> (Vec<Walk>, Vec<Program>) {
        let mut programs = self.start_all();
        let (ncdu, builds) = programs.split_last_mut().unwrap();
        for key in ["\r", "j", "\r"] {
            ncdu.press(key, "");
        }
        for build in builds.iter_mut().filter(|_| !route.first.is_empty()) {
            build.press(&route.first, "");
        }
        (walk(&mut programs, &route.repeated, steps), programs)
    }

    fn worst_drags(&self) -> Vec<WorstDrag> {
        let mut worst = vec![WorstDrag::default(); self.builds.len()];
        for route in drags() {
            let (walks, programs) = self.walk(&route, 160);
            let ncdu = walks[self.builds.len()];
            for (build, worst) in worst.iter_mut().enumerate() {
                worst.memory = worst.memory.max(programs[build].memory());
                if walks[build].time / ncdu.time > worst.ratio {
                    worst.ratio = walks[build].time / ncdu.time;
                    worst.time = walks[build].time;
                }
            }
        }
        worst
    }
}

/// The keys that are pressed first, and those that are then timed.
struct Route {
    first: String,
    repeated: Vec<String>,
}

/// Each carrier's last thing goes through every carrier's list, its own too. Its whole pack goes
/// through the next carrier's, and from name to name.
fn drags() -> Vec<Route> {
    let through = |pick: String, to| Route {
        first: format!("{pick} {to}"),
        repeated: down_and_up(),
    };
    let mut routes = Vec::new();
    for from in 1..=CARRIERS {
        routes.extend((1..=CARRIERS).map(|to| through(format!("{from}G"), to)));
        routes.push(through(format!("{from}jjj"), from % CARRIERS + 1));
        routes.push(Route {
            first: format!("{from}jjj "),
            repeated: (1..=CARRIERS).map(|to| to.to_string()).collect(),
        });
    }
    routes
}

#[derive(Clone, Copy, Default)]
struct WorstDrag {
    time: f64,
    ratio: f64,
    memory: f64,
}

fn compare(builds: &[Build], rows: usize, fan_out: usize) {
    let folder = prepared(rows, fan_out, 0);
    let race = Race {
        builds,
        folder: folder.path(),
    };
    let starts = race.starts();
    let drags = race.worst_drags();
    let browsing = Route {
        first: String::new(),
        repeated: down_and_up(),
    };
    let (keys, programs) = race.walk(&browsing, 400);
    let (their_start, their_key) = (starts[builds.len()], keys[builds.len()]);
    let shape = if fan_out > rows { ", flat" } else { "" };
    for (build, Build { label, .. }) in builds.iter().enumerate() {
        let (start, key, drag) = (starts[build], keys[build], drags[build]);
        let cells = [
            format!("{}{shape}{label}", text::grouped(rows as u64)),
            against(start, their_start, 1),
            against(key.time, their_key.time, 2),
            format!("{:.2} = {:.2}×", drag.time, drag.ratio),
            format!("{} / {}", key.bytes, their_key.bytes),
            programs[build].idle_bytes().to_string(),
            format!("{:.1}", drag.memory),
        ];
        println!("| {} |", cells.join(" | "));
    }
}

fn against(ours: f64, theirs: f64, places: usize) -> String {
    format!(
        "{ours:.places$} / {theirs:.places$} = {:.1}×",
        ours / theirs
    )
}

fn with_history() {
    let folders = [0, 10_000].map(|edits| prepared(200, 49, edits));
    // Turn and turn about, so that the disk's moods fall on both alike.
    let (mut starts, mut drops) = ([vec![], vec![]], [vec![], vec![]]);
    for turn in (0..2).cycle().take(2 * STARTS) {
        let mut program = Program::start([DRUDGE, "party.ron"], folders[turn].path());
        starts[turn].push(program.first_frame);
        program.press("j 2", "");
        drops[turn].push(program.press(" ", "Moved").time);
    }
    println!("\n| At 200 items | No history, ms | 10,000 edits, ms | Ratio |\n|---|--:|--:|--:|");
    for (what, times) in [
        ("Start to first frame", starts),
        ("A drop, until it is on disk", drops),
    ] {
        let [none, long] = times.map(median);
        println!("| {what} | {none:.1} | {long:.1} | {:.2}× |", long / none);
    }
}

/// Types a further entry after a pasted hoard of 2,000 characters, and rubs it out again.
fn loot_prompt() {
    const PARAGRAPH: &str = "The chest holds 600 cp, 110 sp, two potions of healing, a jade frog with golden eyes (40 gp) \
        and six 50 gp gems. Under the bed are a wand of web (3 charges), 3 garnets (120 gp) and a sack of 75 gp. ";
    const ENTRY: &str = "a silver dagger worth 20 gp";
    let hoard: String = PARAGRAPH.chars().cycle().take(2_000).collect();
    let folder = prepared(200, 49, 0);
    println!("\n| Loot prompt, 2,000 characters | A key, ms | Slowest key, ms |\n|---|--:|--:|");
    for (place, keys) in [("for the Ground", "0a"), ("stowed on a character", "1a")] {
        let mut program = Program::start([DRUDGE, "party.ron"], folder.path());
        program.press(keys, "catalogue");
        program.press(&format!("\x1b[200~{hoard}; \x1b[201~"), "");
        let typed = ENTRY.chars().chain(ENTRY.chars().map(|_| '\x7f'));
        let mut times = vec![Vec::new(); 2 * ENTRY.len()];
        for (index, key) in typed.enumerate().cycle().take(9 * times.len()) {
            times[index].push(program.press(&key.to_string(), "").time);
        }
        let mut keys: Vec<_> = times.into_iter().map(median).collect();
        keys.sort_by(f64::total_cmp);
        println!(
            "| {place} | {:.1} | {:.1} |",
            keys[keys.len() / 2],
            keys[keys.len() - 1]
        );
    }
}

/// A GM's screen and a player's on one party, in which a tenth of the rows have secrets.
fn seats() {
    let folder = prepared(10_000, 49, 0);
    add_secrets(folder.path());
    let times = |route: &Route, steps| {
        let start = |name| Program::start([DRUDGE, "--as", name, "party.ron"], folder.path());
        side_by_side([start("gm"), start("ann")], route, steps)
    };
    let browsing = Route {
        first: "1j".into(),
        repeated: down_and_up(),
    };
    let drags = drags()
        .into_iter()
        .filter(|route| route.first.starts_with('1'));
    let worst = drags
        .map(|route| times(&route, 400))
        .max_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
    println!("\n| At 10,000 items | A GM's, ms | A player's, ms | Ratio |\n|---|--:|--:|--:|");
    for (what, [gm, player]) in [
        ("Cursor key", times(&browsing, 400)),
        ("Worst drag step", worst.unwrap()),
    ] {
        println!("| {what} | {gm:.2} | {player:.2} | {:.2}× |", player / gm);
    }
}

/// One party in pounds, in Bulk and in slots.
fn measures() {
    const GAMES: [&str; 3] = ["d20", "pf2e", "shadowdark"];
    let folder = prepared(10_000, 49, 0);
    GAMES
        .iter()
        .for_each(|game| write_under(folder.path(), game));
    let times = |route: &Route| {
        let start = |game| Program::start([DRUDGE, &format!("{game}.ron")], folder.path());
        side_by_side(GAMES.map(start), route, 240)
    };
    let all: Vec<_> = drags().iter().map(times).collect();
    println!(
        "\n| Drag step at 10,000 items | Pounds, ms | This game, ms | Worst ratio |\n|---|--:|--:|--:|"
    );
    for game in 1..GAMES.len() {
        let ratio = |times: &[f64; 3]| times[game] / times[0];
        let worst = all
            .iter()
            .max_by(|a, b| ratio(a).total_cmp(&ratio(b)))
            .unwrap();
        println!(
            "| {} | {:.2} | {:.2} | {:.2}× |",
            GAMES[game],
            worst[0],
            worst[game],
            ratio(worst)
        );
    }
}

/// Each program's median time for a key of the route. They take turns.
fn side_by_side<const N: usize>(
    mut programs: [Program; N],
    route: &Route,
    steps: usize,
) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for program in &mut programs {
        program.press(&route.first, "");
    }
    for key in route.repeated.iter().cycle().take(steps) {
        for (program, times) in programs.iter_mut().zip(&mut times) {
            times.push(program.press(key, "").time);
        }
    }
    times.map(median)
}

fn main() {
    if env::args().any(|word| word == "measures") {
        return measures();
    }
    if env::args().any(|word| word == "seats") {
        return seats();
    }
    if env::args().any(|word| word == "prompt") {
        return loot_prompt();
    }
    let figures: Vec<_> = env::args().filter_map(|word| word.parse().ok()).collect();
    if let [rows, fan_out, edits] = figures[..] {
        return write_files(Path::new("."), rows, fan_out, edits);
    }
    // How much of a program counts as memory depends on how its file was written, so copy each.
    let copies = tempfile::tempdir().unwrap();
    let build = |label, binary: &str, save| {
        let copy = copies.path().join(save).with_extension("");
        fs::copy(binary, &copy).unwrap();
        Build {
            label,
            binary: copy,
            save,
        }
    };
    let mut builds = vec![build("", DRUDGE, "party.ron")];
    if let Ok(binary) = env::var("DRUDGE_BASELINE") {
        builds.push(build(", baseline", &binary, "baseline.ron"));
    }
    println!(
        "| Items | Start, ms | Cursor key, ms | Worst drag step, ms | Bytes a key | Idle bytes | Peak MiB |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for rows in [200, 2_000, 10_000, 100_000] {
        compare(&builds, rows, 49);
    }
    compare(&builds, 100_000, usize::MAX);
    with_history();
    seats();
    measures();
    loot_prompt();
}
