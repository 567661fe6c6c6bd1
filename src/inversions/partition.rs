//! Counts inversions by stable partition, with vector compress.
//!
//! Pivots halve the range of keys, which costs nothing to know. Where that splits badly they are
//! sampled instead, and where that keeps failing a merge sort finishes, so depth stays logarithmic.

use super::all_pairs::{self, DISTINCT_RANGE};
use super::{Integer, merge_sort, pairs};
use crate::Engine;
use crate::buffer::Buffer;
use crate::engine::{fold_parts, join};
use bytemuck::Pod;
use fearless_simd::{dispatch, prelude::*};
use std::ops::Add;

const ON_STACK: usize = 64;
const PARALLEL_KEYS: usize = 1 << 17;
/// The fewest keys worth a task of their own, once threads are running.
const TASK_KEYS: usize = 1 << 14;

/// A lane of keys. Signed, because only AVX-512 compares unsigned lanes directly.
pub(super) trait Key: SimdIntElement<Mask = Self> + Integer + Pod + Into<i64> {
    fn truncate(value: i64) -> Self;
    /// [`descend`] for this lane, compiled here once rather than in each crate that counts.
    fn descend(job: Job<'_>, span: Span<'_, Self>) -> Tally;

    /// The key that is `offset` above the least.
    #[inline(always)]
    fn from_offset(offset: u128) -> Self {
        Self::truncate(offset as i64) ^ Self::LEAST
    }
}

macro_rules! key {
    ($type:ty) => {
        impl Key for $type {
            #[inline(always)]
            fn truncate(value: i64) -> Self {
                value as Self
            }
            fn descend(job: Job<'_>, span: Span<'_, Self>) -> Tally {
                dispatch!(job.engine.level, simd => descend(simd, &job, span))
            }
        }
    };
}
key!(i32);
key!(i64);

/// Pairs in descending order, and pairs of equal keys if those were asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    pub(super) inversions: u64,
    pub(super) ties: u64,
}

impl Add for Tally {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { inversions: self.inversions + other.inversions, ties: self.ties + other.ties }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    engine: &'a Engine,
    wants_ties: bool,
    parallel: bool,
}

/// Keys to count, with as much spare room and bounds on their values.
pub(super) struct Span<'a, K> {
    keys: &'a mut [K],
    spare: &'a mut [K],
    least: i64,
    greatest: i64,
    /// Lopsided splits on the way here.
    bad_splits: u32,
    /// Whether keys around these are known to repeat.
    repeats: bool,
}

