//! One test program, so that it links once. Expected figures come from the rule texts.

mod accounts;
mod by_hand;
mod carriers;
mod characters;
mod docs;
mod example;
mod forms;
mod layers;
mod limits;
mod loot;
mod plans;
mod processes;
mod properties;
mod rules;
mod saves;
mod screen;
mod sheets;
mod snapshots;
mod support;
mod traps;
mod trials;
mod undo;
mod version_1;
