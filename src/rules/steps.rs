//! Loads and limits in the steps that a game counts in.

use super::load::Load;
use super::party_rules::Rules;

impl Rules {
    /// How far a load may pass a limit and still be within it: the odd light items.
    pub fn slack(&self) -> Load {
        let counting = self.set.counting.as_ref();
        let slack = counting.and_then(|rule| Some(rule.compared_in? - rule.step));
        slack.unwrap_or_default().cast()
    }

    /// A share of a load, such as half of what is dragged, as the game can count it.
    pub(super) fn in_steps(&self, load: Load) -> Load {
        match &self.set.counting {
            Some(counting) => counting.rounded(load.cast(), counting.step).cast(),
            None => load,
        }
    }

    /// The least that the game can count, which is at least this much.
    pub fn least_to_shed(&self, load: Load) -> Load {
        let counting = self.set.counting.as_ref();
        counting.map_or(load, |counting| load.ceil_to(counting.step.cast()))
    }

    /// A limit as the game can state it.
    pub(super) fn whole_limit(&self, limit: Load) -> Load {
        match &self.set.counting {
            Some(counting) => limit.floor_to(counting.compared_in.unwrap_or(counting.step).cast()),
            None => limit,
        }
    }
}
