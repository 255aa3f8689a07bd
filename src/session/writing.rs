//! The one path that changes a party.

use super::open_party::Session;
use super::outcome::{Done, Outcome};
use super::request::{Edit, Request};
use super::seat::Seat;
use crate::actions::plans::Asker;
use crate::actions::{Cup, Draft};
use crate::books::claim_stashes;
use crate::events::{Account, Entry, EntryKind, Event, Notice};
use crate::party::{Carrier, CarrierKind, Error, ErrorKind, Party, Result, Step};
use crate::rules::Ledger;
use crate::secrecy::{self, Attempted, Rights, books_of, gms_only};
use crate::store::IfUnreadable;
use crate::{refusal, refuse, wording};

impl Session {
    /// What an edit would do. It is the real edit, on a copy.
    pub fn preview(&self, edit: impl Into<Edit>) -> Result<Outcome> {
        let mut draft = Draft::rolling(self.ledger(), self.cup.next());
        let event = self.make(edit.into(), &mut draft)?;
        let done = (!draft.is_unchanged()).then_some(Done {
            kind: EntryKind::Edit,
            event,
        });
        Ok(Outcome::of(&draft, done))
    }

    pub fn submit(&mut self, request: impl Into<Request>) -> Result<Outcome> {
        let request = request.into();
        let if_unreadable = match request {
            Request::Restore(_) if !self.is_veiled() => IfUnreadable::Rescue,
            _ => IfUnreadable::Refuse,
        };
        let is_private = match request {
            Request::KeepTrial => false,
            // Else a trial could never be kept once the save is broken.
            Request::Restore(_) if self.store.trouble.is_some() => false,
            _ => self.trial.is_some(),
        };
        let outcome = if is_private {
            self.try_out(|_| Ok(request))
        } else {
            self.write(if_unreadable, |_| Ok(request))
        };
        self.conclude(outcome)
    }

    /// Submits an edit that is built from the very state that it will be made on. A path such as
    /// `Ann/torch` then means what it means now, whatever others have just done.
    pub fn submit_with<E: Into<Edit>>(
        &mut self,
        build: impl FnOnce(&Ledger) -> Result<E>,
    ) -> Result<Outcome> {
        let build = |ledger: &Ledger| build(ledger).map(Request::from);
        let outcome = if self.trial.is_some() {
            self.try_out(build)
        } else {
            self.write(IfUnreadable::Refuse, build)
        };
        self.conclude(outcome)
    }

    /// Like [`Self::submit_with`], for an edit whose amounts may be dice.
    pub fn submit_rolling<E: Into<Edit>>(
        &mut self,
        build: impl FnOnce(&Ledger, &mut Cup) -> Result<E>,
    ) -> Result<Outcome> {
        let mut cup = self.cup();
        self.submit_with(|ledger| Ok(build(ledger, &mut cup)?.into().with_rolls(cup.rolls)))
    }

    /// The next edit gets other dice than this one.
    fn conclude(&mut self, outcome: Result<Outcome>) -> Result<Outcome> {
        if outcome.is_ok() {
            self.cup = self.cup.next().next();
        }
        outcome.map_err(|why| self.with_last_sighting(why))
    }

    /// Applies an edit, if this login may make it.
    fn make(&self, edit: Edit, draft: &mut Draft) -> Result<Event> {
        let event = edit.apply(draft)?;
        self.authorise(draft, Attempted::Edit(&event))?;
        claim_stashes(draft, &event)?;
        Ok(event)
    }

    /// The same for an edit that is to last.
    pub(super) fn make_and_book(&self, edit: Edit, draft: &mut Draft) -> Result<Event> {
        let event = self.make(edit, draft)?;
        let books = books_of(&event, draft.steps_back(), draft.start(), draft.ledger());
        (draft.flows, draft.cash) = (books.flows, books.cash);
        Ok(event)
    }

    /// Plans for this login move only what it may.
    pub fn asker(&self) -> Asker {
        Asker {
            player: (self.seat() == Seat::Player).then(|| self.login.author.clone()),
            ..Asker::default()
        }
    }

    /// For the preview of a drag.
    pub fn check_may_move(&self, draft: &Draft) -> Result<()> {
        self.authorise(draft, Attempted::Move)
    }

    fn authorise(&self, draft: &Draft, attempted: Attempted) -> Result<()> {
        if !self.is_veiled() {
            return Ok(());
        }
        let player = (self.seat() == Seat::Player).then_some(&self.login.author);
        Rights { player }
            .check(draft, attempted)
            .map_err(|why| self.with_way_back(why))
    }

    /// Authorises, applies, logs and saves.
    fn write(
        &mut self,
        if_unreadable: IfUnreadable,
        build: impl FnOnce(&Ledger) -> Result<Request>,
    ) -> Result<Outcome> {
        if self.login.read_only {
            refuse!(Forbidden, "This is a read-only view.");
        }
        let locked = self.store.lock(if_unreadable);
        self.caught_up();
        let mut locked = locked.map_err(|why| self.failure(why))?;
        let request = build(self.saved_ledger())?;
        let ends_trial = matches!(request, Request::KeepTrial);
        let is_always_logged =
            locked.was_rescued || matches!(request, Request::Mark(_) | Request::Rewind(_));
        if ends_trial {
            self.refresh_trial();
        }

        let mut draft = Draft::rolling(self.saved_ledger(), self.cup.next());
        let (entry, true_steps) = self.apply(request, &mut draft)?;
        check_secrets_keep_a_gm(&draft)?;
        let mut done = None;
        if is_always_logged || !draft.is_unchanged() {
            done = Some(Done {
                kind: entry.kind,
                event: entry.event.clone(),
            });
            let committed = if self.is_veiled() {
                let truth = self.on_the_party_itself(&draft, &true_steps)?;
                let seen = account_of(&entry, &draft);
                let entry = Entry {
                    event: secrecy::unveiled(entry.event, &truth),
                    ..entry
                };
                self.store.commit(&mut locked, entry, &truth, Some(seen))
            } else {
                draft.put_hidden_last()?;
                self.store.commit(&mut locked, entry, &draft, None)
            };
            committed.map_err(|why| self.failure(why))?;
            self.has_write_failed = false;
        }
        if let Some(trial) = self.trial.take_if(|_| ends_trial) {
            trial.end();
        }
        self.caught_up();
        draft.notices.append(&mut locked.notices);
        Ok(Outcome::of(&draft, done))
    }

