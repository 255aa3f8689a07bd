//! `add`, `edit`, `remove`, `move` and `sort`.

use super::item_flags::ItemFlags;
use super::reply::Reply;
use crate::actions::adding::AddItems;
use crate::actions::editing::EditItem;
use crate::actions::moving::{Held, IfFull, MoveItems};

use crate::actions::removing::RemoveItems;
use crate::actions::sorting::Sort;
use crate::actions::{Cup, Portion, path, typed};
use crate::events::{Contents, SortBy};
use crate::party::{Party, Result};

use crate::rules::Ledger;
use crate::session::Session;
use clap::Args;

#[derive(Clone, Debug, Args)]
pub struct AddArgs {
    /// A carrier, one of its places, or a container
    place: String,
    /// What a person would type: "3 torches", "2d6 x 100 sp", "ruby worth 500gp", "fighter's gear"
    #[arg(required = true)]
    text: Vec<String>,
    #[command(flatten)]
    flags: ItemFlags,
}

impl AddArgs {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let build = |ledger: &Ledger, cup: &mut Cup| {
            let to = path::place(ledger.party(), &self.place)?;
            let text = self.text.join(" ");
            let patch = self.flags.patch(ledger.rules(), cup)?;
            let read = if self.flags.may_be_for_a_list() {
                AddItems::of_text
            } else {
                AddItems::one_of_text
            };
            read(ledger, to, &text, cup)?.patched(&patch, ledger.rules())
        };
        session.submit_rolling(build).map(Reply::from)
    }
}

#[derive(Clone, Debug, Args)]
pub struct EditArgs {
    /// A path such as Dimwall/oil, or an id such as #17
    item: String,
    /// A new name
    #[arg(long, allow_hyphen_values = true)]
    name: Option<String>,
    #[command(flatten)]
    flags: ItemFlags,
}

impl EditArgs {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let build = |ledger: &Ledger, cup: &mut Cup| {
            let id = path::item(ledger.party(), &self.item)?.id;
            let mut patch = self.flags.patch(ledger.rules(), cup)?;
            patch.name = self.name.as_deref().map(str::parse).transpose()?;
            Ok(EditItem { id, patch })
        };
        session.submit_rolling(build).map(Reply::from)
    }
}

/// Part of the row at each path: `qty` of it, or all.
pub(super) fn portions(
    party: &Party,
    paths: &[String],
    qty: &Option<String>,
    cup: &mut Cup,
) -> Result<Vec<Portion>> {
    paths
        .iter()
        .map(|item| portion(party, item, qty, cup))
        .collect()
}

fn portion(party: &Party, item: &str, qty: &Option<String>, cup: &mut Cup) -> Result<Portion> {
    typed::portion_of(path::item(party, item)?, &cup.roll_flag(qty)?)
}

#[derive(Clone, Debug, Args)]
pub struct RemoveArgs {
    /// Paths or ids
    #[arg(required = true, value_name = "ITEM")]
    items: Vec<String>,
    /// Only this many
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    qty: Option<String>,
    /// Remove what a container holds too, instead of moving it up a level
    #[arg(long, alias = "with-contents")]
    contents: bool,
}

impl RemoveArgs {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let build = |ledger: &Ledger, cup: &mut Cup| {
            Ok(RemoveItems {
                portions: portions(ledger.party(), &self.items, &self.qty, cup)?,
                contents: if self.contents {
                    Contents::GoToo
                } else {
                    Contents::MoveUp
                },
            })
        };
        session.submit_rolling(build).map(Reply::from)
    }
}

#[derive(Clone, Debug, Args)]
pub struct MoveArgs {
    /// A path such as Dimwall/oil, or an id such as #17
    item: String,
    /// A carrier to stow it on, one of its places, or a container
    place: String,
    /// Only this many
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    qty: Option<String>,
    /// Move as many as fit
    #[arg(long, conflicts_with = "force")]
    fit: bool,
    /// Move it even if it does not fit
    #[arg(long)]
    force: bool,
}

impl MoveArgs {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let build = |ledger: &Ledger, cup: &mut Cup| {
            let party = ledger.party();
            let portion = portion(party, &self.item, &self.qty, cup)?;
            let if_full = if self.force {
                IfFull::Force
            } else if self.fit {
                IfFull::MoveWhatFits
            } else {
                IfFull::Refuse
            };
            Ok(MoveItems {
                held: vec![Held::of(party, portion)?],
                to: path::place(party, &self.place)?,
                if_full,
            })
        };
        session.submit_rolling(build).map(Reply::from)
    }
}

#[derive(Clone, Debug, Args)]
pub struct SortArgs {
    /// A container, a stash, or one of a carrier's places
    place: String,
    /// What to go by
    #[arg(long, value_enum, default_value = "kind")]
    by: SortBy,
}

impl SortArgs {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let build = |ledger: &Ledger| {
            Ok(Sort {
                spot: path::place(ledger.party(), &self.place)?.spot(),
                by: self.by,
            })
        };
        session.submit_with(build).map(Reply::from)
    }
}
