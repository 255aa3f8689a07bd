//! The boxes that open above the board: lists, forms, the loot prompt and plans.

use super::canvas::{Canvas, Styled, line};
use crate::commands::{Question, Row, RowKind, Table, cut, width};
use crate::tui::app::Tone;
use crate::tui::form::{Entry, Form};
use crate::tui::loot::Loot;
use crate::tui::mouse::Hit;
use crate::tui::overlay::Overlay;
use crate::tui::picker::Picker;
use crate::tui::plan::PlanView;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use std::ops::Range;

const USUAL_WIDTH: usize = 72;
const WIDEST: usize = 120;

pub fn draw(canvas: &mut Canvas, area: Rect, overlay: &Overlay) {
    match overlay {
        Overlay::List(picker) => list(canvas, area, picker),
        Overlay::Form(fields) => form(canvas, area, fields),
        Overlay::Loot(prompt) => loot(canvas, area, prompt),
        Overlay::Plan(view) => plan(canvas, area, view),
        Overlay::Prompt(_) => {}
    }
}

/// The width inside a box that would like `wanted`.
fn inner_width(area: Rect, wanted: usize) -> u16 {
    // A box that would leave only slivers of the board beside it takes the whole width.
    match wanted.clamp(USUAL_WIDTH, WIDEST) as u16 {
        width if width + 20 > area.width => area.width - 4,
        width => width,
    }
}

/// Draws a box with room for so many columns and lines, as far as they fit, and returns its inside.
fn popup(canvas: &mut Canvas, area: Rect, title: &str, width: u16, lines: usize) -> Rect {
    let height = (lines.min(area.height.into()) as u16 + 2).min(area.height);
    // The top stays put as the box grows and shrinks with what is typed.
    let y = area.y
        + if width + 4 == area.width {
            0
        } else {
            (area.height / 8).min(area.height - height)
        };
    let outer = Rect::new(area.x + (area.width - width - 4) / 2, y, width + 4, height);
    let accent = canvas.theme.accent;
    canvas.dim(area);
    canvas.clear(outer);
    canvas.frame(outer, accent);
    canvas.hits.add(outer, Hit::Overlay);
    if !title.is_empty() {
        canvas
            .pen(line(outer.inner(Margin::new(1, 0)), y))
            .put(&format!(" {} ", cut(title, width.into())), accent.bold());
    }
    outer.inner(Margin::new(2, 1))
}

/// Takes so many lines off the top of an area.
fn take(area: &mut Rect, lines: usize) -> Rect {
    let taken = Rect {
        height: lines.min(area.height.into()) as u16,
        ..*area
    };
    (area.y, area.height) = (area.y + taken.height, area.height - taken.height);
    taken
}

fn take_last(area: &mut Rect, lines: usize) -> Rect {
    let kept = take(area, usize::from(area.height).saturating_sub(lines));
    std::mem::replace(area, kept)
}

/// The rows to show in `height` lines, with the cursor's near the middle.
fn window(
    count: usize,
    cursor: usize,
    height: usize,
    lines_of: impl Fn(usize) -> usize,
) -> Range<usize> {
    let (mut start, mut end, mut used) = (cursor.min(count), cursor.min(count), 0);
    let (mut can_grow_down, mut can_grow_up) = (true, true);
    while can_grow_down || can_grow_up {
        can_grow_down &= end < count && (used == 0 || used + lines_of(end) <= height);
        if can_grow_down {
            (used, end) = (used + lines_of(end), end + 1);
        }
        can_grow_up &= start > 0 && used + lines_of(start - 1) <= height;
        if can_grow_up {
            (used, start) = (used + lines_of(start - 1), start - 1);
        }
    }
    start..end
}

fn note_more(canvas: &mut Canvas, inner: Rect, shown: &Range<usize>, count: usize) {
    canvas.note_more(line(inner, inner.bottom()), shown.start, count - shown.end);
}

