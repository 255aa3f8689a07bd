//! How much a body can lift and drag.

use super::load::Load;
use super::ruleset::FeatRules;
use super::switches::Ground;

#[derive(Clone, Copy, Debug)]
pub struct Feats {
    pub overhead: Option<Load>,
    pub lift: Load,
    /// On the ground that the party is on now.
    pub drag: Load,
    /// Where the rules tell kinds of ground apart.
    pub by_ground: Option<DragByGround>,
}

#[derive(Clone, Copy, Debug)]
pub struct DragByGround {
    pub ordinary: Load,
    pub good: Load,
    pub bad: Load,
}

/// The most that a body can do with a heavy thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feat {
    LiftOverhead,
    /// Off the ground, under rules that also know lifting overhead.
    LiftAndStagger,
    Lift,
    DragOnAnyGround,
    DragUnlessGroundIsBad,
    DragOnGoodGround,
    /// Under rules that know one kind of ground.
    Drag,
    Nothing,
}

impl Feats {
    pub(super) fn new(rules: &FeatRules, max_load: Load, ground: Ground) -> Self {
        let ordinary = max_load * rules.drag;
        let by_ground = rules.ground.map(|(good, bad)| DragByGround {
            ordinary,
            good: ordinary * good,
            bad: ordinary * bad,
        });
        let drag = match (ground, by_ground) {
            (Ground::Good, Some(drag)) => drag.good,
            (Ground::Bad, Some(drag)) => drag.bad,
            _ => ordinary,
        };
        Self {
            overhead: rules.overhead.map(|times| max_load * times),
            lift: max_load * rules.lift,
            drag,
            by_ground,
        }
    }

    /// The most that can be done with a thing of this weight.
    pub fn verdict(&self, weight: Load) -> Feat {
        match self.overhead {
            Some(overhead) if weight <= overhead => Feat::LiftOverhead,
            Some(_) if weight <= self.lift => Feat::LiftAndStagger,
            None if weight <= self.lift => Feat::Lift,
            _ => self.dragging(weight),
        }
    }

    fn dragging(&self, weight: Load) -> Feat {
        match self.by_ground {
            Some(drag) if weight <= drag.bad => Feat::DragOnAnyGround,
            Some(drag) if weight <= drag.ordinary => Feat::DragUnlessGroundIsBad,
            Some(drag) if weight <= drag.good => Feat::DragOnGoodGround,
            None if weight <= self.drag => Feat::Drag,
            _ => Feat::Nothing,
        }
    }
}
