//! A list of rows that is cheap to copy and change, however long it is.
//!
//! Every step of a drag previews the drop on a copy of the party. A plain vector would copy the
//! whole list each time, so the rows lie in shared chunks, and a change copies only its own.
//! Beside each row is what searches ask of it, so that they need not visit the rows themselves.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::Arc;

/// About the square root of the longest list, which keeps both kinds of copy small.
const CHUNK: usize = 256;

/// What a list notes of each row.
pub trait Listed: Clone {
    fn name(&self) -> &str;
    /// How many containers deep it goes, itself included.
    fn depth(&self) -> u8;
}

#[derive(Clone, Debug)]
struct Cell<T> {
    row: Arc<T>,
    name_hash: u32,
    depth: u8,
}

impl<T: Listed> Cell<T> {
    fn of(row: Arc<T>) -> Self {
        Self {
            name_hash: hash(row.name()),
            depth: row.depth(),
            row,
        }
    }

    fn change<R>(&mut self, change: impl FnOnce(&mut T) -> R) -> R {
        let row = Arc::make_mut(&mut self.row);
        let result = change(row);
        self.name_hash = hash(row.name());
        self.depth = row.depth();
        result
    }
}

fn hash(name: &str) -> u32 {
    name.bytes().fold(0, |hash: u32, byte| {
        hash.wrapping_mul(31).wrapping_add(byte.into())
    })
}

#[derive(Clone, Debug)]
struct Chunk<T> {
    cells: Arc<Vec<Cell<T>>>,
    /// That of the deepest row, so that a search for containers can skip the chunk.
    depth: u8,
}

impl<T: Clone> Chunk<T> {
    fn of(cells: Vec<Cell<T>>) -> Self {
        Self {
            depth: deepest(&cells),
            cells: Arc::new(cells),
        }
    }

    fn len(&self) -> usize {
        self.cells.len()
    }

    /// Copies the chunk first, if another list shares it.
    fn change<R>(&mut self, change: impl FnOnce(&mut Vec<Cell<T>>) -> R) -> R {
        let result = change(Arc::make_mut(&mut self.cells));
        self.depth = deepest(&self.cells);
        result
    }
}

fn deepest<T>(cells: &[Cell<T>]) -> u8 {
    cells.iter().map(|cell| cell.depth).max().unwrap_or(0)
}

impl<'a, T> IntoIterator for &'a Chunk<T> {
    type Item = &'a Cell<T>;
    type IntoIter = std::slice::Iter<'a, Cell<T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.cells.iter()
    }
}

#[derive(Clone)]
pub struct Iter<'a, T>(std::iter::Flatten<std::slice::Iter<'a, Chunk<T>>>);

impl<'a, T> Iterator for Iter<'a, T> {
    type Item = &'a Arc<T>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next().map(|cell| &cell.row)
    }
}

impl<T> DoubleEndedIterator for Iter<'_, T> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.0.next_back().map(|cell| &cell.row)
    }
}

impl<'a, T> IntoIterator for &'a List<T> {
    type Item = &'a Arc<T>;
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        Iter(self.chunks.iter().flatten())
    }
}

#[derive(Clone, Debug)]
pub struct List<T> {
    /// None is empty.
    chunks: Vec<Chunk<T>>,
}

