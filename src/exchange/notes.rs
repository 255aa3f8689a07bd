//! Markdown and plain lists: headings for holders, indents for containers, loot text on each line.

use super::columns::Column;
use super::export::LOAD_COLUMN;
use super::headings::Heading;
use super::import::{Import, Placed};
use super::labels::{
    ABOUT_THE_LIST, CATEGORIES, PEOPLE, SITES, could_be_person, has_class, is_marked_gone,
    place_named, says_gone,
};
use super::list_lines::{Entry, is_loot};
use super::list_size::check_size;
use super::listing::{Listing, Seat};
use super::markup::{Block, LABEL, LINE, Outline, without_comments};
use super::options::ReadOptions;
use super::owners::{guess_in_column, is_container};
use super::purses::has_a_sum;
use super::sheet::Sheet;
use super::sheets::add_rows;
use crate::actions::phrase::Class;
use crate::events::{ImportNotice, OwnerKind};
use crate::party::text::excerpt;
use crate::party::{MAX_DEPTH, Name, Result};
use crate::refuse;
use crate::rules::Ledger;
use std::collections::HashSet;

/// Headings, labels and containers together.
const MOST_LEVELS: usize = 4 * MAX_DEPTH;

struct Notes<'a> {
    listing: Listing<'a>,
    /// The names, in lower case, that the file shows to be characters.
    people: HashSet<String>,
    /// The lines where something is struck through.
    struck: HashSet<usize>,
}

/// What some blocks are under.
#[derive(Clone, Copy, Default)]
struct Section<'a> {
    seat: Seat,
    heading: &'a str,
    depth: usize,
}

