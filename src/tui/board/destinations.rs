//! The places that could take what is being dragged, each with a letter and what would come of it.
//!
//! Letters are given out before it is known what fits, so a place keeps its letter whatever is held.

use super::drag::Drag;
use crate::actions::dropping::pack_of;
use crate::actions::moving::IfFull;
use crate::actions::plans::most_that;
use crate::actions::{Draft, Position, Target};
use crate::party::text::grouped;
use crate::party::{Carrier, CarrierId, Party, Place, Qty, Spot};
use crate::rules::Ledger;
use crate::session::Session;
use crate::tui::drawing::{Remark, Tone};
use crate::wording;
use std::cmp::Ordering;
use std::collections::VecDeque;

/// With more rows in hand than this, trying every place would be felt.
const MOST_ROWS_TRIED: usize = 40;

#[derive(Clone, Debug)]
pub struct Destination {
    pub letter: char,
    pub spot: Spot,
    pub name: String,
    pub prospect: Remark,
}

/// One set of letters' worth of a carrier's places.
#[derive(Debug)]
pub struct Destinations {
    pub places: Vec<Destination>,
    /// Of every place, so that one that is not offered can say why.
    letters: Vec<(char, Spot)>,
    /// There are more places than letters.
    pub has_pages: bool,
    pub is_last_page: bool,
}

impl Destinations {
    pub fn on(
        session: &Session,
        drag: &Drag,
        carrier: &Carrier,
        letters: &[char],
        page: usize,
    ) -> Self {
        let ledger = session.ledger();
        let party = ledger.party();
        let mut later = spots_of(ledger, carrier).skip(page * letters.len());
        let spots: Vec<_> = later.by_ref().take(letters.len()).collect();
        let is_last_page = later.next().is_none();
        let names: Vec<_> = spots
            .iter()
            .map(|&spot| name_of(party, carrier, spot))
            .collect();
        let letters = letters_for(ledger, carrier, &spots, &names, letters);
        let destination = |((&spot, name), letter): ((&Spot, &String), char)| {
            if drag.held.iter().all(|held| held.from == spot) {
                return None;
            }
            let target = Target::At(spot, Position::Last);
            let has_twin = names.iter().filter(|other| *other == name).count() > 1;
            let around = spot.container().and_then(|id| party.spot_of(id).ok());
            let name = match around.filter(|_| has_twin) {
                Some(around) => format!(
                    "{name} ({})",
                    name_of(party, carrier, around).to_lowercase()
                ),
                None => name.clone(),
            };
            Some(Destination {
                letter,
                spot,
                name,
                prospect: prospect(session, drag, target, carrier.id)?,
            })
        };
        let all = spots.iter().zip(&names).zip(letters.iter().copied());
        Self {
            places: all.filter_map(destination).collect(),
            letters: letters.iter().copied().zip(spots.iter().copied()).collect(),
            has_pages: page > 0 || !is_last_page,
            is_last_page,
        }
    }

    pub fn spot_of(&self, letter: char) -> Option<Spot> {
        let mut letters = self.letters.iter();
        Some(
            letters
                .find(|(own, _)| own.eq_ignore_ascii_case(&letter))?
                .1,
        )
    }
}

/// How fast the taker would be, and how many fit unless all do. None if nothing can go there.
pub fn prospect(session: &Session, drag: &Drag, to: Target, taker: CarrierId) -> Option<Remark> {
    if drag.held.len() > MOST_ROWS_TRIED {
        return Some(Tone::Faint.says(""));
    }
    let mut draft = Draft::new(session.ledger());
    let request = drag.request(to, IfFull::MoveWhatFits);
    let moved = request.attempt(&mut draft).ok()?.movement;
    session.check_may_move(&draft).ok()?;
    let part = match (&moved.things[..], &moved.left[..]) {
        ([], _) => return None,
        (_, []) => String::new(),
        ([one], [_]) if drag.held.len() == 1 => format!("{} fit ", grouped(one.qty)),
        _ => "some fit ".into(),
    };
    let going = going_after(session.ledger(), draft.ledger(), taker);
    let Remark { tone, text } = going.unwrap_or(Tone::Faint.says(""));
    Some(tone.says((part + &text).trim_end()))
}

