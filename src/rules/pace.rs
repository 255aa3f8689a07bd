//! The ways in which a tier or armour changes a base speed.

use crate::party::{Factor, Speed};
use serde::Deserialize;

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum Pace {
    #[default]
    Full,
    Times(Factor),
    /// A range such as 3"-4". Its low end is the speed that counts.
    Between(Factor, Factor),
    Minus(u16),
    /// Like `Minus`, but never to less than 5.
    Penalty(u16),
    AtMost(u16),
    /// Looks the base up in `table`; off the table, applies each factor in turn and rounds.
    Reduced {
        #[serde(default)]
        table: Vec<(u16, u16)>,
        times: Vec<Factor>,
        round: Rounding,
    },
}

#[derive(Debug, Deserialize)]
pub(super) enum Rounding {
    UpTo(u16),
    /// Never to 0.
    Nearest(u16),
}

impl Pace {
    pub fn of(&self, base: Speed) -> Speed {
        match self {
            Self::Full => base,
            Self::Times(factor) | Self::Between(factor, _) => base * *factor,
            Self::Minus(less) => (base - Speed::whole(*less)).max(Speed::ZERO),
            Self::Penalty(less) => (base - Speed::whole(*less)).max(base.min(Speed::whole(5))),
            Self::AtMost(most) => base.min(Speed::whole(*most)),
            Self::Reduced {
                table,
                times,
                round,
            } => match table.iter().find(|(from, _)| Speed::whole(*from) == base) {
                Some((_, reduced)) => Speed::whole(*reduced),
                None => times
                    .iter()
                    .fold(base, |speed, &factor| round.of(speed * factor))
                    .min(base),
            },
        }
    }

    /// The high end of a range.
    pub fn top_of(&self, base: Speed) -> Option<Speed> {
        match self {
            Self::Between(_, factor) => Some(base * *factor),
            _ => None,
        }
    }
}

impl Rounding {
    fn of(&self, speed: Speed) -> Speed {
        match *self {
            Self::UpTo(step) => speed.ceil_to(Speed::whole(step)),
            Self::Nearest(step) => speed.round_to(Speed::whole(step)).max(Speed::whole(step)),
        }
    }
}
