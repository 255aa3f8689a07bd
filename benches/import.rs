//! Times `drudge import` on sheets and lists of growing size, from start to saved.

mod support;

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use support::{DRUDGE, median, peak_memory};

fn csv(rows: usize) -> String {
    let row = |i: usize| match i % 20 {
        0 => format!("Sack {i},1,0.5,1,Porter {},\n", i % 7),
        _ => format!("Trinket {i},{},0.25,12,,Sack {}\n", 1 + i % 3, i - i % 20),
    };
    "Item,Qty,Weight,Value,Owner,Container\n".to_owned() + &(0..rows).map(row).collect::<String>()
}

fn markdown(rows: usize) -> String {
    (0..rows)
        .map(|i| {
            if i % 20 == 0 {
                "- sack\n".into()
            } else {
                format!("  - 3x trinket no {i} (12 gp)\n")
            }
        })
        .collect()
}

fn import(name: &str, content: &str) -> (Duration, f64) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), content).unwrap();
    let drudge = |words: &[&str]| {
        Command::new(DRUDGE)
            .args(words)
            .current_dir(folder.path())
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    drudge(&["new", "party.ron", "--rules", "5e"])
        .wait()
        .unwrap();
    let (started, mut child, mut memory) = (
        Instant::now(),
        drudge(&["-p", "party.ron", "import", name]),
        0.,
    );
    while child.try_wait().unwrap().is_none() {
        memory = peak_memory(child.id()).unwrap_or(memory);
        std::thread::sleep(Duration::from_micros(200));
    }
    assert!(child.wait().unwrap().success());
    (started.elapsed(), memory)
}

fn main() {
    println!("| File | Rows | ms | µs a row | Peak MiB |\n|---|--:|--:|--:|--:|");
    for (name, make) in [
        ("loot.csv", csv as fn(usize) -> String),
        ("loot.md", markdown),
    ] {
        for rows in [1_000, 10_000, 100_000] {
            let (times, memory): (Vec<_>, Vec<_>) =
                (0..5).map(|_| import(name, &make(rows))).unzip();
            let (time, memory) = (median(times), memory.into_iter().fold(0., f64::max));
            println!(
                "| {name} | {} | {time:.0} | {:.0} | {memory:.0} |",
                drudge::party::text::grouped(rows as u64),
                time * 1000. / rows as f64
            );
        }
    }
}
