//! Plans for small parties, against trying everything. Speeds are worked out here, from the rules.

use crate::support::{Game, figure, seeded};
use proptest::prelude::*;
use std::cmp::Reverse;

#[derive(Clone, Copy, Debug)]
enum Measure {
    Pounds,
    Bulk,
    Slots,
}

impl Measure {
    fn rules(self) -> &'static str {
        match self {
            Self::Pounds => "5e-variant",
            Self::Bulk => "pf2e",
            Self::Slots => "knave",
        }
    }

    /// `might` is from 0 to 3.
    fn flags(self, might: u32) -> String {
        match self {
            Self::Pounds => format!("--str {}", 6 + 2 * might),
            Self::Bulk => format!("--str +{might}"),
            Self::Slots => format!("--slots {}", 5 + might),
        }
    }

    /// In tenths of the game's unit, for a `size` from 1 to 12.
    fn tenths(self, size: u32) -> u32 {
        match self {
            Self::Pounds => 25 * size,
            Self::Bulk if size < 4 => 3 * size,
            Self::Bulk => 10 * (size / 2 - 1),
            Self::Slots => 10 * size.div_ceil(3),
        }
    }

    /// 0 for someone who carries more than the rules allow.
    fn speed(self, might: u32, tenths: u32) -> u32 {
        let tiers = match self {
            Self::Pounds => [(5, 30), (10, 20), (15, 10), (30, 5)]
                .map(|(times, speed)| (10 * times * (6 + 2 * might), speed))
                .to_vec(),
            Self::Bulk => vec![(10 * (5 + might) + 9, 25), (10 * (10 + might) + 9, 15)],
            Self::Slots => vec![(10 * (5 + might), 40)],
        };
        tiers
            .into_iter()
            .find(|&(most, _)| tenths <= most)
            .map_or(0, |(_, speed)| speed)
    }
}

#[derive(Clone, Copy, Debug)]
struct Lump {
    size: u32,
    /// In tens of gold pieces. With none, nobody has valued it.
    value: u32,
    /// A porter's index. Any higher one is the Ground.
    owner: usize,
}

#[derive(Clone, Debug)]
struct Case {
    measure: Measure,
    mights: Vec<u32>,
    lumps: Vec<Lump>,
}

/// Where each lump is.
type Layout = Vec<usize>;

impl Case {
    fn ground(&self) -> usize {
        self.mights.len()
    }

    fn start(&self) -> Layout {
        self.lumps
            .iter()
            .map(|lump| lump.owner.min(self.ground()))
            .collect()
    }

    fn game(&self) -> Game {
        let mut game = Game::new(self.measure.rules()).unsaved();
        for (index, &might) in self.mights.iter().enumerate() {
            game.run(&format!(
                "carrier add P{index} {}",
                self.measure.flags(might)
            ));
            game.script(&format!(
                "add P{index}/worn hamper --holds 900 --weight 0\nadd P{index}/hamper seal --weight 0 --pinned"
            ));
        }
        for (index, (lump, at)) in self.lumps.iter().zip(self.start()).enumerate() {
            let to = if at == self.ground() {
                "Ground".into()
            } else {
                format!("P{at}/hamper")
            };
            let value = if lump.value > 0 {
                format!("--value {}gp", 10 * lump.value)
            } else {
                String::new()
            };
            game.run(&format!(
                "add {to} L{index}z --weight {}/10 {value}",
                self.measure.tenths(lump.size)
            ));
        }
        game
    }

    /// What a command makes of it.
    fn planned(&self, command: &str) -> Layout {
        let mut game = self.game();
        game.run(&format!("{command} --apply"));
        let party = game.party();
        let place = |index| {
            let lump = party
                .items()
                .find(|item| *item.name == format!("L{index}z"))
                .unwrap();
            party.holder(lump.id).unwrap().name[1..]
                .parse()
                .unwrap_or(self.ground())
        };
        (0..self.lumps.len()).map(place).collect()
    }

    fn layouts(&self, places: usize) -> impl Iterator<Item = Layout> {
        let count = self.lumps.len() as u32;
        (0..places.pow(count)).map(move |code| {
            (0..count)
                .map(|lump| code / places.pow(lump) % places)
                .collect()
        })
    }

    fn at<'a>(&'a self, layout: &'a Layout, place: usize) -> impl Iterator<Item = &'a Lump> {
        self.lumps
            .iter()
            .zip(layout)
            .filter(move |(_, at)| **at == place)
            .map(|(lump, _)| lump)
    }

    fn speeds(&self, layout: &Layout) -> Vec<u32> {
        let load = |porter| {
            self.at(layout, porter)
                .map(|lump| self.measure.tenths(lump.size))
                .sum()
        };
        self.mights
            .iter()
            .enumerate()
            .map(|(porter, &might)| self.measure.speed(might, load(porter)))
            .collect()
    }

    fn pace(&self, layout: &Layout) -> u32 {
        self.speeds(layout).into_iter().min().unwrap()
    }

    fn slows_nobody(&self, layout: &Layout) -> bool {
        self.speeds(layout)
            .into_iter()
            .zip(self.speeds(&self.start()))
            .all(|(now, was)| now >= was)
    }

    /// The finds and the value that lie on the Ground. The least is the best.
    fn left(&self, layout: &Layout) -> Reverse<(usize, u32)> {
        let left = || self.at(layout, self.ground());
        Reverse((
            left().filter(|lump| lump.value == 0).count(),
            left().map(|lump| lump.value).sum(),
        ))
    }

