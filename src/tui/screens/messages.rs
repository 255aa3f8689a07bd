//! What is said above the hint bar: what just happened, here and elsewhere, or what the cursor is on.

use crate::events::{Entry, EntryKind};
use crate::party::{Spot, text};
use crate::reports::{LoadChange, cut, outcome};
use crate::rules::Rules;
use crate::session::{Outcome, SaveState, Session};
use crate::tui::board::Scene;
use crate::tui::board::view::status;
use crate::tui::dialogs::Dialog;
use crate::tui::drawing::{Remark, Tone};
use crate::tui::keys::{Action, Keymap};
use crate::wording::{self, Tense};

const MOST_NOTICES: usize = 3;

#[derive(Default)]
pub struct Messages {
    /// The answer to the last key.
    pub message: Vec<Remark>,
    /// Whether that tells of an edit.
    pub tells_of_edit: bool,
    /// What someone else just did.
    pub news: Option<Remark>,
}

impl Messages {
    pub fn say(&mut self, remark: Remark) {
        self.message = vec![remark];
        self.tells_of_edit = false;
    }

    pub fn clear(&mut self) {
        self.message.clear();
        self.tells_of_edit = false;
    }

    /// A first word on the party that was opened.
    pub fn greet(&mut self, session: &Session, keymap: &Keymap) {
        let party = session.party();
        let ground = party.list(Spot::GROUND);
        if let Some(edits @ 1..) = session.trial_edits() {
            let keep = keymap.short(Action::Try);
            let drop = keymap.short(Action::Discard);
            self.say(Tone::News.says(format!(
                "Your trial of {} is still open. Keep it with {keep}, or discard it with {drop}.",
                text::counted(edits, "edit")
            )));
            if session.is_trial_cut_short() {
                self.message
                    .push(Tone::Bad.says("Its file is damaged, so its later edits are lost."));
            }
        } else if !ground.is_empty()
            && party.carriers().len() > 1
            && let Some(key) = keymap.keys(Action::Jump).first()
        {
            let lying = match ground.get(0).filter(|_| ground.len() == 1) {
                Some(only) => only.label(),
                None => text::counted(ground.len(), "thing"),
            };
            self.say(Tone::News.says(format!("{lying} on the Ground: press {key} to go there.")));
        }
    }

    pub fn report(&mut self, outcome: &Outcome) {
        let changes = LoadChange::all(&outcome.before, &outcome.after);
        let speeds = changes
            .iter()
            .filter(|change| change.changes_speed())
            .map(|change| format!("{} {}.", change.name, change.speed));
        let limits = changes.iter().filter_map(|change| {
            Some(format!(
                "{} carries up to {}.",
                change.name,
                change.limit.as_ref()?
            ))
        });
        let rest: Vec<_> = limits
            .chain(speeds)
            .chain(outcome::notices(outcome).take(MOST_NOTICES))
            .collect();
        let edit = outcome
            .done
            .iter()
            .find(|done| done.kind == EntryKind::Edit);
        let brief = edit.and_then(|done| wording::own_moves(&done.event));
        self.say(Tone::Good.says(brief.unwrap_or_else(|| outcome::sentence(outcome, Tense::Past))));
        self.tells_of_edit = true;
        if !rest.is_empty() {
            self.message.push(Tone::Plain.says(rest.join(" ")));
        }
    }

    pub fn hear(&mut self, news: &[Entry], rules: &Rules) {
        let Some((last, earlier)) = news.split_last() else {
            return;
        };
        let mut text = wording::by_author(last, rules);
        if !earlier.is_empty() {
            text += &format!(" (after {})", text::counted(earlier.len(), "other edit"));
        }
        self.news = Some(Tone::News.says(text + "."));
    }

    /// What there is to say now, in lines of so many columns.
    pub fn remarks(
        &self,
        scene: Scene,
        keymap: &Keymap,
        dialog: Option<&dyn Dialog>,
        width: u16,
    ) -> Vec<Remark> {
        let faint = |text: &str| Tone::Faint.says(cut(text, width.into()));
        if let Some(prompt) = dialog.and_then(Dialog::prompt_line) {
            let help = (!prompt.help.is_empty()).then(|| Tone::Faint.says(prompt.help));
            return Vec::from_iter(self.message.first().cloned().or(help));
        }
        let mut remarks = match (scene.session.save_state(), scene.board.drag()) {
            (SaveState::Unreadable(why), _) if self.message.is_empty() => {
                let why = why.adding("No edits can be made until the file is mended.");
                vec![Tone::Bad.says(keymap.error(&why))]
            }
            _ if !self.message.is_empty() || dialog.is_some() => self.message.clone(),
            (_, Some(drag)) => status::of_drag(scene, keymap, drag),
            (_, None) => vec![faint(&status::of_cursor(scene))],
        };
        // A refusal names the edit in its way itself.
        if remarks.first().is_none_or(|first| first.tone != Tone::Bad) {
            // A dialog needs the room more.
            let most = if dialog.is_some() {
                width.into()
            } else {
                usize::MAX
            };
            remarks.extend(
                self.news
                    .iter()
                    .map(|news| news.tone.says(cut(&news.text, most))),
            );
        }
        remarks
    }
}
