//! Whichever screen is up, as the terminal sees it: input in, frames out.

use super::party::PartyScreen;
use super::request::TerminalRequest;
use super::start::{StartScreen, Started};
use crate::session::{Login, Session};
use crate::store::library::Library;
use crate::tui::config::Config;
use crate::tui::drawing::{Canvas, Hits, Tone};
use crate::tui::keys::{Action, Input};
use ratatui::Frame;
use ratatui::layout::Rect;

const LEAST_WIDTH: u16 = 50;
const LEAST_HEIGHT: u16 = 16;

enum Screen {
    Start(Box<StartScreen>),
    Party(Box<PartyScreen>),
}

pub struct Tui {
    config: Config,
    screen: Screen,
    /// What the last frame put where.
    hits: Hits,
}

impl Tui {
    pub fn of_party(session: Session, config: Config) -> Self {
        let screen = Screen::Party(Box::new(PartyScreen::new(session, config.keymap.clone())));
        Self {
            config,
            screen,
            hits: Hits::default(),
        }
    }

    pub fn at_start(library: Library, login: Login, config: Config) -> Self {
        let screen = Screen::Start(Box::new(StartScreen::new(library, login)));
        Self {
            config,
            screen,
            hits: Hits::default(),
        }
    }

    pub fn party_screen(&self) -> Option<&PartyScreen> {
        match &self.screen {
            Screen::Party(screen) => Some(screen),
            Screen::Start(_) => None,
        }
    }

    pub fn update(&mut self, input: Input) -> Option<TerminalRequest> {
        match &mut self.screen {
            Screen::Party(screen) => screen.update(input, &self.hits),
            Screen::Start(screen) => match screen.update(input, &self.config.keymap, &self.hits) {
                Started::NotYet => None,
                Started::Terminal(request) => Some(request),
                Started::Party(session) => {
                    *self = Self::of_party(*session, self.config.clone());
                    None
                }
            },
        }
    }

    /// Picks up other people's edits and finished plans. True if there is something new to draw.
    pub fn tick(&mut self) -> bool {
        match &mut self.screen {
            Screen::Party(screen) => screen.tick(),
            Screen::Start(_) => false,
        }
    }

    /// Whether a plan is being worked out.
    pub fn is_busy(&self) -> bool {
        self.party_screen().is_some_and(PartyScreen::is_busy)
    }

    pub fn may_suspend(&self) -> bool {
        self.party_screen()
            .is_none_or(|screen| screen.allows(Action::Suspend))
    }

    pub fn wants_mouse(&self) -> bool {
        self.config.mouse
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let area = frame.area();
        let mut canvas = Canvas::new(frame.buffer_mut(), &self.config);
        match &mut self.screen {
            _ if area.width < LEAST_WIDTH || area.height < LEAST_HEIGHT => {
                let Rect { width, height, .. } = area;
                let notice = format!(
                    "drudge needs {LEAST_WIDTH} by {LEAST_HEIGHT}, and this terminal is {width} by {height}. Make it larger."
                );
                canvas.lines(area, &canvas.wrapped(&[Tone::Plain.says(notice)], width));
            }
            Screen::Start(screen) => screen.draw(&mut canvas, area),
            Screen::Party(screen) => screen.draw(&mut canvas, area),
        }
        let (hits, cursor) = canvas.finish();
        self.hits = hits;
        if let Some(cursor) = cursor {
            frame.set_cursor_position(cursor);
        }
    }
}
