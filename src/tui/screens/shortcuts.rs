//! What a key on the board asks for, given where the cursor is. Nothing here changes anything.

use crate::actions::Portion;
use crate::actions::activation::Activation;
use crate::actions::attuning::{Attune, EndAttunement};
use crate::actions::carriers::{MoveCarrier, RemoveCarrier};
use crate::actions::dropping::{DropPack, PickUp};
use crate::actions::editing::EditItem;
use crate::actions::equipping::{Equip, Manner};
use crate::actions::identifying::Identify;
use crate::actions::item_patch::ItemPatch;
use crate::actions::lighting::{Douse, Kindle};
use crate::actions::moving::{Held, Reorder};
use crate::actions::plans::{HaulRequest, Question, ShedRequest};
use crate::actions::reach::Reach;
use crate::actions::removing::RemoveItems;
use crate::actions::using::UseItem;
use crate::commands::Reply;
use crate::events::{Contents, Way};
use crate::party::{Carrier, CarrierId, Item, Missing, Result};
use crate::reports::Column::{Left, Right};
use crate::reports::explain::{explain_carrier, explain_item};
use crate::reports::find::Order;
use crate::reports::history::LogFilter;
use crate::reports::plans::{Reaching, loadouts};
use crate::reports::recap::Recap;
use crate::reports::statement::Statement;
use crate::reports::supplies::supplies;
use crate::reports::{Link, RowKind, Table};
use crate::rules::Ledger;
use crate::session::{Direction, Edit, Request, Seat, Session, Several};
use crate::tui::board::Scene;
use crate::tui::dialogs::forms::{carriers, items, money, party, secrets, sharing};
use crate::tui::dialogs::{Acquiring, HowMany, Intent, List, LootPrompt};
use crate::tui::drawing::BoardRow;
use crate::tui::keys::{Action, BINDINGS, Binding, Context, Keymap};
use crate::{platform, refuse};
use std::iter;
use std::sync::Arc;

/// More would make the list slow to search. The shell's `log` has them all.
const LOG_ENTRIES: usize = 2000;

pub fn check_is_allowed(action: Action, session: &Session) -> Result<()> {
    let is_restricted = session.login.restricted;
    match action {
        Action::Suspend if !platform::CAN_SUSPEND => {
            refuse!(Impossible, "This system cannot suspend a program.")
        }
        Action::Suspend | Action::Import | Action::Export if is_restricted => {
            refuse!(Forbidden, "That is turned off in a restricted login.")
        }
        Action::Hide | Action::Identify => session.check_is_gm("keep secrets"),
        Action::Wait if session.party().has_gms() => session.check_is_gm("let time pass"),
        Action::Switches | Action::Ruleset => session.check_is_gm("change the rules"),
        Action::Turn if session.seat() == Seat::Player => session.check_is_gm("see more than this"),
        _ => Ok(()),
    }
}

