//! One thing's row, after its gutter. The name gives way to everything else.

use super::figures::{pips, put_load};
use crate::actions::lighting::is_burning_low;
use crate::party::text::grouped;
use crate::party::{Carrier, Item, Party, Role, Spot};
use crate::reports::{cut, width};
use crate::rules::{Fill, Scale};
use crate::tui::board::pane::Pane;
use crate::tui::board::scene::Scene;
use crate::tui::board::state::View;
use crate::tui::config::Theme;
use crate::tui::drawing::Pen;
use crate::wording;
use ratatui::style::Style;
use std::borrow::Cow;
use std::iter;

/// Indents give way before a name is cut shorter than this.
const LEAST_NAME: usize = 8;

type Mark = (Cow<'static, str>, Style);

/// Keeps a grade at the end, as in "Healing p… (lesser)", which is what tells two such rows apart.
fn shortened(name: &str, room: usize) -> Cow<'_, str> {
    let grade = name
        .rfind(" (")
        .filter(|_| width(name) > room && name.ends_with(')'));
    match grade.map(|at| name.split_at(at)) {
        Some((start, grade)) if width(grade) + LEAST_NAME <= room => {
            format!("{}{grade}", cut(start, room - width(grade))).into()
        }
        _ => cut(name, room),
    }
}

pub struct Things<'a> {
    scene: Scene<'a>,
    theme: Theme,
    pane: &'a Pane,
    carrier: &'a Carrier,
    pub scale: Scale<'a>,
    /// The party and this carrier's scale after the drop.
    after: Option<(&'a Party, Scale<'a>)>,
}

impl<'a> Things<'a> {
    pub fn of(scene: Scene<'a>, theme: Theme, pane: &'a Pane, carrier: &'a Carrier) -> Self {
        let after = scene.loads.after_drop().and_then(|after| {
            let party = after.party();
            Some((party, after.scale(party.carrier(carrier.id).ok()?)))
        });
        Self {
            scene,
            theme,
            pane,
            carrier,
            scale: scene.ledger().scale(carrier),
            after,
        }
    }

    pub fn draw(&self, mut pen: Pen, item: &Item, depth: u8) {
        let theme = self.theme;
        let is_lifted = self
            .scene
            .board
            .drag()
            .is_some_and(|drag| drag.holds(item.id));
        let style = if is_lifted {
            theme.accent.italic()
        } else {
            Style::new()
        };
        let load = self.scale.item_load(item);
        put_load(&mut pen, load, self.scene.rules(), style, theme.faint);

        let is_open = self.scene.board.view == View::Carriers
            && self.pane.is_open(item, depth, &self.scene.board.folds);
        let name = match item.kind.coin {
            Some(_) => Cow::Owned(item.label()),
            None => Cow::Borrowed(&*item.name),
        };
        let fill = self.fill(item);
        let marks = self.marks(item, style, fill.is_some_and(|(_, then)| then.is_over()));
        let needed: usize = marks.iter().map(|(mark, _)| 1 + width(mark)).sum();
        let least = if item.kind.coin.is_some() {
            width(&name)
        } else {
            LEAST_NAME
        };
        let room_to_indent = pen.room().saturating_sub(2 + least + needed);
        let (glyph, glyph_style) = self.glyph(item, is_open);
        pen.skip((2 * usize::from(depth)).min(room_to_indent))
            .put(&glyph, glyph_style)
            .skip(1);
        let name = shortened(&name, pen.room().saturating_sub(needed).max(1));
        pen.put(&name, style.patch(self.name_style(item)));
        for (mark, style) in marks {
            pen.skip(1).put(&mark, style);
        }
        self.draw_extras(pen, item, is_open, fill);
    }

    /// What tells like rows apart: who dropped it, what a valuable is worth, the coins in a closed container.
    fn aside(&self, item: &Item, is_open: bool) -> Option<String> {
        let rules = self.scene.rules();
        let bag = item
            .state
            .dropped
            .first()
            .filter(|_| item.kind.container.is_some());
        let money = match item.kind.role {
            _ if let Some(origin) = bag => {
                return Some(format!(
                    "{}'s",
                    self.scene.party().carrier(origin.by).ok()?.name
                ));
            }
            _ if item.holds_anything() => self.scene.loads.coins_in(item.id).filter(|_| !is_open),
            Role::Treasure if item.kind.coin.is_none() && item.kind.magic.is_none() => {
                rules.value(item)
            }
            _ => None,
        };
        Some(wording::purse(money?, rules))
    }

