//! A ruleset that states only how it differs from a built-in one.

use super::builtin::builtin_text;
use super::ruleset::Ruleset;
use crate::party::Result;
use crate::party::ron::{on_line_of, read_ron};
use ron::value::RawValue;
use serde::de::{self, Deserialize, Deserializer, MapAccess};
use std::borrow::Cow;
use std::fmt;

/// A ruleset's text, with the fields that it leaves to the one that it is `like` added at its end.
/// Its own lines keep their numbers.
pub fn in_full(text: &str) -> Result<Cow<'_, str>> {
    let own: Fields = read_ron(text)?;
    let like = own.get("like").filter(|like| like.trim() != "None");
    let (Some(like), Some((_, last))) = (like, own.0.last()) else {
        return Ok(text.into());
    };
    let base = read_ron::<String>(like).and_then(|id| builtin_text(&id));
    let base = in_full(base.map_err(|why| on_line_of(text, "like:", why))?)?;
    let end = last.as_ptr().addr() - text.as_ptr().addr() + last.trim_end().len();
    let mut full = text[..end].to_owned();
    // A comment may end the last line.
    full += if last.contains("//") { "\n," } else { "," };
    for (name, value) in read_ron::<Fields>(&base)?.0 {
        if own.get(&name).is_none() {
            full += &format!("\n  {name}: {},", value.trim());
        }
    }
    Ok((full + "\n)\n").into())
}

impl Ruleset {
    /// Its own entries come after those of the ruleset that it is like, unless it has another catalogue.
    pub(super) fn add_to_its_base(&mut self) -> Result<()> {
        let base = self
            .like
            .as_ref()
            .map(|id| Self::read(builtin_text(id)?))
            .transpose()?;
        if let Some(base) = base.filter(|base| base.catalogue == self.catalogue) {
            self.items.splice(..0, base.items);
            self.carriers.splice(..0, base.carriers);
        }
        Ok(())
    }
}

/// Each with its value as it is written.
struct Fields<'a>(Vec<(String, &'a str)>);

impl Fields<'_> {
    fn get(&self, wanted: &str) -> Option<&str> {
        let (_, value) = self.0.iter().find(|(name, _)| name == wanted)?;
        Some(value)
    }
}

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_struct("Ruleset", &[], Fields(Vec::new()))
    }
}

impl<'de> de::Visitor<'de> for Fields<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a ruleset")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = map.next_entry::<String, &RawValue>()? {
            self.0.push((name, value.get_ron()));
        }
        Ok(self)
    }
}
