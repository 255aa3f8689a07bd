//! The containers on a carrier that might take a thing, best first.
//!
//! They are compared a batch at a time from the outside in, so a preview stays quick among
//! thousands. One batch is more than any usual carrier has.

use super::room::unsuitable;
use super::target::Portion;
use crate::party::{CarrierId, Container, Item, ItemList, Result, Spot};
use crate::rules::{Ledger, Load, Scale};
use std::cmp::Reverse;
use std::collections::VecDeque;

const BATCH: usize = 24;
/// One that looks full may still take what is exempt or in it already, but trying is slow.
const FULL_ONES_TRIED: usize = 2;

/// How good a container is for a thing. The least is the best, and earlier fields count for more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    holds_none_of_it: bool,
    lacks_its_like: bool,
    is_not_made_for_it: bool,
    holds_only_part: bool,
    depth: usize,
    /// Coins go in the smallest purse that takes them all.
    purse_size: Option<Load>,
    /// Other things go in the roomiest pack.
    room: Reverse<Load>,
}

/// A container that has yet to be looked at.
#[derive(Clone, Copy)]
struct Waiting<'a> {
    bag: &'a Item,
    /// How many containers must be opened to get at it.
    around: usize,
    is_in_a_full_one: bool,
}

pub struct Homes<'a> {
    ledger: &'a Ledger,
    scale: Scale<'a>,
    item: &'a Item,
    from: Spot,
    one_weighs: Load,
    all_weigh: Load,
    /// The outermost first.
    waiting: VecDeque<Waiting<'a>>,
    looked_at: usize,
    full_ones_tried: usize,
    /// The depth of the first that is sure to take it all.
    sure_at: Option<usize>,
    /// What is left of the batch, the best last.
    ranked: Vec<(Rank, Spot)>,
}

impl<'a> Homes<'a> {
    pub fn of(ledger: &'a Ledger, portion: Portion, on: CarrierId) -> Result<Self> {
        let party = ledger.party();
        let item = party.item(portion.id)?;
        let carrier = party.carrier(on)?;
        let with_contents = ledger.heft(item).filter(|_| item.holds_anything());
        let weight_of = |qty| {
            with_contents
                .or(ledger.rules().load_of(item, qty))
                .unwrap_or_default()
        };
        let places = [
            &carrier.dragged,
            &carrier.carried,
            &carrier.hands,
            &carrier.worn,
        ];
        let outermost = places.into_iter().flat_map(ItemList::containers).rev();
        let may_count_for_less = ledger.may_be_exempt(item) || party.holder(item.id)?.id == on;
        Ok(Self {
            ledger,
            scale: ledger.scale(carrier),
            item,
            from: party.spot_of(item.id)?,
            one_weighs: weight_of(1),
            all_weigh: weight_of(portion.qty),
            waiting: outermost
                .map(|bag| Waiting {
                    bag,
                    around: 0,
                    is_in_a_full_one: false,
                })
                .collect(),
            looked_at: 0,
            full_ones_tried: if may_count_for_less {
                FULL_ONES_TRIED
            } else {
                0
            },
            sure_at: None,
            ranked: Vec::new(),
        })
    }

    fn rank_next_batch(&mut self) {
        for _ in 0..BATCH {
            if let Some(waiting) = self.waiting.pop_front() {
                self.look_at(waiting);
            }
        }
        self.ranked.sort_by(|a, b| a.0.cmp(&b.0));
        let roomy = self
            .ranked
            .partition_point(|(rank, _)| !rank.holds_none_of_it);
        self.ranked.truncate(roomy + self.full_ones_tried);
        self.ranked.reverse();
    }

    fn look_at(&mut self, waiting: Waiting<'a>) {
        let bag = waiting.bag;
        let Some(container) = bag
            .kind
            .container
            .as_deref()
            .filter(|_| bag.id != self.item.id)
        else {
            return;
        };
        let depth = waiting.around + usize::from(!container.hung);
        let is_hopeless =
            waiting.is_in_a_full_one && !container.is_magic() && self.full_ones_tried == 0;
        self.looked_at += 1;
        for (spot, list) in [
            (Spot::In(bag.id), &bag.contents),
            (Spot::Outside(bag.id), &bag.outside),
        ] {
            let rank = if is_hopeless {
                None
            } else {
                self.rank(container, spot, list, depth)
            };
            let inner = Waiting {
                bag,
                around: depth,
                is_in_a_full_one: is_hopeless
                    || rank.as_ref().is_some_and(|rank| rank.holds_none_of_it),
            };
            // In a full container only a magic bag has room, which is not worth a long search.
            let most = match rank {
                Some(_) if !inner.is_in_a_full_one => usize::MAX,
                _ => BATCH.saturating_sub(self.looked_at + self.waiting.len()),
            };
            let bags = list
                .containers()
                .take(most)
                .map(|bag| Waiting { bag, ..inner });
            if container.hung {
                // What hangs from it is as near to hand as it is.
                for (index, bag) in bags.enumerate() {
                    self.waiting.insert(index, bag);
                }
            } else {
                self.waiting.extend(bags);
            }
            if let Some(rank) = rank {
                self.offer(rank, spot, container);
            }
        }
    }

    fn offer(&mut self, rank: Rank, spot: Spot, container: &Container) {
        // Things are hung up only beside their like.
        let hangs = container.hung || matches!(spot, Spot::Outside(_));
        if (hangs && rank.lacks_its_like)
            || spot == self.from
            || unsuitable(self.ledger, self.item, spot).is_some()
        {
            return;
        }
        if !rank.holds_only_part && container.count.is_none() {
            self.sure_at.get_or_insert(rank.depth);
        }
        self.ranked.push((rank, spot));
    }

    /// None if it cannot be the best, which spares finding out its room.
    fn rank(
        &self,
        container: &Container,
        spot: Spot,
        list: &ItemList,
        depth: usize,
    ) -> Option<Rank> {
        let has_its_like = list.named(&self.item.name).next().is_some();
        let is_outdone = self.sure_at.is_some_and(|sure| sure < depth)
            && !has_its_like
            && container.only.is_none();
        if is_outdone || (list.is_empty() && matches!(spot, Spot::Outside(_))) {
            return None;
        }
        let room = self.scale.room(spot).unwrap_or(Load::LARGEST);
        let holds = self.ledger.rules().capacity(container);
        let is_purse = self.item.kind.coin.is_some() && room >= self.all_weigh;
        Some(Rank {
            holds_none_of_it: room < self.one_weighs,
            lacks_its_like: !has_its_like,
            is_not_made_for_it: container.only.is_none(),
            holds_only_part: room < self.all_weigh,
            depth,
            purse_size: is_purse.then_some(holds.unwrap_or(room)),
            room: Reverse(room),
        })
    }
}

impl Iterator for Homes<'_> {
    type Item = Spot;

    fn next(&mut self) -> Option<Spot> {
        while self.ranked.is_empty() && !self.waiting.is_empty() {
            self.rank_next_batch();
        }
        self.ranked.pop().map(|(_, spot)| spot)
    }
}
