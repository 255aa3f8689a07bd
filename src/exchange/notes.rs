//! Markdown and plain lists: headings for holders, indents for containers, a phrase to a line.

use super::cell::Cell;
use super::columns::Decimal;
use super::import::{Import, ImportRow, Placed};
use super::labels::{is_category, place_named};
use super::limits::{check_rows, lines};
use super::list_size::{check_size, check_things};
use super::markup::{Line, Plain, has_words, is_table, with_place};
use super::sheet::Sheet;
use super::sheets::add_rows;
use super::table::{Table, TableRow};
use crate::actions::phrase::{Reader, Reading, Source};
use crate::events::ImportNotice;
use crate::party::text::excerpt;
use crate::party::{Item, Name, Number, Result, Size};
use crate::rules::{Ledger, names};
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

struct Notes<'a> {
    ledger: &'a Ledger,
    reader: &'a Reader<'a>,
    import: Import,
    rows: Vec<ImportRow>,
    levels: Vec<Level>,
    /// Those that could not be read count toward the limit on rows.
    unread_things: usize,
    /// What the catalogue lacks, by line. Looking for near misses is slow, so it is left for last.
    unlisted: Vec<(usize, Name)>,
}

pub fn read(text: &str, ledger: &Ledger, decimal: Option<Decimal>) -> Result<Import> {
    check_size(text)?;
    let reader = Reader::new(ledger.rules(), Size::Medium);
    let front_matter = front_matter_lines(text);
    check_things(lines(text).skip(front_matter), ledger, &reader)?;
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
        unlisted: Vec::new(),
    };
    let mut lines = (1..).zip(lines(text)).skip(front_matter).peekable();
    while let Some((number, line)) = lines.next() {
        if is_table(line) {
            let rest = iter::from_fn(|| lines.next_if(|(_, line)| is_table(line)));
            notes.table([(number, line)].into_iter().chain(rest), decimal)?;
        } else if let Some(line) = Line::of(line) {
            notes
                .line(number, &line)
                .map_err(|why| why.at(format!("line {number}")))?;
        }
    }
    notes.import.nest(notes.rows)?;
    for (line, name) in notes.unlisted {
        if let Some(near) = ledger.rules().catalogue().nearest(&name).cloned() {
            notes
                .import
                .notes
                .push(ImportNotice::NearMiss { line, name, near });
        }
    }
    Ok(notes.import)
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

impl Notes<'_> {
    fn note_struck(&mut self, line: usize, plain: &Plain) {
        if let Some(struck) = &plain.struck {
            let texts = struck.iter().map(|gone| excerpt(gone)).collect();
            self.import
                .notes
                .push(ImportNotice::StruckThrough { line, texts });
        }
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
        for (number, line) in lines.filter(|(_, line)| has_words(line)) {
            let line = line.replace("\\|", "¦");
            let plain = Plain::of(&line);
            self.note_struck(number, &plain);
            let cells = plain
                .text
                .strip_prefix('|')
                .unwrap_or(&plain.text)
                .split('|');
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

    fn line(&mut self, number: usize, line: &Line) -> Result<()> {
        self.note_struck(number, &line.plain);
        let text = line.plain.text.as_str();
        if text.is_empty() {
            return Ok(());
        }
        let is_bold_heading = line.is_bold && self.ledger.rules().catalogue().find(text).is_none();
        let names_carrier = self.ledger.party().carrier_named(text).is_some();
        if line.is_marked_as_heading() || is_bold_heading || names_carrier {
            let rank = match line.hashes {
                0 if line.has_bullet || line.indent > 0 => LINE + line.indent,
                0 => LABEL,
                hashes => hashes.min(LABEL - 1),
            };
            return self.heading(rank, text.trim_end_matches(':'));
        }
        if line.is_prose() {
            self.import.notes.push(ImportNotice::Prose {
                line: number,
                text: excerpt(text),
            });
            return Ok(());
        }
        let level = self.level_above(LINE + line.indent);
        if let Some((label, things)) = text.split_once(": ")
            && things.parse::<Number>().is_err()
            && self.is_label(label)
        {
            self.heading(level.rank, label)?;
            return self.things(number, things, self.levels[self.levels.len() - 1]);
        }
        self.things(number, text, level)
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
        if reading.source == Source::Custom {
            self.unlisted.push((line, name));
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

    fn is_label(&self, text: &str) -> bool {
        let is_category = is_category(text) && names::words(text).len() == 1;
        is_category
            || place_named(text).is_some()
            || self.reader.container(text).is_some()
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
        match (place_named(text), self.reader.container(text), level.placed) {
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
