//! What a plan can be asked for, and its answer.

use super::haul::{self, HaulRequest};
use super::plan::Plan;
use super::{balance, loadout, shed};
use crate::events::{Headline, Who};
use crate::party::{CarrierId, ItemId, Money, Name, Result, Speed};
use crate::rules::Ledger;
use std::sync::Arc;

/// Answering one is a search, which may take a while.
#[derive(Clone, Debug)]
pub enum Question {
    Haul(HaulRequest),
    Balance,
    Shed(CarrierId),
    /// Everyone's things, or `only` what one carrier had or has.
    Loadout {
        name: Name,
        only: Option<CarrierId>,
    },
}

#[derive(Clone, Debug)]
pub struct Proposal {
    pub headline: Headline,
    pub plan: Arc<Plan>,
    pub haul: Option<HaulFacts>,
}

#[derive(Clone, Debug)]
pub struct HaulFacts {
    pub speed: Speed,
    pub value: Money,
    pub proven_best: bool,
    /// The value that can be carried out at each pace, fastest first. None if it cannot be kept.
    pub trade: Vec<(Speed, Option<Money>)>,
    /// Loot of unknown weight or value.
    pub unknown: Vec<ItemId>,
}

impl Question {
    pub fn answer(&self, ledger: &Ledger) -> Result<Proposal> {
        let (headline, plan) = match self {
            Self::Haul(request) => return propose_haul(ledger, *request),
            Self::Balance => balance::balance(ledger)?,
            Self::Shed(carrier) => shed::shed(ledger, ledger.party().carrier(*carrier)?)?,
            Self::Loadout { name, only } => loadout::restore(ledger, name, *only)?,
        };
        Ok(Proposal {
            headline,
            plan: Arc::new(plan),
            haul: None,
        })
    }
}

fn propose_haul(ledger: &Ledger, request: HaulRequest) -> Result<Proposal> {
    let haul = haul::pack(ledger, request)?;
    let trade = haul::trade(ledger, request, &haul);
    let stash = ledger.party().carrier(request.from)?;
    let on_offer = haul::worth(ledger, stash);
    let headline = match haul.plan.moves.len() {
        0 if on_offer == Money::ZERO => Headline::NothingOfValue(Who::of(stash)),
        0 => Headline::NothingMoreFits(haul.speed),
        _ => Headline::CarryOut {
            value: haul.value,
            of: on_offer,
            speed: haul.speed,
        },
    };
    let facts = HaulFacts {
        speed: haul.speed,
        value: haul.value,
        proven_best: haul.proven_best,
        trade,
        unknown: haul.unknown,
    };
    Ok(Proposal {
        headline,
        plan: Arc::new(haul.plan),
        haul: Some(facts),
    })
}
