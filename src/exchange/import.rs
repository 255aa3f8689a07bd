//! What every reader produces, and how flat rows become nested items.

use crate::actions::{Draft, rulesets};
use crate::party::{
    Carrier, CarrierId, CarrierKind, Item, ItemId, MAX_CARRIERS, MAX_DEPTH, MAX_ROWS, Party, Place,
    Result, text,
};
use crate::refuse;
use crate::rules::Ledger;
use std::sync::Arc;

#[derive(Debug, Default)]
pub struct Import {
    pub(super) holders: Vec<Holder>,
    /// What was not understood, or was understood in a way that the user should check.
    pub notes: Vec<String>,
    /// For a drudge file, the party just as it was.
    pub(super) whole: Option<Party>,
}

#[derive(Debug, Default)]
pub(super) struct Holder {
    /// None for things that the file gives to nobody.
    pub carrier: Option<Carrier>,
    /// The file describes this carrier, and does not just name it as an owner.
    pub described: bool,
    pub items: Vec<(Placed, Item)>,
}

/// Where the file has a row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Placed {
    #[default]
    Unsaid,
    On(Place),
    /// In the row with this index.
    In(usize),
    Outside(usize),
    /// In a container that the party already has.
    InExisting(ItemId),
}

pub(super) struct Row {
    pub item: Item,
    pub holder: usize,
    pub placed: Placed,
}

pub(super) fn check_rows(count: usize) -> Result<()> {
    if count > MAX_ROWS {
        refuse!(
            OverLimit,
            "there are more than the limit of 100,000 rows. Split the file."
        );
    }
    Ok(())
}

impl Import {
    /// The index of the holder with this name, who is added if new.
    pub(super) fn holder(
        &mut self,
        name: Option<&str>,
        kind: Option<CarrierKind>,
        ledger: &Ledger,
    ) -> Result<usize> {
        let is_named = |holder: &Holder| match (&holder.carrier, name) {
            (Some(carrier), Some(name)) => carrier.name.is(name),
            (carrier, name) => carrier.is_none() && name.is_none(),
        };
        if let Some(index) = self.holders.iter().position(is_named) {
            return Ok(index);
        }
        if self.holders.len() > MAX_CARRIERS {
            refuse!(
                OverLimit,
                "there are more owners than the {MAX_CARRIERS} carriers that a party can have."
            );
        }
        let carrier = name.map(|name| {
            let is_fund = [
                "party",
                "party fund",
                "party loot",
                "group",
                "shared",
                "stash",
            ]
            .contains(&name.to_lowercase().as_str());
            Ok(
                match ledger
                    .rules()
                    .catalogue()
                    .beast(name)
                    .filter(|beast| kind.is_none_or(|kind| kind == beast.kind))
                {
                    Some(beast) => beast.called(name.parse()?),
                    None => Carrier::new(
                        name.parse()?,
                        kind.unwrap_or(if is_fund {
                            CarrierKind::Stash
                        } else {
                            CarrierKind::Character
                        }),
                    ),
                },
            )
        });
        self.holders.push(Holder {
            carrier: carrier.transpose()?,
            ..Holder::default()
        });
        Ok(self.holders.len() - 1)
    }

    /// Hands rows to their holders, each inside its container. A ring of containers arrives loose.
    pub(super) fn nest(&mut self, mut rows: Vec<Row>) -> Result<()> {
        let parent = |row: &Row| match row.placed {
            Placed::In(parent) | Placed::Outside(parent) => Some(parent),
            _ => None,
        };
        let mut reached_from = vec![None; rows.len()];
        for start in 0..rows.len() {
            let mut at = Some(start);
            while let Some(row) = at.filter(|&row| reached_from[row].is_none()) {
                reached_from[row] = Some(start);
                at = parent(&rows[row]);
            }
            let mut ring = Vec::new();
            while let Some(row) =
                at.filter(|&row| reached_from[row] == Some(start) && parent(&rows[row]).is_some())
            {
                at = parent(&rows[row]);
                rows[row].placed = Placed::Unsaid;
                ring.push(rows[row].item.name.clone());
            }
            match ring.len() {
                0 => {}
                1 => self.notes.push(format!(
                    "{} is inside itself, so it arrives loose.",
                    ring[0]
                )),
                _ => self.notes.push(format!(
                    "{} are inside each other, so they arrive loose.",
                    text::short_list(ring)
                )),
            }
        }
        let depth = |row: usize| {
            std::iter::successors(parent(&rows[row]), |&row| parent(&rows[row]))
                .take(MAX_DEPTH + 1)
                .count()
        };
        let mut order: Vec<_> = (0..rows.len())
            .map(|row| (std::cmp::Reverse(depth(row)), row))
            .collect();
        order.sort();
        if let Some((_, row)) = order.first().filter(|(depth, _)| depth.0 > MAX_DEPTH) {
            refuse!(
                OverLimit,
                "{} lies more than {MAX_DEPTH} containers deep. Move it nearer the top.",
                rows[*row].item.name
            );
        }
        let mut rows: Vec<_> = rows.into_iter().map(Some).collect();
        for (_, index) in order {
            let Some(row) = rows[index].take() else {
                continue;
            };
            match parent(&row).and_then(|parent| rows[parent].as_mut()) {
                Some(Row { item: bag, .. }) => {
                    let lashed = matches!(row.placed, Placed::Outside(_));
                    bag.kind.container.get_or_insert_default();
                    if lashed {
                        &mut bag.outside
                    } else {
                        &mut bag.contents
                    }
                    .push(Arc::new(row.item));
                }
                None => self.holders[row.holder].items.push((row.placed, row.item)),
            }
        }
        Ok(())
    }

    /// Another drudge party, brought under the rules of the one that it joins.
    pub(super) fn of_party(source: Ledger, target: &Ledger) -> Result<Self> {
        let (mut draft, mut notes) = (Draft::new(&source), Vec::new());
        let (theirs, ours) = (source.party().settings(), target.party().settings());
        let untouched = target.party().next_id() == 1 && ours.house_rules.is_none();
        let whole = (untouched && (theirs.rules == ours.rules || theirs.house_rules.is_some()))
            .then(|| source.party().clone());
        if whole.is_none()
            && (&theirs.rules, &theirs.house_rules) != (&ours.rules, &ours.house_rules)
        {
            let choice = ours.house_rules.as_deref().map_or(
                rulesets::Choice::Builtin(&ours.rules),
                rulesets::Choice::House,
            );
            notes = rulesets::switch(&mut draft, choice)?.1;
        }
        let holder = |carrier: &Carrier| {
            let placed = |place| {
                carrier
                    .place(place)
                    .iter()
                    .map(move |item| (Placed::On(place), Item::clone(item)))
            };
            let described = carrier.id != CarrierId::GROUND;
            Holder {
                carrier: described.then(|| carrier.bare()),
                described,
                items: Place::ALL.into_iter().flat_map(placed).collect(),
            }
        };
        Ok(Self {
            holders: draft.party().carriers().map(holder).collect(),
            notes,
            whole,
        })
    }
}
