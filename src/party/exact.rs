//! Exact figures, for weights, money and speeds.
//!
//! A figure is a whole number of grains, and a grain is so fine that eight decimals, any part of
//! a lot of up to 16, and the usual bundles all come out whole. So sums never drift, and a load
//! is never on the wrong side of a limit. A typed figure that is finer still, such as 1/17, is
//! rounded to eight decimals as it is read, and [`Rounding`] lets the user be told. Arithmetic
//! saturates, but no stored figure is large enough to make it.

use super::error::Error;
use super::numeral::Numeral;
use super::stored::serde_as_text;
use super::text::{excerpt, grouped};
use crate::{refusal, refuse};
use num_integer::Integer;
use std::iter::Sum;
use std::marker::PhantomData;
use std::str::FromStr;
use std::{fmt, ops};

/// Grains in one unit. Divisible by 10^8, by every lot up to 16 and by their usual products.
const GRAINS: i128 = (1 << 12) * 5_i128.pow(8) * 27 * 7 * 11 * 13;
const DECIMALS: usize = 8;
/// The largest figure that can be typed or stored. Sums of them stay far inside `i128`.
const LARGEST: i128 = 1_000_000_000;

/// A figure measured in `U`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
// Aligned like its neighbours, which spares each row some padding.
#[repr(Rust, packed(8))]
pub struct Exact<U>(i128, PhantomData<U>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gold;

pub type Number = Exact<()>;
/// In the ruleset's own unit of movement.
pub type Speed = Number;
/// In gold pieces.
pub type Money = Exact<Gold>;

impl<U: Copy + Ord> Exact<U> {
    pub const ZERO: Self = Self::from_grains(0);
    pub const LARGEST: Self = Self::from_grains(LARGEST * GRAINS);

    const LAST_DECIMAL: Self = Self::from_grains(GRAINS / 10_i128.pow(DECIMALS as u32));

    pub const fn from_grains(grains: i128) -> Self {
        Self(grains, PhantomData)
    }

    pub fn grains(self) -> i128 {
        self.0
    }

    pub fn whole(units: impl Into<i128>) -> Self {
        Self::from_grains(units.into().saturating_mul(GRAINS))
    }

    /// The same figure in another measure.
    pub fn cast<V: Copy + Ord>(self) -> Exact<V> {
        Exact::from_grains(self.0)
    }

    /// This figure × `times` / `over`. `over` must not be 0.
    pub fn scaled(self, times: impl Into<i128>, over: impl Into<i128>) -> Self {
        let product = self.0.saturating_mul(times.into());
        Self::from_grains(match over.into() {
            1 => product,
            over => product / over,
        })
    }

    /// How many whole times `part` goes into this figure; 0 if `part` is 0.
    pub fn count_of(self, part: Self) -> i128 {
        self.0.checked_div(part.0).unwrap_or(0)
    }

    pub fn floor_to(self, step: Self) -> Self {
        Self::from_grains(self.0 - self.0.checked_rem_euclid(step.0).unwrap_or(0))
    }

    pub fn ceil_to(self, step: Self) -> Self {
        Self::ZERO - (Self::ZERO - self).floor_to(step)
    }

    pub fn round_to(self, step: Self) -> Self {
        (self + step.scaled(1, 2)).floor_to(step)
    }

    pub fn to_last_decimal(self) -> Self {
        self.round_to(Self::LAST_DECIMAL)
    }

    /// Whether a save can hold this figure.
    pub fn is_storable(self) -> bool {
        (Self::ZERO..=Self::LARGEST).contains(&self)
    }

    /// For the screen: two decimals at most, and on the same side of 0 and of every limit.
    pub fn shown_against(self, limits: impl IntoIterator<Item = Self>) -> String {
        let cent = Self::whole(1).scaled(1, 100);
        let mut shown = self.round_to(cent);
        let is_near = |limit: &Self| (self - *limit).0.saturating_abs() <= 2 * cent.0;
        for limit in limits.into_iter().chain([Self::ZERO]).filter(is_near) {
            if shown == limit.round_to(cent) && self != limit {
                shown += cent.scaled((self - limit).0.signum(), 1);
            }
        }
        shown.digits(2, grouped)
    }

    pub fn shown(self) -> String {
        self.shown_against([])
    }

    /// For JSON and spreadsheets: plain digits, to eight places.
    pub fn decimal(self) -> String {
        self.to_last_decimal().digits(DECIMALS, |n| n.to_string())
    }

    /// Reads what [`Self::decimal`] wrote, whatever its size or sign.
    pub fn from_decimal(text: &str) -> Option<Self> {
        let sign = if text.starts_with('-') { -1 } else { 1 };
        Some(Self::from_grains(
            sign * Reading::of(text.trim_start_matches('-'))?.grains,
        ))
    }

    /// For saves: a decimal where that is exact, else a fraction.
    pub fn precise(self) -> String {
        if self.0 % Self::LAST_DECIMAL.0 == 0 {
            return self.decimal();
        }
        let common = self.grains().gcd(&GRAINS);
        format!("{}/{}", self.0 / common, GRAINS / common)
    }

    fn digits(self, places: usize, whole: fn(u128) -> String) -> String {
        let (units, rest) = self.0.unsigned_abs().div_rem(&(GRAINS as u128));
        let sign = if self.0 < 0 { "-" } else { "" };
        if rest == 0 {
            return sign.to_owned() + &whole(units);
        }
        let decimals = (rest * 10_u128.pow(places as u32) / GRAINS as u128) as u64;
        let mut text = format!("{sign}{}.{decimals:0places$}", whole(units));
        text.truncate(text.trim_end_matches('0').len());
        text
    }
}

impl<U> ops::Add for Exact<U> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0), PhantomData)
    }
}

