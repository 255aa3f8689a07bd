//! Painting text into the frame: cut cleanly, never outside its area, in ASCII if need be.

use super::hits::Hits;
use super::remark::{Remark, Tone};
use super::text_box::TextBox;
use crate::party::text::grouped;
use crate::reports::{cut, simple_width, width};
use crate::tui::config::{Config, Theme};
use crate::tui::keys::Keymap;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Clear, Widget};
use unicode_segmentation::UnicodeSegmentation;

pub type Styled = (Style, String);

pub fn line(area: Rect, y: u16) -> Rect {
    Rect {
        y,
        height: 1,
        ..area
    }
}

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub theme: Theme,
    pub keymap: &'a Keymap,
    pub hits: Hits,
    ascii: bool,
    cursor: Option<Position>,
}

/// Writes along one line, from both ends towards the middle.
pub struct Pen<'a> {
    buffer: &'a mut Buffer,
    pub area: Rect,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, config: &'a Config) -> Self {
        Self {
            buffer,
            theme: config.theme,
            keymap: &config.keymap,
            hits: Hits::default(),
            ascii: config.ascii,
            cursor: None,
        }
    }

    pub fn pen(&mut self, area: Rect) -> Pen<'_> {
        Pen {
            area: area.intersection(self.buffer.area),
            buffer: self.buffer,
        }
    }

    pub fn clear(&mut self, area: Rect) {
        Clear.render(area, self.buffer);
    }

    /// Not a ratatui block, which takes a twentieth of a frame to draw.
    pub fn frame(&mut self, area: Rect, style: Style) {
        let area = area.intersection(self.buffer.area);
        let across = "─".repeat(area.width.saturating_sub(2).into());
        for y in area.top()..area.bottom() {
            let [left, middle, right] = match y {
                _ if y == area.top() => ["╭", &across, "╮"],
                _ if y == area.bottom() - 1 => ["╰", &across, "╯"],
                _ => ["│", "", "│"],
            };
            let mut pen = self.pen(line(area, y));
            pen.put(left, style)
                .put_right(right, style)
                .put(middle, style);
        }
    }

    /// Lets what is already drawn recede behind a box.
    pub fn dim(&mut self, area: Rect) {
        self.buffer
            .set_style(area, Style::reset().patch(self.theme.border));
    }

    /// Gives a style to the plain text that is yet to be written there.
    pub fn tint(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    /// Says, on a bottom border, how many rows are out of sight. Returns the rest of the border.
    pub fn note_more(&mut self, border: Rect, above: usize, below: usize) -> Rect {
        let hidden = [("↓", below), ("↑", above)]
            .into_iter()
            .filter(|(_, rows)| *rows > 0);
        let mut pen = self.pen(border);
        for (arrow, rows) in hidden {
            pen.put_right(
                &format!(" {arrow}{} ", grouped(rows as u64)),
                Style::reset(),
            );
        }
        pen.area
    }

    /// Shows the cursor on a row, in a way that needs neither colours nor attributes.
    pub fn point_at(&mut self, row: Rect) {
        self.pen(line(row, row.y)).put(">", Style::new());
        self.buffer.set_style(row, Style::reset().reversed());
    }

    pub fn style(&self, tone: Tone) -> Style {
        match tone {
            Tone::Plain => Style::new(),
            Tone::Faint => self.theme.faint,
            Tone::Good => Style::new().bold(),
            Tone::Bad => self.theme.bad.bold(),
            Tone::News => self.theme.accent.bold(),
        }
    }

    pub fn wrapped<'r>(
        &self,
        remarks: impl IntoIterator<Item = &'r Remark>,
        width: u16,
    ) -> Vec<Styled> {
        let wrap = |Remark { tone, text }: &'r Remark| {
            textwrap::wrap(text, usize::from(width.max(1)))
                .into_iter()
                .map(|line| (self.style(*tone), line.into_owned()))
        };
        remarks.into_iter().flat_map(wrap).collect()
    }

    pub fn lines(&mut self, area: Rect, lines: &[Styled]) {
        for (y, (style, text)) in (area.top()..area.bottom()).zip(lines) {
            self.pen(line(area, y)).put(text, *style);
        }
    }

    pub fn idle_text(&mut self, area: Rect, text: &TextBox, placeholder: &str) {
        let faint = self.theme.faint;
        let mut pen = self.pen(area);
        match text.text() {
            "" => pen.put(placeholder, faint),
            text => pen.put(text, Style::new()),
        };
    }

    /// Shows as much text before the cursor as fits, and the terminal's cursor.
    pub fn focused_text(&mut self, area: Rect, text: &TextBox, placeholder: &str) {
        let (before, after) = text.halves();
        let mut used = 1;
        let fitting = before.grapheme_indices(true).rev().take_while(|(_, part)| {
            used += width(part);
            used <= usize::from(area.width)
        });
        let before = &before[fitting.last().map_or(before.len(), |(start, _)| start)..];
        let style = if text.selected {
            Style::new().reversed()
        } else {
            Style::new()
        };
        let rest = self.pen(area).put(before, style).area;
        self.pen(rest).put(after, style);
        if text.text().is_empty() {
            self.idle_text(area, text, placeholder);
        }
        self.cursor = Some(rest.as_position());
    }

    pub fn set_cursor(&mut self, x: u16, y: u16) {
        self.cursor = Some(Position { x, y });
    }

    pub fn finish(self) -> (Hits, Option<Position>) {
        for cell in self
            .buffer
            .content
            .iter_mut()
            .filter(|cell| self.ascii && !cell.symbol().is_ascii())
        {
            cell.set_char(cell.symbol().chars().next().map_or('?', in_ascii));
        }
        (self.hits, self.cursor)
    }
}

