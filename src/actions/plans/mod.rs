//! Plans: lists of moves that the user can trim, accept as one edit, or dismiss.

mod attempt;
mod balance;
mod balance_search;
mod ditching;
mod goods;
pub mod haul;
mod haul_moves;
mod knapsack;
mod loadout;
mod movable;
mod paces;
mod plan;
mod question;
mod rigging;
mod shed;
mod space;

pub use paces::paces;
pub use plan::{CarryOut, Move, Plan};
pub use question::{HaulFacts, Proposal, Question};