impl<U> ops::Sub for Exact<U> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0), PhantomData)
    }
}

impl<U: Copy> ops::AddAssign for Exact<U> {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<U: Copy> ops::SubAssign for Exact<U> {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl<U: Copy + Ord> ops::Mul<Factor> for Exact<U> {
    type Output = Self;

    fn mul(self, factor: Factor) -> Self {
        self.scaled(factor.times, factor.over)
    }
}

impl<U: Copy + Ord> Sum for Exact<U> {
    fn sum<I: Iterator<Item = Self>>(figures: I) -> Self {
        figures.fold(Self::ZERO, ops::Add::add)
    }
}

/// A figure as it was read.
struct Reading {
    grains: i128,
    is_rounded: bool,
}

impl Reading {
    fn of(text: &str) -> Option<Self> {
        let Numeral { whole, times, over } = Numeral::of(text)?;
        let whole = whole.checked_mul(GRAINS)?;
        // The usual decimals need no wide division, which would slow the opening of every save.
        if let Ok(over @ 1..) = u64::try_from(over)
            && (GRAINS as u64).is_multiple_of(over)
        {
            let part = times * i128::from(GRAINS as u64 / over);
            return Some(Self {
                grains: whole.checked_add(part)?,
                is_rounded: false,
            });
        }
        let is_rounded = (times * GRAINS).checked_rem(over)? != 0;
        let mut part = Number::whole(times).scaled(1, over);
        if is_rounded {
            part = part.to_last_decimal();
        }
        Some(Self {
            grains: whole.checked_add(part.0)?,
            is_rounded,
        })
    }
}

/// A typed figure that is too fine to keep.
#[derive(Clone, Debug, PartialEq)]
pub struct Rounding {
    pub typed: String,
    pub kept: Number,
}

impl Rounding {
    /// Those among the figures of a text.
    pub fn all_in(text: &str) -> impl Iterator<Item = Self> {
        let figures = text.split(|c: char| !c.is_ascii_digit() && !"./⁄".contains(c));
        figures.filter_map(|figure| {
            let reading = Reading::of(figure).filter(|reading| reading.is_rounded)?;
            Some(Self {
                typed: figure.into(),
                kept: Number::from_grains(reading.grains),
            })
        })
    }
}

impl Number {
    /// Splits "2.5 lb" into its figure and what follows.
    pub fn split(text: &str) -> (&str, &str) {
        let (figure, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        (figure.trim(), unit.trim())
    }
}

impl FromStr for Number {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        match Reading::of(text).map(|reading| Self::from_grains(reading.grains)) {
            Some(number) if number.is_storable() => Ok(number),
            Some(_) => refuse!(
                OverLimit,
                "{text} is too large: figures go up to 1,000,000,000."
            ),
            None if text.starts_with('-') => {
                refuse!(Invalid, "{} is negative. Give 0 or more.", excerpt(text))
            }
            None => refuse!(
                Invalid,
                "\"{}\" is not a number. Write it like 12, 2.5, 1/4 or 1,200.",
                excerpt(text)
            ),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.precise())
    }
}

/// Only gold pieces: other coins' rates belong to a ruleset.
impl FromStr for Money {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match Number::split(text) {
            (figure, unit) if unit.eq_ignore_ascii_case("gp") => {
                Ok(figure.parse::<Number>()?.cast())
            }
            _ => refuse!(
                Invalid,
                "\"{}\" is not a value. Write it in gp, like \"0.5 gp\".",
                excerpt(text)
            ),
        }
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} gp", self.precise())
    }
}

