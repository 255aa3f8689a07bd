//! `catalogue` and `rename`.

use super::reply::Reply;
use crate::actions::path;
use crate::actions::settings::ChangeSettings;
use crate::party::Result;
use crate::reports::catalogue::catalogue;
use crate::session::Session;
use clap::{Args, Subcommand};

#[derive(Clone, Debug, Subcommand)]
pub enum CatalogueCommand {
    /// List the things, packs, animals and vehicles that can be named
    List {
        /// Part of a name
        word: Option<String>,
    },
    /// Keep an item's figures, so that its name finds them from now on
    Add {
        /// A path or an id
        item: String,
    },
    /// Forget one of the party's own entries
    Remove {
        /// The entry's name
        name: String,
    },
}

impl CatalogueCommand {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let change = match self {
            Self::List { word } => {
                return Ok(catalogue(
                    session.ledger().rules(),
                    word.as_deref().unwrap_or_default(),
                )
                .into());
            }
            Self::Add { item } => {
                ChangeSettings::AddToCatalogue(path::item(session.party(), item)?.id)
            }
            Self::Remove { name } => ChangeSettings::RemoveFromCatalogue(name.parse()?),
        };
        session.submit(change).map(Reply::from)
    }
}

#[derive(Clone, Debug, Args)]
pub struct RenameArgs {
    /// The party's new name
    name: String,
}

impl RenameArgs {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        session
            .submit(ChangeSettings::Rename(self.name.parse()?))
            .map(Reply::from)
    }
}
