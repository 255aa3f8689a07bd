//! Exact figures as JSON numbers.

use crate::party::Exact;
use crate::rules::{Load, Rules};
use serde_json::Value;

pub fn json_number<U: Copy + Ord>(figure: Exact<U>) -> Value {
    figure.decimal().parse().map_or(Value::Null, Value::Number)
}

/// In the ruleset's own unit, whatever unit people are shown.
pub fn json_load(rules: &Rules, load: Load) -> Value {
    json_number(rules.load_figure(load))
}
