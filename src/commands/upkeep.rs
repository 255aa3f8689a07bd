//! `use`, `attune`, `light`, `douse`, `wait` and `supplies`.

use super::reply::Reply;
use crate::actions::attuning::{Attune, EndAttunement};
use crate::actions::lighting::{Douse, Kindle};
use crate::actions::using::UseItem;
use crate::actions::waiting::Wait;
use crate::actions::{Cup, path, typed};
use crate::party::{Item, Result, Role};
use crate::reports::outcome;
use crate::reports::supplies::{supplies, supplies_json};
use crate::rules::Ledger;
use crate::session::{Edit, Session};
use crate::wording::Tense;
use clap::Args;

#[derive(Clone, Debug, Args)]
pub struct UseArgs {
    /// A path such as Dimwall/torch, or an id such as #17
    item: String,
    /// How many charges or pieces
    #[arg(
        long,
        value_name = "N",
        default_value = "1",
        allow_hyphen_values = true
    )]
    qty: String,
    /// Use it up, whatever it is
    #[arg(long)]
    force: bool,
}

impl UseArgs {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let build = |ledger: &Ledger, cup: &mut Cup| {
            let is_ready = |item: &Item| {
                !item.state.lit && item.state.charges.is_none_or(|charges| charges.left() > 0)
            };
            Ok(UseItem {
                id: path::item_preferring(ledger.party(), &self.item, is_ready)?.id,
                count: typed::count(&cup.roll_figure(&self.qty)?)?,
                force: self.force,
            })
        };
        session.submit_rolling(build).map(Reply::from)
    }
}

#[derive(Clone, Debug, Args)]
pub struct AttuneArgs {
    /// A path such as Wren/wand, or an id such as #17
    item: String,
    /// End the attunement
    #[arg(long)]
    end: bool,
}

impl AttuneArgs {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let build = |ledger: &Ledger| -> Result<Edit> {
            let is_meant = |item: &Item| {
                item.needs_attunement() && ledger.party().attuned_to(item).is_some() == self.end
            };
            let id = path::item_preferring(ledger.party(), &self.item, is_meant)?.id;
            Ok(if self.end {
                EndAttunement(id).into()
            } else {
                Attune(id).into()
            })
        };
        session.submit_with(build).map(Reply::from)
    }
}

#[derive(Clone, Debug, Args)]
pub struct LightArgs {
    /// A path such as Dimwall/torch, or an id such as #17
    item: String,
}

impl LightArgs {
    pub fn kindle(&self, session: &mut Session) -> Result<Reply> {
        let is_unlit = |item: &Item| item.kind.role == Role::Light && !item.state.lit;
        let build = |ledger: &Ledger| {
            Ok(Kindle(
                path::item_preferring(ledger.party(), &self.item, is_unlit)?.id,
            ))
        };
        session.submit_with(build).map(Reply::from)
    }

    pub fn douse(&self, session: &mut Session) -> Result<Reply> {
        let build = |ledger: &Ledger| {
            Ok(Douse(
                path::item_preferring(ledger.party(), &self.item, Item::is_burning)?.id,
            ))
        };
        session.submit_with(build).map(Reply::from)
    }
}

#[derive(Clone, Debug, Args)]
pub struct WaitArgs {
    /// Such as 3 turns, 90 min, 2h, 6 days, until dawn, or the game's own rest or watch
    #[arg(required = true, allow_negative_numbers = true)]
    duration: Vec<String>,
    /// Say what would be used and who would go short, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl WaitArgs {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let build = |ledger: &Ledger, cup: &mut Cup| {
            Wait::read(&cup.roll_figure(&self.duration.join(" "))?, ledger)
        };
        if !self.dry_run {
            return session.submit_rolling(build).map(Reply::from);
        }
        let mut cup = session.cup();
        let wait = Edit::from(build(session.ledger(), &mut cup)?).with_rolls(cup.rolls);
        Ok(Reply::dry_run(outcome::lines(
            &session.preview(wait)?,
            Tense::Present,
        )))
    }
}

#[derive(Clone, Debug, Args)]
pub struct SuppliesArgs {
    /// Answer in JSON
    #[arg(long)]
    json: bool,
}

impl SuppliesArgs {
    pub fn run(&self, ledger: &Ledger) -> Reply {
        if self.json {
            supplies_json(ledger).into()
        } else {
            supplies(ledger).into()
        }
    }
}
