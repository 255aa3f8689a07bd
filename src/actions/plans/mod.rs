//! Plans: lists of moves that the user can trim, accept as one edit, or dismiss.
//!
//! `pack`, `balance` and `shed` share one idea of what a party wants. In order: speed (`floors`),
//! losing nothing that someone could carry (`lightening`), keeping what keeps people alive
//! (`keeping`, `reserves`), finds before value (`gain`), handy things within reach (`handy`), and few
//! moves. They search in a model of plain sums (`space`), with `lightening` to shift gear and
//! `knapsack` to choose what comes along, and every plan is then made and checked on the ledger.
//!
//! Effort is counted in steps, so one party always gets the same plan. Only so many rows and places
//! are searched, so time grows with a party only as long as it takes to look through it.

mod asker;
mod attempt;
mod balance;
mod bins;
mod floors;
mod gain;
mod handy;
mod haul;
mod haul_moves;
mod hoard;
mod keeping;
mod knapsack;
mod lightening;
mod lines;
mod loading;
mod loadout;
mod movable;
mod offers;
mod paces;
mod plan;
mod question;
mod reserves;
mod rigging;
mod shed;
mod space;
mod taking_up;
mod verdict;

pub use asker::{Asker, Stop};
pub use haul::{HaulFacts, HaulRequest};
pub use lines::Line;
pub use plan::{CarryOut, Move, Plan, most_that};
pub use question::{Proposal, Question};
pub use shed::ShedRequest;
