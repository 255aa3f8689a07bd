//! A carrier in; load, tier, speed, effects and the reasons out.
//!
//! Mechanisms are here. Every number is in a ruleset file under `assets/rules`. Answers are
//! types, which `wording` puts into English.

mod armour;
mod bodies;
mod builtin;
mod burden;
mod capacity;
mod catalogue;
mod coin;
mod counting;
mod entries;
mod experience;
mod feats;
mod fill;
mod harness;
mod inheriting;
mod ledger;
mod limits;
mod load;
mod mistake;
mod money;
pub mod names;
mod naming_after;
mod pace;
mod party_rules;
mod pooling;
mod powers;
mod purpose;
mod ruleset;
mod ruleset_checks;
mod scale;
mod standing;
mod supplies;
mod switches;
mod tally;
mod teams;
mod tier;
mod upkeep;
mod variety;

pub use bodies::Traits;
pub use builtin::{builtin_ids, builtin_text};
pub use burden::{Burden, Cause, OtherSpeed, Penalties, Rung};
pub use catalogue::{Catalogue, Found};
pub use coin::Coin;
pub use entries::{Beast, Entry, Kit, Outfit};
pub use experience::Experience;
pub use feats::{DragByGround, Feat, Feats};
pub use fill::{Excess, Fill};
pub use inheriting::in_full;
pub use ledger::Ledger;
pub use limits::Limits;
pub use load::Load;
pub use naming_after::NamedAfter;
pub use party_rules::Rules;
pub use powers::BondLimit;
pub use purpose::{CONSUMABLE_TAG, Fare, is_drink};
pub use ruleset::Ruleset;
pub use scale::{ItemLoad, Remark, Scale};
pub use standing::{Extra, ExtraKind, Standing};
pub use supplies::{LightSupply, Meals, Serving};
pub use switches::{Switch, Switches};
pub use tier::Tier;
pub use upkeep::{Light, WornLimit};
pub use variety::Variety;
