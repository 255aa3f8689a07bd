//! Exact figures as JSON numbers.

use crate::party::{Exact, Weight};
use crate::rules::Rules;
use serde_json::Value;

pub fn json_number<U: Copy + Ord>(figure: Exact<U>) -> Value {
    figure.decimal().parse().map_or(Value::Null, Value::Number)
}

/// In the ruleset's own unit, whatever unit people are shown.
pub fn json_weight(rules: &Rules, weight: Weight) -> Value {
    json_number(rules.unit().figure(weight))
}
