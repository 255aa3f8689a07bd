//! The save format: versioned RON, one item to a line.

use super::log::Link;
use crate::party::ron::{on_line_of, read_ron, ron_options};
use crate::party::{Carrier, Fault, Party, Result, Settings};
use crate::rules::Ledger;
use crate::{refusal, refuse};
use ::ron::ser::PrettyConfig;
use serde::{Deserialize, Deserializer, Serialize, de};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    party: Settings,
    #[serde(default)]
    carriers: Vec<Carrier>,
    #[serde(default)]
    next_id: u64,
    /// The newest entry of the log that belongs to this state.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    log: Option<Link>,
}

fn known_version<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    match u32::deserialize(from)? {
        VERSION => Ok(VERSION),
        0 => Err(de::Error::custom("there is no save version 0. Use 1.")),
        newer => Err(de::Error::custom(format_args!(
            "this save is version {newer}, from a newer drudge than this one, which reads version {VERSION}. Upgrade drudge."
        ))),
    }
}

impl Save {
    pub fn of(party: &Party) -> Self {
        let carriers = party.carriers().cloned().collect();
        Self {
            version: VERSION,
            party: party.settings().clone(),
            carriers,
            next_id: party.next_id(),
            log: None,
        }
    }

    /// Checks everything that an edit would. `text` is where the save came from.
    pub fn into_ledger(self, text: &str) -> Result<Ledger> {
        self.party.catalogue.iter().try_for_each(|entry| {
            entry
                .check()
                .map_err(|why| on_line_of(text, "catalogue:", why))
        })?;
        let clue = if self.party.house_rules.is_some() {
            "house_rules:"
        } else {
            "rules:"
        };
        let party = Party::assemble(self.party, self.carriers, self.next_id).map_err(
            |Fault { id, name, why }| {
                let by_id = Some(format!("(id: {id},")).filter(|clue| text.contains(clue));
                on_line_of(text, &by_id.unwrap_or_else(|| format!("\"{name}\"")), why)
            },
        )?;
        Ledger::new(party).map_err(|why| on_line_of(text, clue, why))
    }
}

pub fn read(text: &str) -> Result<(Ledger, Option<Link>)> {
    let save: Save = read_ron(text)?;
    let log = save.log;
    Ok((save.into_ledger(text)?, log))
}

pub fn write(party: &Party, log: Option<Link>) -> Result<String> {
    fn ron(value: &impl Serialize) -> Result<String> {
        // Unescaped, so that house rules keep their lines.
        let style = PrettyConfig::new()
            .new_line("\n")
            .indentor(" ")
            .compact_structs(true)
            .compact_maps(true)
            .escape_strings(false);
        ron_options()
            .to_string_pretty(value, style)
            .map_err(|error| refusal!(File, "The party cannot be written: {error}."))
    }
    let carriers: Vec<_> = party.carriers().collect();
    let text = format!(
        "// A drudge party. You may edit it: a row needs only a name.\n(\nversion: {VERSION},\nparty: {},\ncarriers: {},\nnext_id: {},\nlog: {},\n)\n",
        ron(party.settings())?,
        ron(&carriers)?,
        party.next_id(),
        ron(&log)?,
    );
    if text.len() > super::files::MAX_FILE {
        refuse!(
            OverLimit,
            "The save would be larger than its limit of 64 MiB. Keep some things in a second party."
        );
    }
    Ok(text)
}
