//! One bounded knapsack, by depth-first branch and bound.
//!
//! Offers must come in falling order of gain for weight. The search takes as many of each as fit,
//! notes the result, gives one piece back, and goes on with the later offers. A branch is cut
//! when even pouring those in, as if they could be divided, would not beat the best so far. That
//! ceiling ignores slots, which only makes it higher. So the first choice is the greedy one, every
//! choice fits, and a search that finishes has found the best.

use super::scaling::UNLIMITED;

/// Going back costs a binary search for the new ceiling: about twice the look at one offer.
const STEPS_TO_GO_BACK: i64 = 2;

/// Equal pieces that may be taken. The figures are for one.
#[derive(Clone, Copy)]
pub struct Offer {
    pub piece: usize,
    pub count: i64,
    pub weight: i64,
    pub gain: i64,
    pub slots: i64,
}

/// A number of one piece.
#[derive(Clone, Copy)]
pub struct Lot {
    pub piece: usize,
    pub count: i64,
}

#[derive(Clone, Copy)]
pub struct Room {
    pub weight: i64,
    /// Pieces or hands.
    pub slots: i64,
}

pub struct Choice {
    pub lots: Vec<Lot>,
    /// A gain that no choice exceeds. It is this choice's own, if the search finished.
    pub ceiling: i64,
    pub steps_spent: i64,
}

/// The gain from as much of a divisible load as fits.
pub fn poured_gain(gain: i64, weight: i64, room: i64) -> i64 {
    if weight <= room {
        return gain;
    }
    match gain.checked_mul(room) {
        Some(product) => product / weight,
        None => (i128::from(gain) * i128::from(room) / i128::from(weight)) as i64,
    }
}

/// The best choice that is found within `steps`, beyond those of a first greedy pass.
pub fn choose(offers: &[Offer], room: Room, steps: i64) -> Choice {
    let allowed = steps + offers.len() as i64;
    let mut search = Search::new(offers, room, allowed);
    let ceiling = search.run();
    let lots = search.best.into_iter().map(|taken| Lot {
        piece: offers[taken.offer].piece,
        count: taken.count,
    });
    Choice {
        lots: lots.collect(),
        ceiling,
        steps_spent: allowed - search.steps_left,
    }
}

#[derive(Clone, Copy, Default)]
struct Sum {
    weight: i64,
    gain: i64,
}

#[derive(Clone, Copy)]
struct Taken {
    offer: usize,
    count: i64,
}

struct Search<'a> {
    offers: &'a [Offer],
    /// For each index, and one past the last, all the offers before it.
    sums: Vec<Sum>,
    /// For each index, and one past the last, the least weight from there on.
    lightest: Vec<i64>,
    /// The branch that is being tried, with what it leaves and gains.
    taken: Vec<Taken>,
    room: Room,
    gain: i64,
    /// The first offer that the branch has not decided on.
    next: usize,
    best: Vec<Taken>,
    best_gain: i64,
    steps_left: i64,
}

impl<'a> Search<'a> {
    fn new(offers: &'a [Offer], room: Room, steps: i64) -> Self {
        let mut sum = Sum::default();
        let mut sums = Vec::with_capacity(offers.len() + 1);
        sums.push(sum);
        for offer in offers {
            sum.weight += offer.weight * offer.count;
            sum.gain += offer.gain * offer.count;
            sums.push(sum);
        }
        // Nothing fits past the last offer, even in unlimited room.
        let mut lightest = vec![UNLIMITED + 1; offers.len() + 1];
        for (index, offer) in offers.iter().enumerate().rev() {
            lightest[index] = lightest[index + 1].min(offer.weight);
        }
        Self {
            offers,
            sums,
            lightest,
            taken: Vec::new(),
            room,
            gain: 0,
            next: 0,
            best: Vec::new(),
            // So that even a choice with no gain is noted.
            best_gain: -1,
            steps_left: steps,
        }
    }

    /// Returns a gain that no choice exceeds.
    fn run(&mut self) -> i64 {
        let top = self.ceiling();
        loop {
            let is_promising = self.ceiling() > self.best_gain;
            if is_promising {
                self.take_greedily();
            }
            self.steps_left -= STEPS_TO_GO_BACK;
            let Some(last) = self.taken.pop().filter(|_| self.best_gain < top) else {
                return self.best_gain;
            };
            if self.steps_left <= 0 {
                return top;
            }
            // If one fewer of this offer had no promise, neither has any smaller number of it.
            let is_hopeless = !is_promising && self.next == last.offer + 1;
            let is_last_offer = last.offer + 1 == self.offers.len();
            if is_hopeless || is_last_offer {
                self.give_back(last, last.count);
            } else {
                self.give_back(last, 1);
            }
        }
    }

    /// The branch's gain with the undecided offers poured into its room.
    fn ceiling(&self) -> i64 {
        let start = self.sums[self.next];
        let fits = |sum: &Sum| sum.weight - start.weight <= self.room.weight;
        let first_cut = self.next + self.sums[self.next..].partition_point(fits) - 1;
        let whole = self.sums[first_cut];
        let part = self.offers.get(first_cut).map_or(0, |offer| {
            let room = self.room.weight - (whole.weight - start.weight);
            poured_gain(offer.gain * offer.count, offer.weight * offer.count, room)
        });
        self.gain + (whole.gain - start.gain) + part
    }

    fn take_greedily(&mut self) {
        while self.room.weight >= self.lightest[self.next] {
            let offer = self.offers[self.next];
            self.steps_left -= 1;
            if offer.weight <= self.room.weight && offer.slots <= self.room.slots {
                let by_weight = self.room.weight.checked_div(offer.weight);
                let by_slots = self.room.slots.checked_div(offer.slots);
                let limits = [by_weight, by_slots].into_iter().flatten();
                let count = limits.fold(offer.count, i64::min);
                self.account(offer, count);
                self.taken.push(Taken {
                    offer: self.next,
                    count,
                });
            }
            self.next += 1;
        }
        if self.gain > self.best_gain {
            self.best.clone_from(&self.taken);
            self.best_gain = self.gain;
        }
    }

    /// Goes on from just after `last`, with `count` fewer of it.
    fn give_back(&mut self, last: Taken, count: i64) {
        self.account(self.offers[last.offer], -count);
        if last.count > count {
            self.taken.push(Taken {
                count: last.count - count,
                ..last
            });
        }
        self.next = last.offer + 1;
    }

    fn account(&mut self, offer: Offer, count: i64) {
        self.room.weight -= offer.weight * count;
        self.room.slots -= offer.slots * count;
        self.gain += offer.gain * count;
    }
}
