//! Markdown and plain lists: headings for holders, indents for containers, a phrase to a line.

use super::cell::Cell;
use super::columns::Decimal;
use super::import::{Import, ImportRow, Placed};
use super::labels::{is_category, place_named};
use super::limits::{check_cells, check_columns, check_rows, check_separators, lines};
use super::sheet::Sheet;
use super::sheets::add_rows;
use super::table::{Table, TableRow};
use crate::actions::phrase::{Reader, Reading, Source};
use crate::events::ImportNotice;
use crate::party::text::{self, excerpt};
use crate::party::{Item, MAX_CARRIERS, Number, Place, Result, Size};
use crate::rules::{Ledger, names};
use regex_lite::Regex;
use std::iter;

/// A heading or an indented line, under which later lines belong.
#[derive(Clone, Copy)]
struct Level {
    /// Headings by their number of #, then lines by their indent.
    rank: usize,
    holder: usize,
    placed: Placed,
}

/// The ranks that follow Markdown's six headings: a label such as "Worn:", and a line with no indent.
const LABEL: usize = 7;
const LINE: usize = 8;

/// Lines that are not rows: an export has five for each carrier, and this leaves as many again.
const SPARE_LINES: usize = 10 * MAX_CARRIERS;

struct Notes<'a> {
    ledger: &'a Ledger,
    reader: &'a Reader<'a>,
    import: Import,
    rows: Vec<ImportRow>,
    levels: Vec<Level>,
    /// Those that could not be read count toward the limit on rows.
    unread_things: usize,
    bullet: Regex,
    link: Regex,
    struck: Regex,
}

pub fn read(text: &str, ledger: &Ledger, decimal: Option<Decimal>) -> Result<Import> {
    check_size(text)?;
    let regex = |pattern| Regex::new(pattern).expect("a fixed pattern");
    let reader = Reader::new(ledger.rules(), Size::Medium);
    let mut import = Import::default();
    let top = Level {
        rank: 0,
        holder: import.holder(None, None, ledger)?,
        placed: Placed::Unsaid,
    };
    let mut notes = Notes {
        ledger,
        reader: &reader,
        import,
        rows: Vec::new(),
        levels: vec![top],
        unread_things: 0,
        bullet: regex(r"^(?:[-*+•]|\d+[.)])\s+(?:\[[ xX]\]\s+)?"),
        link: regex(r"\[\[(?:[^\]|]*\|)?([^\]]*)\]\]|\[([^\]]*)\]\([^)]*\)"),
        struck: regex(r"~~.*?~~"),
    };
    let mut lines = (1..)
        .zip(lines(text))
        .skip(front_matter_lines(text))
        .peekable();
    while let Some((number, line)) = lines.next() {
        if is_table(line) {
            let rest = iter::from_fn(|| lines.next_if(|(_, line)| is_table(line)));
            notes.table([(number, line)].into_iter().chain(rest), decimal)?;
        } else if line.contains(char::is_alphanumeric) && !line.trim_start().starts_with("```") {
            notes
                .line(number, line)
                .map_err(|why| why.at(format!("line {number}")))?;
        }
    }
    notes.import.nest(notes.rows)?;
    Ok(notes.import)
}

fn is_table(line: &str) -> bool {
    line.trim_start().starts_with('|')
}

fn check_size(text: &str) -> Result<()> {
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
            separators += line.matches([',', ';']).count();
            check_separators(separators)?;
        }
    }
    Ok(())
}

/// How many lines go up to the end of a block between two `---` that opens the text.
fn front_matter_lines(text: &str) -> usize {
    let numbered = (1..).zip(lines(text).map(str::trim));
    let mut filled = numbered.filter(|(_, line)| !line.is_empty());
    if !matches!(filled.next(), Some((_, "---"))) {
        return 0;
    }
    filled
        .find(|(_, line)| *line == "---")
        .map_or(0, |(number, _)| number)
}

fn is_sentence(text: &str) -> bool {
    text.split(' ').count() > 4
        && text.ends_with(['.', '!', '?'])
        && !text.ends_with("lb.")
        && !text.ends_with("lbs.")
        && !text.starts_with(|c: char| c.is_ascii_digit())
}

/// "Sword (in hand)" as its two parts.
fn with_place(text: &str) -> Option<(&str, Place)> {
    let (things, place) = text.strip_suffix(')')?.rsplit_once('(')?;
    Some((things, place_named(place)?))
}

