//! The lines above the hint bar: what a drop would do, what just happened, or where the cursor is.

use super::bars::paces;
use super::canvas::{Canvas, line};
use crate::actions::reach::readiness;
use crate::commands::{Shift, cut, width};
use crate::party::Money;
use crate::party::text::{self, capitalised};
use crate::tui::App;
use crate::tui::app::{Remark, Tone};
use crate::tui::drag::Drag;
use crate::tui::overlay::Overlay;
use crate::tui::prompt::Prompt;
use crate::wording;
use ratatui::layout::{Margin, Rect};

const USUAL_LINES: u16 = 2;
const MOST_LINES: u16 = 6;

/// Draws at the foot of `area`, and returns how many lines must stay uncovered.
pub fn draw(canvas: &mut Canvas, area: Rect, app: &App) -> u16 {
    let trouble = app.session.store.trouble.as_ref().map(|why| {
        (
            Tone::Bad,
            format!("{why} No edits can be made until the file is mended."),
        )
    });
    let news = app.news.clone().map(|news| (Tone::News, news));
    if let Some(Overlay::Prompt(prompt)) = &app.overlay {
        return draw_prompt(canvas, area, app, prompt);
    }
    let lines: Vec<_> = match (&app.drag, &app.overlay) {
        _ if trouble.is_some() => trouble.into_iter().collect(),
        _ if !app.message.is_empty() => app
            .message
            .iter()
            .cloned()
            .chain(news.filter(|_| app.message[0].0 != Tone::Bad))
            .collect(),
        (_, Some(_)) => news.into_iter().collect(),
        (Some(drag), None) => of_drag(app, drag)
            .into_iter()
            .chain(news.filter(|_| drag.preview.is_ok()))
            .collect(),
        (None, None) => {
            let one_line =
                |(tone, text): Remark| (tone, cut(&text, usize::from(area.width) - 2).into_owned());
            let [item, carrier] = at_cursor(app).map(|text| one_line((Tone::Faint, text)));
            vec![item, news.unwrap_or(carrier)]
        }
    };
    remarks(canvas, area, &lines)
}

/// Long remarks grow upward over the panes, so that nothing shifts.
pub fn remarks(canvas: &mut Canvas, area: Rect, remarks: &[Remark]) -> u16 {
    let lines = canvas.wrapped(remarks, area.width - 2);
    let needed = lines.len().min(MOST_LINES.into()) as u16;
    let height = needed.max(USUAL_LINES);
    let foot = Rect {
        y: area.bottom() - height,
        height,
        ..area
    };
    canvas.clear(foot);
    canvas.lines(foot.inner(Margin::new(1, 0)), &lines);
    if needed == 0 { 0 } else { height }
}

fn draw_prompt(canvas: &mut Canvas, area: Rect, app: &App, prompt: &Prompt) -> u16 {
    let help = match &prompt.candidates()[..] {
        [(name, about)] => format!("{name}: {about}"),
        several => several
            .iter()
            .map(|(name, _)| &name[..])
            .collect::<Vec<_>>()
            .join(" "),
    };
    let help = app.message.first().cloned().unwrap_or((Tone::Faint, help));
    let used = remarks(canvas, area, &[help, (Tone::Plain, String::new())]);
    let (area, accent) = (
        line(area.inner(Margin::new(1, 0)), area.bottom() - 1),
        canvas.theme.accent,
    );
    let label = cut(&prompt.label, usize::from(area.width) - 12);
    canvas.clear(area);
    canvas.pen(area).put(&label, accent.bold());
    let taken = width(&label) as u16;
    canvas.text_box(
        Rect {
            x: area.x + taken,
            width: area.width - taken,
            ..area
        },
        &prompt.text,
        if prompt.stack.is_some() { "all" } else { "" },
        true,
    );
    used
}