    fn failure(&mut self, why: Error) -> Error {
        self.has_write_failed |= why.kind == ErrorKind::NotSaved;
        self.trouble(why)
    }

    /// Returns the entry and, for an undo or redo, the steps that the log has for it.
    fn apply(&self, request: Request, draft: &mut Draft) -> Result<(Entry, Vec<Step>)> {
        let author = self.login.author.clone();
        let has_gms = draft.party().has_gms();
        let event = match request {
            Request::Edit(edit) => self.make_and_book(edit, draft)?,
            Request::KeepTrial => {
                let event = self.keep_trial(draft)?;
                self.authorise(draft, Attempted::Edit(&event))?;
                event
            }
            Request::Mark(_) if self.seat() == Seat::Player && has_gms => {
                return Err(gms_only("mark the start of a night", draft.party()));
            }
            Request::Mark(title) => Event::Marked(title),
            Request::Rewind(direction) => {
                let mut rewind = self.store.rewind(&author, direction)?;
                let true_steps = rewind.steps();
                if self.is_veiled() {
                    rewind =
                        rewind
                            .veiled(self.store.ledger())
                            .map_err(|why| match self.seat() {
                                Seat::Player => why,
                                _ => self.with_way_back(refusal!(
                                    Forbidden,
                                    "That was done out of the players' sight."
                                )),
                            })?;
                }
                let entry = rewind.apply(draft, &author)?;
                self.authorise(draft, Attempted::Rewind).map_err(|why| {
                    let edit = wording::by_author(
                        &Entry::new(author, entry.event.clone()),
                        draft.ledger().rules(),
                    );
                    refusal!(Forbidden, "Cannot {} that {edit}. {why}", direction.word())
                })?;
                return Ok((entry, true_steps));
            }
            Request::Restore(_) if self.is_veiled() => {
                return Err(gms_only("restore a backup", draft.party()));
            }
            Request::Restore(backup) => {
                return Ok((self.store.restore(draft, &author, &backup)?, Vec::new()));
            }
        };
        self.take_seat(draft)?;
        Ok((Entry::new(author, event), Vec::new()))
    }

    /// Whoever sets the first secret or player is the GM, and a player's new character is theirs.
    fn take_seat(&self, draft: &mut Draft) -> Result<()> {
        let author = &self.login.author;
        let (before, after) = (draft.start().party().clone(), draft.party().clone());
        let has_gms = after.has_gms();
        match self.seat() {
            Seat::Alone
                if !has_gms
                    && !self.is_veiled()
                    && secrets_and_players(&after) > secrets_and_players(&before) =>
            {
                draft.notices.push(Notice::BecameGm(author.clone()));
                draft.edit_settings(|settings| _ = settings.gms.insert(author.clone()))?;
            }
            Seat::Player if has_gms => {
                let is_new_character = |one: &&Carrier| {
                    one.kind == CarrierKind::Character && before.carrier(one.id).is_err()
                };
                for character in after.carriers().filter(is_new_character) {
                    draft.edit_carrier(character.id, |character| {
                        character.player = Some(author.clone())
                    })?;
                }
            }
            Seat::Alone | Seat::Gm if self.login.seat(after.settings()) == Seat::Player => {
                draft.notices.push(Notice::BecamePlayer(author.clone()))
            }
            _ => {}
        }
        Ok(())
    }

    fn on_the_party_itself(&self, seen: &Draft, true_steps: &[Step]) -> Result<Draft> {
        let mut truth = Draft::new(self.store.ledger());
        // Only the party's limits can be in the way, and the reason might name a secret.
        secrecy::replay(seen, true_steps, &mut truth).map_err(|why| {
            Error::new(
                why.kind,
                format_args!("That cannot be done just now. Ask the GM."),
            )
        })?;
        Ok(truth)
    }
}

fn check_secrets_keep_a_gm(draft: &Draft) -> Result<()> {
    if draft.start().party().has_gms() && !draft.party().has_gms() && draft.party().has_secrets() {
        refuse!(
            Impossible,
            "With no GM, anyone could see the secrets. Name another first."
        );
    }
    Ok(())
}

fn account_of(entry: &Entry, draft: &Draft) -> Account {
    Account {
        event: entry.event.clone(),
        touched: draft.touched(),
        trails: draft.trails.clone(),
    }
}

fn secrets_and_players(party: &Party) -> usize {
    let is_a_gms_work = |carrier: &&Carrier| {
        carrier.player.is_some() || carrier.hidden || !carrier.gm_note.is_empty()
    };
    party.carriers().filter(is_a_gms_work).count()
        + party.items().filter(|item| item.secrets.is_some()).count()
}
