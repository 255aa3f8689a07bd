//! The figures at the right of a row, set so that they line up from one row to the next.

use crate::party::Measure;
use crate::reports::width;
use crate::rules::{Fill, ItemLoad, Load, Rules};
use crate::tui::drawing::Pen;
use crate::wording;
use ratatui::style::Style;
use std::iter;

const PIPS: usize = 5;
const FILLS: [&str; PIPS + 1] = ["▱▱▱▱▱", "▰▱▱▱▱", "▰▰▱▱▱", "▰▰▰▱▱", "▰▰▰▰▱", "▰▰▰▰▰"];

/// From the right: a mark if a part of it is unknown, the tenths or light items, and the units.
pub fn put_load(pen: &mut Pen, load: ItemLoad, rules: &Rules, style: Style, faint: Style) {
    let (figure, style) = match load {
        ItemLoad::Known(known) | ItemLoad::AtLeast(known) if known != Load::ZERO => {
            (rules.glance_at_load(known, iter::empty()), style)
        }
        ItemLoad::AtLeast(_) => ("?".into(), faint),
        _ => (wording::item_load(load, rules), faint),
    };
    let is_short = matches!(load, ItemLoad::AtLeast(known) if known != Load::ZERO);
    let (units, rest, least, reserved) = match rules.measure() {
        Measure::Bulk => match figure.split_once(' ') {
            Some((bulk, light)) => (bulk.into(), light, 2, 3),
            None if figure.ends_with(char::is_numeric) => (format!("{figure}B"), "", 2, 3),
            None => (String::new(), &figure[..], 2, 3),
        },
        Measure::Pounds if rules.shown_unit().is_coarse() => {
            let (units, tenths) = figure.split_at(figure.find('.').unwrap_or(figure.len()));
            (units.into(), tenths, 2, 2)
        }
        Measure::Pounds => (figure.clone(), "", 4, 0),
        Measure::Slots => (figure.clone(), "", 2, 0),
    };
    pen.put_right(if is_short { "+" } else { "" }, faint)
        .skip_right((!is_short).into())
        .put_right(rest, style)
        .skip_right(usize::saturating_sub(reserved, width(rest)))
        .put_right(&units, style)
        .skip_right(1 + usize::saturating_sub(least, width(&units)));
}

/// Only a full container has all its pips filled, and only an empty one none.
pub fn pips(fill: Fill) -> &'static str {
    let (held, holds) = (fill.held(), fill.holds());
    let full = match held {
        ..=0 => 0,
        _ if held >= holds => PIPS,
        _ => ((held.saturating_mul(PIPS as i128) + holds / 2) / holds).clamp(1, 4) as usize,
    };
    FILLS[full]
}
