//! `show`, `explain` and `find`.

use super::reply::Reply;
use crate::actions::path;
use crate::party::Result;
use crate::reports::explain::{explain_carrier, explain_item};
use crate::reports::find::{Order, find};
use crate::reports::show::{party_json, party_table};
use crate::rules::Ledger;
use clap::Args;

#[derive(Clone, Debug, Args)]
pub struct ShowArgs {
    /// Only this carrier
    carrier: Option<String>,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
}

impl ShowArgs {
    pub fn run(&self, ledger: &Ledger) -> Result<Reply> {
        let carriers: Vec<_> = match &self.carrier {
            Some(name) => vec![path::carrier(ledger.party(), name)?],
            None => ledger.party().carriers().collect(),
        };
        if self.json {
            Ok(party_json(ledger, &carriers).into())
        } else {
            Ok(party_table(ledger, &carriers).into())
        }
    }
}

#[derive(Clone, Debug, Args)]
pub struct ExplainArgs {
    /// A carrier's name, or an item's path or id
    what: String,
}

impl ExplainArgs {
    pub fn run(&self, ledger: &Ledger) -> Result<Reply> {
        let table = match path::carrier(ledger.party(), &self.what) {
            Ok(carrier) => explain_carrier(ledger, carrier),
            Err(_) => explain_item(ledger, path::item(ledger.party(), &self.what)?),
        };
        Ok(table.into())
    }
}

#[derive(Clone, Debug, Args)]
pub struct FindArgs {
    /// Words in a name, tag or note [default: everything]
    words: Vec<String>,
    /// Greatest first
    #[arg(long)]
    sort: Option<Order>,
}

impl FindArgs {
    pub fn run(&self, ledger: &Ledger) -> Reply {
        find(ledger, &self.words.join(" "), self.sort).into()
    }
}
