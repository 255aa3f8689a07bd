//! Random play. Commands come from the parser's own definition and keys from the table of bindings,
//! so a new one is played as soon as it exists.

use crate::support::Game;
use clap::{Arg, Command, CommandFactory};
use drudge::commands::Line;
use drudge::party::{Item, Party};
use drudge::tui::keys::{BINDINGS, Binding, Context};
use fastrand::Rng;

/// What players and the GM both call things, so that a player may well guess a secret's name.
pub const STASHES: &[&str] = &["Barrow", "Crypt", "Vault"];
pub const THINGS: &[&str] = &[
    "3 torches",
    "dagger",
    "120 gp",
    "ruby worth 500gp",
    "potion of healing",
    "potion of poison",
    "sack",
    "ring of protection",
];
const WORDS: &[&str] = &[
    "cursed", "poison", "ruby", "Barrow", "murky", "wand", "ring", "delve", "ann", "gm", "ogre",
];

#[derive(Clone)]
pub enum Deed {
    Command(Box<Command>, String),
    /// A command typed on the screen, with a name that is left for `tab` to finish.
    Completion(String),
    Key(&'static Binding),
    Text,
}

/// Every command and every key at least once, among more of what players do most.
pub fn evening(rng: &mut Rng) -> Vec<Deed> {
    let commands = leaves(&Line::command(), "");
    let mut bouts = Vec::new();
    for (command, name) in &commands {
        let times = match name.as_str() {
            "move" => 14,
            "undo" => 8,
            "redo" | "edit" | "use" | "add" | "log" => 3,
            _ => 1,
        };
        bouts.extend(vec![
            vec![Deed::Command(
                command.clone().into(),
                name.clone()
            )];
            times
        ]);
        if rng.usize(..8) == 0 {
            bouts.push(vec![Deed::Completion(name.clone())]);
        }
    }
    let key = |name| Deed::Key(BINDINGS.iter().find(|key| key.name == name).unwrap());
    for binding in BINDINGS {
        let mut bout = vec![key("jump")];
        bout.extend(vec![key("down"); rng.usize(..5)]);
        bout.extend(match binding.contexts[0] {
            Context::Board => None,
            Context::Drag => Some(key("grab")),
            Context::Menu => Some(key("row-menu")),
            Context::Plan => Some(key("pack")),
            Context::Report => Some(key("details")),
            Context::Typing => Some(key("find")),
        });
        bout.push(Deed::Key(binding));
        let sequels = [Deed::Text, key("accept"), key("jump"), key("accept")];
        bout.extend(sequels.into_iter().filter(|_| rng.bool()));
        bout.extend([key("cancel"), key("cancel")]);
        bouts.push(bout);
    }
    // A trial that was never ended would keep the rest of the evening from the save.
    bouts.extend(vec![
        vec![
            key("try"),
            key("jump"),
            key("down"),
            key("drop"),
            key("try")
        ];
        2
    ]);
    bouts.extend(vec![vec![key("discard"), key("accept"), key("cancel")]; 3]);
    rng.shuffle(&mut bouts);
    bouts.concat()
}

fn leaves(command: &Command, prefix: &str) -> Vec<(Command, String)> {
    let mut command = command.clone();
    command.build();
    let named = |sub: &Command| format!("{prefix} {}", sub.get_name()).trim().to_owned();
    let subcommands = command.get_subcommands();
    subcommands
        .filter(|sub| sub.get_name() != "help")
        .flat_map(|sub| match sub.has_subcommands() {
            true => leaves(sub, &named(sub)),
            false => vec![(sub.clone(), named(sub))],
        })
        .collect()
}

pub fn pick<T: Clone>(rng: &mut Rng, all: &[T]) -> T {
    all[rng.usize(..all.len())].clone()
}

pub fn any_word(rng: &mut Rng) -> &'static str {
    let words = pick(rng, &[WORDS, THINGS, STASHES]);
    pick(rng, words)
}

/// Fills a command in from what its player sees. The same dice make the same choices in any party that looks the same.
pub struct Typist<'a> {
    pub rng: Rng,
    pub game: &'a Game,
    /// The id of a hidden row, or else of none.
    pub guessed_id: String,
}

