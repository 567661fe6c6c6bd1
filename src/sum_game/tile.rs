//! One cache-sized tile: runs each strip over the blocks of columns where something can change.
//!
//! Between tiles a column is held as its floor and a row as its ceiling, in 64 bits. These do not
//! depend on where the column or row has got to, so a skipped cell costs nothing. A block of columns
//! turns into leads in lanes when a strip needs it, and stays so while the next strips need it too.

use super::front::{ENTER, Front, LEAVE, STEADY, TALLEST};
use super::lanes::Lane;
use fearless_simd::prelude::*;
use std::ops::Range;

/// The leftward lead passed on by the cell whose stretch lies between two prefix sums.
#[inline(always)]
pub(super) fn leftward_lead(floor: i64, before: i64, after: i64) -> i64 {
    (floor - before) - (after - floor)
}

/// The rightward lead passed on by the same cell.
#[inline(always)]
pub(super) fn rightward_lead(ceiling: i64, before: i64, after: i64) -> i64 {
    (after - ceiling) - (ceiling - before)
}

/// The total of the player who is `lead` behind on a stretch. Sum and lead have one parity, and
/// halving each first keeps their difference from overflowing.
#[inline(always)]
fn trailing_total(lead: i64, before: i64, after: i64) -> i64 {
    ((after - before) >> 1) - (lead >> 1)
}

/// A rectangle of cells. Its edges are multiples of [`TALLEST`].
pub(super) struct Tile<'a> {
    pub(super) top: usize,
    pub(super) ceilings: &'a mut [i64],
    pub(super) left: usize,
    pub(super) floors: &'a mut [i64],
}

/// The least floor of a block whose floors are out of date: no ceiling lets it be skipped unseen.
const UNSETTLED: i64 = i64::MIN;

/// A tile's columns, in blocks as wide as a strip is tall.
struct Columns<'a, T: Lane> {
    width: usize,
    prefix: &'a [i64],
    /// The prefix sum after each column's number.
    sums: &'a [i64],
    floors: &'a mut [i64],
    least_floors: &'a mut [i64],
    leads: &'a mut [T::Element],
    /// The row at which each block's `leads` stand.
    lead_rows: &'a mut [usize],
}

impl<T: Lane> Columns<'_, T> {
    /// Puts `block` in lanes for the strip that starts at row `top`.
    #[inline(always)]
    fn claim(&mut self, block: usize, top: usize) {
        let bottom = top + self.width;
        if self.lead_rows[block] != bottom {
            // A strip that skipped the whole tile has not settled it.
            self.least_floor(block);
            let (start, before) = (block * self.width, self.prefix[bottom]);
            let state =
                self.floors[start..][..self.width].iter().zip(&self.sums[start..][..self.width]);
            for (lead, (&floor, &after)) in self.leads[start..][..self.width].iter_mut().zip(state)
            {
                *lead = T::from_lead(leftward_lead(floor, before, after));
            }
        }
        (self.lead_rows[block], self.least_floors[block]) = (top, UNSETTLED);
    }

    /// The least floor in `block`, bringing its floors up to date first.
    #[inline(always)]
    fn least_floor(&mut self, block: usize) -> i64 {
        if self.least_floors[block] == UNSETTLED {
            let (start, before) = (block * self.width, self.prefix[self.lead_rows[block]]);
            let state =
                self.leads[start..][..self.width].iter().zip(&self.sums[start..][..self.width]);
            let mut least = i64::MAX;
            for (floor, (lead, &after)) in self.floors[start..][..self.width].iter_mut().zip(state)
            {
                *floor = after - trailing_total(T::to_lead(*lead), before, after);
                least = least.min(*floor);
            }
            self.least_floors[block] = least;
        }
        self.least_floors[block]
    }

    /// The first of `blocks` that has a floor under `ceiling`.
    #[inline(always)]
    fn first_live(&mut self, mut blocks: Range<usize>, ceiling: i64) -> Option<usize> {
        loop {
            let block = blocks.start
                + self.least_floors[blocks.clone()].iter().position(|&least| least < ceiling)?;
            if self.least_floor(block) < ceiling {
                return Some(block);
            }
            blocks.start = block + 1;
        }
    }
}

