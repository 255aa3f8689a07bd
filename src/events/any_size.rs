//! Stores a sum, which may be negative or larger than any one figure that a save allows.

use crate::party::Exact;
use serde::Deserialize;
use serde::{Deserializer, Serializer, de};

pub fn serialize<U: Copy + Ord, S: Serializer>(sum: &Exact<U>, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&sum.decimal())
}

pub fn deserialize<'de, U: Copy + Ord, D: Deserializer<'de>>(
    from: D,
) -> Result<Exact<U>, D::Error> {
    Exact::from_decimal(&String::deserialize(from)?).ok_or_else(|| de::Error::custom("not a sum"))
}
