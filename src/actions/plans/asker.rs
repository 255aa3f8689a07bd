//! Whom a plan is for, and whether they are still waiting for it.

use crate::party::{Carrier, Name, Result};
use crate::refuse;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Clone, Debug, Default)]
pub struct Asker {
    /// None for someone who may move anything.
    pub player: Option<Name>,
    pub stop: Stop,
}

impl Asker {
    /// A player may give to anyone, but not take from another's character.
    pub fn may_take_from(&self, carrier: &Carrier) -> bool {
        let mut both = carrier.player.iter().zip(&self.player);
        carrier.fallen || both.all(|(owner, player)| owner.is(player))
    }
}

/// Ends a search from another thread.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    pub fn now(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(super) fn is_called(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub(super) fn check(&self) -> Result<()> {
        if self.is_called() {
            refuse!(Impossible, "The search was stopped.");
        }
        Ok(())
    }
}