impl Typist<'_> {
    pub fn words(&mut self, command: &Command, name: &str) -> Vec<String> {
        let mut words: Vec<_> = name.split(' ').map(str::to_owned).collect();
        let is_flag = |arg: &&Arg| !arg.is_positional() && arg.get_id() != "help";
        let flags: Vec<_> = command.get_arguments().filter(is_flag).collect();
        for arg in command.get_positionals() {
            if arg.is_required_set() || self.rng.bool() {
                words.push(self.value(arg));
            }
        }
        for arg in &flags {
            let is_likely = arg.get_id() == "apply" && self.rng.bool();
            if arg.is_required_set() || is_likely || self.rng.usize(..flags.len() + 1) == 0 {
                let flag = arg.get_long().unwrap();
                words.push(match arg.get_action().takes_values() {
                    true => format!("--{flag}={}", self.value(arg)),
                    false => format!("--{flag}"),
                });
            }
        }
        words
    }

    fn value(&mut self, arg: &Arg) -> String {
        let choices = arg.get_possible_values();
        if !choices.is_empty() {
            return pick(&mut self.rng, &choices).get_name().to_owned();
        }
        let kind = arg.get_value_names().map(|names| names[0].to_string());
        let kind = kind.unwrap_or_else(|| arg.get_id().as_str().to_uppercase());
        let among = match kind.as_str() {
            "FILE" | "ID|FILE" => return self.file(arg),
            _ if self.rng.usize(..8) == 0 => return any_word(&mut self.rng).to_owned(),
            "ITEM" => return self.item(|_| true),
            "WHAT" | "ITEM|STASH" if self.rng.bool() => return self.item(|_| true),
            "PLACE" if self.rng.bool() => return self.item(|row| row.kind.container.is_some()),
            "PLACE" | "CARRIER" | "WHAT" | "ITEM|STASH" | "A,B" | "VEHICLE" => {
                let carriers: Vec<_> = self
                    .party()
                    .carriers()
                    .map(|one| one.name.to_string())
                    .collect();
                return pick(&mut self.rng, &carriers);
            }
            "STASH" => &["Ground", "Party fund"],
            "TEXT" => THINGS,
            "NAME" => STASHES,
            "N" | "NUMBER" | "W" | "PERCENT" => &["1", "2", "3"],
            "AMOUNT" | "V" => &["5gp", "3sp", "200gp"],
            "DURATION" | "TIME" => &["1 day"],
            "yes|no" => &["yes", "no"],
            "ID" => &["5e", "ose"],
            _ => WORDS,
        };
        pick(&mut self.rng, among).to_owned()
    }

    fn party(&self) -> &Party {
        self.game.party()
    }

    fn item(&mut self, is_wanted: fn(&Item) -> bool) -> String {
        let party = self.game.party();
        let is_eager = self.rng.usize(..3) > 0;
        // Most rows are dull. The GM's notes are on the dull ones that `THINGS` names.
        let is_lively = |row: &Item| row.looks().is_some() || is_often_noted(row);
        let rows: Vec<_> = party.items().filter(|row| is_wanted(row)).collect();
        let lively: Vec<_> = rows.iter().copied().filter(|row| is_lively(row)).collect();
        let row = pick(
            &mut self.rng,
            if is_eager && !lively.is_empty() {
                &lively
            } else {
                &rows
            },
        );
        match self.rng.usize(..12) {
            0 => self.guessed_id.clone(),
            1 | 2 => row.name.to_string(),
            _ => row.id.to_string(),
        }
    }

    fn file(&mut self, arg: &Arg) -> String {
        if arg.is_positional() {
            self.game.file(
                "loot.md",
                "# Barrow\n- 3 torches\n- potion of poison\n- 40 gp\n",
            )
        } else {
            self.game.file("out.txt", "")
        }
    }
}

pub fn is_often_noted(row: &Item) -> bool {
    row.kind.coin.is_some()
        || ["Torch", "Dagger", "Sack"]
            .iter()
            .any(|name| row.name.is(name))
}