pub fn styled(
    canvas: &Canvas,
    table: &Table,
    row: &Row,
    widths: &[usize],
    width: u16,
) -> Vec<Styled> {
    let style = match row.kind {
        RowKind::Titles => canvas.theme.accent,
        RowKind::Strong => Style::new().bold(),
        RowKind::Cells | RowKind::Prose => Style::new(),
    };
    table
        .lines(row, widths, width.into())
        .into_iter()
        .map(|text| (style, text))
        .collect()
}

/// Draws the rows around a cursor, each of which can be clicked, and returns which they were.
fn choices(
    canvas: &mut Canvas,
    mut area: Rect,
    count: usize,
    cursor: Option<usize>,
    lines: impl Fn(&Canvas, usize) -> Vec<Styled>,
) -> Range<usize> {
    let shown = window(count, cursor.unwrap_or(0), area.height.into(), |index| {
        lines(canvas, index).len()
    });
    for index in shown.clone() {
        let lines = lines(canvas, index);
        let row = take(&mut area, lines.len());
        canvas.lines(row, &lines);
        canvas.hits.add(row, Hit::Choice(index));
        if cursor == Some(index) && !row.is_empty() {
            let bar = Rect {
                x: row.x - 1,
                width: row.width + 2,
                ..row
            };
            canvas.pen(line(bar, bar.y)).put(">", Style::new());
            canvas.highlight(bar);
        }
    }
    shown
}

pub fn rows(canvas: &mut Canvas, area: Rect, picker: &Picker, with_cursor: bool) -> Range<usize> {
    let (table, widths) = (
        &picker.table,
        picker
            .table
            .narrowed(picker.widths.clone(), area.width.into()),
    );
    let lines = |canvas: &Canvas, index: usize| {
        styled(
            canvas,
            table,
            &table.rows[picker.shown[index]],
            &widths,
            area.width,
        )
    };
    choices(
        canvas,
        area,
        picker.shown.len(),
        with_cursor.then_some(picker.cursor),
        lines,
    )
}

fn list(canvas: &mut Canvas, area: Rect, picker: &Picker) {
    let table = &picker.table;
    let prose = table
        .rows
        .iter()
        .take(area.height.into())
        .filter(|row| row.kind == RowKind::Prose)
        .map(|row| width(&row.cells[0]).min(100));
    let width = inner_width(
        area,
        prose
            .chain([picker.widths.iter().map(|width| width + 2).sum()])
            .max()
            .unwrap_or(0),
    );
    let widths = table.narrowed(picker.widths.clone(), width.into());
    let lines: usize = table
        .rows
        .iter()
        .take(area.height.into())
        .map(|row| table.lines(row, &widths, width.into()).len())
        .sum();
    let inner = popup(
        canvas,
        area,
        &table.title,
        width,
        lines + usize::from(picker.query.is_some()),
    );
    let mut rest = inner;
    if let Some(query) = &picker.query {
        let (area, accent) = (take(&mut rest, 1), canvas.theme.accent);
        let area = canvas.pen(area).put("/ ", accent.bold()).area;
        canvas.text_box(area, query, "type to search", true);
        for titles in table
            .rows
            .first()
            .filter(|row| row.kind == RowKind::Titles)
            .iter()
        {
            canvas.lines(
                take(&mut rest, 1),
                &styled(canvas, table, titles, &widths, width),
            );
        }
    }
    let chosen = picker
        .chosen()
        .and_then(|row| table.rows[row].link.as_ref());
    let shown = rows(
        canvas,
        rest,
        picker,
        picker.query.is_some() || picker.cursor > 0 || chosen.is_some(),
    );
    if picker.shown.is_empty() {
        canvas.lines(rest, &[(canvas.theme.faint, "Nothing matches.".into())]);
    }
    note_more(canvas, inner, &shown, picker.shown.len());
}

/// Lines for the foot of a box, after a blank one, ending in "..." if there are too many.
fn footnote(mut lines: Vec<Styled>, most: usize) -> Vec<Styled> {
    if lines.len() >= most {
        let hidden = lines.split_off(most.saturating_sub(2)).len();
        lines.push((Style::new(), format!("and {hidden} more lines")));
    }
    if !lines.is_empty() {
        lines.insert(0, Styled::default());
    }
    lines
}

