//! One try at a haul: from the party to a knapsack problem, and from its answer to moves.

use super::knapsack::{self, Good, Problem};
use super::movable::is_movable;
use super::paces::hindrance;
use super::plan::Plan;
use super::rigging::{FreeHands, Rigging, rig};
use super::space::{Space, company};
use crate::actions::{Draft, Portion, Position, Target};
use crate::events::{Goal, PlanNote};
use crate::party::{
    Carrier, CarrierId, CarrierKind, Item, ItemId, Money, Place, Qty, Result, Speed, Spot, Weight,
};
use crate::rules::Ledger;
use crate::{refuse, wording};
use std::collections::HashMap;

#[derive(Clone, Debug)]
pub struct Haul {
    pub plan: Plan,
    pub speed: Speed,
    /// Of the loot that is taken.
    pub value: Money,
    /// Of the gear that is left behind.
    pub ditched: Money,
    /// Nothing of known weight and value stays in the stash.
    pub takes_all: bool,
    pub proven_best: bool,
    /// Loot of unknown weight or value.
    pub unknown: Vec<ItemId>,
}

/// The choices that are made before the search, which it cannot weigh up by itself.
#[derive(Clone, Copy, Default)]
pub struct Strategy {
    pub sacks_in_hands: bool,
    pub whole_chests: bool,
    pub slows_nobody: bool,
}

/// The party with its cheap gear set aside and its sacks rigged, ready to be solved.
pub struct Attempt {
    work: Draft,
    stash: CarrierId,
    speed: Speed,
    strategy: Strategy,
    gear: Vec<Portion>,
    rigging: Rigging,
    space: Space,
}

impl Attempt {
    pub fn new(
        ledger: &Ledger,
        stash: CarrierId,
        speed: Speed,
        gear: &[Portion],
        strategy: Strategy,
    ) -> Result<Self> {
        let (party, rules) = (ledger.party(), ledger.rules());
        let own_speed =
            |carrier: &Carrier| ledger.standing(party.carrier(carrier.id).ok()?).speed();
        let floor = |carrier: &Carrier| {
            own_speed(carrier)
                .filter(|_| strategy.slows_nobody)
                .map_or(speed, |own| own.max(speed))
        };
        let mut work = Draft::new(ledger);
        gear.iter()
            .try_for_each(|portion| work.take(portion.id, portion.qty))?;
        let hands = if strategy.sacks_in_hands {
            FreeHands::HoldSacks
        } else {
            FreeHands::HoldLoot
        };
        let rigging = rig(&mut work, party, stash, &floor, hands)?;
        let space = match Space::at(work.ledger(), &floor) {
            Ok(space) => space,
            Err(slow) => refuse!(
                Impossible,
                "{}",
                wording::hindrance(&hindrance(ledger, party.carrier(slow)?), rules)
            ),
        };
        if let Some((slow, limit)) = space
            .budgets
            .iter()
            .find(|(_, limit)| space.limits[*limit].room < 0)
        {
            let over = rules.show_weight(Weight::from_grains(-space.limits[*limit].room));
            refuse!(
                Impossible,
                "{} already carries {over} too much for {}. Ditch gear, or balance the party first.",
                party.carrier(*slow)?.name,
                rules.show_speed(speed)
            );
        }
        Ok(Self {
            work,
            stash,
            speed,
            strategy,
            gear: gear.to_vec(),
            rigging,
            space,
        })
    }

    pub fn holds_sacks(&self) -> bool {
        self.rigging
            .sacks
            .iter()
            .any(|rigged| matches!(rigged.to, Spot::On(_, Place::Hands)))
    }

    /// A pack that somebody dropped stays packed, whatever is done with chests.
    fn goes_whole(&self, item: &Item) -> bool {
        item.holds_anything() && (self.strategy.whole_chests || !item.state.dropped.is_empty())
    }

    /// Where loot is best put: where it weighs nothing, then on animals, in packs, in sacks, in hand.
    fn preferred_bins(&self) -> Vec<usize> {
        let (party, bins) = (self.work.party(), &self.space.bins);
        let mut order: Vec<_> = (0..bins.len()).collect();
        order.sort_by_key(|&bin| {
            let (spot, carrier) = (bins[bin].spot, party.carrier(bins[bin].carrier));
            let weightless = spot
                .container()
                .is_some_and(|id| party.item(id).is_ok_and(|bag| bag.is_magic_bag()));
            let rigged = self
                .rigging
                .sacks
                .iter()
                .any(|rigged| spot == Spot::In(rigged.sack));
            (
                !weightless,
                carrier.is_ok_and(|carrier| carrier.kind == CarrierKind::Character),
                spot.container().is_none(),
                rigged,
            )
        });
        order
    }

