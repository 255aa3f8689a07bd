//! A character's body, and what their sheet shows.

use super::inventory::{add_inventory, dress};
use super::modifiers::{ItemModifiers, Modifiers, STRENGTH, own_modifiers, size_named};
use crate::events::CharacterNotice;
use crate::events::character::Tool;
use crate::exchange::character::sheet::CharacterSheet;
use crate::exchange::character::shown::{Shown, Stretch, feet, score};
use crate::exchange::character::values::{code, list, name, whole, words};
use crate::exchange::import::Import;
use crate::party::{Body, Carrier, CarrierKind, Result, Size, Strength};
use crate::rules::Rules;
use serde_json::Value;

const WALKING: i64 = 1;
const VARIANT_ENCUMBRANCE: i64 = 3;
/// Exhaustion, grappled, paralysed, petrified, restrained and unconscious.
const SLOWING_CONDITIONS: [i64; 6] = [4, 6, 9, 10, 13, 15];

pub fn read(character: &Value, rules: &Rules) -> Result<Import> {
    let mut sheet = CharacterSheet::new(rules)?;
    let dress = dress(character);
    let own = own_modifiers(character, dress);
    let granted = ItemModifiers::of(character, dress);
    let all = own.and(add_inventory(&mut sheet, character, &granted, own)?);

    let race = &character["race"];
    let size = own.size.or_else(|| size(race));
    if size.is_none() && !race["sizeId"].is_null() {
        sheet.report(CharacterNotice::IndefiniteSize);
    }
    let slows = |condition: &Value| {
        code(&condition["id"]).is_some_and(|id| SLOWING_CONDITIONS.contains(&id))
    };
    if list(&character["conditions"]).iter().any(slows) {
        sheet.report(CharacterNotice::Conditions);
    }
    let race_name = race["baseRaceName"].as_str();
    let body = Body {
        strength: strength(character, own),
        size,
        powerful: all.is_powerful,
        speed: speed(character, own).map(|feet| rules.speed_from_feet(feet)),
        race: sheet.race(race_name.unwrap_or(words(&race["fullName"]))),
        ..Body::default()
    };
    let carrier = Carrier {
        body,
        ..Carrier::new(name(&character["name"]), CarrierKind::Character)
    };
    let preferences = &character["preferences"];
    let shown = Shown {
        slots_used: None,
        tool: Tool::Beyond,
        strength: strength(character, all),
        speed: speed(character, all),
        stretches: [Stretch::new(all.capacity_times.unwrap_or(1.0), 0.0); 3],
        coins_weigh: preferences["ignoreCoinWeight"]
            .as_bool()
            .map(|ignores| !ignores),
        variant_encumbrance: code(&preferences["encumbranceType"]) == Some(VARIANT_ENCUMBRANCE),
    };
    sheet.finish(carrier, shown, &character["currencies"])
}

fn size(race: &Value) -> Option<Size> {
    match code(&race["sizeId"]) {
        Some(2) => Some(Size::Tiny),
        Some(3) => Some(Size::Small),
        Some(4) => Some(Size::Medium),
        Some(5) => Some(Size::Large),
        _ => size_named(words(&race["size"])),
    }
}

fn strength(character: &Value, modifiers: Modifiers) -> Option<Strength> {
    let stat = |name: &str| {
        let mut stats = list(&character[name]).iter();
        code(&stats.find(|stat| code(&stat["id"]) == Some(STRENGTH))?["value"])
    };
    if let Some(typed @ 1..) = stat("overrideStats") {
        return Some(score(typed));
    }
    let rolled = stat("stats")?;
    let raised = rolled.saturating_add(modifiers.stronger);
    let capped = raised.min(modifiers.strength_cap().max(rolled));
    // A bonus that the player typed is not held to the cap.
    let built = capped.saturating_add(stat("bonusStats").unwrap_or(0));
    Some(score(built.max(modifiers.least_strength)))
}

fn speed(character: &Value, modifiers: Modifiers) -> Option<u16> {
    let typed = list(&character["customSpeeds"])
        .iter()
        .filter(|speed| code(&speed["movementId"]) == Some(WALKING))
        .find_map(|speed| whole(&speed["distance"]));
    if let Some(typed @ 1..) = typed {
        return Some(typed);
    }
    let by_race: u16 = whole(&character["race"]["weightSpeeds"]["normal"]["walk"])?;
    let raised = i64::from(by_race).max(modifiers.base_speed) + modifiers.faster;
    Some(feet(raised.max(modifiers.least_speed)))
}
