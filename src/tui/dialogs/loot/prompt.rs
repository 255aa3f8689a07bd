//! Shows how each part is read as it is typed, offers catalogue names, and asks about doubts.

use super::acquiring::Acquiring;
use super::choices::Choices;
use super::entered::after_edit;
use super::parts::PartRows;
use crate::actions::adding::{AddItems, reader_for};
use crate::actions::phrase::{Loot, Problem};
use crate::actions::{Target, typed};
use crate::events::{Location, Notice};
use crate::party::{CarrierId, Party, Result};

use crate::rules::{Beast, Rules};
use crate::session::{Edit, Session};
use crate::tui::dialogs::dialog::{Dialog, Intent, preview_of};
use crate::tui::dialogs::forms::carriers;
use crate::tui::drawing::{Canvas, KeyHints, Remark, Styled, TextArea, TextBox, Tone, popup};
use crate::tui::keys::{Action, Keymap};
use crate::wording;
use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Rect;
use ratatui::style::Style;
use std::ops::Range;

pub struct LootPrompt {
    how: Acquiring,
    target: Target,
    text: TextBox,
    /// Where the parts start that have been added already.
    entered: Vec<usize>,
    /// Which of the doubtful parts is being settled.
    reached: Option<usize>,
    /// Which choice the arrows have gone to.
    chosen: Option<usize>,
    read: ReadText,
}

/// All that is shown for the text as it was last read.
#[derive(Default)]
struct ReadText {
    title: String,
    has_other_ways: bool,
    loot: Loot,
    parts: PartRows,
    /// None if no part is clear.
    edit: Option<Result<Edit>>,
    preview: Vec<Remark>,
    choices: Choices,
}

impl LootPrompt {
    pub fn new(target: Target, how: Acquiring) -> Self {
        Self {
            how,
            target,
            text: TextBox::default(),
            entered: Vec::new(),
            reached: None,
            chosen: None,
            read: ReadText::default(),
        }
    }

    /// The text as it is read, and the edit for those of its parts that are clear.
    fn read(&self, session: &Session) -> Result<(Loot, Edit)> {
        let mut cup = session.cup();
        let text = self.text.text();
        let reader = reader_for(session.ledger(), self.target)?.without(&self.entered);
        let loot = reader.read(text, Some(&mut cup));
        let goods = AddItems::of_loot(&loot, text, self.target);
        let edit = self.how.edit(goods, session.ledger().rules())?;
        Ok((loot, edit.with_rolls(cup.rolls)))
    }

    /// Changes the text, and keeps track of where the entered parts are.
    fn edit_text(&mut self, edit: impl FnOnce(&mut TextBox)) {
        let old = self.text.text().to_owned();
        edit(&mut self.text);
        self.entered = after_edit(&self.entered, &old, self.text.text());
        (self.reached, self.chosen) = (None, None);
    }

    /// After an answer, the next doubt is reached.
    fn take_choice(&mut self, index: usize, session: &Session) {
        let Some(choice) = self.read.choices.texts.get(index).cloned() else {
            return;
        };
        let span = self.read.choices.span.clone();
        let settled = self.reached.or(self.read.loot.problems().next().map(|_| 0));
        self.edit_text(|text| {
            let mut changed = text.text().to_owned();
            changed.replace_range(span, &choice);
            *text = TextBox::new(changed);
        });
        self.refresh(session);
        if let Some(settled) = settled {
            self.reach(settled, session);
        }
    }

    /// Puts the cursor after a doubtful part's figure, and offers its answers.
    fn reach(&mut self, doubt: usize, session: &Session) {
        let spans: Vec<_> = self
            .read
            .loot
            .problems()
            .map(|(part, _)| part.unclear_span())
            .collect();
        if let Some(doubt) = doubt.checked_rem(spans.len()) {
            self.text.set_cursor(spans[doubt].end);
            self.reached = Some(doubt);
            self.refresh(session);
            self.chosen = (!self.read.choices.texts.is_empty()).then_some(0);
        }
    }

    fn refresh(&mut self, session: &Session) {
        let rules = session.ledger().rules();
        self.read = ReadText {
            title: self.title(session.party()),
            has_other_ways: self.how.next(self.target, session) != self.how,
            ..ReadText::default()
        };
        let (loot, edit) = match self.read(session) {
            Ok(read) => read,
            Err(why) => return self.read.edit = Some(Err(why)),
        };
        let choices = match loot.problems().nth(self.reached.unwrap_or(0)) {
            Some((_, Problem::Doubt(doubt))) => Some(Choices::of_doubt(doubt)),
            Some(_) => None,
            None => Choices::of_catalogue(rules, self.text.text(), loot.parts.last()),
        };
        self.read.choices = choices.unwrap_or_default();
        if self.beast(rules).is_none() {
            self.read.parts = PartRows::of(&loot, rules);
        }
        let has_things = loot.parts.iter().any(|part| part.reading.is_ok());
        self.read.edit = has_things.then_some(Ok(edit));
        self.read.loot = loot;
    }

