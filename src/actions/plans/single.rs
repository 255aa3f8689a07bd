//! One bounded knapsack, by branch and bound.

pub const UNLIMITED: i64 = 1 << 50;

/// One line of a single knapsack.
#[derive(Clone, Copy)]
pub struct Offer {
    pub piece: usize,
    pub count: i64,
    pub weight: i64,
    pub gain: i64,
    pub slots: i64,
}

/// The gain from as much of a divisible load as fits.
pub fn poured_gain(gain: i64, weight: i64, room: i64) -> i64 {
    match gain.checked_mul(room) {
        _ if weight <= room => gain,
        Some(product) => product / weight,
        None => (i128::from(gain) * i128::from(room) / i128::from(weight)) as i64,
    }
}

/// One knapsack by branch and bound, over offers in falling order of gain for weight.
/// Returns a gain that no choice exceeds, and the best choice found within `steps`.
pub fn single(
    offers: &[Offer],
    mut room: i64,
    mut slots: i64,
    steps: i64,
    spent: &mut i64,
) -> (i64, Vec<(usize, i64)>) {
    let mut sums = vec![(0, 0)];
    for offer in offers {
        let (weight, gain) = sums[sums.len() - 1];
        sums.push((
            weight + offer.weight * offer.count,
            gain + offer.gain * offer.count,
        ));
    }
    let ceiling = |from: usize, room: i64| {
        let (weight, gain) = sums[from];
        let whole = from + sums[from..].partition_point(|(sum, _)| sum - weight <= room) - 1;
        let part = offers.get(whole).map_or(0, |next| {
            poured_gain(
                next.gain * next.count,
                next.weight * next.count,
                room - (sums[whole].0 - weight),
            )
        });
        sums[whole].1 - gain + part
    };
    let mut lightest = vec![UNLIMITED + 1; offers.len() + 1];
    (0..offers.len())
        .rev()
        .for_each(|i| lightest[i] = lightest[i + 1].min(offers[i].weight));
    let top = ceiling(0, room);
    let (mut taken, mut gain, mut next) = (Vec::<(usize, i64)>::new(), 0, 0);
    let (mut best, mut best_gain) = (Vec::new(), -1);
    let mut left = steps + offers.len() as i64;
    let finished = loop {
        let promising = gain + ceiling(next, room) > best_gain;
        if promising {
            while room >= lightest[next] {
                let offer = offers[next];
                left -= 1;
                if offer.weight <= room && offer.slots <= slots {
                    let count = [
                        room.checked_div(offer.weight),
                        slots.checked_div(offer.slots),
                    ]
                    .into_iter()
                    .flatten()
                    .fold(offer.count, i64::min);
                    (room, slots, gain) = (
                        room - offer.weight * count,
                        slots - offer.slots * count,
                        gain + offer.gain * count,
                    );
                    taken.push((next, count));
                }
                next += 1;
            }
            if gain > best_gain {
                (best, best_gain) = (taken.clone(), gain);
            }
        }
        left -= 2;
        let Some((index, count)) = taken.pop().filter(|_| best_gain < top) else {
            break true;
        };
        if left <= 0 {
            break false;
        }
        // If one fewer of this offer has no promise, neither has any smaller number of it.
        let hopeless = (!promising && next == index + 1) || index + 1 == offers.len();
        let (offer, back) = (offers[index], if hopeless { count } else { 1 });
        (room, slots, gain) = (
            room + offer.weight * back,
            slots + offer.slots * back,
            gain - offer.gain * back,
        );
        taken.extend((count > back).then_some((index, count - back)));
        next = index + 1;
    };
    *spent -= steps + offers.len() as i64 - left;
    (
        if finished { best_gain } else { top },
        best.into_iter()
            .map(|(index, count)| (offers[index].piece, count))
            .collect(),
    )
}
