//! Solves a board as a person does: a row at a time, then the last two rows a column at a time.
//!
//! Tiles are renamed by where they belong once the goal's blank has gone to the bottom right corner,
//! so one method serves every goal; the blank goes back at the end.

use super::{Puzzle, blank};
use Direction::{Down, Left, Right, Up};
use std::collections::VecDeque;
use std::iter::repeat_n;

/// The way that the blank moves. The tile beside it slides the opposite way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Toward the first row.
    Up,
    /// Toward the last row.
    Down,
    /// Toward the first column.
    Left,
    /// Toward the last column.
    Right,
}

/// The moves that solve a puzzle: O(tiles · longer side) of them, not the fewest, at O(1) each.
#[derive(Clone, Debug)]
pub struct Moves {
    rows: usize,
    columns: usize,
    /// The name of the tile in each place, and the place of each name. The blank's is the last.
    tiles: Vec<u32>,
    places: Vec<u32>,
    goal_blank: usize,
    /// How many tiles are home for good.
    placed: usize,
    /// Whether rows and columns are swapped, as they are for the last two rows.
    transposed: bool,
    ready: VecDeque<Direction>,
}

/// A row and a column, after any transposition.
type Spot = (usize, usize);

/// Lifts a tile into the end of its row from just under it, starting with the blank to its left,
/// and leaves the row's other tiles as they were.
const INTO_CORNER: [Direction; 13] =
    [Down, Right, Up, Up, Left, Down, Right, Down, Left, Up, Up, Right, Down];

impl Moves {
    pub(super) fn new(puzzle: Puzzle<'_>) -> Self {
        let (Puzzle { rows, columns, .. }, len) = (puzzle, puzzle.start.len());
        let mut goal: Vec<u32> = (0..len).map(|place| puzzle.wanted(place)).collect();
        let goal_blank = blank(&goal);
        let row_end = goal_blank / columns * columns + columns - 1;
        goal[goal_blank..=row_end].rotate_left(1);
        (row_end..len - 1).step_by(columns).for_each(|place| goal.swap(place, place + columns));
        let inverse = |values: &[u32]| {
            let mut inverse = vec![0; len];
            (0..).zip(values).for_each(|(place, &value)| inverse[value as usize] = place);
            inverse
        };
        let names = inverse(&goal);
        goal.iter_mut().zip(puzzle.start).for_each(|(slot, &tile)| *slot = names[tile as usize]);
        drop(names);
        Self {
            rows,
            columns,
            places: inverse(&goal),
            tiles: goal,
            goal_blank,
            placed: 0,
            transposed: false,
            ready: VecDeque::new(),
        }
    }

    fn spot_of(&self, name: usize) -> Spot {
        self.spot_at(self.places[name] as usize)
    }

    fn spot_at(&self, place: usize) -> Spot {
        let (row, column) = (place / self.columns, place % self.columns);
        if self.transposed { (column, row) } else { (row, column) }
    }

    fn blank(&self) -> Spot {
        self.spot_of(self.tiles.len() - 1)
    }

    fn slide(&mut self, direction: Direction) {
        let direction =
            if self.transposed { [Left, Right, Up, Down][direction as usize] } else { direction };
        let blank = self.tiles.len() - 1;
        let from = self.places[blank] as usize;
        let to = match direction {
            Up => from - self.columns,
            Down => from + self.columns,
            Left => from - 1,
            Right => from + 1,
        };
        self.places.swap(blank, self.tiles[to] as usize);
        self.tiles.swap(from, to);
        self.ready.push_back(direction);
    }

    /// One step of the blank toward `target`. Down comes first and up last, to keep clear of
    /// the tiles that are home.
    fn step_toward(&mut self, target: Spot) {
        let blank = self.blank();
        self.slide(match (blank.0.cmp(&target.0), blank.1.cmp(&target.1)) {
            (std::cmp::Ordering::Less, _) => Down,
            (_, std::cmp::Ordering::Less) => Right,
            (_, std::cmp::Ordering::Greater) => Left,
            _ => Up,
        });
    }

    /// Takes the blank to `target`, beside `tile`, moving neither that nor any tile before `home`.
    fn go_round(&mut self, tile: Spot, target: Spot, home: Spot) {
        const RING: [(isize, isize); 8] =
            [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)];
        while self.blank().0.abs_diff(tile.0).max(self.blank().1.abs_diff(tile.1)) > 1 {
            self.step_toward(tile);
        }
        let ring = RING.map(|(down, right)| {
            (tile.0.wrapping_add_signed(down), tile.1.wrapping_add_signed(right))
        });
        let (last, first_column) =
            (self.spot_at(self.tiles.len() - 1), if self.transposed { self.rows - 2 } else { 0 });
        let is_free = |spot: Spot| {
            spot >= home && spot.0 <= last.0 && (first_column..=last.1).contains(&spot.1)
        };
        let start = ring.iter().take_while(|&&spot| spot != self.blank()).count();
        let walk = |turn: usize| (0..8).map(move |steps| ring[(start + steps * turn) % 8]);
        let length = |turn: usize| {
            Some((
                walk(turn).take_while(|&spot| is_free(spot)).position(|spot| spot == target)?,
                turn,
            ))
        };
        let (steps, turn) =
            length(1).into_iter().chain(length(7)).min().expect("one way round is always free");
        walk(turn).skip(1).take(steps).for_each(|spot| self.step_toward(spot));
    }

    /// Brings a tile home, with at least two more rows under it to work in.
    fn place(&mut self, name: usize) {
        let home = self.spot_at(name);
        let ends_row = home.1 == self.spot_at(self.tiles.len() - 1).1;
        while self.spot_of(name) != home {
            let tile = self.spot_of(name);
            if ends_row && tile == (home.0 + 1, home.1) && self.blank() != home {
                self.go_round(tile, (tile.0, tile.1 - 1), home);
                return INTO_CORNER.into_iter().for_each(|direction| self.slide(direction));
            }
            let next = match tile.1.cmp(&home.1) {
                std::cmp::Ordering::Less => (tile.0, tile.1 + 1),
                std::cmp::Ordering::Greater => (tile.0, tile.1 - 1),
                std::cmp::Ordering::Equal => (tile.0 - 1, tile.1),
            };
            self.go_round(tile, next, home);
            self.step_toward(tile);
        }
    }

    /// Works out the moves for one more tile, or for the ending.
    fn plan(&mut self) {
        let len = self.tiles.len();
        let is_line = self.rows == 1 || self.columns == 1;
        if !is_line && self.placed < len - 4 {
            let upper = len - 2 * self.columns;
            self.transposed = self.placed >= upper;
            let into_pair = self.placed.saturating_sub(upper);
            self.place(self.placed.min(upper) + into_pair / 2 + into_pair % 2 * self.columns);
            self.placed += 1;
            return;
        }
        self.transposed = false;
        let (corner, goal) = (self.spot_at(len - 1), self.spot_at(self.goal_blank));
        let end = if is_line { goal } else { corner };
        while self.blank() != end {
            self.step_toward(end);
        }
        if !is_line {
            while self.places[len - 2] as usize != len - 2 {
                [Up, Left, Down, Right].into_iter().for_each(|direction| self.slide(direction));
            }
            self.ready
                .extend(repeat_n(Up, corner.0 - goal.0).chain(repeat_n(Left, corner.1 - goal.1)));
        }
        self.placed = len;
    }
}

impl Iterator for Moves {
    type Item = Direction;

    fn next(&mut self) -> Option<Direction> {
        while self.ready.is_empty() && self.placed < self.tiles.len() {
            self.plan();
        }
        self.ready.pop_front()
    }
}
