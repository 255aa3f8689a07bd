//! The title bar, and the strip of the whole party below it.

use crate::actions::lighting::is_burning_low;
use crate::party::text;
use crate::reports::{LoadChange, cut, width};
use crate::session::{SaveState, Seat, Session};
use crate::tui::board::scene::{Pace, Scene};
use crate::tui::config::Theme;
use crate::tui::drawing::{BoardRow, Canvas, Hit};
use crate::tui::keys::Keymap;
use crate::wording;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

const SEPARATOR: &str = " · ";

pub fn title(canvas: &mut Canvas, area: Rect, scene: Scene) {
    let theme = canvas.theme;
    let rules = scene.rules();
    let (state, style) = match scene.session.save_state() {
        SaveState::Trying { edits } => (
            format!("trying: {}", text::counted(edits, "edit")),
            theme.accent.bold().reversed(),
        ),
        SaveState::Unreadable(_) => ("file unreadable".into(), theme.bad.bold()),
        SaveState::ViewOnly => ("read-only".into(), theme.accent),
        SaveState::WriteFailed => ("WRITE FAILED".into(), theme.bad.bold()),
        SaveState::Saved => ("saved".into(), theme.faint),
    };
    let mut pen = canvas.pen(area.inner(Margin::new(1, 0)));
    pen.put_right(&state, style);
    if let Some(view) = whose_view(scene.session) {
        let badge = format!(" {} ", cut(&view, 20));
        pen.put(&badge, theme.accent.bold().reversed()).skip(1);
    }
    let pace = scene
        .pace()
        .map(|Pace { before, after }| match before == after {
            true => rules.show_speed(after),
            false => format!("{} → {}", rules.show_speed(before), rules.show_speed(after)),
        });
    if let Some(pace) = &pace {
        pen.put_right(SEPARATOR, theme.faint)
            .put_right(pace, Style::new().bold())
            .skip_right(1);
    }

    // What matters most takes its room first: the light, the clock, the name, and then mere words.
    let mut room = pen.room() + width(SEPARATOR);
    let mut fits = |text: &str| {
        let left = room.checked_sub(width(text) + width(SEPARATOR));
        left.inspect(|&left| room = left).is_some()
    };
    let mut parts = light_and_time(scene, theme);
    parts.retain(|(text, _)| fits(text));
    let name = &scene.party().settings().name;
    let names = [usize::MAX, 20, 10].map(|most| cut(name, most));
    let name = names.into_iter().find(|name| fits(name));
    parts.extend(name.map(|name| (name.into(), Style::new().bold())));
    parts.reverse();
    if pace.is_some() && fits("party moves") {
        pen.put_right("party moves", Style::new());
    }
    parts.extend(fits(rules.name()).then(|| (rules.name().into(), theme.faint)));
    for (index, (text, style)) in parts.iter().enumerate() {
        pen.put(if index > 0 { SEPARATOR } else { "" }, theme.faint)
            .put(text, *style);
    }
}

/// Nothing for someone who plays alone.
fn whose_view(session: &Session) -> Option<String> {
    match session.seat() {
        Seat::Player => Some(format!("{}'s view", session.login.author)),
        _ if session.is_veiled() => Some("Players' view".into()),
        Seat::Gm => Some("GM's view".into()),
        Seat::Alone => None,
    }
}

/// Nothing until the clock moves or something is lit.
fn light_and_time(scene: Scene, theme: Theme) -> Vec<(String, Style)> {
    let clock = scene.party().settings().clock;
    let light = match scene.loads.flame() {
        None if !clock.has_moved() => return Vec::new(),
        None => ("no light".into(), theme.faint),
        Some(flame) => match flame.state.burns {
            Some(left) if is_burning_low(flame) => (format!("light {left}!"), theme.fair.bold()),
            Some(left) => (format!("light {left}"), Style::new()),
            None => ("light".into(), Style::new()),
        },
    };
    vec![light, (clock.to_string(), Style::new())]
}

/// How much the strip says of each carrier.
#[derive(Clone, Copy)]
enum Detail {
    /// The load too.
    Full,
    /// A stash's worth too.
    Worth,
    Speed,
    NameOnly,
}

/// Each with the width that names are cut to, from the fullest to the shortest.
const STYLES: [(Detail, usize); 8] = [
    (Detail::Full, 16),
    (Detail::Worth, 16),
    (Detail::Speed, 16),
    (Detail::Speed, 9),
    (Detail::Speed, 6),
    (Detail::Speed, 4),
    (Detail::NameOnly, 8),
    (Detail::NameOnly, 5),
];
/// For when not even the shortest fits, and the strip scrolls.
const SCROLLING: (Detail, usize) = (Detail::Speed, 9);

