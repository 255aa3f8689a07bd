//! Reading the log from its newest entry to its oldest, past any damage.

use super::record::{Link, Record};
use super::version_1;
use crate::party::Step;
use crate::store::{files, sealed};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom};
use std::path::Path;

/// Stands for one or more entries that cannot be read.
#[derive(Clone, Copy, Debug)]
pub struct Damage;

#[derive(Default)]
pub struct Since {
    /// Those that can be read, newest first.
    pub records: Vec<Record>,
    /// Whether the earlier entry was come upon. If not, the records are the whole log.
    pub is_found: bool,
    pub is_damaged: bool,
}

pub struct Reader {
    /// None if there is no log, which is no damage: the save alone is a whole party.
    file: Option<BufReader<File>>,
    next: Option<Link>,
    /// Where the entry last read starts. The next lies before it, so reading always ends.
    reached: u64,
    /// Every entry that can be read, in the file's order. Made only when a link fails.
    index: Option<Vec<Link>>,
}

impl Reader {
    pub fn new(save: &Path, newest: Option<Link>) -> Self {
        let file = File::open(files::sidecar(save, "log")).ok();
        let file = file.filter(|file| file.metadata().is_ok_and(|metadata| metadata.len() > 0));
        Self {
            file: file.map(|file| BufReader::with_capacity(1024, file)),
            next: newest,
            reached: u64::MAX,
            index: None,
        }
    }

    /// The entries since another. None stands for the very beginning.
    pub fn since(&mut self, earlier: Option<Link>) -> Since {
        let mut since = Since::default();
        while self.next != earlier {
            match self.next() {
                Some(Ok(record)) => since.records.push(record),
                Some(Err(Damage)) => since.is_damaged = true,
                None => return since,
            }
        }
        since.is_found = true;
        since
    }

    /// From the last entry in the file, which no save may link to. It is looked for `after` a link.
    pub fn from_the_end(save: &Path, after: Option<Link>) -> Self {
        let mut reader = Self::new(save, None);
        let offset = after.map_or(0, |link| link.offset);
        let index = reader
            .file
            .as_mut()
            .and_then(|file| index_from(file, offset).ok());
        reader.next = index.and_then(|mut index| index.pop());
        reader
    }

    /// The steps that take an entry back, if they were kept and can be read.
    pub fn way_back(&mut self, record: &Record) -> Option<Vec<Step>> {
        let line = self.line_at(record.offset, 1)?;
        sealed::unseal(&line).unwrap_or_else(|| version_1::steps(&line))
    }

    fn line_at(&mut self, offset: u64, skip: usize) -> Option<String> {
        let file = self.file.as_mut()?;
        file.seek(SeekFrom::Start(offset)).ok()?;
        file.lines().nth(skip)?.ok()
    }

    fn record_at(&mut self, link: Link) -> Option<Record> {
        let record = record_of(&self.line_at(link.offset, 0)?, link.offset)?;
        (record.link() == link && link.offset < self.reached).then_some(record)
    }

    /// The last entry before those already read that passes a test.
    fn search(&mut self, test: impl Fn(&Link) -> bool) -> Option<Link> {
        let file = self.file.as_mut()?;
        let index = self
            .index
            .get_or_insert_with(|| index_from(file, 0).unwrap_or_default());
        let unread = index.partition_point(|link| link.offset < self.reached);
        index[..unread].iter().copied().rfind(test)
    }
}

impl Iterator for Reader {
    type Item = Result<Record, Damage>;

    fn next(&mut self) -> Option<Self::Item> {
        self.file.as_ref()?;
        let link = self.next.take()?;
        let found = self.record_at(link).or_else(|| {
            let shifted = self.search(|other| *other == link)?;
            self.record_at(shifted)
        });
        let Some(record) = found else {
            self.next = self.search(|other| other.time < link.time);
            return Some(Err(Damage));
        };
        self.next = record.previous;
        self.reached = record.offset;
        Some(Ok(record))
    }
}

fn record_of(line: &str, offset: u64) -> Option<Record> {
    let record = sealed::unseal(line).or_else(|| version_1::record(line))?;
    Some(Record { offset, ..record })
}

fn index_from(file: &mut BufReader<File>, mut offset: u64) -> io::Result<Vec<Link>> {
    file.seek(SeekFrom::Start(offset))?;
    let mut index = Vec::new();

    for line in file.split(b'\n') {
        let line = line?;
        let record = str::from_utf8(&line)
            .ok()
            .and_then(|line| record_of(line, offset));
        index.extend(record.map(|record| record.link()));
        offset += line.len() as u64 + 1;
    }
    Ok(index)
}
