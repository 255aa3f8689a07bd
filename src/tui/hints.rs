//! The hint bar: what works now, most useful first.

use super::app::App;
use super::board::Row;
use super::keys::Action::{self, *};
use super::overlay::Overlay;
use super::picker::Purpose;
use crate::commands::{Link, Question};
use crate::party::{CarrierId, Spot};

/// Actions whose keys are shown together, and their label.
pub type Hint = (&'static [Action], &'static str);

fn when(condition: bool, hint: Hint) -> Option<Hint> {
    condition.then_some(hint)
}

pub fn of_form(form: &super::form::Form) -> Vec<Hint> {
    let hints = [
        Some((&[Accept][..], "done")),
        when(form.fields.len() > 1, (&[Complete], "next field")),
        Some((&[Cancel], "cancel")),
    ];
    hints.into_iter().flatten().collect()
}

impl App {
    /// The last hint is always shown. The others give way from the end.
    pub(super) fn hints(&self) -> Vec<Hint> {
        let hints: Vec<Option<Hint>> = match (&self.overlay, &self.drag) {
            (Some(Overlay::Form(form)), _) => return of_form(form),
            (Some(overlay), _) => overlay_hints(overlay),
            (None, Some(drag)) => vec![
                Some((&[Grab], "put down")),
                when(
                    drag.preview
                        .as_ref()
                        .is_ok_and(|preview| preview.moved.obstacle.is_some()),
                    (&[Force], "force"),
                ),
                Some((&[Cancel], "cancel")),
                Some((&[Up, Down], "where")),
                Some((&[NextCarrier], "next")),
                when(
                    drag.portions().count() == 1
                        && drag.portions().all(|portion| {
                            self.party().item(portion.id).is_ok_and(|item| item.qty > 1)
                        }),
                    (&[Part], "how many"),
                ),
                Some((&[Left, Right], "fold")),
                Some((&[Jump], "jump")),
                Some((&[Find], "find")),
                Some((&[Help], "help")),
            ],
            (None, None) => self.board_hints(),
        };
        hints.into_iter().flatten().collect()
    }

    fn board_hints(&self) -> Vec<Option<Hint>> {
        let (party, id) = (self.party(), self.board.carrier());
        let (on_item, trying) = (
            self.board.item().is_some() || !self.board.marks.is_empty(),
            self.session.scratch_edits().is_some(),
        );
        let (edits, alone) = (
            trying || !self.session.is_view_only(),
            party.carriers().len() == 1,
        );
        let loot = self
            .carrier()
            .is_ok_and(|carrier| carrier.is_stash() && !carrier.carried.is_empty())
            && !alone;
        let dropped = party
            .list(Spot::GROUND)
            .iter()
            .rev()
            .take(200)
            .any(|item| item.state.dropped.iter().any(|origin| origin.by == id));
        vec![
            when(trying, (&[Try], "keep all")),
            when(trying, (&[Discard], "drop all")),
            when(edits && alone, (&[NewCarrier], "character")),
            when(edits && on_item, (&[Grab], "pick up")),
            when(
                edits && self.place_under_cursor().is_some(),
                (&[Grab], "pick all up"),
            ),
            when(!alone, (&[NextCarrier], "next")),
            when(edits && loot, (&[Split], "split")),
            when(edits && loot, (&[Pack], "best haul")),
            when(
                edits
                    && self
                        .shifts()
                        .iter()
                        .any(|shift| shift.after.unknown > 0 && shift.id == id),
                (&[Weigh], "weigh ?"),
            ),
            when(on_item && !loot, (&[Left, Right], "fold")),
            when(
                edits && on_item && id != CarrierId::GROUND,
                (&[Drop], "drop"),
            ),
            when(edits, (&[Add], "add")),
            when(
                edits && !on_item && self.board.row() == Row::Name && id != CarrierId::GROUND,
                (&[Edit], "edit"),
            ),
            when(!on_item && !alone, (&[Details], "explain")),
            when(edits && on_item && !loot, (&[Use], "use")),
            when(edits, (&[Undo], "undo")),
            Some((&[Quit], "quit")),
            when(edits && dropped, (&[PickUp], "take back")),
            when(!alone, (&[Find], "find")),
            when(edits && on_item, (&[Part], "part")),
            when(edits && on_item, (&[Mark], "mark")),
            when(edits && on_item, (&[Edit], "edit")),
            when(on_item, (&[Details], "details")),
            when(edits && loot, (&[Deal], "deal")),
            when(edits && !alone, (&[Pay], "pay")),
            when(edits && !alone, (&[Buy], "buy")),
            when(!alone, (&[Log], "log")),
            when(edits && !alone, (&[NewCarrier], "character")),
            when(edits && alone && self.allows(Import), (&[Import], "import")),
            Some((&[Command], "command")),
            Some((&[Help], "help")),
        ]
    }
}

fn overlay_hints(overlay: &Overlay) -> Vec<Option<Hint>> {
    let mut hints = match overlay {
        Overlay::List(picker) => {
            let link = picker
                .chosen()
                .and_then(|row| picker.table.rows[row].link.as_ref());
            let accept = match (&picker.purpose, link) {
                (Purpose::Help(_) | Purpose::Confirm(_), _) | (_, Some(Link::Command(_))) => {
                    Some("do it")
                }
                (_, link) => link.map(|_| "go there"),
            };
            let arrows: &[_] = if picker.query.is_some() {
                &[Previous, Next]
            } else {
                &[Up, Down]
            };
            vec![
                accept.map(|label| (&[Accept][..], label)),
                Some((arrows, "move")),
                when(
                    matches!(picker.purpose, Purpose::Find(_)),
                    (&[Complete], "sort"),
                ),
            ]
        }
        Overlay::Loot(loot) => vec![
            Some((&[Accept][..], if loot.buying { "buy" } else { "add" })),
            when(
                !loot.offers.rows.is_empty(),
                (&[Previous, Next], "catalogue"),
            ),
            when(!loot.offers.rows.is_empty(), (&[Complete], "complete")),
        ],
        Overlay::Plan(plan) => {
            let has_moves = plan
                .answer
                .as_ref()
                .is_ok_and(|proposal| !proposal.plan.moves.is_empty());
            let ditch = if let Question::Pack { ditch, .. } = plan.question {
                Some(ditch)
            } else {
                None
            };
            vec![
                when(has_moves, (&[Accept], "accept")),
                when(has_moves, (&[Trim], "leave out")),
                when(ditch.is_some(), (&[Left, Right], "pace")),
                ditch.map(|ditch| {
                    (
                        &[Ditch][..],
                        if ditch { "keep all gear" } else { "ditch gear" },
                    )
                }),
            ]
        }
        Overlay::Prompt(prompt) if prompt.stack.is_some() => {
            vec![Some((&[Accept][..], "pick them up"))]
        }
        Overlay::Prompt(_) => vec![
            Some((&[Accept][..], "run")),
            Some((&[Complete], "complete")),
            Some((&[Previous], "earlier")),
        ],
        Overlay::Form(_) => Vec::new(),
    };
    hints.push(Some((&[Cancel], "close")));
    hints
}
