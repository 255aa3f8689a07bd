//! Markdown and plain lists: headings for holders, indents for containers, a phrase to a line.

use super::Decimal;
use super::grid::{Cell, Table};
use super::import::{Import, Placed, Row, check_rows};
use super::locating::place_named;
use super::sheet::Sheet;
use crate::actions::phrase::{Reader, Source};
use crate::party::text::{self, excerpt};
use crate::party::{Item, Number, Result, Size};
use crate::rules::{Ledger, names};
use regex_lite::Regex;

/// Headings and labels that sort things, and name nobody.
const CATEGORIES: &str = "loot treasure inventory hoard gear equipment items weapons armour coins coin money cash currency \
    gold wealth misc miscellaneous supplies other magic consumables valuables gems potions tools notes session list party";

/// A heading or an indented line, under which later lines belong.
#[derive(Clone, Copy)]
struct Level {
    /// Headings by their number of #, then lines by their indent.
    rank: usize,
    holder: usize,
    placed: Placed,
}

const LABEL: usize = 7;
const LINE: usize = 8;

struct Notes<'a> {
    ledger: &'a Ledger,
    reader: &'a Reader<'a>,
    import: Import,
    rows: Vec<Row>,
    levels: Vec<Level>,
    bullet: Regex,
    link: Regex,
    struck: Regex,
}

pub fn read(text: &str, ledger: &Ledger, decimal: Option<Decimal>) -> Result<Import> {
    let lines = || text.lines().flat_map(|line| line.split('\r'));
    check_rows(
        lines()
            .filter(|line| !line.trim().is_empty())
            .count()
            .saturating_sub(Table::HEADER_WITHIN),
    )?;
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
        bullet: regex(r"^(?:[-*+•]|\d+[.)])\s+(?:\[[ xX]\]\s+)?"),
        link: regex(r"\[\[(?:[^\]|]*\|)?([^\]]*)\]\]|\[([^\]]*)\]\([^)]*\)"),
        struck: regex(r"~~.*?~~"),
    };
    let mut lines = (1..)
        .zip(lines())
        .skip_while(|(_, line)| line.trim().is_empty())
        .peekable();
    if lines.peek().is_some_and(|(_, line)| line.trim() == "---")
        && lines.clone().skip(1).any(|(_, line)| line.trim() == "---")
    {
        lines
            .by_ref()
            .skip(1)
            .find(|(_, line)| line.trim() == "---");
    }
    while let Some((number, line)) = lines.next() {
        let is_table = |line: &str| line.trim_start().starts_with('|');
        if is_table(line) {
            let rest = std::iter::from_fn(|| lines.next_if(|(_, line)| is_table(line)));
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

impl Notes<'_> {
    /// Without links, emphasis, escapes, or what is struck through.
    fn plain(&mut self, number: usize, text: &str) -> String {
        let mut text = text.to_owned();
        if text.contains("~~") {
            let gone = self
                .struck
                .find_iter(&text)
                .map(|gone| excerpt(gone.as_str().trim_matches('~')));
            self.import.notes.push(format!(
                "Line {number}: {} is struck through, and was left out.",
                text::short_list(gone)
            ));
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
            table.rows.push((
                number,
                cells
                    .map(|cell| Cell::from(&cell.replace('¦', "|")[..]))
                    .collect(),
            ));
        }
        let holder = self.level_above(LINE).holder;
        match (
            Sheet::new(&table, self.ledger, self.reader, decimal),
            table.rows.first(),
        ) {
            (Some(sheet), _) => sheet.read(&mut self.import, &mut self.rows, Some(holder))?,
            (None, Some((number, _))) => self.import.notes.push(format!(
                "Line {number}: the table has no Item or Name column, and was left out."
            )),
            (None, None) => {}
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
        let sentence = text.split(' ').count() > 4
            && text.ends_with(['.', '!', '?'])
            && !text.ends_with("lb.")
            && !text.ends_with("lbs.");
        if (bullet == 0 && sentence && !text.starts_with(|c: char| c.is_ascii_digit()))
            || line.starts_with('>')
        {
            self.import.notes.push(format!(
                "Line {number} reads as prose, and was left out: {}",
                excerpt(&text)
            ));
            return Ok(());
        }
        let mut level = self.level_above(LINE + indent);
        let labelled = text
            .split_once(": ")
            .filter(|(label, rest)| rest.parse::<Number>().is_err() && self.is_label(label));
        if let Some((label, _)) = labelled {
            self.heading(level.rank, label)?;
            level = self.levels[self.levels.len() - 1];
        }
        let things = labelled.map_or(&text[..], |(_, rest)| rest);
        let said_place = things
            .strip_suffix(')')
            .and_then(|rest| rest.rsplit_once('('))
            .and_then(|(rest, place)| Some((rest, place_named(place)?)));
        for part in self
            .reader
            .parts(said_place.map_or(things, |(rest, _)| rest))
        {
            match part.reading {
                Ok(reading) => {
                    if let Some(near) = reading.near_miss(self.ledger.rules()) {
                        self.import.notes.push(format!(
                            "Line {number}: {} is not in the catalogue. Did you mean {near}?",
                            reading.item.name
                        ));
                    }
                    let typed = names::words(&things[part.span.clone()]);
                    if reading.source == Source::Catalogue
                        && !names::words(&reading.item.name)
                            .iter()
                            .any(|word| typed.contains(word))
                        && !reading.item.holds_anything()
                    {
                        self.import.notes.push(format!(
                            "Line {number}: \"{}\" was read as {}.",
                            excerpt(things[part.span].trim()),
                            reading.item.name
                        ));
                    }
                    let placed = said_place.map_or(level.placed, |(_, place)| Placed::On(place));
                    self.add(Level { placed, ..level }, reading.item)?;
                }
                Err(why) => self
                    .import
                    .notes
                    .push(format!("Line {number} was not understood: {why}")),
            }
        }
        Ok(())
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
        self.rows.push(Row {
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

pub(super) fn is_category(text: &str) -> bool {
    let categories = names::words(CATEGORIES);
    names::words(text)
        .iter()
        .any(|word| categories.contains(word))
}
