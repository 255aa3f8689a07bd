//! A party as one person has it open: all of it for a GM, and what players see for anyone else.

use super::seat::{Login, Seat};
use crate::actions::Cup;
use crate::events::Entry;
use crate::party::{Error, Hint, Party, Result};
use crate::rules::Ledger;
use crate::secrecy::{Censor, gms_only, veiled};
use crate::store::{IfUnreadable, Store, Trial};
use crate::{refusal, refuse};
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq)]
pub enum SaveState {
    Saved,
    Trying {
        edits: usize,
    },
    /// The last good state stays on show.
    Unreadable(Error),
    ViewOnly,
    WriteFailed,
}

#[derive(Clone, Debug)]
pub struct Session {
    pub login: Login,
    pub(super) store: Store,
    /// What players see of the store's party. Emptied whenever that changes.
    pub(super) seen: OnceLock<Ledger>,
    /// A GM is showing what players see.
    is_turned: bool,
    pub(super) trial: Option<Trial>,
    pub(super) has_write_failed: bool,
    /// For the next edit, and for every preview of it.
    pub(super) cup: Cup,
}

impl Session {
    pub fn open(path: &Path, login: Login) -> Result<Self> {
        let store = Store::open(path).map_err(|why| {
            if login.restricted && path.exists() {
                unquoted(&why)
            } else {
                why
            }
        })?;
        let mut session = Self::of(store, login);
        session.log_stale_save();
        Ok(session)
    }

    /// Like [`Self::open`], but a save that is gone or broken opens far enough to be restored.
    pub fn open_for_backups(path: &Path, login: Login) -> Result<Self> {
        Self::open(path, login.clone())
            .or_else(|why| Ok(Self::of(Store::open_backup(path).ok_or(why)?, login)))
    }

    fn of(store: Store, login: Login) -> Self {
        Self {
            login,
            store,
            seen: OnceLock::new(),
            is_turned: false,
            trial: None,
            has_write_failed: false,
            cup: Cup::seeded(fastrand::u64(..)),
        }
    }

    pub fn path(&self) -> &Path {
        self.store.path()
    }

    /// How long to wait for a lock whose holder is doing nothing.
    pub fn set_patience(&mut self, patience: Duration) {
        self.store.patience = patience;
    }

    /// Fixes all dice from here on.
    pub fn set_seed(&mut self, seed: u64) {
        self.cup = Cup::seeded(seed);
    }

    /// For the dice that are typed for the next edit. They fall the same until it is made.
    pub fn cup(&self) -> Cup {
        self.cup.clone()
    }

    pub fn seat(&self) -> Seat {
        self.login.seat(self.store.ledger().party().settings())
    }

    /// Whether it has only what players see.
    pub fn is_veiled(&self) -> bool {
        self.is_turned
            || self.seat() == Seat::Player
            || self.trial.as_ref().is_some_and(|trial| trial.is_veiled)
    }

    /// Whether it is a named GM's, and shows all.
    pub fn keeps_secrets(&self) -> bool {
        self.seat() == Seat::Gm && !self.is_veiled()
    }

    /// Has a GM see what players see, or all again.
    pub fn turn_round(&mut self) -> Result<()> {
        if self.seat() == Seat::Player {
            refuse!(
                Forbidden,
                "This is what players see, and only a GM sees more."
            );
        }
        if self.trial.is_some() {
            return Err(
                refusal!(Impossible, "A trial stays in the view that it began in.")
                    .with_hint(Hint::EndTrial),
            );
        }
        self.is_turned = !self.is_turned;
        Ok(())
    }

    pub fn ledger(&self) -> &Ledger {
        self.trial
            .as_ref()
            .map_or_else(|| self.saved_ledger(), Trial::ledger)
    }

    /// Without any trial.
    pub(super) fn saved_ledger(&self) -> &Ledger {
        if self.is_veiled() {
            self.seen.get_or_init(|| veiled(self.store.ledger()))
        } else {
            self.store.ledger()
        }
    }

