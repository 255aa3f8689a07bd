//! Making an entry of what another program did to the save.
//!
//! The first backup is what drudge last wrote, and the save's link tells which state it was made
//! from. If that is the newest, it was simply edited by hand. If it is older and the file is just
//! as it was then, someone copied it back on purpose, and the edits since are taken back. If it is
//! older and changed, a text editor had it open during play, and those edits are made again on top.

use super::hand_changes::HandChanges;
use super::log::{Link, Reader, Record};
use super::save::{self, Saved};
use super::{backups, rulings};
use crate::actions::{Draft, converting};
use crate::events::{Entry, EntryKind, Event, Flow, HandEdit, LostEdit, Touched};
use crate::party::{Name, Party, Renumbering, Result, RulesChoice, Step};
use crate::rules::Ledger;
use jiff::Timestamp;
use std::collections::{HashMap, HashSet, VecDeque};
use std::fs;
use std::path::Path;

/// A change that is not in the log yet.
#[derive(Clone, Debug)]
pub struct Outside {
    pub entry: Entry,
    pub way_back: Option<Vec<Step>>,
    /// The party as it now stands, which for a stale save is not what the file says.
    pub ledger: Ledger,
    /// The last entry that drudge wrote.
    pub follows: Option<Link>,
}

impl Outside {
    /// None if the save is as drudge wrote it, or differs only in its layout and comments.
    pub fn of(save: &Path, file: &Saved) -> Option<Self> {
        if backups::last_checksum(save) == Some(file.checksum) {
            return None;
        }
        let record_at = |link| Reader::new(save, link).next().and_then(Result::ok);
        let number_at = |link| record_at(link).map(|record| record.entry.number);
        let written = backups::read_saved(save, 1).ok();
        // A backup lags behind for a moment after each edit, and for good after a crash.
        let lags = |written: &Saved| {
            written.link() != file.link() && number_at(written.link()) < number_at(file.link())
        };
        let Some(written) = written.filter(|written| !lags(written)) else {
            let is_changed = record_at(file.link())?.checksum != file.checksum;
            let entry = Entry::new(someone(), Event::EditedByHand(HandEdit::default()));
            return is_changed.then(|| Self {
                entry,
                way_back: None,
                ledger: file.ledger.clone(),
                follows: file.link(),
            });
        };

        let mut log = Reader::new(save, written.link());
        let (mut missed, is_known) = log.since(file.link());
        if !is_known {
            missed.clear();
        }
        let mut opened = Opened {
            file,
            written: &written,
            missed,
            log,
        };
        if file.log.is_none() && !opened.is_nearer_the_first_state() {
            opened.missed.clear();
        }
        let is_current = opened.missed.is_empty();
        let (entry, ledger) = opened.reconcile();
        if is_current && ledger.party() == written.ledger.party() && file.link() == written.link() {
            return None;
        }
        Some(Self::leading_to(ledger, entry, &written))
    }

    fn leading_to(mut ledger: Ledger, mut entry: Entry, written: &Saved) -> Self {
        let was = written.ledger.party();
        ledger.retire_ids_below(was.next_id());
        let way_back = ledger.party().steps_to(was).ok();
        entry.touched = Touched::by(way_back.as_deref().unwrap_or_default(), was, ledger.party());
        Self {
            entry,
            way_back,
            ledger,
            follows: written.link(),
        }
    }
}

/// The author of whatever was not done through drudge.
fn someone() -> Name {
    "Someone".parse().unwrap_or_default()
}

/// A save that was made from some earlier state.
struct Opened<'a> {
    file: &'a Saved,
    written: &'a Saved,
    /// The entries since that state, newest first.
    missed: Vec<Record>,
    log: Reader,
}

/// A missed entry, with the steps that make it again.
struct Missed {
    entry: Entry,
    steps: Vec<Step>,
    /// The rules just before it.
    rules: RulesChoice,
}

impl Missed {
    fn is_hand_edit_opened_at(&self, time: Option<Timestamp>) -> bool {
        self.entry.kind == EntryKind::Edit
            && matches!(&self.entry.event, Event::EditedByHand(edit) if edit.opened_at == time)
    }
}

