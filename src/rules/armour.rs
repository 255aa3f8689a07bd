//! Which of a ruleset's effects of armour are in force on a carrier, and through which item.

use super::party_rules::Rules;
use super::ruleset::{ArmourEffect, Wearing};
use crate::party::{Armour, ArmourClass, Carrier, CarrierKind, Item, Role};
use std::sync::Arc;

pub(super) struct EffectInForce<'a> {
    pub effect: &'a ArmourEffect,
    pub item: &'a Item,
}

impl Rules {
    pub(super) fn armour_effects<'a>(&'a self, carrier: &'a Carrier) -> Vec<EffectInForce<'a>> {
        let in_force = |effect: &'a ArmourEffect| {
            let item = self.wearing(carrier, &effect.when)?;
            Some(EffectInForce { effect, item })
        };
        let effects = &self.set.armour.effects;
        effects.iter().filter_map(in_force).collect()
    }

    /// Whether a carrier has the Strength that eases this armour, in a game where that does.
    pub(super) fn is_eased(&self, carrier: &Carrier, armour: Armour) -> bool {
        let own = || self.strength(carrier).map(|strength| strength.score);
        self.set.armour.strength_eases.is_some()
            && armour.strength.is_some_and(|asked| own() >= Some(asked))
    }

    /// What armour and shields take off the speed together, and the one that takes most.
    pub(super) fn speed_penalty<'a>(&self, carrier: &'a Carrier) -> Option<(u16, &'a Item)> {
        let eases = self.set.armour.strength_eases?;
        let penalty = |item: &Item| match item.kind.armour {
            Some(armour) if self.is_eased(carrier, armour) => armour.slows.saturating_sub(eases),
            armour => armour.map_or(0, |armour| armour.slows),
        };
        let worst = armour_in_use(carrier).max_by_key(|item| penalty(item))?;
        let all = armour_in_use(carrier).map(|item| u16::from(penalty(item)));
        Some((all.fold(0, u16::saturating_add), worst))
    }

    /// The item that makes a condition true.
    fn wearing<'a>(&self, carrier: &'a Carrier, condition: &Wearing) -> Option<&'a Item> {
        let mut armour = worn_armour(carrier);
        match *condition {
            Wearing::Armour(class) => armour.find(|item| is_of_class(item, class)),
            Wearing::Hindered(class) => {
                armour.find(|item| is_of_class(item, class))?;
                carrier.wearing(Role::Hindering).next()
            }
            Wearing::Shield(_) if carrier.kind != CarrierKind::Character => None,
            Wearing::Shield(class) => held_or_slung_shield(carrier, class),
            Wearing::TooHeavy => {
                let strength = self.strength(carrier)?.score;
                let needs = |item: &Item| item.kind.armour?.strength;
                armour.find(|item| needs(item) > Some(strength))
            }
        }
    }
}

/// On a mount, that is barding.
fn worn_armour(carrier: &Carrier) -> impl Iterator<Item = &Item> {
    let is_mount = carrier.kind == CarrierKind::Mount;
    let barding = carrier
        .wearing(Role::Tack)
        .filter(move |tack| is_mount && tack.is_barding());
    carrier.wearing(Role::Armour).chain(barding)
}

/// Worn armour, and shields in hand.
pub(super) fn armour_in_use(carrier: &Carrier) -> impl Iterator<Item = &Item> {
    let held = carrier.hands.iter().map(Arc::as_ref);
    let shields = held.filter(|item| is_shield(item));
    worn_armour(carrier).chain(shields)
}

fn held_or_slung_shield(carrier: &Carrier, class: ArmourClass) -> Option<&Item> {
    let lists = [&carrier.hands, &carrier.worn, &carrier.carried];
    let loose = lists.into_iter().flatten();
    let containers = lists.into_iter().flat_map(|list| list.containers());
    let slung = containers.flat_map(|container| {
        let hung = container.hangs_things().then_some(&container.contents);
        container.outside.iter().chain(hung.into_iter().flatten())
    });
    loose
        .chain(slung)
        .map(Arc::as_ref)
        .find(|item| is_shield(item) && is_of_class(item, class))
}

fn is_shield(item: &Item) -> bool {
    item.kind.role == Role::Shield && item.qty > 0
}

fn is_of_class(item: &Item, class: ArmourClass) -> bool {
    item.kind.armour.is_some_and(|armour| armour.class == class)
}