pub fn read(text: &str, ledger: &Ledger, options: &ReadOptions) -> Result<Import> {
    if text.contains(&format!("| Where | {LOAD_COLUMN}")) {
        refuse!(
            Invalid,
            "That is a Markdown export, which is for reading and leaves things out. Import a JSON or CSV export."
        );
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    check_size(&text)?;
    let Outline { mut blocks, struck } = Outline::of(&without_comments(&text));
    let mut notes = Notes {
        listing: Listing::new(ledger, options)?,
        people: HashSet::new(),
        struck: struck.iter().map(|(line, _)| *line).collect(),
    };
    for block in &mut blocks {
        if block.rank == LINE && !block.has_bullet && notes.is_label(block) {
            block.rank = LABEL;
        }
    }
    notes.find_people(&blocks);
    notes.section(&blocks, Section::default())?;
    for on_one_line in struck.chunk_by(|a, b| a.0 == b.0) {
        let texts = on_one_line.iter().map(|(_, text)| text.clone()).collect();
        notes.listing.note(ImportNotice::StruckThrough {
            line: on_one_line[0].0,
            texts,
        });
    }
    notes.listing.finish()
}

/// Each block that is under no other, with those that are under it.
fn branches(mut blocks: &[Block]) -> impl Iterator<Item = (&Block, &[Block])> {
    std::iter::from_fn(move || {
        let (first, rest) = blocks.split_first()?;
        let count = rest
            .iter()
            .take_while(|block| block.rank > first.rank && first.table.is_none())
            .count();
        blocks = &rest[count..];
        Some((first, &rest[..count]))
    })
}

impl Notes<'_> {
    /// "Worn:", a line in bold, or a carrier's name.
    fn is_label(&self, line: &Block) -> bool {
        let is_bold = line.is_bold && !line.text.contains(char::is_numeric) && !line.is_prose();
        let is_framed = [
            line.text.as_bytes().first_chunk::<2>(),
            line.text.as_bytes().last_chunk(),
        ]
        .iter()
        .all(|ends| ends.is_some_and(|ends| ends.iter().all(|byte| b"-=*~#".contains(byte))));
        line.table.is_none()
            && (line.text.ends_with(':')
                || is_framed
                || is_bold
                || self.listing.is_carrier(&line.text)
                || CATEGORIES.is_all_of(&line.text)
                    && !is_loot(&line.text, self.listing.ledger.rules()))
    }

    /// Those in a column of owners, and any who have a heading of the same rank as a character's.
    fn find_people(&mut self, blocks: &[Block]) {
        let ledger = self.listing.ledger;
        let rules = ledger.rules();
        let tables = blocks
            .iter()
            .filter_map(|block| Sheet::new(block.table.as_deref()?, ledger, None));
        for sheet in tables {
            let owners: HashSet<_> = sheet
                .body
                .iter()
                .filter_map(|row| sheet.text(&row.cells, Column::Owner))
                .collect();
            let people = owners
                .into_iter()
                .filter(|name| guess_in_column(name, rules) == OwnerKind::Character);
            self.people.extend(people.map(str::to_lowercase));
        }
        let mut named = Vec::new();
        for (index, block) in blocks
            .iter()
            .enumerate()
            .filter(|(_, block)| block.rank < LINE)
        {
            let under = branches(&blocks[index..])
                .next()
                .map_or(&[][..], |(_, under)| under);
            let heading = Heading {
                text: &block.text,
                under,
                above: "",
                is_within_carrier: false,
                is_title: under.len() + 1 == blocks.len(),
            };
            let name = heading.name(rules);
            if could_be_person(name)
                && rules.catalogue().base_of(name).is_none()
                && !under.iter().all(|line| line.is_prose() || line.is_field())
            {
                let is_shown = self.people.contains(&name.to_lowercase())
                    || self.listing.is_carrier(name)
                    || heading.shows_a_character(rules);
                named.push((block.rank, name, is_shown));
            }
        }
        // "Items held by each member", with the members' headings beside it and not under it.
        let announcing = blocks.windows(2).filter(|pair| {
            pair[0].rank < LABEL && pair[0].rank == pair[1].rank && PEOPLE.any_in(&pair[0].text)
        });
        let shown = named
            .iter()
            .filter(|(.., is_shown)| *is_shown)
            .map(|(rank, ..)| *rank);
        let ranks: HashSet<_> = shown.chain(announcing.map(|pair| pair[0].rank)).collect();
        self.people.extend(
            named
                .iter()
                .filter(|(rank, ..)| ranks.contains(rank))
                .map(|(_, name, _)| name.to_lowercase()),
        );
    }

    fn section(&mut self, blocks: &[Block], section: Section) -> Result<()> {
        if section.depth > MOST_LEVELS {
            refuse!(
                OverLimit,
                "line {} lies more than {MAX_DEPTH} containers deep. Move it nearer the top.",
                blocks.first().map_or(0, |block| block.number)
            );
        }
        let first_row = self.listing.rows.len();
        for (block, under) in branches(blocks) {
            let is_title =
                section.depth == 0 && block.rank < LABEL && under.len() + 1 == blocks.len();
            match &block.table {
                Some(table) => {
                    match Sheet::new(table, self.listing.ledger, self.listing.options.decimal) {
                        Some(sheet) => add_rows(&sheet, &mut self.listing, section.seat)?,
                        None => self
                            .listing
                            .note(ImportNotice::TableWithoutNames { line: block.number }),
                    }
                }
                None if block.rank < LINE
                    || (!under.is_empty() && self.heads_a_group(block, under)) =>
                {
                    self.heading(block, under, section, is_title)?
                }
                None => self.line(block, under, section, self.listing.rows.len() > first_row)?,
            }
        }
        Ok(())
    }

    /// Whether a line with others under it sorts them or owns them, and is no thing itself.
    fn heads_a_group(&self, line: &Block, under: &[Block]) -> bool {
        let rules = self.listing.ledger.rules();
        let text = line.text.trim_end_matches(':');
        let sorts = || {
            CATEGORIES.any_in(text)
                || SITES.any_in(text)
                || text
                    .split(' ')
                    .next()
                    .is_some_and(|first| has_class(first, &[Class::Preposition]))
        };
        let has_things = || under.iter().any(|line| is_loot(&line.text, rules));
        self.listing.is_carrier(text)
            || place_named(text).is_some()
            || !is_container(text, rules)
                && (line.text.ends_with(':')
                    || CATEGORIES.is_all_of(text)
                    || !is_loot(text, rules) && (sorts() || could_be_person(text)) && has_things())
    }

    fn heading(
        &mut self,
        block: &Block,
        under: &[Block],
        section: Section,
        is_title: bool,
    ) -> Result<()> {
        let text = block.text.trim_matches([':', '-', '=', '*', '~', '#', ' ']);
        let heading = Heading {
            text,
            under,
            above: section.heading,
            is_within_carrier: section.seat.holder != 0,
            is_title,
        };
        match self.seat_under(&heading, section.seat)? {
            Under::Seat(seat) => {
                if has_a_sum(text, self.listing.ledger.rules()) {
                    Entry::new(block.number, text, seat).add_coins_of_heading(&mut self.listing)?;
                }
                self.section(
                    under,
                    Section {
                        seat,
                        heading: text,
                        depth: section.depth + 1,
                    },
                )
            }
            Under::Thing => Entry::new(block.number, text, section.seat)
                .described_by(under)
                .add_to(&mut self.listing)
                .map(drop),
            Under::LeftOut => Ok(()),
        }
    }

    fn seat_under(&mut self, heading: &Heading, within: Seat) -> Result<Under> {
        let rules = self.listing.ledger.rules();
        let text = heading.text;
        let name = if self.listing.is_carrier(text) {
            text
        } else {
            heading.name(rules)
        };
        let placed = match (place_named(text), within.placed) {
            _ if self.listing.is_carrier(name) => None,
            (Some(place), _) => Some(Placed::On(place)),
            (_, Placed::In(bag)) if text.eq_ignore_ascii_case("outside") => {
                Some(Placed::Outside(bag))
            }
            _ => None,
        };
        if let Some(placed) = placed {
            return Ok(Under::Seat(Seat { placed, ..within }));
        }
        let guess = heading.guess(rules, &self.people);
        let is_only_a_label = guess == OwnerKind::Nothing && CATEGORIES.is_all_of(name)
            || heading.under.is_empty() && !matches!(guess, OwnerKind::Item | OwnerKind::Container);
        let Some(name) = name
            .parse::<Name>()
            .ok()
            .filter(|name| !name.is_empty() && (!is_only_a_label || self.listing.is_carrier(name)))
        else {
            return Ok(Under::Seat(within));
        };
        Ok(match self.listing.kind_of(&name, || guess) {
            OwnerKind::Item => Under::Thing,
            kind => self
                .listing
                .seat(&name, kind, within)?
                .map_or(Under::LeftOut, Under::Seat),
        })
    }

    /// `follows_things` is whether a total here would be of something.
    fn line(
        &mut self,
        line: &Block,
        under: &[Block],
        mut section: Section,
        follows_things: bool,
    ) -> Result<()> {
        let (number, mut text) = (line.number, line.text.as_str());
        let rules = self.listing.ledger.rules();
        let (label, rest) = text.split_once(':').unwrap_or_default();
        let is_total = text
            .split([' ', ':'])
            .take(2)
            .any(|word| has_class(word, &[Class::Total]))
            && !text.starts_with(char::is_numeric);
        section.depth += 1;
        let remarks_on_struck = self.struck.contains(&number)
            && (text.starts_with(['-', '–', '—', '(', ':', ',']) || says_gone(text));
        if remarks_on_struck || is_marked_gone(text) {
            let own = Some(line).filter(|_| !remarks_on_struck || has_a_sum(text, rules));
            for line in own
                .into_iter()
                .chain(under.iter().filter(|line| is_loot(&line.text, rules)))
            {
                self.listing.note(ImportNotice::Gone {
                    line: line.number,
                    text: excerpt(&line.text),
                });
            }
            return Ok(());
        }
        if line.is_prose() && !(line.has_bullet && is_loot(text, rules))
            || is_total && follows_things
            || ABOUT_THE_LIST.any_in(label)
                && label.split(' ').count() <= 3
                && !is_loot(label, rules)
                && !is_loot(rest.trim(), rules)
        {
            self.listing.note(ImportNotice::Prose {
                line: number,
                text: excerpt(text),
            });
            return self.section(under, section);
        }
        if !rest.is_empty() && self.is_owner_label(label, rest.trim(), section) {
            let above = if has_class(section.heading, &[Class::Money]) {
                "characters"
            } else {
                section.heading
            };
            let heading = Heading {
                text: label,
                under: std::slice::from_ref(line),
                above,
                is_within_carrier: section.seat.holder != 0,
                is_title: false,
            };
            let Under::Seat(seat) = self.seat_under(&heading, section.seat)? else {
                return Ok(());
            };
            section.seat = seat;
            text = rest.trim();
        }
        let is_bag = !under.is_empty()
            && (is_container(text, rules)
                || has_class(text, &[Class::Heap])
                || text.to_lowercase().ends_with(" kit"));
        let holds = |line: &Block| {
            line.table.is_some()
                || is_bag && line.may_be_priced_thing()
                || !line.is_field() && (is_bag || is_loot(&line.text, rules))
        };
        let mut entry = Entry::new(number, text, section.seat);
        entry.has_contents = branches(under).any(|(line, _)| holds(line));
        for (line, more) in branches(under).filter(|(line, _)| !holds(line)) {
            entry = entry
                .described_by(std::slice::from_ref(line))
                .described_by(more);
        }
        section.seat = entry.add_to(&mut self.listing)?;
        let mut start = 0;
        for (line, more) in branches(under) {
            let end = start + 1 + more.len();
            if holds(line) {
                self.section(&under[start..end], section)?;
            }
            start = end;
        }
        Ok(())
    }

    /// "Worn: cloak", "Ana: 12 gp".
    fn is_owner_label(&self, label: &str, rest: &str, section: Section) -> bool {
        let rules = self.listing.ledger.rules();
        let is_among_people = || {
            PEOPLE.any_in(section.heading)
                || has_class(section.heading, &[Class::Money])
                || self.people.contains(&label.to_lowercase())
        };
        let is_person = || {
            could_be_person(label)
                && !matches!(section.seat.placed, Placed::In(_))
                && !is_loot(label, rules)
                && is_loot(rest, rules)
                && is_among_people()
        };
        place_named(label).is_some() || self.listing.is_carrier(label) || is_person()
    }
}

/// What becomes of the blocks under a heading.
enum Under {
    Seat(Seat),
    /// They describe the thing that it names.
    Thing,
    LeftOut,
}
