//! The tiled DP: picks the lanes, and runs the tiles of each diagonal in parallel.

use super::front::{self, DEPTH, Front, STEADY, TALLEST};
use super::lanes::{Lane, lead_bound, with_lane};
use super::tile::{self, Tile};
use crate::{Engine, Error};
use fearless_simd::{Simd, dispatch};
use rayon::prelude::*;

/// Rows this short are quicker in scalars.
const TINY: usize = 12;
/// Rows this short run on the stack, untiled: skipping would not repay its bookkeeping.
const SHORT: usize = 2 * TALLEST;
const PARALLEL_CELLS: usize = 1 << 23;
const WIDEST_TILE: usize = 40 * TALLEST;

/// Which of the two savings to use.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) narrow: bool,
    pub(super) skip: bool,
}

pub(super) fn value(engine: &Engine, row: &[i64], plan: Plan) -> Result<i64, Error> {
    let bound = lead_bound(row)?;
    let bound = if plan.narrow { bound } else { i64::LARGEST };
    // What a cell passes on no longer tells its lead, so the top row is always taken in scalars.
    let Some((_, rest)) = row.split_first() else { return Ok(0) };
    if row.len() <= engine.tuned(TINY, 0) {
        let mut leftward = [0; TINY];
        leftward.iter_mut().zip(row).for_each(|(lead, number)| *lead = number.abs());
        return Ok((0..row.len())
            .rev()
            .fold(0, |_, start| top_row(&row[start..], &mut leftward[start + 1..])));
    }
    if row.len() <= engine.tuned(SHORT, 0) {
        return Ok(
            with_lane!(bound, T => dispatch!(engine.level, simd => short::<_, T>(simd, row))),
        );
    }
    let grid = Grid::new(engine, rest, bound, plan.skip);
    let (mut ceilings, mut floors) = grid.edges();
    grid.fill(Tile { top: 0, ceilings: &mut ceilings, left: 0, floors: &mut floors });
    for (floor, &after) in floors.iter_mut().zip(&grid.prefix[1..]) {
        *floor = tile::leftward_lead(*floor, 0, after);
    }

    Ok(top_row(row, &mut floors))
}

/// The lead on all of `row`. `leftward` holds what the row below passes on for every number but the
/// first, and gets what this row does.
#[inline(always)]
fn top_row(row: &[i64], leftward: &mut [i64]) -> i64 {
    // A stretch of one number leads by that number, and passes on its size.
    let (mut rightward, mut lead) = (row[0].abs(), row[0]);
    for (leftward, &last) in leftward.iter_mut().zip(&row[1..]) {
        let (left, right) = front::cell(leftward, &mut rightward, row[0], last);
        lead = left.max(right);
    }
    lead
}

#[inline(always)]
fn short<S: Simd, T: Lane>(simd: S, row: &[i64]) -> i64 {
    let (rest, rows) = (&row[1..], Front::<S, T>::ROWS);
    let end = rest.len().next_multiple_of(DEPTH);
    // Cells past the end see zeros, and no true cell depends on them.
    let (mut dealt, mut leads) =
        ([T::truncate(0); SHORT + TALLEST], [T::from_lead(0); SHORT + TALLEST]);
    let dealt = &mut dealt[..end + rows];
    front::deal::<T>(rest, dealt);
    for strip in (0..rest.len().div_ceil(rows)).rev() {
        let top = strip * rows;
        Front::<S, T>::new(simd, dealt, top).advance::<STEADY>(top..end, &mut leads[top..]);
    }
    let mut leftward = [0; SHORT];
    for (wide, lead) in leftward[..rest.len()].iter_mut().zip(&leads) {
        *wide = T::to_lead(*lead);
    }
    top_row(row, &mut leftward)
}

type Sweep<'a> = dyn Fn(&[i64], Tile<'_>) + Sync + 'a;

/// The cells of a row, padded with zeros to a multiple of [`TALLEST`].
pub(super) struct Grid<'a> {
    engine: &'a Engine,
    pub(super) prefix: Vec<i64>,
    sweep: Box<Sweep<'a>>,
}

impl<'a> Grid<'a> {
    pub(super) fn new(engine: &'a Engine, row: &[i64], bound: u64, skip: bool) -> Self {
        let len = row.len();
        let padded = len.next_multiple_of(TALLEST);
        let prefix = super::prefix_sums(row, padded);
        let sweep: Box<Sweep<'a>> = with_lane!(bound, T => {
            let mut dealt = vec![T::truncate(0); padded + TALLEST];
            front::deal::<T>(row, &mut dealt);
            Box::new(move |prefix, tile| {
                dispatch!(engine.level, simd => tile::sweep::<_, T>(simd, prefix, &dealt, len, tile, skip));
            })
        });
        Self { engine, prefix, sweep }
    }

    /// The ceilings and floors before any cell is taken.
    pub(super) fn edges(&self) -> (Vec<i64>, Vec<i64>) {
        (self.prefix[..self.prefix.len() - 1].to_vec(), self.prefix[1..].to_vec())
    }

    /// Takes every cell of `area`, in waves of tiles from its bottom left to its top right.
    pub(super) fn fill(&self, area: Tile<'_>) {
        let Tile { top, ceilings, left, floors } = area;
        let (height, width) = (ceilings.len(), floors.len());
        let threads = self.engine.threads(height.saturating_mul(width) / 2, PARALLEL_CELLS);
        // Enough waves that the last, narrow ones idle few threads.
        let side = if threads == 1 {
            WIDEST_TILE
        } else {
            (height.min(width) / (10 * threads)).clamp(4 * TALLEST, WIDEST_TILE)
        };
        let side = self.engine.tuned(side.next_multiple_of(TALLEST), 2 * TALLEST);
        let (bands, panels) = (height.div_ceil(side), width.div_ceil(side));
        let mut waves = || {
            for wave in 0..(bands + panels).saturating_sub(1) {
                let (band, panel) =
                    ((bands - 1).saturating_sub(wave), wave.saturating_sub(bands - 1));
                let (top, left) = (top + band * side, left + panel * side);
                if top >= left + side {
                    continue;
                }
                let (ceilings, floors) =
                    (&mut ceilings[band * side..], &mut floors[panel * side..]);
                let sweep = |(index, (ceilings, floors)): (usize, (&mut [i64], &mut [i64]))| {
                    let (top, left) = (top + index * side, left + index * side);
                    (self.sweep)(&self.prefix, Tile { top, ceilings, left, floors });
                };
                if threads == 1 {
                    ceilings
                        .chunks_mut(side)
                        .zip(floors.chunks_mut(side))
                        .enumerate()
                        .for_each(sweep);
                } else {
                    let tiles = ceilings.par_chunks_mut(side).zip(floors.par_chunks_mut(side));
                    tiles.enumerate().with_max_len(1).for_each(sweep);
                }
                self.engine.report(panels.pow(2) - (panels - 1 - panel).pow(2), panels.pow(2));
            }
        };
        // From inside the pool, no wave waits for a sleeping caller to start the next.
        if threads == 1 { waves() } else { rayon::scope(|_| waves()) }
    }
}
