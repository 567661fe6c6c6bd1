//! The leaves of the partition: few enough keys to compare them all, or a range that fits a bitset.

use super::partition::Key;
use fearless_simd::{prelude::*, u8x32, u16x16};

/// The most vectors of keys that are compared all against all.
const VECTORS: usize = 8;

/// The widest range of keys that [`distinct`] takes.
pub(super) const DISTINCT_RANGE: u64 = 32 * 64;

/// The count for a slice so short that straight-line code beats any loop.
#[inline]
pub(super) fn unrolled<T: Copy + Ord>(keys: &[T]) -> Option<u64> {
    #[inline(always)]
    fn exactly<T: Copy + Ord, const LEN: usize>(keys: &[T]) -> u64 {
        let mut inversions = 0_u32;
        for earlier in 0..LEN {
            for later in 0..LEN {
                inversions += u32::from(earlier < later && keys[earlier] > keys[later]);
            }
        }
        inversions.into()
    }
    macro_rules! by_length {
        ($($len:literal)*) => {
            match keys.len() {
                $($len => Some(exactly::<T, $len>(keys)),)*
                _ => None,
            }
        };
    }
    by_length!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
}

/// Whether [`compare`] takes this many keys.
#[inline(always)]
pub(super) fn fits<S: Simd, K: Key>(_: S, len: usize) -> bool {
    len <= VECTORS * <K::Native<S>>::LEN
}

/// The inversions of up to [`VECTORS`] vectors of keys, once each is passed through `map`.
#[inline(always)]
pub(super) fn compare<S: Simd, T: Copy, K: Key>(simd: S, keys: &[T], map: impl Fn(T) -> K) -> u64 {
    let lanes = <K::Native<S>>::LEN;
    // No key is greater than the padding, so it adds nothing.
    let padded = &mut [K::GREATEST; (VECTORS + 1) * 16][..(VECTORS + 1) * lanes];
    padded.iter_mut().zip(keys).for_each(|(slot, &key)| *slot = map(key));
    match keys.len().div_ceil(lanes) {
        ..=2 => triangle::<S, K, 2>(simd, padded),
        3 => triangle::<S, K, 3>(simd, padded),
        4 => triangle::<S, K, 4>(simd, padded),
        5 => triangle::<S, K, 5>(simd, padded),
        6 => triangle::<S, K, 6>(simd, padded),
        _ => triangle::<S, K, VECTORS>(simd, padded),
    }
}

/// Compares each vector with the keys at every distance after it, so no lane needs a mask.
#[inline(always)]
fn triangle<S: Simd, K: Key, const COUNT: usize>(simd: S, padded: &[K]) -> u64 {
    let lanes = <K::Native<S>>::LEN;
    let mut negated = <K::Native<S> as SimdBase<S>>::Mask::splat(simd, false).to_vector();
    for shift in 1..lanes + 1 {
        for later in 0..COUNT {
            let shifted =
                <K::Native<S>>::from_slice(simd, &padded[later * lanes + shift..][..lanes]);
            for earlier in 0..later + 1 {
                let keys = <K::Native<S>>::from_slice(simd, &padded[earlier * lanes..][..lanes]);
                negated += keys.simd_gt(shifted).to_vector();
            }
        }
    }
    negated.reduce_sum().into().unsigned_abs()
}

/// For each word of a bitset: a one at that word, and all ones at the words above.
static PATTERNS: [[[u8; 32]; 2]; 32] = {
    let mut table = [[[0; 32]; 2]; 32];
    let mut index = 0;
    while index < 32 * 32 {
        let (word, other) = (index / 32, index % 32);
        table[word][0][other] = (other == word) as u8;
        table[word][1][other] = if other > word { u8::MAX } else { 0 };
        index += 1;
    }
    table
};

/// The inversions of keys within [`DISTINCT_RANGE`] of `least`, unless one repeats. A bitset counts
/// the greater keys in the same word, and one vector of counters those in the words above.
#[inline(always)]
pub(super) fn distinct<S: Simd, K: Key>(simd: S, keys: &[K], least: i64) -> Option<u64> {
    let mut seen = [0_u64; 32];
    let mut counts = u8x32::splat(simd, 0);
    let (mut inversions, mut taken) = (0, 0);
    // A part is short enough for its sums to fit their lanes, and for repeats to show early.
    for part in keys.chunks(256) {
        let mut above = u16x16::splat(simd, 0);
        for &key in part {
            let offset = (key - K::truncate(least)).into() as usize;
            let word = offset / 64 % 32;
            inversions += u64::from((seen[word] >> (offset % 64)).count_ones());
            seen[word] |= 1 << (offset % 64);
            above +=
                (counts & u8x32::load_array_ref(simd, &PATTERNS[word][1])).pairwise_widening_add();
            counts += u8x32::load_array_ref(simd, &PATTERNS[word][0]);
        }
        inversions += u64::from(above.pairwise_widening_add().reduce_sum());
        taken += part.len();
        if crate::bits::count(&seen) != taken {
            return None;
        }
    }
    Some(inversions)
}
