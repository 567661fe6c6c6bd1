//! The inner loop: a strip of rows that moves along its columns without leaving the registers.
//!
//! Row `r` of the strip sits in lane `r / DEPTH` of vector `r % DEPTH`, and at step `t` works on
//! column `t + r`. Its rightward lead stays where it is. The leftward lead passes to the row above,
//! which is the previous vector, so only one vector in `DEPTH` has to slide.

use super::lanes::Lane;
use fearless_simd::prelude::*;
use std::ops::Range;

/// Vectors in a strip: enough to hide a cell's latency, few enough for sixteen registers.
pub(super) const DEPTH: usize = 4;

/// Rows in the tallest strip, of 16-bit lanes in 512-bit vectors.
pub(super) const TALLEST: usize = DEPTH * 32;

/// The part of a run of columns in which the strip's rows start one by one.
pub(super) const ENTER: u8 = 0;
/// The part in which every row works.
pub(super) const STEADY: u8 = 1;
/// The part in which the rows finish one by one.
pub(super) const LEAVE: u8 = 2;

/// One cell in scalars. From the leads that the cells below and to the left pass on, and the two
/// end numbers, it gives the leads when starting on the left and right, and updates what is passed on.
#[inline(always)]
pub(super) fn cell(leftward: &mut i64, rightward: &mut i64, first: i64, last: i64) -> (i64, i64) {
    let (left, right) = (first + *leftward, last + *rightward);
    let handed_over = -left.max(right);
    (*leftward, *rightward) = (left.max(handed_over), right.max(handed_over));
    (left, right)
}

/// Deals `row` into [`DEPTH`] equal parts of `dealt`, so that numbers `DEPTH` apart load as a vector.
#[inline(always)]
pub(super) fn deal<T: Lane>(row: &[i64], dealt: &mut [T]) {
    let part = dealt.len() / DEPTH;
    for (index, numbers) in row.chunks(DEPTH).enumerate() {
        for (phase, &number) in numbers.iter().enumerate() {
            dealt[phase * part + index] = T::narrow(number);
        }
    }
}

pub(super) struct Front<'a, S: Simd, T: Lane> {
    simd: S,
    dealt: [&'a [T]; DEPTH],
    firsts: [T::Vector<S>; DEPTH],
    leftward: [T::Vector<S>; DEPTH],
    rightward: [T::Vector<S>; DEPTH],
}

impl<'a, S: Simd, T: Lane> Front<'a, S, T> {
    const LANES: usize = <T::Vector<S>>::LEN;
    pub(super) const ROWS: usize = DEPTH * Self::LANES;

    /// The strip whose first row is `top`, about to take its cells of length one.
    #[inline(always)]
    pub(super) fn new(simd: S, dealt: &'a [T], top: usize) -> Self {
        let zeros = [<T::Vector<S>>::splat(simd, T::default()); DEPTH];
        let mut front =
            Self { simd, dealt: [dealt; DEPTH], firsts: zeros, leftward: zeros, rightward: zeros };
        for vector in 0..DEPTH {
            front.dealt[vector] = &dealt[vector * (dealt.len() / DEPTH)..];
            front.firsts[vector] = front.load(&front.dealt[vector][top / DEPTH..]);
        }
        front
    }

    #[inline(always)]
    fn load(&self, numbers: &[T]) -> T::Vector<S> {
        <T::Vector<S>>::from_slice(self.simd, &numbers[..Self::LANES])
    }

    /// Sets each row's rightward lead from `leads`, which is in row order.
    #[inline(always)]
    pub(super) fn set_rightward(&mut self, leads: &[T]) {
        let (low, high) = leads.split_at(2 * Self::LANES);
        let (even_low, odd_low) = self.load(low).deinterleave(self.load(&low[Self::LANES..]));
        let (even_high, odd_high) = self.load(high).deinterleave(self.load(&high[Self::LANES..]));
        let (zero, two) = even_low.deinterleave(even_high);
        let (one, three) = odd_low.deinterleave(odd_high);
        self.rightward = [zero, one, two, three];
    }

    /// The inverse of [`Self::set_rightward`].
    #[inline(always)]
    pub(super) fn store_rightward(&self, leads: &mut [T]) {
        let [zero, one, two, three] = self.rightward;
        let (even_low, even_high) = zero.interleave(two);
        let (odd_low, odd_high) = one.interleave(three);
        let ((a, b), (c, d)) = (even_low.interleave(odd_low), even_high.interleave(odd_high));
        for (vector, part) in [a, b, c, d].iter().zip(leads.chunks_exact_mut(Self::LANES)) {
            vector.store_slice(part);
        }
    }

    /// Whether no cell of `step` would change its row or column: a hint that the run may be over.
    #[inline(always)]
    pub(super) fn is_quiet(&self, step: usize) -> bool {
        let mut changes = <T::Vector<S> as SimdBase<S>>::Mask::splat(self.simd, false);
        for vector in 0..DEPTH {
            let right = self.load(&self.dealt[vector][step / DEPTH..]) + self.rightward[vector];
            changes |= (self.firsts[vector] + self.leftward[vector]).simd_lt(-right);
        }
        !changes.any_true()
    }

    /// Takes `steps`, whose ends are multiples of [`DEPTH`]. `columns` holds the leftward leads from
    /// the first column that this part touches: they are read from the strip below and written for
    /// the strip above. Entering and leaving take [`Self::ROWS`] steps each.
    #[inline(always)]
    pub(super) fn advance<const PART: u8>(&mut self, steps: Range<usize>, columns: &mut [T]) {
        let simd = self.simd;
        let (first, groups) = (steps.start / DEPTH, steps.len() / DEPTH);
        let mut dealt = self.dealt;
        for numbers in &mut dealt {
            *numbers = &numbers[first..][..groups + Self::LANES];
        }
        let lag = if PART == STEADY { Self::ROWS } else { 0 };
        let (mut leftward, mut rightward) = (self.leftward, self.rightward);
        // The column of each lane's first row, counted from the first step.
        let mut reach = <T::Vector<S>>::from_fn(simd, |lane| T::narrow((lane * DEPTH) as i64));
        for group in 0..groups {
            let window = &mut columns[group * DEPTH..][..DEPTH + lag];
            for step in 0..DEPTH {
                for vector in 0..DEPTH {
                    let offset = step + vector;
                    let last = self.load(&dealt[offset % DEPTH][group + offset / DEPTH..]);
                    let (left, right) =
                        (self.firsts[vector] + leftward[vector], last + rightward[vector]);
                    let handed_over = -left.max(right);
                    leftward[vector] = left.max(handed_over);
                    let (old, new) = (rightward[vector], right.max(handed_over));
                    let before_edge = reach.simd_lt(T::narrow((Self::ROWS - vector) as i64));
                    rightward[vector] = match PART {
                        ENTER => before_edge.select(old, new),
                        LEAVE => before_edge.select(new, old),
                        _ => new,
                    };
                }
                reach += T::narrow(1);
                let [top, second, third, fourth] = leftward;
                let incoming = if PART == LEAVE {
                    top
                } else {
                    <T::Vector<S>>::splat(simd, window[step + lag])
                };
                if PART != ENTER {
                    window[step] = top[0];
                }
                leftward = [second, third, fourth, top.slide::<1>(incoming)];
            }
        }
        (self.leftward, self.rightward) = (leftward, rightward);
    }
}