    pub fn solve(mut self, ledger: &Ledger, effort: i64) -> Result<Haul> {
        let (party, rules) = (ledger.party(), ledger.rules());
        let homes = self
            .gear
            .iter()
            .map(|portion| Ok(self.space.bin(party.spot_of(portion.id)?)))
            .collect::<Result<Vec<_>>>()?;
        let good = |item: &Item, count: Qty, weight: Weight, value: Money, allowed| Good {
            weight: weight.grains(),
            value: value.grains(),
            count: count.into(),
            hands: item.kind.hands.into(),
            allowed,
        };
        // Rounded up, for the rare lot that does not divide evenly.
        let piece_weight = |item: &Item| {
            Some(Weight::from_grains(num_integer::div_ceil(
                rules.weight_of(item, item.kind.lot)?.grains(),
                item.kind.lot.into(),
            )))
        };
        let (mut rows, mut goods, mut unknown) = (Vec::new(), Vec::new(), Vec::new());
        for (portion, home) in self.gear.iter().zip(homes) {
            let item = party.item(portion.id)?;
            let allowed = (0..self.space.bins.len()).map(|bin| bin == home).collect();
            rows.push(item.id);
            goods.push(good(
                item,
                portion.qty,
                piece_weight(item).unwrap_or_default(),
                rules.value_of(item, 1).unwrap_or_default(),
                allowed,
            ));
        }
        let stash = self.work.party().carrier(self.stash)?;
        let scale = self.work.ledger().scale(stash);
        let mut loot: Vec<_> = stash.top_items().collect();
        while let Some(item) = loot.pop() {
            let whole = self.goes_whole(item);
            loot.extend(item.children().filter(|_| !whole));
            let figures = match whole {
                true => (!scale.has_unknown(item)).then(|| {
                    (
                        scale.load(item),
                        item.and_contents()
                            .filter_map(|item| rules.value(item))
                            .sum(),
                    )
                }),
                false => piece_weight(item).zip(rules.value_of(item, 1)),
            };
            match figures {
                _ if !is_movable(self.work.party(), item) => {}
                Some((_, Money::ZERO)) => {}
                Some((weight, value)) => {
                    rows.push(item.id);
                    let allowed = if whole {
                        self.space.welcomes(item)
                    } else {
                        self.space.welcomes(&item.bare())
                    };
                    goods.push(good(item, item.qty, weight, value, allowed));
                }
                None => unknown.push(item.id),
            }
        }
        unknown.reverse();
        let bins = self
            .space
            .bins
            .iter()
            .map(|bin| bin.limits.clone())
            .collect();
        let on_offer: i64 = goods[self.gear.len()..].iter().map(|good| good.count).sum();
        let problem = Problem {
            limits: self.space.limits.clone(),
            bins,
            goods,
            preferred: self.preferred_bins(),
        };
        let solution = knapsack::solve(&problem, effort);
        let taken: i64 = solution
            .bins
            .iter()
            .flatten()
            .filter(|(good, _)| *good >= self.gear.len())
            .map(|(_, count)| count)
            .sum();
        let chosen = solution.bins.iter().map(|bin| {
            bin.iter()
                .map(|&(good, count)| Portion {
                    id: rows[good],
                    qty: count as Qty,
                })
                .collect()
        });
        let (plan, ditched) = self.moves(ledger, chosen.collect())?;
        let carried = |ledger: &Ledger| {
            company(ledger)
                .into_iter()
                .flat_map(Carrier::items)
                .filter_map(|item| rules.value(item))
                .sum::<Money>()
        };
        // Sacks are shared out by rule of thumb, so nothing is proven while anyone could use one.
        let wants_sacks = self.rigging.had_choices
            && self
                .space
                .budgets
                .iter()
                .any(|&(id, _)| self.space.unused_strength(id) > Weight::ZERO);
        Ok(Haul {
            value: carried(plan.after()) - carried(ledger) + ditched,
            ditched,
            takes_all: taken == on_offer,
            proven_best: solution.proven_best && !wants_sacks,
            speed: self.speed,
            plan,
            unknown,
        })
    }