    /// What there may be room for.
    fn draw_extras(&self, mut pen: Pen, item: &Item, is_open: bool, fill: Option<(Fill, Fill)>) {
        let theme = self.theme;
        let rules = self.scene.rules();
        if let Some(aside) = self.aside(item, is_open)
            && let aside = format!("({aside})")
            && width(&aside) < pen.room()
        {
            pen.skip(1).put(&aside, theme.faint);
        }
        let Some((now, then)) = fill.filter(|(_, then)| item.holds_anything() || then.held() > 0)
        else {
            return;
        };
        let pips = pips(then);
        let style = if now == then {
            theme.faint
        } else {
            theme.accent
        };
        if width(pips) < pen.room() {
            pen.put_right(pips, style);
        }
        const ROOM_FOR_FIGURES: usize = 16;
        if let (Fill::Weight { held, holds }, ROOM_FOR_FIGURES..) = (then, pen.room()) {
            let held = rules.glance_at_load(held, iter::once(holds));
            pen.skip_right(1)
                .put_right(&format!("{held}/{}", then.shown(rules).1), style);
        }
    }

    /// A drag's letter, or what kind of thing it is.
    fn glyph(&self, item: &Item, is_open: bool) -> Mark {
        let theme = self.theme;
        let (glyph, style) = match item.kind.container {
            Some(_) if let Some(letter) = self.scene.letter_of(Spot::In(item.id)) => {
                return (letter.to_string().into(), theme.accent.bold().reversed());
            }
            Some(_) if !item.holds_anything() => ("▹", theme.faint),
            Some(_) if is_open => ("▾", Style::new()),
            Some(_) => ("▸", Style::new()),
            None if item.kind.coin.is_some() => ("●", theme.coin),
            None if let Some(star) = self.star(item) => (star, theme.magic),
            None if item.kind.role == Role::Treasure => ("◆", theme.coin),
            None => (" ", Style::new()),
        };
        (glyph.into(), style)
    }

    /// Hollow for magic that waits to be attuned.
    fn star(&self, item: &Item) -> Option<&'static str> {
        item.kind.magic.as_ref()?;
        let is_idle = item.needs_attunement() && self.scene.party().attuned_to(item).is_none();
        Some(if is_idle { "✧" } else { "✦" })
    }

    fn name_style(&self, item: &Item) -> Style {
        let style = match item.kind.magic {
            _ if item.qty == 0 => self.theme.faint,
            Some(_) => self.theme.magic,
            None => Style::new(),
        };
        if item.holds_anything() {
            style.bold()
        } else {
            style
        }
    }

    /// What follows the name, from what matters most.
    fn marks(&self, item: &Item, style: Style, is_overfull: bool) -> Vec<Mark> {
        let theme = self.theme;
        let is_spent = item
            .state
            .charges
            .is_some_and(|charges| charges.left() == 0);
        let state_style = match is_spent || is_burning_low(item) {
            true => theme.bad.bold(),
            false => theme.accent.bold(),
        };

        let has_count = item.qty != 1 && item.kind.coin.is_none();
        // A container's own glyph is taken.
        let star = self.star(item).filter(|_| item.kind.container.is_some());
        let marks = [
            has_count.then(|| (format!("×{}", grouped(item.qty)).into(), style)),
            wording::state(item).map(|state| (state.into(), state_style)),
            is_overfull.then(|| ("!".into(), theme.bad.bold())),
            star.map(|star| (star.into(), theme.magic)),
            wording::secrets::marks(item).map(|marks| (marks.into(), theme.secret)),
            (!item.state.note.is_empty()).then(|| ("✎".into(), theme.faint)),
            item.state.pinned.then(|| ("*".into(), theme.accent)),
            item.state.handy.then(|| ("+".into(), theme.accent)),
        ];
        marks.into_iter().flatten().collect()
    }

    /// How full a container is, and how full the drop would make it.
    fn fill(&self, item: &Item) -> Option<(Fill, Fill)> {
        item.kind.container.as_ref()?;
        let fill_on = |scale: &Scale| {
            let fills = scale.fills(Spot::In(item.id));
            fills.max_by_key(|fill| fill.is_over())
        };
        let stays = |party: &Party| {
            let holder = party.holder(item.id);
            holder.is_ok_and(|holder| holder.id == self.carrier.id)
        };
        let now = fill_on(&self.scale)?;
        let after = self.after.as_ref().filter(|(party, _)| stays(party));
        Some((
            now,
            after.and_then(|(_, scale)| fill_on(scale)).unwrap_or(now),
        ))
    }
}
