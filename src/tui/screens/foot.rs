//! All between the panes and the hint bar. It takes its lines from the panes, and so covers nothing.

use super::messages::Messages;
use crate::reports::{cut, width};
use crate::tui::board::Scene;
use crate::tui::board::view::Tray;
use crate::tui::dialogs::{Dialog, PromptLine};
use crate::tui::drawing::{Canvas, Remark, Styled, popup};
use ratatui::layout::{Margin, Rect};

const MOST_LINES: usize = 6;

pub struct Foot<'a> {
    /// Short remarks share a line.
    lines: Vec<Vec<Styled>>,
    tray: Option<Tray<'a>>,
    prompt: Option<PromptLine<'a>>,
}

impl<'a> Foot<'a> {
    pub fn of(
        canvas: &Canvas,
        body: Rect,
        messages: &Messages,
        scene: Scene<'a>,
        dialog: Option<&'a dyn Dialog>,
    ) -> Self {
        let room = body.width - 2;
        let height = usize::from(body.height);
        let remarks = messages.remarks(scene, canvas.keymap, dialog, room);
        let tray = match dialog {
            Some(_) => None,
            None => Tray::of(scene, canvas.keymap, room, (height / 6).max(3)),
        };
        let prompt = dialog.and_then(Dialog::prompt_line);
        let most = if tray.is_some() {
            height / 6
        } else {
            height / 3
        };
        let mut lines = flowed(canvas, &remarks, room, most.min(MOST_LINES));
        if lines.is_empty() && prompt.is_none() {
            lines.push(Vec::new());
        }
        Self {
            lines,
            tray,
            prompt,
        }
    }

    /// Returns what it leaves of `body`.
    pub fn draw(self, canvas: &mut Canvas, mut body: Rect) -> Rect {
        let mut take = |lines| popup::take_last(&mut body, lines).inner(Margin::new(1, 0));
        if let Some(prompt) = self.prompt {
            let area = take(1);
            let accent = canvas.theme.accent.bold();
            let label = cut(&prompt.label, usize::from(area.width) - 12);
            let after_label = canvas.pen(area).put(&label, accent).area;
            canvas.focused_text(after_label, prompt.text, prompt.placeholder);
        }
        if let Some(tray) = self.tray {
            tray.draw(canvas, take(tray.height().into()));
        }
        for (row, parts) in take(self.lines.len()).rows().zip(&self.lines) {
            let mut pen = canvas.pen(row);
            for (style, text) in parts {
                pen.put(text, *style).skip(1);
            }
        }
        body
    }
}

fn flowed(canvas: &Canvas, remarks: &[Remark], room: u16, most: usize) -> Vec<Vec<Styled>> {
    let mut lines: Vec<Vec<Styled>> = Vec::new();
    for remark in remarks.iter().filter(|remark| !remark.text.is_empty()) {
        let used = |line: &[Styled]| line.iter().map(|(_, text)| width(text) + 1).sum::<usize>();
        let length = width(&remark.text);
        let whole = || (canvas.style(remark.tone), remark.text.clone());
        match lines.last_mut() {
            Some(last) if used(last) + length <= room.into() => last.push(whole()),
            _ if length <= room.into() => lines.push(vec![whole()]),
            _ => lines.extend(
                canvas
                    .wrapped([remark], room)
                    .into_iter()
                    .map(|line| vec![line]),
            ),
        }
    }
    if lines.len() > most {
        lines.truncate(most);
        if let Some((_, last)) = lines.last_mut().and_then(|line| line.last_mut()) {
            last.push_str(" …");
        }
    }
    lines
}
