//! Using a thing as what it is: spending a charge, drinking a potion, eating a ration.

use super::draft::Draft;
use super::removing::{consume, take_out};
use super::target::Portion;
use crate::events::{Contents, Event, Located, Notice, Who};
use crate::party::{
    Boost, CarrierId, CarrierKind, Charges, Hint, Item, ItemId, Power, Qty, Result, Role, text,
};
use crate::rules::is_drink;
use crate::{refusal, refuse};

#[derive(Clone, Copy, Debug)]
pub struct UseItem {
    pub id: ItemId,
    /// Of charges, if the thing has any, and else of pieces.
    pub count: Qty,
    /// Uses up even what does not get used up.
    pub force: bool,
}

impl UseItem {
    pub fn apply(self, draft: &mut Draft) -> Result<Event> {
        let item = draft.item(self.id)?;
        check_any_left(&item)?;
        match item.state.charges {
            Some(_) if item.has_uses() && item.helpings() >= self.count.into() => Ok(Event::Used {
                taken: consume(draft, self.id, self.count)?,
                role: item.kind.role,
                left: item.helpings() - u64::from(self.count),
                is_drink: is_drink(&item),
            }),
            Some(charges) => self.spend(draft, &item, charges),
            None => self.use_up(draft, &item),
        }
    }

    fn spend(self, draft: &mut Draft, item: &Item, charges: Charges) -> Result<Event> {
        let Some(left) = charges.changed_by(-i64::from(self.count)) else {
            match charges.left() {
                0 => refuse!(Impossible, "{} has no charges left.", item.name),
                left => refuse!(
                    Impossible,
                    "{} has only {}.",
                    item.name,
                    text::counted(left as usize, "charge")
                ),
            }
        };
        let id = draft.split_one_off(item.id)?;
        draft.edit_item(id, |one| one.state.charges = Some(left))?;
        if item.needs_attunement() && draft.party().attuned_to(item).is_none() {
            draft.notices.push(Notice::NotAttuned(item.name.clone()));
        }
        if left.left() == 0
            && let Some(entry) = draft.rules().catalogue().base_of(&item.name)
            && let Some(fate) = &entry.when_empty
        {
            draft.notices.push(Notice::LastCharge(fate.clone()));
        }
        Ok(Event::SpentCharges {
            one: Located::of(draft.party(), id)?,
            count: self.count,
            left,
        })
    }

    fn use_up(self, draft: &mut Draft, item: &Item) -> Result<Event> {
        let rules = draft.rules();
        if !self.force && !rules.is_consumable(item) {
            if item.looks() == Some(&item.name) {
                refuse!(
                    Impossible,
                    "{} is not identified. Ask the GM what happens.",
                    item.name
                );
            }
            let hint = if item.kind.role == Role::Light {
                Hint::LightInstead
            } else {
                Hint::UseAnyway
            };
            return Err(refusal!(Impossible, "{} does not get used up.", item.name).with_hint(hint));
        }
        let drinker = draft.party().holder(item.id)?.id;
        let portion = Portion {
            id: item.id,
            qty: self.count,
        };
        let taken = take_out(draft, portion, Contents::MoveUp)?;
        for power in item.powers() {
            if let Power::Drunk(boost) = power {
                strengthen(draft, drinker, boost)?;
            }
        }
        Ok(Event::Used {
            taken,
            role: item.kind.role,
            left: (item.qty - self.count).into(),
            is_drink: is_drink(item),
        })
    }
}

/// A second potion of a kind starts its time again, and none makes anyone weaker.
fn strengthen(draft: &mut Draft, id: CarrierId, boost: &Boost) -> Result<()> {
    let rules = draft.rules();
    let before = draft.party().carrier(id)?;
    let mut drinker = before.clone();
    drinker
        .body
        .boosts
        .retain(|other| other.label() != boost.label());
    drinker.body.boosts.push(boost.clone());
    let strength = rules
        .strength(&drinker)
        .filter(|&now| Some(now) >= rules.strength(before));
    let Some(strength) = strength.filter(|_| drinker.kind == CarrierKind::Character) else {
        return Ok(());
    };
    draft.notices.push(Notice::Strengthened {
        who: Who::of(&drinker),
        strength,
        lasts: boost.lasts,
    });
    draft.edit_carrier(id, |carrier| carrier.body = drinker.body)
}

pub(super) fn check_any_left(item: &Item) -> Result<()> {
    if item.qty == 0 {
        refuse!(
            Impossible,
            "There is no {} left to use.",
            item.name.to_lowercase()
        );
    }
    Ok(())
}
