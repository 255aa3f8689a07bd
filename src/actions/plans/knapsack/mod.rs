//! Packs the most value into bins whose limits nest: the multiple knapsack problem.
//!
//! Figures are first scaled to small whole numbers. Taking all bins as one gives a ceiling that
//! no packing exceeds. A local search then empties a few bins at a time and refills them: the
//! best load for their joint room is chosen, dealt out among them, and topped up. Each of those
//! choices is one bounded knapsack, solved by branch and bound. The search ends at the ceiling,
//! which proves the packing best, or when its effort is spent. A small problem that is still
//! unproven is then searched exhaustively. Last, lots are gathered and moved to better bins where that costs
//! nothing, and worthless goods fill what room is left.
//!
//! A solution never breaks a limit, since scaling rounds weights up and room down. It is called
//! proven only if no figure was rounded. Effort is counted in steps, not seconds, and the random
//! choices have a fixed seed, so the same party always gets the same plan on any machine. Any two
//! limits must be nested or apart, and of a bin's limits on pieces or hands only the first guides
//! the search. `benches/pack.rs` measures how near the ceiling plans come, and how fast: run it
//! after changing any constant here.

mod one_bin;
mod packing;
mod problem;
mod scaling;
mod search;
mod solve;
mod tidying;

pub use problem::{BinSet, Good, Limit, Measure, Problem};
pub use solve::solve;
