//! How close `pack` comes to the best haul, and how fast, on hoards whose value follows weight.
//!
//! The yardstick is worked out here, apart from the planner: the lower of two bounds that no
//! real packing can beat.

use clap::Parser;
use drudge::actions::plans::{HaulRequest, Question};
use drudge::commands::Line;
use drudge::party::{CarrierId, Money, Name, Speed};
use drudge::session::{Login, Session};
use drudge::store::library;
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

/// For each amount of room, the best gain when each piece costs its `prices`, and what is taken.
fn knapsack(
    lots: &[Lot],
    prices: &[f64],
    room: usize,
) -> (Vec<f64>, impl Fn(usize, &mut [f64]) + use<>) {
    let (mut best, mut bundles) = (vec![0.; room + 1], Vec::new());
    for (index, (lot, price)) in lots.iter().zip(prices).enumerate() {
        let (mut left, mut bundle) = (lot.count, 1);
        while left > 0 {
            let count = bundle.min(left);
            let (weight, gain, mut taken) = (
                lot.weight * count,
                (lot.value as f64 - price) * count as f64,
                vec![false; room + 1],
            );
            for space in (weight..=room).rev() {
                taken[space] = best[space - weight] + gain > best[space];
                best[space] = best[space].max(best[space - weight] + gain);
            }
            bundles.push((index, count, weight, taken));
            (left, bundle) = (left - count, bundle * 2);
        }
    }
    let tally = move |mut space: usize, counts: &mut [f64]| {
        for (index, count, weight, taken) in bundles.iter().rev() {
            if taken[space] {
                counts[*index] += *count as f64;
                space -= weight;
            }
        }
    };
    (best, tally)
}

/// All the party's room as one sack.
fn pooled_bound(lots: &[Lot], budgets: &[usize]) -> f64 {
    let room = budgets
        .iter()
        .map(|budget| *budget.min(&(HOLDS.iter().sum::<usize>() * POUND)))
        .sum();
    knapsack(lots, &vec![0.; lots.len()], room).0[room]
}

/// The Lagrangian bound: each container takes its own best, and pays a price for each piece
/// that rises while more are taken than there are. Weights must be whole quarter pounds.
fn priced_bound(lots: &[Lot], budgets: &[usize], reached: f64) -> f64 {
    let lots: Vec<_> = lots
        .iter()
        .map(|lot| Lot {
            weight: lot.weight * 4 / POUND,
            ..*lot
        })
        .collect();
    let [pack, sack, pouch] = HOLDS.map(|holds| holds * 4);
    let (mut prices, mut lowest) = (vec![0.; lots.len()], f64::MAX);
    for round in 0..3000 {
        let (best, tally) = knapsack(&lots, &prices, pack);
        let mut surplus: Vec<_> = lots.iter().map(|lot| -(lot.count as f64)).collect();
        let mut bound: f64 = lots
            .iter()
            .zip(&prices)
            .map(|(lot, price)| lot.count as f64 * price)
            .sum();
        for budget in budgets.iter().map(|budget| budget * 4 / POUND) {
            let splits = (0..=pouch.min(budget)).flat_map(|a| {
                (0..=pack.min(budget - a)).map(move |b| [a, b, sack.min(budget - a - b)])
            });
            let gain = |split: &[usize; 3]| split.iter().map(|&room| best[room]).sum::<f64>();
            let split = splits.max_by(|a, b| gain(a).total_cmp(&gain(b))).unwrap();
            split.iter().for_each(|&room| tally(room, &mut surplus));
            bound += gain(&split);
        }
        lowest = lowest.min(bound);
        let step = (bound - reached)
            / surplus
                .iter()
                .map(|count| count * count)
                .sum::<f64>()
                .max(1.)
            * 0.999_f64.powi(round);
        prices
            .iter_mut()
            .zip(surplus)
            .for_each(|(price, surplus)| *price = (*price + step * surplus).max(0.));
    }
    lowest
}

/// The share of the yardstick that the plan reaches, whether it is proven, and its time in ms.
fn trial(carriers: usize, kinds: usize, coins: bool, seed: u64) -> (f64, bool, f64) {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(seed));
    let path = folder.path().join("party.ron");
    library::create(
        &path,
        library::empty_party(Name::default(), "5e-variant")
            .unwrap()
            .party(),
    )
    .unwrap();
    let viewer = Login {
        read_only: true,
        ..Login::default()
    };
    let mut session = Session::open(&path, viewer).unwrap();
    session.begin_trial();
    let mut run = |line: String| {
        _ = Line::parse_from(line.split(' '))
            .command
            .run(&mut session)
            .unwrap()
    };

    let (mut budgets, mut lots) = (Vec::new(), Vec::new());
    for porter in 0..carriers {
        let (strength, gear) = (random.usize(8..=18), random.usize(30..=60));
        run(format!("carrier add P{porter} --str {strength}"));
        run(format!(
            "add P{porter}/hands gear --weight {gear} --hands 2"
        ));
        HOLDS.iter().enumerate().for_each(|(bag, holds)| {
            run(format!(
                "add P{porter}/worn bag{bag} --weight 0 --holds {holds}"
            ))
        });
        budgets.push((10 * strength - gear) * POUND);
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
    for (code, value, count) in [("cp", 1, 30_000), ("sp", 10, 19_000), ("gp", 100, 1_000)]
        .into_iter()
        .filter(|_| coins)
    {
        run(format!("add Ground {count} {code}"));
        lots.push(Lot {
            weight: POUND / 50,
            value,
            count,
        });
    }

    let started = Instant::now();
    let question = Question::Haul(HaulRequest {
        from: CarrierId::GROUND,
        speed: Some(Speed::whole(20)),
        ditch: false,
    });
    let haul = question.answer(session.ledger(), &session.asker()).unwrap();
    let time = started.elapsed().as_secs_f64() * 1000.;
    let coppers = haul.value().count_of(Money::whole(1).scaled(1, 100)) as f64;
    let mut bound = pooled_bound(&lots, &budgets);
    if !coins && bound > coppers {
        bound = bound.min(priced_bound(&lots, &budgets, coppers));
    }
    (100. * coppers / bound, haul.haul.unwrap().proven_best, time)
}

fn main() {
    println!(
        "| Carriers | Kinds of loot | 50,000 coins | Worst share of the bound | Proven best | Slowest, ms |\n|--:|--:|---|--:|--:|--:|"
    );
    for (carriers, kinds) in [(4, 40), (4, 200), (6, 100), (8, 40), (8, 200)] {
        for coins in [false, true] {
            let trials: Vec<_> = (0..HOARDS)
                .map(|seed| trial(carriers, kinds, coins, seed))
                .collect();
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
