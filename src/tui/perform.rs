//! What each action does on the board and in a drag.

use super::app::{App, Tone};
use super::board::Row;
use super::drag::Drag;
use super::form::{Form, words};
use super::keys::{Action, BINDINGS};
use super::loot::Loot;
use super::overlay::{Overlay, Prompt};
use super::picker::{Picker, Purpose};
use super::{Request, forms};
use crate::actions::{Portion, Position, Target};
use crate::commands::{Link, Reply, Table, explain_carrier, explain_item};
use crate::party::*;
use crate::{refusal, refuse};
use std::sync::Arc;

impl App {
    /// `nth` is which of the action's keys was pressed.
    pub(super) fn perform(&mut self, action: Action, nth: usize) -> Result<Option<Request>> {
        if !self.allows(action) {
            refuse!("That is turned off in a restricted login.");
        }
        match action {
            Action::Redraw => return Ok(Some(Request::Redraw)),
            Action::Suspend => return Ok(Some(Request::Suspend)),
            Action::Cancel => self.cancel(),
            Action::Quit | Action::Interrupt if self.overlay.is_some() => self.cancel(),
            Action::Quit | Action::Interrupt if self.session.scratch_edits() > Some(0) => {
                refuse!(
                    "Your trial is not saved. Keep it with {} or drop it with {}, then quit.",
                    self.keymap.short(Action::Try),
                    self.keymap.short(Action::Discard)
                )
            }
            Action::Quit | Action::Interrupt => return Ok(Some(Request::Quit)),
            _ if self.overlay.is_some() => return self.perform_in_overlay(action),
            _ if self.navigate(action, nth) => {}
            _ => self.act(action)?,
        }
        Ok(None)
    }

    fn cancel(&mut self) {
        self.escaped = Some((self.overlay.take(), self.drag.clone(), self.board.clone()));
        if matches!(self.escaped, Some((None, ..))) {
            self.news = None;
            match self.drag.take() {
                Some(drag) => self.end_drag(drag.portions().next().map(|portion| portion.id)),
                None => self.board.marks.clear(),
            }
        }
    }

    /// False if the action does not move the cursor.
    fn navigate(&mut self, action: Action, nth: usize) -> bool {
        let (count, focus, page) =
            (self.board.panes.len(), self.board.focus, self.board.height.max(1) as isize);
        match (action, self.board.open_at_cursor(self.party())) {
            (Action::Up, _) => self.board.step(-1),
            (Action::Down, _) => self.board.step(1),
            (Action::PageUp, _) => self.board.step(-page),
            (Action::PageDown, _) => self.board.step(page),
            (Action::Top, _) => self.board.go(focus, 0),
            (Action::Bottom, _) => self.board.go(focus, usize::MAX),
            (Action::Left, Some(true)) | (Action::Right, Some(false)) => self.toggle_fold(),
            (Action::Right, Some(true)) => self.board.step(1),
            (Action::Left, _) => match self.board.parent() {
                Some(parent) => self.board.go(focus, parent),
                None => self.visit(focus.saturating_sub(1)),
            },
            (Action::Right, _) => self.visit((focus + 1).min(count - 1)),
            (Action::NextCarrier, _) => self.visit((focus + 1) % count),
            (Action::PreviousCarrier, _) => self.visit((focus + count - 1) % count),
            (Action::Jump, _) if nth == 0 => self.board.go(count - 1, 0),
            (Action::Jump, _) if nth < count => self.board.go(nth - 1, 0),
            (Action::Jump, _) => {}
            _ => return false,
        }
        true
    }

    /// A drag arrives at a carrier's name, where it would be stowed. Otherwise the cursor is where it was left.
    fn visit(&mut self, pane: usize) {
        let arrives = self.drag.is_some() && pane != self.board.focus;
        self.board.go(pane, if arrives { 0 } else { self.board.panes[pane].cursor });
    }

    pub(super) fn toggle_fold(&mut self) {
        if let (Some(id), Some(open)) = (self.board.item(), self.board.open_at_cursor(self.party()))
        {
            self.board.set_open(id, !open);
            self.board.rebuild(self.session.ledger(), self.drag.is_some());
        }
    }

    fn item(&self) -> Result<Arc<Item>> {
        self.party()
            .item(self.board.item().ok_or_else(|| refusal!("Move to an item first."))?)
            .cloned()
    }

    pub(super) fn carrier(&self) -> Result<&Carrier> {
        self.party().carrier(self.board.carrier())
    }

    /// The marked rows in the party's order, or else the cursor's.
    fn chosen(&self) -> Result<Vec<Portion>> {
        match self.board.marks.is_empty() {
            true => Ok(vec![Portion::all(&*self.item()?)]),
            false => Ok(self
                .party()
                .items()
                .filter(|item| self.board.marks.contains(&item.id))
                .map(Portion::all)
                .collect()),
        }
    }

