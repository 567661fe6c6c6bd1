//! Permutation parity by a Fenwick tree over GF(2), with 64 children to a word.
//!
//! A value toggles one bit on each level, and the bits from there up say, mod 2, how many earlier
//! values share the word and have a digit at least as great. Counting equal digits is wrong by an
//! amount that depends only on n, and is put right at the end. The leaves end all set exactly when
//! the input is a permutation, so validation is free.
//!
//! The top level has no memory. Each vector lane keeps it for its own stripe of a block, and the
//! lower levels read the block stripe by stripe to match: that reordering is an even permutation.

use super::{Parity, pairs};
use crate::engine::fold_parts;
use crate::{Engine, bits};
use fearless_simd::{dispatch, prelude::*};

const PARALLEL_VALUES: usize = 1 << 19;
/// Vectors in a block. A multiple of four keeps the reordering even.
const STRIPE: usize = 64;

/// The parity of `values`, or `None` if they are no permutation of `0..n`.
#[inline]
pub(crate) fn parity(engine: &Engine, values: &[u32]) -> Option<Parity> {
    if values.len() > engine.tuned(64, 0) {
        return match (values.len() - 1).checked_ilog2().unwrap_or(0) {
            ..12 => with_levels::<1>(engine, values),
            12..18 => with_levels::<2>(engine, values),
            18..24 => with_levels::<3>(engine, values),
            24..30 => with_levels::<4>(engine, values),
            _ => with_levels::<5>(engine, values),
        };
    }
    let (mut seen, mut sum, mut any) = (0, 0, 0);
    for &value in values {
        toggle(&mut seen, value, &mut sum);
        any |= value;
    }
    (any < 64 && seen == bits::lowest(values.len())).then(|| Parity::of(sum.count_ones().into()))
}

#[inline(always)]
fn toggle(word: &mut u64, digit: u32, sum: &mut u64) {
    *sum ^= *word >> (digit % 64);
    *word ^= 1 << (digit % 64);
}

/// The top level, for 64 digits in 32 bits. Digits 2q and 2q + 1 both query bit q; only the odd one
/// covers it. So two equal odd digits count as an inversion, which again depends only on n.
#[derive(Clone, Copy, Default)]
struct Top {
    covered: u32,
    queried: u32,
    sum: u32,
}

impl Top {
    #[inline(always)]
    fn of_digit(digit: u32) -> Self {
        let covered = (1 + digit % 2).wrapping_shl(digit / 2).wrapping_sub(1);
        Self { covered, queried: 1_u32.wrapping_shl(digit / 2), sum: 0 }
    }

    #[inline(always)]
    fn then(self, later: Self) -> Self {
        let sum = self.sum ^ later.sum ^ (self.covered & later.queried);
        Self { covered: self.covered ^ later.covered, queried: self.queried ^ later.queried, sum }
    }
}

/// The state after some stretch of the input. Parities are those of the bits of the sums.
struct Tree {
    /// The levels from the highest in memory down to the leaves.
    words: Vec<u64>,
    sum: u64,
    top: Top,
}

impl Tree {
    fn then(mut self, later: Self) -> Self {
        for (word, &later) in self.words.iter_mut().zip(&later.words) {
            let from_each_bit_up =
                [1, 2, 4, 8, 16, 32].iter().fold(*word, |sums, shift| sums ^ (sums >> shift));
            self.sum ^= from_each_bit_up & later;
            *word ^= later;
        }
        Self { words: self.words, sum: self.sum ^ later.sum, top: self.top.then(later.top) }
    }
}

/// How many words come before `level`, the leaves being level 0.
const fn level_start(levels: u32, level: u32) -> usize {
    if level + 1 >= levels {
        0
    } else {
        level_start(levels, level + 1) + level_words(levels, level + 1)
    }
}