impl<T: Listed> List<T> {
    pub const fn new() -> Self {
        Self { chunks: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.chunks.iter().map(|chunk| chunk.len()).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    fn cells(&self) -> impl DoubleEndedIterator<Item = &Cell<T>> + Clone {
        self.chunks.iter().flatten()
    }

    pub fn iter(&self) -> Iter<'_, T> {
        self.into_iter()
    }

    pub fn containers(&self) -> impl DoubleEndedIterator<Item = &Arc<T>> {
        let chunks = self.chunks.iter().filter(|chunk| chunk.depth > 0);
        chunks
            .flatten()
            .filter(|cell| cell.depth > 0)
            .map(|cell| &cell.row)
    }

    /// That of the deepest row.
    pub fn depth(&self) -> u8 {
        self.chunks
            .iter()
            .map(|chunk| chunk.depth)
            .max()
            .unwrap_or(0)
    }

    pub fn named<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Arc<T>> {
        let wanted = hash(name);
        self.cells()
            .filter(move |cell| cell.name_hash == wanted && cell.row.name() == name)
            .map(|cell| &cell.row)
    }

    /// Where this very row is. Rows near the end are found soonest.
    pub fn position(&self, row: &Arc<T>) -> Option<usize> {
        let mut start = self.len();
        self.chunks.iter().rev().find_map(|chunk| {
            start -= chunk.len();
            let within = chunk
                .cells
                .iter()
                .rposition(|cell| Arc::ptr_eq(&cell.row, row))?;
            Some(start + within)
        })
    }

    /// The chunk that has an index, and the index within it.
    fn locate(&self, mut index: usize) -> Option<(usize, usize)> {
        for (number, chunk) in self.chunks.iter().enumerate() {
            if index < chunk.len() {
                return Some((number, index));
            }
            index -= chunk.len();
        }
        None
    }

    pub fn get(&self, index: usize) -> Option<&Arc<T>> {
        let (chunk, within) = self.locate(index)?;
        Some(&self.chunks[chunk].cells[within].row)
    }

    pub(super) fn change<R>(
        &mut self,
        index: usize,
        change: impl FnOnce(&mut T) -> R,
    ) -> Option<R> {
        let (chunk, within) = self.locate(index)?;
        Some(self.chunks[chunk].change(|cells| cells[within].change(change)))
    }

    pub fn push(&mut self, row: Arc<T>) {
        match self.chunks.last_mut() {
            Some(last) if last.len() < CHUNK => last.change(|cells| cells.push(Cell::of(row))),
            _ => self.chunks.push(Chunk::of(vec![Cell::of(row)])),
        }
    }

    /// An index past the end means the end.
    pub fn insert(&mut self, index: usize, row: Arc<T>) {
        let Some((number, within)) = self.locate(index) else {
            return self.push(row);
        };
        let chunk = &mut self.chunks[number];
        chunk.change(|cells| cells.insert(within, Cell::of(row)));
        if chunk.len() > CHUNK {
            let second_half = chunk.change(|cells| cells.split_off(CHUNK / 2));
            self.chunks.insert(number + 1, Chunk::of(second_half));
        }
    }

    pub fn remove(&mut self, index: usize) -> Option<Arc<T>> {
        let (number, within) = self.locate(index)?;
        let cell = self.chunks[number].change(|cells| cells.remove(within));
        if self.chunks[number].cells.is_empty() {
            self.chunks.remove(number);
        }
        Some(cell.row)
    }

    pub fn for_each_mut(&mut self, mut change: impl FnMut(&mut T)) {
        for chunk in &mut self.chunks {
            chunk.change(|cells| {
                for cell in cells {
                    cell.change(&mut change);
                }
            });
        }
    }
}

impl<T: Listed> Default for List<T> {
    fn default() -> Self {
        Self::new()
    }
}

/// `Arc` compares `Eq` types by address first, so what two copies share is never looked into.
impl<T: Listed + Eq> PartialEq for List<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().eq(other.iter())
    }
}

impl<T: Listed + Eq> Eq for List<T> {}

impl<T: Listed> FromIterator<Arc<T>> for List<T> {
    fn from_iter<I: IntoIterator<Item = Arc<T>>>(rows: I) -> Self {
        let mut cells = rows.into_iter().map(Cell::of).peekable();
        let mut chunks = Vec::new();
        while cells.peek().is_some() {
            chunks.push(Chunk::of(cells.by_ref().take(CHUNK).collect()));
        }
        chunks.shrink_to_fit();
        Self { chunks }
    }
}

impl<T: Listed + Serialize> Serialize for List<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.iter().collect::<Vec<_>>())
    }
}

impl<'de, T: Listed + Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(Vec::<Arc<T>>::deserialize(from)?.into_iter().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::{List, Listed};
    use std::sync::Arc;

    impl Listed for String {
        fn name(&self) -> &str {
            self
        }

        fn depth(&self) -> u8 {
            self.ends_with('0').into()
        }
    }

    #[test]
    fn a_list_of_many_chunks_behaves_like_a_vector_and_leaves_its_copies_alone() {
        let mut random = fastrand::Rng::with_seed(1974);
        let mut vector: Vec<_> = (0..700).map(|n| Arc::new(n.to_string())).collect();
        let mut list: List<String> = vector.iter().cloned().collect();
        let (first_vector, first_list) = (vector.clone(), list.clone());
        for turn in 0..3000 {
            let index = random.usize(..vector.len());
            assert_eq!(list.position(&vector[index]), Some(index));
            if turn < 1200 {
                let row = Arc::new(random.u8(..).to_string());
                list.insert(index, row.clone());
                vector.insert(index, row);
            } else {
                assert_eq!(list.remove(index), Some(vector.remove(index)));
            }
        }
        assert!(list.iter().eq(&vector));
        assert!(
            list.containers()
                .eq(vector.iter().filter(|row| row.ends_with('0')))
        );
        assert!(
            list.named(&vector[0])
                .eq(vector.iter().filter(|row| **row == vector[0]))
        );
        assert!(first_list.iter().eq(&first_vector));
    }
}