    pub(super) fn pick_up(&mut self, portions: Option<Vec<Portion>>, by_mouse: bool) -> Result<()> {
        self.drag =
            Some(Drag::new(self.party(), portions.map_or_else(|| self.chosen(), Ok)?, by_mouse)?);
        self.board.rebuild(self.session.ledger(), true);
        Ok(())
    }

    /// Puts the drag down at `target` or the cursor. After a refusal the drag goes on.
    pub(super) fn put_down(&mut self, target: Option<Target>, force: bool) -> Result<()> {
        let Some(drag) = self.drag.clone() else { return Ok(()) };
        let (follows, mut landed) = (target.is_none(), None);
        let target = target.map_or_else(|| drag.target(self.party(), &self.board), Ok)?;
        self.commit(|draft| {
            let moved = drag.put_down(draft, target, force)?;
            landed = moved.landed.first().copied();
            moved.sentence()
        })
        .inspect_err(|_| {
            // There is nothing left to hold if someone else has taken it.
            if self
                .drag
                .take_if(|drag| drag.check_still_there(self.session.party()).is_err())
                .is_some()
            {
                self.end_drag(None);
            }
        })?;
        self.drag = None;
        self.board.marks.clear();
        self.end_drag(landed.filter(|_| follows));
        Ok(())
    }

    pub(super) fn end_drag(&mut self, cursor: Option<ItemId>) {
        self.board.rebuild(self.session.ledger(), false);
        cursor.into_iter().for_each(|id| self.board.reveal(self.session.ledger(), id, false));
    }

    fn drop_on_ground(&mut self) -> Result<()> {
        let was_dragging = self.drag.is_some();
        if !was_dragging {
            self.drag = Some(Drag::new(self.party(), self.chosen()?, false)?);
            self.drag.take_if(|drag| {
                drag.portions()
                    .all(|portion| self.session.party().spot_of(portion.id) == Ok(Spot::GROUND))
            });
        }
        let dropped = self.put_down(Some(Target::Stow(CarrierId::GROUND)), false);
        if dropped.is_err() && !was_dragging {
            self.drag = None;
            self.end_drag(None);
        }
        dropped
    }

    fn reorder(&mut self, by: isize) -> Result<()> {
        let item = self.item()?;
        self.commit(|draft| {
            let (spot, index) = draft.party().position(item.id)?;
            let (id, qty) = (item.id, draft.item(item.id)?.qty);
            draft.step(Step::Move {
                id,
                qty,
                from: spot,
                to: spot,
                index: index.saturating_add_signed(by),
            })?;
            Ok(format!("moved {} {} its list", item.label(), if by < 0 { "up" } else { "down" }))
        })?;
        self.board.step(0);
        Ok(())
    }

    /// Where new things go: into the cursor's container or place, or else stowed on its carrier.
    fn place_for_new(&self) -> Result<(Target, String)> {
        let (party, carrier) = (self.party(), self.carrier()?);
        let spot = match self.board.row() {
            Row::Name => None,
            Row::Place(place) => Some(Spot::On(carrier.id, place)),
            Row::Outside(id) => Some(Spot::Outside(id)),
            Row::Item(id) if party.item(id)?.container.is_some() => Some(Spot::In(id)),
            Row::Item(id) => Some(party.spot_of(id)?).filter(|spot| spot.container().is_some()),
        };
        let path = match spot {
            None => carrier.name.to_string(),
            Some(Spot::On(_, place)) => format!("{}/{}", carrier.name, place.word()),
            Some(Spot::In(id)) => id.to_string(),
            Some(Spot::Outside(id)) => format!("{id}/outside"),
        };
        Ok((spot.map_or(Target::Stow(carrier.id), |spot| Target::At(spot, Position::Last)), path))
    }

    /// The cursor's stash, or else the first that holds anything, from the Ground back.
    fn stash(&self) -> Result<&Carrier> {
        let mut stashes = [self.carrier()?]
            .into_iter()
            .chain(self.party().carriers().rev().filter(|stash| !stash.carried.is_empty()));
        stashes
            .find(|carrier| carrier.is_stash())
            .map_or(self.party().carrier(CarrierId::GROUND), Ok)
    }

    fn run_on(
        &mut self,
        command: &str,
        subjects: impl IntoIterator<Item = impl ToString>,
    ) -> Result<()> {
        let subjects: Vec<_> = subjects.into_iter().map(|subject| subject.to_string()).collect();
        self.run(&[words(command), words("--"), subjects].concat())
    }