pub fn form(canvas: &mut Canvas, area: Rect, form: &Form) {
    let (width, theme) = (inner_width(area, 0), canvas.theme);
    let room = usize::from(area.height)
        .saturating_sub(2 + form.fields.len().min(usize::from(area.height) * 2 / 5));
    let mut preview = footnote(canvas.wrapped(&form.preview, width), room);
    if form
        .preview
        .first()
        .is_some_and(|(tone, _)| *tone == Tone::Good)
    {
        preview[0] = (
            theme.faint,
            format!("── preview {}", "─".repeat(usize::from(width) - 11)),
        );
    }
    let inner = popup(
        canvas,
        area,
        &form.title,
        width,
        form.fields.len() + preview.len(),
    );
    let mut rest = inner;
    canvas.lines(take_last(&mut rest, preview.len()), &preview);
    let label_width = form
        .fields
        .iter()
        .map(|field| crate::commands::width(&field.label))
        .max()
        .unwrap_or(0)
        .min(20);
    let shown = window(form.fields.len(), form.focus, rest.height.into(), |_| 1);
    for index in shown.clone() {
        let (field, focused, row) = (&form.fields[index], index == form.focus, take(&mut rest, 1));
        canvas.hits.add(row, Hit::Choice(index));
        let label = cut(&field.label, label_width);
        let mut pen = canvas.pen(Rect {
            x: row.x - 1,
            width: row.width + 1,
            ..row
        });
        pen.put(if focused { ">" } else { " " }, theme.accent.bold())
            .put(
                &label,
                if focused {
                    theme.accent.bold()
                } else {
                    Style::new()
                },
            );
        pen.skip(label_width + 2 - crate::commands::width(&label));
        match &field.entry {
            Entry::Choice {
                options, chosen, ..
            } if focused => {
                _ = pen.put(
                    &format!("← {} →", options[*chosen].0),
                    Style::new().reversed(),
                )
            }
            Entry::Choice {
                options, chosen, ..
            } => _ = pen.put(&options[*chosen].0, Style::new()),
            Entry::Text { text, .. } => {
                let area = pen.area;
                canvas.text_box(area, text, &field.hint, focused);
            }
        }
    }
    note_more(canvas, inner, &shown, form.fields.len());
}

fn loot(canvas: &mut Canvas, area: Rect, loot: &Loot) {
    const OFFERS: usize = 6;
    let (width, theme, height) = (
        inner_width(area, 0),
        canvas.theme,
        usize::from(area.height) - 2,
    );
    let widths = loot.readings.widths(width.into());
    let rows = loot.readings.rows.iter().zip(&loot.tones);
    let readings: Vec<_> = rows
        .flat_map(|(row, tone)| {
            loot.readings
                .lines(row, &widths, width.into())
                .into_iter()
                .map(|text| (canvas.style(*tone), text))
        })
        .collect();
    let preview = footnote(canvas.wrapped(&loot.preview, width), height / 3);
    // The part being typed is the last, so the first give way.
    let hidden = readings
        .len()
        .saturating_sub(height.saturating_sub(3 + preview.len()));
    let earlier = (hidden > 0).then(|| (theme.faint, format!("↑ {hidden} more")));
    let readings: Vec<_> = [earlier.unwrap_or_default()]
        .into_iter()
        .chain(readings.into_iter().skip(hidden))
        .collect();
    let readings = if loot.tones.is_empty() {
        Vec::new()
    } else {
        readings
    };
    let offers = loot
        .offers
        .rows
        .len()
        .min(OFFERS)
        .min(height.saturating_sub(3 + readings.len() + preview.len()));

    let mut rest = popup(
        canvas,
        area,
        &loot.title,
        width,
        1 + readings.len() + preview.len() + if offers > 0 { offers + 2 } else { 0 },
    );
    let example = if loot.buying {
        "rope, 6 torches, backpack"
    } else {
        "800 gp, 3 torches, ruby worth 500gp, silver idol 12 lb"
    };
    canvas.text_box(take(&mut rest, 1), &loot.text, example, true);
    canvas.lines(take(&mut rest, readings.len()), &readings);
    canvas.lines(take(&mut rest, preview.len()), &preview);
    if offers > 0 {
        canvas.lines(
            take(&mut rest, 2),
            &[Styled::default(), (theme.accent, "In the catalogue".into())],
        );
        let widths = loot.offers.widths(width.into());
        let lines = |canvas: &Canvas, index: usize| {
            styled(
                canvas,
                &loot.offers,
                &loot.offers.rows[index],
                &widths,
                width,
            )
        };
        choices(canvas, rest, loot.offers.rows.len(), loot.offer, lines);
    }
}

