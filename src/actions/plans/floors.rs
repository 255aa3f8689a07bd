//! The speed that each of a company must keep, and the search for the highest that they can.

use super::paces::{going, speeds};
use crate::party::{Carrier, CarrierId, CarrierKind, Speed};
use crate::rules::Ledger;
use std::cmp::Reverse;
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq)]
pub struct Floors {
    speeds: BTreeMap<CarrierId, Speed>,
    /// Those that are free now.
    pub keeps_hands_free: bool,
}

impl Floors {
    pub fn of(company: &[&Carrier], floor: impl Fn(&Carrier) -> Speed) -> Self {
        Self {
            speeds: company
                .iter()
                .map(|carrier| (carrier.id, floor(carrier)))
                .collect(),
            keeps_hands_free: false,
        }
    }

    /// A rider's own speed does not set the pace, so it need only stay as it is.
    pub fn at_pace(ledger: &Ledger, company: &[&Carrier], pace: Speed) -> Self {
        Self::of(company, |carrier| match carrier.rides {
            Some(_) => pace.min(going(ledger, carrier.id)),
            None => pace,
        })
    }

    /// No character is slowed, and no animal to below this pace.
    pub fn as_now(ledger: &Ledger, company: &[&Carrier], pace: Speed) -> Self {
        Self::of(company, |carrier| match carrier.kind {
            CarrierKind::Character => going(ledger, carrier.id),
            _ => pace.min(going(ledger, carrier.id)),
        })
    }

    pub fn with(&self, carrier: CarrierId, speed: Speed) -> Self {
        let mut floors = self.clone();
        floors.speeds.insert(carrier, speed);
        floors
    }

    pub fn get(&self, carrier: CarrierId) -> Speed {
        self.speeds.get(&carrier).copied().unwrap_or_default()
    }

    /// Looks only at a carrier, and at those whom its load may bear on.
    pub fn are_kept_by(&self, ledger: &Ledger, carrier: CarrierId) -> bool {
        let party = ledger.party();
        let bearers = party
            .carrier(carrier)
            .into_iter()
            .flat_map(|carrier| party.bearers(carrier));
        let mut felt_by = bearers.flat_map(|bearer| party.team(bearer.id).chain([bearer]));
        felt_by.all(|bearer| going(ledger, bearer.id) >= self.get(bearer.id))
    }

    pub fn are_kept(&self, ledger: &Ledger) -> bool {
        self.speeds
            .iter()
            .all(|(&carrier, &floor)| going(ledger, carrier) >= floor)
    }
}

/// Whose speed may be raised above what it was.
#[derive(Clone, Copy, PartialEq)]
pub enum Raising {
    Characters,
    Nobody,
}

/// The characters' speeds added up, and then the others'. The greatest is the best.
type Score = (Speed, Speed);

/// The speeds that one carrier could be held to, fastest first.
struct Ladder {
    carrier: CarrierId,
    is_character: bool,
    speeds: Vec<Speed>,
}

/// Raises one member's floor after another, the slowest first and each as far as it will go. While
/// tries are left it goes back, since two members may gain more than one.
pub struct Raiser<'a, T> {
    ladders: Vec<Ladder>,
    /// What keeps some floors, if anything does.
    attempt: &'a mut dyn FnMut(&Floors) -> Option<T>,
    after: fn(&T) -> &Ledger,
    tries_left: usize,
    best: (Score, Floors, T),
    /// Others as good as the best. None if they are not wanted.
    ties: Option<Vec<(Floors, T)>>,
}

