//! What opens above the board. A dialog owns its state, reads the session, and answers with an
//! [`Intent`]. It changes nothing itself.

mod dialog;
pub mod forms;
mod help;
mod import;
mod list;
mod loot;
mod menu;
mod plan;
mod prompt;
mod search;

pub use dialog::{Dialog, Intent, PromptLine};
pub use list::List;
pub use loot::{Acquiring, LootPrompt};
pub use menu::{Choice, Menu};
pub use plan::PlanDialog;
pub use prompt::{CommandLine, HowMany};
