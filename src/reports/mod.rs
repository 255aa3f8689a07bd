//! What there is to read about a party: tables and JSON, for the shell and the screen alike.

pub mod catalogue;
pub mod explain;
pub mod find;
pub mod history;
pub mod item_tree;
mod json;
pub mod limits;
mod load_change;
pub mod outcome;
pub mod plans;
pub mod recap;
pub mod seats;
pub mod sheet;
pub mod show;
pub mod statement;
pub mod supplies;
mod table;
mod width;

pub use load_change::LoadChange;
pub use table::{Column, Link, Row, RowKind, Table};
pub use width::{cut, simple_width, width};
