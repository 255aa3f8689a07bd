//! What holds for any sequence of edits, any text and any party.

use crate::support::{Game, Screen, assert_has, census, inventory, seeded};
use drudge::actions::moving::{Held, IfFull, MoveItems};

use drudge::actions::{Draft, Portion, Position, Target};
use drudge::exchange::{self, MergeImport};
use drudge::party::{
    Item, ItemKind, ItemState, MAX_DEPTH, Money, Name, Number, Party, Place, Spot,
};
use drudge::rules::{Ledger, builtin_ids};
use drudge::store::library::EXAMPLES;
use drudge::store::save;
use proptest::prelude::*;
use proptest::sample::{Index, select};

type Move = (Index, Index, u32, bool);

fn moves() -> impl Strategy<Value = Vec<Move>> {
    prop::collection::vec(any::<Move>(), 1..25)
}

fn example() -> impl Strategy<Value = &'static str> {
    select(
        EXAMPLES
            .iter()
            .map(|example| example.id)
            .collect::<Vec<_>>(),
    )
}

fn a_move(party: &Party, (item, target, qty, force): Move) -> MoveItems {
    let item = *item.get(&party.items().collect::<Vec<_>>());
    let places = party
        .carriers()
        .flat_map(|carrier| Place::ALL.map(|place| Spot::On(carrier.id, place)));
    let containers = party.items().filter(|item| item.kind.container.is_some());
    let spots =
        places.chain(containers.flat_map(|item| [Spot::In(item.id), Spot::Outside(item.id)]));
    let targets: Vec<_> = spots
        .map(|spot| Target::At(spot, Position::Index(qty as usize % 4)))
        .chain(party.carriers().map(|carrier| Target::Stow(carrier.id)))
        .collect();
    let portion = Portion {
        id: item.id,
        qty: 1 + qty % item.qty,
    };
    MoveItems {
        held: vec![Held::of(party, portion).unwrap()],
        to: *target.get(&targets),
        if_full: if force {
            IfFull::Force
        } else {
            IfFull::MoveWhatFits
        },
    }
}

/// An example after random moves, with awkward names and figures added.
fn scrambled() -> impl Strategy<Value = Game> {
    let name = prop_oneof![
        "[=+@'\"|#,;\\\\/ a-c1é剣-]{1,8}",
        Just("=1+1".to_owned()),
        Just("Total".to_owned()),
        Just("3 gp".to_owned())
    ];
    (
        example(),
        moves(),
        prop::collection::vec((name, 0..2000_u32, 1..40_u32), 0..4),
    )
        .prop_map(|(id, moves, oddities)| {
            let mut game = Game::example(id).unsaved();
            for step in moves {
                _ = game.session.submit(a_move(game.party(), step));
            }
            let mut draft = Draft::new(game.ledger());
            for (name, qty, lot) in oddities {
                let (Ok(name), note) = (name.parse::<Name>(), name.parse().unwrap()) else {
                    continue;
                };
                let item = Item {
                    qty,
                    kind: ItemKind {
                        lot,
                        tags: vec![name.clone()],
                        weight: Some(
                            game.ledger()
                                .rules()
                                .unit()
                                .weight(Number::whole(qty).scaled(1, 7)),
                        ),
                        ..ItemKind::default()
                    },
                    state: ItemState {
                        note,
                        ..ItemState::default()
                    },
                    ..Item::new(name)
                };
                if item.check().is_ok() {
                    draft.insert(item, Spot::GROUND, Position::Last).unwrap();
                }
            }
            Game::of(draft.party())
        })
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&save::text_of(self.party()).unwrap())
    }
}

fn all_cash(game: &Game) -> Money {
    game.party()
        .items()
        .filter_map(|item| game.ledger().rules().value(item))
        .sum()
}

fn check_moves_and_undo(mut game: Game, moves: Vec<Move>) {
    let mut states = vec![game.party().clone()];
    for step in moves {
        if game
            .session
            .submit(a_move(game.party(), step))
            .is_ok_and(|outcome| outcome.done.is_some())
        {
            states.push(game.party().clone());
        }
        assert_eq!(census(game.party()), census(&states[0]));
    }
    let afresh = Ledger::new(game.party().clone()).unwrap();
    for carrier in game.party().carriers() {
        assert_eq!(
            game.ledger().standing(carrier).load,
            afresh.standing(carrier).load
        );
    }
    let mut later = game.joined_by("gm");
    for state in states.iter().rev().skip(1) {
        later.run("undo");
        assert_eq!(later.party(), state);
    }
    for state in &states[1..] {
        later.run("redo");
        assert_eq!(later.party(), state);
    }
}

