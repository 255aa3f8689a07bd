//! Reading RON, with the line of any mistake.

use super::error::{Error, Result};
use super::limits::MAX_DEPTH;
use crate::refusal;

/// The RON dialect of saves, rulesets and the config file.
pub fn ron_options() -> ron::Options {
    // Deep enough to read containers at the nesting limit, and to name a file that is past it.
    const RECURSION: usize = 16 * MAX_DEPTH;
    ron::Options::default()
        .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
        .with_recursion_limit(RECURSION)
}

/// Reads RON, and names the line of a mistake.
pub fn read_ron<'a, T: serde::Deserialize<'a>>(text: &'a str) -> Result<T> {
    (ron_options().from_str(text)).map_err(|error| {
        let cause = match error.code {
            ron::Error::ExceededRecursionLimit => {
                "this is nested too far. Containers go at most 16 deep".into()
            }
            code => code.to_string(),
        };
        refusal!(
            Invalid,
            "line {}: {}.",
            error.span.end.line,
            cause.trim_end_matches('.')
        )
    })
}

/// Puts a refusal on the first line that holds `clue`, for faults found after reading.
pub fn on_line_of(text: &str, clue: &str, why: Error) -> Error {
    let code = |line: &&str| !line.trim_start().starts_with("//");
    match text
        .lines()
        .position(|line| code(&line) && line.contains(clue))
    {
        Some(index) => why.at(format_args!("line {}", index + 1)),
        None => why,
    }
}
