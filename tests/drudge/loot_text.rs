//! The grammar of loot text, and the prompt that asks about its doubts.

use crate::support::{Game, Screen, assert_has, seeded};
use drudge::actions::phrase::{Class, Classes, Loot, Problem, Reader};
use drudge::party::{Item, Money, Size};
use drudge::rules::Rules;
use proptest::prelude::*;
use proptest::sample::select;
use std::sync::LazyLock;

static RULES: LazyLock<Rules> = LazyLock::new(|| Rules::builtin("5e").unwrap());

fn read(text: &str) -> Loot {
    Reader::new(&RULES, Size::Medium).read(text, None)
}

/// The parts that are in one container, or in none, as `fixtures/loot.txt` has them.
fn outline(loot: &Loot, inside: Option<usize>) -> String {
    let parts = loot
        .parts
        .iter()
        .enumerate()
        .filter(|(_, part)| part.inside == inside);
    let shown = parts.map(|(index, part)| match &part.reading {
        Err(Problem::Doubt(doubt)) => format!("?{:?}", doubt.what),
        Err(Problem::Refused(why)) => format!("!{why}"),
        Ok(reading) => {
            let (item, stated) = (&reading.item, reading.stated);
            let figures = [
                stated
                    .value
                    .and(RULES.value(item))
                    .map(|value| format!(" = {}", value.decimal())),
                stated
                    .weight
                    .and(RULES.load_of(item, item.qty))
                    .map(|load| format!(" {} lb", load.decimal())),
                stated
                    .charges
                    .and(item.state.charges)
                    .map(|charges| format!(" {charges}")),
                Some(format!("[{}]", outline(loot, Some(index))))
                    .filter(|contents| contents != "[]"),
            ];
            item.label() + &figures.into_iter().flatten().collect::<String>()
        }
    });
    shown.collect::<Vec<_>>().join("; ")
}

fn examples() -> impl Iterator<Item = (String, &'static str)> {
    include_str!("fixtures/loot.txt")
        .lines()
        .filter_map(|line| line.split_once(" => "))
        .map(|(text, meant)| (text.replace(" ⏎ ", "\n"), meant))
}