pub fn intent_of(action: Action, scene: Scene, keymap: &Keymap) -> Result<Intent> {
    let carrier = scene.party().carrier(scene.board.carrier())?;
    let on_item = matches!(scene.board.row(), BoardRow::Item(_)) || scene.board.has_marks();
    let on_name = scene.board.row() == BoardRow::Name && !scene.board.has_marks();
    let shortcut = Shortcut { scene, carrier };
    Ok(match action {
        Action::Undo => Intent::submit(Request::Rewind(Direction::Undo)),
        Action::Redo => Intent::submit(Request::Rewind(Direction::Redo)),
        Action::Delete if on_name => Intent::submit(RemoveCarrier(carrier.id)),
        Action::Delete => Intent::submit(RemoveItems {
            portions: scene.board.chosen(scene.party())?,
            contents: Contents::MoveUp,
        }),
        Action::DropPack => Intent::submit(DropPack(carrier.id)),
        Action::PickUp => Intent::submit(PickUp(shortcut.dropper())),
        Action::Pack => Intent::Ask(Question::Haul(HaulRequest {
            from: shortcut.stash()?.id,
            speed: None,
            ditch: false,
        })),
        Action::Balance => Intent::Ask(Question::Balance),
        Action::Shed => Intent::Ask(Question::Shed(ShedRequest {
            carrier: carrier.id,
            ditch: false,
        })),
        Action::Part => Intent::open(HowMany::of(shortcut.stack()?)),
        Action::Help => Intent::open(shortcut.help(keymap)),
        Action::Hide => Intent::submit(scene.board.hiding(scene.party())?),
        Action::Identify if scene.board.has_marks() => Intent::submit(shortcut.identify_marked()?),
        Action::Details | Action::Edit | Action::Follow | Action::Identify if on_item => {
            shortcut.on_item(action)?
        }
        Action::Reach => shortcut.on_item(action)?,
        Action::Statement => {
            let mut table = Statement::of(scene.session, carrier.id, LOG_ENTRIES)?.table();
            let titles = table
                .rows
                .iter()
                .position(|row| row.kind == RowKind::Titles);
            table.rows[titles.map_or(0, |titles| titles + 1)..].reverse();
            show(table)
        }
        Action::Raise | Action::Lower if on_name => {
            let index = scene
                .party()
                .carriers()
                .take_while(|other| other.id != carrier.id)
                .count();
            Intent::submit(MoveCarrier {
                id: carrier.id,
                place: if action == Action::Raise {
                    index
                } else {
                    index + 2
                },
            })
        }
        Action::Raise | Action::Lower => Intent::submit(Reorder {
            ids: scene
                .board
                .chosen(scene.party())?
                .iter()
                .map(|row| row.id)
                .collect(),
            way: if action == Action::Raise {
                Way::Up
            } else {
                Way::Down
            },
        }),
        Action::Use
        | Action::Force
        | Action::Activate
        | Action::Pin
        | Action::Handy
        | Action::Wield
        | Action::Wear
        | Action::Stow
        | Action::Sheathe => Intent::submit(shortcut.on_each(action)?),
        _ => match shortcut.report(action) {
            Some(report) => report,
            None => shortcut.form(action)?,
        },
    })
}

struct Shortcut<'a> {
    scene: Scene<'a>,
    /// The cursor's.
    carrier: &'a Carrier,
}