    /// Turns what each bin is to hold into moves on the real party. Also gives the value ditched.
    fn moves(&self, ledger: &Ledger, mut chosen: Vec<Vec<Portion>>) -> Result<(Plan, Money)> {
        let mut plan = Plan::new(ledger, Goal::Haul);
        let mut left: HashMap<_, _> = self
            .gear
            .iter()
            .map(|portion| (portion.id, portion.qty))
            .collect();
        for portions in &mut chosen {
            portions.retain(|kept| left.get_mut(&kept.id).map(|qty| *qty -= kept.qty).is_none());
        }
        let (bins, floor) = (
            &self.space.bins,
            Target::At(Spot::On(self.stash, Place::Carried), Position::Last),
        );
        let rigged = |bin: usize| {
            self.rigging
                .sacks
                .iter()
                .find(|rigged| bins[bin].spot == Spot::In(rigged.sack))
        };

        let mut ditched = Money::ZERO;
        for portion in self.gear.iter().filter(|portion| left[&portion.id] > 0) {
            ditched += ledger
                .rules()
                .value_of(ledger.party().item(portion.id)?, left[&portion.id])
                .unwrap_or_default();
            plan.push(
                Portion {
                    qty: left[&portion.id],
                    ..*portion
                },
                floor,
            )?;
        }
        if !plan.moves.is_empty() {
            let things = plan.moves.iter().map(|step| step.thing.clone()).collect();
            plan.notes.push(PlanNote::LeavesBehind {
                things,
                worth: ditched,
            });
        }

        // What a chosen chest holds is tipped out first, and may merge with what lies there.
        let mut renamed = HashMap::new();
        let mut spilled = Vec::new();
        for portion in chosen.iter().flatten() {
            let item = ledger.party().item(portion.id)?;
            spilled.extend(item.children().filter(|_| !self.goes_whole(item)).cloned());
        }
        spilled.sort_by_key(|item| item.depth());
        for item in spilled {
            renamed.insert(item.id, plan.push(Portion::all(&item), floor)?);
        }
        let row = |id| renamed.get(&id).copied().unwrap_or(id);

        // Each sack is filled as soon as it is in place, or it would merge with the next.
        let mut order: Vec<_> = (0..bins.len())
            .filter(|&bin| !chosen[bin].is_empty())
            .collect();
        order.sort_by_key(|&bin| {
            (
                matches!(bins[bin].spot, Spot::On(_, Place::Carried)),
                bins[bin].carrier,
                rigged(bin).is_some(),
            )
        });
        for bin in order {
            let spot = match rigged(bin) {
                Some(rigged) => Spot::In(plan.push(
                    Portion {
                        id: row(rigged.source),
                        qty: 1,
                    },
                    Target::At(rigged.to, Position::Last),
                )?),
                None => bins[bin].spot,
            };
            let target = if let Spot::On(id, Place::Carried) = spot {
                Target::Stow(id)
            } else {
                Target::At(spot, Position::Last)
            };
            for portion in &chosen[bin] {
                plan.push(
                    Portion {
                        id: row(portion.id),
                        ..*portion
                    },
                    target,
                )?;
            }
        }

        // A sack that stays empty still has to come out if its room or weight was counted on.
        let is_legal = |plan: &Plan| {
            let slowed = self.space.budgets.iter().any(|&(id, limit)| {
                let load = |ledger: &Ledger| {
                    ledger
                        .party()
                        .carrier(id)
                        .map(|carrier| ledger.standing(carrier).load.grains())
                        .unwrap_or(0)
                };
                load(plan.after()) - load(self.work.ledger()) > self.space.limits[limit].room
            });
            !slowed && plan.draft.overfilled().is_empty()
        };
        for unused in (0..bins.len())
            .filter(|&bin| chosen[bin].is_empty())
            .filter_map(rigged)
        {
            if !is_legal(&plan) && ledger.party().holder(unused.source)?.id != self.stash {
                plan.push(
                    Portion {
                        id: unused.source,
                        qty: 1,
                    },
                    Target::At(unused.to, Position::Last),
                )?;
            }
        }
        Ok((plan, ditched))
    }
}