    /// For what is made to be passed round the table, whoever makes it.
    pub fn public_ledger(&self) -> Ledger {
        if self.is_veiled() {
            self.ledger().clone()
        } else {
            veiled(self.ledger())
        }
    }

    /// The same without any trial, as the log has it.
    pub fn public_saved_ledger(&self) -> Ledger {
        self.seen
            .get_or_init(|| veiled(self.store.ledger()))
            .clone()
    }

    pub fn party(&self) -> &Party {
        self.ledger().party()
    }

    pub fn save_state(&self) -> SaveState {
        match (&self.trial, &self.store.trouble) {
            (_, Some(why)) => SaveState::Unreadable(self.trouble(why.clone())),
            (Some(trial), _) => SaveState::Trying {
                edits: trial.edits(),
            },
            _ if self.is_view_only() => SaveState::ViewOnly,
            _ if self.has_write_failed => SaveState::WriteFailed,
            _ => SaveState::Saved,
        }
    }

    /// Why the save cannot be read, as this login may hear it.
    pub(super) fn trouble(&self, why: Error) -> Error {
        if self.is_veiled() && self.store.trouble.is_some() {
            unquoted(&why)
        } else {
            why
        }
    }

    pub(super) fn is_view_only(&self) -> bool {
        self.login.read_only || !self.store.is_writable
    }

    /// Picks up what others have done, and says whether there was anything that this login can see.
    pub fn refresh(&mut self) -> bool {
        let sight = |session: &Self| {
            (
                session.saved_ledger().party().clone(),
                session.save_state(),
                session.is_veiled(),
            )
        };
        let mut is_changed = false;
        if self.store.has_changed() {
            let (was, heard) = (sight(self), self.news().len());
            self.store.refresh();
            self.caught_up();
            self.log_stale_save();
            is_changed = !self.is_veiled() || was != sight(self) || heard != self.news().len();
        }
        self.refresh_trial() || is_changed
    }

    /// After the store's party may have changed.
    pub(super) fn caught_up(&mut self) {
        self.seen.take();
        // A GM no longer, whose trial still has the secrets.
        let is_player = self.seat() == Seat::Player;
        self.trial.take_if(|trial| is_player && !trial.is_veiled);
    }

    /// What others have done since this was last asked, oldest first.
    pub fn take_news(&mut self) -> Vec<Entry> {
        let news = self.news();
        self.store.news.clear();
        news
    }

    fn news(&self) -> Vec<Entry> {
        if !self.is_veiled() {
            return self.store.news.clone();
        }
        let mut censor = Censor::of(self.store.ledger().party());
        let mut news: Vec<_> = self
            .store
            .news
            .iter()
            .rev()
            .filter_map(|entry| censor.admit(entry))
            .collect();
        news.reverse();
        news
    }

    /// Until an older save is logged, the file on disk is not the party. If that fails, the next
    /// edit tries again and says why.
    fn log_stale_save(&mut self) {
        if self.store.stale_save().is_some() && !self.is_view_only() {
            _ = self.store.lock(IfUnreadable::Refuse);
            self.caught_up();
        }
    }

    /// For an early word. The edit itself would be refused too, or find nothing to change.
    pub fn check_is_gm(&self, to_do: &str) -> Result<()> {
        if self.is_veiled() {
            Err(self.with_way_back(gms_only(to_do, self.party())))
        } else {
            Ok(())
        }
    }

    /// A GM is refused only because the screen is turned round.
    pub(super) fn with_way_back(&self, why: Error) -> Error {
        if self.is_turned {
            why.adding(format_args!("Go back to the GM's view first."))
        } else {
            why
        }
    }

    pub fn check_may_use_files(&self) -> Result<()> {
        if self.login.restricted {
            refuse!(
                Forbidden,
                "Files are out of reach in a restricted login. Ask the GM."
            );
        }
        Ok(())
    }
}

/// The reason may quote a secret from the save.
fn unquoted(why: &Error) -> Error {
    Error::new(
        why.kind,
        format_args!(
            "The save cannot be read. A GM can see why, from a login that is not restricted."
        ),
    )
}
