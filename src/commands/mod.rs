//! The typed commands, defined once for the shell and the screen's `:` line.

mod carriers;
mod catalogue;
mod explain;
mod flags;
mod history;
mod items;
mod money;
mod overview;
mod plans;
mod recap;
mod reply;
mod rules;
mod session;
mod show;
mod table;
mod transfer;

pub use explain::{explain_carrier, explain_item};
pub use flags::word_for;
pub use history::{BackupCommand, when};
pub use items::reader;
pub use plans::{Proposal, Question};
pub use reply::{Reply, Shift, receipt_lines, shifts};
pub use session::Session;
pub use table::{Link, Row, RowKind, Table, cut, is_simple, width};

use crate::party::Result;
use clap::{Parser, Subcommand};

#[derive(Clone, Debug, Subcommand)]
pub enum Command {
    /// Print the party, or one carrier, with every load
    Show(show::Show),
    /// Explain a carrier's load line by line, or all about one item
    Explain(explain::Explain),
    /// List things across the party by name, tag or note
    #[command(visible_alias = "list")]
    Find(overview::Find),
    /// Count everyone's light, food, ammunition and wealth
    Supplies,
    /// Add, change or remove a character, mount, vehicle or stash
    #[command(subcommand)]
    Carrier(carriers::CarrierCommand),
    /// Add things: "3 torches, 800 gp, ruby worth 500gp"
    Add(items::Add),
    /// Change an item
    Edit(items::EditItem),
    /// Take items out of the party
    Remove(items::Remove),
    /// Move an item, or part of a stack
    Move(items::Move),
    /// Use up a torch, a ration, an arrow
    Use(items::Use),
    /// Drop a carrier's pack on the Ground
    DropPack(carriers::Whose),
    /// Put everything that a carrier dropped back where it was
    PickUp(carriers::Whose),
    /// Share out a stash's coins
    Split(money::Split),
    /// Deal out a stash's gems and items by value
    Deal(money::Deal),
    /// Pay, making change
    Pay(money::Pay),
    /// Buy at the catalogue's price
    Buy(money::Buy),
    /// Sell for a share of the value
    Sell(money::Sell),
    /// Change heavy coins into light ones
    Exchange(money::Exchange),
    #[command(flatten)]
    Plan(Question),
    /// List the steps that get an item in hand
    Reach(plans::Reach),
    /// Save an arrangement of gear under a name, and return to it
    #[command(subcommand)]
    Loadout(plans::LoadoutCommand),
    /// Take back your own last edit
    Undo,
    /// Make again what you last undid
    Redo,
    /// Print who did what, and when
    Log(history::Log),
    /// Mark the start of a game night
    Mark(history::Mark),
    /// Print what was gained, spent and used since the mark, as Markdown
    Recap(transfer::Output),
    /// List the party's backups, or go back to one
    #[command(subcommand)]
    Backup(BackupCommand),
    /// Bring in a character, a loot sheet, a list or another party
    Import(transfer::Import),
    /// Print the party as CSV, Markdown or JSON
    Export(transfer::Export),
    /// List, print, switch or adjust the rules
    #[command(subcommand)]
    Rules(rules::RulesCommand),
    /// Work out a body's limits, with no party
    Limits(rules::LimitsOf),
    /// Search the catalogue, or keep the party's own entries in it
    #[command(subcommand)]
    Catalogue(catalogue::CatalogueCommand),
    /// Give the party another name
    Rename(carriers::Rename),
}

/// A command as it is typed after `:`. It can name no other party and no other author.
#[derive(Parser)]
#[command(name = ":", no_binary_name = true, disable_version_flag = true, color = clap::ColorChoice::Never, term_width = 76)]
pub struct Line {
    #[command(subcommand)]
    pub command: Command,
}

impl Command {
    /// The reply of a command that needs no party.
    pub fn run_alone(&self) -> Option<Result<Reply>> {
        match self {
            Self::Limits(limits) => Some(limits.run()),
            Self::Rules(rules) => rules.run_alone(),
            _ => None,
        }
    }

    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        use crate::store::Direction;
        let reply = match self {
            Self::Show(show) => show.run(session.ledger()),
            Self::Explain(explain) => explain.run(session.ledger()),
            Self::Find(find) => Ok(find.table(session.ledger()).into()),
            Self::Supplies => Ok(overview::supplies(session.ledger()).into()),
            Self::Carrier(carrier) => carrier.run(session),
            Self::Add(add) => add.run(session),
            Self::Edit(edit) => edit.run(session),
            Self::Remove(remove) => remove.run(session),
            Self::Move(move_) => move_.run(session),
            Self::Use(use_) => use_.run(session),
            Self::DropPack(whose) => whose.run(session, crate::actions::dropping::drop_pack),
            Self::PickUp(whose) => whose.run(session, crate::actions::dropping::pick_up),
            Self::Split(split) => split.run(session),
            Self::Deal(deal) => deal.run(session),
            Self::Pay(pay) => pay.run(session),
            Self::Buy(buy) => buy.run(session),
            Self::Sell(sell) => sell.run(session),
            Self::Exchange(exchange) => exchange.run(session),
            Self::Plan(question) => question.run(session),
            Self::Reach(reach) => reach.run(session),
            Self::Loadout(loadout) => loadout.run(session),
            Self::Undo => session.rewind(Direction::Undo).map(Reply::Done),
            Self::Redo => session.rewind(Direction::Redo).map(Reply::Done),
            Self::Log(log) => log.run(session),
            Self::Mark(mark) => mark.run(session),
            Self::Recap(output) => output.deliver(session, recap::recap(session)),
            Self::Backup(backup) => backup.run(session),
            Self::Import(import) => import.run(session),
            Self::Export(export) => export.run(session),
            Self::Rules(rules) => rules.run(session),
            Self::Limits(limits) => limits.run(),
            Self::Catalogue(catalogue) => catalogue.run(session),
            Self::Rename(rename) => rename.run(session),
        };
        reply.map_err(|why| session.with_last_sighting(why))
    }

    /// The question, if answering it takes a search that a screen should not wait for.
    pub fn question(&self) -> Option<Question> {
        match self {
            Self::Plan(question) => Some(question.clone()),
            Self::Loadout(plans::LoadoutCommand::Apply(apply)) => {
                Some(Question::Return(apply.clone()))
            }
            _ => None,
        }
    }
}