impl Opened<'_> {
    fn reconcile(mut self) -> (Entry, Ledger) {
        let rewound = self.rewind();
        let entries = || self.missed.iter().map(|record| &record.entry);
        let edits = entries().filter(|entry| !entry.is_mark());
        if self.is_untouched(rewound.as_ref().map(|(base, _)| base)) {
            let event = Event::CopiedBack {
                edits: edits.count(),
            };
            let entry = Entry {
                overrules: rulings::going_back(entries(), Vec::new()),
                ..Entry::new(someone(), event)
            };
            return (entry, self.file.ledger.clone());
        }
        let opened_at = self
            .missed
            .last()
            .map_or(self.written.link(), |oldest| oldest.previous);
        let mut merge = Merge::new(self.file.ledger.clone(), opened_at);
        match rewound {
            Some((base, missed)) => self.merge(&mut merge, base, missed),
            None => merge.lost = edits.rev().cloned().collect(),
        }
        let entry = Entry {
            flows: merge.flows,
            overrules: rulings::going_back(entries(), merge.kept),
            ..Entry::new(
                someone(),
                Event::EditedByHand(HandEdit {
                    lost: merge.lost.into_iter().map(LostEdit::from).collect(),
                    ..merge.edit
                }),
            )
        };
        (entry, merge.ledger)
    }

    /// Whether the file is an older save, just as drudge wrote it.
    fn is_untouched(&self, base: Option<&Ledger>) -> bool {
        let Some(oldest) = self.missed.last() else {
            return false;
        };
        let file = self.file;
        match Reader::new(&file.path, oldest.previous).next() {
            Some(record) => record.is_ok_and(|record| record.checksum == file.checksum),
            // The log has no checksum of the save from before its first entry.
            None => {
                let is_the_same = base.is_some_and(|base| base.party() == file.ledger.party());
                is_the_same
                    && fs::read_to_string(&file.path).is_ok_and(|text| !save::has_comments(&text))
            }
        }
    }

    /// For a save without a link, which was either typed from scratch or has lost that line.
    fn is_nearer_the_first_state(&mut self) -> bool {
        self.rewind()
            .is_some_and(|(first, _)| self.distance(&first) <= self.distance(&self.written.ledger))
    }

    /// The state that the file was made from, and the missed edits, oldest first.
    fn rewind(&mut self) -> Option<(Ledger, Vec<Missed>)> {
        let mut ledger = self.written.ledger.clone();
        let mut missed = Vec::new();
        for record in self.missed.iter().filter(|record| !record.entry.is_mark()) {
            let mut back = Draft::new(&ledger);
            back.apply(self.log.way_back(record)?).ok()?;
            ledger = back.ledger().clone();
            let rules = ledger.party().settings().rules_choice();
            missed.push(Missed {
                entry: record.entry.clone(),
                steps: back.inverse(),
                rules,
            });
        }
        missed.reverse();
        Some((ledger, missed))
    }

    fn merge(&self, merge: &mut Merge, mut base: Ledger, mut missed: Vec<Missed>) {
        // An editor that saves a second time has its first changes in it still.
        missed.retain(|earlier| {
            let mut with_it = Draft::new(&base);
            let is_in_the_file = earlier.is_hand_edit_opened_at(merge.edit.opened_at)
                && with_it.apply(earlier.steps.clone()).is_ok()
                && self.distance(with_it.ledger()) <= self.distance(&base);
            if is_in_the_file {
                base = with_it.ledger().clone();
                merge.kept.push((earlier.entry.number, true));
            }
            !is_in_the_file
        });
        if let Ok(ledger) = self.with_ids_of(base.party()).and_then(Ledger::new) {
            merge.ledger = ledger;
        }
        let by_hand =
            HandChanges::between(base.party(), merge.ledger.party(), merge.ledger.rules());
        merge.edit.changes = by_hand.changes;
        merge.flows = by_hand.flows;
        for edit in missed {
            merge.make_again(edit);
        }
    }

    /// How many steps the file is from a state.
    fn distance(&self, from: &Ledger) -> usize {
        let steps = self
            .with_ids_of(from.party())
            .and_then(|file| from.party().steps_to(&file));
        steps.map_or(usize::MAX, |steps| steps.len())
    }

    /// The file's party, where what was typed without an id has that of its namesake in `base`,
    /// or else one that play has not used meanwhile.
    fn with_ids_of(&self, base: &Party) -> Result<Party> {
        let party = self.file.ledger.party();
        let first_new = self.file.first_new_id;
        let stated: HashSet<_> = named_ids(party)
            .map(|(_, id)| id)
            .filter(|&id| id < first_new)
            .collect();
        let mut namesakes: HashMap<_, VecDeque<_>> = HashMap::new();
        for (name, id) in named_ids(base).filter(|(_, id)| !stated.contains(id)) {
            namesakes.entry(name).or_default().push_back(id);
        }

        let shift = self
            .written
            .ledger
            .party()
            .next_id()
            .saturating_sub(first_new);
        let mut ids = HashMap::new();
        for (name, id) in named_ids(party).filter(|&(_, id)| id >= first_new) {
            ids.insert(
                id,
                namesakes
                    .get_mut(&name)
                    .and_then(VecDeque::pop_front)
                    .unwrap_or(id + shift),
            );
        }
        let mut carriers: Vec<_> = party.carriers().cloned().collect();
        for carrier in &mut carriers {
            Renumbering(&|id| ids.get(&id).copied().unwrap_or(id)).carrier(carrier);
        }
        Party::assemble(party.settings().clone(), carriers, party.next_id() + shift)
            .map_err(|fault| fault.why)
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Named<'a> {
    Carrier(&'a Name),
    Item(&'a Name),
}

fn named_ids(party: &Party) -> impl Iterator<Item = (Named<'_>, u64)> {
    let carriers = party
        .carriers()
        .map(|carrier| (Named::Carrier(&carrier.name), carrier.id.0));
    carriers.chain(
        party
            .items()
            .map(|item| (Named::Item(&item.name), item.id.0)),
    )
}

/// The file's party, with the missed edits made again so far.
struct Merge {
    ledger: Ledger,
    edit: HandEdit,
    flows: Vec<Flow>,
    /// The rulings of those that were made again.
    kept: Vec<(u64, bool)>,
    lost: Vec<Entry>,
}

impl Merge {
    fn new(ledger: Ledger, opened_at: Option<Link>) -> Self {
        let edit = HandEdit {
            opened_at: opened_at.map(|link| link.time),
            ..HandEdit::default()
        };
        Self {
            ledger,
            edit,
            flows: Vec::new(),
            kept: Vec::new(),
            lost: Vec::new(),
        }
    }

    fn make_again(&mut self, missed: Missed) {
        let Missed {
            entry,
            steps,
            rules,
        } = missed;
        // To undo what was not done again would make something out of nothing.
        let rests_on_lost = entry
            .rulings()
            .any(|(edit, _)| self.lost.iter().any(|lost| lost.rules_on(edit)));
        let mut draft = Draft::new(&self.ledger);
        if rests_on_lost || converting::replay(&mut draft, &steps, &rules).is_err() {
            return self.lost.push(entry);
        }
        self.ledger = draft.ledger().clone();
        self.kept.extend(entry.rulings());
        self.edit.made_again += 1;
    }
}
