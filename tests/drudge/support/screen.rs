use super::{Game, assert_has};
use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use drudge::rules::Ledger;
use drudge::tui::keys::Key;
use drudge::tui::{Config, Decoder, TerminalRequest, Tui};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use std::time::Instant;
use unicode_width::UnicodeWidthStr;

/// The real app, with events fed in and frames drawn to memory.
pub struct Screen {
    pub tui: Tui,
    pub terminal: Terminal<TestBackend>,
    pub presses: usize,
    pub request: Option<TerminalRequest>,
    decoder: Decoder,
}

impl Screen {
    pub fn new(tui: Tui, (width, height): (u16, u16)) -> Self {
        let terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        let mut screen = Self {
            tui,
            terminal,
            presses: 0,
            request: None,
            decoder: Decoder::default(),
        };
        screen.draw();
        screen
    }

    pub fn sized(game: &Game, size: (u16, u16)) -> Self {
        Self::new(
            Tui::of_party(game.session.clone(), Config::read("").unwrap()),
            size,
        )
    }

    pub fn of(game: &Game) -> Self {
        Self::sized(game, (80, 24))
    }

    pub fn ledger(&self) -> &Ledger {
        self.tui.party_screen().unwrap().ledger()
    }

    pub fn draw(&mut self) {
        self.terminal.draw(|frame| self.tui.draw(frame)).unwrap();
    }

    /// Lets time pass: picks up other people's edits, and waits for any plan.
    pub fn tick(&mut self) -> &mut Self {
        self.tui.tick();
        while self.tui.is_busy() {
            std::thread::yield_now();
            self.tui.tick();
        }
        self.draw();
        self
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        for input in self.decoder.decode(event, Instant::now()) {
            self.request = self.tui.update(input);
        }
        self.draw();
        self
    }

    /// Keys by their names in the config file, such as "tab j space".
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.split_whitespace() {
            self.presses += 1;
            self.send(Event::Key(key.parse::<Key>().unwrap().into()));
        }
        self
    }

    pub fn type_text(&mut self, text: &str) -> &mut Self {
        for c in text.chars() {
            self.presses += 1;
            self.send(Event::Key(KeyCode::Char(c).into()));
        }
        self
    }

    /// The key that the screen shows in front of some words, nearest its foot.
    pub fn offer(&self, words: &str) -> Option<String> {
        let words = regex_lite::escape(words);
        let offer = format!(r"(?:^|[ >│])(space|enter|esc|tab|ctrl-.|↓|[!-~]) {{1,2}}{words}");
        let offer = regex_lite::Regex::new(&offer).unwrap();
        let key_in = |line| Some(offer.captures(line)?[1].replace('↓', "down"));
        self.text().lines().rev().find_map(key_in)
    }

    /// Takes up offers in turn, such as "pick up > Backpack", with no knowledge of their keys.
    #[track_caller]
    pub fn take(&mut self, offers: &str) -> &mut Self {
        for words in offers.split(" > ") {
            match self.offer(words) {
                Some(key) => self.keys(&key),
                None => panic!("nothing offers {words:?} in:\n{}", self.text()),
            };
        }
        self
    }

    pub fn find(&mut self, text: &str) -> &mut Self {
        self.keys("/").type_text(text).keys("enter")
    }

    pub fn command(&mut self, line: &str) -> &mut Self {
        self.keys(":").send(Event::Paste(line.into())).keys("enter")
    }

    pub fn mouse(&mut self, kind: MouseEventKind, (column, row): (u16, u16)) -> &mut Self {
        self.send(Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        }))
    }

    pub fn click(&mut self, at: (u16, u16)) -> &mut Self {
        self.mouse(MouseEventKind::Down(MouseButton::Left), at)
            .mouse(MouseEventKind::Up(MouseButton::Left), at)
    }

    /// The first cell of the first place that shows a text.
    #[track_caller]
    pub fn place_of(&self, part: &str) -> (u16, u16) {
        let text = self.text();
        let found = text
            .lines()
            .zip(0..)
            .find_map(|(line, y)| Some((line[..line.find(part)?].width() as u16, y)));
        found.unwrap_or_else(|| panic!("no {part:?} in:\n{text}"))
    }

    pub fn text(&self) -> String {
        let buffer = self.terminal.backend().buffer();
        let line = |cells: &[ratatui::buffer::Cell]| {
            let mut line = String::new();
            let mut cells = cells.iter();
            while let Some(cell) = cells.next() {
                line += cell.symbol();
                if cell.symbol().width() > 1 {
                    cells.next();
                }
            }
            line.trim_end().to_owned() + "\n"
        };
        buffer
            .content
            .chunks(usize::from(buffer.area.width).max(1))
            .map(line)
            .collect()
    }

    #[track_caller]
    pub fn shows(&mut self, part: &str) -> &mut Self {
        assert_has(&self.text(), part);
        self
    }

    #[track_caller]
    pub fn hides(&mut self, part: &str) -> &mut Self {
        assert!(
            !self.text().contains(part),
            "did not expect {part:?} in:\n{}",
            self.text()
        );
        self
    }
}