#[test]
fn each_example_is_read_as_it_is_meant() {
    let misread: Vec<_> = examples()
        .map(|(text, meant)| (outline(&read(&text), None), text, meant))
        .filter(|(read, _, meant)| meant != read)
        .map(|(read, text, meant)| format!("{text}\n  meant {meant}\n  read  {read}"))
        .collect();
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn each_answer_settles_its_doubt() {
    for (text, _) in examples() {
        let text = &*text;
        let loot = read(text);
        for (_, problem) in loot.problems() {
            let Problem::Doubt(doubt) = problem else {
                continue;
            };
            let mut outcomes = Vec::new();
            for answer in &doubt.answers {
                let mut settled = text.to_owned();
                settled.replace_range(doubt.span.clone(), answer);
                let settled = read(&settled);
                assert_eq!(settled.problems().count(), 0, "{text} with {answer}");
                let outcome = outline(&settled, None);
                assert!(
                    !outcomes.contains(&outcome),
                    "{text} with {answer} is again {outcome}"
                );
                outcomes.push(outcome);
            }
        }
    }
}

#[test]
fn descriptions_become_notes() {
    for (text, note) in [
        ("a rug worth 90 gp to a merchant", "to a merchant"),
        ("lyre (35 gp, one string short)", "one string short"),
        ("three pearls, all flawed, worth 40 gp each", "all flawed"),
        (
            "a clay owl with tiny jet eyes (30 gp), from the attic",
            "with tiny jet eyes; from the attic",
        ),
        ("+1 mace named Dawn", "named Dawn"),
        ("45 gp behind a loose brick", "behind a loose brick"),
        ("Dagger (1d4 piercing)", "1d4 piercing"),
        ("Loot: 75 gp", ""),
    ] {
        assert_eq!(&*read(text).things()[0].item.state.note, note, "{text}");
    }
}

#[test]
fn a_paragraph_from_a_page_is_read_across_its_line_breaks() {
    let page = "The locked cabinet holds a leather purse con-\ntaining 50 gp, and a silver statuette of a\nhorse worth 120 gp.";
    assert_eq!(
        outline(&read(page), None),
        "Leather purse[50 gp; Silver statuette of a horse = 120]"
    );
}

#[test]
fn things_weigh_like_their_base_and_keep_their_names() {
    for (text, name, pounds) in [
        ("mace (elf-made)", "Mace (elf-made)", "4"),
        ("silver dagger", "Silver dagger", "1"),
        ("small pearl", "Small pearl", "0"),
        ("moss agate", "Moss agate", "0"),
        ("mace of smiting", "Mace of smiting", "4"),
        ("masterwork rapier", "Masterwork rapier", "2"),
        ("a set of common clothes", "Common clothes", "3"),
        ("handy haversack with 1000 gp", "Handy haversack", "5"),
    ] {
        let item = &read(text).things()[0].item;
        let load = RULES.load_with_contents(item).map(|load| load.decimal());
        assert_eq!((&*item.name, load.as_deref()), (name, Some(pounds)));
    }
}

#[test]
fn several_packs_are_each_filled() {
    let game = Game::with("5e", "add Ground \"2 explorer's packs\"");
    assert_eq!(game.tree("Ground").matches("Torch ×10").count(), 2);
}

#[test]
fn a_total_that_disagrees_is_said_and_never_added() {
    let mut game = Game::new("5e");
    let reply = game.run("add Ground '20 gp; jasper (60 gp); total 100 gp'");
    assert_has(
        &reply,
        "says 100 gp in all, but what it lists comes to 80 gp",
    );
    assert_eq!(game.cash("Ground"), "20 gp");
    assert!(
        !game
            .run("add Ground '20 gp; jasper (60 gp); total 80 gp'")
            .contains("in all")
    );
}

#[test]
fn the_shell_adds_nothing_while_a_part_is_in_doubt() {
    let mut game = Game::new("5e");
    game.refuses(
        "add Ground '5 gp, 3 gems (150 gp)'",
        "\"3 gems (150 gp)\": is that for each, or in all?",
    );
    assert_eq!(game.tree("Ground"), "");
}

#[test]
fn where_coins_lay_is_a_note_only_until_they_are_taken() {
    let mut game = Game::with(
        "5e",
        "carrier add Ann\nadd Ann 'pouch, 5 gp'\nadd Ground '45 gp under the bed'",
    );
    assert_has(&game.run("find bed"), "45 gp");
    game.run("move Ground/gp Ann/pouch");
    assert_has(
        &game.run("add Ann '10 gp from the reeve'"),
        "(from the reeve)",
    );
    assert_eq!(game.tree("Ann"), "Pouch[60 gp]");
    game.script("undo\nundo");
    assert_has(&game.run("find bed"), "45 gp");
}

#[test]
fn one_key_reaches_a_doubt_and_one_settles_it() {
    let mut game = Game::new("5e");
    Screen::of(&game)
        .keys("a")
        .type_text("3 gems (150 gp), 5 gp, a pearl worth 20-30 gp")
        .shows("? 3 gems (150 gp): is that for each, or in all?")
        .keys("tab")
        .shows("150 gp in all")
        .keys("2")
        .shows("Which figure in that range?")
        .keys("down enter")
        .hides("? ")
        .keys("enter");
    assert_has(&game.run("find gem"), "150 gp");
    assert_has(&game.run("find pearl"), "25 gp");
    assert_eq!(game.tree("Ground"), "Gem ×3, 5 gp, Pearl");
}

#[test]
fn a_doubt_does_not_hold_up_the_rest_and_nothing_comes_twice() {
    let game = Game::new("5e");
    let tree = || game.joined_by("reader").tree("Ground");
    let mut screen = Screen::of(&game);
    screen
        .keys("a")
        .type_text("2 sacks of 100 gp, a dagger, 7 sp")
        .keys("enter");
    assert_eq!(tree(), "Sack ×2, Dagger, 7 sp");
    screen
        .shows("Is that in each, or in all?")
        .keys("1 enter")
        .hides("Add to");
    assert_eq!(tree(), "Sack ×2, Dagger, 7 sp, 200 gp");
}

#[test]
fn the_prompt_wraps_a_paragraph() {
    let game = Game::new("5e");
    let mut screen = Screen::of(&game);
    screen.keys("a").type_text(
        "The chest is locked. It holds 600 cp, 110 sp, a handy haversack with 1000 gp, two potions of healing, \
        3 garnets (120 gp) and a jade frog with golden eyes (40 gp), wrapped in a rag.",
    );
    crate::snapshots::check("loot-prompt", screen.keys("tab"));
}

/// A way to write one entry of a hoard, with what it adds in coins and in stated value, in copper.
fn entry() -> impl Strategy<Value = (String, u64, u64)> {
    let coins = select(
        &[
            ("gp", "gold", 100),
            ("sp", "silver", 10),
            ("cp", "copper", 1),
            ("pp", "platinum", 1000),
        ][..],
    );
    let coins = (1..3000_u64, coins, 0..6).prop_map(|(count, (code, metal, worth), form)| {
        let text = match form {
            0 => format!("{count} {code}"),
            1 => format!("{count}{}", code.to_uppercase()),
            2 => format!("{} {metal} pieces", drudge::party::text::grouped(count)),
            3 => format!("{count} old {metal} coins"),
            4 => format!("a sack of {count} {code}"),
            _ => format!("{count} {code} under a rug"),
        };
        (text, count * worth, 0)
    });
    let nouns = select(
        &[
            "garnet",
            "silver goblet",
            "ivory comb",
            "jade statuette",
            "gold ring",
        ][..],
    );
    let goods = (2..9_u64, 1..900_u64, nouns, 0..10).prop_map(|(count, each, noun, form)| {
        let all = count * each;
        let (text, value) = match form {
            0 => (format!("a {noun} worth {each} gp"), each),
            1 => (format!("one {noun} ({each} gp)"), each),
            2 => (format!("a {each} gp {noun}"), each),
            3 => (
                format!("a {noun} engraved with a lion (worth {each} gp)"),
                each,
            ),
            4 => (format!("{count} {noun}s worth {each} gp each"), all),
            5 => (format!("{count} {noun}s ({each} gp apiece)"), all),
            6 => (format!("{count} {noun}s, each valued at {each} gp"), all),
            7 => (format!("{count} {noun}s worth a total of {all} gp"), all),
            8 => (format!("{count} x {noun} ({each} gp)"), all),
            _ => (format!("{count} {noun}s ({all} gp total)"), all),
        };
        (text, 0, value * 100)
    });
    let gear = select(
        &[
            "a dagger",
            "two potions of healing",
            "a wand of web (3 charges)",
        ][..],
    );
    prop_oneof![coins, goods, gear.prop_map(|text| (text.into(), 0, 0))]
}

const OPENINGS: [&str; 7] = [
    "",
    "Loot: ",
    "**Treasure.** The chest holds ",
    "We found ",
    "Inside are ",
    "A search of the nest reveals ",
    "- Hoard: ",
];

/// Whether a word may be left out of names and notes: it only counts, prices or joins.
fn is_filler(word: &str) -> bool {
    let classes = Classes::of_word(word);
    let is_a_number = drudge::actions::phrase::in_digits(word) != word;
    let is_grammar = [
        Class::Article,
        Class::Definite,
        Class::Vague,
        Class::Pronoun,
        Class::Relative,
        Class::Conjunction,
        Class::Adverb,
        Class::About,
        Class::Being,
        Class::Gives,
        Class::Holding,
        Class::Worth,
        Class::Each,
        Class::Total,
        Class::Weighs,
        Class::Label,
        Class::Money,
        Class::Coin,
        Class::Collective,
    ];
    let joints = [
        "of", "and", "with", "in", "for", "at", "x", "gp", "sp", "lb",
    ];
    is_a_number || is_grammar.into_iter().any(|class| classes.has(class)) || joints.contains(&word)
}

fn all_words(item: &Item) -> String {
    item.and_contents()
        .map(|item| format!("{} {} ", item.name, item.state.note))
        .collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_hoard_in_any_phrasing_comes_to_the_same_money(
        entries in prop::collection::vec(entry(), 1..7),
        opening in select(&OPENINGS[..]),
        joint in select(&[", ", "; ", ", and ", "\n"][..]),
        ending in select(&["", "."][..]),
    ) {
        let texts: Vec<_> = entries.iter().map(|(text, ..)| text.as_str()).collect();
        let text = format!("{opening}{}{ending}", texts.join(joint));
        let loot = read(&text);
        prop_assert!(loot.check().is_ok(), "{text}: {}", outline(&loot, None));
        let readings = || loot.parts.iter().flat_map(|part| &part.reading);
        let sum = |values: Vec<Option<Money>>| values.into_iter().flatten().sum::<Money>();
        let coins = sum(readings().map(|read| read.item.kind.coin.as_ref().and(RULES.value(&read.item))).collect());
        let goods = sum(readings().map(|read| read.stated.value.and(RULES.value(&read.item))).collect());
        let meant = |copper: u64| Money::whole(copper).scaled(1, 100);
        let meant = (meant(entries.iter().map(|entry| entry.1).sum()), meant(entries.iter().map(|entry| entry.2).sum()));
        prop_assert_eq!((coins, goods), meant, "{}: {}", text, outline(&loot, None));
    }

    #[test]
    fn no_word_is_lost(words in prop::collection::vec(select(&[
        "the", "a", "3", "20 gp", "worth", "each", "with", "of", "and", "under", "holds", "is", ",", ";", ".", ":", "(", ")", "-",
        "zorp", "Quill'ix", "urn", "goblin", "bed", "cracked", "ugly", "idol", "wept", "luck", "slowly", "comb", "Mira", "2 lb",
    ][..]), 1..16)) {
        let text = words.join(" ");
        let loot = read(&text);
        let kept: String = loot.things().iter().map(|thing| all_words(&thing.item).to_lowercase()).collect();
        // A doubt keeps the whole text in the prompt, or refuses it.
        for word in text.to_lowercase().split(' ').filter(|word| word.starts_with(char::is_alphabetic) && !is_filler(word)) {
            prop_assert!(loot.check().is_err() || kept.contains(word), "{word} of {text:?} is not in {kept:?}");
        }
    }

    #[test]
    fn no_text_panics(pieces in prop::collection::vec(prop_oneof![
        4 => select(&[
            "3", "1,200", "gp", "torch", "x", "×", "worth", "lb", ",", ";", "\n", " ", " ", " and ", "(", ")", "[", "](a.md)", "½", "'", "\"",
            "ft", "-", "+1", "a ", "each", "total", "9999999999", ".", "/", ":", "\u{a0}", "silver", "sack of ", "2d6", "potions", "charges", "0",
        ][..]).prop_map(String::from),
        1 => ".{0,3}",
    ], 0..24)) {
        let text = pieces.concat();
        for part in read(&text).parts {
            prop_assert!(text.get(part.span).is_some());
            if let Err(Problem::Doubt(doubt)) = part.reading {
                prop_assert!(text.get(doubt.span).is_some());
            }
        }
    }
}

#[test]
fn a_total_may_come_before_its_parts() {
    let warnings = |text| read(text).wrong_totals.len();
    assert_eq!(warnings("130 gp (900 sp, a 40 gp opal), a ring (5 gp)"), 0);
    assert_eq!(warnings("150 gp (900 sp, a 40 gp opal), a ring (5 gp)"), 1);
}

#[test]
fn what_is_given_a_weight_is_loot_though_it_is_furniture() {
    let mut game = Game::with(
        "5e",
        "add Ground 'ebony chair (40 lb, 250 gp), dead rat on a string (1 lb)'",
    );
    assert_eq!(
        (game.tree("Ground"), game.load("Ground")),
        ("Ebony chair, Dead rat".into(), 41.)
    );
}
