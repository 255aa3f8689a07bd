//! How large a party can be. The manual lists these.

/// A number of pieces.
pub type Qty = u32;

pub const MAX_DEPTH: usize = 16;
pub const MAX_ROWS: usize = 100_000;
pub const MAX_CARRIERS: usize = 200;
pub const MAX_QTY: Qty = 1_000_000_000;
/// Ids stay exact as JSON numbers.
pub const MAX_ID: u64 = 1 << 53;
