//! The line of best play, without the table.
//!
//! Play walks from the top right cell to the diagonal, one number at a time. To follow it through
//! an area, halve the area, fill the far half to get a checkpoint on the dividing line, follow play
//! through the near half, and go on into the far half if play does. Checkpoints halve as areas do.

use super::GameOfSum;
use super::front::{TALLEST, cell};
use super::lanes::lead_bound;
use super::tile::{Tile, leftward_lead, rightward_lead};
use super::wavefront::Grid;
use crate::{Engine, Error, Problem};
use std::ops::Range;

/// An end of the row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// The end with the first number.
    Left,
    /// The end with the last number.
    Right,
}

/// One turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Where the numbers are taken from.
    pub end: End,
    /// How many are taken.
    pub count: usize,
    /// Their sum.
    pub total: i64,
}

/// The first `most` moves of best play.
pub(super) fn trace(engine: &Engine, row: &[i64], most: usize) -> Result<Vec<Move>, Error> {
    GameOfSum::fastest().admit(|_| row.len() as u64)?;
    let grid = Grid::new(engine, row, lead_bound(row)?, true);
    let (ceilings, floors) = grid.edges();
    let mut game = Game { grid: &grid, row, remaining: 0..row.len(), moves: Vec::new(), most };
    game.follow(0, &ceilings, 0, &floors);
    game.moves.truncate(most);
    Ok(game.moves)
}

struct Game<'a> {
    grid: &'a Grid<'a>,
    row: &'a [i64],
    remaining: Range<usize>,
    moves: Vec<Move>,
    most: usize,
}

/// What is best at one cell.
#[derive(Clone, Copy, Default)]
struct Choice {
    starts_left: bool,
    goes_on_left: bool,
    goes_on_right: bool,
}

impl Game<'_> {
    fn is_within(&self, bottom: usize, left: usize) -> bool {
        let Range { start, end } = self.remaining;
        start < end && start < bottom && end > left && self.moves.len() <= self.most
    }

    /// Plays on while the position is in the area with these edges on its left and bottom.
    fn follow(&mut self, top: usize, ceilings: &[i64], left: usize, floors: &[i64]) {
        if !self.is_within(top + ceilings.len(), left) {
            return;
        }
        // Only the stretches inside the present one still matter.
        let (start, end) = (
            self.remaining.start / TALLEST * TALLEST,
            self.remaining.end.next_multiple_of(TALLEST),
        );
        let ceilings = &ceilings[start - top..ceilings.len().min(end - top)];
        let floors = &floors[start.saturating_sub(left)..end - left];
        let (top, left) = (start, left.max(start));
        let half = ceilings.len().max(floors.len()) / TALLEST / 2 * TALLEST;
        if half == 0 {
            self.play_out(top, ceilings, left, floors);
        } else if ceilings.len() >= floors.len() {
            let (near, far) = ceilings.split_at(half);
            let mut checkpoint = floors.to_vec();
            self.grid.fill(Tile {
                top: top + half,
                ceilings: &mut far.to_vec(),
                left,
                floors: &mut checkpoint,
            });
            self.follow(top, near, left, &checkpoint);
            self.follow(top + half, far, left, floors);
        } else {
            let (far, near) = floors.split_at(half);
            let mut checkpoint = ceilings.to_vec();
            self.grid.fill(Tile {
                top,
                ceilings: &mut checkpoint,
                left,
                floors: &mut far.to_vec(),
            });
            self.follow(top, &checkpoint, left + half, near);
            self.follow(top, ceilings, left, far);
        }
    }

    /// Plays through an area small enough to tabulate.
    fn play_out(&mut self, top: usize, ceilings: &[i64], left: usize, floors: &[i64]) {
        let (prefix, Range { start, end }) = (&self.grid.prefix, self.remaining.clone());
        let (bottom, left_edge) = (end.min(top + ceilings.len()), left.max(start));
        let width = end - left_edge;
        let mut leftward: Vec<i64> = (left_edge..end)
            .map(|last| {
                leftward_lead(floors[last - left], prefix[bottom.min(last + 1)], prefix[last + 1])
            })
            .collect();
        let mut choices = vec![Choice::default(); (bottom - start) * width];
        for (first, choices) in (start..bottom).zip(choices.chunks_exact_mut(width)).rev() {
            let from = left_edge.max(first);
            let mut rightward = rightward_lead(ceilings[first - top], prefix[first], prefix[from]);
            let cells = leftward[from - left_edge..].iter_mut().zip(&self.row[from..end]);
            for (choice, (leftward, &last)) in choices[from - left_edge..].iter_mut().zip(cells) {
                let (left, right) = cell(leftward, &mut rightward, self.row[first], last);
                *choice = Choice {
                    starts_left: left >= right,
                    goes_on_left: *leftward == left,
                    goes_on_right: rightward == right,
                };
            }
        }
        while self.is_within(bottom, left_edge) {
            self.take(
                choices
                    [(self.remaining.start - start) * width + self.remaining.end - 1 - left_edge],
            );
        }
    }

    /// Takes one number, as part of the last move or to start the next.
    fn take(&mut self, choice: Choice) {
        let goes_on = |turn: &mut Move| {
            if turn.end == End::Left { choice.goes_on_left } else { choice.goes_on_right }
        };
        let fresh = Move {
            end: if choice.starts_left { End::Left } else { End::Right },
            count: 0,
            total: 0,
        };
        let mut turn = self.moves.pop_if(goes_on).unwrap_or(fresh);
        let taken =
            if turn.end == End::Left { self.remaining.next() } else { self.remaining.next_back() };
        turn.total += taken.map_or(0, |index| self.row[index]);
        turn.count += 1;
        self.moves.push(turn);
    }
}
