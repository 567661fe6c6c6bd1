//! A cycle of length k is k − 1 swaps. Linear, but each step waits for a cache miss.

use super::Parity;
use crate::Engine;

pub(crate) fn parity(_: &Engine, values: &[u32]) -> Option<Parity> {
    let mut seen = vec![false; values.len()];
    let mut swaps = 0;
    for start in 0..values.len() {
        if std::mem::replace(&mut seen[start], true) {
            continue;
        }
        let mut place = values[start] as usize;
        while place != start {
            // Only in a permutation does every walk come back to its start.
            if std::mem::replace(seen.get_mut(place)?, true) {
                return None;
            }
            place = values[place] as usize;
            swaps += 1;
        }
    }
    Some(Parity::of(swaps))
}
