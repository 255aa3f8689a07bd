//! The screen: state and `update`, views that only draw, and one table of keys.

mod app;
mod board;
mod config;
mod drag;
mod form;
mod forms;
mod hints;
mod input;
pub mod keys;
mod loot;
mod mouse;
mod opening;
mod overlay;
mod perform;
mod picker;
mod plan;
mod prompt;
mod start;
mod terminal;
mod text_box;
mod view;

pub use app::App;
pub use config::{Config, Theme};
pub use input::{Decoder, Input};
pub use terminal::run;

use crate::commands::Session;
use crate::store::library::Library;
use keys::Action;
use mouse::Hits;
use start::Start;

/// What only the terminal can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Quit,
    Suspend,
    Redraw,
}

enum Screen {
    Start(Box<Start>),
    Party(Box<App>),
}

pub struct Tui {
    config: Config,
    screen: Screen,
    /// What the last frame put where.
    hits: Hits,
}

impl Tui {
    pub fn of_party(session: Session, config: Config) -> Self {
        Self {
            screen: Screen::Party(Box::new(App::new(session, config.keymap.clone()))),
            config,
            hits: Hits::default(),
        }
    }

    /// `open` makes the session for whichever party is chosen.
    pub fn at_start(library: Library, open: start::Opener, config: Config) -> Self {
        Self {
            screen: Screen::Start(Box::new(Start::new(library, open))),
            config,
            hits: Hits::default(),
        }
    }

    pub fn app(&self) -> Option<&App> {
        match &self.screen {
            Screen::Party(app) => Some(app),
            Screen::Start(_) => None,
        }
    }

    pub fn update(&mut self, input: Input) -> Option<Request> {
        let request = match &mut self.screen {
            Screen::Party(app) => app.update(input, &self.hits),
            Screen::Start(start) => {
                let request = start.update(input, &self.config.keymap, &self.hits);
                if let Some(session) = start.opened.take() {
                    *self = Self::of_party(session, self.config.clone());
                }
                request
            }
        };
        request.filter(|&request| request != Request::Suspend || self.may_suspend())
    }

    /// Takes a burst of input, up to any request to quit.
    fn update_all(&mut self, inputs: impl IntoIterator<Item = Input>) -> Vec<Request> {
        let mut requests = Vec::new();
        for input in inputs {
            requests.extend(self.update(input));
            if requests.last() == Some(&Request::Quit) {
                break;
            }
        }
        requests
    }

    /// Picks up other people's edits and finished plans. True if there is something new to draw.
    pub fn tick(&mut self) -> bool {
        self.app_mut().is_some_and(App::tick)
    }

    fn app_mut(&mut self) -> Option<&mut App> {
        match &mut self.screen {
            Screen::Party(app) => Some(app),
            Screen::Start(_) => None,
        }
    }

    /// Whether a plan is being worked out.
    pub fn is_busy(&self) -> bool {
        self.app().is_some_and(App::is_busy)
    }

    fn may_suspend(&self) -> bool {
        self.app().is_none_or(|app| app.allows(Action::Suspend))
    }

    pub fn draw(&mut self, frame: &mut ratatui::Frame) {
        if let Some(app) = self.app_mut() {
            app.fit(frame.area());
        }
        self.hits = view::draw(frame, &self.screen, &self.config);
    }
}
