//! Brings a newcomer's figures into line with their own tool's, or says why they differ.

use super::shown::{Shown, Stretch};
use crate::actions::Draft;
use crate::actions::settings::set_switches;
use crate::events::CharacterNotice;
use crate::party::{Carrier, CarrierId, CarrierKind, Measure, Number, Result, Speed, Weight};
use crate::rules::{Cause, Load, Rules};
use std::iter;

pub fn square(draft: &mut Draft, id: CarrierId, shown: &Shown) -> Result<Vec<CharacterNotice>> {
    let rules = draft.rules();
    let carrier = draft.party().carrier(id)?.clone();
    if rules.measure() != Measure::Pounds {
        return Ok(compare_slots(draft, &carrier, shown).into_iter().collect());
    }
    let is_variant_missed = shown.variant_encumbrance && rules.id() != "5e-variant";
    let notices = [
        square_coins(draft, &carrier, shown)?,
        is_variant_missed.then_some(CharacterNotice::VariantEncumbrance),
        compare_strength(&rules, &carrier, shown),
        compare_build(&rules, &carrier),
        stretch_limits(draft, &carrier, shown)?,
        compare_speed(&rules, &carrier, shown),
    ];
    Ok(notices.into_iter().flatten().collect())
}

fn compare_slots(draft: &Draft, carrier: &Carrier, shown: &Shown) -> Option<CharacterNotice> {
    let theirs = shown.slots_used?;
    let ours = draft
        .rules()
        .load_figure(draft.ledger().standing(carrier).load);
    (ours != theirs).then_some(CharacterNotice::SlotsDiffer {
        tool: shown.tool,
        theirs,
        ours,
    })
}

fn square_coins(
    draft: &mut Draft,
    carrier: &Carrier,
    shown: &Shown,
) -> Result<Option<CharacterNotice>> {
    let is_character = |carrier: &Carrier| carrier.kind == CarrierKind::Character;
    let is_first = is_character(carrier) && !draft.start().party().carriers().any(is_character);
    let coins_weigh = draft.rules().coins_weigh();
    // A tool's mere default does not overrule the party's own choice.
    if is_first && let Some(weigh) = shown.coins_weigh.or(coins_weigh.then_some(true)) {
        let choice = if weigh { "on" } else { "off" };
        let switches = [("coin-weight".parse()?, choice.parse()?)];
        let mut settings = draft.party().settings().clone();
        set_switches(&mut settings, &switches, &draft.rules())?;
        draft.edit_settings(|old| *old = settings)?;
        let tool = shown.tool;
        return Ok(Some(CharacterNotice::CoinWeightSet { tool, weigh }));
    }
    let differs = shown.coins_weigh.unwrap_or(true) != coins_weigh
        && carrier.items().any(|item| item.kind.coin.is_some());
    Ok(differs.then_some(CharacterNotice::CoinWeightDiffers {
        tool: shown.tool,
        coins_weigh,
    }))
}

fn compare_strength(rules: &Rules, carrier: &Carrier, shown: &Shown) -> Option<CharacterNotice> {
    let theirs = shown.strength?;
    if let Err(why) = rules.check_strength(theirs) {
        return Some(CharacterNotice::StrengthOutOfRange(why));
    }
    let ours = rules.strength(carrier)?;
    (ours != theirs).then_some(CharacterNotice::StrengthDiffers {
        tool: shown.tool,
        theirs,
        ours,
    })
}

fn compare_build(rules: &Rules, carrier: &Carrier) -> Option<CharacterNotice> {
    let body = &carrier.body;
    let race = body.race.clone()?;
    (rules.is_powerful(body) && !body.powerful).then_some(CharacterNotice::PowerfulByRace(race))
}

fn compare_speed(rules: &Rules, carrier: &Carrier, shown: &Shown) -> Option<CharacterNotice> {
    let speed = Speed::whole(rules.speed_from_feet(shown.speed?));
    let unladen = rules.burden(carrier, Load::ZERO);
    if unladen.speed == speed {
        return None;
    }
    let theirs = rules.show_speed(speed);
    let ours = unladen.shown_speed(rules);
    Some(match unladen.cause {
        Some(Cause::Gear(gear)) => CharacterNotice::SlowedByGear {
            gear,
            from: theirs,
            to: ours,
        },
        _ => CharacterNotice::SpeedDiffers {
            tool: shown.tool,
            theirs,
            ours,
        },
    })
}

fn stretch_limits(
    draft: &mut Draft,
    carrier: &Carrier,
    shown: &Shown,
) -> Result<Option<CharacterNotice>> {
    if shown.stretches == [Stretch::NONE; 3] {
        return Ok(None);
    }
    let rules = draft.rules();
    let usual = limits_of(&rules, carrier);
    let limits = stretched(&usual, &shown.stretches);
    let Some(&max_load) = limits.last().filter(|_| limits != usual) else {
        return Ok(None);
    };
    // A powerful build that comes to the same is better, since it follows Strength.
    let mut powerful = carrier.clone();
    powerful.body.powerful = true;
    if limits_of(&rules, &powerful) == limits {
        draft.edit_carrier(carrier.id, |carrier| carrier.body.powerful = true)?;
        return Ok(None);
    }
    draft.edit_carrier(carrier.id, |carrier| {
        carrier.body.limits = limits.into_iter().map(Weight::pounds).collect()
    })?;
    Ok(Some(CharacterNotice::LimitsFixed {
        max_load: rules.show_weight(Weight::pounds(max_load)),
    }))
}

/// In pounds.
fn limits_of(rules: &Rules, carrier: &Carrier) -> Vec<Number> {
    let in_pounds = |bound| rules.unit().in_measure(rules.load_figure(bound));
    let bounds = rules.limits(carrier).bounds;
    bounds.into_iter().map(in_pounds).collect()
}

/// Matches the two from the maximum load down, since rulesets differ in how many tiers they have.
fn stretched(limits: &[Number], stretches: &[Stretch; 3]) -> Vec<Number> {
    let from_the_top = stretches.iter().rev().chain(iter::repeat(&stretches[0]));
    let mut ceiling = Number::LARGEST;
    let mut limits = limits.to_vec();
    for (limit, stretch) in limits.iter_mut().rev().zip(from_the_top) {
        *limit = stretch.of(*limit).clamp(Number::ZERO, ceiling);
        ceiling = *limit;
    }
    limits
}
