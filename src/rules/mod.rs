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
mod entries;
mod feats;
mod fill;
mod ledger;
mod limits;
mod load;
mod mistake;
mod money;
pub mod names;
mod pace;
mod party_rules;
mod ruleset;
mod ruleset_checks;
mod scale;
mod standing;
mod switches;
mod tally;
mod tier;

pub use bodies::Traits;
pub use builtin::{builtin_ids, builtin_text};
pub use burden::{Burden, Cause, OtherSpeed, Penalties, Rung};
pub use catalogue::{Catalogue, Found};
pub use coin::Coin;
pub use entries::{Beast, Entry, Kit};
pub use feats::{DragByGround, Feat, Feats};
pub use fill::{Excess, Fill};
pub use ledger::Ledger;
pub use limits::Limits;
pub use load::Load;
pub use party_rules::Rules;
pub use ruleset::Ruleset;
pub use scale::{ItemLoad, Remark, Scale};
pub use standing::{Extra, ExtraKind, Standing};
pub use switches::{Switch, Switches};
pub use tier::Tier;
