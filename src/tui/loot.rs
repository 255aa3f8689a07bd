//! The loot prompt: shows how each part is read as it is typed, and offers catalogue names.

use super::app::{Remark, Tone};
use super::keys::Action;
use super::overlay::rehearse;
use super::picker::Fuzzy;
use super::text_box::TextBox;
use crate::actions::phrase::{Part, Reading, Source};
use crate::actions::{Target, whereabouts};
use crate::commands::{Session, Table, reader};
use crate::party::{CarrierId, Name, Weight, text};
use crate::rules::{Found, Rules, names};
use nucleo_matcher::pattern::AtomKind;
use std::cmp::Reverse;
use std::ops::Range;

const MOST_OFFERS: usize = 40;

pub struct Loot {
    pub title: String,
    pub text: TextBox,
    /// How each part was read.
    pub readings: Table,
    pub tones: Vec<Tone>,
    /// Catalogue entries for the last part.
    pub offers: Table,
    pub offer: Option<usize>,
    pub preview: Vec<Remark>,
    pub buying: bool,
    target: Target,
    place: String,
    /// The name in the last part, which an offer would replace.
    name_span: Range<usize>,
    read_text: Option<String>,
}

impl Loot {
    pub fn new(target: Target, place: String, buying: bool) -> Self {
        let (title, text, readings, tones, offers, offer, preview, name_span, read_text) =
            Default::default();
        Self {
            title,
            text,
            readings,
            tones,
            offers,
            offer,
            preview,
            buying,
            target,
            place,
            name_span,
            read_text,
        }
    }

    pub fn paste(&mut self, text: &str) {
        self.text
            .insert(&text.replace("\r\n", "\n").replace(['\n', '\r'], "; "));
    }

    pub fn perform(&mut self, action: Action) {
        let last = self.offers.rows.len().checked_sub(1);
        match action {
            Action::Next => {
                self.offer = last.map(|last| self.offer.map_or(0, |offer| offer + 1).min(last))
            }
            Action::Previous => self.offer = self.offer.and_then(|offer| offer.checked_sub(1)),
            Action::Complete => self.complete(self.offer.unwrap_or(0)),
            _ => {}
        }
    }

    fn complete(&mut self, offer: usize) {
        if let Some(row) = self.offers.rows.get(offer) {
            let mut text = self.text.text().to_owned();
            text.replace_range(self.name_span.clone(), &row.cells[0]);
            (self.text, self.offer) = (TextBox::new(text), None);
        }
    }

    fn words(&self) -> Vec<String> {
        [
            if self.buying { "buy" } else { "add" },
            "--",
            &self.place,
            self.text.text(),
        ]
        .map(String::from)
        .into()
    }

    /// The command to run, with the chosen offer taken.
    pub fn finish(&mut self) -> Vec<String> {
        self.offer
            .into_iter()
            .for_each(|offer| self.complete(offer));
        self.words()
    }

    pub fn read(&mut self, session: &Session) {
        let (ledger, text) = (session.ledger(), self.text.text().to_owned());
        let place = match self.target {
            Target::Stow(id) if id != CarrierId::GROUND => ledger
                .party()
                .carrier(id)
                .map(|carrier| carrier.name.to_string())
                .unwrap_or_default(),
            target => whereabouts(ledger.party(), target.spot()),
        };
        self.title = format!("{} {place}", if self.buying { "Buy for" } else { "Add to" });
        let reader = match reader(ledger, self.target) {
            Ok(reader) => reader,
            Err(why) => {
                return (self.offers, self.preview) =
                    (Table::default(), vec![(Tone::Bad, why.to_string())]);
            }
        };
        let parts = reader.parts(&text);
        (self.readings, self.tones) = (Table::new("", "lrrw"), Vec::new());
        parts
            .iter()
            .for_each(|part| self.describe(ledger.rules(), part));

        let open = parts
            .last()
            .filter(|part| text[part.span.end..].trim().is_empty());
        let name = open
            .map(|part| {
                reader
                    .take_apart(&text[part.span.clone()])
                    .map(|(name, _)| name)
                    .unwrap_or_default()
            })
            .unwrap_or_default();
        let start = text.rfind(&name).unwrap_or(text.len());
        self.name_span = start..text.len().min(start + name.len());
        let is_coins = open.is_some_and(|part| {
            part.reading
                .as_ref()
                .is_ok_and(|reading| reading.source == Source::Coins)
        });
        self.offers = if is_coins || (name.is_empty() && !text.is_empty()) {
            Table::default()
        } else {
            offers(ledger.rules(), &name)
        };
        if self.read_text.replace(text.clone()) != Some(text) {
            self.offer = None;
        }
        // The rows above already show the sentence's parts and the notes about them.
        let is_news = |(_, line): &Remark| {
            ["  ", "Overfull", "Not stowed", "Spent"]
                .iter()
                .any(|start| line.starts_with(start))
        };
        self.preview = match parts.iter().all(|part| part.reading.is_ok()) && !parts.is_empty() {
            true => rehearse(session, &self.words()).map_or_else(
                |why| vec![(Tone::Bad, why.to_string())],
                |lines| lines.into_iter().filter(is_news).collect(),
            ),
            false => Vec::new(),
        };
    }

