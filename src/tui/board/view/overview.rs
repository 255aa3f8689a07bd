//! The whole party, one line each: load, speed, money, food and light.

use super::{gauge, header};
use crate::party::text::grouped;
use crate::reports::{cut, width};
use crate::tui::board::provisions::Flame;
use crate::tui::board::scene::Scene;
use crate::tui::config::Theme;
use crate::tui::drawing::{BoardRow, Canvas, Hit, Styled, Tone, popup};

use crate::wording;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

const TITLES: [&str; 5] = ["Load", "Speed", "Money", "Food", "Light"];
/// Below this, figures are shortened and columns close up.
const NARROW: u16 = 64;
const KEY_WIDTH: usize = 2;
const LEAST_NAME: usize = 5;
const LEAST_GAUGE: usize = 10;
const LONGEST_GAUGE: usize = 40;
const TIER_WIDTH: usize = 20;

/// In the order of [`TITLES`].
type Cells = [Styled; 5];

pub fn draw(canvas: &mut Canvas, area: Rect, scene: Scene) {
    let theme = canvas.theme;
    let count = scene.party().carriers().len();
    let provisions = scene.loads.provisions(scene.ledger());
    let summary = Tone::Plain.says(&provisions.summary);
    let summary = canvas.wrapped(&[summary], area.width - 4);
    let height = ((count + summary.len() + 2) as u16).min(area.height.saturating_sub(2));
    let inner = popup::frame(canvas, area, "The party");
    let mut rest = Rect { height, ..inner };
    let titles = popup::take(&mut rest, 1);
    canvas.lines(popup::take_last(&mut rest, summary.len()), &summary);

    let shown = popup::window(count, scene.board.focus, rest.height.into(), |_| 1);
    let members = scene.party().carriers().zip(scene.loads.shown());
    let members: Vec<_> = members.skip(shown.start).take(shown.len()).collect();
    let is_narrow = inner.width < NARROW;
    let cells_of = |pane| cells(theme, scene, pane, is_narrow);
    let cells: Vec<_> = shown.clone().map(cells_of).collect();
    let names = members.iter().map(|(carrier, _)| width(&carrier.name));
    let columns = Columns::of(inner.width, names.max().unwrap_or(0), &cells);
    columns.draw(
        canvas,
        titles,
        &TITLES.map(|title| (theme.accent, title.into())),
    );
    for (index, row) in rest.rows().enumerate().take(shown.len()) {
        let pane = shown.start + index;
        let (carrier, change) = members[index];
        let name_style = if carrier.hidden {
            theme.secret
        } else {
            Style::new()
        };
        let key = format!("{:KEY_WIDTH$}", scene.jump_key(canvas.keymap, pane));
        canvas
            .pen(row)
            .put(&key, theme.accent)
            .put(&cut(&carrier.name, columns.names), name_style);
        let (bar, tier) = columns.draw(canvas, row, &cells[index]);
        if let Some(burden) = &change.after.burden {
            gauge::draw(canvas, bar, scene.rules(), burden, change);
            canvas
                .pen(tier)
                .skip(columns.gap)
                .put(&change.tier, theme.faint);
        }
        let whole = row.outer(Margin::new(1, 0));
        canvas.hits.add(whole, Hit::Row(carrier.id, BoardRow::Name));
        if pane == scene.board.focus {
            canvas.point_at(whole);
        }
    }
    popup::note_more(canvas, inner, &shown, count);
}

/// Widths. The figures come first, then the names, and a gauge and the tier have what is left.
struct Columns {
    gap: usize,
    names: usize,
    figures: [usize; 5],
    gauge: usize,
    tier: usize,
}

impl Columns {
    fn of(room: u16, longest_name: usize, cells: &[Cells]) -> Self {
        let gap = if room < NARROW { 1 } else { 2 };
        let figures: [usize; 5] = std::array::from_fn(|column| {
            let widest = cells.iter().map(|row| width(&row[column].1)).max();
            let widest = widest.filter(|&widest| widest > 0);
            widest.map_or(0, |widest| gap + widest.max(TITLES[column].len()))
        });
        let room = usize::from(room).saturating_sub(KEY_WIDTH + figures.iter().sum::<usize>());
        let names = longest_name.min(room.max(LEAST_NAME));
        let spare = room.saturating_sub(names + gap);
        let tier = if spare >= 2 * LEAST_GAUGE + TIER_WIDTH {
            TIER_WIDTH
        } else {
            0
        };
        let gauge = if spare >= LEAST_GAUGE {
            (spare - tier).min(LONGEST_GAUGE)
        } else {
            0
        };
        Self {
            gap,
            names,
            figures,
            gauge,
            tier,
        }
    }

    /// Returns the room that it leaves after the load, for the gauge and for the tier.
    fn draw(&self, canvas: &mut Canvas, row: Rect, cells: &Cells) -> (Rect, Rect) {
        let mut pen = canvas.pen(row);
        pen.skip(KEY_WIDTH + self.names);
        let mut left = <(Rect, Rect)>::default();
        for (column, ((style, text), &room)) in cells.iter().zip(&self.figures).enumerate() {
            if room > 0 {
                pen.skip(room - width(text)).put(text, *style);
            }
            if column == 0 && self.gauge > 0 {
                left = (
                    pen.skip(self.gap).reserve(self.gauge),
                    pen.reserve(self.tier),
                );
            }
        }
        left
    }
}

fn cells(theme: Theme, scene: Scene, pane: usize, is_narrow: bool) -> Cells {
    let change = &scene.loads.shown()[pane];
    let has = &scene.loads.provisions(scene.ledger()).each[pane];
    let rules = scene.rules();
    let none = || (theme.border, "–".to_owned());
    let load = if is_narrow {
        change.bare_glance(rules)
    } else {
        change.glance(rules)
    };
    let speed = match change
        .after
        .speed()
        .filter(|_| is_narrow && !change.speed.is_empty())
    {
        Some(speed) => wording::terse_speed(speed, rules),
        None => change.speed.clone(),
    };
    let purse = scene.loads.purse(change.id).map(|coins| match is_narrow {
        true => wording::rough_worth(coins, rules),
        false => rules.show_price(coins),
    });
    let food = match has.days_of_food {
        0 if has.eats => (theme.bad, "none".into()),
        0 => none(),
        days => (Style::new(), format!("{} d", grouped(days))),
    };
    let light = match (has.flame, &has.light) {
        (Some(Flame::Low), _) => (theme.bad.bold(), "low!".into()),
        (Some(_), Some(supply)) if !is_narrow => (theme.accent.bold(), format!("lit, {supply}")),
        (Some(_), _) => (theme.accent.bold(), "lit".into()),
        (None, Some(supply)) => (Style::new(), supply.clone()),
        (None, None) => none(),
    };
    [
        (Style::new(), load),
        (header::speed_style(&theme, change).bold(), speed),
        purse.map_or_else(none, |coins| (Style::new(), coins)),
        food,
        light,
    ]
}
