//! Making and ending the bond between a character and a magic thing.

use super::draft::Draft;
use super::using::check_any_left;
use crate::events::{Event, Notice, Thing, Who};
use crate::party::{Carrier, CarrierKind, Hint, Item, ItemId, Place, Result, Spot, text};
use crate::rules::BondLimit;
use crate::wording::{BondWords, bond_words};
use crate::{refusal, refuse, wording};

/// Attunes whoever has the thing, which ends anyone else's bond with it.
#[derive(Clone, Copy, Debug)]
pub struct Attune(pub ItemId);

impl Attune {
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let before = draft.party().clone();
        let item = before.item(self.0)?;
        let holder = before.holder(self.0)?;
        let BondWords {
            verb,
            past,
            noun,
            to,
            ..
        } = bond_words(draft.ledger().rules());
        check_any_left(item)?;
        if item.looks() == Some(&item.name) && !item.needs_attunement() {
            refuse!(
                Impossible,
                "{} is not identified, so a GM must {verb} it.",
                item.name
            );
        }
        if !item.needs_attunement() {
            return Err(
                refusal!(Impossible, "{} is not known to need {noun}.", item.name)
                    .with_hint(Hint::MarkAttunement),
            );
        }
        if holder.kind != CarrierKind::Character {
            refuse!(
                Impossible,
                "Give {} to a character first, who can then {verb} {to} it.",
                item.name
            );
        }
        if item.state.attuned == Some(holder.id) {
            refuse!(
                Impossible,
                "{} is {past} {to} {} already.",
                holder.name,
                item.name
            );
        }
        let ended = make_room(draft, holder, item)?;
        let id = draft.split_one_off(self.0)?;
        draft.edit_item(id, |one| one.state.attuned = Some(holder.id))?;
        let one = draft.item(id)?;
        if !one.powers().is_empty()
            && draft.party().spot_of(id)? != Spot::On(holder.id, Place::Worn)
        {
            draft.notices.push(Notice::NotWorn(one.name.clone()));
        }
        Ok(Event::Attuned {
            who: Who::of(holder),
            thing: Thing::all_of(&one),
            ended,
        })
    }
}

/// What a character no longer carries gives up its place when that is needed. Returns those things.
fn make_room(draft: &mut Draft, who: &Carrier, item: &Item) -> Result<Vec<Thing>> {
    let party = draft.party().clone();
    let rules = draft.rules();
    let is_bonded = |other: &&Item| other.state.attuned == Some(who.id) && other.qty > 0;
    let mut bonded: Vec<_> = who.items().filter(is_bonded).collect();
    if let Some(limit) = rules.bond_limit(&bonded, item) {
        let names = text::list(bonded.iter().map(|other| &other.name));
        let most = match limit {
            BondLimit::SameThing => refuse!(
                Impossible,
                "{} is attuned to another {} already.",
                who.name,
                item.name.to_lowercase()
            ),
            BondLimit::InAll(most) => text::counted(most, "thing"),
            BondLimit::OfAKind(kind) => wording::worn_limit(kind),
        };
        let BondWords { past, to, .. } = bond_words(&rules);
        refuse!(
            Impossible,
            "{} can be {past} {to} only {most}, and has {names}. End one of those first.",
            who.name
        );
    }
    let mut ended = Vec::new();
    let others = party.carriers().filter(|other| other.id != who.id);
    for elsewhere in others.flat_map(Carrier::items).filter(is_bonded) {
        bonded.push(elsewhere);
        if rules.bond_limit(&bonded, item).is_some() {
            bonded.pop();
            draft.edit_item(elsewhere.id, |row| row.state.attuned = None)?;
            ended.push(Thing::all_of(elsewhere));
        }
    }
    Ok(ended)
}

#[derive(Clone, Copy, Debug)]
pub struct EndAttunement(pub ItemId);

impl EndAttunement {
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let item = draft.item(self.0)?;
        let bonded = item
            .state
            .attuned
            .and_then(|id| draft.party().carrier(id).ok());
        let Some(who) = bonded.map(Who::of) else {
            let BondWords { past, to, .. } = bond_words(draft.ledger().rules());
            refuse!(Impossible, "Nobody is {past} {to} {}.", item.name);
        };
        draft.edit_item(self.0, |row| row.state.attuned = None)?;
        Ok(Event::EndedAttunement {
            who,
            thing: Thing::all_of(&item),
        })
    }
}

/// Refuses steps that were made for another state of the party, if they now pass someone's limit.
pub fn check_bonds(draft: &Draft) -> Result<()> {
    let party = draft.party();
    let is_new_bond = |item: &Item| {
        let was = draft.start().party().item(item.id).ok();
        item.state.attuned.is_some()
            && was.is_none_or(|was| was.state.attuned != item.state.attuned)
    };
    let touched = draft
        .steps_back()
        .iter()
        .filter_map(|step| party.item(step.item()?).ok());
    for item in touched
        .flat_map(|item| item.and_contents())
        .filter(|item| is_new_bond(item))
    {
        let is_other_bond =
            |other: &&Item| other.state.attuned == item.state.attuned && other.id != item.id;
        let others: Vec<_> = party.items().filter(is_other_bond).collect();
        if draft.rules().bond_limit(&others, item).is_some() {
            refuse!(
                Conflict,
                "The attunement to {} would be one too many.",
                item.name
            );
        }
    }
    Ok(())
}
