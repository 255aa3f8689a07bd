//! During a drag, the places that could take it: each with its key and the speed that would result.

use crate::reports::{cut, width};
use crate::tui::board::scene::Scene;
use crate::tui::drawing::{BoardRow, Canvas, Hit, Remark, line};
use crate::tui::keys::Keymap;
use ratatui::layout::Rect;
use ratatui::style::Style;

const GAP: usize = 2;
/// Names are cut to each of these in turn, until the lines are few enough.
const NAME_WIDTHS: [usize; 4] = [26, 16, 10, 8];

struct Cell<'a> {
    key: String,
    name: &'a str,
    prospect: &'a Remark,
    hit: Hit,
}

impl Cell<'_> {
    fn width(&self, name_width: usize) -> usize {
        let prospect = width(&self.prospect.text);
        width(&self.key) + width(self.name).min(name_width) + prospect + prospect.min(1)
    }
}

/// Cells in rows, whose columns line up.
struct Grid<'a> {
    cells: Vec<Cell<'a>>,
    name_width: usize,
    widths: Vec<usize>,
}

impl<'a> Grid<'a> {
    fn of(cells: Vec<Cell<'a>>, room: usize, most_lines: usize) -> Self {
        let mut grid = Self {
            cells,
            name_width: 0,
            widths: Vec::new(),
        };
        for name_width in NAME_WIDTHS {
            let each: Vec<_> = grid
                .cells
                .iter()
                .map(|cell| cell.width(name_width))
                .collect();
            let widths_in = |columns: usize| -> Vec<_> {
                let widest = |column| each.iter().skip(column).step_by(columns).copied().max();
                (0..columns).filter_map(widest).collect()
            };
            let fits = |widths: &Vec<usize>| {
                widths.iter().map(|width| width + GAP).sum::<usize>() <= room + GAP
            };
            let mut fullest_first = (1..=each.len().min(room / 8)).rev().map(widths_in);
            grid.widths = fullest_first.find(fits).unwrap_or(vec![room]);
            grid.name_width = name_width;
            if grid.lines() <= most_lines {
                break;
            }
        }
        grid
    }

    fn lines(&self) -> usize {
        self.cells.len().div_ceil(self.widths.len())
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let key_style = canvas.theme.accent.bold();
        for (row, cells) in area.rows().zip(self.cells.chunks(self.widths.len())) {
            let mut x = row.x;
            for (cell, &room) in cells.iter().zip(&self.widths) {
                let place = Rect {
                    x,
                    width: room as u16,
                    ..row
                };
                let style = canvas.style(cell.prospect.tone);
                canvas
                    .pen(place)
                    .put(&cell.key, key_style)
                    .put(&cut(cell.name, self.name_width), Style::new())
                    .put_right(&cell.prospect.text, style);
                canvas.hits.add(place, cell.hit);
                x = place.right() + GAP as u16;
            }
        }
    }
}

pub struct Tray<'a> {
    places: Grid<'a>,
    /// The other carriers, if they fit on one line.
    takers: Option<Grid<'a>>,
}

impl<'a> Tray<'a> {
    /// None unless the keys are dragging. It tries to keep to `most_lines`.
    pub fn of(scene: Scene<'a>, keymap: &Keymap, width: u16, most_lines: usize) -> Option<Self> {
        let offers = &scene.loads.offers;
        let places = offers.here()?.places.iter().map(|place| Cell {
            key: format!("{} ", place.letter),
            name: &place.name,
            prospect: &place.prospect,
            hit: Hit::Destination(place.spot),
        });
        let places = Grid::of(places.collect(), width.into(), most_lines);
        let others = offers
            .takers()
            .iter()
            .filter(|(pane, _)| *pane != scene.board.focus);
        let takers = others.map(|(pane, prospect)| {
            let taker = &scene.loads.shown()[*pane];
            Cell {
                key: scene.jump_key(keymap, *pane),
                name: &taker.name,
                prospect,
                hit: Hit::Row(taker.id, BoardRow::Name),
            }
        });
        let takers = Grid::of(takers.collect(), width.into(), 1);
        let has_room = places.lines() + takers.lines() <= most_lines + 1;
        Some(Self {
            takers: has_room.then_some(takers),
            places,
        })
    }

    pub fn height(&self) -> u16 {
        (self.places.lines() + self.takers.as_ref().map_or(0, Grid::lines)) as u16
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        self.places.draw(canvas, area);
        if let Some(takers) = &self.takers {
            let y = area.y + self.places.lines() as u16;
            let height = area.bottom().saturating_sub(y);
            takers.draw(
                canvas,
                Rect {
                    height,
                    ..line(area, y)
                },
            );
        }
    }
}
