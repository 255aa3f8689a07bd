//! The units that weights are typed and shown in.

use super::error::{Error, Result};
use super::exact::Number;
use super::stored::serde_as_text;
use super::text::{excerpt, grouped};
use crate::refuse;
use std::fmt;
use std::str::FromStr;

/// How a game counts what is carried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Pounds,
    Bulk,
    Slots,
}

impl Measure {
    pub const ALL: [Self; 3] = [Self::Pounds, Self::Bulk, Self::Slots];

    pub fn unit(self) -> Unit {
        match self {
            Self::Pounds => Unit::Lb,
            Self::Bulk => Unit::Bulk,
            Self::Slots => Unit::Slots,
        }
    }

    /// What heads a column of such figures.
    pub fn title(self) -> &'static str {
        match self {
            Self::Pounds => "Weight",
            Self::Bulk => "Bulk",
            Self::Slots => "Slots",
        }
    }

    /// In "its weight is unknown".
    pub fn noun(self) -> &'static str {
        match self {
            Self::Pounds => "weight",
            Self::Bulk => "Bulk",
            Self::Slots => "slot count",
        }
    }

    pub fn examples(self) -> &'static str {
        match self {
            Self::Pounds => "5, 2.5lb or 1kg",
            Self::Bulk => "2, L or 0",
            Self::Slots => "1, 0, or 1/20 if twenty share a slot",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Lb,
    Gp,
    Cn,
    Kg,
    Oz,
    Bulk,
    /// A light item, of which ten make a Bulk.
    Light,
    Slots,
}

impl Unit {
    pub fn measure(self) -> Measure {
        match self {
            Self::Lb | Self::Gp | Self::Cn | Self::Kg | Self::Oz => Measure::Pounds,
            Self::Bulk | Self::Light => Measure::Bulk,
            Self::Slots => Measure::Slots,
        }
    }

    /// One of this unit in its measure's own, as a fraction.
    fn size(self) -> (u8, u8) {
        match self {
            Self::Lb | Self::Bulk | Self::Slots => (1, 1),
            Self::Gp | Self::Cn | Self::Light => (1, 10),
            Self::Kg => (11, 5),
            Self::Oz => (1, 16),
        }
    }

    /// A figure in this unit, as pounds, Bulk or slots.
    pub fn in_measure(self, figure: Number) -> Number {
        let (times, over) = self.size();
        figure.scaled(times, over)
    }

    pub fn of_measure(self, amount: Number) -> Number {
        let (over, times) = self.size();
        amount.scaled(times, over)
    }

    /// What people see after a figure. Gold pieces of weight must not look like money.
    pub fn caption(self) -> &'static str {
        match self {
            Self::Gp => "gp wt",
            _ => self.label(),
        }
    }

    /// Whether tenths of it are worth showing.
    pub fn is_coarse(self) -> bool {
        matches!(self, Self::Lb | Self::Kg)
    }

    /// What follows a figure in a file.
    pub fn label(self) -> &'static str {
        match self {
            Self::Lb => "lb",
            Self::Gp => "gp",
            Self::Cn => "cn",
            Self::Kg => "kg",
            Self::Oz => "oz",
            Self::Bulk => "Bulk",
            Self::Light => "L",
            Self::Slots => "slots",
        }
    }

    fn after(self, figure: Number) -> &'static str {
        if self == Self::Slots && figure > Number::ZERO && figure <= Number::whole(1) {
            return "slot";
        }
        self.label()
    }

    /// "1,117 gp wt", "5 Bulk 3 L", "2 slots".
    pub fn show(self, figure: Number) -> String {
        match self.bulk_and_light(figure) {
            Some((0, light @ 1..)) => format!("{light} L"),
            Some((bulk, light @ 1..)) => format!("{} Bulk {light} L", grouped(bulk)),
            _ if self == Self::Gp => format!("{} {}", figure.shown(), self.caption()),
            _ => format!("{} {}", figure.shown(), self.after(figure)),
        }
    }

    /// For a column, which has the unit above it: "1,117", "5B 3L", "L". It stays on its side of each limit.
    pub fn show_bare(self, figure: Number, limits: impl IntoIterator<Item = Number>) -> String {
        if self == Self::Bulk && figure < Number::ZERO {
            return format!("-{}", self.show_bare(Number::ZERO - figure, []));
        }
        match self.bulk_and_light(figure) {
            Some((0, 1)) => "L".into(),
            Some((0, light @ 2..)) => format!("{light}L"),
            Some((bulk, light @ 1..)) => format!("{}B {light}L", grouped(bulk)),
            _ => figure.shown_against(limits),
        }
    }

    /// Never rounded, so that it can be read back.
    pub fn in_full(self, figure: Number) -> String {
        match self.bulk_and_light(figure) {
            Some((0, 1)) => "L".into(),
            _ => format!("{} {}", figure.precise(), self.after(figure)),
        }
    }

    /// None unless this is Bulk, and the figure is a whole number of light items.
    fn bulk_and_light(self, figure: Number) -> Option<(u128, u128)> {
        let light = (self == Self::Bulk).then(|| Self::Light.of_measure(figure))?;
        let count = u128::try_from(light.count_of(Number::whole(1))).ok()?;
        (light.floor_to(Number::whole(1)) == light).then_some((count / 10, count % 10))
    }
}

impl FromStr for Unit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(
            match text.trim_end_matches('.').to_ascii_lowercase().as_str() {
                "lb" | "lbs" | "pound" | "pounds" => Self::Lb,
                "gp" | "gp wt" | "gpw" => Self::Gp,
                "cn" | "coin" | "coins" => Self::Cn,
                "kg" | "kgs" | "kilo" | "kilos" | "kilogram" | "kilograms" => Self::Kg,
                "oz" | "ounce" | "ounces" => Self::Oz,
                "bulk" | "b" => Self::Bulk,
                "l" => Self::Light,
                "slot" | "slots" => Self::Slots,
                _ => {
                    refuse!(
                        Invalid,
                        "\"{}\" is not a unit of weight. Use lb, gp, cn, kg, oz, Bulk, L or slots.",
                        excerpt(text)
                    )
                }
            },
        )
    }
}

/// As files and JSON have it.
impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.label().to_lowercase())
    }
}

serde_as_text!(Unit, "a unit in quotes, like \"lb\"");
