//! What an import would do, under a choice for each heading or owner that was guessed at.

use super::dialog::{Dialog, Intent};
use super::list::moved;
use crate::events::{Guess, ImportNotice, Notice, OwnerKind};
use crate::exchange::MergeImport;
use crate::party::Result;
use crate::reports::{cut, outcome, width};
use crate::session::{ImportFile, Session};
use crate::tui::drawing::{Canvas, KeyHints, Remark, Tone, popup};
use crate::tui::keys::{Action, Context, Keymap};
use crate::wording;
use clap::ValueEnum;
use ratatui::layout::Rect;
use ratatui::style::Style;

const WIDEST_NAME: usize = 36;

pub struct ImportPreview {
    file: ImportFile,
    /// As it was last read with success.
    merge: MergeImport,
    /// A choice has changed since.
    is_stale: bool,
    guesses: Vec<Guess>,
    lines: Vec<Remark>,
    /// Among the guesses, and then the lines.
    cursor: usize,
}

impl ImportPreview {
    pub fn new(file: ImportFile, session: &Session) -> Result<Self> {
        let merge = session.read_import(&file)?;
        let lines = lines_of(&merge, session);
        // With a guess to change, there is a way forward from here.
        let lines = if merge.import.guesses.is_empty() {
            lines?
        } else {
            lines.unwrap_or_else(|why| vec![Tone::Bad.says(why.to_string())])
        };
        Ok(Self {
            file,
            guesses: merge.import.guesses.clone(),
            merge,
            is_stale: false,
            lines,
            cursor: 0,
        })
    }

    fn change_guess(&mut self, by: usize) {
        let kinds = OwnerKind::value_variants();
        if let Some(guess) = self.guesses.get_mut(self.cursor) {
            let now = kinds
                .iter()
                .position(|kind| *kind == guess.kind)
                .unwrap_or(0);
            guess.kind = kinds[(now + by) % kinds.len()];
            self.file.options.owners.push(guess.clone());
            self.is_stale = true;
        }
    }

    fn read_again(&mut self, session: &Session) -> Result<()> {
        if self.is_stale {
            self.merge = session.read_import(&self.file)?;
            self.guesses = self.merge.import.guesses.clone();
            self.lines = lines_of(&self.merge, session)?;
            self.is_stale = false;
        }
        Ok(())
    }
}

fn lines_of(merge: &MergeImport, session: &Session) -> Result<Vec<Remark>> {
    let mut preview = session.preview(merge.clone())?;
    preview
        .notices
        .retain(|notice| !matches!(notice, Notice::Import(ImportNotice::Guessed(_))));
    let tones = [Tone::Good]
        .into_iter()
        .chain(std::iter::repeat(Tone::Plain));
    Ok(tones
        .zip(outcome::import_preview(&preview))
        .map(|(tone, line)| tone.says(line))
        .collect())
}

impl Dialog for ImportPreview {
    fn context(&self) -> Context {
        Context::Report
    }

    fn perform(&mut self, action: Action, _: &Session) {
        match action {
            Action::Right => self.change_guess(1),
            Action::Left => self.change_guess(OwnerKind::value_variants().len() - 1),
            _ => self.cursor = moved(self.cursor, self.guesses.len() + self.lines.len(), action),
        }
    }

    fn accept(&mut self, session: &Session) -> Result<Option<Intent>> {
        self.read_again(session)?;
        Ok(Some(Intent::submit(self.merge.clone())))
    }

    fn click(&mut self, index: usize) -> Option<Action> {
        (std::mem::replace(&mut self.cursor, index) == index).then_some(Action::Right)
    }

    fn prepare(&mut self, session: &Session, keymap: &Keymap) {
        if let Err(why) = self.read_again(session) {
            self.lines = vec![Tone::Bad.says(keymap.error(&why))];
        }
    }

    fn hints(&self) -> KeyHints {
        KeyHints::default()
            .with(&[Action::Accept], "do it")
            .with(&[Action::Up, Action::Down], "move")
            .when(
                self.cursor < self.guesses.len(),
                &[Action::Left, Action::Right],
                "change",
            )
            .with(&[Action::Cancel], "close")
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let inner_width = popup::inner_width(area, 100);
        let names = self
            .guesses
            .iter()
            .map(|guess| width(&guess.name))
            .max()
            .unwrap_or(0)
            .min(WIDEST_NAME);
        let lines = |canvas: &Canvas, index: usize| match self.guesses.get(index) {
            Some(guess) => {
                let name = cut(&guess.name, names);
                let gap = " ".repeat(names - width(&name));
                vec![(
                    if guess.kind == OwnerKind::Nothing {
                        Style::new()
                    } else {
                        canvas.theme.accent
                    },
                    format!("{name}{gap}  ← {} →", wording::owner_kind(guess.kind)),
                )]
            }
            None => {
                let gap = (index > 0 && index == self.guesses.len()).then(Default::default);
                gap.into_iter()
                    .chain(canvas.wrapped([&self.lines[index - self.guesses.len()]], inner_width))
                    .collect()
            }
        };
        let count = self.guesses.len() + self.lines.len();
        let height = (0..count.min(area.height.into()))
            .map(|index| lines(canvas, index).len())
            .sum();
        let inner = popup::open(
            canvas,
            area,
            "Import: a preview, and nothing is done yet",
            inner_width,
            height,
        );
        let cursor = (self.cursor > 0 || !self.guesses.is_empty()).then_some(self.cursor);
        let shown = popup::choices(canvas, inner, count, cursor, lines);
        popup::note_more(canvas, inner, &shown, count);
    }
}
