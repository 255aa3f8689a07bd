//! Foundry's units, whose kilogram is 2.5 lb and whose 1.5 metres are 5 feet.

use crate::events::character::Figure;
use crate::exchange::character::shown::feet;
use crate::exchange::character::values::{Doubts, number, quoted, words};
use crate::party::Weight;
use serde_json::Value;

/// From `{value, units}`, or from a bare figure, which is in `usual` units.
pub fn weight(json: &Value, usual: &str, figure: Figure, doubts: &mut Doubts) -> Option<Weight> {
    let units = Some(words(&json["units"])).filter(|units| !units.is_empty());
    let amount = doubts.read(figure, amount(json), number)?;
    let weight = match units.unwrap_or(usual) {
        "lb" => Some(amount),
        "kg" => Some(amount.scaled(5, 2)),
        "tn" => Some(amount.scaled(2000, 1)),
        "Mg" => Some(amount.scaled(2500, 1)),
        _ => None,
    };
    let weight = weight.filter(|weight| weight.is_storable());
    if weight.is_none() {
        doubts.add(figure, format!("{amount} {}", quoted(&json["units"])));
    }
    weight.map(Weight::pounds)
}

/// The figure in `{value, units}` or `{value, denomination}`, or a bare one.
pub fn amount(json: &Value) -> &Value {
    if json.is_object() {
        &json["value"]
    } else {
        json
    }
}

#[derive(Clone, Copy)]
pub enum Length {
    Feet,
    Metres,
}

impl Length {
    pub fn in_feet(self, speed: f64) -> u16 {
        let speed = match self {
            Self::Feet => speed,
            Self::Metres => speed * 10.0 / 3.0,
        };
        feet(speed.round() as i64)
    }
}
