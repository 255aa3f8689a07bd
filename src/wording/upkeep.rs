//! Words for time, dice, lights and magic.

use super::bonds::{BondWords, bond_words};
use super::subjects::things;
use super::tense::Tense;
use crate::events::{Located, Roll, TimePassed};
use crate::party::text::{capitalised, counted, grouped, label, list, short_list};
use crate::party::{CarrierId, Item, Minutes, Power, Speed};
use crate::rules::{Ledger, LightSupply, Rules, WornLimit};

/// All that follows "waited".
pub(super) fn time_passed(passed: &TimePassed, tense: Tense) -> String {
    let verb = |past, present| if tense == Tense::Past { past } else { present };
    let mut sentences = vec![format!("{}, until {}", passed.span, passed.until)];
    if !passed.eaten.is_empty() {
        sentences.push(format!(
            "The party {} {}",
            verb("ate", "eats"),
            things(&passed.eaten)
        ));
    }
    if !passed.fed.is_empty() {
        sentences.push(format!(
            "The animals {} {}",
            verb("ate", "eat"),
            things(&passed.fed)
        ));
    }
    if !passed.short.is_empty() {
        let each = passed
            .short
            .iter()
            .map(|short| format!("{} {}", short.who.name, counted(short.days as usize, "day")));
        sentences.push(format!("Without food: {}", list(each)));
    }
    if !passed.gone_out.is_empty() {
        let go = if passed.gone_out.len() > 1 {
            "go"
        } else {
            "goes"
        };
        let each: Vec<_> = passed.gone_out.iter().map(whose).collect();
        let lights = short_list(
            each.chunk_by(|a, b| a == b)
                .map(|same| label(&same[0], None, same.len() as u32)),
        );
        sentences.push(format!("{} {} out", capitalised(&lights), verb("went", go)));
    }
    if !passed.recharged.is_empty() {
        let each = passed
            .recharged
            .iter()
            .map(|(thing, charges)| format!("{} to {charges}", thing.name));
        sentences.push(format!(
            "Charges {}: {}",
            verb("returned", "return"),
            short_list(each)
        ));
    }
    if !passed.rested.is_empty() {
        let names = list(passed.rested.iter().map(|who| &who.name));
        sentences.push(format!(
            "Rest {} Fatigue for {names}",
            verb("cleared", "clears")
        ));
    }
    for (who, label) in &passed.worn_off {
        sentences.push(format!(
            "{}'s Strength from {label} {} off",
            who.name,
            verb("wore", "wears")
        ));
    }
    sentences.join(". ")
}

/// "Tamsin's torch", "the torch on the Ground".
pub(super) fn whose(placed: &Located) -> String {
    let name = placed.thing.name.to_lowercase();
    match &placed.at.carrier {
        holder if holder.id == CarrierId::GROUND => format!("the {name} on the Ground"),
        holder => format!("{}'s {name}", holder.name),
    }
}

/// ", with 40 min to burn". Empty for a light with no end.
pub(super) fn to_burn(burns: Option<Minutes>) -> String {
    burns
        .map(|left| format!(", with {left} to burn"))
        .unwrap_or_default()
}

/// "Rolled 2d6×100: 700; 1d6+1 for Wand of web: 3, 5".
pub fn rolls(all: &[Roll]) -> String {
    let alike = all.chunk_by(|a, b| a.dice == b.dice && a.of == b.of);
    let each = alike.map(|rolls| {
        let of = rolls[0]
            .of
            .as_ref()
            .map(|name| format!(" for {name}"))
            .unwrap_or_default();
        format!(
            "{}{of}: {}",
            rolls[0].dice,
            short_list(rolls.iter().map(|roll| grouped(roll.result)))
        )
    });
    format!("Rolled {}", each.collect::<Vec<_>>().join("; "))
}

/// "2 rings", "1 cloak".
pub fn worn_limit(limit: &WornLimit) -> String {
    let kind = limit.names.first().map_or("thing", |name| name);
    match limit.most {
        1 if kind.ends_with('s') => format!("1 pair of {kind}"),
        most => counted(most as usize, kind),
    }
}

/// What a thing does for whoever wears it.
pub fn power(power: &Power, rules: &Rules) -> String {
    let speed = |speed: u16| rules.show_speed(Speed::whole(speed));
    match power {
        Power::Strength(strength) => format!("Strength {strength}"),
        Power::Stronger(by, _) => format!("Strength +{by}"),
        Power::CarriesMore(weight) => format!("carries {} more", rules.show_weight(*weight)),
        Power::Speed(least) => format!("speed {} at least", speed(*least)),
        Power::Faster(by) => format!("speed +{}", speed(*by)),
        Power::IgnoresLoad | Power::IgnoresOverload => "not slowed by load".into(),
        Power::IgnoresArmour => "not slowed by armour".into(),
        Power::NeedsNoFood => "needs no food".into(),
        Power::Drunk(boost) => format!("when drunk, {boost}"),
    }
}

/// "5/7", "lit 40 min", "40 min left": what stands after a thing's name. None for most things.
pub fn state(item: &Item) -> Option<String> {
    let flame = match (item.state.lit, item.state.burns) {
        (true, Some(left)) => Some(format!("lit {left}")),
        (true, None) => Some("lit".into()),
        (false, left) => left.map(|left| format!("{left} left")),
    };
    match (item.state.charges, flame) {
        (Some(charges), Some(flame)) => Some(format!("{charges} {flame}")),
        (charges, flame) => flame.or(charges.map(|charges| charges.to_string())),
    }
}

/// "6 h", "40 min". None for no light at all.
pub fn light_supply(light: &LightSupply) -> Option<String> {
    Some(match light.minutes {
        _ if light.is_endless => "endless".into(),
        0 if light.lightings > 0 => format!("×{}", grouped(light.lightings)),
        0 => return None,
        minutes @ ..120 if minutes != 60 => format!("{minutes} min"),
        minutes => format!("{} h", grouped(minutes / 60)),
    })
}

/// "magic", "attuned", "needs attunement". None for a plain thing.
pub fn magic(ledger: &Ledger, item: &Item) -> Option<String> {
    let party = ledger.party();
    let BondWords { past, noun, .. } = bond_words(ledger.rules());
    item.kind.magic.as_ref()?;
    let holder = party.holder(item.id).ok()?;
    Some(match party.attuned_to(item) {
        Some(who) if who.id == holder.id => past.into(),
        Some(who) if ledger.rules().invests() => format!("{past} by {}", who.name),
        Some(who) => format!("{past} to {}", who.name),
        None if item.needs_attunement() => format!("needs {noun}"),
        None => "magic".into(),
    })
}
