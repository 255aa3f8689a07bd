//! What a key on the board asks for, given where the cursor is. Nothing here changes anything.

use super::edits;
use crate::actions::carriers::{MoveCarrier, RemoveCarrier};
use crate::actions::dropping::{DropPack, PickUp};
use crate::actions::moving::Reorder;
use crate::actions::plans::{HaulRequest, Question, ShedRequest};
use crate::actions::reach::Reach;
use crate::actions::removing::RemoveItems;
use crate::commands::Reply;
use crate::events::{Contents, Way};
use crate::party::text::grouped;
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
use crate::session::{Direction, Request, Seat, Session};
use crate::tui::board::{Scene, most_at_same_speed};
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
        Action::Hide | Action::Identify | Action::IdentifyAll => {
            session.check_is_gm("keep secrets")
        }
        Action::Wait if session.party().has_gms() => session.check_is_gm("let time pass"),
        Action::Switches | Action::Ruleset => session.check_is_gm("change the rules"),
        Action::Turn if session.seat() == Seat::Player => session.check_is_gm("see more than this"),
        _ => Ok(()),
    }
}

pub fn intent_of(action: Action, scene: Scene, keymap: &Keymap) -> Result<Intent> {
    let carrier = scene.party().carrier(scene.board.carrier())?;
    let on_item = matches!(scene.board.row(), BoardRow::Item(_)) || scene.board.has_marks();
    let on_name = !on_item;
    let shortcut = Shortcut { scene, carrier };
    Ok(match action {
        Action::Undo => Intent::submit(Request::Rewind(Direction::Undo)),
        Action::Redo => Intent::submit(Request::Rewind(Direction::Redo)),
        Action::Stow if on_name => Intent::submit(edits::stow_loose_things(scene)?),
        Action::Flee | Action::Regroup => Intent::submit(edits::for_everyone(scene, action)?),
        Action::PickUp if shortcut.dropper() == CarrierId::GROUND => {
            Intent::submit(edits::for_everyone(scene, Action::Regroup)?)
        }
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
        Action::Part => Intent::open(HowMany::of(
            shortcut.stack()?,
            shortcut.advice_on_count().unwrap_or_default(),
        )),
        Action::Help => Intent::open(shortcut.help(keymap)),
        Action::Hide => Intent::submit(scene.board.hiding(scene.party())?),
        Action::Identify if scene.board.has_marks() => {
            Intent::submit(edits::identify_marked(scene)?)
        }
        Action::Details | Action::Edit | Action::Follow | Action::Identify if on_item => {
            shortcut.on_item(action)?
        }
        Action::IdentifyAll => Intent::submit(edits::identify_all(scene.party())?),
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
        | Action::Sheathe
        | Action::TakeOff
        | Action::Ready => Intent::submit(edits::on_each(scene, action)?),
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
    fn advice_on_count(&self) -> Option<String> {
        let Scene { session, board, .. } = self.scene;
        let to = board.drop_target(session.party()).ok()?;
        let most = most_at_same_speed(session, board.drag()?, to, self.carrier.id)?;
        (most > 0).then(|| format!("Up to {} do not slow {}.", grouped(most), self.carrier.name))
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
            Action::Town => sharing::town(scene.ledger(), scene.session.back_in_town()?)?,
            Action::Pay => money::pay(scene.ledger(), carrier),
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

fn show(table: Table) -> Intent {
    Intent::Show(table.into())
}
