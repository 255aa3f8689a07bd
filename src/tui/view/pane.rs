//! One carrier: its name, its gauge and figures, and the rows of its tree that are in view.

use super::canvas::{Canvas, line};
use super::gauge;
use crate::commands::{Shift, cut, width, word_for};
use crate::party::text::capitalised;
use crate::party::{Carrier, CarrierId, CarrierKind, Item, Place, Spot};
use crate::rules::{Burden, ItemLoad, Ledger, Rules, Scale};
use crate::tui::App;
use crate::tui::app::Tone;
use crate::tui::board::{Pane, Row};
use crate::tui::keys::Action;
use crate::tui::mouse::Hit;
use crate::wording;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

/// The lines of a pane that are not rows: two of border and three of figures.
pub const CHROME: u16 = 5;

/// The key that jumps to a pane, if it has one.
pub fn jump_key(canvas: &Canvas, app: &App, pane: usize) -> String {
    let nth = if pane + 1 == app.board.panes.len() {
        0
    } else {
        pane + 1
    };
    canvas
        .keymap
        .keys(Action::Jump)
        .get(nth)
        .map(|key| format!("{key} "))
        .unwrap_or_default()
}

/// The party before and after the drop, with the carrier's scale in each.
struct Figures<'a> {
    ledger: &'a Ledger,
    scale: Scale<'a>,
    after: Option<(&'a Ledger, Scale<'a>)>,
}

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App, index: usize) {
    let (pane, ledger, shift) = (&app.board.panes[index], app.ledger(), &app.shifts()[index]);
    let Ok(carrier) = ledger.party().carrier(pane.carrier) else {
        return;
    };
    let (focused, theme) = (app.board.focus == index, canvas.theme);
    canvas.frame(area, if focused { theme.accent } else { theme.border });
    canvas.hits.add(area, Hit::Row(pane.carrier, Row::Name));

    let name = format!(
        " {}{} ",
        jump_key(canvas, app, index),
        cut(&carrier.name, usize::from(area.width) - 10)
    );
    let name_style = match (focused, pane.cursor) {
        (true, 0) => Style::reset().bold().reversed(),
        (true, _) => theme.accent.bold(),
        _ => Style::reset().bold(),
    };
    let about = about(ledger, carrier)
        .map(|about| format!("· {about} "))
        .unwrap_or_default();
    let mut title = canvas.pen(line(area.inner(Margin::new(1, 0)), area.y));
    title
        .put(
            if focused && pane.cursor == 0 { ">" } else { "" },
            name_style,
        )
        .put(&name, name_style)
        .put(&about, Style::reset().patch(theme.faint));

    let inner = area.inner(Margin::new(2, 1));
    match &shift.after.burden {
        Some(burden) => header(canvas, inner, ledger.rules(), shift, burden),
        None => stash_header(canvas, inner, app, carrier, shift),
    }
    let after = app
        .preview()
        .and_then(|after| Some((after, after.scale(after.party().carrier(carrier.id).ok()?))));
    let figures = Figures {
        ledger,
        scale: ledger.scale(carrier),
        after,
    };
    let list = Rect {
        x: area.x + 1,
        y: inner.y + 3,
        width: area.width - 2,
        height: app.board.height as u16,
    };
    let shown = rows(canvas, list, app, index, &figures);

    let (above, below) = (
        pane.scroll,
        pane.rows.len().saturating_sub(1 + pane.scroll + shown),
    );
    canvas.note_more(line(inner, area.bottom() - 1), above, below);
    if carrier.top_items().next().is_none() && app.drag.is_none() {
        let skipped = (shown as u16 + u16::from(shown > 0)).min(list.height);
        let advice = canvas.wrapped(&advice(canvas, app, carrier), inner.width);
        canvas.lines(
            Rect {
                y: list.y + skipped,
                height: list.height - skipped,
                ..inner
            },
            &advice,
        );
    }
}

/// What to do next, in a pane with nothing in it.
fn advice(canvas: &Canvas, app: &App, carrier: &Carrier) -> Vec<(Tone, String)> {
    let key = |action| canvas.keymap.short(action);
    match app.board.panes.len() {
        _ if app.session.is_view_only() => Vec::new(),
        1 => vec![
            (Tone::Plain, "Nobody is here yet.".into()),
            (Tone::Plain, String::new()),
            (
                Tone::News,
                format!("Press {} to add a character.", key(Action::NewCarrier)),
            ),
            (
                Tone::Plain,
                format!("Press {} to import one from a file.", key(Action::Import)),
            ),
            (
                Tone::Plain,
                format!("Press {} to put loot on the Ground.", key(Action::Add)),
            ),
        ],
        _ => vec![(
            Tone::Faint,
            format!(
                "Press {} here to add {}.",
                key(Action::Add),
                if carrier.is_stash() { "loot" } else { "gear" }
            ),
        )],
    }
}

