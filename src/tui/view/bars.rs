//! The one-line bars: the title, the strip of the whole party, and the hints.

use super::canvas::Canvas;
use super::pane::jump_key;
use crate::commands::{Shift, cut, width};
use crate::party::{Speed, text};
use crate::tui::App;
use crate::tui::board::Row;
use crate::tui::hints::Hint;
use crate::tui::mouse::Hit;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

/// The party's pace before and after the drop.
pub fn paces(app: &App) -> Option<(Speed, Speed)> {
    let travellers: Vec<_> = app
        .ledger()
        .travellers()
        .map(|carrier| carrier.id)
        .collect();
    let shifts = || {
        app.shifts()
            .iter()
            .filter(|shift| travellers.contains(&shift.id))
    };
    shifts()
        .filter_map(|shift| shift.before.speed())
        .min()
        .zip(shifts().filter_map(|shift| shift.after.speed()).min())
}

pub fn title(canvas: &mut Canvas, area: Rect, app: &App) {
    let (theme, rules, store) = (canvas.theme, app.ledger().rules(), &app.session.store);
    let (state, style) = match app.session.scratch_edits() {
        Some(edits) => (
            format!("trying: {}", text::counted(edits, "edit")),
            theme.accent.bold().reversed(),
        ),
        None if store.trouble.is_some() => ("file unreadable".into(), theme.bad.bold()),
        None if app.session.is_view_only() => ("read-only".into(), theme.accent),
        None if store.write_failed => ("WRITE FAILED".into(), theme.bad.bold()),
        None => ("saved".into(), theme.faint),
    };
    let mut pen = canvas.pen(area.inner(Margin::new(1, 0)));
    pen.put_right(&state, style);
    if let Some((before, after)) = paces(app) {
        let change = if before == after {
            String::new()
        } else {
            format!("{} → ", rules.show_speed(before))
        };
        pen.put_right(" · ", theme.faint)
            .put_right(&(change + &rules.show_speed(after)), Style::new().bold())
            .put_right(" party moves ", Style::new());
    }
    pen.put(&app.party().settings().name, Style::new().bold());
    if width(rules.name()) + 3 <= pen.room() {
        pen.put(" · ", theme.faint).put(rules.name(), theme.faint);
    }
}

/// Everyone, as fully as fits: with loads, without, with shorter names, and at last only those near the cursor.
pub fn strip(canvas: &mut Canvas, area: Rect, app: &App) {
    let (theme, rules, room) = (canvas.theme, app.ledger().rules(), usize::from(area.width));
    let terse = |speed| rules.show_speed(speed).replace(" ft", "'");
    let chips = |detail: u8, name_width: usize| -> Vec<[String; 3]> {
        let chip = |(pane, shift): (usize, &Shift)| {
            let (load, speed) = (|| shift.after.shown_load(rules), shift.after.speed());
            let figures = match (detail, speed) {
                (3, Some(speed)) => {
                    format!(
                        " {} {}, {}",
                        load(),
                        rules.shown_unit(),
                        rules.show_speed(speed)
                    )
                }
                (3, None) => format!(" {} {}", load(), rules.shown_unit()),
                (2, Some(speed)) => format!(" {} {}", load(), terse(speed)),
                (2, None) => format!(" {}", load()),
                (1, Some(speed)) => format!(" {}", terse(speed)),
                _ => String::new(),
            };
            [
                jump_key(canvas, app, pane),
                cut(&shift.name, name_width).into_owned(),
                figures,
            ]
        };
        app.shifts().iter().enumerate().map(chip).collect()
    };
    let length = |chips: &[[String; 3]], gap: usize| {
        chips
            .iter()
            .map(|chip| chip.iter().map(|part| width(part)).sum::<usize>() + gap)
            .sum::<usize>()
    };
    let mut styles = [(3, 16), (2, 16), (1, 16), (1, 8), (1, 5), (0, 8), (0, 5)]
        .into_iter()
        .map(|(detail, name_width)| chips(detail, name_width));
    let chips = styles
        .find(|chips| length(chips, 2) <= room)
        .unwrap_or_else(|| chips(1, 9));
    let gap = if length(&chips, 4) <= room { 4 } else { 2 };
    let fits_from = |first: usize| {
        length(&chips[first..(app.board.focus + 2).min(chips.len())], gap) + 5 <= room
    };
    let first = if length(&chips, gap) <= room {
        0
    } else {
        (0..app.board.focus)
            .find(|&first| fits_from(first))
            .unwrap_or(app.board.focus)
    };

    let (slowest, mut x) = (paces(app).map(|(_, after)| after), area.x + 1);
    if first > 0 {
        x = canvas
            .pen(Rect { x, ..area })
            .put("‹ ", theme.accent)
            .area
            .x;
    }
    for (pane, [key, name, figures]) in chips.iter().enumerate().skip(first) {
        let chip = Rect {
            x,
            width: length(&chips[pane..=pane], 0) as u16,
            ..area
        };
        if chip.right() + if pane + 1 < chips.len() { 4 } else { 0 } > area.right() {
            canvas
                .pen(area)
                .put_right(&format!("+{} ", chips.len() - pane), theme.accent);
            break;
        }
        let name_style = if pane == app.board.focus {
            Style::new().bold().underlined()
        } else {
            Style::new()
        };
        let sets_pace = app.shifts()[pane].after.speed() == slowest && slowest.is_some();
        canvas
            .pen(chip)
            .put(key, theme.accent)
            .put(name, name_style)
            .put(figures, if sets_pace { Style::new() } else { theme.faint });
        canvas
            .hits
            .add(chip, Hit::Row(app.shifts()[pane].id, Row::Name));
        x = chip.right() + gap as u16;
    }
}

pub fn hints(canvas: &mut Canvas, area: Rect, hints: &[Hint]) {
    const GAP: usize = 2;
    let keys = |(actions, label): &Hint| {
        (
            actions
                .iter()
                .map(|&action| canvas.keymap.short(action))
                .collect::<String>(),
            *label,
            actions[0],
        )
    };
    let mut hints: Vec<_> = hints
        .iter()
        .map(keys)
        .filter(|(keys, ..)| !keys.is_empty())
        .collect();
    let mut length: usize = hints
        .iter()
        .map(|(keys, label, _)| width(keys) + 1 + label.len() + GAP)
        .sum();
    while length > usize::from(area.width) + 1 && hints.len() > 1 {
        let (keys, label, _) = hints.remove(hints.len() - 2);
        length -= width(&keys) + 1 + label.len() + GAP;
    }
    let (accent, mut x) = (canvas.theme.accent, area.x + 1);
    for (keys, label, action) in hints {
        let end = canvas
            .pen(Rect { x, ..area })
            .put(&keys, accent.bold())
            .skip(1)
            .put(label, Style::new())
            .area
            .x;
        canvas.hits.add(
            Rect {
                x,
                width: end.saturating_sub(x),
                ..area
            },
            Hit::Hint(action),
        );
        x = end + GAP as u16;
    }
}