impl Notes<'_> {
    /// Without links, emphasis, escapes, or what is struck through.
    fn plain(&mut self, number: usize, text: &str) -> String {
        let mut text = text.to_owned();
        if text.contains("~~") {
            let gone = self
                .struck
                .find_iter(&text)
                .map(|gone| excerpt(gone.as_str().trim_matches('~')));
            self.import.notes.push(ImportNotice::StruckThrough {
                line: number,
                texts: gone.collect(),
            });
            text = self.struck.replace_all(&text, "").into();
        }
        if text.contains('[') {
            text = self.link.replace_all(&text, "$1$2").into();
        }
        text::clean(
            text.replace("**", "")
                .replace("__", "")
                .replace(['`', '\\'], "")
                .trim()
                .trim_matches(['*', '_']),
        )
    }

    fn level_above(&mut self, rank: usize) -> Level {
        self.levels.retain(|level| level.rank < rank);
        Level {
            rank,
            ..self.levels[self.levels.len() - 1]
        }
    }

    fn table<'t>(
        &mut self,
        lines: impl Iterator<Item = (usize, &'t str)>,
        decimal: Option<Decimal>,
    ) -> Result<()> {
        let mut table = Table {
            in_notes: true,
            ..Table::default()
        };
        for (number, line) in lines.filter(|(_, line)| line.contains(char::is_alphanumeric)) {
            let line = self.plain(number, &line.replace("\\|", "¦"));
            let cells = line.strip_prefix('|').unwrap_or(&line).split('|');
            let cells = cells.map(|cell| Cell::from(cell.replace('¦', "|").as_str()));
            table.rows.push(TableRow {
                number,
                cells: cells.collect(),
            });
        }
        let holder = self.level_above(LINE).holder;
        if let Some(sheet) = Sheet::new(&table, self.ledger, self.reader, decimal) {
            add_rows(&sheet, &mut self.import, &mut self.rows, Some(holder))?;
        } else if let Some(first) = table.rows.first() {
            let line = first.number;
            self.import
                .notes
                .push(ImportNotice::TableWithoutNames { line });
        }
        Ok(())
    }

    fn line(&mut self, number: usize, raw: &str) -> Result<()> {
        let line = raw.trim_start();
        let indent = raw[..raw.len() - line.len()].replace('\t', "    ").len();
        let hashes = line.bytes().take_while(|&byte| byte == b'#').count();
        let bullet = self.bullet.find(line).map_or(0, |bullet| bullet.end());
        let text = self.plain(number, &line[hashes.max(bullet)..]);
        let is_bold = line.starts_with("**")
            && line.trim_end().trim_end_matches(':').ends_with("**")
            && self.ledger.rules().catalogue().find(&text).is_none();
        let names_carrier = self.ledger.party().carrier_named(&text).is_some();
        if text.is_empty() {
            return Ok(());
        }
        if hashes > 0 || text.ends_with(':') || (is_bold && bullet == 0) || names_carrier {
            let rank = match (hashes, bullet + indent) {
                (0, 0) => LABEL,
                (0, _) => LINE + indent,
                _ => hashes.min(LABEL - 1),
            };
            return self.heading(rank, text.trim_end_matches(':'));
        }
        if (bullet == 0 && is_sentence(&text)) || line.starts_with('>') {
            self.import.notes.push(ImportNotice::Prose {
                line: number,
                text: excerpt(&text),
            });
            return Ok(());
        }
        let level = self.level_above(LINE + indent);
        if let Some((label, things)) = text.split_once(": ")
            && things.parse::<Number>().is_err()
            && self.is_label(label)
        {
            self.heading(level.rank, label)?;
            return self.things(number, things, self.levels[self.levels.len() - 1]);
        }
        self.things(number, &text, level)
    }

    fn things(&mut self, line: usize, mut text: &str, mut level: Level) -> Result<()> {
        if let Some((things, place)) = with_place(text) {
            text = things;
            level.placed = Placed::On(place);
        }
        for part in self.reader.parts(text) {
            match part.reading {
                Ok(reading) => {
                    self.note_doubts(line, &text[part.span], &reading);
                    self.add(level, reading.item)?;
                }
                Err(why) => {
                    self.import
                        .notes
                        .push(ImportNotice::NotUnderstood { line, why });
                    self.unread_things += 1;
                }
            }
        }
        check_rows(self.rows.len() + self.unread_things)
    }

    fn note_doubts(&mut self, line: usize, typed: &str, reading: &Reading) {
        let name = reading.item.name.clone();
        if let Some(near) = reading.near_miss(self.ledger.rules()) {
            let near = near.clone();
            self.import
                .notes
                .push(ImportNotice::NearMiss { line, name, near });
        } else if reading.source == Source::Catalogue && !reading.item.holds_anything() {
            let typed_words = names::words(typed);
            if !names::words(&name)
                .iter()
                .any(|word| typed_words.contains(word))
            {
                let typed = excerpt(typed.trim());
                self.import
                    .notes
                    .push(ImportNotice::ReadAs { line, typed, name });
            }
        }
    }

    /// Adds a row, under which later and deeper lines nest.
    fn add(&mut self, level: Level, item: Item) -> Result<()> {
        if self
            .levels
            .last()
            .is_some_and(|last| last.rank < level.rank)
        {
            self.levels.push(Level {
                placed: Placed::In(self.rows.len()),
                ..level
            });
        }
        self.rows.push(ImportRow {
            item,
            holder: level.holder,
            placed: level.placed,
        });
        check_rows(self.rows.len())
    }

    fn container(&self, name: &str) -> Option<Item> {
        self.reader
            .read(name)
            .ok()
            .map(|reading| reading.item)
            .filter(|item| item.kind.container.is_some())
    }

    fn is_label(&self, text: &str) -> bool {
        let is_category = is_category(text) && names::words(text).len() == 1;
        is_category
            || place_named(text).is_some()
            || self.container(text).is_some()
            || self.ledger.party().carrier_named(text).is_some()
    }

    fn heading(&mut self, rank: usize, text: &str) -> Result<()> {
        let mut level = self.level_above(rank);
        let owner = text
            .split_once("'s ")
            .or(text.split_once("’s "))
            .filter(|(_, what)| is_category(what));
        let name = owner
            .map_or(text, |(owner, _)| owner)
            .split(" (")
            .next()
            .unwrap_or(text)
            .trim();
        let known = self.ledger.party().carrier_named(name).is_some();
        match (place_named(text), self.container(text), level.placed) {
            (Some(place), ..) if !known => level.placed = Placed::On(place),
            (_, Some(bag), _) if !known => return self.add(level, bag),
            (.., Placed::In(bag)) if text.eq_ignore_ascii_case("outside") => {
                level.placed = Placed::Outside(bag)
            }
            _ if !known && is_category(name) => {}
            _ => {
                level = Level {
                    rank,
                    holder: self.import.holder(Some(name), None, self.ledger)?,
                    placed: Placed::Unsaid,
                }
            }
        }
        self.levels.push(level);
        Ok(())
    }
}
