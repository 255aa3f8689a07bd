//! Changing a party's ruleset, and taking steps that were recorded under another.

use super::converter::Converter;
use super::draft::Draft;
use crate::events::{Conversion, Event, Notice};
use crate::party::{Carrier, CarrierId, Item, ItemId, Party, Result, RulesChoice, Step};
use crate::rules::Rules;
use std::collections::BTreeSet;

pub fn switch(draft: &mut Draft, choice: RulesChoice) -> Result<Event> {
    let old = draft.rules();
    let house_rules = choice.house_rules.is_some();
    draft.edit_settings(|settings| settings.choose_rules(choice))?;
    let new = draft.rules();
    let everything = Rows {
        items: draft.party().items().map(|item| item.id).collect(),
        carriers: draft.party().carriers().map(|carrier| carrier.id).collect(),
    };
    let conversions = everything.convert(draft, &old, &new)?;
    draft
        .notices
        .extend(conversions.into_iter().map(Notice::Converted));
    Ok(Event::SwitchedRules {
        name: new.name().parse()?,
        house_rules,
    })
}

/// Takes steps that were recorded while the party may have played by other rules. What they
/// remove is converted to match them first, and what they bring in is converted afterwards.
pub fn replay(draft: &mut Draft, steps: &[Step], recorded_under: &RulesChoice) -> Result<()> {
    let mut settings = draft.party().settings().clone();
    if settings.rules_choice() == *recorded_under {
        return draft.apply(steps.iter().cloned());
    }
    settings.choose_rules(recorded_under.clone());
    let then = Rules::for_party(&settings)?;
    let now = draft.rules();
    Rows::removed_by(steps).convert(draft, &now, &then)?;
    let taken = draft.steps_back().len();
    draft.apply(steps.iter().cloned())?;
    Rows::removed_by(&draft.steps_back()[taken..]).convert(draft, &then, &now)?;
    Ok(())
}

/// Items and carriers whose figures belong to some ruleset.
#[derive(Default)]
pub struct Rows {
    items: BTreeSet<ItemId>,
    carriers: BTreeSet<CarrierId>,
}

impl Rows {
    /// What some steps remove. The rows that they count are among it, since a count checks their figures.
    fn removed_by(steps: &[Step]) -> Self {
        let mut rows = Self::default();
        for step in steps {
            match step {
                Step::Remove { item, .. } => rows.items.extend(ids_of(item)),
                Step::Count { id, .. } => _ = rows.items.insert(*id),
                Step::Leave { carrier } => rows.add(carrier),
                _ => {}
            }
        }
        rows
    }

    /// What is new since some earlier state, given the steps that lead back to it.
    pub fn new_since(way_back: &[Step]) -> Self {
        let mut rows = Self::default();
        for step in way_back {
            match step {
                Step::Remove { item, .. } => rows.items.extend(ids_of(item)),
                Step::Insert { item, .. } => rows.leave_out(ids_of(item)),
                Step::Leave { carrier } => rows.add(carrier),
                Step::Join { carrier, .. } => {
                    rows.carriers.remove(&carrier.id);
                    rows.leave_out(carrier.items().map(|item| item.id));
                }
                _ => {}
            }
        }
        rows
    }

    pub fn only_in(party: &Party, other: &Party) -> Self {
        let items = party.items().map(|item| item.id);
        let carriers = party.carriers().map(|carrier| carrier.id);
        Self {
            items: items.filter(|&id| !other.has(id)).collect(),
            carriers: carriers.filter(|&id| other.carrier(id).is_err()).collect(),
        }
    }

    fn add(&mut self, carrier: &Carrier) {
        self.carriers.insert(carrier.id);
        self.items.extend(carrier.items().map(|item| item.id));
    }

    fn leave_out(&mut self, items: impl Iterator<Item = ItemId>) {
        for id in items {
            self.items.remove(&id);
        }
    }

    /// Leaves out what some steps have seen to already.
    pub fn but_for(mut self, steps: &[Step]) -> Self {
        for step in steps {
            if let Some(id) = step.item() {
                self.items.remove(&id);
            }
            if let Some(id) = step.carrier() {
                self.carriers.remove(&id);
            }
        }
        self
    }

    /// Converts those that are in the party, and returns what did not carry over as it was.
    pub fn convert(
        &self,
        draft: &mut Draft,
        old: &Rules,
        new: &Rules,
    ) -> Result<BTreeSet<Conversion>> {
        let mut converter = Converter::new(old, new);
        for &id in &self.items {
            if draft.party().has(id) {
                draft.edit_item(id, |item| converter.item(item))?;
            }
        }
        for &id in &self.carriers {
            if draft
                .party()
                .carrier(id)
                .is_ok_and(|carrier| !carrier.is_stash())
            {
                draft.edit_carrier(id, |carrier| converter.carrier(carrier))?;
            }
        }
        Ok(converter.conversions())
    }
}

fn ids_of(item: &Item) -> impl Iterator<Item = ItemId> {
    item.and_contents().map(|item| item.id)
}
