//! How flat rows become nested items.

use super::import::{Import, ImportRow, Placed};
use crate::events::ImportNotice;
use crate::party::{MAX_DEPTH, Name, Result};
use crate::refuse;
use std::cmp::Reverse;
use std::iter;
use std::sync::Arc;

impl ImportRow {
    fn parent(&self) -> Option<usize> {
        match self.placed {
            Placed::In(parent) | Placed::Outside(parent) => Some(parent),
            _ => None,
        }
    }
}

impl Import {
    /// Hands rows to their holders, each inside its container. A ring of containers arrives loose.
    pub(super) fn nest(&mut self, mut rows: Vec<ImportRow>) -> Result<()> {
        for ring in break_rings(&mut rows) {
            self.notes.push(match &ring[..] {
                [only] => ImportNotice::InsideItself(only.clone()),
                _ => ImportNotice::InsideEachOther(ring),
            });
        }
        let order = deepest_first(&rows)?;
        let mut rows: Vec<_> = rows.into_iter().map(Some).collect();
        for index in order {
            let Some(row) = rows[index].take() else {
                continue;
            };
            let Some(parent) = row.parent().and_then(|parent| rows[parent].as_mut()) else {
                self.holders[row.holder].items.push((row.placed, row.item));
                continue;
            };
            let bag = &mut parent.item;
            bag.kind.container.get_or_insert_default();
            match row.placed {
                Placed::Outside(_) => bag.outside.push(Arc::new(row.item)),
                _ => bag.contents.push(Arc::new(row.item)),
            }
        }
        Ok(())
    }
}

/// Sets loose the rows of each ring, and returns their names.
fn break_rings(rows: &mut [ImportRow]) -> Vec<Vec<Name>> {
    let mut rings = Vec::new();
    let mut reached_from = vec![None; rows.len()];
    for start in 0..rows.len() {
        let mut at = Some(start);
        while let Some(row) = at
            && reached_from[row].is_none()
        {
            reached_from[row] = Some(start);
            at = rows[row].parent();
        }
        // A walk outward that ends at a row of its own has gone round.
        let mut ring = Vec::new();
        while let Some(row) = at
            && reached_from[row] == Some(start)
            && rows[row].parent().is_some()
        {
            at = rows[row].parent();
            rows[row].placed = Placed::Unsaid;
            ring.push(rows[row].item.name.clone());
        }
        if !ring.is_empty() {
            rings.push(ring);
        }
    }
    rings
}

/// The rows' indexes, so that each container is full before it goes into its own.
fn deepest_first(rows: &[ImportRow]) -> Result<Vec<usize>> {
    let depth = |row: usize| {
        let parents = iter::successors(rows[row].parent(), |&row| rows[row].parent());
        parents.take(MAX_DEPTH + 1).count()
    };
    let mut order: Vec<_> = (0..rows.len()).collect();
    order.sort_by_cached_key(|&row| Reverse(depth(row)));
    if let Some(&deepest) = order.first()
        && depth(deepest) > MAX_DEPTH
    {
        refuse!(
            OverLimit,
            "{} lies more than {MAX_DEPTH} containers deep. Move it nearer the top.",
            rows[deepest].item.name
        );
    }
    Ok(order)
}
