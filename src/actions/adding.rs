//! Bringing things into the party.

use super::cup::Cup;
use super::draft::Draft;
use super::item_patch::ItemPatch;
use super::phrase::{Loot, Reader, Reading, Source};
use super::room::unsuitable;
use super::secrets_patch::{disguise, keep_note_from_players};
use super::target::{Position, Target};
use super::typed::word_for;
use crate::events::{Event, Location, Notice, Thing};
use crate::party::text::capitalised;
use crate::party::{
    CarrierKind, Charges, Hint, Item, Name, Party, Qty, Result, Role, Rounding, Size,
};
use crate::rules::{Ledger, Rules};
use crate::{refusal, refuse};

/// Adds things even where they do not fit, since real sheets are overfull.
#[derive(Clone, Debug)]
pub struct AddItems {
    pub to: Target,
    pub things: Vec<Reading>,
    /// What there is to say of how they were read.
    pub notices: Vec<Notice>,
    /// Their note was given as a note, and is not just the words around them.
    has_own_note: bool,
}

/// Reads loot as gear that is made to fit whoever is at the target.
pub fn reader_for(ledger: &Ledger, target: Target) -> Result<Reader<'_>> {
    let party = ledger.party();
    let (carrier, _) = party.root(target.spot())?;
    let characters = party
        .carriers()
        .filter(|one| one.kind == CarrierKind::Character && !one.away);
    Ok(Reader::new(ledger.rules(), Size::Medium)
        .fitting(carrier)
        .among(characters.count()))
}

impl AddItems {
    /// What a person would type: "3 torches, 800 gp". All of it must be understood.
    pub fn of_text(ledger: &Ledger, to: Target, text: &str, cup: &mut Cup) -> Result<Self> {
        let loot = reader_for(ledger, to)?.read(text, Some(cup));
        loot.check()?;
        Ok(Self::of_loot(&loot, text, to))
    }

    /// One thing, which flags describe. A text with no figures in it is all name.
    pub fn one_of_text(ledger: &Ledger, to: Target, text: &str, cup: &mut Cup) -> Result<Self> {
        let loot = reader_for(ledger, to)?.read(text, Some(cup));
        let things = loot.things();
        let is_plain =
            |thing: &Reading| thing.source != Source::Coins && !thing.stated.has_figures();
        let known = things
            .iter()
            .filter(|thing| thing.source != Source::Custom)
            .count();
        let is_whole = matches!(&things[..], [one] if one.item.state.note.is_empty());
        if !is_whole
            && known <= 1
            && loot.problems().next().is_none()
            && things.iter().all(is_plain)
        {
            return Self::of_name(ledger, to, capitalised(text).parse()?);
        }
        loot.check()?;
        if things.len() > 1 {
            refuse!(
                Ambiguous,
                "Flags describe one thing, and that is a list. Add them one at a time."
            );
        }
        Ok(Self::of_loot(&loot, text, to))
    }

    /// Those parts of a text that were understood.
    pub fn of_loot(loot: &Loot, text: &str, to: Target) -> Self {
        let things = loot.things();
        let is_figure = |rounding: &Rounding| {
            let has_it = |item: &Item| {
                item.name.contains(&rounding.typed) || item.state.note.contains(&rounding.typed)
            };
            !things
                .iter()
                .any(|thing| thing.item.and_contents().any(has_it))
        };
        let rounded = Rounding::all_in(text)
            .filter(is_figure)
            .map(Notice::Rounded);
        let notices = rounded
            .chain(loot.wrong_totals.iter().copied().map(Notice::WrongTotal))
            .collect();
        Self {
            to,
            things,
            notices,
            has_own_note: false,
        }
    }

    /// One thing of exactly this name, with the catalogue's figures if it has any.
    pub fn of_name(ledger: &Ledger, to: Target, name: Name) -> Result<Self> {
        let mut reading = reader_for(ledger, to)?.named(&name, Default::default())?;
        if reading.source != Source::Coins && !reading.item.holds_anything() {
            reading.item.name = name;
        }
        Ok(Self {
            to,
            things: vec![reading],
            notices: Vec::new(),
            has_own_note: false,
        })
    }

    pub fn patched(mut self, patch: &ItemPatch, rules: &Rules) -> Result<Self> {
        self.has_own_note = patch.note.is_some();
        let are_unidentified = patch.secrets.unidentified == Some(true);
        for thing in &mut self.things {
            patch.apply(&mut thing.item, rules)?;
            if are_unidentified {
                thing.item.for_each_mut(&mut |item| disguise(item, rules));
            }
            if (are_unidentified || thing.item.looks().is_some()) && !self.has_own_note {
                thing.item.for_each_mut(&mut keep_note_from_players);
            }
            thing.found_with.take_if(|_| patch.charges.is_some());
        }
        self.notices
            .extend(patch.rounded.iter().cloned().map(Notice::Rounded));
        Ok(self)
    }

