//! Joins runs into regions by union-find, in bands that meet at seams.

use super::borders::{Borders, PARALLEL_CELLS};
use crate::buffer::Buffer;
use crate::engine::fold_parts;
use crate::{Engine, bits};
use fearless_simd::dispatch;
use std::ops::Range;

/// Regions, numbered by their first cells in reading order.
pub(super) struct Labelling {
    pub(super) run_regions: Buffer<u32>,
    pub(super) sizes: Buffer<u32>,
    /// With one spare entry.
    pub(super) first_cells: Buffer<u32>,
}

/// The runs from `first` on. A run's parent is never a later run.
struct Forest<'a> {
    first: usize,
    parents: &'a mut [u32],
}

impl Forest<'_> {
    #[inline(always)]
    fn parent(&mut self, run: usize) -> &mut u32 {
        &mut self.parents[run - self.first]
    }

    #[inline(always)]
    fn root(&mut self, mut run: usize) -> usize {
        loop {
            let parent = *self.parent(run) as usize;
            let grandparent = *self.parent(parent);
            if grandparent as usize == parent {
                return parent;
            }
            *self.parent(run) = grandparent;
            run = grandparent as usize;
        }
    }

    /// Whether the runs were apart.
    #[inline(always)]
    fn unite(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        *self.parent(a.max(b)) = a.min(b) as u32;
        a != b
    }
}

/// How many joins a band made, and the overlaps that reach out of it.
type Joined = (usize, Vec<(u32, u32)>);

pub(super) fn label(engine: &Engine, borders: &Borders) -> Labelling {
    let (words, runs) = (borders.words(), borders.ranks[borders.words()] as usize);
    let mut run_regions = Buffer::<u32>::zeroed(runs);
    let band = words.div_ceil(engine.threads(borders.cells, PARALLEL_CELLS));
    let mut rest = &mut run_regions[..];
    let bands = (0..words).step_by(band).map(|start| {
        let words = start..words.min(start + band);
        let (first, end) = (borders.ranks[words.start] as usize, borders.ranks[words.end] as usize);
        (words, Forest { first, parents: rest.split_off_mut(..end - first).unwrap_or_default() })
    });
    let join = |(words, forest)| dispatch!(engine.level, _ => join(borders, words, forest));
    let both = |a: Joined, b: Joined| (a.0 + b.0, [a.1, b.1].concat());
    let (mut joins, seams) = fold_parts(bands, join, both).unwrap_or_default();
    let mut forest = Forest { first: 0, parents: &mut run_regions };
    joins += seams.into_iter().filter(|&(a, b)| forest.unite(a as usize, b as usize)).count();
    let (mut sizes, mut first_cells) =
        (Buffer::zeroed(runs - joins), Buffer::zeroed(runs - joins + 1));
    dispatch!(engine.level, _ => number(borders, &mut run_regions, &mut sizes, &mut first_cells));
    Labelling { run_regions, sizes, first_cells }
}

#[inline(always)]
fn join(borders: &Borders, words: Range<usize>, mut forest: Forest<'_>) -> Joined {
    forest
        .parents
        .iter_mut()
        .enumerate()
        .for_each(|(index, parent)| *parent = (forest.first + index) as u32);
    let (mut joins, mut seams, mut last) = (0, Vec::new(), usize::MAX);
    for word in words {
        let corners = borders.corners(word);
        // The first cell of each overlap with a run of the same label above.
        for bit in bits::ones(
            corners.under_a_row & !corners.rightward & (corners.here.bits | corners.leftward),
        ) {
            let (run, over) = (corners.here.run(bit), corners.over.run(bit));
            if over < forest.first {
                seams.push((run as u32, over as u32));
            } else if std::mem::replace(&mut last, run) != run {
                *forest.parent(run) = *forest.parent(over);
                joins += 1;
            } else {
                joins += usize::from(forest.unite(run, over));
            }
        }
    }
    (joins, seams)
}

/// Replaces each run's parent with its region.
#[inline(always)]
fn number(borders: &Borders, runs: &mut [u32], sizes: &mut [u32], first_cells: &mut [u32]) {
    let (mut run, mut regions, mut region, mut start) = (0, 0, 0, 0);
    for (word, &starts) in borders.left.iter().enumerate() {
        for bit in bits::ones(starts) {
            let (cell, parent) = ((word * 64 + bit) as u32, runs[run] as usize);
            sizes[region as usize] += cell - std::mem::replace(&mut start, cell);
            region = std::hint::select_unpredictable(parent == run, regions, runs[parent]);
            first_cells[regions as usize] = cell;
            regions += u32::from(parent == run);
            runs[run] = region;
            run += 1;
        }
    }
    sizes[region as usize] += borders.cells as u32 - start;
}
