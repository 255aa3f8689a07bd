//! Every command, defined once for the shell and the screen's `:` line.

use super::books::{RecapArgs, StatementArgs, TownArgs};
use super::carriers::{CarrierCommand, Whose};
use super::history::{BackupCommand, LogArgs, MarkArgs};
use super::items::{AddArgs, EditArgs, MoveArgs, RemoveArgs, SortArgs};
use super::looking::{ExplainArgs, FindArgs, ShowArgs};
use super::money::{BuyArgs, DealArgs, ExchangeArgs, PayArgs, SellArgs, SplitArgs};
use super::plans::{Asked, LoadoutCommand, PlanCommand, ReachArgs};
use super::reply::Reply;
use super::rules::{LimitsOf, RulesCommand};
use super::secrets::{GmCommand, HideArgs, IdentifyArgs};
use super::settings::{CatalogueCommand, RenameArgs};
use super::transfer::{ExportArgs, ImportArgs};
use super::upkeep::{AttuneArgs, LightArgs, SuppliesArgs, UseArgs, WaitArgs};
use crate::actions::dropping::{DropPack, PickUp};
use crate::party::{Party, Result};
use crate::session::{Direction, Request, Session};
use clap::{Parser, Subcommand};

#[derive(Clone, Debug, Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print the party, or one carrier, with every load
    Show(ShowArgs),
    /// Explain a carrier's load line by line, or all about one item
    Explain(ExplainArgs),
    /// List things across the party by name, tag or note
    #[command(visible_alias = "list")]
    Find(FindArgs),
    /// Count everyone's days of food, hours of light, ammunition and wealth
    Supplies(SuppliesArgs),
    /// Add, change or remove a character, mount, vehicle or stash
    #[command(subcommand)]
    Carrier(CarrierCommand),
    /// Add things: "3 torches, 800 gp, ruby worth 500gp"
    Add(AddArgs),
    /// Change an item
    Edit(EditArgs),
    /// Take items out of the party
    Remove(RemoveArgs),
    /// Move an item, or part of a stack
    Move(MoveArgs),
    /// Put the things in a container or a stash in order
    Sort(SortArgs),
    /// Spend a charge, drink a potion, eat a ration, shoot an arrow
    Use(UseArgs),
    /// Attune whoever has a magic item to it, or end that
    #[command(visible_alias = "invest")]
    Attune(AttuneArgs),
    /// Light a torch, candle or lantern, or top up a lantern that is burning low
    Light(LightArgs),
    /// Put a light out, keeping what is left of it
    Douse(LightArgs),
    /// Let time pass: lights burn down, and at each dawn everyone eats and charges return
    Wait(WaitArgs),
    /// Drop a carrier's pack on the Ground
    DropPack(Whose),
    /// Put everything that a carrier dropped back where it was
    PickUp(Whose),
    /// Share out a stash's or a character's coins
    Split(SplitArgs),
    /// Deal out a stash's or a character's valuables and magic by value
    Deal(DealArgs),
    /// Gather what was won since the mark, sell the valuables, and share out the money
    Town(TownArgs),
    /// Pay, making change
    Pay(PayArgs),
    /// Buy at the catalogue's price
    Buy(BuyArgs),
    /// Sell for a share of the value
    Sell(SellArgs),
    /// Change heavy coins into light ones
    Exchange(ExchangeArgs),
    #[command(flatten)]
    Plan(PlanCommand),
    /// List the steps that get an item in hand
    Reach(ReachArgs),
    /// Save an arrangement of gear under a name, and return to it
    #[command(subcommand)]
    Loadout(LoadoutCommand),
    /// Hide a stash, or a thing at the top of one, from the players
    Hide(HideArgs),
    /// Let the players see it
    Reveal(HideArgs),
    /// Let the players know what an unidentified thing is
    Identify(IdentifyArgs),
    /// Name or list the party's GMs
    #[command(subcommand)]
    Gm(GmCommand),
    /// Take back your own last edit
    Undo,
    /// Make again what you last undid
    Redo,
    /// Print who did what, and when
    Log(LogArgs),
    /// Mark the start of a game night
    Mark(MarkArgs),
    /// Print the treasure won, the experience, and what was spent and used since the mark, as Markdown
    Recap(RecapArgs),
    /// Print what came into a carrier's purse and went out, and why
    Statement(StatementArgs),
    /// List the party's backups, or go back to one
    #[command(subcommand)]
    Backup(BackupCommand),
    /// Bring in a character, a loot sheet, a list or another party
    Import(ImportArgs),
    /// Print the party as CSV, Markdown or JSON
    Export(ExportArgs),
    /// List, print, switch or adjust the rules
    #[command(subcommand)]
    Rules(RulesCommand),
    /// Work out a body's limits, with no party
    Limits(LimitsOf),
    /// Search the catalogue, or keep the party's own entries in it
    #[command(subcommand)]
    Catalogue(CatalogueCommand),
    /// Give the party another name
    Rename(RenameArgs),
}