fn check_previews(game: Game, trips: Vec<Trip>) {
    let mut screen = Screen::of(&game);
    for (from, down, to, further) in trips {
        screen.keys(&format!(
            "{from} {}space {to} {}",
            "j ".repeat(down),
            "j ".repeat(further)
        ));
        if let Some(preview) = screen.tui.party_screen().unwrap().preview().cloned() {
            screen.keys("space");
            assert_eq!(
                game.joined_by("reader").party().clone(),
                preview.party().clone()
            );
        }
        screen.keys("esc");
    }
}

/// A carrier to pick up from and how far down, then the same to drop.
type Trip = (u8, usize, u8, usize);

fn trips() -> impl Strategy<Value = Vec<Trip>> {
    prop::collection::vec((0..4_u8, 1..16_usize, 0..4_u8, 0..20_usize), 1..6)
}

/// With things that pool, packs that lighten, a magic bag and carriers of three sizes.
fn party_under(rules: &str) -> Game {
    let script =
        "carrier add Ann\ncarrier add Bo --size tiny\ncarrier add Dob --kind mount --size large
        add Ann 'backpack, leather, 25 arrows, 4 rations, 3 torches, 1250 gp, 6 rubies'
        add Bo 'backpack, pouch, 7 arrows, 850 cp, 5 opals'\nadd Dob 'saddlebags, 2 sacks'
        add Ground 'bag of holding, chain mail, 3 spears, 2400 sp, bag of holding'";
    Game::with(rules, script)
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn previews_and_undo_hold_under_every_ruleset(moves in moves(), trips in trips()) {
        for rules in builtin_ids() {
            let party = party_under(rules).party().clone();
            check_moves_and_undo(Game::of(&party), moves.clone());
            check_previews(Game::of(&party), trips.clone());
        }
    }

    #[test]
    fn splitting_a_stack_in_place_changes_no_load_under_any_ruleset(moves in moves(), part: u32) {
        let loads = |ledger: &Ledger| ledger.party().carriers().map(|carrier| ledger.standing(carrier).load).collect::<Vec<_>>();
        for rules in builtin_ids() {
            let mut game = party_under(rules).unsaved();
            moves.iter().for_each(|&step| _ = game.session.submit(a_move(game.party(), step)));
            let mut draft = Draft::new(game.ledger());
            for stack in game.party().items().filter(|item| item.qty > 1) {
                let portion = Portion { id: stack.id, qty: 1 + part % (stack.qty - 1) };
                draft.relocate(portion, game.party().spot_of(stack.id).unwrap(), Position::Last).unwrap();
                prop_assert_eq!(loads(draft.ledger()), loads(game.ledger()), "{} in {}", stack.label(), rules);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn moves_make_and_lose_nothing_and_undo_restores_exactly(id in example(), moves in moves()) {
        check_moves_and_undo(Game::example(id), moves);
    }

    #[test]
    fn an_unforced_move_overfills_nothing(id in example(), moves in moves()) {
        let mut ledger = Game::example(id).ledger().clone();
        for (item, target, qty, _) in moves {
            let mut draft = Draft::new(&ledger);
            if a_move(ledger.party(), (item, target, qty, false)).apply(&mut draft).is_ok() {
                prop_assert!(draft.overfilled().is_empty());
                ledger = draft.ledger().clone();
            }
        }
    }

    #[test]
    fn the_preview_equals_the_result(id in example(), trips in trips()) {
        check_previews(Game::example(id), trips);
    }

    #[test]
    fn saving_and_loading_changes_nothing_at_the_deepest_nesting(game in scrambled()) {
        let kind = ItemKind { container: Some(Box::default()), ..ItemKind::default() };
        let bag = Item::of_kind("Box".parse().unwrap(), kind);
        let mut draft = Draft::new(game.ledger());
        let mut spot = Spot::GROUND;
        for _ in 0..MAX_DEPTH {
            spot = Spot::Outside(draft.insert(bag.clone(), spot, Position::Last).unwrap());
        }
        let too_deep = draft.clone().insert(bag, spot, Position::Last);
        assert_has(&too_deep.unwrap_err().to_string(), "at most 16 deep");
        draft.insert(Item::new("Pea".parse().unwrap()), spot, Position::Last).unwrap();
        let loaded = save::read(&save::text_of(draft.party()).unwrap()).unwrap();
        prop_assert_eq!(loaded.party(), draft.party());
    }

    #[test]
    fn exports_import_back(mut game in scrambled()) {
        let rules = game.ledger().rules().id().to_owned();
        let (mut from_json, mut from_csv) = (Game::new(&rules).unsaved(), Game::new(&rules).unsaved());
        from_json.run(&format!("import {}", from_json.file("out.json", game.run("export --format json"))));
        prop_assert_eq!(from_json.party(), game.party());
        from_csv.run(&format!("import {}", from_csv.file("out.csv", game.run("export --format csv"))));
        prop_assert_eq!(inventory(from_csv.party()), inventory(game.party()));
    }

    #[test]
    fn split_pay_and_exchange_conserve_value_in_every_ruleset(counts in any::<[u16; 5]>(), people in 1..6_usize, cost in 0..90_000_u32, options in any::<[bool; 3]>()) {
        for rules in builtin_ids() {
            let mut game = Game::new(rules).unsaved();
            let rules = game.ledger().rules().clone();
            (0..people).for_each(|i| game.script(&format!("carrier add P{i}")));
            rules.coins().iter().zip(counts).for_each(|(coin, count)| game.script(&format!("add Ground '{} {}'", count % 500 + 20, coin.code)));
            let total = all_cash(&game);
            let flags = ["--change", "--half P0", "--each 3gp"].into_iter().zip(options).filter_map(|(flag, on)| on.then_some(flag));
            game.run(&format!("split Ground {}", flags.collect::<Vec<_>>().join(" ")));
            for i in 2..people {
                prop_assert_eq!(game.cash(&format!("P{i}")), game.cash("P1"));
            }
            _ = game.try_run("exchange P0");
            _ = game.try_run(&format!("pay P0 {cost}cp --to Ground"));
            _ = game.try_run("exchange Ground --into sp");
            prop_assert_eq!(all_cash(&game), total);
            let paid = game.try_run(&format!("pay Ground {cost}cp")).map_or(Money::ZERO, |_| rules.least_coin().scaled(cost, 1));
            prop_assert_eq!(all_cash(&game) + paid, total);
        }
    }
}

fn mangled(bytes: &[u8], changes: &[(Index, u8)]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for (at, byte) in changes {
        let at = at.index(bytes.len());
        match byte % 3 {
            0 => bytes[at] = *byte,
            1 => bytes.insert(at, b"0999-\",;|\n[("[usize::from(*byte) % 12]),
            _ => _ = bytes.drain(at..(at + 9).min(bytes.len() - 1)),
        }
    }
    bytes
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_reader_panics_on_mangled_input(which in 0..10_usize, changes in prop::collection::vec(any::<(Index, u8)>(), 1..5)) {
        use crate::{characters::*, sheets::*};
        let files = [
            (CLEAN.into(), "csv"), (NOTES.into(), "md"), (xlsx(CLEAN), "xlsx"), (ods(CLEAN), "ods"), (FOUNDRY.into(), "json"), (BEYOND.into(), "json"), (EXAMPLES[0].text.into(), "ron"),
            (pathfinder::fighter().to_string().into(), "json"), (pathfinder::build().to_string().into(), "json"), (pathfinder::crawler().to_string().into(), "json"),
        ];
        let (bytes, ending): &(Vec<u8>, _) = &files[which];
        let ledger = drudge::store::library::empty_party(Name::default(), "5e").unwrap();
        let mut draft = Draft::new(&ledger);
        let imported = exchange::read(&mangled(bytes, &changes), ending, &ledger, &Default::default())
            .and_then(|import| MergeImport { import: import.into(), file: "file".into(), into: None, clash: exchange::Clash::Add }.apply(&mut draft));
        match imported {
            Ok(_) => prop_assert!(save::read(&save::text_of(draft.party()).unwrap()).is_ok()),
            Err(why) => prop_assert!(!why.to_string().is_empty()),
        }
    }
}