    /// The paragraph around a hoard that is being prepared may well tell of its traps.
    fn keep_hidden_prose_from_players(&mut self, party: &Party) -> Result<()> {
        let spot = self.to.spot();
        let is_in_hiding =
            party.root(spot)?.0.hidden || spot.container().is_some_and(|bag| party.is_hidden(bag));
        for Reading { item, .. } in &mut self.things {
            if (is_in_hiding || item.is_hidden()) && !self.has_own_note {
                item.for_each_mut(&mut keep_note_from_players);
            }
        }
        Ok(())
    }

    pub fn apply(mut self, draft: &mut Draft) -> Result<Event> {
        self.keep_hidden_prose_from_players(draft.party())?;
        let is_taken_up = !draft.party().root(self.to.spot())?.0.is_stash();
        let rows = self.things.iter_mut().filter(|_| is_taken_up);
        let found = rows
            .filter_map(|thing| thing.item.state.take_up())
            .collect();
        let ledger = draft.ledger().clone();
        for thing in &self.things {
            check_is_no_carrier(&thing.item, ledger.rules())?;
        }
        draft.notices.extend(self.notices);
        for thing in &self.things {
            draft.notices.extend(money_inside(&thing.item));
            draft.notices.extend(how_it_was_read(thing, ledger.rules()));
        }
        for thing in &self.things {
            draft
                .notices
                .extend(unsuitable(&ledger, &thing.item, self.to.spot()).map(Notice::Misplaced));
        }
        let (things, to) = bring_in(draft, self.things, self.to)?;
        Ok(Event::Added { things, to, found })
    }
}

/// A mule that is given a weight is a statuette, or dead.
fn check_is_no_carrier(item: &Item, rules: &Rules) -> Result<()> {
    match rules
        .catalogue()
        .beast(&item.name)
        .filter(|_| item.kind.weight.is_none() || item.kind.weight == rules.usual_weight())
    {
        Some(beast) => {
            let name = beast.name.to_lowercase();
            let why = refusal!(
                Impossible,
                "The {name} is a {}, and not a thing to carry.",
                word_for(&beast.kind)
            );
            Err(why.with_hint(Hint::AddAsCarrier(name)))
        }
        None => Ok(()),
    }
}

fn money_inside(bag: &Item) -> Option<Notice> {
    let is_money = |item: &&Item| item.kind.coin.is_some() || item.kind.role == Role::Treasure;
    let money: Vec<_> = bag
        .and_contents()
        .skip(1)
        .filter(is_money)
        .map(Thing::all_of)
        .collect();
    let name = bag.name.clone();
    (!money.is_empty()).then_some(Notice::Holds { name, money })
}

fn how_it_was_read(reading: &Reading, rules: &Rules) -> Option<Notice> {
    let name = reading.item.name.clone();
    match &reading.source {
        Source::Like(entry) => Some(Notice::CountsLike {
            name,
            entry: entry.clone(),
        }),
        _ if rules.load_of(&reading.item, 1).is_some() => None,
        _ => Some(Notice::UnknownWeight {
            name,
            near_miss: reading.near_miss(rules).cloned(),
        }),
    }
}

/// Returns the things in the order that they were named, and the places where they end up.
pub(super) fn bring_in(
    draft: &mut Draft,
    things: Vec<Reading>,
    mut target: Target,
) -> Result<(Vec<Thing>, Vec<Location>)> {
    let mut named: Vec<_> = things
        .iter()
        .map(|thing| Thing::all_of(&thing.item))
        .collect();
    let mut things: Vec<_> = things.into_iter().zip(&mut named).collect();
    if matches!(target, Target::Stow(id) if !draft.party().carrier(id)?.is_stash()) {
        // Belts and quivers first, so that the rest has somewhere to go.
        things.sort_by_key(|(thing, _)| {
            !(thing.item.kind.wear && thing.item.kind.container.is_some())
        });
    }
    let mut landed = Vec::new();
    for (thing, named) in things {
        let is_outfit = thing.source == Source::Outfit;
        for item in rows_of(thing, &mut draft.cup)? {
            for row in draft.put(item, target)? {
                named.id = if is_outfit {
                    draft.lash_if_loose(row)?
                } else {
                    row
                };
                landed.push(named.id);
            }
            if let Target::At(_, position) = &mut target {
                *position = Position::After(named.id);
            }
        }
    }
    Ok((named, Location::of_rows(draft.party(), &landed)))
}

/// A few wands get a row each, with charges of their own.
fn rows_of(thing: Reading, cup: &mut Cup) -> Result<Vec<Item>> {
    const MOST_APART: Qty = 20;
    let Reading {
        item, found_with, ..
    } = thing;
    let has_charges = item.state.charges.is_some() || found_with.is_some();
    let mut rows = match item.qty {
        2..=MOST_APART if has_charges && !item.has_uses() && !item.holds_anything() => {
            vec![item.pieces(1); item.qty as usize]
        }
        _ => vec![item],
    };
    if let Some(dice) = found_with {
        for row in &mut rows {
            row.state.charges = Some(Charges::new(
                cup.roll(dice, Some(&row.name)),
                dice.highest(),
            )?);
        }
    }
    Ok(rows)
}
