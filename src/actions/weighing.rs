//! Giving an item a weight of the user's own.

use crate::party::{Item, Role, Weight};
use crate::rules::{Load, Rules};

/// Its figures for other kinds of game stay. Where plain gear is not weighed, it becomes treasure.
pub fn set_weight(rules: &Rules, item: &mut Item, weight: Option<Weight>) {
    let load = |weight: Option<Weight>| rules.stated_load(weight?);
    if load(weight) != load(item.kind.weight)
        && load(weight) > Some(Load::ZERO)
        && !rules.weighs(item)
        && item.kind.role == Role::Gear
    {
        item.kind.role = Role::Treasure;
    }
    item.kind.weight = Weight::restated(item.kind.weight, weight, rules.measure());
}
