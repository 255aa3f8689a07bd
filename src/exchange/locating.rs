//! Where a sheet's rows are, from its place and container columns.

use super::columns::Column;
use super::import::{Import, ImportRow, Placed};
use super::labels::place_named;
use super::sheet::{Sheet, SheetRow};
use crate::events::ImportNotice;
use crate::party::text::excerpt;
use crate::party::{ItemId, Party, Result};
use crate::refuse;
use crate::rules::names;
use std::collections::HashMap;

/// Sets where the rows from `first` on are, which were read from `sheet_rows`.
pub fn locate<'a>(
    sheet: &'a Sheet<'a>,
    sheet_rows: &'a [SheetRow<'a>],
    import: &mut Import,
    rows: &mut [ImportRow],
    first: usize,
) -> Result<()> {
    let locator = Locator::new(sheet, sheet_rows, first);
    for (index, row) in (first..).zip(sheet_rows) {
        if let Some(placed) = locator.place(row, index, import, rows)? {
            rows[index].placed = placed;
        }
    }
    Ok(())
}

/// The containers that a sheet's rows could mean. Indexes are among all rows of the import.
struct Locator<'a> {
    sheet: &'a Sheet<'a>,
    sheet_rows: &'a [SheetRow<'a>],
    first: usize,
    by_name: HashMap<String, Vec<usize>>,
    by_id: HashMap<&'a str, usize>,
    /// By the owner's name in lower case, and their own key.
    in_party: HashMap<(String, String), ItemId>,
}

impl<'a> Locator<'a> {
    fn new(sheet: &'a Sheet<'a>, sheet_rows: &'a [SheetRow<'a>], first: usize) -> Self {
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        let mut by_id = HashMap::new();
        for (index, row) in (first..).zip(sheet_rows) {
            by_name.entry(key(&row.name)).or_default().push(index);
            if let Some(id) = sheet.text(row.cells, Column::Id) {
                by_id.insert(id, index);
            }
        }
        Self {
            sheet,
            sheet_rows,
            first,
            by_name,
            by_id,
            in_party: containers_of(sheet.ledger.party()),
        }
    }

    /// None if the row does not say.
    fn place(
        &self,
        row: &SheetRow<'a>,
        index: usize,
        import: &mut Import,
        rows: &[ImportRow],
    ) -> Result<Option<Placed>> {
        let place = self.sheet.text(row.cells, Column::Place);
        let container = self.sheet.text(row.cells, Column::Container);
        let is_lashed = place.is_some_and(|place| place.eq_ignore_ascii_case("outside"))
            || container.is_some_and(|name| name.ends_with("/outside"));
        let at_row = if is_lashed {
            Placed::Outside
        } else {
            Placed::In
        };
        // An export's ids hold unless someone has typed another container.
        if let Some(id) = self.sheet.text(row.cells, Column::ParentId)
            && let Some(&bag) = self.by_id.get(id)
            && container == Some(&rows[bag].item.name)
        {
            return Ok(Some(at_row(bag)));
        }
        let Some(name) = container
            .or(place)
            .filter(|name| self.could_be_container(name))
        else {
            return Ok(None);
        };
        let name = name.trim_end_matches("/outside");
        match self.rows_called(name, index, import, rows)[..] {
            [bag] => Ok(Some(at_row(bag))),
            [one, other] => refuse!(
                Ambiguous,
                "row {}: \"{}\" could be row {} or row {}. Give the two different names.",
                row.number,
                excerpt(name),
                self.sheet_rows[one - self.first].number,
                self.sheet_rows[other - self.first].number
            ),
            _ => Ok(Some(self.outside_the_sheet(
                name,
                row,
                &rows[index],
                import,
            ))),
        }
    }

    fn could_be_container(&self, name: &str) -> bool {
        let party = self.sheet.ledger.party();
        name.contains(char::is_alphanumeric) && party.carrier_named(name).is_none()
    }

    /// The first two that could hold the row with this index: its owner's, or nobody's.
    fn rows_called(
        &self,
        name: &str,
        index: usize,
        import: &Import,
        rows: &[ImportRow],
    ) -> Vec<usize> {
        let last_step = name.rsplit(['/', '>']).next().unwrap_or(name);
        let named = self.by_name.get(&key(name));
        let Some(named) = named.or_else(|| self.by_name.get(&key(last_step))) else {
            return Vec::new();
        };
        let has_owner = |row: usize| import.holders[rows[row].holder].carrier.is_some();
        let could_hold = |&bag: &usize| {
            rows[bag].holder == rows[index].holder || !has_owner(index) || !has_owner(bag)
        };
        let others = named.iter().copied();
        others
            .filter(|&bag| bag != index || named.len() == 1)
            .filter(could_hold)
            .take(2)
            .collect()
    }

    /// A place on the body, or a container that the owner has already.
    fn outside_the_sheet(
        &self,
        name: &str,
        sheet_row: &SheetRow,
        row: &ImportRow,
        import: &mut Import,
    ) -> Placed {
        if let Some(place) = place_named(name) {
            return Placed::On(place);
        }
        if let Some(owner) = &import.holders[row.holder].carrier
            && let Some(&bag) = self.in_party.get(&(owner.name.to_lowercase(), key(name)))
        {
            return Placed::InExisting(bag);
        }
        import.notes.push(ImportNotice::UnknownContainer {
            row: sheet_row.number,
            container: excerpt(name),
            item: sheet_row.name.clone(),
        });
        Placed::Unsaid
    }
}

fn containers_of(party: &Party) -> HashMap<(String, String), ItemId> {
    let mut containers = HashMap::new();
    for carrier in party.carriers() {
        for bag in carrier.items().filter(|item| item.kind.container.is_some()) {
            let owner_and_name = (carrier.name.to_lowercase(), key(&bag.name));
            containers.entry(owner_and_name).or_insert(bag.id);
        }
    }
    containers
}

/// The same for the ways of writing one name.
fn key(name: &str) -> String {
    let [_, run_together] = names::keys(name);
    if run_together.is_empty() {
        name.into()
    } else {
        run_together
    }
}
