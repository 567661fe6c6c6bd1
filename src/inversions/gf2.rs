//! Permutation parity by a Fenwick tree over GF(2), with 64 children to a word.
//!
//! On each level a value reads the bit of its digit and toggles the bits from there up. So it learns,
//! mod 2, how many earlier values share the word and are not greater there. The pairs that share a
//! word depend only on n, so this gives the inversions. The leaves end in one known pattern exactly
//! when the input is a permutation, so validation is free.
//!
//! The top level has no memory. Each vector lane keeps it for its own stripe of a block, and the
//! lower levels read the block stripe by stripe to match: that reordering is an even permutation.

use super::{Parity, pairs};
use crate::buffer::Buffer;
use crate::engine::fold_parts;
use crate::{Engine, bits};
use fearless_simd::{dispatch, prelude::*};

pub(super) const IN_A_WORD: usize = 64;
const PARALLEL_VALUES: usize = 1 << 19;
/// Vectors in a block. A multiple of four keeps the reordering even.
const STRIPE: usize = 256;

/// The parity of `values`, or `None` if they are no permutation of `0..n`.
#[inline(always)]
pub(crate) fn parity(engine: &Engine, values: &[u32]) -> Option<Parity> {
    if values.len() <= engine.tuned(IN_A_WORD, 0) {
        in_a_word(values)
    } else {
        in_a_tree(engine, values)
    }
}

/// As [`parity`], for up to [`IN_A_WORD`] values.
#[inline(always)]
pub(super) fn in_a_word(values: &[u32]) -> Option<Parity> {
    let (mut word, mut sum, mut any) = (0, 0, 0);
    for &value in values {
        toggle(&mut word, value, &mut sum);
        any |= value;
    }
    (any < 64 && digits(word) == bits::lowest(values.len()))
        .then(|| Parity::of(sum ^ pairs(values.len())))
}

fn in_a_tree(engine: &Engine, values: &[u32]) -> Option<Parity> {
    match (values.len() - 1).checked_ilog2().unwrap_or(0) {
        ..12 => with_levels::<1>(engine, values),
        12..18 => with_levels::<2>(engine, values),
        18..24 => with_levels::<3>(engine, values),
        24..30 => with_levels::<4>(engine, values),
        _ => with_levels::<5>(engine, values),
    }
}

/// Only the lowest bit of `sum` means anything.
#[inline(always)]
fn toggle(word: &mut u64, digit: u32, sum: &mut u64) {
    *sum ^= *word >> (digit % 64);
    *word ^= u64::MAX << (digit % 64);
}

/// The digits that have toggled `word` an odd number of times.
#[inline(always)]
fn digits(word: u64) -> u64 {
    word ^ (word << 1)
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

/// The state after some stretch of the input. Its parity is that of the bits of both sums.
struct Tree {
    /// The levels from the highest in memory down to the leaves.
    words: Buffer<u64>,
    sum: u64,
    top: Top,
}

impl Tree {
    #[inline(always)]
    fn then(mut self, later: Self) -> Self {
        for (word, &later) in self.words.iter_mut().zip(&later.words[..]) {
            self.sum ^= *word & digits(later);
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
    let (&last, full) = tree.words[level_start(LEVELS, 0)..][..len.div_ceil(64)].split_last()?;
    if full.iter().fold(u64::MAX, |all, &word| all & digits(word)) != u64::MAX
        || digits(last) != bits::lowest(len - 64 * full.len())
    {
        return None;
    }
    // The values that share a word, or a top digit, have an even number of pairs but in the last group.
    let last_group = |level: u32| pairs(len % (1 << (6 * level)));
    let miscounted = (1..=LEVELS).map(last_group).sum::<u64>()
        + (len >> (6 * LEVELS)) as u64 % 2 * last_group(LEVELS);
    Some(Parity::of(miscounted + u64::from(tree.sum.count_ones() + tree.top.sum.count_ones())))
}

#[inline(always)]
fn grow<S: Simd, const LEVELS: u32>(simd: S, values: &[u32], len: usize) -> Option<Tree> {
    let lanes = S::u32s::LEN;
    // Masked indices within known bounds need no checks; a value out of range fails at the end.
    let mask = (len.div_ceil(64).next_power_of_two() - 1) & (level_words(LEVELS, 0) - 1);
    let mut words = Buffer::zeroed(const { level_start(LEVELS, 0) } + mask + 1);
    let (upper, leaves) = words.split_at_mut(const { level_start(LEVELS, 0) });
    let leaves = &mut leaves[..mask + 1];
    let (mut sum, mut top) = (0, Top::default());
    let (zero, one) = (S::u32s::splat(simd, 0), S::u32s::splat(simd, 1));
    let mut greatest = zero;
    let mut blocks = values.chunks_exact(STRIPE * lanes);
    for block in &mut blocks {
        let (mut covered, mut queried, mut top_sum) = (zero, zero, zero);
        for row in block.chunks_exact(lanes) {
            let vector = S::u32s::from_slice(simd, row);
            greatest = greatest.max(vector);
            let digits = vector >> (6 * LEVELS);
            let query = one << (digits >> 1);
            top_sum ^= covered & query;
            queried ^= query;
            covered ^= (((digits & one) + one) << (digits >> 1)) - one;
        }
        for lane in 0..lanes {
            for row in block.chunks_exact(lanes) {
                insert::<LEVELS>(upper, leaves, mask, row[lane], &mut sum);
            }
            top = top.then(Top {
                covered: covered[lane],
                queried: queried[lane],
                sum: top_sum[lane],
            });
        }
    }
    for &value in blocks.remainder() {
        insert::<LEVELS>(upper, leaves, mask, value, &mut sum);
        greatest = greatest.max(value);
        top = top.then(Top::of_digit(value >> (6 * LEVELS)));
    }
    ((greatest.reduce_max() as usize) < len).then_some(Tree { words, sum: sum & 1, top })
}

#[inline(always)]
fn insert<const LEVELS: u32>(
    upper: &mut [u64],
    leaves: &mut [u64],
    mask: usize,
    value: u32,
    sum: &mut u64,
) {
    let mut index = (value as usize / 64) & mask;
    toggle(&mut leaves[index], value, sum);
    let (mut end, mut above) = (upper.len(), 0);
    for level in 1..LEVELS {
        end -= level_words(LEVELS, level);
        toggle(&mut upper[end + index / 64], index as u32, &mut above);
        index /= 64;
    }
    *sum ^= above;
}