impl<'a, T: Clone> Raiser<'a, T> {
    /// `found` keeps `floors`. `after` is the party as an attempt leaves it.
    pub fn new(
        (ledger, company, raising): (&Ledger, &[&Carrier], Raising),
        (floors, found): (Floors, T),
        attempt: &'a mut dyn FnMut(&Floors) -> Option<T>,
        after: fn(&T) -> &Ledger,
    ) -> Self {
        let ladder = |carrier: &&Carrier| {
            let is_character = carrier.kind == CarrierKind::Character;
            let mut speeds = speeds(ledger, carrier);
            if !is_character || raising == Raising::Nobody {
                let own = going(ledger, carrier.id);
                speeds.retain(|&speed| speed <= own);
            }
            speeds.retain(|&speed| speed > floors.get(carrier.id));
            speeds.push(floors.get(carrier.id));
            Ladder {
                carrier: carrier.id,
                is_character,
                speeds,
            }
        };
        let mut ladders: Vec<_> = company
            .iter()
            .map(ladder)
            .filter(|ladder| ladder.speeds.len() > 1)
            .collect();
        ladders.sort_by_key(|ladder| {
            (
                Reverse(ladder.is_character),
                going(after(&found), ladder.carrier),
            )
        });
        let mut raiser = Self {
            ladders,
            attempt,
            after,
            tries_left: 0,
            best: (Score::default(), floors, found),
            ties: None,
        };
        raiser.best.0 = raiser.score_of(&raiser.best.2);
        raiser
    }

    /// What keeps the highest floors that were found.
    pub fn highest(mut self, tries: usize) -> T {
        self.search(tries);
        self.best.2
    }

    /// Each set of floors that is as high as any, with what keeps it.
    pub fn all_highest(mut self, tries: usize) -> Vec<(Floors, T)> {
        self.ties = Some(Vec::new());
        self.search(tries);
        let (score, floors, found) = self.best.clone();
        let mut all: Vec<(Floors, T)> = Vec::new();
        for (mut floors, found) in [(floors, found)]
            .into_iter()
            .chain(self.ties.take().into_iter().flatten())
        {
            for ladder in &self.ladders {
                let speed = going((self.after)(&found), ladder.carrier).min(ladder.speeds[0]);
                floors = floors.with(ladder.carrier, speed);
            }
            if self.score_of(&found) == score && all.iter().all(|(other, _)| *other != floors) {
                all.push((floors, found));
            }
        }
        all
    }

    fn search(&mut self, tries: usize) {
        self.tries_left = tries;
        let (_, floors, found) = self.best.clone();
        self.raise(0, &floors, &found);
    }

    fn score(&self, speed: impl Fn(usize, &Ladder) -> Speed) -> Score {
        let sum = |of_characters| {
            let ladders = self.ladders.iter().enumerate();
            let ladders = ladders.filter(|(_, ladder)| ladder.is_character == of_characters);
            ladders
                .map(|(index, ladder)| speed(index, ladder).min(ladder.speeds[0]))
                .sum()
        };
        (sum(true), sum(false))
    }

    fn score_of(&self, found: &T) -> Score {
        self.score(|_, ladder| going((self.after)(found), ladder.carrier))
    }

    /// The floors before `next` are settled, and `found` keeps them.
    fn raise(&mut self, next: usize, floors: &Floors, found: &T) {
        let Some(ladder) = self.ladders.get(next) else {
            return;
        };
        let carrier = ladder.carrier;
        for speed in ladder.speeds.clone() {
            let raised = floors.with(carrier, speed);
            let at_best = self.score(|index, ladder| {
                if index <= next {
                    raised.get(ladder.carrier)
                } else {
                    ladder.speeds[0]
                }
            });
            let is_worth_a_try =
                at_best > self.best.0 || at_best == self.best.0 && self.ties.is_some();
            if !is_worth_a_try || self.tries_left == 0 {
                return;
            }
            if going((self.after)(found), carrier) >= speed {
                self.raise(next + 1, &raised, found);
                continue;
            }
            self.tries_left -= 1;
            if let Some(found) = (self.attempt)(&raised) {
                let score = self.score_of(&found);
                if score > self.best.0 {
                    self.best = (score, raised.clone(), found.clone());
                } else if let Some(ties) = self.ties.as_mut().filter(|_| score == self.best.0) {
                    ties.push((raised.clone(), found.clone()));
                }
                self.raise(next + 1, &raised, &found);
            }
        }
    }
}
