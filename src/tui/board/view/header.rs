//! A pane's borders and its line of figures: the name and purse, the load and speed, and the tier.

use super::gauge;
use crate::actions::typed::word_for;
use crate::party::{Carrier, CarrierId, CarrierKind, Item, Measure, Place, Power, Spot};
use crate::reports::{LoadChange, cut, width};
use crate::rules::{Burden, Cause, Ledger, Load, Rules};
use crate::tui::board::scene::Scene;
use crate::tui::config::Theme;
use crate::tui::drawing::{BoardRow, Canvas, Hit, Pen};
use crate::wording;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use std::cmp::Ordering;
use std::iter;

/// The unit gives way before the gauge is shorter than this.
const LEAST_GAUGE: usize = 12;
const LONGEST_GAUGE: usize = 60;

pub fn title(canvas: &mut Canvas, area: Rect, scene: Scene, index: usize, carrier: &Carrier) {
    let theme = canvas.theme;
    let is_focused = scene.board.focus == index;
    let has_cursor = is_focused && scene.board.row() == BoardRow::Name;
    let style = if has_cursor {
        Style::reset().bold().reversed()
    } else if is_focused {
        Style::reset().patch(theme.accent).bold()
    } else {
        Style::reset().bold()
    };
    canvas.hits.add(area, Hit::Row(carrier.id, BoardRow::Name));
    let key = scene.jump_key(canvas.keymap, index);
    let marks = wording::secrets::carrier_marks(carrier);
    let mut pen = canvas.pen(area.inner(Margin::new(1, 0)));
    let coins = scene.loads.purse(carrier.id);
    if coins.is_some() || carrier.kind == CarrierKind::Character {
        let coins = wording::purse(coins.unwrap_or_default(), scene.rules());
        pen.put_right(&format!(" {coins} "), Style::reset())
            .put_right(" ●", Style::reset().patch(theme.coin));
    }
    let taken = 4 + width(&key) + marks.as_ref().map_or(0, |marks| 1 + width(marks));
    let name = cut(&carrier.name, pen.room().saturating_sub(taken));
    pen.put(if has_cursor { ">" } else { "" }, style)
        .put(&format!(" {key}{name} "), style);
    if let Some(marks) = marks {
        pen.put(&marks, Style::reset().patch(theme.secret))
            .put(" ", Style::reset());
    }
    let ledger = scene.loads.after_drop().unwrap_or(scene.ledger());
    for fact in about(
        ledger,
        ledger.party().carrier(carrier.id).unwrap_or(carrier),
    ) {
        put_whole(
            &mut pen,
            &format!("· {fact} "),
            Style::reset().patch(theme.faint),
        );
    }
}

/// Or not at all.
fn put_whole(pen: &mut Pen, text: &str, style: Style) {
    if width(text) <= pen.room() {
        pen.put(text, style);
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
        link("on", carrier.rides),
        link("pulls", carrier.pulls),
        what,
        carrier.player.as_ref().map(|player| player.to_string()),
    ];
    let station = wording::station(carrier).into_iter().map(String::from);
    station.chain(parts.into_iter().flatten()).collect()
}

pub fn speed_style(theme: &Theme, change: &LoadChange) -> Style {
    let burden = change.after.burden.as_ref();
    match change.after.going().cmp(&change.before.going()) {
        Ordering::Less => theme.bad,
        Ordering::Greater => theme.good,
        Ordering::Equal if burden.is_some_and(|burden| burden.tier.barred) => theme.bad,
        Ordering::Equal => Style::new(),
    }
}