    fn describe(&mut self, rules: &Rules, part: &Part) {
        let reading @ Reading {
            item,
            source,
            price,
        } = match &part.reading {
            Ok(reading) => reading,
            Err(why) => {
                self.tones.push(Tone::Bad);
                return self.readings.prose(why.to_string());
            }
        };
        let weight: Option<Weight> = item
            .and_contents()
            .map(|item| rules.weight_of(item, item.qty))
            .sum();
        let remark = match source {
            Source::Coins => "coins".into(),
            _ if item.holds_anything() => {
                format!(
                    "with {}",
                    text::short_list(item.children().map(|child| child.label()))
                )
            }
            Source::Catalogue => "catalogue".into(),
            Source::Like(entry) => format!("counts as {}", entry.to_lowercase()),
            Source::Custom => reading
                .near_miss(rules)
                .map_or("new".into(), |near| format!("new, unless you mean {near}")),
        };
        let or_unknown = |text: Option<String>| text.unwrap_or_else(|| "?".into());
        let value = price.map(|price| format!("worth {}", rules.show_money(price)));
        self.readings.row([
            item.label(),
            or_unknown(weight.map(|weight| rules.show_weight(weight))),
            value.unwrap_or("worth ?".into()),
            remark,
        ]);
        self.tones.push(if weight.is_some() {
            Tone::Plain
        } else {
            Tone::News
        });
    }
}

fn offers(rules: &Rules, name: &str) -> Table {
    let typed = names::words(name);
    let has_the_words = |spelling: &Name| {
        let mut words = names::words(spelling);
        typed.iter().all(|start| {
            words
                .iter()
                .position(|word| word.starts_with(start))
                .map(|found| words.remove(found))
                .is_some()
        })
    };
    let (catalogue, mut fuzzy) = (rules.catalogue(), Fuzzy::new(name, AtomKind::Fuzzy));
    let exact = match catalogue.find(name) {
        Some(Found::Item(entry)) => Some(&entry.item.name),
        _ => catalogue.nearest(name),
    };
    let items = catalogue.items().iter().map(|entry| {
        (
            &entry.item.name,
            &entry.also[..],
            rules.weight_of(&entry.item, 1),
            rules
                .value_of(&entry.item, 1)
                .map(|price| price.ceil_to(rules.least_coin())),
        )
    });
    let kits = catalogue
        .kits()
        .iter()
        .map(|kit| (&kit.name, &[][..], None, kit.price));
    let mut found: Vec<_> = (items.chain(kits))
        .filter_map(|(known, also, weight, price)| {
            let spellings = also.iter().chain([known]);
            let score = match spellings.clone().any(has_the_words) {
                true => Some(u32::MAX - 1),
                false => spellings.filter_map(|spelling| fuzzy.score(spelling)).max(),
            };
            let score = if exact == Some(known) {
                u32::MAX
            } else {
                score?
            };
            Some((
                Reverse(score),
                if name.is_empty() { 0 } else { known.len() },
                known,
                weight,
                price,
            ))
        })
        .collect();
    found.sort();
    // Letters that merely occur in order are no match beside a name that has the word.
    let best = found
        .iter()
        .map(|(score, ..)| score.0)
        .find(|&score| score < u32::MAX)
        .unwrap_or(0);
    found.retain(|(score, ..)| score.0 >= best - best / 5);
    let mut table = Table::new("", "lrr");
    for (.., known, weight, price) in found.into_iter().take(if name.is_empty() {
        usize::MAX
    } else {
        MOST_OFFERS
    }) {
        let (weight, price) = (
            weight.map(|weight| rules.show_weight(weight)),
            price.map(|price| format!("costs {}", rules.show_money(price))),
        );
        table.row([
            known.to_string(),
            weight.unwrap_or_default(),
            price.unwrap_or_default(),
        ]);
    }
    table
}