impl<'a> Shortcut<'a> {
    /// One edit for all that is held or marked, or else for the cursor's row.
    fn on_each(&self, action: Action) -> Result<Edit> {
        let ledger = self.scene.ledger();
        let party = ledger.party();
        let drag = self.scene.board.drag();
        let portions = match drag {
            Some(drag) => drag.held.iter().map(Held::portion).collect(),
            None => self.scene.board.chosen(party)?,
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

    /// Makes them all unidentified or, if they are, identifies them.
    fn identify_marked(&self) -> Result<Several> {
        let party = self.scene.party();
        let ids = self
            .scene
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
        let identify = |row: &&Arc<Item>| {
            Identify {
                id: row.id,
                name: None,
            }
            .into()
        };
        Ok(Several(if known.is_empty() {
            unknown.iter().map(identify).collect()
        } else {
            known.iter().map(disguise).collect()
        }))
    }

    fn on_item(&self, action: Action) -> Result<Intent> {
        let ledger = self.scene.ledger();
        let item = self.scene.board.one_chosen(ledger.party())?;
        let id = item.id;
        Ok(match action {
            Action::Reach => show(Reaching::of(ledger, Reach { id, by: None })?.table()),
            Action::Details => show(explain_item(ledger, item)),
            Action::Edit => Intent::open(items::edit_item(self.scene.session, item)),
            Action::Identify => Intent::open(secrets::of_item(ledger.rules(), item)),
            Action::Follow => self.log(LogFilter {
                item: Some(Missing::Id(id)),
                ..LogFilter::default()
            }),
            _ => Intent::Nothing,
        })
    }

    fn report(&self, action: Action) -> Option<Intent> {
        let ledger = self.scene.ledger();
        let has_loadouts = !ledger.party().settings().loadouts.is_empty();
        Some(match action {
            Action::Details => show(explain_carrier(ledger, self.carrier)),
            Action::Supplies => show(supplies(ledger)),
            Action::Recap => Intent::Show(Reply::data(Recap::of(self.scene.session).markdown())),
            Action::Loadouts if has_loadouts => show(loadouts(ledger.party())),
            Action::Log => self.log(LogFilter::default()),
            Action::Follow => self.log(LogFilter {
                carrier: Some(self.carrier.id),
                ..LogFilter::default()
            }),
            Action::Find => Intent::open(List::everything(ledger, None)),
            Action::Everything => Intent::open(List::everything(ledger, Some(Order::Weight))),
            Action::GoTo => Intent::open(self.carriers()),
            _ => return None,
        })
    }

    fn form(&self, action: Action) -> Result<Intent> {
        let Self { scene, carrier } = *self;
        let all = scene.party();
        let rules = scene.rules();
        let place = || scene.board.place_for_new(all);
        Ok(Intent::open(match action {
            Action::Add => return Ok(Intent::open(LootPrompt::new(place()?, Acquiring::OPENLY))),
            Action::Buy => {
                return Ok(Intent::open(LootPrompt::new(
                    place()?,
                    Acquiring::Buying(None),
                )));
            }
            Action::New => items::new_item(scene.session, place()?),
            Action::Edit if carrier.id == CarrierId::GROUND => party::rename(all),
            Action::Edit => carriers::edit_carrier(scene.session, carrier),
            Action::Identify => secrets::of_carrier(carrier),
            Action::NewCarrier => carriers::new_character(rules),
            Action::NewMount => carriers::new_mount(rules, "mule"),
            Action::Wait => party::wait(all),
            Action::NewStash => carriers::new_stash(scene.session),
            Action::Split => sharing::split(all, carrier)?,
            Action::Deal => sharing::deal(all, carrier)?,
            Action::Town => sharing::town(all, scene.session.back_in_town()?)?,
            Action::Pay => money::pay(all, carrier),
            Action::Sell => money::sell(all, scene.board.chosen(all)?),
            Action::Exchange => money::exchange(rules, carrier),
            Action::MarkNight => party::mark(),
            Action::SaveLoadout | Action::Loadouts => party::save_loadout(),
            Action::Switches => party::switches(scene.ledger()),
            Action::Ruleset => party::ruleset(rules),
            Action::Import => party::import(all),
            Action::Export => party::export(),
            _ => return Ok(Intent::Nothing),
        }))
    }

    /// Whoever dropped the cursor's item, or else the cursor's carrier.
    fn dropper(&self) -> CarrierId {
        let item = self.scene.board.item(self.scene.party()).ok();
        item.and_then(|item| item.state.dropped.first())
            .map_or(self.carrier.id, |origin| origin.by)
    }

    /// The cursor's stash, or else the first that holds anything, from the Ground back.
    fn stash(&self) -> Result<&'a Carrier> {
        let party = self.scene.party();
        let filled = party
            .carriers()
            .rev()
            .filter(|other| !other.hidden && other.found_items().next().is_some());
        let stash = iter::once(self.carrier)
            .chain(filled)
            .find(|carrier| carrier.is_stash());
        stash.map_or(party.carrier(CarrierId::GROUND), Ok)
    }

    /// The row to take part of: the one that is held, or else the cursor's.
    fn stack(&self) -> Result<Arc<Item>> {
        let party = self.scene.party();
        match self.scene.board.drag().map(|drag| &drag.held[..]) {
            None => self.scene.board.one_chosen(party).cloned(),
            Some([held]) => party.item(held.thing.id).cloned(),
            Some(_) => refuse!(
                Impossible,
                "Several rows move whole. Pick up just one to move part of it."
            ),
        }
    }

    fn help(&self, keymap: &Keymap) -> List {
        let context = if self.scene.board.drag().is_some() {
            Context::Drag
        } else {
            Context::Board
        };
        let is_offered = |binding: &&Binding| {
            binding.contexts.contains(&context)
                && binding.action != Action::Help
                && check_is_allowed(binding.action, self.scene.session).is_ok()
        };
        List::help(keymap, &Vec::from_iter(BINDINGS.iter().filter(is_offered)))
    }

    fn carriers(&self) -> List {
        let mut table = Table::new("Go to", &[Left, Right, Left, Left]);
        for change in self.scene.loads.shown() {
            table
                .row([&*change.name, &change.load, &change.tier, &change.speed])
                .link = Some(Link::Carrier(change.id));
        }
        List::picker(table)
    }

    /// The newest entry first.
    fn log(&self, filter: LogFilter) -> Intent {
        let filter = LogFilter {
            last: Some(LOG_ENTRIES),
            ..filter
        };
        let mut table = filter.excerpt(self.scene.session).table(self.scene.rules());
        table.rows.reverse();
        Intent::open(List::filtered(table))
    }
}

pub fn manner_of(action: Action) -> Option<Manner> {
    match action {
        Action::Wield => Some(Manner::Wield),
        Action::Wear => Some(Manner::Wear),
        Action::Stow => Some(Manner::Stow),
        Action::Sheathe => Some(Manner::Sheathe),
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

fn show(table: Table) -> Intent {
    Intent::Show(table.into())
}