    /// The animal or vehicle that the whole text names.
    fn beast<'a>(&self, rules: &'a Rules) -> Option<&'a Beast> {
        let text = self.text.text().trim();
        let beast = rules
            .catalogue()
            .beast(text.strip_prefix("1 ").unwrap_or(text));
        beast.filter(|_| !self.how.is_buying())
    }

    fn title(&self, party: &Party) -> String {
        let place = match (self.target, Location::of(party, self.target.spot())) {
            (Target::Stow(id), Ok(place)) if id != CarrierId::GROUND => {
                place.carrier.name.to_string()
            }
            (_, Ok(place)) => wording::location(&place),
            (_, Err(_)) => "nowhere".into(),
        };
        self.how.title(&place, party)
    }

    /// What the rows for the parts do not show already.
    fn preview(&self, edit: Edit, session: &Session) -> Result<Vec<Remark>> {
        if let Some(beast) = self.beast(session.ledger().rules()) {
            return Ok(vec![Tone::News.says(format!(
                "The {} joins the party as a {}. You name it next.",
                beast.name.to_lowercase(),
                typed::word_for(&beast.kind)
            ))]);
        }
        let mut outcome = session.preview(edit)?;
        outcome.notices.retain(|notice| {
            matches!(
                notice,
                Notice::Overfull(_)
                    | Notice::NotStowed { .. }
                    | Notice::WrongTotal(_)
                    | Notice::Rounded(_)
                    | Notice::Rolled(_)
                    | Notice::TooManyWorn { .. }
            )
        });
        let mut remarks = preview_of(&outcome);
        if !self.how.is_buying() {
            remarks.remove(0);
        }
        Ok(remarks)
    }

    /// The doubts stand out. Once some parts are entered, only what is left does.
    fn marks(&self, canvas: &Canvas) -> Vec<(Range<usize>, Style)> {
        let loot = &self.read.loot;
        let mut marks = Vec::new();
        if !self.entered.is_empty() {
            marks.push((0..usize::MAX, canvas.theme.faint));
            marks.extend(
                loot.parts
                    .iter()
                    .map(|part| (part.span.clone(), Style::new())),
            );
        }
        for (index, (part, _)) in loot.problems().enumerate() {
            let style = canvas.style(Tone::Bad);
            marks.push((
                part.unclear_span(),
                if self.reached == Some(index) {
                    style.reversed()
                } else {
                    style.underlined()
                },
            ));
        }
        marks
    }

    /// The part whose row must be in sight: the doubt that is asked about, or the one at the cursor.
    fn part_in_focus(&self) -> usize {
        let parts = &self.read.loot.parts;
        let cursor = self.text.halves().0.len();
        let mut doubts = (0..parts.len()).filter(|&index| parts[index].reading.is_err());
        let at_cursor = || parts.iter().rposition(|part| part.span.start <= cursor);
        self.reached
            .and_then(|reached| doubts.nth(reached))
            .or_else(at_cursor)
            .unwrap_or(0)
    }
}

impl Dialog for LootPrompt {
    fn perform(&mut self, action: Action, session: &Session) {
        const PAGE: usize = 300;
        self.refresh(session);
        let last = self.read.choices.texts.len().checked_sub(1);
        let has_doubts = self.read.loot.problems().next().is_some();
        let cursor = self.text.halves().0.len();
        match action {
            Action::Complete if has_doubts => {
                self.reach(self.reached.map_or(0, |reached| reached + 1), session)
            }
            Action::Complete => self.take_choice(self.chosen.unwrap_or(0), session),
            Action::Next => {
                self.chosen = last.map(|last| self.chosen.map_or(0, |chosen| chosen + 1).min(last))
            }
            Action::Otherwise => self.how = self.how.next(self.target, session),
            Action::Previous => self.chosen = self.chosen.and_then(|chosen| chosen.checked_sub(1)),
            Action::PageUp => self.text.set_cursor(
                self.text
                    .text()
                    .floor_char_boundary(cursor.saturating_sub(PAGE)),
            ),
            Action::PageDown => self
                .text
                .set_cursor(self.text.text().floor_char_boundary(cursor + PAGE)),
            _ => {}
        }
    }

    fn accept(&mut self, session: &Session) -> Result<Option<Intent>> {
        self.refresh(session);
        if let Some(chosen) = self.chosen {
            let is_answer = self.read.loot.problems().next().is_some();
            self.take_choice(chosen, session);
            if is_answer {
                return Ok(None);
            }
        }
        let rules = session.ledger().rules();
        if let Some(beast) = self.beast(rules) {
            return Ok(Some(Intent::open(carriers::new_mount(rules, &beast.name))));
        }
        let (loot, edit) = self.read(session)?;
        let clear: Vec<_> = loot
            .parts
            .iter()
            .filter(|part| part.reading.is_ok())
            .map(|part| part.span.start)
            .collect();
        match loot.check() {
            Ok(()) => Ok(Some(Intent::submit(edit))),
            Err(why) if clear.is_empty() => Err(why),
            Err(_) => {
                let mut rest = Self {
                    text: self.text.clone(),
                    entered: [&self.entered[..], &clear].concat(),
                    ..Self::new(self.target, self.how)
                };
                rest.refresh(session);
                rest.reach(0, session);
                Ok(Some(Intent::SubmitSome(edit, Box::new(rest))))
            }
        }
    }