    fn moves(&self, layout: &Layout) -> Reverse<usize> {
        Reverse(
            layout
                .iter()
                .zip(self.start())
                .filter(|(now, was)| **now != *was)
                .count(),
        )
    }
}

fn cases(owners: impl Strategy<Value = usize>) -> impl Strategy<Value = Case> {
    let measures = prop::sample::select(vec![Measure::Pounds, Measure::Bulk, Measure::Slots]);
    let lump =
        (1..=12_u32, 0..8_u32, owners).prop_map(|(size, value, owner)| Lump { size, value, owner });
    let parts = (
        measures,
        prop::collection::vec(0..4_u32, 2..=3),
        prop::collection::vec(lump, 4..=7),
    );
    parts.prop_map(|(measure, mights, lumps)| Case {
        measure,
        mights,
        lumps,
    })
}

fn mostly_the_first() -> impl Strategy<Value = usize> {
    prop::sample::select(vec![0, 0, 0, 1, 1])
}

/// The most value that fits, by trying every piece in every bin.
fn most_value(pieces: &[(u32, u32)], bins: &mut [(usize, u32)], budgets: &mut [u32]) -> u32 {
    let Some((&(weight, value), rest)) = pieces.split_first() else {
        return 0;
    };
    let mut best = most_value(rest, bins, budgets);
    for bin in 0..bins.len() {
        let (owner, room) = bins[bin];
        if weight <= room.min(budgets[owner]) {
            (bins[bin].1, budgets[owner]) = (room - weight, budgets[owner] - weight);
            best = best.max(value + most_value(rest, bins, budgets));
            (bins[bin].1, budgets[owner]) = (room, budgets[owner] + weight);
        }
    }
    best
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn balance_has_the_best_pace_then_speeds_then_the_fewest_moves(case in cases(mostly_the_first())) {
        let score = |layout: &Layout| (case.pace(layout), case.speeds(layout).iter().sum::<u32>(), case.moves(layout));
        let is_fair = |layout: &Layout| case.pace(layout) > case.pace(&case.start()) || case.slows_nobody(layout);
        let best = case.layouts(case.ground()).filter(is_fair).map(|layout| score(&layout)).max();
        prop_assert_eq!(Some(score(&case.planned("balance"))), best);
    }

    #[test]
    fn a_haul_has_the_finds_then_the_value_then_the_best_speeds(mut case in cases(Just(9)), is_brisk: bool) {
        case.mights.truncate(2);
        let slower = case.measure.speed(0, 0) - 10;
        let pace = if is_brisk { slower + 10 } else { slower };
        let score = |layout: &Layout| (case.pace(layout) >= pace, case.left(layout), case.speeds(layout).iter().sum::<u32>());
        let best = case.layouts(case.ground() + 1).map(|layout| score(&layout)).max();
        prop_assert_eq!(Some(score(&case.planned(&format!("pack --speed {pace}")))), best);
    }

    #[test]
    fn shedding_hands_over_what_it_can_and_leaves_the_least(mut case in cases(mostly_the_first())) {
        case.mights.truncate(2);
        let start = case.start();
        let speed = |layout: &Layout| case.speeds(layout)[0];
        let helps = |layout: &Layout| speed(layout) > speed(&start) && case.slows_nobody(layout);
        let is_own_to_leave = |layout: &Layout| case.at(layout, case.ground()).all(|lump| lump.value > 0 && lump.owner == 0);
        // Leaving things is a last resort, for one step up and with no swaps. With nothing left, speed counts.
        let score = |layout: &Layout| (helps(layout), case.left(layout), if layout.contains(&case.ground()) { 0 } else { speed(layout) });
        let only_gives = |layout: &Layout| case.lumps.iter().zip(layout).all(|(lump, &at)| lump.owner == 0 || at == lump.owner);
        let may_be = |layout: &Layout| helps(layout) && is_own_to_leave(layout) && (only_gives(layout) || !layout.contains(&case.ground())) || *layout == start;
        let best = case.layouts(case.ground() + 1).filter(may_be).map(|layout| score(&layout)).max();
        prop_assert_eq!(Some(score(&case.planned("shed P0"))), best);
    }

    #[test]
    fn a_haul_into_small_bags_is_the_best_and_is_proven(
        porters in prop::collection::vec((2..8_u32, 3..25_u32, 1..12_u32), 1..3),
        loot in prop::collection::vec((1..16_u32, 1..40_u32, 1..3_usize), 1..6),
    ) {
        let mut game = Game::new("5e-variant").unsaved();
        for (i, (strength, pack, pouch)) in porters.iter().enumerate() {
            game.script(&format!("carrier add P{i} --str {strength}\nadd P{i}/hands flag --weight 0 --hands 2\nadd P{i}/worn a --holds {pack} --weight 0\nadd P{i}/worn b --holds {pouch} --weight 0"));
        }
        loot.iter().enumerate().for_each(|(i, (weight, value, qty))| _ = game.run(&format!("add Ground L{i} --weight {weight} --value {value}0 --qty {qty}")));
        let pieces: Vec<_> = loot.iter().flat_map(|&(weight, value, qty)| vec![(weight, 10 * value); qty]).collect();
        let mut bins: Vec<_> = porters.iter().enumerate().flat_map(|(i, &(_, pack, pouch))| [(i, pack), (i, pouch)]).collect();
        let best = most_value(&pieces, &mut bins, &mut porters.iter().map(|(strength, ..)| 5 * strength).collect::<Vec<_>>());
        let haul = game.json("pack");
        prop_assert_eq!((figure(&haul["value"]), &haul["proven_best"]), (best.into(), &true.into()));
    }
}
