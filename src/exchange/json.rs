//! Hands JSON to its reader: drudge's own, or another tool's.

use super::import::Import;
use super::json_size::{Survey, broken};
use super::tools::Format;
use super::{beyond, foundry, pathfinder, shadowdarklings};
use crate::party::Result;
use crate::rules::{Ledger, Rules};
use crate::store::save::Save;
use serde_json::Value;

pub fn read(text: &str, ledger: &Ledger) -> Result<Import> {
    let survey = Survey::of(text)?;
    if survey.is_export() {
        let save: Save = serde_json::from_str(text).map_err(broken)?;
        return Import::of_party(save.into_ledger(text)?, ledger);
    }
    survey.check_as_character()?;
    let json: Value = serde_json::from_str(text).map_err(broken)?;
    let body = ["actor", "data", "character", "build"]
        .iter()
        .map(|wrapper| &json[wrapper])
        .find(|body| body["name"].is_string() || body.get("keyability").is_some())
        .unwrap_or(&json);
    let format = Format::of(&json, body)?;
    let read = match format {
        Format::FoundryFifth => foundry::read,
        Format::FoundryPathfinder => pathfinder::read_foundry,
        Format::Beyond => beyond::read,
        Format::Pathbuilder => pathfinder::read_pathbuilder,
        Format::Shadowdarklings => shadowdarklings::read,
    };
    let game = Rules::builtin(format.game())?;
    if game.measure() == ledger.rules().measure() {
        return read(body, ledger.rules());
    }
    Ok(read(body, &game)?.converted(&game, ledger.rules()))
}
