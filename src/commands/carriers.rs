//! `carrier`, and the commands that take just a carrier or a name.

use super::flags::{BodyFlags, Toggle, set};
use super::{Reply, Session};
use crate::actions::{Draft, carriers, path};
use crate::party::{Carrier, CarrierId, CarrierKind, Name, Result};
use crate::refuse;
use crate::rules::Ledger;
use clap::{Args, Subcommand};

#[derive(Clone, Debug, Subcommand)]
pub enum CarrierCommand {
    /// Add a character, mount, vehicle or stash
    Add {
        /// What the table calls it
        name: String,
        #[command(flatten)]
        flags: CarrierFlags,
    },
    /// Change a carrier
    Set {
        /// Its name, or part of it
        carrier: String,
        /// A new name
        #[arg(long)]
        name: Option<String>,
        #[command(flatten)]
        flags: CarrierFlags,
    },
    /// Remove a carrier, leaving its things on the Ground
    Remove(Whose),
}

#[derive(Clone, Debug, Args)]
pub struct CarrierFlags {
    /// [default: character]
    #[arg(long, ignore_case = true)]
    kind: Option<CarrierKind>,
    /// Take the figures of this animal or vehicle from the catalogue
    #[arg(long, value_name = "NAME")]
    like: Option<String>,
    /// Left out of the party's pace, of splits and of plans
    #[arg(long, toggle = true)]
    away: Option<bool>,
    /// The mount, vehicle or friend that bears it, or none
    #[arg(long, value_name = "CARRIER")]
    rides: Option<String>,
    /// The vehicle that it is hitched to, or none
    #[arg(long, value_name = "VEHICLE")]
    pulls: Option<String>,
    #[command(flatten)]
    body: BodyFlags,
}

impl CarrierFlags {
    fn apply(&self, carrier: &mut Carrier, ledger: &Ledger) -> Result<()> {
        let mut beast = None;
        set(&mut beast, &self.like, |name| {
            ledger.rules().catalogue().listed_beast(name)
        })?;
        if let Some(beast) = beast {
            (carrier.kind, carrier.like, carrier.body) =
                (beast.kind, Some(beast.name.clone()), beast.body.clone());
        }
        carrier.kind = self.kind.unwrap_or(carrier.kind);
        carrier.away = self.away.unwrap_or(carrier.away);
        let other = |name: &str| Ok(path::carrier(ledger.party(), name)?.id);
        set(&mut carrier.rides, &self.rides, other)?;
        set(&mut carrier.pulls, &self.pulls, other)?;
        self.body.apply(carrier, ledger.rules())
    }
}

impl CarrierCommand {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let change = |draft: &mut Draft| match self {
            Self::Add { name, flags } => {
                let mut carrier = Carrier::new(name.parse()?, CarrierKind::Character);
                flags.apply(&mut carrier, draft.ledger())?;
                carriers::add(draft, carrier)
            }
            Self::Set {
                carrier,
                name,
                flags,
            } => {
                let mut carrier = path::carrier(draft.party(), carrier)?.bare();
                carrier.name = name
                    .as_deref()
                    .map_or(Ok(carrier.name.clone()), str::parse)?;
                flags.apply(&mut carrier, draft.ledger())?;
                carriers::edit(draft, carrier)
            }
            Self::Remove(whose) => {
                carriers::remove(draft, path::carrier(draft.party(), &whose.carrier)?.id)
            }
        };
        session.commit(change).map(Reply::Done)
    }
}

#[derive(Clone, Debug, Args)]
pub struct Whose {
    /// Its name, or part of it
    carrier: String,
}

impl Whose {
    pub fn run(
        &self,
        session: &mut Session,
        action: fn(&mut Draft, CarrierId) -> Result<String>,
    ) -> Result<Reply> {
        session
            .commit(|draft| action(draft, path::carrier(draft.party(), &self.carrier)?.id))
            .map(Reply::Done)
    }
}

#[derive(Clone, Debug, Args)]
pub struct Rename {
    /// The party's new name
    name: String,
}

impl Rename {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let name: Name = self.name.parse()?;
        if name.is_empty() {
            refuse!(Invalid, "A party needs a name.");
        }
        let sentence = format!("renamed the party {name}");
        session
            .commit(|draft| {
                draft
                    .edit_settings(|settings| settings.name = name)
                    .map(|()| sentence)
            })
            .map(Reply::Done)
    }
}
