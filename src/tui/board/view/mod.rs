//! Drawing the board. Views read a scene, paint it, and say what they put where.

mod bars;
mod detail;
mod figures;
mod gauge;
mod header;
mod overview;
mod rows;
pub mod status;
mod thing;
mod tray;
mod whole;

pub use tray::Tray;
pub use whole::{BAR_LINES, draw};
