//! The top of a pane: the carrier's name, its gauge and its figures.

use super::gauge;
use crate::actions::typed::word_for;
use crate::party::{Carrier, CarrierId, CarrierKind, Item, Measure, Power};
use crate::reports::{LoadChange, cut, width};
use crate::rules::{Burden, Ledger, Rules};
use crate::tui::board::scene::Scene;
use crate::tui::drawing::{BoardRow, Canvas, line};
use crate::wording;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use std::cmp::Ordering;

pub fn title(canvas: &mut Canvas, area: Rect, scene: Scene, index: usize, carrier: &Carrier) {
    let theme = canvas.theme;
    let is_focused = scene.board.focus == index;
    let has_cursor = is_focused && scene.board.row() == BoardRow::Name;
    let style = if has_cursor {
        Style::reset().bold().reversed()
    } else if is_focused {
        theme.accent.bold()
    } else {
        Style::reset().bold()
    };
    let key = scene.jump_key(canvas.keymap, index);
    let name = cut(&carrier.name, usize::from(area.width) - 10);
    let mut pen = canvas.pen(area.inner(Margin::new(1, 0)));
    pen.put(if has_cursor { ">" } else { "" }, style)
        .put(&format!(" {key}{name} "), style);
    let ledger = scene.loads.after_drop().unwrap_or(scene.ledger());
    let about = about(
        ledger,
        ledger.party().carrier(carrier.id).unwrap_or(carrier),
    );
    if let Some(marks) = wording::secrets::carrier_marks(carrier) {
        pen.put(&marks, Style::reset().patch(theme.secret))
            .put(" ", Style::reset());
    }
    if !about.is_empty() {
        pen.put(
            &format!("· {} ", about.join(" · ")),
            Style::reset().patch(theme.faint),
        );
    }
}

fn about(ledger: &Ledger, carrier: &Carrier) -> Vec<String> {
    let body = &carrier.body;
    let link = |verb: &str, id: Option<CarrierId>| {
        Some(format!("{verb} {}", ledger.party().carrier(id?).ok()?.name))
    };
    let what = match carrier.kind {
        CarrierKind::Character => {
            let is_gift = |power: &Power| matches!(power, Power::Strength(_) | Power::Stronger(..));
            let mut worn = ledger.rules().working(carrier).flat_map(Item::powers);
            let for_now = if !body.boosts.is_empty() {
                " for now"
            } else if worn.any(is_gift) {
                " ✦"
            } else {
                ""
            };
            ledger
                .rules()
                .strength(carrier)
                .map(|strength| format!("Str {}{for_now}", ledger.rules().show_strength(strength)))
        }
        _ if carrier.id == CarrierId::GROUND => None,
        CarrierKind::Stash if carrier.is_the_partys() => Some("the party's".into()),
        kind => Some(
            carrier
                .like
                .as_ref()
                .map_or_else(|| word_for(&kind), |like| like.to_lowercase()),
        ),
    };
    let parts = [
        carrier.away.then(|| "away".into()),
        what,
        link("on", carrier.rides),
        link("pulls", carrier.pulls),
        carrier.player.as_ref().map(|player| player.to_string()),
    ];
    let station = wording::station(carrier).into_iter().map(String::from);
    station.chain(parts.into_iter().flatten()).collect()
}

pub fn figures(canvas: &mut Canvas, area: Rect, scene: Scene, change: &LoadChange) {
    let theme = canvas.theme;
    let Some(burden) = &change.after.burden else {
        return stash_figures(canvas, area, scene, change);
    };
    let speed_style = match change.after.going().cmp(&change.before.going()) {
        Ordering::Less => theme.bad,
        Ordering::Equal => Style::new(),
        Ordering::Greater => theme.good,
    };
    let mut pen = canvas.pen(line(area, area.y));
    pen.put_right(&change.speed, speed_style.bold())
        .put_right(" ", Style::new());
    if width(&change.load) <= pen.room() {
        pen.put(&change.load, Style::new().bold());
    } else {
        pen.put(&change.bare_load(scene.rules()), Style::new().bold());
    }
    let draw = match scene.rules().measure() {
        Measure::Slots => gauge::draw_slots,
        Measure::Pounds | Measure::Bulk => gauge::draw,
    };
    draw(
        canvas,
        line(area, area.y + 1),
        burden,
        change.before.load,
        change.after.load,
    );

    let margin = margin(scene.rules(), change, burden);
    let cause = burden
        .cause
        .as_ref()
        .map(|cause| format!(" by {}", wording::cause(cause)))
        .unwrap_or_default();
    let mut pen = canvas.pen(line(area, area.y + 2));
    let is_only_slowed = burden.cause.is_some() && burden.floor.is_none();
    pen.put(
        if is_only_slowed {
            "Slowed"
        } else {
            &change.tier
        },
        speed_style,
    );
    // The reason matters more than the margin, when there is room for only one.
    if width(&cause) + width(&margin) < pen.room() {
        pen.put_right(&margin, theme.faint);
    }
    pen.put(&cause, Style::new());
}

/// How far the load is from the next tier, or past the last one if the drop would cross it.
fn margin(rules: &Rules, change: &LoadChange, burden: &Burden) -> String {
    let load = change.after.load;
    let worsens = change
        .before
        .burden
        .as_ref()
        .is_some_and(|before| before.severity < burden.severity);
    if rules.measure() == Measure::Slots
        && let Some(most) = burden.limits.max_load()
    {
        return match load.cmp(&most) {
            Ordering::Less => format!("{} free", rules.show_bare_load(most - load)),
            Ordering::Equal => "none free".into(),
            Ordering::Greater => format!("{} over", rules.show_bare_load(load - most)),
        };
    }
    match (burden.ceiling, burden.floor) {
        (Some(ceiling), _) if !worsens || burden.cause.is_some() => {
            format!("{} left", rules.show_bare_load(ceiling - load))
        }
        (_, Some(floor)) => format!("{} over", rules.show_bare_load(load - floor)),
        _ => String::new(),
    }
}

fn stash_figures(canvas: &mut Canvas, area: Rect, scene: Scene, change: &LoadChange) {
    let theme = canvas.theme;
    let worth = scene
        .loads
        .worth(change.id)
        .map(|worth| format!("Worth {}", scene.rules().show_money(worth)));
    canvas
        .pen(line(area, area.y))
        .put(&change.load, Style::new().bold());
    canvas
        .pen(line(area, area.y + 1))
        .put(&"─".repeat(area.width.into()), theme.border);
    canvas
        .pen(line(area, area.y + 2))
        .put(worth.as_deref().unwrap_or("Weighs on nobody"), theme.faint);
}