/// A command as it is typed after `:`. It can name no other party and no other author.
#[derive(Parser)]
#[command(name = ":", no_binary_name = true, disable_version_flag = true, color = clap::ColorChoice::Never, term_width = 76)]
pub struct Line {
    #[command(subcommand)]
    pub command: Command,
    /// Fix the dice
    #[arg(long, value_name = "N", global = true)]
    pub seed: Option<u64>,
}

impl Line {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        if let Some(seed) = self.seed {
            session.set_seed(seed);
        }
        self.command.run(session)
    }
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
        let reply = match self {
            Self::Show(show) => show.run(session.ledger()),
            Self::Explain(explain) => explain.run(session.ledger()),
            Self::Find(find) => Ok(find.run(session.ledger())),
            Self::Supplies(supplies) => Ok(supplies.run(session.ledger())),
            Self::Carrier(carrier) => carrier.run(session),
            Self::Add(add) => add.run(session),
            Self::Edit(edit) => edit.run(session),
            Self::Remove(remove) => remove.run(session),
            Self::Move(move_) => move_.run(session),
            Self::Sort(sort) => sort.run(session),
            Self::Use(use_) => use_.run(session),
            Self::Attune(attune) => attune.run(session),
            Self::Light(light) => light.kindle(session),
            Self::Douse(light) => light.douse(session),
            Self::Wait(wait) => wait.run(session),
            Self::DropPack(whose) => whose.run(session, DropPack),
            Self::PickUp(whose) => whose.run(session, PickUp),
            Self::Split(split) => split.run(session),
            Self::Deal(deal) => deal.run(session),
            Self::Pay(pay) => pay.run(session),
            Self::Buy(buy) => buy.run(session),
            Self::Sell(sell) => sell.run(session),
            Self::Exchange(exchange) => exchange.run(session),
            Self::Plan(plan) => plan
                .asked(session.party())
                .and_then(|asked| asked.run(session)),
            Self::Reach(reach) => reach.run(session),
            Self::Loadout(loadout) => loadout.run(session),
            Self::Hide(what) => what.run(session, true),
            Self::Reveal(what) => what.run(session, false),
            Self::Identify(identify) => identify.run(session),
            Self::Gm(gm) => gm.run(session),
            Self::Undo => session
                .submit(Request::Rewind(Direction::Undo))
                .map(Reply::from),
            Self::Redo => session
                .submit(Request::Rewind(Direction::Redo))
                .map(Reply::from),
            Self::Log(log) => log.run(session),
            Self::Mark(mark) => mark.run(session),
            Self::Recap(recap) => recap.run(session),
            Self::Statement(statement) => statement.run(session),
            Self::Town(town) => town.run(session),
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
    pub fn asked(&self, party: &Party) -> Option<Result<Asked>> {
        match self {
            Self::Plan(plan) => Some(plan.asked(party)),
            Self::Loadout(LoadoutCommand::Apply(apply)) => Some(apply.asked(party)),
            _ => None,
        }
    }
}
