//! Waiting for keys, signals and time to pass, and drawing when something has changed.

use super::modes::{enter, leave};
use super::watchdog::Watchdog;
use crate::platform;
use crate::tui::keys::{Decoder, Input};
use crate::tui::screens::{TerminalRequest, Tui};
use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{self, Event};
use crossterm::terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::{Terminal, TerminalOptions, Viewport};
use std::io::{self, BufWriter, IsTerminal, stdin, stdout};
use std::mem::{self, ManuallyDrop};
use std::time::{Duration, Instant};

/// How often the save is looked at for other people's edits.
const TICK: Duration = Duration::from_millis(200);
const BUSY_TICK: Duration = Duration::from_millis(10);

/// All that has been typed, after waiting a while for the first of it.
fn read_events(patience: Duration) -> io::Result<Vec<Event>> {
    // With no time at all, crossterm does not look.
    const GLANCE: Duration = Duration::from_micros(5);
    let mut burst = Vec::new();
    let mut patience = patience.max(GLANCE);
    while burst.len() < 4096 && event::poll(patience)? {
        burst.push(event::read()?);
        patience = GLANCE;
    }
    Ok(burst)
}

pub fn run(tui: &mut Tui) -> io::Result<()> {
    if !(stdin().is_terminal() && stdout().is_terminal()) {
        return Err(io::Error::other(
            "the screen needs a terminal. Over SSH use `ssh -t`; in a script use `drudge show`",
        ));
    }
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        leave();
        report(panic);
        std::process::exit(101);
    }));
    let played = play(tui);
    leave();
    // A terminal that has gone away is no fault, and there is nobody to tell.
    if stdin().is_terminal() {
        played
    } else {
        Ok(())
    }
}

/// The terminal's size, up to one that no real screen reaches.
fn area() -> io::Result<Rect> {
    let (width, height) = terminal::size()?;
    Ok(Rect::new(0, 0, width.min(1000), height.min(500)))
}

fn play(tui: &mut Tui) -> io::Result<()> {
    let signals = platform::Signals::catch()?;
    enter(tui.wants_mouse())?;
    let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, stdout()));
    let options = TerminalOptions {
        viewport: Viewport::Fixed(area()?),
    };
    // Never dropped, since its own clean-up would complain to a terminal that may be gone.
    let mut screen = ManuallyDrop::new(Terminal::with_options(backend, options)?);
    screen.draw(|frame| tui.draw(frame))?;

    let watchdog = Watchdog::start(signals);
    let mut player = Player {
        tui,
        decoder: Decoder::default(),
        ticked: Instant::now(),
        next: Next::Wait,
    };
    loop {
        let Ok(events) = read_events(player.patience()) else {
            return Ok(());
        };
        let _at_work = watchdog.hold_off();
        if watchdog.take_suspend() {
            player.suspend()?;
        }
        for event in events {
            player.receive(event)?;
        }
        player.tick()?;
        match mem::replace(&mut player.next, Next::Wait) {
            Next::Wait => continue,
            Next::Draw => {}
            // Not `clear`, which asks where the cursor is and races the input thread for the answer.
            Next::Repaint => screen.resize(area()?)?,
            Next::Quit => return Ok(()),
        }
        screen.draw(|frame| player.tui.draw(frame))?;
    }
}

/// What to do once the waiting input is dealt with. A later one outranks an earlier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Next {
    Wait,
    Draw,
    Repaint,
    Quit,
}

struct Player<'a> {
    tui: &'a mut Tui,
    decoder: Decoder,
    ticked: Instant,
    next: Next,
}

impl Player<'_> {
    fn need(&mut self, next: Next) {
        self.next = self.next.max(next);
    }

    fn patience(&self) -> Duration {
        if self.tui.is_busy() {
            BUSY_TICK
        } else {
            TICK.saturating_sub(self.ticked.elapsed())
        }
    }

    fn receive(&mut self, event: Event) -> io::Result<()> {
        if matches!(event, Event::Resize(..)) {
            self.need(Next::Repaint);
        }
        for input in self.decoder.decode(event, Instant::now()) {
            self.take(input)?;
        }
        Ok(())
    }

    fn take(&mut self, input: Input) -> io::Result<()> {
        if self.next == Next::Quit {
            return Ok(());
        }
        match self.tui.update(input) {
            None => self.need(Next::Draw),
            Some(TerminalRequest::Redraw) => self.need(Next::Repaint),
            Some(TerminalRequest::Quit) => self.need(Next::Quit),
            Some(TerminalRequest::Suspend) => self.suspend()?,
            Some(TerminalRequest::Copy(text)) => {
                // No terminal says whether it took it.
                _ = crossterm::execute!(stdout(), CopyToClipboard::to_clipboard_from(text));
                self.need(Next::Draw);
            }
        }
        Ok(())
    }

    fn suspend(&mut self) -> io::Result<()> {
        if self.tui.may_suspend() {
            leave();
            platform::suspend();
            enter(self.tui.wants_mouse())?;
            self.need(Next::Repaint);
        }
        Ok(())
    }

    fn tick(&mut self) -> io::Result<()> {
        if !self.tui.is_busy() && self.ticked.elapsed() < TICK {
            return Ok(());
        }
        self.ticked = Instant::now();
        if self.tui.tick() {
            self.need(Next::Draw);
        }
        self.decoder
            .expire(self.ticked)
            .map_or(Ok(()), |overdue| self.take(overdue))
    }
}
