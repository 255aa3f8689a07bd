//! Every row of a party by its id, cheap to copy and change.
//!
//! Neighbours in a list mostly have neighbouring ids. So rows are kept in pages of consecutive ids,
//! which makes the map small enough to stay in the processor's cache between two keys.

use super::ids::ItemId;
use super::item::Item;
use super::place::Spot;
use std::sync::Arc;

const PAGE: u64 = 16;

pub type Indexed = (Spot, Arc<Item>);
type Page = [Option<Indexed>; PAGE as usize];

#[derive(Clone, Debug, Default)]
pub struct Index {
    pages: imbl::OrdMap<u64, Arc<Page>>,
    len: usize,
}

impl Index {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn get(&self, id: ItemId) -> Option<&Indexed> {
        self.pages.get(&(id.0 / PAGE))?[(id.0 % PAGE) as usize].as_ref()
    }

    /// Returns what the id stood for before.
    pub fn insert(&mut self, id: ItemId, entry: Indexed) -> Option<Indexed> {
        let before = self.slot(id).replace(entry);
        self.len += usize::from(before.is_none());
        before
    }

    pub fn remove(&mut self, id: ItemId) {
        self.len -= usize::from(self.slot(id).take().is_some());
    }

    fn slot(&mut self, id: ItemId) -> &mut Option<Indexed> {
        let page = self.pages.entry(id.0 / PAGE).or_default();
        &mut Arc::make_mut(page)[(id.0 % PAGE) as usize]
    }
}
