//! The gear that a haul may leave behind to make room.

use super::movable::{best_light, is_movable};
use super::space::{company, takes_loads};
use crate::actions::readiness::{Readiness, readiness};
use crate::actions::target::Portion;
use crate::party::{Item, Money, Party, Role};
use crate::rules::{Ledger, Load, Rules, Scale};

/// In gold pieces apiece. This takes in torches, rations and rope, which any town sells again.
const CHEAP: u8 = 5;

/// Cheap things in hand or packed away, but no armour, ammunition, coins, containers, or things
/// hung ready on a belt. The best light stays.
pub fn cheap_gear(ledger: &Ledger) -> Vec<Portion> {
    let party = ledger.party();
    let light = best_light(ledger);
    let mut gear = Vec::new();
    for carrier in company(ledger) {
        if !takes_loads(party, carrier) {
            continue;
        }
        let scale = ledger.scale(carrier);
        for item in carrier.items() {
            let kept = if light == Some(item.id) { 1 } else { 0 };
            let qty = item.qty.saturating_sub(kept);
            if qty > 0
                && is_cheap_and_plain(ledger.rules(), &scale, item)
                && is_held_or_packed(party, &scale, item)
            {
                gear.push(Portion { id: item.id, qty });
            }
        }
    }
    gear
}

fn is_cheap_and_plain(rules: &Rules, scale: &Scale, item: &Item) -> bool {
    let kind = &item.kind;
    let is_for_fighting = matches!(kind.role, Role::Armour | Role::Shield | Role::Ammo);
    if is_for_fighting || kind.coin.is_some() || kind.container.is_some() {
        return false;
    }
    let value = rules.value_of(item, 1);
    // The solver takes it that leaving a thing frees just what it weighs.
    let counts_as_it_weighs = rules.load_of(item, item.qty) == Some(scale.load(item));
    counts_as_it_weighs && value.is_some_and(|value| value <= Money::whole(CHEAP))
}

fn is_held_or_packed(party: &Party, scale: &Scale, item: &Item) -> bool {
    let readiness = readiness(party, item.id);
    if readiness == Readiness::InHand {
        return !item.state.pinned && !item.state.handy;
    }
    readiness > Readiness::AtHand && is_movable(party, item) && scale.load(item) > Load::ZERO
}
