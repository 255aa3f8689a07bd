//! A GM who keeps random secrets, and a player who does random things.

use super::chance::{Deed, STASHES, THINGS, Typist, any_word, is_often_noted, pick};
use crate::support::{Game, Screen};
use drudge::party::Party;
use drudge::tui::{Config, Tui};
use drudge::wording::{self, Edge};
use fastrand::Rng;

/// What each unidentified thing looks like, and what it may be.
const MYSTERIES: &[(&str, [&str; 2])] = &[
    (
        "Murky potion",
        ["4 potions of healing", "4 potions of poison"],
    ),
    (
        "Murky potion",
        ["potion of giant strength (hill)", "potion of flying"],
    ),
    ("Brass ring", ["ring of protection", "ring of three wishes"]),
    ("Bone wand", ["wand of web", "wand of magic missiles"]),
    (
        "Old gloves",
        ["gauntlets of ogre power", "gloves of missile snaring"],
    ),
    ("Red stone", ["ruby worth 5000gp", "garnet worth 10gp"]),
];

pub struct Table {
    pub gm: Game,
    player: Game,
    screen: Screen,
    config: Config,
    /// The only dice that differ between two tables.
    secrets: Rng,
}

impl Table {
    /// Ilse is the player's, and Tamsin is someone else's.
    pub fn set(seed: u64) -> Self {
        let (mut gm, mut secrets) = (Game::example("lantern-company"), Rng::with_seed(seed));
        gm.script("carrier set Ilse --player ann\ncarrier set Tamsin --player bob");
        gm.run("add Ground '5 torches, 2 daggers, 300 gp, 2 sacks'");
        for ((looks, natures), place) in MYSTERIES.iter().zip(["Ground", "Ilse"].iter().cycle()) {
            let nature = pick(&mut secrets, natures);
            gm.run(&format!(
                "add {place} '{nature}' --looks '{looks}' --weight 1"
            ));
        }
        let mut player = gm.joined_by("ann");
        player.session.set_seed(1);
        // The screen's forms would write files wherever the tests are run.
        let mut restricted = player.session.clone();
        restricted.login.restricted = true;
        let config = Config::read(r#"(keys: {"ruleset": ["ctrl-y"]})"#).unwrap();
        let screen = Screen::new(Tui::of_party(restricted, config.clone()), (100, 30));
        let mut table = Self {
            gm,
            player,
            screen,
            config,
            secrets,
        };
        // One table in three has no more secrets than those.
        (0..seed % 3 * 8).for_each(|_| table.keep_a_secret());
        table
    }

    pub fn truth(&mut self) -> Party {
        self.gm.session.refresh();
        self.gm.party().clone()
    }

    /// Now and then, the GM does something that players must not learn of.
    pub fn let_the_gm_prepare(&mut self) {
        if self.secrets.usize(..25) == 0 {
            self.keep_a_secret();
        }
    }

    fn keep_a_secret(&mut self) {
        let (party, rng) = (self.truth(), &mut self.secrets);
        let ids = |is_wanted: &dyn Fn(&drudge::party::Item) -> bool| -> Vec<_> {
            party
                .items()
                .filter(|row| is_wanted(row))
                .map(|row| row.id)
                .collect()
        };
        let (hidden, noted) = (ids(&|row| party.is_hidden(row.id)), ids(&is_often_noted));
        let unknown = ids(&|row| row.looks().is_some());
        let stashes: Vec<_> = party.carriers().filter(|one| one.is_stash()).collect();
        let (stash, thing, word) = (pick(rng, &stashes), pick(rng, THINGS), any_word(rng));
        let line = match rng.usize(..9) {
            0 => format!("carrier add {} --kind stash --hidden", pick(rng, STASHES)),
            1 => format!(
                "carrier set '{}' --gm-note '{word}'",
                pick(rng, &["Ilse", "Party fund"])
            ),
            2 if !hidden.is_empty() => {
                format!("edit '{}' --qty 2 --note '{word}'", pick(rng, &hidden))
            }
            3 if !hidden.is_empty() => format!("remove '{}'", pick(rng, &hidden)),
            4 if !unknown.is_empty() => {
                format!("edit '{}' --value {}gp", pick(rng, &unknown), rng.u8(1..))
            }
            5 | 6 => format!(
                "edit '{}' --gm-note 'note {}'",
                pick(rng, &noted),
                rng.u32(..)
            ),
            _ => format!("add '{}' '{thing}' --hidden", stash.name),
        };
        if self.gm.try_run(&line).is_ok()
            && self.gm.party() != &party
            && self.secrets.usize(..6) == 0
        {
            self.gm.run("undo");
        }
    }

    /// What the player typed, and all that they were then shown.
    pub fn play(&mut self, deed: &Deed, seed: u64) -> (String, String) {
        let truth = self.truth();
        let hidden = truth.items().find(|row| truth.is_hidden(row.id));
        self.player.session.refresh();
        let mut typist = Typist {
            rng: Rng::with_seed(seed),
            game: &self.player,
            guessed_id: hidden.map_or("#9999".into(), |row| row.id.to_string()),
        };
        let mut shown = String::new();
        let typed = match deed {
            Deed::Command(command, name) => {
                let words = typist.words(command, name);
                let words: Vec<_> = words.iter().map(String::as_str).collect();
                shown = self
                    .player
                    .try_words(&words)
                    .unwrap_or_else(|why| wording::error(&why, Edge::Command));
                shown += &std::fs::read_to_string(self.gm.folder.path().join("out.txt"))
                    .unwrap_or_default();
                words.join(" ")
            }
            Deed::Completion(name) => {
                let line = format!("{name} {}", &any_word(&mut typist.rng)[..2]);
                shown = self.screen.keys(":").type_text(&line).keys("tab").text();
                self.screen.keys("esc esc");
                format!(":{line}<tab>")
            }
            Deed::Key(binding) => {
                let keys = self.config.keymap.keys(binding.action);
                let route = self.config.keymap.route(binding.action);
                match route.filter(|_| keys.is_empty() || typist.rng.usize(..4) == 0) {
                    Some(route) => {
                        for key in route.split(' ') {
                            shown += &self.screen.keys(key).text();
                        }
                    }
                    None => {
                        let key = pick(&mut typist.rng, &keys[..keys.len().min(7)]);
                        self.screen.send(crossterm::event::Event::Key(key.into()));
                    }
                }
                format!("<{}>", binding.name)
            }
            Deed::Text => {
                let word = any_word(&mut typist.rng);
                self.screen
                    .send(crossterm::event::Event::Paste(word.into()));
                format!("<paste {word}>")
            }
        };
        shown += &self.screen.tick().text();
        (
            typed,
            shown.replace(&*self.gm.folder.path().to_string_lossy(), "FOLDER"),
        )
    }
}