/// One carrier's entry in the strip.
struct Chip {
    key: String,
    name: String,
    figures: String,
}

fn length(chips: &[Chip], gap: usize) -> usize {
    chips
        .iter()
        .map(|chip| width(&chip.key) + width(&chip.name) + width(&chip.figures) + gap)
        .sum()
}

fn chips(keymap: &Keymap, scene: Scene, (detail, name_width): (Detail, usize)) -> Vec<Chip> {
    let rules = scene.rules();
    let chip = |(pane, change): (usize, &LoadChange)| {
        let going = || match change.after.speed().filter(|_| !change.speed.is_empty()) {
            Some(speed) => Some(wording::terse_speed(speed, rules)),
            None => change
                .after
                .shown_of_most(rules)
                .filter(|_| !rules.has_speeds()),
        };
        let worth = || Some(wording::rough_worth(scene.loads.worth(change.id)?, rules));
        let figures = match detail {
            Detail::Full if !change.speed.is_empty() => {
                going().map(|speed| format!("{}, {speed}", change.after.glance(rules)))
            }
            Detail::Full | Detail::Worth => going().or_else(worth),
            Detail::Speed => going(),
            Detail::NameOnly => None,
        };
        let mut figures = figures.map(|text| format!(" {text}")).unwrap_or_default();
        if is_barred(change) {
            figures.push('!');
        }
        let name = cut(&change.name, name_width);
        let is_hidden = scene
            .party()
            .carrier(change.id)
            .is_ok_and(|carrier| carrier.hidden);
        Chip {
            key: scene.jump_key(keymap, pane),
            name: if is_hidden {
                format!("[{name}]")
            } else {
                name.into_owned()
            },
            figures,
        }
    };
    scene.loads.shown().iter().enumerate().map(chip).collect()
}

fn is_barred(change: &LoadChange) -> bool {
    let burden = change.after.burden.as_ref();
    burden.is_some_and(|burden| burden.tier.barred)
}

/// Everyone, as fully as fits, and at last only those near the cursor.
pub fn strip(canvas: &mut Canvas, area: Rect, scene: Scene) {
    let theme = canvas.theme;
    let focus = scene.board.focus;
    let room = usize::from(area.width);
    let in_style = |style| chips(canvas.keymap, scene, style);
    let chips = STYLES
        .into_iter()
        // Loads are in the panes, and only a wide screen has room to say them twice.
        .skip(usize::from(room < 120))
        .map(in_style)
        .find(|chips| length(chips, 2) <= room)
        .unwrap_or_else(|| in_style(SCROLLING));
    let gap = if length(&chips, 4) <= room { 4 } else { 2 };

    let mut x = area.x + 1;
    let mut first = 0;
    if length(&chips, gap) > room {
        let to_next = (focus + 2).min(chips.len());
        first = (0..focus)
            .find(|&first| length(&chips[first..to_next], gap) + 5 <= room)
            .unwrap_or(focus);
    }
    if first > 0 {
        x = canvas
            .pen(Rect { x, ..area })
            .put("‹ ", theme.accent)
            .area
            .x;
    }
    let slowest = scene.pace().map(|pace| pace.after);
    for (pane, chip) in chips.iter().enumerate().skip(first) {
        let change = &scene.loads.shown()[pane];
        let place = Rect {
            x,
            width: length(&chips[pane..=pane], 0) as u16,
            ..area
        };
        let room_for_count = if pane + 1 < chips.len() { 4 } else { 0 };
        if place.right() + room_for_count > area.right() {
            canvas
                .pen(area)
                .put_right(&format!("+{} ", chips.len() - pane), theme.accent);
            break;
        }
        let name_style = if pane == focus {
            Style::new().bold().underlined()
        } else {
            Style::new()
        };
        let sets_pace = slowest.is_some() && change.after.speed() == slowest;
        let figure_style = if is_barred(change) {
            theme.bad
        } else if sets_pace {
            Style::new()
        } else {
            theme.faint
        };
        canvas
            .pen(place)
            .put(&chip.key, theme.accent)
            .put(&chip.name, name_style)
            .put(&chip.figures, figure_style);
        canvas.hits.add(place, Hit::Row(change.id, BoardRow::Name));
        x = place.right() + gap as u16;
    }
}
