//! What each action does on the board and in a drag.

use super::Request;
use super::app::{App, Tone};
use super::board::Row;
use super::form::words;
use super::keys::Action;
use crate::actions::{Portion, Position, Target};
use crate::commands::Reply;
use crate::party::{Carrier, CarrierId, Item, ItemList, Result, Role, Spot, Step, text};
use crate::{refusal, refuse};
use std::sync::Arc;

impl App {
    /// `nth` is which of the action's keys was pressed.
    pub(super) fn perform(&mut self, action: Action, nth: usize) -> Result<Option<Request>> {
        if !self.allows(action) {
            refuse!(Forbidden, "That is turned off in a restricted login.");
        }
        match action {
            Action::Redraw => return Ok(Some(Request::Redraw)),
            Action::Suspend => return Ok(Some(Request::Suspend)),
            Action::Cancel => self.cancel(),
            Action::Quit | Action::Interrupt if self.overlay.is_some() => self.cancel(),
            Action::Quit | Action::Interrupt if self.session.scratch_edits() > Some(0) => {
                refuse!(
                    Impossible,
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
        let (count, focus, page) = (
            self.board.panes.len(),
            self.board.focus,
            self.board.height.max(1) as isize,
        );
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
        self.board.go(
            pane,
            if arrives {
                0
            } else {
                self.board.panes[pane].cursor
            },
        );
    }

    pub(super) fn toggle_fold(&mut self) {
        if let (Some(id), Some(open)) = (self.board.item(), self.board.open_at_cursor(self.party()))
        {
            self.board.set_open(id, !open);
            self.board
                .rebuild(self.session.ledger(), self.drag.is_some());
        }
    }

    pub(super) fn item(&self) -> Result<Arc<Item>> {
        self.party()
            .item(
                self.board
                    .item()
                    .ok_or_else(|| refusal!(Impossible, "Move to an item first."))?,
            )
            .cloned()
    }

    pub(super) fn carrier(&self) -> Result<&Carrier> {
        self.party().carrier(self.board.carrier())
    }

    /// What is under the heading that the cursor is on, unless rows are marked.
    pub(super) fn place_under_cursor(&self) -> Option<&ItemList> {
        let Row::Place(place) = self.board.row() else {
            return None;
        };
        let things = self.party().list(Spot::On(self.board.carrier(), place));
        (self.board.marks.is_empty() && !things.is_empty()).then_some(things)
    }

    /// The marked rows in the party's order, or else the cursor's.
    pub(super) fn chosen(&self) -> Result<Vec<Portion>> {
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
            Ok(format!(
                "moved {} {} its list",
                item.label(),
                if by < 0 { "up" } else { "down" }
            ))
        })?;
        self.board.step(0);
        Ok(())
    }

    /// Where new things go: into the cursor's container or place, or else stowed on its carrier.
    pub(super) fn place_for_new(&self) -> Result<(Target, String)> {
        let (party, carrier) = (self.party(), self.carrier()?);
        let spot = match self.board.row() {
            Row::Name => None,
            Row::Place(place) => Some(Spot::On(carrier.id, place)),
            Row::Outside(id) => Some(Spot::Outside(id)),
            Row::Item(id) if party.item(id)?.kind.container.is_some() => Some(Spot::In(id)),
            Row::Item(id) => Some(party.spot_of(id)?).filter(|spot| spot.container().is_some()),
        };
        let path = match spot {
            None => carrier.id.to_string(),
            Some(Spot::On(_, place)) => format!("{}/{}", carrier.id, place.word()),
            Some(Spot::In(id)) => id.to_string(),
            Some(Spot::Outside(id)) => format!("{id}/outside"),
        };
        Ok((
            spot.map_or(Target::Stow(carrier.id), |spot| {
                Target::At(spot, Position::Last)
            }),
            path,
        ))
    }

    /// The cursor's stash, or else the first that holds anything, from the Ground back.
    pub(super) fn stash(&self) -> Result<&Carrier> {
        let mut stashes = [self.carrier()?].into_iter().chain(
            self.party()
                .carriers()
                .rev()
                .filter(|stash| !stash.carried.is_empty()),
        );
        stashes
            .find(|carrier| carrier.is_stash())
            .map_or(self.party().carrier(CarrierId::GROUND), Ok)
    }

    fn run_on(
        &mut self,
        command: &str,
        subjects: impl IntoIterator<Item = impl ToString>,
    ) -> Result<()> {
        let subjects: Vec<_> = subjects
            .into_iter()
            .map(|subject| subject.to_string())
            .collect();
        self.run(&[words(command), words("--"), subjects].concat())
    }

    fn act(&mut self, action: Action) -> Result<()> {
        let (carrier, on_item) = (self.board.carrier(), self.board.item().is_some());
        match action {
            Action::Grab | Action::Accept if self.drag.is_some() => self.put_down(None, false),
            Action::Grab => {
                let all = self
                    .place_under_cursor()
                    .map(|things| things.iter().map(|item| Portion::all(item)).collect());
                self.pick_up(all, false)
            }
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
                    self.item()?.kind.role,
                    Role::Armour | Role::Shield | Role::Helm | Role::GreatHelm | Role::Clothing
                ) || self.item()?.kind.container.is_some() =>
            {
                refuse!(
                    Impossible,
                    "{} does not get used up. To delete it, press {}.",
                    self.item()?.name,
                    self.keymap.short(Action::Delete)
                )
            }
            Action::Use => self.run_on("use", [self.item()?.id]),
            Action::Delete if self.board.row() == Row::Name && self.board.marks.is_empty() => {
                self.run_on("carrier remove", [carrier])
            }
            Action::Delete => {
                self.run_on("remove", self.chosen()?.iter().map(|portion| portion.id))
            }
            Action::Pin => self.run_on(
                &format!("edit --pinned={}", !self.item()?.state.pinned),
                [self.item()?.id],
            ),
            Action::Handy => self.run_on(
                &format!("edit --handy={}", !self.item()?.state.handy),
                [self.item()?.id],
            ),
            Action::Undo => self.run(&words("undo")),
            Action::Redo => self.run(&words("redo")),
            Action::DropPack => self.run_on("drop-pack", [carrier]),
            Action::PickUp => {
                let dropper = self
                    .item()
                    .ok()
                    .and_then(|item| Some(item.state.dropped.first()?.by));
                self.run_on("pick-up", [dropper.unwrap_or(carrier)])
            }
            Action::Supplies => self.run(&words("supplies")),
            Action::Recap => self.run(&words("recap")),
            Action::Pack => self.run(&["pack".into(), format!("--from={}", self.stash()?.id)]),
            Action::Balance => self.run(&words("balance")),
            Action::Shed => self.run_on("shed", [carrier]),
            Action::Reach => self.run_on("reach", [self.item()?.id]),
            Action::Loadouts if !self.party().settings().loadouts.is_empty() => {
                self.run(&words("loadout list"))
            }
            Action::Log => self.open_log(None),
            Action::Follow if on_item => self.open_log(Some(format!("--item={}", self.item()?.id))),
            Action::Follow => self.open_log(Some(format!("--carrier={carrier}"))),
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
                    .ok_or_else(|| refusal!(Impossible, "Nothing is being tried."))?;
                self.session.drop_scratch();
                self.refresh();
                self.message = vec![(
                    Tone::Plain,
                    format!(
                        "Dropped the trial and its {}.",
                        text::counted(tried, "edit")
                    ),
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
}
