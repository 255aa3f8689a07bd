//! The containers on a carrier that might take a thing, best first.
//!
//! They are compared a batch at a time from the outside in, so a preview stays quick among
//! thousands. One batch is more than any usual carrier has.

use super::room::unsuitable;
use super::target::Portion;
use crate::party::{CarrierId, Container, Item, ItemList, Result, Spot};
use crate::rules::Load;
use crate::rules::{Ledger, Scale};
use std::cmp::Reverse;
use std::collections::VecDeque;

const BATCH: usize = 24;
/// One that looks full may still take a thing that the rules exempt, but trying is slow.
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

pub struct Homes<'a> {
    ledger: &'a Ledger,
    scale: Scale<'a>,
    item: &'a Item,
    from: Spot,
    one_weighs: Load,
    all_weigh: Load,
    /// The outermost first, each with how many containers must be opened to get at it.
    waiting: VecDeque<(&'a Item, usize)>,
    looked_at: usize,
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
        Ok(Self {
            ledger,
            scale: ledger.scale(carrier),
            item,
            from: party.spot_of(item.id)?,
            one_weighs: weight_of(1),
            all_weigh: weight_of(portion.qty),
            waiting: outermost.map(|bag| (&**bag, 0)).collect(),
            looked_at: 0,
            sure_at: None,
            ranked: Vec::new(),
        })
    }

    fn rank_next_batch(&mut self) {
        for _ in 0..BATCH {
            if let Some((bag, around)) = self.waiting.pop_front() {
                self.look_at(bag, around);
            }
        }
        self.ranked.sort_by(|a, b| a.0.cmp(&b.0));
        let roomy = self
            .ranked
            .partition_point(|(rank, _)| !rank.holds_none_of_it);
        self.ranked.truncate(roomy + FULL_ONES_TRIED);
        self.ranked.reverse();
    }

    fn look_at(&mut self, bag: &'a Item, around: usize) {
        let Some(container) = bag
            .kind
            .container
            .as_deref()
            .filter(|_| bag.id != self.item.id)
        else {
            return;
        };
        let depth = around + usize::from(!container.hung);
        self.looked_at += 1;
        for (spot, list) in [
            (Spot::In(bag.id), &bag.contents),
            (Spot::Outside(bag.id), &bag.outside),
        ] {
            if list.is_empty() && spot == Spot::Outside(bag.id) {
                continue;
            }
            let has_its_like = list.named(&self.item.name).next().is_some();
            let is_outdone = self.sure_at.is_some_and(|sure| sure < depth)
                && !has_its_like
                && container.only.is_none();
            let rank = (!is_outdone).then(|| self.rank(container, spot, has_its_like, depth));
            // In a full container only a magic bag has room, which is not worth a long search.
            let is_promising = rank.as_ref().is_some_and(|rank| !rank.holds_none_of_it);
            if is_promising || self.looked_at + self.waiting.len() < BATCH {
                self.queue(list, container, depth);
            }
            // Things are hung up only beside their like.
            let hangs = container.hung || spot == Spot::Outside(bag.id);
            if let Some(rank) = rank
                && (has_its_like || !hangs)
                && spot != self.from
                && unsuitable(self.ledger, self.item, spot).is_none()
            {
                if !rank.holds_only_part && container.count.is_none() {
                    self.sure_at.get_or_insert(depth);
                }
                self.ranked.push((rank, spot));
            }
        }
    }

    fn queue(&mut self, list: &'a ItemList, within: &Container, depth: usize) {
        let bags = list.containers().map(|bag| (&**bag, depth));
        if within.hung {
            for bag in bags.rev() {
                self.waiting.push_front(bag);
            }
        } else {
            self.waiting.extend(bags);
        }
    }

    fn rank(&self, container: &Container, spot: Spot, has_its_like: bool, depth: usize) -> Rank {
        let room = self.scale.room(spot).unwrap_or(Load::LARGEST);
        let holds = container
            .holds
            .map(|holds| self.ledger.rules().stated_load(holds));
        let is_purse = self.item.kind.coin.is_some() && room >= self.all_weigh;
        Rank {
            holds_none_of_it: room < self.one_weighs,
            lacks_its_like: !has_its_like,
            is_not_made_for_it: container.only.is_none(),
            holds_only_part: room < self.all_weigh,
            depth,
            purse_size: is_purse.then_some(holds.unwrap_or(room)),
            room: Reverse(room),
        }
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
