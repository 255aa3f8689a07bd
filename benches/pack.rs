//! How close `pack` comes to the best haul, and how fast, on hoards whose value follows weight.
//!
//! The yardstick is worked out here, apart from the planner: the best single knapsack as large
//! as all the party's room together. No real packing can beat it.

use clap::Parser;
use drudge::actions::plans::haul::{Request, pack};
use drudge::commands::{Line, Session};
use drudge::party::*;
use drudge::store::{Store, library};
use std::time::Instant;

const HOARDS: u64 = 10;
/// Weights are in hundredths of a pound, and values in copper pieces.
const POUND: usize = 100;
const HOLDS: [usize; 3] = [30, 30, 6];

struct Lot {
    weight: usize,
    value: u64,
    count: usize,
}

fn best_with_room(lots: &[Lot], room: usize) -> u64 {
    let mut best = vec![0; room + 1];
    for lot in lots {
        let (mut left, mut bundle) = (lot.count, 1);
        while left > 0 {
            let count = bundle.min(left);
            for space in (lot.weight * count..=room).rev() {
                best[space] =
                    best[space].max(best[space - lot.weight * count] + lot.value * count as u64);
            }
            (left, bundle) = (left - count, bundle * 2);
        }
    }
    best[room]
}

/// The share of the yardstick that the plan reaches, whether it is proven, and its time in ms.
fn trial(carriers: usize, kinds: usize, coins: bool, seed: u64) -> (f64, bool, f64) {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(seed));
    let path = folder.path().join("party.ron");
    library::create(&path, library::empty_party(Name::default(), "5e-variant").unwrap().party())
        .unwrap();
    let mut session = Session::new(Store::open(&path).unwrap(), Name::default()).rehearsal();
    let mut run =
        |line: String| _ = Line::parse_from(line.split(' ')).command.run(&mut session).unwrap();

    let (mut room, mut lots) = (0, Vec::new());
    for porter in 0..carriers {
        let (strength, gear) = (random.usize(8..=18), random.usize(30..=60));
        run(format!("carrier add P{porter} --str {strength}"));
        run(format!("add P{porter}/hands gear --weight {gear} --hands 2"));
        HOLDS.iter().enumerate().for_each(|(bag, holds)| {
            run(format!("add P{porter}/worn bag{bag} --weight 0 --holds {holds}"))
        });
        room += (10 * strength - gear).min(HOLDS.iter().sum()) * POUND;
    }
    for kind in 0..kinds {
        let weight = random.usize(2..=80) * POUND / 4;
        let lot = Lot {
            weight,
            value: weight as u64 * random.u64(500..=550) / 100 + 300,
            count: random.usize(1..=3),
        };
        run(format!(
            "add Ground loot{kind} --weight {weight}/{POUND} --value {}cp --qty {}",
            lot.value, lot.count
        ));
        lots.push(lot);
    }
    for (code, value, count) in
        [("cp", 1, 30_000), ("sp", 10, 19_000), ("gp", 100, 1_000)].into_iter().filter(|_| coins)
    {
        run(format!("add Ground {count} {code}"));
        lots.push(Lot { weight: POUND / 50, value, count });
    }

    let started = Instant::now();
    let haul = pack(
        session.ledger(),
        Request { from: CarrierId::GROUND, speed: Some(Speed::whole(20)), ditch: false },
    )
    .unwrap();
    let time = started.elapsed().as_secs_f64() * 1000.;
    let coppers = haul.value.count_of(Money::whole(1).scaled(1, 100));
    (100. * coppers as f64 / best_with_room(&lots, room) as f64, haul.proven_best, time)
}

fn main() {
    println!(
        "| Carriers | Kinds of loot | 50,000 coins | Worst share of the bound | Proven best | Slowest, ms |\n|--:|--:|---|--:|--:|--:|"
    );
    for (carriers, kinds) in [(4, 40), (4, 200), (6, 100), (8, 40), (8, 200)] {
        for coins in [false, true] {
            let trials: Vec<_> =
                (0..HOARDS).map(|seed| trial(carriers, kinds, coins, seed)).collect();
            let worst = trials.iter().map(|trial| trial.0).fold(f64::MAX, f64::min);
            let (proven, slowest) = (
                trials.iter().filter(|trial| trial.1).count(),
                trials.iter().map(|trial| trial.2).fold(0., f64::max),
            );
            println!(
                "| {carriers} | {kinds} | {} | {worst:.2}% | {proven} of {HOARDS} | {slowest:.0} |",
                if coins { "yes" } else { "no" }
            );
        }
    }
}
