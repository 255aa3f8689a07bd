//! A creature's Strength, speed and size, before and after its effects.

use super::effects::{Adjustments, SIZES, Stat};
use super::formula::Variables;
use super::units::Length;
use crate::events::CharacterNotice;
use crate::events::character::Tool;
use crate::exchange::character::sheet::CharacterSheet;
use crate::exchange::character::shown::{Shown, Stretch, score};
use crate::exchange::character::values::{is_blank, list, quoted, words};
use crate::party::{Body, Power, Size, Strength};
use crate::rules::Rules;
use serde_json::Value;

/// No gift takes a score past this.
const HIGHEST_SCORE: f64 = 30.0;

/// Speeds are in the actor's own unit, as its effects are.
#[derive(Clone, Copy)]
pub struct Build<'a> {
    strength: Option<f64>,
    walk: Option<f64>,
    speed_bonus: f64,
    length: Length,
    /// An index into [`SIZES`].
    size: Option<f64>,
    is_powerful: bool,
    race: &'a str,
}

impl<'a> Build<'a> {
    pub fn of(actor: &'a Value, variables: &Variables, sheet: &mut CharacterSheet) -> Self {
        let mut figure = |formula: &Value| {
            let figure = variables.work_out(formula);
            if figure.is_none() && !is_blank(formula) {
                sheet.report(CharacterNotice::UnreadFormula(quoted(formula)));
            }
            figure
        };
        let system = &actor["system"];
        let race = list(&actor["items"])
            .iter()
            .find(|item| item["type"] == "race");
        let own = &system["attributes"]["movement"];
        let by_race = race.map_or(&Value::Null, |race| &race["system"]["movement"]);
        let (walk, units) = match (figure(&own["walk"]), figure(&by_race["walk"])) {
            (None | Some(0.0), Some(walk)) => (Some(walk), [by_race, own]),
            (walk, _) => (walk, [own, by_race]),
        };
        let units = units.iter().find_map(|movement| movement["units"].as_str());
        let size = SIZES
            .iter()
            .position(|size| system["traits"]["size"] == *size);
        Self {
            strength: figure(&system["abilities"]["str"]["value"]),
            // A fish does not walk, but a character with no speed has yet to be given one.
            walk: walk.filter(|&walk| walk > 0.0 || actor["type"] == "npc"),
            speed_bonus: figure(&own["bonus"]).unwrap_or(0.0),
            length: if units == Some("m") {
                Length::Metres
            } else {
                Length::Feet
            },
            size: size.map(|index| index as f64),
            is_powerful: actor["flags"]["dnd5e"]["powerfulBuild"] == true,
            race: words(race.map_or(&system["details"]["race"], |race| &race["name"])),
        }
    }

    pub fn with(&self, adjustments: &Adjustments) -> Self {
        let adjusted = |stat, figure: Option<f64>| Some(adjustments.applied_to(stat, figure?));
        Self {
            strength: adjusted(Stat::Strength, self.strength),
            walk: adjusted(Stat::Walk, self.walk),
            speed_bonus: adjustments.applied_to(Stat::SpeedBonus, self.speed_bonus),
            size: adjusted(Stat::Size, self.size),
            is_powerful: adjustments.applied_to(Stat::Powerful, self.is_powerful.into()) > 0.0,
            ..*self
        }
    }

    fn score(&self) -> Option<Strength> {
        Some(score(self.strength? as i64))
    }

    fn feet(&self) -> Option<u16> {
        let walk = self.walk?;
        let bonus = if walk > 0.0 { self.speed_bonus } else { 0.0 };
        Some(self.length.in_feet(walk + bonus))
    }

    fn size(&self) -> Option<Size> {
        Size::TINY_TO_GARGANTUAN.get(self.size? as usize).copied()
    }

    /// Items have no powers for size or build, so those are taken from the `aided` creature.
    pub fn body(&self, aided: &Self, listed: Body, sheet: &CharacterSheet) -> Body {
        let speed = self.feet().map(|feet| sheet.rules().speed_from_feet(feet));
        Body {
            strength: self.score().or(listed.strength),
            size: aided.size().or(listed.size),
            powerful: aided.is_powerful,
            speed: speed.or(listed.speed),
            race: sheet.race(self.race),
            ..listed
        }
    }

    /// What an item with these adjustments would do for this creature.
    pub fn powers(&self, adjustments: &Adjustments, rules: &Rules) -> Vec<Power> {
        let strength = |from| score(adjustments.applied_to(Stat::Strength, from) as i64);
        let stronger = if adjustments.sets(Stat::Strength) {
            Some(Power::Strength(strength(0.0)))
        } else {
            let most = strength(HIGHEST_SCORE).score.min(HIGHEST_SCORE as u8);
            let by = strength(0.0).score;
            (by > 0).then_some(Power::Stronger(by, most))
        };
        let faster = if adjustments.sets(Stat::Walk) {
            let least = self.length.in_feet(adjustments.applied_to(Stat::Walk, 0.0));
            (least > 0).then(|| Power::Speed(rules.speed_from_feet(least)))
        } else {
            let by = self.with(adjustments).feet().zip(self.feet());
            let by = by.map_or(0, |(aided, own)| aided.saturating_sub(own));
            (by > 0).then(|| Power::Faster(rules.speed_from_feet(by)))
        };
        stronger.into_iter().chain(faster).collect()
    }

    pub fn shown(&self, adjustments: &Adjustments) -> Shown {
        let times = |limit| adjustments.applied_to(Stat::LimitTimes(limit), 1.0);
        let plus = |limit| adjustments.applied_to(Stat::LimitPlus(limit), 0.0);
        let stretch = |limit| Stretch::new(times(limit) * times(None), plus(limit) + plus(None));
        Shown {
            strength: self.score(),
            speed: self.feet(),
            stretches: [0, 1, 2].map(Some).map(stretch),
            ..Shown::by(Tool::Foundry)
        }
    }
}
