//! `add`, `edit`, `remove`, `move` and `use`.

use super::flags::ItemFlags;
use super::{Reply, Session};
use crate::actions::phrase::{Reader, Reading, Source, quantity};
use crate::actions::{Draft, Portion, Target, items, moving, path};
use crate::party::{CarrierKind, Party, Result, Size};
use crate::refuse;
use crate::rules::Ledger;
use clap::Args;

#[derive(Clone, Debug, Args)]
pub struct Add {
    /// A carrier, one of its places, or a container
    place: String,
    /// What a person would type: "3 torches", "800 gp", "ruby worth 500gp"
    #[arg(required = true)]
    text: Vec<String>,
    #[command(flatten)]
    flags: ItemFlags,
}

/// Reads text for gear that is made to fit whoever is at the target.
pub fn reader<'a>(ledger: &'a Ledger, target: Target) -> Result<Reader<'a>> {
    let (carrier, _) = ledger.party().root(target.spot())?;
    let size = if carrier.kind == CarrierKind::Character {
        ledger.rules().size(&carrier.body)
    } else {
        Size::Medium
    };
    Ok(Reader::new(ledger.rules(), size))
}

/// What the user should know about how their words were read.
fn reading_note(ledger: &Ledger, reading: &Reading) -> Option<String> {
    let (name, rules) = (&reading.item.name, ledger.rules());
    match (&reading.source, reading.near_miss(rules)) {
        (Source::Like(entry), _) => Some(format!(
            "{name} counts like the catalogue's {}.",
            entry.to_lowercase()
        )),
        _ if rules.weight_of(&reading.item, 1).is_some() => None,
        (_, Some(near)) => Some(format!(
            "{name} is not in the catalogue, so its weight is unknown (?). Did you mean {near}?"
        )),
        (_, None) => Some(format!("{name} has no known weight (?).")),
    }
}

impl Add {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let mut notes = Vec::new();
        let mut receipt = session.commit(|draft| {
            let ledger = draft.ledger().clone();
            let (target, text) = (
                path::place(ledger.party(), &self.place)?,
                self.text.join(" "),
            );
            let reader = reader(&ledger, target)?;
            let mut readings = match (self.flags == ItemFlags::default(), reader.readings(&text)) {
                (true, readings) => readings?,
                (false, Ok(list))
                    if list
                        .iter()
                        .filter(|part| part.source != Source::Custom)
                        .count()
                        > 1 =>
                {
                    refuse!(
                        Invalid,
                        "Flags describe one thing, and that is a list. Add them one at a time."
                    )
                }
                (false, _) => vec![reader.read(&text)?],
            };
            readings
                .iter_mut()
                .try_for_each(|reading| self.flags.apply(&mut reading.item, ledger.rules()))?;
            notes.extend(
                readings
                    .iter()
                    .filter_map(|reading| reading_note(&ledger, reading)),
            );
            notes.extend(
                readings.iter().filter_map(|reading| {
                    moving::unsuitable(&ledger, &reading.item, target.spot())
                }),
            );
            items::add(
                draft,
                readings.into_iter().map(|reading| reading.item).collect(),
                target,
            )
        })?;
        receipt.notes.extend(notes);
        Ok(Reply::Done(receipt))
    }
}

#[derive(Clone, Debug, Args)]
pub struct EditItem {
    /// A path such as Dimwall/oil, or an id such as #17
    item: String,
    /// A new name
    #[arg(long, allow_hyphen_values = true)]
    name: Option<String>,
    #[command(flatten)]
    flags: ItemFlags,
}

impl EditItem {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let edit = |draft: &mut Draft| {
            let mut item = path::item(draft.party(), &self.item)?.clone();
            item.name = self
                .name
                .as_deref()
                .map_or(Ok(item.name.clone()), str::parse)?;
            self.flags.apply(&mut item, &draft.rules())?;
            items::edit(draft, item)
        };
        session.commit(edit).map(Reply::Done)
    }
}

/// Part of the row at a path: `qty` of it, or all.
pub(super) fn portion(party: &Party, item: &str, qty: Option<&str>) -> Result<Portion> {
    let item = path::item(party, item)?;
    match qty
        .filter(|qty| !qty.trim().is_empty())
        .map(quantity)
        .transpose()?
    {
        Some(0) => refuse!(Invalid, "Give a quantity of 1 or more."),
        qty => Ok(Portion {
            id: item.id,
            qty: qty.unwrap_or(item.qty),
        }),
    }
}

#[derive(Clone, Debug, Args)]
pub struct Remove {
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

impl Remove {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let remove = |draft: &mut Draft| {
            let portions = self
                .items
                .iter()
                .map(|item| portion(draft.party(), item, self.qty.as_deref()))
                .collect::<Result<Vec<_>>>()?;
            items::remove(draft, &portions, self.contents)
        };
        session.commit(remove).map(Reply::Done)
    }
}

#[derive(Clone, Debug, Args)]
pub struct Move {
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

impl Move {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        let move_ = |draft: &mut Draft| {
            let portion = portion(draft.party(), &self.item, self.qty.as_deref())?;
            let moved = moving::move_items(
                draft,
                &[portion],
                path::place(draft.party(), &self.place)?,
                self.force,
            )?;
            match (&moved.obstacle, &moved.what) {
                (Some(why), None) => refuse!(NoRoom, "{why} Use --force to move it anyway."),
                (Some(why), Some(_)) if !self.fit => {
                    refuse!(
                        NoRoom,
                        "{why} Use --fit to move just {}, or --force to move all.",
                        moved.label
                    )
                }
                _ => moved.sentence(),
            }
        };
        session.commit(move_).map(Reply::Done)
    }
}

#[derive(Clone, Debug, Args)]
pub struct Use {
    /// A path such as Dimwall/torch, or an id such as #17
    item: String,
    /// How many
    #[arg(
        long,
        value_name = "N",
        default_value = "1",
        allow_hyphen_values = true
    )]
    qty: String,
}

impl Use {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        session
            .commit(|draft| {
                items::use_up(draft, portion(draft.party(), &self.item, Some(&self.qty))?)
            })
            .map(Reply::Done)
    }
}
