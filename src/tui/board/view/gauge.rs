//! The bar that shows a load against its tier bounds.

use crate::rules::{Burden, Load};
use crate::tui::config::Theme;
use crate::tui::drawing::Canvas;
use ratatui::layout::Rect;
use ratatui::style::Style;

pub fn colour(theme: &Theme, burden: &Burden) -> Style {
    match burden.severity {
        _ if !burden.tier.slows() => theme.good,
        ..0.5 => theme.fair,
        _ => theme.bad,
    }
}

/// Each tier has cells of its own, so a load is never drawn on the wrong side of a bound.
pub fn draw(canvas: &mut Canvas, area: Rect, burden: &Burden, before: Load, after: Load) {
    let bounds: Vec<_> = burden
        .limits
        .bounds
        .iter()
        .map(|bound| bound.grains().max(0))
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
        pen.put(&"█".repeat(solid), fill)
            .put(&"▒".repeat(changing), fill);
        pen.put(
            &"·".repeat((length as usize).saturating_sub(solid + changing)),
            border,
        );
        if pen.room() > 0 {
            pen.put("┃", Style::new());
        }
    }
}
