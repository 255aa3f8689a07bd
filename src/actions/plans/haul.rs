//! What do we take? The most valuable haul that keeps the party at a speed.

use super::knapsack::{self, Good, Problem};
use super::rigging::{Rigged, rig};
use super::space::{Space, company, takes_loads};
use super::{Plan, hindrance, is_movable, paces, unknowns_note};
use crate::actions::reach::{Readiness, readiness};
use crate::actions::{Draft, Portion, Position, Target};
use crate::party::*;
use crate::rules::Ledger;
use crate::{refusal, refuse};
use std::collections::HashMap;

/// Steps of search for a plan. Each pace of the trade gets a fraction of it.
const EFFORT: i64 = 6_000_000;
/// Gear worth up to this many gold pieces apiece may be left behind.
const CHEAP: u8 = 5;

#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub from: CarrierId,
    /// By default the party's present pace.
    pub speed: Option<Speed>,
    pub ditch: bool,
}

#[derive(Clone, Debug)]
pub struct Haul {
    pub plan: Plan,
    pub speed: Speed,
    /// What is taken, less what is left behind.
    pub value: Money,
    pub proven_best: bool,
    /// Loot of unknown weight or value.
    pub unknown: Vec<ItemId>,
}

pub fn pack(ledger: &Ledger, request: Request) -> Result<Haul> {
    plan(ledger, request, EFFORT)
}

/// The value that can be carried out at each pace, fastest first. None if it cannot be kept.
pub fn trade(ledger: &Ledger, request: Request, chosen: &Haul) -> Vec<(Speed, Option<Money>)> {
    let mut paces = paces(ledger);
    paces.push(chosen.speed);
    paces.sort_by(|a, b| b.cmp(a));
    paces.dedup();
    let value = |speed| match speed == chosen.speed {
        true => Some(chosen.value),
        false => plan(ledger, Request { speed: Some(speed), ..request }, EFFORT / 8)
            .ok()
            .map(|haul| haul.value),
    };
    paces.into_iter().map(|speed| (speed, value(speed))).collect()
}

fn plan(ledger: &Ledger, request: Request, effort: i64) -> Result<Haul> {
    let (party, rules) = (ledger.party(), ledger.rules());
    let stash = party.carrier(request.from)?;
    if !stash.is_stash() {
        refuse!("{} is not a stash. Pack from the Ground, or from a stash.", stash.name);
    }
    let pace = ledger
        .pace()
        .ok_or_else(|| refusal!("Nobody is here to carry anything. Add a character first."))?;
    let speed = request.speed.unwrap_or(pace);
    if speed == Speed::ZERO {
        refuse!(
            "At a speed of 0 nothing is carried out. Name a speed, or lighten whoever cannot move."
        );
    }
    let ditchable = if request.ditch { cheap_gear(ledger) } else { Vec::new() };
    let with_sacks = Attempt::new(ledger, request.from, speed, &ditchable, true)?;
    // Hands that hold a sack cannot hold a statue, so both uses of them are tried.
    let attempts =
        match with_sacks.rigged.iter().any(|rigged| matches!(rigged.to, Spot::On(_, Place::Hands)))
        {
            true => vec![Attempt::new(ledger, request.from, speed, &ditchable, false)?, with_sacks],
            false => vec![with_sacks],
        };
    let effort = effort / attempts.len() as i64;
    let hauls = attempts
        .into_iter()
        .map(|attempt| attempt.solve(ledger, speed, effort))
        .collect::<Result<Vec<_>>>()?;
    let proven_best = hauls.iter().all(|haul| haul.proven_best);
    let best =
        hauls.into_iter().min_by_key(|haul| (std::cmp::Reverse(haul.value), haul.plan.moves.len()));
    let mut haul = Haul { proven_best, ..best.ok_or_else(|| refusal!("There is no plan."))? };

    let total: Money = stash.items().filter_map(|item| rules.value(item)).sum();
    let (value, pace) = (rules.show_money(haul.value), rules.show_speed(speed));
    haul.plan.headline = match haul.plan.moves.len() {
        0 if total == Money::ZERO => format!("{} holds nothing of known value.", stash.name),
        0 => format!("Nothing more can be carried at {pace}."),
        _ => format!("Carry out {value} of {} at {pace}.", rules.show_money(total)),
    };
    let verdict = if proven_best {
        "Proven best for these containers."
    } else {
        "The best found, but not proven best."
    };
    haul.plan.notes.extend((total > Money::ZERO).then(|| verdict.into()));
    haul.plan
        .notes
        .extend(unknowns_note(haul.unknown.iter().filter_map(|&id| Some(&**party.item(id).ok()?))));
    Ok(haul)
}