fn of_drag(app: &App, drag: &Drag) -> Vec<Remark> {
    let preview = match &drag.preview {
        Ok(preview) => preview,
        Err(why) => return vec![(Tone::Bad, why.to_string())],
    };
    let moved = &preview.moved;
    let first = match (&moved.what, &moved.obstacle) {
        (None, why) => return vec![(Tone::Bad, why.clone().unwrap_or_default())],
        (Some(_), None) if !preview.changes_anything => {
            return vec![(
                Tone::News,
                format!("Holding {}. Move to where it should go.", drag.label),
            )];
        }
        (Some(_), Some(why)) => (
            Tone::News,
            format!(
                "{why} {} will go, and {} stay.",
                moved.label,
                text::short_list(&moved.left)
            ),
        ),
        (Some(what), None) => (Tone::Plain, capitalised(what)),
    };
    let rules = app.ledger().rules();
    let consequence = |(pane, shift): (usize, &Shift)| match (
        &shift.after.burden,
        shift.after.speed() == shift.before.speed(),
    ) {
        _ if shift.is_change() && !app.board.window.contains(&pane) => Some(shift.summary() + "."),
        (Some(burden), false) => {
            let effects = burden
                .tier
                .effects
                .first()
                .map(|effect| format!(": {effect}"))
                .filter(|_| shift.slows())
                .unwrap_or_default();
            Some(format!(
                "{} {} to {}{effects}.",
                shift.name,
                if shift.slows() { "slows" } else { "speeds up" },
                burden.shown_speed(rules)
            ))
        }
        _ => None,
    };
    let mut sentences: Vec<_> = app
        .shifts()
        .iter()
        .enumerate()
        .filter_map(consequence)
        .collect();
    let slows = app.shifts().iter().any(Shift::slows);
    sentences.extend(paces(app).map(|(before, after)| {
        format!(
            "The party's pace {} {}.",
            if before == after { "stays" } else { "becomes" },
            rules.show_speed(after)
        )
    }));
    vec![
        first,
        (
            if slows { Tone::Bad } else { Tone::Faint },
            sentences.join(" "),
        ),
    ]
}

/// A line about the cursor's item, and one about its carrier.
fn at_cursor(app: &App) -> [String; 2] {
    let (ledger, rules) = (app.ledger(), app.ledger().rules());
    let burden = app.shifts()[app.board.focus].after.burden.as_ref();
    let item = app
        .board
        .item()
        .and_then(|id| ledger.party().item(id).ok())
        .map(|item| {
            let too_heavy = ledger
                .heft(item)
                .zip(burden.and_then(|burden| burden.limits.feats))
                .filter(|(weight, feats)| *weight > feats.overhead.unwrap_or(feats.lift));
            let dropper = item
                .state
                .dropped
                .first()
                .and_then(|origin| ledger.party().carrier(origin.by).ok());
            let facts = [
                burden.map(|_| capitalised(readiness(ledger.party(), item.id).word())),
                dropper.map(|dropper| format!("Dropped by {}", dropper.name)),
                rules
                    .value(item)
                    .filter(|&value| value > Money::ZERO)
                    .map(|value| format!("worth {}", rules.show_money(value))),
                too_heavy.map(|(weight, feats)| wording::feat(feats.verdict(weight)).into()),
                (!item.state.note.is_empty()).then(|| item.state.note.to_string()),
            ];
            capitalised(&facts.into_iter().flatten().collect::<Vec<_>>().join(" · "))
        });
    let marked = (!app.board.marks.is_empty())
        .then(|| format!("{} marked.", text::counted(app.board.marks.len(), "row")));
    let effects = burden
        .map(|burden| (&burden.tier.name, wording::effects(burden, rules)))
        .filter(|(_, effects)| !effects.is_empty());
    [
        item.unwrap_or_default(),
        marked
            .or(effects.map(|(tier, effects)| format!("{tier}: {}.", effects.join(", "))))
            .unwrap_or_default(),
    ]
}