    fn act(&mut self, action: Action) -> Result<()> {
        let (name, on_item) = (self.carrier()?.name.clone(), self.board.item().is_some());
        match action {
            Action::Grab | Action::Accept if self.drag.is_some() => self.put_down(None, false),
            Action::Grab => self.pick_up(None, false),
            Action::Force => self.put_down(None, true),
            Action::Drop => self.drop_on_ground(),
            Action::Mark => {
                let id = self.item()?.id;
                if !self.board.marks.remove(&id) {
                    self.board.marks.insert(id);
                }
                self.board.step(1);
                Ok(())
            }
            Action::Raise => self.reorder(-1),
            Action::Lower => self.reorder(1),
            Action::Use
                if matches!(
                    self.item()?.role,
                    Role::Armour | Role::Shield | Role::Helm | Role::GreatHelm | Role::Clothing
                ) || self.item()?.container.is_some() =>
            {
                refuse!(
                    "{} does not get used up. To delete it, press {}.",
                    self.item()?.name,
                    self.keymap.short(Action::Delete)
                )
            }
            Action::Use => self.run_on("use", [self.item()?.id]),
            Action::Delete if self.board.row() == Row::Name && self.board.marks.is_empty() => {
                self.run_on("carrier remove", [name])
            }
            Action::Delete => {
                self.run_on("remove", self.chosen()?.iter().map(|portion| portion.id))
            }
            Action::Pin => {
                self.run_on(&format!("edit --pinned={}", !self.item()?.pinned), [self.item()?.id])
            }
            Action::Handy => {
                self.run_on(&format!("edit --handy={}", !self.item()?.handy), [self.item()?.id])
            }
            Action::Undo => self.run(&words("undo")),
            Action::Redo => self.run(&words("redo")),
            Action::DropPack => self.run_on("drop-pack", [name]),
            Action::PickUp => {
                let dropper = self.item().ok().and_then(|item| {
                    Some(self.party().carrier(item.dropped.first()?.by).ok()?.name.clone())
                });
                self.run_on("pick-up", [dropper.unwrap_or(name)])
            }
            Action::Supplies => self.run(&words("supplies")),
            Action::Recap => self.run(&words("recap")),
            Action::Pack => self.run(&["pack".into(), format!("--from={}", self.stash()?.name)]),
            Action::Balance => self.run(&words("balance")),
            Action::Shed => self.run_on("shed", [name]),
            Action::Reach => self.run_on("reach", [self.item()?.id]),
            Action::Loadouts if !self.party().settings().loadouts.is_empty() => {
                self.run(&words("loadout list"))
            }
            Action::Log => self.open_log(None),
            Action::Follow if on_item => self.open_log(Some(format!("--item={}", self.item()?.id))),
            Action::Follow => self.open_log(Some(format!("--carrier={name}"))),
            Action::Find => self.open_find(0),
            Action::Everything => self.open_find(1),
            Action::Weigh => self.weigh_next(None),
            Action::Try if self.session.scratch_edits().is_some() => {
                let kept = self.session.keep_scratch();
                self.settle(kept.map(Reply::Done))
            }
            Action::Try => {
                self.session.begin_scratch();
                self.message = vec![(
                    Tone::Plain,
                    "Trying: your moves stay private until you keep or drop them all.".into(),
                )];
                Ok(())
            }
            Action::Discard => {
                let tried = self
                    .session
                    .scratch_edits()
                    .ok_or_else(|| refusal!("Nothing is being tried."))?;
                self.session.drop_scratch();
                self.refresh();
                self.message = vec![(
                    Tone::Plain,
                    format!("Dropped the trial and its {}.", text::counted(tried, "edit")),
                )];
                Ok(())
            }
            _ => {
                self.overlay = self.overlay_for(action)?;
                self.preview_overlay();
                Ok(())
            }
        }
    }

    fn overlay_for(&self, action: Action) -> Result<Option<Overlay>> {
        let (ledger, carrier, item) = (self.ledger(), self.carrier()?, self.item());
        let form = |form: Form| Overlay::Form(form);
        Ok(Some(match (action, item) {
            (Action::Part, item) => {
                let held = self.drag.as_ref().map(|drag| drag.portions().collect::<Vec<_>>());
                Overlay::Prompt(Prompt::how_many(match held.as_deref() {
                    None => item?,
                    Some([portion]) => self.party().item(portion.id)?.clone(),
                    Some(_) => {
                        refuse!("Several rows move whole. Pick up just one to move part of it.")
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
                    table.row([&*shift.name, &shift.load, &shift.tier, &shift.speed]).link =
                        Some(Link::Carrier(shift.id));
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
            _ = table.row([self.keymap.long(binding.action).join(" "), binding.help.into()])
        });
        let actions = actions.map(|binding| binding.action).collect();
        Picker::search(table, Purpose::Help(actions))
    }

    fn open_log(&mut self, filter: Option<String>) -> Result<()> {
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
