//! Pathfinder 2e characters, from Foundry's pf2e system and from Pathbuilder 2e.

mod actor;
mod build;
mod items;
mod pathbuilder;
mod runes;

pub use actor::read as read_foundry;
pub use pathbuilder::read as read_pathbuilder;
