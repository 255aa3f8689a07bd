//! The bar or the boxes that show a load against its limits.

use crate::party::Measure;
use crate::reports::LoadChange;
use crate::rules::{Burden, Load, Rules};
use crate::tui::config::Theme;
use crate::tui::drawing::Canvas;
use ratatui::layout::Rect;
use ratatui::style::Style;

pub fn draw(canvas: &mut Canvas, area: Rect, rules: &Rules, burden: &Burden, change: &LoadChange) {
    let draw = match rules.measure() {
        Measure::Slots => draw_slots,
        Measure::Pounds | Measure::Bulk => draw_bar,
    };
    draw(canvas, area, burden, change.before.load, change.after.load);
}

fn colour(theme: &Theme, burden: &Burden) -> Style {
    match burden.severity {
        _ if burden.tier.barred => theme.bad,
        _ if !burden.tier.slows() => theme.good,
        ..0.5 => theme.fair,
        _ => theme.bad,
    }
}

/// A box for each slot, and one for each that is too many. Too many to show are a bar.
fn draw_slots(canvas: &mut Canvas, area: Rect, burden: &Burden, before: Load, after: Load) {
    let count = |load: Load| usize::try_from(load.count_of(Load::whole(1))).unwrap_or(usize::MAX);
    let slots = count(burden.limits.max_load().unwrap_or_default());
    let (least, most) = (count(before.min(after)), count(before.max(after)));
    let room = usize::from(area.width);
    if slots >= room {
        return draw_bar(canvas, area, burden, before, after);
    }
    let gap = if 2 * most.max(slots) <= room + 1 {
        " "
    } else {
        ""
    };
    let theme = canvas.theme;
    let mut pen = canvas.pen(area);
    for slot in 0..most.max(slots).min(room) {
        let (shape, style) = match slot {
            _ if slot >= most => ("□", theme.faint),
            _ if slot >= least => ("▣", theme.accent),
            _ if slot >= slots => ("✕", theme.bad),
            _ => ("■", colour(&theme, burden)),
        };
        pen.put(shape, style).put(gap, Style::new());
    }
}

/// Each tier has cells of its own, so a load is never drawn on the wrong side of a bound.
fn draw_bar(canvas: &mut Canvas, area: Rect, burden: &Burden, before: Load, after: Load) {
    let bounds: Vec<_> = burden
        .limits
        .bounds
        .iter()
        .map(|&bound| (bound + burden.slack).grains().max(0))
        .collect();
    let cells = i128::from(area.width) + 1 - 2 * bounds.len() as i128;
    let Some(&max) = bounds.last().filter(|_| cells >= 0) else {
        return;
    };
    let least = before.min(after).grains();
    let most = before.max(after).grains();
    let fill = colour(&canvas.theme, burden);
    let border = canvas.theme.border;
    let mut pen = canvas.pen(area);
    let edge = |bound: i128| bound.saturating_mul(cells).checked_div(max).unwrap_or(0);
    for (from, to) in [0]
        .into_iter()
        .chain(bounds.iter().copied())
        .zip(bounds.iter().copied())
    {
        let length = 1 + edge(to) - edge(from);
        let reached = |load: i128| match to - from {
            0 => length * i128::from(load > to),
            span => {
                num_integer::div_ceil((load.clamp(from, to) - from).saturating_mul(length), span)
            }
        } as usize;
        let solid = reached(least);
        let changing = reached(most) - solid;
        pen.put(&"■".repeat(solid), fill)
            .put(&"□".repeat(changing), fill);
        pen.put(
            &"·".repeat((length as usize).saturating_sub(solid + changing)),
            border,
        );
        if pen.room() > 0 {
            pen.put("│", border);
        }
    }
}
