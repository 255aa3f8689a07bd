//! The edits that one action makes of several rows or carriers at once.

use crate::actions::activation::Activation;
use crate::actions::attuning::{Attune, EndAttunement};
use crate::actions::dropping::{DropPack, PickUp, pack_of};
use crate::actions::editing::EditItem;
use crate::actions::equipping::{Equip, Manner};
use crate::actions::identifying::Identify;
use crate::actions::item_patch::ItemPatch;
use crate::actions::lighting::{Douse, Kindle};
use crate::actions::moving::{Held, IfFull, MoveItems};
use crate::actions::using::UseItem;
use crate::actions::{Portion, Target};
use crate::party::{Carrier, CarrierKind, Item, Party, Result};
use crate::refuse;
use crate::rules::Ledger;
use crate::session::{Edit, Several};
use crate::tui::board::Scene;
use crate::tui::keys::Action;
use std::sync::Arc;

/// One edit for all that is held or marked, or else for the cursor's row.
pub fn on_each(scene: Scene, action: Action) -> Result<Edit> {
    let ledger = scene.ledger();
    let party = ledger.party();
    let drag = scene.board.drag();
    let portions = match drag {
        Some(drag) => drag.held.iter().map(Held::portion).collect(),
        None => scene.board.chosen(party)?,
    };

    let rows = portions
        .iter()
        .map(|portion| party.item(portion.id))
        .collect::<Result<Vec<_>>>()?;
    let pinned = Some(!rows.iter().all(|row| row.state.pinned));
    let handy = Some(!rows.iter().all(|row| row.state.handy));
    let edit_of = |(portion, row): (&Portion, &&Arc<Item>)| -> Edit {
        let id = row.id;
        let count = if drag.is_some() { portion.qty } else { 1 };
        match action {
            Action::Pin => EditItem {
                id,
                patch: ItemPatch {
                    pinned,
                    ..ItemPatch::default()
                },
            }
            .into(),
            Action::Handy => EditItem {
                id,
                patch: ItemPatch {
                    handy,
                    ..ItemPatch::default()
                },
            }
            .into(),
            Action::Activate => activate(ledger, row),
            _ if let Some(manner) = manner_of(action) => Equip { id, manner }.into(),
            _ => UseItem {
                id,
                count,
                force: action == Action::Force,
            }
            .into(),
        }
    };
    let edits = portions.iter().zip(&rows).map(edit_of).collect();
    let rolls = drag.map(|drag| drag.rolls.clone()).unwrap_or_default();
    Ok(Edit::from(Several(edits)).with_rolls(rolls))
}

pub fn stow_loose_things(scene: Scene) -> Result<MoveItems> {
    let party = scene.party();
    let loose = scene.board.loose_things(party);
    Ok(MoveItems {
        held: loose
            .map(|item| Held::of(party, Portion::all(item)))
            .collect::<Result<_>>()?,
        to: Target::Stow(scene.board.carrier()),
        if_full: IfFull::MoveWhatFits,
    })
}

/// Dropping the pack or picking things up, by all who can and whom this login may act for.
pub fn for_everyone(scene: Scene, action: Action) -> Result<Several> {
    let party = scene.party();
    let asker = scene.session.asker();
    let edit_of = |one: &Carrier| match action {
        Action::Flee => pack_of(scene.rules(), one)
            .filter(|_| one.kind == CarrierKind::Character)
            .map(|_| DropPack(one.id).into()),
        _ => PickUp(one.id)
            .finds_anything(party)
            .then(|| PickUp(one.id).into()),
    };
    let able = party
        .present()
        .filter(|one| !one.fallen && asker.may_take_from(one));
    let edits: Vec<Edit> = able.filter_map(edit_of).collect();
    match action {
        _ if !edits.is_empty() => Ok(Several(edits)),
        Action::Flee => refuse!(Impossible, "Nobody wears a pack."),
        _ => refuse!(Impossible, "Nothing that was dropped lies on the Ground."),
    }
}

/// Makes them all unidentified or, if they are, identifies them.
pub fn identify_marked(scene: Scene) -> Result<Several> {
    let party = scene.party();
    let ids = scene
        .board
        .chosen(party)?
        .into_iter()
        .map(|portion| portion.id);
    let (unknown, known): (Vec<_>, Vec<_>) = ids
        .filter_map(|id| party.item(id).ok())
        .filter(|row| row.kind.coin.is_none())
        .partition(|row| row.looks().is_some());
    let mut patch = ItemPatch::default();
    patch.secrets.unidentified = Some(true);
    let disguise = |row: &&Arc<Item>| {
        EditItem {
            id: row.id,
            patch: patch.clone(),
        }
        .into()
    };

    Ok(Several(if known.is_empty() {
        unknown.iter().map(|row| identify(row)).collect()
    } else {
        known.iter().map(disguise).collect()
    }))
}

pub fn identify_all(party: &Party) -> Result<Several> {
    let ours = party.carriers().filter(|carrier| carrier.is_the_partys());
    let unknown = ours
        .flat_map(Carrier::items)
        .filter(|row| row.looks().is_some() && !party.is_hidden(row.id));
    let edits: Vec<_> = unknown.map(identify).collect();
    if edits.is_empty() {
        refuse!(Impossible, "The party has nothing that is unidentified.");
    }
    Ok(Several(edits))
}

fn identify(row: &Item) -> Edit {
    Identify {
        id: row.id,
        name: None,
    }
    .into()
}

pub fn manner_of(action: Action) -> Option<Manner> {
    match action {
        Action::Wield => Some(Manner::Wield),
        Action::Wear => Some(Manner::Wear),
        Action::Stow => Some(Manner::Stow),
        Action::Sheathe => Some(Manner::Sheathe),
        Action::TakeOff => Some(Manner::TakeOff),
        Action::Ready => Some(Manner::Ready),
        _ => None,
    }
}

fn activate(ledger: &Ledger, item: &Item) -> Edit {
    match Activation::of(ledger, item) {
        Some(Activation::Light | Activation::Refill) => Kindle(item.id).into(),
        Some(Activation::Douse) => Douse(item.id).into(),
        Some(Activation::Attune) | None => Attune(item.id).into(),
        Some(Activation::EndAttunement) => EndAttunement(item.id).into(),
    }
}
