//! Checks that a Markdown or plain list is within the limits, before any of it is read.

use super::limits::{check_cells, check_columns, check_rows, check_separators, lines};
use super::markup::{Line, has_words, is_table, with_place};
use crate::actions::phrase::{Reader, Tally};
use crate::party::{MAX_CARRIERS, MAX_ROWS, Number, Result};
use crate::rules::Ledger;
use std::collections::HashSet;

/// Lines that are not rows: an export has five for each carrier, and this leaves as many again.
const SPARE_LINES: usize = 10 * MAX_CARRIERS;
/// A longer text is taken for neither a name nor a label, since looking it up is slow.
const LONGEST_NAME: usize = 100;

pub fn check_size(text: &str) -> Result<()> {
    let mut filled_lines = 0_usize;
    let mut cells = 0;
    let mut separators = 0;
    for (number, line) in (1..).zip(lines(text)) {
        if !line.trim().is_empty() {
            filled_lines += 1;
            check_rows(filled_lines.saturating_sub(SPARE_LINES))?;
        }
        if is_table(line) {
            let bars = line.matches('|').count() - line.matches("\\|").count();
            cells += bars;
            check_columns(number, bars - 1)?;
            check_cells(cells)?;
        } else {
            // Each may start a thing, and finding out whether it does is slow.
            separators += line.bytes().filter(|byte| b",;".contains(byte)).count();
            check_separators(separators)?;
        }
    }
    Ok(())
}

/// Counts things, understood or not, and the rows of tables.
pub fn check_things<'t>(
    lines: impl Iterator<Item = &'t str>,
    ledger: &Ledger,
    reader: &Reader,
) -> Result<()> {
    let carriers = ledger.party().carriers();
    let carriers: HashSet<_> = carriers.map(|one| one.name.to_lowercase()).collect();
    let mut tally = Tally::new(reader);
    let mut is_below_header = false;
    for raw in lines {
        if !is_table(raw) {
            is_below_header = false;
            if let Some(line) = Line::of(raw) {
                count_line(&mut tally, &line, ledger, &carriers);
            }
        } else if has_words(raw) {
            if is_below_header {
                tally.add_one();
            }
            is_below_header = true;
        }
        check_rows(tally.certain())?;
    }
    check_rows(tally.settle(MAX_ROWS))
}

/// `carriers` are the party's names, in lower case.
fn count_line(tally: &mut Tally, line: &Line, ledger: &Ledger, carriers: &HashSet<String>) {
    let text = line.plain.text.as_str();
    let is_short = text.len() <= LONGEST_NAME;
    if text.is_empty() || (is_short && carriers.contains(&text.to_lowercase())) {
        return;
    }
    let is_bold_heading =
        line.is_bold && is_short && ledger.rules().catalogue().find(text).is_none();
    if line.is_marked_as_heading() || is_bold_heading {
        return tally.add_heading(text.trim_end_matches(':'));
    }
    if line.is_prose() {
        return;
    }
    let mut things = text;
    if let Some((label, rest)) = text.split_once(": ")
        && label.len() <= LONGEST_NAME
        && !label.contains([',', ';', '(', '['])
        && rest.parse::<Number>().is_err()
    {
        tally.add_heading(label);
        things = rest;
    }
    tally.add_parts(with_place(things).map_or(things, |(things, _)| things));
}