/// How many of a stack that is held could go somewhere before its taker slows. None if all could.
pub fn most_at_same_speed(
    session: &Session,
    drag: &Drag,
    to: Target,
    taker: CarrierId,
) -> Option<Qty> {
    let [held] = &drag.held[..] else { return None };
    let slows = |qty| {
        let mut part = drag.clone();
        part.held[0].thing.qty = qty;
        prospect(session, &part, to, taker).is_some_and(|prospect| prospect.tone == Tone::Bad)
    };
    slows(held.thing.qty).then(|| most_that(held.thing.qty, |qty| !slows(qty)))
}

/// A carrier's speed after a change or, in a game without speeds, its slots.
pub fn going_after(before: &Ledger, after: &Ledger, carrier: CarrierId) -> Option<Remark> {
    let standing = |ledger: &Ledger| Some(ledger.standing(ledger.party().carrier(carrier).ok()?));
    let (was, is) = (standing(before)?, standing(after)?);
    let rules = after.rules();
    let figure = match rules.has_speeds() {
        true => wording::terse_speed(is.speed()?, rules),
        false => is.shown_of_most(rules)?,
    };
    Some(match is.going().cmp(&was.going()) {
        Ordering::Less => Tone::Bad.says(format!("▼{figure}")),
        Ordering::Equal => Tone::Faint.says(figure),
        Ordering::Greater => Tone::Good.says(format!("▲{figure}")),
    })
}

/// Its own places, and then its containers from the outermost in.
fn spots_of<'a>(ledger: &'a Ledger, carrier: &'a Carrier) -> impl Iterator<Item = Spot> {
    let places = ledger
        .places(carrier)
        .map(|place| Spot::On(carrier.id, place));
    let mut waiting: VecDeque<_> = places.collect();
    std::iter::from_fn(move || {
        let spot = waiting.pop_front()?;
        for bag in ledger.party().list(spot).containers() {
            waiting.push_back(Spot::In(bag.id));
            waiting.extend(bag.takes_lashings().then_some(Spot::Outside(bag.id)));
        }
        Some(spot)
    })
}

fn name_of(party: &Party, carrier: &Carrier, spot: Spot) -> String {
    let bag = |id| party.item(id).map_or("", |bag| &bag.name);
    match spot {
        Spot::On(..) if carrier.kind.places().len() == 1 => carrier.name.to_string(),
        Spot::On(_, Place::Hands) => "in hand".into(),

        Spot::On(_, place) => place.word().into(),
        Spot::In(id) => bag(id).into(),
        Spot::Outside(id) => format!("on the {}", bag(id).to_lowercase()),
    }
}

/// Each place gets its initial if it can, and else another letter of its name. The pack chooses
/// before other containers.
fn letters_for(
    ledger: &Ledger,
    carrier: &Carrier,
    spots: &[Spot],
    names: &[String],
    letters: &[char],
) -> Vec<char> {
    let pack = pack_of(ledger.rules(), carrier).map(|pack| pack.id);
    let mut order: Vec<_> = (0..spots.len()).collect();
    order.sort_by_key(|&index| spots[index].container().map(|id| Some(id) != pack));
    let mut free = letters.to_vec();
    let mut given = vec![None; spots.len()];
    for reach in [1, usize::MAX] {
        for &index in &order {
            let own = names[index].chars().take(reach);
            let mut own = own.map(|letter| letter.to_ascii_lowercase());
            if given[index].is_none() {
                given[index] = own.find(|letter| free.contains(letter));
                free.retain(|&letter| Some(letter) != given[index]);
            }
        }
    }
    let mut rest = free.into_iter();
    given
        .into_iter()
        .filter_map(|letter| letter.or_else(|| rest.next()))
        .collect()
}
