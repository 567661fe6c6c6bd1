//! An image as the borders between its cells, a bit each, in row order with no padding.

use crate::engine::fold_parts;
use crate::{Engine, bits};
use fearless_simd::{dispatch, prelude::*};

pub(super) const PARALLEL_CELLS: usize = 1 << 20;

/// A run is a stretch of one label within a row. Runs are numbered in reading order.
#[derive(Clone, Debug)]
pub(super) struct Borders {
    pub(super) columns: usize,
    pub(super) cells: usize,
    /// Cells that start a run. Like `above`, it has a spare word at the end.
    pub(super) left: Vec<u64>,
    /// Cells in the first row, or that differ from the cell above.
    pub(super) above: Vec<u64>,
    first_column: Vec<u64>,
    /// How many runs start before each word.
    pub(super) ranks: Vec<u32>,
}

/// The starts of runs among 64 cells, and how many runs start earlier.
#[derive(Clone, Copy)]
pub(super) struct Starts {
    pub(super) bits: u64,
    rank: u32,
}

impl Starts {
    /// The run of the cell at `bit`.
    #[inline(always)]
    pub(super) fn run(self, bit: usize) -> usize {
        self.rank as usize + (self.bits << (63 - bit)).count_ones() as usize - 1
    }
}

/// The surroundings of the top left corners of 64 cells.
pub(super) struct Corners {
    pub(super) here: Starts,
    /// The same for the cells above.
    pub(super) over: Starts,
    /// Whether a border leaves each corner to the left, and to the right.
    pub(super) leftward: u64,
    pub(super) rightward: u64,
    pub(super) first_column: u64,
    /// The cells that exist and have a cell above.
    pub(super) under_a_row: u64,
}

impl Corners {
    /// The corners where four borders meet.
    #[inline(always)]
    pub(super) fn crossings(&self) -> u64 {
        self.here.bits & self.over.bits & self.leftward & self.rightward & !self.first_column
    }
}

impl Borders {
    pub(super) fn new<L: SimdIntElement + Sync>(
        engine: &Engine,
        labels: &[L],
        columns: usize,
    ) -> Self {
        let (cells, words) = (labels.len(), labels.len().div_ceil(64));
        let (mut left, mut above, mut first_column) =
            (vec![0; words + 1], vec![0; words + 1], vec![0; words]);
        (0..cells).step_by(columns).for_each(|cell| bits::set(&mut first_column, cell));
        let band = words.div_ceil(engine.threads(cells, PARALLEL_CELLS));
        let compare = |(index, (left, above)): (usize, (&mut [u64], &mut [u64]))| {
            dispatch!(engine.level, simd => for (word, (left, above)) in (index * band..).zip(left.iter_mut().zip(above)) {
                *left = differing(simd, labels, word * 64, 1) | first_column[word];
                *above = differing(simd, labels, word * 64, columns);
            });
        };
        fold_parts(
            left[..words].chunks_mut(band).zip(above.chunks_mut(band)).enumerate(),
            compare,
            |(), ()| (),
        );
        let mut ranks = vec![0; words + 1];
        dispatch!(engine.level, _ => for word in 0..words {
            ranks[word + 1] = ranks[word] + left[word].count_ones();
        });
        Self { columns, cells, left, above, first_column, ranks }
    }

    pub(super) fn words(&self) -> usize {
        self.first_column.len()
    }

    #[inline(always)]
    pub(super) fn run_of(&self, cell: usize) -> usize {
        Starts { bits: self.left[cell / 64], rank: self.ranks[cell / 64] }.run(cell % 64)
    }

    #[inline(always)]
    pub(super) fn corners(&self, word: usize) -> Corners {
        let first = word * 64;
        let over = match first.checked_sub(self.columns) {
            Some(cell) => {
                let rank = self.ranks[cell / 64]
                    + (self.left[cell / 64] & bits::lowest(cell % 64)).count_ones();
                Starts { bits: bits::window(&self.left, cell), rank }
            }
            None => {
                Starts { bits: self.left[0].unbounded_shl((self.columns - first) as u32), rank: 0 }
            }
        };
        Corners {
            here: Starts { bits: self.left[word], rank: self.ranks[word] },
            over,
            leftward: self.above[word] << 1 | self.above[word.saturating_sub(1)] >> 63,
            rightward: self.above[word],
            first_column: self.first_column[word],
            under_a_row: bits::lowest(self.cells - first)
                & !bits::lowest(self.columns.saturating_sub(first)),
        }
    }

    /// The cells whose top left corner is a crossing of four borders.
    pub(super) fn crossings(&self) -> impl Iterator<Item = usize> + '_ {
        bits::all_ones((0..self.words()).map(|word| self.corners(word).crossings()))
    }
}

/// Which of the 64 cells from `first` have no cell `back` places earlier, or differ from it.
#[inline(always)]
fn differing<S: Simd, L: SimdIntElement>(simd: S, labels: &[L], first: usize, back: usize) -> u64 {
    let exist = bits::lowest(labels.len() - first);
    if labels.len() < back + 64 {
        let differs = |cell: usize| cell < back || labels[cell] != labels[cell - back];
        return (first..labels.len().min(first + 64))
            .fold(0, |word, cell| word | u64::from(differs(cell)) << (cell - first));
    }
    // At either end, compare the nearest whole 64 and shift.
    let start = first.clamp(back, labels.len() - 64);
    let (now, before) = (&labels[start..][..64], &labels[start - back..][..64]);
    let (lanes, mut same) = (<L::Native<S>>::LEN, 0);
    for vector in 0..64 / lanes {
        let now = <L::Native<S>>::from_slice(simd, &now[vector * lanes..][..lanes]);
        let before = <L::Native<S>>::from_slice(simd, &before[vector * lanes..][..lanes]);
        same |= now.simd_eq(before).to_bitmask() << (vector * lanes);
    }
    exist
        & !if start > first {
            same.unbounded_shl((start - first) as u32)
        } else {
            same >> (first - start)
        }
}