fn about(ledger: &Ledger, carrier: &Carrier) -> Option<String> {
    let (rules, body) = (ledger.rules(), &carrier.body);
    let link = |verb: &str, id: Option<CarrierId>| {
        Some(format!("{verb} {}", ledger.party().carrier(id?).ok()?.name))
    };
    let what = match carrier.kind {
        CarrierKind::Character => rules.strength(body).map(|strength| {
            format!(
                "Str {strength}{}",
                if body.boosts.is_empty() {
                    ""
                } else {
                    " for now"
                }
            )
        }),
        _ if carrier.id == CarrierId::GROUND => None,
        kind => Some(
            carrier
                .like
                .as_ref()
                .map_or_else(|| word_for(&kind), |like| like.to_lowercase()),
        ),
    };
    let parts: Vec<_> = [
        carrier.away.then(|| "away".into()),
        what,
        link("on", carrier.rides),
        link("pulls", carrier.pulls),
    ]
    .into_iter()
    .flatten()
    .collect();
    (!parts.is_empty()).then(|| parts.join(" · "))
}

fn header(canvas: &mut Canvas, area: Rect, rules: &Rules, shift: &Shift, burden: &Burden) {
    let (theme, unit, load) = (canvas.theme, rules.shown_unit(), shift.after.load);
    let speed_style = match shift.after.speed().cmp(&shift.before.speed()) {
        std::cmp::Ordering::Less => theme.bad,
        std::cmp::Ordering::Equal => Style::new(),
        std::cmp::Ordering::Greater => theme.good,
    };
    canvas
        .pen(line(area, area.y))
        .put_right(&shift.speed, speed_style.bold())
        .put_right(" ", Style::new())
        .put(&shift.load, Style::new().bold());
    gauge::draw(
        canvas,
        line(area, area.y + 1),
        burden,
        shift.before.load,
        load,
    );

    let worsens = shift
        .before
        .burden
        .as_ref()
        .is_some_and(|before| before.severity < burden.severity);
    let margin = match (burden.ceiling, burden.floor) {
        (Some(ceiling), _) if !worsens || burden.cause.is_some() => {
            format!("{} left", unit.figure(ceiling - load).shown())
        }
        (_, Some(floor)) => format!("{} over", unit.figure(load - floor).shown()),
        _ => String::new(),
    };
    let cause = burden
        .cause
        .as_ref()
        .map(|cause| format!(" by {}", wording::cause(cause)))
        .unwrap_or_default();
    let mut pen = canvas.pen(line(area, area.y + 2));
    pen.put(&shift.tier, speed_style);
    // The reason matters more than the margin, when there is room for only one.
    if width(&cause) + width(&margin) < pen.room() {
        pen.put_right(&margin, theme.faint);
    }
    pen.put(&cause, Style::new());
}

fn stash_header(canvas: &mut Canvas, area: Rect, app: &App, stash: &Carrier, shift: &Shift) {
    let (faint, border) = (canvas.theme.faint, canvas.theme.border);
    canvas
        .pen(line(area, area.y))
        .put(&shift.load, Style::new().bold());
    canvas
        .pen(line(area, area.y + 1))
        .put(&"─".repeat(area.width.into()), border);
    let worth = app
        .worth
        .get(&stash.id)
        .map(|&worth| format!("Worth {}", app.ledger().rules().show_money(worth)));
    canvas
        .pen(line(area, area.y + 2))
        .put(worth.as_deref().unwrap_or("Weighs on nobody"), faint);
}

/// Returns how many of the pane's rows were drawn.
fn rows(canvas: &mut Canvas, area: Rect, app: &App, index: usize, figures: &Figures) -> usize {
    let (pane, focused) = (&app.board.panes[index], app.board.focus == index);
    let (mut lines, mut shown) = ((area.top()..area.bottom()).map(|y| line(area, y)), 0);
    for row in [0].into_iter().chain(pane.scroll + 1..pane.rows.len()) {
        let on_cursor = focused && row == pane.cursor;
        if row > 0 {
            let Some(area) = lines.next() else { break };
            draw_row(canvas, area, app, pane, pane.rows[row], figures);
            canvas
                .hits
                .add(area, Hit::Row(pane.carrier, pane.rows[row].0));
            if on_cursor {
                canvas.pen(area).put(">", Style::new());
                canvas.highlight(area);
            }
            shown += 1;
        }
        if on_cursor
            && let Some((style, text, depth)) = ghost(canvas, app, pane)
            && let Some(area) = lines.next()
        {
            canvas.pen(area).skip(1 + 2 * depth).put(&text, style);
        }
    }
    shown
}

