//! A first pass over JSON that keeps nothing, and stops as soon as the file is past a limit.

use super::limits::check_rows;
use crate::party::text::grouped;
use crate::party::{Error, Result};
use crate::{refusal, refuse};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use std::fmt;

/// Forty for each of the most rows.
const MAX_VALUES: usize = 4_000_000;
/// Another tool's file is held whole, at hundreds of bytes a value.
const MAX_CHARACTER_VALUES: usize = 500_000;

#[derive(Default)]
pub struct Survey {
    values: usize,
    rows: usize,
    /// Carriers and catalogue entries, which take as much memory as rows.
    entries: usize,
    has_party: bool,
    has_carriers: bool,
}

impl Survey {
    pub fn of(text: &str) -> Result<Self> {
        let mut survey = Self::default();
        let whole = Counter {
            survey: &mut survey,
            field: Field::Top,
        };
        let outcome = whole.deserialize(&mut serde_json::Deserializer::from_str(text));
        survey.check()?;
        outcome.map_err(broken)?;
        Ok(survey)
    }

    /// Whether it has the shape of `drudge export`.
    pub fn is_export(&self) -> bool {
        self.has_party && self.has_carriers
    }

    pub fn check_as_character(&self) -> Result<()> {
        check_values(self.values, MAX_CHARACTER_VALUES)
    }

    fn check(&self) -> Result<()> {
        check_rows(self.rows)?;
        check_rows(self.entries)?;
        check_values(self.values, MAX_VALUES)
    }
}

fn check_values(count: usize, limit: usize) -> Result<()> {
    if count > limit {
        let limit = grouped(limit as u64);
        refuse!(
            OverLimit,
            "this JSON has more than the limit of {limit} values. Export one character or party."
        );
    }
    Ok(())
}

pub fn broken(error: serde_json::Error) -> Error {
    refusal!(Invalid, "this JSON is broken: {error}.")
}

/// What a value would be in an export.
#[derive(Clone, Copy, PartialEq)]
enum Field {
    Top,
    Party,
    Carriers,
    Catalogue,
    Rows,
    Other,
}

impl Field {
    fn child(self, key: &str) -> Self {
        match (self, key) {
            (Self::Top, "party") => Self::Party,
            (Self::Top, "carriers") => Self::Carriers,
            (Self::Party, "catalogue") => Self::Catalogue,
            (_, "hands" | "worn" | "carried" | "dragged" | "contents" | "outside") => Self::Rows,
            _ => Self::Other,
        }
    }
}

/// Counts one value and all that is in it.
struct Counter<'a> {
    survey: &'a mut Survey,
    field: Field,
}

impl Counter<'_> {
    fn child(&mut self, field: Field) -> Counter<'_> {
        Counter {
            survey: self.survey,
            field,
        }
    }
}

impl<'de> DeserializeSeed<'de> for Counter<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        self.survey.values += 1;
        self.survey.check().map_err(de::Error::custom)?;
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Counter<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<(), A::Error> {
        self.survey.has_carriers |= self.field == Field::Carriers;
        while list.next_element_seed(self.child(Field::Other))?.is_some() {
            match self.field {
                Field::Rows => self.survey.rows += 1,
                Field::Carriers | Field::Catalogue => self.survey.entries += 1,
                _ => {}
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<(), A::Error> {
        self.survey.has_party |= self.field == Field::Party;
        while let Some(key) = object.next_key::<String>()? {
            object.next_value_seed(self.child(self.field.child(&key)))?;
        }
        Ok(())
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E>(self, _: bool) -> Result<(), E> {
        Ok(())
    }

    fn visit_i64<E>(self, _: i64) -> Result<(), E> {
        Ok(())
    }

    fn visit_u64<E>(self, _: u64) -> Result<(), E> {
        Ok(())
    }

    fn visit_f64<E>(self, _: f64) -> Result<(), E> {
        Ok(())
    }

    fn visit_str<E>(self, _: &str) -> Result<(), E> {
        Ok(())
    }
}