pub(super) fn tally<T: Integer>(engine: &Engine, keys: &[T], wants_ties: bool) -> Tally {
    let threads = engine.threads(keys.len(), PARALLEL_KEYS);
    let job = Job { engine, wants_ties, parallel: threads > 1 };
    if keys.len() <= engine.tuned(ON_STACK, 0) {
        return match size_of::<T>() {
            ..=4 => on_stack::<T, i32>(job, keys),
            8 => on_stack::<T, i64>(job, keys),
            _ => by_merging(
                &mut padded_copy(keys)[..keys.len()],
                &mut padded_copy(keys)[..keys.len()],
                wants_ties,
            ),
        };
    }
    if !wants_ties && keys.is_sorted() {
        return Tally::default();
    }
    let part = keys.len().div_ceil(threads);
    let extremes = |keys| dispatch!(engine.level, _ => extremes(keys));
    let (least, greatest) =
        fold_parts(keys.chunks(part), extremes, |a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or((T::LEAST, T::LEAST));
    match greatest.above(least) {
        range if range <= u32::MAX.into() => on_heap::<T, i32>(job, keys, least, range, part),
        range if range <= u64::MAX.into() => on_heap::<T, i64>(job, keys, least, range, part),
        _ => by_merging(&mut keys.to_vec(), &mut keys.to_vec(), wants_ties),
    }
}

fn padded_copy<T: Integer>(keys: &[T]) -> [T; ON_STACK] {
    std::array::from_fn(|index| keys.get(index).copied().unwrap_or(T::LEAST))
}

#[inline(always)]
fn extremes<T: Integer>(keys: &[T]) -> (T, T) {
    keys.iter().fold((T::GREATEST, T::LEAST), |(least, greatest), &key| {
        (least.min(key), greatest.max(key))
    })
}

#[inline(always)]
fn convert<T: Integer, K: Key>(keys: &[T], least: T, lanes: &mut [K]) {
    lanes.iter_mut().zip(keys).for_each(|(lane, key)| *lane = K::from_offset(key.above(least)));
}

fn on_stack<T: Integer, K: Key>(job: Job<'_>, keys: &[T]) -> Tally {
    let lane = |key: T| K::from_offset(key.above(T::LEAST));
    let compared = dispatch!(job.engine.level, simd => (all_pairs::fits::<_, K>(simd, keys.len()) && !job.wants_ties).then(#[inline(always)] || all_pairs::compare(simd, keys, lane)));
    if let Some(inversions) = compared {
        return Tally { inversions, ties: 0 };
    }
    let (lanes, spare) =
        (&mut [K::LEAST; ON_STACK][..keys.len()], &mut [K::LEAST; ON_STACK][..keys.len()]);
    convert(keys, T::LEAST, lanes);
    // The range is not known, so start with sampled pivots.
    K::descend(job, Span { bad_splits: 1, ..Span::new(lanes, spare, K::GREATEST) })
}

fn on_heap<T: Integer, K: Key>(
    job: Job<'_>,
    keys: &[T],
    least: T,
    range: u128,
    part: usize,
) -> Tally {
    let mut buffer = Buffer::<K>::zeroed(2 * keys.len());
    let (lanes, spare) = buffer.split_at_mut(keys.len());
    let convert = |(keys, lanes)| dispatch!(job.engine.level, _ => convert(keys, least, lanes));
    fold_parts(keys.chunks(part).zip(lanes.chunks_mut(part)), convert, |(), ()| ());
    K::descend(job, Span::new(lanes, spare, K::from_offset(range)))
}

impl<'a, K: Key> Span<'a, K> {
    #[inline(always)]
    fn new(keys: &'a mut [K], spare: &'a mut [K], greatest: K) -> Self {
        Self {
            keys,
            spare,
            least: K::LEAST.into(),
            greatest: greatest.into(),
            bad_splits: 0,
            repeats: false,
        }
    }
}

fn by_merging<T: Copy + Ord>(keys: &mut [T], spare: &mut [T], wants_ties: bool) -> Tally {
    spare.copy_from_slice(keys);
    let inversions = merge_sort::count(keys, spare, &mut |a, b| a < b);
    let ties = if wants_ties { keys.chunk_by(T::eq).map(|run| pairs(run.len())).sum() } else { 0 };
    Tally { inversions, ties }
}

/// The recursion. Each call enters the vector level again, which a rayon task would otherwise lose.
fn descend<S: Simd, K: Key>(simd: S, job: &Job<'_>, span: Span<'_, K>) -> Tally {
    simd.vectorize(
        #[inline(always)]
        || divide(simd, job, span),
    )
}

#[inline(always)]
fn divide<S: Simd, K: Key>(simd: S, job: &Job<'_>, span: Span<'_, K>) -> Tally {
    let Span { keys, spare, least, greatest, bad_splits, mut repeats } = span;
    let (len, range) = (keys.len(), greatest.abs_diff(least));
    if range == 0 || len < 2 {
        return Tally { inversions: 0, ties: if job.wants_ties { pairs(len) } else { 0 } };
    }
    if all_pairs::fits::<S, K>(simd, len) && len <= job.engine.tuned(len, 3) {
        let inversions = all_pairs::compare(simd, keys, |key| key);
        let ties = if job.wants_ties {
            pairs(len) - inversions - all_pairs::compare(simd, keys, |key| !key)
        } else {
            0
        };
        return Tally { inversions, ties };
    }
    if range < DISTINCT_RANGE && len as u64 <= range + 1 && !repeats {
        match all_pairs::distinct(simd, keys, least) {
            Some(inversions) => return Tally { inversions, ties: 0 },
            None => repeats = true,
        }
    }
    if size_of::<K>() > 4 && range <= u32::MAX.into() {
        let (narrow, spare) = bytemuck::cast_slice_mut::<K, i32>(spare).split_at_mut(len);
        convert(keys, K::truncate(least), narrow);
        return descend(
            simd,
            job,
            Span { bad_splits, ..Span::new(narrow, spare, i32::from_offset(range.into())) },
        );
    }
    if bad_splits > 8 + len.ilog2() {
        return by_merging(keys, spare, job.wants_ties);
    }

    let pivot = if bad_splits == 0 {
        least + (range / 2) as i64
    } else {
        sample(keys).into().min(greatest - 1)
    };
    let (lows, crossings) = split(simd, keys, spare, K::truncate(pivot));
    let lopsided = lows.min(len - lows) <= len / 8;
    let ((low_keys, high_spare), (high_keys, low_spare)) =
        (keys.split_at_mut(lows), spare.split_at_mut(len - lows));
    let (mut low_bounds, mut high_bounds) = ((least, pivot), (pivot + 1, greatest));
    if lopsided {
        // The bounds may be far from the keys, or one key may fill the span.
        let (keys, bounds) = if 2 * lows > len {
            (&low_keys, &mut low_bounds)
        } else {
            (&high_keys, &mut high_bounds)
        };
        let (least, greatest) = extremes(keys);
        *bounds = (least.into(), greatest.into());
    }
    let bad_splits = bad_splits + u32::from(lopsided);
    let side = |keys, spare, (least, greatest)| {
        descend(simd, job, Span { keys, spare, least, greatest, bad_splits, repeats })
    };
    let (low, high) = join(
        job.parallel && len >= job.engine.tuned(TASK_KEYS, 200),
        || side(low_keys, low_spare, low_bounds),
        || side(high_keys, high_spare, high_bounds),
    );
    low + high + Tally { inversions: crossings, ties: 0 }
}

/// A median of medians of nine keys, from places that no regular pattern lines up with.
#[inline(always)]
fn sample<K: Key>(keys: &[K]) -> K {
    let median = |a: K, b: K, c: K| a.min(b).max(a.max(b).min(c));
    let key = |draw: u64| {
        let fraction = draw
            .wrapping_mul(0x9E37_79B9_7F4A_7C15)
            .wrapping_add((keys.len() as u64).wrapping_mul(0xD1B5_4A32_D192_ED03));
        keys[((u128::from(fraction) * keys.len() as u128) >> 64) as usize]
    };
    median(
        median(key(1), key(2), key(3)),
        median(key(4), key(5), key(6)),
        median(key(7), key(8), key(9)),
    )
}

/// Packs the keys up to `pivot` at the start of `keys` and the others at the start of `spare`, both
/// in order. Returns how many are low, and the inversions between the two kinds.
#[inline(always)]
fn split<S: Simd, K: Key>(simd: S, keys: &mut [K], spare: &mut [K], pivot: K) -> (usize, u64) {
    /// Sums of places within a block this long fit a lane.
    const BLOCK: usize = 1 << 15;
    /// Vectors that share one round of bounds checks.
    const UNROLL: usize = 4;
    let lanes = <K::Native<S>>::LEN;
    let (len, mut read, mut highs, mut passed) = (keys.len(), 0, 0, 0);
    while read + lanes <= len {
        let (start, earlier_highs, end) = (read, highs, len.min(read + BLOCK));
        let places = <K::Native<S>>::from_fn(simd, |lane| K::truncate(lane as i64));
        let mut sums = (places, <K::Native<S>>::splat(simd, K::default()));
        while read + UNROLL * lanes <= end {
            highs += split_vectors::<S, K, UNROLL>(keys, spare, (read, highs), pivot, &mut sums);
            read += UNROLL * lanes;
        }
        while read + lanes <= end {
            highs += split_vectors::<S, K, 1>(keys, spare, (read, highs), pivot, &mut sums);
            read += lanes;
        }
        // Each high key comes before all the keys after its place.
        passed += (highs - earlier_highs) as u64 * (len - 1 - start) as u64
            - sums.1.reduce_sum().into() as u64;
    }
    for read in read..len {
        let key = keys[read];
        (keys[read - highs], spare[highs]) = (key, key);
        passed += u64::from(key > pivot) * (len - 1 - read) as u64;
        highs += usize::from(key > pivot);
    }
    (len - highs, passed - pairs(highs))
}

/// Splits `COUNT` vectors from `read` on, after `highs` high keys, and returns how many more there
/// are. `places` holds each lane's place, and `high_places` the sum of those of its high keys.
#[inline(always)]
fn split_vectors<S: Simd, K: Key, const COUNT: usize>(
    keys: &mut [K],
    spare: &mut [K],
    (read, highs): (usize, usize),
    pivot: K,
    (places, high_places): &mut (K::Native<S>, K::Native<S>),
) -> usize {
    let (lanes, zeros) = (<K::Native<S>>::LEN, <K::Native<S>>::splat(places.token(), K::default()));
    let mut vectors = [zeros; COUNT];
    for (vector, keys) in vectors.iter_mut().zip(keys[read..][..COUNT * lanes].chunks_exact(lanes))
    {
        *vector = <K::Native<S>>::from_slice(zeros.token(), keys);
    }
    // Neither store passes the read, so the overhang lands on what is already used.
    let (low_room, high_room) =
        (&mut keys[read - highs..][..COUNT * lanes], &mut spare[highs..][..COUNT * lanes]);
    let (mut low_count, mut high_count) = (0, 0);
    for vector in vectors {
        let is_high = vector.simd_gt(pivot);
        vector.compress(!is_high).store_slice(&mut low_room[low_count..][..lanes]);
        vector.compress(is_high).store_slice(&mut high_room[high_count..][..lanes]);
        *high_places += is_high.select(*places, zeros);
        *places += K::truncate(lanes as i64);
        let found = (is_high.to_bitmask() & crate::bits::lowest(lanes)).count_ones() as usize;
        (low_count, high_count) = (low_count + (lanes - found), high_count + found);
    }
    high_count
}
