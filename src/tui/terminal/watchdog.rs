//! Ends the program on a signal, or when its terminal is gone.
//!
//! The event loop cannot be trusted with that, since crossterm can spin for ever on a terminal that
//! has hung up. Reading keys on another thread would do too, but makes every key slower.

use super::modes::leave;
use crate::platform::{Signal, Signals};
use std::io::{IsTerminal, stdin};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{process, thread};

const ROUND: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Watchdog {
    at_work: Mutex<()>,
    wants_suspend: AtomicBool,
}

impl Watchdog {
    pub fn start(signals: Signals) -> Arc<Self> {
        let watchdog = Arc::new(Self::default());
        let dog = watchdog.clone();
        thread::spawn(move || {
            let (sender, heard) = mpsc::channel();
            signals.send_to(sender.clone());
            while stdin().is_terminal() {
                match heard.recv_timeout(ROUND) {
                    Ok(Signal::End) => break,
                    Ok(Signal::Suspend) => dog.wants_suspend.store(true, Ordering::SeqCst),
                    Err(_) => {}
                }
            }
            let _idle = dog.hold_off();
            leave();
            process::exit(0);
        });
        watchdog
    }

    /// The program is not ended while this is held, so an edit is always finished.
    pub fn hold_off(&self) -> MutexGuard<'_, ()> {
        self.at_work.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn take_suspend(&self) -> bool {
        self.wants_suspend.swap(false, Ordering::SeqCst)
    }
}