/// The most words that `level` can need. No `u32` has a digit past bit 32.
const fn level_words(levels: u32, level: u32) -> usize {
    let bits = if levels == 5 { 32 } else { 6 * levels + 6 };
    1 << (bits - 6 * level - 6)
}

fn with_levels<const LEVELS: u32>(engine: &Engine, values: &[u32]) -> Option<Parity> {
    let len = values.len();
    let parts = values.chunks(len.div_ceil(engine.threads(len, PARALLEL_VALUES).min(8)));
    let grow = |part| dispatch!(engine.level, simd => grow::<_, LEVELS>(simd, part, len));
    let merge =
        |first: Option<Tree>, second| dispatch!(engine.level, _ => Some(first?.then(second?)));
    let tree = fold_parts(parts, grow, merge)??;
    let (last, full) = tree.words[level_start(LEVELS, 0)..].split_last()?;
    if full.iter().fold(u64::MAX, |all, word| all & word) != u64::MAX
        || *last != bits::lowest(len - 64 * full.len())
    {
        return None;
    }
    // Full groups of equal digits have an even number of pairs; only the last group can matter.
    let last_group = |level: u32| pairs(len % (1 << (6 * level)));
    let miscounted = (1..LEVELS).map(last_group).sum::<u64>()
        + (len >> (6 * LEVELS)) as u64 % 2 * last_group(LEVELS);
    Some(Parity::of(miscounted + u64::from(tree.sum.count_ones() + tree.top.sum.count_ones())))
}

#[inline(always)]
fn grow<S: Simd, const LEVELS: u32>(simd: S, values: &[u32], len: usize) -> Option<Tree> {
    let lanes = S::u32s::LEN;
    let mut words = vec![0; const { level_start(LEVELS, 0) } + len.div_ceil(64)];
    let (upper, leaves) = words.split_at_mut(const { level_start(LEVELS, 0) });
    // With this bound in sight, the compiler drops every check but the leaf's.
    let leaves = &mut leaves[..len.div_ceil(64).min(level_words(LEVELS, 0))];
    let (mut sum, mut top) = (0, Top::default());
    let (zero, one) = (S::u32s::splat(simd, 0), S::u32s::splat(simd, 1));
    let mut blocks = values.chunks_exact(STRIPE * lanes);
    for block in &mut blocks {
        let (mut covered, mut queried, mut top_sum) = (zero, zero, zero);
        for step in 0..STRIPE {
            let digits = S::u32s::from_slice(simd, &block[step * lanes..][..lanes]) >> (6 * LEVELS);
            let query = one << (digits >> 1);
            top_sum ^= covered & query;
            queried ^= query;
            covered ^= (((digits & one) + one) << (digits >> 1)) - one;
            let (stripe, row) = (step * lanes / STRIPE, step * lanes % STRIPE);
            let rows = &block[row * lanes + stripe..][..(lanes - 1) * lanes + 1];
            for row in 0..lanes {
                insert::<LEVELS>(upper, leaves, rows[row * lanes], &mut sum)?;
            }
        }
        for lane in 0..lanes {
            top = top.then(Top {
                covered: covered[lane],
                queried: queried[lane],
                sum: top_sum[lane],
            });
        }
    }
    for &value in blocks.remainder() {
        insert::<LEVELS>(upper, leaves, value, &mut sum)?;
        top = top.then(Top::of_digit(value >> (6 * LEVELS)));
    }
    Some(Tree { words, sum, top })
}

#[inline(always)]
fn insert<const LEVELS: u32>(
    upper: &mut [u64],
    leaves: &mut [u64],
    value: u32,
    sum: &mut u64,
) -> Option<()> {
    let mut index = value as usize / 64;
    toggle(leaves.get_mut(index)?, value, sum);
    let mut end = upper.len();
    for level in 1..LEVELS {
        end -= level_words(LEVELS, level);
        toggle(&mut upper[end + index / 64], index as u32, sum);
        index /= 64;
    }
    Some(())
}
