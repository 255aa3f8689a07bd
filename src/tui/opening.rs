//! The form, list or prompt that an action opens.

use super::app::{App, Tone};
use super::form::{Form, words};
use super::forms;
use super::keys::{Action, BINDINGS};
use super::loot::Loot;
use super::overlay::Overlay;
use super::picker::{Picker, Purpose};
use super::prompt::Prompt;
use crate::commands::{Link, Reply, Table, explain_carrier, explain_item};
use crate::party::{CarrierId, ItemId, Result};
use crate::refuse;

impl App {
    pub(super) fn overlay_for(&self, action: Action) -> Result<Option<Overlay>> {
        let (ledger, carrier, item) = (self.ledger(), self.carrier()?, self.item());
        let form = |form: Form| Overlay::Form(form);
        Ok(Some(match (action, item) {
            (Action::Part, item) => {
                let held = self
                    .drag
                    .as_ref()
                    .map(|drag| drag.portions().collect::<Vec<_>>());
                Overlay::Prompt(Prompt::how_many(match held.as_deref() {
                    None => item?,
                    Some([portion]) => self.party().item(portion.id)?.clone(),
                    Some(_) => {
                        refuse!(
                            Impossible,
                            "Several rows move whole. Pick up just one to move part of it."
                        )
                    }
                }))
            }
            (Action::Command, _) => Overlay::Prompt(Prompt::command()),
            (Action::Details, Ok(item)) => {
                Overlay::List(Picker::report(explain_item(ledger, &item)))
            }
            (Action::Details, Err(_)) => {
                Overlay::List(Picker::report(explain_carrier(ledger, carrier, true)))
            }
            (Action::Help, _) => Overlay::List(self.help()),
            (Action::GoTo, _) => {
                let mut table = Table::new("Go to", "lrll");
                for shift in self.shifts() {
                    table
                        .row([&*shift.name, &shift.load, &shift.tier, &shift.speed])
                        .link = Some(Link::Carrier(shift.id));
                }
                Overlay::List(Picker::search(table, Purpose::Browse))
            }
            (Action::Add | Action::Buy, _) => {
                let (target, place) = self.place_for_new()?;
                Overlay::Loot(Box::new(Loot::new(target, place, action == Action::Buy)))
            }
            (Action::New, _) => form(forms::new_item(ledger, self.place_for_new()?.1)),
            (Action::Edit, Ok(item)) => form(forms::edit_item(ledger, &item)),
            (Action::Edit, Err(_)) if carrier.id == CarrierId::GROUND => {
                form(forms::rename(ledger))
            }
            (Action::Edit, Err(_)) => form(forms::edit_carrier(ledger, carrier)),
            (Action::NewCarrier, _) => form(forms::new_character(ledger)),
            (Action::NewMount, _) => form(forms::new_mount(ledger)),
            (Action::NewStash, _) => form(forms::new_stash()),
            (Action::Split | Action::Deal, _) => {
                form(forms::share(ledger, self.stash()?, action == Action::Split))
            }
            (Action::Pay, _) => form(forms::pay(ledger, carrier)),
            (Action::Sell, _) => form(forms::sell(ledger, &self.chosen()?)),
            (Action::Exchange, _) => form(forms::exchange(ledger, carrier)),
            (Action::MarkNight, _) => form(forms::mark()),
            (Action::SaveLoadout | Action::Loadouts, _) => form(forms::save_loadout()),
            (Action::Switches, _) => form(forms::switches(ledger)),
            (Action::Ruleset, _) => form(forms::ruleset(ledger)),
            (Action::Import, _) => form(forms::import(ledger)),
            (Action::Export, _) => form(forms::export()),
            _ => return Ok(None),
        }))
    }

    fn help(&self) -> Picker {
        let context = self.context();
        let offered = BINDINGS.iter().filter(|binding| {
            binding.contexts.contains(&context)
                && binding.action != Action::Help
                && self.allows(binding.action)
        });
        let mut table = Table::new("Help: type to search, enter does it", "rw");
        let actions = offered.inspect(|binding| {
            _ = table.row([
                self.keymap.long(binding.action).join(" "),
                binding.help.into(),
            ])
        });
        let actions = actions.map(|binding| binding.action).collect();
        Picker::search(table, Purpose::Help(actions))
    }

    pub(super) fn open_log(&mut self, filter: Option<String>) -> Result<()> {
        self.run(&[words("log --last 2000"), Vec::from_iter(filter)].concat())?;
        if let Some(Overlay::List(log)) = self.overlay.take() {
            let mut table = log.table;
            table.rows.reverse();
            self.open_list(Picker::search(table, Purpose::Filter));
        }
        Ok(())
    }

    /// Lists everything, in the party's order or in the `nth` of the others.
    pub(super) fn open_find(&mut self, nth: usize) -> Result<()> {
        let order = ["", "--sort=weight", "--sort=value", "--sort=density"][nth % 4];
        if let Reply::Table(table) =
            super::app::parse(&words(&format!("find {order}")))?.run(&mut self.session)?
        {
            self.open_list(Picker::search(table, Purpose::Find(nth)));
        }
        Ok(())
    }

    /// Asks for the next weight that counts but is unknown.
    pub(super) fn weigh_next(&mut self, after: Option<ItemId>) -> Result<()> {
        let ledger = self.session.ledger();
        let rest = ledger
            .party()
            .items()
            .skip_while(|item| after.is_some_and(|after| item.id != after))
            .skip(after.is_some().into());
        let mut unknown =
            rest.filter(|item| item.qty > 0 && ledger.rules().weight_of(item, 1).is_none());
        match unknown.next() {
            Some(item) => {
                self.overlay = Some(Overlay::Form(forms::weigh(ledger, item, unknown.count())));
                self.board.reveal(ledger, item.id, false);
            }
            None if after.is_none() => {
                self.message = vec![(Tone::Good, "Every weight is known.".into())]
            }
            None => {}
        }
        Ok(())
    }
}
