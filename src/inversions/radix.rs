//! Sorts pairs by their first halves, most significant digit first.
//!
//! Each bucket takes its digit from its own range of keys, so the bits of floating-point numbers,
//! which crowd into a few exponents, cost one more level at most.

use crate::buffer::Buffer;
use rayon::prelude::*;

/// A key and what goes with it.
pub(super) type Pair = [i64; 2];

/// Buckets this small are left to the insertion sort.
const SMALL: usize = 16;
/// As many buckets as stay in the cache while they are being filled.
const MOST_BITS: u32 = 12;

/// `pairs` in order of key; those of one key in any order.
pub(super) fn sorted(
    pairs: impl ExactSizeIterator<Item = Pair> + Clone,
    parallel: bool,
) -> Buffer<Pair> {
    let mut sorted = Buffer::zeroed(pairs.len());
    let mut ends = Vec::new();
    if !scatter(pairs, &mut sorted, &mut ends) {
        return sorted;
    }
    let (mut rest, mut start) = (&mut sorted[..], 0);
    let buckets = ends
        .iter()
        .filter_map(|&end| rest.split_off_mut(..end - std::mem::replace(&mut start, end)));
    let buckets = buckets.filter(|bucket| bucket.len() > 1);
    let finish = |(spare, ends): &mut (Vec<Pair>, Vec<usize>), bucket: &mut [Pair]| {
        spare.resize(spare.len().max(bucket.len()), [0; 2]);
        sort(bucket, &mut spare[..bucket.len()], ends);
    };
    if parallel {
        buckets.collect::<Vec<_>>().into_par_iter().for_each_init(Default::default, finish);
    } else {
        let mut scratch = Default::default();
        buckets.for_each(|bucket| finish(&mut scratch, bucket));
    }
    sorted
}

/// Deals `pairs` into `buckets` and pushes each bucket's end. Says whether any may still be unsorted.
#[inline]
fn scatter(
    pairs: impl Iterator<Item = Pair> + Clone,
    buckets: &mut [Pair],
    ends: &mut Vec<usize>,
) -> bool {
    let extremes =
        |(least, greatest): (i64, i64), [key, _]: Pair| (least.min(key), greatest.max(key));
    let (least, greatest) = pairs.clone().fold((i64::MAX, i64::MIN), extremes);
    let range = greatest.abs_diff(least);
    let bits = (buckets.len().max(1).ilog2() + 2).min(MOST_BITS);
    let shift = (u64::BITS - range.leading_zeros()).saturating_sub(bits);
    let digit = |key: i64| (key.wrapping_sub(least) as u64 >> shift) as usize;
    let first = ends.len();
    ends.resize(first + (range >> shift) as usize + 1, 0);
    let next = &mut ends[first..];
    pairs.clone().for_each(|[key, _]| next[digit(key)] += 1);
    next.iter_mut().fold(0, |start, slot| start + std::mem::replace(slot, start));
    for pair in pairs {
        let slot = &mut next[digit(pair[0])];
        buckets[*slot] = pair;
        *slot += 1;
    }
    shift > 0
}

/// Sorts `pairs`, using the top of the stack `ends`.
fn sort(pairs: &mut [Pair], spare: &mut [Pair], ends: &mut Vec<usize>) {
    let first = ends.len();
    if pairs.len() <= SMALL {
        spare.copy_from_slice(pairs);
    } else if scatter(pairs.iter().copied(), spare, ends) {
        let mut start = 0;
        for bucket in first..ends.len() {
            let end = ends[bucket];
            if end - start > SMALL {
                sort(&mut spare[start..end], &mut pairs[start..end], ends);
            }
            start = end;
        }
    }
    ends.truncate(first);
    for (index, &pair) in spare.iter().enumerate() {
        let mut place = index;
        while place > 0 && pairs[place - 1][0] > pair[0] {
            pairs[place] = pairs[place - 1];
            place -= 1;
        }
        pairs[place] = pair;
    }
}
