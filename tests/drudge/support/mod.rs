//! A party in a temporary folder, driven by commands, by keys, or through a real terminal.

mod pty;
mod screen;

pub use pty::Pty;
pub use screen::Screen;

use clap::Parser;
use drudge::commands::Line;
use drudge::party::{Item, Measure, Party, Place, Result};
use drudge::refusal;
use drudge::rules::{Ledger, Rules, builtin_ids};
use drudge::session::{Login, Session};
use drudge::store::library;
use drudge::wording::{self, Edge};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use std::collections::HashSet;
use std::path::PathBuf;
use std::process::Command;
use std::rc::Rc;
use tempfile::TempDir;

pub const DEMO: &str = "dimwall-and-drudge";

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1974),
        failure_persistence: None,
        ..Config::default()
    }
}

/// The rulesets that count in pounds.
pub fn games_of_weight() -> impl Iterator<Item = &'static str> {
    builtin_ids().filter(|id| Rules::builtin(id).unwrap().measure() == Measure::Pounds)
}

pub fn figure(json: &Value) -> f64 {
    json.as_f64()
        .unwrap_or_else(|| panic!("{json} is not a number"))
}

pub fn figures(json: &Value) -> Vec<f64> {
    json.as_array().unwrap().iter().map(figure).collect()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

pub fn login(author: &str) -> Login {
    Login {
        author: author.parse().unwrap(),
        ..Login::default()
    }
}

pub struct Game {
    pub folder: Rc<TempDir>,
    pub session: Session,
}

impl Game {
    fn create(write: impl FnOnce(&PathBuf)) -> Self {
        let folder = Rc::new(TempDir::new().unwrap());
        let path = folder.path().join("party.ron");
        write(&path);
        Self {
            folder,
            session: Session::open(&path, login("gm")).unwrap(),
        }
    }

    pub fn new(rules: &str) -> Self {
        Self::of(
            library::empty_party("Test".parse().unwrap(), rules)
                .unwrap()
                .party(),
        )
    }

    pub fn of(party: &Party) -> Self {
        Self::create(|path| library::create(path, party).unwrap())
    }

    pub fn example(id: &str) -> Self {
        let example = library::EXAMPLES
            .iter()
            .find(|example| example.id == id)
            .unwrap();
        Self::create(|path| std::fs::write(path, example.text).unwrap())
    }

    /// A party made by commands, one to a line.
    pub fn with(rules: &str, script: &str) -> Self {
        let mut game = Self::new(rules).unsaved();
        game.script(script);
        Self::of(game.party())
    }

    /// The same party, in a viewer's trial, whose edits never wait for the disk.
    pub fn unsaved(&self) -> Self {
        let mut session = self.session.clone();
        session.login.read_only = true;
        session.begin_trial();
        Self {
            folder: self.folder.clone(),
            session,
        }
    }

    /// Somebody else who has the same save open.
    pub fn joined_by(&self, author: &str) -> Self {
        Self {
            folder: self.folder.clone(),
            session: Session::open(&self.path(), login(author)).unwrap(),
        }
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().join("party.ron")
    }

    /// The save as it is on disk.
    pub fn text(&self) -> String {
        std::fs::read_to_string(self.path()).unwrap()
    }

    pub fn sidecar(&self, ending: &str) -> PathBuf {
        self.path().with_added_extension(ending)
    }

    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        let path = self.folder.path().join(name);
        std::fs::write(&path, content).unwrap();
        path.display().to_string()
    }

    pub fn ledger(&self) -> &Ledger {
        self.session.ledger()
    }

    pub fn party(&self) -> &Party {
        self.session.party()
    }

    pub fn try_words(&mut self, words: &[&str]) -> Result<String> {
        self.session.refresh();
        let line = Line::try_parse_from(words).map_err(|error| refusal!(Invalid, "{error}"))?;
        Ok(line.run(&mut self.session)?.text())
    }

    pub fn try_run(&mut self, line: &str) -> Result<String> {
        let words = shlex::split(line).unwrap();
        self.try_words(&words.iter().map(String::as_str).collect::<Vec<_>>())
    }

    #[track_caller]
    pub fn run(&mut self, line: &str) -> String {
        match self.try_run(line) {
            Ok(reply) => reply,
            Err(why) => panic!("`{line}` was refused: {why}"),
        }
    }

    #[track_caller]
    pub fn script(&mut self, lines: &str) {
        for line in lines.lines().filter(|line| !line.trim().is_empty()) {
            self.run(line);
        }
    }

    /// Checks that a command is refused for the given reason, and changes nothing.
    #[track_caller]
    pub fn refuses(&mut self, line: &str, reason: &str) {
        self.session.refresh();
        let before = self.party().clone();
        assert_has(
            &wording::error(&self.try_run(line).expect_err(line), Edge::Command),
            reason,
        );
        assert_eq!(self.party(), &before);
    }

    #[track_caller]
    pub fn json(&mut self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"))).unwrap()
    }

    pub fn carrier(&mut self, name: &str) -> Value {
        self.json(&format!("show '{name}'"))["carriers"][0].take()
    }

    /// The first row of this name, as JSON.
    #[track_caller]
    pub fn row(&mut self, carrier: &str, name: &str) -> Value {
        self.rows(carrier)
            .into_iter()
            .find(|row| row["name"] == name)
            .unwrap_or_else(|| panic!("{carrier} has no {name}"))
    }

    /// A carrier's rows as JSON, each container before its contents.
    pub fn rows(&mut self, carrier: &str) -> Vec<Value> {
        fn flat(rows: &Value) -> Vec<Value> {
            let with_contents = |row: &Value| [vec![row.clone()], flat(&row["contents"])].concat();
            rows.as_array()
                .unwrap()
                .iter()
                .flat_map(with_contents)
                .collect()
        }
        flat(&self.carrier(carrier)["items"])
    }

    pub fn load(&mut self, name: &str) -> f64 {
        figure(&self.carrier(name)["load"])
    }

    pub fn speed(&mut self, name: &str) -> f64 {
        figure(&self.carrier(name)["speed"])
    }

    pub fn pace(&mut self) -> f64 {
        figure(&self.json("show")["party_speed"])
    }

    /// A carrier's things in a line: "Backpack[Torch ×3 | Rope], 20 gp". After `|` is the outside.
    pub fn tree(&self, name: &str) -> String {
        fn list<'a>(items: impl IntoIterator<Item = &'a std::sync::Arc<Item>>) -> String {
            let row = |item: &std::sync::Arc<Item>| match (
                item.holds_anything(),
                item.outside.is_empty(),
            ) {
                (false, _) => item.label(),
                (true, true) => format!("{}[{}]", item.label(), list(&item.contents)),
                (true, false) => {
                    format!(
                        "{}[{} | {}]",
                        item.label(),
                        list(&item.contents),
                        list(&item.outside)
                    )
                }
            };
            items.into_iter().map(row).collect::<Vec<_>>().join(", ")
        }
        list(self.party().carrier_named(name).unwrap().top_items())
    }

    /// What a carrier has in coins.
    pub fn cash(&self, name: &str) -> String {
        let (carrier, rules) = (
            self.party().carrier_named(name).unwrap(),
            self.ledger().rules(),
        );
        rules.show_money(
            carrier
                .items()
                .filter(|item| item.kind.coin.is_some())
                .filter_map(|item| rules.value(item))
                .sum(),
        )
    }

    pub fn environment(&self) -> Vec<(&'static str, PathBuf)> {
        let home = self.folder.path();
        let folders =
            ["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"].map(|name| (name, home.join("home")));
        folders
            .into_iter()
            .chain([
                ("LC_ALL", "C.UTF-8".into()),
                ("NO_COLOR", "".into()),
                ("DRUDGE_PARTY", self.path()),
            ])
            .collect()
    }

    /// The real program, run in the party's folder.
    pub fn program(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_drudge"));
        command
            .args(shlex::split(line).unwrap())
            .current_dir(self.folder.path())
            .envs(self.environment());
        command
    }
}

/// Everything about a party's things but their ids: each item's path and own fields.
pub fn inventory(party: &Party) -> Vec<(String, Place, Item)> {
    let row = |item: &Item| {
        let spot = party.spot_of(item.id).unwrap();
        (
            party.path(spot),
            party.root(spot).unwrap().1,
            item.pieces(item.qty),
        )
    };
    party.items().map(row).collect()
}

/// How many there are of each name, wherever they are.
pub fn census(party: &Party) -> std::collections::BTreeMap<String, u64> {
    let mut counts = std::collections::BTreeMap::new();
    party
        .items()
        .for_each(|item| *counts.entry(item.name.to_string()).or_default() += u64::from(item.qty));
    counts
}

/// Has the author of the newest edit that stands undo it, until none is left.
#[track_caller]
pub fn undo_everything_in_reverse(game: &Game) {
    let mut seen = HashSet::new();
    let history = game
        .joined_by("reader")
        .session
        .history()
        .map(Result::unwrap);
    let standing =
        history.filter(|entry| seen.insert(entry.edit()) && !entry.is_undo() && !entry.is_mark());
    for entry in standing.collect::<Vec<_>>() {
        game.joined_by(&entry.by).run("undo");
    }
}
