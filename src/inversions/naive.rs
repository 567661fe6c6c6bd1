//! The double loop.

use super::Parity;
use crate::Engine;

pub(super) fn count<T: Ord>(engine: &Engine, keys: &[T]) -> u64 {
    let mut inversions = 0;
    for (index, key) in keys.iter().enumerate() {
        inversions +=
            u64::from(keys[..index].iter().map(|earlier| u32::from(earlier > key)).sum::<u32>());
        engine.report(index, keys.len());
    }
    inversions
}

pub(crate) fn parity(engine: &Engine, values: &[u32]) -> Option<Parity> {
    super::is_permutation(values).then(|| Parity::of(count(engine, values)))
}
