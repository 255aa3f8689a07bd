//! Drawing the board. Views read a scene, paint it, and say what they put where.

mod bars;
mod detail;
mod gauge;
mod header;
mod rows;
pub mod status;
mod whole;

pub use whole::draw;
