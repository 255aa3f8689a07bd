//! The rulesets and catalogues that are built into the binary.

use crate::party::Result;
use crate::party::text::excerpt;
use crate::refuse;

macro_rules! assets {
    ($folder:literal: $($id:literal),+) => {
        &[$(($id, include_str!(concat!("../../assets/", $folder, "/", $id, ".ron")))),+]
    };
}

const RULESETS: &[(&str, &str)] = assets!("rules":
    "adnd1e-campaign", "adnd1e", "adnd1e-polyhedron", "d20-variant", "d20", "pf1e", "pf2e",
    "5e", "5e-variant", "5e-2024", "ose", "ose-basic", "shadowdark", "cairn", "knave"
);
const CATALOGUES: &[(&str, &str)] = assets!("catalogues": "adnd1e", "srd35", "srd51", "srd52", "ose", "pf2e", "shadowdark", "cairn", "knave");

/// Lists that catalogues include.
const SHARED: &[(&str, &str)] = assets!("catalogues": "valuables", "srd5-goods", "srd5-magic", "srd35-magic", "ose-magic", "adnd1e-magic");

pub fn builtin_ids() -> impl Iterator<Item = &'static str> {
    RULESETS.iter().map(|(id, _)| *id)
}

pub fn builtin_text(id: &str) -> Result<&'static str> {
    find(RULESETS, "ruleset", id)
}

pub(super) fn catalogue_text(id: &str) -> Result<&'static str> {
    find(CATALOGUES, "catalogue", id)
}

pub(super) fn shared_text(id: &str) -> Result<&'static str> {
    find(SHARED, "list", id)
}

fn find(assets: &[(&str, &'static str)], kind: &str, id: &str) -> Result<&'static str> {
    if let Some((_, text)) = assets
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(id))
    {
        return Ok(text);
    }
    let known: Vec<_> = assets.iter().map(|(id, _)| *id).collect();
    refuse!(
        NotFound,
        "There is no {kind} \"{}\". Choose from {}.",
        excerpt(id),
        known.join(", ")
    )
}
