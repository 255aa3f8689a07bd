//! What a plan can be asked for, and its answer.

use super::asker::Asker;
use super::haul::{HaulFacts, HaulRequest, pack};
use super::plan::Plan;
use super::shed::{ShedRequest, shed};
use super::verdict::Verdict;
use super::{balance, loadout};
use crate::party::{CarrierId, Money, Name, Result};
use crate::rules::Ledger;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Answering one is a search, which may take a while.
#[derive(Clone, Debug)]
pub enum Question {
    Haul(HaulRequest),
    Balance,
    Shed(ShedRequest),
    /// Everyone's things, or `only` what one carrier had or has.
    Loadout {
        name: Name,
        only: Option<CarrierId>,
    },
}

#[derive(Clone, Debug)]
pub struct Proposal {
    pub verdict: Verdict,
    pub plan: Arc<Plan>,
    pub haul: Option<HaulFacts>,
}

impl Question {
    pub fn answer(&self, ledger: &Ledger, asker: &Asker) -> Result<Proposal> {
        let (plan, haul) = match self {
            Self::Haul(request) => {
                pack(ledger, *request, asker).map(|(plan, facts)| (plan, Some(facts)))?
            }
            Self::Balance => (balance::balance(ledger, asker)?, None),
            Self::Shed(request) => (shed(ledger, *request, asker)?, None),
            Self::Loadout { name, only } => (loadout::restore(ledger, name, *only, asker)?, None),
        };
        asker.stop.check()?;
        let verdict = Verdict::of(&plan, haul.as_ref(), true, asker)?;
        Ok(Proposal {
            verdict,
            plan: Arc::new(plan),
            haul,
        })
    }
}

impl Proposal {
    /// The value of the loot that is taken.
    pub fn value(&self) -> Money {
        self.plan.taken().value
    }

    /// With every figure as it is without some moves. Also returns the indexes of those that are still made.
    pub fn without(&self, left_out: &BTreeSet<usize>) -> Result<(Self, BTreeSet<usize>)> {
        if left_out.is_empty() {
            return Ok((self.clone(), (0..self.plan.moves.len()).collect()));
        }
        let (plan, kept) = self.plan.without(left_out)?;
        let mut haul = self.haul.clone();
        if let Some(haul) = &mut haul {
            haul.follow(&plan);
            if plan.after().going() < Some(haul.speed) {
                haul.trade.clear();
            }
        }
        let verdict = Verdict::of(&plan, haul.as_ref(), false, &Asker::default())?;
        Ok((
            Self {
                verdict,
                plan: Arc::new(plan),
                haul,
            },
            kept,
        ))
    }
}
