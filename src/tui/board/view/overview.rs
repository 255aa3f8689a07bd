//! The whole party, one line each: load, speed, money, food and light.

use super::{gauge, header};
use crate::actions::lighting::is_burning_low;
use crate::party::text::grouped;
use crate::party::{Carrier, CarrierKind};
use crate::reports::supplies::how_long;
use crate::reports::{LoadChange, cut, width};
use crate::rules::Fare;
use crate::tui::board::scene::Scene;
use crate::tui::drawing::{BoardRow, Canvas, Hit, Styled, Tone, popup};
use crate::wording;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

const TITLES: [&str; 5] = ["Load", "Speed", "Money", "Food", "Light"];
const GAP: usize = 2;
const LEAST_GAUGE: usize = 10;
const LONGEST_GAUGE: usize = 40;
const TIER_WIDTH: usize = 20;

pub fn draw(canvas: &mut Canvas, area: Rect, scene: Scene) {
    let theme = canvas.theme;
    let carriers: Vec<_> = scene.party().carriers().collect();
    let summary = Tone::Plain.says(how_long(scene.ledger()));
    let summary = canvas.wrapped(&[summary], area.width - 4);
    let wanted = (carriers.len() + summary.len() + 4) as u16;
    let outer = Rect {
        height: wanted.min(area.height),
        ..area
    };
    let inner = popup::frame(canvas, outer, "The party");
    let mut rest = inner;
    let titles = popup::take(&mut rest, 1);
    canvas.lines(popup::take_last(&mut rest, summary.len()), &summary);

    let focus = scene.board.focus;
    let shown = popup::window(carriers.len(), focus, rest.height.into(), |_| 1);
    let changes = &scene.loads.shown()[shown.clone()];
    let rows = carriers[shown.clone()].iter().zip(changes);
    let cells: Vec<_> = rows
        .map(|(carrier, change)| cells(canvas, scene, carrier, change))
        .collect();
    let widths: [usize; 5] = std::array::from_fn(|column| {
        let widest = cells.iter().map(|row| width(&row[column].1)).max();
        widest
            .filter(|&most| most > 0)
            .map_or(0, |most| most.max(TITLES[column].len()))
    });
    let room =
        usize::from(inner.width).saturating_sub(widths.iter().map(|width| width + GAP).sum());
    let names = changes
        .iter()
        .map(|change| 2 + width(&change.name))
        .max()
        .unwrap_or(0)
        .min(room);
    let spare = (room - names).saturating_sub(GAP);
    let tier = if spare >= LEAST_GAUGE * 2 + TIER_WIDTH {
        TIER_WIDTH
    } else {
        0
    };
    let bar = if spare >= LEAST_GAUGE {
        (spare - tier).min(LONGEST_GAUGE)
    } else {
        0
    };

    // Returns the room that it leaves for the gauge.
    let draw_cells = |canvas: &mut Canvas, row: Rect, cells: &[Styled; 5]| {
        let mut pen = canvas.pen(row);
        pen.skip(names);
        let mut gauge = row;
        for (column, ((style, text), &room)) in cells.iter().zip(&widths).enumerate() {
            if room > 0 {
                pen.skip(GAP + room - width(text)).put(text, *style);
            }
            if column == 0 && bar > 0 {
                gauge = pen.skip(GAP).area;
                pen.skip(bar + tier);
            }
        }
        Rect {
            width: bar as u16,
            ..gauge
        }
    };
    let headings = TITLES.map(|title| (theme.accent, title.to_owned()));
    let headings = std::array::from_fn(|column| match widths[column] {
        0 => Styled::default(),
        _ => headings[column].clone(),
    });
    draw_cells(canvas, titles, &headings);
    for (((pane, change), cells), row) in shown.clone().zip(changes).zip(&cells).zip(rest.rows()) {
        let key = format!("{:2}", scene.jump_key(canvas.keymap, pane));
        let name_style = if carriers[pane].hidden {
            theme.secret
        } else {
            Style::new()
        };
        let name = cut(&change.name, names.saturating_sub(2));
        canvas
            .pen(row)
            .put(&key, theme.accent)
            .put(&name, name_style);
        let bar = draw_cells(canvas, row, cells);
        if let Some(burden) = &change.after.burden {
            gauge::draw(canvas, bar, scene.rules(), burden, change);
            let after = Rect {
                x: bar.right(),
                width: tier as u16,
                ..bar
            };
            canvas.pen(after).skip(GAP).put(&change.tier, theme.faint);
        }
        let whole = row.outer(Margin::new(1, 0));
        canvas.hits.add(whole, Hit::Row(change.id, BoardRow::Name));
        if pane == focus {
            canvas.point_at(whole);
        }
    }
    popup::note_more(canvas, inner, &shown, carriers.len());
}

/// In the order of [`TITLES`].
fn cells(canvas: &Canvas, scene: Scene, carrier: &Carrier, change: &LoadChange) -> [Styled; 5] {
    let theme = canvas.theme;
    let ledger = scene.ledger();
    let rules = scene.rules();
    let none = || (theme.border, "–".to_owned());
    let purse = scene.loads.purse(carrier.id);
    let food = match ledger.food(Fare::Ration, [carrier]) {
        0 if carrier.kind == CarrierKind::Character => (theme.fair, "none".into()),
        0 => none(),
        days => (Style::new(), format!("{} d", grouped(days))),
    };
    let supply = wording::light_supply(&ledger.light_supply([carrier]));
    let light = match (carrier.items().find(|item| item.is_burning()), supply) {
        (Some(flame), Some(supply)) if is_burning_low(flame) => {
            (theme.fair.bold(), format!("lit! {supply}"))
        }
        (Some(_), Some(supply)) => (theme.fair, format!("lit, {supply}")),
        (Some(_), None) => (theme.fair, "lit".into()),
        (None, Some(supply)) => (Style::new(), supply),
        (None, None) => none(),
    };
    [
        (Style::new(), change.glance(rules)),
        (
            header::speed_style(&theme, change).bold(),
            change.speed.clone(),
        ),
        purse.map_or_else(none, |coins| (Style::new(), rules.show_price(coins))),
        food,
        light,
    ]
}
