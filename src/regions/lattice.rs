//! The graph of cell corners and the borders between them, the board's outline included.

use super::Map;
use crate::bits;
use crate::buffer::Buffer;
use crate::graph::{Disjoint, End, Flow, Network};
use std::ops::Range;

/// The ways out of a point are the bits 0 to 3 of a byte, in this order; opposites differ by two.
pub(super) const RIGHT: usize = 0;
pub(super) const DOWN: usize = 1;
pub(super) const LEFT: usize = 2;
pub(super) const UP: usize = 3;

/// A region's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// The colour that tries to join left and right.
    Red,
    /// The colour that tries to join top and bottom.
    Blue,
}

/// A colouring in which neither colour joins its sides.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Colouring {
    /// Each region's colour, by region number.
    pub colours: Vec<Colour>,
}

/// The eight bits of an index, one to a byte.
static SPREAD: [u64; 256] = {
    let (mut table, mut index) = ([0; 256], 1);
    while index < 256 {
        table[index] = table[index / 2] << 8 | (index as u64 % 2);
        index += 1;
    }
    table
};

pub(super) struct Lattice {
    rows: usize,
    /// Points in a row: one more than the cells.
    pub(super) stride: usize,
    /// The ways out of each point, then some padding.
    pub(super) ways: Buffer<u8>,
}

impl Lattice {
    pub(super) fn new(map: &Map) -> Self {
        let (rows, columns, borders) = (map.rows, map.columns, &map.borders);
        let stride = columns + 1;
        let mut buffer = Buffer::zeroed((rows + 1) * stride + 8);
        let ways = &mut buffer[..];
        for row in 0..=rows {
            let (has_up, has_down) = (row > 0, row < rows);
            let mut carry = 0;
            for column in (0..columns).step_by(64) {
                let cell = row * columns + column;
                let right = if has_down { bits::window(&borders.above, cell) } else { u64::MAX };
                let down = if has_down { bits::window(&borders.left, cell) } else { 0 };
                let up = if has_up { bits::window(&borders.left, cell - columns) } else { 0 };
                let left = right << 1 | std::mem::replace(&mut carry, right >> 63);
                // What overhangs the row is overwritten by the next.
                for bit in (0..(columns - column).min(64)).step_by(8) {
                    let spread =
                        |plane: u64, way: usize| SPREAD[(plane >> bit) as u8 as usize] << way;
                    let eight = spread(right, RIGHT)
                        | spread(down, DOWN)
                        | spread(left, LEFT)
                        | spread(up, UP);
                    ways[row * stride + column + bit..][..8].copy_from_slice(&eight.to_le_bytes());
                }
            }
            let last = row * stride + columns;
            ways[last] = (ways[last - 1] >> RIGHT & 1) << LEFT
                | u8::from(has_up) << UP
                | u8::from(has_down) << DOWN;
        }
        Self { rows, stride, ways: buffer }
    }

    pub(super) fn points(&self) -> usize {
        (self.rows + 1) * self.stride
    }

    /// Clockwise from the top left.
    pub(super) fn corners(&self) -> [u32; 4] {
        [0, self.stride - 1, self.points() - 1, self.points() - self.stride]
            .map(|point| point as u32)
    }

    pub(super) fn top_left_of(&self, cell: usize) -> u32 {
        (cell + cell / (self.stride - 1)) as u32
    }

    /// What to add to a point, wrapping, to go each way.
    #[inline(always)]
    pub(super) fn steps(&self) -> [u32; 4] {
        [1, self.stride as u32, 1_u32.wrapping_neg(), (self.stride as u32).wrapping_neg()]
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = (u32, u32)> + '_ {
        let onward = move |point| {
            [RIGHT, DOWN].into_iter().filter_map(move |way| Some((point, self.arc(point, way)?.0)))
        };
        (0..self.points() as u32).flat_map(onward)
    }

    pub(super) fn new_flow(&self) -> Flow {
        Flow::new(Disjoint::Edges, self.points(), 4 * self.points())
    }

    /// Whether `flow` finds four paths from `point` to the corners.
    pub(super) fn reaches_corners(&self, flow: &mut Flow, point: u32) -> bool {
        let (start, corners) = (End { members: &[point], shared: true }, self.corners());
        flow.run(self, start, End { members: &corners, shared: false }, &[], 4) == 4
    }

    /// The draw around a `hub` that reaches the corners. Left of the board is red, and the colour
    /// changes across each path, so a one-colour crossing would have to slip between the paths.
    pub(super) fn colouring(&self, map: &Map, hub: u32) -> Colouring {
        let mut flow = self.new_flow();
        self.reaches_corners(&mut flow, hub);
        let mut colours = Vec::with_capacity(map.region_count());
        for &cell in &map.first_cells[..map.region_count()] {
            let cell = cell as usize;
            let beside = if cell.is_multiple_of(map.columns) {
                Colour::Red
            } else {
                colours[map.region_of(cell - 1) as usize]
            };
            let down = half(self.top_left_of(cell), DOWN);
            let changes = flow.carries(down) || flow.carries(down ^ 1);
            colours.push(if (beside == Colour::Red) != changes {
                Colour::Red
            } else {
                Colour::Blue
            });
        }
        Colouring { colours }
    }
}

/// The half of a border that leaves `point` to the right or downward.
fn half(point: u32, way: usize) -> u32 {
    4 * point + 2 * way as u32
}

impl Network for Lattice {
    #[inline(always)]
    fn slots(&self, _: u32) -> Range<usize> {
        0..4
    }

    #[inline(always)]
    fn arc(&self, point: u32, way: usize) -> Option<(u32, u32)> {
        let next = point.wrapping_add(self.steps()[way]);
        (self.ways[point as usize] >> way & 1 != 0)
            .then(|| (next, if way < 2 { half(point, way) } else { half(next, way - 2) + 1 }))
    }

    #[inline(always)]
    fn closeness(&self, point: u32, aim: u32) -> u32 {
        let stride = self.stride as u32;
        !((point / stride).abs_diff(aim / stride) + (point % stride).abs_diff(aim % stride))
    }
}