/// The line below the cursor that shows a keyboard drag where it would land.
fn ghost(canvas: &Canvas, app: &App, pane: &Pane) -> Option<(Style, String, usize)> {
    let drag = app.drag.as_ref().filter(|drag| !drag.by_mouse)?;
    let (row, depth) = pane.rows[pane.cursor];
    let inside = match row {
        Row::Item(id) => drag.would_go_inside(app.party(), id),
        row => matches!(row, Row::Outside(_)),
    };
    let (style, text) = match &drag.preview {
        Ok(preview) if !preview.changes_anything && preview.moved.obstacle.is_none() => {
            return None;
        }
        Ok(preview) if preview.moved.what.is_some() => (
            canvas.theme.accent.bold(),
            format!("+ {}", preview.moved.label),
        ),
        _ => (canvas.theme.bad.bold(), format!("! {}", drag.label)),
    };
    Some((style, text, usize::from(depth.min(8)) + usize::from(inside)))
}

fn draw_row(
    canvas: &mut Canvas,
    area: Rect,
    app: &App,
    pane: &Pane,
    (row, depth): (Row, u8),
    figures: &Figures,
) {
    let (theme, party) = (canvas.theme, figures.ledger.party());
    let mut pen = canvas.pen(Rect {
        width: area.width - 1,
        ..area
    });
    let indent = 2 * usize::from(depth.min(8));
    match row {
        Row::Name => {}
        Row::Outside(_) => _ = pen.skip(3 + indent).put("Lashed outside", theme.accent),
        Row::Place(place) => {
            let (spot, character) = (
                Spot::On(pane.carrier, place),
                party
                    .carrier(pane.carrier)
                    .is_ok_and(|carrier| carrier.kind == CarrierKind::Character),
            );
            pen.skip(1).put(&capitalised(place.word()), theme.accent);
            match (place, party.list(spot).is_empty()) {
                (Place::Hands, false) if figures.scale.is_overfull(spot) => {
                    pen.put(" · too full!", theme.bad.bold())
                }
                (Place::Hands, true) => pen.put(" · free", theme.faint),
                (Place::Carried, false) if character => pen.put(" · not stowed", theme.bad),
                _ => &mut pen,
            };
        }
        Row::Item(id) => {
            let Ok(item) = party.item(id) else { return };
            let lifted = app.drag.as_ref().is_some_and(|drag| drag.holds(id));
            let marker = if lifted {
                "«"
            } else if app.board.marks.contains(&id) {
                "•"
            } else {
                ""
            };
            let fold = match (&item.kind.container, item.holds_anything()) {
                (None, _) => "  ",
                (_, false) => "· ",
                _ if app.board.is_open(pane, item, depth) => "▾ ",
                _ => "▸ ",
            };
            let after = figures.after.as_ref().filter(|(after, _)| {
                after
                    .party()
                    .holder(id)
                    .is_ok_and(|holder| holder.id == pane.carrier)
            });
            let counts = figures.scale.item_load(item);
            let load = wording::item_load(counts, figures.ledger.rules());
            let style = if lifted {
                theme.accent.italic()
            } else {
                Style::new()
            };
            pen.put(marker, theme.accent.bold())
                .skip(1 + indent - width(marker))
                .put(fold, theme.faint);
            pen.put_right(
                &load,
                if matches!(counts, ItemLoad::Unknown | ItemLoad::AtLeast(_)) {
                    theme.bad
                } else if matches!(counts, ItemLoad::Free | ItemLoad::FlatGear) {
                    theme.faint
                } else {
                    style
                },
            );
            pen.put_right(
                &" ".repeat(5_usize.saturating_sub(load.len()).max(1)),
                Style::new(),
            );
            if let Some((fill, over)) = fullness(figures, after.map(|(_, scale)| scale), item)
                .filter(|(fill, _)| width(fill) + 6 < pen.room())
            {
                pen.put_right(&fill, if over { theme.bad.bold() } else { theme.faint });
            }
            let marks = [(item.state.pinned, " *"), (item.state.handy, " +")]
                .map(|(on, mark)| if on { mark } else { "" })
                .concat();
            let label = cut(&item.label(), pen.room().saturating_sub(marks.len())).into_owned();
            pen.put(&label, style).put(&marks, theme.accent);
        }
    }
}

/// " 195/400", or " 195 → 270/400" if the drop changes it, and whether it is overfull.
fn fullness(figures: &Figures, after: Option<&Scale>, item: &Item) -> Option<(String, bool)> {
    let (spot, unit) = (
        Spot::In(item.kind.container.as_ref().map(|_| item.id)?),
        figures.ledger.rules().shown_unit(),
    );
    let now = figures
        .scale
        .fills(spot)
        .max_by_key(|fill| fill.is_over())?;
    let then = after
        .and_then(|scale| scale.fills(spot).max_by_key(|fill| fill.is_over()))
        .unwrap_or(now);
    let (held, holds) = then.shown(unit);
    let change = if now == then {
        held
    } else {
        format!("{} → {held}", now.shown(unit).0)
    };
    Some((
        format!(" {change}/{holds}{}", if then.is_over() { "!" } else { "" }),
        then.is_over(),
    ))
}