    fn type_key(&mut self, key: KeyEvent, session: &Session) {
        if let (Some(_), KeyCode::Char(digit)) = (self.reached, key.code)
            && let Some(answer) = digit
                .to_digit(10)
                .and_then(|number| (number as usize).checked_sub(1))
            && answer < self.read.choices.texts.len()
        {
            self.take_choice(answer, session);
        } else {
            self.edit_text(|text| text.key(key));
        }
    }

    fn paste(&mut self, pasted: &str) {
        self.edit_text(|text| text.insert_lines(pasted));
    }

    fn takes_lines(&self) -> bool {
        true
    }

    fn click(&mut self, index: usize) -> Option<Action> {
        self.chosen = Some(index);
        self.read.loot.problems().next().map(|_| Action::Accept)
    }

    fn prepare(&mut self, session: &Session, keymap: &Keymap) {
        self.refresh(session);
        let preview = self
            .read
            .edit
            .take()
            .map_or(Ok(Vec::new()), |edit| self.preview(edit?, session));
        self.read.preview = preview.unwrap_or_else(|why| vec![Tone::Bad.says(keymap.error(&why))]);
    }

    fn hints(&self) -> KeyHints {
        const ALWAYS_IN_VIEW: usize = 5;
        let loot = &self.read.loot;
        let doubts = loot.problems().count();
        let has_offers = doubts == 0 && !self.read.choices.texts.is_empty();
        let accept = match (doubts, self.chosen, self.how.is_buying()) {
            (0, _, false) => "add",
            (0, _, true) => "buy",
            (_, Some(_), _) => "answer",
            (_, None, false) => "add the rest",
            (_, None, true) => "buy the rest",
        };
        let otherwise = if self.how.is_buying() {
            "who pays"
        } else {
            "secret"
        };
        KeyHints::default()
            .when(
                doubts == 0 || doubts < loot.parts.len() || self.chosen.is_some(),
                &[Action::Accept],
                accept,
            )
            .when(
                doubts > 0 && self.reached.is_none(),
                &[Action::Complete],
                "settle the ?",
            )
            .when(
                self.reached.is_some() && self.read.choices.texts.len() > 1,
                &[Action::Previous, Action::Next],
                "choose",
            )
            .when(
                doubts > 1 && self.reached.is_some(),
                &[Action::Complete],
                "next ?",
            )
            .when(
                loot.parts.len() > ALWAYS_IN_VIEW,
                &[Action::PageUp],
                "earlier rows",
            )
            .when(self.read.has_other_ways, &[Action::Otherwise], otherwise)
            .when(has_offers, &[Action::Previous, Action::Next], "catalogue")
            .when(has_offers, &[Action::Complete], "complete")
            .with(&[Action::Cancel], "close")
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        const MOST_CHOICES_SHOWN: usize = 6;
        /// A blank line and a heading.
        const ABOVE_CHOICES: usize = 2;
        let ReadText {
            title,
            loot,
            parts,
            preview,
            choices,
            ..
        } = &self.read;
        let width = popup::inner_width(area, self.text.text().len());
        let height = usize::from(area.height) - 2;
        let text = TextArea::new(&self.text, width);
        let text_lines = text.height().min(height / 3).max(1);
        let preview = popup::footnote(canvas.wrapped(preview, width), height / 3);
        let room = height.saturating_sub(text_lines + preview.len());
        let wanted = choices.texts.len().min(MOST_CHOICES_SHOWN);
        // Answers come before the parts' rows, and the catalogue after them.
        let reserved = if loot.problems().next().is_some() {
            wanted + ABOVE_CHOICES
        } else {
            0
        };
        let parts = parts.lines(
            canvas,
            width,
            room.saturating_sub(reserved + 1),
            self.part_in_focus(),
        );
        let shown = wanted.min(room.saturating_sub(parts.len() + ABOVE_CHOICES));
        let choice_lines = if shown > 0 { shown + ABOVE_CHOICES } else { 0 };

        let mut rest = popup::open(
            canvas,
            area,
            title,
            width,
            text_lines + parts.len() + preview.len() + choice_lines,
        );
        let example = self.how.example();
        let marks = self.marks(canvas);
        text.draw(canvas, popup::take(&mut rest, text_lines), &marks, example);
        canvas.lines(popup::take(&mut rest, parts.len()), &parts);
        canvas.lines(popup::take(&mut rest, preview.len()), &preview);
        if shown > 0 {
            let heading = [
                Styled::default(),
                (canvas.theme.accent, choices.heading.clone()),
            ];
            canvas.lines(popup::take(&mut rest, ABOVE_CHOICES), &heading);
            popup::table_choices(canvas, rest, &choices.table, self.chosen);
        }
    }
}