/// A small multiplier, such as a bulk of 2 or the 3/4 that worn armour weighs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Factor {
    times: u16,
    over: u16,
}

impl Factor {
    pub const ZERO: Self = Self { times: 0, over: 1 };
    pub const ONE: Self = Self { times: 1, over: 1 };

    pub fn number(self) -> Number {
        Number::whole(1) * self
    }
}

impl Default for Factor {
    fn default() -> Self {
        Self::ONE
    }
}

impl FromStr for Factor {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let grains = text.parse::<Number>()?.0;
        let common = grains.gcd(&GRAINS);
        let small = |n: i128| {
            u16::try_from(n / common).map_err(|_| {
                refusal!(
                    OverLimit,
                    "{text} is too fine or too large for a factor. Write it like 2, 1.5 or 3/4."
                )
            })
        };
        Ok(Self {
            times: small(grains)?,
            over: small(GRAINS)?,
        })
    }
}

impl fmt::Display for Factor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.over {
            1 => write!(f, "{}", self.times),
            over => write!(f, "{}/{over}", self.times),
        }
    }
}

serde_as_text!(Number, "a number in quotes, like \"1/10\"");
serde_as_text!(Money, "a value in quotes, like \"15 gp\"");
serde_as_text!(Factor, "a factor in quotes, like \"2\" or \"3/4\"");

#[cfg(test)]
mod tests {
    use super::Number;

    fn number(text: &str) -> Number {
        text.parse().unwrap()
    }

    #[test]
    fn fractions_add_up_exactly() {
        assert_eq!(number("0.1").scaled(3, 1), number("0.3"));
        assert_eq!(
            [number("1/12"); 12].into_iter().sum::<Number>(),
            number("1")
        );
        assert_eq!(number("75").scaled(1, 7).precise(), "75/7");
    }

    #[test]
    fn figures_are_read_as_people_write_them() {
        for text in ["1½", "1 ½", "1 1/2", "3/2", "1.50", "1.5000000000000002"] {
            assert_eq!(number(text).precise(), "1.5", "{text}");
        }
        assert_eq!(number("1,200"), Number::whole(1200));
        for text in [
            "",
            ".",
            "1,2",
            "0,250",
            "-1",
            "1/0",
            "1e9",
            "NaN",
            "1000000001",
            "1.2.3",
        ] {
            assert!(text.parse::<Number>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_shown_figure_stays_on_its_side_of_a_limit() {
        let limit = [number("33")];
        assert_eq!(number("33.001").shown_against(limit), "33.01");
        assert_eq!(number("32.999").shown_against(limit), "32.99");
        assert_eq!(number("33").shown_against(limit), "33");
        assert_eq!(number("0.001").shown(), "0.01");
        assert_eq!(number("1234.567").shown(), "1,234.57");
    }
}