/// What `--ditch` may leave: cheap things in hand or packed away, but no armour, ammunition,
/// coins, containers, or things hung ready on a belt. The best light stays.
fn cheap_gear(ledger: &Ledger) -> Vec<Portion> {
    let (party, rules) = (ledger.party(), ledger.rules());
    let company = company(ledger);
    let lights = company
        .iter()
        .flat_map(|carrier| carrier.items())
        .filter(|item| item.role == Role::Light && item.qty > 0);
    let light = lights
        .max_by_key(|light| {
            (readiness(party, light.id) == Readiness::InHand, rules.value_of(light, 1))
        })
        .map(|light| light.id);
    let mut gear = Vec::new();
    for carrier in company.into_iter().filter(|carrier| takes_loads(party, carrier)) {
        let scale = ledger.scale(carrier);
        for item in carrier.items().filter(|item| item.coin.is_none() && item.container.is_none()) {
            let ready = readiness(party, item.id);
            let held = ready == Readiness::InHand && !item.pinned && !item.handy;
            let packed = ready > Readiness::AtHand
                && is_movable(party, item)
                && scale.load(item) > Weight::ZERO;
            let cheap = rules.value_of(item, 1).is_some_and(|value| value <= Money::whole(CHEAP));
            let plain = rules.weight_of(item, item.qty) == Some(scale.load(item))
                && !matches!(item.role, Role::Armour | Role::Shield | Role::Ammo);
            let qty = item.qty.saturating_sub((light == Some(item.id)).into());
            gear.extend(
                ((held || packed) && cheap && plain && qty > 0)
                    .then_some(Portion { id: item.id, qty }),
            );
        }
    }
    gear
}

/// The party with its cheap gear set aside and its sacks rigged, ready to be solved.
struct Attempt {
    work: Draft,
    stash: CarrierId,
    gear: Vec<Portion>,
    rigged: Vec<Rigged>,
    space: Space,
}

impl Attempt {
    fn new(
        ledger: &Ledger,
        stash: CarrierId,
        speed: Speed,
        gear: &[Portion],
        sacks_in_hands: bool,
    ) -> Result<Self> {
        let mut work = Draft::new(ledger);
        gear.iter().try_for_each(|portion| work.take(portion.id, portion.qty))?;
        let rigged = rig(&mut work, stash, speed, sacks_in_hands)?;
        let (party, rules) = (ledger.party(), ledger.rules());
        let space = match Space::at(work.ledger(), speed) {
            Ok(space) => space,
            Err(slow) => refuse!("{}", hindrance(ledger, party.carrier(slow)?)),
        };
        if let Some((slow, limit)) =
            space.budgets.iter().find(|(_, limit)| space.limits[*limit].room < 0)
        {
            let over = rules.show_weight(Weight::from_grains(-space.limits[*limit].room));
            refuse!(
                "{} already carries {over} too much for {}. Ditch gear, or balance the party first.",
                party.carrier(*slow)?.name,
                rules.show_speed(speed)
            );
        }
        Ok(Self { work, stash, gear: gear.to_vec(), rigged, space })
    }