fn in_ascii(c: char) -> char {
    match c {
        '╭' | '╮' | '╰' | '╯' => '+',
        '─' => '-',
        '│' => '|',
        '■' | '▰' => '#',
        '□' | '▱' => '-',
        '▣' => '=',
        '●' => '$',
        '◆' => '%',
        '✎' => '"',
        '▹' => '-',
        '▲' => '^',
        '·' => '.',
        '…' => '~',
        '▸' | '→' | '›' => '>',
        '←' | '‹' => '<',
        '▾' | '↓' | '▼' => 'v',
        '↑' => '^',
        '•' => '*',
        '✦' => '@',
        '✧' => 'o',
        _ => deunicode::deunicode_char(c)
            .and_then(|text| text.chars().next())
            .filter(char::is_ascii_graphic)
            .unwrap_or('?'),
    }
}

impl Pen<'_> {
    pub fn room(&self) -> usize {
        if self.area.is_empty() {
            0
        } else {
            self.area.width.into()
        }
    }

    /// Paints as much as fits, from the column that `start` gives for its width. Returns that width.
    fn paint(&mut self, text: &str, style: Style, start: impl FnOnce(u16) -> u16) -> usize {
        let y = self.area.y;
        match simple_width(text) {
            Some(0) => 0,
            // Nearly all text goes this way, which is several times quicker.
            Some(width) if width <= self.room() => {
                let first = self.buffer.index_of(start(width as u16), y);
                for (cell, c) in self.buffer.content[first..].iter_mut().zip(text.chars()) {
                    cell.set_char(c).set_style(style);
                }
                width
            }
            _ => {
                let text = cut(text, self.room());
                let width = width(&text);
                self.buffer.set_string(start(width as u16), y, text, style);
                width
            }
        }
    }

    pub fn put(&mut self, text: &str, style: Style) -> &mut Self {
        let left = self.area.left();
        let width = self.paint(text, style, |_| left);
        self.skip(width)
    }

    pub fn put_right(&mut self, text: &str, style: Style) -> &mut Self {
        let right = self.area.right();
        let width = self.paint(text, style, |width| right - width);
        self.skip_right(width)
    }

    pub fn skip(&mut self, columns: usize) -> &mut Self {
        let columns = columns.min(self.room()) as u16;
        self.area.x += columns;
        self.area.width -= columns;
        self
    }

    /// Skips so many columns, and returns them for something else to be drawn in.
    pub fn reserve(&mut self, columns: usize) -> Rect {
        let width = columns.min(self.room()) as u16;
        let reserved = Rect { width, ..self.area };
        self.skip(columns);
        reserved
    }

    pub fn skip_right(&mut self, columns: usize) -> &mut Self {
        self.area.width -= columns.min(self.room()) as u16;
        self
    }
}
