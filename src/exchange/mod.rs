//! Import and export. Each reader turns its kind of file into an [`Import`], and one piece of
//! code puts any import into a party.

mod beyond;
mod character;
mod columns;
pub mod export;
mod foundry;
mod grid;
mod import;
mod locating;
mod merge;
mod notes;
mod sheet;
mod workbook;

pub use columns::Decimal;
pub use import::Import;
pub use merge::{Clash, merge};

use crate::party::Result;
use crate::rules::Ledger;
use crate::store::{files, save};
use crate::{refusal, refuse};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use std::path::Path;

/// Reads a file of any known kind, for a party whose rules and catalogue fill its gaps.
pub fn read_file(path: &Path, ledger: &Ledger, decimal: Option<Decimal>) -> Result<Import> {
    let ending = path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    read(&files::read(path)?, &ending, ledger, decimal).map_err(|why| why.at(path.display()))
}

/// The content tells the kind. The file's ending only settles whether plain text is a sheet.
pub fn read(
    bytes: &[u8],
    ending: &str,
    ledger: &Ledger,
    decimal: Option<Decimal>,
) -> Result<Import> {
    if bytes.starts_with(b"PK\x03\x04") {
        return sheet::read(workbook::sheets(bytes)?, ledger, decimal);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // The hint settles close calls in favour of Windows-1252.
    let (text, ..) = detector
        .guess(Some(b"uk"), Utf8Detection::Allow)
        .decode(bytes);
    if text.contains('\0') {
        refuse!(
            Invalid,
            "this is neither text nor an xlsx or ods workbook. Save it as xlsx, ods, or UTF-8 text."
        );
    }
    let code = text
        .lines()
        .map(str::trim)
        .find(|line| !line.is_empty() && !line.starts_with("//"))
        .unwrap_or_default();
    if code.starts_with('{') || ending == "json" {
        return read_json(&text, ledger);
    }
    if ending == "ron" || (code.starts_with('(') && text.contains("version:")) {
        return Import::of_party(save::read(&text)?.0, ledger);
    }
    match (grid::from_text(&text, ending)?, ending) {
        (Some(table), _) => sheet::read(vec![table], ledger, decimal),
        (None, "csv" | "tsv") => Err(grid::no_header()),
        (None, _) => notes::read(&text, ledger, decimal),
    }
}

fn read_json(text: &str, ledger: &Ledger) -> Result<Import> {
    let broken = |error| refusal!(Invalid, "this JSON is broken: {error}.");
    let json: serde_json::Value = serde_json::from_str(text).map_err(broken)?;
    let body = ["actor", "data", "character"]
        .iter()
        .map(|wrapper| &json[wrapper])
        .find(|body| body["name"].is_string())
        .unwrap_or(&json);
    if json["carriers"].is_array() && json["party"].is_object() {
        Import::of_party(
            serde_json::from_str::<save::Save>(text)
                .map_err(broken)?
                .into_ledger(text)?,
            ledger,
        )
    } else if body["items"].is_array() && body["system"].is_object() {
        foundry::read(body, ledger.rules())
    } else if body["inventory"].is_array() {
        beyond::read(body, ledger.rules())
    } else {
        refuse!(
            Invalid,
            "this JSON is not a Foundry dnd5e actor, a D&D Beyond character, or the output of `drudge export`."
        )
    }
}
