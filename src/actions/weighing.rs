//! Giving an item a weight of the user's own.

use crate::party::{Item, Role, Weight};
use crate::rules::Rules;

/// Where plain gear is not weighed, that makes it treasure.
pub fn set_weight(rules: &Rules, item: &mut Item, weight: Option<Weight>) {
    if weight != item.kind.weight
        && weight > Some(Weight::ZERO)
        && !rules.weighs(item)
        && item.kind.role == Role::Gear
    {
        item.kind.role = Role::Treasure;
    }
    item.kind.weight = weight;
}