/// Turns rightward leads into ceilings, given the prefix sums on each side of each row's cell, and
/// returns the highest.
#[inline(always)]
fn lower_ceilings<T: Lane>(
    ceilings: &mut [i64],
    leads: &[T::Element],
    befores: &[i64],
    after: impl Fn(usize) -> i64,
) -> i64 {
    let mut highest = i64::MIN;
    for (row, ((ceiling, lead), &before)) in ceilings.iter_mut().zip(leads).zip(befores).enumerate()
    {
        *ceiling = before + trailing_total(T::to_lead(*lead), before, after(row));
        highest = highest.max(*ceiling);
    }
    highest
}

/// Folds every cell of `tile` on or above the diagonal into its floors and ceilings, but for
/// strips and blocks that lie wholly past the row's `len` numbers.
#[inline(always)]
pub(super) fn sweep<S: Simd, T: Lane>(
    simd: S,
    prefix: &[i64],
    dealt: &[T::Element],
    len: usize,
    tile: Tile<'_>,
    skip: bool,
) {
    let Tile { top, ceilings, left, floors } = tile;
    let size = Front::<S, T>::ROWS;
    let [strips, blocks] = [(top, ceilings.len()), (left, floors.len())]
        .map(|(first, count)| count.min(len.saturating_sub(first)).div_ceil(size));
    let least_floors = &mut vec![0; blocks];
    for (least, block) in least_floors.iter_mut().zip(floors.chunks_exact(size)) {
        *least = block.iter().fold(i64::MAX, |least, &floor| least.min(floor));
    }
    let lowest_floor = least_floors.iter().fold(i64::MAX, |least, &floor| least.min(floor));
    let (leads, lead_rows) =
        (&mut vec![T::from_lead(0); floors.len()], &mut vec![usize::MAX; blocks]);
    let sums = &prefix[left + 1..];
    let mut columns =
        Columns::<T> { width: size, prefix, sums, floors, least_floors, leads, lead_rows };
    let row_leads = &mut [T::from_lead(0); TALLEST][..size];

    for (strip, ceilings) in ceilings[..strips * size].chunks_exact_mut(size).enumerate().rev() {
        let top = top + strip * size;
        let befores = &prefix[top..][..size];
        let ceiling = ceilings.iter().fold(i64::MIN, |highest, &ceiling| highest.max(ceiling));
        let mut live = match top.checked_sub(left) {
            Some(diagonal) => Some(diagonal / size).filter(|&block| block < blocks),
            None if !skip => Some(0),
            None if ceiling <= lowest_floor => None,
            None => columns.first_live(0..blocks, ceiling),
        };
        while let Some(first) = live {
            let mut front = Front::<S, T>::new(simd, dealt, top);
            let start = left + first * size;
            if start == top {
                // Every row starts at once here, from empty stretches.
                (columns.lead_rows[first], columns.least_floors[first]) = (top, UNSETTLED);
            } else {
                columns.claim(first, top);
                let after = prefix[start];
                for (lead, (&ceiling, &before)) in
                    row_leads.iter_mut().zip(ceilings.iter().zip(befores))
                {
                    *lead = T::from_lead(rightward_lead(ceiling, before, after));
                }
                front.set_rightward(row_leads);
                front.advance::<ENTER>(start - size..start, &mut columns.leads[first * size..]);
            }
            // The block in flight. Looks for the run's end grow rarer as it grows longer.
            let mut block = first;
            while block + 1 < blocks {
                let step = left + block * size;
                if skip && front.is_quiet(step) {
                    front.store_rightward(row_leads);
                    let afters = &prefix[step..][..size];
                    let highest =
                        lower_ceilings::<T>(ceilings, row_leads, befores, |row| afters[row]);
                    // Leaving and entering again costs about as much as two blocks.
                    if columns.first_live(block + 1..blocks.min(block + 3), highest).is_none() {
                        break;
                    }
                }
                let stride = if skip { 1 + (block - first) / 2 } else { blocks };
                let next = (block + stride).min(blocks - 1);
                for claimed in block + 1..next + 1 {
                    columns.claim(claimed, top);
                }
                front.advance::<STEADY>(
                    step..left + next * size,
                    &mut columns.leads[block * size..],
                );
                block = next;
            }
            let end = left + (block + 1) * size;
            front.advance::<LEAVE>(end - size..end.min(len), &mut columns.leads[block * size..]);
            if end >= len {
                // Nothing lies to the right, so the ceilings are not wanted.
                break;
            }
            front.store_rightward(row_leads);
            let after = prefix[end];
            let ceiling = lower_ceilings::<T>(ceilings, row_leads, befores, |_| after);
            live = columns.first_live(block + 1..blocks, ceiling);
        }
    }
    for block in 0..blocks {
        columns.least_floor(block);
    }
}
