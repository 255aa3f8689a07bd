//! Ends the program on a signal, or when its terminal is gone.
//!
//! The event loop cannot be trusted with that, since crossterm can spin for ever on a terminal that
//! has hung up. Reading keys on another thread would do too, but makes every key slower.

use super::modes::leave;
use crate::platform::{self, Signal};
use std::io::{self, IsTerminal, stdin};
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
    pub fn start() -> io::Result<Arc<Self>> {
        let (sender, signals) = mpsc::channel();
        let for_signals = sender.clone();
        platform::on_signals(move |signal| _ = for_signals.send(signal))?;
        let watchdog = Arc::new(Self::default());
        let dog = watchdog.clone();
        thread::spawn(move || {
            // Where there are no signals, this keeps the channel open.
            let _sender = sender;
            while stdin().is_terminal() {
                match signals.recv_timeout(ROUND) {
                    Ok(Signal::End) => break,
                    Ok(Signal::Suspend) => dog.wants_suspend.store(true, Ordering::SeqCst),
                    Err(_) => {}
                }
            }
            let _idle = dog.hold_off();
            leave();
            process::exit(0);
        });
        Ok(watchdog)
    }

    /// The program is not ended while this is held, so an edit is always finished.
    pub fn hold_off(&self) -> MutexGuard<'_, ()> {
        self.at_work.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn take_suspend(&self) -> bool {
        self.wants_suspend.swap(false, Ordering::SeqCst)
    }
}
