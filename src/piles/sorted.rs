//! Numbers the ascending tuples under given bounds, in lexicographic order.

/// Tuples with `tuple[i] <= bounds[i]`, for bounds that ascend too.
#[derive(Clone, Debug)]
pub(super) struct Tuples {
    /// What each value adds to the rank, place by place. In the last place, that is the value.
    weights: Vec<Vec<u64>>,
    /// How many tuples there are, or `u64::MAX`.
    pub(super) len: u64,
}

impl Tuples {
    /// Takes time and memory in the sum of `bounds`.
    pub(super) fn new(bounds: &[u64]) -> Self {
        let mut weights = vec![Vec::new(); bounds.len()];
        // For the place after this one: the endings that start below each value, and all of them.
        let (mut later, mut len): (Vec<u64>, u64) = (Vec::new(), 1);
        for (weights, &bound) in weights.iter_mut().zip(bounds).rev() {
            let (mut below, mut total) = (Vec::new(), 0_u64);
            for value in 0..=bound as usize {
                let skipped = later.get(value).copied().unwrap_or(0);
                below.push(total);
                weights.push(total.wrapping_sub(skipped));
                total = total.saturating_add(if len == u64::MAX { len } else { len - skipped });
            }
            (later, len) = (below, total);
        }
        Self { weights, len }
    }

    /// What `value` adds to the rank at `place`. The sum wraps.
    #[inline(always)]
    pub(super) fn weight(&self, place: usize, value: usize) -> usize {
        self.weights[place][value] as usize
    }

    /// The rank of `tuple`; or, given all but its last place, that rank less the last value.
    #[inline(always)]
    pub(super) fn rank(&self, tuple: impl Iterator<Item = usize>) -> usize {
        tuple
            .enumerate()
            .fold(0, |rank, (place, value)| rank.wrapping_add(self.weight(place, value)))
    }
}

/// Moves `tuple` on to the next under `bounds`, if there is one.
#[inline(always)]
pub(super) fn advance(tuple: &mut [usize], bounds: &[u64]) -> bool {
    let Some(place) = (0..tuple.len()).rfind(|&place| (tuple[place] as u64) < bounds[place]) else {
        return false;
    };
    let next = tuple[place] + 1;
    tuple[place..].fill(next);
    true
}
