//! The inner loop: a strip of rows that moves along its columns without leaving the registers.
//!
//! Row `r` of the strip sits in lane `r / DEPTH` of vector `r % DEPTH`, and at step `t` works on
//! column `t + r`. Its rightward lead stays where it is. The leftward lead passes to the row above,
//! which is the previous vector, so only one vector in `DEPTH` has to slide.

use super::lanes::{Lane, Vector};
use fearless_simd::prelude::*;
use std::cell::Cell;
use std::ops::Range;

/// Vectors in a strip: the most whose leads fit sixteen registers. Four would wait on latency.
pub(super) const DEPTH: usize = 6;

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
pub(super) fn deal<T: Lane>(row: &[i64], dealt: &mut [T::Element]) {
    let part = dealt.len() / DEPTH;
    for (phase, numbers) in dealt.chunks_exact_mut(part).enumerate() {
        let row = row.get(phase..).unwrap_or_default();
        for (index, slot) in numbers[..row.len().div_ceil(DEPTH)].iter_mut().enumerate() {
            *slot = T::truncate(row[index * DEPTH]);
        }
    }
}

pub(super) struct Front<'a, S: Simd, T: Lane> {
    simd: S,
    dealt: &'a [T::Element],
    /// The length of each of its parts.
    part: usize,
    firsts: [Vector<S, T>; DEPTH],
    leftward: [Vector<S, T>; DEPTH],
    rightward: [Vector<S, T>; DEPTH],
}

impl<'a, S: Simd, T: Lane> Front<'a, S, T> {
    const LANES: usize = <Vector<S, T>>::LEN;
    pub(super) const ROWS: usize = DEPTH * Self::LANES;

    /// The strip whose first row is `top`, about to take its cells of length one.
    #[inline(always)]
    pub(super) fn new(simd: S, dealt: &'a [T::Element], top: usize) -> Self {
        let zeros = [<Vector<S, T>>::splat(simd, T::from_lead(0)); DEPTH];
        let mut front = Self {
            simd,
            dealt,
            part: dealt.len() / DEPTH,
            firsts: zeros,
            leftward: zeros,
            rightward: zeros,
        };
        for vector in 0..DEPTH {
            front.firsts[vector] = front.load(&dealt[vector * front.part + top / DEPTH..]);
        }
        front
    }

    #[inline(always)]
    fn load(&self, numbers: &[T::Element]) -> Vector<S, T> {
        <Vector<S, T>>::from_slice(self.simd, &numbers[..Self::LANES])
    }

    /// Sets each row's rightward lead from `leads`, which is in row order.
    #[inline(always)]
    pub(super) fn set_rightward(&mut self, leads: &[T::Element]) {
        let leads = &leads[..Self::ROWS];
        for vector in 0..DEPTH {
            self.rightward[vector] =
                <Vector<S, T>>::from_fn(self.simd, |lane| leads[lane * DEPTH + vector]);
        }
    }

    /// The inverse of [`Self::set_rightward`].
    #[inline(always)]
    pub(super) fn store_rightward(&self, leads: &mut [T::Element]) {
        let leads = &mut leads[..Self::ROWS];
        for (vector, lanes) in self.rightward.into_iter().enumerate() {
            for lane in 0..Self::LANES {
                leads[lane * DEPTH + vector] = lanes[lane];
            }
        }
    }

    /// Whether no cell of `step` would change its row or column: a hint that the run may be over.
    #[inline(always)]
    pub(super) fn is_quiet(&self, step: usize) -> bool {
        let mut changes = <Vector<S, T> as SimdBase<S>>::Mask::splat(self.simd, false);
        for vector in 0..DEPTH {
            let right = self.load(&self.dealt[vector * self.part + step / DEPTH..])
                + self.rightward[vector];
            changes |= (self.firsts[vector] + self.leftward[vector]).simd_lt(T::negate::<S>(right));
        }
        !changes.any_true()
    }

    /// Takes `steps`, which start at a multiple of [`DEPTH`]. `columns` holds the leftward leads from
    /// the first column that this part touches: they are read from the strip below and written for
    /// the strip above. Entering and leaving take [`Self::ROWS`] steps each.
    // Out of line, so that the loop has all the registers to itself.
    #[inline(never)]
    pub(super) fn advance<const PART: u8>(
        &mut self,
        steps: Range<usize>,
        columns: &mut [T::Element],
    ) {
        self.simd.vectorize(
            #[inline(always)]
            || self.take_steps::<PART>(steps, columns),
        );
    }

    #[inline(always)]
    fn take_steps<const PART: u8>(&mut self, steps: Range<usize>, columns: &mut [T::Element]) {
        let (simd, lag) = (self.simd, if PART == STEADY { Self::ROWS } else { 0 });
        let columns = Cell::from_mut(&mut columns[..steps.len() + lag]).as_slice_of_cells();
        // Where each vector's last numbers are. They too pass to the previous vector at each step.
        let mut next = steps.start / DEPTH;
        let mut lasts = [self.dealt; DEPTH];
        for (vector, lasts) in lasts.iter_mut().enumerate() {
            *lasts = &self.dealt[next + vector * self.part..][..Self::LANES];
        }
        next += 1;
        let (mut leftward, mut rightward) = (self.leftward, self.rightward);
        // The column of each lane's first row, counted from the first step.
        let mut reach = <Vector<S, T>>::from_fn(simd, |lane| T::truncate((lane * DEPTH) as i64));
        // One step to an iteration: unrolled, the compiler spills the leads.
        for (outgoing, incoming) in columns.iter().zip(&columns[lag..]) {
            let upcoming = &self.dealt[next..][..Self::LANES];
            for vector in 0..DEPTH {
                let (left, right) = (
                    self.firsts[vector] + leftward[vector],
                    self.load(lasts[vector]) + rightward[vector],
                );
                let handed_over = T::negate::<S>(T::max::<S>(left, right));
                leftward[vector] = T::max::<S>(left, handed_over);
                let (old, new) = (rightward[vector], T::max::<S>(right, handed_over));
                let before_edge = reach.simd_lt(T::truncate((Self::ROWS - vector) as i64));
                rightward[vector] = match PART {
                    ENTER => before_edge.select(old, new),
                    LEAVE => before_edge.select(new, old),
                    _ => new,
                };
            }
            reach += T::truncate(1);
            let top = leftward[0];
            let incoming =
                if PART == LEAVE { top } else { <Vector<S, T>>::splat(simd, incoming.get()) };
            if PART != ENTER {
                outgoing.set(top[0]);
            }
            shift(&mut leftward, top.slide::<1>(incoming));
            shift(&mut lasts, upcoming);
            next += self.part;
            next -= if next >= self.dealt.len() { self.dealt.len() - 1 } else { 0 };
        }
        (self.leftward, self.rightward) = (leftward, rightward);
    }
}

#[inline(always)]
fn shift<T: Copy>(items: &mut [T; DEPTH], last: T) {
    for index in 1..DEPTH {
        items[index - 1] = items[index];
    }
    items[DEPTH - 1] = last;
}
