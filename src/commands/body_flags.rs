//! The flags that describe a body. Whatever a form can set, these can.

use super::toggle::Toggle;
use crate::actions::carrier_patch::{CarrierField, CarrierPatch};
use crate::actions::typed;
use crate::party::Result;
use crate::rules::Rules;
use clap::Args;

#[derive(Clone, Debug, Default, Args)]
pub struct BodyFlags {
    /// Strength, such as 14 or 18/40, or +4 in a game of modifiers [default: 10]
    #[arg(
        long = "str",
        alias = "strength",
        value_name = "N",
        allow_hyphen_values = true
    )]
    strength: Option<String>,
    /// Labelled, temporary changes to Strength: "rage +4, gauntlets =19", or none
    #[arg(long, value_name = "CHANGE", allow_hyphen_values = true)]
    boost: Vec<String>,
    /// Fine, diminutive, tiny, small, medium, large, huge, gargantuan or colossal
    #[arg(long)]
    size: Option<String>,
    /// Goes on four legs
    #[arg(long, toggle = true)]
    quadruped: Option<bool>,
    /// Carries as if one size larger or, in Pathfinder 2e, has Hefty Hauler
    #[arg(
        long,
        alias = "powerful-build",
        visible_alias = "hefty-hauler",
        toggle = true
    )]
    powerful: Option<bool>,
    /// Base speed, in the ruleset's unit
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    speed: Option<String>,
    /// One of the ruleset's races
    #[arg(long)]
    race: Option<String>,
    /// Male or female
    #[arg(long)]
    sex: Option<String>,
    /// Own weight, in pounds or Bulk unless it says otherwise
    #[arg(long, value_name = "LB", allow_hyphen_values = true)]
    body_weight: Option<String>,
    /// The average height of its kind, in inches
    #[arg(long, value_name = "N")]
    height: Option<String>,
    /// Tier bounds set by hand, such as 50/100/150, or none
    #[arg(long, value_name = "W/W/W", allow_hyphen_values = true)]
    limits: Vec<String>,
    /// How many slots it has, in a game of slots, or usual
    #[arg(long, value_name = "N", conflicts_with = "limits")]
    slots: Option<String>,
}

impl BodyFlags {
    pub fn patch(&self, like: &Option<String>, rules: &Rules) -> Result<CarrierPatch> {
        let size = self
            .size
            .as_deref()
            .map(|size| typed::unless_none(size, typed::choice));
        let sex = self
            .sex
            .as_deref()
            .map(|sex| typed::unless_none(sex, typed::choice));
        let mut patch = CarrierPatch {
            size: size.transpose()?,
            sex: sex.transpose()?,
            quadruped: self.quadruped,
            powerful: self.powerful,
            ..CarrierPatch::default()
        };
        let joined =
            |flags: &[String], separator| (!flags.is_empty()).then(|| flags.join(separator));
        let typed = [
            (CarrierField::Like, like),
            (CarrierField::Strength, &self.strength),
            (CarrierField::Boosts, &joined(&self.boost, ",")),
            (CarrierField::Speed, &self.speed),
            (CarrierField::Race, &self.race),
            (CarrierField::Weight, &self.body_weight),
            (CarrierField::Height, &self.height),
            (CarrierField::Limits, &joined(&self.limits, "/")),
            (CarrierField::Slots, &self.slots),
        ];
        for (field, text) in typed {
            if let Some(text) = text {
                patch.set(field, text, rules)?;
            }
        }
        Ok(patch)
    }
}