/// "79.9 lb ■■■·│···│··· 30 ft". A stash has its worth in place of a gauge and a speed.
pub fn figures(canvas: &mut Canvas, area: Rect, scene: Scene, change: &LoadChange) {
    let theme = canvas.theme;
    let rules = scene.rules();
    let mut pen = canvas.pen(area);
    let load = change.glance(rules);
    let Some(burden) = &change.after.burden else {
        let bare = change.bare_glance(rules);
        if let Some(worth) = scene.loads.worth(change.id) {
            let worth = format!(" worth {}", wording::rough_worth(worth, rules));
            if width(&worth) + width(&bare) <= pen.room() {
                pen.put_right(&worth, theme.faint);
            }
        }
        let fitting = if width(&load) <= pen.room() {
            &load
        } else {
            &bare
        };
        pen.put(fitting, Style::new().bold());
        return;
    };
    let speed = change.brief_speed(rules);
    if !speed.is_empty() {
        pen.put_right(&speed, speed_style(&theme, change).bold())
            .skip_right(1);
    }
    let has_room = width(&load) + LEAST_GAUGE < pen.room();
    let load = if has_room {
        load
    } else {
        change.bare_glance(rules)
    };
    let bar = pen
        .put(&load, Style::new().bold())
        .skip(1)
        .reserve(LONGEST_GAUGE);
    gauge::draw(canvas, bar, rules, burden, change);
}

/// "Encumbered · 15.5 over", on what is left of the bottom border.
pub fn tier(canvas: &mut Canvas, area: Rect, scene: Scene, change: &LoadChange, carrier: &Carrier) {
    let theme = canvas.theme;
    let Some(burden) = change.after.burden.as_ref().filter(|_| !carrier.fallen) else {
        return;
    };
    // Armour that slows someone is not to blame for a tier that their load has brought.
    let is_loaded = burden.floor.is_some() && !burden.is_tier_by_armour;
    let is_to_blame = |cause: &&Cause| !(is_loaded && matches!(cause, Cause::Gear(_)));
    let cause = burden.cause.as_ref().filter(is_to_blame);
    let is_only_slowed = cause.is_some() && burden.floor.is_none() && !burden.is_tier_by_armour;
    let tier = if is_only_slowed {
        "Slowed"
    } else {
        burden.tier.short()
    };
    let faint = Style::reset().patch(theme.faint);
    let mut pen = canvas.pen(area);
    pen.put(
        &format!(" {tier} "),
        Style::reset().patch(speed_style(&theme, change)),
    );
    let hands = Spot::On(carrier.id, Place::Hands);
    if carrier.kind == CarrierKind::Character && scene.ledger().scale(carrier).is_overfull(hands) {
        put_whole(
            &mut pen,
            "· hands too full! ",
            Style::reset().patch(theme.bad),
        );
    }
    // The reason matters more than the margin, when there is room for only one.
    if let Some(cause) = cause {
        let cause = format!("by {}", wording::cause(cause));
        pen.put(&cut(&cause, pen.room().saturating_sub(1)), Style::reset())
            .put(" ", Style::reset());
    }
    if let Some(margin) = margin(scene.rules(), change, burden) {
        put_whole(&mut pen, &format!("· {margin} "), faint);
    }
}

/// How far the load is from the next tier, or past the one before.
fn margin(rules: &Rules, change: &LoadChange, burden: &Burden) -> Option<String> {
    let load = change.after.load;
    let figure = |load: Load| rules.glance_at_load(load, iter::empty());
    let before = change.before.burden.as_ref();
    let worsens = before.is_some_and(|before| before.severity < burden.severity);
    if rules.measure() == Measure::Slots
        && let Some(most) = burden.limits.max_load()
    {
        return Some(match load.cmp(&most) {
            Ordering::Less => format!("{} free", figure(most - load)),
            Ordering::Equal => "none free".into(),
            Ordering::Greater => format!("{} over", figure(load - most)),
        });
    }
    // In the last tier that can move, what there is to shed matters more.
    let is_last = burden.floor.is_some() && burden.limits.max_load() <= burden.ceiling;
    match (burden.ceiling, burden.floor) {
        (Some(ceiling), _) if !(worsens || is_last) || burden.is_tier_by_armour => {
            // Never more than there is, or a thing of that weight would cost the tier.
            let spare = rules.floor_to_glance(ceiling - load);
            Some(format!("{} to spare", rules.show_bare_load(spare)))
        }
        (_, Some(floor)) => Some(format!("{} over", figure(load - floor))),
        _ => None,
    }
}
