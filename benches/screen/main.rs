//! Times the screen against ncdu's, and against an earlier drudge if `DRUDGE_BASELINE` names one.

mod program;
#[path = "../support/mod.rs"]
mod support;
mod trees;

use drudge::party::text;
use program::{Frame, Program};
use std::env;
use std::path::Path;
use support::{DRUDGE, median};
use trees::{CARRIERS, prepared, write_files};

const STARTS: usize = 31;

/// One build of drudge, with its save.
struct Build {
    label: &'static str,
    binary: String,
    save: &'static str,
}

/// A run of keys: the median time in milliseconds, and the mean size of a frame.
#[derive(Clone, Copy)]
struct Walk {
    time: f64,
    bytes: usize,
}

/// Walks each program down 40 rows and up again, a key each in turn so that the machine's moods
/// fall on all alike.
fn walk(programs: &mut [&mut Program], keys: usize) -> Vec<Walk> {
    let mut frames = vec![Vec::<Frame>::new(); programs.len()];
    let down_and_up = ["j", "k"].into_iter().flat_map(|key| [key; 40]);
    for key in down_and_up.cycle().take(keys) {
        for (program, frames) in programs.iter_mut().zip(&mut frames) {
            frames.push(program.press(key, ""));
        }
    }
    let summed_up = |frames: Vec<Frame>| Walk {
        time: median(frames.iter().map(|frame| frame.time).collect()),
        bytes: frames.iter().map(|frame| frame.bytes).sum::<usize>() / keys,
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
        let start = |build: &Build| Program::start([&build.binary, build.save], self.folder);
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

    /// Each build presses these keys, and ncdu goes into a pack. Then they all walk.
    fn walk_after(&self, keys: &[&str], steps: usize) -> (Vec<Walk>, Vec<Program>) {
        let mut programs = self.start_all();
        let (ncdu, builds) = programs.split_last_mut().unwrap();
        for key in ["\r", "j", "\r"] {
            ncdu.press(key, "");
        }
        for build in builds {
            for key in keys {
                build.press(key, "");
            }
        }
        let walks = walk(&mut programs.iter_mut().collect::<Vec<_>>(), steps);
        (walks, programs)
    }

    /// Drags the first thing in each carrier's pack through each carrier's list.
    fn worst_drags(&self) -> Vec<WorstDrag> {
        let mut worst = vec![WorstDrag::default(); self.builds.len()];
        for from in 1..=CARRIERS {
            for to in 1..=CARRIERS {
                let keys = [&format!("{from}jj"), " ", &to.to_string()];
                let (walks, programs) = self.walk_after(&keys, 160);
                let ncdu = walks[self.builds.len()];
                for (build, worst) in worst.iter_mut().enumerate() {
                    worst.memory = worst.memory.max(programs[build].memory());
                    if walks[build].time / ncdu.time > worst.ratio {
                        worst.ratio = walks[build].time / ncdu.time;
                        worst.time = walks[build].time;
                    }
                }
            }
        }
        worst
    }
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
    let (keys, programs) = race.walk_after(&[], 400);
    let (their_start, their_key) = (starts[builds.len()], keys[builds.len()]);
    let shape = if fan_out > rows { ", flat" } else { "" };
    for (build, Build { label, .. }) in builds.iter().enumerate() {
        let (start, key, drag) = (starts[build], keys[build], drags[build]);
        let cells = [
            format!("{}{shape}{label}", text::grouped(rows as u64)),
            against(start, their_start, 1),
            against(key.time, their_key.time, 2),
            format!("{:.2} = {:.1}×", drag.time, drag.ratio),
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

fn main() {
    let figures: Vec<_> = env::args().filter_map(|word| word.parse().ok()).collect();
    if let [rows, fan_out, edits] = figures[..] {
        return write_files(Path::new("."), rows, fan_out, edits);
    }
    let mut builds = vec![Build {
        label: "",
        binary: DRUDGE.into(),
        save: "party.ron",
    }];
    if let Ok(binary) = env::var("DRUDGE_BASELINE") {
        builds.push(Build {
            label: ", baseline",
            binary,
            save: "baseline.ron",
        });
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
}
