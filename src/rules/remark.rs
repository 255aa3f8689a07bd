//! A reason for an item not to count for just what it weighs.

use super::load::Load;
use crate::party::{Factor, Name, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// For this reason, in the ruleset's words.
    NotCounted(Name),
    WornArmourCountsFor(Factor),
    FlatGear,
    NotWeighed,
    Bulk(Factor),
    ContentsWeighNothing,
    ContentsCountFor(Factor),
    /// The first so much of its contents, since it is worn.
    Ignores(Load),
    IgnoresOnlyWorn(Load),
    TooFullToHelp,
    StoppedByOuterBag,
    BulkierUnworn,
    /// It is made for this size, and its carrier is of another.
    MadeFor(Size),
    /// It is added up with its like, and the sum is rounded.
    Pooled,
}
