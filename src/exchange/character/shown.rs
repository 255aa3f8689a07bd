//! What a character's own tool shows of them.

use crate::events::character::Tool;
use crate::party::{Number, Strength};

#[derive(Debug)]
pub struct Shown {
    pub tool: Tool,
    /// With all that is worn.
    pub strength: Option<Strength>,
    /// In feet, with all that is worn, before armour or load slows it.
    pub speed: Option<u16>,
    /// For encumbered, heavily encumbered and the maximum load.
    pub stretches: [Stretch; 3],
    /// None where the file does not say.
    pub coins_weigh: Option<bool>,
    pub variant_encumbrance: bool,
    pub slots_used: Option<Number>,
}

impl Shown {
    pub fn by(tool: Tool) -> Self {
        Self {
            tool,
            strength: None,
            speed: None,
            stretches: [Stretch::NONE; 3],
            coins_weigh: None,
            variant_encumbrance: false,
            slots_used: None,
        }
    }
}

/// A change to a limit, beyond what Strength, size and build make it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    thousandths: i64,
    plus: Number,
}

impl Stretch {
    pub const NONE: Self = Self {
        thousandths: 1000,
        plus: Number::ZERO,
    };

    pub fn new(times: f64, plus_pounds: f64) -> Self {
        let thousandths = |figure: f64| (figure * 1000.0).round() as i64;
        Self {
            thousandths: thousandths(times),
            plus: Number::whole(thousandths(plus_pounds)).scaled(1, 1000),
        }
    }

    /// In pounds.
    pub fn of(self, limit: Number) -> Number {
        limit.scaled(self.thousandths, 1000) + self.plus
    }
}

/// The nearest score that a body can have.
pub fn score(points: i64) -> Strength {
    Strength::plain(points.clamp(0, u8::MAX.into()) as u8)
}

/// The nearest speed that a body can have.
pub fn feet(speed: i64) -> u16 {
    speed.clamp(0, u16::MAX.into()) as u16
}
