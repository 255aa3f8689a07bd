//! What every dialog can do, and what it can ask for.

use crate::actions::Portion;
use crate::actions::plans::Question;
use crate::commands::{Line, Reply};
use crate::events::Roll;
use crate::exchange::export::Format;
use crate::party::{CarrierId, ItemId, Result};
use crate::reports::{LoadChange, outcome};
use crate::session::{Edit, Outcome, Request, Session};
use crate::tui::drawing::{Canvas, KeyHints, Remark, TextBox, Tone};
use crate::tui::keys::{Action, Context, Key, Keymap};
use crate::wording::Tense;
use crossterm::event::KeyEvent;
use ratatui::layout::Rect;
use std::path::PathBuf;

/// What a key or a dialog wants done. It closes the dialog that it came from.
pub enum Intent {
    Submit(Request),
    /// Submits a weight, and then asks for the next that is unknown.
    Weigh(ItemId, Edit),
    /// Submits what is ready, and goes on with the rest.
    SubmitSome(Edit, Box<dyn Dialog>),
    Open(Box<dyn Dialog>),
    Ask(Question),
    /// From the `:` line.
    Run(Box<Line>),
    Export {
        format: Format,
        file: Option<PathBuf>,
    },
    Show(Reply),
    Say(Remark),
    /// To the terminal's clipboard.
    Copy(String),
    Press(Action),
    PickUp(Portion, Vec<Roll>),
    /// Asks who is to have it.
    Give(Portion, Vec<Roll>),
    Reveal(ItemId),
    GoTo(CarrierId),
    Nothing,
}

impl Intent {
    pub fn submit(request: impl Into<Request>) -> Self {
        Self::Submit(request.into())
    }

    /// Has the log show the dice that were typed for an edit.
    pub fn with_rolls(self, rolls: Vec<Roll>) -> Self {
        match self {
            Self::Submit(Request::Edit(edit)) => Self::submit(edit.with_rolls(rolls)),
            Self::Weigh(id, edit) => Self::Weigh(id, edit.with_rolls(rolls)),
            other => other,
        }
    }

    pub fn open(dialog: impl Dialog + 'static) -> Self {
        Self::Open(Box::new(dialog))
    }
}

/// A dialog that is one line at the foot of the screen.
pub struct PromptLine<'a> {
    pub label: String,
    pub text: &'a TextBox,
    /// Shown while the text is empty.
    pub placeholder: &'static str,
    pub help: String,
}

pub trait Dialog {
    fn context(&self) -> Context {
        Context::Typing
    }

    /// Any action but accepting and cancelling.
    fn perform(&mut self, action: Action, session: &Session);

    /// None to stay open.
    fn accept(&mut self, session: &Session) -> Result<Option<Intent>>;

    /// Closes something that is open inside it. False if nothing is, and it should close itself.
    fn back(&mut self) -> bool {
        false
    }

    /// Whether it stays open when what it asked for is refused, so that nothing typed is lost.
    fn outlasts_refusal(&self) -> bool {
        true
    }

    /// Goes to the choice that has this key, if one has, which is then accepted.
    fn choose(&mut self, _key: Key) -> bool {
        false
    }

    /// A key that is bound to nothing.
    fn type_key(&mut self, _key: KeyEvent, _session: &Session) {}

    fn paste(&mut self, _text: &str) {}

    /// Whether a line feed is text here, as it is when a list is pasted without brackets.
    fn takes_lines(&self) -> bool {
        false
    }

    /// A click on one of its rows or fields, which may stand for an action.
    fn click(&mut self, _index: usize) -> Option<Action> {
        None
    }

    /// Works out what it shows, once before a frame that follows any change.
    fn prepare(&mut self, _session: &Session, _keymap: &Keymap) {}

    /// After someone else's edit.
    fn catch_up(&mut self, _session: &Session) {}

    /// Whether something is being worked out on another thread.
    fn is_busy(&self) -> bool {
        false
    }

    /// Picks up that work if it is done, which may stand for an action.
    fn poll(&mut self) -> Option<Action> {
        None
    }

    fn hints(&self) -> KeyHints;

    fn prompt_line(&self) -> Option<PromptLine<'_>> {
        None
    }

    fn draw(&self, _canvas: &mut Canvas, _area: Rect) {}
}

/// What an edit would do: its sentence first, then the notices and each carrier's change.
pub(super) fn preview_of(outcome: &Outcome) -> Vec<Remark> {
    let tone = if outcome.done.is_some() {
        Tone::Good
    } else {
        Tone::Faint
    };
    let mut remarks = vec![tone.says(outcome::sentence(outcome, Tense::Present))];
    remarks.extend(outcome::notices(outcome).map(|notice| Tone::Plain.says(notice)));
    for change in LoadChange::all(&outcome.before, &outcome.after) {
        remarks.push(Tone::of_change(&change).says(format!("  {}", change.summary())));
    }
    remarks
}
