//! Switching the terminal's modes on, and leaving it as it was.
//!
//! It is all done by crossterm's commands, since a Windows console takes calls and not codes.

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::Print;
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, terminal};
use std::io::{self, stdout};
use std::sync::atomic::{AtomicBool, Ordering};

/// Mouse capture asks for every motion, which a slow link pays for. This keeps presses and drags.
const NO_HOVERING: &str = "\x1b[?1003l\x1b[?1002h";

static ENTERED: AtomicBool = AtomicBool::new(false);

pub fn enter(mouse: bool) -> io::Result<()> {
    terminal::enable_raw_mode()?;
    ENTERED.store(true, Ordering::SeqCst);
    execute!(stdout(), EnterAlternateScreen)?;
    // An old Windows console has no such mode, and works without it.
    _ = execute!(stdout(), EnableBracketedPaste);
    if mouse {
        execute!(stdout(), EnableMouseCapture)?;
    }
    if mouse && cfg!(unix) {
        execute!(stdout(), Print(NO_HOVERING))?;
    }
    Ok(())
}

/// Runs once however the program ends, and ignores a terminal that is gone.
pub fn leave() {
    if ENTERED.swap(false, Ordering::SeqCst) {
        // First, since on Windows it brings back the raw mode that it found.
        _ = execute!(stdout(), DisableMouseCapture);
        _ = execute!(stdout(), DisableBracketedPaste);
        _ = terminal::disable_raw_mode();
        _ = execute!(stdout(), LeaveAlternateScreen, cursor::Show);
    }
}
