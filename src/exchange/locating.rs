//! Where a sheet's rows are, from its place and container columns.

use super::columns::Column;
use super::import::{Import, Placed, Row};
use super::sheet::{Line, Sheet};
use crate::party::text::excerpt;
use crate::party::{Place, Result};
use crate::refuse;
use crate::rules::names;
use std::collections::HashMap;

impl<'a> Sheet<'a> {
    /// Sets where each of `rows[first..]` is, from the place and container columns.
    pub(super) fn locate(
        &self,
        lines: &[Line<'a>],
        import: &mut Import,
        rows: &mut [Row],
        first: usize,
    ) -> Result<()> {
        let key = |name: &str| {
            Some(names::keys(name)[1].clone())
                .filter(|key| !key.is_empty())
                .unwrap_or(name.into())
        };
        let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
        let mut by_id = HashMap::new();
        for (index, line) in (first..).zip(lines) {
            by_name.entry(key(&line.name)).or_default().push(index);
            by_id.extend(self.text(line.cells, Column::Id).map(|id| (id, index)));
        }
        let mut existing = HashMap::new();
        for carrier in self.ledger.party().carriers() {
            for bag in carrier.items().filter(|item| item.kind.container.is_some()) {
                existing
                    .entry((carrier.name.to_lowercase(), key(&bag.name)))
                    .or_insert(bag.id);
            }
        }
        for (index, line) in (first..).zip(lines) {
            let (place, container) = (
                self.text(line.cells, Column::Place),
                self.text(line.cells, Column::Container),
            );
            let lashed = place.is_some_and(|place| place.eq_ignore_ascii_case("outside"))
                || container.is_some_and(|name| name.ends_with("/outside"));
            let inside = if lashed { Placed::Outside } else { Placed::In };
            let exported = self
                .text(line.cells, Column::ParentId)
                .and_then(|id| by_id.get(id))
                .filter(|&&bag| container == Some(&rows[bag].item.name));
            let Some(name) = container.or(place).filter(|name| {
                exported.is_some()
                    || (name.contains(char::is_alphanumeric)
                        && self.ledger.party().carrier_named(name).is_none())
            }) else {
                continue;
            };
            let name = name.trim_end_matches("/outside");
            let named = by_name
                .get(&key(name))
                .or(by_name.get(&key(name.rsplit(['/', '>']).next().unwrap_or(name))));
            let owner = import.holders[rows[index].holder]
                .carrier
                .as_ref()
                .map(|carrier| carrier.name.to_lowercase());
            let others = || {
                named
                    .into_iter()
                    .flatten()
                    .copied()
                    .filter(|&bag| bag != index || named.is_some_and(|named| named.len() == 1))
            };
            let own: Vec<_> = others()
                .filter(|&bag| {
                    rows[bag].holder == rows[index].holder
                        || owner.is_none()
                        || import.holders[rows[bag].holder].carrier.is_none()
                })
                .take(2)
                .collect();
            rows[index].placed = match (exported, &own[..]) {
                (Some(&bag), _) | (None, &[bag]) => inside(bag),
                (None, &[one, other]) => {
                    let (one, other) = (lines[one - first].number, lines[other - first].number);
                    refuse!(
                        Ambiguous,
                        "row {}: \"{}\" could be row {one} or row {other}. Give the two different names.",
                        line.number,
                        excerpt(name)
                    )
                }
                _ => {
                    match (
                        place_named(name),
                        owner.and_then(|owner| existing.get(&(owner, key(name)))),
                    ) {
                        (Some(place), _) => Placed::On(place),
                        (_, Some(&bag)) => Placed::InExisting(bag),
                        _ => {
                            import.notes.push(format!("Row {}: no row of its owner's is called \"{}\", so {} arrives loose.", line.number, excerpt(name), line.name));
                            Placed::Unsaid
                        }
                    }
                }
            };
        }
        Ok(())
    }
}

pub(super) fn place_named(name: &str) -> Option<Place> {
    match name.trim().to_lowercase().as_str() {
        "hand" | "in hand" | "in hands" | "held" | "wielded" => Some(Place::Hands),
        "equipped" | "wearing" | "body" | "on body" | "back" => Some(Place::Worn),
        "loose" | "person" | "on person" => Some(Place::Carried),
        name => Place::named(name),
    }
}
