//! Import and export. Each reader turns its kind of file into an [`Import`], and one piece of
//! code puts any import into a party.

mod beyond;
mod cell;
mod character;
mod columns;
mod delimited;
mod encoding;
pub mod export;
mod file_kinds;
mod foundry;
mod headings;
mod import;
mod json;
mod json_size;
mod labels;
mod limits;
mod list_lines;
mod list_size;
mod listing;
mod locating;
mod markup;
mod merge;
mod nesting;
mod notes;
mod ods_marks;
mod options;
mod owners;
mod pathfinder;
mod purses;
mod shadowdarklings;
mod sheet;
mod sheet_items;
mod sheets;
mod table;
mod tools;
mod totals;
mod workbook;
mod workbook_size;

pub use columns::Decimal;
pub use file_kinds::{read, read_file};
pub use import::Import;
pub use merge::{Clash, MergeImport, arrivals};

pub use options::ReadOptions;
