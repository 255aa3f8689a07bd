//! How long plans take for a usual party on the screen, how they grow with a party, and how soon they stop.

#[allow(dead_code)]
#[path = "screen/program.rs"]
mod program;
mod support;

use drudge::actions::plans::{Asker, HaulRequest, Question, ShedRequest};
use drudge::party::CarrierId;
use drudge::party::text::grouped;
use drudge::session::{Login, Session};
use program::Program;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};
use support::{DRUDGE, median};
use tempfile::TempDir;

const RUNS: usize = 5;
const KEYS: [&str; 3] = ["0W", "=", "1z"];

struct Party(TempDir);

impl Party {
    fn new(rules: &str) -> Self {
        let party = Self(tempfile::tempdir().unwrap());
        party.run(&["new", "party.ron", "--rules", rules]);
        party
    }

    fn run(&self, words: &[&str]) -> Duration {
        let started = Instant::now();
        let mut command = Command::new(DRUDGE);
        let output = command
            .args(words)
            .env("DRUDGE_PARTY", "party.ron")
            .current_dir(&self.0)
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        started.elapsed()
    }

    fn import(&self, rows: impl Iterator<Item = String>) {
        let sheet =
            "Item,Qty,Weight,Value,Owner,Container\n".to_owned() + &rows.collect::<String>();
        fs::write(self.0.path().join("rows.csv"), sheet).unwrap();
        self.run(&["import", "rows.csv"]);
    }

    /// The time from each plan's key to its answer, and the most memory that the screen has then held.
    fn on_screen(&self, runs: usize) -> ([f64; 3], f64) {
        let mut screen = Program::start([DRUDGE, "party.ron"], self.0.path());
        let times = KEYS.map(|keys| {
            let time = |_| {
                let time = screen.press(keys, "[x]").time;
                screen.press("\x1b", "");
                time
            };
            median((0..runs).map(time).collect())
        });
        (times, screen.memory())
    }

    /// The longest that a search runs on, in ms, when it is stopped at each tenth of its time.
    fn slowest_stop(&self) -> f64 {
        let session = Session::open(&self.0.path().join("party.ron"), Login::default()).unwrap();
        let ledger = session.ledger();
        let carrier = ledger.party().carrier_named("Porter3").unwrap().id;
        let haul = HaulRequest {
            from: CarrierId::GROUND,
            speed: None,
            ditch: true,
        };
        let mut slowest = Duration::ZERO;
        for question in [
            Question::Haul(haul),
            Question::Balance,
            Question::Shed(ShedRequest {
                carrier,
                ditch: true,
            }),
        ] {
            let started = Instant::now();
            question.answer(ledger, &Asker::default()).unwrap();
            let whole = started.elapsed();
            for tenths in 0..10 {
                let asker = Asker::default();
                let stopped = thread::scope(|scope| {
                    scope.spawn(|| question.answer(ledger, &asker));
                    thread::sleep(whole * tenths / 10);
                    asker.stop.now();
                    Instant::now()
                });
                slowest = slowest.max(stopped.elapsed());
            }
        }
        slowest.as_secs_f64() * 1000.
    }
}

/// Four adventurers, of whom the first is slowed, with a mule and more loot than they can carry.
fn usual(rules: &str, idol: &str) -> Party {
    const GEAR: &str = "backpack, belt, pouch, leather armor, longsword, dagger, shortbow, 20 arrows, rope, 3 torches, rations, 2 sacks, 30 gp";
    let party = Party::new(rules);
    for name in ["Porter3", "Porter2", "Porter1", "Porter0"] {
        let build = if rules == "knave" {
            ["--slots", "20"]
        } else {
            ["--str", "14"]
        };
        party.run(&[&["carrier", "add", name], &build[..]].concat());
        party.run(&["add", name, GEAR]);
    }
    party.run(&[
        "add",
        "Porter3/carried",
        &format!("3 idols ({idol} each) worth 40 gp each"),
    ]);
    party.run(&[
        "carrier",
        "add",
        "Mule",
        "--kind",
        "mount",
        "--limits",
        &format!("3{idol}"),
    ]);
    party.run(&[
        "add",
        "Ground",
        "30000 cp, 19000 sp, 4000 gp, 6 gems worth 50 gp each, +1 dagger, 3 shields, 5 spears",
    ]);
    for kind in 1..=20 {
        party.run(&[
            "add",
            "Ground",
            &format!(
                "{} urns no {kind} ({idol} each) worth {} gp each",
                1 + kind % 3,
                17 * kind
            ),
        ]);
    }
    party
}

/// Half of the rows are loot. The others are on four carriers, and slow the first.
fn large(rows: usize) -> Party {
    let party = Party::new("5e-variant");
    for porter in (0..4).rev() {
        party.run(&[
            "carrier",
            "add",
            &format!("Porter{porter}"),
            "--str",
            if porter == 3 { "10" } else { "20" },
        ]);
        party.run(&[
            "add",
            &format!("Porter{porter}/worn"),
            &format!("hamper{porter}"),
            "--weight",
            "0",
            "--holds",
            "900",
        ]);
    }
    party.run(&["add", "Porter3/hamper3", "3 anvils (5 lb each)"]);
    party.import((0..rows - 5).map(|row| match row % 8 {
        porter @ 0..4 => format!(
            "Trinket {row},1,{},{},Porter{porter},hamper{porter}\n",
            360. / rows as f64,
            1 + row % 7
        ),
        _ => format!(
            "Urn {row},{},{},{},Ground,\n",
            1 + row % 3,
            1 + row % 11,
            5 + row % 97
        ),
    }));
    party
}

fn deal(takers: usize) -> f64 {
    let party = Party::new("5e");
    (0..takers).for_each(|taker| _ = party.run(&["carrier", "add", &format!("Porter{taker}")]));
    party.import((0..480).map(|row| format!("Urn {row},1,1,{},Ground,\n", 5 + row * row % 997)));
    let time = |_| {
        let time = party.run(&["deal", "Ground", "--gear"]);
        party.run(&["undo"]);
        time
    };
    median((0..RUNS).map(time).collect())
}

fn main() {
    println!("| A usual party | `pack`, ms | `balance`, ms | `shed`, ms |\n|---|--:|--:|--:|");
    for (rules, idol) in [
        ("5e-variant", "15 lb"),
        ("pf2e", "3 Bulk"),
        ("knave", "3 slots"),
    ] {
        let ([pack, balance, shed], _) = usual(rules, idol).on_screen(RUNS);
        println!("| `{rules}` | {pack:.0} | {balance:.0} | {shed:.0} |");
    }
    println!(
        "\n| Rows | `pack`, ms | `balance`, ms | `shed`, ms | Peak MiB | Slowest stop, ms |\n|--:|--:|--:|--:|--:|--:|"
    );
    // A party at its limit of 100,000 rows has no room to split a stack.
    for rows in [2_000, 10_000, 20_000, 40_000, 99_000] {
        let party = large(rows);
        let ([pack, balance, shed], memory) = party.on_screen(3);
        println!(
            "| {} | {pack:.0} | {balance:.0} | {shed:.0} | {memory:.0} | {:.0} |",
            grouped(rows as u64),
            party.slowest_stop()
        );
    }
    println!(
        "\nA deal of 480 things takes {:.0} ms among 100, and {:.0} ms among 197.",
        deal(100),
        deal(197)
    );
}
