//! Bringing things into the party.

use super::draft::Draft;
use super::item_patch::ItemPatch;
use super::phrase::{Reader, Reading, Source};
use super::room::unsuitable;
use super::target::{Position, Target};
use crate::events::{Event, FlowKind, Location, Notice, Thing};
use crate::party::{CarrierKind, Name, Result, Rounding, Size};
use crate::rules::{Ledger, Rules};

/// Adds things even where they do not fit, since real sheets are overfull.
#[derive(Clone, Debug)]
pub struct AddItems {
    pub to: Target,
    pub things: Vec<Reading>,
    pub rounded: Vec<Rounding>,
}

/// Reads loot as gear that is made to fit whoever is at the target.
pub fn reader_for(ledger: &Ledger, target: Target) -> Result<Reader<'_>> {
    let (carrier, _) = ledger.party().root(target.spot())?;
    let size = match carrier.kind {
        CarrierKind::Character => ledger.rules().size(&carrier.body),
        _ => Size::Medium,
    };
    Ok(Reader::new(ledger.rules(), size))
}

impl AddItems {
    /// What a person would type: "3 torches, 800 gp".
    pub fn of_text(ledger: &Ledger, to: Target, text: &str) -> Result<Self> {
        Ok(Self::read_from(
            text,
            reader_for(ledger, to)?.readings(text)?,
            to,
        ))
    }

    /// One thing, however many commas its text has.
    pub fn one_of_text(ledger: &Ledger, to: Target, text: &str) -> Result<Self> {
        Ok(Self::read_from(
            text,
            vec![reader_for(ledger, to)?.read(text)?],
            to,
        ))
    }

    fn read_from(text: &str, things: Vec<Reading>, to: Target) -> Self {
        let is_figure = |rounding: &Rounding| {
            !things
                .iter()
                .any(|thing| thing.item.name.contains(&rounding.typed))
        };
        Self {
            to,
            rounded: Rounding::all_in(text).filter(is_figure).collect(),
            things,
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
            rounded: Vec::new(),
        })
    }

    pub fn patched(mut self, patch: &ItemPatch, rules: &Rules) -> Result<Self> {
        for thing in &mut self.things {
            patch.apply(&mut thing.item, rules)?;
        }
        self.rounded.extend(patch.rounded.clone());
        Ok(self)
    }

    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let ledger = draft.ledger().clone();
        draft
            .notices
            .extend(self.rounded.into_iter().map(Notice::Rounded));
        for thing in &self.things {
            draft.notices.extend(how_it_was_read(thing, ledger.rules()));
        }
        for thing in &self.things {
            draft
                .notices
                .extend(unsuitable(&ledger, &thing.item, self.to.spot()).map(Notice::Misplaced));
        }
        let things = self
            .things
            .iter()
            .map(|thing| Thing::all_of(&thing.item))
            .collect();
        let to = bring_in(draft, self.things, self.to, FlowKind::Gained)?;
        Ok(Event::Added { things, to })
    }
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

/// Returns the places where the things end up.
pub(super) fn bring_in(
    draft: &mut Draft,
    things: Vec<Reading>,
    mut target: Target,
    how: FlowKind,
) -> Result<Vec<Location>> {
    let mut landed = Vec::new();
    for Reading { item, .. } in things {
        draft.record_all(how, &item);
        landed.extend(draft.put(item, target)?);
        if let (Target::At(_, position), Some(&last)) = (&mut target, landed.last()) {
            *position = Position::After(last);
        }
    }
    Ok(Location::of_rows(draft.party(), &landed))
}
