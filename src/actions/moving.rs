//! Moving things: splitting and merging stacks, and finding out what fits.

use super::draft::check_enough;
use super::{Draft, Position, whereabouts};
use crate::party::{
    CarrierId, Container, Item, ItemId, MAX_QTY, Origin, Party, Place, Qty, Result, Spot, Step,
    text,
};
use crate::refuse;
use crate::rules::{Excess, Fill, Ledger};
use std::collections::HashSet;

/// Some or all of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Portion {
    pub id: ItemId,
    pub qty: Qty,
}

impl Portion {
    pub fn all(item: &Item) -> Self {
        Self {
            id: item.id,
            qty: item.qty,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// Wherever is sensible on this carrier.
    Stow(CarrierId),
    At(Spot, Position),
}

impl Target {
    pub fn spot(self) -> Spot {
        match self {
            Self::Stow(carrier) => Spot::On(carrier, Place::Carried),
            Self::At(spot, _) => spot,
        }
    }
}

/// What came of a move.
#[derive(Clone, Debug, Default)]
pub struct Moved {
    /// "Torch ×3".
    pub label: String,
    /// "Torch ×3 from Dimwall's hands to the Ground". None if nothing fitted.
    pub what: Option<String>,
    /// What did not fit.
    pub left: Vec<String>,
    /// Why the first of it did not.
    pub obstacle: Option<String>,
    /// The rows that the things ended up in.
    pub landed: Vec<ItemId>,
}

impl Moved {
    /// The sentence for the log, or the obstacle if nothing moved.
    pub fn sentence(&self) -> Result<String> {
        match &self.what {
            Some(what) if self.left.is_empty() => Ok(format!("moved {what}")),
            Some(what) => Ok(format!(
                "moved {what}; {} did not fit",
                text::short_list(&self.left)
            )),
            None => refuse!(
                Impossible,
                "{}",
                self.obstacle
                    .as_deref()
                    .unwrap_or("There is nothing to move.")
            ),
        }
    }
}

/// Moves as much of each portion as fits, or with `force` all of it.
pub fn move_items(
    draft: &mut Draft,
    portions: &[Portion],
    mut target: Target,
    force: bool,
) -> Result<Moved> {
    let before = draft.party().clone();
    let chosen: HashSet<_> = portions.iter().map(|portion| portion.id).collect();
    let (mut moved, mut labels, mut sources) = (Moved::default(), Vec::new(), Vec::new());
    for &portion in portions {
        let (item, from) = (before.item(portion.id)?, before.spot_of(portion.id)?);
        if before
            .outward(from)
            .filter_map(Spot::container)
            .any(|around| chosen.contains(&around))
        {
            continue;
        }
        let (count, obstacle) = match target {
            Target::Stow(carrier) => {
                moved.landed.extend(draft.stow(portion, carrier)?);
                (portion.qty, None)
            }
            Target::At(spot, position) => {
                let (count, obstacle) = if force {
                    (portion.qty, None)
                } else {
                    draft.fitting(portion, spot)?
                };
                if count > 0 || obstacle.is_none() {
                    let landed = draft.relocate(
                        Portion {
                            qty: count,
                            ..portion
                        },
                        spot,
                        position,
                    )?;
                    moved.landed.push(landed);
                    target = Target::At(spot, Position::After(landed));
                }
                (count, obstacle)
            }
        };
        if count > 0 || obstacle.is_none() {
            labels.push(item.label_of(count));
            sources.push(from);
        }
        moved.left.extend(
            obstacle
                .is_some()
                .then(|| item.label_of(portion.qty - count)),
        );
        moved.obstacle = moved.obstacle.or(obstacle);
    }
    sources.dedup();
    moved.label = text::short_list(labels);
    let label = &moved.label;
    let to = destinations(draft.party(), &moved.landed);
    moved.what = match sources[..] {
        [] => None,
        [from] if whereabouts(&before, from) == to => Some(format!("{label} within {to}")),
        [from] => Some(format!(
            "{label} from {} to {to}",
            whereabouts(&before, from)
        )),
        _ => Some(format!("{label} to {to}")),
    };
    Ok(moved)
}

/// The places where these rows are.
pub fn destinations(party: &Party, rows: &[ItemId]) -> String {
    let mut seen = HashSet::new();
    let spots = rows
        .iter()
        .filter_map(|&id| party.spot_of(id).ok())
        .filter(|&spot| seen.insert(spot));
    text::short_list(spots.map(|spot| whereabouts(party, spot)))
}

impl Draft {
    /// How many of a portion fit at a spot, and what stops the rest. Asks the real rules
    /// about the real move, so that exemptions and nested containers need no second formula.
    pub fn fitting(&self, portion: Portion, spot: Spot) -> Result<(Qty, Option<String>)> {
        let attempt = |qty| {
            let mut trial = Self::new(self.ledger());
            trial.relocate(Portion { qty, ..portion }, spot, Position::Last)?;
            Ok(trial.ledger().excess_since(self.ledger(), spot))
        };
        let item = self.item(portion.id)?;
        if self.party().spot_of(item.id)? == spot {
            return Ok((portion.qty, None));
        }
        let excess = attempt(portion.qty)?;
        if let Some(why) = unsuitable(self.ledger(), &item, spot) {
            return Ok((0, Some(why)));
        }
        let Some(mut excess) = excess else {
            return Ok((portion.qty, None));
        };
        let (mut fits, mut too_many) = (0, portion.qty);
        while fits + 1 < too_many {
            let middle = fits + (too_many - fits) / 2;
            match attempt(middle)? {
                Some(tighter) => (too_many, excess) = (middle, tighter),
                None => fits = middle,
            }
        }
        Ok((fits, Some(no_room(self.ledger(), &item, excess))))
    }

    /// Moves a portion whether or not it fits, and returns the row that it ends up in.
    pub fn relocate(
        &mut self,
        Portion { id, qty }: Portion,
        to: Spot,
        position: Position,
    ) -> Result<ItemId> {
        let item = self.item(id)?;
        check_enough(&item, qty)?;
        if self.party().is_within(to, id) {
            refuse!(Impossible, "{} cannot go inside itself.", item.name);
        }
        self.single_out(to)?;
        let (from, was) = self.party().position(id)?;
        let (holder, whole) = (self.party().holder(id)?, qty == item.qty);
        let (kept, mut origins) = split_origins(&item, qty, self.party().root(to)?.0.id);
        if to != Spot::GROUND {
            origins.clear();
        } else if !holder.is_stash() {
            origins = vec![Origin {
                by: holder.id,
                from,
                index: was,
                qty,
            }];
        }
        let part = if whole { None } else { Some(item.pieces(qty)) };
        let twin = self
            .twin(part.as_ref().unwrap_or(&item), to)
            .filter(|_| whole || from != to);
        let landed = match (twin, part) {
            (Some(twin), _) => {
                self.take(id, qty)?;
                self.count(twin, qty.into())?;
                origins.splice(..0, self.item(twin)?.state.dropped.clone());
                twin
            }
            (None, Some(part)) => {
                self.take(id, qty)?;
                self.insert(part, to, position)?
            }
            (None, None) => {
                let index = self.index_of(position, to);
                let shift = from == to && was < index && !matches!(position, Position::Index(_));
                self.step(Step::Move {
                    id,
                    qty,
                    from,
                    to,
                    index: index - usize::from(shift),
                })?;
                id
            }
        };
        self.edit_item(landed, |item| item.state.dropped = origins)?;
        if !whole {
            self.edit_item(id, |item| item.state.dropped = kept)?;
        }
        if landed != id {
            self.trails.push((id, landed));
        }
        Ok(landed)
    }

    /// The row at a spot that an item would merge with.
    pub(super) fn twin(&self, item: &Item, spot: Spot) -> Option<ItemId> {
        let mut rows = self.party().list(spot).named(&item.name);
        let twin = rows.find(|row| {
            row.id != item.id
                && row.stacks_with(item)
                && row.qty.saturating_add(item.qty) <= MAX_QTY
        });
        twin.map(|row| row.id)
    }

    /// Before something goes into one of a stack of sacks, the others become a row of their own.
    pub fn single_out(&mut self, spot: Spot) -> Result<()> {
        let Some(id) = spot.container() else {
            return Ok(());
        };
        let stack = self.item(id)?;
        if stack.kind.container.is_some() && stack.qty > 1 {
            let others = Portion {
                id,
                qty: stack.qty - 1,
            };
            self.relocate(others, self.party().spot_of(id)?, Position::After(id))?;
        }
        Ok(())
    }
}

/// The origins that stay with a row, and those that go with `qty` of it. Whoever takes
/// things from a pile takes their own first.
fn split_origins(item: &Item, qty: Qty, taker: CarrierId) -> (Vec<Origin>, Vec<Origin>) {
    let claimed = |own: bool| {
        item.state
            .dropped
            .iter()
            .filter(|o| (o.by == taker) == own)
            .fold(0, |sum: Qty, o| sum.saturating_add(o.qty))
    };
    let unclaimed = item
        .qty
        .saturating_sub(claimed(true))
        .saturating_sub(claimed(false));
    let (mut own, mut others) = (
        qty,
        qty.saturating_sub(claimed(true)).saturating_sub(unclaimed),
    );
    let (mut kept, mut taken) = (Vec::new(), Vec::new());
    for origin in &item.state.dropped {
        let wanted = if origin.by == taker {
            &mut own
        } else {
            &mut others
        };
        let gone = origin.qty.min(*wanted);
        *wanted -= gone;
        taken.extend((gone > 0).then_some(Origin {
            qty: gone,
            ..*origin
        }));
        kept.extend((gone < origin.qty).then_some(Origin {
            qty: origin.qty - gone,
            ..*origin
        }));
    }
    (kept, taken)
}

/// Why an item does not belong at a spot, however much room there is.
pub fn unsuitable(ledger: &Ledger, item: &Item, spot: Spot) -> Option<String> {
    let party = ledger.party();
    let inside = |spot| party.inside(spot);
    let hangs = matches!(spot, Spot::Outside(_) | Spot::On(_, Place::Worn))
        || inside(spot).is_some_and(|belt| belt.hangs_things());
    if hangs && item.kind.coin.is_some() {
        return Some("Loose coins need a purse, a sack or a pack.".into());
    }
    if let Some(holder) = inside(spot) {
        if holder.qty == 0 {
            return Some(format!("There is no {} left.", holder.name.to_lowercase()));
        }
        if let Some(Container {
            only: Some(word), ..
        }) = holder
            .kind
            .container
            .as_deref()
            .filter(|_| !holder.admits(item))
        {
            return Some(format!("{} takes only {word}s.", holder.name));
        }
    }
    let bag = party
        .outward(spot)
        .filter_map(inside)
        .find(|bag| bag.is_magic_bag())?;
    let other = item
        .and_contents()
        .find(|other| other.is_magic_bag())
        .filter(|_| ledger.rules().bags_clash())?;
    Some(format!(
        "By the rules, putting {} inside {} destroys both.",
        other.name, bag.name
    ))
}

fn no_room(before: &Ledger, item: &Item, Excess { spot, fill }: Excess) -> String {
    let (party, rules) = (before.party(), before.rules());
    let place = text::capitalised(&whereabouts(party, spot));
    let holder = party.root(spot).map(|(carrier, _)| carrier);
    let was = holder
        .iter()
        .flat_map(|carrier| before.scale(carrier).fills(spot))
        .find(|was| std::mem::discriminant(was) == std::mem::discriminant(&fill));
    match (spot, was) {
        (Spot::On(..), Some(Fill::Count { held, holds })) if held >= holds => {
            format!("{place} are full.")
        }
        (Spot::On(..), _) if item.kind.hands > 1 => format!("{} needs two free hands.", item.name),
        (Spot::On(..), _) => format!("{place} can hold no more."),
        (_, Some(Fill::Weight { held, holds })) if held < holds => {
            format!("{place} has room for {}.", rules.show_weight(holds - held))
        }
        (_, Some(Fill::Count { held, holds })) if held < holds => {
            format!("{place} has room for {}.", holds - held)
        }
        _ => format!("{place} is full."),
    }
}