fn plan(canvas: &mut Canvas, area: Rect, view: &PlanView) {
    let title = match &view.question {
        Question::Pack { ditch: false, .. } => "What do we take?",
        Question::Pack { ditch: true, .. } => "What do we take, if we ditch cheap gear?",
        Question::Balance(_) => "Can we go faster?",
        Question::Shed { .. } => "What is cheapest to shed?",
        Question::Return(_) => "Loadout",
    };
    let (width, theme) = (inner_width(area, 96), canvas.theme);
    let proposal = match &view.answer {
        Ok(proposal) => proposal,
        Err(why) => {
            let lines = canvas.wrapped(
                &[(
                    if view.is_thinking() {
                        Tone::Faint
                    } else {
                        Tone::Bad
                    },
                    why.to_string(),
                )],
                width,
            );
            let inner = popup(canvas, area, title, width, lines.len());
            return canvas.lines(inner, &lines);
        }
    };
    let plan = &proposal.plan;
    let mut moves = Table::new("", "llll");
    for (index, step) in plan.moves.iter().enumerate() {
        let tick = if view.trimmed.contains(&index) {
            "[ ]"
        } else {
            "[x]"
        };
        moves.row([
            tick.into(),
            step.label.clone(),
            step.source.clone(),
            format!("→ {}", step.destination),
        ]);
    }
    let headline = canvas.wrapped(&[(Tone::Good, plan.headline.clone())], width);
    let notes: Vec<_> = plan
        .notes
        .iter()
        .map(|note| (Tone::Faint, note.clone()))
        .collect();
    let head = headline.len()
        + usize::from(!proposal.trade.is_empty())
        + usize::from(!plan.moves.is_empty());
    let room = usize::from(area.height)
        .saturating_sub(2 + head + plan.moves.len().min(usize::from(area.height) / 3));
    let foot = footnote(
        canvas.wrapped(view.outcome.iter().chain(&notes), width),
        room,
    );

    let inner = popup(
        canvas,
        area,
        title,
        width,
        head + plan.moves.len() + foot.len(),
    );
    let mut rest = inner;
    let mut top = take(&mut rest, head);
    canvas.lines(take(&mut top, headline.len()), &headline);
    let mut pen = canvas.pen(take(&mut top, 1));
    let chosen = proposal
        .trade
        .iter()
        .position(|(speed, _)| Some(*speed) == proposal.speed)
        .unwrap_or(0);
    for (speed, text) in proposal.trade_texts().skip(chosen.saturating_sub(2)) {
        match Some(speed) == proposal.speed {
            true => pen.put(&format!("[{text}]"), theme.accent.bold()),
            false => pen.put(&text, Style::new()),
        }
        .skip(3);
    }
    canvas.lines(take_last(&mut rest, foot.len()), &foot);
    let widths = moves.widths(width.into());
    let lines =
        |canvas: &Canvas, index: usize| styled(canvas, &moves, &moves.rows[index], &widths, width);
    let shown = choices(canvas, rest, plan.moves.len(), Some(view.cursor), lines);
    note_more(canvas, inner, &shown, plan.moves.len());
}