    fn solve(mut self, ledger: &Ledger, speed: Speed, effort: i64) -> Result<Haul> {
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
            hands: item.hands.into(),
            allowed,
        };
        // Rounded up, for the rare lot that does not divide evenly.
        let piece_weight = |item: &Item| {
            Some(Weight::from_grains(num_integer::div_ceil(
                rules.weight_of(item, item.lot)?.grains(),
                item.lot.into(),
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
            // A pack that somebody dropped stays packed. A chest in a hoard is picked through.
            let whole = !item.dropped.is_empty() && item.holds_anything();
            loot.extend(item.children().filter(|_| !whole));
            let figures = match whole {
                true => (!scale.has_unknown(item)).then(|| {
                    (
                        scale.load(item),
                        item.and_contents().filter_map(|item| rules.value(item)).sum(),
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
        let bins = self.space.bins.iter().map(|bin| bin.limits.clone()).collect();
        let solution =
            knapsack::solve(&Problem { limits: self.space.limits.clone(), bins, goods }, effort);
        let chosen = solution.bins.iter().map(|bin| {
            bin.iter().map(|&(good, count)| Portion { id: rows[good], qty: count as Qty }).collect()
        });
        let plan = self.moves(ledger, chosen.collect())?;
        let carried = |ledger: &Ledger| {
            company(ledger)
                .into_iter()
                .flat_map(Carrier::items)
                .filter_map(|item| rules.value(item))
                .sum::<Money>()
        };
        Ok(Haul {
            value: carried(plan.after()) - carried(ledger),
            plan,
            speed,
            proven_best: solution.proven_best,
            unknown,
        })
    }

    /// Turns what each bin is to hold into moves on the real party.
    fn moves(&self, ledger: &Ledger, mut chosen: Vec<Vec<Portion>>) -> Result<Plan> {
        let mut plan = Plan::new(ledger, "packed the haul");
        let mut left: HashMap<_, _> =
            self.gear.iter().map(|portion| (portion.id, portion.qty)).collect();
        for portions in &mut chosen {
            portions.retain(|kept| left.get_mut(&kept.id).map(|qty| *qty -= kept.qty).is_none());
        }
        let (bins, floor) =
            (&self.space.bins, Target::At(Spot::On(self.stash, Place::Carried), Position::Last));
        let rigged =
            |bin: usize| self.rigged.iter().find(|rigged| bins[bin].spot == Spot::In(rigged.sack));

        // Chests are tipped out first and gear is left last, so that no row merges away while
        // a later move still names it.
        let mut renamed = HashMap::new();
        let mut spilled = Vec::new();
        for portion in chosen.iter().flatten() {
            let item = ledger.party().item(portion.id)?;
            spilled.extend(item.children().filter(|_| item.dropped.is_empty()).cloned());
        }
        spilled.sort_by_key(|item| item.depth());
        for item in spilled {
            renamed.insert(item.id, plan.push(Portion::all(&item), floor)?);
        }
        let row = |id| renamed.get(&id).copied().unwrap_or(id);

        // Each sack is filled as soon as it is in place, or it would merge with the next.
        let mut order: Vec<_> = (0..bins.len()).filter(|&bin| !chosen[bin].is_empty()).collect();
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
                    Portion { id: row(rigged.source), qty: 1 },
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
                plan.push(Portion { id: row(portion.id), ..*portion }, target)?;
            }
        }
        let first_left = plan.moves.len();
        for portion in self.gear.iter().filter(|portion| left[&portion.id] > 0) {
            plan.push(Portion { qty: left[&portion.id], ..*portion }, floor)?;
        }
        let labels = text::short_list(plan.moves[first_left..].iter().map(|step| &step.label));
        plan.notes.extend((!labels.is_empty()).then(|| format!("Leaves behind {labels}.")));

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
            !slowed && plan.draft.overfilled(ledger).is_empty()
        };
        for unused in (0..bins.len()).filter(|&bin| chosen[bin].is_empty()).filter_map(rigged) {
            if !is_legal(&plan) && ledger.party().holder(unused.source)?.id != self.stash {
                plan.push(unused.portion(), Target::At(unused.to, Position::Last))?;
            }
        }
        Ok(plan)
    }
}
