//! The real terminal: its modes, the event loop, and leaving it as it was.

use super::input::Decoder;
use super::{Request, Tui};
use crate::platform::{self, Signal};
use crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste, Event};
use crossterm::style::Print;
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, terminal};
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::{Terminal, TerminalOptions, Viewport};
use std::io::{self, BufWriter, IsTerminal, stdin, stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

/// How often the save is looked at for other people's edits.
const TICK: Duration = Duration::from_millis(200);
const BUSY_TICK: Duration = Duration::from_millis(10);
/// Presses and drags only. crossterm's own switch also asks for every motion.
const MOUSE_ON: &str = "\x1b[?1000h\x1b[?1002h\x1b[?1006h";
const MOUSE_OFF: &str = "\x1b[?1006l\x1b[?1002l\x1b[?1000l";

static ENTERED: AtomicBool = AtomicBool::new(false);

enum Message {
    Events(Vec<Event>),
    Signal(Signal),
}

fn enter(mouse: bool) -> io::Result<()> {
    terminal::enable_raw_mode()?;
    ENTERED.store(true, Ordering::SeqCst);
    execute!(
        stdout(),
        EnterAlternateScreen,
        EnableBracketedPaste,
        Print(if mouse { MOUSE_ON } else { "" })
    )
}

/// Runs once however the program ends, and ignores a terminal that is gone.
fn leave() {
    if ENTERED.swap(false, Ordering::SeqCst) {
        _ = terminal::disable_raw_mode();
        _ = execute!(
            stdout(),
            Print(MOUSE_OFF),
            DisableBracketedPaste,
            LeaveAlternateScreen,
            cursor::Show
        );
    }
}

/// On a thread of its own, because crossterm can spin for ever on a terminal that has hung up.
fn read_events(messages: &Sender<Message>) -> io::Result<()> {
    loop {
        let mut burst = vec![event::read()?];
        while burst.len() < 4096 && event::poll(Duration::from_micros(5))? {
            burst.push(event::read()?);
        }
        messages
            .send(Message::Events(burst))
            .map_err(io::Error::other)?;
    }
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

fn play(tui: &mut Tui) -> io::Result<()> {
    let (sender, messages) = mpsc::channel();
    let signals = sender.clone();
    platform::on_signals(move |signal| _ = signals.send(Message::Signal(signal)))?;
    enter(tui.config.mouse)?;
    let area = || {
        terminal::size().map(|(width, height)| Rect::new(0, 0, width.min(1000), height.min(500)))
    };
    let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, stdout()));
    // Never dropped, since its own clean-up would complain to a terminal that may be gone.
    let mut screen = std::mem::ManuallyDrop::new(Terminal::with_options(
        backend,
        TerminalOptions {
            viewport: Viewport::Fixed(area()?),
        },
    )?);
    screen.draw(|frame| tui.draw(frame))?;
    std::thread::spawn(move || {
        read_events(&sender)
            .is_err()
            .then(|| sender.send(Message::Signal(Signal::End)))
    });

    let (mut decoder, mut ticked) = (Decoder::default(), Instant::now());
    loop {
        let wait = if tui.is_busy() {
            BUSY_TICK
        } else {
            TICK.saturating_sub(ticked.elapsed())
        };
        let (mut changed, mut repaint) = (false, false);
        for message in messages
            .recv_timeout(wait)
            .into_iter()
            .chain(messages.try_iter())
        {
            let requests = match message {
                Message::Signal(Signal::End) => vec![Request::Quit],
                Message::Signal(Signal::Suspend) => {
                    Vec::from_iter(tui.may_suspend().then_some(Request::Suspend))
                }
                Message::Events(events) => {
                    repaint |= events
                        .iter()
                        .any(|event| matches!(event, Event::Resize(..)));
                    let inputs = events
                        .into_iter()
                        .flat_map(|event| decoder.decode(event, Instant::now()));
                    tui.update_all(inputs)
                }
            };
            for request in requests {
                match request {
                    Request::Quit => return Ok(()),
                    Request::Suspend => {
                        leave();
                        platform::suspend();
                        enter(tui.config.mouse)?;
                    }
                    Request::Redraw => {}
                }
                repaint = true;
            }
            changed = true;
        }
        if tui.is_busy() || ticked.elapsed() >= TICK {
            if !stdin().is_terminal() {
                return Ok(());
            }
            ticked = Instant::now();
            let overdue = decoder.expire(ticked);
            changed |= overdue.is_some() | tui.tick();
            tui.update_all(overdue);
        }
        if repaint {
            // Not `clear`, which asks where the cursor is and races the input thread for the answer.
            screen.resize(area()?)?;
        }
        if changed {
            screen.draw(|frame| tui.draw(frame))?;
        }
    }
}
